"""Framing for a picture that is taller than it is wide. Looks frame for a wide one."""

import numpy as np

from sandbox.graphics.camera import WorldBox
from sandbox.graphics.canvas import Rect
from sandbox.play.frame import Frame
from sandbox.view import framing

_NARROWEST = 0.55  # of the width that the look asked for, so that some of its setting is left
_MARGIN = 0.04  # of that width, beside each body
_GROUND = 0.16  # of the height: what is left under a scene that is out of doors


def cropped(box: WorldBox, frame: Frame) -> WorldBox:
    """A box without the room at its sides into which nothing goes."""
    left, bottom, right, top = box
    names = frame.scene.schema.grips
    if not names:
        return box
    past, now = frame.past(framing.MEMORY, 160), frame.now
    paths = np.stack([past.points(name) for name in names])
    sizes = [max(abs(now[f"{name}.{side}"]) for side in ("left", "bottom", "right", "top")) for name in names]
    reaches = np.reshape(sizes, (-1, 1, 1)) + _MARGIN * (right - left)
    lows, highs = (paths - reaches).min(axis=0), (paths + reaches).max(axis=0)
    # The first sample counts in full at once, so that the view does not open as a run begins.
    ages = np.maximum(frame.t - past["t"], framing.OPENING * (past["t"] == past["t"][0]))
    used = framing.opened(framing.previewed(frame.session).box, ages, lows, highs, past.is_held)
    start, end = min(max(used[0], left), right), max(min(used[2], right), left)
    width = max(end - start, _NARROWEST * (right - left))
    start = min(max((start + end - width) / 2, left), right - width)
    return start, bottom, start + width, top


def under_sky(box: WorldBox, clear: Rect) -> WorldBox:
    """A box made as tall as the picture, with the height that it has to spare given to the sky."""
    left, bottom, right, top = box
    height = (right - left) * clear.height / max(clear.width, 1)
    spare = height - (top - bottom)
    if spare <= 0:
        return box
    bottom -= min(spare / 2, _GROUND * height)
    return left, bottom, right, bottom + height
