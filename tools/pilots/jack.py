"""Winning the jack's challenges, with the box in the hand. Points and velocities are x + iy."""

from collections.abc import Callable
from typing import TypeAlias

from sandbox import Frame, Values
from sandbox.core.commands import Control
from sandbox.play.session import Session
from scenes.jack.impacts import outward
from scenes.jack.rules import CALM, TUNE
from tools.pilots import Moves, Pilot

# From what is seen, the judge's notes and where the hand has put the box: how fast to move the hand.
Plan: TypeAlias = Callable[[Values, Values, complex], complex]

_FRAME = 1 / 60  # s
_GRIP = 1 + 0.5j  # on the right wall
_PAUSE = 30  # frames before the box is taken


def ring(now: Values, notes: Values, box: complex) -> complex:
    """Keep the jack in the middle of the next wall, and bring that wall through it."""
    if notes["outcome"]:
        return 0
    aim = complex(*now.point("jack")) - 0.9 * outward(TUNE[round(notes["rung"])])
    return 0.6 * complex(*now.point("jack.velocity")) + _limited(4 * (aim - box), 1.6)


def give_way(now: Values, notes: Values, box: complex) -> complex:
    """Sink at half the jack's speed as it lands, and rise again while it is high."""
    height, rate = now["jack_y"] - box.imag + 0.72, now["jack_y_dot"]
    if notes["liveliness"] < CALM / 2:
        return 0
    if height + 0.3 * rate < 0.1 and rate < 0:
        return 0.47j * rate
    return _limited(-1j * box.imag, 0.5) if height > 0.3 else 0


def toss(now: Values, notes: Values, box: complex) -> complex:
    """Lift the jack briskly, and then keep the box round it."""
    if notes["outcome"]:
        return 0.5j * min(now["jack_y_dot"], 0)
    if notes["flown"] < 0.05 and now["jack_y_dot"] < 2.15:
        return 1j * (now["box_y_dot"] + 0.9)
    ahead = complex(*now.point("jack")) + 0.3 * complex(*now.point("jack.velocity"))
    return _limited(4 * (complex(ahead.real, max(ahead.imag, -0.45)) - box), 3)


def holding(plan: Plan) -> Pilot:
    def pilot(session: Session) -> Moves:
        yield from [()] * _PAUSE
        box = complex(*session.read().point("box"))
        grip: dict[str, float] = {"@grip": 1, "@grip_x": _GRIP.real, "@grip_y": _GRIP.imag}
        while True:
            frame = Frame(session)
            box += plan(frame.exact, frame.notes, box) * _FRAME
            wanted = grip | {"hand_x": round((box + _GRIP).real, 3), "hand_y": round((box + _GRIP).imag, 3)}
            changes = {name: value for name, value in wanted.items() if frame.exact[name] != value}
            yield [Control(changes)] if changes else []

    return pilot


def _limited(velocity: complex, most: float) -> complex:
    return velocity * most / max(abs(velocity), most)


PILOTS: dict[str, Pilot] = {"bells": holding(ring), "catch": holding(give_way), "float": holding(toss)}
