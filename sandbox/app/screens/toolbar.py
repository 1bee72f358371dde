"""The strip at the foot of a screen: key hints at the left, and small buttons at the right."""

from collections.abc import Sequence

from sandbox.app.context import AppContext
from sandbox.app.requests import Action
from sandbox.app.screens.hints import draw_hints
from sandbox.core.keyboard import CTRL
from sandbox.graphics.canvas import Rect
from sandbox.graphics.icons import Icon
from sandbox.graphics.widgets import Ui, button
from sandbox.graphics.widgets.stills import floating

_BUTTONS: dict[Action, tuple[Icon, str]] = {
    Action.GALLERY: ("home", "Gallery (Esc)"),
    Action.MUTE: ("sound", "Mute (M)"),
    Action.EXPORT: ("film", "Export a video, a GIF or a picture (X)"),
    Action.SAVE: ("save", f"Save a set-up or a replay ({CTRL}+S)"),
    Action.HELP: ("help", "Help and settings (H)"),
}
BUTTON_COUNT = len(_BUTTONS)  # in play


def draw_toolbar(
    ui: Ui,
    context: AppContext,
    strip: Rect,
    hints: Sequence[tuple[str, str]],
    actions: Sequence[Action] = tuple(_BUTTONS),
) -> None:
    version = (tuple(map(tuple, hints)), tuple(actions), context.settings.muted)
    floating(ui, "toolbar", version, strip, lambda: _draw_widgets(ui, context, strip, hints, actions))


def _draw_widgets(
    ui: Ui, context: AppContext, strip: Rect, hints: Sequence[tuple[str, str]], actions: Sequence[Action]
) -> None:
    width = strip.height * len(actions)
    draw_hints(ui, context, strip._replace(width=strip.width - width - 8), hints)
    cells = strip._replace(x=strip.right - width, width=width).columns(len(actions))
    for action, cell in zip(actions, cells, strict=True):
        icon, tip = _BUTTONS[action]
        if action is Action.MUTE and context.settings.muted:
            icon, tip = "mute", "Sound on (M)"
        if button(ui, action, cell, icon=icon, look="quiet", tip=tip):
            context.request(action)
