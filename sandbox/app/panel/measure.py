"""The Measure tab: plots, the period timer, energy, the cloud, overlays, readouts and the solver."""

from dataclasses import replace
from functools import partial

from sandbox.app.context import AppContext
from sandbox.app.dialogs.help import setting_toggle
from sandbox.app.instruments.instruments import Instruments
from sandbox.app.instruments.period import mean_in_words, period_of, swings
from sandbox.app.instruments.rulers import Ruler
from sandbox.app.panel.beat import Beat
from sandbox.app.panel.choosing import choose
from sandbox.app.panel.energy import drift_status
from sandbox.app.panel.solver import solver_controls
from sandbox.app.requests import Action, ChangeView, SaveChart, Switch
from sandbox.app.view_state import CLOUD_WIDTH, Chart, Topic, ViewState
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
    segmented_choice,
    toggle,
)
from sandbox.machines.parts import Part
from sandbox.machines.playable import MachinePlayable
from sandbox.play.cloud import PERTURBATION, check_has_cloud
from sandbox.play.frame import since_last_jump
from sandbox.play.timeline import KEPT_SECONDS
from sandbox.study.measured import TIME
from sandbox.view.stage import Stage

_TIMED_SECONDS = 40
_DECIMALS = 16  # beyond these, a motion that has died away would go on flickering
_SPANS: dict[float, str] = {3: "3 s", 10: "10 s", 60: "1 min", KEPT_SECONDS: "10 min"}
_CLOUD_WIDTHS = {1e-6: "10⁻⁶", PERTURBATION: "0.01", CLOUD_WIDTH: "0.5"}
_OVERLAYS: dict[Switch, str] = {
    "trails": "Trails",
    "velocities": "Velocity arrows",
    "forces": "Force arrows",
    "grid": "Grid",
}


class MeasureTab:
    def __init__(self, instruments: Instruments, context: AppContext) -> None:
        self._instruments, self._context = instruments, context

    def draw(self, stage: Stage, view: ViewState, column: Column, beat: Beat) -> None:
        """The readouts are always those of the present tick."""
        sections = (
            (self._plot, 0),
            (self._cloud, 2),
            (self._energy, 1),
            (self._solver, 2),
            (self._overlays, 2),
        )
        for section, turn in sections:
            column.still(section.__name__, beat.version(turn), partial(section, stage, view))
            divider(column)
        self._readouts(stage, view, column)

    def _plot(self, stage: Stage, view: ViewState, column: Column) -> None:
        plotter, request = self._instruments.plotter, self._context.request
        x, y = plotter.axes(view)
        labels = {each.name: each.label for each in plotter.choices}
        if plotted := choose(stage.ui, "plotted", column.row(30, 6), "Plot", labels, y.name):
            request(ChangeView(lambda view: replace(view, plotted=plotted)))
        labels = {TIME.name: TIME.label} | labels
        if against := choose(stage.ui, "against", column.row(30, 6), "against", labels, x.name):
            request(ChangeView(lambda view: replace(view, against=against)))
        self._chart(stage, view, column, Chart.CHOSEN, 164)
        if (span := segmented_choice(stage.ui, "span", column.row(28, 6), _SPANS, view.span)) != view.span:
            request(ChangeView(lambda view: replace(view, span=span)))
        self._period(stage, column, y)
        column.space(4)
        table, chart, overview = column.row(30, 2).columns(3, 6)
        if button(stage.ui, "export csv", table, "CSV", icon="save", tip="Every tick on the timeline, in SI"):
            request(Action.SAVE_TABLE)
        if button(stage.ui, "export plot", chart, "PNG", icon="save", tip="A picture of this plot"):
            request(SaveChart(plotter.chart(stage, view)))
        if button(stage.ui, "export plots", overview, "All", icon="save", tip="A picture of every quantity"):
            request(Action.SAVE_PLOTS)

    def _period(self, stage: Stage, column: Column, quantity: Quantity) -> None:
        if column.skips(2 * theme.KEY_VALUE_HEIGHT):
            return
        past = stage.frame.past_of((quantity.name, "@jumps"), _TIMED_SECONDS)
        found = swings(since_last_jump(past)[quantity.name])
        count, period = len(found.times), period_of(found)
        key_value(column, "Period", period.in_words() if period else "none" if count > 2 else "–")
        if period and period.rises > 1:
            key_value(column, "Swings in each", str(period.rises))
        elif period:
            key_value(column, f"Mean of {count}", mean_in_words(found.times))
        else:
            key_value(column, "Last swing", stage.text(found.times[-1], "s", 4) if count else "–")

    def _cloud(self, stage: Stage, view: ViewState, column: Column) -> None:
        cloud = self._instruments.cloud
        heading(column, "Chaos cloud", "slowing play to keep up" if cloud.is_behind else "")
        try:
            check_has_cloud(stage.frame.scene.schema)
        except InputError as reason:
            paragraph(column, str(reason), theme.NOTE)
            return
        count = stage.frame.scene.schema.abilities.cloud_members
        if toggle(column, "cloud", f"{count:,} copies (C)", cloud.is_on) != cloud.is_on:
            self._context.request(Action.CLOUD)
        if not cloud.is_on:
            return
        row = column.row(28, 8)
        label(stage.canvas, "Width, m or rad", row, theme.LABEL)
        box = row._replace(x=row.right - 136, width=136)
        width = segmented_choice(stage.ui, "cloud width", box, _CLOUD_WIDTHS, view.cloud_width)
        if width != view.cloud_width:
            self._context.request(ChangeView(lambda view: replace(view, cloud_width=width)))
            self._context.request(Action.GATHER_CLOUD)
        self._chart(stage, view, column, Chart.SPREAD, 140)
        paragraph(column, "A straight climb on this scale is exponential growth: chaos.", theme.NOTE)
        key_value(column, "Lyapunov", self._instruments.exponent.in_words(stage.frame))
        if cloud.snapshot and cloud.snapshot.failed:
            key_value(column, "Could not be followed", f"{cloud.snapshot.failed:,}", theme.ERROR)
        if button(stage.ui, "gather", column.row(30, 2), "Gather them again"):
            self._context.request(Action.GATHER_CLOUD)

    def _energy(self, stage: Stage, view: ViewState, column: Column) -> None:
        heading(column, "Energy", f"drift {stage.text(stage.frame.exact['drift'], 'J', 2)}")
        self._chart(stage, view, column, Chart.ENERGY, 184)

    def _solver(self, stage: Stage, view: ViewState, column: Column) -> None:
        solver_controls(stage, column, self._context)
        self._chart(stage, view, column, Chart.DRIFT, 124)
        drift_status(stage, column)

    def _overlays(self, stage: Stage, view: ViewState, column: Column) -> None:
        heading(column, "On the stage")
        if isinstance(scene := stage.frame.scene, MachinePlayable):
            self._camera(scene, view, column)
        for name, words in _OVERLAYS.items():
            setting_toggle(column, self._context, ("show", name), name, words)
        if toggle(column, ("show", "ruler"), "Ruler", bool(view.ruler)) != bool(view.ruler):
            ruler = None if view.ruler else Ruler.laid_on(stage)
            self._context.request(ChangeView(lambda view: replace(view, ruler=ruler)))

    def _camera(self, scene: MachinePlayable, view: ViewState, column: Column) -> None:
        choices = [None, "", *(part.name for part in scene.machine.all(Part))]
        row, labels = column.row(30, 6), ["Automatic", "The whole machine", *map(str, choices[2:])]
        label(column.ui.canvas, "Follow", row, theme.LABEL)
        present = choices.index(view.follow) if view.follow in choices else 0
        chosen = dropdown(
            column.ui, "follow", row._replace(x=row.x + 58, width=row.width - 58), labels, present
        )
        if chosen is not None:
            self._context.request(ChangeView(lambda view: replace(view, follow=choices[chosen])))

    def _readouts(self, stage: Stage, view: ViewState, column: Column) -> None:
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

    def _chart(self, stage: Stage, view: ViewState, column: Column, kind: Chart, height: float) -> None:
        """A click shows it large, beside the scene."""
        ui, instruments, rect = stage.ui, self._instruments, column.row(height, 6)
        response = ui.interact(kind, rect)
        is_large = view.in_classroom and view.topic is Topic.PLOT and view.enlarged is kind
        if response.clicked:
            self._context.request(
                ChangeView(
                    lambda view: replace(view, in_classroom=not is_large, topic=Topic.PLOT, enlarged=kind)
                )
            )
        if not ui.is_visible(rect):
            return
        chart = instruments.chart(kind, stage, view)
        chart.draw(ui.canvas, rect, ui.input.pointer if response.hovered else None)
        foot = rect._replace(y=rect.bottom - 14, height=14)
        words = "Close" if is_large else "Enlarge, compare" if kind is Chart.CHOSEN else "Enlarge"
        label(ui.canvas, words, foot, theme.TICK.colored(theme.HERO if response.hovered else theme.CONTROL))
        ui.focus_ring(response, rect, 4)
