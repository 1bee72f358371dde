"""Many copies of a smooth system, a hair apart, that obey the same commands tick by tick."""

import functools
from typing import NamedTuple

import numpy as np

from sandbox.core.values import Floats, State
from sandbox.engines.lagrangian.declaration.symbols import Expr
from sandbox.engines.lagrangian.declaration.system import System
from sandbox.engines.lagrangian.model import Model
from sandbox.engines.lagrangian.motion.dynamics import ForwardDynamics
from sandbox.engines.lagrangian.slots import motion_slots, moving_slots
from sandbox.engines.lagrangian.stepping.batch import tick_together
from sandbox.errors import InputError
from sandbox.kernel.native import Kernel, Record, batch_lanes
from sandbox.play.commands import Act, Command, Press, Tune, UseSolver

MEMBERS = 10_000
HAIR = 0.01  # m or rad, between the two outermost members


class Sighting(NamedTuple):
    """Where the members are. The arrays are indexed by grip, member and axis; a failed member is NaN."""

    t: float
    positions: Floats
    velocities: Floats
    spread: float  # m: the root mean square distance from the cloud's centre, for the widest body
    failed: int


def check_has_cloud(system: System) -> None:
    for parts, reason in (
        (system.contacts, "its impacts are solved one at a time"),
        (system.phases, "it is played in rounds"),
        (system.listeners, "its listeners hear of one run at a time"),
    ):
        if parts:
            raise InputError(f"This scene has no chaos cloud, because {reason}. Try the dangling stick.")


class Cloud:
    """The members lie along one short line through `state`. The middle one is that state itself."""

    def __init__(self, model: Model, state: State, count: int = MEMBERS, hair: float = HAIR) -> None:
        system = model.system
        check_has_cloud(system)
        self._model, self._middle = model, count // 2
        self._grip_motion = tuple(
            each for grip in system.grips for each in (*grip.position, *system.velocity(grip.position))
        )
        # A column for each member. Below the states is room for the values of formulas.
        self._table = np.zeros((len(model.names) + len(self._grip_motion) + len(motion_slots(system)), count))
        self.members = self._table[: len(model.names)]
        self.members[:] = state[: len(model.names), np.newaxis]
        own = {*moving_slots(system), "initial"}
        self._is_shared = np.array([name not in own for name in model.names])
        now, offsets = model.read(state), (np.arange(count) - self._middle) * (hair / count)
        for each in system.coordinates:
            if each.name not in system.drives and not now[f"{each.name}.locked"]:
                self._row(each.name)[:] += offsets
        self._unsettle()

    def apply(self, command: Command) -> None:
        """Any command that makes no jump in the coordinates."""
        model, system = self._model, self._model.system
        before = self.members[:, self._middle].copy()
        after = command.applied(model, before)
        match command:
            case Press(label):
                self._kick(label)
            case Act() if system.space_button:
                self._kick(system.space_button.label)
            case Act():
                self._row("@pressed")[:] = 1
            case UseSolver():
                self._row("@step")[:] = model.slots(after)["@step"]
            case Tune():
                self._unsettle()
        changed = self._is_shared & (after != before)
        self.members[changed] = after[changed, np.newaxis]

    def tick(self) -> None:
        """A member whose motion cannot be followed stops, and the rest go on."""
        model = self._model
        now = model.slots(self.members[:, self._middle])
        folded = [name for name, each in model.system.parameters.items() if each.is_discrete]
        folded += [] if now["@grip"] else ["@grip"]
        tick_together(model, self.members, tuple((name, now[name]) for name in folded))

    def sight(self) -> Sighting:
        is_going = self._row("@fault") == 0
        values = np.where(is_going, self._evaluate(self._grip_motion), np.nan)
        positions, velocities = values.reshape(-1, 2, 2, len(is_going)).transpose(1, 0, 3, 2)
        going = positions if is_going.all() else positions[:, is_going]
        spread = float(np.sqrt(going.var(axis=1).sum(axis=1).max())) if is_going.any() else np.nan
        return Sighting(float(self._row("t").max()), positions, velocities, spread, int((~is_going).sum()))

    def _row(self, name: str) -> Floats:
        row: Floats = self.members[self._model.rows[name]]
        return row

    def _kick(self, label: str) -> None:
        """A button's formulas for rates, each worked out from the member's own state."""
        system = self._model.system
        button = next(each for each in system.buttons if each.label == label)
        rates = {name: value for name, value in button.changes.items() if name not in system.parameters}
        if rates:
            self.members[[self._model.rows[name] for name in rates]] = self._evaluate(tuple(rates.values()))
        self._unsettle()

    def _unsettle(self) -> None:
        """Have the next tick begin by bringing each member back onto the constraints."""
        if self._model.system.constraints:
            self._row("@unsettled")[:] = 1

    def _evaluate(self, formulas: tuple[Expr, ...]) -> Floats:
        _formula_kernel(self._model, formulas)(self._table)
        return self._table[len(self.members) :][: len(formulas)]


@functools.lru_cache(maxsize=16)
def _formula_kernel(model: Model, formulas: tuple[Expr, ...]) -> Kernel:
    named = {f"@formula{number}": formula for number, formula in enumerate(formulas)}

    def update(record: Record) -> Record:
        evaluate = ForwardDynamics(model.equations, record).evaluate
        return {name: evaluate(formula) for name, formula in named.items()}

    return Kernel(update, [*model.names, *named], batch_lanes())
