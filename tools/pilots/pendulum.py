"""Pilots for the pendulum's challenges."""

import math

from sandbox.core.commands import Control
from sandbox.core.values import Values
from sandbox.play.session import Session
from tools.pilots import Moves, Pilot
from tools.pilots.steering import dragging


def crane(session: Session) -> Moves:
    """Hold the key for one period, so that stopping cancels the swing that starting began."""
    now = session.read()
    yield from [()] * 30
    yield [Control({"push_x": 1})]
    yield from [()] * round(60 * math.tau * math.sqrt(now["length"] / now["gravity"]))
    yield [Control({"push_x": 0})]


def loop(session: Session) -> Moves:
    """Lift as the bob goes through the bottom, if it is short of energy, and sink again while it is high."""
    height = 0.0

    def aim(now: Values) -> tuple[float, float]:
        nonlocal height
        depth = math.cos(now["theta"] + 0.2 * now["theta_dot"])
        if depth > 0.9 and _surplus(now) < 0.6:
            height += 0.04
        elif depth < 0.3 and height > 0:
            height -= 0.01
        return 0, height

    return dragging(session, "anchor", aim)


def balance(session: Session) -> Moves:
    """Swing it up with a sweep each way, then keep the anchor a little past where the bob is heading."""

    def aim(now: Values) -> tuple[float, float]:
        if math.cos(now["theta"]) < -0.85:
            return 1.2 * now["bob.x"] + 1.2 * now["bob.velocity.x"], 0
        return -1.2 if now["t"] < 2.5 else 1.2, 0

    return dragging(session, "anchor", aim)


def _surplus(now: Values) -> float:
    """Its energy beyond what reaches the top, as a height in rod lengths."""
    return now["length"] * now["theta_dot"] ** 2 / (2 * now["gravity"]) - math.cos(now["theta"]) - 1


PILOTS: dict[str, Pilot] = {"crane": crane, "loop": loop, "balance": balance}
