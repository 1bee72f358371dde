"""One choice from a list that opens over everything else."""

import math
from collections.abc import Hashable, Sequence

from sandbox.graphics import theme
from sandbox.graphics.canvas import Canvas, Rect, Stroke
from sandbox.graphics.icons import draw_icon
from sandbox.graphics.stamps import stamped
from sandbox.graphics.text import label
from sandbox.graphics.widgets.ui import Response, Ui

_ROW = 28
_PADDING = 4
_MOST_ROWS = 12


def dropdown(
    ui: Ui,
    key: Hashable,
    rect: Rect,
    options: Sequence[str],
    selected: int | None,
    *,
    placeholder: str = "",
    enabled: bool = True,
) -> int | None:
    """The option that was chosen in this frame, if any. `placeholder` shows while none is selected."""
    response = ui.interact(key, rect) if enabled and options else Response()
    chosen = None
    if ui.popup == key and options:
        chosen = _operate_list(ui, key, rect, len(options))
    elif response.clicked:
        ui.popup, ui.highlighted = key, selected or 0
        ui.scroll[key] = ui.highlighted - _list_box(ui, rect, len(options))[1] // 2
    elif response.steps:
        forwards = bool({"down", "right"} & set(response.keys))
        chosen = 0 if selected is None else min(max(selected + (1 if forwards else -1), 0), len(options) - 1)
    shown = selected if chosen is None else chosen
    if ui.popup == key:
        ui.on_top(lambda: _draw_list(ui, key, rect, options, shown))
    if ui.is_visible(rect):
        text = placeholder if shown is None else options[shown]
        ink, face = (
            theme.MUTED if shown is None else theme.TEXT,
            theme.LINE if response.hovered else theme.RAISED,
        )
        _draw_box(ui.canvas, rect, text, ink, face, ui.popup == key, enabled)
        ui.focus_ring(response, rect, 8)
    return chosen


@stamped
def _draw_box(
    canvas: Canvas, rect: Rect, text: str, ink: theme.Color, face: theme.Color, is_open: bool, enabled: bool
) -> None:
    with canvas.opacity(1 if enabled else 0.45):
        canvas.rect(rect, face, radius=8)
        label(canvas, text, Rect(rect.x + 12, rect.y, rect.width - 40, rect.height), theme.LABEL.colored(ink))
        draw_icon(canvas, "up" if is_open else "down", (rect.right - 16, rect.center[1]), theme.MUTED)


def _list_box(ui: Ui, anchor: Rect, count: int) -> tuple[Rect, int]:
    """Where the list opens, below if it fits or there is more room there, and how many rows it shows."""
    below, above = (int((room - 20) // _ROW) for room in (ui.canvas.bounds.bottom - anchor.bottom, anchor.y))
    wanted = min(count, _MOST_ROWS)
    opens_down = below >= min(wanted, above)
    rows = max(min(wanted, below if opens_down else above), 1)
    height = rows * _ROW + 2 * _PADDING
    return Rect(
        anchor.x, anchor.bottom + 4 if opens_down else anchor.y - 4 - height, anchor.width, height
    ), rows


def _first_row(ui: Ui, key: Hashable, hidden: int) -> int:
    ui.scroll[key] = min(max(ui.scroll[key], 0), hidden)
    return round(ui.scroll[key])


def _operate_list(ui: Ui, key: Hashable, anchor: Rect, count: int) -> int | None:
    events = ui.input
    box, rows = _list_box(ui, anchor, count)
    ui.scroll[key] -= events.wheel
    step = events.keys.count("down") - events.keys.count("up")
    ui.highlighted = min(max(ui.highlighted + step, 0), count - 1)
    if step:
        ui.scroll[key] = min(max(ui.scroll[key], ui.highlighted - rows + 1), ui.highlighted)
    first = _first_row(ui, key, count - rows)
    chosen = ui.highlighted if "enter" in events.keys else None
    if events.pointer and box.contains(events.pointer):
        ui.cursor = "hand"
        row = math.floor((events.pointer[1] - box.y - _PADDING) / _ROW)
        if any(ui.drag) or events.wheel or events.released:
            ui.highlighted = first + min(max(row, 0), rows - 1)
        if events.released:
            chosen = ui.highlighted
    elif events.pressed:
        ui.popup = None
    if chosen is not None or "escape" in events.keys:
        ui.popup = None
    return chosen


def _draw_list(ui: Ui, key: Hashable, anchor: Rect, options: Sequence[str], selected: int | None) -> None:
    canvas = ui.canvas
    box, rows = _list_box(ui, anchor, len(options))
    first = _first_row(ui, key, len(options) - rows)
    canvas.rect(box.inset(-3).moved(0, 3), theme.BLACK.faded(0.3), radius=11)
    canvas.rect(box, theme.RAISED, Stroke(theme.STEEL_DARK), radius=8)
    inside = box.inset(_PADDING)
    for index in range(first, first + rows):
        row = Rect(inside.x, inside.y + (index - first) * _ROW, inside.width, _ROW)
        if index == ui.highlighted:
            canvas.rect(row, theme.LINE, radius=5)
        style = theme.LABEL.colored(theme.HERO) if index == selected else theme.LABEL
        label(canvas, options[index], Rect(row.x + 8, row.y, row.width - 34, _ROW), style)
        if index == selected:
            draw_icon(canvas, "check", (row.right - 14, row.center[1]), theme.HERO, 13)
    if rows < len(options):
        each = inside.height / len(options)
        canvas.rect(Rect(box.right - 6, inside.y + first * each, 3, rows * each), theme.STEEL, radius=1.5)
