"""The sound of the jack between its knocks: air round its prongs and round the box."""

import math
from collections.abc import Iterator

from sandbox import Values, Voice

_BRISK = 3.5  # sides of the box a second


def voices(now: Values) -> Iterator[Voice]:
    side = now["box_side"]
    pitch = min(max((2 / side) ** 0.3, 0.5), 2)
    pan = 0.6 * math.tanh((now["jack_x"] - now["box_x"]) / side)
    jack = math.hypot(now["jack_x_dot"], now["jack_y_dot"]) / side + 0.12 * abs(now["jack_angle_dot"])
    box = math.hypot(now["box_x_dot"], now["box_y_dot"]) / side + 0.5 * abs(now["box_angle_dot"])
    # The root keeps the jack audible as its bounces die down.
    yield Voice("air", math.sqrt(jack / _BRISK) * math.tanh(20 * jack), 1.3 * pitch, pan)
    yield Voice("air", box / _BRISK, 0.65 * pitch)
