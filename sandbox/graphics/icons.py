"""Small vector icons, each designed on a 16 pixel square about the origin."""

import math
from typing import Literal, NamedTuple

from sandbox.graphics.canvas import Canvas, Point, Rect, Stroke
from sandbox.graphics.theme import Color

Icon = Literal[
    "play", "pause", "step", "step_back", "restart", "record", "stop", "close", "help", "home", "sound",
    "mute", "check", "warning", "error", "info", "up", "down", "left", "right", "save", "lock",
]  # fmt: skip


class _Design(NamedTuple):
    """Outlines are written as `x,y x,y ...`, with a semicolon between one and the next."""

    lines: str = ""
    solids: str = ""
    arcs: tuple[tuple[float, float, float, float, float], ...] = ()  # x, y, radius, start°, sweep°
    dots: tuple[tuple[float, float, float], ...] = ()  # x, y, radius


_RING = (0, 0, 6.8, 0, 360)
_SPEAKER = "-7,-2 -4.5,-2 -1,-5 -1,5 -4.5,2 -7,2"
_DESIGNS: dict[Icon, _Design] = {
    "play": _Design(solids="-3.5,-5.5 6,0 -3.5,5.5"),
    "pause": _Design(solids="-5,-5.5 -2.2,-5.5 -2.2,5.5 -5,5.5; 2.2,-5.5 5,-5.5 5,5.5 2.2,5.5"),
    "step": _Design("5,-5.3 5,5.3", "-5.5,-5.3 2,0 -5.5,5.3"),
    "step_back": _Design("-5,-5.3 -5,5.3", "5.5,-5.3 -2,0 5.5,5.3"),
    "restart": _Design("-5.8,-6 -5.8,-2 -1.8,-2", arcs=((0, 0, 5.8, 205, 305),)),
    "record": _Design(dots=((0, 0, 5),)),
    "stop": _Design(solids="-4,-4 4,-4 4,4 -4,4"),
    "close": _Design("-4.5,-4.5 4.5,4.5; -4.5,4.5 4.5,-4.5"),
    "help": _Design("1.5,-0.2 0,1 0,2.2", arcs=((0, -3, 3.2, 190, 230),), dots=((0, 5.6, 1.15),)),
    "home": _Design("-5.5,-1.5 0,-6.3 5.5,-1.5 5.5,6 1.8,6 1.8,1.5 -1.8,1.5 -1.8,6 -5.5,6 -5.5,-1.5"),
    "sound": _Design(solids=_SPEAKER, arcs=((0, 0, 3.4, -42, 84), (0, 0, 6.8, -46, 92))),
    "mute": _Design("2.6,-2.3 7.2,2.3; 2.6,2.3 7.2,-2.3", _SPEAKER),
    "check": _Design("-4.8,0.4 -1.6,3.8 4.8,-3.8"),
    "warning": _Design("0,-6.5 7.3,6 -7.3,6 0,-6.5; 0,-1.6 0,1", dots=((0, 3.5, 0.95),)),
    "error": _Design("-2.3,-2.3 2.3,2.3; -2.3,2.3 2.3,-2.3", arcs=(_RING,)),
    "info": _Design("0,0 0,3.3", arcs=(_RING,), dots=((0, -2.9, 1.05),)),
    "up": _Design("-4,2 0,-2 4,2"),
    "down": _Design("-4,-2 0,2 4,-2"),
    "left": _Design("2,-4 -2,0 2,4"),
    "right": _Design("-2,-4 2,0 -2,4"),
    "save": _Design("0,-6 0,2; -3.3,-1 0,2.3 3.3,-1; -6,2.5 -6,6 6,6 6,2.5"),
    "lock": _Design(
        "-2.8,-3 -2.8,0; 2.8,-3 2.8,0", "-4.5,-0.5 4.5,-0.5 4.5,6 -4.5,6", ((0, -3, 2.8, 180, 180),)
    ),
}


def _outlines(written: str) -> list[list[Point]]:
    pairs = ([pair.split(",") for pair in outline.split()] for outline in written.split(";") if outline)
    return [[(float(x), float(y)) for x, y in outline] for outline in pairs]


def draw_icon(canvas: Canvas, icon: Icon, center: Point, color: Color, size: float = 16) -> None:
    box = Rect.around((0, 0), 1.25 * size, 1.25 * size)
    with canvas.transform(center):
        canvas.cached((icon, color, size), box, lambda layer: _paint(layer, _DESIGNS[icon], color, size))


def _paint(canvas: Canvas, design: _Design, color: Color, size: float) -> None:
    pen = Stroke(color, 1.7)
    with canvas.transform(scale=size / 16):
        for outline in _outlines(design.lines):
            canvas.polyline(outline, pen)
        for outline in _outlines(design.solids):
            canvas.polygon(outline, color, Stroke(color, 1.2))
        for x, y, radius, start, sweep in design.arcs:
            canvas.arc((x, y), radius, math.radians(start), math.radians(sweep), pen)
        for x, y, radius in design.dots:
            canvas.circle((x, y), radius, color)
