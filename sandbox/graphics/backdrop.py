"""The dark stage behind a scene."""

import math
from collections.abc import Callable, Hashable
from functools import lru_cache
from weakref import WeakKeyDictionary

from sandbox.graphics import theme
from sandbox.graphics.camera import Camera
from sandbox.graphics.canvas import Canvas, RadialGradient, Rect, Stroke
from sandbox.graphics.theme import Color
from sandbox.graphics.ticks import nice_step

_MIDDLE = Color.from_hex("1C2238")
_STRONGEST = 10
_LEAST_STAGE = 0.4  # of the canvas: a smaller view is a card, of which there are several
_latest: WeakKeyDictionary[Canvas, dict[str, tuple[Camera, Hashable]]] = WeakKeyDictionary()


def vignette(canvas: Canvas, rect: Rect, tint: Color = _MIDDLE) -> None:
    """`tint` in the middle, falling to ink at the corners."""
    tones = tuple(tint.mix(theme.INK, depth) for depth in (0, 0.2, 0.6, 0.92, 1))
    fill = RadialGradient(rect.center, math.hypot(rect.width, rect.height) / 2, tones)
    canvas.cached(("vignette", tint), rect, lambda layer: layer.rect(rect, fill), opaque=True)


def grid(canvas: Canvas, camera: Camera, opacity: float = 0.065) -> float:
    """Lines at round world coordinates, fading towards the edges. Returns their spacing in metres."""
    view, (left, bottom, right, top) = camera.viewport, camera.visible
    step = nice_step(32 / camera.scale)
    scale, pixels, pens = canvas.scale, max(round(canvas.scale), 1), _grid_pens(opacity)
    (origin_x, origin_y), spacing = camera.to_screen((0, 0)), step * camera.scale
    for index in range(math.ceil(left / step), math.floor(right / step) + 1):
        x = round((origin_x + index * spacing) * scale) / scale
        pen = pens[_strength(x - view.x, view.width)]
        # Hairlines side by side are several times as quick as a tall, thin rectangle.
        for pixel in range(pixels):
            middle = x + (pixel + 0.5) / scale
            canvas.line((middle, view.y), (middle, view.bottom), pen)
    for index in range(math.ceil(bottom / step), math.floor(top / step) + 1):
        y = round((origin_y - index * spacing) * scale) / scale
        canvas.rect(
            Rect(view.x, y, view.width, pixels / scale), pens[_strength(y - view.y, view.height)].fill
        )
    return step


@lru_cache(maxsize=4)
def _grid_pens(opacity: float) -> list[Stroke]:
    """One for each strength."""
    colors = (theme.STEEL_LIGHT.faded(opacity * strength / _STRONGEST) for strength in range(_STRONGEST + 1))
    return [Stroke(color, 0, round_caps=False) for color in colors]


def _strength(place: float, extent: float) -> int:
    """From 0 at the edges up to the strongest, which fills the middle third."""
    return round(_STRONGEST * min(3 * abs(min(place, extent - place)) / max(extent, 1), 1))


def backdrop(canvas: Canvas, camera: Camera, tint: Color = _MIDDLE) -> None:
    def draw() -> None:
        vignette(canvas, camera.viewport, tint)
        grid(canvas, camera)

    kept_while_still(canvas, camera, tint, draw)


def kept_while_still(
    canvas: Canvas, camera: Camera, what: Hashable, draw: Callable[[], None], layer: str = "backdrop"
) -> None:
    """Cover a stage with `what`. Keeping a picture costs a copy, so it waits for the camera to stop."""
    view, latest = camera.viewport, _latest.setdefault(canvas, {})
    if view.width * view.height < _LEAST_STAGE * canvas.bounds.width * canvas.bounds.height:
        draw()
    elif latest.get(layer) == (camera, what):
        canvas.held(layer, (camera, what), view, draw)
    else:
        latest[layer] = camera, what
        draw()
