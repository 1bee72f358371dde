"""Small drawings that seldom change, painted once and then copied."""

import math
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Concatenate, ParamSpec

from sandbox.graphics.canvas import Canvas, Rect

Details = ParamSpec("Details")
_OVERHANG = 2  # pixels that a stroke or a glyph may reach beyond its rectangle


def stamped(
    paint: Callable[Concatenate[Canvas, Rect, Details], None],
) -> Callable[Concatenate[Canvas, Rect, Details], None]:
    """Keep the picture that `paint(canvas, rect, ...)` makes, wherever `rect` goes.

    Its arguments are the picture's key, so they must be hashable, and it must depend on nothing else.
    """

    @wraps(paint)
    def stamp(canvas: Canvas, rect: Rect, /, *details: Details.args, **named: Details.kwargs) -> None:
        box, inside = on_whole_pixels(rect, canvas.scale)

        def paint_layer(layer: Canvas) -> None:
            with layer.transform((box.x, box.y)):  # so that rounding is the same wherever it is first shown
                paint(layer, inside, *details, **named)

        canvas.cached((paint, inside, details, *named.items()), box, paint_layer)

    return stamp


@lru_cache(maxsize=512)
def on_whole_pixels(rect: Rect, scale: float) -> tuple[Rect, Rect]:
    """A box round `rect` that starts on a device pixel, and where `rect` lies in it."""
    x, y = (math.floor((edge - _OVERHANG) * scale) / scale for edge in (rect.x, rect.y))
    inside = Rect(round(rect.x - x, 4), round(rect.y - y, 4), rect.width, rect.height)
    return Rect(x, y, inside.right + _OVERHANG, inside.bottom + _OVERHANG), inside
