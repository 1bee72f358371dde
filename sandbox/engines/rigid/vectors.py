"""The small vectors and matrices of planar mechanics."""

from __future__ import annotations

from typing import NamedTuple

from sandbox.kernel.scalar import sine_and_cosine, sqrt


class Vec(NamedTuple):
    """A point or a direction in the plane. A unit one also stands for a rotation: (cosine, sine)."""

    x: float
    y: float

    def __add__(self, other: Vec) -> Vec:  # type: ignore[override]
        return Vec(self.x + other.x, self.y + other.y)

    def __sub__(self, other: Vec) -> Vec:
        return Vec(self.x - other.x, self.y - other.y)

    def __mul__(self, factor: float) -> Vec:  # type: ignore[override]
        return Vec(self.x * factor, self.y * factor)

    def __neg__(self) -> Vec:
        return Vec(-self.x, -self.y)

    def dot(self, other: Vec) -> float:
        return self.x * other.x + self.y * other.y

    def cross(self, other: Vec) -> float:
        return self.x * other.y - self.y * other.x

    @property
    def length(self) -> float:
        return sqrt(self.dot(self))

    @property
    def left(self) -> Vec:
        """A quarter turn anticlockwise."""
        return Vec(-self.y, self.x)

    def turned(self, rotation: Vec) -> Vec:
        return Vec(rotation.x * self.x - rotation.y * self.y, rotation.y * self.x + rotation.x * self.y)

    def unturned(self, rotation: Vec) -> Vec:
        return Vec(rotation.dot(self), rotation.cross(self))


class Triple(NamedTuple):
    """A number for each freedom of a body: a pose, a velocity, a force with its torque, or the masses."""

    x: float
    y: float
    angle: float

    def __add__(self, other: Triple) -> Triple:  # type: ignore[override]
        return Triple(self.x + other.x, self.y + other.y, self.angle + other.angle)

    def __sub__(self, other: Triple) -> Triple:
        return Triple(self.x - other.x, self.y - other.y, self.angle - other.angle)

    def __mul__(self, factor: float) -> Triple:  # type: ignore[override]
        return Triple(self.x * factor, self.y * factor, self.angle * factor)

    def times(self, other: Triple) -> Triple:
        return Triple(self.x * other.x, self.y * other.y, self.angle * other.angle)

    def dot(self, other: Triple) -> float:
        return self.x * other.x + self.y * other.y + self.angle * other.angle

    @property
    def linear(self) -> Vec:
        return Vec(self.x, self.y)

    @property
    def largest(self) -> float:
        return max(abs(self.x), abs(self.y), abs(self.angle))


class Block(NamedTuple):
    """A 3 × 3 matrix, by its rows."""

    x: Triple
    y: Triple
    angle: Triple

    def __add__(self, other: Block) -> Block:  # type: ignore[override]
        return Block(self.x + other.x, self.y + other.y, self.angle + other.angle)

    def apply(self, vector: Triple) -> Triple:
        return Triple(self.x.dot(vector), self.y.dot(vector), self.angle.dot(vector))

    def apply_transposed(self, vector: Triple) -> Triple:
        return self.x * vector.x + self.y * vector.y + self.angle * vector.angle


ORIGIN = Vec(0.0, 0.0)
ZERO = Triple(0.0, 0.0, 0.0)


def rotation_by(angle: float) -> Vec:
    sine, cosine = sine_and_cosine(angle)
    return Vec(cosine, sine)


def wrench(force: Vec, arm: Vec) -> Triple:
    """A force that acts at the end of an arm from the centre of mass, with its torque."""
    return Triple(force.x, force.y, arm.cross(force))


def outer(column: Triple, row: Triple) -> Block:
    return Block(row * column.x, row * column.y, row * column.angle)
