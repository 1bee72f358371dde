"""What the player steers: the speeds of drives, which are chosen afresh in each tick, and the hand."""

from math import inf

from sandbox.core.parameters import TICK
from sandbox.engines.rigid.island import TOUCHING, Island, Row
from sandbox.engines.rigid.model import NONE, Law, Measure, RowForm, Steering
from sandbox.engines.rigid.solver import along_solution, clear, push, require, solve
from sandbox.engines.rigid.vectors import ZERO, Vec, rotation_by
from sandbox.kernel.scalar import clamp, sqrt

_SERVO_GAIN = 40.0  # 1/s. Its last few degrees take a tenth of a second.
_BRAKING = 0.5  # the share of its torque that a servo counts on to stop in time. The rest is for its load.

_HAND_FREQUENCY = 18.0  # rad/s: it catches up with the pointer in about a fifth of a second
_HAND_DAMPING_RATIO = 0.7
_HAND_STRETCH = 1.2  # m. It pulls no harder from farther, so a pointer that jumps tears nothing apart.


def steer(island: Island, row: Row) -> None:
    form = row.form
    control = 1.0 if form.control == NONE else island.state.controls[form.control]
    row.speed = form.speed * control
    if form.steering is Steering.COASTING and control == 0.0:
        row.lower, row.upper = 0.0, 0.0
    elif form.steering is Steering.SERVO:
        error, fastest = form.swing * control - row.gap, form.speed
        if not form.is_unlimited and abs(error) > TOUCHING:
            fastest = min(
                fastest, sqrt(2.0 * _BRAKING * form.upper * _joined_mobility(island, row) * abs(error))
            )
        row.speed = clamp(_SERVO_GAIN * error, -fastest, fastest)
    elif form.steering is Steering.RAM:
        shortest, longest = form.stroke
        row.speed = clamp(row.speed, min(shortest - row.gap, 0.0) / TICK, max(longest - row.gap, 0.0) / TICK)


def _joined_mobility(island: Island, row: Row) -> float:
    """The acceleration that a unit force gives a row, with all that the joints make it move."""
    for body in island.bodies:
        body.free = ZERO
    push(island, row, 1.0)
    clear(island)
    for number, each in enumerate(island.joint_rows):
        if each.law is Law.EQUALITY:
            require(island, number, 0.0, -inf, inf, 0.0)
    solve(island, 0.0, 0.0)
    return max(along_solution(island, row), 0.0)


def hand_form(island: Island, direction: Vec) -> RowForm:
    """A spring and damper along one axis, from the pointer to the held point."""
    header = island.state.header
    pose = island.state.motions[int(header.held)].pose
    point = pose.linear + header.grip.turned(rotation_by(pose.angle))
    stretch = header.pointer - point
    return RowForm(
        Measure.OFFSET,
        Law.HAND,
        0,
        int(header.held),
        anchor_a=point + stretch * (_HAND_STRETCH / max(stretch.length, _HAND_STRETCH)),
        anchor_b=header.grip,
        direction=direction,
        lower=-inf,
        upper=inf,
        stiffness=header.hand_mass * _HAND_FREQUENCY * _HAND_FREQUENCY,
        damping=header.hand_mass * 2.0 * _HAND_DAMPING_RATIO * _HAND_FREQUENCY,
    )
