"""The dark stage behind a scene."""

import math

from sandbox.graphics import theme
from sandbox.graphics.camera import Camera
from sandbox.graphics.canvas import Canvas, RadialGradient, Rect, Stroke
from sandbox.graphics.theme import Color
from sandbox.graphics.ticks import nice_step

_MIDDLE = Color.from_hex("1C2238")


def vignette(canvas: Canvas, rect: Rect, tint: Color = _MIDDLE) -> None:
    """`tint` in the middle, falling to ink at the corners."""
    tones = tuple(tint.mix(theme.INK, depth) for depth in (0, 0.2, 0.6, 0.92, 1))
    fill = RadialGradient(rect.center, math.hypot(rect.width, rect.height) / 2, tones)
    canvas.cached(("vignette", tint), rect, lambda layer: layer.rect(rect, fill), opaque=True)


def grid(canvas: Canvas, camera: Camera, opacity: float = 0.065) -> float:
    """Lines at round world coordinates, fading towards the edges. Returns their spacing in metres."""
    view, (left, bottom, right, top) = camera.viewport, camera.visible
    step = nice_step(32 / camera.scale)
    color, pixels = theme.STEEL_LIGHT.faded(opacity), max(round(canvas.scale), 1)
    for index in range(math.ceil(left / step), math.floor(right / step) + 1):
        x = round(camera.to_screen((index * step, 0))[0] * canvas.scale) / canvas.scale
        # Hairlines side by side are several times as quick as a tall, thin rectangle.
        hair = Stroke(color.faded(_fade(x - view.x, view.width)), 0, round_caps=False)
        for middle in (x + (pixel + 0.5) / canvas.scale for pixel in range(pixels)):
            canvas.line((middle, view.y), (middle, view.bottom), hair)
    for index in range(math.ceil(bottom / step), math.floor(top / step) + 1):
        y = round(camera.to_screen((0, index * step))[1] * canvas.scale) / canvas.scale
        line = Rect(view.x, y, view.width, pixels / canvas.scale)
        canvas.rect(line, color.faded(_fade(y - view.y, view.height)))
    return step


def _fade(place: float, extent: float) -> float:
    return round(min(3 * min(place, extent - place) / max(extent, 1), 1), 1)


def backdrop(canvas: Canvas, camera: Camera, tint: Color = _MIDDLE) -> None:
    vignette(canvas, camera.viewport, tint)
    grid(canvas, camera)
