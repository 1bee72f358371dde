"""The drag of the air on slender parts: the arm and the sling's cords."""

import math
from collections.abc import Iterator

from sympy import sqrt

from sandbox import Expr, Vector

from . import design as d

BEAM, CORD = 1.3, 1.2  # drag coefficients across a rectangular beam that lies edge on, and across a cord

# Two-point Gauss-Legendre quadrature. It is exact for a cubic, as the moment of drag on a turning bar is.
_NODES = (0.5 - math.sqrt(3) / 6, 0.5 + math.sqrt(3) / 6)
_CALM = 1e-3  # m/s: the corner of |v| is rounded off within this, so that steps need not stop for it


def end_forces(normal: Vector, velocities: tuple[Vector, Vector], drag_area: Expr) -> Iterator[Vector]:
    """The drag on a straight bar, as a force at each end, from the ends' velocities.

    Only the flow along the bar's unit `normal` counts (the cross-flow principle). `drag_area` is the drag
    coefficient times the area that the bar shows to that flow.
    """
    first, second = (normal.dot(velocity - (d.wind_speed, 0)) for velocity in velocities)
    flows = [first + (second - first) * node for node in _NODES]
    pushes = [-d.air_density * drag_area / 4 * flow * sqrt(flow**2 + _CALM**2) for flow in flows]
    for shares in (reversed(_NODES), _NODES):
        yield normal * sum(push * share for push, share in zip(pushes, shares, strict=True))
