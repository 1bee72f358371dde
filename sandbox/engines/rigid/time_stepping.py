"""The fallback: Moreau's midpoint time steps, for an island with too many events to find one by one.

A step solves once for its mean velocity, with the joints as they are half-way and each gap allowed to close
but no more. The poses move by that, and are projected. A second solve, as for an impact, gives the velocity
at the end. Springs are implicit. The method is of second order between impacts, and whatever energy it makes
or loses by itself shows in the ledger as drift.
"""

from math import inf

from sandbox.core.parameters import TICK
from sandbox.engines.rigid.forces import (
    accelerate_freely,
    elastic_force,
    free_powers,
    is_slack,
    kinetic_energy,
    potential_energy,
)
from sandbox.engines.rigid.impacts import book, require_impulse, resolve_impact
from sandbox.engines.rigid.island import SLOW, Body, Island, Row
from sandbox.engines.rigid.measures import count_windings, measure_rates, measure_rows
from sandbox.engines.rigid.model import Law, Measure
from sandbox.engines.rigid.projection import project_poses, shift_poses
from sandbox.engines.rigid.seams import look_ahead, release_passed
from sandbox.engines.rigid.solver import along_solution, clear, make_elastic, require, solve
from sandbox.engines.rigid.steps import begin_step, close_touching_rows, has_escaped, take_back
from sandbox.engines.rigid.triggers import (
    arm_triggers,
    fire_triggers,
    is_on_load,
    margin,
    record_loads,
    shed_overloads,
)
from sandbox.kernel.scalar import sqrt

_SOLVER_TOLERANCE = 1e-6
_SLOP = 1e-5  # m: a contact within this of touching is resting, and needs no projection
_MOST_OPENING = 1e-5  # m that a step may open a joint by, before projection
_HARMLESS_OPENING = 1e-7  # m: its square is far below the softness of the joints
_MOST_SINKING = 1e-3  # m that it may sink a contact by
_MOST_SOFT_SINKING = 1e-2  # m, if its solve was cut short, which a shorter step would hardly mend
_MOST_SUBSTEPS, _MOST_FOR_SINKING = 64.0, 4.0
_SHORTEST_STEP = TICK / 32.0  # that quivering, springs or speed can ask for
_QUIVER_PHASE = 0.5  # rad of the fastest vibration in a step
_CORNER_TRAVEL = 0.02  # m that a step may always go past a corner
_MOST_TURN, _SHORTEST_TURN = 0.6, TICK / 64.0  # rad and s
_NO_ENERGY = 1e-6  # J
_LATE = 1e-6  # s by which a trigger may fire late


def step_to_end(island: Island) -> None:
    """Go on to the end of the tick."""
    longest = TICK
    while island.left > 0.0:
        arm_triggers(island)
        fire_triggers(island)
        step = min(TICK / island.pace.substeps, _longest_step(island), longest)
        step = island.left / (int(0.999 * island.left / step) + 1)
        begin_step(island)
        work, heat = island.work, island.heat
        allowed, converged = _move(island, step)
        if _was_misled(island, allowed):
            for row in island.rows:
                row.force = 0.0
            longest = 0.5 * step
        elif has_escaped(island):
            return
        else:
            longest = _shorter_step(island, step, _MOST_SINKING if converged else _MOST_SOFT_SINKING)
        if longest == TICK and not _breaks_something(island, step):
            _finish_step(island, step, allowed)
            island.heat = max(island.heat, heat)
            continue
        island.work, island.heat = work, heat
        if longest == TICK:
            shed_overloads(island)
        take_back(island)
        measure_rows(island)
        for row in island.rows:
            row.given, row.load = 0.0, row.start_load


def _longest_step(island: Island) -> float:
    """A step that follows the fastest vibration, and does not hit the tangent plane of a corner it clears.

    A light link under a great pull quivers at √(pull × arm / inertia).
    """
    for body in island.bodies:
        body.pull = 0.0
    square, longest = 0.0, TICK
    for row in island.joint_rows:
        a, b = island.all_bodies[row.form.a], island.all_bodies[row.form.b]
        a.pull += abs(row.force) * row.form.anchor_a.length
        b.pull += abs(row.force) * row.form.anchor_b.length
        if row.is_spring and row.is_live:
            ringing = row.form.stiffness * island.mobility(row)
            row.is_stiff = ringing * _SHORTEST_STEP * _SHORTEST_STEP > 1.0
            square = max(square, ringing)
    for body in island.bodies:
        square = max(square, body.pull * body.inverse_mass.angle)
    if square > 0.0:
        longest = _QUIVER_PHASE / sqrt(square)
    for number in range(island.joint_row_count, island.row_count, 2):
        row, across = island.all_rows[number], abs(island.all_rows[number + 1].rate)
        if row.is_live and row.is_on_corner and row.gap + row.rate * TICK < 0.0 and across > 0.0:
            longest = min(longest, max(0.3 * (row.gap + row.form.rest), _CORNER_TRAVEL) / across)
    turning = min(_turning_time(island, body, body.velocity.angle) for body in island.bodies)
    return min(max(longest, _SHORTEST_STEP), turning)


def _move(island: Island, step: float) -> tuple[float, bool]:
    """Solve for the mean velocity, and move by it.

    Give the kinetic energy that the forces account for, and whether the solve converged.
    """
    half, allowed = 0.5 * step, kinetic_energy(island)
    look_ahead(island, step, 2.0 * _SLOP)
    for row in island.rows:
        row.approach, row.start_load = row.slip, row.load
        is_open = row.form.measure is Measure.NORMAL and (row.rate < -SLOW or row.gap > _SLOP or row.is_ahead)
        row.is_closed = row.is_live and not is_open
    for body in island.bodies:
        body.pose += body.velocity * half
    measure_rows(island, only_closed=True)
    if _may_lock(island):
        shift_poses(island, 0, with_contact=False)
        measure_rows(island, only_closed=True)
    accelerate_freely(island, island.time + half, lag=half)
    for body in island.bodies:
        body.free = body.velocity + body.free * half
    clear(island)
    for number, row in enumerate(island.rows):
        if row.is_live and row.is_spring:
            _require_spring(island, number, half)
        elif row.is_live:
            room = max(row.start_gap, 0.0) if row.law is Law.UNILATERAL else 0.0
            require_impulse(island, number, row.speed - room / step, half, half * row.force)
    converged = solve(island, 0.1, _SOLVER_TOLERANCE)
    for row in island.rows:
        row.given = 2.0 * row.multiplier
        if row.is_stiff:
            row.aim = row.start_gap + step * along_solution(island, row)
        if row.given != 0.0 or row.is_spring:
            allowed += _book_step(island, row, step)
    work, heat = free_powers(island, island.time + half, lag=half)
    island.work += work * step
    island.heat += heat * step
    for body in island.bodies:
        allowed += 2.0 * (body.free - body.velocity).times(body.mass).dot(body.solution)
        body.pose = body.start_pose + body.solution * step
        body.velocity = body.solution * 2.0 - body.start_velocity
    measure_rows(island)
    return allowed, converged


def _may_lock(island: Island) -> bool:
    """Whether a loop is open enough for a joint that is redundant only when closed to take a freedom away."""
    return any(island.model.joints[member.joint].closes_loop for member in island.members) and any(
        row.law is Law.EQUALITY and abs(row.gap) > _HARMLESS_OPENING for row in island.joint_rows
    )


def _require_spring(island: Island, number: int, half: float) -> None:
    """Half-way through the step its gap will be the present one + half × (J x − the present rate).

    A stiff one would ring on for ever. It takes the force of the step's end, by Euler's backward method.
    """
    row = island.all_rows[number]
    stiffness, damping = row.form.stiffness, 0.0 if is_slack(row) else row.form.damping
    equation = require(island, number, 0.0, row.lower * half, row.upper * half, 0.0)
    gap, lead = (row.start_gap, 2.0 * half) if row.is_stiff else (row.gap - half * row.rate, half)
    make_elastic(equation, half * (lead * stiffness + damping), -half * stiffness * gap)


def _book_step(island: Island, row: Row, step: float) -> float:
    """Enter a row's work or heat, and give the energy that it has rightly added to the bodies."""
    rate = along_solution(island, row)
    book(island, row, row.given * rate)
    if row.law is Law.SPRING and row.is_live and row.form.damping > 0.0 and not row.is_stiff:
        elastic = elastic_force(row, row.gap + 0.5 * step * (rate - row.rate))
        island.heat -= (row.given - elastic * step) * rate
    return row.given * rate if row.is_spring else max(row.given * row.speed, 0.0)


def _was_misled(island: Island, allowed: float) -> bool:
    """Whether the step has doubled the energy, as it can by starting from the huge forces of a wedge."""
    return kinetic_energy(island) > 2.0 * allowed + _NO_ENERGY and any(
        row.force != 0.0 for row in island.rows
    )


def _turning_time(island: Island, body: Body, spin: float) -> float:
    """How long the corners of a body go nearly straight, as its contacts suppose."""
    if not island.has_contacts or island.model.bodies[body.number].arm == 0.0 or spin == 0.0:
        return inf
    return max(_MOST_TURN / abs(spin), _SHORTEST_TURN)


def _shorter_step(island: Island, step: float, sinking: float) -> float:
    """A shorter step to take instead, if this one has strayed or passed a trigger. Otherwise a tick."""
    if any(0.99 * step > _turning_time(island, body, body.solution.angle) for body in island.bodies):
        return 0.5 * step
    pace, straying = island.pace, 0.0
    for row in island.rows:
        if row.is_live and row.law is Law.EQUALITY:
            straying = max(straying, abs(row.gap) / _MOST_OPENING)
        elif row.is_live and row.law is Law.UNILATERAL and pace.substeps < _MOST_FOR_SINKING:
            straying = max(straying, (min(row.start_gap, 0.0) - row.gap) / sinking)
    if straying > 1.0 and pace.substeps < _MOST_SUBSTEPS:
        pace.substeps *= 2.0
        return 0.5 * step
    if straying < 0.05 and pace.substeps > 1.0:
        pace.substeps *= 0.5
    for trigger in island.triggers:
        now = 0.0 if is_on_load(trigger) else margin(island, trigger, island.time + step)
        if now < 0.0 < trigger.start and step * now / (now - trigger.start) > _LATE:
            return max(step * trigger.start / (trigger.start - now), 0.5 * _LATE)
    return TICK


def _breaks_something(island: Island, step: float) -> bool:
    """Bring the loads up to date. They follow the forces with a lag of a tick, which spreads any blow."""
    for row in island.joint_rows:
        row.load += (row.given - row.load * step) / TICK
    return any(is_on_load(each) and margin(island, each, island.time) < 0.0 for each in island.triggers)


def _repay(island: Island, lift: float, allowed: float) -> None:
    """Take the energy that the projection has added out of the speed that the step has gained.

    A taut linkage can sag in each step and be lifted back, and would otherwise speed up as if it fell.
    """
    kinetic, earlier = kinetic_energy(island), 0.0
    for body in island.bodies:
        earlier += 0.5 * body.start_velocity.dot(body.start_velocity.times(body.mass))
    owed = min(lift, kinetic - max(earlier, allowed - lift))
    if owed > 0.0:
        for body in island.bodies:
            body.velocity *= sqrt(1.0 - owed / kinetic)
        measure_rates(island)


def _finish_step(island: Island, step: float, allowed: float) -> None:
    island.left -= step
    release_passed(island, _SLOP)
    for row in island.rows:
        row.is_held = row.law is Law.UNILATERAL and row.given > 0.0
    unprojected = potential_energy(island)
    project_poses(island, _SLOP)
    close_touching_rows(island)
    resolve_impact(island, _SOLVER_TOLERANCE, step, allowed)
    _repay(island, potential_energy(island) - unprojected, allowed)
    count_windings(island)
    record_loads(island)
    fire_triggers(island)
