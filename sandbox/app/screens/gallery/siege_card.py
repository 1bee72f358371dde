"""The picture on the siege's card: a shot that has just struck, and then the collapse, over and over."""

from sandbox.app.context import AppContext
from sandbox.app.dialogs.challenge_menu import ChallengeMenu, stars_in
from sandbox.app.screens.play.playback import Playback
from sandbox.core.commands import Act, Tune
from sandbox.core.parameters import TICKS_PER_SECOND
from sandbox.graphics.canvas import Rect
from sandbox.graphics.widgets import Ui
from sandbox.play.catalogue import load_scene
from sandbox.play.session import Session
from sandbox.view.look_host import LookHost
from sandbox.view.stage import Stage

_SCENE, _SERIES, _SHOWN = "trebuchet", "siege", "siege_gatehouse"
_AIM = {"release_angle": "16 deg"}
_STRUCK, _FALLEN = round(3.4 * TICKS_PER_SECOND), 8 * TICKS_PER_SECOND  # ticks from the firing


def siege_menu(context: AppContext) -> ChallengeMenu:
    return ChallengeMenu(load_scene(_SCENE), context, _SERIES)


class SiegeCard:
    def __init__(self, context: AppContext) -> None:
        scene = load_scene(_SCENE)
        self._session = session = Session(scene, scene.challenges[_SHOWN].setup(), _SHOWN)
        session.apply(Tune(_AIM))
        session.apply(Act())
        while session.tick < _STRUCK:
            session.step()
        self._context, self._look_host = context, LookHost(session)
        self._playback = Playback(session, lambda *heard: None)

    @property
    def stars(self) -> tuple[int, int]:
        return stars_in(self._session.scene, self._context, _SERIES)

    def advance(self, seconds: float) -> None:
        if self._session.tick >= _FALLEN:
            self._session.seek(_STRUCK - TICKS_PER_SECOND // 4)
        self._playback.is_paused = False
        self._playback.advance(seconds)

    def draw(self, ui: Ui, rect: Rect) -> None:
        frame = self._playback.frame()
        camera = self._look_host.camera(frame, rect, rect.inset(-0.25 * rect.width, 0))
        with ui.clipped(rect), ui.inert():
            self._look_host.draw(Stage(ui, camera, frame, self._context.settings, is_miniature=True))
