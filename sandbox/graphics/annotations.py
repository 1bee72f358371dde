"""Marks and words laid over a scene to explain it."""

import math

import numpy as np

from sandbox.graphics import theme
from sandbox.graphics.canvas import Align, Canvas, Point, Points, Rect, Stroke
from sandbox.graphics.shapes import along, spring
from sandbox.graphics.theme import Color, TextStyle

_DOT = Color.from_hex("FFE2B0")
_MOST_DOTS = 2000


def arrow(
    canvas: Canvas,
    start: Point,
    end: Point,
    color: Color = theme.VELOCITY,
    label: str = "",
    width: float = 2.4,
) -> None:
    """`label` stays upright, just beyond the head."""
    length = math.dist(start, end)
    if not length > 1:
        return
    head = min(4.6 * width, 0.7 * length)
    with along(canvas, start, end):
        canvas.line((0, 0), (length - 0.7 * head, 0), Stroke(color, min(width, head / 2)))
        barbs = [(length - head, -0.45 * head), (length - 0.75 * head, 0), (length - head, 0.45 * head)]
        canvas.polygon([(length, 0), *barbs], color)
    style = TextStyle(13, "semibold", color)
    across, down = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    half_width = canvas.measure(label, style) / 2
    x = end[0] + 6 * across + half_width * min(max(2 * across, -1), 1)
    canvas.text(label, (x, style.baseline(end[1] + 13 * down)), style, "center")


def dotted_path(
    canvas: Canvas, points: Points, color: Color = _DOT, spacing: float = 15, radius: float = 2.2
) -> None:
    """Dots at equal distances along a path."""
    path = np.asarray(points, dtype=float).reshape(-1, 2)
    path = path[np.isfinite(path).all(axis=1)]
    if len(path) < 2:
        return
    travelled = np.cumsum(np.hypot(*np.diff(path, axis=0, prepend=path[:1]).T))
    marks = np.arange(0, travelled[-1], max(spacing, travelled[-1] / _MOST_DOTS))
    xs, ys = (np.interp(marks, travelled, axis).tolist() for axis in path.T)
    for dot in zip(xs, ys, strict=True):
        canvas.circle(dot, radius, color)


def target(canvas: Canvas, center: Point, radius: float, share: float = 0, words: str = "") -> None:
    """A dashed ring to aim for, which closes clockwise as `share` goes to 1, with `words` beneath it."""
    canvas.circle(center, radius, theme.GOAL.faded(0.08), Stroke(theme.GOAL.faded(0.75), 1.5, (5, 6)))
    if share > 0:
        canvas.arc(center, radius, -math.pi / 2, math.tau * min(share, 0.9999), Stroke(theme.GOAL, 4))
    canvas.text(words, (center[0], center[1] + radius + 20), theme.BUTTON.colored(theme.GOAL), "center")


def dashes(canvas: Canvas, starts: Points, ends: Points, stroke: Stroke) -> None:
    """A line from each start to its end, all in one stroke."""
    points = np.full((len(starts), 3, 2), np.nan)
    points[:, 0], points[:, 1] = starts, ends
    canvas.polyline(points.reshape(-1, 2), stroke)


def hand(canvas: Canvas, pointer: Point, grip: Point, force: str = "", within: Rect | None = None) -> None:
    """The player's pull on the point `grip`. Its label keeps clear of the coil, and inside `within`."""
    coils = min(int(math.dist(pointer, grip) / 7), 9)  # more would run together in a short spring
    spring(canvas, pointer, grip, coils, color=theme.TEXT.faded(0.88))
    canvas.circle(grip, 5.5, theme.TEXT)
    canvas.circle(grip, 2.2, theme.INK)
    canvas.circle(pointer, 15, theme.TEXT.faded(0.12), Stroke(theme.TEXT.faded(0.4)))
    canvas.circle(pointer, 5, theme.TEXT)
    if not force:
        return
    room = within or canvas.bounds
    needed = 30 + max(canvas.measure("your hand", theme.NOTE), canvas.measure(force, theme.VALUE))
    fits_left, fits_right = pointer[0] - needed > room.x, pointer[0] + needed < room.right
    on_left = fits_left and (pointer[0] <= grip[0] or not fits_right)
    align: Align = "right" if on_left else "left"
    x, y = pointer[0] + (-26 if on_left else 26), min(max(pointer[1], room.y + 16), room.bottom - 18)
    plate = Rect(x - (needed - 30) * on_left, y - 17, needed - 30, 38).inset(-7, 0)
    canvas.rect(plate, theme.INK.faded(0.72), radius=7)
    canvas.text("your hand", (x, y - 3), theme.NOTE, align)
    canvas.text(force, (x, y + 14), theme.VALUE, align)


def caption(
    canvas: Canvas,
    at: Point,
    title: str,
    value: str,
    unit: str = "",
    note: str = "",
    *,
    align: Align = "left",
    size: float = 26,
    title_color: Color = theme.HERO,
    value_color: Color = theme.TEXT,
) -> float:
    """A small title over a large value, hanging from `at`. Returns its width."""
    value_style = TextStyle(size, "bold", value_color, -0.015 * size)
    unit_style = TextStyle(round(0.48 * size), "medium", theme.MUTED)
    x, baseline = at[0], at[1] + 19 + 0.73 * size
    width = canvas.measure(value, value_style) + (6 + canvas.measure(unit, unit_style) if unit else 0)
    left = x - width * {"left": 0, "center": 0.5, "right": 1}[align]
    canvas.text(unit, (left + 6 + canvas.text(value, (left, baseline), value_style), baseline), unit_style)
    title_width = canvas.text(title.upper(), (x, at[1] + 8), theme.HEADING.colored(title_color), align)
    return max(width, title_width, canvas.text(note, (x, baseline + 20), theme.NOTE, align))
