"""The three marble runs on their trestles, and the ground that they stand on."""

import itertools
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox import Stage, Values, draw

from .physics import track_outlines

theme = draw.theme

MARBLE = 11  # pixels
_SHAPE = 1.78  # of the picture: the runs take the left of it, and the results the right
_HILLS = ((0.36, 3.1, 0.6, "2B2650"), (0.2, 4.7, 2.4, "1D1C3C"))  # height, waves, phase and colour


class Lane(NamedTuple):
    name: str
    color: draw.Color
    depth: int  # the runs stand side by side, so each is drawn a little aside from the next
    tag_at: float  # the share of the way along it at which its name is written


LANES = (  # from the back
    Lane("line", theme.POTENTIAL, 1, 0.6),
    Lane("cycloid", theme.HERO, 0, 0.42),
    Lane("arc", theme.VELOCITY, -1, 0.38),
)


class Course:
    """Where things are, in metres."""

    def __init__(self, tracks: bytes) -> None:
        self.tracks = np.frombuffer(tracks).reshape(len(LANES), -1, 2)
        self.finish: draw.Point = tuple(self.tracks[0, -1].tolist())
        width, depth = self.finish[0], -float(self.tracks[..., 1].min())
        height = max(width / (0.555 * _SHAPE), depth / 0.7)
        self.floor = -depth - 0.09 * height
        left, bottom = width / 2 - 0.35 * _SHAPE * height, self.floor - 0.11 * height
        self.box = left, bottom, left + _SHAPE * height, bottom + height


@lru_cache(maxsize=2)  # a frame asks several times
def course_of(values: Values) -> Course:
    outlines = track_outlines(values)
    return _laid_out(np.array([outlines[lane.name] for lane in LANES]).tobytes())


_laid_out = lru_cache(maxsize=2)(Course)


def boldness_of(stage: Stage) -> float:
    return 0.5 if stage.is_miniature else 1


def lane_offset(stage: Stage, lane: Lane) -> draw.Point:
    return 13 * lane.depth * boldness_of(stage), -12 * lane.depth * boldness_of(stage)


def draw_evening(stage: Stage, floor: float) -> None:
    """The sky after sunset, two lines of hills, and the ground from the height `floor` down."""
    canvas, view = stage.canvas, stage.camera.viewport
    horizon = stage.camera.to_screen((0, floor))[1]
    dusk = (theme.INK.mix(theme.SKY[0], 0.7), theme.SKY[0], theme.SKY[1], theme.SKY[2], theme.SKY[3])

    def paint_sky(layer: draw.Canvas) -> None:
        layer.rect(view, draw.LinearGradient((0, view.y), (0, view.bottom), dusk, (0, 0.25, 0.5, 0.72, 0.95)))
        for across, down, size in np.random.default_rng(1696).random((70, 3)).tolist():
            at = (view.x + across * view.width, view.y + 0.6 * down * view.height)
            layer.circle(at, 0.5 + 0.6 * size, theme.TEXT.faded(0.45 * size * (1 - down)))
        shares = np.linspace(0, 1, 90)
        for height, waves, phase, color in _HILLS:
            swell = sum(np.sin(k * (waves * shares + phase)) / k**1.3 for k in (1.7, 3.1, 7.3, 17))
            tops = view.bottom - view.height * (0.13 + 0.5 * height + 0.05 * swell)
            ridge = np.column_stack((view.x + shares * view.width, tops))
            outline = np.vstack((ridge, (view.right, view.bottom), (view.x, view.bottom)))
            layer.polygon(outline, draw.Color.from_hex(color))

    canvas.cached("race sky", view, paint_sky, opaque=True)
    ground = draw.Rect(view.x, horizon, view.width, max(view.bottom - horizon, 0))
    canvas.rect(ground, theme.INK.mix(theme.SKY[0], 0.5))
    canvas.rect(ground._replace(height=1), theme.SKY[3].faded(0.45))


def draw_runs(stage: Stage, course: Course) -> None:
    camera, boldness = stage.camera, boldness_of(stage)
    (left, top), (right, floor) = map(camera.to_screen, ((0.0, 0.0), (course.finish[0], course.floor)))
    runs = [
        camera.to_screen(track) + lane_offset(stage, lane)
        for track, lane in zip(course.tracks, LANES, strict=True)
    ]

    def paint(layer: draw.Canvas) -> None:
        _draw_trestles(layer, runs[0][:, 0], np.array(runs), floor, boldness)
        _draw_tower(layer, left - 26 * boldness, top - 8 * boldness, floor, boldness)
        arm = (left - 30 * boldness, top + 28 * boldness), (left + 24 * boldness, top - 22 * boldness)
        draw.beam(layer, *arm, 12 * boldness)
        for points, lane in zip(runs, LANES, strict=True):
            for color, width in ((theme.INK, 16), (lane.color, 13), (lane.color.mix(theme.INK, 0.78), 8.5)):
                layer.polyline(points, draw.Stroke(color, width * boldness))

    box = draw.Rect(left - 70, top - 40, right - left + 110, floor - top + 42).intersection(camera.viewport)
    stage.canvas.cached((course, camera, boldness), box, paint)


def _draw_trestles(
    canvas: draw.Canvas, xs: NDArray[np.float64], runs: NDArray[np.float64], floor: float, boldness: float
) -> None:
    """Posts up to the highest run, each braced to the next."""
    count = max(round((xs[-1] - xs[0]) / (105 * boldness)), 1)
    places = np.linspace(xs[0], xs[-1] - 13 * boldness, count + 1)[1:].tolist()
    tops = [min(float(np.interp(x, *run.T)) for run in runs) for x in places]
    timber = theme.TIMBER_DARK.mix(theme.SKY[1], 0.45)
    posts = list(zip(places, tops, strict=True))
    for (x, top), (next_x, next_top) in itertools.pairwise(posts):
        level, brace = max(top, next_top) + 14 * boldness, draw.Stroke(timber.faded(0.5), 2.5 * boldness)
        draw.dashes(canvas, [(x, level), (x, floor - 2)], [(next_x, floor - 2), (next_x, level)], brace)
    for x, top in posts:
        canvas.rect(draw.Rect(x - 3 * boldness, top, 6 * boldness, floor - top), timber)
        canvas.rect(draw.Rect(x - 3 * boldness, top, 1.5 * boldness, floor - top), theme.TIMBER.faded(0.45))


def _draw_tower(canvas: draw.Canvas, right: float, top: float, floor: float, boldness: float) -> None:
    left = right - 28 * boldness
    levels = np.linspace(
        top + 12 * boldness, floor - 4, max(round((floor - top) / (42 * boldness)), 2)
    ).tolist()
    for number, (upper, lower) in enumerate(itertools.pairwise(levels)):
        first, second = (left, right) if number % 2 else (right, left)
        draw.beam(canvas, (first, upper), (second, lower), 5 * boldness)
    for x in (left, right):
        draw.beam(canvas, (x, top), (x, floor), 8 * boldness)
    draw.beam(canvas, (left - 9 * boldness, top), (right + 9 * boldness, top), 10 * boldness)
