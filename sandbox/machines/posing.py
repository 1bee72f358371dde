"""Posing: moving a machine by one of its parts, with every length kept, so that it starts from there.

It is inverse kinematics in maximal coordinates q. The joints are gaps g(q) = 0, with Jacobian J. Each small
step minimises |grip − target|² + w |J dq|² + λ |dq|², which is damped least squares with the joints as a
stiff penalty, and then Newton's method closes the joints exactly, by the least dq. The floor, stops, ropes
and props are gaps only while they are overrun. Springs keep their rest lengths, and so are wound up.
"""

import cmath
import itertools
import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.core.values import Floats
from sandbox.machines import joints, mechanism
from sandbox.machines.arranging import STILL, Motion, carried, carried_joint
from sandbox.machines.edits import put
from sandbox.machines.geometry import to_world
from sandbox.machines.machine import Machine
from sandbox.machines.mechanism import GROUND, Point
from sandbox.machines.parts import Item, NamedPoint, Part
from sandbox.machines.placement import Placement
from sandbox.machines.resolve import Resolved
from sandbox.machines.ropes import Route

_STEPS = 12  # towards one target: the next frame goes on from there
_STRIDE = 0.25  # of the held part's size: a longer step could close a linkage the other way
_PENALTY, _DAMPING = 1e6, 1e-2
_NEWTON_ROUNDS = 12
_CLOSED = 1e-12  # of the machine's size
_REGULARISATION = 1e-12  # so that redundant joints need no decision about rank


class _Term(NamedTuple):
    """How a gap changes with one body: by `direction` · (its point's motion) + `spin` × (its turn)."""

    body: str
    point: complex = 0j
    direction: complex = 0j
    spin: float = 0.0


_Gap = tuple[float, list[_Term]]


class Poser:
    """One drag of a machine by the place `grip` on a body."""

    def __init__(self, resolved: Resolved, body: str, grip: Point) -> None:
        self._resolved, self._body, self._grip = resolved, body, grip
        solids = resolved.solids
        self._rows = {solid.body.name: row for row, solid in enumerate(solids)}
        self._centres = [complex(*solid.body.position) for solid in solids]
        self._sizes = [max(math.hypot(*corner) for corner in each.outline) + each.radius for each in solids]
        self._size = max(self._sizes)
        self._start = np.array([(*solid.body.position, solid.body.angle) for solid in solids])
        self._moves = np.zeros((len(solids), 3))  # the shift and the turn of each body
        # A latch on the ground would hold the machine still. It is set again wherever the machine ends up.
        every = resolved.mechanism.joints
        self._joints = [each for each in every if not (each.release and GROUND in (each.a, each.b))]
        self._feet = list(self._corners_above_the_floor())

    def towards(self, target: Point) -> Machine:
        """The machine with its grip as near to a target as it can be brought from where it last was."""
        stride = _STRIDE * max(self._sizes[self._rows[self._body]], 0.1 * self._size)
        if not any(self._body in (joint.a, joint.b) for joint in self._joints):
            stride = math.inf
        for _ in range(_STEPS):
            before, miss = self._moves.copy(), complex(*target) - self._at(self._body, self._grip)
            self._pull(miss if abs(miss) <= stride else miss / abs(miss) * stride)
            is_closed = self._close()
            gain = abs(miss) - abs(complex(*target) - self._at(self._body, self._grip)) if is_closed else -1
            if gain <= 0:
                self._moves, stride = before, min(stride, abs(miss)) / 4
            elif gain < 1e-6 * self._size:
                break
        return self._machine()

    def _pull(self, by: complex) -> None:
        grip = self._at(self._body, self._grip)
        hand = self._jacobian([(0, [_Term(self._body, grip, axis)]) for axis in (1, 1j)])
        ties = self._jacobian(list(self._gaps(slack=None)))
        normal = hand.T @ hand + _PENALTY * ties.T @ ties + _DAMPING * np.eye(hand.shape[1])
        self._move(np.linalg.solve(normal, hand.T @ np.array((by.real, by.imag))))

    def _close(self) -> bool:
        """Whether the joints could be closed."""
        for _ in range(_NEWTON_ROUNDS):
            gaps = list(self._gaps(slack=_CLOSED * self._size))
            sizes = np.array([size for size, _ in gaps])
            if np.abs(sizes).max(initial=0) <= _CLOSED * self._size:
                return True
            ties = self._jacobian(gaps)
            self._move(-ties.T @ np.linalg.solve(ties @ ties.T + _REGULARISATION * np.eye(len(gaps)), sizes))
        return False

    def _move(self, step: NDArray[np.floating[Any]]) -> None:
        """A turn counts as the distance that it moves the body's rim."""
        step = step.reshape(-1, 3)
        step[:, 2] /= self._sizes
        self._moves = self._moves + step

    def _jacobian(self, gaps: list[_Gap]) -> Floats:
        matrix = np.zeros((len(gaps), len(self._rows), 3))
        for index, (_, terms) in enumerate(gaps):
            for body, point, direction, spin in terms:
                if (row := self._rows.get(body)) is not None:
                    arm = point - self._centres[row] - complex(*self._moves[row, :2])
                    turning = (arm.conjugate() * direction).imag + spin
                    matrix[index, row] += direction.real, direction.imag, turning / self._sizes[row]
        return matrix.reshape(len(gaps), 3 * len(self._rows))

    def _gaps(self, slack: float | None) -> Iterator[_Gap]:
        """The joints, and the one-sided gaps that are within `slack` of their limits."""
        for joint in self._joints:
            for (size, terms), (low, high) in self._measures(joint):
                if low == high or (slack is not None and not low + slack < size < high - slack):
                    yield size - min(max(size, low), high), terms
        for body, corner, least in self._feet if slack is not None else ():
            if (at := self._at(body, corner)).imag < least + (slack or 0):
                yield min(at.imag - least, 0), [_Term(body, at, 1j)]

    def _measures(self, joint: mechanism.Joint) -> Iterator[tuple[_Gap, tuple[float, float]]]:
        """What a joint restricts, each with the range that it may take."""
        a, b, size = joint.a, joint.b, self._size
        angle = size * self._angle(joint), [_Term(a, spin=-size), _Term(b, spin=size)]
        if isinstance(joint, mechanism.Pin | mechanism.Weld | mechanism.Slot):
            here, there = self._at(a, joint.anchor), self._at(b, joint.anchor)
            along, travel, on_a = 1 + 0j, (0.0, 0.0), here
            if isinstance(joint, mechanism.Slot):
                along, travel, on_a = self._axis(joint), joint.stops, there
            for axis, limits in ((along * 1j, (0.0, 0.0)), (along, travel)):
                yield (((there - here) / axis).real, [_Term(a, on_a, -axis), _Term(b, there, axis)]), limits
        if isinstance(joint, mechanism.Weld | mechanism.Slider):
            yield angle, (0, 0)
        elif isinstance(joint, mechanism.Pin):
            yield angle, (size * joint.stops[0], size * joint.stops[1])
        elif isinstance(joint, mechanism.Gear):
            shares = ((b, size), (a, -size * joint.ratio), (joint.carrier, size * (joint.ratio - 1)))
            gap = sum(share * self._turned(body) for body, share in shares)
            yield (gap, [_Term(body, spin=share) for body, share in shares]), (0, 0)
        elif isinstance(joint, mechanism.Link) and not isinstance(joint, mechanism.Spring):
            yield from self._length(joint)

    def _length(self, link: mechanism.Link) -> Iterator[tuple[_Gap, tuple[float, float]]]:
        """A rope over pulleys stays taut, and one on a drum pays out freely."""
        if getattr(link, "drum_a", None) or getattr(link, "drum_b", None):
            return
        stations = [(link.a, link.anchor_a), (link.b, link.anchor_b)]
        ends = [(self._at(*stations[0]), self._at(*stations[1]))]
        length, lying = abs(ends[0][1] - ends[0][0]), math.dist(link.anchor_a, link.anchor_b)
        given = lying if link.length is None else link.length
        limits = (min(given, lying), math.inf) if isinstance(link, mechanism.Prop) else (lying, lying)
        if isinstance(link, mechanism.Rope) and link.pulleys:
            built = self._resolved.mechanism
            route = Route(link, Placement(built, self._start))
            spans, length = route.trace(Placement(built, self._start + self._moves))
            stations, ends = [each[:2] for each in route.circles], [each[:2] for each in spans]
            limits = (route.trace(Placement(built, self._start))[1],) * 2
        elif isinstance(link, mechanism.Rope):
            limits = (-math.inf, max(given, lying))
        terms = []
        for (first, second), (start, end) in zip(itertools.pairwise(stations), ends, strict=True):
            along = cmath.rect(1, cmath.phase(end - start))
            terms += [_Term(first[0], self._at(*first), -along), _Term(second[0], self._at(*second), along)]
        yield (length, terms), limits

    def _corners_above_the_floor(self) -> Iterator[tuple[str, Point, float]]:
        """Each with the least height that it may have."""
        floor = self._resolved.machine.floor
        if floor is None:
            return
        for solid in self._resolved.solids:
            for local in solid.outline:
                corner = to_world(local, solid.body.position, solid.body.angle)
                if corner[1] > floor:
                    yield solid.body.name, corner, min(floor + solid.radius, corner[1])

    def _turned(self, body: str) -> float:
        return 0.0 if body == GROUND else float(self._moves[self._rows[body], 2])

    def _angle(self, joint: mechanism.Joint) -> float:
        return self._turned(joint.b) - self._turned(joint.a)

    def _axis(self, slot: mechanism.Slot) -> complex:
        return cmath.rect(1, cmath.phase(complex(*slot.axis)) + self._turned(slot.a))

    def _travel(self, slot: mechanism.Slot) -> float:
        gone = self._at(slot.b, slot.anchor) - self._at(slot.a, slot.anchor)
        return (gone / self._axis(slot)).real

    def _motion(self, body: str | None) -> Motion:
        row = self._rows.get(body or GROUND, self._rows.get(f"{body}:1"))
        if row is None:
            return STILL
        x, y, angle = self._moves[row].tolist()
        turn = cmath.rect(1, angle)
        return Motion(turn, self._centres[row] * (1 - turn) + complex(x, y))

    def _at(self, body: str, start: Point) -> complex:
        turn, shift, _ = self._motion(body)
        return turn * complex(*start) + shift

    def _machine(self) -> Machine:
        resolved, machine = self._resolved, self._resolved.machine
        if not self._moves.any():
            return machine
        carriers = {name: mount.body for name, mount in resolved.mounts.items()}
        items: list[Item] = [carried(part, self._motion(part.name)) for part in machine.all(Part)]
        for source, joint in zip(resolved.sources, resolved.mechanism.joints, strict=True):
            if isinstance(item := machine.named[source], joints.Joint):
                items.append(self._set_again(item, joint))
                if isinstance(item, joints.Anchored) and isinstance(item.anchor, str):
                    carriers[item.anchor] = joint.b if joint.b != GROUND else joint.a
        for rope in machine.all(joints.WoundRope):  # it leaves its drum where it did, however that turns
            if isinstance(rope.anchor_a, str):
                carriers[rope.anchor_a] = GROUND
        items += [carried(point, self._motion(carriers[point.name])) for point in machine.all(NamedPoint)]
        return put(machine, *(item for item in items if item != machine.named[item.name]))

    def _set_again(self, item: joints.Joint, joint: mechanism.Joint) -> joints.Joint:
        """Whatever a joint counts from the start is counted from the new start."""
        fields: dict[str, Any] = {}
        angle = self._angle(joint)
        if isinstance(joint, mechanism.Pin | mechanism.Slot):
            moved = self._travel(joint) if isinstance(joint, mechanism.Slot) else angle
            fields["stops"] = (min(joint.stops[0] - moved, 0.0), max(joint.stops[1] - moved, 0.0))
        elif isinstance(joint, mechanism.TorsionSpring):
            fields["rest_angle"] = joint.rest_angle - angle
        elif isinstance(joint, mechanism.Servo):
            fields["angle"] = joint.angle - angle
        elif isinstance(joint, mechanism.Link) and joint.length is None and joint in self._joints:
            lying = math.dist(joint.anchor_a, joint.anchor_b)
            now = abs(self._at(joint.b, joint.anchor_b) - self._at(joint.a, joint.anchor_a))
            is_straight = not any(getattr(joint, name, None) for name in ("pulleys", "drum_a", "drum_b"))
            if is_straight and abs(now - lying) > 1e-9 * self._size:
                fields["length"] = lying
        for trigger in joint.release:
            if isinstance(trigger, mechanism.AtAngle) and item.release:
                turned = self._turned(trigger.body) - self._turned(trigger.against)
                fields["release"] = replace(item.release, angle=trigger.angle - turned)
        return carried_joint(
            replace(item, **fields), self._motion(joint.a), self._motion(joint.b), self._motion
        )
