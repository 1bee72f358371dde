"""Each kind of shot, drawn about the origin with a radius of ten."""

import math

from sandbox import Stage, Values, draw

from .shots import choice

_hex = draw.Color.from_hex
_HIDE, _PATCH, _PINK = _hex("F6F0E6"), _hex("2B2433"), _hex("F2A7A0")
_LEAST_RADIUS = {"cow": 14, "pumpkin": 7}  # pixels, at which it can still be told what it is
_TUMBLE = 2.2  # rad/s. It is for show: the model has no spin


def shot_radius(stage: Stage) -> float:
    """In pixels: true to scale, unless that would be too small to see."""
    least = _LEAST_RADIUS.get(choice(stage.now, "projectile"), 6) * (0.6 if stage.is_miniature else 1)
    return max(stage.now["projectile_diameter"] / 2 * stage.camera.scale, least)


def draw_projectile(stage: Stage) -> None:
    canvas, at, radius = stage.canvas, stage.at("shot"), shot_radius(stage)
    draw.glow(canvas, at, min(radius, 30) * 2 + 16, strength=0.45)
    with canvas.transform(at, _TUMBLE * _time_aloft(stage.now), radius / 10):
        draw_kind(stage)


def draw_kind(stage: Stage) -> None:
    _KINDS[choice(stage.now, "projectile")](stage.canvas)


def _time_aloft(now: Values) -> float:
    until = now["landing.time"] if now["landing.count"] else now["t"]
    return max(until - now["release.time"], 0) if now["release.count"] else 0


def _stone(canvas: draw.Canvas) -> None:
    draw.ball(canvas, (0, 0), 10, _hex("FFC77D"))
    for x, y, radius in ((4, 2, 1.6), (-2, 5.5, 1.1), (2, -5, 0.9)):
        canvas.circle((x, y), radius, draw.theme.TIMBER_DARK.faded(0.3))


def _golf_ball(canvas: draw.Canvas) -> None:
    draw.ball(canvas, (0, 0), 10, _HIDE)
    for ring, count in ((0, 1), (3.8, 6), (7.4, 11)):
        for angle in (math.tau * number / count for number in range(count)):
            canvas.circle((ring * math.cos(angle), ring * math.sin(angle)), 1, _PATCH.faded(0.2))


def _baseball(canvas: draw.Canvas) -> None:
    draw.ball(canvas, (0, 0), 10, _HIDE)
    for x, facing in ((-12, 0), (12, math.pi)):
        canvas.arc((x, 0), 8.5, facing - 0.9, 1.8, draw.Stroke(_hex("D8443C"), 1.3))


def _pumpkin(canvas: draw.Canvas) -> None:
    canvas.line((0, -7), (1.5, -10.5), draw.Stroke(_hex("6B8F3E"), 2.4))
    for width, tone in ((20, "D9651B"), (14, "F2812A"), (6, "FF9D42")):
        canvas.ellipse(draw.Rect.around((0, 0.5), width, 17.5), _hex(tone), draw.Stroke(_hex("9C4212"), 0.6))


def _cow(canvas: draw.Canvas) -> None:
    """Very nearly spherical."""
    for x in (-5.2, -3, 2, 4.2):
        canvas.line((x, 3), (1.1 * x, 7.4), draw.Stroke(_HIDE, 1.7))
        canvas.circle((1.1 * x, 7.6), 0.95, _PATCH)
    canvas.polyline([(-7.5, -2.5), (-9.3, -1), (-9.5, 2.5)], draw.Stroke(_HIDE, 0.7))
    canvas.circle((-1, 5.2), 1.6, _PINK)
    canvas.ellipse(draw.Rect(-8.3, -6.5, 15, 12), _HIDE, draw.Stroke(_PATCH, 0.4))
    for patch in (
        draw.Rect(-6.4, -4, 4.6, 4),
        draw.Rect(-1.8, 0.4, 4.4, 3.4),
        draw.Rect(-0.8, -5.9, 3.4, 2.6),
    ):
        canvas.ellipse(patch, _PATCH)
    for side in (-1, 1):
        canvas.line((6 + 1.3 * side, -6), (6 + 2.1 * side, -7.8), draw.Stroke(_hex("E8C98A"), 0.9))
        canvas.ellipse(draw.Rect.around((6 + 3 * side, -5), 2.4, 1.4), _PATCH)
    canvas.ellipse(draw.Rect.around((6, -3.4), 5.4, 6.4), _HIDE, draw.Stroke(_PATCH, 0.4))
    canvas.ellipse(draw.Rect.around((6, -1.2), 4.8, 3), _PINK)
    for side in (-1, 1):
        canvas.circle((6 + 1.1 * side, -4.1), 0.55, _PATCH)
        canvas.circle((6 + 0.9 * side, -1.2), 0.35, _PATCH)


_KINDS = {
    "stone": _stone,
    "golf_ball": _golf_ball,
    "baseball": _baseball,
    "pumpkin": _pumpkin,
    "cow": _cow,
}
