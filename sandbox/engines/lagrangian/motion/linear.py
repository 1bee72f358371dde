"""Small symmetric systems, with rows that a mask can take out in each lane."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from sandbox.kernel.arithmetic import Number, Truth, any_of, divide, dot, multiply_add, negate, where
from sandbox.kernel.control import choose, repeat

Matrix: TypeAlias = list[list[Number]]

REDUNDANT = 1e-12  # a row whose pivot is a smaller share of its diagonal adds nothing to those before it


def moved(start: Sequence[Number], direction: Sequence[Number], distance: Number) -> list[Number]:
    """start + direction × distance."""
    return [multiply_add(b, distance, a) for a, b in zip(start, direction, strict=True)]


def _less(value: Number, first: Sequence[Number], second: Sequence[Number]) -> Number:
    return dot((-each for each in first), second, value)


class LDLT:
    """The LDLᵀ factors of a symmetric matrix.

    A row that is not `kept` gets a reciprocal pivot of zero, which makes its unknown zero and hides it from
    the others. That is how a coordinate is locked, with no other code. With `redundant`, a row that adds
    nothing to those before it is dropped in the same way.
    """

    def __init__(self, matrix: Matrix, kept: Sequence[Truth], *, redundant: bool = False) -> None:
        self._lower: Matrix = []
        self.reciprocals: list[Number] = []
        for i, is_kept in enumerate(kept):
            scaled: list[Number] = []
            for j, earlier in enumerate(self._lower):
                scaled.append(_less(matrix[i][j], scaled, earlier))
            row = [entry * reciprocal for entry, reciprocal in zip(scaled, self.reciprocals, strict=True)]
            pivot = _less(matrix[i][i], scaled, row)
            if redundant:
                is_kept = is_kept & (pivot > REDUNDANT * matrix[i][i])
            self._lower.append(row)
            self.reciprocals.append(where(is_kept, divide(1.0, pivot), 0.0))

    def solve(self, right: Sequence[Number]) -> list[Number]:
        forward: list[Number] = []
        for row, value in zip(self._lower, right, strict=True):
            forward.append(_less(value, row, forward))
        result = [value * reciprocal for value, reciprocal in zip(forward, self.reciprocals, strict=True)]
        for i in reversed(range(len(result))):
            result[i] = _less(result[i], [row[i] for row in self._lower[i + 1 :]], result[i + 1 :])
        return result


class _Pivoting(NamedTuple):
    closed: list[Truth]
    unsure: Truth
    tries: Number


def find_closed(candidates: Sequence[Truth], is_wrong: Callable[[list[Truth]], list[Truth]]) -> list[Truth]:
    """Which constraints are closed, by Murty's rule: keep flipping the first one whose state is wrong."""

    def flip_first(now: _Pivoting) -> _Pivoting:
        closed: list[Truth] = []
        flipped: Truth = False
        for candidate, was, wrong in zip(candidates, now.closed, is_wrong(now.closed), strict=True):
            closed.append(choose(candidate & wrong & negate(flipped), negate(was), was))
            flipped = flipped | (candidate & wrong)
        return _Pivoting(closed, flipped, now.tries + 1)

    start = _Pivoting(list(candidates), any_of(candidates), 0.0)
    return repeat(lambda now: now.unsure & (now.tries <= 2 ** len(candidates)), flip_first, start).closed
