"""The bead itself, and the flare of its push. Lengths are pixels, about the bead's centre."""

import math

from sandbox import draw

theme = draw.theme

RADIUS = 18
_AMBER = draw.Color.from_hex("C9571C")
_HOT = theme.HERO.mix(theme.WHITE, 0.7)


def draw_bead(canvas: draw.Canvas, heading: float) -> None:
    """Amber glass. Light comes in at the upper left and gathers opposite, and the wire shows through."""
    tones = (_HOT, theme.HERO, _AMBER)
    canvas.circle((0, 0), RADIUS + 1, theme.INK.faded(0.5))
    canvas.circle((0, 0), RADIUS, draw.RadialGradient((4, 7), 1.4 * RADIUS, tones, (0, 0.45, 1)))
    with canvas.transform(angle=heading):
        canvas.rect(draw.Rect.around((0, 0), 2 * RADIUS - 2, 7), _AMBER.faded(0.4))
        canvas.line((3 - RADIUS, 0), (RADIUS - 3, 0), draw.Stroke(_HOT.faded(0.75), 1.4))
        for side in (-1, 1):
            mouth = draw.Rect.around((side * (RADIUS - 1.5), 0), 4, 11)
            canvas.ellipse(mouth, theme.TIMBER_DARK, draw.Stroke(_HOT.faded(0.7), 0.8))
    canvas.circle((0, 0), RADIUS - 0.5, stroke=draw.Stroke(_HOT.faded(0.55), 1))
    with canvas.transform((-6, -9), -0.6):
        canvas.ellipse(draw.Rect.around((0, 0), 12, 6.5), theme.WHITE.faded(0.85))
    canvas.arc((0, 0), RADIUS - 3.5, 0.35, 1.1, draw.Stroke(theme.WHITE.faded(0.55), 1.6))


def draw_flare(canvas: draw.Canvas, push: draw.Point, t: float) -> None:
    """A jet on the side away from the push, which has y up. It flickers as `t` goes by."""
    length = 58 + 5 * math.sin(47 * t) + 4 * math.sin(83 * t)
    with canvas.transform(angle=math.atan2(push[1], -push[0])):
        for color, share in ((theme.VELOCITY.faded(0.4), 1), (theme.VELOCITY, 0.7), (theme.WHITE, 0.42)):
            tip, half = RADIUS + share * length, 12 * share
            side = [(RADIUS - 6, 0.6 * half), (RADIUS + 0.2 * share * length, half), (0.7 * tip, 0.6 * half)]
            flame = [*side, (tip, 0), *((x, -y) for x, y in reversed(side))]
            fade = draw.LinearGradient((RADIUS, 0), (tip, 0), (color, color.faded(0.8), color.faded(0)))
            canvas.polygon(flame, fade)
