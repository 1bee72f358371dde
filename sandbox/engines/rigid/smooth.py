"""The accurate integrator: Dormand and Prince's fifth-order Runge-Kutta method, from event to event.

Closed contacts are solved in every stage, so that rolling, sliding and cams keep the order of the method. The
work and the heat are integrated along with the motion. Each step ends with a projection.
"""

from math import copysign, inf, isfinite

from sandbox.core.parameters import TICK
from sandbox.engines.rigid.forces import accelerate_freely, elastic_force, free_powers, spring_force
from sandbox.engines.rigid.guards import first_crossed, guard_value, set_guards, time_to_event, tolerance_of
from sandbox.engines.rigid.impacts import LIVELY, is_struck, resolve_impact
from sandbox.engines.rigid.island import SLOW, STAGES, STILL, TOUCHING, Guard, Island, Row
from sandbox.engines.rigid.measures import count_windings, measure_rows
from sandbox.engines.rigid.model import NONE, Law, Measure
from sandbox.engines.rigid.projection import project_poses, project_velocities
from sandbox.engines.rigid.solver import along_solution, clear, push, require, solve
from sandbox.engines.rigid.steps import begin_step, close_touching_rows, has_escaped, take_back
from sandbox.engines.rigid.triggers import arm_triggers, fire_triggers, record_loads, shed_overloads
from sandbox.engines.rigid.vectors import ZERO, Triple
from sandbox.kernel.scalar import clamp, power
from sandbox.kernel.steppers import METHODS

_METHOD = METHODS["dopri5"]
# The last stage is the end of the step itself.
_FRACTIONS = (0.0, *(float(fraction) for fraction, _ in _METHOD.stages), 1.0)
_WEIGHTS = tuple(
    tuple(map(float, (*weights, *[0] * (STAGES - len(weights)))))
    for weights in ((), *(weights for _, weights in _METHOD.stages), _METHOD.weights)
)
_ERROR_WEIGHTS = tuple(map(float, _METHOD.error_weights))
_LAST = STAGES - 1

_TOLERANCE = 2e-10  # of a step, in m and rad for the island's heaviest body
# Where joints conflict in the stages, the true error is as large as its estimate, and not far smaller.
_TOLERANCE_IN_CONFLICT = 2e-12
_SOLVER_TOLERANCE = 1e-10
_SLOP = 1e-10  # m
_MOST_EVENTS = 24  # in a tick. More mean chatter, which time steps do better.
_SHORTEST_FLIGHT = 0.01  # s after a gentle bounce: that of a SLOW one under gravity
_GENTLEST = 1e-5  # m/s: the speed of rest, under which nothing bounces
_SHORTEST_STEP = 1e-12  # s
_SEARCHES = 12  # for the moment of an event. Three or four are usual.


def integrate(island: Island, allowance: float) -> bool:
    """Go on to the end of the tick. Give up, at the last good point, if it takes over `allowance` solves."""
    last_solve, events = island.solves + allowance, 0
    while island.left > 0.0:
        if any(_is_elastic_blow(row) for row in island.rows):
            events = 0
        if events > _MOST_EVENTS or island.solves > last_solve or not _prepare_step(island):
            return False
        planned = _planned_step(island)
        step = min(planned, time_to_event(island))
        begin_step(island)
        set_guards(island)
        taken, is_cut = _take_step(island, step, last_solve)
        if taken == 0.0:
            take_back(island)
            measure_rows(island)
            return False
        events += is_cut or step < planned
        _finish_step(island, taken)
        if has_escaped(island):
            break
    return True


def _is_elastic_blow(row: Row) -> bool:
    """Such blows do not die away, so however many there are, they are not chatter."""
    return row.form.restitution == 1.0 and row.is_live and row.gap < TOUCHING and row.slip < -SLOW


def find_loads(island: Island) -> bool:
    """The forces of this instant, with nothing struck and nothing let go. Say whether they converged."""
    close_touching_rows(island)
    _choose_modes(island)
    converged = _accelerate(island, 0, island.time)
    for row in island.rows:
        row.force = row.load
    return converged


def _prepare_step(island: Island) -> bool:
    """Deal with all that is due now, and find the first stage. Say whether the solves succeeded."""
    while True:
        arm_triggers(island)
        close_touching_rows(island)
        if any(is_struck(row) for row in island.rows):
            gentlest = _gentlest_bounce(island)
            for row in island.rows:
                row.approach = row.slip
            if not resolve_impact(island, _SOLVER_TOLERANCE, gentlest=gentlest):
                return False
            measure_rows(island)
        if fire_triggers(island):
            continue
        _choose_modes(island)
        if not _accelerate(island, 0, island.time):
            return False
        if not shed_overloads(island):
            record_loads(island)
            arm_triggers(island)
            return True


def _is_tapped(row: Row) -> bool:
    return (
        row.form.restitution > LIVELY
        and row.is_live
        and row.gap < TOUCHING
        and -SLOW <= row.slip < -_GENTLEST
    )


def _gentlest_bounce(island: Island) -> float:
    """The least speed at which a lively contact is to bounce now.

    Slow impacts are deadened to end a run of bounces, and there is such a run only where something presses
    the gap shut again. Pressed at an acceleration a, a bounce at v flies for 2 v / a. If that is long, as
    between two pucks, it is a real bounce however slow it is, and so is what it passes on.
    """
    if not any(_is_tapped(row) for row in island.rows):
        return SLOW
    for row in island.rows:
        row.is_closed = row.is_closed and not _is_tapped(row)
    _choose_modes(island)
    gentlest = SLOW
    if _accelerate(island, 0, island.time):
        for row in island.rows:
            if (
                _is_tapped(row)
                and 2.0 * row.slip < (along_solution(island, row) + row.bias) * _SHORTEST_FLIGHT
            ):
                gentlest = min(gentlest, max(-0.01 * row.slip, _GENTLEST))
    close_touching_rows(island)
    return gentlest


def _choose_modes(island: Island) -> None:
    """Open what is parting, and fix the direction of what slides, for the whole of a step."""
    for number, row in enumerate(island.rows):
        if row.law is Law.UNILATERAL and row.rate > STILL:
            row.is_closed = False
        if row.form.measure is Measure.TANGENT:
            row.is_closed = row.is_closed and island.all_rows[number - 1].is_closed
        slides = row.is_closed and row.is_frictional and abs(row.slip) > STILL
        row.sliding = copysign(1.0, row.slip) if slides and (row.slip > 0.0 or row.upper < inf) else 0.0
        row.multiplier = row.force


def _accelerate(island: Island, stage: int, time: float) -> bool:
    accelerate_freely(island, time)
    work, heat = free_powers(island, time)
    for row in island.joint_rows:
        if row.is_spring and row.is_live:
            push(island, row, spring_force(row))
    clear(island)
    for number, row in enumerate(island.rows):
        if row.is_closed and row.is_frictional:
            equation = require(island, number, -row.bias, row.lower, row.upper, row.multiplier)
            equation.friction, equation.sliding = row.form.friction, row.sliding
        elif row.is_closed and not row.is_spring:
            require(island, number, -row.bias, -inf if row.law is Law.EQUALITY else 0.0, inf, row.multiplier)
    converged = solve(island, 1.0, _SOLVER_TOLERANCE)
    for row in island.rows:
        row.load = spring_force(row) if row.is_spring and row.is_live else row.multiplier
        if row.law is Law.DRIVE or row.law is Law.HAND:
            work += row.load * row.rate
        elif row.law is Law.FRICTION:
            heat -= row.load * row.rate
        elif row.law is Law.SPRING and row.is_live:
            heat -= (row.load - elastic_force(row, row.gap)) * row.rate
    island.powers[stage] = (work, heat)
    for body, slopes in zip(island.bodies, island.slopes[1 : island.body_count], strict=True):
        slopes.velocities[stage], slopes.accelerations[stage] = body.velocity, body.solution
    return converged


def _planned_step(island: Island) -> float:
    """The step that the error allows, but never one that leaves a sliver of the tick."""
    if island.pace.step > 0.999 * island.left:
        return island.left
    return min(island.pace.step, 0.5 * island.left)


def _take_step(island: Island, step: float, last_solve: float) -> tuple[float, bool]:
    """Shorten a step until it is accurate and passes no event. Give it, or 0, and whether it was cut."""
    is_cut = False
    while step >= _SHORTEST_STEP or step == island.left:
        error = _try_step(island, step)
        if not isfinite(error):
            break
        growth = clamp(0.9 * power(max(error, 1e-5), -0.2), 0.2, 5.0)
        if error > 1.0:
            step *= growth
            island.pace.step = step
        else:
            island.pace.step = min(
                TICK, step * growth if growth < 1.0 else max(island.pace.step, step * growth)
            )
            crossed = first_crossed(island, island.time + step)
            while crossed != NONE and step > 0.0 and island.solves <= last_solve:
                step, is_cut = _locate(island, island.all_guards[crossed], step), True
                crossed = first_crossed(island, island.time + step)
            if crossed == NONE:
                return step, is_cut
            break
        if island.solves > last_solve:
            break
    return 0.0, False


def _try_step(island: Island, step: float) -> float:
    """Move to the end of a step, and give its error over the tolerance. It is infinite if a solve fails."""
    all_slopes, island.has_conflict = island.slopes[1 : island.body_count], False
    for stage in range(1, STAGES):
        for body, slopes in zip(island.bodies, all_slopes, strict=True):
            velocity, acceleration = ZERO, ZERO
            for earlier in range(stage):
                velocity += slopes.velocities[earlier] * _WEIGHTS[stage][earlier]
                acceleration += slopes.accelerations[earlier] * _WEIGHTS[stage][earlier]
            body.pose = body.start_pose + velocity * step
            body.velocity = body.start_velocity + acceleration * step
        measure_rows(island, only_closed=stage < _LAST)
        if not _accelerate(island, stage, island.time + _FRACTIONS[stage] * step):
            return inf
    error = 0.0
    for body, slopes in zip(island.bodies, all_slopes, strict=True):
        of_pose, of_velocity = ZERO, ZERO
        for stage in range(STAGES):
            of_pose += slopes.velocities[stage] * _ERROR_WEIGHTS[stage]
            of_velocity += slopes.accelerations[stage] * _ERROR_WEIGHTS[stage]
        x, y, spin = body.velocity
        relative = of_velocity.times(
            Triple(1.0 / (1.0 + abs(x)), 1.0 / (1.0 + abs(y)), 1.0 / (1.0 + abs(spin)))
        )
        if not isfinite(relative.dot(relative)):
            return inf
        error = max(error, of_pose.times(body.error_scale).largest, relative.times(body.error_scale).largest)
    return error * step / (_TOLERANCE_IN_CONFLICT if island.has_conflict else _TOLERANCE)


def _locate(island: Island, guard: Guard, step: float) -> float:
    """Move to where a guard reaches zero, and give that step, or 0 if it is not found.

    By the Illinois variant of false position. A guard that starts at zero must first be seen above it.
    """
    tolerance, last_moved = tolerance_of(guard), 0
    early, above = 0.0, guard.start
    late, below = step, guard_value(island, guard, island.time + step)
    for _ in range(_SEARCHES):
        share = above / (above - below) if tolerance < above < inf else 0.5
        step = early + share * (late - early)
        if not isfinite(_try_step(island, step)):
            break
        value = guard_value(island, guard, island.time + step)
        if abs(value) <= tolerance:
            return step
        if value > 0.0:
            early, above, below = step, value, 0.5 * below if last_moved < 0 else below
        else:
            late, below, above = step, value, 0.5 * above if last_moved > 0 else above
        last_moved = -1 if value > 0.0 else 1
    return 0.0


def _finish_step(island: Island, step: float) -> None:
    for stage in range(_LAST):
        work, heat = island.powers[stage]
        island.work += step * _WEIGHTS[_LAST][stage] * work
        island.heat += step * _WEIGHTS[_LAST][stage] * heat
    island.left -= step
    for row in island.rows:
        row.force = row.load
        is_pushing = row.equation != NONE and island.all_equations[row.equation].side == 0
        row.is_held = is_pushing and abs(row.slip) < SLOW  # or else it has just slid off a sharp edge
    project_poses(island, _SLOP, always=True)
    project_velocities(island)
    count_windings(island)
    shed_overloads(island)
    record_loads(island)
    fire_triggers(island)
    if island.left > 0.0:
        measure_rows(island)
