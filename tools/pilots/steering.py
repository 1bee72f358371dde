"""A hand on the mouse and fingers on the keys, for pilots that decide afresh at every frame."""

import math
from collections.abc import Callable

from sandbox.core.commands import Control
from sandbox.core.values import Values
from sandbox.play.session import Session
from tools.pilots import Moves

_READY = 0.4  # s before a hand begins to move
_EASING = 0.25  # the share of the way to its aim that a hand goes in a frame
_FASTEST = 8 / 60  # m a frame


def dragging(session: Session, grip: str, aim: Callable[[Values], tuple[float, float]]) -> Moves:
    """Take hold of something, and keep moving smoothly toward the place that `aim` gives."""
    while session.read()["t"] < _READY:
        yield ()
    number = 1 + session.scene.schema.grips.index(grip)
    (x, y), sent = session.read().point(grip), dict[str, float]()
    while True:
        wanted = {"@grip": number, "hand_x": round(x, 3), "hand_y": round(y, 3)}
        yield _changes(sent, wanted)
        to_x, to_y = aim(session.read())
        share = min(_EASING, _FASTEST / max(math.dist((x, y), (to_x, to_y)), 1e-9))
        x, y = x + share * (to_x - x), y + share * (to_y - y)


def pressing(session: Session, choose: Callable[[Values], dict[str, float]]) -> Moves:
    """Hold the keys that `choose` gives, thinking again ten times a second."""
    sent: dict[str, float] = {}
    while True:
        yield _changes(sent, choose(session.read()))
        yield from [()] * 5


def _changes(sent: dict[str, float], wanted: dict[str, float]) -> list[Control]:
    changes = {name: value for name, value in wanted.items() if sent.get(name) != value}
    sent.update(changes)
    return [Control(changes)] if changes else []
