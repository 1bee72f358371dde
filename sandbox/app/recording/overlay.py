"""What only the video shows (the pointer), and what only the player sees (the light, exports, a replay)."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sandbox.app.requests import Action, Request
from sandbox.graphics import theme
from sandbox.graphics.canvas import Rect, Stroke
from sandbox.graphics.icons import draw_icon
from sandbox.graphics.skia_canvas import SkiaCanvas
from sandbox.graphics.text import label
from sandbox.graphics.widgets import Input, Ui, button, progress_bar

if TYPE_CHECKING:  # importing it brings in SymPy, which the first frame does not wait for
    from sandbox.app.recording.export import Export

EXPORT_CARD = (216, 34)
REPLAY_CARD = (264, 40)

_ARROW = ((0, 0), (0, 16.5), (4, 12.8), (6.8, 19), (9.6, 17.8), (6.9, 11.7), (12, 11.7))
_POINTER_REACH = 22  # pixels from its tip


@contextmanager
def pointer_shown(canvas: SkiaCanvas, events: Input) -> Iterator[None]:
    """The pointer is on the canvas within the block only, as the system draws the player's own."""
    if events.pointer is None:
        yield
        return
    columns, rows = (
        slice(
            *(max(math.ceil((middle + side * _POINTER_REACH) * canvas.scale) + side, 0) for side in (-1, 1))
        )
        for middle in events.pointer
    )
    beneath = canvas.pixels[rows, columns].copy()
    with canvas.transform(events.pointer):
        if events.down:
            canvas.circle((0, 0), 11, theme.WHITE.faded(0.25))
        canvas.polygon(_ARROW, theme.WHITE, Stroke(theme.BLACK, 1.1))
    yield
    canvas.pixels[rows, columns] = beneath


def recording_light(ui: Ui, rect: Rect, seconds: float) -> bool:
    """A button that shows how long the video is. Returns whether it was clicked."""
    minutes, second = divmod(int(seconds), 60)
    words, tip = f"{minutes}:{second:02}", "Stop recording (V)"
    ui.canvas.rect(rect, theme.INK, radius=8)
    is_clicked = button(ui, "stop recording", rect, words, icon="stop", look="danger", tip=tip)
    ui.canvas.rect(rect.inset(0.5), stroke=Stroke(theme.ERROR), radius=8)
    return is_clicked


@dataclass(frozen=True)
class CancelExport(Request):
    export: "Export"


def export_card(ui: Ui, rect: Rect, export: "Export") -> Request | None:
    _card(ui, rect)
    words = Rect(rect.x + 12, rect.y + 4, rect.width - 48, 20)
    label(ui.canvas, f"Exporting {export.title}", words, theme.BUTTON)
    label(ui.canvas, f"{export.share:.0%}", words, theme.TICK, "right")
    progress_bar(ui.canvas, Rect(words.x, words.bottom + 1, words.width, 3), export.share)
    cancel = Rect(rect.right - 31, rect.y + 3, 28, 28)
    if button(ui, ("cancel", export), cancel, icon="close", look="quiet", tip="Cancel the export"):
        return CancelExport(export)
    return None


def replay_card(ui: Ui, rect: Rect) -> Request | None:
    _card(ui, rect)
    draw_icon(ui.canvas, "play", (rect.x + 20, rect.center[1]), theme.VELOCITY, 13)
    style = theme.HEADING.colored(theme.VELOCITY)
    label(ui.canvas, "REPLAY", rect._replace(x=rect.x + 33, width=60), style)
    again, take_over = Rect(rect.x + 92, rect.y + 6, rect.width - 98, 28).columns(2, 4)
    request = None
    if button(ui, "watch again", again, "Again", look="quiet", tip="Watch it from the start"):
        request = Action.WATCH_AGAIN
    if button(ui, "take over", take_over, "Take over", tip="Play on from here, as any push or pull does"):
        request = Action.TAKE_OVER
    return request


def _card(ui: Ui, rect: Rect) -> None:
    ui.claim(rect)
    ui.canvas.rect(rect, theme.PANEL.faded(0.94), Stroke(theme.LINE), 10)
