"""A labelled picture of a whole run: its quantities and its energy against time."""

import math
from collections.abc import Iterator, Mapping, Sequence

from sandbox.core.events import Event
from sandbox.core.playable import Playable
from sandbox.core.schema import Quantity
from sandbox.core.values import Floats
from sandbox.graphics import theme
from sandbox.graphics.canvas import Rect
from sandbox.graphics.plots import Axis, LineChart, Mark, Series
from sandbox.graphics.skia_canvas import SkiaCanvas
from sandbox.graphics.text import label
from sandbox.play.timeline import Timeline
from sandbox.study.run_table import joined, timeline_columns
from sandbox.units import display_unit
from sandbox.units.display import DisplayUnit

_WIDTH, _MARGIN, _TOP, _ROW, _GAP, _SCALE = 1280, 28, 84, 215, 26, 1.5
_MOST_MARKS = 40  # more would hide the curves
_MOST_CHARTS = 24
LEDGER = (
    (Quantity("kinetic", "J", "Kinetic"), theme.VELOCITY),
    (Quantity("potential", "J", "Potential"), theme.POTENTIAL),
    (Quantity("dissipated", "J", "Heat"), theme.HERO),
    (Quantity("work", "J", "Work put in"), theme.GOAL),
)


def draw_timeline_plot(scene: Playable, timeline: Timeline, imperial: bool = False) -> SkiaCanvas:
    events = [event for _, event in timeline.events.between(timeline.first, timeline.last)]
    return draw_run_plot(scene, joined(timeline_columns(scene, timeline)), events, imperial)


def draw_run_plot(
    scene: Playable, columns: Mapping[str, Floats], events: Sequence[Event], imperial: bool = False
) -> SkiaCanvas:
    """`columns` are those of `study.run_table.run_columns`."""
    charts = list(_charts(scene, columns, events, imperial))
    rows = math.ceil(len(charts) / 2)
    height = _TOP + rows * (_ROW + _GAP)
    canvas = SkiaCanvas(round(_WIDTH * _SCALE), round(height * _SCALE), _SCALE)
    canvas.clear(theme.PANEL)
    heading, t = Rect(_MARGIN, 20, _WIDTH - 2 * _MARGIN, 32), columns["t"]
    used = label(canvas, scene.title, heading, theme.TITLE)
    span = Rect(heading.x + used + 16, heading.y + 4, heading.width - used - 16, heading.height)
    label(canvas, f"from {t[0]:.6g} to {t[-1]:.6g} s", span, theme.SUBTITLE)
    for row in range(rows):
        pair = charts[2 * row : 2 * row + 2]
        room = Rect(_MARGIN, _TOP + row * (_ROW + _GAP) - 10, heading.width, _ROW)
        for chart, place in zip(pair, room.columns(len(pair), 40), strict=True):
            chart.draw(canvas, place)
    return canvas


def _charts(
    scene: Playable, columns: Mapping[str, Floats], events: Sequence[Event], imperial: bool
) -> Iterator[LineChart]:
    def unit_of(declared: str) -> DisplayUnit:
        return display_unit(declared, imperial) if imperial else DisplayUnit(declared, 1)

    energy = unit_of("J")
    t, time = columns["t"], Axis("Time", "s")
    shown = events if len(events) <= _MOST_MARKS else ()
    is_varied = len({event.kind for event in shown}) > 1 or len(shown) == 1
    marks = [Mark(event.t) for event in shown]
    named = [Mark(event.t, event.kind.replace("_", " ")) for event in shown] if is_varied else marks
    ledger = [Series(each.label, t, columns[each.name] / energy.factor, color) for each, color in LEDGER]
    yield LineChart(ledger, time, Axis("Energy", energy.symbol), named)
    yield LineChart(
        [Series("Drift", t, columns["drift"] / energy.factor, theme.TEXT)],
        time,
        Axis("Energy drift", energy.symbol),
        marks,
    )
    for group in _groups(scene)[:_MOST_CHARTS]:
        unit = unit_of(group[0].unit)
        curves = [
            Series(each.label, t, columns[each.name] / unit.factor, color)
            for each, color in zip(group, theme.SERIES, strict=False)
        ]
        yield LineChart(curves, time, Axis(group[0].label if len(group) == 1 else "", unit.symbol), marks)


def _groups(scene: Playable) -> list[list[Quantity]]:
    """Quantities in the same unit share a chart, as far as the colours go round."""
    by_unit: dict[str, list[Quantity]] = {}
    for each in scene.schema.quantities.values():
        by_unit.setdefault(each.unit, []).append(each)
    most = len(theme.SERIES)
    return [alike[first : first + most] for alike in by_unit.values() for first in range(0, len(alike), most)]
