"""Integrating y' = f(t, y) to an end time, or to the first guard that falls through zero.

Each try takes one Runge-Kutta step, as long as three parts allow: the control of the error (`step_control`),
the look ahead to guards and breakpoints (`lookahead`), and the search for a crossing (`crossing`).
A method with a fixed step has only the last of these.
"""

import math
from dataclasses import replace
from typing import NamedTuple

from sandbox.kernel.arithmetic import (
    Number,
    Truth,
    any_of,
    is_finite,
    maximum,
    minimum,
    negate,
    total,
    where,
)
from sandbox.kernel.control import choose, only_if, repeat, subroutine
from sandbox.kernel.crossing import Search, narrow, time_precision
from sandbox.kernel.equation import Equation, Sample
from sandbox.kernel.lookahead import Lookahead, Rates, Try
from sandbox.kernel.peaks import highest_in_step, is_turning
from sandbox.kernel.step_control import HOPELESS, allowed_errors, error_ratio, next_step
from sandbox.kernel.steppers import Method, Numbers, interpolate, take_step

SHORTEST_STEP = 1e-13  # s


class Position(NamedTuple):
    """Where an integration stands: all that it needs to go on."""

    t: Number
    y: Numbers
    step: Number  # the next step to try, or a fixed method's only one
    peaks: Numbers
    budget: Number  # the tries that are left


class Integration(NamedTuple):
    """An integration under way, or as it stopped."""

    position: Position
    sample: Sample  # at that position
    fired: list[Truth]  # the guards that crossed there
    stuck: Truth  # no step from there ends on finite, allowed numbers
    tries: Number  # how many have been made
    search: Search
    lookahead: Lookahead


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
            is_locating = (now.search.tries > 0) | now.lookahead.is_locating(t)
            unfinished &= (now.tries < pause_after) | is_locating
        return unfinished & negate(any_of(now.fired) | now.stuck) & now.sample.undisturbed & (budget > 0)

    def body(now: Integration) -> Integration:
        return _try_step(equation, method, now, end, tolerance)

    sample = equation.sample(start.t, start.y)
    fired: list[Truth] = [False] * len(sample.guards)
    search, lookahead = Search.idle(len(fired)), Lookahead.at_start(start.t, sample)
    return repeat(going, body, Integration(start, sample, fired, False, 0.0, search, lookahead))


def _try_step(
    equation: Equation, method: Method, now: Integration, end: Number, tolerance: Number
) -> Integration:
    t, y, step, peaks, budget = now.position
    lookahead = now.lookahead
    arrival = unlimited = minimum(where(t + step * (1 + 1e-6) >= end, end, t + step), now.search.aim)
    if method.is_adaptive:
        lookahead = lookahead.sighted(equation, t, y, now.sample, step)
        # During a search, the way to its far end is known to be clear of dips.
        clear = where(now.search.is_on, math.inf, lookahead.clear_of_guards(t, now.sample, step))
        clear = minimum(clear, lookahead.clear_of_breakpoints(now.sample.breakpoints, step))
        arrival = minimum(arrival, t + clear)
    length = arrival - t
    new_y, slopes = take_step(method, equation.slope, t, y, now.sample.slope, length)
    sample = equation.sample(arrival, new_y)
    slopes.append(sample.slope)

    valid = sample.allowed & is_finite(total(new_y))
    reached, share = lookahead.reached_between(now.sample.breakpoints, sample.breakpoints)
    met = valid & any_of(reached)
    overshot = met & (length > 4 * lookahead.window)
    accepted, stuck = valid, negate(valid)
    if method.is_adaptive:
        allowed = allowed_errors(new_y[: equation.controlled], sample.slope, equation.tied, length, tolerance)
        # To creep over a breakpoint at all, a step may have to be longer than a slow motion would allow.
        allowed = [where(met, maximum(each, tolerance), each) for each in allowed]
        error = where(valid, error_ratio(method, slopes, length, allowed), HOPELESS)
        # Across a jump the estimate means nothing, and the error is only the jump times this instant.
        accurate = (error <= 1) | (met & (length <= time_precision(t)))
        # A step that was cut short, or that spans a breakpoint, says little about how long the next may be.
        stays = accurate & ((length < 0.999 * step) | overshot)
        step = where(stays, step, where(overshot, 0.5 * step, next_step(length, error)))
        accepted, stuck = accurate & negate(overshot), step < SHORTEST_STEP * maximum(1.0, t)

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

    rates = Rates.between(now.sample, sample, length)
    if peaks:
        may_peak = kept & is_turning(lookahead.rates.watched, rates.watched)
        highest = highest_in_step(now.sample.watched, sample.watched, watched_at, may_peak)
        peaks = choose(kept, list(map(maximum, peaks, highest)), peaks)

    last = Try(arrival, length, rates, reached, share, arrival < unlimited, overshot, kept)
    budget = budget + where(kept, equation.allowance * length, 0.0) - 1
    t, y, sample = choose(kept, (arrival, new_y, sample), (t, y, now.sample))
    position, fired = Position(t, y, step, peaks, budget), [found & crossing for crossing in crossed]
    return Integration(position, sample, fired, stuck, now.tries + 1, search, lookahead.after(last, step))
