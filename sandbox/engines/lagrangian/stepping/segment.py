"""One leg of a run: follow the motion to the end time or to the next event, and switch there."""

from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple, TypeAlias

from sandbox.core.state import Fault
from sandbox.engines.lagrangian.declaration.parts import EventSpec
from sandbox.engines.lagrangian.declaration.symbols import Expr
from sandbox.engines.lagrangian.motion.dynamics import ForwardDynamics
from sandbox.engines.lagrangian.motion.equations import Equations
from sandbox.engines.lagrangian.slots import moving_slots
from sandbox.engines.lagrangian.stepping.switching import switch
from sandbox.kernel.arithmetic import Number, Truth, all_of, any_of, dot, negate, where
from sandbox.kernel.control import only_if, subroutine
from sandbox.kernel.integrate import Equation, Progress, Sample, advance, has_time_left
from sandbox.kernel.native import Record
from sandbox.kernel.steppers import Method, Vector

MOST_SWITCHES = 400  # in a tick, or in a whole run of a batch
_LARGEST = 1e12  # a coordinate or a rate beyond this has blown up

# Guards are offset, or one that starts at exactly zero could go either way unseen.
_GAP_OFFSET = 1e-12  # m
_FORCE_OFFSET = 1e-9  # m/s²: a constraint's force, over the mass that it feels


# From whether a switch is due, the moving slots and the guards that fired, to the moving slots after it.
Switch: TypeAlias = Callable[[Truth, Record, list[Truth]], Record]


class Options(NamedTuple):
    """How a batch departs from live play."""

    frozen: Collection[str] = ()  # coordinates that are left as they are
    keeps_peaks: bool = True
    allowance: float = 0.0  # tries that are earned by each second covered
    switch: Switch | None = None  # one that is shared with other legs


_LIVE = Options()


def integrate_to_event(
    equations: Equations, method: Method, record: Record, options: Options = _LIVE
) -> Record:
    """The record's moving slots, one leg later."""
    peaks = equations.system.peaks if options.keeps_peaks else {}
    flow = _Flow(equations, record, options.frozen, list(peaks.values()))
    start = Progress(
        record["t"],
        [record[name] for name in flow.names],
        record["@step"],
        [record[name] for name in peaks],
        record["@tries"],
    )
    equation = Equation(flow.slope, flow.sample, controlled=len(flow.names) - 2, allowance=options.allowance)
    outcome = advance(equation, method, start, record["@end"], record["@tolerance"])
    t, y, step, highest, tries = outcome.progress

    reached = {name: record[name] for name in moving_slots(equations.system)}
    reached |= dict(zip([*flow.names, *peaks], [*y, *highest], strict=True))
    reached |= {"t": t, "@step": step, "@tries": tries}
    due = any_of(outcome.fired) | negate(outcome.sample.undisturbed)
    fired = outcome.fired[: len(_located(equations))]
    reached = (options.switch or partial(_switch_if, equations, record))(due, reached, fired)
    exhausted = (tries <= 0) & has_time_left(method, outcome.progress, record["@end"])
    for fault, found in (
        (Fault.TOO_MANY_SWITCHES, reached["@switches"] > MOST_SWITCHES),
        (Fault.TOO_STIFF, exhausted),
        (Fault.RUNAWAY, any_of(abs(each) > _LARGEST for each in y[: equation.controlled])),
        (Fault.NOT_FINITE, outcome.stuck),
        (Fault.JAMMED, equations.system.has_linkage and ForwardDynamics(equations, record | reached).is_torn),
    ):
        reached["@fault"] = where(found, float(fault), reached["@fault"])
    return reached


def shared_switch(equations: Equations, record: Record) -> Switch:
    """A switch for all the legs of a kernel. It is most of a leg's code, and so of the time to compile it."""
    moving = {name: record[name] for name in moving_slots(equations.system)}
    fired = [False] * len(_located(equations))
    return subroutine(partial(_switch_if, equations, record), False, moving, fired, beside=record["@end"] > 0)


def _switch_if(
    equations: Equations, record: Record, due: Truth, reached: Record, fired: list[Truth]
) -> Record:
    def switched() -> Record:
        now = record | reached
        instant, located = ForwardDynamics(equations, now), iter(fired)
        happening = [
            _is_due(instant, event) | (event.falls is not None and next(located))
            for event in equations.system.events
        ]
        return reached | switch(equations, now, happening)

    return only_if(due, switched, reached)


def _located(equations: Equations) -> list[EventSpec]:
    """The events that have a guard. Theirs come first among the guards."""
    return [event for event in equations.system.events if event.falls is not None]


def _is_due(instant: ForwardDynamics, event: EventSpec) -> Truth:
    return instant.evaluate.holds(event.at_once) & (instant.record[event.count.name] < 1)


class _Flow:
    """A system as a first-order equation in (coordinates, rates, work, heat)."""

    def __init__(
        self, equations: Equations, record: Record, frozen: Collection[str], watched: list[Expr]
    ) -> None:
        self._equations, self._frozen, self._watched = equations, frozen, watched
        coordinates = equations.system.coordinates
        locked = ForwardDynamics(equations, record, frozen).locked
        # What is known to be locked while the kernel is being made costs nothing when it runs.
        self._moving = [i for i, is_locked in enumerate(locked) if is_locked is not True]
        self._record = record | {each.rate.name: 0.0 for each in coordinates}
        moving = [coordinates[i] for i in self._moving]
        self.names = [
            *(each.name for each in moving),
            *(each.rate.name for each in moving),
            "work",
            "dissipated",
        ]

    def slope(self, t: Number, y: Vector) -> Vector:
        return self._slope(self._instant(t, y))

    def sample(self, t: Number, y: Vector) -> Sample:
        instant = self._instant(t, y)
        system, evaluate = instant.system, instant.evaluate
        located = _located(self._equations)
        guards = [evaluate(event.falls) for event in located]
        armed = [evaluate.holds(event.when) for event in located]
        disturbed = [_is_due(instant, event) for event in system.events]
        disturbed.append(instant.is_torn)
        for i, constraint in enumerate(system.constraints):
            force = instant.motion.multipliers[i] * instant.motion.delassus_diagonal[i]
            guards.append(
                where(instant.closed[i], force + _FORCE_OFFSET, evaluate(constraint.gap) + _GAP_OFFSET)
            )
            armed.append(instant.enabled[i] & constraint.one_sided)
            disturbed.append(armed[-1] & (guards[-1] < 0))
        for contact in system.contacts:
            guards.append(evaluate(contact.gap) + _GAP_OFFSET)
            armed.append(True)
        return Sample(
            self._slope(instant),
            guards,
            armed,
            watched=instant.vector(self._watched),
            allowed=all_of(evaluate.holds(each.condition) for each in system.requirements),
            undisturbed=negate(any_of(disturbed) | (self._record["@unsettled"] > 0)),
        )

    def _instant(self, t: Number, y: Vector) -> ForwardDynamics:
        return ForwardDynamics(
            self._equations, self._record | dict(zip(self.names, y, strict=True), t=t), self._frozen
        )

    def _slope(self, instant: ForwardDynamics) -> Vector:
        motion = instant.motion
        return [
            *(instant.rates[i] for i in self._moving),
            *(motion.accelerations[i] for i in self._moving),
            dot(instant.working_forces, instant.rates),
            -dot(motion.resisting, instant.rates),
        ]
