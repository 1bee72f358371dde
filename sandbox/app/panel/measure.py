"""The Measure tab: plots, the period timer, energy, the cloud, overlays, readouts and the solver."""

import numpy as np

from sandbox.app.context import AppContext
from sandbox.app.instruments.instruments import Instruments
from sandbox.app.instruments.period import mean_in_words, periods
from sandbox.app.instruments.plotter import SPANS, TIME, trace
from sandbox.app.instruments.rulers import Ruler
from sandbox.app.panel.energy import drift_status
from sandbox.app.panel.solver import solver_controls
from sandbox.core import values
from sandbox.core.schema import Quantity
from sandbox.errors import InputError
from sandbox.graphics import theme
from sandbox.graphics.text import label
from sandbox.graphics.widgets import (
    Column,
    button,
    divider,
    dropdown,
    heading,
    key_value,
    paragraph,
    segmented,
    toggle,
)
from sandbox.play.cloud import PERTURBATION, check_has_cloud
from sandbox.view.stage import Stage

_TIMED_SECONDS = 40
_DECIMALS = 15  # beyond these, a motion that has died away would go on flickering
_PERTURBATIONS = {"10⁻⁶": 1e-6, "0.01": PERTURBATION, "1": 1.0}
_OVERLAYS = {"trails": "Trails", "velocities": "Velocity arrows", "forces": "Force arrows", "grid": "Grid"}


class MeasureTab:
    def __init__(self, instruments: Instruments, context: AppContext) -> None:
        self._instruments, self._context = instruments, context

    def draw(self, stage: Stage, column: Column) -> None:
        past = self._instruments.plotter.past(stage)
        sections = (self._plot, self._cloud, self._energy, self._solver, self._overlays, self._readouts)
        for number, section in enumerate(sections):
            if number:
                divider(column)
            section(stage, column, past)

    def _plot(self, stage: Stage, column: Column, past: values.Series) -> None:
        plotter, exports = self._instruments.plotter, self._instruments.exports
        plotter.y = _choose(column, "Plot", plotter.choices, plotter.y)
        plotter.x = _choose(column, "against", [TIME, *plotter.choices], plotter.x)
        self._chart(stage, column, past, "chosen", 164)
        spans = list(SPANS)
        plotter.span = spans[segmented(stage.ui, "span", column.row(28, 6), spans, spans.index(plotter.span))]
        self._period(stage, column)
        column.space(4)
        table, chart, overview = column.row(30, 2).columns(3, 6)
        if button(stage.ui, "export csv", table, "CSV", icon="save", tip="Every tick on the timeline, in SI"):
            exports.save_table(stage.frame.session)
        if button(stage.ui, "export plot", chart, "PNG", icon="save", tip="A picture of this plot"):
            exports.save_chart(stage.frame.scene, plotter.chart(stage, past))
        if button(stage.ui, "export plots", overview, "All", icon="save", tip="A picture of every quantity"):
            exports.save_overview(stage.frame.session)

    def _period(self, stage: Stage, column: Column) -> None:
        if column.skips(2 * theme.KEY_VALUE_HEIGHT):
            return
        past = trace(stage.frame, _TIMED_SECONDS)
        # The last sample is off the even grid.
        unbroken = np.flatnonzero(past["@jumps"] == past["@jumps"][-1])[:-1]
        found = periods(past["t"][unbroken], past[self._instruments.plotter.y.name][unbroken])
        key_value(column, "Period", stage.text(found[-1], "s", 6) if len(found) else "–")
        mean = mean_in_words(found) if len(found) > 1 else "–"
        key_value(column, f"Mean of {len(found)}" if len(found) > 1 else "Mean", mean)

    def _cloud(self, stage: Stage, column: Column, past: values.Series) -> None:
        cloud = self._instruments.cloud
        heading(column, "Chaos cloud", "slowing play to keep up" if cloud.is_behind else "")
        try:
            check_has_cloud(stage.frame.scene.schema)
        except InputError as reason:
            paragraph(column, str(reason), theme.NOTE)
            return
        count = stage.frame.scene.schema.abilities.cloud_members
        if toggle(column, "cloud", f"{count:,} copies (C)", cloud.is_on) != cloud.is_on:
            self._context.request("cloud")
        if not cloud.is_on:
            return
        row, widths = column.row(28, 8), list(_PERTURBATIONS.values())
        label(stage.canvas, "Width, m or rad", row, theme.LABEL)
        box = row._replace(x=row.right - 136, width=136)
        chosen = segmented(stage.ui, "width", box, list(_PERTURBATIONS), widths.index(cloud.perturbation))
        if widths[chosen] != cloud.perturbation:
            cloud.perturbation = widths[chosen]
            cloud.start_afresh()
        self._chart(stage, column, past, "spread", 140)
        paragraph(column, "A straight climb on this scale is exponential growth: chaos.", theme.NOTE)
        if cloud.snapshot and cloud.snapshot.failed:
            key_value(column, "Could not be followed", f"{cloud.snapshot.failed:,}", theme.ERROR)
        if button(stage.ui, "gather", column.row(30, 2), "Gather them again"):
            cloud.start_afresh()

    def _energy(self, stage: Stage, column: Column, past: values.Series) -> None:
        heading(column, "Energy", f"drift {stage.text(stage.frame.exact['drift'], 'J', 2)}")
        self._chart(stage, column, past, "energy", 184)

    def _solver(self, stage: Stage, column: Column, past: values.Series) -> None:
        solver_controls(stage, column, self._context)
        self._chart(stage, column, past, "drift", 124)
        drift_status(stage, column, past)

    def _overlays(self, stage: Stage, column: Column, past: values.Series) -> None:
        instruments = self._instruments
        heading(column, "On the stage")
        for name, words in _OVERLAYS.items():
            setattr(
                stage.settings, name, toggle(column, ("show", name), words, getattr(stage.settings, name))
            )
        has_ruler = toggle(column, ("show", "ruler"), "Ruler", instruments.ruler is not None)
        instruments.ruler = (instruments.ruler or Ruler.laid_on(stage)) if has_ruler else None

    def _readouts(self, stage: Stage, column: Column, past: values.Series) -> None:
        scene, now = stage.frame.scene, stage.frame.exact
        heading(column, "Now")
        for each in scene.schema.quantities.values():
            if not column.skips(theme.KEY_VALUE_HEIGHT):
                key_value(column, each.label, stage.text(round(now[each.name], _DECIMALS), each.unit, 4))
        if scene.schema.results:
            divider(column)
            heading(column, "Results so far")
        for name, value in scene.schema.results_in(now).items():
            result = scene.schema.results[name]
            if value is None:
                words = "–"
            else:
                is_count = not result.unit and value.is_integer()
                words = f"{value:,.0f}" if is_count else stage.text(value, result.unit, 4)
            key_value(column, result.label, words)

    def _chart(self, stage: Stage, column: Column, past: values.Series, key: str, height: float) -> None:
        """A click shows it large."""
        ui, instruments, rect = stage.ui, self._instruments, column.row(height, 6)
        response = ui.interact(("chart", key), rect)
        if response.clicked:
            instruments.enlarged = "" if instruments.enlarged == key else key
        if not ui.is_visible(rect):
            return
        chart = instruments.charts[key](stage, past)
        chart.draw(ui.canvas, rect, ui.input.pointer if response.hovered else None)
        foot = rect._replace(y=rect.bottom - 14, height=14)
        words = "Close" if instruments.enlarged == key else "Enlarge"
        label(ui.canvas, words, foot, theme.TICK.colored(theme.HERO if response.hovered else theme.CONTROL))
        ui.focus_ring(response, rect, 4)


def _choose(column: Column, words: str, choices: list[Quantity], present: Quantity) -> Quantity:
    row = column.row(30, 6)
    label(column.ui.canvas, words, row, theme.LABEL)
    box, labels = row._replace(x=row.x + 58, width=row.width - 58), [each.label for each in choices]
    chosen = dropdown(column.ui, ("plot", words), box, labels, choices.index(present))
    return present if chosen is None else choices[chosen]
