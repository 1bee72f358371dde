"""Asking for a better design: what to vary, what to aim for, and what must not be exceeded."""

from concurrent.futures import Future
from dataclasses import dataclass
from enum import Enum, auto

from sandbox.app.map_and_optimise.fields import Fields, LoadDesign, Varied
from sandbox.app.requests import Action, Request
from sandbox.background.thread import in_background
from sandbox.core.schema import Quantity
from sandbox.errors import InputError, SandboxError
from sandbox.graphics import theme
from sandbox.graphics.canvas import Rect
from sandbox.graphics.widgets import (
    Column,
    Ui,
    button,
    dropdown,
    heading,
    key_value,
    paragraph,
    progress_bar,
    scrolling,
    segmented_choice,
    status_pill,
)
from sandbox.study.goal import Goal
from sandbox.study.optimize import Optimizer, Optimum

_ANSWER = 270  # width
_SIDES = ("at most", "at least")


class StopSearch(Request):
    """Stop the optimiser, and keep the best design so far."""


class _Aim(Enum):
    HIGHEST = auto()
    LOWEST = auto()
    EXACTLY = auto()


_AIMS = {_Aim.HIGHEST: "Highest", _Aim.LOWEST: "Lowest", _Aim.EXACTLY: "Exactly"}


@dataclass
class _Limit:
    result: Quantity
    value: float | None = None
    is_lower: bool = False


class OptimiserTab:
    def __init__(self, fields: Fields, varied: list[Varied]) -> None:
        self._fields, self._varied = fields, varied
        self._aim, self._result = _Aim.HIGHEST, fields.results[0]
        self._target: float | None = None
        self._limits: list[_Limit] = []
        self._search: Future[Optimum] | None = None
        self._share = 0.0
        self._is_stopped = False

    @property
    def is_busy(self) -> bool:
        return bool(self._search and not self._search.done())

    def keep_up(self) -> None:
        self._fields.keep_up(self._varied)

    def draw(self, ui: Ui, room: Rect) -> None:
        question = room._replace(width=room.width - _ANSWER - 28).inset(-16, 0)
        with scrolling(ui, "question", question, 16, 0) as column, ui.inert(self.is_busy):
            self._draw_goal(column)
            self._draw_varied(column)
            self._draw_limits(column)
        answer = room._replace(x=room.right - _ANSWER, width=_ANSWER).inset(-16, 0)
        with scrolling(ui, "answer", answer, 16, 26) as column:
            self._draw_search(column)

    def close(self) -> None:
        self._is_stopped = True

    def _draw_goal(self, column: Column) -> None:
        ui, fields = column.ui, self._fields
        heading(column, "Aim for")
        aim, result, target = _cells(column.row(32, 14), 0.42, 0.35)
        self._aim = segmented_choice(ui, "aim", aim, _AIMS, self._aim)
        if (chosen := fields.result_choice(ui, "goal", result, self._result)) != self._result:
            self._result, self._target = chosen, None
        if self._aim is _Aim.EXACTLY:
            self._target = fields.amount(ui, "target", target, self._result, self._target)

    def _draw_varied(self, column: Column) -> None:
        ui, fields = column.ui, self._fields
        heading(column, "By varying", "from, to")
        for number, row in enumerate(list(self._varied)):
            rect = column.row(30, 6)
            fields.varied_row(
                ui,
                ("varied", number),
                _cells(rect._replace(width=rect.width - 34), 0.46, 0.27),
                row,
                self._varied,
            )
            if len(self._varied) > 1 and _is_removed(ui, ("varied", number), rect):
                self._varied.remove(row)
        if (spare := fields.spare(self._varied)) and _is_added(column, "add varied", "Add a parameter"):
            self._varied.append(fields.varied(spare))

    def _draw_limits(self, column: Column) -> None:
        ui, fields = column.ui, self._fields
        heading(column, "Limits")
        for number, limit in enumerate(list(self._limits)):
            rect = column.row(30, 6)
            result, side, amount = _cells(rect._replace(width=rect.width - 34), 0.46, 0.27)
            if (chosen := fields.result_choice(ui, ("limit", number), result, limit.result)) != limit.result:
                limit.result, limit.value = chosen, None
            if (picked := dropdown(ui, ("side", number), side, _SIDES, limit.is_lower)) is not None:
                limit.is_lower = bool(picked)
            limit.value = fields.amount(ui, ("most", number), amount, limit.result, limit.value)
            if _is_removed(ui, ("limit", number), rect):
                del self._limits[number]
        if _is_added(column, "add limit", "Add a limit"):
            peaks = (each for each in reversed(fields.results) if each.name.startswith("peak"))
            self._limits.append(_Limit(next(peaks, fields.results[-1])))

    def _draw_search(self, column: Column) -> None:
        ui, fields = column.ui, self._fields
        if self.is_busy:
            if button(ui, "search", column.row(36, 12), "Stop, and keep the best so far"):
                fields.context.request(StopSearch())
            progress_bar(ui.canvas, column.row(4, 12), self._share)
        elif button(ui, "search", column.row(36, 12), "Search", look="primary"):
            fields.context.request(Action.CONFIRM)
        elif self._search is None:
            paragraph(
                column, "It tries thousands of designs, and never offers one with a warning.", theme.NOTE
            )
        else:
            try:
                self._draw_optimum(column, self._search.result())
            except SandboxError as error:
                status_pill(column, "warning", "No design found", str(error))

    def _draw_optimum(self, column: Column, optimum: Optimum) -> None:
        fields = self._fields
        heading(column, "Best design", f"of {optimum.tried:,}")
        key_value(column, optimum.figure.label, fields.text(optimum.value, optimum.figure.unit), theme.HERO)
        for result in (limit.result for limit in self._limits):
            if (value := optimum.results.get(result.name)) is not None:
                key_value(column, result.label, fields.text(value, result.unit))
        column.space(8)
        parameters = [fields.scene.schema.parameters[name] for name in optimum.design]
        for each in parameters:
            key_value(column, each.label, fields.text(optimum.design[each.name], each.unit))
        column.space(10)
        if button(column.ui, "load", column.row(36), "Load this design"):
            fields.context.request(
                LoadDesign(dict.fromkeys(fields.scene.schema.parameters) | dict(optimum.setup.params))
            )

    def start(self) -> None:
        fields, name = self._fields, self._result.name
        if self._aim is _Aim.EXACTLY and self._target is None:
            raise InputError("type the value to aim for")
        at_most: dict[str, float] = {}
        at_least: dict[str, float] = {}
        for limit in self._limits:
            if limit.value is None:
                raise InputError(f"type a limit for {limit.result.label.lower()}, or remove it")
            limits, stricter = (at_least, max) if limit.is_lower else (at_most, min)
            limits[limit.result.name] = stricter(limit.value, limits.get(limit.result.name, limit.value))
        goal = Goal(
            fields.scene.schema,
            maximize=name if self._aim is _Aim.HIGHEST else None,
            minimize=name if self._aim is _Aim.LOWEST else None,
            target={name: self._target} if self._aim is _Aim.EXACTLY and self._target is not None else None,
            limits=at_most,
            at_least=at_least,
        )
        bounds = {row.parameter.name: (row.low, row.high) for row in self._varied}
        optimizer = Optimizer(
            fields.scene, fields.setup, bounds, goal, imperial=fields.context.settings.imperial
        )
        self._share, self._is_stopped = 0, False
        self._search = in_background(lambda: optimizer.run(self._note_progress, lambda: self._is_stopped))

    def _note_progress(self, done: float, total: float) -> None:
        self._share = done / total


def _cells(rect: Rect, first: float, second: float) -> list[Rect]:
    """Three cells, of which two take the given shares of the width."""
    edges = [rect.x + share * (rect.width + 6) for share in (0, first, first + second, 1)]
    return [
        rect._replace(x=edges[number], width=edges[number + 1] - edges[number] - 6) for number in range(3)
    ]


def _is_removed(ui: Ui, key: tuple[str, int], row: Rect) -> bool:
    return button(ui, (key, "remove"), row._replace(x=row.right - 30, width=30), icon="close", look="quiet")


def _is_added(column: Column, key: str, words: str) -> bool:
    return button(column.ui, key, column.row(28, 12)._replace(width=140), words)
