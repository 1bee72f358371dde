"""Limits on a step that keep it from passing over what its error estimate cannot see.

A Runge-Kutta step samples the equation at six points, and knows nothing of what lies between them.

A *guard* may dip through zero and come back. Around such a dip it is convex, and a convex function stays
above the extension of any of its chords. So a step that ends before the last chord reaches zero skips no dip.
This is conservative advancement. Repeated, it is the secant method, which closes in on a root from the near
side in a few steps, and lets go once the guard turns away.

A *breakpoint* is where the equation changes from one formula to another. It is approached in the same way,
so that every stage of every step lies on one side of it, and then crossed in a step too short to matter. A
step that is found to have crossed one is tried again, as far as the regula falsi puts the root.
"""

import math
from typing import NamedTuple

from sandbox.kernel.arithmetic import Number, Truth, any_of, divide, equal, maximum, minimum, negate, where
from sandbox.kernel.control import choose, only_if
from sandbox.kernel.crossing import time_precision
from sandbox.kernel.equation import Breakpoints, Equation, Sample
from sandbox.kernel.steppers import Numbers

_LONGEST_TURN = 0.7  # rad in a step: two such steps fit in the convex quarter of a wave before its trough


class Rates(NamedTuple):
    """How fast the parts of a sample change."""

    guards: Numbers
    breakpoints: Breakpoints
    watched: Numbers

    @staticmethod
    def between(start: Sample, end: Sample, length: Number) -> "Rates":
        pace = divide(1.0, length)

        def rates(firsts: Numbers, lasts: Numbers) -> Numbers:
            return [(last - first) * pace for first, last in zip(firsts, lasts, strict=True)]

        breakpoints = Breakpoints(*map(rates, start.breakpoints, end.breakpoints))
        return Rates(rates(start.guards, end.guards), breakpoints, rates(start.watched, end.watched))


class Try(NamedTuple):
    """What became of one try at a step."""

    arrival: Number
    length: Number
    rates: Rates  # over it
    reached: list[Truth]  # for each offset of the breakpoints: it came to zero, or beyond
    share: Number  # of the length, at which the first of those did, roughly
    was_limited: Truth  # by the look ahead
    overshot: Truth  # it is thrown away for having passed over a breakpoint
    kept: Truth


class Lookahead(NamedTuple):
    """What the look ahead carries from one try to the next."""

    rates: Rates  # over the last step
    is_blind: Truth  # there is no last step, or it was too short or too rough to give rates
    # How near in time a step ends to a breakpoint. It widens while steps make no headway, as when a value
    # creeps through the last digits of its level, or chatters about it as sign(v) does at rest. So in the
    # end error control alone judges those steps.
    window: Number
    retry: Number  # how long a step may be, after one that overshot; otherwise infinite
    reached: list[Truth]  # by the last try

    @staticmethod
    def at_start(t: Number, sample: Sample) -> "Lookahead":
        unknown = Rates(sample.guards, sample.breakpoints, [math.inf] * len(sample.watched))
        reached: list[Truth] = [False for _ in sample.breakpoints.for_each_offset()]
        return Lookahead(unknown, True, _finest_window(t), math.inf, reached)

    def is_locating(self, t: Number) -> Truth:
        return (self.retry < math.inf) | (self.window > _finest_window(t))

    def sighted(self, equation: Equation, t: Number, y: Numbers, sample: Sample, step: Number) -> "Lookahead":
        """This, with rates from a tiny Euler step ahead if it is blind."""

        def probe() -> Rates:
            length = (t + _probe_length(t, step)) - t
            ahead = equation.sample(
                t + length, [a + length * b for a, b in zip(y, sample.slope, strict=True)]
            )
            return Rates.between(sample, ahead, length)._replace(watched=[math.inf] * len(sample.watched))

        if not (sample.guards or any(sample.breakpoints)):
            return self
        return self._replace(rates=only_if(self.is_blind, probe, self.rates))

    def clear_of_guards(self, t: Number, sample: Sample, step: Number) -> Number:
        """How long a step can be that ends just past where a guard may cross. Infinite, if none falls."""
        closing: Number = 0.0
        for guard, is_armed, rate in zip(sample.guards, sample.armed, self.rates.guards, strict=True):
            closing = maximum(closing, where(is_armed & (guard >= 0), divide(-rate, abs(guard)), 0.0))
        return _with_margin(divide(1.0, closing), step) + maximum(time_precision(t) / 2, self.window)

    def clear_of_breakpoints(self, now: Breakpoints, step: Number) -> Number:
        """How long a step can be that stops short of the next breakpoint, or else only just crosses it."""
        if not any(now):
            return math.inf
        closing: Number = 0.0
        for offset, rate in zip(now.offsets(now), self.rates.breakpoints.for_each_offset(), strict=True):
            closing = maximum(closing, divide(-rate, offset))
        turning: Number = 0.0
        for rate in self.rates.breakpoints.angles:
            turning = maximum(turning, abs(rate))
        ahead = _up_to(_with_margin(divide(1.0, closing), step), self.window)
        return minimum(minimum(ahead, self.retry), maximum(divide(_LONGEST_TURN, turning), self.window))

    def reached_between(self, start: Breakpoints, end: Breakpoints) -> tuple[list[Truth], Number]:
        """The `reached` and the `share` of a try."""
        reached: list[Truth] = []
        share: Number = math.inf
        rates = self.rates.breakpoints.for_each_offset()
        for before, after, rate in zip(start.offsets(start), end.offsets(start), rates, strict=True):
            spans = ((before <= 0) & (after >= 0)) | ((before >= 0) & (after <= 0))
            reached.append(spans & negate(equal(before, after)))
            # One that set out away from its level has turned back, and the chord says nothing about where.
            estimate = where(before * rate > 0, 0.5, divide(before, before - after))
            share = where(reached[-1], minimum(share, estimate), share)
        return reached, share

    def after(self, last: Try, step: Number) -> "Lookahead":
        """What is known after a try, with `step` as the next one's."""
        met = any_of(last.reached)
        made_headway = (last.length > 1000 * self.window) & negate(self._has_stalled(last.rates))
        growth = where(made_headway, 0.0, where(last.was_limited, 4.0, where(met, 1.0, 0.25)))
        window = where(last.kept, maximum(_finest_window(last.arrival), growth * self.window), self.window)
        # The regula falsi can creep up on a root from the far side. So it aims a little short, and a second
        # miss at least halves the step.
        share = 0.999 * minimum(last.share, where(self.retry < math.inf, 0.5, 1.0))
        return Lookahead(
            choose(last.kept, last.rates, self.rates),
            last.kept & (met | (last.length < _probe_length(last.arrival, step))),
            window,
            where(last.overshot, _up_to(last.length * share, window), where(last.kept, math.inf, self.retry)),
            last.reached,
        )

    def _has_stalled(self, rates: Rates) -> Truth:
        """Whether a step was too short to change even the last digit of something that is on the move."""
        earlier, now = (each.breakpoints.for_each_offset() for each in (self.rates, rates))
        moving = [
            was_reached | (abs(rate) > 0) for was_reached, rate in zip(self.reached, earlier, strict=True)
        ]
        moving += [rate < 0 for rate in self.rates.guards]
        return any_of(each & equal(rate, 0.0) for each, rate in zip(moving, now + rates.guards, strict=True))


def _finest_window(t: Number) -> Number:
    """Four or five times the rounding of the clock."""
    return 1e-15 * maximum(1.0, t)


def _probe_length(t: Number, step: Number) -> Number:
    """Short enough to give the tangent, and long enough to leave some digits of a difference."""
    return maximum(1e-6 * step, time_precision(t))


def _up_to(distance: Number, window: Number) -> Number:
    """The step that stops a window short of a breakpoint or, from as near as that, a window beyond it."""
    return where(distance > 2 * window, distance - window, distance + window)


def _with_margin(distance: Number, step: Number) -> Number:
    """Up to a tenth less, for a function that is concave before its dip. The margin fades near the root."""
    return distance * (1 - 0.1 * minimum(1.0, divide(distance, step)))
