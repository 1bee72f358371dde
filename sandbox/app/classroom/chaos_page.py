"""Chaos: a Poincaré section or a bifurcation diagram that fills in as you watch."""

from dataclasses import replace

import numpy as np

from sandbox.app.classroom.chaos_points import diagram_points, section_points
from sandbox.app.classroom.page import Page
from sandbox.app.instruments.filling import Filling
from sandbox.app.panel.choosing import choose
from sandbox.app.panel.typed import as_given
from sandbox.app.requests import Apply, ChangeView, SaveChart
from sandbox.app.view_state import ChaosChoices, ViewState
from sandbox.core.commands import Tune
from sandbox.core.parameters import Parameter
from sandbox.core.schema import Quantity
from sandbox.core.values import Floats
from sandbox.graphics import theme
from sandbox.graphics.canvas import Rect
from sandbox.graphics.plots import LineChart, Mark
from sandbox.graphics.text import label
from sandbox.graphics.widgets import Column, button, segmented_choice, status_pill, text_field
from sandbox.study.plan import read_bounds
from sandbox.study.triggers import Crossing, Cut, OnEvent, Strobe, describe_cut
from sandbox.units import display_unit, format_number
from sandbox.view.reports.section_chart import section_chart, usual_axes
from sandbox.view.stage import Stage


class ChaosPage(Page):
    def prepare(self) -> None:
        self._filling: Filling[Floats] = Filling()
        self._table = np.empty((3, 0))  # of the points so far: the varied value, across and up
        self._found: list[Floats] = []
        self._taken = 0  # of those parts, into the table

    @property
    def is_moving(self) -> bool:
        return self._filling.is_busy

    def close(self) -> None:
        self._filling.stop()

    def draw(self, stage: Stage, view: ViewState, room: Rect) -> None:
        ui = stage.ui
        scene = stage.frame.scene
        chosen = view.chaos
        column = Column(stage.ui, room)
        if not scene.schema.quantities:
            status_pill(column, "info", "Nothing in it moves.")
            return
        sliders = [each for each in scene.schema.parameters.values() if each.slider and not each.is_discrete]
        kind, when = column.row(30, 6).columns(2, 12)
        kinds = {False: "Section", True: "Bifurcations"}
        if (
            sliders
            and segmented_choice(ui, "chaos kind", kind, kinds, chosen.is_diagram) != chosen.is_diagram
        ):
            self._change(replace(chosen, is_diagram=not chosen.is_diagram))
        cut = self._choose_cut(stage, when, chosen)
        x, y = (
            scene.schema.quantities.get(name, usual)
            for name, usual in zip((chosen.across, chosen.up), usual_axes(scene.schema, cut), strict=True)
        )
        labels = {each.name: each.label for each in scene.schema.quantities.values()}
        left, right = column.row(30, 6).columns(2, 12)
        if up := choose(ui, "chaos up", left, "Plot", labels, y.name):
            self._change(replace(chosen, up=up))
        if chosen.is_diagram and sliders:
            varied = next((each for each in sliders if each.name == chosen.varied), sliders[0])
            if name := choose(
                ui, "chaos varied", right, "against", {it.name: it.label for it in sliders}, varied.name
            ):
                self._change(replace(chosen, varied=name, bounds=None))
            self._draw_diagram(stage, column, room, chosen, cut, varied, y)
        else:
            if across := choose(ui, "chaos across", right, "against", labels, x.name):
                self._change(replace(chosen, across=across))
            self._draw_section(stage, column, room, cut, x, y)

    def _choose_cut(self, stage: Stage, row: Rect, chosen: ChaosChoices) -> Cut:
        frame, schema = stage.frame, stage.frame.scene.schema
        known = schema.quantities
        free = [name for name in known if f"{name}_dot" in known and name not in schema.driven]
        # A length may never be 0. An alias is 0 just when some coordinate is, which would flatten the plot.
        free.sort(key=lambda name: (known[name].unit != "rad", name not in schema.coordinates))
        cuts: list[Cut] = [Strobe()] if self.instruments.drive_period(frame) else []
        cuts += [Crossing(name + suffix) for suffix in ("", "_dot") for name in free]
        cuts += [*map(OnEvent, schema.events), Strobe(1.0)]
        named = {describe_cut(schema, each): each for each in cuts}
        present = chosen.cut if chosen.cut in named else next(iter(named))
        labels = {words: words[0].upper() + words[1:] for words in named}
        if cut := choose(stage.ui, "chaos cut", row, "", labels, present):
            self._change(replace(chosen, cut=cut))
        return named[present]

    def _draw_section(
        self, stage: Stage, column: Column, room: Rect, cut: Cut, x: Quantity, y: Quantity
    ) -> None:
        frame = stage.frame
        scene, state = frame.scene, frame.session.state
        parameters = tuple(each.value_in(frame.exact) for each in scene.schema.parameters.values())
        solver = frame.session.engine.solver_of(state)
        question = (id(frame.session), parameters, solver, frame.exact.round, frame.exact.held, cut, x, y)
        self._take_in(self._filling.ask(question, lambda stop: section_points(scene, state, cut, x, y, stop)))
        chart = section_chart(x, self._table[1], y, self._table[2], imperial=stage.settings.imperial)
        exponent = self.instruments.exponent.in_words(frame)
        self._draw_chart(stage, column, room, chart, f"Lyapunov exponent: {exponent}")

    def _draw_diagram(
        self,
        stage: Stage,
        column: Column,
        room: Rect,
        chosen: ChaosChoices,
        cut: Cut,
        varied: Parameter,
        y: Quantity,
    ) -> None:
        frame, imperial = stage.frame, stage.settings.imperial
        scene = frame.scene
        bounds = self._type_bounds(stage, column.row(30, 6), chosen, varied)
        setup = frame.session.engine.setup_of(frame.session.state)
        others = tuple(each for each in setup.params.items() if each[0] != varied.name)
        question = (id(scene), others, tuple(setup.start.items()), setup.solver, cut, varied.name, bounds, y)
        found = self._filling.ask(
            question, lambda stop: diagram_points(scene, setup, varied, bounds, cut, y, stop)
        )
        self._take_in(found)
        x = Quantity(varied.name, varied.unit, varied.label)
        factor = display_unit(varied.unit, imperial).factor
        chart = section_chart(x, self._table[0], y, self._table[2], is_varied=True, imperial=imperial)
        limits = (bounds[0] / factor, bounds[1] / factor)
        now = Mark(varied.value_in(frame.exact) / factor, "now")
        chart = replace(chart, x_axis=chart.x_axis._replace(limits=limits), marks=[now])
        area = self._draw_chart(stage, column, room, chart, "Click to play with that value.")
        if stage.ui.interact("bifurcations", area).clicked and (pointer := stage.ui.input.pointer):
            value = float(f"{factor * chart.x_at(stage.canvas, area, pointer):.6g}")
            self.context.request(
                Apply(Tune({varied.name: varied.write(min(max(value, bounds[0]), bounds[1]))}))
            )

    def _type_bounds(
        self, stage: Stage, row: Rect, chosen: ChaosChoices, varied: Parameter
    ) -> tuple[float, float]:
        assert varied.slider
        bounds = chosen.bounds if chosen.bounds and chosen.varied == varied.name else varied.slider
        unit = display_unit(varied.unit, stage.settings.imperial)
        for side, cell in enumerate(row.columns(2, 12)):
            label(stage.canvas, ("From", "to")[side], cell, theme.LABEL)
            shown = f"{format_number(bounds[side] / unit.factor, 5)} {unit.symbol}".strip()
            typed = text_field(
                stage.ui, ("chaos bound", side), cell._replace(x=cell.x + 58, width=cell.width - 58), shown
            )
            with self.context.reporting():
                if typed:
                    ends = [varied.write(each) for each in bounds]
                    ends[side] = as_given(typed, unit.symbol, varied.unit)
                    self._change(replace(chosen, varied=varied.name, bounds=read_bounds(varied, *ends)))
        return bounds

    def _take_in(self, found: list[Floats]) -> None:
        if self._found is not found:
            self._table, self._found, self._taken = np.empty((3, 0)), found, 0
        if new := found[self._taken :]:
            self._table, self._taken = np.hstack([self._table, *new]), self._taken + len(new)

    def _draw_chart(self, stage: Stage, column: Column, room: Rect, chart: LineChart, note: str) -> Rect:
        ui, count = stage.ui, self._table.shape[1]
        if self._filling.refusal:
            status_pill(column, "warning", self._filling.refusal)
        area = Rect(room.x, column.y + 6, room.width, room.bottom - column.y - 40)
        ui.canvas.held(
            "chaos",
            (id(self._found), self._taken, chart.marks, chart.x_axis, chart.y_axis),
            area.inset(-4),
            lambda: chart.draw(ui.canvas, area),
        )
        foot = Rect(room.x, room.bottom - 28, room.width - 40, 28)
        if count:
            progress = f"{count:,} points" + "…" * self._filling.is_busy
        else:
            progress = "Settling…" if self._filling.is_busy else "No point"
        used = label(ui.canvas, note, foot, theme.LABEL)
        if used + 12 + ui.canvas.measure(progress, theme.NOTE) <= foot.width:
            label(ui.canvas, progress, foot, theme.NOTE, "right")
        if button(
            ui,
            "save section",
            Rect(room.right - 28, foot.y, 28, 28),
            icon="save",
            look="quiet",
            tip="Save as PNG",
        ):
            self.context.request(SaveChart(chart))
        return area

    def _change(self, chosen: ChaosChoices) -> None:
        self.context.request(ChangeView(lambda view: replace(view, chaos=chosen)))
