"""Small vector icons, each designed on a 16 pixel square about the origin."""

import math
from typing import Literal, NamedTuple

from sandbox.graphics.canvas import Canvas, Point, Rect, Stroke
from sandbox.graphics.theme import Color

Icon = Literal[
    "play", "pause", "step", "step_back", "restart", "record", "stop", "close", "help", "home", "sound",
    "mute", "check", "warning", "error", "info", "up", "down", "left", "right", "save", "lock",
    "plus", "minus", "fit", "undo", "redo", "delete", "copy", "mirror", "magnet", "ghost", "world", "loads",
    "select", "pan", "erase", "bar", "rod", "prop", "wheel", "gear", "belt", "weight", "block",
    "shape", "hill", "rope", "winch", "spring", "damper", "coil", "motor", "servo", "ram", "ratchet",
    "anchor", "pin", "weld", "slot", "slider", "latch", "trace", "pose", "folder", "share", "improve",
    "castle", "flag", "film",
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
    "film": _Design("-7,-4.5 2.5,-4.5 2.5,4.5 -7,4.5 -7,-4.5; 2.5,-1 7,-3.8 7,3.8 2.5,1"),
    "lock": _Design(
        "-2.8,-3 -2.8,0; 2.8,-3 2.8,0", "-4.5,-0.5 4.5,-0.5 4.5,6 -4.5,6", ((0, -3, 2.8, 180, 180),)
    ),
    "plus": _Design("-5,0 5,0; 0,-5 0,5"),
    "minus": _Design("-5,0 5,0"),
    "fit": _Design("-6,-2.5 -6,-6 -2.5,-6; 2.5,-6 6,-6 6,-2.5; 6,2.5 6,6 2.5,6; -2.5,6 -6,6 -6,2.5"),
    "undo": _Design("-3,-6 -6.3,-2.7 -3,0.6; -6,-2.7 2,-2.7; 2,5.7 -2,5.7", arcs=((2, 1.5, 4.2, -90, 180),)),
    "redo": _Design("3,-6 6.3,-2.7 3,0.6; 6,-2.7 -2,-2.7; -2,5.7 2,5.7", arcs=((-2, 1.5, 4.2, 90, 180),)),
    "delete": _Design("-6,-4 6,-4; -2,-6.5 2,-6.5; -4.5,-4 -3.8,6.5 3.8,6.5 4.5,-4"),
    "copy": _Design("-2,-2 6.5,-2 6.5,6.5 -2,6.5 -2,-2; -6.5,2.5 -6.5,-6.5 2.5,-6.5"),
    "mirror": _Design("2.5,-5.5 7,5 2.5,5 2.5,-5.5", "-2.5,-5.5 -7,5 -2.5,5"),
    "magnet": _Design(
        "-5,1 -5,-3; 5,1 5,-3", "-6,-7 -4,-7 -4,-5.5 -6,-5.5; 4,-7 6,-7 6,-5.5 4,-5.5", ((0, 1, 5, 0, 180),)
    ),
    "ghost": _Design(
        "-5.5,-1 -5.5,6.5 -2.7,4.5 0,6.5 2.7,4.5 5.5,6.5 5.5,-1",
        "",
        ((0, -1, 5.5, 180, 180),),
        ((-2, -1, 1), (2, -1, 1)),
    ),
    "world": _Design("-6.5,0 6.5,0", arcs=(_RING, (4.8, 0, 8, 127, 106), (-4.8, 0, 8, -53, 106))),
    "loads": _Design(
        "-7,-4 7,-4; -4.5,-6.5 -7,-4 -4.5,-1.5; 4.5,-6.5 7,-4 4.5,-1.5; "
        "-7.5,4 -2,4; 2,4 7.5,4; -4.3,1.5 -1.8,4 -4.3,6.5; 4.3,1.5 1.8,4 4.3,6.5"
    ),
    "folder": _Design("-7,-5 -2.5,-5 -1,-3 7,-3 7,5.5 -7,5.5 -7,-5"),
    "share": _Design("0,2 0,-6.5; -3.3,-3.5 0,-6.8 3.3,-3.5; -6,0.5 -6,6 6,6 6,0.5"),
    "improve": _Design("-7,4.5 -2.5,-0.5 0.5,2.5 6.5,-4.5; 2.2,-4.8 6.8,-4.8 6.8,-0.2"),
    "flag": _Design("-4.5,7 -4.5,-6.5", "-4.5,-6.5 6.5,-2.8 -4.5,1"),
    # The workshop's tools
    "select": _Design(solids="-4,-6.5 5,1.5 0.8,1.8 3,6.2 1.7,6.8 -0.7,2.4 -4,5.2"),
    "pan": _Design("0,-7 0,7; -7,0 7,0; -2,-5 0,-7 2,-5; -2,5 0,7 2,5; -5,-2 -7,0 -5,2; 5,-2 7,0 5,2"),
    "erase": _Design("-3,6 -7,2 2,-6.5 7,-1.5 -0.5,6 -3,6 6,6; -3,-1.5 2,3.3"),
    "bar": _Design(solids="-4.6,3.2 3.2,-4.6 4.6,-3.2 -3.2,4.6", dots=((-5, 5, 2.6), (5, -5, 2.6))),
    "rod": _Design("-3.6,3.6 3.6,-3.6", arcs=((-5, 5, 1.8, 0, 360), (5, -5, 1.8, 0, 360))),
    "prop": _Design("-6,6.5 6,6.5; 0,6.5 0,-3; -3,0 0,-3 3,0; -6,-6.5 6,-6.5"),
    "wheel": _Design(
        "0,-6.5 0,6.5; -5.6,-3.2 5.6,3.2; -5.6,3.2 5.6,-3.2", arcs=(_RING,), dots=((0, 0, 2.2),)
    ),
    "gear": _Design(
        "0,-7 0,-5; 0,7 0,5; -7,0 -5,0; 7,0 5,0; -5,-5 -3.5,-3.5; 5,5 3.5,3.5; -5,5 -3.5,3.5; 5,-5 3.5,-3.5",
        "",
        ((0, 0, 4.6, 0, 360),),
        ((0, 0, 1.4),),
    ),
    "belt": _Design("-3,-4.2 5,-2.4; -3,4.2 5,2.4", arcs=((-3.4, 0, 4.2, 0, 360), (5, 0, 2.4, -90, 180))),
    "weight": _Design(solids="-4,-1.5 4,-1.5 6.3,6.3 -6.3,6.3", arcs=((0, -4.4, 2.3, 0, 360),)),
    "block": _Design("-6,-5 6,-5 6,5 -6,5 -6,-5"),
    "shape": _Design("-6,-2 -1,-6.5 6,-4 2.5,0.5 6,5.5 -4,6 -6,-2"),
    "hill": _Design(solids="-7,5.5 -2.5,-4.5 1,1 3.5,-1.5 7,5.5"),
    "castle": _Design(
        "-6,6 -6,-6 -3.5,-6 -3.5,-3 -1.2,-3 -1.2,-6 1.2,-6 1.2,-3 3.5,-3 3.5,-6 6,-6 6,6 -6,6; 0,6 0,2"
    ),
    "rope": _Design(
        "-4,-3 -4,6.5; 4,-3 4,2", arcs=((0, -3, 4, 180, 180),), dots=((0, -3, 1.4), (4, 4.5, 2.6))
    ),
    "winch": _Design(
        "3.5,-2.5 3.5,3.5", "1.5,4 5.5,4 5.5,7 1.5,7", ((-1.2, -2.5, 4.7, 0, 360),), ((-1.2, -2.5, 1.4),)
    ),
    "spring": _Design("-8,0 -6,0 -4.5,-4.5 -1.5,4.5 1.5,-4.5 4.5,4.5 6,0 8,0"),
    "damper": _Design("-8,0 -4.5,0; 3,-4.5 -4.5,-4.5 -4.5,4.5 3,4.5; 0,-2 0,2; 0,0 8,0"),
    "coil": _Design(
        arcs=((0, 0, 1.6, 180, 180), (-1.6, 0, 3.2, 0, 180), (0, 0, 4.8, 180, 180), (-1.6, 0, 6.4, 0, 150))
    ),
    "motor": _Design("6.2,-6.3 6.2,-2.2 2.2,-2.2", arcs=((0, 0, 6.4, 25, 310),), dots=((0, 0, 2.4),)),
    "servo": _Design("0,4 4,-3", arcs=((0, 3, 7.5, 200, 140),), dots=((0, 4, 2.6),)),
    "ram": _Design("1,0 7.5,0; 7.5,-2.5 7.5,2.5", "-7,-3 1,-3 1,3 -7,3"),
    "ratchet": _Design(
        "-7,5.5 -7,1 -2.5,5.5 -2.5,1 2,5.5 2,1 6.5,5.5; -5,-5.5 0,-1", dots=((-5, -5.5, 1.8),)
    ),
    "anchor": _Design(
        "-1.3,-2 -4.5,4 4.5,4 1.3,-2; -7,4 7,4; -4,4 -6,7; 0.5,4 -1.5,7; 5,4 3,7", dots=((0, -4, 2.8),)
    ),
    "pin": _Design(arcs=((0, 0, 5.5, 0, 360),), dots=((0, 0, 2),)),
    "weld": _Design(
        "-6,-6 6,-6 6,6 -6,6 -6,-6", dots=tuple((x, y, 1.2) for x in (-2.4, 2.4) for y in (-2.4, 2.4))
    ),
    "slot": _Design("-7.5,-4.5 7.5,-4.5; -7.5,4.5 7.5,4.5", dots=((0, 0, 2.7),)),
    "slider": _Design("-8,0 8,0", "-3.3,-3.3 3.3,-3.3 3.3,3.3 -3.3,3.3"),
    "latch": _Design("0,-7 0,-2", arcs=((0, 2.3, 4.3, 20, 250),), dots=((5.5, -2.5, 1.9),)),
    "trace": _Design(dots=((-6.5, 6, 1), (-5, 1.5, 1.1), (-2.5, -2, 1.2), (1, -4.2, 1.3), (5.5, -4, 2.5))),
    "pose": _Design(
        "-5,6 -2,-2.5 5,-5.5", arcs=((-2, -2.5, 8, 8, 52),), dots=((-5, 6, 2), (-2, -2.5, 2), (5, -5.5, 2.6))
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
