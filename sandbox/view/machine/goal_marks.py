"""Where a puzzle wants something to get to, or to stay."""

import math

from sandbox.graphics import theme
from sandbox.graphics.camera import Camera
from sandbox.graphics.canvas import Canvas, Point, Stroke
from sandbox.machines.geometry import to_world
from sandbox.machines.parts import Part
from sandbox.machines.resolve import Resolved
from sandbox.machines.solids import whole_solid
from sandbox.view.machine.ground import Ground

_PEN = Stroke(theme.GOAL, 1.6, (7, 6))
_REACH = 0.3  # of the view's height, that a line runs to each side of what has to cross it


def draw_goal(canvas: Canvas, camera: Camera, resolved: Resolved, ground: Ground) -> None:
    """A flag on each line that must be crossed, and a faint pair of lines round what must not stray."""
    if not (puzzle := resolved.machine.puzzle):
        return
    left, bottom, right, top = puzzle.framing
    reach = _REACH * (top - bottom)
    for need in puzzle.needs:
        if not need.of:
            continue
        x, underside = _stance_of(resolved, need.of)
        if need.always:
            for level in need.y if need.y and all(map(math.isfinite, need.y)) else ():
                ends = camera.to_screen((left, level)), camera.to_screen((right, level))
                canvas.line(*ends, Stroke(theme.GOAL.faded(0.4)))
            continue
        for line in filter(math.isfinite, need.x or ()):
            surface = ground.below((line, top - reach))
            foot = bottom if surface is None else max(surface, bottom)
            _draw_flag(canvas, camera, (line, foot), (line, max(top - reach, foot + reach)))
        low, high = need.y or (-math.inf, math.inf)
        for line in filter(math.isfinite, (low - underside, high)):  # what rises has to clear its line
            _draw_flag(canvas, camera, (x + reach, line), (x - reach, line))


def _stance_of(resolved: Resolved, marker: str) -> tuple[float, float]:
    """The x at which a part or a point starts, and how far it reaches below its centre."""
    item = resolved.machine.named[marker]
    if not isinstance(item, Part):
        return resolved.machine.place(marker)[0], 0
    solid = whole_solid(resolved.machine, item)
    lowest = min(to_world(corner, (0, 0), solid.body.angle)[1] for corner in solid.outline)
    return solid.body.position[0], solid.radius - lowest


def _draw_flag(canvas: Canvas, camera: Camera, start: Point, end: Point) -> None:
    x, y = camera.to_screen(end)
    size = min(math.dist(start, end) * camera.scale / 5, 22)
    canvas.line(camera.to_screen(start), (x, y), _PEN)
    canvas.line((x, y), (x, y - size), Stroke(theme.GOAL, 1.6))
    canvas.polygon([(x, y - size), (x + 0.8 * size, y - 0.72 * size), (x, y - 0.44 * size)], theme.GOAL)
