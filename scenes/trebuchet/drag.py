"""Drag coefficients of balls, as functions of the Reynolds number."""

import itertools
import math
from collections.abc import Sequence

from sympy import log

from sandbox import Expr

from .limits import at_least, at_most

KINEMATIC_VISCOSITY = 1.544e-5  # m²/s, of air

# (Reynolds number, drag coefficient). The sudden fall is where the boundary layer turns turbulent.
BASEBALL = [
    (1e4, 0.41),
    (2.5e4, 0.48),
    (1e5, 0.51),
    (1.26e5, 0.52),
    (1.59e5, 0.30),
    (2e5, 0.385),
    (2.5e5, 0.375),
]
GOLF = [(1e4, 0.41), (4e4, 0.48), (5e4, 0.295), (6.3e4, 0.24), (1.6e5, 0.24), (3e5, 0.26), (1e6, 0.28)]


def smooth_sphere(reynolds: Expr) -> Expr:
    """Morrison's fit, from creeping flow to past the drag crisis."""
    crisis = reynolds / 263_000
    return (
        24 / reynolds
        + 2.6 * (reynolds / 5) / (1 + (reynolds / 5) ** 1.52)
        + 0.411 * crisis**0.06 / (1 + crisis**8)
        + 0.25 * (reynolds / 1e6) / (1 + reynolds / 1e6)
    )


def measured(curve: Sequence[tuple[float, float]], reynolds: Expr) -> Expr:
    """Straight lines between the points, on a logarithmic axis, and level beyond the ends."""
    coefficient = curve[0][1]
    for (low, before), (high, after) in itertools.pairwise(curve):
        share = (log(reynolds) - math.log(low)) / math.log(high / low)
        coefficient += (after - before) * at_most(at_least(share, 0), 1)
    return coefficient
