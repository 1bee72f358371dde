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
    runs = np.pad(values, (0, -count % size), mode="edge").reshape(-1, size)
    finite = np.isfinite(runs)
    if finite.all():
        picks = [runs.argmin(axis=1), runs.argmax(axis=1)]
    else:
        lows, highs = np.where(finite, runs, np.inf), np.where(finite, runs, -np.inf)
        picks = [lows.argmin(axis=1), highs.argmax(axis=1), finite.argmin(axis=1)]
    indices = np.array(picks) + size * np.arange(len(runs))
    return np.union1d(np.minimum(indices, count - 1), [0, count - 1])
