"""Three tracks from the origin to the point (width, -drop), each as a map from the distance along it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from sympy import Add, acos, atan2, cos, pi, sin, sqrt

from sandbox import Expr, Vector, when


class Track(NamedTuple):
    length: Expr
    point: Callable[[Expr], Vector]


def line(width: Expr, drop: Expr) -> Track:
    finish = Vector(width, -drop)
    return Track(finish.length, lambda distance: finish * (distance / finish.length))


def arc(width: Expr, drop: Expr) -> Track:
    """Galileo's guess: the circle that sets off straight down."""
    radius = (width**2 + drop**2) / (2 * width)

    def point(distance: Expr) -> Vector:
        return Vector(radius * (1 - cos(distance / radius)), -radius * sin(distance / radius))

    return Track(2 * radius * atan2(width, drop), point)


def cycloid(width: Expr, drop: Expr) -> Track:
    """The path of a point on the rim of a wheel that rolls under the level of the start."""
    whole_turn = _wheel_turn(width, drop)
    radius = drop / (1 - cos(whole_turn))

    def point(distance: Expr) -> Vector:
        turn = 2 * acos(1 - distance / (4 * radius))
        # The start is a cusp, where the slope of this formula is 0/0. There the track is upright.
        across = when(distance > 1e-10 * drop, radius * (turn - sin(turn)))
        return Vector(across, distance**2 / (8 * radius) - distance)

    return Track(4 * radius * (1 - cos(whole_turn / 2)), point)


def _wheel_turn(width: Expr, drop: Expr) -> Expr:
    """The root of (turn - sin turn) / (1 - cos turn) = width / drop, which has no closed form.

    It is a very smooth function of the square root of the chord's dip, so a polynomial gives twelve digits.
    """
    turns = np.pi * (1 + 0.99 * np.cos(np.linspace(0, np.pi, 200)))
    dips = np.arctan2(2 * np.sin(turns / 2) ** 2, turns - np.sin(turns))
    powers = np.polynomial.polynomial.polyfit(2 * np.sqrt(dips / (np.pi / 2)) - 1, turns, 22)
    steepness = 2 * sqrt(atan2(drop, width) / (pi / 2)) - 1
    return Add(*(factor * steepness**power for power, factor in enumerate(powers.tolist())))
