"""Sleep. An island that has been at rest for a while is left out of each tick, so its state does not change
by a bit. It wakes when something comes within reach, or when one of its joints has something to do.
"""

from math import inf

from sandbox.core.parameters import TICK
from sandbox.engines.rigid.island import Island
from sandbox.engines.rigid.model import Condition, Law, Model
from sandbox.engines.rigid.state import StateView
from sandbox.engines.rigid.vectors import ZERO

TICKS_TO_SLEEP = 60.0

_HELD_STILL = 1e-5  # m/s, where friction or a contact holds the island: under 4 cm an hour
_FREELY_STILL = 1e-12  # m/s, where nothing does: the smallest swing of a pendulum must go on


def note_rest(island: Island) -> None:
    """Count a tick of rest, or start again. An island that falls asleep is stopped dead."""
    is_held = any(
        row.force != 0.0 and (row.is_frictional or row.law is Law.UNILATERAL) for row in island.rows
    )
    limit = _HELD_STILL if is_held and (island.has_contacts or _has_friction(island)) else _FREELY_STILL
    is_quiet = not any(abs(row.speed) > _FREELY_STILL or row.law is Law.HAND for row in island.joint_rows)
    for body in island.bodies:
        size = island.model.bodies[body.number].size
        is_quiet = is_quiet and body.velocity.linear.length + size * abs(body.velocity.angle) < limit
    island.pace.quiet_ticks = min(island.pace.quiet_ticks + 1.0, TICKS_TO_SLEEP) if is_quiet else 0.0
    if island.pace.quiet_ticks == TICKS_TO_SLEEP:
        for body in island.bodies:
            body.velocity = ZERO


def _has_friction(island: Island) -> bool:
    return any(row.is_frictional and row.force != 0.0 for row in island.joint_rows)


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
