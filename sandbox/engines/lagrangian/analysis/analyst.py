"""The way into this package, which keeps what has been compiled for a system."""

from collections.abc import Sequence
from functools import cached_property

from sandbox.core.analysis import EquationsOfMotion, NormalModes, PinnedStretch
from sandbox.core.events import Event
from sandbox.core.state import KEYS
from sandbox.core.values import Floats, State
from sandbox.engines.lagrangian.analysis.balance import Balance
from sandbox.engines.lagrangian.analysis.modes import normal_modes
from sandbox.engines.lagrangian.analysis.stretch import ActionFormulas, LagrangianStretch
from sandbox.engines.lagrangian.analysis.writing import equations_of_motion
from sandbox.engines.lagrangian.model import Model
from sandbox.errors import find_name


class Analyst:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._balances: dict[tuple[str, ...], Balance] = {}  # by the inputs that are not coordinates

    def equations_of_motion(self, state: State) -> EquationsOfMotion:
        return equations_of_motion(self._model, state)

    def normal_modes(self, state: State, inputs: Sequence[str] | None, stable: bool) -> NormalModes:
        system = self._model.system
        coordinates = [each.name for each in system.coordinates]
        known = [
            *coordinates,
            *KEYS,
            *(name for name, each in system.parameters.items() if not each.is_discrete),
        ]
        names = None if inputs is None else [find_name("input", each, known) for each in inputs]
        others = tuple(sorted(set(names or ()).difference(coordinates)))
        if others not in self._balances:
            self._balances[others] = Balance(self._model, others)
        return normal_modes(self._balances[others], state, names, stable)

    def stretch(self, states: Floats, events: Sequence[Event]) -> PinnedStretch:
        return LagrangianStretch(self._action_formulas, states, events)

    @cached_property
    def _action_formulas(self) -> ActionFormulas:
        return ActionFormulas(self._model)
