"""Someone at the workshop, who has only the pointer and the keys. Places are in the world, in metres."""

import itertools
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sandbox.app.requests import Build
from sandbox.app.screens.workshop.screen import Workshop
from sandbox.app.screens.workshop.tools.catalogue import TOOLS
from sandbox.graphics.canvas import Point
from sandbox.machines.machine import Machine
from tools.driving import Game


class Maker(Game):
    """`with Maker() as maker:`"""

    def __init__(
        self, machine: Machine | None = None, size: tuple[int, int] = (960, 540), path: Path | None = None
    ) -> None:
        super().__init__(Build(machine, path), size)

    @property
    def workshop(self) -> Workshop:
        assert self.app.navigator.building, "the workshop is not open"
        return self.app.navigator.building

    @property
    def machine(self) -> Machine:
        return self.workshop.history.machine

    def take(self, name: str) -> None:
        """Press a tool's digit until it is in hand."""
        tray = self.workshop.builder.tray
        key = tray.key_of(next(slot for slot in tray.slots if TOOLS[name] in slot))
        for _ in TOOLS:
            if tray.tool.name != name:
                self.press(key)

    def hover(self, at: Point, **ui: Any) -> None:
        self.pointer = self.workshop.camera.to_screen(at)
        self.frame(0, **ui)

    def tap(self, at: Point) -> None:
        self.button_down(self.workshop.camera.to_screen(at))
        self.button_up()

    def dragging(self, *path: Point, steps: int = 1, **ui: Any) -> Iterator[None]:
        """It yields after each frame, and leaves the button down."""
        self.button_down(self.workshop.camera.to_screen(path[0]))
        for (x1, y1), (x2, y2) in itertools.pairwise(path):
            for step in range(1, steps + 1):
                self.hover((x1 + (x2 - x1) * step / steps, y1 + (y2 - y1) * step / steps), **ui)
                yield

    def drag(self, *path: Point, steps: int = 1, **ui: Any) -> None:
        for _ in self.dragging(*path, steps=steps, **ui):
            pass
        self.is_down = False
        self.frame(0, released=True, **ui)

    def settle(self) -> None:
        """Wait for the forecast, or for the run to start."""
        self.frame(0)
        while self.workshop.is_busy:
            time.sleep(0.01)
            self.frame(0)

    def run(self) -> None:
        self.press("space")
        self.settle()
