"""The keys and the pointer, as a scene's controls."""

from sandbox.app.input import CONTROL_KEYS, FrameInput
from sandbox.app.screens.play.grabbing import Hand, moved_view
from sandbox.graphics.camera import Camera
from sandbox.graphics.widgets import Ui
from sandbox.play.frame import Frame
from sandbox.play.session import Session

_WIDGET_KEYS = frozenset(("left", "right", "up", "down", "enter"))


class Controls:
    def __init__(self) -> None:
        self.hand = Hand()
        self.held: frozenset[str] = frozenset()  # the keys that are down, and that no widget takes
        self._stale: frozenset[str] = frozenset()  # those held since before a restart

    def update(self, ui: Ui, inputs: FrameInput, frame: Frame, camera: Camera | None) -> None:
        """With no camera, the stage is out of the pointer's reach."""
        held = inputs.held - _WIDGET_KEYS if ui.wants_keyboard else inputs.held
        self.held = frozenset() if ui.typing else held
        self._stale &= self.held
        if not camera or inputs.lost_focus:
            self.hand.let_go()
            return
        pointer = inputs.ui.pointer
        is_on_stage = bool(pointer and camera.viewport.contains(pointer) and not ui.wants_pointer(pointer))
        self.hand.update(frame, camera, inputs, is_on_stage)
        if is_on_stage and (inputs.ui.wheel or any(inputs.pan)):
            frame.session.view = moved_view(frame.session.view, camera, inputs)

    def values(self, session: Session) -> dict[str, float]:
        """For a `Control` command."""
        held = self.held - self._stale
        return {
            name: float(bool(held & up) - bool(held & down)) if allows(session, name) else 0.0
            for name, (up, down) in CONTROL_KEYS.items()
        } | self.hand.controls

    def let_go(self) -> None:
        """Keys that are down count for nothing until they are pressed again."""
        self.hand.let_go()
        self._stale = self.held


def allows(session: Session, control: str) -> bool:
    """A challenge may leave out some of the keys."""
    return control in (session.referee.challenge.keys if session.referee else CONTROL_KEYS)
