"""The first screen: a card for each scene."""

from sandbox.app.desk import Actions, Desk
from sandbox.app.signals import Signals
from sandbox.graphics import theme
from sandbox.graphics.canvas import Rect
from sandbox.graphics.widgets import Ui, button
from sandbox.play.catalogue import scene_names
from sandbox.play.opening import Opening


class Gallery:
    is_moving = False

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._names = scene_names()
        self.actions: Actions = {}

    def update(self, ui: Ui, signals: Signals, seconds: float) -> None:
        pass

    def draw(self, ui: Ui) -> None:
        ui.canvas.clear(theme.INK)
        for number, name in enumerate(self._names):
            if button(ui, name, Rect(40, 40 + 50 * number, 200, 40), name):
                self._desk.open(Opening(name).session)

    def close(self) -> None:
        pass
