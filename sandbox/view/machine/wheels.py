"""Painting wheels, gears and balls, in pixels and about the origin. Each has marks that show it turn."""

import cmath
import math

from sandbox.graphics import theme
from sandbox.graphics.canvas import Canvas, Point, RadialGradient, Stroke
from sandbox.machines.materials import MaterialName
from sandbox.view.machine.finishes import EDGE, IRON, STEEL, Finish, around

_CENTRE = (0.0, 0.0)
# A tooth's corners: along the pitch circle in pitches, and outward from it in tooth heights.
_TOOTH = ((-0.3, -1.15), (-0.24, 0), (-0.11, 0.9), (0.11, 0.9), (0.24, 0), (0.3, -1.15))


def wheel(canvas: Canvas, radius: float, bore: float, material: MaterialName, finish: Finish) -> None:
    """A cartwheel in timber, a tyre in rubber, and a disc in anything else. With a bore it is a ring."""
    if bore:
        _spokes(canvas, 3, bore, min(0.05 * radius, 2), STEEL.shaded())
        _ring(canvas, bore, radius, finish)
        for at in around(3, (bore + radius) / 2):
            canvas.circle(at, min(0.22 * (radius - bore), 3), finish.dark)
    elif material == "timber":
        _spokes(canvas, 8 if radius > 14 else 4, 0.8 * radius, min(0.13 * radius, 9), finish)
        _ring(canvas, radius - min(0.32 * radius, 22), radius, finish)
        tyre = min(0.09 * radius, 5)
        canvas.circle(_CENTRE, radius - tyre / 2, stroke=Stroke(STEEL.dark, tyre))
        _disc(canvas, min(0.24 * radius, 18), finish)
    elif material == "rubber":
        _ring(canvas, 0.55 * radius, radius, finish)
        for outer, inner in zip(around(18, 0.99 * radius), around(18, 0.87 * radius), strict=True):
            canvas.line(outer, inner, Stroke(theme.INK.faded(0.7), 0.06 * radius, round_caps=False))
        _pierced(canvas, 0.58 * radius, STEEL)
    elif material == "steel":
        _pierced(canvas, radius, finish)
    else:
        _disc(canvas, radius, finish)
        groove = Stroke(
            (finish.light if material == "ice" else finish.dark).faded(0.7), max(0.025 * radius, 0.8)
        )
        for inner, outer in zip(around(6, 0.28 * radius), around(6, 0.84 * radius, 0.45), strict=True):
            canvas.line(inner, outer, groove)


def sheave(canvas: Canvas, radius: float, finish: Finish) -> None:
    """A solid wheel with a groove, for a rope or a belt."""
    _pierced(canvas, radius, finish)
    canvas.circle(_CENTRE, 0.86 * radius, stroke=Stroke(finish.dark, max(0.04 * radius, 0.8)))


def gear(canvas: Canvas, radius: float, teeth: int, finish: Finish) -> None:
    """`radius` is that of the pitch circle, and a tooth points along x."""
    outline, root = _toothed(radius, teeth), radius - 2.3 * radius / teeth
    if teeth < 20:
        canvas.polygon(outline, stroke=Stroke(theme.INK, 2 * EDGE))
        canvas.polygon(outline, finish.base.mix(finish.light, 0.35))
        _holes(canvas, 0.95 * root, finish)
        return
    inner = root - max(0.14 * radius, 2)
    _spokes(canvas, 5 if teeth < 40 else 6, inner, min(0.14 * radius, 12), finish)
    _rim(canvas, outline, inner, finish)
    _disc(canvas, min(0.24 * radius, 22), finish)


def ring_gear(canvas: Canvas, radius: float, outside: float, teeth: int, finish: Finish) -> None:
    """Its teeth point inward, and a gap between two lies along x."""
    _rim(canvas, _toothed(radius, teeth), outside, finish)


def ball(canvas: Canvas, radius: float, finish: Finish) -> None:
    """Lit from the upper left, so it is not to be turned."""
    tones = (finish.light.mix(theme.WHITE, 0.55), finish.base, finish.dark.mix(theme.INK, 0.2))
    canvas.circle(_CENTRE, radius + EDGE, theme.INK)
    canvas.circle(_CENTRE, radius, RadialGradient((-0.3 * radius, -0.38 * radius), 1.45 * radius, tones))


def _toothed(radius: float, teeth: int) -> list[Point]:
    height = 2 * radius / teeth  # one module, as on a standard gear
    corners = (
        cmath.rect(radius + out * height, (tooth + along) * math.tau / teeth)
        for tooth in range(teeth)
        for along, out in _TOOTH
    )
    return [(corner.real, corner.imag) for corner in corners]


def _rim(canvas: Canvas, teeth: list[Point], radius: float, finish: Finish) -> None:
    """What lies between some teeth and a circle. The circle is wound backwards, which leaves the hole."""
    circle = around(96, radius)
    canvas.polygon(teeth, stroke=Stroke(theme.INK, 2 * EDGE))
    canvas.circle(_CENTRE, radius, stroke=Stroke(theme.INK, 2 * EDGE))
    canvas.polygon([*teeth, teeth[0], circle[0], *circle[::-1]], finish.base.mix(finish.light, 0.35))


def _disc(canvas: Canvas, radius: float, finish: Finish) -> None:
    canvas.circle(_CENTRE, radius + EDGE, theme.INK)
    canvas.circle(_CENTRE, radius, finish.base.mix(finish.light, 0.6))
    canvas.circle(_CENTRE, radius - min(0.12 * radius, 3), finish.base)


def _pierced(canvas: Canvas, radius: float, finish: Finish) -> None:
    _disc(canvas, radius, finish)
    _holes(canvas, radius, finish)


def _holes(canvas: Canvas, radius: float, finish: Finish) -> None:
    canvas.circle(_CENTRE, 0.76 * radius, finish.base.mix(finish.dark, 0.45))
    canvas.circle(_CENTRE, 0.26 * radius, finish.base.mix(finish.light, 0.3))
    for at in around(5, 0.51 * radius):
        canvas.circle(at, 0.15 * radius, IRON.mix(theme.INK, 0.6))


def _ring(canvas: Canvas, inner: float, outer: float, finish: Finish) -> None:
    middle, width = (inner + outer) / 2, outer - inner
    canvas.circle(_CENTRE, middle, stroke=Stroke(theme.INK, width + 2 * EDGE))
    canvas.circle(_CENTRE, middle, stroke=Stroke(finish.base, width))
    canvas.circle(_CENTRE, middle - 0.12 * width, stroke=Stroke(finish.light.faded(0.6), 0.3 * width))


def _spokes(canvas: Canvas, count: int, length: float, width: float, finish: Finish) -> None:
    for pen in (Stroke(theme.INK, width + 2 * EDGE), Stroke(finish.base, width)):
        for tip in around(count, length):
            canvas.line(_CENTRE, tip, pen)
