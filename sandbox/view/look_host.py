"""A scene's look at work: its camera, and its layers in their order."""

from collections.abc import Callable
from typing import TypeVar

from sandbox.core.diagnostics import describe_mistake
from sandbox.errors import InputError
from sandbox.files import bundled
from sandbox.graphics.camera import Camera
from sandbox.graphics.canvas import Rect
from sandbox.graphics.landscape import LIGHTS
from sandbox.machines.playable import MachinePlayable
from sandbox.media.voices import Mix, Voice
from sandbox.play.frame import Frame
from sandbox.play.session import Session
from sandbox.view import upright
from sandbox.view.framing import camera_for
from sandbox.view.look import Look
from sandbox.view.machine.look import MachineLook
from sandbox.view.stage import Stage

Answer = TypeVar("Answer")

_UPRIGHT = 1.2  # the height of a stage, for its width, from which it is framed as upright


class LookHost:
    """If a user's own look fails, `mistake` says where, and the plain look takes over."""

    def __init__(self, session: Session) -> None:
        self._scene = scene = session.scene
        self._plain = MachineLook if isinstance(scene, MachinePlayable) else Look
        self._look = self._plain(scene)
        self.mistake = ""
        chosen = (session.referee and session.referee.challenge.look) or scene.look or self._plain
        self._look = self.ask(lambda plain: plain if self.mistake else _made(chosen, session))

    @property
    def has_machine(self) -> bool:
        """Whether the scene is a machine, or can be had as one."""
        return isinstance(self._scene, MachinePlayable) or type(self._look).as_machine is not Look.as_machine

    def ask(self, question: Callable[[Look], Answer]) -> Answer:
        try:
            return question(self._look)
        except Exception as error:
            if self.mistake or self._scene.path.is_relative_to(bundled("scenes")):
                raise
            self.mistake, self._look = describe_mistake(error, self._scene.path), self._plain(self._scene)
            return question(self._look)

    def camera(
        self, frame: Frame, viewport: Rect, clear: Rect, is_calm: bool = False, follow: str | None = None
    ) -> Camera:
        """`clear` is the part of the viewport that no words cover. `follow` is a part of a machine."""
        is_upright = viewport.height > _UPRIGHT * viewport.width

        def aimed(look: Look) -> Camera:
            if isinstance(look, MachineLook) and (follow is not None or is_upright):
                box = look.following(frame, follow, is_calm=is_calm, is_upright=is_upright)
            else:
                box = look.calm_framing(frame) if is_calm else look.framing(frame)
                # A challenge's targets are not bodies, and so might be cut off.
                box = upright.cropped(box, frame) if is_upright and not frame.challenge else box
            if is_upright and look.ambience in LIGHTS:
                box = upright.under_sky(box, clear)
            return camera_for(box, viewport, clear, frame.session.view)

        return self.ask(aimed)

    def mix(self, frame: Frame, speed: float) -> Mix:
        """What is sounding, with play at some speed."""
        return self.ask(lambda look: Mix(tuple(map(_checked, look.voices(frame))), look.ambience, speed))

    def draw(self, stage: Stage) -> None:
        self.ask(lambda look: look.backdrop(stage))
        if stage.settings.trails:
            self.ask(lambda look: look.trails(stage))
        self.ask(lambda look: look.draw(stage))


def _checked(voice: object) -> Voice:
    if not isinstance(voice, Voice):
        raise InputError(f"voices() must give each as a Voice, not as a {type(voice).__name__}")
    return voice


def _made(chosen: object, session: Session) -> Look:
    if not (isinstance(chosen, type) and issubclass(chosen, Look)):
        raise InputError("a look must be a subclass of Look: give the class itself, with no brackets")
    return chosen(session.scene)
