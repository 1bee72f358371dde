"""Projection onto the constraints, in the metric of the mass matrix.

The x nearest to x₀ with G x + offsets = 0 minimises ½ (x − x₀)ᵀ M (x − x₀). With multipliers λ,

    x = x₀ + M⁻¹ Gᵀ λ,        (G M⁻¹ Gᵀ) λ = −(G x₀ + offsets),

where G M⁻¹ Gᵀ is the Delassus matrix. For accelerations this is Gauss's principle of least constraint, and λ
holds the forces. For rates it is an inelastic impact, and for positions a step of Newton's method.

The rows are met one at a time, by Gram-Schmidt, which is LDLᵀ of the Delassus matrix without forming it.
Row i is reduced to r = Σ cⱼ Gⱼ, with cᵢ = 1 and the earlier cⱼ such that moving along d = M⁻¹ rᵀ disturbs
no earlier row. With the pivot p = Gᵢ d and the row's error e, x then moves by −d e / p, and λ by −c e / p.
So an open constraint costs nothing, and a redundant one, whose pivot vanishes, is dropped.

At a linkage's flat pose, two branches of its motion cross and r passes through zero. An error δ in a gap is
then an error δ / |r| in the pose, which is enough to take the wrong branch. The time to or from that pose is
about τ = |r| / |ṙ|, both measured by M⁻¹. Two things keep a two-sided constraint on its branch:

- Baumgarte's stabilisation, at the rate α = k / τ. The reduced gap g = Σ cⱼ gapⱼ obeys g'' = −2α g' − α² g,
  whose solutions go as τ^(½ + k) on the way in and τ^(½ − k) on the way out. The error in the pose is g / τ,
  so it shrinks on both ways if k > ½. Far from a flat pose, α is about the rate at which the links turn.
- A regularised pivot. For τ under a moment τ₀, 1 / p fades out, and the linkage coasts through on its
  momentum, as one with the least play in its joints does. That costs about (τ₀ × rate)² of its energy.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from sandbox.engines.lagrangian.motion.linear import LDLT, REDUNDANT, Matrix, moved
from sandbox.kernel.arithmetic import Number, Truth, divide, dot, maximum, minimum, sqrt, where
from sandbox.kernel.control import only_if

_STABILISATION = 2.0  # k
_COASTING_TIME = 2e-5  # s, τ₀: in a shorter time, rounding over so small a pivot would stall the steps
_COASTING_STEPS = 2.0  # keeps α × step at most 1, where explicit methods are stable
_FASTEST_CLOSING = 300.0  # 1/s: one α in α² g stops here, or it would magnify the rounding of g


class Linkage(NamedTuple):
    """What it takes to follow two-sided constraints through a flat pose. It has an entry for each row."""

    is_two_sided: Sequence[bool]
    gaps: list[Number]
    gap_rates: list[Number]
    gradient_rates: Matrix  # Ġ
    fixed_step: Number  # or 0. A method that cannot shorten its step must coast for as long as one.


class Projected(NamedTuple):
    vector: list[Number]
    multipliers: list[Number]
    delassus_diagonal: list[Number]  # an open constraint's is not worked out, and is 0


class _ReducedRow(NamedTuple):
    direction: list[Number]  # d, and then c
    reciprocal_pivot: Number  # 0 if it adds nothing to the earlier rows
    diagonal: Number


class Projector:
    """The constraints' gradients G at one pose, ready to project any vector over the coordinates."""

    def __init__(self, inverse_mass: LDLT, gradients: Matrix, linkage: Linkage | None) -> None:
        self._inverse_mass, self._gradients, self._linkage = inverse_mass, gradients, linkage
        self._responses = [inverse_mass.solve(gradient) for gradient in gradients]
        # How each gap responds to a unit force in its own constraint.
        self.delassus_diagonal = list(map(dot, gradients, self._responses))

    def __call__(
        self,
        closed: Sequence[Truth],
        vector: Sequence[Number],
        offsets: Sequence[Number],
        *,
        stabilised: bool = False,
    ) -> Projected:
        """Meet the closed rows. Only accelerations can be `stabilised`."""
        size, count = len(vector), len(closed)
        solution: list[Number] = [*vector, *[0.0] * count]
        earlier: list[_ReducedRow] = []

        def meet(i: int) -> tuple[list[Number], _ReducedRow]:
            gradient, diagonal = self._gradients[i], self.delassus_diagonal[i]
            direction = [*self._responses[i], *(float(j == i) for j in range(count))]
            for other in earlier:
                share = dot(gradient, other.direction[:size]) * other.reciprocal_pivot
                direction = moved(direction, other.direction, -share)
            pivot = dot(gradient, direction[:size])
            reciprocal = where(pivot > REDUNDANT * diagonal, divide(1.0, pivot), 0.0)
            error = dot(gradient, solution[:size], offsets[i])
            if self._linkage and self._linkage.is_two_sided[i]:
                fading, restoring = self._near_flat_pose(self._linkage, direction[size:], pivot, earlier)
                reciprocal, error = reciprocal * fading, error + restoring if stabilised else error
            solved = moved(solution, direction, -error * reciprocal)
            return solved, _ReducedRow(direction, reciprocal, diagonal)

        unused = _ReducedRow([0.0] * (size + count), 0.0, 0.0)
        for i, is_closed in enumerate(closed):
            solution, row = only_if(is_closed, partial(meet, i), (solution, unused))
            earlier.append(row)
        return Projected(solution[:size], solution[size:], [each.diagonal for each in earlier])

    def _near_flat_pose(
        self, linkage: Linkage, weights: list[Number], pivot: Number, earlier: list[_ReducedRow]
    ) -> tuple[Number, Number]:
        """The share of 1 / p that is kept, which is 1 / (1 + (τ₀ / τ)⁸), and Baumgarte's 2α g' + α² g."""
        row_rate = [dot(weights, column) for column in zip(*linkage.gradient_rates, strict=True)]
        squared_rate = dot(row_rate, self._inverse_mass.solve(row_rate))
        for other in earlier:
            along = dot(row_rate, other.direction[: len(row_rate)])
            squared_rate = squared_rate - along * along * other.reciprocal_pivot
        pace = where(pivot > 0, sqrt(divide(maximum(squared_rate, 0.0), pivot)), 0.0)  # 1 / τ
        coasting_time = maximum(_COASTING_TIME, _COASTING_STEPS * linkage.fixed_step)
        nearness = pace * coasting_time
        for _ in range(3):
            nearness = nearness * nearness
        alpha = _STABILISATION * minimum(pace, divide(1.0, coasting_time))
        gap, gap_rate = dot(weights, linkage.gaps), dot(weights, linkage.gap_rates)
        return divide(1.0, 1 + nearness), alpha * (2 * gap_rate + minimum(alpha, _FASTEST_CLOSING) * gap)
