"""The playroom behind the box, at bedtime: striped paper, bunting, and blocks left on the floor."""

import itertools
import math
import random

import numpy as np

from sandbox import draw

theme = draw.theme
PAINTS = tuple(map(draw.Color.from_hex, ("E85D62", "F5B94A", "4FB7A5", "6C8CE8")))
_WALL = tuple(map(draw.Color.from_hex, ("15122B", "241B3D", "2E2142")))
_FLOOR = tuple(map(draw.Color.from_hex, ("2B1C26", "120E18")))
_SKIRTING = 0.86  # of the way down the view
# For each block: where it stands across the view, on how many others, and its letter.
_BLOCKS = ((0.055, 0, "J"), (0.105, 0, "A"), (0.078, 1, "C"), (0.93, 0, "K"))


def draw_playroom(canvas: draw.Canvas, view: draw.Rect) -> None:
    """Far away, and so the same wherever the camera looks."""
    canvas.cached("playroom", view, lambda layer: _paint(layer, view), opaque=True)


def _paint(canvas: draw.Canvas, view: draw.Rect) -> None:
    floor, unit = view.y + _SKIRTING * view.height, view.width / 1000
    canvas.rect(view, draw.LinearGradient((0, view.y), (0, floor), _WALL))
    for stripe in view._replace(height=floor - view.y).columns(25)[::2]:
        canvas.rect(stripe, theme.WHITE.faded(0.018))
    draw.glow(canvas, view.center, 0.6 * view.height, PAINTS[1], 0.07)
    boards = draw.Rect(view.x, floor, view.width, view.bottom - floor)
    canvas.rect(boards, draw.LinearGradient((0, floor), (0, view.bottom), _FLOOR))
    canvas.rect(draw.Rect(view.x, floor - 12 * unit, view.width, 12 * unit), _WALL[2].mix(theme.WHITE, 0.07))
    _bunting(canvas, view, unit)
    side = 46 * unit
    for paint, (across, level, letter) in zip(PAINTS, _BLOCKS, strict=True):
        x, y = view.x + across * view.width, floor + 10 * unit - (level + 0.5) * side
        block, style = draw.Rect.around((x, y), side, side), draw.TextStyle(0.6 * side, "bold", _WALL[0])
        canvas.rect(block, paint.mix(_WALL[1], 0.62), draw.Stroke(_WALL[0]), 5 * unit)
        canvas.text(letter, (x, style.baseline(y)), style, "center")


def _bunting(canvas: draw.Canvas, view: draw.Rect, unit: float) -> None:
    """Two swags, which hang below the title and meet behind the box."""
    chance, shares = random.Random(3), np.linspace(0, 1, 25)
    heights = view.y + view.height * (0.19 + 0.07 * np.abs(np.sin(math.tau * shares)))
    cord = np.column_stack((view.x + shares * view.width, heights))
    canvas.polyline(cord, draw.Stroke(theme.TEXT.faded(0.14)))
    for number, (left, right) in enumerate(itertools.pairwise(cord)):
        inset, tip = 0.12 * (right - left), (left + right) / 2 + (chance.uniform(-3, 3) * unit, 34 * unit)
        paint = PAINTS[number % len(PAINTS)].mix(_WALL[1], 0.76)
        canvas.polygon(np.array([left + inset, right - inset, tip]), paint)
