"""The stage while building: the setting, the ghosts, the machine, and the marks on it."""

import math
from collections.abc import Callable, Mapping, Sequence

from sandbox.app.screens.workshop import layers, marks
from sandbox.app.screens.workshop.bench import Bench
from sandbox.app.screens.workshop.builder import Builder
from sandbox.app.screens.workshop.footprints import Footprints
from sandbox.app.screens.workshop.forecast import Forecast
from sandbox.app.screens.workshop.gesture import Gesture
from sandbox.app.screens.workshop.tools.catalogue import PAN
from sandbox.app.screens.workshop.tools.handles import handles
from sandbox.app.screens.workshop.troubles import troubles
from sandbox.core.values import Floats
from sandbox.graphics import theme
from sandbox.graphics.camera import Camera
from sandbox.graphics.canvas import Canvas, Point, Rect, Stroke
from sandbox.graphics.theme import Color
from sandbox.graphics.widgets import Ui
from sandbox.machines.parts import Part
from sandbox.machines.resolve import resolve
from sandbox.machines.settings import Result
from sandbox.view.machine.drawing import MachineDrawing
from sandbox.view.settings import Settings

_RING_REACH = 16  # pixels
_MOST_REDRAWN = 16  # bodies. The picture of a larger machine is kept, and only what changes is drawn again
_HALO = 18  # pixels by which one stands out, at most


class Picture:
    def __init__(
        self, builder: Builder, settings: Settings, scenery: Callable[[Canvas, Camera], None]
    ) -> None:
        """`scenery` draws between the setting and the machine."""
        self._builder, self._settings, self._scenery = builder, settings, scenery
        self.last_run: Sequence[Floats] = ()  # its paths
        self._drawing = MachineDrawing(builder.footprints(builder.shown).resolved)
        self._still: tuple[Gesture, frozenset[str], MachineDrawing] | None = None  # without those names
        self._troubles: tuple[Footprints | None, float, list[tuple[Point, str]]] = (None, 0, [])

    @property
    def is_large(self) -> bool:
        return len(self._builder.history.machine.all(Part)) > _MOST_REDRAWN

    @property
    def drawing(self) -> MachineDrawing:
        """That of the machine as it is shown."""
        resolved = self._builder.footprints(self._builder.shown).resolved
        if self._drawing.resolved is not resolved:
            self._drawing = MachineDrawing(resolved)
        return self._drawing

    def draw(self, ui: Ui, camera: Camera, pointer: Point | None, forecast: Forecast | None) -> None:
        """`pointer` is None unless it is on the stage."""
        canvas, builder = ui.canvas, self._builder
        gesture, tool = builder.gesture, builder.tray.tool
        if gesture and self.is_large and builder.shown is not builder.history.machine:
            self._draw_in_layers(canvas, camera, gesture)
            self._draw_forecast(canvas, camera, forecast)
            if pointer:
                marks.draw_gesture(canvas, camera, gesture, pointer, self._settings)
            return
        bench = builder.bench(camera)
        at = camera.to_world(pointer) if pointer and not gesture else None
        handle = builder.handle_at(bench, at) if at else None
        under = bench.under(at)[:1] if at and not (handle or tool.snaps or tool is PAN) else []
        halos = dict.fromkeys(under, theme.TEXT.faded(0.55)) | dict.fromkeys(bench.selection, theme.HERO)
        self._draw_whole(canvas, camera, bench.footprints, halos, forecast)
        marks.draw_ends(canvas, camera, bench.footprints)
        marks.draw_masses(canvas, camera, bench.footprints, self._settings)
        for each in handles(bench):
            if not gesture or each.look in ("arrow", "ghost"):
                marks.draw_handle(canvas, camera, each, is_lit=bool(handle and each.at == handle.at))
        if gesture and pointer:
            marks.draw_gesture(canvas, camera, gesture, pointer, self._settings)
        if not gesture:
            self._draw_troubles(ui, camera, bench, pointer)
        if handle:
            x, y = camera.to_screen(handle.at)
            marks.draw_tag(canvas, (x, y - 26), handle.tip)
        elif at and tool.snaps:
            snap = bench.snapper().snap(at)
            marks.draw_snap(canvas, camera, snap, has_words=snap.kind == "ground" and tool.name == "bar")
        if pointer:
            ui.cursor = (
                "hand" if handle or under else "move" if tool is PAN else "draw" if tool.snaps else "arrow"
            )

    def _draw_whole(
        self,
        canvas: Canvas,
        camera: Camera,
        footprints: Footprints,
        halos: Mapping[str, Color],
        forecast: Forecast | None,
    ) -> None:
        """Of a large machine, only the patch that has halos is drawn afresh, and its ghosts lie on top."""

        def paint(behind: Forecast | None) -> None:
            self._draw_setting(canvas, camera, self.drawing)
            self._draw_forecast(canvas, camera, behind)
            for name, color in halos.items():
                marks.draw_halo(canvas, camera, footprints.of(name), color)
            self.drawing.draw(canvas, camera)

        if not self.is_large:
            paint(forecast)
            return
        self._draw_kept(canvas, camera, self.drawing)
        if box := footprints.box(halos):
            (left, bottom), (right, top) = camera.to_screen(box[:2]), camera.to_screen(box[2:])
            with canvas.clip(Rect(left, top, right - left, bottom - top).inset(-_HALO)):
                paint(None)
        self._draw_forecast(canvas, camera, forecast)

    def _draw_in_layers(self, canvas: Canvas, camera: Camera, gesture: Gesture) -> None:
        """What has once moved stays out of the still layer, so that this is seldom made again."""
        design, proposed = self._builder.history.machine, gesture.proposal.machine
        moved = self._still[1] if self._still and self._still[0] is gesture else frozenset[str]()
        moving = layers.moving_in(design, proposed, moved)
        if not self._still or self._still[:2] != (gesture, moving):
            self._still = gesture, moving, MachineDrawing(resolve(layers.still_part(design, moving)))
            self._still[2].gauge = self._drawing.gauge
        self._draw_kept(canvas, camera, self._still[2])
        front = MachineDrawing(resolve(layers.moving_part(proposed, moving)))
        front.gauge, footprints = self._drawing.gauge, Footprints(front.resolved)
        front.ground.draw_terrain(canvas, camera)
        front.draw(canvas, camera)
        marks.draw_ends(canvas, camera, footprints)
        marks.draw_masses(canvas, camera, footprints, self._settings)

    def _draw_kept(self, canvas: Canvas, camera: Camera, drawing: MachineDrawing) -> None:
        def paint() -> None:
            self._draw_setting(canvas, camera, drawing)
            drawing.draw(canvas, camera)

        canvas.held("the bench", (drawing, camera, self._settings.imperial), camera.viewport, paint)

    def _draw_setting(self, canvas: Canvas, camera: Camera, drawing: MachineDrawing) -> None:
        machine = drawing.resolved.machine
        drawing.draw_setting(canvas, camera)
        marks.draw_grid(canvas, camera, machine.floor, self._settings)
        if machine.floor is not None and any(each.measure == "range" for each in machine.all(Result)):
            marks.draw_range_marks(canvas, camera, machine.floor, self._settings)
        marks.draw_anchor_regions(canvas, camera, self._builder.history.rules)
        self._scenery(canvas, camera)

    def _draw_forecast(self, canvas: Canvas, camera: Camera, forecast: Forecast | None) -> None:
        if not forecast:
            return
        for path in self.last_run:
            canvas.polyline(camera.to_screen(path), Stroke(theme.MUTED.faded(0.6), 1.3))
        forecast.draw(canvas, camera)

    def _draw_troubles(self, ui: Ui, camera: Camera, bench: Bench, pointer: Point | None) -> None:
        if self._troubles[:2] != (bench.footprints, camera.scale):
            self._troubles = bench.footprints, camera.scale, troubles(bench.footprints, camera.scale)
        said = False
        for place, words in self._troubles[2]:
            x, y = camera.to_screen(place)
            marks.draw_ring(ui.canvas, (x, y))
            if pointer and not said and math.dist(pointer, (x, y)) < _RING_REACH:
                marks.draw_tag(ui.canvas, (x, y + 34), words, theme.ERROR)
                said = True
