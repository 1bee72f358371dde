"""The normal modes: a card for each, on which the scene moves in that mode. A click starts it so."""

import copy
import math
import weakref
from contextlib import suppress
from dataclasses import replace

import numpy as np

from sandbox.app.classroom.page import Page, Working
from sandbox.app.requests import Start
from sandbox.app.screens.play.playback import Playback
from sandbox.app.view_state import ViewState
from sandbox.core.analysis import Mode, NormalModes
from sandbox.core.parameters import Setup
from sandbox.core.values import State
from sandbox.errors import InputError
from sandbox.graphics import theme
from sandbox.graphics.camera import Camera
from sandbox.graphics.canvas import Rect, Stroke
from sandbox.graphics.text import label
from sandbox.graphics.widgets import (
    Column,
    Status,
    button,
    paragraph,
    scrolling,
    segmented_choice,
    status_pill,
)
from sandbox.play.frame import Frame
from sandbox.play.session import Session
from sandbox.play.timeline import Timeline
from sandbox.units import format_number
from sandbox.view.look_host import LookHost
from sandbox.view.stage import Stage

_STABILITY: dict[str, tuple[Status, str]] = {
    "stable": ("good", "A stable equilibrium. Click a mode to start in it."),
    "neutral": (
        "info",
        "A neutral equilibrium: nothing pulls some motion back. Click a mode to start in it.",
    ),
    "unstable": ("warning", "An unstable equilibrium: a small nudge grows. Click a mode to start in it."),
}
_WIDEST_TURN, _WIDEST_MOVE = 0.3, 0.08  # on a card: in rad, and as a share of the view
_STARTED = 0.4  # of a card's amplitude: small enough for a real motion to stay in its mode
_PACES = (1.0, 15.0)  # rad/s: a card keeps to these, as the eye can follow them
_RUN = 2.5  # s that a card takes to show a mode that does not swing
_CAPTION, _GAP, _SMALLEST = 50, 10, 150  # pixels


class ModesPage(Page):
    def prepare(self) -> None:
        self._working: Working[NormalModes] = Working()
        self._cards: _Cards | None = None
        self._is_stable = False
        self._searches = 0
        self._paused_for = 0.0  # s: the cards move on while play is paused

    @property
    def is_busy(self) -> bool:
        return self._working.is_busy

    @property
    def is_moving(self) -> bool:
        return self._working.answer is not None

    def update(self, playback: Playback, seconds: float) -> None:
        self._paused_for += seconds * playback.is_paused

    def draw(self, stage: Stage, view: ViewState, room: Rect) -> None:
        ui, frame, state = stage.ui, stage.frame, stage.frame.session.state
        with scrolling(ui, "modes", room.inset(-22, 0), 22, 2) as column:
            row = column.row(30, 8)
            choices = {False: "Nearest equilibrium", True: "Where it settles"}
            is_stable = segmented_choice(ui, "equilibrium", row._replace(width=270), choices, self._is_stable)
            again, tip = row._replace(x=row.right - 30, width=30), "Search again, from the present pose"
            self._searches += button(ui, "search again", again, icon="restart", tip=tip)
            self._is_stable, engine = is_stable, frame.scene.engine
            parameters = tuple(frame.exact[name] for name in (*frame.scene.schema.parameters, "@phase"))
            question = (parameters, weakref.ref(frame.session), is_stable, self._searches)
            found = self._working.ask(question, lambda: engine.normal_modes(state, stable=is_stable))
            if not found:
                self._working.explain(ui, column.row(0))
                return
            status_pill(column, *_STABILITY[found.stability])
            self._draw_cards(stage, column, found, room.height - 92 - 24 * len(found.notes))
            for note in found.notes:
                paragraph(column, note, theme.NOTE)

    def _draw_cards(self, stage: Stage, column: Column, found: NormalModes, room: float) -> None:
        if not self._cards or self._cards.found is not found:
            self._cards = _Cards(stage.frame.session, found, self.look_host)
        ui, cards, count = stage.ui, self._cards, len(found.modes)
        across, height = cards.grid(column.width, room)
        column.space(6)
        for first in range(0, count, across):
            cells = column.row(height, _GAP).columns(across, _GAP)
            for number, cell in zip(range(first, count), cells, strict=False):
                response = ui.interact(("mode", number), cell)
                if response.clicked:
                    with self.context.reporting():
                        self.context.request(Start(cards.setup_for(stage.frame.session, number)))
                if ui.is_visible(cell):
                    is_still = stage.settings.reduced_motion and not (response.hovered or response.focused)
                    cards.draw(stage, number, cell, None if is_still else stage.frame.t + self._paused_for)
                    ui.canvas.rect(
                        cell, stroke=Stroke(theme.HERO if response.hovered else theme.LINE), radius=8
                    )
                    ui.focus_ring(response, cell, 8)


class _Cards:
    """The scene's own look, drawing a stand-in for the session that is posed in each mode in turn."""

    def __init__(self, session: Session, found: NormalModes, look_host: LookHost) -> None:
        self.found, self._look_host = found, look_host
        self._posed = copy.copy(session)
        self._posed.setup, self._posed.tick = _setup_at(session, found.equilibrium), 0
        self._resting = found.state_in(found.modes[0], 0)
        self._box = look_host.ask(lambda look: look.framing(self._frame(self._resting)))
        self._amplitudes = [self._amplitude(each) for each in found.modes]

    def grid(self, width: float, room: float) -> tuple[int, float]:
        """How many cards to a row show the scene largest, and their height. They fill `room`, if they fit."""
        count, (left, bottom, right, top) = len(self.found.modes), self._box

        def height(across: int) -> float:
            return max(room / math.ceil(count / across) - _GAP, _SMALLEST)

        def merit(across: int) -> tuple[bool, float]:
            scale = min(width / across / (right - left), (height(across) - _CAPTION) / (top - bottom))
            return height(across) > _SMALLEST, scale

        across = max(range(1, min(count, max(int(width // _SMALLEST), 1)) + 1), key=merit)
        return across, height(across)

    def setup_for(self, session: Session, number: int) -> Setup:
        return _setup_at(session, self.found.start(number, _STARTED * self._amplitudes[number]))

    def draw(self, stage: Stage, number: int, cell: Rect, t: float | None) -> None:
        """With no time, the mode is held at its widest."""
        mode, canvas = self.found.modes[number], stage.canvas
        size, phase, share = 1.0, 0.0, math.fmod((t or 0) / _RUN, 1)
        if t is not None and mode.frequency:
            phase = t * float(np.clip(mode.frequency, *_PACES))
        elif t is not None:
            size = 30 ** (share - 1) if mode.growth_rate else 2 * share - 1
        state = self._resting
        with suppress(InputError):  # a linkage may not reach so far
            state = self.found.state_in(mode, size * self._amplitudes[number], phase)
        picture = cell._replace(height=cell.height - _CAPTION)
        settings = replace(stage.settings, trails=False)
        canvas.rect(cell, theme.RAISED, radius=8)
        with canvas.clip(cell, 8), stage.ui.clipped(picture), stage.ui.inert():
            camera = Camera.fit(self._box, picture, 8)
            self._look_host.draw(Stage(stage.ui, camera, self._frame(state), settings, is_miniature=True))
        title, detail = _in_words(mode)
        words = Rect(cell.x + 12, picture.bottom + 5, cell.width - 20, 24)
        label(canvas, title, words, theme.VALUE.sized(17))
        label(canvas, detail, words.moved(0, 19), theme.NOTE)

    def _frame(self, state: State) -> Frame:
        self._posed.state, self._posed.timeline = state, Timeline(self._posed.engine, state)
        return Frame(self._posed)

    def _amplitude(self, mode: Mode) -> float:
        """The most that turns no angle, and moves no body, too far."""
        engine, (left, bottom, right, top) = self._posed.engine, self._box
        size, schema = max(right - left, top - bottom), engine.schema
        probe = 1e-5 * min(size, 1)
        poses = [self.found.state_in(mode, probe, phase) for phase in (0, math.pi / 2)]
        seen = engine.observe(np.column_stack((self._resting, *poses)))
        moves = (np.ptp(seen.points(body.name), axis=0).max() / probe for body in schema.shapes.bodies)
        turns = (abs(part) for name, part in mode.shape.items() if schema.starts[name].unit == "rad")
        return 1 / float(max(max(moves) / (_WIDEST_MOVE * size), max(turns, default=0) / _WIDEST_TURN) or 1)


def _setup_at(session: Session, values: dict[str, float]) -> Setup:
    starts = session.scene.schema.starts
    start = {name: starts[name].write(value) for name, value in values.items()}
    return replace(session.engine.setup_of(session.state), start=start)


def _in_words(mode: Mode) -> tuple[str, str]:
    if mode.frequency:
        period = f"period {format_number(math.tau / mode.frequency, 4)} s"
        trend = "" if not mode.growth_rate else ", grows" if mode.growth_rate > 0 else ", decays"
        return f"{format_number(mode.frequency, 5)} rad/s", period + trend
    if mode.growth_rate:
        return "Grows", f"doubles in {format_number(math.log(2) / mode.growth_rate)} s"
    return "0 rad/s", "it drifts"
