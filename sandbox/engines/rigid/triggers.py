"""The loads on joints, and the triggers on which they let go or break."""

from math import copysign, inf, pi

from sandbox.engines.rigid.forces import spring_energy
from sandbox.engines.rigid.island import Entry, Happening, Island, Member, Trigger
from sandbox.engines.rigid.measures import wrapped
from sandbox.engines.rigid.model import Condition, Measure
from sandbox.engines.rigid.state import Load
from sandbox.engines.rigid.vectors import ZERO
from sandbox.kernel.scalar import atan2

DUE = 1e-10  # the margin, in s or in rad, at which a trigger fires
_PER_LOAD = 1e-3  # the margin of a joint with no load. A load is only known to about 1e-7 of itself.
_NEARLY_WORST = (
    0.9  # overloads within this share of the worst break with it, and the rest may yet be relieved
)


def load_on(island: Island, member: Member) -> Load:
    total, tension = ZERO, 0.0
    for row in island.all_rows[member.rows.start : member.rows.stop]:
        if not row.is_live:
            continue
        if row.form.measure is Measure.ROPE:
            tension = max(tension, row.load)
        if row.form.is_reported:
            total += row.reaction * row.load
            if row.form.measure is Measure.DISTANCE:
                tension -= row.form.sign * row.load
    return Load(total.linear, total.angle, tension)


def record_loads(island: Island) -> None:
    for member in island.members:
        joint, load = island.state.joints[member.joint], load_on(island, member)
        joint.load = load
        joint.peak_force = max(joint.peak_force, load.size)
        joint.peak_torque = max(joint.peak_torque, abs(load.torque))


def margin(island: Island, trigger: Trigger, time: float) -> float:
    """How far a trigger is from firing. It falls smoothly through zero, so that the moment can be found."""
    form, member = trigger.form, island.all_members[trigger.member]
    if not member.is_intact:
        return inf
    match form.condition:
        case Condition.CONTROL:
            return inf if island.state.controls[form.control] == 0.0 else 0.0
        case Condition.TIME:
            return form.value - time
        case Condition.ANGLE:
            angle = island.body(form.body).pose.angle - island.body(form.against).pose.angle
            return form.sign * (form.value - angle)
        case Condition.HEADING:
            ahead = trigger.side * _turn_to_heading(island, trigger)
            is_fast = island.body(form.body).velocity.linear.length >= form.least_speed
            # Half a turn away, the angle jumps from π to −π without passing the heading.
            return ahead if trigger.side != 0.0 and is_fast and ahead > trigger.start - pi else inf
        case Condition.FORCE:
            return _spare(load_on(island, member).size, form.value)
        case _:
            return _spare(abs(load_on(island, member).torque), form.value)


def arm_triggers(island: Island) -> None:
    """Note where each trigger stands, before a step or an impact."""
    for trigger in island.triggers:
        if trigger.form.condition is Condition.HEADING:
            ahead = _turn_to_heading(island, trigger)
            side = copysign(1.0, ahead)
            is_moving = island.body(trigger.form.body).velocity.linear.length > 0.5 * trigger.form.least_speed
            trigger.side = side if is_moving and side * trigger.form.sign >= 0.0 else 0.0
            trigger.start = abs(ahead)
        else:
            trigger.start = margin(island, trigger, island.time)


def fire_triggers(island: Island) -> bool:
    """Part the joints whose triggers are due, but for those that wait on a load. Say whether any parted."""
    has_fired = False
    for trigger in island.triggers:
        if not is_on_load(trigger) and margin(island, trigger, island.time) <= DUE:
            _part(island, trigger)
            has_fired = True
    return has_fired


def shed_overloads(island: Island) -> bool:
    """Part the joints that are the most overloaded, and say whether there were any."""
    worst = inf
    for trigger in island.triggers:
        if is_on_load(trigger):
            worst = min(worst, margin(island, trigger, island.time))
    if worst > DUE:
        return False
    for trigger in island.triggers:
        if (
            is_on_load(trigger)
            and margin(island, trigger, island.time) <= DUE + min(worst, 0.0) * _NEARLY_WORST
        ):
            _part(island, trigger)
    return True


def is_on_load(trigger: Trigger) -> bool:
    return trigger.form.condition in (Condition.FORCE, Condition.TORQUE)


def _spare(load: float, limit: float) -> float:
    return _PER_LOAD * (1.0 - load / limit) if limit > 0.0 else 0.0


def _turn_to_heading(island: Island, trigger: Trigger) -> float:
    velocity = island.body(trigger.form.body).velocity
    return wrapped(trigger.form.value - atan2(velocity.y, velocity.x))


def _part(island: Island, trigger: Trigger) -> None:
    """The energy of a spring that parts becomes heat. The event follows the body that flies off."""
    member = island.all_members[trigger.member]
    form, joint = island.model.joints[member.joint], island.state.joints[member.joint]
    a, b = island.body(form.a), island.body(form.b)
    flier = a if form.b == 0 or 0.0 < a.mass.x < b.mass.x else b
    if trigger.form.condition is Condition.HEADING:
        flier = island.body(trigger.form.body)
    strength = trigger.form.value if is_on_load(trigger) else load_on(island, member).size
    if trigger.form.condition is Condition.FORCE:
        joint.peak_force = max(joint.peak_force, strength)
    if trigger.form.condition is Condition.TORQUE:
        joint.peak_torque = max(joint.peak_torque, strength)
    kind = Happening.BREAK if trigger.form.is_break else Happening.RELEASE
    point, velocity = b.place_of(form.anchor_b), flier.velocity.linear
    island.log.add(
        Entry(island.time, kind, form.a, form.b, member.joint, point, strength, velocity.length, velocity)
    )
    member.is_intact, joint.parted_at = False, island.time
    for row in island.all_rows[member.rows.start : member.rows.stop]:
        island.heat += spring_energy(row)
        row.is_live, row.is_closed, row.is_held = False, False, False
        row.force, row.load, row.given = 0.0, 0.0, 0.0
