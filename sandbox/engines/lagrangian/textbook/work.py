"""Whether a force can do work, found by trying its power at random states.

A formula that is zero at a few random places is zero everywhere, unless it is made of cases. So each trial
also takes its own random choice of the cases, whatever their conditions are.
"""

import math
import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial

import sympy

from sandbox.engines.lagrangian.declaration.symbols import Expr
from sandbox.engines.lagrangian.motion.evaluate import Evaluator

_TRIALS = 24  # a case that needs three conditions to hold is then missed one time in 25
_OFF_AND_ON = (sympy.S.Zero, sympy.S.One)
_ROUNDING = 1e-12  # of the power, as a share of its terms


def can_do_work(forces: Sequence[Expr], speeds: Sequence[Expr], fixed: Mapping[str, float]) -> bool | None:
    """Whether Σ force × speed is ever other than 0. It is None if no trial found any force at all."""
    generator, formulas = random.Random(0), [*forces, *speeds]
    switches = {each for formula in forces for each in formula.atoms(sympy.Rel, sympy.Heaviside)}
    varying = sorted((each for each in switches if {s.name for s in each.free_symbols} - set(fixed)), key=str)
    verdict = None
    for _ in range(_TRIALS):
        chosen = {
            each: generator.choice((sympy.true, sympy.false) if each.is_Relational else _OFF_AND_ON)
            for each in varying
        }
        state: dict[str, float] = defaultdict(partial(generator.uniform, -2, 2), fixed)
        values = Evaluator(state).floats(each.xreplace(chosen) for each in formulas)
        if not all(map(math.isfinite, values)) or not any(values[: len(forces)]):
            continue
        powers = [force * speed for force, speed in zip(values, values[len(forces) :], strict=False)]
        if abs(sum(powers)) > _ROUNDING * sum(map(abs, powers)):
            return True
        verdict = False
    return verdict
