"""The real app with no window, driven by made-up input on a made-up clock."""

import time
from dataclasses import replace

from sandbox.app.app import App
from sandbox.app.layout import canvas_for
from sandbox.app.signals import Signals
from sandbox.graphics.widgets import Input
from sandbox.play.opening import Opening

WIDGET_KEYS = {"tab", "enter", "escape", "left", "right", "up", "down", "home", "end", "backspace", "delete"}


class Ear:
    """In place of the speaker."""

    def __init__(self):
        self.heard, self.volume = [], None

    def set_volume(self, volume, muted):
        self.volume = 0 if muted else volume

    def play(self, cue):
        self.heard.append(cue)


class Game:
    """`with Game("pendulum") as game:`. With no target it starts in the gallery."""

    def __init__(self, target=None, size=(960, 540), **options):
        self.ear, self.canvas, self.now = Ear(), canvas_for(*size), 0.0
        self.app = App(target and Opening(target, **options), self.ear)
        self.pointer, self.is_down, self.held = None, False, set()
        self.widgets = {}  # where each was last drawn, by its key
        interact = self.app.ui.interact

        def noting(key, rect, *more, **named):
            self.widgets[key] = rect
            return interact(key, rect, *more, **named)

        self.app.ui.interact = noting
        self.finish_loading()

    def __enter__(self):
        self.app.__enter__()
        return self

    def __exit__(self, *details):
        return self.app.__exit__(*details)

    @property
    def screen(self):
        return self.app.navigator.playing

    @property
    def session(self):
        return self.screen.session

    @property
    def notices(self):
        return " ".join(notice.text for notice in self.app.desk.notices.shown)

    def frame(self, seconds=1 / 60, signals=None, **ui):
        self.now += seconds
        self.widgets.clear()
        events = Input(pointer=self.pointer, down=self.is_down, **ui)
        self.app.frame(
            self.canvas, replace(signals or Signals(), ui=events, held=frozenset(self.held)), self.now
        )

    def play(self, seconds, rate=10):
        for _ in range(round(seconds * rate)):
            self.frame(1 / rate)

    def finish_loading(self):
        """No game time goes by."""
        self.frame(0)
        while self.app.navigator.is_loading:
            time.sleep(0.02)
            self.frame(0)
        self.frame(0)

    def press(self, *keys):
        for key in keys:
            self.frame(0, Signals(presses=(key,)), keys=(key,) if key in WIDGET_KEYS else ())

    def button_down(self, point):
        self.pointer, self.is_down = point, True
        self.frame(0, pressed=True)

    def button_up(self):
        self.is_down = False
        self.frame(0, released=True)

    def click(self, key):
        """Click a widget, by its key."""
        self.button_down(self.widgets[key].center)
        self.button_up()
        self.frame(0)

    def type_into(self, key, text):
        """Type a slider's value."""
        self.click((key, "value"))
        self.frame(0, text=text)
        self.press("enter")
        self.frame(0)

    def at(self, name):
        return self.screen.camera.to_screen(self.session.read().point(name))
