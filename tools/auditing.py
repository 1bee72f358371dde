"""Checks on a run of a mechanism that use none of the engine's own geometry."""

from itertools import combinations
from math import dist
from typing import Any, NamedTuple

import numpy as np

from sandbox.core.values import Floats
from sandbox.engines.rigid.simulator import Simulator
from sandbox.machines.mechanism import GROUND, Mechanism, Pin, Point, Rod, Rope, Shape, Slot, Weld

_AT_REST = 1e-6  # J: under this the kinetic energy is rounding


class Audit(NamedTuple):
    opening: float  # of the worst joint, in m
    depth: float  # of the worst overlap, in m
    gain: float  # the greatest rise in energy, over the peak kinetic energy


class Paths:
    """Where the points of each body go, as complex numbers, from poses[time, body]."""

    def __init__(self, mechanism: Mechanism, poses: Floats) -> None:
        self._bodies = {body.name: (body, poses[:, number]) for number, body in enumerate(mechanism.bodies)}
        self._times = len(poses)

    def of_own(self, name: str, point: complex) -> Any:
        """A point that is given in the body's frame."""
        if name == GROUND:
            return np.full(self._times, point)
        x, y, angle = self._bodies[name][1].T
        return x + 1j * y + point * np.exp(1j * angle)

    def of(self, name: str, point: Point) -> Any:
        """A point that is given in the world at t = 0."""
        if name == GROUND:
            return self.of_own(name, complex(*point))
        body = self._bodies[name][0]
        return self.of_own(name, (complex(*point) - complex(*body.position)) * np.exp(-1j * body.angle))


def audit(simulator: Simulator, states: Floats) -> Audit:
    """Of an unpowered mechanism with no springs."""
    mechanism, poses = simulator.mechanism, simulator.poses(states)
    kinetic, energy = energies(mechanism, poses, simulator.velocities(states))
    gain = (energy - np.minimum.accumulate(energy)).max() / max(kinetic.max(), _AT_REST)
    depth = deepest_overlap(mechanism, poses[::2], simulator.inseparable)
    return Audit(widest_opening(mechanism, poses), depth, float(gain))


def energies(mechanism: Mechanism, poses: Floats, velocities: Floats) -> tuple[Floats, Floats]:
    """The kinetic energy at each time, and that with gravity's."""
    masses = np.array([(body.mass, body.mass, body.inertia) for body in mechanism.bodies])
    kinetic = (masses * velocities**2).sum(axis=(1, 2)) / 2
    return kinetic, kinetic - (poses[..., :2] @ np.array(mechanism.gravity)) @ masses[:, 0]


def widest_opening(mechanism: Mechanism, poses: Floats) -> float:
    """Of the pins, welds, slots, sliders and rods, and of the ropes that run straight."""
    paths, widest = Paths(mechanism, poses), 0.0
    for joint in mechanism.joints:
        if isinstance(joint, Pin | Weld | Slot):
            on_a = paths.of(joint.a, joint.anchor)
            offset = paths.of(joint.b, joint.anchor) - on_a
            if isinstance(joint, Slot):
                axis = (
                    paths.of(joint.a, (joint.anchor[0] + joint.axis[0], joint.anchor[1] + joint.axis[1]))
                    - on_a
                )
                offset = (offset * abs(axis) / axis).imag
            widest = max(widest, abs(offset).max())
        elif isinstance(joint, Rod) or (isinstance(joint, Rope) and not (joint.pulleys or joint.drum_a)):
            length = joint.length or dist(joint.anchor_a, joint.anchor_b)
            stretch = abs(paths.of(joint.b, joint.anchor_b) - paths.of(joint.a, joint.anchor_a)) - length
            widest = max(widest, (abs(stretch) if isinstance(joint, Rod) else stretch).max())
    return float(widest)


def deepest_overlap(mechanism: Mechanism, poses: Floats, excused: tuple[tuple[str, str], ...] = ()) -> float:
    paths = Paths(mechanism, poses)
    owned: list[tuple[str, tuple[int, ...], Shape]] = [(GROUND, (), shape) for shape in mechanism.terrain]
    owned += [(body.name, body.groups, shape) for body in mechanism.bodies for shape in body.shapes]
    cores = [
        (
            name,
            {*groups, *shape.groups},
            shape.radius,
            np.array([paths.of_own(name, complex(*p)) for p in shape.points]),
        )
        for name, groups, shape in owned
    ]
    joined = [(each.a, each.b) for each in mechanism.joints if isinstance(each, Pin | Weld | Slot)]
    passing = {frozenset(pair) for pair in (*excused, *(pair for pair in joined if GROUND not in pair))}
    deepest = 0.0
    for (a, groups_a, skin_a, core_a), (b, groups_b, skin_b, core_b) in combinations(cores, 2):
        if a != b and not groups_a & groups_b and frozenset((a, b)) not in passing:
            skins = skin_a + skin_b
            near = _gap_along(core_a, core_b, np.array([1, -1, 1j, -1j])[:, np.newaxis]) < skins
            if near.any():
                deepest = max(deepest, skins - _separation(core_a[:, near], core_b[:, near]).min())
    return float(deepest)


def _separation(first: Any, second: Any) -> Any:
    """The widest gap along any face's normal or any line from corner to corner. Cores are [corner, time]."""
    normals = 1j * np.concatenate(
        [core - np.roll(core, 1, axis=0) for core in (first, second) if len(core) > 1] or [first * 0 + 1]
    )
    axes = np.concatenate((normals, -normals, (second[:, np.newaxis] - first).reshape(-1, first.shape[1])))
    axes = np.where(axes == 0, 1, axes)
    return _gap_along(first, second, axes / abs(axes))


def _gap_along(first: Any, second: Any, axes: Any) -> Any:
    onto = axes.conj()[:, np.newaxis]
    return ((second * onto).real.min(axis=1) - (first * onto).real.max(axis=1)).max(axis=0)
