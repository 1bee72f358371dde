"""The pointer on the stage: taking hold of things, and moving the camera."""

import math

from sandbox.app.signals import Signals
from sandbox.app.stage.stage import Stage
from sandbox.engines.lagrangian.motion.hand import find_grip
from sandbox.graphics import annotations, theme
from sandbox.graphics.camera import Camera
from sandbox.graphics.canvas import Point, Stroke
from sandbox.play.session import Session
from sandbox.play.timeline import View

_REACH = 30  # pixels
_ZOOM_PER_NOTCH = 1.15
_ZOOMS = (0.02, 50)


class Hand:
    def __init__(self) -> None:
        self.controls: dict[str, float] = {"@grip": 0}
        self._hovered: dict[str, float] | None = None
        self._pointer: Point | None = None

    def let_go(self) -> None:
        self.controls, self._hovered = {"@grip": 0}, None

    def update(self, session: Session, camera: Camera, signals: Signals, is_on_stage: bool) -> None:
        pointer = signals.ui.pointer
        if pointer is None or not signals.ui.down:
            self.let_go()
        if pointer is None:
            return
        if is_on_stage and (signals.ui.pressed or not signals.ui.down):
            self._hovered = _grip_at(session, camera, pointer)
        if signals.ui.pressed and self._hovered:
            self.controls, self._pointer = self._hovered, None
        # Only the pointer moves the hand. If the camera did too, each would chase the other.
        if self.controls["@grip"] and pointer != self._pointer:
            self._pointer = pointer
            x, y = camera.to_world(pointer)
            self.controls = self.controls | {"hand_x": x, "hand_y": y}

    def draw_cue(self, stage: Stage) -> None:
        """A ring round what a press would take hold of."""
        if self.controls["@grip"]:
            stage.ui.cursor = "move"
        elif self._hovered and (pointer := stage.ui.input.pointer) and stage.ui.cursor == "arrow":
            stage.ui.cursor = "hand"
            name = stage.frame.scene.grips[int(self._hovered["@grip"]) - 1].name
            has_extent = self._hovered["@grip_x"] or self._hovered["@grip_y"]
            at, radius = (pointer, 15) if has_extent else (stage.at(name), _REACH)
            stage.canvas.circle(at, radius, theme.TEXT.faded(0.07), Stroke(theme.TEXT.faded(0.55), 1.5))


def draw_hand(stage: Stage) -> None:
    """The spring from the hand to what it holds. It comes from the state, so a replay shows it too."""
    now = stage.now
    if now["@grip"]:
        force = math.hypot(*now.point("hand.force"))
        hand = stage.camera.to_screen((now["hand_x"], now["hand_y"]))
        is_labelled = force > 1e-3 and not stage.frame.session.referee  # it would cover a challenge's marks
        words = stage.text(force, "N", 2) if is_labelled else ""
        annotations.hand(stage.canvas, hand, stage.at("grip"), words, stage.camera.viewport)


def moved_view(view: View, camera: Camera, signals: Signals) -> View:
    """The view after a right-drag, and after the wheel has zoomed about the pointer."""
    moved = camera.panned(*signals.pan)
    zoom = min(max(view.zoom * _ZOOM_PER_NOTCH ** min(max(signals.ui.wheel, -50), 50), _ZOOMS[0]), _ZOOMS[1])
    if signals.ui.pointer:
        moved = moved.zoomed(zoom / view.zoom, signals.ui.pointer)
    (x, y), (x_before, y_before) = moved.center, camera.center
    return View(view.pan_x + x - x_before, view.pan_y + y - y_before, zoom)


def _grip_at(session: Session, camera: Camera, pointer: Point) -> dict[str, float] | None:
    grip = find_grip(session.scene.grips, session.read(), camera.to_world(pointer), _REACH / camera.scale)
    return grip if grip and (not session.referee or session.referee.allows_grip(grip["@grip"])) else None
