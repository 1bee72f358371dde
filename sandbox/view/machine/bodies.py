"""Drawing a machine's rigid bodies, each as what it is and in what it is made of."""

import math
from collections.abc import Mapping
from typing import Literal, NamedTuple

from sandbox.graphics.camera import Camera
from sandbox.graphics.canvas import Canvas, Point, Rect, Stroke
from sandbox.graphics.theme import INK, Color
from sandbox.machines.geometry import Polygon, to_local
from sandbox.machines.materials import MaterialName
from sandbox.machines.parts import Block, Costume, Wheel
from sandbox.machines.resolve import Resolved
from sandbox.machines.solids import Solid
from sandbox.view.machine import slabs, wheels
from sandbox.view.machine.costumes import draw_costume
from sandbox.view.machine.finishes import BRASS, FINISHES, Finish, sprite
from sandbox.view.machine.gearing import Teeth

Form = Literal["plate", "block", "gear", "wheel", "sheave", "bar", "ball"]

_LEAST_BALL = 3.5  # pixels of radius, so that a shot can be seen from afar
_LEAST_GRAINED = 3  # pixels of half-thickness, below which a bar shows no grain
_LEAST_DETAILED = 1.3  # pixels of half-thickness, below which the outline would swallow a part


class BodyStyle(NamedTuple):
    """All that a body's picture depends on, so that bodies which look alike share one."""

    form: Form
    material: MaterialName
    finish: Finish
    outline: Polygon  # in metres, with y down
    radius: float
    reach: Point  # the half-width and half-height of a box about its centre that holds it
    bore: float = 0.0
    teeth: Teeth | None = None
    costume: Costume | None = None


def material_of(solid: Solid) -> MaterialName:
    """A body that names no material is steel if it is round, and otherwise timber."""
    return getattr(solid.part, "material", None) or ("steel" if len(solid.outline) == 1 else "timber")


def style_of(solid: Solid, teeth: Mapping[str, Teeth], sheaves: set[str], axles: set[str]) -> BodyStyle:
    """`sheaves` carry a rope or a belt, and `axles` are hinged at their centres."""
    name, part, material = solid.body.name, solid.part, material_of(solid)
    outline = tuple((round(x, 7), -round(y, 7)) for x, y in solid.outline)
    form: Form
    if len(outline) > 1:
        is_level = len(outline) == 2 and outline[0][1] == outline[1][1]
        is_box = len(outline) == 4 and all(len(set(axis)) == 2 for axis in zip(*outline, strict=True))
        is_block = isinstance(part, Block) or (is_box and not solid.radius)
        form = "bar" if is_level else "block" if is_block else "plate"
    elif name in teeth:
        form = "gear"
    elif name in sheaves:
        form = "sheave"
    else:
        form = "wheel" if isinstance(part, Wheel) or name in axles else "ball"
    finish = BRASS if material == "steel" and form in ("gear", "sheave") else FINISHES[material]
    swell = solid.radius * (1.25 if form == "gear" else 1)
    across, down = (max(map(abs, axis)) + swell for axis in zip(*outline, strict=True))
    bore = part.bore if isinstance(part, Wheel) else 0.0
    finish = finish.shaded() if part.fixed else finish
    reach, costume = (across, down), getattr(part, "costume", None)
    return BodyStyle(form, material, finish, outline, solid.radius, reach, bore, teeth.get(name), costume)


def unbroken_styles(resolved: Resolved, styles: list[BodyStyle]) -> list[tuple[int, int, int, BodyStyle]]:
    """For each bar that can break: its weld, the rows of its halves, and the whole in the first's frame."""
    solids, found = resolved.solids, []
    rows = {solid.body.name: row for row, solid in enumerate(solids)}
    for number, joint in enumerate(resolved.mechanism.joints):
        first, second = rows.get(joint.a), rows.get(joint.b)
        if first is None or second is None or solids[first].part is not solids[second].part:
            continue
        own, other = solids[first].body, solids[second].body
        apart = to_local(other.position, own.position, own.angle)[0]
        style = styles[first]
        ends = [*(x for x, _ in style.outline), *(x + apart for x, _ in styles[second].outline)]
        outline = ((round(min(ends), 7), 0.0), (round(max(ends), 7), 0.0))
        reach = (round(max(map(abs, ends)), 7) + style.radius, style.radius)
        found.append((number, first, second, style._replace(outline=outline, reach=reach)))
    return found


def draw_body(canvas: Canvas, camera: Camera, style: BodyStyle, pose: list[float]) -> None:
    at, angle, scale = camera.to_screen((pose[0], pose[1])), -pose[2], camera.scale
    if not camera.viewport.inset(-math.hypot(*style.reach) * scale - _LEAST_BALL).contains(at):
        return
    if style.form == "ball" and not style.costume:
        _draw_ball(canvas, style, at, angle, scale)
    elif min(style.reach) * scale < _LEAST_DETAILED:
        draw_silhouette(canvas, camera, style, pose, style.finish.light)
    elif style.form == "bar" and style.radius * scale < _LEAST_GRAINED:
        _draw_thin_bar(canvas, style, at, angle, scale)
    else:
        if style.form == "bar" and math.cos(angle + 0.5) < 0:  # keep its lit side to the light
            (left, y), (right, _) = style.outline
            style, angle = style._replace(outline=((-right, -y), (-left, -y))), angle + math.pi
        phase = style.teeth.phase if style.teeth else 0
        sprite(canvas, style, at, angle - phase, scale, style.reach, lambda *on: _paint(style, *on))


def draw_silhouette(
    canvas: Canvas, camera: Camera, style: BodyStyle, pose: list[float], color: Color
) -> None:
    """Its shape in one flat colour."""
    scale, radius = camera.scale, max(style.radius * camera.scale, 0.6)
    points = [(x * scale, y * scale) for x, y in style.outline]
    with canvas.transform(camera.to_screen((pose[0], pose[1])), -pose[2]):
        if style.form == "block":
            canvas.rect(_box(points, radius), color)
        elif len(points) == 1:
            canvas.circle(points[0], max(radius, _LEAST_BALL * (style.form == "ball")), color)
        elif len(points) == 2:
            canvas.line(points[0], points[1], Stroke(color, 2 * radius))
        else:
            canvas.polygon(points, color, Stroke(color, 2 * radius) if radius > 1 else None)


def _draw_thin_bar(canvas: Canvas, style: BodyStyle, at: Point, angle: float, scale: float) -> None:
    """Two strokes, which cost a third as much as a turned picture."""
    axis, width = scale * complex(math.cos(angle), math.sin(angle)), 2 * style.radius * scale
    start, end = ((z.real, z.imag) for z in (complex(*at) + axis * complex(*each) for each in style.outline))
    canvas.line(start, end, Stroke(style.finish.dark.mix(INK, 0.6), width + 1, round_caps=False))
    canvas.line(
        start, end, Stroke(style.finish.base.mix(style.finish.light, 0.3), width - 1, round_caps=False)
    )


def _draw_ball(canvas: Canvas, style: BodyStyle, at: Point, angle: float, scale: float) -> None:
    """Its light stays put, while its spots turn."""
    (x, y), radius, finish = style.outline[0], max(style.radius * scale, _LEAST_BALL), style.finish
    cos, sin = math.cos(angle), math.sin(angle)
    at = at[0] + scale * (x * cos - y * sin), at[1] + scale * (x * sin + y * cos)
    sprite(canvas, ("ball", finish), at, 0, radius, (1, 1), lambda on, size: wheels.ball(on, size, finish))
    if radius > 6 and style.material != "steel":
        spot = (finish.light if style.material == "rubber" else finish.dark).faded(0.45)
        with canvas.transform(at, angle, radius):
            for across, down, size in ((0.45, 0.2, 0.16), (-0.2, 0.55, 0.11), (0.1, -0.55, 0.09)):
                canvas.circle((across, down), size, spot)


def _paint(style: BodyStyle, canvas: Canvas, scale: float) -> None:
    form, material, finish, outline, radius, (across, down), bore, teeth, costume = style
    points, radius = [(x * scale, y * scale) for x, y in outline], radius * scale
    if costume:
        draw_costume(canvas, costume, (across * scale, down * scale))
    elif form == "bar":
        slabs.bar(canvas, min(points), max(points), radius, material, finish)
    elif form == "block":
        slabs.block(canvas, _box(points, radius), scale, material, finish)
    elif form == "plate":
        slabs.plate(canvas, points, radius, material, finish)
    else:
        with canvas.transform(points[0]):
            if teeth and teeth.is_inward:
                outside = max(radius, 1.15 * teeth.radius * scale)
                wheels.ring_gear(canvas, teeth.radius * scale, outside, teeth.number, finish)
            elif teeth:
                wheels.gear(canvas, radius, teeth.number, finish)
            elif form == "sheave":
                wheels.sheave(canvas, radius, finish)
            else:
                wheels.wheel(canvas, radius, bore * scale, material, finish)


def _box(corners: list[Point], radius: float) -> Rect:
    (left, top), (right, bottom) = min(corners), max(corners)
    return Rect(left, top, right - left, bottom - top).inset(-radius)
