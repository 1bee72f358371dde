"""One segment of a run: integrate the motion to the end time or to the next event, and switch there."""

import math
from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple, TypeAlias

from sandbox.core.state import Fault
from sandbox.engines.lagrangian.declaration.parts import EventSpec
from sandbox.engines.lagrangian.declaration.symbols import Expr
from sandbox.engines.lagrangian.motion.breakpoints import sample_breakpoints
from sandbox.engines.lagrangian.motion.dynamics import ForwardDynamics
from sandbox.engines.lagrangian.motion.equations import Equations
from sandbox.engines.lagrangian.motion.lasting_contact import contact_guards
from sandbox.engines.lagrangian.state_fields import moving_fields
from sandbox.engines.lagrangian.stepping.switching import carried_events, switch
from sandbox.kernel.arithmetic import Number, Truth, all_of, any_of, dot, negate, where
from sandbox.kernel.control import only_if, subroutine
from sandbox.kernel.equation import Equation, Sample
from sandbox.kernel.integrate import Position, advance, has_time_left
from sandbox.kernel.native import Record
from sandbox.kernel.steppers import Method, Numbers

STEP_BUDGET = 5000  # tries in a tick: enough for an oscillation of 5 kHz, and a few milliseconds of work
MOST_SWITCHES = 400  # in a tick
_LARGEST = 1e12  # a coordinate or a rate beyond this has blown up

# Guards are offset, or one that starts at exactly zero could go either way unseen.
_GAP_OFFSET = 1e-12  # m
_FORCE_OFFSET = 1e-9  # m/s²: a constraint's force, over the mass that it feels


# From whether a switch is due, the moving fields and which events' guards fired, to the fields after it.
Switch: TypeAlias = Callable[[Truth, Record, list[Truth]], Record]


class Options(NamedTuple):
    """How a batch departs from live play."""

    frozen: Collection[str] = ()  # coordinates that are left as they are
    keeps_peaks: bool = True
    keeps_action: bool = False
    long_steps: bool = (
        False  # the scene has declared them safe, so only its forces are searched for breakpoints
    )
    allowance: float = 0.0  # tries that are earned by each second covered
    pause_after: float = math.inf  # tries
    switch: Switch | None = None  # one that is shared with other segments


_LIVE = Options(keeps_action=True)


def integrate_to_event(
    equations: Equations, method: Method, record: Record, options: Options = _LIVE
) -> Record:
    """The record's moving fields, one segment later."""
    peaks = _watched_peaks(equations, record) if options.keeps_peaks else {}
    flow = _Flow(equations, method, record, options, list(peaks.values()))
    start = Position(
        record["t"],
        [record[name] for name in flow.names],
        record["@step"],
        [record[name] for name in peaks],
        record["@tries"],
    )
    equation = Equation(flow.slope, flow.sample, flow.controlled, flow.tied, options.allowance)
    outcome = advance(equation, method, start, record["@end"], record["@tolerance"], options.pause_after)
    t, y, step, highest, tries = outcome.position

    reached = {name: record[name] for name in moving_fields(equations.system)}
    reached |= dict(zip([*flow.names, *peaks], [*y, *highest], strict=True))
    reached |= {"t": t, "@step": step, "@tries": tries}
    due = any_of(outcome.fired) | negate(outcome.sample.undisturbed)
    crossed = dict(zip((event.name for event in flow.located), outcome.fired, strict=False))
    fired = [crossed.get(event.name, False) for event in equations.system.events]
    reached = (options.switch or partial(_switch_if, equations, record))(due, reached, fired)
    exhausted = (tries <= 0) & has_time_left(method, t, step, record["@end"])
    for fault, found in (
        (Fault.TOO_MANY_SWITCHES, reached["@switches"] > MOST_SWITCHES),
        (Fault.TOO_STIFF, exhausted),
        (Fault.RUNAWAY, any_of(abs(each) > _LARGEST for each in y[: equation.controlled])),
        (Fault.NOT_FINITE, outcome.stuck),
        (Fault.JAMMED, equations.has_linkage and ForwardDynamics(equations, record | reached).is_torn),
    ):
        reached["@fault"] = where(found, float(fault), reached["@fault"])
    return reached


def _watched_peaks(equations: Equations, record: Record) -> dict[str, Expr]:
    """Those that can rise before the next event. The others cost nothing."""
    system, start = equations.system, ForwardDynamics(equations, record).evaluate
    may_hold = equations.formulas.may_hold
    return {
        name: each for name, each in system.peaks.items() if may_hold(system.peak_conditions[name], start)
    }


def shared_switch(equations: Equations, record: Record) -> Switch:
    """A switch for all the segments of a kernel. It is most of their code, and of the time to compile it."""
    moving = {name: record[name] for name in moving_fields(equations.system)}
    fired = [False] * len(equations.system.events)
    return subroutine(partial(_switch_if, equations, record), False, moving, fired, beside=record["t"] >= 0)


def _switch_if(
    equations: Equations, record: Record, due: Truth, reached: Record, fired: list[Truth]
) -> Record:
    def switched() -> Record:
        now = record | reached
        instant, carried = ForwardDynamics(equations, now), carried_events(equations, now)
        happening = [
            _is_due(instant, event) | has_fired | is_carried
            for event, has_fired, is_carried in zip(equations.system.events, fired, carried, strict=True)
        ]
        return reached | switch(equations, now, happening)

    return only_if(due, switched, reached)


def _is_due(instant: ForwardDynamics, event: EventSpec) -> Truth:
    return instant.evaluate.holds(event.at_once) & (instant.record[event.count.name] < 1)


class _Flow:
    """A system as a first-order equation in (coordinates, rates, work, heat, and perhaps the action)."""

    def __init__(
        self, equations: Equations, method: Method, record: Record, options: Options, watched: list[Expr]
    ) -> None:
        self._equations, self._frozen, self._watched = equations, options.frozen, watched
        system, start = equations.system, ForwardDynamics(equations, record, options.frozen)
        coordinates, formulas = system.coordinates, equations.formulas
        # What is known to be locked or off while the kernel is being made costs nothing when it runs.
        self._moving = [i for i, is_locked in enumerate(start.locked) if is_locked is not True]
        self.located = [  # their guards come first
            event
            for event in system.events
            if event.falls is not None and formulas.may_hold(event.when, start.evaluate)
        ]
        self._one_sided = [
            (i, each)
            for i, each in enumerate(system.constraints)
            if each.one_sided and formulas.may_hold(each.when, start.evaluate)
        ]
        breakpoints = formulas.breakpoints(start.evaluate, only_in_forces=options.long_steps)
        self._breakpoints = breakpoints if method.is_adaptive else []
        self._record = record | {each.rate.name: 0.0 for each in coordinates}
        moving = [coordinates[i] for i in self._moving]
        self.tied = [i for i, each in enumerate(moving) if each.symbol in formulas.tied]
        self.names = [
            *(each.name for each in moving),
            *(each.rate.name for each in moving),
            "work",
            "dissipated",
            *(["@action"] if options.keeps_action else []),
        ]
        self.controlled = 2 * len(moving)

    def slope(self, t: Number, y: Numbers) -> Numbers:
        return self._slope(self._instant(t, y))

    def sample(self, t: Number, y: Numbers) -> Sample:
        instant = self._instant(t, y)
        system, evaluate = instant.system, instant.evaluate
        guards = [evaluate(event.falls) for event in self.located]
        armed = [evaluate.holds(event.when) for event in self.located]
        disturbed = [_is_due(instant, event) for event in system.events]
        disturbed.append(instant.is_torn)
        for i, constraint in self._one_sided:
            force = instant.motion.multipliers[i] * instant.motion.delassus_diagonal[i]
            guards.append(
                where(instant.closed[i], force + _FORCE_OFFSET, evaluate(constraint.gap) + _GAP_OFFSET)
            )
            armed.append(instant.enabled[i])
            disturbed.append(armed[-1] & (guards[-1] < 0))
        for guard, is_armed in contact_guards(instant):
            guards.append(guard)
            armed.append(is_armed)
        return Sample(
            self._slope(instant),
            guards,
            armed,
            watched=instant.vector(self._watched),
            allowed=all_of(evaluate.holds(each.condition) for each in system.requirements),
            undisturbed=negate(any_of(disturbed) | (self._record["@unsettled"] > 0)),
            breakpoints=sample_breakpoints(self._breakpoints, evaluate),
        )

    def _instant(self, t: Number, y: Numbers) -> ForwardDynamics:
        return ForwardDynamics(
            self._equations, self._record | dict(zip(self.names, y, strict=True), t=t), self._frozen
        )

    def _slope(self, instant: ForwardDynamics) -> Numbers:
        motion = instant.motion
        return [
            *(instant.rates[i] for i in self._moving),
            *(motion.accelerations[i] for i in self._moving),
            dot(instant.working_forces, instant.rates),
            -dot(motion.resisting, instant.rates),
            *([instant.evaluate(self._equations.lagrangian)] if "@action" in self.names else []),
        ]
