"""The buttons round the workshop's stage: Run, the tray, undo, the switches and the zoom."""

from collections.abc import Sequence
from typing import NamedTuple

from sandbox.app.context import AppContext
from sandbox.app.requests import Action, Request
from sandbox.app.screens.workshop.forecast import Forecast
from sandbox.app.screens.workshop.requests import Order, TakeTool
from sandbox.app.screens.workshop.tools.catalogue import Tool
from sandbox.app.screens.workshop.tools.tray import Tray
from sandbox.graphics import annotations, theme
from sandbox.graphics.canvas import Canvas, Rect, Stroke
from sandbox.graphics.icons import Icon, draw_icon
from sandbox.graphics.stamps import stamped
from sandbox.graphics.text import label, wrap
from sandbox.graphics.widgets import Column, Ui, button, status_pill
from sandbox.units import format_value
from sandbox.view.settings import Settings

RUN_WIDTH = 148  # of the bar, that its first button takes
_SLOT, _SMALL, _GAP = 62, 36, 4  # widths
_SCALE_ROOM = 200  # at the left of the stage's foot
_MOST_FIGURES = 2
_CAPTION = theme.TextStyle(11, "medium")
_DIGIT = theme.TextStyle(9.5, "semibold", theme.MUTED)


class Button(NamedTuple):
    """A small one. It is a switch if `is_on` is not None."""

    request: Request
    icon: Icon
    tip: str
    text: str = ""
    is_on: bool | None = None
    enabled: bool = True


def draw_run_button(ui: Ui, context: AppContext, bar: Rect, is_running: bool) -> None:
    """It is in the same place in both modes, so that a second click goes back."""
    ui.claim(bar)
    ui.canvas.rect(bar._replace(width=RUN_WIDTH) if is_running else bar, theme.INK)
    ui.canvas.rect(bar._replace(height=1), theme.LINE)
    rect = Rect(bar.x + 16, bar.y + 11, RUN_WIDTH - 24, bar.height - 21)
    text, tip = (
        ("Build", "Back to the design, as it was (Space)") if is_running else ("Run", "Run it (Space)")
    )
    if button(ui, Order.RUN, rect, text, icon="stop" if is_running else "play", look="primary", tip=tip):
        context.request(Order.RUN)


def draw_heading(ui: Ui, room: Rect, title: str, line: str) -> None:
    """The line is lit, since it says what to do next."""
    canvas = ui.canvas
    label(canvas, title, Rect(room.x + 32, room.y + 27, room.width - 48, 32), theme.TITLE)
    style = theme.TextStyle(14, "medium")
    lines = wrap(canvas, line, style, min(ui.canvas.bounds.width - 330, 620))[:3] if line else ()
    for number, words in enumerate(lines):
        canvas.text(words, (room.x + 48, room.y + 79 + 19 * number), style)
    if lines:
        canvas.circle((room.x + 37, room.y + 74), 7, theme.HERO.faded(0.25))
        canvas.circle((room.x + 37, room.y + 74), 3.5, theme.HERO)


def draw_figures(ui: Ui, stage: Rect, forecast: Forecast | None, settings: Settings) -> None:
    """The results that a run will have, and anything that will stop it."""
    right = stage.right - 20
    for words, value, unit in forecast.outlook.results[:_MOST_FIGURES] if forecast else ():
        figure = ("–", "") if value is None else format_value(round(value, 6), unit, settings.imperial)
        at, color = (right, stage.y + 66), theme.SUBTITLE.color
        right -= 30 + annotations.caption(
            ui.canvas, at, words, *figure, align="right", size=30, title_color=color, value_color=theme.HERO
        )
    if forecast and forecast.outlook.problem:
        status_pill(
            Column(ui, Rect(stage.x + 32, stage.y + 106, 420, 0)), "warning", forecast.outlook.problem
        )


def draw_tray(ui: Ui, context: AppContext, bar: Rect, tray: Tray, buttons: Sequence[Button]) -> Rect:
    """The slots, and some buttons at the right. Returns the slot of the tool in hand."""
    right = draw_buttons(ui, context, Rect(bar.x, bar.center[1] - 17, bar.width - 14, 34), buttons)
    room = Rect(bar.x + RUN_WIDTH, bar.y + 7, right - 8 - bar.x - RUN_WIDTH, bar.height - 13)
    width = min(int(room.width / len(tray.slots)), _SLOT)
    left = round(
        min(max(bar.center[0] - width * len(tray.slots) / 2, room.x), room.right - width * len(tray.slots))
    )
    cells = [Rect(left + index * width, room.y, width - 2, room.height) for index in range(len(tray.slots))]
    for slot, cell in zip(tray.slots, cells, strict=True):
        tool, key = tray.tool if tray.tool in slot else slot[0], tray.key_of(slot)
        response = ui.interact(("slot", slot[0].name), cell)
        _draw_slot(ui.canvas, cell, tool.icon, tool.label, key, tool is tray.tool, response.hovered)
        ui.focus_ring(response, cell, 8)
        if tool is not tray.tool:
            ui.tooltip(cell, ", ".join(each.label for each in slot) + f" ({key})")
        if response.clicked:
            context.request(TakeTool(tool.name))
    return cells[tray.slots.index(tray.slot)]


def draw_kin(ui: Ui, context: AppContext, stage: Rect, tray: Tray, slot: Rect, tip: str) -> None:
    """Above the tray: the other tools in the slot, and how to use the one in hand."""
    canvas, kin = ui.canvas, tray.slot if len(tray.slot) > 1 else ()
    widths = [round(canvas.measure(tool.label, theme.BUTTON)) + 44 for tool in kin]
    tip_width = canvas.measure(tip, theme.BODY) + 26
    whole = min(sum(widths) + tip_width + 8, stage.width - _SCALE_ROOM - 56)
    x = min(max(slot.center[0] - sum(widths) / 2 - 4, stage.x + _SCALE_ROOM), stage.right - 56 - whole)
    strip = Rect(round(x), stage.bottom - 44, round(whole), 36)
    ui.claim(strip)
    canvas.rect(strip, theme.INK.faded(0.86), Stroke(theme.LINE), 10)
    x = strip.x + 4
    for tool, width in zip(kin, widths, strict=True):
        _draw_choice(ui, context, Rect(x, strip.y + 4, width, 28), tool, tool is tray.tool)
        x += width
    words = Rect(x + 13, strip.y, strip.right - x - 16, strip.height)
    label(canvas, tip, words, theme.BODY.colored(theme.SUBTITLE.color))


def draw_zoom(ui: Ui, context: AppContext, stage: Rect, more: Sequence[Button]) -> None:
    """So that one button, and no wheel, is enough to get about."""
    buttons = [
        Button(Order.ZOOM_IN, "plus", "Zoom in (+, or the wheel)"),
        Button(Order.ZOOM_OUT, "minus", "Zoom out (−)"),
        Button(Order.FIT, "fit", "Show the whole machine"),
        *more,
    ]
    pad = Rect(stage.right - 48, stage.bottom - 16 - 32 * len(buttons), 38, 32 * len(buttons) + 8)
    ui.claim(pad)
    ui.canvas.rect(pad, theme.INK.faded(0.7), radius=10)
    for index, each in enumerate(buttons):
        _draw_button(ui, context, Rect(pad.x + 3, pad.y + 4 + 32 * index, 32, 32), each)


def app_buttons(context: AppContext) -> list[Button]:
    is_muted = context.settings.muted
    return [
        Button(Action.MUTE, "mute" if is_muted else "sound", "Sound on (M)" if is_muted else "Mute (M)"),
        Button(Action.HELP, "help", "Help and settings (H)"),
        Button(Action.GALLERY, "home", "Gallery"),
    ]


def draw_buttons(ui: Ui, context: AppContext, row: Rect, buttons: Sequence[Button]) -> float:
    """At the right of a row. Returns where they begin."""
    x = row.right
    for each in reversed(buttons):
        width = round(ui.canvas.measure(each.text, theme.BUTTON)) + 46 if each.text else _SMALL - _GAP
        x -= width
        _draw_button(ui, context, Rect(x, row.y, width, row.height), each)
        x -= _GAP
    return x


def _draw_button(ui: Ui, context: AppContext, rect: Rect, it: Button) -> None:
    is_clicked = button(
        ui,
        (it.request, it.icon),
        rect,
        it.text,
        icon=it.icon,
        look="plain" if it.is_on or it.text else "quiet",
        icon_color=theme.HERO if it.is_on else None,
        tip=it.tip,
        enabled=it.enabled,
    )
    if is_clicked:
        context.request(it.request)


def _draw_choice(ui: Ui, context: AppContext, rect: Rect, tool: Tool, is_held: bool) -> None:
    color = theme.HERO if is_held else None
    if button(
        ui,
        ("tool", tool.name),
        rect,
        tool.label,
        icon=tool.icon,
        look="plain" if is_held else "quiet",
        icon_color=color,
    ):
        context.request(TakeTool(tool.name))


@stamped
def _draw_slot(
    canvas: Canvas, rect: Rect, icon: Icon, text: str, key: str, is_held: bool, is_lit: bool
) -> None:
    ink = theme.HERO if is_held else theme.TEXT if is_lit else theme.TEXT.mix(theme.MUTED, 0.5)
    if is_held or is_lit:
        canvas.rect(rect, theme.RAISED, Stroke(theme.HERO.faded(0.6)) if is_held else None, 8)
    draw_icon(canvas, icon, (rect.center[0], rect.y + 19), ink, 22)
    label(canvas, text, Rect(rect.x, rect.bottom - 19, rect.width, 16), _CAPTION.colored(ink), "center")
    canvas.text(key, (rect.x + 5, rect.y + 12), _DIGIT)
