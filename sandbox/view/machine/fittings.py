"""The small hardware that stands for joints. Sizes are in proportion to `size`, a pin's radius in pixels."""

import cmath
import math
from collections.abc import Callable
from functools import wraps

from sandbox.graphics import shapes, theme
from sandbox.graphics.canvas import Canvas, LinearGradient, Point, Rect, Stroke
from sandbox.graphics.theme import Color
from sandbox.view.machine.finishes import BRASS, EDGE, IRON, PAINT, STEEL, Finish, around, sprite

_CENTRE = (0.0, 0.0)
Fitting = Callable[[Canvas, Point, float, float], None]  # on a canvas, at a pixel, an angle and a size


def _kept(reach: float) -> Callable[[Callable[[Canvas, float], None]], Fitting]:
    """Make a fitting of what is painted about the origin, within `reach` times its size."""

    def decorate(paint: Callable[[Canvas, float], None]) -> Fitting:
        @wraps(paint)
        def show(canvas: Canvas, at: Point, angle: float, size: float) -> None:
            sprite(canvas, paint, at, angle, size, (reach, reach), paint)

        return show

    return decorate


@_kept(1.1)
def pin(canvas: Canvas, size: float) -> None:
    """Round, and so free to turn."""
    shapes.pivot(canvas, _CENTRE, size)


@_kept(1.4)
def weld(canvas: Canvas, size: float) -> None:
    """A square plate with four bolts."""
    body = Rect.around(_CENTRE, 2.6 * size, 2.6 * size)
    canvas.rect(body.inset(-EDGE), theme.INK, radius=0.3 * size)
    canvas.rect(body, STEEL.base, radius=0.25 * size)
    canvas.rect(body.inset(0.2 * size), IRON, radius=0.1 * size)
    for at in around(4, 0.85 * size, math.pi / 4):
        canvas.circle(at, 0.26 * size, STEEL.light)


@_kept(3.9)
def ground_anchor(canvas: Canvas, size: float) -> None:
    """The engineer's sign: a triangular bracket on a hatched base."""
    corners = [
        (-0.9 * size, -0.5 * size),
        (0.9 * size, -0.5 * size),
        (2.1 * size, 2.6 * size),
        (-2.1 * size, 2.6 * size),
    ]
    canvas.circle(_CENTRE, 1.4 * size + EDGE, theme.INK)
    canvas.polygon(corners, STEEL.dark, Stroke(theme.INK, EDGE))
    canvas.circle(_CENTRE, 1.4 * size, STEEL.dark)
    for step in range(-2, 4):
        top, foot = (step * size - 0.2 * size, 3.1 * size), (step * size - 0.9 * size, 3.8 * size)
        canvas.line(top, foot, Stroke(STEEL.base, 0.22 * size))
    base = Rect(-3 * size, 2.4 * size, 6 * size, 0.7 * size)
    canvas.rect(base.inset(-EDGE), theme.INK, radius=0.2 * size)
    canvas.rect(base, STEEL.base, radius=0.15 * size)


@_kept(2.5)
def motor(canvas: Canvas, size: float) -> None:
    """A finned housing, which turns with the part that it is mounted on."""
    for pen in (Stroke(theme.INK, 0.55 * size + 2 * EDGE), Stroke(PAINT.dark, 0.55 * size)):
        for tip in around(12, 2.1 * size):
            canvas.line(_CENTRE, tip, pen)
    canvas.circle(_CENTRE, 1.95 * size, PAINT.light)
    canvas.circle(_CENTRE, 1.75 * size, PAINT.base)


@_kept(1.7)
def rotor(canvas: Canvas, size: float) -> None:
    """The mark on a motor's shaft."""
    for start in (0, math.pi):
        canvas.arc(_CENTRE, 1.35 * size, start, 1.3, Stroke(theme.TEXT, 0.4 * size))


@_kept(2.4)
def ratchet(canvas: Canvas, size: float) -> None:
    """Saw teeth."""
    pairs = zip(around(10, 1.7 * size), around(10, 2.3 * size), strict=True)
    canvas.polygon([corner for pair in pairs for corner in pair], BRASS.base, Stroke(theme.INK, EDGE))


@_kept(1.1)
def eye(canvas: Canvas, size: float) -> None:
    """A ring that a rope is tied to, or runs through."""
    canvas.circle(_CENTRE, 0.62 * size, stroke=Stroke(theme.INK, 0.4 * size + 2 * EDGE))
    canvas.circle(_CENTRE, 0.62 * size, stroke=Stroke(STEEL.light, 0.4 * size))


@_kept(1.1)
def hole(canvas: Canvas, size: float) -> None:
    """Where a pin has sheared."""
    canvas.circle(_CENTRE, 0.6 * size, theme.INK, Stroke(theme.ERROR.faded(0.8), 0.25 * size))


@_kept(1.6)
def splinters(canvas: Canvas, size: float) -> None:
    """The broken end of a bar that lies along -x, and is twice `size` thick."""
    jagged = [(-0.4, -1), (1.3, -0.8), (0.7, -0.35), (1.55, 0.05), (0.8, 0.4), (1.2, 0.95), (-0.4, 1), (0, 0)]
    canvas.polygon([(x * size, y * size) for x, y in jagged], BRASS.light, Stroke(theme.INK.faded(0.6), EDGE))


def latch(canvas: Canvas, at: Point, angle: float, size: float, is_shut: bool) -> None:
    """A hook round a joint, with a lever. It falls open and fades once it has let go."""
    color = theme.HERO if is_shut else theme.HERO.faded(0.4)
    with canvas.transform(at, angle if is_shut else angle + 0.9):
        for pen in (Stroke(theme.INK.faded(color.alpha), 0.5 * size + 2 * EDGE), Stroke(color, 0.5 * size)):
            canvas.arc(_CENTRE, 1.5 * size, -0.8, 4.9 if is_shut else 2.8, pen)
            canvas.line((1.05 * size, -1.08 * size), (2.2 * size, -2.3 * size), pen)


def spiral(canvas: Canvas, at: Point, outer_angle: float, inner_angle: float, size: float) -> None:
    """A clock spring, wound between the angles of its two ends."""
    turns = min(max(3 + (outer_angle - inner_angle) / math.tau, 1), 6)
    shares = [step / 72 for step in range(73)]
    coil = (cmath.rect(size * (1 + 2.4 * s), outer_angle - math.tau * turns * (1 - s)) for s in shares)
    points = [(at[0] + each.real, at[1] + each.imag) for each in coil]
    canvas.polyline(points, Stroke(theme.INK, 0.3 * size + 2 * EDGE))
    canvas.polyline(points, Stroke(STEEL.light, 0.3 * size))


def cylinder(canvas: Canvas, start: Point, end: Point, barrel: float, size: float, finish: Finish) -> None:
    """A piston rod in a barrel of a fixed length, for a damper or a ram."""
    length = math.dist(start, end)
    body = Rect(0.5 * size, -0.9 * size, max(min(barrel, length - 1.5 * size), size), 1.8 * size)
    shapes.rod(canvas, start, end, 0.7 * size, STEEL.light)
    with shapes.along(canvas, start, end):
        canvas.rect(body.inset(-EDGE), theme.INK, radius=0.4 * size)
        canvas.rect(body, LinearGradient((0, body.y), (0, body.bottom), finish), radius=0.3 * size)
        canvas.rect(Rect(body.right - 0.5 * size, body.y, 0.5 * size, body.height), IRON)


def coil(canvas: Canvas, start: Point, end: Point, turns: int, size: float, color: Color) -> None:
    shapes.spring(canvas, start, end, turns, 1.5 * size, theme.INK, 0.36 * size + 2 * EDGE)
    shapes.spring(canvas, start, end, turns, 1.5 * size, color, 0.36 * size)


def rail(canvas: Canvas, start: Point, end: Point, size: float, stops: tuple[bool, bool]) -> None:
    """A slotted guide, with a buffer at each end that is a stop."""
    with shapes.along(canvas, start, end):
        body = Rect(0, 0, math.dist(start, end), 0).inset(-1.9 * size, -1.05 * size)
        canvas.rect(body.inset(-EDGE), theme.INK, radius=0.5 * size)
        canvas.rect(body, STEEL.base.mix(STEEL.dark, 0.4), radius=0.4 * size)
        canvas.rect(body.inset(0.55 * size), theme.INK.mix(IRON, 0.4), radius=0.5 * size)
        for x, is_stop in zip((body.x + 0.4 * size, body.right - 0.4 * size), stops, strict=True):
            if is_stop:
                canvas.rect(Rect.around((x, 0), 0.9 * size, 3.2 * size), BRASS.base, radius=0.25 * size)


@_kept(2.2)
def carriage(canvas: Canvas, size: float) -> None:
    """The shoe of a slider, which cannot turn in its rail."""
    shapes.steel_block(canvas, _CENTRE, 4 * size, 2.6 * size)
    for x in (-1.1 * size, 1.1 * size):
        canvas.circle((x, 0), 0.32 * size, STEEL.light)
