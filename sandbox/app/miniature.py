"""A scene that plays itself, on a card of the gallery."""

from sandbox.app.desk import Desk
from sandbox.app.dialogs.challenge_menu import stars_in
from sandbox.app.player import Player
from sandbox.app.stage.scenery import Scenery
from sandbox.app.stage.stage import Stage
from sandbox.graphics.canvas import Rect
from sandbox.graphics.widgets import Ui
from sandbox.play.commands import Act
from sandbox.play.opening import Opening

_WAIT = 1.2  # s before a round, and after it
_LONGEST_RUN = 60  # s


class Miniature:
    def __init__(self, name: str, desk: Desk) -> None:
        session = Opening(name).session()
        self.scene = session.scene
        self._desk = desk
        self._scenery = Scenery(session)
        self._player = Player(session, lambda *heard: None)
        if preset := self._scenery.ask(lambda look: look.showcase):
            self._player.start(self.scene.preset_setup(preset))
        self._waited = 0.0

    @property
    def stars(self) -> tuple[int, int]:
        """How many are earned, and how many there are."""
        return stars_in(self.scene, self._desk)

    def advance(self, seconds: float) -> None:
        session, model = self._player.session, self.scene.model
        if self.scene.phases:
            is_waiting = model.has_ended(session.state) or not model.slots(session.state)["@phase"]
            self._waited = self._waited + seconds if is_waiting else 0
            if self._waited > _WAIT:
                self._waited = 0
                if model.has_ended(session.state):
                    self._player.start(session.setup)
                else:
                    session.apply(Act())
        elif self._player.frame().t > _LONGEST_RUN:
            self._player.start(session.setup)
        self._player.advance(seconds)

    def draw(self, ui: Ui, rect: Rect) -> None:
        frame = self._player.frame()
        camera = self._scenery.camera(frame, rect, rect.inset(8))
        with ui.clipped(rect), ui.inert():
            self._scenery.draw(Stage(ui, camera, frame, self._desk.settings, is_miniature=True))
