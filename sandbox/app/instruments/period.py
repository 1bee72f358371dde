"""Timing an oscillation by the instants at which it rises through its middle."""

import math

import numpy as np

from sandbox.core.values import Floats

_AT_REST = 1e-9  # a swing smaller than this, relative to 1 + the value, is the solver's noise


def periods(t: Floats, values: Floats) -> Floats:
    """The time from each rise to the next, oldest first. The samples are evenly spaced."""
    if len(t) < 4 or not np.isfinite(values).all():
        return np.empty(0)
    low, high = values.min(), values.max()
    if high - low < _AT_REST * (1 + abs(high)):
        return np.empty(0)
    # A swing that dies away goes on crossing its place of rest, and that is most often zero.
    is_about_zero = min(-low, high) > (high - low) / 4
    above = values - (0 if is_about_zero else values.mean())
    rises = np.flatnonzero((above[1:-2] < 0) & (above[2:-1] >= 0)) + 1
    times: Floats = t[rises] + _crossings(*(above[rises + shift] for shift in (-1, 0, 1, 2))) * (t[1] - t[0])
    return np.diff(times)


def mean_in_words(times: Floats) -> str:
    """With their standard deviation, both to its first digit, or to the five decimals that the timer has."""
    scatter = float(times.std(ddof=1))
    decimals = max(-math.floor(math.log10(max(scatter, 1e-5))), 0)
    return f"{times.mean():.{decimals}f} ± {scatter:.{decimals}f} s"


def _crossings(before: Floats, start: Floats, end: Floats, after: Floats) -> Floats:
    """How far from `start` to `end` the cubic through four samples is zero."""
    rise = end - start
    square, cube = (before + end) / 2 - start, (after - before) / 6 - rise / 2
    share = -start / rise
    # The cubic is its chord less a bulge, which is so slight that each round gains a digit or more.
    for _ in range(6):
        bulge = share * (1 - share) * (square + cube * (1 + share))
        share = np.minimum(np.maximum((bulge - start) / rise, 0), 1)
    return share
