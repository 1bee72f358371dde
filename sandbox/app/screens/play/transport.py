"""The bar along the bottom: play and pause, the timeline and its events, the speed and the record button."""

from collections.abc import Iterator
from typing import NamedTuple

from sandbox.app.context import AppContext
from sandbox.app.requests import Action, Seek
from sandbox.app.screens.layout import record_rect
from sandbox.app.screens.play.playback import Playback
from sandbox.core.events import Event
from sandbox.core.parameters import TICK, TICKS_PER_SECOND
from sandbox.errors import in_words
from sandbox.graphics import theme
from sandbox.graphics.canvas import Canvas, Point, Rect, Stroke
from sandbox.graphics.icons import Icon
from sandbox.graphics.stamps import stamped
from sandbox.graphics.text import label
from sandbox.graphics.ticks import nice_step
from sandbox.graphics.widgets import Ui, button
from sandbox.graphics.widgets.stills import still
from sandbox.play.session import Session
from sandbox.play.timeline import Timeline

_SHORTEST = 5 * TICKS_PER_SECOND  # ticks along the track
_MARK_SPACING = 11  # pixels
_TIME = theme.TextStyle(15, "semibold")
_FRACTIONS = {0.05: "1/20", 0.1: "1/10", 0.25: "¼", 0.5: "½"}


class Track(NamedTuple):
    """A timeline laid along a rectangle."""

    rect: Rect
    timeline: Timeline

    @property
    def span(self) -> int:
        return max(self.timeline.last - self.timeline.first, _SHORTEST)

    def x(self, tick: float) -> float:
        return self.rect.x + (tick - self.timeline.first) / self.span * self.rect.width

    def tick(self, x: float) -> int:
        return round(self.timeline.first + (x - self.rect.x) / self.rect.width * self.span)


def speed_in_words(speed: float) -> str:
    return _FRACTIONS.get(speed, f"{speed:.3g}") + "×"


def draw_transport(ui: Ui, bar: Rect, playback: Playback, context: AppContext) -> None:
    session, speed = playback.session, playback.clock.speed
    is_stopped = playback.is_paused or playback.is_waiting
    still(
        ui, "transport", (bar, speed, is_stopped), lambda: _draw_buttons(ui, bar, speed, is_stopped, context)
    )
    _draw_time(ui.canvas, (bar.x + 148, _TIME.baseline(bar.center[1])), session)
    track = Track(Rect(bar.x + 232, bar.center[1] + 3, bar.width - 532, 4), session.timeline)
    if (tick := _timeline(ui, track, session.tick)) is not None:
        context.request(Seek(tick))


def _draw_buttons(ui: Ui, bar: Rect, speed: float, is_stopped: bool, context: AppContext) -> Rect:
    canvas, (_, middle) = ui.canvas, bar.center
    ui.claim(bar)
    canvas.rect(bar, theme.INK)
    canvas.rect(bar._replace(height=1), theme.LINE)
    dial = Rect(bar.right - 264, middle - 16, 120, 32)
    canvas.rect(dial, theme.RAISED, radius=8)
    style = theme.BUTTON.colored(theme.TEXT if speed == 1 else theme.HERO)
    label(canvas, speed_in_words(speed), dial, style, "center")
    buttons: list[tuple[Action, Rect, Icon, str]] = [
        (Action.RESTART, Rect.around((bar.x + 37, middle), 32, 32), "restart", "Restart (R)"),
        (Action.PAUSE, Rect.around((bar.x + 78, middle), 36, 36), "play" if is_stopped else "pause", ""),
        (Action.STEP, Rect.around((bar.x + 119, middle), 32, 32), "step", "One step (.)"),
        (Action.SLOWER, dial._replace(width=32), "left", "Slower ([)"),
        (Action.FASTER, dial._replace(x=dial.right - 32, width=32), "right", "Faster (])"),
    ]
    for action, rect, icon, tip in buttons:
        if button(ui, action, rect, icon=icon, look="round" if action is Action.PAUSE else "quiet", tip=tip):
            context.request(action)
    if button(ui, "record", record_rect(bar), "Record", icon="record", icon_color=theme.ERROR):
        context.request(Action.RECORD)
    return bar


def _draw_time(canvas: Canvas, at: Point, session: Session) -> None:
    """The clock stops at a challenge's outcome."""
    t, style = session.tick * TICK, _TIME
    if session.referee and (notes := session.referee.notes(session.state))["outcome"]:
        t, style = notes["settled_at"], _TIME.colored(theme.GOAL if notes["outcome"] > 0 else theme.MUTED)
    width = canvas.text(f"{t:.{2 if t < 1000 else 0}f}", at, style)
    canvas.text("s", (at[0] + width + 4, at[1]), theme.NOTE)


def draw_track(canvas: Canvas, track: Track, tick: int) -> None:
    """What is recorded, lit as far as `tick`, with its events and a mark at each round number of seconds."""
    rect, timeline = track
    canvas.rect(rect, theme.RAISED, radius=2)
    canvas.rect(rect._replace(width=track.x(timeline.last) - rect.x), theme.STEEL_DARK, radius=2)
    canvas.rect(rect._replace(width=track.x(tick) - rect.x), theme.HERO, radius=2)
    stride = round(nice_step(track.span * TICK * 24 / rect.width) * TICKS_PER_SECOND)
    for mark in range(-(-timeline.first // stride) * stride, timeline.first + track.span + 1, stride):
        canvas.rect(Rect(round(track.x(mark)), rect.bottom + 6, 1, 4), theme.LINE)
    free_from, named = rect.x - 30, ""
    quarters = 4 * canvas.scale  # of a device pixel: a mark glides on these, so a few stamps serve for all
    for at, event in _marks(track):
        x, y = track.x(at), rect.center[1]
        _draw_diamond(canvas, Rect(round(x * quarters) / quarters - 5, y - 5, 10, 10), at <= tick)
        if event.kind != named:
            words = in_words(event.kind)
            if x - (half := canvas.measure(words, theme.TICK) / 2) > free_from:
                canvas.text(words, (x, rect.y - 11), theme.TICK, "center")
                free_from, named = x + half + 8, event.kind


@stamped
def _draw_diamond(canvas: Canvas, rect: Rect, is_past: bool) -> None:
    x, y = rect.center
    corners = [(rect.x, y), (x, rect.y), (rect.right, y), (x, rect.bottom)]
    canvas.polygon(corners, theme.TEXT if is_past else theme.MUTED, Stroke(theme.INK, 1.5))


def _timeline(ui: Ui, track: Track, tick: int) -> int | None:
    """The tick that the player has moved the head to, if any."""
    response, wanted = ui.interact("timeline", track.rect.inset(-6, -14)), None
    if response.held and ui.input.pointer:
        wanted = track.tick(ui.input.pointer[0])
    elif response.steps:
        wanted = tick + response.steps * TICKS_PER_SECOND // (1 if ui.input.shift else 10)
    if wanted is not None:
        tick = min(max(wanted, track.timeline.first), track.timeline.last)
    draw_track(ui.canvas, track, tick)
    head = Rect.around((track.x(tick), track.rect.center[1]), 4, 18)
    ui.canvas.rect(head.inset(-1.5), theme.INK, radius=3)
    ui.canvas.rect(head, theme.HERO if response.hovered or response.held else theme.TEXT, radius=2)
    ui.focus_ring(response, track.rect.inset(-4, -8), 6)
    return wanted


def _marks(track: Track) -> Iterator[tuple[int, Event]]:
    """As many events as there is room for."""
    stride = 1 << int(track.span * _MARK_SPACING / track.rect.width).bit_length()
    tick = track.timeline.first
    while found := track.timeline.events.earliest(tick):
        yield found
        tick = found[0] + stride
