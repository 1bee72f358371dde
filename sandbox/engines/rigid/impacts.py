"""Impacts: the jump to velocities that agree with everything that touches.

Newton's law of restitution holds at each contact that is struck, with Coulomb's law on the impulses. An
impulse Λ changes the kinetic energy by Λ × the mean of its row's rates before and after, and the ledger
takes its work and heat from that.
"""

from math import inf

from sandbox.core.parameters import TICK
from sandbox.engines.rigid.forces import kinetic_energy
from sandbox.engines.rigid.island import SLOW, STILL, Entry, Happening, Island, Row
from sandbox.engines.rigid.measures import measure_rates
from sandbox.engines.rigid.model import NONE, Law, Measure
from sandbox.engines.rigid.solver import BARELY, along_solution, clear, make_elastic, push, require, solve
from sandbox.engines.rigid.triggers import record_loads, shed_overloads
from sandbox.kernel.scalar import clamp, sqrt

LIVELY = 0.5  # the restitution from which a contact passes a blow on, and does not share it
# A wedge has great impulses that cancel, but no longer do when they are taken back at the end of the step.
# If that adds this share to the kinetic energy, they are left as they were given.
_WEDGED = 0.01
_TRAPPED = 0.9  # of a bounce. A solve that is only cut short comes nearer than this.
_ROUNDS_OF_WORK = 20_000  # solves × bodies, after which a blow is passed on no further


def is_struck(row: Row) -> bool:
    """Whether a closed row is moving in a way that only an impulse can put right."""
    if not row.is_closed or row.is_spring:
        return False
    if row.form.is_unlimited and row.upper > 0.0:
        return abs(row.slip) > STILL
    return row.slip < -STILL and (row.law is Law.UNILATERAL or (row.is_frictional and row.upper == inf))


def require_impulse(island: Island, number: int, target: float, duration: float, guess: float) -> None:
    """Ask for a row's rate, with such impulses as its law allows in a time."""
    row = island.all_rows[number]
    if row.is_frictional:
        time = max(duration, TICK) if row.form.is_unlimited else duration
        upper = inf if row.upper == inf else row.upper * time
        require(island, number, target, row.lower * time, upper, guess).friction = row.form.friction
    else:
        require(island, number, target, -inf if row.law is Law.EQUALITY else 0.0, inf, guess)


def resolve_impact(
    island: Island, tolerance: float, duration: float = 0.0, allowed: float = 0.0, gentlest: float = SLOW
) -> bool:
    """Solve the closed rows, from each one's `approach`. Say whether that was done without making energy.

    At the end of a time step of some `duration`, the impulses `given` in it may be taken back, and the
    kinetic energy that is `allowed` is what the step's forces can account for.

    A lively contact that is not itself struck sits a round out. So a blow travels along a row of balls from
    one to the next, as it does in Newton's cradle. It is struck if it closes faster than `gentlest`.
    """
    for row in island.rows:
        row.least_blow = gentlest if row.form.restitution > LIVELY else SLOW
    began, is_first = island.solves, True
    while True:
        may_bounce = (island.solves - began) * island.body_count < _ROUNDS_OF_WORK
        bounces = may_bounce and any(_bounces(row) for row in island.rows)
        if duration == 0.0:
            allowed = kinetic_energy(island)
        _solve_round(island, tolerance, duration, bounces, 1.0)
        if bounces and any(_is_trapped(island, row) for row in island.rows):
            _solve_round(island, tolerance, duration, bounces, 0.0)
        elif bounces and _excess(island, allowed) > 0.0:
            _tame(island, tolerance, duration, allowed)
        if _excess(island, allowed) > _WEDGED * allowed:
            if duration == 0.0:
                return False
            for row in island.rows:
                row.force, row.given = row.given / duration, 0.0
            duration = 0.0
            continue
        _slow_down(island, allowed)
        if duration == 0.0 and _breaks_something(island):
            continue
        is_waiting = bounces and any(_sits_out(row) for row in island.rows)
        _apply(island, duration, is_first)
        if not is_waiting:
            return True
        duration, is_first = 0.0, False


def _bounces(row: Row) -> bool:
    return row.is_closed and row.form.restitution > 0.0 and row.approach < -row.least_blow


def _is_trapped(island: Island, row: Row) -> bool:
    """Whether it has fallen well short of its bounce, as it must if something else bars the way back."""
    return _bounces(row) and along_solution(island, row) < -_TRAPPED * row.form.restitution * row.approach


def _sits_out(row: Row) -> bool:
    return row.is_closed and row.form.restitution > LIVELY and row.approach >= -row.least_blow


def _solve_round(island: Island, tolerance: float, duration: float, bounces: bool, liveliness: float) -> None:
    for body in island.bodies:
        body.free = body.velocity
    for row in island.rows:
        if row.given != 0.0 and _may_take_back(row):
            push(island, row, -row.given)
    clear(island)
    for number, row in enumerate(island.rows):
        if row.is_stiff and row.given != 0.0:
            equation = require(island, number, 0.0, -inf, row.upper - row.given, 0.0)
            make_elastic(equation, row.form.stiffness * duration * duration, 0.0)
        if not row.is_closed or row.is_spring or (bounces and _sits_out(row)):
            continue
        if row.form.measure is Measure.TANGENT and island.all_rows[number - 1].equation == NONE:
            continue
        target, guess = row.speed, row.given
        if bounces and _bounces(row):
            target = -liveliness * row.form.restitution * row.approach
        if row.law is Law.UNILATERAL and row.approach < -STILL:
            guess = max(guess, BARELY)
        require_impulse(island, number, target, duration, guess)
    solve(island, 0.1, tolerance)


def _may_take_back(row: Row) -> bool:
    """A joint needs no taking back, as it can pull as well as push."""
    return not (row.law is Law.EQUALITY or row.is_spring)


def _excess(island: Island, allowed: float) -> float:
    """The kinetic energy of the solution, over what is allowed and what drives have put in."""
    energy = -allowed * (1.0 + 1e-12)
    for body in island.bodies:
        energy += 0.5 * body.solution.dot(body.solution.times(body.mass))
    for row in island.joint_rows:
        energy -= max((row.multiplier - row.given) * row.speed, 0.0)
    return energy


def _tame(island: Island, tolerance: float, duration: float, allowed: float) -> None:
    """Newton's law with friction can make energy. Go only so far from the dead impact as makes none.

    The energy at a share s of the way is the dead impact's + s × `slope` + s² × `curvature` / 2.
    """
    for body in island.bodies:
        body.lively = body.solution
    for row in island.rows:
        row.lively = row.multiplier
    _solve_round(island, tolerance, duration, True, 0.0)
    slope, curvature = 0.0, BARELY
    for body in island.bodies:
        momentum = (body.lively - body.solution).times(body.mass)
        slope += momentum.dot(body.solution)
        curvature += momentum.dot(body.lively - body.solution)
    root = sqrt(max(slope * slope - 2.0 * curvature * _excess(island, allowed), 0.0))
    share = clamp((root - slope) / curvature, 0.0, 1.0)
    for body in island.bodies:
        body.solution += (body.lively - body.solution) * share
    for row in island.rows:
        row.multiplier += (row.lively - row.multiplier) * share


def _slow_down(island: Island, allowed: float) -> None:
    """Scale away what little energy has been made, as by a solve that was cut short."""
    excess = _excess(island, allowed)
    if excess > 0.0:
        share = sqrt(max(allowed, 0.0) / (max(allowed, 0.0) + excess))
        for body in island.bodies:
            body.solution *= share


def _breaks_something(island: Island) -> bool:
    """A blow between rigid bodies has no force of its own. It counts as its impulse, spread over a tick."""
    for row in island.joint_rows:
        row.load += row.multiplier / TICK
    if not shed_overloads(island):
        record_loads(island)
        return False
    for row in island.joint_rows:
        row.load -= row.multiplier / TICK
    return True


def _apply(island: Island, duration: float, is_first: bool) -> None:
    heat = island.heat
    for body in island.bodies:
        body.velocity = body.solution
    for row in island.rows:
        added = row.multiplier - row.given if _may_take_back(row) else row.multiplier
        book(island, row, added * 0.5 * (row.rate + along_solution(island, row)))
        impulse = row.given + added
        if is_first and row.law is Law.UNILATERAL and row.approach < -row.least_blow and impulse > 0.0:
            _report(island, row, impulse)
        if duration > 0.0:
            row.force = 0.0 if _bounces(row) else impulse / duration
    if duration == 0.0:  # only the error of a wedge's great impulses could take heat away
        island.heat = max(island.heat, heat)
    measure_rates(island)
    for row in island.rows:
        row.given, row.approach = 0.0, row.slip


def book(island: Island, row: Row, energy: float) -> None:
    """Enter what a row has given to the bodies.

    A joint should give nothing, and nor should a fully elastic contact, so what they give is drift.
    """
    if row.law is Law.DRIVE or row.law is Law.HAND:
        island.work += energy
    elif row.law is Law.FRICTION or (row.law is Law.UNILATERAL and row.form.restitution < 1.0):
        island.heat -= energy


def _report(island: Island, row: Row, impulse: float) -> None:
    a, b = island.all_bodies[row.form.a], island.all_bodies[row.form.b]
    joint, point = NONE, row.point
    if row.member != NONE:
        joint = island.all_members[row.member].joint
        form = island.model.joints[joint]
        point = island.body(form.b).place_of(form.anchor_b)
    velocity = (b.velocity if b.number != 0 else a.velocity).linear
    island.log.add(
        Entry(
            island.time, Happening.IMPACT, a.number, b.number, joint, point, impulse, -row.approach, velocity
        )
    )
