"""A scene's engine, with the machine that stands in the scene as its obstacle.

The two share a state and a ledger. Once the body has passed to the machine, the scene's own copy of it goes
on unhindered, so its energy, and what it loses, are taken out of the scene's side of the ledger.
"""

import dataclasses
import functools

import numpy as np

from sandbox.core.commands import Command, Control
from sandbox.core.diagnostics import call_scene
from sandbox.core.engine import Engine
from sandbox.core.events import Event
from sandbox.core.parameters import Setup
from sandbox.core.values import Floats, Rows, Series, State, Values
from sandbox.engines.rigid.adapter.design import Design
from sandbox.engines.rigid.adapter.engine import reported
from sandbox.engines.rigid.adapter.schema import drawn_rows, scratch_names
from sandbox.errors import SimulationError, find_name
from sandbox.machines.machine import Machine
from sandbox.machines.obstacle import PREFIX, Obstacle

_OWN = (
    *("arrived", "arrived_at", "arrived_round"),
    "@is_started",  # whether the simulator's own numbers go with the poses
    *("@mass", "@gravity_x", "@gravity_y", "@brought"),  # of the last arrival: @brought is its energy
    "@datum",  # added to the machine's energy, so that each arrival raises it by just what it brings
)
# m and m/s. A scene's motion depends on its clock through rounding, by about 1e-11, and a collapse would
# magnify that. So what passes is rounded to this, which is ten million times coarser and still unseen.
_GRAIN = 2.0**-12
_MOST_ARRIVALS = 2**40
_DESIGNS_KEPT = 8


@functools.lru_cache(_DESIGNS_KEPT)
def _design_of(machine: Machine) -> Design:
    return Design(machine)


class ObstacleEngine(Engine):
    """Its state is the scene's, then its own fields and the obstacle's notes, and then the simulator's."""

    def __init__(self, engine: Engine, obstacle: Obstacle, machine: Machine) -> None:
        self._engine, self._obstacle, self._size = engine, obstacle, len(engine.schema.fields)
        self._latest = machine, _design_of(machine)  # which saves hashing the machine at each tick
        self._parts = [item.name for item in machine.items]
        design, schema = self._latest[1], engine.schema
        self._readings = simulator = design.simulator
        own = (*_OWN, *obstacle.notes)
        self._own_rows = {name: row for row, name in enumerate(own, self._size)}
        first = self._size + len(own)
        self._inner, self._seen = slice(first, None), slice(self._size, first + simulator.visible_size)
        names = (*own, *simulator.slots, *scratch_names(simulator))
        moving = (f"{PREFIX}{body}_{axis}" for body in design.body_numbers for axis in ("x", "y", "angle"))
        self.schema = dataclasses.replace(
            schema,
            fields=(*schema.fields, *(PREFIX + name for name in names)),
            coordinates=(*schema.coordinates, *moving),
            rounded=(*schema.rounded, *drawn_rows(simulator, first)),
            scratch=(*schema.scratch, *range(self._seen.stop, first + simulator.size)),
            whole_fields={**schema.whole_fields, f"{PREFIX}arrived": (0, _MOST_ARRIVALS)},
            abilities=dataclasses.replace(schema.abilities, may_lag=True),
        )
        self._rows: Rows | None = None

    def fits(self, machine: Machine | None) -> bool:
        """Whether its state has the fields that a machine needs."""
        return machine is not None and [item.name for item in machine.items] == self._parts

    def start(self, setup: Setup) -> State:
        return self.extended(self._engine.start(setup))

    def extended(self, state: State) -> State:
        """A state of the scene alone, with the machine untouched."""
        return np.concatenate((state, np.zeros(len(self._own_rows)), self._readings.start()))

    def apply(self, state: State, command: Command) -> State:
        """A command that changes the machine puts it up afresh."""
        before = state[: self._size]
        after = self._engine.apply(before, command)
        if not isinstance(command, Control):
            old, new = (self._obstacle.machine(self._engine.read(each)) for each in (before, after))
            if old is not new and old != new:
                return self.extended(after)
        return np.concatenate((after, state[self._size :]))

    def tick(self, state: State) -> tuple[State, list[Event]]:
        moved, events = self._engine.tick(state[: self._size])
        state = np.concatenate((moved, state[self._size :]))
        own, now = Values(self._own_rows, state), self._side_by_side(state[:, np.newaxis]).at(0)
        if own["arrived"]:
            simulator, inner = self._design_in(now).simulator, state[self._inner]
            if not own["@is_started"]:
                poses, velocities = simulator.poses(inner), simulator.velocities(inner)
                inner[:], own["@is_started"] = simulator.place(simulator.start(), poses, velocities), 1
            inner[:], happened = simulator.tick(inner)
            now.array[self._seen.start - self._seen.stop :] = state[self._seen]
            began = now["t"] - float(simulator.time(inner))
            told = [reported(event, began) for event in happened]
            call_scene(self._obstacle.report, now, own, events, told, failing_as=SimulationError)
        if own["arrived_round"] != now.round and (
            part := call_scene(self._obstacle.receiver, now, failing_as=SimulationError)
        ):
            self._receive(now, own, part)
        return state, events

    def observe(self, states: Floats) -> Series:
        seen = self._side_by_side(states)
        if states[self._own_rows["arrived"]].any():
            self._join_ledgers(seen, states)
        return seen

    def _side_by_side(self, states: Floats) -> Series:
        """What the scene observes, with its own ledger, and then the obstacle's fields."""
        scene = self._engine.observe(states[: self._size])
        if self._rows is None:
            rows = Rows((), self.schema.phases, self.schema.grips)
            added = enumerate(self.schema.fields[self._seen], len(scene.array))
            rows |= {**scene.rows, **{name: row for row, name in added}}
            self._rows = rows
        return Series(self._rows, np.concatenate((scene.array, states[self._seen])))

    def _design_in(self, now: Values) -> Design:
        machine, latest = self._obstacle.machine(now), self._latest
        if machine is not latest[0]:
            if machine is None or not self.fits(machine):
                raise SimulationError("the obstacle has changed its parts in the middle of a run")
            latest = self._latest = machine, _design_of(machine)
        return latest[1]

    def _receive(self, now: Values, own: Values, part: str) -> None:
        design, body, inner = self._design_in(now), self._obstacle.body, own.array[self._inner]
        simulator, number = (
            design.simulator,
            design.body_numbers[find_name("part", part, design.body_numbers)],
        )
        if not own["arrived"]:
            inner[:] = simulator.start()
        place, velocity = (
            np.round(np.array([now.point(body), now.point(f"{body}.velocity")]) / _GRAIN) * _GRAIN
        )
        poses, velocities = simulator.poses(inner).copy(), simulator.velocities(inner).copy()
        poses[number], velocities[number] = (*place, 0), (*velocity, 0)
        mass, gravity = design.mechanism.bodies[number].mass, design.machine.gravity
        brought = mass * float(np.dot(velocity, velocity) / 2 - np.dot(gravity, place))
        work = float(simulator.ledger(inner).work)
        inner[:] = simulator.place(inner, poses, velocities)
        own["@datum"] += brought - (float(simulator.ledger(inner).work) - work)
        own["@mass"], (own["@gravity_x"], own["@gravity_y"]), own["@brought"] = mass, gravity, brought
        own["arrived"] += 1
        own["arrived_at"], own["arrived_round"], own["@is_started"] = now["t"], now.round, 1

    def _join_ledgers(self, seen: Series, states: Floats) -> None:
        """The machine's potential energy is counted from how it stood."""
        own, body = Series(self._own_rows, states), self._obstacle.body
        ledger = self._readings.ledger(states[self._inner].T)
        has_begun, has_passed = own["arrived"] > 0, own["arrived_round"] == seen["@jumps"]
        mass, brought = own["@mass"] * has_passed, own["@brought"] * has_passed
        kinetic = mass * (seen[f"{body}.velocity.x"] ** 2 + seen[f"{body}.velocity.y"] ** 2) / 2
        potential = -mass * (own["@gravity_x"] * seen[f"{body}.x"] + own["@gravity_y"] * seen[f"{body}.y"])
        for name, added in (
            ("kinetic", ledger.kinetic - kinetic),
            ("potential", ledger.gravity + ledger.elastic - ledger.initial + own["@datum"] - potential),
            ("work", ledger.work + own["@datum"] - brought),
            ("dissipated", ledger.heat - (brought - kinetic - potential)),
            ("drift", ledger.drift),
        ):
            seen[name][:] += added * has_begun
