"""The impulses at touching contacts: the Lagrangian impact map, with restitution and Coulomb friction.

An impact keeps the positions, and changes the momentum only along the gradients of the gaps (G) and of
the sliding (T):

    M (v⁺ - v⁻) = Gᵀ λ + Tᵀ τ,      G v⁺ >= -e G v⁻,      λ >= 0,      |τ| <= μ λ.

Projected Gauss-Seidel solves all contacts together. For one frictionless contact its first pass is the
closed form λ = -(1 + e) G v⁻ / (G M⁻¹ Gᵀ), which at e = 1 is the one other velocity of the same energy.
"""

import functools
from typing import NamedTuple

import numpy as np

from sandbox.kernel.arithmetic import Number, Truth, clamp, divide, dot, maximum, total, where
from sandbox.kernel.control import repeat
from sandbox.kernel.native import Floats, Kernel, Record

_MOST_PASSES = 2000


def solve_impulses(compliance: Floats, shortfall: Floats, friction: Floats) -> Floats:
    """Normal impulses, and then tangential ones.

    With none, the contacts' speeds exceed their targets by `shortfall`; `compliance` is how those respond.
    """
    record = np.concatenate((np.zeros(len(shortfall)), shortfall, friction, compliance.ravel()))
    _kernel(len(friction))(record)
    return record[: len(shortfall)]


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
        return dict(zip(impulses, solved, strict=True))

    return Kernel(update, [*impulses, *shortfall, *friction, *(name for row in compliance for name in row)])


class _Passes(NamedTuple):
    impulses: list[Number]
    changing: Truth
    count: Number


def _gauss_seidel(
    compliance: list[list[Number]], shortfall: list[Number], friction: list[Number]
) -> list[Number]:
    masses = [where(row[i] > 0, divide(1.0, row[i]), 0.0) for i, row in enumerate(compliance)]

    def one_pass(now: _Passes) -> _Passes:
        impulses = list(now.impulses)

        def wanted(i: int) -> Number:
            return impulses[i] - masses[i] * (dot(compliance[i], impulses) + shortfall[i])

        for normal, coefficient in enumerate(friction):
            impulses[normal] = maximum(wanted(normal), 0.0)
            tangent, grip = normal + len(friction), coefficient * impulses[normal]
            impulses[tangent] = clamp(wanted(tangent), -grip, grip)
        change = total(abs(new - old) for new, old in zip(impulses, now.impulses, strict=True))
        return _Passes(impulses, change > 1e-15 * total(map(abs, impulses)), now.count + 1)

    start = _Passes([0.0] * len(shortfall), friction[0] >= 0, 0.0)
    return repeat(lambda now: now.changing & (now.count < _MOST_PASSES), one_pass, start).impulses
