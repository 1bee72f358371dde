"""Light and dust. Each is a pure function of its arguments, so it rewinds and replays exactly."""

import math
import random

import numpy as np

from sandbox.graphics import theme
from sandbox.graphics.canvas import Canvas, Point, Points, RadialGradient, Rect, Stroke
from sandbox.graphics.theme import Color

FLASH_SECONDS = 0.45
PUFF_SECONDS = 1.1
_TRAIL_PIECES = 20
_EARTH = Color.from_hex("D9B597")


def glow(
    canvas: Canvas, center: Point, radius: float, color: Color = theme.HERO, strength: float = 0.5
) -> None:
    if not (radius >= 1 and math.isfinite(radius)):
        return
    # Radii go in steps of 6%, so that a glow that grows is painted only a few times.
    radius = 1.06 ** round(math.log(radius, 1.06))
    tones = tuple(color.faded(opacity) for opacity in (1, 0.62, 0.3, 0.11, 0.03, 0))
    fill, box = RadialGradient(center, radius, tones), Rect.around(center, 2 * radius, 2 * radius)
    with canvas.opacity(strength):
        canvas.cached(("glow", color), box, lambda layer: layer.rect(box, fill))


def trail(canvas: Canvas, points: Points, color: Color = theme.HERO, width: float = 3) -> None:
    """A path, oldest point first, that thins and fades with age."""
    path = np.asarray(points, dtype=float)
    if len(path) < 2:
        return
    travelled = np.cumsum(np.fmax(np.hypot(*(path[1:] - path[:-1]).T), 0))
    # Points closer together than a few pixels add cost and nothing to see.
    kept = np.flatnonzero(np.concatenate(([1], np.diff(travelled[:-1] // 4, prepend=0), [1])))
    joints = np.searchsorted(kept, np.linspace(0, len(path) - 1, _TRAIL_PIECES + 1)).tolist()
    corners = path[kept].tolist()
    for piece in range(_TRAIL_PIECES):
        youth = (piece + 1) / _TRAIL_PIECES
        pen = Stroke(color.faded(0.85 * youth**1.5), width * (0.3 + 0.7 * youth), round_caps=False)
        canvas.polyline(corners[joints[piece] : joints[piece + 1] + 1], pen)


def flash(
    canvas: Canvas, center: Point, age: float, seed: int = 0, size: float = 44, color: Color = theme.HERO
) -> None:
    """An impact, `age` seconds after it: a glow, two rings, sparks and a glint."""
    if not 0 <= age < FLASH_SECONDS:
        return
    life = 1 - age / FLASH_SECONDS
    spread, hot, chance = 1 - 0.75 * life**3, color.mix(theme.WHITE, 0.6), random.Random(seed)
    glow(canvas, center, 2.6 * size, color, 0.6 * life**1.5)
    glow(canvas, center, 0.6 * size, theme.WHITE, life**2)
    canvas.circle(center, 1.2 * size * spread, stroke=Stroke(hot.faded(0.3 * life)))
    canvas.circle(center, 0.75 * size * spread, stroke=Stroke(hot.faded(0.55 * life), 1.2))
    for spark in range(9):
        angle = (spark + chance.random()) * math.tau / 9
        tip = size * spread * chance.uniform(0.9, 1.7)
        tail = tip - size * life * spread * chance.uniform(0.3, 0.6)
        with canvas.transform(center, angle):
            canvas.polygon([(tail, -1.2), (tip, 0), (tail, 1.2)], hot.faded(min(1.5 * life, 1)))
    angles = np.arange(8) * math.pi / 4 + chance.uniform(-0.4, 0.4)
    reach = size * life**2 * np.tile([0.6, 0.09], 4)
    canvas.polygon(np.column_stack([reach * np.cos(angles), reach * np.sin(angles)]) + center, theme.WHITE)


def puff(
    canvas: Canvas, base: Point, age: float, seed: int = 0, size: float = 40, color: Color = _EARTH
) -> None:
    """Dust and grit thrown up from the ground at `base`, `age` seconds ago."""
    if not 0 <= age < PUFF_SECONDS:
        return
    spent, chance = age / PUFF_SECONDS, random.Random(seed)
    spread = 1 - (1 - spent) ** 3
    for _ in range(12):
        across, up = chance.uniform(-1, 1), chance.uniform(0.1, 0.7)
        radius = size * chance.uniform(0.14, 0.3) * (0.35 + spread)
        center = (
            base[0] + size * across * spread,
            base[1] - size * up * spread * (1.2 - abs(across)) - radius,
        )
        canvas.circle(center, radius, color.faded(0.2 * (1 - spent) ** 1.5))
    for _ in range(9):
        across, up = chance.uniform(-2.2, 2.2), chance.uniform(2.5, 5)
        height = size * spent * (up - 6 * spent)
        if height > 0:
            canvas.circle((base[0] + size * across * spent, base[1] - height), 1.3, color.faded(1 - spent))
