"""The trebuchet's part of the side panel: the units, the shots, the results, and plots of the swing."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from sandbox import Series, Stage, Values, draw

from ..design import scene
from .shots import Throw

_COLUMNS = {"range": "m", "release_speed": "m/s", "launch_angle": "rad"}
_STAGES = {"liftoff": "Liftoff", "release": "Release", "slack": "Slack", "weight_strike": "Strike"}
_AFTER_RELEASE = 1.5  # the plots run on to this many swings, so that "Release" is written clear of the peaks


def units_switch(stage: Stage, column: draw.Column) -> None:
    row, is_imperial = column.row(30, 6), stage.settings.imperial
    if draw.segmented(stage.ui, "units", row, ("Metric", "Imperial"), is_imperial) != is_imperial:
        stage.use_imperial(not is_imperial)


def shot_table(stage: Stage, column: draw.Column, throws: Mapping[int, Throw]) -> None:
    units = {name: draw.display_unit(unit, stage.settings.imperial) for name, unit in _COLUMNS.items()}
    draw.heading(column, "Shots", f"{units['range'].symbol}, {units['release_speed'].symbol}, degrees")
    if not throws:
        draw.paragraph(column, "Press Space to fire. Each shot is listed here.", draw.theme.NOTE)
        return
    rows = []
    for number, throw in reversed([*throws.items()]):
        figures = (throw.end[f"result:{name}"] / unit.factor for name, unit in units.items())
        cells = (f"{figure:.1f}".replace("-", "−") if np.isfinite(figure) else "–" for figure in figures)
        rows.append((str(number), *cells))
    draw.table(column, ("Shot", "Range", "Speed", "Angle"), rows)


def result_list(stage: Stage, column: draw.Column, end: Values, note: str) -> None:
    draw.divider(column)
    draw.heading(column, "Results", note)
    results = tuple(scene.results_in(end).items())

    def fill(rows: draw.Column) -> None:
        for name, value in results:
            result = scene.results[name]
            draw.key_value(rows, result.label, "–" if value is None else stage.text(value, result.unit, 4))

    height = len(results) * draw.theme.KEY_VALUE_HEIGHT
    column.held("results", (results, stage.settings.imperial), height, fill)


def swing_plots(stage: Stage, column: draw.Column, end: Values, run: Series, note: str) -> None:
    """`end` is the latest state of the round, and `run` covers its swing."""
    start = end["trigger.time"]
    shown = run["t"] <= swing_end(end)
    times = run["t"][shown] - start
    marks = [
        draw.Mark(end[f"{kind}.time"] - start, words)
        for kind, words in _STAGES.items()
        if end[f"{kind}.count"]
    ]
    # The potential energy is counted from the lowest that it gets, so that the curves share one scale.
    potential = run["potential"] - run["potential"][shown].min()
    charts: dict[tuple[str, str], list[tuple[str, NDArray[np.float64], draw.Color]]] = {
        ("Shot speed", "m/s"): [("Speed", run["speed"], draw.theme.VELOCITY)],
        ("Sling tension", "N"): [("Tension", run["sling_tension"], draw.theme.HERO)],
        ("Axle load", "N"): [("Load", run["axle_load"], draw.theme.TEXT)],
        ("Energy", "J"): [
            ("Potential", potential, draw.theme.POTENTIAL),
            ("Machine", run["machine_energy"], draw.theme.VELOCITY),
            ("Shot", run["shot_energy"], draw.theme.HERO),
        ],
    }
    draw.divider(column)
    draw.heading(column, "The swing", note)
    for (title, unit), curves in charts.items():
        shown_unit = draw.display_unit(unit, stage.settings.imperial)
        series = [draw.Series(name, times, y[shown] / shown_unit.factor, color) for name, y, color in curves]
        chart = draw.LineChart(series, draw.Axis("Time", "s"), draw.Axis(title, shown_unit.symbol), marks)
        _plot(column, chart, 124 + 26 * (len(curves) > 1))


def _plot(column: draw.Column, chart: draw.LineChart, height: float) -> None:
    """A swing is soon over, and its plots then stand still."""
    ui, rect = column.ui, draw.Rect(column.x, column.y, column.width, height)
    pointer = ui.input.pointer if ui.is_over(rect) else None
    samples = np.array([(each.x, each.y) for each in chart.series]).tobytes()
    version = (samples, chart.y_axis, *chart.marks, pointer)
    column.held(chart.y_axis.name, version, height + 8, lambda _: chart.draw(ui.canvas, rect, pointer))


def swing_end(end: Values) -> float:
    """The time up to which a round is plotted: never past its end, where the brake comes on."""
    last = min(
        (end[f"{kind}.time"] for kind in ("landing", "stall") if end[f"{kind}.count"]), default=end["t"]
    )
    if not end["release.count"]:
        return last
    return min(end["trigger.time"] + _AFTER_RELEASE * (end["release.time"] - end["trigger.time"]), last)
