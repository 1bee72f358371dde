"""The timber machine, to the scale of its parameters."""

import math
from collections.abc import Callable, Hashable
from functools import partial

from sandbox import Stage, Values, draw

from .projectiles import shot_radius
from .shots import ground_of

_IRON, _CORD, _LEATHER = (draw.Color.from_hex(digits) for digits in ("3A3654", "F7E3C4", "7A4526"))
_EDGE = draw.Stroke(draw.theme.INK.faded(0.75), 1.2)
_SHADE = draw.Color.from_hex("3A1C30").faded(0.27)
_STANCE = 0.56  # from the middle to a foot, as a share of the axle's height
_PACKED_STONES = 400  # kg/m³, of a box with its load


def weight_side(now: Values) -> float:
    """The width of the counterweight's box, in metres. It is drawn no smaller than it is."""
    for_show = min(math.cbrt(now["weight_mass"] / _PACKED_STONES), 0.38 * now["pivot_height"])
    return max(for_show, now["weight_size"])


def timber(now: Values) -> float:
    """The thickness of the frame's beams, in metres."""
    return 0.04 * now["pivot_height"] + 0.03 * min(now["long_arm_length"], 2 * now["pivot_height"])


def _reach(now: Values) -> float:
    """The furthest that any part gets from the axle, in metres."""
    ends = now["long_arm_length"] + now["sling_length"], now["short_arm_length"] + now["weight_length"]
    return max(*ends, now["pivot_height"])


def draw_machine(stage: Stage) -> None:
    """All but the shot. The frame stands in the shade behind the parts that move."""
    if stage.now["frame_x"] + 1.5 * _reach(stage.now) < stage.camera.visible[0]:
        return
    thickness = max(timber(stage.now) * stage.camera.scale, 1.6)
    _draw_frame(stage, thickness)
    _draw_arm(stage, thickness)
    _draw_weight(stage, thickness)
    draw.pivot(stage.canvas, stage.at("frame"), 1.05 * thickness)
    _draw_sling(stage, thickness)


def _beam(
    canvas: draw.Canvas, start: draw.Point, end: draw.Point, width: float, end_width: float | None = None
) -> None:
    """From afar it is a plain bright line, as its outline would swallow it."""
    if width < 4:
        canvas.line(start, end, draw.Stroke(draw.theme.TIMBER_LIGHT, 0.85 * width))
    else:
        draw.beam(canvas, start, end, width, end_width)


def _shaded_beam(canvas: draw.Canvas, start: draw.Point, end: draw.Point, width: float) -> None:
    _beam(canvas, start, end, width)
    canvas.line(start, end, draw.Stroke(_SHADE, width, round_caps=False))


def _draw_frame(stage: Stage, thickness: float) -> None:
    canvas, height = stage.canvas, stage.now["pivot_height"] * stage.camera.scale
    wheel = 0.125 * height * stage.now["wheels"]
    with canvas.transform(stage.at("frame")):
        box = draw.Rect(-height - thickness, -thickness, 2 * (height + thickness), height + thickness + 2)
        key = ("frame", round(height, 1), round(thickness, 1), bool(wheel))
        _keep(stage, key, box, height, partial(_trestle, height, thickness, wheel))
        for side in (-1, 1) if wheel else ():
            rolled = stage.now["frame_x"] * stage.camera.scale
            _wheel(canvas, (side * _STANCE * height, height - wheel), wheel, rolled / wheel)


def _keep(
    stage: Stage, key: Hashable, box: draw.Rect, pixels: float, paint: Callable[[draw.Canvas], None]
) -> None:
    """A rigid part is painted once, unless it is so large that it would crowd the sky out of the cache."""
    if pixels < stage.camera.viewport.height / 2:
        stage.canvas.cached(key, box, paint)
    else:
        paint(stage.canvas)


def _trestle(height: float, thickness: float, wheel: float, canvas: draw.Canvas) -> None:
    """Below the axle, on wheels of that radius, or else on feet."""
    spread, sill = _STANCE * height, height - (1.15 * wheel or 1.1 * thickness)
    _shaded_beam(canvas, (0, sill), (0, 0), 0.8 * thickness)
    for x in (-spread, spread):
        knee = (0.6 * x, 0.6 * sill)
        _shaded_beam(canvas, (1.32 * x, sill), knee, 0.7 * thickness)
        _shaded_beam(canvas, (x, sill), (0, 0), 1.1 * thickness)
        _bolt(canvas, knee, thickness)
    _beam(canvas, (-1.45 * spread, sill), (1.45 * spread, sill), 1.15 * thickness)
    for x in () if wheel else (-spread, spread):
        foot = draw.Rect.around((x, height - 0.27 * thickness), 2.8 * thickness, 0.54 * thickness)
        canvas.rect(foot, draw.theme.TIMBER_DARK, _EDGE)
        canvas.rect(draw.Rect.around((x, sill), 1.3 * thickness, 1.15 * thickness), _IRON)
        _bolt(canvas, (x, sill), thickness)


def _bolt(canvas: draw.Canvas, at: draw.Point, thickness: float) -> None:
    canvas.circle(at, 0.24 * thickness, _IRON)
    canvas.circle(at, 0.14 * thickness, draw.theme.MUTED.mix(draw.theme.TEXT, 0.5))


def _wheel(canvas: draw.Canvas, at: draw.Point, radius: float, angle: float) -> None:
    with canvas.transform(at, angle, radius / 10):
        canvas.circle((0, 0), 9.4, draw.theme.INK.faded(0.8), draw.Stroke(draw.theme.STEEL, 1.2))
        for spoke in range(4):
            x, y = 7.5 * math.cos(spoke * math.pi / 4), 7.5 * math.sin(spoke * math.pi / 4)
            canvas.line((-x, -y), (x, y), draw.Stroke(draw.theme.TIMBER, 1.3))
        canvas.circle((0, 0), 7.7, stroke=draw.Stroke(draw.theme.TIMBER_LIGHT.mix(draw.theme.TIMBER, 0.5), 2))
        draw.pivot(canvas, (0, 0), 2.4)


def _draw_arm(stage: Stage, thickness: float) -> None:
    canvas, axle, tip = stage.canvas, stage.at("frame"), stage.at("tip")
    root, end, length = 1.45 * thickness, 0.65 * thickness, math.dist(axle, tip)
    _beam(canvas, axle, stage.at("hinge"), root, 1.1 * thickness)
    _beam(canvas, axle, tip, root, end)
    with draw.along(canvas, axle, tip):
        for share in (0.25, 0.3, 0.64, 0.93):
            width = root + share * (end - root)
            canvas.rect(draw.Rect.around((share * length, 0), 0.3 * thickness, width + 0.6), _IRON)


def _draw_weight(stage: Stage, thickness: float) -> None:
    canvas, now, hinge, centre = stage.canvas, stage.now, stage.at("hinge"), stage.at("weight")
    side = max(weight_side(now) * stage.camera.scale, 4)
    is_hinged = not now["fixed_weight"] and now["weight_length"] > 0
    if not is_hinged:
        _beam(canvas, hinge, centre, 1.1 * thickness)
    with canvas.transform(centre, -now["weight.angle"], side / 50):
        if is_hinged:
            _hanger(canvas, 50 * math.dist(hinge, centre) / side)
        _keep(stage, ("crate", is_hinged), draw.Rect(-27, -34, 54, 58), side, partial(_crate, is_hinged))
    if is_hinged:
        draw.pivot(canvas, hinge, 0.5 * thickness)
    else:
        _bolt(canvas, centre, 1.5 * thickness)


def _hanger(canvas: draw.Canvas, length: float) -> None:
    for x in (-18, 18):
        canvas.line((x, -19), (0, -length), draw.Stroke(_IRON, 4.6))
        canvas.line((x, -19), (0, -length), draw.Stroke(draw.theme.STEEL_LIGHT, 2.2))


def _crate(is_open: bool, canvas: draw.Canvas) -> None:
    """Fifty wide, about its centre. One that hangs upright is open, and shows its stones."""
    for x, top, radius in ((-15, -21, 7), (14, -21, 7.5), (-5, -24, 7.5), (5, -22, 6.5)) if is_open else ():
        draw.ball(canvas, (x, top), radius, draw.theme.STEEL_LIGHT)
    for y in (-15.75, -5.25, 5.25, 15.75):
        _beam(canvas, (-25, y), (25, y), 10.5)
    for x in (-18, 18):
        canvas.rect(draw.Rect.around((x, 0), 5, 43), _IRON)
        for y in (-15, 0, 15):
            canvas.circle((x, y), 1.1, draw.theme.STEEL_LIGHT)


def _draw_sling(stage: Stage, thickness: float) -> None:
    canvas, now, tip = stage.canvas, stage.now, stage.at("tip")
    length, width = now["sling_length"] * stage.camera.scale, min(max(0.12 * thickness, 0.7), 2)
    floor = stage.camera.to_screen((0, ground_of(now)))[1]
    if now["release.count"]:
        pouch = stage.camera.to_screen(_empty_pouch(now))
        draw.rope(canvas, tip, pouch, min(length, 1.02 * math.dist(tip, pouch)), _CORD, width, floor)
        canvas.circle(pouch, 0.35 * thickness, _LEATHER, draw.Stroke(_CORD, 0.6 * width))
    else:
        shot, radius = stage.at("shot"), shot_radius(stage) + 1
        heading, slack = math.atan2(shot[1] - tip[1], shot[0] - tip[0]), length - math.dist(tip, shot)
        for side in (-1, 1):
            lip = (shot[0] - side * radius * math.sin(heading), shot[1] + side * radius * math.cos(heading))
            cord = 0 if now["sling.closed"] else math.dist(tip, lip) + slack
            draw.rope(canvas, tip, lip, cord, _CORD, width, floor + radius)
        canvas.arc(shot, radius, heading - math.pi / 2, math.pi, draw.Stroke(_LEATHER, 3))
    draw.pivot(canvas, tip, 0.36 * thickness)


def _empty_pouch(now: Values) -> draw.Point:
    """The model drops the sling at the release. For show, it whips on, trails the tip, and comes to hang."""
    (x, y), length = now.point("tip"), now["sling_length"]
    rate = math.sqrt(max(now["gravity"], 0.1) / length)  # 1/s
    arm = complex(x - now["frame_x"], y)
    trailing = -1j * rate * length - 0.6j * now["arm_angle_dot"] * arm
    as_released = arm / abs(arm) * complex(now["release.sling_along_arm"], now["release.sling_across_arm"])
    kept = math.exp(-1.5 * rate * max(now["t"] - now["release.time"], 0))
    rope = kept * as_released + (1 - kept) * length * trailing / max(abs(trailing), rate * length)
    return x + rope.real, max(y + rope.imag, ground_of(now))
