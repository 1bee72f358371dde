"""The pointer on the stage: taking hold of things, and moving the camera."""

from sandbox.app.input import FrameInput
from sandbox.graphics import theme
from sandbox.graphics.camera import Camera
from sandbox.graphics.canvas import Point, Stroke
from sandbox.play.frame import Frame
from sandbox.play.picking import find_grip
from sandbox.play.timeline import View
from sandbox.view.stage import Stage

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

    def update(self, frame: Frame, camera: Camera, inputs: FrameInput, is_on_stage: bool) -> None:
        pointer = inputs.ui.pointer
        if pointer is None or not inputs.ui.down:
            self.let_go()
        if pointer is None:
            return
        if is_on_stage and (inputs.ui.pressed or not inputs.ui.down):
            self._hovered = _grip_at(frame, camera, pointer)
        if inputs.ui.pressed and self._hovered:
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
            name = stage.frame.scene.schema.grips[int(self._hovered["@grip"]) - 1]
            has_extent = self._hovered["@grip_x"] or self._hovered["@grip_y"]
            at, radius = (pointer, 15) if has_extent else (stage.at(name), _REACH)
            stage.canvas.circle(at, radius, theme.TEXT.faded(0.07), Stroke(theme.TEXT.faded(0.55), 1.5))


def moved_view(view: View, camera: Camera, inputs: FrameInput) -> View:
    """The view after a right-drag, and after the wheel has zoomed about the pointer."""
    moved = camera.panned(*inputs.pan)
    zoom = zoom_by(view, _ZOOM_PER_NOTCH ** min(max(inputs.ui.wheel, -50), 50))
    if inputs.ui.pointer:
        moved = moved.zoomed(zoom / view.zoom, inputs.ui.pointer)
    (x, y), (x_before, y_before) = moved.center, camera.center
    return View(view.pan_x + x - x_before, view.pan_y + y - y_before, zoom)


def zoom_by(view: View, factor: float) -> float:
    return min(max(view.zoom * factor, _ZOOMS[0]), _ZOOMS[1])


def _grip_at(frame: Frame, camera: Camera, pointer: Point) -> dict[str, float] | None:
    grip = find_grip(frame.scene.schema.grips, frame.exact, camera.to_world(pointer), _REACH / camera.scale)
    referee = frame.session.referee
    return grip if grip and (not referee or referee.allows_grip(grip["@grip"])) else None
