"""The kernel that takes designs from their settings to their results, a stint at a time.

By default a design goes tick by tick, by the very steps that `Model.tick` takes. A phase that declares long
steps safe is integrated straight through. Either way a call does a bounded stint of work and leaves each
design's state in its column, so that the caller can give the lanes of finished designs to others. Where a
design pauses depends on that design alone, and so its bits do not depend on its company.

A stint is short because lanes run in lockstep: one that has come to an event waits for the others, and all
pay for a branch that any of them takes. Between stints the caller puts like designs side by side.
"""

import functools
from typing import TypeAlias

from sandbox.core.parameters import STEP, TICK, TICKS_PER_SECOND
from sandbox.core.state import ENERGIES, Fault
from sandbox.engines.lagrangian.declaration.system import System
from sandbox.engines.lagrangian.motion.compiling import kernel_of
from sandbox.engines.lagrangian.motion.dynamics import ForwardDynamics
from sandbox.engines.lagrangian.motion.equations import Equations
from sandbox.engines.lagrangian.motion.evaluate import Evaluator
from sandbox.engines.lagrangian.starting import begin_round, broken_requirements, overlaps
from sandbox.engines.lagrangian.state_fields import moving_fields, state_fields
from sandbox.engines.lagrangian.stepping.segment import (
    STEP_BUDGET,
    Options,
    integrate_to_event,
    shared_switch,
)
from sandbox.engines.lagrangian.validation import negative_masses
from sandbox.kernel.arithmetic import Number, Truth, any_of, equal, flag, minimum, negate, where
from sandbox.kernel.control import choose, only_if, repeat
from sandbox.kernel.elementary import floor
from sandbox.kernel.integrate import has_time_left
from sandbox.kernel.native import Kernel, Record, batch_lanes
from sandbox.kernel.steppers import METHODS, Method

Constants: TypeAlias = tuple[tuple[str, float], ...]

# With long steps, a design starts with a second's worth of tries and earns the rest as it goes, so that a
# stiff one fails early. A fixed step is no sign of stiffness, however short it is.
_TRIES_PER_SECOND = 20_000.0
# With long steps. An event idles its lane for half of this, and a pause costs some tries of its own. For the
# trebuchet the sum of the two is least near here, and changes by a tenth at half or twice as many.
_TRIES_PER_STINT = 40
_TICKS_PER_STINT = 128  # lanes keep in step from tick to tick, so only one that is done is idle
_MOST_TRAITS = 10  # of a kind: any more, and few designs would share one


def carried_rows(system: System) -> list[str]:
    """What a design keeps from one stint to the next. All of it is 0 before the first."""
    return ["@begun", "@done", *moving_fields(system), "initial", "@tick", "@credit"]


def reported_rows(system: System) -> list[str]:
    """What is known of a design that is done."""
    results = [f"result:{name}" for name in system.results]
    warnings = [f"warning:{each.kind}" for each in system.warnings]
    return ["t", "@fault", *ENERGIES, *system.quantities, *results, *warnings]


@functools.lru_cache(maxsize=16)
def design_kernel(equations: Equations, method: str, names: tuple[str, ...], constants: Constants) -> Kernel:
    """Its rows are the settings, "@until", "@stints" (how many), the carried, "@kind" and the reported."""
    system = equations.system
    # Long steps differ from lane to lane, and a second register's worth would wait more than it gained.
    has_long_steps = system.long_steps or any(phase.long_steps for phase in system.phases)
    lanes = batch_lanes() // 2 if has_long_steps else batch_lanes()
    return kernel_of(_go_on, equations, METHODS[method], constants, names=names, lanes=lanes)


def _go_on(equations: Equations, method: Method, constants: Constants, given: Record) -> Record:
    """Begin a design if it is new, run a stint of it, and report it if that is its last."""
    system = equations.system
    carried = carried_rows(system)
    derived = [name for name in reported_rows(system) if name not in carried]
    inputs = {name: given[name] for name in given if name not in (*carried, "@kind", *derived)}
    record: Record = dict.fromkeys(state_fields(system), 0.0)
    record |= inputs | dict(constants)
    record |= begin_round(equations, record)
    first = _first_state(equations, method, record)
    kept: Record = {name: given[name] for name in carried}
    now = only_if(given["@begun"] <= 0, lambda: first, kept)
    now = _Stint(equations, method, record | now).run()
    evaluate = ForwardDynamics(equations, record | now).evaluate

    def report() -> Record:
        return {name: evaluate(equations.outputs[name]) for name in derived}

    unreported: Record = dict.fromkeys(derived, 0.0)
    reported = only_if(now["@done"] > 0, report, unreported)
    return now | reported | {"@kind": _kind(system, kept, now)}


def _kind(system: System, before: Record, now: Record) -> Number:
    """A whole number that designs share if they are likely to go the same way for the next stint."""
    counts = [event.count.name for event in system.events]
    traits = [now["@unsettled"] > 0, any_of(now[count] > before[count] for count in counts)]
    traits += [now[f"{each.name}.closed"] > 0 for each in system.constraints if each.one_sided]
    kind = now["@phase"]
    for trait in traits[:_MOST_TRAITS]:
        kind = 2 * kind + flag(trait)
    return kind


def _first_state(equations: Equations, method: Method, record: Record) -> Record:
    system, start = equations.system, ForwardDynamics(equations, record)
    problems = [
        found for _, found in (*broken_requirements(start), *overlaps(start), *negative_masses(start))
    ]
    problems.append(start.feedback_is_too_strong)
    for name, parameter in system.parameters.items():
        low, high = parameter.valid
        problems.append(negate((record[name] >= low) & (record[name] <= high)))
    first = record | {
        "@begun": 1.0,
        "@done": 0.0,
        "@fault": where(any_of(problems), float(Fault.IMPOSSIBLE_START), 0.0),
        "@pressed": float(bool(system.phases)),
        "@step": TICK if method.is_adaptive else record["@fixed_step"],
        "@tick": 1.0,
        "@tries": float(STEP_BUDGET),
        "@credit": _TRIES_PER_SECOND,
    }
    return {name: first[name] for name in carried_rows(system)}


class _Stint:
    """The work of one call: segment after segment, in each phase in turn, while the stint lasts."""

    def __init__(self, equations: Equations, method: Method, record: Record) -> None:
        self._equations, self._method, self._record = equations, method, record
        self._switch = shared_switch(equations, record)

    def run(self) -> Record:
        system = self._equations.system
        now: Record = {name: self._record[name] for name in carried_rows(system)} | {"@spent": 0.0}
        if not system.phases:
            now = self._in_phase(now, 0, Options(switch=self._switch, long_steps=system.long_steps))
        for number, phase in enumerate(system.phases):
            if phase.ends_round:
                now["@done"] = where(equal(now["@phase"], float(number)), 1.0, now["@done"])
                continue
            may_skip = phase.follows and Evaluator(self._record).holds(phase.follows_all) is False
            frozen = [each.name for each in system.coordinates if may_skip and each.name not in phase.follows]
            options = Options(frozen, switch=self._switch, long_steps=system.long_steps or phase.long_steps)
            now = self._in_phase(now, number, options)
        now["@done"] = where(now["@fault"] > 0, 1.0, now["@done"])
        return {name: now[name] for name in carried_rows(system)}

    def _in_phase(self, state: Record, phase: int, options: Options) -> Record:
        def going(now: Record) -> Truth:
            is_running = (now["@done"] <= 0) & (now["@fault"] <= 0) & equal(now["@phase"], float(phase))
            return is_running & (now["@spent"] < self._record["@stints"])

        def segment(now: Record) -> Record:
            follow = self._with_long_steps if options.long_steps else self._within_tick
            after = follow(self._record | now | {"@phase": float(phase)}, options)
            return {name: after.get(name, now[name]) for name in now}

        return repeat(going, segment, state)

    def _within_tick(self, now: Record, options: Options) -> Record:
        """To the next event or else to the end of the tick, as `Model.run_to` goes."""
        end = minimum(now["@tick"] / TICKS_PER_SECOND, now["@until"])
        after = integrate_to_event(self._equations, self._method, now | {"@end": end}, options)
        is_over = equal(after["@switches"], now["@switches"])
        after |= _entering(now["@tick"] + flag(is_over), now | after)
        spent = now["@spent"] + 1 / _TICKS_PER_STINT
        return after | {"@done": flag(is_over & (end >= now["@until"])), "@spent": spent}

    def _with_long_steps(self, now: Record, options: Options) -> Record:
        """To the next event, or else for a stint's tries."""
        method, until = self._method, now["@until"]
        allowance = _TRIES_PER_SECOND if method.is_adaptive else 1 / STEP.valid[0]
        start = now | {"@end": until, "@tries": now["@credit"], "@tolerance": now["@long_tolerance"]}
        options = options._replace(allowance=allowance, pause_after=_TRIES_PER_STINT)
        after = integrate_to_event(self._equations, method, start, options)
        after |= {"@credit": after["@tries"], "@tries": now["@tries"]}
        is_over = equal(after["@switches"], now["@switches"])
        is_over &= negate(has_time_left(method, after["t"], after["@step"], until))
        after |= _entering(floor(after["t"] * TICKS_PER_SECOND) + 1, now | after)
        effort = 1 - len(options.frozen) / len(self._equations.system.coordinates)  # in stints
        return after | {"@done": flag(is_over), "@spent": now["@spent"] + effort}


def _entering(tick: Number, now: Record) -> Record:
    """The changes on being in this tick. A new one has its own budgets, and Space is no longer just down."""
    fresh: Record = {"@tick": tick, "@tries": float(STEP_BUDGET), "@switches": 0.0, "@pressed": 0.0}
    return choose(tick > now["@tick"], fresh, {name: now[name] for name in fresh})
