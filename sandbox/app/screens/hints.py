"""Key hints. Each cap is a button: its key is down for as long as the pointer holds it."""

from collections.abc import Sequence

from sandbox.app.context import AppContext
from sandbox.app.requests import PressKey
from sandbox.graphics import theme
from sandbox.graphics.canvas import Rect
from sandbox.graphics.widgets import Ui, cap_width, key_hints

_NAMES = {"←": "left", "→": "right", "↑": "up", "↓": "down", "esc": "escape", "del": "delete"}
_LONG_NAMES = ("space", "enter", "tab", "backspace", "delete", "f11", "f12", *_NAMES.values())
_WORDS = theme.NOTE.colored(theme.SUBTITLE.color)
_GESTURE = theme.TextStyle(_WORDS.size, "semibold")
_BETWEEN_CAPS, _BEFORE_WORDS, _BETWEEN_HINTS = 2, 6, 17


def draw_hints(ui: Ui, context: AppContext, strip: Rect, hints: Sequence[tuple[str, str]]) -> None:
    """Those that do not fit are left out."""
    for keys, words in hints:
        width = _keys_width(ui, keys) + _BEFORE_WORDS + ui.canvas.measure(words, _WORDS)
        if width > strip.width:
            return
        left = draw_keys(ui, context, strip._replace(width=width), keys) + _BEFORE_WORDS
        ui.canvas.text(words, (left, _WORDS.baseline(strip.center[1])), _WORDS)
        taken = round(width) + _BETWEEN_HINTS
        strip = strip._replace(x=strip.x + taken, width=strip.width - taken)


def draw_keys(ui: Ui, context: AppContext, row: Rect, keys: str) -> float:
    """Returns where they end. A lone key takes clicks on the whole row, and a gesture is plain text."""
    caps, x = _caps(keys), row.x
    if not caps:
        return x + ui.canvas.text(keys, (x, _GESTURE.baseline(row.center[1])), _GESTURE)
    for cap, key in caps.items():
        cell = row._replace(x=x, width=cap_width(ui.canvas, cap))
        target = cell if len(caps) > 1 else row
        response = ui.interact(("hint", key), target, focusable=False)
        if response.hovered or response.held:
            lit = Rect.around(cell.center, cell.width, 20)
            ui.canvas.rect(lit, theme.HERO.faded(0.55 if response.held else 0.25), radius=5)
        key_hints(ui.canvas, cell._replace(width=cell.width + 10), [(cap, "")])
        if response.held:
            ui.keep_focus()
            context.request(PressKey(key, is_new=response.pressed))
        x = cell.right + _BETWEEN_CAPS
    return x - _BETWEEN_CAPS


def _caps(keys: str) -> dict[str, str]:
    """The name of the key for each cap. There are none for a gesture, such as "Drag"."""
    caps = {cap: _NAMES.get(cap.lower(), cap.lower()) for cap in keys.replace("Arrows", "← ↑ ↓ →").split()}
    plain = (key.removeprefix("ctrl+").removeprefix("shift+") for key in caps.values())
    return caps if all(len(key) == 1 or key in _LONG_NAMES for key in plain) else {}


def _keys_width(ui: Ui, keys: str) -> float:
    if caps := _caps(keys):
        return sum(cap_width(ui.canvas, cap) + _BETWEEN_CAPS for cap in caps) - _BETWEEN_CAPS
    return ui.canvas.measure(keys, _GESTURE)
