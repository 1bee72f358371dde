"""What every chart shares: its axes, its title, and the box of values under the pointer."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from sandbox.graphics import theme
from sandbox.graphics.canvas import Canvas, Point, Rect, Stroke
from sandbox.graphics.text import label
from sandbox.graphics.theme import Color, TextStyle
from sandbox.graphics.ticks import Tick
from sandbox.units import format_number

LINE_HEIGHT = 18


class Axis(NamedTuple):
    """A quantity along an axis. Without `limits`, the axis fits the data."""

    name: str = ""
    unit: str = ""
    limits: tuple[float, float] | None = None

    @property
    def title(self) -> str:
        return ", ".join(part for part in (self.name, self.unit) if part)

    def reading(self, value: float) -> str:
        return f"{format_number(value, 4)} {self.unit}".replace(" °", "°").strip()


class PlotArea(NamedTuple):
    """The plotting area, and the values at its edges."""

    area: Rect
    left: float
    right: float
    bottom: float
    top: float

    def x(self, value: float) -> float:
        return self.area.x + (value - self.left) / (self.right - self.left) * self.area.width

    def y(self, value: float) -> float:
        return self.area.bottom - (value - self.bottom) / (self.top - self.bottom) * self.area.height


def widened(low: float, high: float) -> tuple[float, float]:
    """A range that can be divided by, even if the data are constant or missing."""
    if not math.isfinite(high - low):
        return 0.0, 1.0
    if high - low > max(1e-12 * abs(high), 1e-200):
        return low, high
    room = 0.05 * abs(high) if abs(high) > 1e-200 else 1.0
    return low - room, high + room


def zoom_of(rect: Rect) -> float:
    """By how much the lettering of a chart of that size is magnified."""
    return max(min(rect.width / 760, rect.height / 420), 1)


@contextmanager
def page(
    canvas: Canvas, rect: Rect, pointer: Point | None, title: str
) -> Iterator[tuple[Rect, Point | None]]:
    """The room under the title, and the pointer, in coordinates that magnify a large chart's lettering."""
    zoom = zoom_of(rect)
    room = Rect(0, 0, rect.width / zoom, rect.height / zoom)
    with canvas.transform((rect.x, rect.y), scale=zoom):
        if title:
            label(canvas, title, room._replace(height=20), TextStyle(15, "semibold"))
            room = Rect(0, 28, room.width, room.height - 28)
        yield room, pointer and ((pointer[0] - rect.x) / zoom, (pointer[1] - rect.y) / zoom)


def gutter(canvas: Canvas, ticks: Sequence[Tick]) -> float:
    """The width that the labels of a vertical axis need."""
    return math.ceil(max((canvas.measure(text, theme.TICK) for _, text in ticks), default=0)) + 7


def draw_y_labels(canvas: Canvas, frame: PlotArea, ticks: Sequence[Tick]) -> None:
    for value, text in ticks:
        canvas.text(text, (frame.area.x - 7, theme.TICK.baseline(frame.y(value))), theme.TICK, "right")


def draw_x_labels(canvas: Canvas, frame: PlotArea, ticks: Sequence[Tick], title: str) -> None:
    """Two lines under the area. A label that would touch its neighbour is left out."""
    area, free_from = frame.area, -math.inf
    for value, text in ticks:
        x, width = frame.x(value), canvas.measure(text, theme.TICK)
        canvas.rect(Rect(round(x) - 1, area.bottom, 1, 3), theme.STEEL_DARK)
        left = min(x - width / 2, area.right - width)
        if left >= free_from:
            canvas.text(text, (left, area.bottom + 15), theme.TICK)
            free_from = left + width + 6
    label(canvas, title, Rect(area.x, area.bottom + LINE_HEIGHT, area.width, 14), theme.TICK, "center")


def draw_readings(canvas: Canvas, room: Rect, beside: Point, lines: Sequence[tuple[str, Color]]) -> None:
    style = TextStyle(11, "medium")
    width = min(max(canvas.measure(text, style) for text, _ in lines) + 14, room.width)
    height = 15 * len(lines) + 8
    x = beside[0] + 10 if beside[0] < room.center[0] else beside[0] - 10 - width
    y = min(beside[1] - height - 6, room.bottom - height)
    box = Rect(max(min(x, room.right - width), room.x), max(y, room.y), width, height)
    canvas.rect(box, theme.INK.faded(0.92), Stroke(theme.LINE), radius=5)
    for index, (text, color) in enumerate(lines):
        label(canvas, text, Rect(box.x + 7, box.y + 4 + 15 * index, width - 14, 15), style.colored(color))
