"""Each kind of joint, as rows and triggers."""

from collections.abc import Iterator, Sequence
from math import copysign, inf, isfinite

from sandbox.engines.rigid.frames import Frames
from sandbox.engines.rigid.model import NONE, Condition, Law, Measure, RowForm, Span, Steering, TriggerForm
from sandbox.engines.rigid.rope_rows import Ropes
from sandbox.engines.rigid.vectors import Vec
from sandbox.machines import mechanism as kinds
from sandbox.machines.mechanism import Joint, Mechanism

# An unlimited drive has the force to give the whole machine this acceleration, in m/s², at arm's length.
# With no limit at all, a drive that is jammed would have no solution.
_UNLIMITED_ACCELERATION = 1e4
_SHORTEST_RAM = 1e-3  # m


class JointRows:
    def __init__(self, mechanism: Mechanism, frames: Frames) -> None:
        self._frames, self._controls = frames, mechanism.controls
        self._unlimited = _UNLIMITED_ACCELERATION * sum(body.mass + body.inertia for body in mechanism.bodies)
        self.ropes = Ropes(frames)

    def rows(self, joint: Joint) -> Sequence[RowForm]:
        match joint:
            case kinds.Pin():
                rows = self._hinge(joint, joint.anchor)
                if joint.stops == kinds.UNLIMITED and not (joint.friction or joint.friction_radius):
                    return rows
                angle = self._angle(joint)
                rubbing = _friction(angle, joint.friction, joint.friction_radius, pressed_by=Span(0, 2))
                return [*rows, *_stops(angle, joint.stops, joint.restitution), *rubbing]
            case kinds.Weld():
                return [*self._hinge(joint, joint.anchor), self._angle(joint)]
            case kinds.Slot():
                return self._slot(joint)
            case kinds.Rope():
                return self.ropes.rows(joint)
            case kinds.Link():
                return self._link(joint)
            case kinds.Gear():
                carrier = self._frames.angle(joint.carrier)
                a, b = self._frames.angle(joint.a) - carrier, self._frames.angle(joint.b) - carrier
                number = self._frames.number(joint.carrier)
                return [
                    self._angle(joint)._replace(ratio=joint.ratio, carrier=number, rest=b - joint.ratio * a)
                ]
            case _:
                return [self._on_angle(joint)]

    def triggers(self, joint: Joint) -> Iterator[TriggerForm]:
        for condition, strength in (
            (Condition.FORCE, joint.strength),
            (Condition.TORQUE, joint.torque_strength),
        ):
            if strength < inf:
                yield TriggerForm(condition, strength, is_break=True)
        number, angle = self._frames.number, self._frames.angle
        for trigger in joint.release:
            match trigger:
                case kinds.OnControl(control):
                    yield TriggerForm(Condition.CONTROL, control=self._control(control))
                case kinds.AtTime(time):
                    yield TriggerForm(Condition.TIME, time)
                case kinds.AtAngle(body, turn, against):
                    value = angle(body) - angle(against) + turn
                    yield TriggerForm(
                        Condition.ANGLE, value, number(body), number(against), copysign(1, turn)
                    )
                case kinds.AtHeading(body, heading, least_speed, turning):
                    yield TriggerForm(Condition.HEADING, heading, number(body), 0, turning, least_speed)
                case kinds.AtLoad(force):
                    yield TriggerForm(Condition.FORCE, force)

    def _control(self, name: str | None) -> int:
        return NONE if name is None else self._controls.index(name)

    def _between(self, joint: Joint, measure: Measure, on_a: kinds.Point, on_b: kinds.Point) -> RowForm:
        frames = self._frames
        a, b = frames.number(joint.a), frames.number(joint.b)
        return RowForm(measure, Law.EQUALITY, a, b, frames.point(joint.a, on_a), frames.point(joint.b, on_b))

    def _hinge(self, joint: Joint, anchor: kinds.Point) -> list[RowForm]:
        row = self._between(joint, Measure.OFFSET, anchor, anchor)
        return [row._replace(direction=Vec(1.0, 0.0)), row._replace(direction=Vec(0.0, 1.0))]

    def _angle(self, joint: Joint) -> RowForm:
        frames = self._frames
        rest = frames.angle(joint.b) - frames.angle(joint.a)
        return RowForm(Measure.ANGLE, Law.EQUALITY, frames.number(joint.a), frames.number(joint.b), rest=rest)

    def _slot(self, joint: kinds.Slot) -> list[RowForm]:
        axis = self._frames.direction(joint.a, joint.axis)
        along = self._between(joint, Measure.TRAVEL, joint.anchor, joint.anchor)._replace(direction=axis)
        return [
            along._replace(direction=axis.left),
            *([self._angle(joint)] if isinstance(joint, kinds.Slider) else []),
            *_stops(along, joint.stops, joint.restitution),
            *_friction(along, joint.friction, joint.friction_coefficient, pressed_by=Span(0, 1)),
        ]

    def _link(self, joint: kinds.Link) -> list[RowForm]:
        length = (
            (Vec(*joint.anchor_b) - Vec(*joint.anchor_a)).length if joint.length is None else joint.length
        )
        distance = self._between(joint, Measure.DISTANCE, joint.anchor_a, joint.anchor_b)
        row = distance._replace(rest=length)
        match joint:
            case kinds.Prop():
                return [row._replace(law=Law.UNILATERAL)]
            case kinds.Spring():
                return [_spring(row, joint.stiffness, joint.damping, 0.0 if joint.pulls_only else inf)]
            case kinds.Actuator():
                stroke = max(joint.stops[0], _SHORTEST_RAM), joint.stops[1]
                ram = self._drive(distance, joint.speed, joint.force, joint.control, Steering.RAM)
                return [ram._replace(stroke=stroke), *_stops(distance, stroke, 0.0)]
            case _ if length == 0:  # a distance of zero has no direction
                return [
                    row._replace(measure=Measure.OFFSET, direction=Vec(*axis)) for axis in ((1, 0), (0, 1))
                ]
            case _:
                return [row]

    def _on_angle(self, joint: Joint) -> RowForm:
        row = self._angle(joint)
        match joint:
            case kinds.TorsionSpring():
                return _spring(
                    row._replace(rest=row.rest + joint.rest_angle), joint.stiffness, joint.damping, inf
                )
            case kinds.Ratchet():
                return row._replace(law=Law.FRICTION, sign=-1.0 if joint.clockwise else 1.0, upper=inf)
            case kinds.Motor():
                steering = Steering.COASTING if joint.coasts else Steering.FIXED
                return self._drive(row, joint.speed, joint.torque, joint.control, steering)
            case kinds.Servo():
                servo = self._drive(row, abs(joint.speed), joint.torque, joint.control, Steering.SERVO)
                return servo._replace(
                    rest=row.rest + joint.angle, swing=joint.swing if joint.control else 0.0
                )
            case _:
                raise TypeError(f"{type(joint).__name__} is not a kind of joint that can be run")

    def _drive(
        self, row: RowForm, speed: float, limit: float, control: str | None, steering: Steering
    ) -> RowForm:
        most = limit if limit < inf else self._unlimited
        return row._replace(
            law=Law.DRIVE,
            lower=-most,
            upper=most,
            speed=speed,
            control=self._control(control),
            steering=steering,
            is_unlimited=limit == inf,
        )


def _stops(row: RowForm, stops: tuple[float, float], restitution: float) -> list[RowForm]:
    return [
        row._replace(law=Law.UNILATERAL, sign=sign, rest=row.rest + stop, restitution=restitution)
        for sign, stop in zip((1.0, -1.0), stops, strict=True)
        if isfinite(stop)
    ]


def _friction(row: RowForm, dry: float, coefficient: float, pressed_by: Span) -> list[RowForm]:
    if not (dry or coefficient):
        return []
    return [
        row._replace(law=Law.FRICTION, lower=-dry, upper=dry, friction=coefficient, pressed_by=pressed_by)
    ]


def _spring(row: RowForm, stiffness: float, damping: float, upper: float) -> RowForm:
    return row._replace(law=Law.SPRING, stiffness=stiffness, damping=damping, lower=-inf, upper=upper)
