"""The stage while building: the setting, the ghosts, the machine, and the marks on it."""

import math
from collections.abc import Sequence

from sandbox.app.screens.workshop import marks
from sandbox.app.screens.workshop.bench import Bench
from sandbox.app.screens.workshop.builder import Builder
from sandbox.app.screens.workshop.footprints import Footprints
from sandbox.app.screens.workshop.forecast import Forecast
from sandbox.app.screens.workshop.tools.catalogue import PAN
from sandbox.app.screens.workshop.tools.handles import handles
from sandbox.core.values import Floats
from sandbox.graphics import theme
from sandbox.graphics.camera import Camera
from sandbox.graphics.canvas import Point, Stroke
from sandbox.graphics.widgets import Ui
from sandbox.view.machine.drawing import MachineDrawing
from sandbox.view.settings import Settings

_RING_REACH = 16  # pixels


class Picture:
    def __init__(self, builder: Builder, settings: Settings) -> None:
        self._builder, self._settings = builder, settings
        self.last_run: Sequence[Floats] = ()  # its paths
        self._drawing = MachineDrawing(builder.footprints(builder.shown).resolved)
        self._troubles: tuple[Footprints | None, float, list[tuple[Point, str]]] = (None, 0, [])

    @property
    def drawing(self) -> MachineDrawing:
        """That of the machine as it is shown."""
        resolved = self._builder.footprints(self._builder.shown).resolved
        if self._drawing.resolved is not resolved:
            self._drawing = MachineDrawing(resolved)
        return self._drawing

    def draw_behind(self, ui: Ui, camera: Camera, forecast: Forecast | None) -> None:
        canvas, drawing = ui.canvas, self.drawing
        drawing.draw_setting(canvas, camera)
        marks.draw_grid(canvas, camera, drawing.resolved.machine.floor, self._settings)
        marks.draw_anchor_regions(canvas, camera, self._builder.history.rules)
        for path in self.last_run if forecast else ():
            canvas.polyline(camera.to_screen(path), Stroke(theme.MUTED.faded(0.6), 1.3))
        if forecast:
            forecast.draw(canvas, camera)

    def draw(self, ui: Ui, camera: Camera, pointer: Point | None) -> None:
        """`pointer` is None unless it is on the stage."""
        canvas, builder = ui.canvas, self._builder
        bench, gesture, tool = builder.bench(camera), builder.gesture, builder.tray.tool
        at = camera.to_world(pointer) if pointer and not gesture else None
        handle = builder.handle_at(bench, at) if at else None
        under = bench.under(at)[:1] if at and not (handle or tool.snaps or tool is PAN) else []
        for name in under:
            marks.draw_halo(canvas, camera, bench.footprints.of(name), theme.TEXT.faded(0.55))
        for name in bench.selection:
            marks.draw_halo(canvas, camera, bench.footprints.of(name), theme.HERO)
        self.drawing.draw(canvas, camera)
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

    def _draw_troubles(self, ui: Ui, camera: Camera, bench: Bench, pointer: Point | None) -> None:
        if self._troubles[:2] != (bench.footprints, camera.scale):
            self._troubles = bench.footprints, camera.scale, marks.troubles(bench.footprints, camera.scale)
        said = False
        for place, words in self._troubles[2]:
            x, y = camera.to_screen(place)
            marks.draw_ring(ui.canvas, (x, y))
            if pointer and not said and math.dist(pointer, (x, y)) < _RING_REACH:
                marks.draw_tag(ui.canvas, (x, y + 34), words, theme.ERROR)
                said = True
