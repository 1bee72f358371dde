"""Integrating y' = f(t, y) to an end time, or to the first guard that falls through zero.

Each try takes one Runge-Kutta step, as long as three parts allow: the control of the error (`step_control`),
the look ahead to guards and breakpoints (`lookahead`), and the search for a crossing (`crossing`).
A method with a fixed step has only the last of these.
"""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from sandbox.kernel import lookahead
from sandbox.kernel.arithmetic import (
    Number,
    Truth,
    any_of,
    divide,
    is_finite,
    maximum,
    minimum,
    negate,
    total,
    where,
)
from sandbox.kernel.control import choose, only_if, repeat, subroutine
from sandbox.kernel.crossing import Search, narrow, time_precision
from sandbox.kernel.lookahead import SMOOTH, Breakpoints, finest_window
from sandbox.kernel.peaks import highest_in_step, is_turning
from sandbox.kernel.step_control import HOPELESS, allowed_errors, error_ratio, next_step
from sandbox.kernel.steppers import Method, Numbers, interpolate, take_step

SHORTEST_STEP = 1e-13  # s


class Sample(NamedTuple):
    """All that an equation has to say about one point."""

    slope: Numbers
    guards: Numbers
    armed: list[Truth]  # a guard's crossing counts only while it is armed
    watched: Numbers  # quantities whose peaks are kept
    allowed: Truth  # a step may end here
    undisturbed: Truth  # nothing needs attention before going on from here
    breakpoints: Breakpoints = SMOOTH


@dataclass(frozen=True)
class Equation:
    """An equation of motion in first-order form. y is coordinates, their rates, and then running totals."""

    slope: Callable[[Number, Numbers], Numbers]
    sample: Callable[[Number, Numbers], Sample]
    controlled: int  # how many coordinates and rates there are: the error of the totals is not controlled
    tied: Collection[int] = ()  # the positions in y of the coordinates that constraints tie together
    allowance: float = 0.0  # each second that is covered adds this many tries to the budget


class Position(NamedTuple):
    """Where an integration stands: all that it needs to go on."""

    t: Number
    y: Numbers
    step: Number  # the next step to try, or a fixed method's only one
    peaks: Numbers
    budget: Number  # the tries that are left


class _Rates(NamedTuple):
    """How fast the parts of a sample change."""

    guards: Numbers
    breakpoints: Breakpoints
    watched: Numbers


class _Approach(NamedTuple):
    """What the look ahead carries from one try to the next."""

    rates: _Rates  # over the last step
    is_blind: Truth  # there is no last step, or it was too short or too rough to give rates
    window: Number  # see `finest_window`
    retry: Number  # how long a step may be, after one that passed over a breakpoint; otherwise infinite


class Integration(NamedTuple):
    """An integration under way, or as it stopped."""

    position: Position
    sample: Sample  # at that position
    fired: list[Truth]  # the guards that crossed there
    stuck: Truth  # no step from there ends on finite, allowed numbers
    tries: Number  # how many have been made
    search: Search
    approach: _Approach


def has_time_left(method: Method, t: Number, step: Number, end: Number) -> Truth:
    """Whether another step is due. A fixed step is never cut short, so it stops up to one before the end."""
    return t < end if method.is_adaptive else t + step * (1 - 1e-6) <= end


def advance(
    equation: Equation,
    method: Method,
    start: Position,
    end: Number,
    tolerance: Number,
    pause_after: float = math.inf,
) -> Integration:
    """Step until the end, a guard, a disturbance, a dead end or the end of the budget.

    After `pause_after` tries it also stops, as soon as it is not in the middle of locating something.
    """
    equation = replace(
        equation,
        slope=subroutine(equation.slope, start.t, start.y, beside=start.t < end),
        sample=subroutine(equation.sample, start.t, start.y, beside=start.t < end),
    )

    def going(now: Integration) -> Truth:
        t, _, step, _, budget = now.position
        unfinished = has_time_left(method, t, step, end) | now.search.is_on
        if pause_after < math.inf:
            is_locating = (now.search.tries > 0) | (now.approach.window > finest_window(t))
            unfinished &= (now.tries < pause_after) | is_locating
        return unfinished & negate(any_of(now.fired) | now.stuck) & now.sample.undisturbed & (budget > 0)

    def body(now: Integration) -> Integration:
        return _try_step(equation, method, now, end, tolerance)

    sample = equation.sample(start.t, start.y)
    count = len(sample.guards)
    unknown = _Rates(sample.guards, sample.breakpoints, [math.inf] * len(start.peaks))
    approach = _Approach(unknown, True, finest_window(start.t), math.inf)
    return repeat(
        going, body, Integration(start, sample, [False] * count, False, 0.0, Search.idle(count), approach)
    )


def _try_step(
    equation: Equation, method: Method, now: Integration, end: Number, tolerance: Number
) -> Integration:
    t, y, step, peaks, budget = now.position
    approach = now.approach
    arrival = unlimited = minimum(where(t + step * (1 + 1e-6) >= end, end, t + step), now.search.aim)
    if method.is_adaptive:
        approach = approach._replace(rates=_known_rates(equation, now))
        arrival = minimum(arrival, t + _clear_ahead(now, approach))
    length = arrival - t
    new_y, slopes = take_step(method, equation.slope, t, y, now.sample.slope, length)
    sample = equation.sample(arrival, new_y)
    slopes.append(sample.slope)

    valid = sample.allowed & is_finite(total(new_y))
    met, share = lookahead.first_crossed(now.sample.breakpoints, sample.breakpoints)
    overshot: Truth = False
    if method.is_adaptive:
        allowed = allowed_errors(new_y[: equation.controlled], sample.slope, equation.tied, length, tolerance)
        error = where(valid, error_ratio(method, slopes, length, allowed), HOPELESS)
        overshot = valid & met & (length > 4 * approach.window)
        # Across a jump the estimate means nothing, and the error is only the jump times this instant.
        accurate = (error <= 1) | (valid & met & (length <= time_precision(t)))
        # A step that was cut short, or that spans a breakpoint, says little about how long the next may be.
        step = where(
            accurate & ((length < 0.999 * step) | overshot),
            step,
            where(overshot, 0.5 * step, next_step(length, error)),
        )
        accepted, stuck = accurate & negate(overshot), step < SHORTEST_STEP * maximum(1.0, t)
    else:
        accepted, stuck = valid, negate(valid)

    crossed = [
        accepted & armed & (before >= 0) & (after < 0)
        for armed, before, after in zip(sample.armed, now.sample.guards, sample.guards, strict=True)
    ]
    not_found: Truth = False
    search, found = only_if(
        any_of(crossed) | (accepted & now.search.is_on),
        lambda: narrow(now.search, (t, now.sample.guards), (arrival, sample.guards), crossed),
        (now.search, not_found),
    )
    kept = accepted & (found | negate(any_of(crossed)))

    def watched_at(share: Number) -> Numbers:
        there = interpolate(method, y, new_y, slopes, length, share)
        return equation.sample(t + length * share, there).watched

    rates = _rates_between(now.sample, sample, length)
    if peaks:
        may_peak = kept & is_turning(approach.rates.watched, rates.watched)
        highest = highest_in_step(now.sample.watched, sample.watched, watched_at, may_peak)
        peaks = choose(kept, list(map(maximum, peaks, highest)), peaks)

    made_headway = kept & (length > 1000 * approach.window)
    widened = where(overshot | (arrival < unlimited), 4 * approach.window, approach.window)
    window = where(made_headway, finest_window(arrival), widened)
    # The regula falsi can creep up on a root from the far side, so a second miss at least halves the step.
    retry = lookahead.up_to(
        length * minimum(share, where(approach.retry < math.inf, 0.5, 1.0)) * 0.999, window
    )
    approach = _Approach(
        choose(kept, rates, approach.rates),
        kept & (met | (length < _probe_length(t, step))),
        window,
        where(overshot, retry, where(kept, math.inf, approach.retry)),
    )

    budget = budget + where(kept, equation.allowance * length, 0.0) - 1
    t, y, sample = choose(kept, (arrival, new_y, sample), (t, y, now.sample))
    fired = [found & crossing for crossing in crossed]
    return Integration(
        Position(t, y, step, peaks, budget), sample, fired, stuck, now.tries + 1, search, approach
    )


def _clear_ahead(now: Integration, approach: _Approach) -> Number:
    """The longest step that passes over no guard's dip and no breakpoint."""
    sample, (t, _, step, _, _), (rates, _, window, retry) = now.sample, now.position, approach
    # An event is to be crossed and not only reached. During a search, the way to its far end is known clear.
    to_guard = lookahead.clear_of_guards(sample.guards, sample.armed, rates.guards, step)
    to_guard = where(now.search.is_on, math.inf, to_guard + maximum(time_precision(t) / 2, window))
    to_breakpoint = lookahead.clear_of_breakpoints(sample.breakpoints, rates.breakpoints, step, window)
    return minimum(minimum(to_guard, to_breakpoint), retry)


def _known_rates(equation: Equation, now: Integration) -> _Rates:
    """The rates over the last step or, where that tells nothing, over a tiny Euler step ahead."""
    t, y, step, peaks, _ = now.position

    def probe() -> _Rates:
        length = (t + _probe_length(t, step)) - t
        ahead = equation.sample(
            t + length, [a + length * b for a, b in zip(y, now.sample.slope, strict=True)]
        )
        return _rates_between(now.sample, ahead, length)._replace(watched=[math.inf] * len(peaks))

    if not (now.sample.guards or any(now.sample.breakpoints)):
        return now.approach.rates
    return only_if(now.approach.is_blind, probe, now.approach.rates)


def _probe_length(t: Number, step: Number) -> Number:
    """Short enough to give the tangent, and long enough to leave some digits of a difference."""
    return maximum(1e-6 * step, time_precision(t))


def _rates_between(start: Sample, end: Sample, length: Number) -> _Rates:
    pace = divide(1.0, length)

    def rates(firsts: Numbers, lasts: Numbers) -> Numbers:
        return [(last - first) * pace for first, last in zip(firsts, lasts, strict=True)]

    return _Rates(
        rates(start.guards, end.guards),
        Breakpoints(*map(rates, start.breakpoints, end.breakpoints)),
        rates(start.watched, end.watched),
    )
