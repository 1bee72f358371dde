"""Drawing what runs from one body to another: rods, springs, dampers, rams, ropes and belts."""

import itertools
import math

from sandbox.graphics import shapes, theme
from sandbox.graphics.canvas import Point, Stroke
from sandbox.graphics.theme import Color
from sandbox.machines import ropes
from sandbox.machines.mechanism import Actuator, Link, Prop, Spring
from sandbox.machines.solids import Solid
from sandbox.view.machine import fittings
from sandbox.view.machine.finishes import CORD, EDGE, LEATHER, PAINT, STEEL
from sandbox.view.machine.snapshot import Sheet

_LONGEST_TWISTED = 4000  # pixels: each twist costs time, even where it is out of sight
_STUB = 4  # gauges: what is left at each end of a link that has parted


def draw_link(sheet: Sheet, link: Link, tint: Color | None) -> None:
    """Any link but a rope. `tint` shows its load."""
    canvas, size = sheet.canvas, sheet.gauge
    start, end = sheet.at(link.a, link.anchor_a), sheet.at(link.b, link.anchor_b)
    drawn = math.dist(link.anchor_a, link.anchor_b) * sheet.camera.scale
    natural = drawn if link.length is None else link.length * sheet.camera.scale
    if isinstance(link, Actuator):
        fittings.cylinder(canvas, start, end, 0.6 * drawn, size, PAINT)
    elif isinstance(link, Spring) and link.pulls_only:
        thinning = math.sqrt(max(natural / max(math.dist(start, end), natural, 1), 0.2))
        cord = shapes.sagging(start, end, natural, sheet.floor)
        _cord(sheet, cord, 0.6 * size * thinning, _tinted(theme.GOAL, tint))
    elif isinstance(link, Spring):
        if link.damping:
            fittings.cylinder(canvas, start, end, 0.55 * drawn, size * (0.8 if link.stiffness else 1), STEEL)
        if link.stiffness or not link.damping:
            color = theme.HERO if link.damping else STEEL.light
            fittings.coil(canvas, start, end, _turns(link), size, _tinted(color, tint))
    elif isinstance(link, Prop):
        share = natural / max(math.dist(start, end), natural, 1e-9)
        tip = start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])
        shapes.rod(canvas, start, tip, 1.1 * size, _tinted(theme.TIMBER, tint))
    else:
        shapes.rod(canvas, start, end, 0.8 * size, _tinted(STEEL.base, tint))


def draw_parted(sheet: Sheet, link: Link) -> None:
    """A stub on each end, which turns with its body."""
    direction = math.atan2(link.anchor_a[1] - link.anchor_b[1], link.anchor_b[0] - link.anchor_a[0])
    for body, anchor, sign in ((link.a, link.anchor_a, 1), (link.b, link.anchor_b, -1)):
        with sheet.canvas.transform(sheet.at(body, anchor), direction + sheet.angle(body)):
            shapes.rod(sheet.canvas, (0, 0), (sign * _STUB * sheet.gauge, 0), 0.7 * sheet.gauge, STEEL.dark)


def rope_path(sheet: Sheet, route: ropes.Route, is_taut: bool) -> list[Point]:
    """Its pixels. Slack is shared out among the spans by their lengths."""
    spans, slack = route.spans(sheet.placement)
    lengths = [abs(span.end - span.start) for span in spans]
    points = []
    for span, length in zip(spans, lengths, strict=True):
        spare = 0 if is_taut else slack * (length / sum(lengths) if sum(lengths) else 1)
        ends = sheet.pixel(span.start), sheet.pixel(span.end)
        points += shapes.sagging(*ends, (length + spare) * sheet.camera.scale, sheet.floor)
        points += map(sheet.pixel, span.arc)
    return points


def draw_rope(sheet: Sheet, route: ropes.Route, is_taut: bool, tint: Color | None) -> None:
    """Its twists are counted from an end that is tied, so that they move with the rope."""
    points, width = rope_path(sheet, route, is_taut), _rope_width(sheet)
    if route.circles[0][2]:
        points.reverse()
    _cord(sheet, points, width, _tinted(CORD, tint))
    if width > 2 and sum(itertools.starmap(math.dist, itertools.pairwise(points))) < _LONGEST_TWISTED:
        sheet.canvas.polyline(points, Stroke(LEATHER.faded(0.5), width, (0.6 * width, 1.8 * width), False))


def draw_loose_rope(sheet: Sheet, route: ropes.Route, is_released: bool) -> None:
    """The engine drops a rope that has parted. For show, one let go hangs from a, one broken from both."""
    spans, _ = route.spans(sheet.placement)
    length = route.length * sheet.camera.scale / len(spans)
    for end in (spans[0].start,) if is_released else (spans[0].start, spans[-1].end):
        (x, y), hanging = sheet.pixel(end), length if is_released else 0.3 * length
        drop = min(hanging, max(sheet.floor - y, 0))
        _cord(sheet, [(x, y), (x, y + drop), (x + drop - hanging, y + drop)], _rope_width(sheet), CORD)


def draw_belt(sheet: Sheet, a: Solid, b: Solid, is_crossed: bool) -> None:
    """Stitches move along it with a's rim."""
    first, second = (
        ropes.Circle(sheet.placement.carried(wheel.body.name, wheel.body.position), sign * wheel.radius)
        for wheel, sign in ((a, 1), (b, -1 if is_crossed else 1))
    )
    if abs(first.centre - second.centre) <= abs(first.radius - second.radius):
        return
    points, width = [*map(sheet.pixel, ropes.belt(first, second))], max(0.65 * sheet.gauge, 1.4)
    _cord(sheet, points, width, LEATHER.mix(theme.TIMBER, 0.3))
    spacing, moved = a.radius * sheet.camera.scale, sheet.placement.turned(a.body.name) % 1
    heading = ropes.heading_between(second, first)
    for start, end in (
        (points[0], points[1]),
        map(sheet.pixel, (second.touched(heading), first.touched(heading))),
    ):
        with shapes.along(sheet.canvas, start, end):
            for stitch in range(min(math.ceil(math.dist(start, end) / spacing - moved), 40)):
                sheet.canvas.circle(((stitch + moved) * spacing, 0), 0.28 * width, CORD)


def _cord(sheet: Sheet, points: list[Point], width: float, color: Color) -> None:
    if width > 1.5:
        sheet.canvas.polyline(points, Stroke(theme.INK.faded(0.8), width + 2 * EDGE))
    sheet.canvas.polyline(points, Stroke(color, width))


def _rope_width(sheet: Sheet) -> float:
    return min(max(0.42 * sheet.gauge, 1.1), 4)


def _turns(spring: Spring) -> int:
    """A stiff spring has fewer, so that two in one machine can be told apart."""
    return round(min(max(13 - 1.5 * math.log10(spring.stiffness + 1), 5), 12))


def _tinted(color: Color, tint: Color | None) -> Color:
    return color.mix(tint._replace(alpha=1), tint.alpha) if tint else color
