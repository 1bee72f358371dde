"""Drawing the painted box and the brass jack, and what moves them."""

import math

import numpy as np

from sandbox import Stage, Values, draw

from .impacts import outward, turn
from .playroom import PAINTS

theme = draw.theme
_BRASS = draw.Color.from_hex("F5A647")
_INSIDE = draw.Color.from_hex("121624")
_PAINT = draw.Color.from_hex("3FA9B8")
_WALL = 0.048  # its thickness as drawn, as a share of the box's side


def on_screen(stage: Stage, point: complex) -> draw.Point:
    return stage.camera.to_screen((point.real, point.imag))


def from_box(values: Values, point: complex) -> complex:
    """Where a point of the box's own frame is in the world."""
    return complex(*values.point("box")) + point * turn(values["box_angle"])


def box_size(stage: Stage) -> tuple[float, float]:
    """Half the inner side, and a wall's thickness, in pixels."""
    side = stage.now["box_side"] * stage.camera.scale
    return side / 2, _WALL * side


def draw_back(stage: Stage) -> None:
    half, _ = box_size(stage)
    with stage.canvas.transform(stage.at("box"), -stage.now["box_angle"]):
        stage.canvas.rect(draw.Rect.around((0, 0), 2 * half + 2, 2 * half + 2), _INSIDE)


def draw_walls(stage: Stage) -> None:
    """The light stays at the upper left as the box turns."""
    canvas, angle, (half, wall) = stage.canvas, stage.now["box_angle"], box_size(stage)
    lit = (-0.6 - 1j) * turn(angle) * 1.25 * half
    tones = (_PAINT, _PAINT.mix(theme.INK, 0.45))  # a third would cost half as much again
    sheen = draw.LinearGradient((lit.real, lit.imag), (-lit.real, -lit.imag), tones)
    inner, edge = draw.Rect.around((0, 0), 2 * half, 2 * half), _PAINT.mix(theme.WHITE, 0.45)
    with canvas.transform(stage.at("box"), -angle):
        canvas.rect(inner.inset(-wall / 2), stroke=draw.Stroke(sheen, wall), radius=wall / 5)
        canvas.rect(inner.inset(-wall), stroke=draw.Stroke(edge.faded(0.55)), radius=0.7 * wall)
        canvas.rect(inner, stroke=draw.Stroke(edge.faded(0.4)))
        for way in range(1, 5):
            corner = outward(way) * (1 + 1j) * (half + wall / 2)
            cap = draw.Rect.around((corner.real, corner.imag), 1.25 * wall, 1.25 * wall)
            canvas.rect(cap, _BRASS, radius=0.35 * wall)
            canvas.circle(cap.center, 0.2 * wall, _BRASS.mix(theme.INK, 0.5))


def light_wall(stage: Stage, number: int, color: draw.Color, near: complex | None = None) -> None:
    """Tint a wall: all of it, or most of all `near` a point of the box's frame."""
    half, wall = box_size(stage)
    fill: draw.Color | draw.LinearGradient = color
    if near is not None:
        x = (near * 1j / outward(number)).real * stage.camera.scale
        dim, hot = color.faded(0.08), color.mix(theme.WHITE.faded(color.alpha), 0.5)
        fill = draw.LinearGradient(
            (x - 0.7 * half, 0), (x + 0.7 * half, 0), (dim, color.faded(0.5), hot, color.faded(0.5), dim)
        )
    with stage.canvas.transform(stage.at("box"), (number - 1) * math.pi / 2 - stage.now["box_angle"]):
        stage.canvas.rect(draw.Rect(-half, -half - wall, 2 * half, wall), fill)


def jack_size(stage: Stage) -> tuple[float, float]:
    """A tip's radius and an arm's width, in pixels. A pointed tip is drawn just large enough to see."""
    prong, radius = (stage.now[name] * stage.camera.scale for name in ("prong_length", "tip_radius"))
    width = max(min(0.55 * radius, 0.3 * prong), 0.06 * prong)
    return max(radius, 0.6 * width), width


def tips(stage: Stage, centre: complex, angle: float) -> list[draw.Point]:
    arm = stage.now["prong_length"] * turn(angle)
    return [on_screen(stage, centre + arm * outward(prong)) for prong in range(1, 5)]


def draw_jack(stage: Stage) -> None:
    canvas, centre, (radius, width) = stage.canvas, stage.at("jack"), jack_size(stage)
    ends = tips(stage, complex(*stage.now.point("jack")), stage.now["jack_angle"])
    draw.rod(canvas, ends[0], ends[2], width, _BRASS)
    draw.rod(canvas, ends[1], ends[3], width, _BRASS)
    for end, paint in zip(ends, PAINTS, strict=True):
        draw.ball(canvas, end, radius, paint)
    draw.ball(canvas, centre, 1.1 * width, _BRASS)
    canvas.circle(centre, 0.36 * width, theme.INK)


def draw_tether(stage: Stage) -> None:
    """The place that the box is drawn back to, and the spring that does it, as far as it is stretched."""
    canvas, now, (half, wall) = stage.canvas, stage.now, box_size(stage)
    home, centre, has_motor = stage.at("home"), stage.at("box"), now["shake_amplitude"] > 0
    shown = 1 if has_motor else min(math.dist(home, centre) / (0.45 * half) - 0.3, 1)
    if not now["tether"] or shown <= 0 or stage.frame.challenge:
        return
    with canvas.opacity(shown):
        if has_motor:
            track = stage.camera.to_screen(stage.frame.past(1, 90).points("home"))
            draw.trail(canvas, track, theme.STEEL_LIGHT.faded(0.6), 0.15 * wall)
        if now.held == "box":  # slack, while the hand holds the box
            canvas.line(home, centre, draw.Stroke(theme.STEEL, 1.2, (2, 6)))
        else:
            draw.spring(canvas, home, centre, 8, 0.5 * wall, theme.STEEL, max(0.12 * wall, 1))
        canvas.circle(centre, 0.22 * wall, theme.STEEL)
        draw.pivot(canvas, home, 0.45 * wall)
        if not stage.is_miniature:
            at = (home[0], home[1] - 0.45 * wall - 8)
            local = (complex(*at) - complex(*centre)) * turn(now["box_angle"])
            from_wall = abs(max(abs(local.real), abs(local.imag)) - half - wall / 2) - wall / 2
            color = theme.MUTED.faded(min(max(from_wall / 12 - 1.5, 0), 1))  # or a wall would cut the word
            canvas.text("motor" if has_motor else "tether", at, theme.TICK.colored(color), "center")


def draw_torque(stage: Stage) -> None:
    """Two arrows that circle the box, while a torque or the twist keys turn it."""
    way = stage.now["twist"] or float(np.sign(stage.now["box_torque"]))
    if not way:
        return
    canvas, (half, wall) = stage.canvas, box_size(stage)
    radius, color = math.sqrt(2) * half + 2.4 * wall, theme.STEEL_LIGHT
    for side in (0, math.pi):
        with canvas.transform(stage.at("box"), side):
            canvas.arc((0, 0), radius, -0.25, 0.5, draw.Stroke(color, 0.14 * wall))
        with canvas.transform(stage.at("box"), side - 0.25 * way):
            head = [(0, -0.7 * way), (-0.3, 0.1 * way), (0.3, 0.1 * way)]
            canvas.polygon(np.multiply(head, wall) + np.array([radius, 0]), color)
    if stage.now["box_torque"] and not stage.now["twist"] and not stage.is_miniature:
        x, y = stage.at("box")
        canvas.text("torque", (x - radius - 12, y - 3), theme.NOTE, "right")
        canvas.text(
            stage.text(abs(stage.now["box_torque"]), "N·m"), (x - radius - 12, y + 14), theme.VALUE, "right"
        )
