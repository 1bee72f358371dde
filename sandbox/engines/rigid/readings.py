"""What can be read from a state. Each reading takes one state, or many as the rows of a table."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.core.parameters import TICKS_PER_SECOND
from sandbox.core.values import Floats
from sandbox.engines.rigid.state import Layout
from sandbox.machines.mechanism import GROUND, Mechanism

_LEDGER = ("kinetic", "gravity", "elastic", "initial", "work", "heat")
_HAND = ("held", "grip_x", "grip_y", "pointer_x", "pointer_y", "hand_mass", "hand_force_x", "hand_force_y")
_MOTION = ("x", "y", "angle", "x_dot", "y_dot", "angle_dot")
_JOINT = ("force_x", "force_y", "torque", "tension", "peak_force", "peak_torque", "parted_at")


class Ledger(NamedTuple):
    """The energy account. Work and heat are integrated from forces, so the drift is a true error."""

    kinetic: Floats
    gravity: Floats
    elastic: Floats
    initial: Floats
    work: Floats
    heat: Floats

    @property
    def energy(self) -> Floats:
        return self.kinetic + self.gravity + self.elastic

    @property
    def drift(self) -> Floats:
        return self.energy - self.initial - self.work + self.heat


class Readings:
    """Bodies, joints and controls are in the mechanism's order. `slots` names the visible part of a state."""

    def __init__(self, mechanism: Mechanism, layout: Layout) -> None:
        self._layout, headings = layout, layout.places["headings"]
        self.slots = (
            *(f"@rigid.{name}" for name in ("ticks", *_LEDGER, *_HAND)),
            *(f"@control.{name}" for name in mechanism.controls),
            *(f"@{GROUND}_{name}" for name in _MOTION),
            *(f"{body.name}_{name}" for body in mechanism.bodies for name in _MOTION),
            *(f"@joint.{joint.name}.{name}" for joint in mechanism.joints for name in _JOINT),
            *(f"@sheave.{number}" for number in range(headings.stop - headings.start)),
        )
        self.size, self.visible_size = layout.size, len(self.slots)

    def time(self, states: Floats) -> Floats:
        return states[..., 0] / TICKS_PER_SECOND

    def ledger(self, states: Floats) -> Ledger:
        return Ledger(*states[..., 1 : 1 + len(_LEDGER)].T)

    def controls(self, states: Floats) -> Floats:
        return states[..., self._layout.places["controls"]]

    def poses(self, states: Floats) -> Floats:
        """Each body's x, y and angle, which is not wrapped."""
        return self._layout.table("motions", states)[..., 1:, :3]

    def velocities(self, states: Floats) -> Floats:
        return self._layout.table("motions", states)[..., 1:, 3:]

    def loads(self, states: Floats) -> Floats:
        """What each joint does to its body b: the force's x and y, the torque, and a link's tension."""
        return self._layout.table("joints", states)[..., :4]

    def peak_loads(self, states: Floats) -> Floats:
        """Each joint's greatest force and torque so far. A blow counts as its impulse, spread over a tick."""
        return self._layout.table("joints", states)[..., 4:6]

    def parted_at(self, states: Floats) -> Floats:
        """The time at which each joint let go or broke, or infinity."""
        return self._layout.table("joints", states)[..., 6]

    def intact(self, states: Floats) -> NDArray[np.bool_]:
        return np.isinf(self.parted_at(states))
