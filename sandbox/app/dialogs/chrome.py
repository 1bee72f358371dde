"""The frame that every dialog has."""

from sandbox.app.context import AppContext
from sandbox.app.requests import Action
from sandbox.graphics import theme
from sandbox.graphics.canvas import Rect, Stroke
from sandbox.graphics.text import label
from sandbox.graphics.widgets import Ui, button

PADDING = 28


def dialog_frame(ui: Ui, context: AppContext, title: str, width: float, height: float) -> Rect:
    """Draw a titled sheet no larger than the window. Returns the room below the title."""
    canvas, bounds = ui.canvas, ui.canvas.bounds
    sheet = Rect.around(bounds.center, min(width, bounds.width - 24), min(height, bounds.height - 24))
    ui.claim(bounds)
    canvas.rect(sheet, theme.PANEL, Stroke(theme.LINE), 14)
    label(canvas, title, Rect(sheet.x + PADDING, sheet.y + 20, sheet.width - 100, 32), theme.TITLE.sized(20))
    corner = Rect(sheet.right - 52, sheet.y + 20, 32, 32)
    is_closed = button(ui, "close", corner, icon="close", look="quiet", tip="Close (Esc)", focusable=False)
    pointer = ui.input.pointer
    if is_closed or (ui.input.pressed and pointer and not sheet.contains(pointer) and ui.popup is None):
        context.request(Action.CLOSE_DIALOG)
    return Rect(sheet.x + PADDING, sheet.y + 64, sheet.width - 2 * PADDING, sheet.height - 64 - 20)


def is_confirmed(ui: Ui, *passive: str) -> bool:
    """Whether Enter asks for the dialog's main action: it does in no widget, and in the `passive` ones."""
    return "enter" in ui.input.keys and (ui.editor.key if ui.editor else ui.focus) in (None, *passive)
