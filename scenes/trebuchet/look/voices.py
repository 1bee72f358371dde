"""The sound of the throw: the axle's creak, the sling's hum, the wheels, and the air round arm and shot."""

import math
from collections.abc import Iterator

from sandbox import Values, Voice

from .shots import FLYING, THROWING
from .sounds import pitch_of

_EARTH = 9.81  # m/s²: the voices are scaled by the machine's size alone, so that it sounds slow on the Moon


def voices(now: Values) -> Iterator[Voice]:
    if now.phase not in (THROWING, FLYING):
        return
    arm, pitch = now["long_arm_length"], pitch_of(now)
    brisk = math.sqrt(_EARTH * arm)
    tip, weight = now["arm_angle_dot"] * arm / brisk, _EARTH * now["weight.mass"]
    pan = -0.3 + 0.8 * math.tanh(max(now["shot.x"], 0) / (15 * arm))
    yield Voice("air", now["speed"] / (6 * brisk), 1.2 * pitch, pan)
    yield Voice("air", tip / 12, 0.7 * pitch, -0.3)
    yield Voice("creak", tip / 8 * math.sqrt(abs(now["axle_load"]) / weight), pitch, -0.3)
    pull = math.tanh(abs(now["sling_tension"]) / weight) if now.phase == THROWING else 0
    yield Voice("hum", 0.4 * pull, pitch * (0.8 + 0.8 * pull), -0.3)
    yield Voice("rolling", now["frame_x_dot"] / brisk, pitch, -0.3)
