"""Short messages that come and go. They are drawn after a frame is captured, so no video has them."""

from dataclasses import dataclass
from pathlib import Path

from sandbox.graphics import theme
from sandbox.graphics.canvas import Point, Rect, Stroke
from sandbox.graphics.text import label
from sandbox.graphics.widgets import Column, Status, Ui, status_pill

_MOST = 3
_WIDEST = 520
_LINK = 124  # pixels
_EDGE = Stroke(theme.TEXT.faded(0.14))
_FADE = 0.25  # s
_LONGEST_TEXT = 600


@dataclass
class _Toast:
    status: Status
    text: str
    seconds_left: float
    file: Path | None  # a link opens its folder
    rect: Rect | None = None  # of that link, as it was last drawn


class Notices:
    def __init__(self) -> None:
        self.shown: list[_Toast] = []

    def say(self, text: str, status: Status = "info", file: Path | None = None) -> None:
        """It stays for about as long as it takes to read."""
        text = text[:1].upper() + text[1:_LONGEST_TEXT] if text[:1].isalpha() else text[:_LONGEST_TEXT]
        others = [notice for notice in self.shown if notice.text != text]
        self.shown = [*others, _Toast(status, text, 2.5 + len(text) / 25, file)][-_MOST:]

    def folder_at(self, point: Point | None) -> Path | None:
        """The folder of the file whose link is at a point, if any."""
        for notice in self.shown:
            if notice.file and notice.rect and point and notice.rect.contains(point):
                return notice.file.parent
        return None

    def age(self, seconds: float) -> None:
        for notice in self.shown:
            notice.seconds_left -= seconds
        self.shown = [notice for notice in self.shown if notice.seconds_left > 0]

    def draw(self, ui: Ui, area: Rect) -> None:
        """Stacked from the top of `area` down, in the middle."""
        top = area.y
        for notice in self.shown:
            width = min(ui.canvas.measure(notice.text, theme.BUTTON) + 52, _WIDEST, area.width)
            column = Column(ui, Rect(area.center[0] - width / 2, top, width, 0))
            with ui.canvas.opacity(notice.seconds_left / _FADE):
                status_pill(column, notice.status, notice.text)
                ui.canvas.rect(Rect(column.x, top + 4, width, column.y - top - 8), stroke=_EDGE, radius=8)
                if notice.file:
                    notice.rect = Rect(column.x + width - _LINK, column.row(26, 2).y, _LINK, 26)
                    _draw_link(ui, notice, notice.rect)
            top = column.y


def _draw_link(ui: Ui, notice: _Toast, rect: Rect) -> None:
    """It is small, so that a notice never takes a press that is meant for what lies under it."""
    is_lit = bool(ui.input.pointer and rect.contains(ui.input.pointer))
    ui.canvas.rect(rect, theme.RAISED, Stroke(theme.HERO) if is_lit else _EDGE, radius=8)
    label(ui.canvas, "Open the folder", rect, theme.BUTTON, "center")
    if is_lit:
        ui.cursor, notice.seconds_left = "hand", max(notice.seconds_left, 1)
