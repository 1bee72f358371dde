"""The latch tool, and the ghost that shows where a thrown weight will be let go."""

import cmath
import math
from dataclasses import replace
from typing import NamedTuple

from sandbox.app.screens.workshop.bench import Bench, Dimension, Drag, Pointer, Proposal
from sandbox.app.screens.workshop.footprints import Footprints
from sandbox.errors import InputError
from sandbox.machines import joints
from sandbox.machines.arranging import tidy
from sandbox.machines.edits import put, with_result
from sandbox.machines.fastening import point_named
from sandbox.machines.machine import Machine
from sandbox.machines.mechanism import GROUND, Point
from sandbox.machines.parts import NamedPoint, Part, Weight
from sandbox.machines.resolve import resolve
from sandbox.machines.settings import Result

_ON_A_KEY = joints.Release(key="enter")
_BEST_HEADING = math.pi / 4


class Throw(NamedTuple):
    """A latch that goes round a pivot on an arm, or on a sling that has none."""

    grip: Point
    pivot: Point | None

    def ghost(self, release: joints.Release) -> Point | None:
        """Where the grip will be when it lets go, if the arm alone decides that."""
        if self.pivot is None:
            return None
        pivot, arm = complex(*self.pivot), complex(*self.grip) - complex(*self.pivot)
        if release.heading is None:
            return None if release.angle is None else tidy(pivot + arm * cmath.rect(1, release.angle))
        return tidy(pivot + cmath.rect(abs(arm), release.heading - self.sense(release) * math.pi / 2))

    def sense(self, release: joints.Release) -> int:
        """1 for an anticlockwise swing."""
        if release.turning != "either":
            return 1 if release.turning == "anticlockwise" else -1
        return 1 if self.pivot and self.grip[0] > self.pivot[0] else -1


def throw_of(footprints: Footprints, latch: joints.Joint) -> Throw | None:
    machine = footprints.resolved.machine
    joint = footprints.joints.get(latch.name)
    footprint = footprints.of(latch.name)
    if not (joint and footprint):
        return None
    grip = footprint.points[-1]
    if isinstance(latch, joints.Link):
        return Throw(grip, None)
    return Throw(grip, _pivot(footprints, machine.named.get(joint.a.partition(":")[0]), grip))


def latch(bench: Bench, pointer: Pointer) -> Proposal:
    """A weight on an arm or a sling is let go as it flies up at 45°. Anything else is let go with Enter."""
    machine, snap = bench.machine, bench.snapper().snap(pointer.at)
    joint = bench.top(pointer.at, joints.Joint)
    if joint and joint.release:
        return Proposal(machine, (joint.name,))
    if snap.kind == "joint":
        point = point_named(machine, snap.target)
        machine, joint = _joint_at(bench, point) or (machine, joint)
    if joint is None:
        raise InputError("click a joint or a rope that should let go")
    machine = put(machine, joint := replace(joint, release=_ON_A_KEY))
    footprints = Footprints(resolve(machine))
    resolved, throw = footprints.joints.get(joint.name), throw_of(footprints, joint)
    if resolved and throw and isinstance(shot := machine.named.get(resolved.b), Weight):
        arm = machine.named.get(resolved.a.partition(":")[0])
        tip = getattr(resolved, "anchor_a", throw.grip)  # where a sling hangs, or else the shot itself
        if pivot := _pivot(footprints, arm, tip):
            machine = _throwing(machine, joint, shot, is_clockwise=tip[0] <= pivot[0])
    return Proposal(machine, (joint.name,))


def draw_release(bench: Bench, start: Point) -> Drag:
    placed = latch(bench, Pointer(start))
    assert placed.selection
    joint = placed.machine.named[placed.selection[0]]
    assert isinstance(joint, joints.Joint)
    throw = throw_of(Footprints(resolve(placed.machine)), joint)
    return aiming(placed.machine, joint, throw) if throw else lambda pointer: placed


def aiming(machine: Machine, joint: joints.Joint, throw: Throw) -> Drag:
    """A drag of the ghost of the arm, or with no arm of an arrow that points the way the shot should fly."""
    release = joint.release
    assert release

    def drag(pointer: Pointer) -> Proposal:
        origin = complex(*(throw.pivot or throw.grip))
        bearing = cmath.phase(complex(*pointer.at) - origin)
        is_by_angle = throw.pivot is not None and release.heading is None and release.angle is not None
        if is_by_angle:
            bearing -= cmath.phase(complex(*throw.grip) - origin)
        elif throw.pivot:
            bearing += throw.sense(release) * math.pi / 2
        step, typed = 15 if pointer.shift else 1, pointer.typed[0]
        degrees = round(math.degrees(math.remainder(bearing, math.tau)) / step) * step
        angle = math.radians(degrees) if typed is None else typed
        aimed = replace(release, angle=angle) if is_by_angle else replace(release, heading=angle, key=None)
        return Proposal(
            put(machine, replace(joint, release=aimed)), (joint.name,), (), (Dimension(angle, "rad"),)
        )

    return drag


def _joint_at(bench: Bench, point: NamedPoint) -> tuple[Machine, joints.Joint] | None:
    """What a latch at a point should part: a weight from its arm, a part from the ground, or a rope's end."""
    machine, parts = bench.machine, bench.holders(point.name)
    parts.sort(key=lambda name: isinstance(machine.named[name], Weight))
    if listed := [each for each in machine.all(joints.Anchored) if each.anchor == point.name]:
        return machine, listed[0]
    ends = [link for link in machine.all(joints.Link) if point.name in (link.anchor_a, link.anchor_b)]
    if len(parts) + point.ground < 2 and ends:
        link = ends[0]
        if (
            link.anchor_a == point.name
            and not getattr(link, "over", ())
            and not isinstance(link, joints.WoundRope)
        ):
            link = replace(link, a=link.b, b=link.a, anchor_a=link.anchor_b, anchor_b=link.anchor_a)
        return machine, link
    if not parts:
        return None
    if len(parts) == 1:  # a lone end is latched to the ground where it is
        machine = put(machine, replace(point, ground=True))
    kind = joints.Weld if point.weld else joints.Pin
    a = GROUND if point.ground or len(parts) == 1 else parts[0]
    return machine, kind(
        machine.fresh_name("latch"), a=a, b=parts[0 if a == GROUND else -1], anchor=point.name
    )


def _pivot(footprints: Footprints, arm: object, grip: Point) -> Point | None:
    """The joint that an arm most likely swings about: one on the ground, or else the busiest."""
    if not isinstance(arm, Part):
        return None
    machine, holders = footprints.resolved.machine, footprints.resolved.holders

    def bearers(point: str) -> tuple[bool, int]:
        others = [name for name in holders[point] if not isinstance(machine.named.get(name), Weight)]
        return GROUND in others, len(others)

    pivots = [name for name in arm.held if bearers(name)[1] > 1 and machine.place(name) != grip]
    return machine.place(max(pivots, key=bearers)) if pivots else None


def _throwing(machine: Machine, joint: joints.Joint, shot: Weight, is_clockwise: bool) -> Machine:
    """The shot's path is drawn and its range is measured, unless the machine has a range already."""
    release = joints.Release(
        heading=_BEST_HEADING if is_clockwise else math.pi - _BEST_HEADING,
        turning="clockwise" if is_clockwise else "anticlockwise",
    )
    machine = put(machine, replace(joint, release=release), replace(shot, trace=True))
    if any(result.measure == "range" for result in machine.all(Result)):
        return machine
    return with_result(machine, "range", shot.name)[0]
