"""The keys, each of which can also be clicked, and the settings."""

from collections.abc import Hashable, Sequence

from sandbox.app.context import AppContext, Dialog
from sandbox.app.dialogs.chrome import dialog_frame
from sandbox.app.input import KEEPING_KEYS, OTHER_KEYS, TIME_KEYS, Binding
from sandbox.app.requests import Action, PressKey, Request, SetInterfaceSize, SetSwitch, SetVolume, Switch
from sandbox.errors import InputError
from sandbox.graphics import theme
from sandbox.graphics.canvas import Rect
from sandbox.graphics.text import label
from sandbox.graphics.widgets import (
    Column,
    Ui,
    heading,
    key_hints,
    scrolling,
    segmented_choice,
    slider,
    toggle,
)
from sandbox.play.catalogue import scene_names
from sandbox.units import parse_value

_PLAYING = (
    ("Drag", "Grab, pull, throw"),
    ("Arrows", "Push (or W A S D)"),
    ("Q E", "Twist"),
    ("Space", "Fire, shake, kick"),
    ("Backspace", "Hold to rewind"),
    ("Wheel", "Zoom"),
    ("Right-drag", "Pan"),
    (f"1–{len(scene_names())}", "Change scene"),
    ("Tab", "Move the focus"),
)
_WHILE_BUILDING = (
    Action.UNDO, Action.REDO, Action.COPY, Action.PASTE, Action.OPEN, Action.SCREENSHOT, Action.RECORD,
    Action.GALLERY, Action.MUTE, Action.FULLSCREEN, Action.QUIT,
)  # fmt: skip
_CAP_ROOM = 88
_SIZES = {0.7: "70%", 0.85: "85%", 1.0: "100%", 1.15: "115%", 1.35: "135%"}


class Help(Dialog):
    def __init__(self, context: AppContext, building_keys: Sequence[tuple[str, str]] = ()) -> None:
        """`building_keys` take the place of those for play and for time."""
        self._context, self._building_keys = context, building_keys

    def draw(self, ui: Ui) -> None:
        room = dialog_frame(ui, self._context, "Help and settings", 880, 590)
        with scrolling(ui, "help", room.inset(-20, 0), 20, 0) as page:
            first, second, third = columns = [Column(ui, each) for each in page.row(0).columns(3, 28)]
            heading(first, "Build" if self._building_keys else "Play")
            for cap, words in self._building_keys or _PLAYING:
                if cap == "Space":
                    self._clickable(first, cap, words, PressKey("space"))
                else:
                    _draw_key(ui, first.row(28), cap, words)
            first.space(14)
            if self._building_keys:
                bindings = (*TIME_KEYS, *KEEPING_KEYS, *OTHER_KEYS)
                self._keys(second, "More", [each for each in bindings if each.action in _WHILE_BUILDING])
                self._settings(third)
                third.space(14)
                self._size(third)
            else:
                self._keys(second, "Time", TIME_KEYS)
                self._keys(second, "Keep", KEEPING_KEYS)
                self._keys(third, "More", OTHER_KEYS)
                self._settings(first)
                self._size(third)
            page.y = max(column.y for column in columns)

    def _keys(self, column: Column, title: str, bindings: Sequence[Binding]) -> None:
        heading(column, title)
        for binding in bindings:
            self._clickable(column, binding.cap, binding.words, binding.action)
        column.space(14)

    def _clickable(self, column: Column, cap: str, words: str, request: Request) -> None:
        row = column.row(28)
        response = column.ui.interact(("binding", request), row)
        if response.hovered:
            column.ui.canvas.rect(row.inset(-6, 0), theme.RAISED, radius=6)
        _draw_key(column.ui, row, cap, words)
        column.ui.focus_ring(response, row.inset(-4, 2), 6)
        if response.clicked and request is not Action.HELP:
            self._context.request(Action.CLOSE_DIALOG)
            self._context.request(request)

    def _size(self, column: Column) -> None:
        heading(column, "Size of the interface")
        size = self._context.settings.interface_size
        if (chosen := segmented_choice(column.ui, "interface size", column.row(30), _SIZES, size)) != size:
            self._context.request(SetInterfaceSize(chosen))

    def _settings(self, column: Column) -> None:
        settings = self._context.settings
        heading(column, "Settings")
        percent = 100 * settings.volume
        result = slider(column, "volume", "Volume", percent, 0, 100, unit="%", text=f"{percent:.0f}")
        if isinstance(result, str | float):
            with self._context.reporting():
                if not 0 <= (percent := parse_value(str(result).removesuffix("%"), "")) <= 100:
                    raise InputError("the volume must be from 0 to 100")
                self._context.request(SetVolume(percent / 100))
        setting_toggle(column, self._context, "reduced motion", "reduced_motion", "Reduce motion")
        setting_toggle(column, self._context, "imperial", "imperial", "Feet and pounds")


def setting_toggle(column: Column, context: AppContext, key: Hashable, name: Switch, words: str) -> None:
    is_on = getattr(context.settings, name)
    if toggle(column, key, words, is_on) != is_on:
        context.request(SetSwitch(name, not is_on))


def _draw_key(ui: Ui, row: Rect, cap: str, words: str) -> None:
    key_hints(ui.canvas, row, [(cap, "")])
    label(ui.canvas, words, row._replace(x=row.x + _CAP_ROOM, width=row.width - _CAP_ROOM), theme.BODY)
