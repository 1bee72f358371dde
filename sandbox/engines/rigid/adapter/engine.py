"""The rigid engine, as the rest of the program sees it."""

import functools
import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

import numpy as np

from sandbox.core.commands import Act, Command, Control, NextRound, Place, Press, Tune, UseSolver
from sandbox.core.engine import DesignRunner, Engine, Ensemble
from sandbox.core.events import Event
from sandbox.core.forces import Force
from sandbox.core.parameters import TICKS_PER_SECOND, Given, Setup, Solver
from sandbox.core.state import ENERGIES, Fault, is_set_field, request_fields, requested_field
from sandbox.core.values import Floats, Series, State, Values
from sandbox.engines.rigid import simulator as numerics
from sandbox.engines.rigid.adapter.controls import placed, with_hand, with_keys
from sandbox.engines.rigid.adapter.design import Design
from sandbox.engines.rigid.adapter.forces import forces_in
from sandbox.engines.rigid.adapter.observer import Observer
from sandbox.engines.rigid.adapter.results import updated
from sandbox.engines.rigid.adapter.schema import schema_of
from sandbox.engines.rigid.adapter.settings import GRAVITY, address_of, settings_of, with_settings
from sandbox.errors import InputError, SimulationError, find_name
from sandbox.machines.derived import number_in
from sandbox.machines.machine import Machine
from sandbox.machines.settings import Result

_DESIGNS_KEPT = 16  # a dragged slider makes a new one in each frame


class RigidEngine(Engine):
    """The engine of a machine, with some of its numbers `exposed` as parameters or starting values."""

    def __init__(self, machine: Machine, exposed: Iterable[str] = ()) -> None:
        self.base = Design(machine)
        self.schema = schema_of(self.base, settings_of(self.base.resolved, exposed))
        rows, size = self.schema.rows, len(self.schema.fields)
        self.inner = slice(size - self.base.simulator.size, size)  # the simulator's own state
        self._requests = np.array([rows[name] for name in request_fields(self.schema.settings)], np.intp)
        self._results = [(rows[f"result:{each.name}"], each) for each in machine.all(Result)]
        self._design_for = functools.lru_cache(_DESIGNS_KEPT)(self._make_design)

    def design_in(self, state: State) -> Design:
        return self._design_for(state[self._requests].tobytes())[0]

    def start(self, setup: Setup) -> State:
        _check_solver(setup.solver)
        return self._begin(self.blank(setup))

    def apply(self, state: State, command: Command) -> State:
        design, before = self.design_in(state), self.fields(state)
        fields = self.fields(state.copy())
        match command:
            case Control():
                fields = self.fields(self.controlled(state, command))
                inner = with_hand(design, state[self.inner], before, fields)
                fields.array[self.inner] = with_keys(design, inner, fields)
            case Tune(changes):
                return self._tuned(fields, changes)
            case Press(label):
                find_name("button", label, ())
            case Act():
                fields["@pressed"] = 1
                fields.array[self.inner] = with_keys(design, state[self.inner], fields)
            case NextRound():
                fields["@jumps"] += 1
                return self._begin(fields)
            case Place() if fields["@grip"]:
                fields["@jumps"] += 1
                fields.array[self.inner] = placed(design, state[self.inner], fields)
            case UseSolver(method, step, tolerance):
                _check_solver(Solver(method, step, tolerance))
        return fields.array

    def tick(self, state: State) -> tuple[State, list[Event]]:
        return self._run(state, 1)

    def advance(self, state: State, until: float) -> tuple[State, list[Event]]:
        """The same bits as tick after tick, a second at a time."""
        events, last = [], round(until * TICKS_PER_SECOND)
        while (ticks := last - int((fields := self.fields(state))["@tick"])) > 0:
            state, happened = self._run(state, 1 if fields["@pressed"] else min(ticks, TICKS_PER_SECOND))
            events += happened
        return state, events

    def observe(self, states: Floats) -> Series:
        requests = states[self._requests]
        edges = [0]  # where each design's states begin
        if states.shape[1] > 1:
            edges += (np.flatnonzero(np.diff(requests).any(axis=0)) + 1).tolist()
        tables = [
            self._observer.table(*self._design_for(requests[:, first].tobytes()), states[:, first:last])
            for first, last in zip(edges, [*edges[1:], None], strict=True)
        ]
        return Series(self._observer.rows, tables[0] if len(tables) == 1 else np.hstack(tables))

    def perturbed(self, state: State, offsets: Floats) -> Ensemble:
        """Each member's joints are then closed again."""
        simulator, inner = self.design_in(state).simulator, state[self.inner]
        states = np.repeat(state[:, np.newaxis], len(offsets), axis=1)
        for member in np.flatnonzero(offsets):
            states[self.inner, member] = simulator.place(inner, simulator.poses(inner) + offsets[member])
        return self.ensemble(states)

    def design_runner(self, setup: Setup, varied: tuple[str, ...]) -> DesignRunner:
        _check_solver(setup.solver)
        return _Designs(self, setup)

    def forces(self, values: Values) -> list[Force]:
        return forces_in(self.design_in(values.array), values.array[self.inner])

    def drive_period(self, values: Values) -> float | None:
        quake = self.design_in(values.array).mechanism.quake
        return 1 / quake.frequency if quake and quake.frequency else None

    def asked_in(self, state: State) -> dict[str, float]:
        """The settings that have been set."""
        return _asked(list(self.schema.settings), state[self._requests])

    @cached_property
    def _observer(self) -> Observer:
        return Observer(self.schema, self.base)

    def _make_design(self, requests: bytes) -> tuple[Design, Floats]:
        """The design that some request fields ask for, and the value of each parameter in it."""
        design = self.base
        if asked := _asked(list(self.schema.settings), np.frombuffer(requests)):
            design = Design(with_settings(self.base.machine, asked))
            if design.layout != self.base.layout:
                names = ", ".join(asked)
                raise InputError(f"that changes what the machine is made of: give {names} with --set")
        return design, np.array([self._value_in(design, name) for name in self.schema.parameters])

    def _value_in(self, design: Design, parameter: str) -> float:
        if parameter == GRAVITY:
            return math.hypot(*design.machine.gravity)
        if design is self.base:
            return float(self.schema.parameters[parameter].default)
        return number_in(design.resolved, address_of(self.base.machine, parameter))

    def _begin(self, fields: Values) -> State:
        """Put the machine at its start. The clock runs on."""
        design, state = self.design_in(fields.array), fields.array
        fields["@began"], fields["@grip"] = fields["t"], 0
        state[self.inner] = with_keys(design, design.simulator.start(), fields)
        for row, result in self._results:
            state[row] = updated(design, result, math.nan, state[np.newaxis, self.inner], ())
        return state

    def _tuned(self, fields: Values, changes: Mapping[str, Given | None]) -> State:
        """The machine goes on with new masses, speeds and forces. With a new shape, it starts again."""
        state, parameters = fields.array, self.schema.parameters
        earlier = self.design_in(state)
        for typed, given in changes.items():
            name = find_name("parameter", typed, parameters)
            fields[requested_field(name)] = 0 if given is None else parameters[name].read(given)
            fields[is_set_field(name)] = given is not None
        design = self.design_in(state)
        if design.geometry != earlier.geometry:
            fields["@jumps"] += 1
            return self._begin(fields)
        state[self.inner] = design.simulator.place(state[self.inner])
        return state

    def _run(self, state: State, ticks: int) -> tuple[State, list[Event]]:
        design, before = self.design_in(state), state[self.inner]
        fields = self.fields(state.copy())
        inners, events = design.simulator.run(before, ticks)
        fields.array[self.inner] = inners[-1]
        fields["@tick"] += ticks
        fields["t"] = fields["@tick"] / TICKS_PER_SECOND
        if self._results:
            stretch = np.concatenate((before[np.newaxis], inners))
            for row, result in self._results:
                fields.array[row] = updated(design, result, state[row], stretch, events)
        if fields["@pressed"]:
            fields["@pressed"] = 0
            fields.array[self.inner] = with_keys(design, inners[-1], fields)
        return fields.array, [reported(event, fields["@began"]) for event in events]


class _Designs:
    """Runs designs one at a time, each as a machine of its own. The simulator frees the GIL for threads."""

    lanes = 1

    def __init__(self, engine: RigidEngine, setup: Setup) -> None:
        schema = engine.schema
        self._machine, self._asked = engine.base.machine, engine.asked_in(engine.blank(setup).array)
        warnings = [f"warning:{kind}" for kind in schema.warnings]
        results = [f"result:{name}" for name in schema.results]
        names = ["@fault", *warnings, *results, "t", *ENERGIES, *schema.quantities]
        self._rows = {name: row for row, name in enumerate(names)}

    def run(self, varied: Mapping[str, Floats], until: float) -> Series:
        designs: Sequence[Sequence[float]] = np.array(list(varied.values())).T.tolist()
        table = np.full((len(self._rows), len(designs)), np.nan)
        for column, design in zip(table.T, designs, strict=True):
            try:
                engine = RigidEngine(
                    with_settings(self._machine, self._asked | dict(zip(varied, design, strict=True)))
                )
                end = engine.read(engine.advance(engine.start(Setup()), until)[0])
            except InputError:
                column[0] = Fault.IMPOSSIBLE_START
            except SimulationError:
                column[0] = Fault.CANNOT_BE_FOLLOWED
            else:
                column[:] = [end[name] if name in end.rows else np.nan for name in self._rows]
        return Series(self._rows, table)


def _asked(names: Sequence[str], requests: Floats) -> dict[str, float]:
    values, are_set = requests.reshape(2, -1).tolist()
    return {name: value for name, value, is_set in zip(names, values, are_set, strict=True) if is_set}


def _check_solver(solver: Solver) -> None:
    if not solver.is_adaptive or solver.tolerance is not None:
        raise InputError("machines have one solver, with its own tolerance: leave out the solver's options")


def reported(event: numerics.Event, began: float) -> Event:
    data: dict[str, object] = {"a": event.a, "b": event.b, "point": list(event.point)}
    if event.joint:
        data["joint"] = event.joint
    if event.kind == "impact":
        data |= {"impulse": event.strength, "speed": event.speed}
    else:
        data |= {"velocity": list(event.velocity), "speed": math.hypot(*event.velocity)}
    return Event(began + event.time, event.kind, data)
