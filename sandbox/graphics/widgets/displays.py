"""Widgets that only show something."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from sandbox.graphics import theme
from sandbox.graphics.canvas import Canvas, Rect, Stroke
from sandbox.graphics.icons import Icon, draw_icon
from sandbox.graphics.stamps import stamped
from sandbox.graphics.text import draw_lines, label, wrap
from sandbox.graphics.theme import Color, TextStyle
from sandbox.graphics.widgets.column import Column

Status = Literal["good", "info", "warning", "error"]

_STATUS_LINE = 17  # pixels
_STATUS: dict[Status, tuple[Color, Icon]] = {
    "good": (theme.GOAL, "check"),
    "info": (theme.VELOCITY, "info"),
    "warning": (theme.HERO, "warning"),
    "error": (theme.ERROR, "error"),
}
_KEY = theme.BODY.colored(theme.MUTED)
_CAP = TextStyle(11, "bold")
_RULE = theme.PANEL.mix(theme.LINE, 0.7)


class Share(NamedTuple):
    """One part of a stacked bar. `text` is its amount as the legend shows it."""

    name: str
    amount: float
    color: Color
    text: str


def _pair(canvas: Canvas, rect: Rect, left: tuple[str, TextStyle], right: tuple[str, TextStyle]) -> None:
    """Two texts at the ends of a row. The right one gives way only when it would take most of the row."""
    room = max(0.6 * rect.width, rect.width - canvas.measure(*left) - 10)
    taken = label(canvas, right[0], Rect(rect.right - room, rect.y, room, rect.height), right[1], "right")
    label(canvas, left[0], rect._replace(width=rect.width - (taken + 10 if taken else 0)), left[1])


def heading(column: Column, title: str, note: str = "", note_style: TextStyle = theme.NOTE) -> None:
    rect = column.row(26)
    if column.ui.is_visible(rect):
        _pair(column.ui.canvas, rect, (title.upper(), theme.HEADING), (note, note_style))


def divider(column: Column) -> None:
    rect = column.row(19)
    column.ui.canvas.rect(Rect(rect.x, rect.y + 9, rect.width, 1), _RULE)


def key_value(column: Column, name: str, value: str, color: Color = theme.TEXT) -> None:
    rect = column.row(theme.KEY_VALUE_HEIGHT)
    if column.ui.is_visible(rect):
        _pair(column.ui.canvas, rect, (name, _KEY), (value, theme.VALUE.colored(color)))


def table(
    column: Column, header: Sequence[str], rows: Sequence[Sequence[str]], colors: Sequence[Color] = ()
) -> None:
    """Names down the left and values to their right. `colors` tint the headers of the value columns."""
    ui, count = column.ui, len(header) - 1
    cell_width = min(72, 0.8 * column.width / max(count, 1))
    tints = [*colors, *[theme.MUTED] * count][:count]
    header_styles = [TextStyle(12, "semibold", tint) for tint in tints]
    for index, (name, *values) in enumerate([header, *rows] if any(header) else rows):
        rect = column.row(27)
        if not ui.is_visible(rect):
            continue
        if index:
            ui.canvas.rect(rect._replace(height=1), _RULE)
        styles = header_styles if index == 0 and any(header) else [theme.VALUE] * count
        name_width = rect.width - count * cell_width
        for place, (value, style) in enumerate(zip(values, styles, strict=True)):
            cell = Rect(rect.x + name_width + place * cell_width + 4, rect.y, cell_width - 4, rect.height)
            width = label(ui.canvas, value, cell, style, "right")
            if place == 0:
                label(ui.canvas, name, rect._replace(width=cell.right - width - 8 - rect.x), _KEY)


def paragraph(column: Column, text: str, style: TextStyle = _KEY) -> None:
    lines = wrap(column.ui.canvas, text, style, column.width)
    rect = column.row(round(1.45 * style.size) * len(lines), gap=6)
    if column.ui.is_visible(rect):
        draw_lines(column.ui.canvas, rect, lines, style)


def status_pill(column: Column, status: Status, text: str, note: str = "") -> None:
    """A tinted message with an icon. `note` goes at the right, or below if there is no room there."""
    canvas, (color, _) = column.ui.canvas, _STATUS[status]
    style, note_style = TextStyle(12, "semibold", color, -0.1), theme.NOTE.colored(color.faded(0.85))
    room = column.width - 41
    lines = [(line, style) for line in wrap(canvas, text, style, room)]
    beside = canvas.measure(text, style) + 8 + canvas.measure(note, note_style) <= room
    if note and not beside:
        lines += [(line, note_style) for line in wrap(canvas, note, note_style, room)]
    column.space(4)
    rect = column.row(13 + _STATUS_LINE * len(lines), gap=4)
    if column.ui.is_visible(rect):
        _draw_status(canvas, rect, status, tuple(lines))
        if beside:
            label(canvas, note, _status_line(rect, 0), note_style, "right")


def _status_line(pill: Rect, index: int) -> Rect:
    return Rect(pill.x + 29, pill.y + 6.5 + index * _STATUS_LINE, pill.width - 41, _STATUS_LINE)


@stamped
def _draw_status(
    canvas: Canvas, rect: Rect, status: Status, lines: tuple[tuple[str, TextStyle], ...]
) -> None:
    color, icon = _STATUS[status]
    canvas.rect(rect, theme.PANEL.mix(color, 0.11), radius=8)
    draw_icon(canvas, icon, (rect.x + 16, rect.y + 15), color, 13)
    for index, (line, style) in enumerate(lines):
        label(canvas, line, _status_line(rect, index), style)


def share_bar(canvas: Canvas, bar: Rect, shares: Sequence[Share]) -> None:
    """A bar divided among the positive amounts."""
    total = sum(share.amount for share in shares if share.amount > 0)
    if total == 0:
        canvas.rect(bar, theme.LINE, radius=3)
    x = bar.x
    for share in shares:
        width = (bar.width + 2) * share.amount / total if share.amount > 0 else 0
        if width > 2:
            canvas.rect(Rect(x, bar.y, width - 2, bar.height), share.color, radius=3)
        x += width


def stacked_bar(column: Column, shares: Sequence[Share]) -> None:
    """A `share_bar`, with a line of legend for every share."""
    canvas = column.ui.canvas
    column.space(4)
    share_bar(canvas, column.row(12, gap=10), shares)
    for share in shares:
        row = column.row(23)
        if column.ui.is_visible(row):
            canvas.circle((row.x + 4, row.center[1]), 4, share.color)
            words = Rect(row.x + 16, row.y, row.width - 16, row.height)
            _pair(canvas, words, (share.name, theme.BODY), (share.text, _KEY))
    column.space(4)


def progress_bar(canvas: Canvas, rect: Rect, share: float, color: Color = theme.HERO) -> None:
    canvas.rect(rect, theme.LINE, radius=rect.height / 2)
    if share > 0:
        canvas.rect(rect._replace(width=rect.width * min(share, 1)), color, radius=rect.height / 2)


def cap_width(canvas: Canvas, key: str) -> float:
    return max(round(canvas.measure(key, _CAP)) + 14, 21)


def key_hints(canvas: Canvas, rect: Rect, hints: Sequence[tuple[str, str]]) -> None:
    """Key caps, each with what it does. Those that do not fit are left out."""
    _draw_hints(canvas, Rect(round(rect.x), round(rect.center[1]) - 10, rect.width, 20), tuple(hints))


@stamped
def _draw_hints(canvas: Canvas, rect: Rect, hints: tuple[tuple[str, str], ...]) -> None:
    style, x = theme.NOTE.colored(theme.SUBTITLE.color), rect.x
    for key, action in hints:
        cap = Rect(rect.x + round(x - rect.x), rect.y, cap_width(canvas, key), rect.height)
        left = cap.right + 7.5
        if left + canvas.measure(action, style) > rect.right:
            return
        canvas.rect(cap.inset(0.5), theme.TEXT.faded(0.08), Stroke(theme.TEXT.faded(0.2)), radius=5)
        label(canvas, key, cap, _CAP, "center")
        x = left + canvas.text(action, (left, style.baseline(rect.center[1])), style) + 20
