"""A scene that plays itself, on a card of the gallery."""

from sandbox.app.context import AppContext
from sandbox.app.dialogs.challenge_menu import stars_in
from sandbox.app.screens.play.playback import Playback
from sandbox.core.commands import Act
from sandbox.graphics.canvas import Rect
from sandbox.graphics.widgets import Ui
from sandbox.play.scene_request import SceneRequest
from sandbox.view.look_host import LookHost
from sandbox.view.stage import Stage

_WAIT = 1.2  # s before a round, and after it
_LONGEST_RUN = 60  # s


class Thumbnail:
    def __init__(self, name: str, context: AppContext) -> None:
        session = SceneRequest(name).session()
        self.scene = session.scene
        self._context = context
        self._look_host = LookHost(session)
        self._playback = Playback(session, lambda *heard: None)
        if preset := self._look_host.ask(lambda look: look.showcase):
            self._playback.start(self.scene.preset_setup(preset))
        self._waited = 0.0
        # A first outline compiles, which no frame should wait for.
        for curve in self.scene.schema.shapes.curves:
            curve.outline(session.read())

    @property
    def stars(self) -> tuple[int, int]:
        """How many are earned, and how many there are."""
        return stars_in(self.scene, self._context)

    def advance(self, seconds: float) -> None:
        session, engine = self._playback.session, self.scene.engine
        if self.scene.schema.phases:
            is_waiting = engine.has_ended(session.state) or not engine.fields(session.state)["@phase"]
            self._waited = self._waited + seconds if is_waiting else 0
            if self._waited > _WAIT:
                self._waited = 0
                if engine.has_ended(session.state):
                    self._playback.start(session.setup)
                else:
                    session.apply(Act())
        elif self._playback.frame().t > _LONGEST_RUN:
            self._playback.start(session.setup)
        self._playback.advance(seconds)

    def draw(self, ui: Ui, rect: Rect) -> None:
        frame = self._playback.frame()
        camera = self._look_host.camera(frame, rect, rect.inset(8))
        with ui.clipped(rect), ui.inert():
            self._look_host.draw(Stage(ui, camera, frame, self._context.settings, is_miniature=True))
