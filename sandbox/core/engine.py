"""The interface between the engines and all that plays, studies or draws a scene."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from sandbox.core.analysis import EquationsOfMotion, NormalModes, PinnedStretch
from sandbox.core.commands import Command, Control
from sandbox.core.events import Event
from sandbox.core.forces import EARTH_GRAVITY, Force
from sandbox.core.formula import Page
from sandbox.core.parameters import METHOD, STEP, TICK, TOLERANCE, Setup, Solver
from sandbox.core.schema import Schema
from sandbox.core.settings import read_requests
from sandbox.core.state import CONTROLS, ENERGIES, Fault, is_set_field, requested_field
from sandbox.core.values import Floats, Series, State, Values
from sandbox.errors import InputError, SimulationError, find_name

_NO_LAGRANGIAN = "only a scene that is written in Python has a Lagrangian to derive {} from"


class Engine(ABC):
    """What takes the states of one scene through time.

    It holds no state of its own and never changes one that it is given, so any number of runs and threads can
    share it, and a run resumes exactly from any of its states. An engine writes four methods. The rest follow
    from those, and an engine that has a faster way overrides them.
    """

    schema: Schema

    @abstractmethod
    def start(self, setup: Setup) -> State:
        """The first state of a run. A set-up that cannot be used raises InputError."""

    @abstractmethod
    def apply(self, state: State, command: Command) -> State:
        """The state after a command. One that is refused raises InputError."""

    @abstractmethod
    def tick(self, state: State) -> tuple[State, list[Event]]:
        """The state one tick later, and what happened on the way. If there is none, SimulationError."""

    @abstractmethod
    def observe(self, states: Floats) -> Series:
        """The fields of some states, a column each, and all that follows from them: see `Schema`."""

    def advance(self, state: State, until: float) -> tuple[State, list[Event]]:
        """The state at about the time `until`, by any steps. It is for looking ahead, and not to play on."""
        events = []
        while self.fields(state)["t"] < until - TICK / 2:
            state, happened = self.tick(state)
            events += happened
        return state, events

    def observe_between(self, before: Floats, after: Floats, times: Floats) -> Series:
        """`observe` within a tick. Each column of the states at its two ends has a time of its own.

        This one puts a cubic Hermite curve through each coordinate, and straight lines through the rest.
        """
        rows, share = self.schema.rows, 1 - (after[self.schema.rows["t"]] - times) / TICK
        places = [rows[name] for name in self.schema.coordinates]
        rates = [rows[f"{name}_dot"] for name in self.schema.coordinates]
        rounded = list(self.schema.rounded)
        states = after.copy()
        states[rounded] = before[rounded] + share * (after[rounded] - before[rounded])
        mean, first, last = (after[places] - before[places]) / TICK, before[rates], after[rates]
        square, cube = 3 * mean - 2 * first - last, first + last - 2 * mean
        states[places] = before[places] + TICK * share * (first + share * (square + share * cube))
        states[rates], states[rows["t"]] = first + share * (2 * square + 3 * share * cube), times
        seen, earlier, later = map(self.observe, (states, before, after))
        for name in ENERGIES:
            seen[name][:] = earlier[name] + share * (later[name] - earlier[name])
        return seen

    def just_after(self, before: State, after: State, t: float) -> Values:
        """The numbers as soon after an event as they are known, from the states at the ends of its tick."""
        return self.read(after)

    def drive_period(self, values: Values) -> float | None:
        """The period of what drives the scene from outside, if it has one."""
        return None

    def ensemble(self, states: Floats) -> "Ensemble":
        """Runs that go on together from some states, a column each."""
        return Ensemble(self, states)

    def perturbed(self, state: State, offsets: Floats) -> "Ensemble":
        """An ensemble round a state: each member has its offset added to every coordinate."""
        states = np.repeat(state[:, np.newaxis], len(offsets), axis=1)
        states[[self.schema.rows[name] for name in self.schema.coordinates]] += offsets
        return self.ensemble(states)

    def design_runner(self, setup: Setup, varied: tuple[str, ...]) -> "DesignRunner | None":
        """A fast way to run a set-up with many values of some settings. Without one, each is ticked."""
        return None

    def start_notices(self, setup: Setup) -> list[str]:
        """What the user should hear of a start that is not quite as the set-up asks, in a line each."""
        return []

    def forces(self, values: Values) -> list[Force]:
        """The forces to draw, for all that `read` gives of a state. Those on a body add up to its m a."""
        return []

    def typical_force(self, values: Values) -> float:
        """The force that sets the scale of the arrows. The motion never changes it."""
        masses = [values[f"{body.name}.mass"] for body in self.schema.shapes.bodies]
        return EARTH_GRAVITY * max(masses, default=1.0)

    def equations(self, parameters: Mapping[str, float]) -> Page:
        """The scene's equations with these parameters, if it has any to show. It may be slow."""
        return Page({}, {})

    def equations_of_motion(self, state: State) -> EquationsOfMotion:
        """The equations that hold at a state. This and the next two may be slow, or refuse (InputError)."""
        raise InputError(_NO_LAGRANGIAN.format("equations of motion"))

    def normal_modes(
        self, state: State, inputs: Sequence[str] | None = None, *, stable: bool = False
    ) -> NormalModes:
        """The modes about the equilibrium nearest to a state or, if `stable`, the one it would settle in."""
        raise InputError(_NO_LAGRANGIAN.format("normal modes"))

    def stretch(self, states: Floats, events: Sequence[Event]) -> PinnedStretch:
        """The states of successive ticks, a column each, as a path whose action can be varied."""
        raise InputError(_NO_LAGRANGIAN.format("the action of a path"))

    def read(self, state: State) -> Values:
        """`observe`, for one state."""
        return self.observe(state[:, np.newaxis]).at(0)

    def fields(self, state: State) -> Values:
        """The state's own numbers, to read and to write."""
        return Values(self.schema.rows, state)

    def has_ended(self, state: State) -> bool:
        """Whether the round is over."""
        return self.fields(state).phase in self.schema.last_phases

    def at_round_end(self, state: State) -> State:
        """The state as it was at the very event that ended its round, for an engine that keeps that."""
        return state

    def setup_of(self, state: State) -> Setup:
        """The set-up that starts as this state's next round would."""
        fields = self.fields(state)
        params, start = (
            {
                name: each.write(fields[requested_field(name)])
                for name, each in group.items()
                if fields[is_set_field(name)]
            }
            for group in (self.schema.parameters, self.schema.starts)
        )
        return Setup(params, start, self.solver_of(state))

    def solver_of(self, state: State) -> Solver:
        fields = self.fields(state)
        tolerance = None if fields["@tolerance"] == TOLERANCE.default else fields["@tolerance"]
        return Solver(METHOD.choices[int(fields["@method"])], fields["@fixed_step"], tolerance)

    def blank(self, setup: Setup) -> Values:
        """A state for `start` to fill: the common fields are as the set-up asks, and the rest are 0."""
        fields = self.fields(np.zeros(len(self.schema.fields)))
        solver = setup.solver
        common = read_requests(self.schema, setup) | {
            "@jumps": 1,
            "@method": METHOD.read(solver.method),
            "@fixed_step": STEP.read(solver.step),
            "@tolerance": TOLERANCE.read(solver.tolerance or float(TOLERANCE.default)),
        }
        for name, value in common.items():
            fields[name] = value
        return fields

    def controlled(self, state: State, command: Control) -> State:
        """The state with the hand and the keys as a command leaves them, for `apply`."""
        fields = self.fields(state.copy())
        for name, value in command.values.items():
            fields[find_name("control", name, CONTROLS)] = value
        return fields.array


class Ensemble:
    """Runs of one scene that obey the same commands, tick by tick. Each is what it would be alone.

    A member whose motion cannot be followed stops, and the rest go on. This one loops over its members.
    """

    def __init__(self, engine: Engine, states: Floats) -> None:
        self.engine = engine
        self.members = states.copy()  # a column for each

    @property
    def failed(self) -> NDArray[np.bool_]:
        return self.row("@fault") > 0

    def row(self, name: str) -> Floats:
        """One field of every member, to read and to write."""
        row: Floats = self.members[self.engine.schema.rows[name]]
        return row

    def apply(self, command: Command) -> None:
        """Any command that makes no jump in the coordinates."""
        states = [self.engine.apply(state.copy(), command) for state in self.members.T]
        self.members[:] = np.column_stack(states)

    def tick(self) -> None:
        for member in np.flatnonzero(~self.failed):
            try:
                self.members[:, member] = self.engine.tick(self.members[:, member].copy())[0]
            except SimulationError:
                self.row("@fault")[member] = Fault.CANNOT_BE_FOLLOWED

    def grip_motion(self) -> Floats:
        """The x, y and the two velocities of each grip in turn, a row each, with a column for each member."""
        seen, parts = self.engine.observe(self.members), ("x", "y", "velocity.x", "velocity.y")
        return np.array([seen[f"{grip}.{part}"] for grip in self.engine.schema.grips for part in parts])


class DesignRunner(Protocol):
    """Runs of one set-up that differ in some settings. Several threads may use it at once."""

    @property
    def lanes(self) -> int:
        """How many designs it takes on at once."""

    def run(self, varied: Mapping[str, Floats], until: float) -> Series:
        """The end of each run: t, "@fault", the energies, the quantities, "result:" and "warning:"."""
