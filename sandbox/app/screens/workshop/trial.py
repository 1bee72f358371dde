"""A run of the design: the play screen, seen from where the machine was built, with its panel put away."""

import math
from collections.abc import Sequence
from dataclasses import replace

from sandbox.app.context import AppContext
from sandbox.app.input import FrameInput
from sandbox.app.requests import Action, Request
from sandbox.app.screens.layout import ScreenLayout
from sandbox.app.screens.play.grabbing import zoom_by
from sandbox.app.screens.play.screen import PlayScreen
from sandbox.app.screens.workshop.chrome import RUN_WIDTH
from sandbox.app.screens.workshop.foresight import traced
from sandbox.app.screens.workshop.marks import draw_tag
from sandbox.app.screens.workshop.requests import Order
from sandbox.app.screens.workshop.viewpoint import ZOOM_STEP, Viewpoint
from sandbox.core.values import Floats
from sandbox.graphics.camera import Camera
from sandbox.graphics.canvas import Canvas, Rect
from sandbox.graphics.widgets import Ui
from sandbox.machines import mechanism
from sandbox.machines.placement import Placement
from sandbox.machines.playable import MachinePlayable
from sandbox.play.frame import Frame
from sandbox.play.session import Session
from sandbox.play.timeline import View
from sandbox.view.machine.drawing import MachineDrawing
from sandbox.view.machine.readout import Readout
from sandbox.view.machine.stress import anchors_of

ZOOM_NOTCHES = 2  # for a press of a zoom button
_KEPT_SECONDS = 20  # of a run's paths, to be shown while building
_LOAD_REACH = 16  # pixels
_KEYS = {"left_right": "← →", "up_down": "↑ ↓", "left": "←", "right": "→", "up": "↑", "down": "↓"}


class Trial(PlayScreen):
    def __init__(
        self, session: Session, context: AppContext, drawing: MachineDrawing, home: Viewpoint
    ) -> None:
        super().__init__(session, context)
        assert isinstance(session.scene, MachinePlayable)
        context.progress.record_visit(session.scene.name)  # so that it does not ask to be dragged
        self.view_state = replace(self.view_state, has_panel=False)
        self._drawing, self._machine = drawing, session.scene.machine
        self._home = self._viewpoint = home
        self._readout = Readout(drawing.resolved.mechanism, session.read().rows)
        self._follows: bool | None = None
        self._is_panning = False

    @property
    def offers_workshop(self) -> bool:
        return False

    def layout(self, canvas: Canvas) -> ScreenLayout:
        stage, panel, bar = super().layout(canvas)
        return ScreenLayout(stage, panel, bar._replace(x=RUN_WIDTH - 12, width=bar.width - RUN_WIDTH + 12))

    def aim(self, frame: Frame, viewport: Rect, clear: Rect) -> Camera:
        camera, view = self._viewpoint.camera(viewport), frame.session.view
        return Camera(
            viewport, (camera.center[0] + view.pan_x, camera.center[1] + view.pan_y), camera.scale * view.zoom
        )

    def key_hints(self) -> Sequence[tuple[str, str]]:
        controls = self._drawing.resolved.mechanism.controls
        works = [(_KEYS[name], "Drive") if name in _KEYS else ("Enter", "Release") for name in controls]
        return [("Space", "Build"), *works, ("Drag", "Pull"), ("Backspace", "Rewind")]

    def serve(self, request: Request) -> bool:
        view = self.session.view
        match request:
            case Order.ZOOM_IN | Order.ZOOM_OUT:
                factor = ZOOM_STEP ** (ZOOM_NOTCHES if request is Order.ZOOM_IN else -ZOOM_NOTCHES)
                self.session.view = view._replace(zoom=zoom_by(view, factor))
            case Order.FIT | Action.RECENTER:
                self.session.view, self._follows = View(), True
            case _:
                return super().serve(request)
        return True

    def update(self, ui: Ui, inputs: FrameInput, seconds: float) -> None:
        """Space is the workshop's, and a drag that takes hold of nothing pans."""
        pointer, before = inputs.ui.pointer, ui.input.pointer
        self._is_panning &= inputs.ui.down
        if self._is_panning and pointer and before:
            inputs = replace(inputs, pan=(pointer[0] - before[0], pointer[1] - before[1]))
        presses = tuple(key for key in inputs.presses if key != "space")
        super().update(ui, replace(inputs, presses=presses, held=inputs.held - {"space"}), seconds)
        is_holding = bool(self.session.engine.fields(self.session.state)["@grip"])
        self._is_panning |= inputs.ui.pressed and not is_holding and not ui.wants_pointer(pointer)
        if self.camera and not is_holding:
            self._follow_machine(self.camera.viewport, math.inf if self.playback.is_paused else seconds)

    def draw_cues(self, ui: Ui) -> None:
        """With the true load in the joint that is pointed at."""
        super().draw_cues(ui)
        pointer = ui.input.pointer
        if not (self.camera and pointer) or self.context.dialog or ui.input.down or ui.wants_pointer(pointer):
            return
        if load := self._load_at(self.camera, self.camera.to_world(pointer)):
            draw_tag(ui.canvas, (pointer[0], pointer[1] - 28), load)

    def paths(self) -> list[Floats]:
        """Where the traced things have been, or with none the part that has gone furthest."""
        frame, drawing = Frame(self.session), self._drawing
        travel = self._readout.snapshot(frame.exact).poses[:, :2] - drawing.start.poses[:, :2]
        furthest = drawing.resolved.mechanism.bodies[int((travel**2).sum(axis=1).argmax())].name
        names = traced(self._machine) or [furthest]
        past = frame.past_of(tuple(f"{name}.{axis}" for name in names for axis in "xy"), _KEPT_SECONDS, 600)
        return [past.points(name) for name in names]

    def should_follow(self, sees_all: bool) -> bool:
        """Whether the view keeps up with the machine. It does unless the player had zoomed in on a part."""
        return sees_all

    def _follow_machine(self, viewport: Rect, seconds: float) -> None:
        if self._follows is None:
            left, bottom, right, top = self._home.camera(viewport).visible
            box = self._drawing.bounds(self._drawing.start.poses)
            sees_all = left <= box[0] and bottom <= box[1] and right >= box[2] and top >= box[3]
            self._follows = self.should_follow(sees_all)
        if self._follows and seconds > 0:
            frame, floor = self.playback.frame(), self._machine.floor
            left, bottom, right, top = self.look_host.ask(lambda look: look.calm_framing(frame))
            box = left, bottom if floor is None else max(bottom, floor), right, top
            self._viewpoint = self._viewpoint.following(box, viewport, self._home, seconds)

    def _load_at(self, camera: Camera, at: tuple[float, float]) -> str:
        """Where several parts share a pin, it is the greatest of their loads."""
        built = self._drawing.resolved.mechanism
        snapshot = self._readout.snapshot(self.playback.frame().exact)
        placement, loads = Placement(built, snapshot.poses), []
        for joint, is_intact, force in zip(
            built.joints, snapshot.intact, snapshot.forces.tolist(), strict=True
        ):
            if is_intact and (anchors := anchors_of(joint)):
                ends = [
                    placement.carried(body, place)
                    for body, place in zip((joint.a, joint.b), anchors, strict=True)
                ]
                ends = ends if isinstance(joint, mechanism.Link) else ends[1:]
                if min(abs(end - complex(*at)) for end in ends) * camera.scale < _LOAD_REACH:
                    loads.append(math.hypot(*force))
        return f"Load {self.context.settings.text(max(loads), 'N')}" if loads else ""
