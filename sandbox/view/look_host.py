"""A scene's look at work: its camera, and its layers in their order."""

from collections.abc import Callable
from typing import TypeVar

from sandbox.core.diagnostics import describe_mistake
from sandbox.errors import InputError
from sandbox.files import bundled
from sandbox.graphics.camera import Camera
from sandbox.graphics.canvas import Rect
from sandbox.play.frame import Frame
from sandbox.play.session import Session
from sandbox.view.framing import camera_for
from sandbox.view.look import Look
from sandbox.view.stage import Stage

Answer = TypeVar("Answer")


class LookHost:
    """If a user's own look fails, `mistake` says where, and the plain look takes over."""

    def __init__(self, session: Session) -> None:
        self._scene = scene = session.scene
        self._look = Look(scene)
        self.mistake = ""
        chosen = (session.referee and session.referee.challenge.look) or scene.look or Look
        self._look = self.ask(lambda plain: plain if self.mistake else _made(chosen, session))

    def ask(self, question: Callable[[Look], Answer]) -> Answer:
        try:
            return question(self._look)
        except Exception as error:
            if self.mistake or self._scene.path.is_relative_to(bundled("scenes")):
                raise
            self.mistake, self._look = describe_mistake(error, self._scene.path), Look(self._scene)
            return question(self._look)

    def camera(self, frame: Frame, viewport: Rect, clear: Rect, is_calm: bool = False) -> Camera:
        """`clear` is the part of the viewport that no words cover."""

        def aimed(look: Look) -> Camera:
            box = look.calm_framing(frame) if is_calm else look.framing(frame)
            return camera_for(box, viewport, clear, frame.session.view)

        return self.ask(aimed)

    def draw(self, stage: Stage) -> None:
        self.ask(lambda look: look.backdrop(stage))
        if stage.settings.trails:
            self.ask(lambda look: look.trails(stage))
        self.ask(lambda look: look.draw(stage))


def _made(chosen: object, session: Session) -> Look:
    if not (isinstance(chosen, type) and issubclass(chosen, Look)):
        raise InputError("a look must be a subclass of Look: give the class itself, with no brackets")
    return chosen(session.scene)
