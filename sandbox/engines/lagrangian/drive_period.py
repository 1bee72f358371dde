"""Finding the period of a scene's drive, from the sines and cosines of the time that it declares."""

import math
from collections.abc import Callable
from fractions import Fraction

import sympy

from sandbox.engines.lagrangian.declaration.symbols import Derivative, Expr
from sandbox.engines.lagrangian.declaration.system import System

_MOST_BEATS = 16  # of the slowest wave in one common period


def drive_period(system: System, evaluate: Callable[[Expr], object]) -> float | None:
    """The common period of the waves that act with the present parameters. None if they have none."""
    formulas = [
        *(each for load in system.loads for each in load.values),
        *(each for body in system.bodies for each in (*body.position, body.angle)),
        *(strength for strength, _ in system.weights),
        *(each.gap for each in system.constraints),
        *(each.gap for each in system.contacts),
        *system.potentials,
        *system.drives.values(),
    ]
    parameters = {
        each for formula in formulas for each in formula.free_symbols if each.name in system.parameters
    }
    values = {each: sympy.Float(evaluate(each)) for each in parameters}
    values = {each: value or sympy.S.Zero for each, value in values.items()}  # a wave of no size drops out
    waves = {wave for formula in formulas for wave in formula.xreplace(values).atoms(sympy.sin, sympy.cos)}
    slopes = [Derivative({system.time: 1})(wave.args[0]) for wave in waves if wave.has(system.time)]
    if not slopes or not all(slope.is_number for slope in slopes):
        return None
    frequencies = [abs(float(slope)) for slope in slopes]
    slowest = min(frequencies)
    ratios = [Fraction(each / slowest).limit_denominator(_MOST_BEATS) for each in frequencies]
    is_whole = all(
        math.isclose(ratio * slowest, each) for ratio, each in zip(ratios, frequencies, strict=True)
    )
    return math.tau / slowest * math.lcm(*(ratio.denominator for ratio in ratios)) if is_whole else None
