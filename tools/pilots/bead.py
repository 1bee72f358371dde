"""Winning the bead's challenges."""

import math
from collections.abc import Callable

import numpy as np

from sandbox import Values
from sandbox.core.commands import Control, Tune
from sandbox.play.session import Session
from scenes.bead.challenges import START, course_from_stroke
from tools.pilots import Moves, Pilot

_PAUSE = 45  # frames before the first move
# A dive, a level run along the foot of the first two rings, and a late climb.
DIVE = (START, (-1.84, 0.6), (-1.62, 0.25), (-1.2, 0.03), (-0.7, -0.03), (0, -0.12), (0.6, -0.19),
        (1.2, -0.14), (1.62, 0.15), (1.82, 0.55), (1.88, 0.8))  # fmt: skip


def pump(now: Values) -> float:
    """Push with the motion, near the bottom only, until there is energy enough."""
    if _spare_height(now) > 0.03 or now["bead.y"] > -0.8:
        return 0
    return math.copysign(1, now["bead.velocity.x"])


def park(now: Values) -> float:
    """Pump until it will just reach the summit, and there push against where it is heading."""
    x, velocity = now.point("bead")[0], now["bead.velocity.x"]
    if now["bead.y"] > 0 and abs(x) < 1.2:
        heading = x + 0.7 * velocity
        return -math.copysign(1, heading) if abs(heading) > 0.12 else 0
    return math.copysign(1, velocity) if _spare_height(now) < 0.02 else 0


def pressing(choose: Callable[[Values], float]) -> Pilot:
    """A pilot who decides ten times a second which arrow to hold."""

    def pilot(session: Session) -> Moves:
        yield from [()] * _PAUSE
        while True:
            now = session.read()
            yield [Control({"push_x": key})] if (key := choose(now)) != now["push_x"] else []
            yield from [()] * 5

    return pilot


def draw_the_dive(session: Session) -> Moves:
    yield from [()] * _PAUSE
    steps = np.linspace(0, len(DIVE) - 1, 200)
    stroke = np.column_stack([np.interp(steps, range(len(DIVE)), axis) for axis in np.transpose(DIVE)])
    yield [Tune(course_from_stroke(stroke, session.read()))]


def _spare_height(now: Values) -> float:
    top = now["radius"] * (now["aspect"] if now["wire"] else 1)
    return now["bead.y"] + now["speed"] ** 2 / (2 * now["gravity"]) - top


PILOTS: dict[str, Pilot] = {"loop": pressing(pump), "summit": pressing(park), "rings": draw_the_dive}
