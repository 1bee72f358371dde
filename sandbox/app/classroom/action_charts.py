"""The pictures of a pinned path: its course, its energies, and its action against the size of its bend."""

import numpy as np

from sandbox.app.classroom.bend import Bend
from sandbox.core.values import Floats
from sandbox.graphics import theme
from sandbox.graphics.canvas import Canvas, Rect, Stroke
from sandbox.graphics.plots import axes
from sandbox.graphics.text import label
from sandbox.graphics.ticks import linear_ticks

TRUE, BENT = theme.GOAL, theme.HERO
_GUTTER = 44  # pixels: the same for both charts, so that their times line up
_MOST_POINTS = 600


def chart_frame(canvas: Canvas, rect: Rect, t: Floats, limits: tuple[float, float]) -> axes.PlotArea:
    """Draw the grid and the labels of the vertical axis."""
    area = Rect(rect.x + _GUTTER, rect.y, rect.width - _GUTTER - 6, rect.height)
    frame = axes.PlotArea(area, t[0], t[-1], *axes.widened(*limits))
    ticks = linear_ticks(frame.bottom, frame.top, max(area.height / 22, 4))
    for value, _ in ticks:
        canvas.rect(Rect(area.x, round(frame.y(value)), area.width, 1), theme.STEEL.faded(0.22))
    axes.draw_y_labels(canvas, frame, ticks)
    return frame


def draw_course(canvas: Canvas, frame: axes.PlotArea, bend: Bend, name: str, factor: float) -> None:
    """One coordinate against time, in the unit that is `factor` in SI."""
    t = bend.stretch.t
    true, bent = (
        _points(frame, t, each.coordinates[name] / factor) for each in (bend.stretch.path, bend.path)
    )
    with canvas.clip(frame.area.inset(-8)):
        canvas.polyline(true, Stroke(TRUE, 2 if bend.size else 3.5))
        if bend.size:
            canvas.polygon(np.concatenate((bent, true[::-1])), BENT.faded(0.1))
            canvas.polyline(bent, Stroke(BENT, 3.5))
        for x, y in true[[0, -1]].tolist():
            canvas.circle((x, y), 6, theme.TEXT, Stroke(theme.PANEL, 2))


def draw_energies(canvas: Canvas, rect: Rect, bend: Bend, factor: float) -> axes.PlotArea:
    """T and V, with the gap between them shaded in the colour of the higher. S is the net area."""
    t, true, path = bend.stretch.t, bend.stretch.path, bend.path
    levels = np.concatenate((true.kinetic, true.potential, path.kinetic, path.potential)) / factor
    room = 0.08 * np.ptp(levels)
    frame = chart_frame(canvas, rect, t, (levels.min() - room, levels.max() + room))
    lower = _points(frame, t, np.minimum(path.kinetic, path.potential) / factor)
    for now, truly, color in (
        (path.kinetic, true.kinetic, theme.VELOCITY),
        (path.potential, true.potential, theme.POTENTIAL),
    ):
        curve = _points(frame, t, now / factor)
        canvas.polygon(np.concatenate((curve, lower[::-1])), color.faded(0.25))
        if bend.size:
            canvas.polyline(_points(frame, t, truly / factor), Stroke(color.faded(0.7), 1.2, (3, 4)))
        canvas.polyline(curve, Stroke(color, 2.2))
    return frame


def draw_energy_key(canvas: Canvas, row: Rect, unit: str) -> None:
    x = row.x
    for text, color in (("T", theme.VELOCITY), ("and", theme.MUTED), ("V", theme.POTENTIAL)):
        x += 5 + label(canvas, text, row._replace(x=x), theme.VALUE.colored(color))
    rest = f"in {unit}.  S = ∫ (T − V) dt is the blue area less the violet."
    label(canvas, rest, row._replace(x=x, width=row.right - x), theme.NOTE)


def draw_times(canvas: Canvas, frame: axes.PlotArea) -> None:
    axes.draw_x_labels(canvas, frame, linear_ticks(frame.left, frame.right, frame.area.width / 70), "Time, s")


def draw_valley(canvas: Canvas, rect: Rect, bend: Bend) -> None:
    """The action against the size of the bend. It is level in the middle if the true path is stationary."""
    if bend.curve is None:
        return
    sizes = np.linspace(-1, 1, 41)
    changes = np.polyval(bend.curve, sizes).astype(float)
    frame = axes.PlotArea(
        rect.inset(6)._replace(height=rect.height - 26), -1, 1, *axes.widened(changes.min(), changes.max())
    )
    canvas.polyline(_points(frame, sizes, changes), Stroke(theme.STEEL_LIGHT, 1.6))
    canvas.circle((frame.x(0), frame.y(0)), 4, TRUE)
    if bend.size:
        canvas.circle((frame.x(bend.size), frame.y(float(np.polyval(bend.curve, bend.size)))), 5, BENT)
    canvas.text("S against the bend", (rect.center[0], rect.bottom - 2), theme.TICK, "center")


def _points(frame: axes.PlotArea, x: Floats, y: Floats) -> Floats:
    kept = np.linspace(0, len(x) - 1, min(len(x), _MOST_POINTS)).round().astype(int)
    across = np.interp(x[kept], (frame.left, frame.right), (frame.area.x, frame.area.right))
    up = (y[kept] - frame.bottom) / (frame.top - frame.bottom)
    return np.column_stack((across, frame.area.bottom - up * frame.area.height))
