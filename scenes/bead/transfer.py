"""Moving the bead to a newly drawn wire, with the energy that it had.

An angle and its rate mean another place and another speed on each wire, so they cannot simply be kept.
"""

import math
from collections.abc import Mapping

import numpy as np

from sandbox import Values

from .drawn_wire import sampled


def same_energy_start(now: Values, wire: Mapping[str, float | str]) -> tuple[dict[str, float], bool]:
    """The start at the nearest point that the bead's energy reaches, and whether it had to be given more.

    With no point in reach, it starts at rest at the lowest.
    """
    angles, points, slopes = sampled(wire, now["radius"])
    shifts = points - now.point("bead")
    steady = (now["force_x"], now["force_y"] - now["mass"] * now["gravity"])
    kinetic = now["kinetic"] + shifts @ steady
    is_lifted = bool(kinetic.max() < 0)
    at = kinetic.argmax() if is_lifted else np.where(kinetic >= 0, np.hypot(*shifts.T), np.inf).argmin()
    rate = math.sqrt(2 * max(kinetic[at], 0) / now["mass"]) / math.hypot(*slopes[at])
    way = slopes[at] @ now.point("bead.velocity") or slopes[at] @ steady  # as it was going, or else downhill
    return {"angle": float(angles[at]), "angle_dot": math.copysign(rate, way)}, is_lifted
