"""Finding what the pointer would take hold of."""

import math
from collections.abc import Sequence

from sandbox.core.values import Values


def find_grip(
    grips: Sequence[str], values: Values, pointer: tuple[float, float], reach: float
) -> dict[str, float] | None:
    """The controls that take hold of what is within `reach` of the pointer. Small things win over large."""
    found = []
    for number, grip in enumerate(grips, 1):
        (x, y), angle = values.point(grip), values[f"{grip}.angle"]
        left, bottom, right, top = (values[f"{grip}.{side}"] for side in ("left", "bottom", "right", "top"))
        dx, dy = pointer[0] - x, pointer[1] - y
        local = (dx * math.cos(angle) + dy * math.sin(angle), dy * math.cos(angle) - dx * math.sin(angle))
        nearest = (min(max(local[0], left), right), min(max(local[1], bottom), top))
        if (distance := math.dist(local, nearest)) <= reach:
            found.append((math.hypot(right - left, top - bottom), distance, number, nearest))
    if not found:
        return None
    _, _, number, (grip_x, grip_y) = min(found)
    return {"@grip": number, "@grip_x": grip_x, "@grip_y": grip_y}
