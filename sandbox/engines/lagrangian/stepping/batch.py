"""Many runs at once, in the lanes of the processor: the designs of a sweep, or the members of a cloud.

A choice, a switch or a zero that is the same in every lane is folded into the kernel, so an option that is
not used costs nothing. Folding changes no value: a run gives the same bits alone and in any company.
"""

import functools
from collections.abc import Collection, Mapping
from typing import TypeAlias

import numpy as np

from sandbox.core.parameters import METHOD, STEP, TICK, TICKS_PER_SECOND, TOLERANCE, Setup
from sandbox.core.settings import read_requests
from sandbox.core.state import ENERGIES, Fault
from sandbox.core.values import Floats, Series, Values
from sandbox.engines.lagrangian.declaration.system import System
from sandbox.engines.lagrangian.model import STEP_BUDGET, Model
from sandbox.engines.lagrangian.motion.dynamics import ForwardDynamics
from sandbox.engines.lagrangian.motion.equations import Equations
from sandbox.engines.lagrangian.slots import dials, moving_slots, state_slots
from sandbox.engines.lagrangian.starting import begin_round, broken_requirements, overlaps
from sandbox.engines.lagrangian.stepping.segment import Options, integrate_to_event, shared_switch
from sandbox.errors import InputError
from sandbox.kernel.arithmetic import Truth, any_of, equal, negate, where
from sandbox.kernel.control import repeat
from sandbox.kernel.integrate import Progress, has_time_left
from sandbox.kernel.native import Kernel, Record, batch_lanes
from sandbox.kernel.steppers import METHODS, Method

BATCH_TOLERANCE = 1e-9
# A design starts with a second's worth of tries and earns the rest as it goes, so a stiff one fails early.
_TRIES_PER_SECOND = 20_000.0

Constants: TypeAlias = tuple[tuple[str, float], ...]


class Designs:
    """Runs of one set-up that differ in some parameters or starting values.

    They step freely and not by ticks. A scene that is played in rounds is started, and runs to its end.
    """

    def __init__(self, model: Model, setup: Setup, varied: tuple[str, ...]) -> None:
        if needs_ticks(model, setup, varied):
            raise ValueError("the scene's own Python has a say in these designs: run them tick by tick")
        equations, system, solver = model.equations, model.system, setup.solver
        asked = read_requests(system, setup) | {f"set:{name}": 1.0 for name in varied}
        method = METHOD.choices[int(METHOD.read(solver.method))]
        self._inputs = {
            "@step": TICK if METHODS[method].is_adaptive else STEP.read(solver.step),
            "@method": METHOD.read(method),
            "@fixed_step": STEP.read(solver.step),
            "@tolerance": TOLERANCE.read(solver.tolerance or BATCH_TOLERANCE),
        }
        constants, defaults = {}, _fixed_defaults(system)
        for dial in dials(system):
            name, slot = dial.name, f"dial:{dial.name}"
            value = asked[slot] if asked[f"set:{name}"] else defaults.get(name)
            if value is None:
                continue
            constants[f"set:{name}"] = 1.0
            if name not in varied and (dial.is_discrete or value == 0):
                constants[slot] = value
            else:
                self._inputs[slot] = value
        self._names = [*self._inputs, "@end", *_reported(system)]
        self._rows = {name: row for row, name in enumerate(self._names)}
        self._kernel = _design_kernel(equations, method, tuple(self._names), tuple(constants.items()))

    @property
    def lanes(self) -> int:
        return batch_lanes()

    def run(self, varied: Mapping[str, Floats], until: float) -> Series:
        """The end of each run: t, "@fault", the energies, the quantities, "result:" and "warning:"."""
        table = np.empty((len(self._names), len(next(iter(varied.values()), [0]))))
        table[: len(self._inputs) + 1] = np.array([*self._inputs.values(), until])[:, np.newaxis]
        for name, values in varied.items():
            table[self._rows[f"dial:{name}"]] = values
        self._kernel(table)
        return Series(self._rows, table)


def needs_ticks(model: Model, setup: Setup, varied: Collection[str]) -> bool:
    """Whether the scene's own Python has a say in each design, which rules out `Designs`."""
    system = model.system
    if system.contacts or system.listeners:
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


def tick_together(model: Model, states: Floats, constants: Constants) -> None:
    """One tick, in place, for each column of `states`, exactly as `Model.tick` would, but for peaks.

    `constants` are slots that are the same in all of them. A column that fails keeps its "@fault" and stops.
    """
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
def _fixed_defaults(system: System) -> dict[str, float]:
    return {dial.name: float(dial.default) for dial in dials(system) if not dial.follows_formula}


def _reported(system: System) -> list[str]:
    notices = [f"warning:{each.kind}" for each in system.warnings]
    return [
        "t",
        "@fault",
        *ENERGIES,
        *system.quantities,
        *(f"result:{name}" for name in system.results),
        *notices,
    ]


@functools.lru_cache(maxsize=16)
def _design_kernel(equations: Equations, method: str, names: tuple[str, ...], constants: Constants) -> Kernel:
    system, reported = equations.system, _reported(equations.system)
    # A fixed step is no sign of stiffness, however short it is.
    allowance = _TRIES_PER_SECOND if METHODS[method].is_adaptive else 1 / STEP.valid[0]

    def update(given: Record) -> Record:
        record: Record = dict.fromkeys(state_slots(system), 0.0)
        record |= {name: value for name, value in given.items() if name not in reported} | dict(constants)
        record |= begin_round(equations, record)
        record["@fault"] = where(
            _is_impossible(ForwardDynamics(equations, record)), float(Fault.IMPOSSIBLE_START), 0.0
        )
        record["@tries"] = _TRIES_PER_SECOND
        record["@pressed"] = float(bool(system.phases))
        switch = shared_switch(equations, record)
        for number, phase in enumerate(system.phases):
            if not phase.ends_round:
                frozen = [each.name for each in system.coordinates if each.name not in phase.follows]
                options = Options(frozen if phase.follows else (), allowance=allowance, switch=switch)
                record |= _legs(equations, METHODS[method], record, number, options)
        if not system.phases:
            record |= _legs(
                equations, METHODS[method], record, 0, Options(allowance=allowance, switch=switch)
            )
        evaluate = ForwardDynamics(equations, record).evaluate
        return {
            name: record[name] if name in record else evaluate(equations.outputs[name]) for name in reported
        }

    return Kernel(update, names, batch_lanes())


@functools.lru_cache(maxsize=16)
def _tick_kernel(equations: Equations, method: str, constants: Constants) -> Kernel:
    def update(record: Record) -> Record:
        tick = record["@tick"] + 1
        changes: Record = {"@tick": tick, "@end": tick / TICKS_PER_SECOND}
        changes |= {"@tries": float(STEP_BUDGET), "@switches": 0.0}
        start = record | dict(constants) | changes
        return (
            changes
            | _legs(equations, METHODS[method], start, 0, Options(keeps_peaks=False))
            | {"@pressed": 0.0}
        )

    return Kernel(update, state_slots(equations.system), batch_lanes())


def _is_impossible(start: ForwardDynamics) -> Truth:
    problems = [found for _, found in (*broken_requirements(start), *overlaps(start))]
    for name, parameter in start.system.parameters.items():
        low, high = parameter.valid
        problems.append(negate((start.record[name] >= low) & (start.record[name] <= high)))
    return any_of(problems)


def _legs(equations: Equations, method: Method, record: Record, phase: int, options: Options) -> Record:
    """Leg after leg, for as long as the phase lasts."""

    def going(now: Record) -> Truth:
        progress = Progress(now["t"], [], now["@step"], [], now["@tries"])
        in_phase = equal(now["@phase"], float(phase))
        return in_phase & equal(now["@fault"], 0.0) & has_time_left(method, progress, record["@end"])

    def one_leg(now: Record) -> Record:
        return integrate_to_event(equations, method, record | now | {"@phase": float(phase)}, options)

    return repeat(going, one_leg, {name: record[name] for name in moving_slots(equations.system)})
