"""Which of the usual quantities a system conserves.

The candidates are the energy, Jacobi's integral, each coordinate's momentum, and the whole system's linear
and angular momentum. One is conserved if its rate, with the accelerations that the equations give, is 0 at
many random states. A formula that acts only somewhere, or only for a while, could be 0 at all of those. So
cases, Max, Min, exp and tanh each take a random value of their own in a trial.
"""

import random
from collections.abc import Iterator

import numpy as np
import sympy

from sandbox.core.values import Floats
from sandbox.engines.lagrangian.analysis.lagrange import TIME, Lagrange, tidied
from sandbox.engines.lagrangian.declaration.symbols import Derivative, Expr, Vector
from sandbox.engines.lagrangian.motion.evaluate import Evaluator
from sandbox.kernel.arithmetic import Number, Truth

_TRIALS, _FEWEST_SOUND = 24, 4  # of which so many must have finite numbers
_ROUNDING = 1e-9  # of a rate, as a share of its terms


class _Shuffled(Evaluator):
    def __init__(self, values: dict[str, float], generator: random.Random) -> None:
        super().__init__(values)
        self._generator = generator

    def _compute(self, expression: Expr) -> Number | Truth:
        if expression.is_Relational:
            return self._generator.random() < 0.5
        if isinstance(expression, sympy.Max | sympy.Min | sympy.Heaviside | sympy.exp | sympy.tanh):
            return self._generator.uniform(0.1, 0.9)
        return super()._compute(expression)


def conserved(lagrange: Lagrange) -> dict[str, Expr]:
    """By name, with the present parameters. What is constant anyway, or repeats another, is left out."""
    candidates = dict(_candidates(lagrange))
    trials = [each for each in _trials(lagrange, list(candidates.values())) if np.isfinite(each).all()]
    if len(trials) < _FEWEST_SOUND:
        return {}
    values, rates, sizes = np.transpose(trials, (1, 2, 0))
    found: dict[str, Expr] = {}
    earlier = np.ones((1, len(trials)))
    for (name, formula), value, rate, size in zip(candidates.items(), values, rates, sizes, strict=True):
        together = np.vstack((earlier, value / (np.abs(value).max() or 1)))
        if (np.abs(rate) <= _ROUNDING * size).all() and np.linalg.matrix_rank(together, _ROUNDING) > len(
            earlier
        ):
            found[name], earlier = formula if name == "energy" else tidied(formula), together
    return found


def _candidates(lagrange: Lagrange) -> Iterator[tuple[str, Expr]]:
    energy = lagrange.kinetic + lagrange.potential
    yield "energy", energy
    # Jacobi's Σ p q' - L keeps the terms of T with two free rates, and negates those with none.
    still = {each.rate: sympy.S.Zero for each in lagrange.free}
    idle = lagrange.kinetic.xreplace(still)
    linear = (each.rate * lagrange.momenta[each.name].xreplace(still) for each in lagrange.free)
    yield "jacobi_integral", energy - sympy.Add(*linear) - 2 * idle
    for name, momentum in lagrange.momenta.items():
        yield f"p_{name}", momentum
    across = up = about = sympy.S.Zero
    for body in lagrange.system.bodies:
        place = Vector(*map(lagrange.settle, body.position))
        momentum = Vector(*map(lagrange.rate, place)) * lagrange.settle(body.mass)
        spin = lagrange.settle(body.inertia) * lagrange.rate(lagrange.settle(body.angle))
        across, up, about = across + momentum.x, up + momentum.y, about + place.cross(momentum) + spin
    yield from (("momentum_x", across), ("momentum_y", up), ("angular_momentum", about))


def _trials(lagrange: Lagrange, candidates: list[Expr]) -> Iterator[Floats]:
    """For each trial: the candidates' values, their rates, and the sizes of those rates' terms."""
    now, generator, moving = lagrange.now, random.Random(0), lagrange.moving
    variables = [*(each.symbol for each in moving), *(each.rate for each in moving)]
    slopes = [Derivative({each: 1}) for each in (*variables, TIME)]
    gradients = [slope(each) for each in candidates for slope in slopes]
    residuals = [each.lhs - each.rhs for each in lagrange.equations]
    by_unknown = [Derivative({each: 1}) for each in lagrange.unknowns]
    matrix = [slope(each) for each in residuals for slope in by_unknown]
    gaps = [each for each in lagrange.constraints if not each.has(*lagrange.multipliers)]
    speeds = [each if each.has(*variables[len(moving) :]) else lagrange.rate(each) for each in gaps]
    directions = [Derivative({each.rate: 1})(speed) for speed in speeds for each in lagrange.free]
    free_rates = [each.rate.name for each in lagrange.free]
    for number in range(_TRIALS):
        spread = 10.0 ** (number % 3 - 1)
        state = {name: now[name] for name in (*lagrange.system.parameters, *map(str, variables))}
        for name in ("t", *free_rates, *(each.name for each in moving)):
            state[name] = now[name] + spread * generator.uniform(0 if name == "t" else -1, 1)
        state |= dict.fromkeys(map(str, lagrange.unknowns), 0.0)
        try:
            plain = Evaluator(state)
            held = np.reshape(plain.floats(directions), (len(speeds), len(free_rates)))
            for name, excess in zip(free_rates, np.linalg.pinv(held) @ plain.floats(speeds), strict=True):
                state[name] -= float(excess)
            evaluate = _Shuffled(state, generator)
            inverse = np.linalg.pinv(np.reshape(evaluate.floats(matrix), (len(residuals), -1)))
        except np.linalg.LinAlgError:
            continue
        forces = np.array(evaluate.floats(residuals))
        solved, sizes = -inverse @ forces, np.abs(inverse).max() * np.abs(forces).max()
        motion = np.array([*(state[each.rate.name] for each in moving), *solved[: len(moving)], 1])
        bounds = np.abs(motion) + _ROUNDING**0.5 * sizes * (np.arange(len(motion)) // len(moving) == 1)
        gradient = np.reshape(evaluate.floats(gradients), (len(candidates), -1))
        yield np.array([evaluate.floats(candidates), gradient @ motion, np.abs(gradient) @ bounds])
