"""The chosen plot, with all that the player compares it with."""

import functools
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from sandbox.app.instruments.plotter import Plotter
from sandbox.app.view_state import Chart, Data, KeptRun, Topic, ViewState
from sandbox.core.parameters import TICK
from sandbox.core.playable import Playable
from sandbox.core.schema import Quantity
from sandbox.core.values import Floats
from sandbox.errors import InputError, find_name
from sandbox.graphics import theme
from sandbox.graphics.plots import LineChart, Series
from sandbox.machines.formulas import evaluate_along
from sandbox.play.frame import Frame
from sandbox.study.data_file import read_data
from sandbox.study.measured import TIME, Measured, by_headings, matched, time_column
from sandbox.units import display_unit
from sandbox.view.stage import Stage

_KEPT_SECONDS = 120
_MOST_SAMPLES = 30_000  # of a formula, which is otherwise worked out for each tick that is shown


def compared_chart(stage: Stage, view: ViewState, plotter: Plotter) -> LineChart:
    """With measured data it stays on their stretch of time. What belongs to other axes is left out."""
    (x, y), comparison, frame = plotter.axes(view), view.comparison, stage.frame
    x_factor, y_factor = (display_unit(each.unit, stage.settings.imperial).factor for each in (x, y))
    chart, dots = plotter.chart(stage, view), _dots(frame.scene, comparison.data, y) if x == TIME else None
    if dots:
        first, last = min(dots[0][0], 0.0), float(dots[0][-1])
        chart = plotter.chart(stage, replace(view, span=_KEPT_SECONDS if frame.t > view.span else view.span))
        chart = replace(
            chart, x_axis=chart.x_axis._replace(limits=(first, max(last, first + TICK))), marks=()
        )
    series = [*chart.series]
    if (kept := comparison.kept) and kept.axes == (x.name, y.name):
        series.append(Series("Kept run", kept.across / x_factor, kept.up / y_factor, theme.MUTED))
    if comparison.formula and x == TIME and chart.x_axis.limits:
        first, last = chart.x_axis.limits
        t = np.linspace(first, last, min(round((last - first) / TICK), _MOST_SAMPLES) + 1)
        with suppress(InputError):  # a name is gone, from the scene's file or with the run's start
            up = formula_values(comparison.formula, frame, t) + np.zeros(len(t))
            series.append(Series(comparison.formula, t, up / y_factor, theme.GOAL, dashed=True))
    if dots and comparison.data:
        series.append(Series(comparison.data.name, dots[0], dots[1] / y_factor, theme.TEXT, dots=True))
    return replace(chart, series=series)


def kept_run(frame: Frame, view: ViewState, plotter: Plotter) -> KeptRun:
    x, y = plotter.axes(view)
    past = frame.past_of((x.name, y.name), _KEPT_SECONDS)
    return KeptRun((x.name, y.name), *past.array.copy())


def formula_values(text: str, frame: Frame, t: float | Floats) -> Floats:
    """A formula of t, of the parameters, and of the starting values with a 0 after their names."""
    schema = frame.scene.schema
    known = {"t": t} | {name: each.value_in(frame.exact) for name, each in schema.parameters.items()}
    starts = {f"{name}0": name for name in schema.starts}

    def value_of(typed: str) -> float | Floats:
        name = find_name("name", typed, [*known, *starts])
        if name not in starts:
            return known[name]
        if frame.session.timeline.first:
            raise InputError(f"{name} is no longer known, as the run began over ten minutes ago: restart it")
        return frame.at(0)[starts[name]]

    return evaluate_along(text, value_of)


def with_data(view: ViewState, scene: Playable, path: Path) -> ViewState:
    """The view, with measurements on the large plot, which shows what they measure if it can tell."""
    columns = read_data(path)
    others = [each for each in columns if each is not time_column(columns)]
    if not others:
        raise InputError(f"{path}: it has times, and no measurements")
    known = iter(by_headings(scene.schema, others).items())
    plotted, column = next(known, (view.plotted, others[0]))
    comparison = replace(view.comparison, data=Data(path.name, tuple(columns), column.name))
    opened = replace(view, in_classroom=True, topic=Topic.PLOT, enlarged=Chart.CHOSEN)
    return replace(opened, comparison=comparison, plotted=plotted, against=TIME.name)


@functools.lru_cache(maxsize=2)
def measured_in(scene: Playable, data: Data, quantity: Quantity) -> Measured:
    """The chosen column, as that quantity."""
    return matched(scene.schema, data.columns, {quantity.name: f"{data.column}:{data.unit}"})


def _dots(scene: Playable, data: Data | None, y: Quantity) -> tuple[Floats, Floats] | None:
    with suppress(InputError):  # the page says why
        if data:
            measured = measured_in(scene, data, y)
            shift = 0 if data.first_time is None else data.first_time - measured.t[0]
            return measured.t + shift, measured.values[y.name]
    return None
