"""The real window and its loop, with a stopwatch on every frame."""

import math
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

import pygame

from sandbox.app.app import App
from sandbox.app.platform.display import open_window
from sandbox.app.platform.window import Window
from sandbox.media.speaker import Speaker

if TYPE_CHECKING:  # importing these brings in SymPy, whose import is among the things to watch
    from sandbox.app.screens.play.screen import PlayScreen
    from sandbox.play.session import Session


def choose_drivers() -> None:
    """The display is used if there is one. Sound is mixed, but not heard."""
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ["SDL_VIDEODRIVER"] = "dummy"


def resident_megabytes() -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(os.getpid())])) / 1024


class WatchedWindow(Window):
    app: App

    def __init__(self, size: tuple[int, int]) -> None:
        super().__init__(open_window(size))
        self._durations: list[float] = []
        self._due = math.inf

    @property
    def screen(self) -> "PlayScreen":
        assert self.app.navigator.playing
        return self.app.navigator.playing

    def show(self, app: App, now: float) -> None:
        super().show(app, now)
        ended = time.perf_counter()
        self._durations.append(ended - min(now, self._due))  # another thread can make a frame start late
        self._due = max(now + self.period, ended) if app.is_moving else math.inf

    def watch(self, seconds: float) -> list[float]:
        """Run the loop for a while. Returns how long each frame took, in seconds on the clock."""
        self._durations, self._due, self.app.is_running = [], math.inf, True
        threading.Timer(seconds, setattr, (self.app, "is_running", False)).start()
        self.run(self.app)
        return self._durations

    def watch_loading(self) -> list[float]:
        """Until the screen that is wanted has faded in."""
        durations = self.watch(0.1)
        while self.app.navigator.is_loading or (self.app.is_moving and self.app.navigator.age < 0.5):
            durations += self.watch(0.3)
        return durations

    def enter(self, make_session: "Callable[[], Session]") -> None:
        self.app.context.open(make_session)
        self.watch_loading()

    def key(self, name: str, *, is_down: bool) -> None:
        kind = pygame.KEYDOWN if is_down else pygame.KEYUP
        scancode = getattr(pygame, f"KSCAN_{name.upper()}")
        pygame.event.post(pygame.Event(kind, scancode=scancode, key=0, mod=0))

    def tap(self, name: str) -> None:
        self.key(name, is_down=True)
        self.key(name, is_down=False)

    def point(self, place: tuple[float, float]) -> None:
        pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=place, rel=(0, 0)))

    def drag(self, path: Sequence[tuple[float, float]]) -> None:
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=path[0], button=pygame.BUTTON_LEFT))
        for place in path:
            self.point(place)
            self.show(self.app, time.perf_counter())
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONUP, pos=path[-1], button=pygame.BUTTON_LEFT))


@contextmanager
def watched(size: tuple[int, int]) -> Iterator[WatchedWindow]:
    choose_drivers()
    with closing(WatchedWindow(size)) as window, closing(Speaker()) as speaker, App(None, speaker) as app:
        window.app = app
        yield window
