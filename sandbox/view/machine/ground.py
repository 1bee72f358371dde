"""What stands still round a machine: its setting, its terrain, and the frames that hold up its anchors."""

import functools
import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sandbox.core.values import Floats
from sandbox.graphics import shapes, theme
from sandbox.graphics.backdrop import backdrop
from sandbox.graphics.camera import Camera
from sandbox.graphics.canvas import Canvas, Point, Stroke
from sandbox.graphics.landscape import LIGHTS, Hour, landscape
from sandbox.machines.geometry import Polygon, convex_hull, distance_to_segment, edges_of, simple_polygon
from sandbox.machines.machine import Machine
from sandbox.machines.parts import Terrain
from sandbox.view.machine import slabs
from sandbox.view.machine.finishes import EDGE, FINISHES, IRON, Finish

_TIMBER = FINISHES["timber"].shaded().shaded()
_SPLAY = 0.3  # how far out a trestle's foot is, for its height
_TALLEST = 250  # gauges: an anchor any higher is left to hang in the air
_COURSE, _LEAST_COURSE = 0.3, 6  # the height of a row of stones in metres, and the fewest pixels to draw it
_MOST_STONES = 600  # in one wall: a larger one is left plain


class Frames(NamedTuple):
    beams: list[tuple[Point, Point]]  # in threes: two legs and a tie
    hung: set[Point]  # the anchors that are under a gantry


def hour_of(machine: Machine) -> Hour | None:
    """By default it is out of doors if it has anything to stand on, and otherwise on the dark stage: None."""
    if machine.setting == "auto":
        return "dusk" if machine.floor is not None or machine.all(Terrain) else None
    return None if machine.setting == "workshop" else machine.setting


class Ground:
    """The setting and the terrain of one machine."""

    def __init__(self, machine: Machine) -> None:
        self._floor = machine.floor
        self._terrain = [
            (each, simple_polygon(each.points) or convex_hull(each.points)) for each in machine.all(Terrain)
        ]
        self.hour = hour_of(machine)
        tops = [max(y for _, y in outline) + each.radius for each, outline in self._terrain]
        self.horizon = (
            machine.floor if machine.floor is not None else min(self._surface(), default=min(tops, default=0))
        )

    def _surface(self) -> list[float]:
        """The heights of the corners of the terrain's upper faces."""
        return [
            y + each.radius
            for each, outline in self._terrain
            for edge in _upper_edges(outline)
            for _, y in edge
        ]

    def below(self, point: Point) -> float | None:
        """The height of the first ground that lies under a point."""
        x, y = point
        levels = [] if self._floor is None else [self._floor]
        for each, outline in self._terrain:
            for (x1, y1), (x2, y2) in _upper_edges(outline):
                if x2 <= x <= x1:
                    levels.append(y1 + (x - x1) / (x2 - x1) * (y2 - y1) + each.radius)
        return max((level for level in levels if level <= y + 1e-9), default=None)

    def is_built_over(self, point: Point, reach: float) -> bool:
        """Whether terrain that faces down, as a beam does, is within reach above a point."""
        return any(
            start[0] <= point[0] <= end[0] and distance_to_segment(point, start, end) <= reach + each.radius
            for each, outline in self._terrain
            for start, end in edges_of(outline)
            if start[0] < end[0] and max(start[1], end[1]) >= point[1]
        )

    def is_walled(self, point: Point, reach: float) -> bool:
        """Whether an upright face of the terrain is within reach of a point."""
        return any(
            start[0] == end[0] and distance_to_segment(point, start, end) <= reach
            for _, outline in self._terrain
            for start, end in edges_of(outline)
        )

    def draw_setting(self, canvas: Canvas, camera: Camera) -> None:
        if self.hour:
            landscape(canvas, camera, self.horizon, self.hour)
            return
        backdrop(canvas, camera)
        if self._floor is not None:
            view, level = camera.viewport, camera.to_screen((0, self._floor))[1]
            canvas.rect(view.intersection(view._replace(y=max(level, view.y))), theme.PANEL)
            canvas.line((view.x, level), (view.right, level), Stroke(theme.STEEL_LIGHT, 1.5))

    def draw_terrain(self, canvas: Canvas, camera: Camera) -> None:
        """What is sunk in the floor is hidden."""
        view = camera.viewport
        level = view.bottom if self._floor is None else camera.to_screen((0, self._floor))[1] + 1
        with canvas.clip(view._replace(height=min(max(level - view.y, 0), view.height))):
            self._draw_pieces(canvas, camera)

    def _draw_pieces(self, canvas: Canvas, camera: Camera) -> None:
        """Earth has the colour of the soil, so that a hill grows out of the floor."""
        light = LIGHTS[self.hour] if self.hour else None
        earth = Finish(theme.STEEL_LIGHT, theme.RAISED, theme.PANEL)
        if light:
            earth = Finish(
                light.soil.mix(light.sky[4], 0.7), light.soil.mix(light.hills[2], 0.45), light.soil
            )
        for each, outline in self._terrain:
            finish = FINISHES[each.material].shaded() if each.material else earth
            points, width = [camera.to_screen(point) for point in outline], 2 * each.radius * camera.scale
            closed = [*points, points[0]]
            if each.material and len(points) > 2:
                is_wall = each.material == "stone" and _COURSE * camera.scale > _LEAST_COURSE
                slabs.plate(canvas, points, width / 2, each.material, finish)
                if is_wall and len(mortar := _mortar(outline)):
                    canvas.polyline(camera.to_screen(mortar), Stroke(theme.INK.faded(0.22)))
                continue
            if each.material or width:
                canvas.polyline(closed, Stroke(theme.INK, width + 2 * EDGE + 1.5))
                canvas.polyline(closed, Stroke(finish.light, width + 1.5))
                canvas.polygon(points, finish.base, Stroke(finish.base, width - 1.5) if width > 1.5 else None)
                continue
            canvas.polygon(points, finish.dark)
            for start, end in _upper_edges(outline):
                (x1, y1), (x2, y2) = camera.to_screen(start), camera.to_screen(end)
                canvas.polygon([(x1, y1), (x2, y2), (x2, y2 + 6), (x1, y1 + 6)], finish.base)
                canvas.line((x1, y1), (x2, y2), Stroke(finish.light, 1.4))

    def frames(self, anchors: Sequence[Point], gauge: float, headroom: float = 0) -> Frames:
        """What holds up some anchors: a trestle for one, and a gantry `headroom` over several in a row."""
        beams, hung = [], set()
        for y, level in itertools.groupby(sorted(anchors, key=lambda at: at[::-1]), lambda at: at[1]):
            places = [x for x, _ in level]
            is_row = len(places) > 1
            overhang, top = 4 * gauge * is_row, y + headroom * is_row
            left = self._leg((places[0] - overhang, top), -1, gauge)
            right = self._leg((places[-1] + overhang, top), 1, gauge)
            if left and right and is_row:
                beams += [left, right, (left[0], right[0])]
                hung |= {(x, y) for x in places}
            elif left and right:
                beams += [left, right, (_part_way(*left), _part_way(*right))]
        return Frames(beams, hung)

    def _leg(self, top: Point, side: int, gauge: float) -> tuple[Point, Point] | None:
        level = self.below(top)
        if level is None or not 5 * gauge < top[1] - level < _TALLEST * gauge:
            return None
        x = top[0] + side * _SPLAY * (top[1] - level)
        foot = self.below((x, top[1]))
        return (top, (x, foot)) if foot is not None else (top, (top[0], level))


def draw_frames(canvas: Canvas, camera: Camera, beams: Sequence[tuple[Point, Point]], size: float) -> None:
    """In deep shade, since nothing can hit them."""
    for beam in beams:
        start, end = map(camera.to_screen, beam)
        with shapes.along(canvas, start, end):
            length = math.dist(start, end)
            for color, width in ((theme.INK, 2 * size + 2 * EDGE), (_TIMBER.base, 2 * size)):
                canvas.line((0, 0), (length, 0), Stroke(color, width, round_caps=False))
            canvas.line((0.1 * length, 0.3 * size), (0.7 * length, 0.3 * size), Stroke(_TIMBER.dark, 0.8))
    for beam in beams[2::3]:
        for end in beam:
            canvas.circle(camera.to_screen(end), 0.45 * size, IRON)


@functools.lru_cache(64)
def _mortar(outline: Polygon) -> Floats:
    """The joints of a wall that is laid in running bond, as lines with NaN between them."""
    (left, right), (bottom, top) = ((min(axis), max(axis)) for axis in zip(*outline, strict=True))
    lines: list[Point] = []
    if (right - left + _COURSE) * (top - bottom + _COURSE) > _MOST_STONES * 2 * _COURSE**2:
        return np.empty((0, 2))
    for course in range(math.ceil(bottom / _COURSE), math.floor(top / _COURSE) + 1):
        low, high = (course + 1e-6) * _COURSE, (course + 1 - 1e-6) * _COURSE
        above = _spans(outline, high)
        for start, end in _spans(outline, low):
            lines += [(start, low), (end, low), (math.nan, math.nan)]
            for step in range(math.floor(start / _COURSE) + 1, math.ceil(end / _COURSE)):
                x = step * _COURSE
                if (step + course) % 2 and any(near < x < far for near, far in above):
                    lines += [(x, low), (x, high), (math.nan, math.nan)]
    return np.reshape(lines, (-1, 2))


def _spans(outline: Polygon, y: float) -> list[tuple[float, float]]:
    """Where a level line is inside an outline."""
    edges = edges_of(outline)
    xs = sorted(x1 + (y - y1) / (y2 - y1) * (x2 - x1) for (x1, y1), (x2, y2) in edges if (y1 > y) != (y2 > y))
    return list(zip(xs[::2], xs[1::2], strict=True))


def _part_way(top: Point, foot: Point) -> Point:
    return top[0] + 0.62 * (foot[0] - top[0]), top[1] + 0.62 * (foot[1] - top[1])


def _upper_edges(outline: Polygon) -> list[tuple[Point, Point]]:
    """The edges of an anticlockwise outline that face up. They run from right to left."""
    edges = edges_of(outline)
    return [(start, end) for start, end in edges if end[0] < start[0]]
