"""Turning pygame's events into one frame's signals."""

from collections import deque
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pygame

from sandbox.app.clipboard import Clipboard
from sandbox.app.input import ACTIONS, FrameInput
from sandbox.app.platform.keys import FOR_WIDGETS, name_of, place_of
from sandbox.graphics.canvas import Point
from sandbox.graphics.widgets import Input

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
        self._keys_down: dict[int, str] = {}  # by scan code, each with the name that it is held under
        self._is_taking_text = False
        self._pointer: Point | None = None  # in the window's own units
        self._buttons_down: set[int] = set()
        pygame.key.set_repeat(350, 40)
        pygame.key.stop_text_input()

    def take_text(self, is_wanted: bool) -> None:
        """While text is taken, an input method for Chinese or Japanese keeps the letter keys to itself."""
        if is_wanted and not self._is_taking_text:
            pygame.key.set_text_input_rect((self._pointer or (0, 0), (1, 16)))  # where its choices are listed
            pygame.key.start_text_input()
        elif self._is_taking_text and not is_wanted:
            pygame.key.stop_text_input()
        self._is_taking_text = is_wanted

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
        inputs = FrameInput(held=frozenset(self._keys_down.values()) - {""})
        while self._waiting and not (inputs.ui.pressed or inputs.ui.released):
            inputs = self._with(inputs, self._waiting.popleft(), pixels_per_unit)
        pointer = self._pointer and (self._pointer[0] * pixels_per_unit, self._pointer[1] * pixels_per_unit)
        shift = inputs.ui.shift or bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
        is_down = pygame.BUTTON_LEFT in self._buttons_down
        return replace(inputs, ui=replace(inputs.ui, pointer=pointer, down=is_down, shift=shift))

    def _with(self, inputs: FrameInput, event: pygame.Event, pixels_per_unit: float) -> FrameInput:
        ui = inputs.ui
        match event.type:
            case pygame.KEYDOWN:
                return self._with_key(inputs, event)
            case pygame.KEYUP:
                self._keys_down.pop(event.scancode, None)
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

    def _with_key(self, inputs: FrameInput, event: pygame.Event) -> FrameInput:
        name, shift = name_of(event.scancode, event.key), bool(event.mod & pygame.KMOD_SHIFT)
        is_new = event.scancode not in self._keys_down or name in _REPEATING
        has_alt = bool(event.mod & pygame.KMOD_ALT)
        # The Command key counts as Ctrl. Ctrl with Alt is AltGr, which types a character.
        if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and not has_alt:
            shifted = "shift+" if shift and name == "z" else ""  # no other shortcut tells the two apart
            return replace(inputs, presses=(*inputs.presses, f"ctrl+{shifted}{name}")) if name else inputs
        if has_alt and name == "enter":
            press, held = "alt+enter", ""
        else:
            press, place = f"shift+{name}" if shift else name, place_of(event.scancode)
            held = "" if press in ACTIONS and place != name else place  # Dvorak has O where S pushes
        self._keys_down[event.scancode] = held
        ui: Input = inputs.ui
        if held in (*FOR_WIDGETS, "enter"):
            ui = replace(ui, keys=(*ui.keys, held), shift=shift)
        presses = (*inputs.presses, press) if name and is_new else inputs.presses
        return replace(inputs, ui=ui, presses=presses, held=(inputs.held | {held}) - {""})
