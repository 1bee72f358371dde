"""A result over a grid of two parameters."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from sandbox.graphics import theme
from sandbox.graphics.canvas import Canvas, LinearGradient, Point, Rect, Stroke
from sandbox.graphics.plots import axes
from sandbox.graphics.plots.axes import LINE_HEIGHT, Axis, PlotArea
from sandbox.graphics.text import label
from sandbox.graphics.theme import Color
from sandbox.graphics.ticks import linear_ticks

Cell = tuple[int, int]  # row, column

# The dusk sky: it brightens steadily, so it reads in grey too.
_RAMP = (*theme.SKY[1:], Color.from_hex("FFF1CF"))
_SHADES = 254
_WAITING, _FAILED = _SHADES, _SHADES + 1
_HATCH_SPACING = 6  # pixels


def _palette() -> NDArray[np.uint8]:
    places = np.linspace(0, len(_RAMP) - 1, _SHADES)
    colors = [
        _RAMP[int(place)].mix(_RAMP[min(int(place) + 1, len(_RAMP) - 1)], place % 1) for place in places
    ]
    # Failed cells are holes, through which the hatching shows.
    return np.array([*((*color[:3], 255) for color in [*colors, theme.INK]), (0, 0, 0, 0)], np.uint8)


_PALETTE = _palette()


@dataclass(frozen=True)
class HeatMap:
    """`values[row, column]` belongs to (`x[column]`, `y[row]`), which rise evenly. NaN is not yet known."""

    values: NDArray[np.float64]
    x: NDArray[np.float64]
    y: NDArray[np.float64]
    x_axis: Axis = field(default_factory=Axis)
    y_axis: Axis = field(default_factory=Axis)
    value_axis: Axis = field(default_factory=Axis)
    failed: NDArray[np.bool_] | None = None
    marker: Point | None = None  # in the units of x and y
    title: str = ""

    def draw(self, canvas: Canvas, rect: Rect, pointer: Point | None = None) -> Cell | None:
        """Draw inside `rect`. Returns the cell under `pointer`, whose values it also shows."""
        failed = np.zeros(self.values.shape, bool) if self.failed is None else self.failed
        known = np.isfinite(self.values) & ~failed
        extent = (self.values[known].min(), self.values[known].max()) if known.any() else (0, 1)
        low, high = axes.widened(*self.value_axis.limits or extent)
        shades = np.clip((np.where(known, self.values, low) - low) / (high - low), 0, 1) * (_SHADES - 1)
        entries = np.where(known, shades.astype(np.uint8), np.where(failed, _FAILED, _WAITING))
        with axes.page(canvas, rect, pointer, self.title) as (room, pointer):
            frame = self._draw_axes(canvas, room, low, high)
            area = frame.area
            with canvas.clip(area):
                if failed.any():
                    canvas.cached("hatching", area, lambda layer: _hatch(layer, area), opaque=True)
                canvas.image(_PALETTE.take(entries[::-1], axis=0), area)
            if self.marker and area.contains(spot := (frame.x(self.marker[0]), frame.y(self.marker[1]))):
                canvas.circle(spot, 4.5, stroke=Stroke(theme.INK, 4))
                canvas.circle(spot, 4.5, stroke=Stroke(theme.TEXT, 1.8))
            if pointer is None or not area.contains(pointer):
                return None
            rows, columns = self.values.shape
            row = rows - 1 - int((pointer[1] - area.y) / area.height * rows)
            column = int((pointer[0] - area.x) / area.width * columns)
            self._draw_readings(canvas, room, pointer, (row, column), failed[row, column])
            return row, column

    def _draw_axes(self, canvas: Canvas, room: Rect, low: float, high: float) -> PlotArea:
        top = room.y + 22
        height = max(room.bottom - top - LINE_HEIGHT - 14, 1)
        x_edges, y_edges = _edges(self.x), _edges(self.y)
        intervals = max(height / 48, 5)
        y_ticks, bar_ticks = linear_ticks(*y_edges, intervals), linear_ticks(low, high, intervals)
        left, bar_width = axes.gutter(canvas, y_ticks), 7 if room.width < 400 else 12
        bar = Rect(room.right - axes.gutter(canvas, bar_ticks) + 2 - bar_width, top, bar_width, height)
        frame = PlotArea(Rect(left, top, max(bar.x - bar_width - left, 1), height), *x_edges, *y_edges)

        header = room._replace(height=15)
        taken = label(canvas, self.y_axis.title, header._replace(width=0.6 * room.width), theme.TICK)
        rest = Rect(taken + 10, room.y, room.width - taken - 10, 15)
        label(canvas, self.value_axis.title, rest, theme.TICK, "right")
        axes.draw_y_labels(canvas, frame, y_ticks)
        x_ticks = linear_ticks(*x_edges, max(frame.area.width / 70, 5))
        axes.draw_x_labels(canvas, frame, x_ticks, self.x_axis.title)
        canvas.rect(bar, LinearGradient((0, bar.bottom), (0, bar.y), _RAMP), radius=2)
        for value, text in bar_ticks:
            y = PlotArea(bar, 0, 1, low, high).y(value)
            canvas.text(text, (bar.right + 5, theme.TICK.baseline(y)), theme.TICK)
        return frame

    def _draw_readings(self, canvas: Canvas, room: Rect, pointer: Point, cell: Cell, failed: bool) -> None:
        places = ((self.x_axis, self.x[cell[1]]), (self.y_axis, self.y[cell[0]]))
        lines = [(f"{axis.name} {axis.reading(value)}", theme.MUTED) for axis, value in places]
        result = f"{self.value_axis.name} {self.value_axis.reading(self.values[cell])}"
        lines.append(("failed", theme.ERROR) if failed else (result, theme.TEXT))
        axes.draw_readings(canvas, room, pointer, lines)


def _edges(centers: NDArray[np.float64]) -> tuple[float, float]:
    half_cell = (centers[-1] - centers[0]) / max(len(centers) - 1, 1) / 2
    return axes.widened(centers[0] - half_cell, centers[-1] + half_cell)


def _hatch(canvas: Canvas, area: Rect) -> None:
    for shift in range(0, round(area.width + area.height), _HATCH_SPACING):
        x = area.x + shift
        canvas.line((x, area.y), (x - area.height, area.bottom), Stroke(theme.STEEL))
