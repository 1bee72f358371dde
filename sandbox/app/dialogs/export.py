"""Choosing a stretch of the timeline, and what to make of it."""

import math
from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import replace
from typing import TypeVar

from sandbox.app.context import AppContext, Dialog
from sandbox.app.dialogs.chrome import dialog_frame, is_confirmed
from sandbox.app.recording.export import CLIP_TICKS
from sandbox.app.recording.export_spec import USUAL_SIZE, ExportSpec, usual_frame_rate
from sandbox.app.recording.offline import OfflineRenderer
from sandbox.app.requests import Action, Request
from sandbox.app.screens.play.screen import PlayScreen
from sandbox.app.screens.play.transport import Track, draw_track, speed_in_words
from sandbox.core.parameters import TICK, TICKS_PER_SECOND
from sandbox.graphics import theme
from sandbox.graphics.canvas import Canvas, Rect, Stroke
from sandbox.graphics.text import label
from sandbox.graphics.widgets import Column, Ui, button, heading, segmented_choice, text_field, toggle
from sandbox.play.clock import SPEEDS
from sandbox.play.session import Session
from sandbox.units import parse_value

Choice = TypeVar("Choice")

_FORMATS = {".mp4": "MP4", ".webm": "WebM", ".gif": "GIF", ".png": "PNG"}
_SIZES = {
    (640, 360): "360p",
    USUAL_SIZE: "720p",
    (1920, 1080): "1080p",
    (3840, 2160): "4K",
    (1080, 1920): "Upright",
}
_SPEEDS = {speed: speed_in_words(speed) for speed in SPEEDS}
_PREVIEW_HEIGHT = 212


class ExportDialog(Dialog):
    def __init__(
        self,
        playing: PlayScreen,
        context: AppContext,
        start: Callable[[Session, ExportSpec, tuple[int, int]], None],
    ) -> None:
        self._session, self._view_state = playing.session.copy(), deepcopy(playing.view_state)
        self._context, self._start = context, start
        self._spec = ExportSpec(".mp4", speed=playing.playback.clock.speed)
        timeline = self._session.timeline
        self._ends = [max(timeline.last - CLIP_TICKS, timeline.first), timeline.last]  # ticks
        self._shown = 1  # the end that was last moved, which the preview shows
        self._previewed: tuple[ExportSpec, OfflineRenderer] | None = None
        self._identity = object()  # of what the canvas has cached; the dialog itself would keep the run alive

    @property
    def is_moving(self) -> bool:
        return bool(self._previewed and self._previewed[1].screen.is_unfinished)

    def serve(self, request: Request) -> bool:
        if request is Action.CONFIRM:
            first, last = self._ends
            self._start(self._session, self._spec, (last if self._spec.is_still else first, last))
            self._context.dialog = None
        return request is Action.CONFIRM

    def draw(self, ui: Ui) -> None:
        room = dialog_frame(ui, self._context, "Export", 780, 452)
        wants_export = is_confirmed(ui, "format", "size", "speed", "stretch")
        left, right = room._replace(height=_PREVIEW_HEIGHT).columns(2, 24)
        self._draw_choices(Column(ui, right.moved(0, -6)))
        self._draw_stretch(ui, Rect(room.x + 6, left.bottom + 50, room.width - 12, 4))
        self._draw_preview(ui, left)
        foot = Rect(room.x, room.bottom - 40, room.width, 36)
        for end, words in enumerate(("From", "To")):
            self._draw_time(ui, Rect(foot.x + 132 * end, foot.y + 2, 120, 32), words, end)
        export = foot._replace(x=foot.right - 112, width=112)
        summary = foot._replace(x=foot.x + 264, width=export.x - foot.x - 264 - 16)
        label(ui.canvas, self._summary(), summary, theme.NOTE, "right")
        if button(ui, "confirm", export, "Export", icon="save", look="primary") or wants_export:
            self._context.request(Action.CONFIRM)

    def _draw_choices(self, column: Column) -> None:
        spec = self._spec
        suffix = _choose(column, "format", "Format", _FORMATS, spec.suffix)
        size = _choose(column, "size", "Size", _SIZES, spec.size)
        speed = _choose(column, "speed", "Speed", _SPEEDS, spec.speed)
        column.space(4)
        has_panels = toggle(column, "panels", "With the panels", not spec.is_clean)
        self._spec = ExportSpec(suffix, size, usual_frame_rate(suffix), speed, not has_panels)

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
        self._ends, self._shown = [min(first, tick), tick] if end else [tick, max(last, tick)], end

    def _draw_preview(self, ui: Ui, box: Rect) -> None:
        width, height = self._spec.size
        shrink = min(box.width / width, box.height / height)
        rect = Rect.around(box.center, width * shrink, height * shrink)
        size = math.ceil(2 * rect.width), math.ceil(2 * rect.height)  # halving it keeps the text smooth
        spec = replace(self._spec, size=size)
        if not self._previewed or self._previewed[0] != spec:
            self._previewed = spec, OfflineRenderer(self._session, spec, self._view_state)
        tick, renderer = self._ends[1 if spec.is_still else self._shown], self._previewed[1]

        def paint(canvas: Canvas) -> None:
            renderer.screen.playback.seek(tick)
            canvas.image(renderer.picture_at(tick).pixels[..., [2, 1, 0, 3]], rect, smooth=True)

        ui.canvas.rect(box, theme.INK, radius=6)
        if self.is_moving:  # something is still being worked out, and what is cached lacks it
            self._identity = object()
            paint(ui.canvas)
        else:
            ui.canvas.cached((self._identity, spec, tick), rect, paint, opaque=True)
        ui.canvas.rect(rect, stroke=Stroke(theme.LINE))

    def _summary(self) -> str:
        spec, (first, last) = self._spec, self._ends
        size = "{} × {}".format(*spec.size)
        if spec.is_still:
            return f"The last moment, {size}"
        sound = "looping, silent" if spec.suffix == ".gif" else "with sound"
        return f"{(last - first) * TICK / spec.speed:.1f} s, {size}, {sound}"


def _choose(column: Column, key: str, title: str, labels: Mapping[Choice, str], present: Choice) -> Choice:
    heading(column, title)
    return segmented_choice(column.ui, key, column.row(32, 3), labels, present)
