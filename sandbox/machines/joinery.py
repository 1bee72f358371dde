"""The joints of a mechanism: those that a machine lists, and those that its shared points imply."""

import math
from collections.abc import Iterator
from typing import Any

from sandbox.machines import joints, mechanism
from sandbox.machines.bodywork import Bodywork
from sandbox.machines.mechanism import GROUND, Point
from sandbox.machines.partition import Partition
from sandbox.machines.parts import Bar, NamedPoint, PlacedPart, Wheel

_RESOLVED: dict[type[joints.Joint], type[mechanism.Joint]] = {
    joints.Pin: mechanism.Pin,
    joints.Weld: mechanism.Weld,
    joints.Slot: mechanism.Slot,
    joints.Slider: mechanism.Slider,
    joints.Rod: mechanism.Rod,
    joints.Prop: mechanism.Prop,
    joints.Rope: mechanism.Rope,
    joints.WoundRope: mechanism.Rope,
    joints.Spring: mechanism.Spring,
    joints.Damper: mechanism.Spring,
    joints.Actuator: mechanism.Actuator,
    joints.TorsionSpring: mechanism.TorsionSpring,
    joints.Ratchet: mechanism.Ratchet,
    joints.Motor: mechanism.Motor,
    joints.Servo: mechanism.Servo,
    joints.Gear: mechanism.Gear,
    joints.Belt: mechanism.Gear,
}
_TURNING = {"either": 0, "clockwise": -1, "anticlockwise": 1}
_TOO_SHORT = 1e-9  # m: a link shorter than this has no direction


class IdleJointError(Exception):
    """A joint has nothing to act on as the machine stands. The rest of the machine runs without it."""


def parts_joined(bodywork: Bodywork, joint: joints.Joint) -> tuple[str, str]:
    """The parts a and b. Those that the joint leaves out are found from its named points."""
    a, b = joint.a, joint.b
    if isinstance(joint, joints.Link):
        drum = joint.centre if isinstance(joint, joints.WoundRope) else None
        a = a or _wheel_at(bodywork, drum) or bodywork.holder(joint.anchor_a)
        return a, b or bodywork.holder(joint.anchor_b)
    place = joint.anchor if isinstance(joint, joints.Anchored) else getattr(joint, "at", None)
    holders = bodywork.holders[place] if isinstance(place, str) else []
    moving = [name for name in holders if name not in (GROUND, a)] or [a or GROUND]
    if isinstance(joint, joints.Slot):
        return a or GROUND, b or moving[0]
    wheel = _wheel_at(bodywork, place)
    b = b or (wheel if wheel in moving and wheel else moving[-1])
    return a or next((name for name in holders if name != b), GROUND), b


def resolved_joint(bodywork: Bodywork, joint: joints.Joint) -> mechanism.Joint:
    """Fields that the two kinds share by name are copied, and places become coordinates."""
    machine, kind = bodywork.machine, _RESOLVED[type(joint)]
    a, b = parts_joined(bodywork, joint)
    if a == b and not (isinstance(joint, joints.Rope) and joint.over):
        raise IdleJointError(f"both its ends are on {'the ground' if a == GROUND else a}")
    given = vars(joint)
    fields: dict[str, Any] = {name: given[name] for name in given.keys() & kind.__dataclass_fields__}
    for name in {"anchor", "anchor_a", "anchor_b"} & fields.keys():
        fields[name] = machine.place(fields[name])
    place = given.get("anchor", given.get("at"))
    fields["a"] = bodywork.body_at(a, given.get("anchor_a", place))
    fields["b"] = bodywork.body_at(b, given.get("anchor_b", place))
    fields["release"] = tuple(_triggers(bodywork, joint.release, b)) if joint.release else ()
    if "key" in given:
        fields["control"] = given["key"]
    if isinstance(joint, joints.Gear):
        fields |= _gearing(bodywork, joint, a, b)
    if isinstance(joint, joints.Rope):
        fields |= _threading(bodywork, joint)
    result = kind(**fields)
    is_rigid = isinstance(result, mechanism.Rod | mechanism.Prop | mechanism.Actuator)
    if is_rigid and math.dist(fields["anchor_a"], fields["anchor_b"]) < _TOO_SHORT:
        raise IdleJointError("its ends are at one place, where a pin would serve")
    return result


def implied_joints(bodywork: Bodywork) -> Iterator[tuple[str, mechanism.Joint]]:
    """The joints that points, fixed parts and bars that can break imply, each after that item's name."""
    machine = bodywork.machine
    listed: dict[object, list[joints.Anchored]] = {}
    for joint in machine.all(joints.Anchored):
        listed.setdefault(joint.anchor, []).append(joint)
    for point in machine.all(NamedPoint):
        for implied in _joints_at(bodywork, point, listed.get(point.name, [])):
            yield point.name, implied
    for name, whole in bodywork.wholes.items():
        part, centre = whole.part, whole.body.position
        if part.fixed:
            body = bodywork.body_at(name)
            yield name, mechanism.Weld(name=f"{name}:fixed", a=GROUND, b=body, anchor=centre)
        if isinstance(part, Bar) and part.can_break:
            yield name, _between_halves(part, centre)


def _between_halves(bar: Bar, middle: Point) -> mechanism.Weld:
    """A force F stresses a section by F / (w d), and a torque T its surface by 6 T / (w² d)."""
    bending = bar.strength * bar.width / 6 if bar.torque_strength is None else bar.torque_strength
    a, b = f"{bar.name}:1", f"{bar.name}:2"
    return mechanism.Weld(
        name=bar.name, a=a, b=b, anchor=middle, strength=bar.strength, torque_strength=bending
    )


def _joints_at(
    bodywork: Bodywork, point: NamedPoint, listed: list[joints.Anchored]
) -> Iterator[mechanism.Joint]:
    """Join each holder to the first, unless the machine's own joints at the point have done so."""
    holders = list(bodywork.holders[point.name])
    joined = Partition()
    for joint in listed:
        a, b = parts_joined(bodywork, joint)
        if isinstance(joint, joints.Slot):
            holders = [name for name in holders if name != a]  # the point runs along that part
        else:
            joined.merge(a, b)
    for holder in holders[1:]:
        if joined.merge(holders[0], holder):
            fields: dict[str, Any] = {
                "name": f"{point.name}:at:{holder}",
                "a": bodywork.body_at(holders[0], point.at),
                "b": bodywork.body_at(holder, point.at),
                "anchor": point.at,
                "strength": point.strength,
            }
            yield mechanism.Weld(**fields) if point.weld else mechanism.Pin(**fields, friction=point.friction)


def _triggers(bodywork: Bodywork, release: joints.Release, b: str) -> Iterator[mechanism.Trigger]:
    part = bodywork.body_at(release.part or b)
    if release.key:
        yield mechanism.OnControl(release.key)
    if release.time is not None:
        yield mechanism.AtTime(release.time)
    if release.load is not None:
        yield mechanism.AtLoad(release.load)
    if release.angle is not None:
        yield mechanism.AtAngle(part, release.angle, bodywork.body_at(release.against or GROUND))
    if release.heading is not None:
        yield mechanism.AtHeading(part, release.heading, release.least_speed, _TURNING[release.turning])


def _gearing(bodywork: Bodywork, gear: joints.Gear, a: str, b: str) -> dict[str, Any]:
    first, second = (bodywork.machine.named.get(name) for name in (a, b))
    ratio = gear.ratio
    if ratio is None:
        assert isinstance(first, Wheel) and isinstance(second, Wheel)
        ratio = first.radius / second.radius * (1 if isinstance(gear, joints.Belt) else -1)
    near, far = _axle_holders(bodywork, a), _axle_holders(bodywork, b)
    shared = next((name for name in near if name in far and name not in (a, b)), None)
    # Axles on two bars of a rigid frame have no holder in common: the frame is whatever holds the first.
    carrier = shared or next((name for name in near if name not in (a, b)), GROUND)
    return {"ratio": ratio, "carrier": bodywork.body_at(gear.carrier or carrier)}


def _axle_holders(bodywork: Bodywork, name: str) -> list[str]:
    """The parts that share a part's axle: by its named point, by a pin, or by a pivot under a fixed part."""
    machine = bodywork.machine
    part = machine.named.get(name)
    if not isinstance(part, PlacedPart):
        return []

    def is_at_axle(place: str | Point) -> bool:
        return math.dist(machine.place(place), machine.place(part.at)) < _TOO_SHORT

    points = [part.at] if isinstance(part.at, str) else []
    points += [point for point in part.held if is_at_axle(point)]
    if part.fixed:
        points += [point.name for point in machine.all(NamedPoint) if point.ground and is_at_axle(point.at)]
    pinned = [parts_joined(bodywork, pin) for pin in machine.all(joints.Pin) if is_at_axle(pin.anchor)]
    holders = [holder for point in points for holder in bodywork.holders[point]]
    return holders + [holder for pair in pinned if name in pair for holder in pair]


def _threading(bodywork: Bodywork, rope: joints.Rope) -> dict[str, Any]:
    machine = bodywork.machine
    fields: dict[str, Any] = {"pulleys": tuple(_pulley(bodywork, each) for each in rope.over)}
    if isinstance(rope, joints.WoundRope):
        for name, centre, anchor in (("a", rope.centre, rope.anchor_a), ("b", rope.centre_b, rope.anchor_b)):
            if centre is not None:
                if math.dist(machine.place(centre), machine.place(anchor)) < _TOO_SHORT:
                    raise IdleJointError(f"its drum has no radius, as anchor_{name} is at the centre")
                fields[f"drum_{name}"] = machine.place(centre)
    return fields


def _pulley(bodywork: Bodywork, pulley: joints.Pulley) -> mechanism.Pulley:
    on = pulley.on or _wheel_at(bodywork, pulley.centre) or bodywork.holder(pulley.centre)
    part = bodywork.machine.named.get(on)
    centre = (
        bodywork.wholes[on].body.position if pulley.centre is None else bodywork.machine.place(pulley.centre)
    )
    radius = (part.radius if isinstance(part, Wheel) else 0.0) if pulley.radius is None else pulley.radius
    grips = pulley.grips and isinstance(part, Wheel) and radius > 0
    return mechanism.Pulley(bodywork.body_at(on, centre), centre, radius, pulley.clockwise, grips)


def _wheel_at(bodywork: Bodywork, place: object) -> str | None:
    """The last wheel whose axle is a named point."""
    holders = bodywork.holders[place] if isinstance(place, str) else []
    parts = (bodywork.machine.named.get(name) for name in reversed(holders))
    return next((part.name for part in parts if isinstance(part, Wheel) and part.at == place), None)
