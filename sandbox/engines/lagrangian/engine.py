"""The Lagrangian engine, as the rest of the program sees it."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from sandbox.core.analysis import EquationsOfMotion, NormalModes, PinnedStretch
from sandbox.core.commands import Act, Command, Control, NextRound, Place, Press, Tune, UseSolver
from sandbox.core.engine import DesignRunner, Engine, Ensemble
from sandbox.core.events import Event
from sandbox.core.forces import EARTH_GRAVITY, Force
from sandbox.core.formula import Page
from sandbox.core.parameters import Setup, Solver
from sandbox.core.schema import Schema
from sandbox.core.values import Floats, Series, State, Values
from sandbox.engines.lagrangian import edits
from sandbox.engines.lagrangian.drive_period import drive_period
from sandbox.engines.lagrangian.free_body.diagram import FreeBodies
from sandbox.engines.lagrangian.model import Model
from sandbox.engines.lagrangian.starting import assembly_notices
from sandbox.engines.lagrangian.stepping.batch import Designs, needs_ticks
from sandbox.engines.lagrangian.stepping.ensemble import LaneEnsemble
from sandbox.engines.lagrangian.textbook.page import write_page
from sandbox.errors import find_name

if TYPE_CHECKING:
    from sandbox.engines.lagrangian.analysis.analyst import Analyst

_FEW = 2  # states, for which it is not worth compiling a kernel with lanes
_INSTANT = 1e-10  # s: longer than the error with which an event is located


class LagrangianEngine(Engine):
    """The engine of a compiled `Model`. Ensembles and designs run in the processor's lanes where they can."""

    def __init__(self, model: Model, schema: Schema) -> None:
        self.model = model
        self.schema = schema

    def start(self, setup: Setup) -> State:
        return self.model.start(setup)

    def start_notices(self, setup: Setup) -> list[str]:
        return assembly_notices(self.model.equations, self.model.record(self.blank(setup).array))

    def apply(self, state: State, command: Command) -> State:
        model = self.model
        match command:
            case Control():
                return self.controlled(state, command)
            case Tune(changes):
                return edits.tune(model, state, changes)
            case Press(label):
                buttons = {button.label: button for button in model.system.buttons}
                return edits.press(model, state, buttons[find_name("button", label, buttons)])
            case Act():
                return edits.act(model, state)
            case NextRound():
                return model.next_round(state)
            case Place():
                return edits.place(model, state)
            case UseSolver(method, step, tolerance):
                return model.with_solver(state, Solver(method, step, tolerance))

    def tick(self, state: State) -> tuple[State, list[Event]]:
        return self.model.tick(state)

    def observe(self, states: Floats) -> Series:
        return self.model.read_many(states)

    def forces(self, values: Values) -> list[Force]:
        return self._free_bodies.forces(values)

    def typical_force(self, values: Values) -> float:
        """The heaviest moving body's weight on Earth; with no gravity, half the default start's most."""
        system = self.model.system
        if not system.weights and self._starting_force:
            return self._starting_force / 2  # such forces often fall off steeply from there
        moving = [body for body in system.bodies if body.kinetic_energy != 0] or system.bodies
        weighed = [body for _, bodies in system.weights for body in bodies if body in moving] or moving
        return EARTH_GRAVITY * max(values[f"{body.name}.mass"] for body in weighed)

    @cached_property
    def _free_bodies(self) -> FreeBodies:
        return FreeBodies(self.model.system)

    @cached_property
    def _starting_force(self) -> float:
        forces = self.forces(self.read(self.start(Setup())))
        return max((math.hypot(*each.vector) for each in forces), default=0.0)

    def equations(self, parameters: Mapping[str, float]) -> Page:
        return write_page(self.model.system, parameters)

    def equations_of_motion(self, state: State) -> EquationsOfMotion:
        return self._analyst.equations_of_motion(state)

    def normal_modes(
        self, state: State, inputs: Sequence[str] | None = None, *, stable: bool = False
    ) -> NormalModes:
        return self._analyst.normal_modes(state, inputs, stable)

    def stretch(self, states: Floats, events: Sequence[Event]) -> PinnedStretch:
        return self._analyst.stretch(states, events)

    @cached_property
    def _analyst(self) -> "Analyst":
        from sandbox.engines.lagrangian.analysis.analyst import Analyst  # SciPy is slow to import

        return Analyst(self.model)

    def advance(self, state: State, until: float) -> tuple[State, list[Event]]:
        fields = self.fields(state.copy())
        events = self.model.run_to(fields, until)
        return fields.array, events

    def observe_between(self, before: Floats, after: Floats, times: Floats) -> Series:
        """The motion is integrated again from the start of the tick."""
        if self.schema.abilities.has_lanes and len(times) > _FEW:
            ensemble = LaneEnsemble(self, self.model, before)
            ensemble.tick(times)
            return self.observe(ensemble.members)
        states = [self.advance(state, t)[0] for state, t in zip(before.T, times.tolist(), strict=True)]
        return self.observe(np.column_stack(states))

    def just_after(self, before: State, after: State, t: float) -> Values:
        return self.read(self.advance(before, min(t + _INSTANT, self.fields(after)["t"]))[0])

    def drive_period(self, values: Values) -> float | None:
        return drive_period(self.model.system, self.model.dynamics_at(values.array).evaluate)

    def at_round_end(self, state: State) -> State:
        return self.model.at_round_end(state)

    def ensemble(self, states: Floats) -> Ensemble:
        if not self.schema.abilities.has_lanes:
            return super().ensemble(states)
        return LaneEnsemble(self, self.model, states)

    def perturbed(self, state: State, offsets: Floats) -> Ensemble:
        """Only the coordinates that move freely are offset, and the constraints are then met again."""
        system, now = self.model.system, self.read(state)
        ensemble = self.ensemble(np.repeat(state[:, np.newaxis], len(offsets), axis=1))
        for name in self.schema.coordinates:
            if name not in system.drives and not now[f"{name}.locked"]:
                ensemble.row(name)[:] += offsets
        if system.constraints:
            ensemble.row("@unsettled")[:] = 1
        return ensemble

    def design_runner(self, setup: Setup, varied: tuple[str, ...]) -> DesignRunner | None:
        if not needs_ticks(self.model, setup, varied):
            return Designs(self.model, setup, varied)
        # A solver that the scene cannot use is bad input, and not a failure of each design.
        self.model.with_solver(np.zeros(len(self.schema.fields)), setup.solver)
        return None
