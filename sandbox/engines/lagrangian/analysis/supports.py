"""Constraints and contacts, seen alike: each holds a gap closed with a force."""

from typing import NamedTuple

import numpy as np

from sandbox.core.state import CONTROLS
from sandbox.core.values import Floats, State, Values
from sandbox.engines.lagrangian.declaration.symbols import Expr, when
from sandbox.engines.lagrangian.declaration.system import System
from sandbox.engines.lagrangian.model import Model

REDUNDANT = 1e-9  # a singular value of the gaps' gradients, as a share of the largest, that counts as 0


class Support(NamedTuple):
    name: str
    gap: Expr  # 0 while it is switched off
    force: Expr  # the symbol of its multiplier
    enabled: Expr  # 1 or 0
    one_sided: bool


def supports_of(system: System) -> list[Support]:
    """Each has the field NAME.closed."""
    constraints = [
        Support(each.name, when(each.when, each.gap), each.force, when(each.when, 1), each.one_sided)
        for each in system.constraints
    ]
    contacts = [
        Support(each.name, each.gap, each.normal_force, when(True, 1), True) for each in system.contacts
    ]
    return constraints + contacts


def hands_off(model: Model, state: State) -> Values:
    """All that is observed of a state, had the player let go of everything."""
    fields = model.fields(state.copy())
    for name in CONTROLS:
        fields[name] = 0
    return model.read(fields.array)


def rank_of(gradients: Floats) -> int:
    return int(np.linalg.matrix_rank(gradients, rtol=REDUNDANT)) if gradients.size else 0
