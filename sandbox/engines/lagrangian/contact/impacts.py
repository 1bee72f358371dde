"""The impulses at touching contacts: the Lagrangian impact map, with restitution and Coulomb friction.

An impact keeps the positions, and changes the momentum only along the gradients of the gaps (G) and of
the sliding (T):

    M (v⁺ - v⁻) = Gᵀ λ + Tᵀ τ,      G v⁺ >= -e G v⁻,      λ >= 0,      |τ| <= μ λ.

Projected Gauss-Seidel solves all contacts together. For one frictionless contact its first pass is the
closed form λ = -(1 + e) G v⁻ / (G M⁻¹ Gᵀ), which at e = 1 is the one other velocity of the same energy.
"""

import functools
import itertools
from typing import NamedTuple

import numpy as np

from sandbox.core.values import Floats
from sandbox.kernel.arithmetic import Number, clamp, divide, dot, maximum, total, where
from sandbox.kernel.control import repeat
from sandbox.kernel.native import Kernel, Record

_MOST_PASSES = 2000
_SOLVED = 1e-11  # the last pass's change of speeds, as a share of the shortfall


def solve_impulses(compliance: Floats, shortfall: Floats, friction: Floats) -> tuple[Floats, bool]:
    """Normal impulses and then tangential ones; and whether they are a solution, which a jam may not have.

    With none, the contacts' speeds exceed their targets by `shortfall`; `compliance` is how those respond.
    """
    record = np.concatenate((np.zeros(len(shortfall) + 1), shortfall, friction, compliance.ravel()))
    _kernel(len(friction))(record)
    return record[1 : len(shortfall) + 1], record.item(0) <= _SOLVED


@functools.cache
def _kernel(contacts: int) -> Kernel:
    rows = range(2 * contacts)
    impulses, shortfall = [f"impulse{i}" for i in rows], [f"shortfall{i}" for i in rows]
    friction, compliance = (
        [f"friction{i}" for i in range(contacts)],
        [[f"a{i}.{j}" for j in rows] for i in rows],
    )

    def update(record: Record) -> Record:
        def numbers(names: list[str]) -> list[Number]:
            return [record[name] for name in names]

        solved = _gauss_seidel(list(map(numbers, compliance)), numbers(shortfall), numbers(friction))
        return dict(zip(["error", *impulses], [solved.error, *solved.impulses], strict=True))

    return Kernel(update, ["error", *impulses, *shortfall, *friction, *itertools.chain(*compliance)])


class _Passes(NamedTuple):
    impulses: list[Number]
    error: Number
    done: Number


def _gauss_seidel(compliance: list[list[Number]], shortfall: list[Number], friction: list[Number]) -> _Passes:
    size = total(map(abs, shortfall))
    masses = [where(row[i] > 0, divide(1.0, row[i]), 0.0) for i, row in enumerate(compliance)]

    def one_pass(now: _Passes) -> _Passes:
        impulses = list(now.impulses)

        def wanted(i: int) -> Number:
            return impulses[i] - masses[i] * (dot(compliance[i], impulses) + shortfall[i])

        for normal, coefficient in enumerate(friction):
            impulses[normal] = maximum(wanted(normal), 0.0)
            tangent, grip = normal + len(friction), coefficient * impulses[normal]
            impulses[tangent] = clamp(wanted(tangent), -grip, grip)
        change = total(abs(impulses[i] - now.impulses[i]) * row[i] for i, row in enumerate(compliance))
        return _Passes(impulses, divide(change, maximum(size, 1e-300)), now.done + 1)

    start = _Passes([0.0] * len(shortfall), 1.0, 0.0)
    return repeat(lambda now: (now.error > 2e-15) & (now.done < _MOST_PASSES), one_pass, start)
