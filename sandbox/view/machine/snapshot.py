"""One instant of a machine, and where that puts its parts on a canvas."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.core.values import Floats
from sandbox.graphics.camera import Camera
from sandbox.graphics.canvas import Canvas, Point
from sandbox.machines.mechanism import Mechanism
from sandbox.machines.placement import Placement


class Snapshot(NamedTuple):
    """All that a drawing needs of an instant. Its rows are in the order of the mechanism's own."""

    poses: Floats  # x, y and angle, for each body
    intact: NDArray[np.bool_]  # for each joint
    forces: Floats  # for each joint: x and y of its force on b
    tensions: Floats  # for each joint, if it is a link

    @classmethod
    def of(cls, mechanism: Mechanism, poses: Floats | None = None) -> "Snapshot":
        """Whole and without loads: at some poses, or else as it starts."""
        if poses is None:
            poses = np.array([(*body.position, body.angle) for body in mechanism.bodies]).reshape(-1, 3)
        count = len(mechanism.joints)
        return cls(poses, np.ones(count, bool), np.zeros((count, 2)), np.zeros(count))


class Sheet(NamedTuple):
    """A placed machine, and what to draw it on."""

    canvas: Canvas
    camera: Camera
    placement: Placement
    gauge: float  # pixels: the radius of a pin, to which all fittings are in proportion
    floor: float  # the y on the canvas below which nothing hangs

    def pixel(self, point: complex) -> Point:
        return self.camera.to_screen((point.real, point.imag))

    def at(self, body: str, start: Point) -> Point:
        """The pixel to which a body has carried the point that started at `start`."""
        return self.pixel(self.placement.carried(body, start))

    def angle(self, body: str) -> float:
        """How far a body has turned on the canvas, where angles are clockwise."""
        return -self.placement.turned(body)
