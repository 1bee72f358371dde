"""Projection: the least change that puts the poses, and then the velocities, back on the constraints."""

from math import inf

from sandbox.engines.rigid.island import TOUCHING, Island, Row
from sandbox.engines.rigid.measures import measure_rates, measure_rows
from sandbox.engines.rigid.model import Law
from sandbox.engines.rigid.solver import BARELY, clear, require, solve
from sandbox.engines.rigid.vectors import ZERO, Triple

_CLOSED = 1e-12  # m: a joint's gap that needs no more iterations
_TAUT = 1e-10  # m: the same for a rope or a stop
_ITERATIONS = 10
_ITERATIONS_WITH_CONTACT = 3  # after these only the joints count, so that they close even in a jam
_ITERATIONS_BY_MASS = 2  # light links would sooner zigzag than move a heavy load, and never converge
_LONGEST_MOVE = 0.1  # m or rad in an iteration, within which the linearisation can be trusted
_ROUNDING = 1e-10  # m: a gap below this that has stopped shrinking is the rounding of large coordinates
_TOLERANCE = 1e-6  # of each solve, relative to the shift


def project_poses(island: Island, slop: float, always: bool = False) -> None:
    """Close the joints and the held rows, and leave no contact deeper than `slop`, by Newton's method.

    Near a singular pose a gap of 1e-13 m matters, so the accurate integrator `always` takes an iteration.
    """
    earlier = inf
    for iteration in range(_ITERATIONS):
        joints, others = _errors(island, iteration, slop)
        with_contact = iteration < _ITERATIONS_WITH_CONTACT and (iteration == 0 or others > 1.0)
        is_closed = joints <= _CLOSED or 0.5 * earlier < joints < _ROUNDING
        if (
            is_closed
            and not (with_contact and others > 1.0)
            and not (always and iteration == 0 and joints > 0.0)
        ):
            return
        earlier = joints
        shift_poses(island, iteration, with_contact)
        measure_rows(island)


def shift_poses(island: Island, iteration: int, with_contact: bool) -> None:
    """One iteration of the projection. The rows are then out of date."""
    _weigh(island, by_mass=iteration < _ITERATIONS_BY_MASS)
    clear(island)
    for number, row in enumerate(island.rows):
        if _is_rigid(row):
            require(island, number, row.aim - row.gap, -inf, inf, 0.0)
        elif row.is_live and row.law is Law.UNILATERAL and with_contact:
            lower = -inf if row.is_held and iteration == 0 else 0.0
            require(island, number, -row.gap, lower, inf, BARELY * (row.gap < TOUCHING))
    solve(island, 1e-3, _TOLERANCE)
    _weigh(island, by_mass=True)
    share = _LONGEST_MOVE / max(max(body.solution.largest for body in island.bodies), _LONGEST_MOVE)
    for body in island.bodies:
        body.pose += body.solution * share


def project_velocities(island: Island) -> None:
    """Take out any slip of the joints and the held rows. The rows' biases are then out of date."""
    for body in island.bodies:
        body.free = body.velocity
    clear(island)
    for number, row in enumerate(island.rows):
        if row.is_live and (row.law is Law.EQUALITY or row.is_held):
            require(island, number, row.speed, -inf, inf, 0.0)
    solve(island, 1.0, _TOLERANCE)
    for body in island.bodies:
        body.velocity = body.solution
    measure_rates(island)


def _is_rigid(row: Row) -> bool:
    return row.is_live and (row.law is Law.EQUALITY or (row.is_stiff and row.given != 0.0))


def _errors(island: Island, iteration: int, slop: float) -> tuple[float, float]:
    """The widest gap of a joint, and the worst error of a unilateral row over what it is allowed."""
    joints, others = 0.0, 0.0
    for number, row in enumerate(island.rows):
        if _is_rigid(row):
            joints = max(joints, abs(row.aim - row.gap))
        elif row.is_live and row.law is Law.UNILATERAL:
            error = abs(row.gap) if row.is_held and iteration == 0 else -row.gap
            others = max(others, error / (_TAUT if number < island.joint_row_count else slop))
    return joints, others


def _weigh(island: Island, by_mass: bool) -> None:
    for body in island.bodies:
        mass = island.model.bodies[body.number].mass if by_mass else Triple(1.0, 1.0, 1.0)
        body.free = ZERO
        if mass != body.mass:
            body.mass, body.inverse_mass = mass, Triple(1.0 / mass.x, 1.0 / mass.y, 1.0 / mass.angle)
