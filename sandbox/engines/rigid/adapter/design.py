"""One design of a machine: its numbers all settled, resolved, and ready to simulate."""

import math
import threading
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sandbox.core.values import Floats
from sandbox.engines.rigid.simulator import Simulator
from sandbox.machines.machine import Machine
from sandbox.machines.mechanism import GROUND, Rope
from sandbox.machines.placement import Placement
from sandbox.machines.resolve import resolve
from sandbox.machines.ropes import Route


class Design:
    """A resolved machine. Any thread may use it, and each gets a simulator of its own."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.resolved = resolve(machine)
        self.mechanism = self.resolved.mechanism
        self.body_numbers = {body.name: number for number, body in enumerate(self.mechanism.bodies)}
        self._threads = threading.local()

    @property
    def simulator(self) -> Simulator:
        if not hasattr(self._threads, "simulator"):
            self._threads.simulator = Simulator(self.mechanism)
        simulator: Simulator = self._threads.simulator
        return simulator

    @cached_property
    def layout(self) -> tuple[object, ...]:
        """What two designs must share for one's state to fit the other."""
        return self.simulator.slots, self.simulator.size, self.resolved.sources

    @cached_property
    def geometry(self) -> tuple[object, ...]:
        """What two designs must share for one to go on from where the other is."""
        bodies = [
            (each.position, each.angle, each.velocity, each.spin, [(s.points, s.radius) for s in each.shapes])
            for each in self.mechanism.bodies
        ]
        placing = ("anchor", "anchor_a", "anchor_b", "axis", "length", "pulleys", "drum_a", "drum_b", "ratio")
        joints = [
            [getattr(each, name, None) for name in (*placing, "stops")] for each in self.mechanism.joints
        ]
        return bodies, joints, [(each.points, each.radius) for each in self.mechanism.terrain]

    @cached_property
    def bounds(self) -> Floats:
        """The left, bottom, right and top of each body, in its own frame: a row each."""
        rows = []
        for solid in self.resolved.solids:
            xs, ys = zip(*solid.outline, strict=True)
            reach = solid.radius
            rows.append((min(xs) - reach, min(ys) - reach, max(xs) + reach, max(ys) + reach))
        return np.array(rows).reshape(-1, 4)

    @cached_property
    def masses(self) -> Floats:
        return np.array([body.mass for body in self.mechanism.bodies])

    @cached_property
    def breakable(self) -> list[int]:
        """The joints that can break. A latch that gives way is not among them."""
        joints = self.mechanism.joints
        strengths = [
            math.inf if each.release else min(each.strength, each.torque_strength) for each in joints
        ]
        return [number for number, strength in enumerate(strengths) if strength < math.inf]

    @cached_property
    def point_mounts(self) -> tuple[NDArray[np.intp], NDArray[np.complex128]]:
        """For each of `points`: its body, or -1 for the ground, and x + iy in that body's frame."""
        mounts = [self.resolved.mounts[name] for name in self.points]
        bodies = np.array([self.body_numbers.get(each.body, -1) for each in mounts], np.intp)
        return bodies, np.array([complex(*each.local) for each in mounts], complex)

    @cached_property
    def points(self) -> list[str]:
        """The named points, but for those that are bodies themselves."""
        return [name for name in self.resolved.holders if name not in self.body_numbers]

    @cached_property
    def routes(self) -> dict[str, Route]:
        """The way of each rope, by its name."""
        poses = np.array([(*body.position, body.angle) for body in self.mechanism.bodies]).reshape(-1, 3)
        start = Placement(self.mechanism, poses)
        return {each.name: Route(each, start) for each in self.mechanism.joints if isinstance(each, Rope)}

    def joints_of(self, item: str | None) -> list[int]:
        """The mechanism's joints that come from an item or hold a part. With no item, all of them."""
        joints = zip(self.resolved.sources, self.mechanism.joints, strict=True)
        return [n for n, (source, joint) in enumerate(joints) if item in (None, source, joint.a, joint.b)]

    def marker(self, name: str, states: Floats) -> tuple[Floats, Floats]:
        """The position and the velocity of a named point or a part's centre, for a row each of `states`."""
        body, (x, y) = self.resolved.mounts[name]
        if body == GROUND:
            return np.tile((x, y), (len(states), 1)), np.zeros((len(states), 2))
        number = self.body_numbers[body]
        pose, rate = self.simulator.poses(states)[:, number], self.simulator.velocities(states)[:, number]
        if x == y == 0:
            return pose[:, :2], rate[:, :2]
        cos, sin = np.cos(pose[:, 2]), np.sin(pose[:, 2])
        arm = np.column_stack((cos * x - sin * y, sin * x + cos * y))
        return pose[:, :2] + arm, rate[:, :2] + rate[:, 2:] * arm[:, ::-1] * (-1, 1)
