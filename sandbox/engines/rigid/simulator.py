"""The simulator of a mechanism: the engine's face towards Python."""

from math import inf, isfinite
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from sandbox.core.values import Floats, State
from sandbox.engines.rigid.building import Tables
from sandbox.engines.rigid.forces import ground_motion
from sandbox.engines.rigid.model import NONE
from sandbox.engines.rigid.readings import Readings
from sandbox.engines.rigid.state import Layout
from sandbox.engines.rigid.tasks import Task, perform
from sandbox.engines.rigid.vectors import ORIGIN, Vec, rotation_by
from sandbox.engines.rigid.world import make_world
from sandbox.errors import InputError, SimulationError
from sandbox.kernel.compiled import compiled
from sandbox.kernel.memory import Array
from sandbox.machines.mechanism import Mechanism, Point
from sandbox.machines.partition import Partition

_KINDS = ("impact", "release", "break")
_NO_TABLE = Array.grid(float, 0, 0)
_MOST_ROOM = 256  # times the usual number of contacts
# The hand is as strong as what it moves is heavy, up to this many times the mass that the held point has by
# itself. Any more, and its spring would be too stiff to integrate in a few steps.
_HAND_OVERREACH = 100.0


class Event(NamedTuple):
    time: float
    kind: str  # "impact", "release" or "break"
    a: str
    b: str
    joint: str  # empty for a contact. A rope that snaps taut and a stop that is hit are impacts.
    point: Point
    strength: float  # the impulse of an impact, or the load on a joint that parts
    speed: float  # of approach, or of the body that flies off
    velocity: Point


class Contact(NamedTuple):
    a: str
    b: str
    point: Point
    force: Point  # on b


class Hand(NamedTuple):
    point: Point
    force: Point


class Simulator(Readings):
    """It takes states and gives new ones. All that it keeps is scratch memory, so each thread needs its own.

    `inseparable` lists the bodies that start in each other and cannot be eased apart. Those shapes of theirs
    pass through each other.
    """

    def __init__(self, mechanism: Mechanism) -> None:
        self.mechanism = mechanism
        self._tables = Tables(mechanism)
        self._model = self._tables.model
        super().__init__(
            mechanism, Layout(self._model, len(mechanism.controls), self._tables.contact_memories)
        )
        self._compiled = compiled(perform)
        self._make_room(1)
        self._next = Array.grid(float, 1, self.size)  # kept, as to wrap an array takes longer than some ticks
        self._start = self._assembled()
        names, shapes = self._tables.frames.names, self._model.shapes
        pairs = ((names[shapes[a].body], names[shapes[b].body]) for a, b in self._model.inseparable)
        self.inseparable = tuple(dict.fromkeys(pairs))

    def start(self) -> State:
        """The mechanism as it is given, with its joints closed and any overlaps eased apart."""
        return self._start.copy()

    def tick(self, state: State) -> tuple[State, list[Event]]:
        self._perform(Task.RUN, state, self._next)
        self._check_finite(state)
        return self._numbers.copy(), self._events()

    def run(self, state: State, ticks: int) -> tuple[Floats, list[Event]]:
        """The state after each of some ticks, as rows, and the events in order of time."""
        if ticks == 1:
            after, events = self.tick(state)
            return after[np.newaxis], events
        states, done = np.empty((ticks, self.size)), 0
        events = []
        while done < ticks:
            done += self._perform(Task.RUN, states[done - 1] if done else state, Array.of(states[done:]))
            events += self._events()
            self._check_finite(state)
        return states, events

    def place(
        self, state: State, poses: ArrayLike | None = None, velocities: ArrayLike | None = None
    ) -> State:
        """Move the bodies, and settle them. The change in energy counts as work.

        If the joints cannot be closed from there, the bodies stay where they were.
        """
        moved = state.copy()
        if poses is not None:
            self.poses(moved)[:] = poses
        if velocities is not None:
            self.velocities(moved)[:] = velocities
        if self._perform(Task.SETTLE, moved) != NONE and poses is not None:
            return self.place(state, velocities=velocities)
        self._view.header.work += float(self.ledger(self._numbers).energy - self.ledger(state).energy)
        return self._numbers.copy()

    def set_control(self, state: State, name: str, value: float) -> State:
        self._numbers[:] = state
        control = self.mechanism.controls.index(name)
        if self._view.controls[control] != value:
            self._view.controls[control] = value
            for body in self._tables.listeners(control):
                self._view.paces[body].quiet_ticks = 0.0
        return self._numbers.copy()

    def grab(self, state: State, name: str, point: Point) -> State:
        """Take hold of a body at a point in the world. The hand stays there until it is moved."""
        self._numbers[:] = state
        number, header = self._tables.frames.number(name), self._view.header
        pose, body = self._view.motions[number].pose, self.mechanism.bodies[number - 1]
        header.held, header.pointer = number, Vec(*point)
        header.grip = (header.pointer - pose.linear).unturned(rotation_by(pose.angle))
        own_mass = 1 / (1 / body.mass + header.grip.dot(header.grip) / body.inertia)
        joined_mass = self._mass_joined_to(state, name) - body.mass
        header.hand_mass = min(own_mass + joined_mass, _HAND_OVERREACH * own_mass)
        self._view.paces[number].quiet_ticks = 0.0
        return self._numbers.copy()

    def move_hand(self, state: State, point: Point) -> State:
        self._numbers[:] = state
        self._view.header.pointer = Vec(*point)
        return self._numbers.copy()

    def let_go(self, state: State) -> State:
        self._numbers[:] = state
        header = self._view.header
        header.held, header.hand_mass = 0.0, 0.0
        header.grip = header.pointer = header.hand_force = ORIGIN
        return self._numbers.copy()

    def hand(self, state: State) -> Hand | None:
        self._numbers[: self.visible_size] = state[: self.visible_size]
        header = self._view.header
        if not header.held:
            return None
        pose = self._view.motions[int(header.held)].pose
        return Hand(pose.linear + header.grip.turned(rotation_by(pose.angle)), header.hand_force)

    def contacts(self, state: State) -> list[Contact]:
        """The contacts that press, with the forces that the solver remembers from its last step."""
        table, names = np.empty((self._tables.contact_memories, 6)), self._tables.frames.names
        found = table[: self._perform(Task.LIST_CONTACTS, state, Array.of(table))].tolist()
        return [Contact(names[int(a)], names[int(b)], (x, y), (fx, fy)) for a, b, x, y, fx, fy in found]

    def rope_tensions(self, state: State, joint: int) -> list[float]:
        """The tension in each straight run of a rope, from a to b. It changes across a pulley that grips."""
        rows, forces = self._tables.joints[joint].rows, state[self._layout.places["row_forces"]]
        return [float(forces[row]) for row in range(*rows) for _ in range(*self._model.rows[row].sheaves)[1:]]

    def ground_offset(self, time: float) -> Point:
        """How far a quake has moved the ground, against which all else is measured."""
        return ground_motion(self._model.shaking, float(time))[0]

    def _make_room(self, room: int) -> None:
        self._room, self._world = room, make_world(self._model, self._layout, room)
        self._view, self._log = self._world.island.state, self._world.island.log
        self._numbers: Floats = self._view.numbers.numpy

    def _perform(self, task: Task, state: State, table: Array[Array[float]] = _NO_TABLE) -> int:
        """Run compiled code on a state, with more scratch memory if it needs it."""
        while True:
            self._numbers[:] = state
            try:
                return self._compiled(task, self._world, table)
            except MemoryError:
                if self._room >= _MOST_ROOM:
                    raise SimulationError(
                        "too many shapes are touching at once: use fewer or simpler ones"
                    ) from None
                self._make_room(4 * self._room)
            except (ArithmeticError, ValueError) as error:
                raise self._lost(state) from error

    def _check_finite(self, start: State) -> None:
        if not isfinite(self._view.header.kinetic):
            raise self._lost(start)

    def _lost(self, state: State) -> SimulationError:
        return SimulationError(
            f"the machine cannot be followed after {self.time(state):.3f} s: its speeds grow without bound"
        )

    def _assembled(self) -> State:
        given = np.zeros(self.size)
        motions = [(*each.position, each.angle, *each.velocity, each.spin) for each in self.mechanism.bodies]
        self._layout.table("motions", given)[1:] = np.reshape(motions, (-1, 6))
        self.parted_at(given)[:] = inf
        given[self._layout.places["headings"]] = self._tables.headings
        pairs = np.empty((16 * len(self._model.shapes), 2))
        while True:
            unclosed = self._perform(Task.SETTLE, given)
            if not (count := self._perform(Task.LIST_OVERLAPS, self._numbers, Array.of(pairs))):
                break
            stuck = [(int(first), int(second)) for first, second in pairs[:count]]
            self._model.inseparable = Array.holding(tuple[int, int], [*self._model.inseparable, *stuck])
        if unclosed != NONE:
            name = self.mechanism.joints[unclosed].name
            raise InputError(
                f"{name} cannot be put together: its length or its stops do not fit the other joints"
            )
        self._view.header.initial = float(self.ledger(self._numbers).energy)
        return self._numbers.copy()

    def _mass_joined_to(self, state: State, name: str) -> float:
        linked, names = Partition(), self._tables.frames.names
        for joint, is_intact in zip(self._tables.joints, self.intact(state), strict=True):
            bodies = self._tables.bodies_of(joint) if is_intact else []
            for body in bodies[1:]:
                linked.merge(names[bodies[0]], names[body])
        return sum(body.mass for body in self.mechanism.bodies if linked.root(body.name) == linked.root(name))

    def _events(self) -> list[Event]:
        if not self._log.count:
            return []
        names, joints = self._tables.frames.names, self.mechanism.joints
        entries = sorted(self._log.entries.numpy[: self._log.count].tolist())
        return [
            Event(time, _KINDS[kind], names[a], names[b], "" if joint == NONE else joints[joint].name, *rest)
            for time, kind, a, b, joint, *rest in entries
        ]
