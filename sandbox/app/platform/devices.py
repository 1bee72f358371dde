"""Turning pygame's events into one frame's signals."""

import string
from collections import deque
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pygame

from sandbox.app.clipboard import Clipboard
from sandbox.app.input import FrameInput
from sandbox.graphics.canvas import Point
from sandbox.graphics.widgets import Input

_FOR_WIDGETS = ("tab", "escape", "left", "right", "up", "down", "home", "end", "backspace", "delete")
_PLAIN = (*string.ascii_lowercase, *string.digits, *_FOR_WIDGETS, "space", "f11", "f12")

# A scan code is a position on the keyboard, so the keys work on any layout.
_KEY_NAMES = {getattr(pygame, f"KSCAN_{name.upper()}"): name for name in _PLAIN} | {
    pygame.KSCAN_RETURN: "enter",
    pygame.KSCAN_KP_ENTER: "enter",
    pygame.KSCAN_EQUALS: "=",
    pygame.KSCAN_KP_PLUS: "=",
    pygame.KSCAN_MINUS: "-",
    pygame.KSCAN_KP_MINUS: "-",
    pygame.KSCAN_PERIOD: ".",
    pygame.KSCAN_LEFTBRACKET: "[",
    pygame.KSCAN_RIGHTBRACKET: "]",
}
_REPEATING = (".",)


class DesktopClipboard(Clipboard):
    """Where SDL has no way to the desktop's, it still works within the game."""

    def get(self) -> str:
        try:
            return pygame.scrap.get_text()
        except (pygame.error, UnicodeError):
            return super().get()

    def put(self, text: str) -> None:
        super().put(text)
        with suppress(pygame.error, ValueError):
            pygame.scrap.put_text(text)


class Devices:
    """The keyboard and the mouse."""

    def __init__(self) -> None:
        self._waiting: deque[pygame.Event] = deque()
        self._keys_down: set[str] = set()
        self._pointer: Point | None = None  # in the window's own units
        self._buttons_down: set[int] = set()
        pygame.key.set_repeat(350, 40)

    def wait(self, seconds: float) -> bool:
        """Sleep until something happens, for so long at most. Returns whether anything has."""
        if not self._waiting and (event := pygame.event.wait(round(1000 * seconds))):
            self._waiting.append(event)
        return bool(self._waiting)

    def read(self, pixels_per_unit: float) -> FrameInput:
        """What has happened, with the pointer in logical pixels.

        A frame takes events only up to a button's press or release, so that it lands where it was aimed.
        """
        self._waiting.extend(pygame.event.get())
        inputs = FrameInput(held=frozenset(self._keys_down))
        while self._waiting and not (inputs.ui.pressed or inputs.ui.released):
            inputs = self._with(inputs, self._waiting.popleft(), pixels_per_unit)
        pointer = self._pointer and (self._pointer[0] * pixels_per_unit, self._pointer[1] * pixels_per_unit)
        shift = inputs.ui.shift or bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
        is_down = pygame.BUTTON_LEFT in self._buttons_down
        return replace(inputs, ui=replace(inputs.ui, pointer=pointer, down=is_down, shift=shift))

    def _with(self, inputs: FrameInput, event: pygame.Event, pixels_per_unit: float) -> FrameInput:
        ui = inputs.ui
        match event.type:
            case pygame.KEYDOWN if name := _KEY_NAMES.get(event.scancode):
                return self._with_key(inputs, name, event.mod)
            case pygame.KEYUP:
                self._keys_down.discard(_KEY_NAMES.get(event.scancode, ""))
            case pygame.TEXTINPUT:
                ui = replace(ui, text=ui.text + event.text)
            case pygame.MOUSEMOTION:
                self._pointer = event.pos
                if self._buttons_down - {pygame.BUTTON_LEFT}:
                    (across, down), (x, y) = inputs.pan, event.rel
                    return replace(inputs, pan=(across + x * pixels_per_unit, down + y * pixels_per_unit))
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:
                self._pointer = event.pos
                self._buttons_down.add(event.button)
                ui = replace(ui, pressed=event.button == pygame.BUTTON_LEFT)
            case pygame.MOUSEBUTTONUP if event.button in self._buttons_down:
                self._buttons_down.remove(event.button)
                ui = replace(ui, released=event.button == pygame.BUTTON_LEFT)
            case pygame.MOUSEWHEEL:
                ui = replace(ui, wheel=ui.wheel + event.precise_y)
            case pygame.WINDOWLEAVE if not self._buttons_down:
                self._pointer = None
            case pygame.WINDOWFOCUSLOST:
                self._keys_down.clear()
                self._buttons_down.clear()
                return replace(inputs, held=frozenset(), lost_focus=True)
            case pygame.DROPFILE:
                return replace(inputs, dropped=Path(event.file))
            case pygame.QUIT | pygame.WINDOWCLOSE:
                return replace(inputs, closed=True)
        return replace(inputs, ui=ui)

    def _with_key(self, inputs: FrameInput, name: str, modifiers: int) -> FrameInput:
        is_new = name not in self._keys_down or name in _REPEATING
        shift = bool(modifiers & pygame.KMOD_SHIFT)
        if modifiers & (pygame.KMOD_CTRL | pygame.KMOD_GUI):  # the Command key counts as Ctrl
            shifted = "shift+" if shift and name == "z" else ""  # no other shortcut tells the two apart
            return replace(inputs, presses=(*inputs.presses, f"ctrl+{shifted}{name}"))
        self._keys_down.add(name)
        ui: Input = inputs.ui
        if name in (*_FOR_WIDGETS, "enter"):
            ui = replace(ui, keys=(*ui.keys, name), shift=shift)
        presses = (*inputs.presses, f"shift+{name}" if shift else name) if is_new else inputs.presses
        return replace(inputs, ui=ui, presses=presses, held=inputs.held | {name})
