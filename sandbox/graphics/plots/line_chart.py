"""Curves against time, or against each other."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sandbox.graphics import theme
from sandbox.graphics.canvas import Canvas, Point, Rect, Stroke
from sandbox.graphics.plots import axes
from sandbox.graphics.plots.axes import LINE_HEIGHT, Axis, PlotArea
from sandbox.graphics.plots.decimation import extremes, thinned
from sandbox.graphics.text import label
from sandbox.graphics.theme import Color
from sandbox.graphics.ticks import Tick, decade_ticks, linear_ticks

_PIECE = 32  # segments of a curve
_MOST_CIRCLES, _SPECK = 700, 0.4  # more dots are drawn as specks, of this brightness


class Series(NamedTuple):
    """A curve. A sample that is not finite leaves a gap."""

    name: str
    x: ArrayLike
    y: ArrayLike
    color: Color = theme.HERO
    dashed: bool = False
    dots: bool = False  # the samples are not joined


class Mark(NamedTuple):
    """A vertical line at an event."""

    x: float
    label: str = ""
    color: Color = theme.MUTED


class Span(NamedTuple):
    """A shaded stretch of the x axis."""

    start: float
    end: float
    label: str = ""
    color: Color = theme.VELOCITY


class _Curve(NamedTuple):
    series: Series
    x: NDArray[np.float64]
    y: NDArray[np.float64]
    outline: NDArray[np.float64]  # the samples worth drawing as rows of (x, y), with y as the axis scales it
    runs_forwards: bool


@dataclass(frozen=True)
class LineChart:
    series: Sequence[Series]
    x_axis: Axis = field(default_factory=Axis)
    y_axis: Axis = field(default_factory=Axis)
    marks: Sequence[Mark] = ()
    spans: Sequence[Span] = ()
    log_y: bool = False
    title: str = ""

    def draw(self, canvas: Canvas, rect: Rect, pointer: Point | None = None) -> None:
        """Draw inside `rect`, with the values of the samples nearest `pointer` if it is over the plot."""
        buckets = max(round(rect.width * canvas.scale), 1)
        curves = [self._curve(series, buckets) for series in self.series]
        with axes.page(canvas, rect, pointer, self.title) as (room, pointer):
            top = self._draw_legend(canvas, room) + 7
            height = room.bottom - top - LINE_HEIGHT - (14 if self.x_axis.title else 0)
            y_range, y_ticks = self._y_scale(curves, max(height / 48, 4))
            left = axes.gutter(canvas, y_ticks)
            area = Rect(left, top, room.width - left, height)
            if area.width < 1 or area.height < 1:
                return
            frame = PlotArea(area, *axes.widened(*self.x_axis.limits or _extent(curves, 0)), *y_range)
            for value, _ in y_ticks:
                color = theme.STEEL.faded(0.5 if value == 0 and not self.log_y else 0.22)
                canvas.rect(Rect(area.x, round(frame.y(value)), area.width, 1), color)
            axes.draw_y_labels(canvas, frame, y_ticks)
            x_ticks = linear_ticks(frame.left, frame.right, max(area.width / 70, 5))
            axes.draw_x_labels(canvas, frame, x_ticks, self.x_axis.title)
            with canvas.clip(area.inset(-3)):
                self._draw_spans(canvas, frame)
                for curve in reversed(curves):
                    (_draw_dots if curve.series.dots else _draw_curve)(canvas, frame, curve)
                self._draw_marks(canvas, frame)
            if pointer and area.contains(pointer):
                self._draw_readings(canvas, frame, curves, pointer)

    def x_at(self, canvas: Canvas, rect: Rect, pointer: Point) -> float:
        """The value under a pointer, for a chart that is drawn in `rect` with limits on its x axis."""
        assert self.x_axis.limits
        (low, high), curves = self.x_axis.limits, [self._curve(series, 1) for series in self.series]
        zoom = axes.zoom_of(rect)
        left = zoom * axes.gutter(canvas, self._y_scale(curves, max(rect.height / zoom / 48 - 1, 4))[1])
        return low + (high - low) * (pointer[0] - rect.x - left) / (rect.width - left)

    def _scaled(self, y: ArrayLike) -> NDArray[np.float64]:
        values = np.asarray(y, dtype=float)
        return np.log10(np.where(values > 0, values, np.nan)) if self.log_y else values

    def _curve(self, series: Series, buckets: int) -> _Curve:
        x, y = np.asarray(series.x, dtype=float), np.asarray(series.y, dtype=float)
        runs_forwards = not series.dots and bool((x[1:] >= x[:-1]).all())
        if runs_forwards and self.x_axis.limits:
            first, last = np.searchsorted(x, self.x_axis.limits)
            shown = slice(max(first - 1, 0), last + 1)
            x, y = x[shown], y[shown]
        kept = (
            extremes(y, buckets) if runs_forwards else slice(None)
        )  # it is thinned once it is on the screen
        return _Curve(series, x, y, np.column_stack([x[kept], self._scaled(y[kept])]), runs_forwards)

    def _y_scale(self, curves: list[_Curve], intervals: float) -> tuple[tuple[float, float], list[Tick]]:
        limits = self.y_axis.limits
        low, high = axes.widened(*self._scaled(limits) if limits else _extent(curves, 1))
        if not limits and self.log_y:
            low, high = math.floor(low), math.ceil(high)
        elif not limits:
            margin = 0.06 * (high - low)
            low, high = low - margin if low else 0, high + margin
        return (low, high), (decade_ticks if self.log_y else linear_ticks)(low, high, intervals + 1)

    def _draw_legend(self, canvas: Canvas, room: Rect) -> float:
        """The title of the y axis, and a key to the curves if there are several. Returns its lower edge."""
        line = Rect(room.x, room.y, room.width, 15)
        used = label(canvas, self.y_axis.title, line, theme.TICK)
        for series in self.series if len(self.series) > 1 else ():
            x = used + 12 if used else 0
            if x and x + 17 + canvas.measure(series.name, theme.TICK) > room.width:
                x, line = 0, line.moved(0, 15)
            middle = line.center[1]
            if series.dots:
                canvas.circle((x + 8, middle), 2.5, series.color)
            else:
                canvas.line((x + 1, middle), (x + 12, middle), _pen(series, 2))
            name_room = Rect(x + 17, line.y, room.width - x - 17, line.height)
            used = name_room.x + label(canvas, series.name, name_room, theme.TICK.colored(series.color))
        return line.bottom if used else room.y

    def _draw_spans(self, canvas: Canvas, frame: PlotArea) -> None:
        area = frame.area
        for span in self.spans:
            start, end = frame.x(span.start), frame.x(span.end)
            band = Rect(start, area.y, end - start, area.height).intersection(area)
            canvas.rect(band, span.color.faded(0.08))
            foot = Rect(band.x + 2, area.bottom - 18, band.width - 4, 16)
            label(canvas, span.label, foot, theme.TICK.colored(span.color), "center")

    def _draw_marks(self, canvas: Canvas, frame: PlotArea) -> None:
        area, last_x = frame.area, -math.inf
        taken: list[Rect] = []
        for mark in sorted(self.marks):
            x = frame.x(mark.x)
            if not area.x <= x <= area.right or x - last_x < 3:
                continue
            last_x = x
            canvas.line((x, area.y), (x, area.bottom), Stroke(mark.color.faded(0.5), 1, (3, 3), False))
            width = canvas.measure(mark.label, theme.TICK) + 8
            left = x if x + width <= area.right else x - width
            places = (Rect(left, area.y + 14 * row, width, 14) for row in range(2))
            place = next((box for box in places if not any(map(box.overlaps, taken))), None)
            if mark.label and place:
                taken.append(place)
                canvas.rect(place.inset(2, 0), theme.PANEL.faded(0.8), radius=3)
                label(canvas, mark.label, place, theme.TICK.colored(mark.color), "center")

    def _nearest(self, frame: PlotArea, curve: _Curve, pointer: Point) -> int | None:
        """The sample nearest the pointer: along x alone, unless the curve doubles back."""
        share = (pointer[0] - frame.area.x) / frame.area.width
        distance = np.abs(curve.x - (frame.left + share * (frame.right - frame.left)))
        if not curve.runs_forwards:
            across = distance * (frame.area.width / (frame.right - frame.left))
            height = frame.top + (pointer[1] - frame.area.y) / frame.area.height * (frame.bottom - frame.top)
            down = (self._scaled(curve.y) - height) * (frame.area.height / (frame.top - frame.bottom))
            distance = across**2 + down**2
        return int(np.nanargmin(distance)) if np.isfinite(distance).any() else None

    def _draw_readings(self, canvas: Canvas, frame: PlotArea, curves: list[_Curve], pointer: Point) -> None:
        """A curve with no sample at the place of the one before, such as a shorter run, names its own."""
        lines: list[tuple[str, Color]] = []
        named_x = math.inf
        for curve in curves:
            if (index := self._nearest(frame, curve, pointer)) is None:
                continue
            x, y = frame.x(curve.x[index]), frame.y(float(self._scaled(curve.y[index])))
            if abs(x - named_x) > 1:
                named_x, place = x, f"{self.x_axis.name} {self.x_axis.reading(curve.x[index])}"
                lines.append((place.strip(), theme.MUTED))
            lines.append((f"{curve.series.name} {self.y_axis.reading(curve.y[index])}", curve.series.color))
            if frame.area.inset(-1).contains((x, y)):
                canvas.circle((x, y), 3.5, curve.series.color, Stroke(theme.INK, 1.5))
        if lines:
            axes.draw_readings(canvas, frame.area, pointer, lines)


def _extent(curves: list[_Curve], axis: int) -> tuple[float, float]:
    values = np.concatenate([[], *(curve.outline[:, axis] for curve in curves)])
    values = values[np.isfinite(values)]
    return (float(values.min()), float(values.max())) if len(values) else (0.0, 1.0)


def _on_screen(frame: PlotArea, samples: NDArray[np.float64]) -> NDArray[np.float64]:
    area = frame.area
    stretch = (area.width / (frame.right - frame.left), area.height / (frame.bottom - frame.top))
    return (samples - (frame.left, frame.top)) * stretch + (area.x, area.y)


def _pen(series: Series, width: float) -> Stroke:
    return Stroke(series.color, width, (3, 4.5) if series.dashed else None)


def _draw_dots(canvas: Canvas, frame: PlotArea, curve: _Curve) -> None:
    points = _on_screen(frame, curve.outline)
    points = points[np.isfinite(points).all(axis=1)]
    if len(points) > _MOST_CIRCLES:
        _, firsts = np.unique((points * canvas.scale).astype(np.int64) @ (1, 1 << 20), return_index=True)
        points = points[firsts]
    if len(points) > _MOST_CIRCLES:
        canvas.dust(points, curve.series.color, _SPECK)
        return
    for x, y in points.tolist():
        canvas.circle((x, y), 1.9, curve.series.color)


def _draw_curve(canvas: Canvas, frame: PlotArea, curve: _Curve) -> None:
    points = _on_screen(frame, curve.outline)
    points = thinned(np.where(np.isfinite(points), points, np.nan))
    # A crowded curve is clearer as a hairline, which is also ten times quicker to draw.
    travel = np.fmax(np.abs(points[1:] - points[:-1]), 0).sum()
    crowded = travel > 14 * (frame.area.width + frame.area.height)
    pen = Stroke(curve.series.color, 0) if crowded else _pen(curve.series, 1.6)
    # A line that crosses each row of pixels many times is quicker in pieces, if no seam would show.
    is_whole = crowded or curve.series.dashed or curve.series.color.alpha < 1
    length = len(points) + 1 if is_whole else _PIECE
    for start in range(0, len(points), length):
        canvas.polyline(points[start : start + length + 1], pen)
    if len(points):
        canvas.circle(tuple(points[-1]), 2.8, curve.series.color)
