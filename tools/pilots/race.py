"""Winning the race's challenges."""

from functools import partial

import numpy as np

from sandbox.core.commands import Act, Tune
from sandbox.play.session import Session
from tools.pilots import Moves, Pilot


def slide_and_start(session: Session, **wanted: float) -> Moves:
    first = session.read()
    for share in np.linspace(0, 1, 34).tolist():
        yield [
            Tune({name: round(first[name] + share * (end - first[name]), 2) for name, end in wanted.items()})
        ]
        yield []
    yield from [()] * 20
    yield [Act()]


PILOTS: dict[str, Pilot] = {
    "photo_finish": partial(slide_and_start, width=0.5, drop=3),
    "crossing": partial(slide_and_start, drop=1.91),
    "upset": partial(slide_and_start, damping=1.7),
}
