"""The wire that the player draws: a short Fourier series, so it is smooth and only changes parameters.

A series is an array with a row for each term (1, cos a, sin a, cos 2a, ...) and a column each for x and y.
Its lengths are in units of the scene's `radius`.
"""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sandbox import InputError, Values

Floats = NDArray[np.float64]

HARMONICS = 8
TERMS = ["centre", *(f"{wave}{k}" for k in range(1, HARMONICS + 1) for wave in ("cos", "sin"))]
NAMES = [(f"wire_x_{term}", f"wire_y_{term}") for term in TERMS]
LARGEST = 1000.0  # of a coefficient

_SMALLEST = 0.05  # root mean square of |dp/d angle|, which is 1 on the circle
# At a cusp dp/d angle is zero, and the angle's rate is infinite. It must keep this share of its usual size.
_SHARPEST = 0.15
_ROUNDINGS = 30

_ANGLES = np.linspace(0, 2 * np.pi, 2048, endpoint=False)
_ORDERS = np.arange(1, HARMONICS + 1)
_WAVES = np.exp(1j * np.outer(_ANGLES, _ORDERS))
# Viewed as floats, each complex column becomes a cosine's and a sine's.
_BASIS = np.column_stack((np.ones_like(_ANGLES), _WAVES.view(float)))
_SLOPES = np.column_stack((np.zeros_like(_ANGLES), (1j * _ORDERS * _WAVES).view(float)))


def wire_from_stroke(stroke: ArrayLike, values: Values) -> dict[str, float | str]:
    """The parameter changes that lay the wire along a stroke of world points, with its two ends joined.

    Corners are rounded off. A stroke that cannot be made into a loop raises InputError.
    """
    points = np.asarray(stroke, dtype=float) / values["radius"]
    if points.shape[1:] != (2,) or len(points) < 3 or not np.isfinite(points).all():
        raise InputError("a wire needs a stroke of three points or more: hold the button and draw a loop")
    if np.abs(points).max() > LARGEST / 2:
        raise InputError("that wire is too far out: draw it nearer the middle")
    # Each pass spreads the angle evenly along the last curve, and loses a little more of its corners.
    for _ in range(_ROUNDINGS):
        series = _fit(points)
        if not _flaw(series):
            break
        points = _BASIS @ series
    _check(series)
    names = (name for pair in NAMES for name in pair)
    return {"wire": "drawn", **dict(zip(names, series.ravel().tolist(), strict=True))}


def sampled(wire: Mapping[str, float | str], radius: float) -> tuple[Floats, Floats, Floats]:
    """Angles all round the wire that some parameters describe, its points there, and their dp/d angle."""
    series = radius * np.array([[float(wire[name]) for name in pair] for pair in NAMES])
    return _ANGLES, _BASIS @ series, _SLOPES @ series


def check_drawn_wire(values: Values) -> None:
    """Refuse coefficients that give a cusp, or no wire at all."""
    _check(np.array([[values[name] for name in pair] for pair in NAMES]))


def _fit(points: Floats) -> Floats:
    """The series nearest to a closed polygon that is run round at a steady speed."""
    loop = np.vstack((points, points[0]))
    travelled = np.append(0, np.cumsum(np.linalg.norm(np.diff(loop, axis=0), axis=1)))
    stops = _ANGLES / (2 * np.pi) * travelled[-1]
    even = np.column_stack([np.interp(stops, travelled, axis) for axis in loop.T])
    series: Floats = _BASIS.T @ even / np.sum(_BASIS**2, axis=0)[:, np.newaxis]
    return series


def _flaw(series: Floats) -> str:
    paces = np.linalg.norm(_SLOPES @ series, axis=1)
    usual = np.sqrt(np.mean(paces**2))
    if usual < _SMALLEST:
        return "that wire is too small for the bead: draw a larger loop"
    if paces.min() < _SHARPEST * usual:
        return "that wire has a cusp, where it doubles back on itself: draw a rounder loop"
    return ""


def _check(series: Floats) -> None:
    if flaw := _flaw(series):
        raise InputError(flaw)
