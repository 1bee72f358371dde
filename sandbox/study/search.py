"""SciPy's differential evolution, fed a whole generation at a time."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from sandbox.core.parameters import Range
from sandbox.core.values import Floats

GENERATIONS = 300
_MEMBERS = 16  # of a generation, for each varied name
_AGREEMENT = 1e-6  # the search ends when a generation's costs are this close, relative to their size,
_PATIENCE = 40  # or when so many generations have not bettered the best by as much


def search(
    cost: Callable[[Floats], Floats],
    bounds: Sequence[Range],
    *,
    seed: int = 0,
    generations: int = GENERATIONS,
    members: int = _MEMBERS,
    first: Sequence[float] | None = None,
    is_over: Callable[[float], bool] = lambda share: False,
) -> Floats:
    """The design of least cost. `cost` takes a column for each design, and gives infinity for a useless one.

    `first` is a design worth trying. `is_over` is told the share of the generations that has been used.
    """
    from scipy.optimize import OptimizeResult, differential_evolution

    low, high = np.array(bounds).T[:, :, np.newaxis]
    bests: list[float] = []

    def designs_at(places: Floats) -> Floats:
        """Rounded to about a millionth of each range, so that a design can be typed exactly as it was run."""
        designs = low + places * (high - low)
        for row, width in zip(designs, (high - low).flat, strict=True):
            row[:] = row.round(min(6 - math.floor(math.log10(width)), 22))
        return np.asarray(designs.clip(low, high))

    def should_stop(intermediate_result: OptimizeResult) -> bool:
        bests.append(best := float(intermediate_result.fun))
        is_stuck = len(bests) > _PATIENCE and math.isclose(best, bests[-1 - _PATIENCE], rel_tol=_AGREEMENT)
        return is_over(len(bests) / generations) or is_stuck

    start = None if first is None else (np.array(first) - low[:, 0]) / (high - low)[:, 0]
    evolve: Callable[..., OptimizeResult] = differential_evolution  # its stubs omit the vectorized form
    found = evolve(
        lambda places: cost(designs_at(places)),
        [(0, 1)] * len(bounds),
        maxiter=generations,
        popsize=members,
        tol=_AGREEMENT,
        rng=seed,
        callback=should_stop,
        polish=False,  # it would go one design at a time, and across the edge of a warning
        x0=None if start is None else start.clip(0, 1),
        updating="deferred",
        vectorized=True,
    )
    return designs_at(found.x[:, np.newaxis])[:, 0]
