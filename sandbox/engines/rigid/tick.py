"""A tick of a whole mechanism: find its islands, and take each to the end of the tick by itself."""

from math import inf

from sandbox.core.parameters import TICK
from sandbox.engines.rigid.island import Island
from sandbox.engines.rigid.model import NONE, JointForm, Model
from sandbox.engines.rigid.partition import find_islands, root_of
from sandbox.engines.rigid.shapes import Frame, separation
from sandbox.engines.rigid.sleep import TICKS_TO_SLEEP, note_rest, wake_on_time
from sandbox.engines.rigid.smooth import integrate
from sandbox.engines.rigid.state import StateView
from sandbox.engines.rigid.steps import sweep
from sandbox.engines.rigid.time_stepping import step_to_end
from sandbox.engines.rigid.transfer import load_island, store_island
from sandbox.engines.rigid.vectors import rotation_by
from sandbox.engines.rigid.world import World
from sandbox.kernel.memory import Array

_LEAST_REACH = 0.004  # m: enough for a body at rest to start falling, or to be nudged
_ATTEMPTS = 6  # at a tick, as reaches are widened. The last one stands.
_CLEAR = 1e-4  # m of overlap, within which two bodies whose joint has parted start to collide

# The effort that Runge-Kutta may take in a tick, in solves × bodies. This is about 2 ms of one core.
_EFFORT = 16_000.0
_LEAST_SOLVES = 200.0  # for a linkage of any size: five steps
_SAVINGS, _INCOME = 8.0, 0.6  # in such ticks. Without contacts, quiet ticks save up for a singular pose.
_FALLBACK_TICKS = 8.0  # before Runge-Kutta is tried again


def run(world: World, states: Array[Array[float]]) -> int:
    """Tick on from the island's state into rows of `states`, and say how many were filled.

    It stops early when the log is half full.
    """
    state, log = world.island.state, world.island.log
    log.count = 0
    for number in range(len(states)):
        _tick(world)
        states[number][:] = state.numbers
        if 2 * log.count > len(log.entries):
            return number + 1
    return len(states)


def locate_bodies(world: World) -> None:
    """Take the island's state as the start of a tick."""
    world.before.numbers[:] = world.island.state.numbers
    world.first_entry = world.island.log.count
    for number, site in enumerate(world.sites):
        motion = world.before.motions[number]
        site.frame = Frame(motion.pose.linear, rotation_by(motion.pose.angle))
        site.reach = (
            0.0
            if number == 0
            else _LEAST_REACH + 1.5 * sweep(world.model.bodies[number], motion.velocity * TICK)
        )
        site.is_asleep = number == 0 or world.before.paces[number].quiet_ticks == TICKS_TO_SLEEP
        site.is_finished, site.work, site.heat = site.is_asleep, 0.0, 0.0


def add_up_energy(model: Model, state: StateView) -> None:
    header = state.header
    header.kinetic, header.gravity, header.elastic = 0.0, 0.0, 0.0
    for form, motion in zip(model.bodies, state.motions, strict=True):
        header.kinetic += 0.5 * motion.velocity.dot(motion.velocity.times(form.mass))
        header.gravity -= form.mass.x * model.gravity.dot(motion.pose.linear)
    for memory in state.joint_memories:
        header.elastic += memory.energy


def _tick(world: World) -> None:
    state = world.island.state
    wake_on_time(world.model, state)
    locate_bodies(world)
    if not all(site.is_asleep for site in world.sites):
        _clear_parted_joints(world)
        for attempt in range(1, _ATTEMPTS + 1):
            world.island.may_escape = attempt < _ATTEMPTS
            _wake_and_find_islands(world)
            if _advance_islands(world):
                break
        for site in world.sites:
            state.header.work += site.work
            state.header.heat += site.heat
        add_up_energy(world.model, state)
    state.header.ticks += 1.0


def _clear_parted_joints(world: World) -> None:
    for number, joint in enumerate(world.model.joints):
        is_parted = world.before.joints[number].parted_at < inf
        if is_parted and joint.stops_collisions and world.before.joint_memories[number].is_clear == 0.0:
            is_clear = float(_is_clear(world, joint))
            world.before.joint_memories[number].is_clear = is_clear
            world.island.state.joint_memories[number].is_clear = is_clear


def _is_clear(world: World, joint: JointForm) -> bool:
    """Whether its bodies overlap by no more than they can have sunk in since it parted, in the last tick."""
    model, a, b = world.model, world.model.bodies[joint.a], world.model.bodies[joint.b]
    velocity_a, velocity_b = world.before.motions[joint.a].velocity, world.before.motions[joint.b].velocity
    speed = (
        (velocity_b - velocity_a).linear.length
        + a.arm * abs(velocity_a.angle)
        + b.arm * abs(velocity_b.angle)
    )
    frame_a, frame_b = world.sites[joint.a].frame, world.sites[joint.b].frame
    for first in model.shapes[a.shapes.start : a.shapes.stop]:
        for second in model.shapes[b.shapes.start : b.shapes.stop]:
            if separation(model, first, frame_a, second, frame_b) < -_CLEAR - speed * TICK:
                return False
    return True


def _wake_and_find_islands(world: World) -> None:
    """Sleepers have no contacts among themselves, so the search is made again whenever one has woken."""
    has_woken = True
    while has_woken:
        find_islands(world)
        has_woken = False
        for root in range(1, len(world.sites)):
            if root_of(world, root) == root and not _is_finished(world, root):
                body = root
                while body != NONE:
                    has_woken = has_woken or world.sites[body].is_asleep
                    world.sites[body].is_asleep, world.sites[body].is_finished = False, False
                    body = world.sites[body].next_body


def _is_finished(world: World, root: int) -> bool:
    body = root
    while body != NONE and world.sites[body].is_finished:
        body = world.sites[body].next_body
    return body == NONE


def _advance_islands(world: World) -> bool:
    """Advance each island that is not finished, and say whether all of them now are."""
    island, are_finished = world.island, True
    for root in range(1, len(world.sites)):
        if world.sites[root].parent != root or world.sites[root].is_finished:
            continue
        load_island(world, root)
        _advance(island)
        for body in island.bodies:
            site = world.sites[body.number]
            site.is_finished, site.reach = not island.has_escaped, body.reach
            if island.has_escaped:  # what this attempt has learnt spares the next
                pace = world.before.paces[body.number]
                pace.fallback_ticks, pace.substeps = island.pace.fallback_ticks, island.pace.substeps
        if island.has_escaped:
            are_finished = False
        else:
            note_rest(island)
            store_island(island)
            world.sites[root].work, world.sites[root].heat = island.work, island.heat
    return are_finished


def _advance(island: Island) -> None:
    pace, effort = island.pace, _EFFORT / island.body_count
    if pace.fallback_ticks == 0.0:
        if island.has_contacts and island.state.header.ticks > 0.0:
            is_done = integrate(island, effort)
        else:
            effort = max(effort, _LEAST_SOLVES)
            is_done = integrate(island, (_SAVINGS - pace.debt) * effort)
            pace.debt += island.solves / effort
        pace.fallback_ticks = 0.0 if is_done else _FALLBACK_TICKS
    if pace.fallback_ticks > 0.0:
        pace.fallback_ticks, pace.step = pace.fallback_ticks - 1.0, TICK
        step_to_end(island)
    pace.debt = max(min(pace.debt, _SAVINGS) - _INCOME, 0.0)
