"""A system, derived and compiled: a state goes in, and one tick later a state and its events come out."""

import functools
from collections.abc import Callable, Iterable

import numpy as np
import sympy
from numpy.typing import NDArray

from sandbox.core.diagnostics import InvalidStateError, call_scene
from sandbox.core.events import Event
from sandbox.core.parameters import METHOD, STEP, TICK, TICKS_PER_SECOND, TOLERANCE, Setup, Solver
from sandbox.core.settings import read_requests
from sandbox.core.state import Fault
from sandbox.core.values import Floats, Rows, Series, State, Values
from sandbox.engines.lagrangian.contact.solver import ContactSolver
from sandbox.engines.lagrangian.declaration.parts import Notice
from sandbox.engines.lagrangian.declaration.symbols import Expr
from sandbox.engines.lagrangian.declaration.system import System
from sandbox.engines.lagrangian.motion.compiling import kernel_of
from sandbox.engines.lagrangian.motion.dynamics import ForwardDynamics, observe
from sandbox.engines.lagrangian.motion.equations import Equations
from sandbox.engines.lagrangian.starting import begin_round, broken_requirements, overlaps
from sandbox.engines.lagrangian.state_fields import final_fields, settings_of, state_fields
from sandbox.engines.lagrangian.stepping.segment import STEP_BUDGET, integrate_to_event
from sandbox.engines.lagrangian.validation import check_state
from sandbox.errors import InputError, SimulationError
from sandbox.kernel.native import Kernel, Record, Update, interpret
from sandbox.kernel.steppers import METHODS

_ADVICE = {
    Fault.NOT_FINITE: "the motion runs into a singularity: try gentler values, or a finer solver",
    Fault.RUNAWAY: "the motion has grown without bound: try gentler values, or a finer solver",
    Fault.TOO_STIFF: "the system is too stiff to follow: soften it, slow it down, or add mass",
    Fault.JAMMED: "the linkage jams, as no pose keeps its constraints: change its sizes or its drive",
    Fault.TOO_MANY_SWITCHES: "the constraints open and close without end: change the set-up a little",
}
_DRY_FRICTION = "A force of sign(v) flips without end at rest: write tanh(v / 0.001), or use a contact"


class Model:
    """A compiled system that advances a state by one tick. It holds no state of its own."""

    def __init__(self, system: System) -> None:
        self.system = system
        self.equations = Equations(system)
        self.names = state_fields(system)
        phases, grips = ([each.name for each in parts] for parts in (system.phases, system.grips))
        self.rows = Rows([*self.names, *self.equations.outputs], phases, grips)
        if clashes := self.equations.outputs.keys() & self.names:
            raise InputError(f"{min(clashes)} means two things: give the event or what it keeps another name")
        self._observe = kernel_of(observe, self.equations, names=list(self.rows))
        self._segments: dict[str, Kernel] = {}
        self._contacts = ContactSolver(self.equations, self.names) if system.contacts else None
        self._counts = self._rows_of(event.count.name for event in system.events)
        self._finals = self._rows_of(final_fields(system).values())
        self._finals_of = self._rows_of(final_fields(system))
        self._verdicts = self._rows_of(name for name in self.rows if name.startswith(("result:", "warning:")))
        for notice in (*system.warnings, *system.requirements):
            try:
                notice.message.format_map(Values(self.rows, np.zeros(len(self.rows))))
            except ValueError as error:
                raise InvalidStateError(f"in the message: {error}", system.places[notice.condition]) from None

    def start(self, setup: Setup) -> State:
        state = np.zeros(len(self.names))
        values = self.fields(state)
        for name, value in read_requests(self.system, setup).items():
            values[name] = value
        return self.next_round(self.with_solver(state, setup.solver))

    def next_round(self, state: State) -> State:
        """Back to the start, with the parameters as they have been asked for. The clock runs on."""
        state = self._updated(state, functools.partial(begin_round, self.equations))
        self.fields(state)["@jumps"] += 1
        self.check(state)
        gaps = [each.gap for each in self.system.constraints] + [each.gap for each in self.system.contacts]
        for gap, (notice, found) in zip(gaps, overlaps(self.dynamics_at(state)), strict=True):
            if found:
                raise self._refusal(state, notice, gap)
        return state

    def with_solver(self, state: State, solver: Solver) -> State:
        values = self.fields(state.copy())
        values["@method"] = METHOD.read(solver.method)
        values["@fixed_step"] = STEP.read(solver.step)
        values["@tolerance"] = TOLERANCE.read(
            float(TOLERANCE.default) if solver.tolerance is None else solver.tolerance
        )
        method = self._method(values)
        values["@step"] = TICK if METHODS[method].is_adaptive else values["@fixed_step"]
        if self._contacts and not METHODS[method].is_adaptive:
            raise InputError(f"{method} cannot locate impacts within a tick: this scene needs dopri5")
        self._segment(method)  # compiled now, and not in the first tick
        return values.array

    def tick(self, state: State) -> tuple[State, list[Event]]:
        """The next state. If there can be none, it raises SimulationError, and `state` is as it was."""
        values = self.fields(state.copy())
        values["@tick"] += 1
        events = self.run_to(values, values["@tick"] / TICKS_PER_SECOND)
        values["@pressed"] = 0
        return values.array, events

    def run_to(self, values: Values, end: float) -> list[Event]:
        """Follow the motion in place, stepping freely."""
        values["@end"], values["@tries"], values["@switches"] = end, STEP_BUDGET, 0
        events: list[Event] = []

        def report(event: Event) -> None:
            for kind, listener in self.system.listeners:
                if kind == event.kind:
                    call_scene(listener, event, values, failing_as=SimulationError)
            events.append(event)

        if self._contacts:
            self._contacts.run(values, self._follow_segment, report)
        else:
            while self._follow_segment(values, report):
                pass
        return events

    def settle(self, state: State) -> State:
        """The nearest state that keeps the constraints, and has nothing inside a wall."""
        values = self.fields(state.copy())
        if self._contacts:
            self._contacts.separate(values)
        else:
            values["@unsettled"] = 1
            self.run_to(values, values["t"])
        return values.array

    def fields(self, state: State) -> Values:
        """The state's own numbers, to read and to write."""
        return Values(self.rows, state)

    def read(self, state: State) -> Values:
        """The state's numbers, and all that follows from them: energies, readouts, positions, results."""
        return self.read_many(state[:, np.newaxis]).at(0)

    def read_many(self, states: Floats) -> Series:
        """`read`, for an array with a column for each state."""
        table = self._observed(states)
        if len(self._finals) and len(ended := np.flatnonzero(table[self.rows["@ended"]])):
            at_end = self._observed(self.at_round_end(states[:, ended]))
            table[self._verdicts[:, np.newaxis], ended] = at_end[self._verdicts]
        return Series(self.rows, table)

    def at_round_end(self, states: Floats) -> Floats:
        """Some states, or one, as they were at the event that ended their round, if it has ended.

        A round's results and warnings are read there, though the motion goes on.
        """
        states = states.copy()
        if len(self._finals):
            has_ended = states[self.rows["@ended"]] > 0
            states[self._finals_of] = np.where(has_ended, states[self._finals], states[self._finals_of])
        return states

    def dynamics_at(self, state: State) -> ForwardDynamics:
        """The equations at a state, in plain Python."""
        return ForwardDynamics(self.equations, self.record(state))

    def record(self, state: State) -> Record:
        return dict(zip(self.names, state.tolist(), strict=False))

    def check(self, state: State) -> None:
        """Refuse a state that the system cannot go on from, and say why."""
        values, dynamics = self.fields(state), self.dynamics_at(state)
        for setting in settings_of(self.system):
            if not (setting.follows_formula and setting.name in dynamics.record):
                continue
            if setting.name in self.system.parameters or not np.isfinite(values[setting.name]):
                try:
                    setting.check(values[setting.name])
                except InputError as error:
                    raise InvalidStateError(str(error), self.system.places.get(setting.default, "")) from None
        for notice, found in broken_requirements(dynamics):
            if found:
                raise self._refusal(state, notice, notice.condition)
        for validator in self.system.validators:
            call_scene(validator, self.read(state), failing_as=InputError)
        check_state(dynamics)

    def _rows_of(self, names: Iterable[str]) -> NDArray[np.intp]:
        return np.array([self.rows[name] for name in names], np.intp)

    def _observed(self, states: Floats) -> Floats:
        table = np.empty((len(self.rows), states.shape[1]))
        table[: len(self.names)] = states[: len(self.names)]
        self._observe(table)
        return table

    def _refusal(self, state: State, notice: Notice, declared: Expr) -> InvalidStateError:
        return InvalidStateError(notice.message.format_map(self.read(state)), self.system.places[declared])

    def _updated(self, state: State, update: Update) -> State:
        state = state.copy()
        interpret(update, self.names, state)
        return state

    def _method(self, values: Values) -> str:
        return METHOD.choices[int(values["@method"])]

    def _segment(self, method: str) -> Kernel:
        if method not in self._segments:
            self._segments[method] = kernel_of(
                integrate_to_event, self.equations, METHODS[method], names=self.names
            )
        return self._segments[method]

    def _follow_segment(self, values: Values, report: Callable[[Event], None]) -> bool:
        """Whether it stopped at an event, rather than at the end."""
        state, switches = values.array, values["@switches"]
        counts = state[self._counts]
        self._segment(self._method(values))(state)
        if fault := values["@fault"]:
            raise SimulationError(f"at t = {values['t']:.6g} s {self._advice(Fault(int(fault)))}")
        if values["@switches"] == switches:
            return False
        for event in self._events(values, counts):
            report(event)
        if (
            len(self._finals)
            and not values["@ended"]
            and self.system.phases[int(values["@phase"])].ends_round
        ):
            values["@ended"] = 1
            state[self._finals] = state[self._finals_of]
        return True

    def _advice(self, fault: Fault) -> str:
        forces = (value for load in self.system.loads for value in load.values)
        if fault is Fault.TOO_STIFF and any(force.has(sympy.sign) for force in forces):
            return f"{_ADVICE[fault]}. {_DRY_FRICTION}"
        return _ADVICE[fault]

    def _events(self, values: Values, earlier_counts: Floats) -> Iterable[Event]:
        for number in np.flatnonzero(values.array[self._counts] > earlier_counts).tolist():
            event = self.system.events[number]
            kept = [] if earlier_counts[number] else event.kept
            yield Event(values["t"], event.name, {name: values[f"{event.name}.{name}"] for name in kept})
