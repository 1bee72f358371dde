"""Lengths on the stage: a labelled grid, and a ruler with two ends to drag."""

import math
from dataclasses import dataclass
from typing import Self

from sandbox.graphics import theme
from sandbox.graphics.canvas import Point, Rect, Stroke
from sandbox.graphics.shapes import along
from sandbox.graphics.text import label
from sandbox.graphics.ticks import linear_ticks, nice_step
from sandbox.units import display_unit
from sandbox.view.stage import Stage

_GRID_SPACING = 64  # pixels, at the least
_MOST_NOTCHES = 400


def draw_grid(stage: Stage, clear: Rect) -> None:
    """The numbers run along the left and lower edges of `clear`."""
    canvas, camera, view = stage.canvas, stage.camera, stage.camera.viewport
    unit = display_unit("m", stage.settings.imperial)
    left, bottom, right, top = (edge / unit.factor for edge in camera.visible)
    style = theme.TICK.colored(theme.SUBTITLE.color)
    for value, words in linear_ticks(left, right, view.width / _GRID_SPACING):
        x = round(camera.to_screen((value * unit.factor, 0))[0])
        canvas.rect(Rect(x, view.y, 1, view.height), theme.STEEL_LIGHT.faded(0.2 if value else 0.55))
        if clear.x + 16 < x < clear.right - 16:
            canvas.text(f"{words} {unit.symbol}", (x + 4, clear.bottom - 2), style)
    for value, words in linear_ticks(bottom, top, view.height / _GRID_SPACING):
        y = round(camera.to_screen((0, value * unit.factor))[1])
        canvas.rect(Rect(view.x, y, view.width, 1), theme.STEEL_LIGHT.faded(0.2 if value else 0.55))
        if clear.y + 16 < y < clear.bottom - 16:
            canvas.text(f"{words} {unit.symbol}", (view.x + 8, y - 4), style)


@dataclass(frozen=True)
class Ruler:
    """Its ends are points of the world, so it keeps its reading as the camera moves."""

    ends: tuple[Point, Point]

    @classmethod
    def laid_on(cls, stage: Stage) -> Self:
        view = stage.camera.viewport
        places = ((view.x + share * view.width, view.y + 0.78 * view.height) for share in (0.35, 0.65))
        start, end = map(stage.camera.to_world, places)
        return cls((start, end))

    def draw(self, stage: Stage) -> "Ruler":
        """Returns the ruler as the player has now moved it."""
        canvas = stage.canvas
        ends, is_lit = zip(*(self._drag(stage, number) for number in range(2)), strict=True)
        start, end = (stage.camera.to_screen(each) for each in ends)
        self._draw_scale(stage, start, end)
        for at, lit in zip((start, end), is_lit, strict=True):
            color = theme.HERO if lit else theme.TEXT
            canvas.circle(at, 9, color.faded(0.14), Stroke(color, 1.5))
            canvas.circle(at, 1.6, color)
        (x, y), (far_x, far_y) = ends
        slope = math.degrees(math.atan2(abs(far_y - y), abs(far_x - x)))
        words = f"{stage.text(math.dist(*ends), 'm', 4)} at {slope:.1f}°"
        middle = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2 - 22)
        tag = Rect.around(middle, canvas.measure(words, theme.VALUE) + 18, 24)
        canvas.rect(tag, theme.INK.faded(0.85), Stroke(theme.LINE), 7)
        label(canvas, words, tag, theme.VALUE, "center")
        return Ruler(ends)

    def _drag(self, stage: Stage, number: int) -> tuple[Point, bool]:
        """Where the pointer or the arrow keys put an end, and whether it is in use."""
        ui, view = stage.ui, stage.camera.viewport.inset(6)
        place = self.ends[number]
        x, y = stage.camera.to_screen(place)
        response = ui.interact(("ruler", number), Rect.around((x, y), 26, 26), "move")
        count = response.keys.count
        if response.held and ui.input.pointer:
            x, y = ui.input.pointer
        if response.held or response.keys:
            x, y = x + 4 * (count("right") - count("left")), y + 4 * (count("down") - count("up"))
            inside = min(max(x, view.x), view.right), min(max(y, view.y), view.bottom)
            place = stage.camera.to_world(inside)
        return place, response.hovered or response.held or response.focused

    def _draw_scale(self, stage: Stage, start: Point, end: Point) -> None:
        canvas, length = stage.canvas, math.dist(start, end)
        per_unit = stage.camera.scale * display_unit("m", stage.settings.imperial).factor
        spacing = per_unit * nice_step(8 / per_unit)
        with along(canvas, start, end):
            canvas.rect(Rect(0, 0, length, 14), theme.TEXT.faded(0.1))
            canvas.line((0, 0), (length, 0), Stroke(theme.TEXT, 1.5))
            for notch in range(min(int(length / spacing) + 1, _MOST_NOTCHES)):
                canvas.rect(Rect(notch * spacing - 0.5, 0, 1, 5 if notch % 5 else 10), theme.TEXT.faded(0.8))
