"""Following y' = f(t, y) to an end time, or to the first guard that falls through zero."""

from collections.abc import Callable
from dataclasses import dataclass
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
from sandbox.kernel.control import choose, only_if, repeat
from sandbox.kernel.crossing import Search, narrow
from sandbox.kernel.steppers import Method, Vector, error_ratio, next_step, take_step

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


def has_time_left(method: Method, progress: Progress, end: Number) -> Truth:
    """A fixed step is never cut short, so those methods stop up to one step before the end."""
    if method.is_adaptive:
        return progress.t < end
    return progress.t + progress.step * (1 - 1e-6) <= end


def advance(equation: Equation, method: Method, start: Progress, end: Number, tolerance: Number) -> Outcome:
    """Step until the end, a guard, a disturbance, a dead end or the last try."""
    sample = equation.sample(start.t, start.y)
    guard_count = len(sample.guards)

    def going(now: Outcome) -> Truth:
        unfinished = has_time_left(method, now.progress, end) | now.search.is_on
        stopped = any_of(now.fired) | now.stuck
        return unfinished & negate(stopped) & now.sample.undisturbed & (now.progress.tries_left > 0)

    def body(now: Outcome) -> Outcome:
        return _try_step(equation, method, now, end, tolerance)

    return repeat(going, body, Outcome(start, sample, [False] * guard_count, False, Search.idle(guard_count)))


def _try_step(equation: Equation, method: Method, now: Outcome, end: Number, tolerance: Number) -> Outcome:
    t, y, step, peaks, tries_left = now.progress
    planned = where(t + step * (1 + 1e-6) >= end, end, t + step)
    arrival = minimum(planned, now.search.aim)
    length = arrival - t
    new_y, slopes = take_step(method, equation.slope, t, y, now.sample.slope, length)
    sample = equation.sample(arrival, new_y)

    sound = sample.allowed & is_finite(total(new_y))
    if method.is_adaptive:
        error = error_ratio(method, new_y[: equation.controlled], [*slopes, sample.slope], length, tolerance)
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
    if peaks:
        middle = _hermite_midpoint(y, now.sample.slope, new_y, sample.slope, length)
        watched = zip(
            now.sample.watched, equation.sample(t + length / 2, middle).watched, sample.watched, strict=True
        )
        highest = [maximum(peak, _summit(*values)) for peak, values in zip(peaks, watched, strict=True)]
        peaks = choose(kept, highest, peaks)
    t, y, sample = choose(kept, (arrival, new_y, sample), (t, y, now.sample))
    fired = [found & crossing for crossing in crossed]
    return Outcome(Progress(t, y, step, peaks, tries_left - 1), sample, fired, stuck, search)


def _hermite_midpoint(
    start: Vector, start_slope: Vector, end: Vector, end_slope: Vector, step: Number
) -> Vector:
    return [
        (a + b) * 0.5 + (a_slope - b_slope) * (step * 0.125)
        for a, a_slope, b, b_slope in zip(start, start_slope, end, end_slope, strict=True)
    ]


def _summit(first: Number, middle: Number, last: Number) -> Number:
    """The highest point, between the ends, of the parabola through three evenly spaced values."""
    rise, bend = (last - first) * 0.5, 2 * middle - first - last
    return where(abs(rise) < bend, middle + divide(rise * rise, 2 * bend), maximum(first, last))
