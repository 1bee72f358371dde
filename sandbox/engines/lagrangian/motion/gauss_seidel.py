"""Projected Gauss-Seidel for contacts with Coulomb friction, on impulses or on forces alike.

With G the gradients of the gaps and T those of the sliding, it finds x = M⁻¹ (Gᵀ λ + Tᵀ τ) such that

    0 <= λ,    0 <= G x + r,    one of the two being 0;        |τ| <= μ λ,    T x + s = 0 unless |τ| = μ λ.

r and s are the residuals: by how much each contact exceeds its target when x is 0. A pass visits the contacts
in turn, and gives each the value that meets its own condition, clipped to its bounds. It keeps x up to date
and never forms the Delassus matrix G M⁻¹ Gᵀ, so its code grows only linearly with the number of contacts.

Under a load k times heavier than its support, plain passes gain a digit only every 2.3 k of them. So a solve
that drags on adds momentum, as Fletcher-Reeves conjugate gradients do: with d what a pass changed, and
β = |d|² / |the d before|², it moves on by β p and then sets p = β p + d. Where β > 1 it starts afresh.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from sandbox.engines.lagrangian.motion.linear import moved
from sandbox.kernel.arithmetic import (
    Number,
    Truth,
    any_of,
    clamp,
    divide,
    dot,
    maximum,
    minimum,
    total,
    where,
)
from sandbox.kernel.control import only_if, repeat

_CONVERGED = 4e-15  # a few roundings
_SOLVED = 1e-11
_PLAIN_PASSES = 60  # enough for most, which then take the same path as any plain solver
_MOST_PASSES = 2000


class Row(NamedTuple):
    """One direction at a contact: along its normal or along its wall."""

    gradient: Sequence[Number]
    response: Sequence[Number]  # the change of x for a unit multiplier
    residual: Number


class ContactRows(NamedTuple):
    is_active: Truth
    normal: Row
    tangent: Row
    friction: Number


class Solution(NamedTuple):
    multipliers: list[tuple[Number, Number]]  # λ and τ of each contact
    change: list[Number]  # x
    error: Number  # what the last pass had to correct, as a share of the residuals at the start
    movement: Number  # how far the last pass moved x, as a share of its size
    passes: Number

    @property
    def is_solved(self) -> Truth:
        """A jam may have no solution."""
        return self.error <= _SOLVED

    @property
    def is_steady(self) -> Truth:
        """Whether x has settled. Redundant contacts that disagree a little go on trading multipliers."""
        return self.is_solved | (self.movement <= _SOLVED)


def solve_contacts(contacts: Sequence[ContactRows], *, until_steady: bool = False) -> Solution:
    """The multipliers of the active contacts. The others get 0, and cost nothing.

    With `until_steady` it stops once x has settled, whether or not the multipliers have.
    """
    is_needed = any_of(each.is_active for each in contacts)
    nothing = Solution([(0.0, 0.0)] * len(contacts), [0.0] * len(contacts[0].normal.gradient), 0.0, 0.0, 0.0)

    def going(search: _Search) -> Truth:
        now = search.solution
        error = minimum(now.error, now.movement) if until_steady else now.error
        return is_needed & (error > _CONVERGED) & (now.passes < _MOST_PASSES)

    def iterate() -> Solution:
        size = total(
            where(each.is_active, abs(each.normal.residual) + abs(each.tangent.residual), 0.0)
            for each in contacts
        )
        start = _Search(nothing._replace(error=1.0, movement=1.0), _flat(nothing), _flat(nothing), 0.0)
        return repeat(going, partial(_accelerated_pass, contacts, size), start).solution

    return only_if(is_needed, iterate, nothing)


class _Search(NamedTuple):
    """The lists hold the multipliers and then x."""

    solution: Solution
    ahead: list[Number]  # where the next pass starts
    direction: list[Number]  # p
    square: Number  # |d|²


def _flat(solution: Solution) -> list[Number]:
    return [*(each for pair in solution.multipliers for each in pair), *solution.change]


def _accelerated_pass(contacts: Sequence[ContactRows], size: Number, search: _Search) -> _Search:
    ahead, count = search.ahead, 2 * len(contacts)
    pairs = list(zip(ahead[:count:2], ahead[1:count:2], strict=True))
    solution = _one_pass(contacts, size, search.solution._replace(multipliers=pairs, change=ahead[count:]))
    reached = _flat(solution)

    def with_momentum() -> _Search:
        step = [new - old for new, old in zip(reached, ahead, strict=True)]
        square = dot(step[:count], step[:count])
        beta = where(square < search.square, _share(square, search.square), 0.0)
        return _Search(
            solution, moved(reached, search.direction, beta), moved(step, search.direction, beta), square
        )

    plain = search._replace(solution=solution, ahead=reached)
    return only_if(solution.passes > _PLAIN_PASSES, with_momentum, plain)


class _Visit(NamedTuple):
    multipliers: tuple[Number, Number]
    change: list[Number]
    error: Number


def _one_pass(contacts: Sequence[ContactRows], size: Number, now: Solution) -> Solution:
    visit, multipliers = _Visit((0.0, 0.0), now.change, 0.0), []
    for contact, earlier in zip(contacts, now.multipliers, strict=True):
        visit = visit._replace(multipliers=earlier)
        visit = only_if(contact.is_active, partial(_visit, contact, visit), visit)
        multipliers.append(visit.multipliers)
    moves = total(abs(new - old) for new, old in zip(visit.change, now.change, strict=True))
    movement = _share(moves, total(map(abs, visit.change)))
    return Solution(multipliers, visit.change, _share(visit.error, size), movement, now.passes + 1)


def _share(part: Number, whole: Number) -> Number:
    return divide(part, maximum(whole, 1e-300))


def _visit(contact: ContactRows, before: _Visit) -> _Visit:
    (old_normal, old_tangent), change, error = before

    def relax(row: Row, old: Number, low: Number, high: Number) -> Number:
        nonlocal change, error
        diagonal = dot(row.gradient, row.response)
        mass = where(diagonal > 0, divide(1.0, diagonal), 0.0)
        residual = dot(row.gradient, change, row.residual)
        new = clamp(old - mass * residual, low, high)
        # Where pushing only makes it worse, as in Painlevé's paradox, the whole residual stays as an error.
        error += where(diagonal < 0, maximum(-residual, 0.0), abs(new - old) * diagonal)
        change = moved(change, row.response, new - old)
        return new

    normal = relax(contact.normal, old_normal, 0.0, float("inf"))
    limit = contact.friction * normal
    tangent = relax(contact.tangent, old_tangent, -limit, limit)
    return _Visit((normal, tangent), change, error)
