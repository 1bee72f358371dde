"""Typing a line of text."""

from collections.abc import Hashable

from sandbox.graphics import theme
from sandbox.graphics.canvas import Canvas, Rect, Stroke
from sandbox.graphics.text import label
from sandbox.graphics.widgets.editor import Editor
from sandbox.graphics.widgets.ui import Ui


def text_field(ui: Ui, key: Hashable, rect: Rect, text: str, *, placeholder: str = "") -> str | None:
    """The new text, in the frame when Enter, Tab or a click elsewhere ends the typing."""
    response = ui.interact(key, rect, "text")
    if is_typing(ui, key):
        return continue_typing(ui, rect, text)
    if response.clicked:
        start_typing(ui, key, rect, text)
    elif ui.is_visible(rect):
        edge = Stroke(theme.STEEL if response.hovered else theme.LINE)
        ui.canvas.rect(rect.inset(0.5), theme.INK, edge, radius=6)
        style = theme.LABEL if text else theme.LABEL.colored(theme.MUTED)
        label(ui.canvas, text or placeholder, rect.inset(8, 0), style)
        ui.focus_ring(response, rect, 6)
    return None


def is_typing(ui: Ui, key: Hashable) -> bool:
    return ui.editor is not None and ui.editor.key == key


def start_typing(ui: Ui, key: Hashable, rect: Rect, text: str) -> None:
    # Another field, further on in this frame, has yet to see the click that ends its own typing.
    def open_editor() -> None:
        ui.editor = Editor(key, text, len(text))
        ui.editor.apply((), ui.input.text)

    ui.on_top(open_editor)
    _draw_editor(ui.canvas, rect, Editor(key, text, len(text)))


def continue_typing(ui: Ui, rect: Rect, original: str) -> str | None:
    """Edit and draw the open text. Returns it once it is finished, unless it is still `original`."""
    editor, events = ui.editor, ui.input
    assert editor is not None
    editor.apply(events.keys, events.text)
    _draw_editor(ui.canvas, rect, editor)
    clicked_away = events.pressed and not ui.is_over(rect)
    if "escape" in events.keys:
        ui.editor = None
    elif "enter" in events.keys or "tab" in events.keys or clicked_away:
        ui.editor = None
        if editor.is_changed and editor.text != original:
            return editor.text
    return None


def _draw_editor(canvas: Canvas, rect: Rect, editor: Editor) -> None:
    style, inside = theme.LABEL.colored(theme.TEXT), rect.inset(8, 0)
    canvas.rect(rect.inset(0.5), theme.INK, Stroke(theme.HERO), radius=6)
    caret = canvas.measure(editor.text[: editor.caret], style)
    left, middle = inside.x - max(caret - inside.width, 0), rect.center[1]
    with canvas.clip(inside.inset(-2, 0)):
        if editor.all_selected:
            canvas.rect(Rect(left - 1, middle - 8, caret + 2, 16), theme.HERO.faded(0.3), radius=2)
        canvas.text(editor.text, (left, style.baseline(middle)), style)
        canvas.rect(Rect(left + caret, middle - 8, 1.2, 16), theme.HERO)
