"""Choosing the few samples of a long series that draw the same picture."""

import math

import numpy as np
from numpy.typing import NDArray


def extremes(values: NDArray[np.float64], buckets: int) -> NDArray[np.intp]:
    """Sorted indices of both ends, and of the least, the greatest and one gap in each run of samples."""
    count = len(values)
    if count <= 2 * buckets:
        return np.arange(count)
    size = math.ceil(count / buckets)
    runs = np.concatenate((values, values[-1:].repeat(-count % size))).reshape(-1, size)
    finite = np.isfinite(runs)
    if finite.all():
        picks = [runs.argmin(axis=1), runs.argmax(axis=1)]
    else:
        lows, highs = np.where(finite, runs, np.inf), np.where(finite, runs, -np.inf)
        picks = [lows.argmin(axis=1), highs.argmax(axis=1), finite.argmin(axis=1)]
    indices = np.array(picks) + size * np.arange(len(runs))
    return _each_once(np.append(indices, (0, count - 1)), count)


def bends(x: NDArray[np.float64], y: NDArray[np.float64], budget: int) -> NDArray[np.intp]:
    """Sorted indices of about `budget` samples of a curve that doubles back, crowded where it turns."""
    if len(x) <= budget:
        return np.arange(len(x))
    stride = max(len(x) // (8 * budget), 1)
    with np.errstate(invalid="ignore", over="ignore"):
        across, down = np.diff(x[::stride]), np.diff(y[::stride])
        # Equal steps of affine arc length leave equal areas between the curve and its chords,
        # however the two axes are scaled.
        steps = np.cbrt(np.abs(across[1:] * down[:-1] - across[:-1] * down[1:]))
    length = np.cumsum(np.where(np.isfinite(steps), steps, 0))
    picks = stride * (np.searchsorted(length, np.linspace(0, length[-1], budget)) + 1)
    return _each_once(np.concatenate([picks, extremes(x, 100), extremes(y, 100)]), len(x))


def _each_once(indices: NDArray[np.intp], count: int) -> NDArray[np.intp]:
    """In order, with any past the end taken as the last. It is far quicker than `np.unique`."""
    return np.flatnonzero(np.bincount(np.minimum(indices, count - 1)))


def thinned(points: NDArray[np.float64]) -> NDArray[np.float64]:
    """Fewer points for the same line on the screen, to a fraction of a pixel. Gaps are kept."""
    if len(points) < 3:
        return points
    places = points[:, 0] + 1j * points[:, 1]
    steps = places[1:] - places[:-1]
    lengths, turns = np.abs(steps), steps[1:] * steps[:-1].conj()
    # A chord strays from its arc by length × turn / 8, so each unit of this sum allows an eighth of a pixel.
    needs = np.sqrt(np.abs(np.arctan2(turns.imag, turns.real)) * np.maximum(lengths[1:], lengths[:-1]))
    needs = np.fmin(needs + 1 / 16, 1)
    needs[turns == 0] = 1
    units = np.zeros(len(steps), np.intp)
    units[1:] = needs.cumsum()
    is_kept = np.ones(len(points), bool)
    is_kept[1:-1] = units[1:] > units[:-1]
    return points.compress(is_kept, axis=0)
