"""The solid things that scenes are built from, in pixels and lit from the upper left."""

import math
from contextlib import AbstractContextManager
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from sandbox.graphics import theme
from sandbox.graphics.canvas import Canvas, LinearGradient, Point, RadialGradient, Rect, Stroke
from sandbox.graphics.theme import Color

_OUTLINE = 0.6  # pixels of ink that show round a shape. A fill behind it is much quicker than a stroke
_SHADOW = Color.from_hex("5A1E14")  # warm, because black turns orange to mud
_SUNNY_EDGE, _SHADY_EDGE = (theme.TIMBER.mix(tone, 0.85) for tone in (theme.TIMBER_LIGHT, theme.TIMBER_DARK))
_STEEL_EDGE = theme.STEEL_LIGHT.mix(theme.STEEL_DARK, 0.25)
_GRAIN = Stroke(theme.TIMBER_DARK.faded(0.55), 0.7)


def along(canvas: Canvas, start: Point, end: Point) -> AbstractContextManager[None]:
    """Within the block, the origin is at `start` and the x axis points at `end`."""
    return canvas.transform(start, math.atan2(end[1] - start[1], end[0] - start[0]))


@lru_cache(maxsize=256)
def _shaded(color: Color, depth: float) -> Color:
    shadow = _SHADOW if color.red > color.blue else theme.SKY[0]
    return color.mix(shadow.faded(color.alpha), depth)


@lru_cache(maxsize=256)
def _lit(color: Color, strength: float) -> Color:
    return color.mix(theme.WHITE.faded(color.alpha), strength)


def _lit_side(start: Point, end: Point) -> float:
    """−1 or 1 for the side of a bar that faces the light, passing through 0 as the bar turns."""
    facing = (end[1] - start[1]) - (end[0] - start[0])
    return min(max(2 * facing / max(math.dist(start, end), 1e-9), -1), 1)


def ball(canvas: Canvas, center: Point, radius: float, color: Color = theme.HERO) -> None:
    tones = (_lit(color, 0.82), color, _shaded(color, 0.55))
    sheen = RadialGradient((-0.3 * radius, -0.38 * radius), 1.45 * radius, tones, (0, 0.48, 1))
    with canvas.transform(center):  # about its own centre, the gradient is the same from frame to frame
        canvas.circle((0, 0), radius + _OUTLINE, theme.INK.faded(color.alpha))
        canvas.circle((0, 0), radius, sheen)


def rod(canvas: Canvas, start: Point, end: Point, width: float = 8, color: Color = theme.HERO) -> None:
    """A round bar with a streak of light along it."""
    length, shift = math.dist(start, end), 0.14 * width * _lit_side(start, end)
    with along(canvas, start, end):
        body = Rect(-width / 2, -width / 2, length + width, width)
        canvas.rect(body.inset(-_OUTLINE), theme.INK.faded(color.alpha), radius=width)
        canvas.rect(body, _shaded(color, 0.25), radius=width)
        canvas.line((0, shift), (length, shift), Stroke(_lit(color, 0.5), 0.32 * width))


def steel_block(canvas: Canvas, center: Point, width: float, height: float, angle: float = 0) -> None:
    body, radius = Rect.around((0, 0), width, height), min(5, width / 4, height / 4)
    tones = (theme.STEEL_LIGHT, theme.STEEL_DARK)
    sheen = LinearGradient((0.3 * body.x, body.y), (0.3 * body.right, body.bottom), tones)
    with canvas.transform(center, angle):
        canvas.rect(body.inset(-0.5), _STEEL_EDGE, radius=radius + 0.5)
        canvas.rect(body.inset(0.5), sheen, radius=max(radius - 0.5, 0))


def pivot(canvas: Canvas, center: Point, radius: float = 8) -> None:
    """A steel collar round a bright pin."""
    canvas.circle(center, radius + _OUTLINE, theme.INK)
    canvas.circle(center, radius, theme.STEEL_LIGHT)
    canvas.circle(center, 0.8 * radius, theme.STEEL_DARK)
    canvas.circle(center, 0.38 * radius, _lit(theme.STEEL_LIGHT, 0.6))


def beam(canvas: Canvas, start: Point, end: Point, width: float, end_width: float | None = None) -> None:
    """Sawn timber with its grain, tapering if `end_width` is given."""
    length, near, far = math.dist(start, end), width / 2, (width if end_width is None else end_width) / 2
    light = math.copysign(1, _lit_side(start, end))

    def strip(first: float, second: float, margin: float = -_OUTLINE) -> list[Point]:
        left, right, thick, thin = -margin, length + margin, near + margin, far + margin
        return [(left, first * thick), (right, first * thin), (right, second * thin), (left, second * thick)]

    with along(canvas, start, end):
        canvas.polygon(strip(-1, 1, _OUTLINE / 2), theme.INK)
        canvas.polygon(strip(-light, 0.7 * light), _SHADY_EDGE)
        canvas.polygon(strip(-0.6 * light, 0.7 * light), theme.TIMBER)
        canvas.polygon(strip(0.5 * light, light), _SUNNY_EDGE)
        if width > 7:
            for begin, finish, side in ((0.06, 0.42, 0.25), (0.3, 0.74, -0.2), (0.62, 0.95, 0.15)):
                canvas.line((begin * length, side * near), (finish * length, side * far), _GRAIN)


def spring(
    canvas: Canvas,
    start: Point,
    end: Point,
    coils: int = 9,
    radius: float = 7,
    color: Color = theme.TEXT,
    width: float = 1.7,
) -> None:
    """A helix seen a little from one end, so that its turns loop, with a straight lead at each end."""
    length = math.dist(start, end)
    lead = min(0.16 * length, 3 * radius)
    radius = min(radius, length / 2)
    loop = min(0.5 * radius, 0.15 * length)
    parts = ((length - 2 * lead - 2 * loop, 0), (loop, 0), (0, -radius), (lead, 0))
    with along(canvas, start, end):
        canvas.polyline(_helix(coils) @ parts, Stroke(color, width))


@lru_cache(maxsize=32)
def _helix(coils: int) -> NDArray[np.float64]:
    """For each point of a spring, how much it has of the coil's length, of a loop, the radius and a lead."""
    share = np.linspace(0, 1, 14 * coils + 8)
    phase = share * (2 * coils + 1) * math.pi
    coil = np.column_stack([share, 1 - np.cos(phase), np.sin(phase), np.ones_like(share)])
    return np.vstack([(0, 0, 0, 0), coil, (1, 2, 0, 2)])


def rope(
    canvas: Canvas,
    start: Point,
    end: Point,
    length: float = 0,
    color: Color = theme.TEXT,
    width: float = 1.5,
    floor: float = math.inf,
) -> None:
    """Straight when taut. When `length` is more than the distance it sags, no lower than y = `floor`."""
    canvas.polyline(sagging(start, end, length, floor), Stroke(color, width))


def sagging(start: Point, end: Point, length: float, floor: float) -> list[Point]:
    """The points along a `rope`."""
    span = math.dist(start, end)
    slack = max(length - span, 0)
    # A shallow parabola has sag² = 3·span·slack/8, and a rope folded double hangs by half its slack.
    sag = math.sqrt(3 * span * slack / 8 + slack**2 / 4)
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    shares = [step / 24 for step in range(25)] if slack else [0, 1]
    return [(x + share * across, min(y + share * (down + 4 * sag * (1 - share)), floor)) for share in shares]


def star(canvas: Canvas, center: Point, radius: float, earned: bool = True) -> None:
    """Solid gold if it is earned, and an outline if not."""
    box = Rect.around((0, 0), 2 * radius + 2, 2 * radius + 2)
    with canvas.transform(center):
        canvas.cached(("star", radius, earned), box, lambda layer: _paint_star(layer, radius, earned))


def _paint_star(canvas: Canvas, radius: float, earned: bool) -> None:
    angles = np.arange(10) * math.pi / 5
    reach = radius * np.tile([0.92, 0.44], 5)
    corners = np.column_stack([reach * np.sin(angles), -reach * np.cos(angles)])
    pen = Stroke(theme.HERO if earned else theme.CONTROL, max(0.14 * radius, 1.2))
    canvas.polygon(corners, theme.HERO if earned else None, pen)
