"""Buttons, tabs and switches."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Literal, TypeVar

from sandbox.graphics import theme
from sandbox.graphics.canvas import Canvas, Rect
from sandbox.graphics.icons import Icon, draw_icon
from sandbox.graphics.stamps import stamped
from sandbox.graphics.text import ellipsize, label
from sandbox.graphics.theme import Color
from sandbox.graphics.widgets.column import Column
from sandbox.graphics.widgets.ui import Response, Ui

Choice = TypeVar("Choice")
ButtonStyle = Literal["plain", "quiet", "primary", "round", "danger"]

_FACE_AND_INK: dict[ButtonStyle, tuple[Color, Color]] = {
    "plain": (theme.RAISED, theme.TEXT),
    "quiet": (theme.RAISED.faded(0), theme.MUTED),
    "primary": (theme.HERO, theme.INK),
    "round": (theme.TEXT, theme.INK),
    "danger": (theme.INK.mix(theme.ERROR, 0.17), theme.ERROR),
}


def button(
    ui: Ui,
    key: Hashable,
    rect: Rect,
    text: str = "",
    *,
    icon: Icon | None = None,
    look: ButtonStyle = "plain",
    icon_color: Color | None = None,
    tip: str = "",
    enabled: bool = True,
    focusable: bool = True,
) -> bool:
    """Whether it was clicked."""
    response = ui.interact(key, rect, focusable=focusable) if enabled else Response()
    if not ui.is_visible(rect):
        return response.clicked
    face, ink = _FACE_AND_INK[look]
    if response.hovered and look == "quiet":
        face, ink = theme.TEXT.faded(0.14 if response.held else 0.08), theme.TEXT
    elif response.hovered:
        face = face.mix(theme.BLACK, 0.15) if response.held else face.mix(theme.WHITE, 0.08)
    radius = rect.height / 2 if look == "round" else 8
    _draw_button(ui.canvas, rect, text, icon, (face, ink, icon_color or ink), radius, enabled)
    ui.focus_ring(response, rect, radius)
    ui.tooltip(rect, tip)
    return response.clicked


@stamped
def _draw_button(
    canvas: Canvas,
    rect: Rect,
    text: str,
    icon: Icon | None,
    colors: tuple[Color, Color, Color],
    radius: float,
    enabled: bool,
) -> None:
    face, ink, icon_color = colors
    style = theme.BUTTON.colored(ink)
    icon_room = 21 if icon else 0
    text = ellipsize(canvas, text, style, rect.width - 12 - icon_room)
    x, y = rect.center
    left = x - (icon_room + canvas.measure(text, style)) / 2
    with canvas.opacity(1 if enabled else 0.4):
        canvas.rect(rect, face, radius=radius)
        if icon:
            draw_icon(canvas, icon, (left + 7 if text else x, y), icon_color, 15 if text else 16)
        canvas.text(text, (left + icon_room, style.baseline(y)), style)


def segmented(
    ui: Ui, key: Hashable, rect: Rect, options: Sequence[str], selected: int, track: Color = theme.INK
) -> int:
    """Tabs side by side. Returns the one that is now selected; none is lit if that is out of range."""
    response, pointed = ui.interact(key, rect), None
    if response.hovered:
        cells = enumerate(_cells(ui.canvas, rect, options))
        pointed = next((index for index, cell in cells if ui.is_over(cell.inset(0, -3))), None)
    if response.clicked and response.held and pointed is not None:
        selected = pointed
    elif response.steps:
        selected = min(max(selected + response.steps, 0), len(options) - 1)
    if ui.is_visible(rect):
        _draw_segments(ui.canvas, rect, tuple(options), selected, pointed, track)
        ui.focus_ring(response, rect, 8)
    return selected


def segmented_choice(
    ui: Ui, key: Hashable, rect: Rect, labels: Mapping[Choice, str], present: Choice
) -> Choice:
    """`segmented`, among values that each have a label. Returns the one that is now selected."""
    values = list(labels)
    before = values.index(present) if present in labels else -1
    after = segmented(ui, key, rect, list(labels.values()), before)
    return present if after == before else values[after]


@stamped
def _draw_segments(
    canvas: Canvas, rect: Rect, options: tuple[str, ...], selected: int, pointed: int | None, track: Color
) -> None:
    canvas.rect(rect, track, radius=8)
    for index, (option, cell) in enumerate(zip(options, _cells(canvas, rect, options), strict=True)):
        if index == selected:
            canvas.rect(cell, track.mix(theme.STEEL, 0.42), radius=6)
            label(canvas, option, cell, theme.BUTTON, "center")
        else:
            color = theme.TEXT if index == pointed else theme.MUTED
            label(canvas, option, cell, theme.TextStyle(theme.BUTTON.size, "medium", color), "center")


def _cells(canvas: Canvas, track: Rect, options: Sequence[str]) -> list[Rect]:
    """Equal cells if every text fits in one, and otherwise cells in proportion to their texts."""
    rect, needs = track.inset(3), [canvas.measure(option, theme.BUTTON) + 10 for option in options]
    if max(needs) * len(needs) <= rect.width:
        return rect.columns(len(needs))
    stretch = rect.width / sum(needs)
    return [
        Rect(rect.x + stretch * sum(needs[:index]), rect.y, stretch * need, rect.height)
        for index, need in enumerate(needs)
    ]


def toggle(column: Column, key: Hashable, text: str, on: bool, *, locked: bool = False) -> bool:
    """A row with a switch at its right. Returns whether it is now on."""
    ui, rect = column.ui, column.row(30)
    response = Response() if locked else ui.interact(key, rect)
    if response.clicked:
        on = not on
    elif response.steps:
        on = response.steps > 0
    if ui.is_visible(rect):
        _draw_toggle(ui.canvas, rect, text, on, response.hovered, locked)
        ui.focus_ring(response, _switch_in(rect), 9)
    return on


def _switch_in(row: Rect) -> Rect:
    return Rect(row.right - 32, row.y + 6, 32, 18)


@stamped
def _draw_toggle(canvas: Canvas, rect: Rect, text: str, on: bool, lit: bool, locked: bool) -> None:
    switch, style = _switch_in(rect), theme.LABEL.colored(theme.TEXT) if lit else theme.LABEL
    with canvas.opacity(0.45 if locked else 1):
        label(canvas, text, rect._replace(width=rect.width - (60 if locked else 40)), style)
        canvas.rect(switch, theme.CONTROL if on else theme.LINE, radius=9)
        knob = (switch.right - 9 if on else switch.x + 9, switch.center[1])
        canvas.circle(knob, 6.5, theme.TEXT if on else theme.MUTED)
    if locked:
        draw_icon(canvas, "lock", (switch.x - 13, switch.center[1]), theme.MUTED, 12)
