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
from collections.abc import Iterator
from typing import NamedTuple

from sandbox.kernel.arithmetic import (
    Number,
    Truth,
    any_of,
    divide,
    equal,
    maximum,
    minimum,
    negate,
    where,
)
from sandbox.kernel.elementary import floor
from sandbox.kernel.steppers import Numbers

_LONGEST_TURN = 0.7  # rad in a step: two such steps fit in the convex quarter of a wave before its trough


class Breakpoints(NamedTuple):
    """Functions of the state that say where an equation is not smooth. One that is NaN has no say."""

    signs: Numbers  # it changes where one of these passes zero,
    stairs: Numbers  # or where one of these passes a whole number
    angles: Numbers  # the arguments of the sines and cosines within those, and within the guards

    def offsets(self, start: "Breakpoints") -> Iterator[Number]:
        """How far each is above the levels that were next to it at the `start`."""
        yield from self.signs
        for stair, first in zip(self.stairs, start.stairs, strict=True):
            yield stair - floor(first)
            yield stair - (floor(first) + 1)


SMOOTH = Breakpoints([], [], [])


def finest_window(t: Number) -> Number:
    """How near in time a step ends to a breakpoint: four or five times the rounding of the clock.

    The window widens while steps make no headway, as when a value creeps through the last digits of its
    level, or chatters about it as sign(v) does at rest. So in the end error control alone judges those steps.
    """
    return 1e-15 * maximum(1.0, t)


def clear_of_guards(guards: Numbers, armed: list[Truth], rates: Numbers, step: Number) -> Number:
    """How long a step can be with no guard dipping unseen. It is infinite if none is falling."""
    closing: Number = 0.0
    for guard, is_armed, rate in zip(guards, armed, rates, strict=True):
        closing = maximum(closing, where(is_armed & (guard >= 0), divide(-rate, abs(guard)), 0.0))
    return _with_margin(divide(1.0, closing), step)


def clear_of_breakpoints(now: Breakpoints, rates: Breakpoints, step: Number, window: Number) -> Number:
    """How long a step can be that stops short of the next breakpoint, or else only just crosses it."""
    closing: Number = 0.0
    twice = [rate for rate in rates.stairs for _ in range(2)]
    for offset, rate in zip(now.offsets(now), [*rates.signs, *twice], strict=True):
        closing = maximum(closing, divide(-rate, offset))
    turning: Number = 0.0
    for rate in rates.angles:
        turning = maximum(turning, abs(rate))
    ahead = up_to(_with_margin(divide(1.0, closing), step), window)
    return minimum(ahead, maximum(divide(_LONGEST_TURN, turning), window))


def up_to(distance: Number, window: Number) -> Number:
    """The step that stops a window short of a breakpoint or, from as near as that, a window beyond it."""
    return where(distance > 2 * window, distance - window, distance + window)


def first_crossed(start: Breakpoints, end: Breakpoints) -> tuple[Truth, Number]:
    """Whether a step met a breakpoint, and at about what share of its length. To touch one counts."""
    met: list[Truth] = []
    share: Number = math.inf
    for before, after in zip(start.offsets(start), end.offsets(start), strict=True):
        spans = ((before <= 0) & (after >= 0)) | ((before >= 0) & (after <= 0))
        met.append(spans & negate(equal(before, after)))
        share = where(met[-1], minimum(share, divide(before, before - after)), share)
    return any_of(met), share


def _with_margin(distance: Number, step: Number) -> Number:
    """Up to a tenth less, for a function that is concave before its dip. The margin fades near the root."""
    return distance * (1 - 0.1 * minimum(1.0, divide(distance, step)))
