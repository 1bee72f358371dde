"""What the equations of a state can take as given, found by following the motion a little way."""

from contextlib import suppress

import numpy as np
import sympy

from sandbox.core.parameters import TICKS_PER_SECOND
from sandbox.core.values import State, Values
from sandbox.engines.lagrangian.analysis.jacobian import CompiledFormulas
from sandbox.engines.lagrangian.analysis.lagrange import tidied
from sandbox.engines.lagrangian.analysis.supports import hands_off
from sandbox.engines.lagrangian.declaration.symbols import Expr
from sandbox.engines.lagrangian.model import Model
from sandbox.errors import SimulationError

_LOOK_AHEAD = 10 * TICKS_PER_SECOND


def about_to_hold(model: Model, state: State) -> Values:
    """All that is observed of a state with the hands off, and with its supports as the motion will have them.

    A body that starts at rest on a wall is marked as stuck to it, until the motion shows otherwise.
    """
    state = model.settle(hands_off(model, state).array[: len(state)].copy())
    now = model.fields(state)
    with suppress(SimulationError):
        later = model.fields(model.tick(state)[0])
        for each in model.system.contacts:
            now[each.closed.name] *= later[each.closed.name]
            now[each.sliding.name] = now[each.sliding.name] or later[each.sliding.name]
    return model.read(state)


def spring_lengths(model: Model, state: State) -> dict[Expr, Expr]:
    """Plainer formulas for the lengths of springs, such as r for √(r² sin² θ + r² cos² θ)."""
    lengths = [(link.end - link.start).length for link in model.system.links if link.kind == "spring"]
    squares = {each.base: tidied(each.base) for each in lengths if each.is_Pow}
    roots = {each: each.xreplace(squares) for each in lengths}
    signed = _without_bars(model, state, [bars for each in roots.values() for bars in each.atoms(sympy.Abs)])
    plainer = squares | signed | {each: root.xreplace(signed) for each, root in roots.items()}
    return {each: formula for each, formula in plainer.items() if formula != each}


def _without_bars(model: Model, state: State, lengths: list[Expr]) -> dict[Expr, Expr]:
    """Each length |u| as u or -u, unless the spring's ends soon pass each other."""
    if not lengths:
        return {}
    states = [state]
    with suppress(SimulationError):
        for _ in range(_LOOK_AHEAD):
            states.append(model.tick(states[-1])[0])
    spans = CompiledFormulas(model.rows, [each.args[0] for each in lengths])
    signs = np.sign(spans(model.read_many(np.array(states).T).array)[0]).T
    pairs = zip(lengths, signs, strict=True)
    return {each: int(sign[0]) * each.args[0] for each, sign in pairs if sign[0] and (sign == sign[0]).all()}
