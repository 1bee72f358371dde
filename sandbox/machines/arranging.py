"""Moving the items of a machine: shifting, turning and mirroring a selection, and reshaping by its points."""

import cmath
import math
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from sandbox.machines import joints
from sandbox.machines.bodywork import Bodywork
from sandbox.machines.edits import points_of, put
from sandbox.machines.joinery import parts_joined
from sandbox.machines.machine import Machine
from sandbox.machines.mechanism import Point
from sandbox.machines.parts import Bar, Block, Body, Item, NamedPoint, Outline, Part, PlacedPart, Terrain

_DECIMALS = 12  # that a moved coordinate keeps, so that 0.1 + 0.2 is saved as 0.3
_OTHER_WAY = {"clockwise": "anticlockwise", "anticlockwise": "clockwise", "either": "either"}


class Motion(NamedTuple):
    """The map z → turn × z + shift of the plane as complex numbers. A mirror takes the conjugate first."""

    turn: complex = 1
    shift: complex = 0
    mirrors: bool = False

    @classmethod
    def between(cls, start: Point, end: Point) -> "Motion":
        return cls(1, complex(*end) - complex(*start))

    @classmethod
    def about(cls, centre: Point, angle: float, growth: float = 1) -> "Motion":
        turn = cmath.rect(growth, angle)
        return cls(turn, complex(*centre) * (1 - turn))

    @classmethod
    def mirror(cls, x: float) -> "Motion":
        """Left for right, in an upright line."""
        return cls(-1, 2 * x, mirrors=True)

    def point(self, point: Point) -> Point:
        return tidy(self.turn * complex(point[0], -point[1] if self.mirrors else point[1]) + self.shift)

    def vector(self, vector: Point) -> Point:
        return vector if self.turn == 1 else self._replace(shift=0).point(vector)

    def angle(self, angle: float) -> float:
        return cmath.phase(self.turn) + (-angle if self.mirrors else angle)


STILL = Motion()


def tidy(point: complex) -> Point:
    return round(point.real, _DECIMALS) + 0.0, round(point.imag, _DECIMALS) + 0.0


def arranged(machine: Machine, names: Collection[str], motion: Motion) -> Machine:
    """With some items moved as one. Bars that join them to the rest stretch."""
    points = points_of(machine, names)
    bodywork, moving = Bodywork(machine), {*names, *points}
    moving |= {part.name for part in machine.all(Part) if part.placing and points.issuperset(part.placing)}

    def motion_of(name: str | None) -> Motion:
        return motion if name in moving else STILL

    items = [carried(machine.named[name], motion) for name in moving - points]
    for joint in machine.all(joints.Joint):
        a, b = parts_joined(bodywork, joint)
        if joint.name in moving or b in moving:
            is_inside = joint.name in moving or a in moving or not isinstance(joint, joints.Link)
            moved = carried_joint(joint, motion if is_inside else STILL, motion, motion_of)
            items.append(_mirrored(moved) if motion.mirrors and is_inside else moved)
        elif a in moving and isinstance(joint, joints.Link | joints.Slot):
            items.append(carried_joint(joint, motion, STILL, motion_of))
    places = {name: motion.point(machine.place(name)) for name in points}
    return _put_changes(machine, [*items, *_placed(machine, places, settled=moving)])


def reshaped(machine: Machine, places: Mapping[str, Point]) -> Machine:
    """With some named points at new places. What a stretched or shifted part carries goes with it."""
    return _put_changes(machine, list(_placed(machine, places)))


def carried(item: Item, motion: Motion) -> Item:
    """An item with its own coordinates moved. Those of its named points are theirs."""
    if motion == STILL:
        return item
    fields: dict[str, Any] = {}
    if isinstance(item, Part):
        fields = {
            "velocity": motion.vector(item.velocity),
            "spin": 0.0 - item.spin if motion.mirrors else item.spin,
        }
    if isinstance(item, PlacedPart | NamedPoint) and not isinstance(item.at, str):
        fields["at"] = motion.point(item.at)
    if isinstance(item, Outline | Terrain):
        fields["points"] = tuple(map(motion.point, item.points))
    if isinstance(item, Block):
        fields["angle"] = math.remainder(motion.angle(item.angle), math.pi)  # a box is the same upside down
    if isinstance(item, Body):
        fields |= {"position": motion.point(item.position), "angle": motion.angle(item.angle)}
        if item.shape and motion.mirrors:
            fields["shape"] = replace(item.shape, points=tuple((x, 0.0 - y) for x, y in item.shape.points))
    return replace(item, **fields)


def carried_joint(
    joint: joints.Joint, of_a: Motion, of_b: Motion, motion_of: Callable[[str | None], Motion]
) -> joints.Joint:
    """A joint whose plain coordinates have gone with its parts. `motion_of` gives that of a pulley's."""
    places = {"anchor": of_b, "anchor_a": of_a, "anchor_b": of_b, "centre": of_a, "centre_b": of_b}
    fields: dict[str, Any] = {
        name: motion.point(place)
        for name, motion in places.items()
        if motion != STILL and isinstance(place := getattr(joint, name, None), tuple)
    }
    if isinstance(joint, joints.Slot):
        fields["axis"] = of_a.vector(joint.axis)
    if isinstance(joint, joints.Rope):
        fields["over"] = tuple(
            replace(each, centre=motion_of(each.on).point(each.centre))
            if isinstance(each.centre, tuple)
            else each
            for each in joint.over
        )
    return replace(joint, **fields)


def _put_changes(machine: Machine, items: list[Item]) -> Machine:
    latest = {item.name: item for item in items}
    changes = [item for item in latest.values() if item != machine.named[item.name]]
    return put(machine, *changes) if changes else machine


def _placed(machine: Machine, places: Mapping[str, Point], settled: Collection[str] = ()) -> Iterator[Item]:
    """The points at their places, and those that follow. A point moves once, so that loops end."""
    places = dict(places)
    carriers = [part for part in machine.all(Part) if part.holds and part.name not in settled]
    while part := next((each for each in carriers if places.keys() & each.placing), None):
        carriers.remove(part)
        places = _following(machine, part, places) | places
    for name, place in places.items():
        point = machine.named[name]
        assert isinstance(point, NamedPoint)
        yield replace(point, at=place)


def _following(machine: Machine, part: Part, places: Mapping[str, Point]) -> dict[str, Point]:
    """Where the points of a part go, when one that places it has moved."""
    if not isinstance(part, Bar):
        motion = Motion.between(machine.place(part.held[0]), places[part.held[0]])
        return {name: motion.point(machine.place(name)) for name in part.holds}
    moved, other = part.ends if part.ends[0] in places else part.ends[::-1]
    braced = {point.name for point in machine.all(NamedPoint) if point.ground}
    braced = braced.union(*(bar.held for bar in machine.all(Bar) if bar is not part))
    pivots = [] if other in braced or other in places else [name for name in part.holds if name in braced]
    fixed = pivots[0] if pivots else other
    origin = complex(*machine.place(fixed))
    now = complex(*places.get(fixed, machine.place(fixed)))
    before, after = complex(*machine.place(moved)) - origin, complex(*places[moved]) - now
    turn = after / before if before and after else 1
    if pivots:  # a lever swings about its pivot, and only the arm that is dragged changes length
        turn /= abs(turn)
    motion = Motion(turn, now - turn * origin)
    return {name: motion.point(machine.place(name)) for name in (*part.holds, other) if name != fixed}


def _mirrored(joint: joints.Joint) -> joints.Joint:
    """A joint that does anticlockwise whatever it did clockwise."""
    fields: dict[str, Any] = {}
    match joint:
        case joints.Pin(stops=(low, high)):
            fields["stops"] = (0.0 - high, 0.0 - low)
        case joints.Motor():
            fields["speed"] = 0.0 - joint.speed
        case joints.Servo():
            fields |= {"angle": 0.0 - joint.angle, "swing": 0.0 - joint.swing}
        case joints.TorsionSpring():
            fields["rest_angle"] = 0.0 - joint.rest_angle
        case joints.Ratchet():
            fields["clockwise"] = not joint.clockwise
        case joints.Rope():
            fields["over"] = tuple(replace(each, clockwise=not each.clockwise) for each in joint.over)
    if release := joint.release:
        turned: dict[str, Any] = {"turning": _OTHER_WAY[release.turning]}
        if release.angle is not None:
            turned["angle"] = 0.0 - release.angle
        if release.heading is not None:
            turned["heading"] = math.remainder(math.pi - release.heading, math.tau)
        fields["release"] = replace(release, **turned)
    return replace(joint, **fields)
