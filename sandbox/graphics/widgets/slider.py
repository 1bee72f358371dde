"""A number that can be dragged, nudged with the arrows, or typed."""

import math
from collections.abc import Hashable
from enum import Enum
from typing import Final, NamedTuple

from sandbox.graphics import theme
from sandbox.graphics.canvas import Canvas, Rect, Stroke
from sandbox.graphics.icons import draw_icon
from sandbox.graphics.stamps import stamped
from sandbox.graphics.text import ellipsize, label
from sandbox.graphics.widgets.column import Column
from sandbox.graphics.widgets.text_field import continue_typing, is_typing, start_typing
from sandbox.graphics.widgets.ui import Response, Ui
from sandbox.units import format_number


class Auto(Enum):
    """The player asks for a value to follow its formula again."""

    AUTO = "auto"


AUTO: Final = Auto.AUTO
_KNOB = 6.5  # radius
_HALO = 11  # radius
_LOCK = 16  # the width that it takes from a title
_BADGE = theme.TextStyle(10, "semibold")


class _Face(NamedTuple):
    """All that a slider shows."""

    name: str
    symbol: str
    title_width: float
    text: str
    unit: str
    readout_width: float  # 0 while a value is being typed
    share: float
    lit: bool
    readout_lit: bool
    locked: bool


class _Range(NamedTuple):
    low: float
    high: float
    logarithmic: bool

    def share(self, value: float) -> float:
        """How far along the track `value` lies, pinned between 0 and 1."""
        if not self.low < value < self.high:
            return float(value > self.low)
        if self.logarithmic:
            return math.log(value / self.low) / math.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)

    def value(self, share: float) -> float:
        """The value at `share`, rounded to the digits that a hand can choose."""
        if not 0 < share < 1 or self.low == self.high:
            return self.low if share <= 0 else self.high
        if self.logarithmic:
            exact = self.low * math.pow(self.high / self.low, share)
            span = exact * math.log(self.high / self.low)
        else:
            span = self.high - self.low
            exact = self.low + share * span
        return min(max(round(exact, -math.floor(math.log10(span / 100))), self.low), self.high)


def slider(
    column: Column,
    key: Hashable,
    name: str,
    value: float,
    low: float,
    high: float,
    *,
    unit: str = "",
    symbol: str = "",
    text: str | None = None,
    logarithmic: bool = False,
    auto: bool | None = None,
    locked: bool = False,
    tip: str = "",
) -> float | str | Auto | None:
    """What the player set in this frame: a number, typed text for the caller to parse, or `AUTO`.

    `text` is the value as shown. `auto` says whether the value follows its formula, if it has one.
    """
    ui, rect = column.ui, column.row(47)
    if locked and not ui.is_visible(rect):
        return None
    top, track = _parts(rect)
    text = format_number(value) if text is None else text
    scale = _Range(low, high, logarithmic and low > 0)
    response = Response() if locked else ui.interact(key, track.inset(-_KNOB, -9))
    result: float | str | Auto | None = _adjusted(ui, response, track, scale, value)
    typing = is_typing(ui, key)
    field = Rect(top.right - 112, top.y - 1, 112, 24)
    readout_width = min(_readout_width(ui.canvas, text, unit), 0.6 * top.width)
    readout = field if typing else Rect(top.right - readout_width, top.y, readout_width, top.height)
    on_readout = Response() if locked else ui.interact((key, "value"), readout.inset(-4, 0), "text", False)
    lit = response.hovered or response.held or response.focused

    title = Rect(top.x, top.y, readout.x - 8 - top.x, top.height)
    if auto is not None and not locked and not typing:
        title = title._replace(width=title.width - 40)
        if _auto_badge(ui, key, Rect(title.right + 6, top.y + 3, 34, 16), auto):
            result = AUTO
    if ui.is_visible(rect):
        share = scale.share(result if isinstance(result, float) else value)
        reading = text, unit, 0 if typing else readout_width
        face = _Face(name, symbol, title.width, *reading, share, lit, lit or on_readout.hovered, locked)
        _draw_face(ui.canvas, rect.inset(-_HALO, 0), face)
        ui.focus_ring(response, Rect(rect.x - 8, rect.y + 3, rect.width + 16, 40), 5)
        if ui.is_over(title):
            is_whole = ui.canvas.measure(name, theme.LABEL) <= title.width - _LOCK * locked
            ui.tooltip(title, tip or ("" if is_whole else name))
    if typing:
        return (continue_typing(ui, field, text) or "").strip() or result
    if response.focused:
        ui.digits_go_to = key
    begins_number = response.focused and ui.input.text.startswith(tuple("-0123456789"))
    if on_readout.clicked or "enter" in response.keys or begins_number:
        start_typing(ui, key, field, text)
    return result


def _parts(row: Rect) -> tuple[Rect, Rect]:
    """The line of words, and the track."""
    return Rect(row.x, row.y + 2, row.width, 22), Rect(row.x, row.y + 30, row.width, 4)


def _adjusted(ui: Ui, response: Response, track: Rect, scale: _Range, value: float) -> float | None:
    share = scale.share(value)
    if response.held and (pointer := ui.input.pointer):
        on_knob = abs(pointer[0] - track.x - share * track.width) <= _KNOB
        # Taking hold of the knob must not disturb a value that was typed exactly.
        if on_knob if response.pressed else not ui.drag[0]:
            return None
        share = (pointer[0] - track.x) / track.width
    elif ui.typing:
        return None
    elif response.steps:
        share += response.steps * (0.1 if ui.input.shift else 0.01)
    elif "home" in response.keys or "end" in response.keys:
        share = float("end" in response.keys)
    else:
        return None
    adjusted = float(scale.value(share))
    return None if adjusted == value else adjusted


def _auto_badge(ui: Ui, key: Hashable, rect: Rect, following: bool) -> bool:
    response = Response() if following else ui.interact((key, "auto"), rect)
    if ui.is_visible(rect):
        _draw_badge(ui.canvas, rect, following, response.hovered)
    ui.focus_ring(response, rect, 8)
    ui.tooltip(rect, "Follows the other values" if following else "Click to follow the other values again")
    return response.clicked


@stamped
def _draw_badge(canvas: Canvas, rect: Rect, following: bool, lit: bool) -> None:
    if following:
        canvas.rect(rect, theme.GOAL.faded(0.16), radius=8)
    else:
        canvas.rect(rect, stroke=Stroke(theme.STEEL, dash=(2, 2.5)), radius=8)
    color = theme.GOAL if following else theme.TEXT if lit else theme.MUTED
    label(canvas, "auto", rect.moved(0, -0.5), _BADGE.colored(color), "center")


@stamped
def _draw_face(canvas: Canvas, rect: Rect, face: _Face) -> None:
    """`rect` has room for the knob's halo at each end."""
    top, track = _parts(rect.inset(_HALO, 0))
    with canvas.opacity(0.5 if face.locked else 1):
        _draw_title(
            canvas, top._replace(width=face.title_width), face.name, face.symbol, face.lit, face.locked
        )
        _draw_track(canvas, track, face.share, face.lit)
        if width := face.readout_width:
            readout = top._replace(x=top.right - width, width=width)
            _draw_readout(canvas, readout, face.text, face.unit, face.readout_lit)


def _draw_title(canvas: Canvas, rect: Rect, name: str, symbol: str, lit: bool, locked: bool) -> None:
    if locked:
        rect = rect._replace(width=rect.width - _LOCK)
        draw_icon(canvas, "lock", (rect.right + 12, rect.center[1]), theme.TEXT, 12)
    width = label(canvas, name, rect, theme.LABEL.colored(theme.TEXT) if lit else theme.LABEL)
    style = theme.BODY.colored(theme.MUTED)
    if width + 7 + canvas.measure(symbol, style) <= rect.width:
        canvas.text(symbol, (rect.x + width + 7, style.baseline(rect.center[1])), style)


def _unit_gap(unit: str) -> float:
    return 0 if unit in ("", "°") else 4


def _readout_width(canvas: Canvas, text: str, unit: str) -> float:
    return canvas.measure(text, theme.VALUE) + _unit_gap(unit) + canvas.measure(unit, theme.NOTE)


def _draw_readout(canvas: Canvas, rect: Rect, text: str, unit: str, lit: bool) -> None:
    style = theme.VALUE.colored(theme.HERO) if lit else theme.VALUE
    width = label(canvas, text, rect, style)
    unit = ellipsize(canvas, unit, theme.NOTE, rect.width - width - _unit_gap(unit))
    canvas.text(unit, (rect.right, style.baseline(rect.center[1])), theme.NOTE, "right")


def _draw_track(canvas: Canvas, track: Rect, share: float, lit: bool) -> None:
    knob = (track.x + share * track.width, track.center[1])
    canvas.rect(track, theme.LINE, radius=2)
    canvas.rect(track._replace(width=share * track.width), theme.HERO if lit else theme.CONTROL, radius=2)
    if lit:
        canvas.circle(knob, _HALO, theme.HERO.faded(0.22))
    canvas.circle(knob, _KNOB + 1, theme.PANEL.faded(0.8))
    canvas.circle(knob, _KNOB - 0.3, theme.HERO if lit else theme.TEXT)
