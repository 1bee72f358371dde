"""Choosing a stretch of the timeline, and what to make of it."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import TypeVar

from sandbox.app.context import AppContext, Dialog
from sandbox.app.dialogs.chrome import dialog_frame, is_confirmed
from sandbox.app.dialogs.export_preview import ExportPreview
from sandbox.app.recording.attempts import attempt_in
from sandbox.app.recording.export import CLIP_TICKS
from sandbox.app.recording.export_choices import SIZES, ExportChoices
from sandbox.app.recording.export_spec import ExportSpec
from sandbox.app.requests import Action, Request
from sandbox.app.screens.play.screen import PlayScreen
from sandbox.app.screens.play.transport import Track, draw_track, speed_in_words
from sandbox.app.storage.stored import StoredFile
from sandbox.core.parameters import TICK, TICKS_PER_SECOND
from sandbox.graphics import theme
from sandbox.graphics.canvas import Rect, Stroke
from sandbox.graphics.text import label
from sandbox.graphics.widgets import Column, Ui, button, heading, segmented_choice, text_field, toggle
from sandbox.play.clock import SPEEDS
from sandbox.play.session import Session
from sandbox.units import parse_value

Choice = TypeVar("Choice")

_FORMATS = {".mp4": "MP4", ".webm": "WebM", ".gif": "GIF", ".png": "PNG"}
_SIZES = {name: name for name in SIZES}
_SPEEDS = {speed: speed_in_words(speed) for speed in SPEEDS}
_SWITCHES = {"panels": "Panels", "title_and_counters": "Title and counters", "slow_motion": "Slow motion"}
_RUNS = ("This try", "Last try", "2 tries ago", "3 tries ago")
_PREVIEW_HEIGHT = 196


class ExportDialog(Dialog):
    def __init__(
        self,
        playing: PlayScreen,
        runs: Sequence[Session],
        chosen: int,
        stored: StoredFile[ExportChoices],
        context: AppContext,
        start: Callable[[Session, ExportSpec, tuple[int, int]], None],
    ) -> None:
        """`runs` are the present session and those before it, and `chosen` is the one to offer first."""
        self._runs, self._view_state = [run.copy() for run in runs], deepcopy(playing.view_state)
        self._stored, self._context, self._start = stored, context, start
        self._choices, self._speed = replace(stored.content), playing.playback.clock.speed
        self._choose_run(chosen)
        self._preview = ExportPreview(self._session, self._spec, self._view_state)
        self._length: tuple[object, float] = None, 0  # what it was estimated for, and the seconds

    @property
    def is_moving(self) -> bool:
        return self._preview.is_moving

    def serve(self, request: Request) -> bool:
        if request is Action.CONFIRM:
            first, last = self._ends
            self._start(self._session, self._spec, (last if self._spec.is_still else first, last))
            self._stored.content = self._choices
            self._stored.save_changes()
            self._context.dialog = None
        return request is Action.CONFIRM

    def update(self) -> None:
        self._preview.advance(self._ends[1], self._context)

    def draw(self, ui: Ui) -> None:
        room = dialog_frame(ui, self._context, "Export", 780, 480)
        wants_export = is_confirmed(ui, "run", "format", "size", "speed", "stretch")
        self._draw_runs(ui, Rect(room.x + 100, room.y - 44, 104 * len(self._runs), 32))
        left, right = room._replace(height=_PREVIEW_HEIGHT).columns(2, 24)
        self._draw_choices(Column(ui, right.moved(0, -6)))
        self._draw_switches(ui, Rect(room.x, left.bottom + 12, room.width, 30))
        self._draw_stretch(ui, Rect(room.x + 6, left.bottom + 94, room.width - 12, 4))
        foot = Rect(room.x, room.bottom - 40, room.width, 36)
        for end, words in enumerate(("From", "To")):
            self._draw_time(ui, Rect(foot.x + 132 * end, foot.y + 2, 120, 32), words, end)
        self._draw_preview(ui, left)
        export = foot._replace(x=foot.right - 112, width=112)
        summary = foot._replace(x=foot.x + 264, width=export.x - foot.x - 264 - 16)
        label(ui.canvas, self._summary(ui), summary, theme.NOTE, "right")
        if button(ui, "confirm", export, "Export", icon="save", look="primary") or wants_export:
            self._context.request(Action.CONFIRM)

    @property
    def _session(self) -> Session:
        return self._runs[self._run]

    @property
    def _spec(self) -> ExportSpec:
        return self._choices.spec(self._speed)

    def _choose_run(self, run: int) -> None:
        self._run, timeline = run, self._runs[run].timeline
        usual = max(timeline.last - CLIP_TICKS, timeline.first), timeline.last
        self._ends = list(attempt_in(self._session) or usual)  # ticks
        self._shown = 1  # the end that was last moved, which the preview shows

    def _draw_runs(self, ui: Ui, rect: Rect) -> None:
        labels = dict(enumerate(_RUNS[: len(self._runs)]))
        if len(labels) > 1 and (run := segmented_choice(ui, "run", rect, labels, self._run)) != self._run:
            self._choose_run(run)

    def _draw_choices(self, column: Column) -> None:
        choices = self._choices
        choices.suffix = _choose(column, "format", "Format", _FORMATS, choices.suffix)
        choices.size = _choose(column, "size", "Size", _SIZES, choices.size)
        self._speed = _choose(column, "speed", "Speed", _SPEEDS, self._speed)

    def _draw_switches(self, ui: Ui, row: Rect) -> None:
        for (name, words), cell in zip(_SWITCHES.items(), row.columns(len(_SWITCHES), 56), strict=True):
            setattr(self._choices, name, toggle(Column(ui, cell), name, words, getattr(self._choices, name)))

    def _draw_stretch(self, ui: Ui, rect: Rect) -> None:
        track, pointer = Track(rect, self._session.timeline), ui.input.pointer
        response = ui.interact("stretch", rect.inset(-10, -16))
        if response.pressed and pointer:
            self._shown = int(track.tick(pointer[0]) > sum(self._ends) / 2)
        if response.held and pointer:
            self._move(self._shown, track.tick(pointer[0]))
        elif response.steps:
            self._move(self._shown, self._ends[self._shown] + response.steps * TICKS_PER_SECOND // 10)
        draw_track(ui.canvas, track, track.timeline.first)
        start, end = map(track.x, self._ends)
        band = Rect(start, rect.y - 7, end - start, 18)
        ui.canvas.rect(band, theme.HERO.faded(0.22), Stroke(theme.HERO))
        if self._preview.moment is not None:
            ui.canvas.rect(Rect.around((track.x(self._preview.moment), rect.center[1]), 2, 18), theme.TEXT)
        for number, x in enumerate((start, end)):
            handle = Rect.around((x, rect.center[1]), 8, 24)
            color = theme.TEXT if number == self._shown else theme.HERO
            ui.canvas.rect(handle, color, Stroke(theme.INK), 3)
        ui.focus_ring(response, rect.inset(-6, -12), 6)

    def _draw_time(self, ui: Ui, rect: Rect, words: str, end: int) -> None:
        field = rect._replace(x=rect.right - 80, width=80)
        label(ui.canvas, words, rect._replace(width=32), theme.LABEL, "right")
        if typed := text_field(ui, ("from", "to")[end], field, f"{self._ends[end] * TICK:.2f} s"):
            with self._context.reporting():
                self._move(end, parse_value(typed, "s") * TICKS_PER_SECOND)

    def _move(self, end: int, tick: float) -> None:
        """One end pushes the other along."""
        timeline = self._session.timeline
        tick = round(min(max(tick, timeline.first), timeline.last))
        first, last = self._ends
        self._preview.moment = None
        self._ends, self._shown = [min(first, tick), tick] if end else [tick, max(last, tick)], end

    def _draw_preview(self, ui: Ui, box: Rect) -> None:
        spec = self._spec
        if self._preview.spec != spec or self._preview.session is not self._session:
            self._preview = ExportPreview(self._session, spec, self._view_state)
        self._preview.draw(ui, box, self._ends[1 if spec.is_still else self._shown])
        corner, is_playing = Rect(box.x + 6, box.bottom - 38, 32, 32), self._preview.moment is not None
        tip = "Stop" if is_playing else "Play it as it will be written"
        if not spec.is_still and button(
            ui, "preview", corner, icon="stop" if is_playing else "play", tip=tip
        ):
            self._preview.toggle(self._ends[0])

    def _summary(self, ui: Ui) -> str:
        spec, (first, last) = self._spec, self._ends
        size = "{} × {}".format(*spec.size)
        if spec.is_still:
            return f"The last moment, {size}"
        subject = self._run, first, last, spec.speed, spec.is_paced
        if self._length[0] != subject and not ui.input.down:  # it is too slow to follow a drag
            self._length = subject, self._preview.renderer.estimated_length(first, last)
        length = f"{self._length[1]:.1f} s" if self._length[0] == subject else "…"
        return f"{length}, {size}, {'with sound' if spec.has_sound else 'looping, silent'}"


def _choose(column: Column, key: str, title: str, labels: Mapping[Choice, str], present: Choice) -> Choice:
    heading(column, title)
    return segmented_choice(column.ui, key, column.row(32, 3), labels, present)
