"""A stroke of the mouse, on its way to becoming a wire."""

import math

import numpy as np

from sandbox import Stage, draw

theme = draw.theme

_SPACING = 3  # pixels between points


class Sketch:
    def __init__(self) -> None:
        self.points: list[draw.Point] = []  # in the world

    def follow(self, stage: Stage, pad: draw.Rect) -> list[draw.Point] | None:
        """Gather a stroke that begins inside `pad`. Returns it once, when the button comes up."""
        ui, camera = stage.ui, stage.camera
        response = ui.interact("sketch", pad, "draw", focusable=False)
        if response.pressed or not response.held:
            self.points = []
        if not response.held:
            return None
        if (pointer := ui.input.pointer) and camera.viewport.contains(pointer):
            last = camera.to_screen(self.points[-1]) if self.points else (math.inf, 0)
            if math.dist(pointer, last) >= _SPACING:
                self.points.append(camera.to_world(pointer))
        if not ui.input.released:
            return None
        stroke, self.points, ui.focus = self.points, [], None  # the keys are the game's again
        return stroke

    def show(self, stage: Stage, *, closed: bool) -> None:
        """If `closed`, dashes show how its ends will be joined."""
        if not self.points:
            return
        canvas, points = stage.canvas, stage.camera.to_screen(np.array(self.points))
        first, last = (stage.camera.to_screen(self.points[end]) for end in (0, -1))
        if closed:
            canvas.line(last, first, draw.Stroke(theme.HERO.faded(0.6), 1.5, (3, 7)))
            canvas.circle(first, 8, stroke=draw.Stroke(theme.HERO, 1.6))
        canvas.polyline(points, draw.Stroke(theme.HERO, 4))
        draw.glow(canvas, last, 36)
        canvas.circle(last, 4, theme.WHITE)


def wants_out(stage: Stage) -> bool:
    """Whether Esc was pressed. The sketch holds the focus meanwhile, or Esc would leave the scene."""
    stage.ui.focus = "sketch"
    return "escape" in stage.ui.input.keys
