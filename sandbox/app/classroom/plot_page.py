"""A large plot, and what the run is compared with on it: other quantities, a kept run, a formula and data."""

from dataclasses import replace

from sandbox.app.classroom.data_section import DataSection
from sandbox.app.classroom.page import Page
from sandbox.app.instruments.comparison import compared_chart, formula_values, kept_run
from sandbox.app.panel.choosing import choose
from sandbox.app.requests import ChangeView, SaveChart
from sandbox.app.view_state import Chart, Comparison, ViewState
from sandbox.graphics.canvas import Rect
from sandbox.graphics.widgets import Column, button, dropdown, text_field
from sandbox.study.measured import TIME
from sandbox.view.stage import Stage

_MOST_CURVES = 4


class PlotPage(Page):
    def prepare(self) -> None:
        self._data = DataSection(self.context)

    @property
    def is_moving(self) -> bool:
        return self._data.is_busy

    def close(self) -> None:
        self._data.close()

    def draw(self, stage: Stage, view: ViewState, room: Rect) -> None:
        ui, column, plotter = stage.ui, Column(stage.ui, room), self.instruments.plotter
        top = column.row(30, 6)
        if view.enlarged is Chart.CHOSEN:
            self._choose_curves(stage, view, top._replace(width=top.width - 36))
            self._choose_comparisons(stage, view, column.row(30, 6))
            self._data.draw(stage, view, column, plotter.axes(view)[1])
            chart = compared_chart(stage, view, plotter)
        else:
            if button(ui, "own plot", top._replace(width=190), "Back to the chosen plot"):
                self.context.request(ChangeView(lambda view: replace(view, enlarged=Chart.CHOSEN)))
            chart = self.instruments.chart(view.enlarged, stage, view)
        if button(
            ui,
            "save large",
            top._replace(x=top.right - 30, width=30),
            icon="save",
            look="quiet",
            tip="Save as PNG",
        ):
            self.context.request(SaveChart(chart))
        area = Rect(room.x, column.y + 6, room.width, room.bottom - column.y - 6)
        chart.draw(ui.canvas, area, ui.input.pointer if ui.is_over(area) else None)

    def _choose_curves(self, stage: Stage, view: ViewState, row: Rect) -> None:
        """Only quantities in the plotted one's unit can share its axis."""
        ui, plotter, comparison = stage.ui, self.instruments.plotter, view.comparison
        (x, y), (first, second, third) = plotter.axes(view), row.columns(3, 8)
        labels = {each.name: each.label for each in plotter.choices}
        if plotted := choose(ui, "large plotted", first, "", labels, y.name):
            self.context.request(ChangeView(lambda view: replace(view, plotted=plotted)))
        across = {name: f"against {words}" for name, words in ({TIME.name: TIME.label} | labels).items()}
        if against := choose(ui, "large against", second, "", across, x.name):
            self.context.request(ChangeView(lambda view: replace(view, against=against)))
        alike = [each for each in plotter.choices if each.unit == y.unit and each != y]
        entries = [("Remove " if each.name in comparison.others else "Add ") + each.label for each in alike]
        chosen = dropdown(
            ui, "more curves", third, entries, None, placeholder="More curves", enabled=bool(alike)
        )
        if chosen is not None:
            name, others = alike[chosen].name, comparison.others
            others = tuple(each for each in others if each != name) if name in others else (*others, name)
            self._change(replace(comparison, others=others[1 - _MOST_CURVES :]))

    def _choose_comparisons(self, stage: Stage, view: ViewState, row: Rect) -> None:
        ui, comparison, (first, second, third) = stage.ui, view.comparison, row.columns(3, 8)
        tip = "It stays on the plot when you change something and restart"
        if button(
            ui, "keep run", first, "Drop the kept run" if comparison.kept else "Keep this run", tip=tip
        ):
            kept = None if comparison.kept else kept_run(stage.frame, view, self.instruments.plotter)
            self._change(replace(comparison, kept=kept))
        typed = text_field(ui, "formula", second, comparison.formula, placeholder="A formula of t, in SI")
        if typed is not None:
            with self.context.reporting():
                formula_values(typed.strip() or "0", stage.frame, 0.0)
                self._change(replace(comparison, formula=typed.strip()))
        self._data.draw_button(stage, view, third)

    def _change(self, comparison: Comparison) -> None:
        self.context.request(ChangeView(lambda view: replace(view, comparison=comparison)))
