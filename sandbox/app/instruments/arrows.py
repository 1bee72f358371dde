"""Velocities and forces as labelled arrows, each kind on one scale that the motion never changes."""

import itertools
import math
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from sandbox.core.forces import ForceKind
from sandbox.graphics import annotations, theme
from sandbox.graphics.canvas import Point, Rect, Stroke
from sandbox.graphics.text import label
from sandbox.graphics.theme import Color
from sandbox.view.stage import Stage

_LOOK_AHEAD = 0.2  # s: a velocity's arrow reaches as far as the body would go in this time
_TYPICAL_LENGTH = 64  # pixels, of the force that the engine calls typical
_SHORTEST, _LONGEST = 3, 230  # pixels
_MOST_ARROWS = 30  # more would hide a machine under their labels
_SIDE_STEP = 8  # pixels between arrows that would lie on each other
_FAR_LABEL = 14  # pixels: a label that is further from its tip is tied to it by a line
_COLORS: dict[ForceKind, Color] = {
    "weight": theme.POTENTIAL,
    "spring": theme.GOAL,
    "tension": theme.TEXT,
    "reaction": theme.TEXT,
    "applied": theme.ERROR,
    "net": theme.HERO,
}
_STYLE = theme.TextStyle(12, "semibold")

Offsets: TypeAlias = Callable[[str], Point]  # how far aside each body is drawn, by its name


class ScreenArrow(NamedTuple):
    """An arrow on the screen."""

    start: Point
    angle: float
    length: float
    color: Color
    words: str


def draw_arrows(stage: Stage, offsets: Offsets, clear: Rect) -> None:
    """Draw the arrows that are turned on. Their labels keep inside `clear`."""
    drawn: list[ScreenArrow] = []
    tips = []
    for arrow in arrows_on(stage, offsets):
        beneath = sum(_lies_on(arrow, other) for other in drawn)
        tips.append(_draw_shaft(stage, arrow, _SIDE_STEP * math.ceil(beneath / 2) * (-1) ** beneath))
        drawn.append(arrow)
    taken = [Rect(x - 2, y - 2, 4, 4) for x, y in tips]  # no label hides an arrowhead
    for arrow, tip in zip(drawn, tips, strict=True):
        taken.append(_tag_place(stage, arrow, tip, taken, clear))
        tag = taken[-1]
        nearest = (min(max(tip[0], tag.x), tag.right), min(max(tip[1], tag.y), tag.bottom))
        if math.dist(tip, nearest) > _FAR_LABEL:
            stage.canvas.line(tip, nearest, Stroke(arrow.color.faded(0.4), 1))
        stage.canvas.rect(tag, theme.INK.faded(0.7), radius=5)
        label(stage.canvas, arrow.words, tag, _STYLE.colored(arrow.color), "center")


def arrows_on(stage: Stage, offsets: Offsets) -> list[ScreenArrow]:
    """Those that are turned on, start in view, and are long enough to see: of very many, the longest."""
    scene, now = stage.frame.scene, stage.now
    arrows = []

    def add(body: str, at: Point, vector: Point, scale: float, color: Color, name: str, unit: str) -> None:
        (left, top), (across, down) = stage.camera.to_screen(at), offsets(body)
        size, start = math.hypot(*vector), (left + across, top + down)
        if _SHORTEST <= size * scale < math.inf and stage.camera.viewport.contains(start):
            words = f"{name} {stage.text(size, unit)}".strip()
            arrows.append(ScreenArrow(start, math.atan2(-vector[1], vector[0]), size * scale, color, words))

    if stage.settings.forces:
        scale = _TYPICAL_LENGTH / (scene.engine.typical_force(now) or 1.0)
        for kind, name, body, at, vector in scene.engine.forces(stage.frame.solved):
            add(body, at, vector, scale, _COLORS[kind], name, "N")
    if stage.settings.velocities:
        scale = _LOOK_AHEAD * stage.camera.scale
        for body in (each.name for each in scene.schema.shapes.bodies):
            add(body, now.point(body), now.point(f"{body}.velocity"), scale, theme.VELOCITY, "", "m/s")
    least = sorted(arrow.length for arrow in arrows)[-_MOST_ARROWS] if len(arrows) > _MOST_ARROWS else 0
    return [arrow for arrow in arrows if arrow.length >= least][:_MOST_ARROWS]


def _lies_on(arrow: ScreenArrow, other: ScreenArrow) -> bool:
    """Whether two arrows, pointing either way, share a stretch of one line."""
    turn, (x, y) = math.cos(arrow.angle - other.angle), arrow.start
    x, y, across, down = x - other.start[0], y - other.start[1], math.cos(other.angle), math.sin(other.angle)
    tail = x * across + y * down
    ends = (tail, tail + turn * min(arrow.length, _LONGEST))
    shared = min(max(ends), other.length, _LONGEST) - max(min(ends), 0)
    return abs(turn) > 0.985 and abs(x * down - y * across) < _SIDE_STEP and shared >= _SHORTEST


def _draw_shaft(stage: Stage, arrow: ScreenArrow, aside: float) -> Point:
    """One that is too long is cut short, with the two strokes that mark a break. Returns its tip."""
    canvas, length = stage.canvas, min(arrow.length, _LONGEST)
    with canvas.transform(arrow.start, arrow.angle):
        canvas.line((0, aside), (max(length - 8, 0), aside), Stroke(theme.INK.faded(0.6), 5))
        annotations.arrow(canvas, (0, aside), (length, aside), arrow.color)
        for at in (length - 34, length - 28) if arrow.length > length else ():
            canvas.line((at - 2, aside + 6), (at + 2, aside - 6), Stroke(arrow.color, 1.6))
    across, down = math.cos(arrow.angle), math.sin(arrow.angle)
    reach = max(length, 22)  # clear of the body
    return arrow.start[0] + reach * across - aside * down, arrow.start[1] + reach * down + aside * across


def _tag_place(stage: Stage, arrow: ScreenArrow, tip: Point, taken: list[Rect], view: Rect) -> Rect:
    """Just beyond the tip, or as near to there as is free and in view."""
    width, height = stage.canvas.measure(arrow.words, _STYLE) + 10, 18
    across, down = math.cos(arrow.angle), math.sin(arrow.angle)
    x = tip[0] + 5 * across + width / 2 * (min(max(2 * across, -1), 1) - 1)
    y = tip[1] + 14 * down - height / 2
    x, y = min(max(x, view.x), view.right - width), min(max(y, view.y), view.bottom - height)
    shifts = itertools.product(range(-4, 5), range(-5, 6))
    nearest_first = sorted(
        ((columns * width / 4, rows * (height + 1)) for columns, rows in shifts), key=_effort
    )
    places = (Rect(x + aside, y + lower, width, height) for aside, lower in nearest_first)
    inside = (
        each for each in places if view.x <= each.x <= view.right - width and view.contains(each.center)
    )
    return next((each for each in inside if not any(map(each.overlaps, taken))), Rect(x, y, width, height))


def _effort(shift: Point) -> float:
    """A label that is moved sideways stays level with its tip, so that counts for half."""
    return math.hypot(shift[0] / 2, shift[1])
