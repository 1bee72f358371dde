"""The chaos cloud as glowing dust. Neighbours at the start share a colour, so the folding shows."""

import functools
import itertools

import numpy as np
from numpy.typing import NDArray

from sandbox.app.stage.stage import Stage
from sandbox.graphics.canvas import Canvas, Stroke
from sandbox.graphics.theme import Color
from sandbox.kernel.native import Floats
from sandbox.play.cloud import Sighting

_SPECTRUM = [
    Color.from_hex(each)[:3] for each in ("FFC933", "FF6A1F", "FF2E7E", "A03CFF", "2F7BFF", "1FF0D0")
]
_RODS = 160
_INNER_STRIDE = 4  # of the bodies before the last, only every so many members are shown
_FURTHEST_GUESS = 0.08  # s that a member is carried along its velocity, to where it is by now


def draw_cloud(stage: Stage, sighting: Sighting) -> None:
    canvas, grips = stage.canvas, stage.frame.scene.grips
    ahead = min(stage.frame.t - sighting.t, _FURTHEST_GUESS)
    places = stage.camera.to_screen(sighting.positions + sighting.velocities * ahead)
    colors = _colors(places.shape[1])
    for one, other in itertools.combinations(range(len(grips)), 2):
        if _is_rigid(sighting.positions[one], sighting.positions[other]):
            _draw_rods(canvas, places[one], places[other], colors)
    *inner, last = (places[number] for number, grip in enumerate(grips) if grip.body)
    if inner:
        few = slice(None, None, _INNER_STRIDE * len(inner))
        specks = np.concatenate([each[few] for each in inner])
        canvas.dust(specks, np.tile(colors[few], (len(inner), 1)), 0.22)
    canvas.dust(last, colors, 0.6)


@functools.cache
def _colors(count: int) -> NDArray[np.uint8]:
    along = np.linspace(0, len(_SPECTRUM) - 1, count)
    channels = [np.interp(along, range(len(_SPECTRUM)), each) for each in zip(*_SPECTRUM, strict=True)]
    return np.column_stack(channels).astype(np.uint8)


def _is_rigid(one: Floats, other: Floats) -> bool:
    """Whether two points are the same distance apart in every member, as the ends of a rod are."""
    lengths = np.hypot(*(one[::97] - other[::97]).T)
    lengths = lengths[np.isfinite(lengths)]
    return len(lengths) > 1 and bool(np.ptp(lengths) < 1e-9 * lengths[0])


def _draw_rods(canvas: Canvas, starts: Floats, ends: Floats, colors: NDArray[np.uint8]) -> None:
    few = slice(None, None, max(len(colors) // _RODS, 1))
    rods = np.column_stack((starts[few], ends[few], colors[few]))
    for x, y, far_x, far_y, red, green, blue in rods[np.isfinite(rods).all(axis=1)].tolist():
        canvas.line((x, y), (far_x, far_y), Stroke(Color(int(red), int(green), int(blue), 0.2), 0))
