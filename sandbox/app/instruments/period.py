"""Finding the period of a curve, from the instants at which it rises through its middle.

Those rises are a Poincaré section: each has its time since the last, and its slope. The curve has a period
if they repeat. That may take several rises, as it does after a period doubling.
"""

import math
from typing import NamedTuple

import numpy as np

from sandbox.core.parameters import TICK
from sandbox.core.values import Floats

_AT_REST = 1e-11  # a swing smaller than this share of the value itself is the solver's noise
_ROUNDING = 1e-14  # and so is one smaller than this, in SI
_MOST_RISES = 16  # in one period
_COMPARED = 8  # pairs of rises, at the least, once there are so many
_ALIKE = 0.01  # the share by which two periods may differ, as those of a lightly damped swing do
_UNSTEADY = 0.5  # the share by which its rate of fading may vary, as it does with air drag
_CLOSER = 30  # times better, that a longer period must repeat: a fading wobble gains less than this
_MOST_DIGITS = 6


class Swings(NamedTuple):
    """For each rise but the first, oldest first."""

    times: Floats  # s since the rise before
    slopes: Floats
    blur: Floats  # the share of a tick by which its instant may be out


class Period(NamedTuple):
    seconds: float
    scatter: float  # s: the most by which recent periods differ from the next
    rises: int  # in each period

    def in_words(self) -> str:
        """With no digits beyond the first in which one period differs from another."""
        digits = math.floor(math.log10(self.seconds)) - math.floor(math.log10(max(self.scatter, 1e-30))) + 1
        return f"{self.seconds:#.{min(max(digits, 2), _MOST_DIGITS)}g}".rstrip(".") + " s"


def swings(values: Floats) -> Swings:
    """There is a value for each tick."""
    none = Swings(np.empty(0), np.empty(0), np.empty(0))
    if len(values) < 4 or not np.isfinite(values).all():
        return none
    low, high = values.min(), values.max()
    if high - low < _AT_REST * abs(high) + _ROUNDING:
        return none
    # A swing that dies away goes on crossing its place of rest, and that is most often zero.
    is_about_zero = min(-low, high) > (high - low) / 4
    above = values - (0 if is_about_zero else values.mean())
    rises = np.flatnonzero((above[1:-2] < 0) & (above[2:-1] >= 0)) + 1
    shares, slopes, blur = _crossings(*(above[rises + shift] for shift in (-1, 0, 1, 2)))
    return Swings(np.diff(rises + shares) * TICK, slopes[1:], blur[1:])


def period_of(found: Swings) -> Period | None:
    """The shortest period that the latest swings repeat in, if they do."""
    if not (count := _likeliest_rises(found)):
        return None
    times, slopes, blur = _latest(found, count)
    scatter = float(np.abs(times[count:] - times[:-count]).max())
    if scatter > _ALIKE * times.mean() + 2 * TICK * blur.max():
        return None
    # A swing may fade or grow steadily, and keep its period. One that swells and fades in beats has none.
    growth = np.log(slopes[count:] / slopes[:-count])
    unsteadiness = np.ptp(growth) - _UNSTEADY * abs(growth.mean()) if len(growth) > 1 else abs(growth[0])
    if unsteadiness > _ALIKE + blur.max():
        return None
    # The cubic's own error goes as the square of the blur, and may be the same from swing to swing.
    return Period(float(times[-count:].sum()), max(scatter, TICK * blur.max() ** 2 / 10), count)


def mean_in_words(times: Floats) -> str:
    """With their standard deviation, both to its first digit, or to the five decimals that the timer has."""
    scatter = float(times.std(ddof=1))
    decimals = max(-math.floor(math.log10(max(scatter, 1e-5))), 0)
    return f"{times.mean():.{decimals}f} ± {scatter:.{decimals}f} s"


def _likeliest_rises(found: Swings) -> int:
    """The fewest rises after which they repeat about as well as after any. It is 0 if there are too few."""
    misfits = []
    for count in range(1, min(len(found.times) // 2, _MOST_RISES) + 1):
        times, slopes, blur = _latest(found, count)
        late = np.abs(times[count:] - times[:-count]).max()
        steeper = np.abs(np.log(slopes[count:] / slopes[:-count])).max()
        misfits.append(max(late / times.mean(), steeper))
        if late <= 2 * TICK * blur.max() and steeper <= blur.max():  # no closer match could be told from it
            break
    return next((count for count, each in enumerate(misfits, 1) if each <= _CLOSER * min(misfits)), 0)


def _latest(found: Swings, count: int) -> Swings:
    """Those that are compared, each with the one `count` before it."""
    return Swings(*(each[-count - max(_COMPARED, count) :] for each in found))


def _crossings(before: Floats, start: Floats, end: Floats, after: Floats) -> tuple[Floats, Floats, Floats]:
    """How far from `start` to `end` the cubic through four samples is zero, its slope there, and its blur.

    The blur is the cubic term over the linear one. It is small where the curve is smooth, and about a whole
    sample where the curve leaps through zero, as a velocity does at an impact.
    """
    rise = end - start
    square, cube = (before + end) / 2 - start, (after - before) / 6 - rise / 2
    share = -start / rise
    # The cubic is its chord less a bulge, which is so slight that each round gains a digit or more.
    for _ in range(6):
        bulge = share * (1 - share) * (square + cube * (1 + share))
        share = np.minimum(np.maximum((bulge - start) / rise, 0), 1)
    slope = rise + square * (2 * share - 1) + cube * (3 * share**2 - 1)
    return share, np.maximum(slope, rise / 2), np.minimum(3 * (np.abs(cube) / rise) + 1e-6, 1)
