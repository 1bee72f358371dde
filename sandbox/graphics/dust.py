"""Thousands of specks of light added straight to an array of pixels, far faster than drawing circles."""

import numpy as np
from numpy.typing import NDArray

_REACH = 2  # device pixels from the middle of a speck to its edge
_BURN = 0.07  # the share of white in each speck, which makes a crowd of any colour saturate to white


def splat(
    pixels: NDArray[np.uint8],
    points: NDArray[np.float64],
    light: NDArray[np.float64],
    clip: tuple[int, int, int, int],
    scale: float,
) -> None:
    """Add `light` at device `points` within (left, top, right, bottom).

    It is one row, or a row a point, with its colours in the order that `pixels` has them.
    """
    left, top, right, bottom = clip
    x, y = points.T
    inside = (x >= left + _REACH) & (x < right - _REACH) & (y >= top + _REACH) & (y < bottom - _REACH)
    row_length = pixels.shape[1]
    # Points that share a pixel are summed first, because an indexed write keeps only the last of them.
    places, owners = np.unique(
        y[inside].astype(np.intp) * row_length + x[inside].astype(np.intp), return_inverse=True
    )
    light = np.broadcast_to(light, (len(points), 3)).compress(inside, axis=0)
    first, second, third = (np.bincount(owners, channel, len(places)) for channel in light.T)
    peak = np.maximum(np.maximum(first, second), third)
    total = np.stack([first, second, third, peak], axis=1).astype(np.float32)
    total += (_BURN * peak[:, None]).astype(np.float32)

    words = pixels.view(np.uint32).reshape(-1)
    for weight, offsets in _rings(row_length, scale):
        added = np.minimum(total * weight, 255).astype(np.uint8).reshape(-1)
        room = 255 - added
        for offset in offsets:
            targets = places + offset
            words[targets] = (np.minimum(words.take(targets).view(np.uint8), room) + added).view(np.uint32)


def _rings(row_length: int, scale: float) -> list[tuple[float, list[int]]]:
    """The pixels of a Gaussian speck as offsets into the flat array, grouped by their brightness."""
    by_square: dict[int, list[int]] = {}
    for down in range(-_REACH, _REACH + 1):
        for across in range(-_REACH, _REACH + 1):
            by_square.setdefault(down**2 + across**2, []).append(down * row_length + across)
    spread = 1.2 * min(scale, 2) ** 1.5
    weights = ((float(np.exp(-square / spread)), offsets) for square, offsets in by_square.items())
    return [(weight, offsets) for weight, offsets in weights if weight > 0.03]
