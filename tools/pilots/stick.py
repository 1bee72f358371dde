"""Pilots for the stick's challenges."""

import math

from sandbox.core.values import Values
from sandbox.play.session import Session
from tools.pilots import Moves, Pilot
from tools.pilots.steering import dragging, pressing


def resonance(session: Session) -> Moves:
    """Push the way that it is going."""
    return pressing(session, lambda now: {"push_y": 1 if now["lower.velocity.y"] > 0 else -1})


def lanterns(session: Session) -> Moves:
    """Rock the upper end in time with the swing, which then grows through each lantern in turn."""

    def aim(now: Values) -> tuple[float, float]:
        heading = now["phi_dot"] * math.cos(now["phi"]) - 2 * math.sin(now["phi"])
        return 0.45 * math.tanh(2 * heading + 0.5), -2

    return dragging(session, "upper", aim)


def calm(session: Session) -> Moves:
    """Push against the way that it is going."""

    def against(speed: float) -> float:
        return -math.copysign(1, speed) if abs(speed) > 0.1 else 0

    return pressing(
        session, lambda now: {f"push_{axis}": against(now[f"lower.velocity.{axis}"]) for axis in "xy"}
    )


PILOTS: dict[str, Pilot] = {"resonance": resonance, "lanterns": lanterns, "calm": calm}
