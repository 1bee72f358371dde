"""Finding the period of a scene's drive, from the sines and sawteeth of the time that it declares."""

import math
from collections.abc import Callable
from fractions import Fraction

import sympy

from sandbox.engines.lagrangian.declaration.symbols import Derivative, Expr
from sandbox.engines.lagrangian.declaration.system import System

_WAVES = (sympy.sin, sympy.cos, sympy.Mod, sympy.floor)  # t - floor(t) is a sawtooth, as Mod(t, 1) is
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
    timed = [formula.xreplace(values) for formula in formulas if formula.has(system.time)]
    waves = {wave for formula in timed for wave in formula.atoms(*_WAVES) if wave.has(system.time)}
    frequencies = {wave: _frequency(wave, system.time) for wave in waves}
    if not waves or not all(frequencies.values()):
        return None
    slowest = min(frequencies.values())
    ratios = {
        wave: Fraction(each / slowest).limit_denominator(_MOST_BEATS) for wave, each in frequencies.items()
    }
    if not all(math.isclose(ratios[wave] * slowest, frequencies[wave]) for wave in waves):
        return None
    beats = math.lcm(*(ratio.denominator for ratio in ratios.values()))
    # Half way through, a sine that has an odd number of cycles has the other sign. Its square is as it was.
    odd = [wave for wave in waves if ratios[wave] * beats % 2]
    repeats_half_way = all(isinstance(wave, sympy.sin | sympy.cos) for wave in odd) and all(
        formula.xreplace({wave: -wave for wave in odd}) == formula for formula in timed
    )
    return beats / slowest / (2 if repeats_half_way else 1)


def _frequency(wave: Expr, time: Expr) -> float:
    """In cycles a second, or 0 if it has no steady one."""
    cycle = wave.args[1] if isinstance(wave, sympy.Mod) else 1 if isinstance(wave, sympy.floor) else math.tau
    frequency = Derivative({time: 1})(wave.args[0]) / cycle
    return abs(float(frequency)) if frequency.is_number else 0.0
