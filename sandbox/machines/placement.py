"""Where the bodies of a mechanism have carried things since the start."""

import cmath

from sandbox.core.values import Floats
from sandbox.machines.mechanism import GROUND, Mechanism, Point


class Placement:
    """The rigid motion of each body since the start. Points in the world are complex numbers."""

    def __init__(self, mechanism: Mechanism, poses: Floats) -> None:
        self._motions = {GROUND: (0j, 1 + 0j, 0.0)}
        for body, (x, y, angle) in zip(mechanism.bodies, poses.tolist(), strict=True):
            turned = angle - body.angle
            turn = cmath.rect(1, turned)
            self._motions[body.name] = complex(x, y) - turn * complex(*body.position), turn, turned

    def carried(self, body: str, start: Point) -> complex:
        """Where a body has carried the point that started at `start`."""
        shift, turn, _ = self._motions[body]
        return shift + turn * complex(*start)

    def turned(self, body: str) -> float:
        return self._motions[body][2]
