"""The one solver, for accelerations, impulses and projections alike.

It finds the x nearest to the bodies' `free` values x₀ in the mass norm, such that J x = target for each row
whose multiplier λ is within its bounds. For accelerations that is Gauss's principle of least constraint.

The method is the augmented Lagrangian. Given an `estimate` of λ and a large `penalty` ρ,

    trial = estimate − ρ (J x − target),    force = trial, clamped to its bounds,    M (x − x₀) = Jᵀ force

is the condition for the minimum of a convex function of x that is quadratic in pieces. Newton's method with
a line search finds it. Its matrix, M + Jᵀ ρ J over the rows within their bounds, is positive definite however
redundant the rows are, so no rank is ever decided. That ends a pass: the forces become the next estimates,
and the bounds of friction follow the new normal forces. Each pass cuts the residual J x − target by about
the softness, 1 / (ρ J M⁻¹ Jᵀ).
"""

from math import inf

from sandbox.engines.rigid.cholesky import add_product, clear_edges, factor, set_masses, substitute
from sandbox.engines.rigid.island import Equation, Island, Row
from sandbox.engines.rigid.model import NONE, Law
from sandbox.engines.rigid.vectors import outer
from sandbox.kernel.memory import Array
from sandbox.kernel.scalar import clamp, sqrt

BARELY = 1e-300  # as a guess: the row is expected to push, but it is not known how hard

_JOINT_SOFTNESS = 1e-9  # any harder, and rounding in the factor swamps the masses
_SOFTNESS = 1e-6  # of the other rows, whose trial forces must be clean enough to compare with their bounds
_FIRST_SOFTNESS = 0.03  # after a wrong guess: Newton's method finds which rows push far sooner on soft ones
_TIGHTENING = 5.0  # in each pass, from there
_FEW_ROWS = 12  # so few that a wrong guess is soon put right without softening
_JOINT_PASSES = 4  # only a singular pose needs the fourth, and joints that conflict would go on for ever
_LINEAR_TOLERANCE = 1e-11  # with no bounds
_ITERATIONS = 30  # with bounds. Four times as many are allowed for the first pass.
_COLD_ITERATIONS = 300  # in the first tick, which has no forces to start from


def clear(island: Island) -> None:
    """Begin a problem. The bodies' `free` values must be set before any row is required."""
    island.equation_count = 0
    for row in island.rows:
        row.equation = NONE


def require(island: Island, number: int, target: float, lower: float, upper: float, guess: float) -> Equation:
    """Ask that a row's J x be `target`, as far as a multiplier between two bounds can make it so."""
    row, equation = island.all_rows[number], island.all_equations[island.equation_count]
    row.equation = island.equation_count
    island.equation_count += 1
    mobility, along = 0.0, 0.0
    for term in island.terms(row.terms):
        body = island.all_bodies[term.body]
        mobility += term.jacobian.dot(term.jacobian.times(body.inverse_mass))
        along += term.jacobian.dot(body.free)
    equation.row, equation.terms, equation.residual = number, row.terms, along - target
    equation.is_joint, equation.is_elastic = row.law is Law.EQUALITY, False
    softness = _JOINT_SOFTNESS if equation.is_joint else _SOFTNESS
    equation.penalty = 1.0 / (mobility * softness) if mobility > 0.0 else 0.0
    equation.bounds, equation.friction, equation.sliding = (lower, upper), 0.0, 0.0
    # Redundant joints would keep any self-stress that they started with.
    equation.estimate = 0.0 if equation.is_joint else guess
    return equation


def make_elastic(equation: Equation, stiffness: float, preload: float) -> None:
    """Its multiplier is to be preload − stiffness × (J x − target), which is a pass with no more after it."""
    equation.is_elastic, equation.penalty, equation.estimate = True, stiffness, preload


def solve(island: Island, scale: float, tolerance: float) -> bool:
    """Set each body's `solution` and each row's `multiplier`, and say whether they converged.

    The tolerance is relative to the size of x, or to `scale` if that is more. If the iterations run out, the
    result is that of the last finished pass: a little soft, but x and λ agree.
    """
    for body in island.bodies:
        body.solution = body.free
        scale = max(scale, body.free.largest)
    is_bounded = _start(island)
    if island.equation_count == 0:
        island.solves += 1
        converged = True
    elif is_bounded:
        converged = _iterate(island, scale, tolerance)
    else:
        converged = _iterate_linear(island, scale)
    for row in island.rows:
        row.multiplier = 0.0 if row.equation == NONE else island.all_equations[row.equation].force
    return converged


def along_solution(island: Island, row: Row) -> float:
    """J x."""
    along = 0.0
    for term in island.terms(row.terms):
        along += term.jacobian.dot(island.all_bodies[term.body].solution)
    return along


def push(island: Island, row: Row, amount: float) -> None:
    """Add the effect of a known force or impulse to the bodies' `free` values."""
    for term in island.terms(row.terms):
        body = island.all_bodies[term.body]
        body.free += term.jacobian.times(body.inverse_mass) * amount


def _start(island: Island) -> bool:
    """Take the rows to be on the sides of their bounds that their guesses are. Say whether any has bounds."""
    is_bounded = False
    for each in island.equations:
        _set_bounds(island, each)
        is_bounded = is_bounded or each.lower > -inf or each.upper < inf
        if not each.is_elastic:
            each.estimate = clamp(each.estimate, each.lower, each.upper)
        each.side = _side(each, each.estimate)
        each.trial = each.estimate - each.penalty * each.residual
        each.force = each.trial if each.side == 0 else clamp(each.estimate, each.lower, each.upper)
    return is_bounded


def _iterate_linear(island: Island, scale: float) -> bool:
    _factor(island)
    for count in range(_JOINT_PASSES):
        size = _newton_step(island)
        scale = max(scale, _advance(island, 1.0))
        for each in island.equations:
            each.force = each.trial
        if count > 0 and size <= _LINEAR_TOLERANCE * scale:
            break
        if count == _JOINT_PASSES - 1:
            _note_conflict(island, scale)
            break
        for each in island.equations:
            if not each.is_elastic:
                each.trial -= each.penalty * each.residual
                each.force = each.trial
    return True


def _iterate(island: Island, scale: float, tolerance: float) -> bool:
    most = _ITERATIONS if island.state.header.ticks > 0.0 else _COLD_ITERATIONS
    softness, is_stale, follows_pass, has_passed = _SOFTNESS, True, False, False
    hard_passes = 0
    for count in range(4 * most):
        if has_passed and count >= most:
            break
        if is_stale:
            _factor(island)
        size = _newton_step(island)
        crossing = _find_crossing(island)
        crosses = len(crossing) > 0
        scale = max(scale, _advance(island, _line_search(island, crossing) if crosses and count > 0 else 1.0))
        is_small = size <= tolerance * scale
        if crosses and count == 0 and island.equation_count > _FEW_ROWS:
            softness = _FIRST_SOFTNESS
            _soften(island)
            _classify(island)
            continue
        is_stale = _classify(island)
        if crosses and not is_small:
            follows_pass = False
            continue
        if is_small and follows_pass:
            return True
        tightening = min(_TIGHTENING, softness / _SOFTNESS)
        softness = max(softness / _TIGHTENING, _SOFTNESS)
        hard_passes += tightening == 1.0
        if hard_passes == _JOINT_PASSES:
            _note_conflict(island, scale)
        _finish_pass(island, tightening, with_joints=hard_passes < _JOINT_PASSES)
        is_stale = _classify(island) or is_stale or tightening > 1.0
        follows_pass, has_passed = True, True
    if has_passed:
        for body in island.bodies:
            body.solution = body.kept
        for each in island.equations:
            each.force = each.kept
    return False


def _note_conflict(island: Island, scale: float) -> None:
    """Joints that are redundant where they are closed can disagree where they are not quite."""
    if any(each.is_joint and abs(each.residual) > _JOINT_SOFTNESS * scale for each in island.equations):
        island.has_conflict = True


def _factor(island: Island) -> None:
    matrix = island.matrix
    for number in range(1, island.body_count):
        set_masses(matrix.nodes[number], island.all_bodies[number].mass)
    clear_edges(matrix)
    for each in island.equations:
        if each.side == 0:
            terms = island.terms(each.terms)
            for count, term in enumerate(terms):
                if term.body != 0:
                    weighted = term.jacobian * each.penalty
                    matrix.nodes[term.body].diagonal += outer(weighted, term.jacobian)
                    for other in terms[:count]:
                        add_product(matrix, term.body, weighted, other.body, other.jacobian)
    factor(matrix)


def _newton_step(island: Island) -> float:
    """Leave the step in the matrix's vectors, and its effect on each residual in `change`. Give its size."""
    nodes = island.matrix.nodes[: island.body_count]
    island.solves += 1
    for node, body in zip(nodes[1:], island.bodies, strict=True):
        node.vector = body.mass.times(body.free - body.solution)
    for each in island.equations:
        if each.force != 0.0:
            for term in island.terms(each.terms):
                nodes[term.body].vector += term.jacobian * each.force
    substitute(island.matrix)
    for each in island.equations:
        change = 0.0
        for term in island.terms(each.terms):
            change += term.jacobian.dot(nodes[term.body].vector)
        each.change = change
    return max(node.vector.largest for node in nodes)


def _advance(island: Island, share: float) -> float:
    """Take a share of the Newton step, and give the size of x."""
    size = 0.0
    for node, body in zip(island.matrix.nodes[1 : island.body_count], island.bodies, strict=True):
        body.solution += node.vector * share
        size = max(size, body.solution.largest)
    for each in island.equations:
        each.residual += share * each.change
        each.trial -= share * each.penalty * each.change
    return size


def _line_search(island: Island, crossing: Array[int]) -> float:
    """The share of the step at which the function is least: Newton's method on its slope, bracketed.

    The slope would rise evenly to zero at the end of the step, but for the equations that cross a bound.
    """
    descent = 0.0
    for node in island.matrix.nodes[1 : island.body_count]:
        descent += node.vector.dot(node.vector.times(node.least))
    for each in island.equations:
        if each.side == 0:
            descent += each.penalty * each.change * each.change
    share, low, high = 1.0, 0.0, 1.0
    for count in range(40):
        slope, curvature = (share - 1.0) * descent, descent
        for number in crossing:
            each = island.all_equations[number]
            trial, bend = (
                each.trial - share * each.penalty * each.change,
                each.penalty * each.change * each.change,
            )
            slope -= each.change * (clamp(trial, each.lower, each.upper) - each.force)
            if each.side == 0:
                slope, curvature = slope - share * bend, curvature - bend
            if each.lower < trial < each.upper:
                curvature += bend
        if abs(slope) <= 1e-4 * descent or (count == 0 and slope < 0.0) or curvature <= 0.0:
            break
        low, high = (low, share) if slope > 0.0 else (share, high)
        share -= slope / curvature
        if not low < share < high:
            share = 0.5 * (low + high)
    return share


def _side(equation: Equation, force: float) -> int:
    """−1 at the lower bound, 1 at the upper, and 0 between them."""
    return -1 if force <= equation.lower else 1 if force >= equation.upper else 0


def _find_crossing(island: Island) -> Array[int]:
    """The equations that the step takes across a bound. Friction that nothing presses does not count."""
    count = 0
    for number, each in enumerate(island.equations):
        after = each.trial - each.penalty * each.change
        if _side(each, after) != each.side and (each.side == 0 or each.upper - each.lower > 4.0 * BARELY):
            island.crossing[count] = number
            count += 1
    return island.crossing[:count]


def _classify(island: Island) -> bool:
    """Clamp the trial forces, and say whether the matrix has changed."""
    has_changed = False
    for each in island.equations:
        side = _side(each, each.trial)
        has_changed = has_changed or (side == 0) != (each.side == 0)
        each.side, each.force = side, clamp(each.trial, each.lower, each.upper)
    return has_changed


def _soften(island: Island) -> None:
    for each in island.equations:
        if not (each.is_joint or each.is_elastic):
            each.penalty *= _SOFTNESS / _FIRST_SOFTNESS
            each.trial = each.estimate - each.penalty * each.residual


def _finish_pass(island: Island, tightening: float, with_joints: bool) -> None:
    for body in island.bodies:
        body.kept = body.solution
    for each in island.equations:
        each.kept = each.force
        if each.is_elastic or (each.is_joint and not with_joints):
            continue
        each.estimate = each.force
        if not each.is_joint:
            each.penalty *= tightening
        if each.friction > 0.0:
            _set_bounds(island, each)
            # A sliding row starts from its new bound, or one that has grown would make it stick for a pass.
            if each.residual * each.side < 0.0:
                each.estimate = each.upper if each.side > 0 else each.lower
        each.trial = each.estimate - each.penalty * each.residual


def _set_bounds(island: Island, equation: Equation) -> None:
    """Coulomb's law, with the estimates of the rows that press. They come before it."""
    lower, upper = equation.bounds
    if equation.friction > 0.0:
        pressed_by, square = island.all_rows[equation.row].pressed_by, 0.0
        for row in island.all_rows[pressed_by.start : pressed_by.stop]:
            if row.equation != NONE:
                normal = island.all_equations[row.equation].estimate
                normal += row.given if row.law is Law.EQUALITY else 0.0  # which is never taken back
                square += normal * normal
        grip = equation.friction * sqrt(square) + BARELY
        lower, upper = lower - grip, upper + grip
    equation.lower = upper if equation.sliding < 0.0 else lower
    equation.upper = lower if equation.sliding > 0.0 else upper
