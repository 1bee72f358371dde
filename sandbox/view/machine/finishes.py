"""The colours of materials, and how a painted part is kept and shown again."""

import math
from collections.abc import Callable, Hashable
from typing import NamedTuple

from sandbox.graphics import theme
from sandbox.graphics.canvas import Canvas, Point, Rect
from sandbox.graphics.theme import Color
from sandbox.machines.materials import MaterialName


class Finish(NamedTuple):
    light: Color
    base: Color
    dark: Color

    def shaded(self) -> "Finish":
        """As it looks behind the parts that move."""
        return Finish(*(tone.mix(_SHADE, 0.3) for tone in self))


def _finish(digits: str) -> Finish:
    return Finish(*map(Color.from_hex, digits.split()))


_SHADE = Color.from_hex("241A34")
FINISHES: dict[MaterialName, Finish] = {
    "timber": Finish(theme.TIMBER_LIGHT, theme.TIMBER, theme.TIMBER_DARK),
    "steel": _finish("C3CCE6 8793B8 4C567C"),
    "stone": _finish("C4B9B4 998E94 675F6E"),
    "rubber": _finish("5C5C70 383848 23232F"),
    "ice": _finish("F0FBFF A8DCF2 6BAFD8"),
}
STEEL = FINISHES["steel"]
BRASS = _finish("F5DC96 D2A650 8F6A2E")
PAINT = _finish("8BEBC4 45B592 27705F")  # of whatever has a motor in it
IRON, CORD, LEATHER = map(Color.from_hex, ("3A3654", "F7E3C4", "7A4526"))
EDGE = 0.7  # pixels of ink that show round a part

_SIZE_STEP = 1.12  # between the sizes at which a part is painted, so that a zoom seldom paints it again
_LARGEST_SPRITE = 0.12  # of the canvas's area: a larger picture would crowd the sky out of the cache
_LARGEST_TURNED = 0.005  # Skia fills a shape ten times as fast as it turns a picture, pixel for pixel


def sprite(
    canvas: Canvas,
    key: Hashable,
    at: Point,
    angle: float,
    scale: float,
    reach: Point,
    paint: Callable[[Canvas, float], None],
) -> None:
    """Show what `paint(canvas, scale)` draws about the origin, which is within ± `reach` × scale pixels."""
    painted = _SIZE_STEP ** math.ceil(math.log(scale, _SIZE_STEP))
    box = Rect.around((0, 0), 2 * math.ceil(reach[0] * painted) + 4, 2 * math.ceil(reach[1] * painted) + 4)
    largest = _LARGEST_TURNED if angle else _LARGEST_SPRITE
    if box.width * box.height > largest * canvas.bounds.width * canvas.bounds.height:
        with canvas.transform(at, angle):
            paint(canvas, scale)
        return
    with canvas.transform(at, angle, scale / painted):
        canvas.cached((key, painted), box, lambda layer: paint(layer, painted), smooth=True)


def around(count: int, radius: float, phase: float = 0) -> list[Point]:
    """Points evenly spaced round a circle."""
    angles = (phase + math.tau * step / count for step in range(count))
    return [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]
