"""A result over any two parameters, filled in from coarse to fine. A click loads a design."""

import time
from concurrent.futures import Future
from dataclasses import replace
from typing import NamedTuple

from sandbox.app.map_and_optimise.fields import Fields, LoadDesign, Varied
from sandbox.background.thread import in_background
from sandbox.core.parameters import Setup
from sandbox.core.schema import Quantity
from sandbox.errors import in_words
from sandbox.graphics import theme
from sandbox.graphics.canvas import Rect
from sandbox.graphics.plots import HeatMap
from sandbox.graphics.text import label
from sandbox.graphics.widgets import Column, Ui, heading, paragraph, progress_bar
from sandbox.study.outcomes import Batch
from sandbox.study.sweep import Sweep
from sandbox.units import display_unit
from sandbox.view.reports.sweep_chart import sweep_chart

SIDE = 200  # designs along each axis
_REFRESH = 0.1  # s between pictures while it fills
_CONTROLS = 230  # width


class _Question(NamedTuple):
    setup: Setup  # without the two that are varied
    ranges: dict[str, tuple[float, float, int]]
    result: Quantity
    imperial: bool


class _Filling:
    """A sweep at work in the background. Its picture is made there too, as that takes most of a frame."""

    def __init__(self, sweep: Sweep, question: _Question) -> None:
        self.sweep, self.question = sweep, question
        self.picture: tuple[HeatMap, Batch] | None = None
        self.is_cancelled = False
        self._painted_at = 0.0
        self.work: Future[None] = in_background(self._fill)

    def _fill(self) -> None:
        self.sweep.fill(self._progress, lambda: self.is_cancelled, spare_cores=1)  # one is for the frames
        self._paint()

    def _progress(self, done: float, total: float) -> None:
        if time.monotonic() > self._painted_at + _REFRESH:
            self._paint()

    def _paint(self) -> None:
        chart = sweep_chart(self.sweep, self.question.result, imperial=self.question.imperial)
        assert isinstance(chart, HeatMap)
        self.picture, self._painted_at = (chart, self.sweep.batch()), time.monotonic()


class MapTab:
    def __init__(self, fields: Fields, axes: list[Varied]) -> None:
        self._fields, self._axes = fields, axes
        self._result = fields.results[0]
        self._filling: _Filling | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self._filling and not self._filling.work.done())

    def keep_up(self) -> None:
        self._fields.keep_up(self._axes)
        if self._result not in self._fields.results:
            self._result = self._fields.results[0]

    def follow_form(self) -> None:
        """Start a sweep afresh if it is no longer the one that the form asks for."""
        fields, setup = self._fields, self._fields.setup
        ranges = {each.parameter.name: (each.low, each.high, SIDE) for each in self._axes}
        others = {name: value for name, value in setup.params.items() if name not in ranges}
        question = _Question(
            replace(setup, params=others), ranges, self._result, fields.context.settings.imperial
        )
        if not self._filling or self._filling.question != question:
            self.close()
            self._filling = _Filling(Sweep(fields.scene, question.setup, ranges), question)
        if self._filling.work.done():
            with fields.context.reporting():
                self._filling.work.result()

    def draw(self, ui: Ui, room: Rect) -> None:
        fields, column = self._fields, Column(ui, room._replace(width=_CONTROLS))
        heading(column, "Show")
        self._result = fields.result_choice(ui, "map result", column.row(32, 10), self._result)
        for key, title, axis in zip(("x", "y"), ("Across", "Up"), self._axes, strict=True):
            heading(column, title)
            fields.varied_row(
                ui, key, [column.row(32, 6), *column.row(30, 10).columns(2, 6)], axis, self._axes
            )
        if not (filling := self._filling):
            return
        share = filling.sweep.done / filling.sweep.size
        heading(column, "Designs", f"{filling.sweep.done:,} of {filling.sweep.size:,}")
        progress_bar(ui.canvas, column.row(4, 12), share, theme.GOAL if share == 1 else theme.HERO)
        paragraph(column, "Click a design to load it. Hatched ones fail, or have a warning.", theme.NOTE)
        if filling.picture:
            area = Rect(room.x + _CONTROLS + 28, room.y, room.width - _CONTROLS - 28, room.height)
            self._draw_map(ui, area, filling.sweep, *filling.picture)

    def close(self) -> None:
        if self._filling:
            self._filling.is_cancelled = True

    def _draw_map(self, ui: Ui, area: Rect, sweep: Sweep, chart: HeatMap, batch: Batch) -> None:
        fields, plot = self._fields, area._replace(height=area.height - 20)
        x, y = (
            fields.value(setting) / display_unit(setting.unit, fields.context.settings.imperial).factor
            for setting in sweep.varied_settings
        )
        response = ui.interact("map", plot, "draw", focusable=False)
        cell = replace(chart, marker=(x, y)).draw(
            ui.canvas, plot, ui.input.pointer if response.hovered else None
        )
        if cell is None:
            return
        place = cell[::-1]
        troubles = [
            *(kind for kind, raised in batch.warnings.items() if raised[place]),
            batch.failures[place],
        ]
        words = ", ".join(map(in_words, filter(None, troubles)))
        label(
            ui.canvas,
            words,
            Rect(area.x, plot.bottom, area.width, 20),
            theme.NOTE.colored(theme.ERROR),
            "center",
        )
        if response.clicked:
            design = sweep.setup_at(*place).params
            fields.context.request(
                LoadDesign({setting.name: design[setting.name] for setting in sweep.varied_settings})
            )
