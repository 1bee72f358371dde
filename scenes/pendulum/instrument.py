"""The brass and steel that the pendulum is made of. Lengths are pixels, and `size` scales the fittings."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from sandbox import draw

_Painter = Callable[[draw.Canvas, draw.Point, float], None]

theme = draw.theme
BRASS_LIGHT, BRASS, BRASS_DARK = map(draw.Color.from_hex, ("FFE9B8", "E3A548", "7C4A1C"))
_RUBBER, _RUBY = map(draw.Color.from_hex, ("E8836B", "E0506A"))
_OUTLINE = draw.Stroke(theme.INK.faded(0.8), 1.2)
_SPOKES = (draw.Rect.around((0, 0), 15.6, 1.6), draw.Rect.around((0, 0), 1.6, 15.6))
_SMALLEST_NUMBERED = 84  # pixels: the radius of a dial that has room for its numerals


def hanging(angles: NDArray[np.float64]) -> NDArray[np.float64]:
    """Unit vectors on the screen, for angles anticlockwise from straight down."""
    return np.column_stack((np.sin(angles), np.cos(angles)))


def _polish(center: draw.Point, radius: float) -> draw.LinearGradient:
    (x, y), reach = center, 0.75 * radius
    tones = (BRASS_LIGHT, BRASS, BRASS_DARK, BRASS)
    return draw.LinearGradient((x - reach, y - reach), (x + reach, y + reach), tones, (0, 0.35, 0.78, 1))


def _stamp(canvas: draw.Canvas, paint: _Painter, center: draw.Point, radius: float) -> None:
    """Show something round, which is painted again only when it has grown by a pixel."""
    radius = max(round(radius), 1)
    box = draw.Rect.around((0, 0), 2 * radius + 12, 2 * radius + 12)
    with canvas.transform(center):  # so that its rounding does not depend on where it was first painted
        canvas.cached(paint, box, lambda layer: paint(layer, (0, 0), radius))


def dial(canvas: draw.Canvas, center: draw.Point, radius: float) -> None:
    """A protractor of smoked glass in a brass bezel."""
    _stamp(canvas, _paint_dial, center, radius)


def _paint_dial(canvas: draw.Canvas, center: draw.Point, radius: float) -> None:
    rim = min(0.03 * radius + 0.6, 6)
    canvas.circle(center, radius, theme.INK.faded(0.62), draw.Stroke(theme.INK.faded(0.6), rim + 3))
    with canvas.opacity(0.8):
        canvas.circle(center, radius, stroke=draw.Stroke(_polish(center, radius), rim))
    is_numbered = radius >= _SMALLEST_NUMBERED
    for degrees, inner, opacity in ((2, 0.925, 0.35), (10, 0.89, 0.6), (30, 0.85, 0.9))[not is_numbered :]:
        rays = radius * hanging(np.radians(np.arange(0.0, 360, degrees)))
        draw.dashes(canvas, inner * rays + center, 0.96 * rays + center, draw.Stroke(BRASS.faded(opacity)))
    # Engine turning, as on a watch: a hypotrochoid of 25 petals.
    turn = np.linspace(0, 4 * math.pi, 500)
    rosette = radius * (0.41 * hanging(4 * turn) + 0.17 * hanging(-8.5 * turn))
    canvas.polyline(rosette + center, draw.Stroke(BRASS.faded(0.12), 0.8))
    canvas.circle(center, 0.6 * radius, stroke=draw.Stroke(BRASS.faded(0.25)))
    if is_numbered:
        style = draw.TextStyle(min(max(0.08 * radius, 9), 14), "medium", BRASS_LIGHT.faded(0.62))
        angles = np.arange(-150.0, 181, 30)
        for angle, (x, y) in zip(angles, 0.735 * radius * hanging(np.radians(angles)) + center, strict=True):
            canvas.text(f"{abs(angle):.0f}", (x, style.baseline(y)), style, "center")


def sector(canvas: draw.Canvas, center: draw.Point, radius: float, angle: float) -> None:
    """The angle from the plumb line, lit up on the dial."""
    edge = 0.96 * radius * hanging(np.linspace(0, angle, 32)) + center
    canvas.polygon(np.vstack((center, edge)), theme.HERO.faded(0.09))
    canvas.arc(center, 0.6 * radius, math.pi / 2, -angle, draw.Stroke(theme.HERO.faded(0.85), 2))


def rail(canvas: draw.Canvas, camera: draw.Camera, y: float, size: float) -> None:
    """A steel rule across the whole view, divided in tenths of a metre."""
    view, (left, _, right, _) = camera.viewport, camera.visible
    bar = draw.Rect(view.x, y - 7 * size, view.width, 14 * size)
    canvas.rect(draw.Rect(bar.x, bar.bottom - 1, bar.width, 4 * size + 1), theme.BLACK.faded(0.25))
    canvas.rect(bar, theme.STEEL_DARK.mix(theme.INK, 0.3))
    canvas.rect(bar._replace(height=1.5 * size), theme.STEEL_LIGHT.faded(0.7))
    canvas.rect(bar._replace(y=bar.bottom - size, height=size), theme.STEEL.faded(0.7))
    for step, depth in ((0.1, 5), (0.5, 9)):
        if step * camera.scale > 7:
            metres = step * np.arange(math.ceil(left / step), right / step)
            tops = np.column_stack((view.x + (metres - left) * camera.scale, np.full_like(metres, bar.y)))
            pen = draw.Stroke(theme.STEEL_LIGHT.faded(0.55))
            draw.dashes(canvas, tops, np.add(tops, (0, depth * size)), pen)


def carriage(canvas: draw.Canvas, center: draw.Point, size: float, rolled: float) -> None:
    """A steel plate on four rollers, which have travelled `rolled` pixels along the rail."""
    with canvas.transform(center, scale=size):
        rollers = [(x, y) for x in (-30, 30) for y in (-16, 16)]
        for x, y in rollers:
            with canvas.transform((x, y), -math.copysign(1, y) * rolled / (9 * size)):
                canvas.circle((0, 0), 10, theme.STEEL_LIGHT)
                canvas.circle((0, 0), 8, theme.RAISED)
                for spoke in _SPOKES:
                    canvas.rect(spoke, theme.STEEL)
        canvas.rect(draw.Rect(-34, -17, 68, 38), theme.BLACK.faded(0.3), radius=6)
        draw.steel_block(canvas, (0, 0), 66, 36)
        for x, y in rollers:
            canvas.circle((0.87 * x, 0.7 * y), 3.2, _OUTLINE.fill)
            canvas.circle((0.87 * x, 0.7 * y), 2.1, BRASS)


def shaker(canvas: draw.Canvas, middle: draw.Point, pin: draw.Point, stroke: float, size: float) -> None:
    """The drive: a slider between two springs, which goes `stroke` pixels either way from `middle`."""
    x, y = middle
    reach = max(stroke, abs(pin[1] - y)) + 36 * size
    for side in (-1, 1):
        across = x + side * 15 * size
        draw.rod(canvas, (across, y - reach), (across, y + reach), 3.5 * size, theme.STEEL_LIGHT)
    for side in (-1, 1):
        cap = (x, y + side * reach)
        draw.spring(canvas, cap, (x, pin[1] + side * 10 * size), 6, 8 * size, theme.VELOCITY, 1.6 * size)
        draw.steel_block(canvas, cap, 44 * size, 10 * size)
    draw.steel_block(canvas, pin, 42 * size, 26 * size)


def arm(canvas: draw.Canvas, pin: draw.Point, bob: draw.Point, radius: float, size: float) -> None:
    """The rod on its jewelled bearing, and the bob with its rating nut."""
    length = math.dist(pin, bob)
    draw.glow(canvas, bob, 3 * radius, theme.HERO, 0.3)
    draw.rod(canvas, pin, bob, 6 * size, BRASS)
    with draw.along(canvas, pin, bob):
        tip = length + radius
        spike = [(tip - 2, -3 * size), (tip + 15 * size, 0), (tip - 2, 3 * size)]
        canvas.polygon(spike, BRASS_LIGHT, _OUTLINE)
        for place, long, wide in (
            (17 * size, 12, 10),
            (length - radius - 3 * size, 9, 13),
            (tip + size, 6, 13),
        ):
            collar = draw.Rect.around((place, 0), long * size, wide * size)
            canvas.rect(collar.inset(-0.6), _OUTLINE.fill, radius=2 * size + 0.6)
            canvas.rect(collar.inset(0.5), _polish(collar.center, wide * size / 2), radius=1.5 * size)
    _stamp(canvas, _paint_lens, bob, radius)
    with canvas.transform(pin):
        canvas.circle((0, 0), 12 * size + 0.6, _OUTLINE.fill)
        canvas.circle((0, 0), 12 * size - 0.5, _polish((0, 0), 12 * size))
        canvas.circle((0, 0), 7.5 * size, BRASS_DARK)
        draw.ball(canvas, (0, 0), 4.5 * size, _RUBY)


def _paint_lens(canvas: draw.Canvas, center: draw.Point, radius: float) -> None:
    """A disc turned on a lathe, whose grooves throw the light into two fans."""
    face = 0.82 * radius
    canvas.circle(center, radius, _polish(center, radius), _OUTLINE)
    canvas.circle(center, face, BRASS.mix(BRASS_DARK, 0.3), draw.Stroke(BRASS_DARK))
    for spread in np.linspace(0.12, 1.1, 7):
        fan = face * hanging(math.pi / 4 + np.linspace(-spread, spread, 8))
        canvas.polygon(np.vstack(((0, 0), fan, (0, 0), -fan)) + center, BRASS_LIGHT.faded(0.17))
    for share in (0.45, 0.63, 0.81):
        canvas.circle(center, share * face, stroke=draw.Stroke(BRASS_DARK.faded(0.28), 0.7))
    draw.ball(canvas, center, 0.2 * radius, BRASS)


def rubber_band(canvas: draw.Canvas, finger: draw.Point, pin: draw.Point, size: float) -> None:
    """A loop round the finger and the bearing, which thins and pales as it stretches."""
    length, near, far = math.dist(finger, pin), 9, 13 * size
    stretch = length / (length + 120)
    half_turn = hanging(np.linspace(0, math.pi, 12))
    loop = np.vstack((-near * half_turn, far * half_turn + np.array((length, 0))))
    with draw.along(canvas, finger, pin):
        pen = draw.Stroke(_RUBBER.mix(theme.WHITE, 0.5 * stretch), 4.2 - 3 * stretch)
        canvas.polygon(loop, stroke=pen)
    canvas.circle(finger, 15, theme.TEXT.faded(0.1), draw.Stroke(theme.TEXT.faded(0.4)))
    canvas.circle(finger, 6, theme.TEXT)
