"""The geometry of rows: each one's gap, Jacobian, rate and bias, from the bodies' poses and velocities."""

from math import pi
from typing import NamedTuple

from sandbox.core.parameters import TICK
from sandbox.engines.rigid.island import Body, Island, Row
from sandbox.engines.rigid.model import NONE, Measure
from sandbox.engines.rigid.shapes import (
    AT_CORE,
    Feature,
    Frame,
    core_of,
    dip,
    facing_face,
    nearest_feature,
    seen_from,
)
from sandbox.engines.rigid.vectors import ORIGIN, Triple, Vec, rotation_by, wrench
from sandbox.kernel.scalar import atan2, clamp, floor, sqrt

_SHORTEST = 1e-9  # m: two points that are nearer have no direction between them
# A corner is shielded if an edge of its own dips under the plane of contact, as that edge must touch first.
# These are the sines from which that counts. A corner over a face may well swing down on it within a step.
_SHIELDED_FROM_FACE, _SHIELDED_FROM_CORNER = 0.5, 0.02


class Pair(NamedTuple):
    """A point of b against a point of a. The offset's second derivative is J a + `centripetal`."""

    arm_a: Vec
    arm_b: Vec
    offset: Vec
    velocity: Vec
    centripetal: Vec


class Reading(NamedTuple):
    """A measure along a direction: its value, its Jacobian for each body, and its bias."""

    value: float
    on_a: Triple
    on_b: Triple
    bias: float


def turn_bodies(island: Island) -> None:
    for body in island.bodies:
        body.rotation = rotation_by(body.pose.angle)


def measure_rows(island: Island, only_closed: bool = False) -> None:
    turn_bodies(island)
    for number, row in enumerate(island.rows):
        if only_closed and not row.is_closed:
            continue
        if row.form.measure is Measure.NORMAL:
            _measure_contact(island, row, island.all_rows[number + 1])
        elif row.form.measure is not Measure.TANGENT and row.is_live:
            _measure_joint(island, row)


def measure_rates(island: Island) -> None:
    """Bring the rates alone up to date, after the velocities have changed."""
    for row in island.rows:
        rate = 0.0
        for term in island.terms(row.terms):
            rate += term.jacobian.dot(island.all_bodies[term.body].velocity)
        row.rate = rate


def wrapped(angle: float) -> float:
    return angle - 2.0 * pi * floor(angle / (2.0 * pi) + 0.5)


def tangent_between(offset: Vec, widening: float) -> tuple[Vec, float]:
    """The direction u and the length L of a rope between two circles, whose signed radii differ by s.

    From centre to centre is L u + s u⊥.
    """
    square = offset.dot(offset)
    length = sqrt(max(square - widening * widening, 0.0))
    if length < _SHORTEST and square < _SHORTEST * _SHORTEST:
        return Vec(0.0, 1.0), _SHORTEST
    direction = (offset * length - offset.left * widening) * (1.0 / square)
    return direction, max(length, _SHORTEST)


def _pair(a: Body, anchor_a: Vec, b: Body, anchor_b: Vec) -> Pair:
    arm_a, arm_b = anchor_a.turned(a.rotation), anchor_b.turned(b.rotation)
    spin_a, spin_b = a.velocity.angle, b.velocity.angle
    return Pair(
        arm_a,
        arm_b,
        (b.pose.linear - a.pose.linear) + (arm_b - arm_a),
        (b.velocity.linear + arm_b.left * spin_b) - (a.velocity.linear + arm_a.left * spin_a),
        arm_a * (spin_a * spin_a) - arm_b * (spin_b * spin_b),
    )


def _offset(pair: Pair, direction: Vec) -> Reading:
    on_a, on_b = wrench(-direction, pair.arm_a), wrench(direction, pair.arm_b)
    return Reading(direction.dot(pair.offset), on_a, on_b, direction.dot(pair.centripetal))


def _travel(pair: Pair, direction: Vec, spin: float) -> Reading:
    """The direction turns with a, which adds a Coriolis and a centrifugal term."""
    value = direction.dot(pair.offset)
    bias = direction.dot(pair.centripetal) + spin * (2.0 * direction.cross(pair.velocity) - spin * value)
    return Reading(value, wrench(-direction, pair.arm_a + pair.offset), wrench(direction, pair.arm_b), bias)


def _distance(pair: Pair, direction: Vec, length: float) -> Reading:
    """The direction turns at (the speed across it) / length."""
    fixed, across = _offset(pair, direction), direction.cross(pair.velocity)
    return Reading(length, fixed.on_a, fixed.on_b, fixed.bias + across * across / length)


def _write(island: Island, row: Row, a: Body, b: Body, reading: Reading) -> None:
    sign, terms = row.form.sign, island.terms(row.terms)
    terms[0].jacobian, terms[1].jacobian = reading.on_a * sign, reading.on_b * sign
    row.gap, row.bias = sign * (reading.value - row.form.rest), sign * reading.bias
    row.rate = sign * (reading.on_a.dot(a.velocity) + reading.on_b.dot(b.velocity))
    row.reaction = Triple(sign * reading.on_b.x, sign * reading.on_b.y, 0.0)


def _measure_joint(island: Island, row: Row) -> None:
    a, b = island.all_bodies[row.form.a], island.all_bodies[row.form.b]
    if row.form.measure is Measure.ANGLE:
        _measure_angle(island, row)
    elif row.form.measure is Measure.ROPE:
        _measure_rope(island, row)
    else:
        pair = _pair(a, row.form.anchor_a, b, row.form.anchor_b)
        if row.form.measure is Measure.OFFSET:
            reading = _offset(pair, row.form.direction)
        elif row.form.measure is Measure.TRAVEL:
            reading = _travel(pair, row.form.direction.turned(a.rotation), a.velocity.angle)
        else:
            direction, length = tangent_between(pair.offset, 0.0)
            reading = _distance(pair, direction, length)
        _write(island, row, a, b, reading)


def _measure_angle(island: Island, row: Row) -> None:
    sign, ratio = row.form.sign, row.form.ratio
    shares = (-sign * ratio, sign, sign * (ratio - 1.0))  # of a, b and the carrier, if it has a term
    row.gap, row.rate, row.bias, row.reaction = -sign * row.form.rest, 0.0, 0.0, Triple(0.0, 0.0, sign)
    for number, term in enumerate(island.terms(row.terms)):
        body = island.all_bodies[term.body]
        term.jacobian = Triple(0.0, 0.0, shares[number])
        row.gap += shares[number] * body.pose.angle
        row.rate += shares[number] * body.velocity.angle


def _measure_rope(island: Island, row: Row) -> None:
    """The slack of a rope, with a term for each sheave.

    A stretch with the length L and the heading θ, between circles of signed radii r₁ and r₂, uses
    L + r₁ (θ − φ₁) + r₂ (φ₂ − θ) of rope, up to a constant, where φ is the angle of a circle's body. The φ of
    a pulley on the way cancels between its two stretches. A change of θ alone changes nothing, as what the
    stretch gains is wound off the circles. So the Jacobian is that of a distance between the centres.
    """
    first, terms = row.form.sheaves.start, island.terms(row.terms)
    sheaves = island.model.sheaves[first : row.form.sheaves.stop]
    row.gap, row.rate, row.bias = row.form.rest, 0.0, 0.0
    for number, sheave in enumerate(sheaves):
        winding = sheave.radius if number == 0 else -sheave.radius if number == len(sheaves) - 1 else 0.0
        terms[number].jacobian = Triple(0.0, 0.0, winding if sheave.grips else 0.0)
        row.gap += terms[number].jacobian.angle * island.body(sheave.body).pose.angle
    for number in range(len(sheaves) - 1):
        here, there = sheaves[number], sheaves[number + 1]
        pair = _pair(island.body(here.body), here.centre, island.body(there.body), there.centre)
        widening = there.radius - here.radius
        direction, length = tangent_between(pair.offset, widening)
        reading = _distance(pair, direction, length)
        terms[number].jacobian -= reading.on_a
        terms[number + 1].jacobian -= reading.on_b
        row.gap -= length
        row.bias -= reading.bias
        row.reaction = Triple(-direction.x, -direction.y, 0.0)
        if widening != 0.0:
            row.gap += widening * _heading(island, first + number, direction)
    for term in terms:
        row.rate += term.jacobian.dot(island.all_bodies[term.body].velocity)


def _heading(island: Island, sheave: int, direction: Vec) -> float:
    """The angle of a direction, within half a turn of what it was after the last step."""
    angle = atan2(direction.y, direction.x)
    return angle + 2.0 * pi * floor((island.state.headings[sheave] - angle) / (2.0 * pi) + 0.5)


def count_windings(island: Island) -> None:
    """Note the heading of each stretch of rope, so that whole turns round a sheave are not lost."""
    for row in island.joint_rows:
        for number in range(row.form.sheaves.start, row.form.sheaves.stop - 1):
            here, there = island.model.sheaves[number], island.model.sheaves[number + 1]
            offset = island.body(there.body).place_of(there.centre) - island.body(here.body).place_of(
                here.centre
            )
            direction, _ = tangent_between(offset, there.radius - here.radius)
            island.state.headings[number] = _heading(island, number, direction)


def _measure_contact(island: Island, row: Row, friction: Row) -> None:
    """The gap from a's nearest feature to b's corner, and the slip of their skins where they would touch."""
    model, a, b = island.model, island.all_bodies[row.form.a], island.all_bodies[row.form.b]
    shape, corner = model.shapes[row.contact.shape], model.vertices[row.contact.corner]
    core, frame = (
        core_of(model, shape),
        seen_from(Frame(a.pose.linear, a.rotation), Frame(b.pose.linear, b.rotation)),
    )
    feature = Feature(row.contact.face, False, 0.0)
    if row.contact.face == NONE:
        feature = nearest_feature(core, frame.place_of(corner.point))
        if feature.distance < AT_CORE and len(core) > 1:
            velocity = _pair(a, frame.place_of(corner.point), b, corner.point).velocity
            feature = facing_face(core, corner, frame, velocity.unturned(a.rotation))
    pair = _pair(a, core[feature.vertex].point, b, corner.point)
    spin, skin = a.velocity.angle, model.shapes[row.contact.corner_shape].radius
    if feature.is_corner:
        normal, length = tangent_between(pair.offset, 0.0)
        reading = _distance(pair, normal, length)
        arm_a = pair.arm_a + normal * shape.radius
        turning = -normal.cross(pair.velocity) / length * normal.dot(pair.velocity)
        shielding = _SHIELDED_FROM_CORNER + 2.0 * TICK * abs(b.velocity.angle - spin)
    else:
        normal = core[feature.vertex].normal.turned(a.rotation)
        if row.contact.face != NONE:
            pair = _over_face(
                pair,
                normal,
                (core[(feature.vertex + 1) % len(core)].point - core[feature.vertex].point).length,
            )
        reading = _travel(pair, normal, spin)
        arm_a = pair.arm_a + pair.offset - normal * skin
        turning = -spin * (2.0 * normal.dot(pair.velocity) + spin * normal.cross(pair.offset))
        shielding = _SHIELDED_FROM_FACE
    _write(island, row, a, b, reading)
    tangent, arm_b = normal.left, pair.arm_b - normal * skin
    bias = tangent.dot(pair.centripetal) + turning
    _write(island, friction, a, b, Reading(0.0, wrench(-tangent, arm_a), wrench(tangent, arm_b), bias))
    row.point, row.is_on_corner = b.pose.linear + arm_b, feature.is_corner
    row.is_live = row.contact.face != NONE or dip(corner, normal.unturned(b.rotation)) < shielding
    friction.is_live = row.is_live and friction.form.friction > 0.0


def _over_face(pair: Pair, normal: Vec, width: float) -> Pair:
    """Slide b's point along a face until it is over it: the deepest corner of an overlap may be far aside."""
    along = normal.cross(pair.offset)
    shift = normal.left * (clamp(along, 0.0, width) - along)
    return Pair(pair.arm_a, pair.arm_b + shift, pair.offset + shift, ORIGIN, ORIGIN)
