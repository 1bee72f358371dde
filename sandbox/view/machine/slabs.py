"""Painting bars, blocks and plates, in pixels and about the origin."""

import math
import random
from collections.abc import Iterator, Sequence

from sandbox.graphics import theme
from sandbox.graphics.canvas import Canvas, LinearGradient, Point, Rect, Stroke
from sandbox.machines.materials import MaterialName
from sandbox.view.machine.finishes import EDGE, IRON, STEEL, Finish

_PLANK = 0.22  # m: a timber face that is broader than two of these is made of several
_MOST_MARKS = 60  # of grain or grit on one part, however closely it is seen


def bar(
    canvas: Canvas, start: Point, end: Point, radius: float, material: MaterialName, finish: Finish
) -> None:
    """A level bar with round ends, lit from above."""
    body = Rect(start[0] - radius, start[1] - radius, end[0] - start[0] + 2 * radius, 2 * radius)
    light, base, dark = finish
    tones = LinearGradient((0, body.y), (0, body.bottom), (light, base, base, dark), (0.08, 0.36, 0.66, 1))
    canvas.rect(body.inset(-EDGE), theme.INK, radius=radius + EDGE)
    canvas.rect(body, tones, radius=radius)
    if radius > 2.5:
        _texture(canvas, body.inset(0.6 * radius, 0.35 * radius), material, finish)
    if material == "timber" and radius > 4 and body.width > 14 * radius:
        for x in (body.x + 3.2 * radius, body.right - 3.2 * radius):
            canvas.rect(Rect.around((x, start[1]), 0.5 * radius, 2 * radius + EDGE), IRON)


def block(canvas: Canvas, body: Rect, scale: float, material: MaterialName, finish: Finish) -> None:
    """A box with a bevel. A stout timber one is a crate, and a steel one is riveted."""
    if body.height > body.width:  # the grain runs the long way
        with canvas.transform(body.center, -math.pi / 2):
            block(canvas, Rect.around((0, 0), body.height, body.width), scale, material, finish)
        return
    light, base, dark = finish
    bevel = min(0.14 * body.height, 2.5)
    corner = 0.25 * body.height if material == "rubber" else bevel
    canvas.rect(body.inset(-EDGE), theme.INK, radius=corner + EDGE)
    canvas.rect(body, LinearGradient((0, body.y), (0, body.bottom), (light, dark)), radius=corner)
    face = body.inset(bevel)
    canvas.rect(face, base, radius=corner - bevel)
    if face.height < 4:
        return
    _texture(canvas, face.inset(min(2, face.height / 4)), material, finish)
    planks = min(round(body.height / (_PLANK * scale)), 8)
    if material == "timber" and planks > 1 and body.height > 5 * planks:
        for seam in range(1, planks):
            y = body.y + body.height * seam / planks
            canvas.line((body.x, y), (body.right, y), Stroke(dark.mix(theme.INK, 0.5), 1, round_caps=False))
        strap = 0.42 * body.height / planks
        for x in (body.x + 1.6 * strap, body.right - 1.6 * strap):
            canvas.rect(Rect.around((x, body.center[1]), strap, body.height + EDGE), IRON)
            for plank in range(planks):
                canvas.circle((x, body.y + body.height * (plank + 0.5) / planks), 0.22 * strap, STEEL.base)
    if material == "steel" and face.height > 14:
        rivets = face.inset(min(0.2 * face.height, 8))
        for x in (rivets.x, rivets.right):
            for y in (rivets.y, rivets.bottom):
                canvas.circle((x, y), min(0.07 * face.height, 2.6), dark)
                canvas.circle((x - 0.3, y - 0.3), min(0.045 * face.height, 1.7), light)


def plate(
    canvas: Canvas, outline: Sequence[Point], radius: float, material: MaterialName, finish: Finish
) -> None:
    """Any outline, swollen by a radius."""
    light, base, dark = finish
    top, bottom = min(y for _, y in outline) - radius, max(y for _, y in outline) + radius
    rim = LinearGradient((0, top), (0, bottom), (light, base.mix(light, 0.3)))
    face = LinearGradient((0, top), (0, bottom), (base.mix(light, 0.25), base.mix(dark, 0.4)))
    canvas.polygon(outline, theme.INK, Stroke(theme.INK, 2 * (radius + EDGE) + 1))
    canvas.polygon(outline, face, Stroke(rim, 2 * radius + 1))
    if radius > 2:
        canvas.polygon(outline, face, Stroke(face, 2 * radius - 3))
    step = max((bottom - top) / 14, 7)
    for row in range(int((bottom - top) / step)):
        y = top + (row + 0.7) * step
        for left, right in _spans(outline, y - 2, y + 2):
            _texture(canvas, Rect(left + 3, y - 2, right - left - 6, 4), material, finish, seed=row)


def _spans(outline: Sequence[Point], *levels: float) -> Iterator[Point]:
    """The stretches of x that are inside an outline at both of two heights."""
    edges = list(zip(outline, [*outline[1:], outline[0]], strict=True))
    upper, lower = (
        sorted(x1 + (y - y1) / (y2 - y1) * (x2 - x1) for (x1, y1), (x2, y2) in edges if (y1 < y) != (y2 < y))
        for y in levels
    )
    for index in range(0, len(upper), 2) if len(upper) == len(lower) else ():
        left, right = max(upper[index], lower[index]), min(upper[index + 1], lower[index + 1])
        if right - left > 10:
            yield left, right


def _texture(canvas: Canvas, area: Rect, material: MaterialName, finish: Finish, seed: int = 0) -> None:
    """Marks at shares of the area, so that they keep their places as the view zooms."""
    chance = random.Random(seed)

    def place(across: float, down: float) -> Point:
        return area.x + across * area.width, area.y + down * area.height

    if material == "timber":
        count = min(math.ceil(area.height / 2.6), _MOST_MARKS) if area.height > 4 else 1
        for line in range(count):
            start, down = chance.uniform(0, 0.55), (0.62 * line + 0.3) % 1
            end = min(start + chance.uniform(0.3, 0.55), 1)
            canvas.line(place(start, down), place(end, down), Stroke(finish.dark.faded(0.55), 0.8))
    elif material == "stone":
        for speck in range(min(math.ceil(area.width * area.height / 90), _MOST_MARKS)):
            tone = (finish.dark if speck % 3 else finish.light).faded(0.45)
            canvas.circle(place(chance.random(), chance.random()), chance.uniform(0.5, 1.4), tone)
    elif material == "ice" and not seed % 3:
        slant = min(area.height / area.width, 0.4) * 0.6
        for across, width in ((0.15, 2.4), (0.24, 1)):
            canvas.line(
                place(across, 0.85), place(across + slant, 0.15), Stroke(finish.light.faded(0.8), width)
            )
