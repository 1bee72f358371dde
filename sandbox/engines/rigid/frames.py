"""The bodies of a mechanism as they start, for turning the world's coordinates into their own."""

import functools
from collections.abc import Sequence

from sandbox.engines.rigid.shapes import Frame
from sandbox.engines.rigid.vectors import ORIGIN, Vec, rotation_by
from sandbox.errors import InputError
from sandbox.kernel.compiled import compiled
from sandbox.machines.mechanism import GROUND, Body, Point


class Frames:
    def __init__(self, bodies: Sequence[Body]) -> None:
        self.names = [GROUND, *(body.name for body in bodies)]
        self._numbers = {name: number for number, name in enumerate(self.names)}
        self._angles = [0.0, *(body.angle for body in bodies)]
        places = [ORIGIN, *(Vec(*body.position) for body in bodies)]
        self._frames = list(map(Frame, places, map(_rotation_by, self._angles)))

    def number(self, name: str) -> int:
        if name not in self._numbers:
            raise InputError(f"there is no body called {name}")
        return self._numbers[name]

    def angle(self, name: str) -> float:
        return self._angles[self.number(name)]

    def point(self, name: str, point: Point) -> Vec:
        origin, rotation = self._frames[self.number(name)]
        return Vec(point[0] - origin.x, point[1] - origin.y).unturned(rotation)

    def direction(self, name: str, direction: Point) -> Vec:
        vector = Vec(*direction)
        return (vector * (1 / vector.length)).unturned(self._frames[self.number(name)].rotation)


@functools.lru_cache(maxsize=1024)  # an edit leaves most bodies as they were
def _rotation_by(angle: float) -> Vec:
    """Compiled, as plain Python takes long over a fused multiply-add."""
    return compiled(rotation_by)(float(angle))
