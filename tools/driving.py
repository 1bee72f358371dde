"""The real app with no window, driven by made-up input on a made-up clock."""

import math
import time
from collections.abc import Hashable
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from sandbox.app.app import App
from sandbox.app.input import FrameInput
from sandbox.app.requests import Build
from sandbox.app.screens.layout import canvas_for
from sandbox.app.screens.play.screen import PlayScreen
from sandbox.graphics.canvas import Point, Rect
from sandbox.graphics.widgets import Input
from sandbox.media.cues import Cue
from sandbox.media.speaker import Speaker
from sandbox.media.voices import Mix
from sandbox.play.scene_request import SceneRequest
from sandbox.play.session import Session

WIDGET_KEYS = {"tab", "enter", "escape", "left", "right", "up", "down", "home", "end", "backspace", "delete"}


class Ear(Speaker):
    """In place of the speaker: it opens no device, and keeps what it is given."""

    def __init__(self) -> None:
        self.heard: list[Cue] = []
        self.mixes: list[Mix] = []
        self.volume: float | None = None

    def set_volume(self, volume: float, muted: bool = False) -> None:
        self.volume = 0 if muted else volume

    def play(self, cue: Cue) -> None:
        self.heard.append(cue)

    def sustain(self, mix: Mix) -> None:
        self.mixes = [*self.mixes[-99:], mix]


class Game:
    """`with Game("pendulum") as game:`. With no target it starts in the gallery."""

    def __init__(
        self, target: str | Build | None = None, size: tuple[int, int] = (960, 540), **options: Any
    ) -> None:
        self.ear, self.canvas, self.now = Ear(), canvas_for(*size), 0.0
        self.app = App(
            target if target is None or isinstance(target, Build) else SceneRequest(target, **options),
            self.ear,
        )
        self.pointer: Point | None = None
        self.is_down = False
        self.held: set[str] = set()
        self.finish_loading()

    def __enter__(self) -> Self:
        self.app.__enter__()
        return self

    def __exit__(self, *details: Any) -> None:
        self.app.__exit__(*details)

    @property
    def screen(self) -> PlayScreen:
        assert self.app.navigator.playing, "no scene is open"
        return self.app.navigator.playing

    @property
    def session(self) -> Session:
        return self.screen.session

    @property
    def widgets(self) -> dict[Hashable, Rect]:
        """Where each was in the last frame, by its key."""
        return {widget.key: widget.rect for widget in self.app.ui.widgets}

    @property
    def notices(self) -> str:
        return " ".join(notice.text for notice in self.app.context.notices.shown)

    def view(self, **changes: Any) -> None:
        """Change fields of the view state, as the panel does."""
        self.screen.view_state = replace(self.screen.view_state, **changes)

    def frame(self, seconds: float = 1 / 60, inputs: FrameInput | None = None, **ui: Any) -> None:
        self.now += seconds
        events = Input(pointer=self.pointer, down=self.is_down, **ui)
        self.app.frame(
            self.canvas, replace(inputs or FrameInput(), ui=events, held=frozenset(self.held)), self.now
        )

    def play(self, seconds: float, rate: float = 10) -> None:
        for _ in range(round(seconds * rate)):
            self.frame(1 / rate)

    def finish_loading(self) -> None:
        """No game time goes by, and the fade into the new screen is skipped."""
        self.frame(0)
        while self.app.navigator.is_loading:
            time.sleep(0.02)
            self.frame(0)
        self.app.navigator.age = math.inf
        self.frame(0)

    def press(self, *keys: str) -> None:
        for key in keys:
            self.frame(0, FrameInput(presses=(key,)), keys=(key,) if key in WIDGET_KEYS else ())

    def button_down(self, point: Point) -> None:
        self.pointer, self.is_down = point, True
        self.frame(0, pressed=True)

    def button_up(self) -> None:
        self.is_down = False
        self.frame(0, released=True)

    def click(self, key: Hashable) -> None:
        """Click a widget, by its key."""
        self.button_down(self.widgets[key].center)
        self.button_up()
        self.frame(0)

    def type_into(self, key: Hashable, text: str) -> None:
        """Type a slider's value."""
        self.click((key, "value"))
        self.frame(0, text=text)
        self.press("enter")
        self.frame(0)

    def drop(self, path: Path) -> None:
        self.frame(0, FrameInput(dropped=path))
        self.finish_loading()

    def at(self, name: str) -> Point:
        assert self.screen.camera, "no frame has been drawn"
        return self.screen.camera.to_screen(self.session.read().point(name))
