"""Following y' = f(t, y) to an end time, or to the first guard that falls through zero."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from sandbox.kernel.arithmetic import (
    Number,
    Truth,
    all_of,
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
from sandbox.kernel.crossing import Search, narrow
from sandbox.kernel.steppers import Method, Vector, error_ratio, interpolate, next_step, take_step

SHORTEST_STEP = 1e-13  # s


class Sample(NamedTuple):
    """All that an equation has to say about one point."""

    slope: Vector
    guards: Vector
    armed: list[Truth]  # a guard's crossing counts only while it is armed
    watched: Vector  # quantities whose peaks are kept
    allowed: Truth  # a step may end here
    undisturbed: Truth  # nothing needs attention before going on from here


@dataclass(frozen=True)
class Equation:
    slope: Callable[[Number, Vector], Vector]
    sample: Callable[[Number, Vector], Sample]
    # The error of this many leading components is controlled. The rest only accumulate, as work does.
    controlled: int
    # Each second that is covered earns this many more tries.
    allowance: float = 0.0


class Progress(NamedTuple):
    t: Number
    y: Vector
    step: Number  # the next step to try, or a fixed method's only one
    peaks: Vector
    tries_left: Number


class Outcome(NamedTuple):
    progress: Progress
    sample: Sample
    fired: list[Truth]  # the guards that crossed at progress.t
    stuck: Truth  # no step from here ends on finite, allowed numbers
    search: Search
    trends: Vector  # how fast the watched quantities rose over the last step


def has_time_left(method: Method, progress: Progress, end: Number) -> Truth:
    """A fixed step is never cut short, so those methods stop up to one step before the end."""
    if method.is_adaptive:
        return progress.t < end
    return progress.t + progress.step * (1 - 1e-6) <= end


def advance(equation: Equation, method: Method, start: Progress, end: Number, tolerance: Number) -> Outcome:
    """Step until the end, a guard, a disturbance, a dead end or the last try."""
    equation = replace(
        equation,
        slope=subroutine(equation.slope, start.t, start.y, beside=start.t < end),
        sample=subroutine(equation.sample, start.t, start.y, beside=start.t < end),
    )
    sample = equation.sample(start.t, start.y)
    guard_count = len(sample.guards)

    def going(now: Outcome) -> Truth:
        unfinished = has_time_left(method, now.progress, end) | now.search.is_on
        stopped = any_of(now.fired) | now.stuck
        return unfinished & negate(stopped) & now.sample.undisturbed & (now.progress.tries_left > 0)

    def body(now: Outcome) -> Outcome:
        return _try_step(equation, method, now, end, tolerance)

    unknown: Vector = [math.inf] * len(start.peaks)
    return repeat(
        going, body, Outcome(start, sample, [False] * guard_count, False, Search.idle(guard_count), unknown)
    )


def _try_step(equation: Equation, method: Method, now: Outcome, end: Number, tolerance: Number) -> Outcome:
    t, y, step, peaks, tries_left = now.progress
    planned = where(t + step * (1 + 1e-6) >= end, end, t + step)
    arrival = minimum(planned, now.search.aim)
    length = arrival - t
    new_y, slopes = take_step(method, equation.slope, t, y, now.sample.slope, length)
    sample = equation.sample(arrival, new_y)
    slopes.append(sample.slope)

    def watched_at(share: Number) -> Vector:
        there = interpolate(method, y, new_y, slopes, length, share)
        return equation.sample(t + length * share, there).watched

    sound = sample.allowed & is_finite(total(new_y))
    if method.is_adaptive:
        error = error_ratio(method, new_y[: equation.controlled], slopes, length, tolerance)
        error = where(sound, error, 1e9)
        accurate = error <= 1
        # A step that was cut short says little about how long the next may be.
        step = where(accurate & (length < 0.999 * step), step, next_step(length, error))
        stuck = step < SHORTEST_STEP * maximum(1.0, t)
    else:
        accurate, stuck = sound, negate(sound)

    crossed = [
        accurate & armed & (before >= 0) & (after < 0)
        for armed, before, after in zip(sample.armed, now.sample.guards, sample.guards, strict=True)
    ]
    not_found: Truth = False
    search, found = only_if(
        any_of(crossed) | (accurate & now.search.is_on),
        lambda: narrow(now.search, (t, now.sample.guards), (arrival, sample.guards), crossed),
        (now.search, not_found),
    )
    kept = accurate & (found | all_of(map(negate, crossed)))
    peaks, trends = choose(kept, _watch(now, sample.watched, watched_at, length, kept), (peaks, now.trends))
    tries_left = tries_left + where(kept, equation.allowance * length, 0.0) - 1
    t, y, sample = choose(kept, (arrival, new_y, sample), (t, y, now.sample))
    fired = [found & crossing for crossing in crossed]
    return Outcome(Progress(t, y, step, peaks, tries_left), sample, fired, stuck, search, trends)


def _watch(
    now: Outcome, end: Vector, watched_at: Callable[[Number], Vector], length: Number, kept: Truth
) -> tuple[Vector, Vector]:
    """The peaks and the trends after a step. It is looked into only if a summit may lie within it."""
    start, pace = now.sample.watched, divide(1.0, length)
    if not start:
        return [], []
    trends = [(last - first) * pace for first, last in zip(start, end, strict=True)]
    # Over the step that holds its summit, a parabola rises at most half as fast as over the one before.
    turning = any_of(
        (before > 0) & (trend < 0.7 * before) for before, trend in zip(now.trends, trends, strict=True)
    )

    def summit(index: int, first: Number, middle: Number, last: Number) -> Number:
        """The parabola through three values says well where the summit is, but only roughly how high."""
        rise, bend = (last - first) * 0.5, 2 * middle - first - last
        within = only_if(abs(rise) < bend, lambda: watched_at(0.5 + divide(rise, 2 * bend))[index], last)
        return maximum(maximum(first, last), within)

    def summits() -> Vector:
        return list(map(summit, range(len(start)), start, watched_at(0.5), end))

    return list(map(maximum, now.progress.peaks, only_if(kept & turning, summits, end))), trends
