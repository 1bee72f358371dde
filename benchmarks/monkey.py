"""A seeded monkey sends random events through pygame into the real app."""

import math
import os
import random
import time
from collections.abc import Callable, Iterator
from contextlib import closing

import numpy as np
import pygame

from benchmarks.figure import Figure
from sandbox.app.app import App
from sandbox.app.platform.display import open_window
from sandbox.app.platform.window import Window
from sandbox.app.requests import Action, Build, Request, Solve
from sandbox.app.screens.workshop.free import FreeWorkshop
from sandbox.files import user_folder
from sandbox.machines.machine import Machine
from sandbox.machines.playable import MachinePlayable
from sandbox.media.speaker import Speaker
from sandbox.play.campaign import puzzle_names
from sandbox.play.scene_request import SceneRequest
from sandbox.play.session import Session

EVENTS = 100_000
PLACES = (*["gallery", "workshop", "campaign"] * 3, "trebuchet", "driven_pendulum", "ladder", "car")
STALL = 2.0  # s in one frame

_VISIT = (40, 300)  # events, at each puzzle
_PLAYING = ["left", "right", "up", "down", "w", "a", "s", "d", "q", "e", "space", "space", "backspace"]
_TIME = ["p", "p", "period", "leftbracket", "rightbracket", "rightbracket", "r"]
_COMMANDS = [*_TIME, *"cglbhmn0kkfo", "tab", "tab", "return", "escape"]
_RARE = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "v", "f12", "x", "home", "end", "delete"]
_NUMBERS = ("0", "-1", "1e9", "1e-9", "nan", "inf", "3", "0.5")
_TYPED = (*_NUMBERS, "45 deg", "2 ft", "98 lb", "{x}", "%s", "é中", "")
_DATA = "t,theta\n" + "".join(f"{step / 30},{0.3 * math.cos(step / 8)}\n" for step in range(30))
_SIZES = ((640, 360), (641, 363), (800, 450), (960, 540), (640, 700), (1100, 360))


class Monkey:
    def __init__(self, seed: int, window: Window, app: App) -> None:
        self.chance, self.window, self.app = random.Random(seed), window, app
        self.sent = 0
        self.slowest = 0.0  # s, of a frame
        self.workshops: set[FreeWorkshop] = set()  # that it has been in
        self._now = 0.0
        self._ends: list[tuple[float, float]] = []
        self._moves: dict[Callable[[], None], float] = {
            lambda: self._key(self.chance.choice(_PLAYING), self.chance.random() < 0.5): 20,
            lambda: self._tap(self.chance.choice(_COMMANDS)): 6,
            lambda: self._tap(self.chance.choice(_RARE)): 0.5,
            lambda: self._tap(self.chance.choice("rrrrrrv"), pygame.KMOD_SHIFT): 0.15,
            lambda: self._tap(self.chance.choice("so"), pygame.KMOD_CTRL): 0.1,
            lambda: self._tap(self.chance.choice("zzzyadcv"), pygame.KMOD_CTRL): 1,
            self._stroke: 3,
            lambda: self._move(self._anywhere()): 20,
            lambda: self._button(self._anywhere(), self.chance.choice((1, 1, 3))): 3,
            lambda: self._post(pygame.MOUSEWHEEL, precise_y=self.chance.gauss(0, 4)): 4,
            lambda: self._post(pygame.WINDOWFOCUSLOST): 0.3,
            self._release: 4,
            self._use_widget: 8,
            self._grab: 4,
            self._type: 1.5,
            self._drop: 0.05,
            self._resize: 0.1,
        }

    def play(self, events: int) -> None:
        """It raises what the app raises, and AssertionError for a scene's mistake or a state not finite."""
        while self.sent < events:
            for move in self.chance.choices(
                list(self._moves), list(self._moves.values()), k=self.chance.randint(1, 4)
            ):
                move()
            self._frame()
            while self.window.devices.wait(0.001):
                self._frame()
            while self.app.navigator.is_loading and self.chance.random() < 0.98:
                time.sleep(0.01)
                self._frame()

    def visit_campaign(self, events: int) -> None:
        """The map, and then puzzles at random, as it would never open the later ones by winning."""
        request: Request = Action.CAMPAIGN
        while self.sent < events:
            self.app.context.request(request)
            self._frame()
            self.play(min(self.sent + self.chance.randint(*_VISIT), events))
            request = Solve(self.chance.choice(puzzle_names()))

    def _frame(self) -> None:
        self._now += self.chance.choices((1 / 60, 0.1, 5), (60, 40, 0.1))[0]
        started = time.thread_time()
        self.window.show(self.app, self._now)
        self.slowest = max(self.slowest, time.thread_time() - started)
        if isinstance(workshop := self.app.navigator.building, FreeWorkshop):
            self.workshops.add(workshop)
        if playing := self.app.navigator.playing:
            _check_finite(playing.session)
        for notice in self.app.context.notices.shown:  # a scene's own errors are shown, and not raised
            assert ".py, line " not in notice.text, notice.text

    def _post(self, kind: int, **details: object) -> None:
        self.sent += 1
        pygame.event.post(pygame.Event(kind, details))

    def _key(self, name: str, is_down: bool, modifiers: int = 0) -> None:
        scancode = getattr(pygame, f"KSCAN_{name.upper()}")
        self._post(pygame.KEYDOWN if is_down else pygame.KEYUP, scancode=scancode, key=0, mod=modifiers)

    def _tap(self, name: str, modifiers: int = 0) -> None:
        self._key(name, True, modifiers)
        self._key(name, False)

    def _anywhere(self) -> tuple[float, float]:
        bounds = self.window.canvas.bounds
        return self.chance.uniform(-40, bounds.width + 40), self.chance.uniform(-40, bounds.height + 40)

    def _in_window(self, point: tuple[float, float]) -> tuple[int, int]:
        return round(point[0] * self.window.canvas.scale), round(point[1] * self.window.canvas.scale)

    def _move(self, point: tuple[float, float]) -> None:
        moved = (self.chance.gauss(0, 30), self.chance.gauss(0, 30))
        self._post(pygame.MOUSEMOTION, pos=self._in_window(point), rel=moved)

    def _button(self, point: tuple[float, float], button: int = 1) -> None:
        if not self.app.context.notices.folder_at(point):  # which would open the desktop's file manager
            self._post(pygame.MOUSEBUTTONDOWN, pos=self._in_window(point), button=button)

    def _stroke(self) -> None:
        """In the workshop, draw with some tool. Half of its ends are where earlier strokes had theirs."""
        if not (workshop := self.app.navigator.building) or workshop.trial:
            return
        self._tap(self.chance.choice("1444556" if workshop.history.machine.puzzle else "1222234567890"))
        for step in (self._button, self._move):
            is_new = not self._ends or self.chance.random() < 0.5
            self._ends.append(self._anywhere() if is_new else self.chance.choice(self._ends[-12:]))
            step(self._ends[-1])
            self._frame()
        self._release()

    def _release(self) -> None:
        for button in (1, 3):
            self._post(pygame.MOUSEBUTTONUP, button=button)

    def _use_widget(self) -> None:
        """Click one, or start to drag it."""
        places = (each.rect for each in self.app.ui.widgets if each.key != ("binding", Action.QUIT))
        if shown := list(filter(self.app.ui.is_visible, places)):
            rect = self.chance.choice(shown)
            self._button((rect.x + self.chance.random() * rect.width, rect.center[1]))
            if self.chance.random() < 0.7:
                self._release()

    def _grab(self) -> None:
        if (playing := self.app.navigator.playing) and playing.camera and playing.session.scene.schema.grips:
            grip = self.chance.choice(playing.session.scene.schema.grips)
            x, y = playing.camera.to_screen(playing.session.read().point(grip))
            if playing.camera.viewport.contains((x, y)):
                self._button((x, y))

    def _type(self) -> None:
        self._post(pygame.TEXTINPUT, text=self.chance.choice(_TYPED))
        self._tap("return")

    def _drop(self) -> None:
        files = [*sorted(user_folder("saves").glob("*")), user_folder("settings") / "settings.json"]
        self._post(pygame.DROPFILE, file=str(self.chance.choice(files)))

    def _resize(self) -> None:
        self.sent += 1
        self.window.window.size = self.chance.choice(_SIZES)


def _check_finite(session: Session) -> None:
    """Every field but a machine's, as that marks a result or a break that is yet to come with NaN or inf."""
    now, schema = session.read(), session.engine.schema
    rows = list(schema.moving_rows)
    if not isinstance(session.scene, MachinePlayable):
        rows += [row for row, name in enumerate(schema.fields) if not name.startswith("obstacle.")]
    numbers = [*session.state[rows], now["kinetic"], now["potential"], now["drift"]]
    assert np.isfinite(numbers).all(), "the state is not finite"


def let_loose(seed: int, events: int, place: str = "gallery") -> Monkey:
    """`place` is where it starts: the gallery, the workshop, a puzzle of the campaign or a scene."""
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    is_at_gallery = place in ("gallery", "campaign")
    scene_request = Build() if place == "workshop" else None if is_at_gallery else SceneRequest(place)
    user_folder("saves").mkdir(parents=True, exist_ok=True)
    (user_folder("saves") / "swing.csv").write_text(_DATA, encoding="utf-8")
    opened = open_window(_SIZES[0])
    with closing(Window(opened)) as window, closing(Speaker()) as speaker, App(scene_request, speaker) as app:
        monkey = Monkey(seed, window, app)
        if place == "campaign":
            monkey.visit_campaign(events)
        else:
            monkey.play(events)
    kept = [Machine.load(path).items for path in user_folder("saves").rglob("*.machine")]
    for history in (each.history for each in monkey.workshops if each.history.can_undo):
        assert history.machine.items in (*kept, ()), "a design was lost"
    return monkey


def measure() -> Iterator[Figure]:
    monkeys = [let_loose(seed, EVENTS // len(PLACES), place) for seed, place in enumerate(PLACES)]
    slowest, sent = max(monkey.slowest for monkey in monkeys), sum(monkey.sent for monkey in monkeys)
    measured = f"no exception, all motion finite, no design lost, slowest frame {1000 * slowest:.0f} ms"
    yield Figure(f"{sent:,} random events", measured, "", f"no frame over {STALL:g} s", slowest < STALL)
