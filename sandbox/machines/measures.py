"""The types of a machine's fields, each with its unit and the range that a file may give it."""

from math import inf
from typing import Annotated, TypeAlias

from sandbox.machines.forms import Location, Many, Number, Pair, Reference, Text, Whole
from sandbox.machines.mechanism import Point

MAX_CORNERS = 256  # of one outline

_COORDINATE = Number("m", -1e5, 1e5)  # further out, rounding alone would open a joint by 1e-11 m
_SIZE = Number("m", 1e-4, 1e5)
_SPEED = Number("m/s", -1e5, 1e5)
_LIMITS = ("low", "high")

Coordinate: TypeAlias = Annotated[float, _COORDINATE]
Length: TypeAlias = Annotated[float, Number("m", 0, 1e5)]
Size: TypeAlias = Annotated[float, _SIZE]
Angle: TypeAlias = Annotated[float, Number("rad", -1e6, 1e6)]
Time: TypeAlias = Annotated[float, Number("s", 0, inf)]
Speed: TypeAlias = Annotated[float, _SPEED]
Spin: TypeAlias = Annotated[float, Number("rad/s", -1e5, 1e5)]
Mass: TypeAlias = Annotated[float, Number("kg", 1e-9, 1e12)]
Inertia: TypeAlias = Annotated[float, Number("kg*m^2", 1e-18, 1e18)]
Force: TypeAlias = Annotated[float, Number("N", 0, inf)]
Torque: TypeAlias = Annotated[float, Number("N*m", 0, inf)]
Coefficient: TypeAlias = Annotated[float, Number("", 0, 1e3)]
Restitution: TypeAlias = Annotated[float, Number("", 0, 1)]
Stiffness: TypeAlias = Annotated[float, Number("N/m", 0, 1e12)]
Damping: TypeAlias = Annotated[float, Number("N*s/m", 0, 1e12)]

Position: TypeAlias = Annotated[Point, Pair(_COORDINATE)]
Direction: TypeAlias = Annotated[Point, Pair(Number())]
Velocity: TypeAlias = Annotated[Point, Pair(_SPEED)]
Extent: TypeAlias = Annotated[Point, Pair(_SIZE)]
Corners: TypeAlias = Annotated[tuple[Point, ...], Many(Pair(_COORDINATE), 1, MAX_CORNERS)]
AngleLimits: TypeAlias = Annotated[tuple[float, float], Pair(Number("rad", -inf, inf), _LIMITS)]
LengthLimits: TypeAlias = Annotated[tuple[float, float], Pair(Number("m", -inf, inf), _LIMITS)]

PointName: TypeAlias = Annotated[str, Reference("point")]
PointNames: TypeAlias = Annotated[tuple[str, ...], Many(Reference("point"))]
PartName: TypeAlias = Annotated[str, Reference("part")]
BodyName: TypeAlias = Annotated[str, Reference("body")]
Place: TypeAlias = Annotated[str | Point, Location(Reference("point"), Pair(_COORDINATE))]

Words: TypeAlias = Annotated[str, Text()]
Group: TypeAlias = Annotated[int, Whole()]
