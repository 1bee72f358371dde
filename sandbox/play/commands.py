"""All that a player can do to a run. A command is stamped with a tick, and takes effect before the next."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias, get_args

from sandbox.core.parameters import Given, Solver
from sandbox.core.values import State
from sandbox.engines.lagrangian import edits
from sandbox.engines.lagrangian.declaration.variables import CONTROLS
from sandbox.engines.lagrangian.model import Model
from sandbox.errors import find_name


@dataclass(frozen=True)
class Control:
    """Move the hand, or press or let go of keys. The controls stay as they are until the next one."""

    values: Mapping[str, float]

    def applied(self, model: Model, state: State) -> State:
        slots = model.slots(state.copy())
        for name, value in self.values.items():
            slots[find_name("control", name, CONTROLS)] = value
        return slots.array


@dataclass(frozen=True)
class Tune:
    """Set parameters. None returns one to its default."""

    changes: Mapping[str, Given | None]

    def applied(self, model: Model, state: State) -> State:
        return edits.tune(model, state, self.changes)


@dataclass(frozen=True)
class Press:
    """Press one of the scene's buttons."""

    label: str

    def applied(self, model: Model, state: State) -> State:
        buttons = {button.label: button for button in model.system.buttons}
        return edits.press(model, state, buttons[find_name("button", self.label, buttons)])


@dataclass(frozen=True)
class Act:
    """Space has gone down."""

    def applied(self, model: Model, state: State) -> State:
        return edits.act(model, state)


@dataclass(frozen=True)
class NextRound:
    """Go back to the start of a scene that is played in rounds. The earlier rounds stay on the timeline."""

    def applied(self, model: Model, state: State) -> State:
        return model.next_round(state)


@dataclass(frozen=True)
class Place:
    """With time stopped, move what the hand holds."""

    def applied(self, model: Model, state: State) -> State:
        return edits.place(model, state)


@dataclass(frozen=True)
class UseSolver:
    method: str
    step: float
    tolerance: float | None

    def applied(self, model: Model, state: State) -> State:
        return model.with_solver(state, Solver(self.method, self.step, self.tolerance))


Command: TypeAlias = Control | Tune | Press | Act | NextRound | Place | UseSolver
COMMANDS = {kind.__name__: kind for kind in get_args(Command)}  # by the names that files use
