"""Light and dust. Each is a pure function of its arguments, so it rewinds and replays exactly."""

import cmath
import math
import random
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from sandbox.graphics import theme
from sandbox.graphics.canvas import Canvas, Point, Points, RadialGradient, Rect, Stroke
from sandbox.graphics.theme import Color

FLASH_SECONDS = 0.45
PUFF_SECONDS = 1.1
_TRAIL_PIECES = 20
_TRAIL_ERROR = 0.1  # pixels by which a trail may cut a bend
_LONGEST_CHORD = 20  # pixels
_GLINT = [(0.09 if point % 2 else 0.6) * 1j ** (point / 2) for point in range(8)]  # the corners of a star
_EARTH = Color.from_hex("D9B597")


def glow(
    canvas: Canvas, center: Point, radius: float, color: Color = theme.HERO, strength: float = 0.5
) -> None:
    if not (radius >= 1 and math.isfinite(radius)):
        return
    # Radii go in steps of 6%, so that a glow that grows is painted only a few times.
    radius = _in_steps(radius, 1.06)
    box = Rect.around(center, 2 * radius, 2 * radius)

    def paint(layer: Canvas) -> None:
        tones = tuple(color.faded(opacity) for opacity in (1, 0.62, 0.3, 0.11, 0.03, 0))
        layer.rect(box, RadialGradient(center, radius, tones))

    with canvas.opacity(strength):
        canvas.cached(("glow", color), box, paint)


def _in_steps(length: float, ratio: float) -> float:
    return math.pow(ratio, round(math.log(length, ratio)))


def trail(canvas: Canvas, points: Points, color: Color = theme.HERO, width: float = 3) -> None:
    """A path, oldest point first, that thins and fades with age."""
    path = np.asarray(points, dtype=float)
    if len(path) < 2:
        return
    kept = _telling_points(path)
    joints = np.searchsorted(kept, np.arange(_TRAIL_PIECES + 1) * (len(path) - 1) / _TRAIL_PIECES).tolist()
    corners = path[kept]
    for pen, start, end in zip(_trail_pens(color, round(width, 1)), joints, joints[1:], strict=False):
        if end > start:
            canvas.polyline(corners[start : end + 1], pen)


def _telling_points(path: NDArray[np.float64]) -> NDArray[np.intp]:
    """The indices of those points that give a path its shape and its shading. The rest add only cost."""
    steps = (path[1:] - path[:-1]) @ (1, 1j)
    lengths, turns = np.abs(steps[1:]), np.abs(np.angle(steps[1:] * steps[:-1].conj()))
    # A chord misses its arc by an eighth of its length times the angle that the arc turns through.
    bends = np.sqrt(lengths * turns / (8 * _TRAIL_ERROR))
    worth = np.cumsum(np.fmin(bends + lengths / _LONGEST_CHORD, 1))
    return np.flatnonzero(np.concatenate(([1], np.diff(worth // 1, prepend=0), [1])))


@lru_cache(maxsize=64)
def _trail_pens(color: Color, width: float) -> list[Stroke]:
    youths = [(piece + 1) / _TRAIL_PIECES for piece in range(_TRAIL_PIECES)]
    return [
        Stroke(color.faded(0.85 * youth**1.5), width * (0.3 + 0.7 * youth), round_caps=False)
        for youth in youths
    ]


def flash(
    canvas: Canvas, center: Point, age: float, seed: int = 0, size: float = 44, color: Color = theme.HERO
) -> None:
    """An impact, `age` seconds after it: a glow, two rings, sparks and a glint."""
    if not (0 <= age < FLASH_SECONDS and 0 < size < math.inf):
        return
    life = 1 - age / FLASH_SECONDS
    spread, hot, chance = 1 - 0.75 * life**3, color.mix(theme.WHITE, 0.6), random.Random(seed)
    # No two impacts are of one size, and a large glow is slow to paint: so they share a few.
    glow(canvas, center, _in_steps(2.5 * size, 1.25), color, 0.6 * life**1.5)
    glow(canvas, center, 0.6 * size, theme.WHITE, life**2)
    canvas.circle(center, 1.2 * size * spread, stroke=Stroke(hot.faded(0.3 * life)))
    canvas.circle(center, 0.75 * size * spread, stroke=Stroke(hot.faded(0.55 * life), 1.2))
    sparks = hot.faded(min(1.5 * life, 1))
    for spark in range(9):
        heading = cmath.rect(1, (spark + chance.random()) * math.tau / 9)
        tip = size * spread * chance.uniform(0.9, 1.7)
        tail = tip - size * life * spread * chance.uniform(0.3, 0.6)
        canvas.polygon(_placed((tail - 1.2j, tip, tail + 1.2j), center, heading), sparks)
    canvas.polygon(
        _placed(_GLINT, center, cmath.rect(size * life**2, chance.uniform(-0.4, 0.4))), theme.WHITE
    )


def _placed(corners: Sequence[complex], center: Point, axis: complex) -> list[Point]:
    """A shape about `center`, turned and scaled so that its 1 comes to `axis`."""
    return [(center[0] + (corner * axis).real, center[1] + (corner * axis).imag) for corner in corners]


def puff(
    canvas: Canvas, base: Point, age: float, seed: int = 0, size: float = 40, color: Color = _EARTH
) -> None:
    """Dust and grit thrown up from the ground at `base`, `age` seconds ago."""
    if not 0 <= age < PUFF_SECONDS:
        return
    spent, chance = age / PUFF_SECONDS, random.Random(seed)
    spread, haze = 1 - (1 - spent) ** 3, color.faded(0.2 * (1 - spent) ** 1.5)
    for _ in range(12):
        across, up = chance.uniform(-1, 1), chance.uniform(0.1, 0.7)
        radius = size * chance.uniform(0.14, 0.3) * (0.35 + spread)
        center = (
            base[0] + size * across * spread,
            base[1] - size * up * spread * (1.2 - abs(across)) - radius,
        )
        canvas.circle(center, radius, haze)
    for _ in range(9):
        across, up = chance.uniform(-2.2, 2.2), chance.uniform(2.5, 5)
        height = size * spent * (up - 6 * spent)
        if height > 0:
            canvas.circle((base[0] + size * across * spent, base[1] - height), 1.3, color.faded(1 - spent))
