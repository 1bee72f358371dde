"""The equations of motion as a residual, and their slopes at a pose.

    R = Σ m Jᵀ (J q'' + bias) + ∂V/∂q - Q - Wᵀ λ = 0

W has a row for each closed gap, and one for the slip of each rough contact, which is taken to stick. Nobody
is at the controls, and the terms of forces and drives that hold the time are left out.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import sympy
from numpy.typing import NDArray

from sandbox.core.values import Floats
from sandbox.engines.lagrangian.analysis.jacobian import CompiledFormulas
from sandbox.engines.lagrangian.analysis.supports import supports_of
from sandbox.engines.lagrangian.declaration.symbols import Derivative, Expr, symbol
from sandbox.engines.lagrangian.model import Model


class Slopes(NamedTuple):
    """Some formulas, a row each, and their derivatives by each group of variables."""

    value: Floats
    by_position: Floats
    by_rate: Floats
    by_acceleration: Floats
    by_multiplier: Floats
    by_input: Floats


class Terms(NamedTuple):
    residual: Slopes
    drives: Slopes  # a row for each coordinate, which is 0 unless it is driven
    gaps: Slopes
    slips: Slopes

    @property
    def directions(self) -> Floats:
        """W, with every gap and every slip."""
        return np.concatenate((self.gaps.by_position, self.slips.by_rate))


class Balance:
    """The residual of one system, compiled. `inputs` are keys and parameters to differentiate by as well."""

    def __init__(self, model: Model, inputs: Sequence[str]) -> None:
        system, rows = model.system, model.rows
        self.model, self.inputs, self.supports = model, inputs, supports_of(system)
        coordinates, contacts = system.coordinates, system.contacts
        groups = [
            *([getattr(each, part) for each in coordinates] for part in ("symbol", "rate", "acceleration")),
            [*(each.force for each in self.supports), *(each.friction_force for each in contacts)],
            [*map(symbol, inputs)],
        ]
        self.positions, self.rates, self.accelerations, self.multipliers = (
            np.array([rows[each.name] for each in group], dtype=np.intp) for group in groups[:4]
        )
        self.is_angle = np.array([system.starts[each.name].unit == "rad" for each in coordinates])
        self.one_sided = np.array([each.one_sided for each in self.supports], dtype=bool)

        terms = [self._terms_of(i) for i in range(len(coordinates))]
        drives = [self._steady(system.drives.get(each.name, sympy.S.Zero)) for each in coordinates]
        blocks = [
            [sympy.Add(*each) for each in terms],
            drives,
            [each.gap for each in self.supports],
            [each.slip for each in contacts],
        ]
        self._row_ends, self._column_ends = (np.cumsum([*map(len, each[:-1])]) for each in (blocks, groups))
        self._slopes = CompiledFormulas(rows, _joined(blocks), _joined(groups))
        sizes = [
            sympy.Add(*(sympy.Abs(term, evaluate=False) for term in each), evaluate=False) for each in terms
        ]
        self._sizes = CompiledFormulas(rows, sizes)
        switches = [*(each.enabled for each in self.supports), *(each.friction for each in contacts)]
        self._switches = CompiledFormulas(rows, switches)
        timed = [*(value for load in system.loads for value in load.values), *system.drives.values()]
        self._timed = CompiledFormulas(rows, [each - self._steady(each) for each in timed])

    def __call__(self, record: Floats) -> Terms:
        """The terms for all that is observed of one state."""
        values, jacobian = self._slopes(record)
        blocks = zip(np.split(values, self._row_ends), np.split(jacobian, self._row_ends), strict=True)
        return Terms(*(Slopes(value, *np.split(rows, self._column_ends, axis=1)) for value, rows in blocks))

    def sizes(self, record: Floats) -> Floats:
        """For each row of the residual, the sum of its terms' sizes: what its rounding is a share of."""
        return self._sizes(record)[0]

    def switches(self, record: Floats) -> tuple[NDArray[np.bool_], Floats]:
        """Which supports are switched on, and each contact's coefficient of friction."""
        enabled, friction = np.split(self._switches(record)[0], [len(self.supports)])
        return enabled > 0, friction

    def is_forced(self, records: Floats) -> bool:
        """Whether any term that is left out for holding the time is other than 0, in some states."""
        return bool(self._timed(records)[0].any())

    def _steady(self, formula: Expr) -> Expr:
        return sympy.Add(
            *(each for each in sympy.Add.make_args(formula) if not each.has(self.model.system.time))
        )

    def _terms_of(self, i: int) -> list[Expr]:
        system, equations = self.model.system, self.model.equations
        slope, terms = Derivative({system.coordinates[i].symbol: 1}), []
        for inertia, (gradient, bias) in ((m, (each.gradient, each.bias)) for m, each in equations.inertias):
            pairs = zip(gradient, system.coordinates, strict=False)
            terms.append(inertia * gradient[i] * sympy.Add(bias, *(a * c.acceleration for a, c in pairs)))
        terms += sympy.Add.make_args(equations.potential_gradient[i])
        for load in system.loads:
            terms += [-self._steady(v) * slope(at) for at, v in zip(load.positions, load.values, strict=True)]
        terms += [-each.force * slope(each.gap) for each in self.supports]
        rubbing = zip(system.contacts, equations.contact_tangents, strict=True)
        return terms + [-contact.friction_force * along.gradient[i] for contact, along in rubbing]


def _joined(groups: Sequence[Sequence[Expr]]) -> list[Expr]:
    return [each for group in groups for each in group]
