"""Sleep. An island that has been at rest for a while is left out of each tick, so its state does not change
by a bit. It wakes when something comes within reach, or when one of its joints has something to do.
"""

from math import inf

from sandbox.core.parameters import TICK
from sandbox.engines.rigid.island import Body, Island
from sandbox.engines.rigid.model import Condition, Law, Measure, Model
from sandbox.engines.rigid.state import StateView
from sandbox.engines.rigid.triggers import DUE, margin
from sandbox.engines.rigid.vectors import ZERO, Triple

TICKS_TO_SLEEP = 60.0

_HELD_STILL = 1e-5  # m/s, where friction or a contact holds the island: under 4 cm an hour
_FREELY_STILL = 1e-12  # m/s, where nothing does: the smallest swing of a pendulum must go on


def note_rest(island: Island) -> None:
    """Count a tick of rest, or start again."""
    limit = _speed_of_rest(island)
    is_quiet = all(_speed(island, body, body.velocity) < limit for body in island.bodies)
    island.pace.quiet_ticks = island.pace.quiet_ticks + 1.0 if is_quiet else 0.0
    if island.pace.quiet_ticks >= TICKS_TO_SLEEP:
        _fall_asleep(island)


def sleep_if_balanced(island: Island) -> None:
    """Start asleep, if the accelerations that have just been solved for would leave it at rest anyway.

    So a castle is the same to the bit, however soon it is fired at.
    """
    limit, wait = _speed_of_rest(island), TICKS_TO_SLEEP * TICK
    if all(margin(island, trigger, 0.0) > DUE for trigger in island.triggers) and all(
        _speed(island, body, body.velocity) + wait * _speed(island, body, body.solution) < limit
        for body in island.bodies
    ):
        _fall_asleep(island)


def _fall_asleep(island: Island) -> None:
    island.pace.quiet_ticks = TICKS_TO_SLEEP
    for body in island.bodies:
        body.velocity = ZERO


def _speed(island: Island, body: Body, velocity: Triple) -> float:
    return velocity.linear.length + island.model.bodies[body.number].size * abs(velocity.angle)


def _speed_of_rest(island: Island) -> float:
    if any(abs(row.speed) > _FREELY_STILL or row.law is Law.HAND for row in island.joint_rows):
        return 0.0
    is_held = any(
        row.force != 0.0 and (row.is_frictional or row.form.measure is Measure.NORMAL) for row in island.rows
    )
    return _HELD_STILL if is_held else _FREELY_STILL


def wake_on_time(model: Model, state: StateView) -> None:
    """Wake what the clock is about to disturb: everything in a quake, and a latch that is due."""
    time = state.header.ticks * TICK
    if model.shaking.start < time + TICK and time < model.shaking.stop:
        for pace in state.paces:
            pace.quiet_ticks = 0.0
    for joint, joint_state in zip(model.joints, state.joints, strict=True):
        for trigger in model.triggers[joint.triggers.start : joint.triggers.stop]:
            if (
                trigger.condition is Condition.TIME
                and trigger.value < time + 2.0 * TICK
                and joint_state.parted_at == inf
            ):
                for body in model.indices[joint.bodies.start : joint.bodies.stop]:
                    state.paces[body].quiet_ticks = 0.0
