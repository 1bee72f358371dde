"""Many runs at once, in the lanes of the processor: the designs of a sweep, or the members of a cloud.

A choice, a switch or a zero that is the same in every lane is folded into the kernel, so an option that is
not used costs nothing. Folding changes no value: a run gives the same bits alone and in any company.
"""

import functools
import math
from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.core.parameters import METHOD, STEP, TICKS_PER_SECOND, TOLERANCE, Setup
from sandbox.core.settings import read_requests
from sandbox.core.state import is_set_field, requested_field
from sandbox.core.values import Floats, Rows, Series, Values
from sandbox.engines.lagrangian.declaration.system import System
from sandbox.engines.lagrangian.model import Model
from sandbox.engines.lagrangian.motion.compiling import kernel_of
from sandbox.engines.lagrangian.motion.equations import Equations
from sandbox.engines.lagrangian.state_fields import moving_fields, settings_of, state_fields
from sandbox.engines.lagrangian.stepping.design_kernel import (
    Constants,
    carried_rows,
    design_kernel,
    reported_rows,
)
from sandbox.engines.lagrangian.stepping.segment import (
    STEP_BUDGET,
    Options,
    integrate_to_event,
)
from sandbox.errors import InputError
from sandbox.kernel.arithmetic import Truth
from sandbox.kernel.control import repeat
from sandbox.kernel.integrate import has_time_left
from sandbox.kernel.native import Kernel, Record, batch_lanes
from sandbox.kernel.steppers import METHODS, Method

LONG_STEP_TOLERANCE = 1e-9
_LEAST_WORK = 16  # stints of a laneful in one call: with fewer, Python would cost more than regrouping saves
_ORDER_BITS = 16  # of a place on the Z-order curve: a cell for each design of a large batch


class Designs:
    """Runs of one set-up that differ in some parameters or starting values.

    Each has the bits that `run` gives, but where the scene has declared long steps safe. A scene that is
    played in rounds is started, and runs to its end.
    """

    def __init__(self, model: Model, setup: Setup, varied: tuple[str, ...]) -> None:
        if needs_ticks(model, setup, varied):
            raise ValueError("the scene's own Python has a say in these designs: run them tick by tick")
        equations, system, solver = model.equations, model.system, setup.solver
        method = METHOD.choices[int(METHOD.read(solver.method))]
        constants, requests = _split_requests(system, setup, varied)
        self._inputs = {
            "@method": METHOD.read(method),
            "@fixed_step": STEP.read(solver.step),
            "@tolerance": TOLERANCE.read(solver.tolerance or float(TOLERANCE.default)),
            "@long_tolerance": TOLERANCE.read(solver.tolerance or LONG_STEP_TOLERANCE),
            **requests,
        }
        self._layout = _layout(system, tuple(self._inputs))
        self._kernel = design_kernel(equations, method, self._layout.names, constants)

    @property
    def lanes(self) -> int:
        return self._kernel.lanes

    def run(self, varied: Mapping[str, Floats], until: float) -> Series:
        """The end of each run: t, "@fault", the energies, the quantities, "result:" and "warning:"."""
        _, rows, kept, reported, reported_rows = self._layout
        count = len(next(iter(varied.values()), [0]))
        table = np.zeros((len(rows), count))
        table[: len(self._inputs) + 1] = np.array([*self._inputs.values(), until])[:, np.newaxis]
        designs = _z_order(list(varied.values()), count)
        for name, values in varied.items():
            table[rows[requested_field(name)]] = np.take(values, designs)
        ends = np.empty((len(reported), count))
        while len(designs):
            table[rows["@stints"]] = math.ceil(_LEAST_WORK * self.lanes / len(designs))
            self._kernel(table)
            is_done = table[rows["@done"]] > 0
            ends[:, designs[is_done]] = table[reported_rows[:, np.newaxis], np.flatnonzero(is_done)]
            # The rest close ranks, with those of a kind side by side.
            going = np.flatnonzero(~is_done)
            going = going[np.argsort(table[rows["@kind"], going].astype(np.int32), kind="stable")]
            earlier, table, designs = table, np.empty((len(rows), len(going))), designs[going]
            earlier[:kept].take(going, axis=1, out=table[:kept], mode="clip")
        return Series(reported, ends)


class _Layout(NamedTuple):
    """The rows of a table of designs."""

    names: tuple[str, ...]
    rows: Rows
    kept: int  # how many of them, from the first, outlast a stint
    reported: Rows  # those of a finished design's report
    reported_rows: NDArray[np.intp]  # and where they are in the table


@functools.lru_cache(maxsize=16)
def _layout(system: System, inputs: tuple[str, ...]) -> _Layout:
    kept, reported = [*inputs, "@until", "@stints", *carried_rows(system)], reported_rows(system)
    rows = Rows(dict.fromkeys([*kept, "@kind", *reported]))
    return _Layout(tuple(rows), rows, len(kept), Rows(reported), np.array([rows[name] for name in reported]))


class _Setting(NamedTuple):
    name: str
    field: str  # of its request
    is_set_field: str
    default: float | None  # unless that is a formula
    is_discrete: bool


def _split_requests(
    system: System, setup: Setup, varied: Collection[str]
) -> tuple[Constants, dict[str, float]]:
    """The request fields that are folded into the kernel, and those that it reads."""
    asked, constants, inputs = read_requests(system, setup), [], {}
    for name, field, is_set, default, is_discrete in _settings(system):
        value = asked[field] if asked[is_set] or name in varied else default
        if value is not None:
            constants.append((is_set, 1.0))
            if name not in varied and (is_discrete or value == 0):
                constants.append((field, value))
            else:
                inputs[field] = value
    return tuple(constants), inputs


@functools.lru_cache(maxsize=16)
def _settings(system: System) -> list[_Setting]:
    return [
        _Setting(
            each.name,
            requested_field(each.name),
            is_set_field(each.name),
            None if each.follows_formula else float(each.default),
            each.is_discrete,
        )
        for each in settings_of(system)
    ]


def _z_order(varied: list[Floats], count: int) -> NDArray[np.intp]:
    """The designs in the order of Morton's curve through their values, on which neighbours are alike.

    A design's place on it is the binary digits of its values' ranks, each as a share of 1, interleaved.
    """
    ranked = [np.unique(values, return_inverse=True) for values in varied]
    shares = [ranks / len(distinct) for distinct, ranks in ranked if len(distinct) > 1]
    places = np.zeros(count, np.int32)
    for digit in range(_ORDER_BITS if shares else 0):
        level, which = divmod(digit, len(shares))
        places = 2 * places + (shares[which] * 2 ** (level + 1)).astype(np.int32) % 2
    return np.argsort(places, kind="stable")


def needs_ticks(model: Model, setup: Setup, varied: Collection[str]) -> bool:
    """Whether the scene's own Python has a say in each design, which rules out `Designs`."""
    system = model.system
    if system.contacts or system.listeners or (system.phases and system.space_button):
        return True
    if not system.validators:
        return False
    try:
        start = model.read(model.start(setup))
    except InputError:  # some of the designs may mend it
        return True
    # A validator that reads only what all the designs share has now passed them all.
    watched = _Watched(start)
    for validator in system.validators:
        validator(watched)
    constants = {name for name, each in system.parameters.items() if not each.follows_formula}
    return not watched.names <= constants.difference(varied)


def tick_together(model: Model, states: Floats, constants: Constants, until: Floats | None = None) -> None:
    """One tick, in place, for each column of `states`, exactly as `Model.tick` would, but for peaks.

    `constants` are fields that are the same in all of them. A column that fails keeps its "@fault" and stops.
    With `until`, each stops at its own time within the tick.
    """
    ticks = states[model.rows["@tick"]]
    ticks += 1
    states[model.rows["@end"]] = ticks / TICKS_PER_SECOND if until is None else until
    method = METHOD.choices[int(states[model.rows["@method"], 0])]
    _tick_kernel(model.equations, method, constants)(states)


class _Watched(Values):
    """It notes the names that are read."""

    def __init__(self, values: Values) -> None:
        super().__init__(values.rows, values.array)
        self.names: set[str] = set()

    def __getitem__(self, name: str) -> float:
        self.names.add(name)
        return super().__getitem__(name)


@functools.lru_cache(maxsize=16)
def _tick_kernel(equations: Equations, method: str, constants: Constants) -> Kernel:
    names = state_fields(equations.system)
    return kernel_of(_whole_tick, equations, METHODS[method], constants, names=names, lanes=batch_lanes())


def _whole_tick(equations: Equations, method: Method, constants: Constants, record: Record) -> Record:
    changes: Record = {"@tries": float(STEP_BUDGET), "@switches": 0.0}
    start = record | dict(constants) | changes

    def going(now: Record) -> Truth:
        return (now["@fault"] <= 0) & has_time_left(method, now["t"], now["@step"], start["@end"])

    def segment(now: Record) -> Record:
        return integrate_to_event(equations, method, start | now, Options(keeps_peaks=False))

    moving = {name: start[name] for name in moving_fields(equations.system)}
    return changes | repeat(going, segment, moving) | {"@pressed": 0.0}
