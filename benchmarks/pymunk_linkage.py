"""A linkage of pins in pymunk, with its default ten iterations."""

import numpy as np
import pymunk
from pymunk._chipmunk_cffi import lib  # `Space.step` would add more Python than a small step costs

from sandbox.core.parameters import TICK
from sandbox.core.values import Floats
from sandbox.machines.mechanism import GROUND, Mechanism, Pin


class Linkage:
    def __init__(self, mechanism: Mechanism, substeps: int) -> None:
        self._space, self._substeps = pymunk.Space(), substeps
        self._space.gravity = mechanism.gravity
        named = {each.name: pymunk.Body(each.mass, each.inertia) for each in mechanism.bodies}
        self._bodies = list(named.values())
        for each, body in zip(mechanism.bodies, self._bodies, strict=True):
            body.position, body.angle = each.position, each.angle
            body.velocity, body.angular_velocity = each.velocity, each.spin
        self._space.add(*self._bodies)
        named[GROUND] = self._space.static_body
        for joint in mechanism.joints:
            assert isinstance(joint, Pin)
            self._space.add(pymunk.PivotJoint(named[joint.a], named[joint.b], joint.anchor))

    def advance(self, ticks: int) -> None:
        step, space, length = lib.cpSpaceStep, self._space._space, TICK / self._substeps
        for _ in range(ticks * self._substeps):
            step(space, length)

    def motions(self) -> Floats:
        return np.array(
            [(*each.position, each.angle, *each.velocity, each.angular_velocity) for each in self._bodies]
        )
