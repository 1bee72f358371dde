"""Choosing the few samples of a long series that draw the same picture."""

import math

import numpy as np
from numpy.typing import NDArray

_MOST_DOTS = 2_000_000  # tried along a curve: a pixel apart, unless it is so long that it fills the picture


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


def visible(points: NDArray[np.float64], width: int, height: int) -> NDArray[np.intp]:
    """Indices of the points that draw the same picture of a curve that doubles back, with -1 for each gap.

    The curve is fitted to so many pixels. A segment is left out if earlier ones have inked every pixel that
    it crosses, so a limit cycle comes to one loop, however often it has gone round.
    """
    is_finite = np.isfinite(points[:, 0]) & np.isfinite(points[:, 1])
    if is_finite.sum() < 3:
        return np.arange(len(points))
    low, extent = points[is_finite].min(axis=0), np.ptp(points[is_finite], axis=0)
    pixels = (
        np.where(is_finite[:, np.newaxis], points - low, np.nan)
        / np.where(extent, extent, 1)
        * (width, height)
    )
    corners = np.flatnonzero(_corners(pixels))
    segments = np.flatnonzero(is_finite[corners[:-1]] & is_finite[corners[1:]])
    if not len(segments):
        return corners
    starts, ends = pixels[corners[segments]], pixels[corners[segments + 1]]
    segments = segments[_inks_anew(starts, ends, width, height)]
    is_before_gap = np.diff(segments, append=segments[-1] + 1) > 1
    picks = np.column_stack((corners[segments], corners[segments + 1], np.full(len(segments), -1)))
    is_wanted = np.column_stack((np.full(len(segments), True), is_before_gap, is_before_gap))
    is_wanted[-1, 1] = True
    indices: NDArray[np.intp] = picks[is_wanted]
    return indices


def _inks_anew(
    starts: NDArray[np.float64], ends: NDArray[np.float64], width: int, height: int
) -> NDArray[np.bool_]:
    """Which segments are the first to cross some pixel. The last counts too, as the curve ends there."""
    lengths = np.abs(ends - starts).max(axis=1)
    counts = (lengths / max(lengths.sum() / _MOST_DOTS, 1)).astype(np.intp) + 1
    owners = np.repeat(np.arange(len(counts)), counts)
    shares = (np.arange(len(owners)) - np.repeat(counts.cumsum() - counts, counts) + 0.5) / counts[owners]
    across, down = (
        (start[owners] + shares * (end - start)[owners]).astype(np.intp)
        for start, end in zip(starts.T, ends.T, strict=True)
    )
    first = np.full((width + 1) * (height + 1), len(counts) - 1)
    np.minimum.at(first, down * (width + 1) + across, owners)
    is_new = np.zeros(len(counts), bool)
    is_new[first] = is_new[-1] = True
    return is_new


def _each_once(indices: NDArray[np.intp], count: int) -> NDArray[np.intp]:
    """In order, with any past the end taken as the last. It is far quicker than `np.unique`."""
    return np.flatnonzero(np.bincount(np.minimum(indices, count - 1)))


def thinned(points: NDArray[np.float64]) -> NDArray[np.float64]:
    """Fewer points for the same line on the screen, to a fraction of a pixel. Gaps are kept."""
    return points if len(points) < 3 else points.compress(_corners(points), axis=0)


def _corners(points: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Which points to keep. They crowd where the line bends."""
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
    return is_kept
