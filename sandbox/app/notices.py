"""Short messages that come and go. They are drawn after a frame is captured, so no video has them."""

from dataclasses import dataclass

from sandbox.graphics import theme
from sandbox.graphics.canvas import Rect, Stroke
from sandbox.graphics.widgets import Column, Status, Ui, status_pill

_MOST = 3
_WIDEST = 520
_FADE = 0.25  # s
_LONGEST_TEXT = 600


@dataclass
class _Toast:
    status: Status
    text: str
    seconds_left: float


class Notices:
    def __init__(self) -> None:
        self.shown: list[_Toast] = []

    def say(self, text: str, status: Status = "info") -> None:
        """It stays for about as long as it takes to read."""
        text = text[:1].upper() + text[1:_LONGEST_TEXT] if text[:1].isalpha() else text[:_LONGEST_TEXT]
        others = [notice for notice in self.shown if notice.text != text]
        self.shown = [*others, _Toast(status, text, 2.5 + len(text) / 25)][-_MOST:]

    def age(self, seconds: float) -> None:
        for notice in self.shown:
            notice.seconds_left -= seconds
        self.shown = [notice for notice in self.shown if notice.seconds_left > 0]

    def draw(self, ui: Ui, area: Rect) -> None:
        """Stacked from the top of `area` down, in the middle."""
        top = area.y
        for notice in self.shown:
            width = min(ui.canvas.measure(notice.text, theme.BUTTON) + 44, _WIDEST, area.width)
            column = Column(ui, Rect(area.center[0] - width / 2, top, width, 0))
            with ui.canvas.opacity(notice.seconds_left / _FADE):
                status_pill(column, notice.status, notice.text)
                outline = Rect(column.x, top + 4, width, column.y - top - 8)
                ui.canvas.rect(outline, stroke=Stroke(theme.TEXT.faded(0.14)), radius=8)
            top = column.y
