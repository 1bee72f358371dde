"""Winning the trebuchet's challenges: set the sliders, fire, and wait for the dust to settle."""

import math
from collections.abc import Mapping

import numpy as np

from sandbox.core.commands import Act, Tune
from sandbox.play.frame import Frame
from sandbox.play.session import Session
from scenes.trebuchet.look.shots import is_over
from tools.pilots import Moves, Pilot

_PAUSE = 40  # frames between one move and the next
_NOTCHES = 8  # by which a slider is seen to move to its place
_WATCHING = 100  # frames after a shot has come down


def firing(*shots: Mapping[str, float]) -> Pilot:
    """A pilot who sets these sliders for each shot in turn."""

    def pilot(session: Session) -> Moves:
        for number, sliders in enumerate(shots):
            yield [Act()] if number else []
            yield from [()] * _PAUSE
            for name, value in sliders.items():
                for notch in np.linspace(session.read()[name], value, _NOTCHES + 1)[1:].tolist():
                    yield from ([Tune({name: notch})], (), ())
            yield from [()] * _PAUSE
            yield [Act()]
            while not is_over(session.read()):
                yield ()
            yield from [()] * _WATCHING
            while _is_tumbling(Frame(session)):
                yield ()

    return pilot


def aim(degrees: float, **sliders: float) -> dict[str, float]:
    return {**sliders, "release_angle": math.radians(degrees)}


def _is_tumbling(frame: Frame) -> bool:
    return bool(frame.exact["castle"]) and frame.t < frame.exact["obstacle.moving_until"]


PILOTS: dict[str, Pilot] = {
    "bullseye": firing(aim(36, weight_mass=175)),
    "head_wind": firing(aim(30, sling_length=2.2)),
    "spare_the_axle": firing(
        aim(38, weight_mass=75, short_arm_length=0.98, weight_length=0, sling_length=2.4)
    ),
    "siege_watchtower": firing(aim(14)),
    "siege_gatehouse": firing(aim(16)),
    "siege_wall": firing(aim(60)),
    "siege_keep": firing(aim(7.4)),
    "siege_citadel": firing(aim(28), aim(10)),
    "siege_beacon": firing(aim(40, sling_length=3.5)),
    "siege_outposts": firing(aim(50, sling_length=2)),
}
