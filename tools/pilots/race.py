"""Winning the race's challenge."""

from sandbox.play.commands import Act, Tune
from sandbox.play.session import Session
from tools.pilots import Moves, Pilot


def thicken_and_start(session: Session) -> Moves:
    for step in range(1, 35):
        yield [Tune({"damping": step / 20})]
        yield []
    yield from [()] * 20
    yield [Act()]


PILOTS: dict[str, Pilot] = {"upset": thicken_and_start}
