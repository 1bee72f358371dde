"""The card Improve this: a result to aim for, what may change, and the search as it goes."""

from concurrent.futures import Future
from typing import NamedTuple

from sandbox.app.context import AppContext
from sandbox.app.requests import Action, Request
from sandbox.app.screens.workshop.builder import Builder
from sandbox.app.screens.workshop.chrome import Button, draw_buttons
from sandbox.app.screens.workshop.requests import Edit, Insert, Order, TakeTool
from sandbox.app.screens.workshop.tools.catalogue import PAN, SELECT
from sandbox.background.thread import in_background
from sandbox.core.keyboard import CTRL
from sandbox.errors import InputError, in_words
from sandbox.graphics import theme
from sandbox.graphics.camera import Camera
from sandbox.graphics.canvas import Rect, Stroke
from sandbox.graphics.text import label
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
    toggle,
)
from sandbox.machines.edits import with_result
from sandbox.machines.joints import Joint, Motor
from sandbox.machines.knobs import Knob, knobs_of
from sandbox.machines.machine import Machine
from sandbox.machines.parts import NamedPoint, Part, Weight
from sandbox.machines.settings import UNITS, DesignVariable, Measure, Result
from sandbox.study.improve import FINAL, LONGEST, Improver, Question
from sandbox.study.optimize import MOST_VARIED

_WIDTH, _HEAD, _FOOT = 268, 44, 96
_AIMS = {1: "Highest", -1: "Lowest"}
_FREEDOMS = {0.1: "A little", 0.3: "Some", 1.0: "A lot"}
_MEASURES: tuple[Measure, ...] = ("distance", "height", "top_speed")
_MOST_SUBJECTS = 4  # for which results are offered that the machine does not have yet
_EDITS = (Action.UNDO, Action.REDO, Order.DELETE, Order.DUPLICATE, Order.MIRROR, Order.TURN)
_LEAVING = (Order.RUN, Order.WORLD, Order.LIBRARY, Order.SHARE, Order.MAKE_PUZZLE, Action.SAVE, *_EDITS)


class _Search(NamedTuple):
    improver: Improver
    job: Future[None]


class ImproveCard:
    """The best design so far is shown as the builder's preview, and becomes one undo step at the end."""

    def __init__(self, context: AppContext, builder: Builder) -> None:
        self._context, self._builder, self._history = context, builder, builder.history
        self._sign, self._freedom = 1, 0.3
        self._aim: tuple[Measure, str | None] | None = None
        self._spared: set[str] = set()  # the addresses of knobs that are switched off
        self._search: _Search | None = None
        self._last: Improver | None = None  # for its figures
        self._height = 300.0  # of its rows, as they were last drawn

    @property
    def is_open(self) -> bool:
        return self._builder.is_choosing

    @property
    def is_searching(self) -> bool:
        return self._search is not None

    @property
    def line(self) -> str:
        if self._search:
            return "Searching. This is the best design so far"
        return "Click the joints and the weights that may change"

    def serve(self, request: Request) -> bool:
        if request is Order.IMPROVE and self.is_open:
            self.close()
        elif request is Order.IMPROVE:
            self._open()
        elif request is Order.SEARCH and self._search:
            self._finish()
        elif request is Order.SEARCH:
            self._start()
        else:
            if request in _LEAVING or isinstance(request, Edit | Insert) or _is_another_tool(request):
                self.close()
            return False
        return True

    def update(self) -> None:
        if self.is_open and self._builder.tray.tool not in (SELECT, PAN):
            self.close()
        if search := self._search:
            best = search.improver.best
            self._builder.preview = best.machine if best else self._history.machine
            if search.job.done():
                self._finish()
                search.job.result()

    def close(self) -> None:
        if self.is_open:
            self._builder.is_choosing = False
            self._history.select(())
            self._finish()

    def draw(self, ui: Ui, camera: Camera) -> None:
        view = camera.viewport
        card = Rect(
            view.right - _WIDTH - 56, 122, _WIDTH, min(_HEAD + self._height + _FOOT, view.height - 174)
        )
        ui.claim(card)
        ui.canvas.rect(card, theme.PANEL, Stroke(theme.LINE), 12)
        head = Rect(card.x + 16, card.y + 8, card.width - 24, 30)
        label(ui.canvas, "Improve this", head, theme.VALUE.sized(15))
        draw_buttons(ui, self._context, head, [Button(Order.IMPROVE, "close", "Close (Esc)")])
        body = Rect(card.x, card.y + _HEAD, card.width, card.height - _HEAD - _FOOT)
        with scrolling(ui, "improve", body, 16, 0) as column, ui.inert(self.is_searching):
            top = column.y
            self._draw_question(column)
            self._height = column.y - top
        self._draw_search(Column(ui, Rect(card.x + 16, body.bottom + 6, card.width - 32, 0)))

    def _open(self) -> None:
        """With nothing selected, it starts from the machine's own sliders, or its weights and motors."""
        builder, history, machine = self._builder, self._history, self._history.machine
        if not machine.all(Part):
            raise InputError("there is nothing to improve yet: drag to draw a bar")
        builder.is_choosing, builder.tray.tool, builder.gesture, self._last = True, SELECT, None, None
        if history.selection:
            self._spared = {each.name for each in machine.all(DesignVariable)}
        elif not any(each.range for each in machine.all(DesignVariable)):
            latches = [each for each in machine.all(Joint) if each.release]
            chosen = [*machine.all(Weight), *machine.all(Motor), *latches]
            history.select(tuple(each.name for each in chosen[: MOST_VARIED // 4]))

    def _knobs(self) -> list[Knob]:
        machine = self._history.machine
        names = (*self._history.selection, *(each.name for each in machine.all(DesignVariable)))
        return knobs_of(self._builder.footprints(machine).resolved, names)

    def _results(self) -> list[Result]:
        """The machine's own, and then some for what is traced, followed or chosen."""
        machine = self._history.machine
        markers = [each for each in machine.items if isinstance(each, Part | NamedPoint)]
        subjects = [each.name for each in markers if each.trace or each.name == machine.follow]
        subjects += [each.name for each in markers if self._aim and each.name == self._aim[1]]
        subjects += [each.name for each in markers if each.name in self._history.selection]
        subjects = list(dict.fromkeys([*subjects, *(each.name for each in machine.all(Part))]))
        offered = [(measure, name) for name in subjects[:_MOST_SUBJECTS] for measure in _MEASURES]
        results = {(each.measure, each.of): each for each in machine.all(Result)}
        for measure, of in (*offered, ("peak_load", None)):
            results.setdefault((measure, of), Result("", measure, of))
        return list(results.values())

    def _result(self, results: list[Result]) -> Result:
        return next((each for each in results if (each.measure, each.of) == self._aim), results[0])

    def _start(self) -> None:
        machine, result = self._history.machine, self._result(self._results())
        knobs = tuple(knob for knob in self._knobs() if knob.address not in self._spared)
        if not knobs:
            raise InputError("nothing may change yet: click a joint or a weight")
        if sum(knob.size for knob in knobs) > MOST_VARIED:
            raise InputError(f"at most {MOST_VARIED} numbers can be varied at once: choose fewer things")
        name = result.name
        if not name:
            machine, name = with_result(machine, result.measure, result.of)
        improver = Improver(Question(machine, knobs, self._freedom, name, self._sign))
        self._aim, self._builder.gesture = (result.measure, result.of), None
        self._search, self._last = _Search(improver, in_background(improver.run)), improver

    def _finish(self) -> None:
        if not self._search:
            return
        improver, self._search, self._builder.preview = self._search.improver, None, None
        improver.stop()
        if best := improver.best:
            self._history.commit(best.machine)
            self._context.say(f"{self._figures(improver, best.value)}. {CTRL}+Z takes it back", "good")
        elif improver.tried and improver.first is None:
            self._context.say("No design gave that result without a warning: allow more to change", "warning")
        elif improver.tried:
            self._context.say("No design was better than yours: allow more to change")

    def _figures(self, improver: Improver, value: float | None) -> str:
        result = improver.question.machine.named[improver.question.result]
        assert isinstance(result, Result)
        text, unit = self._context.settings.text, UNITS[result.measure]
        figures = " → ".join(text(each, unit) for each in (improver.first, value) if each is not None)
        is_cut_short = result.measure not in FINAL and improver.question.machine.duration > LONGEST
        return f"{figures} in {LONGEST:g} s" if figures and is_cut_short else figures

    def _draw_question(self, column: Column) -> None:
        ui, results, machine = column.ui, self._results(), self._history.machine
        self._sign = segmented_choice(ui, "aim", column.row(30, 6), _AIMS, self._sign)
        options = [
            each.label or in_words(each.measure) + (f" of {each.of}" if each.of else "") for each in results
        ]
        chosen = dropdown(ui, "result", column.row(28, 8), options, results.index(self._result(results)))
        if chosen is not None:
            self._aim = results[chosen].measure, results[chosen].of
        heading(column, "By changing")
        self._freedom = segmented_choice(ui, "freedom", column.row(30, 4), _FREEDOMS, self._freedom)
        knobs = self._knobs()
        for knob in knobs:
            is_on = knob.address not in self._spared
            if toggle(column, ("knob", knob.address), _words_for(machine, knob), is_on) != is_on:
                self._spared ^= {knob.address}
        if not knobs:
            paragraph(column, "Click a joint, a weight, a spring, a motor or a latch.", theme.NOTE)

    def _draw_search(self, column: Column) -> None:
        ui, improver = column.ui, self._last
        words = "Stop, and keep the best" if self._search else "Search"
        if button(ui, Order.SEARCH, column.row(34, 8), words, look="plain" if self._search else "primary"):
            self._context.request(Order.SEARCH)
        if not improver:
            paragraph(column, "It never offers a design that breaks, or brings a warning.", theme.NOTE)
            return
        figures = self._figures(improver, improver.best.value if improver.best else None)
        key_value(column, f"{improver.tried:,} tried", figures, theme.HERO)
        if self._search:
            progress_bar(ui.canvas, column.row(4), improver.share)


def _is_another_tool(request: Request) -> bool:
    return isinstance(request, TakeTool) and request.name not in (SELECT.name, PAN.name)


def _words_for(machine: Machine, knob: Knob) -> str:
    name, *fields = knob.address.split(".")
    item = machine.named.get(name)
    if isinstance(item, DesignVariable):
        return item.label or in_words(name)
    if fields:
        return f"{in_words(fields[-1])} of {name}"
    weights = [each.name for each in machine.all(Weight) if each.at == name]
    return f"Place of {weights[0] if weights else f'joint {name}'}"
