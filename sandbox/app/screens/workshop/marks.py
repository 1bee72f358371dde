"""What is drawn over the machine while it is built: the selection, handles, snaps, figures and warnings."""

import math
from collections.abc import Sequence

import numpy as np

from sandbox.app.screens.workshop.footprints import Footprint, Footprints
from sandbox.app.screens.workshop.gesture import Gesture
from sandbox.app.screens.workshop.rules import Rules
from sandbox.app.screens.workshop.snapping import Snap
from sandbox.app.screens.workshop.tools.handles import Handle
from sandbox.graphics import annotations, theme
from sandbox.graphics.camera import Camera
from sandbox.graphics.canvas import Canvas, Point, Rect, Stroke
from sandbox.graphics.icons import draw_icon
from sandbox.graphics.text import label
from sandbox.graphics.theme import Color
from sandbox.graphics.ticks import nice_step
from sandbox.machines.parts import NamedPoint, Weight
from sandbox.units import display_unit
from sandbox.view.settings import Settings

_SNAP_WORDS = {"joint": "Join", "part": "Fasten", "ground": "Anchor"}
_MOST_LABELS = 12
_TAG = theme.TextStyle(12, "semibold")


def draw_grid(canvas: Canvas, camera: Camera, floor: float | None, settings: Settings) -> None:
    """Faint lines at round lengths, down to the floor, and a bar that says how far apart they are."""
    unit = display_unit("m", settings.imperial).factor
    step, view = unit * nice_step(60 / camera.scale / unit), camera.viewport
    left, bottom, right, top = camera.visible
    bottom = bottom if floor is None else max(bottom, floor)
    pen = Stroke(theme.TEXT.faded(0.07), 0, round_caps=False)
    foot = camera.to_screen((0, bottom))[1]
    for column in range(math.ceil(left / step), math.floor(right / step) + 1):
        x = camera.to_screen((column * step, 0))[0]
        canvas.line((x, view.y), (x, foot), pen)
    for row in range(math.ceil(bottom / step), math.floor(top / step) + 1):
        y = camera.to_screen((0, row * step))[1]
        canvas.line((view.x, y), (view.right, y), pen)
    x, y, width = view.x + 32, view.bottom - 22, step * camera.scale
    canvas.polyline([(x, y - 4), (x, y), (x + width, y), (x + width, y - 4)], Stroke(theme.MUTED, 1))
    canvas.text(settings.text(step, "m", 2), (x + width + 8, y + 2), theme.TICK)


def draw_range_marks(canvas: Canvas, camera: Camera, floor: float, settings: Settings) -> None:
    """Distances along the floor, since a range counts from where x is zero."""
    unit = display_unit("m", settings.imperial)
    step, (left, _, right, _) = nice_step(110 / camera.scale / unit.factor), camera.visible
    for mark in range(math.ceil(left / unit.factor / step), math.floor(right / unit.factor / step) + 1):
        x, y = camera.to_screen((mark * step * unit.factor, floor))
        canvas.line((x, y), (x, y + 6), Stroke(theme.MUTED, 1))
        canvas.text(f"{mark * step:g} {unit.symbol}".replace("-", "−"), (x, y + 20), theme.TICK, "center")


def draw_anchor_regions(canvas: Canvas, camera: Camera, rules: Rules) -> None:
    for left, bottom, right, top in rules.anchors or ():
        (x, y), scale = camera.to_screen((left, top)), camera.scale
        region = Rect(x, y, (right - left) * scale, (top - bottom) * scale).inset(-8)
        canvas.rect(region, theme.GOAL.faded(0.1), Stroke(theme.GOAL.faded(0.7), 1.3, (4, 4)), 8)


def draw_halo(canvas: Canvas, camera: Camera, footprint: Footprint | None, color: Color) -> None:
    """It goes under the machine, and shows round the edge of an item."""
    if footprint is None:
        return
    points = [camera.to_screen(each) for each in footprint.points]
    radius = footprint.radius * camera.scale
    if len(points) == 1:
        canvas.circle(points[0], radius + 2.5 if radius else 14, color.faded(0.15), Stroke(color, 2.5))
    elif footprint.is_area:
        canvas.polygon(points, stroke=Stroke(color, 2 * radius + 6))
    else:
        canvas.polyline(
            points, Stroke(color if radius else color.faded(0.55), 2 * radius + (6 if radius else 9))
        )


def draw_ends(canvas: Canvas, camera: Camera, footprints: Footprints) -> None:
    """A dot on each point that has no hardware to show it, so that every place to join can be seen."""
    resolved = footprints.resolved
    centres = {weight.at for weight in resolved.machine.all(Weight)}
    for point in resolved.machine.all(NamedPoint):
        holders, at = resolved.holders[point.name], camera.to_screen(point.at)
        if len(holders) < 2 and point.name not in centres:
            canvas.circle(at, 3.6, theme.GOAL if point.ground else theme.TEXT, Stroke(theme.INK, 1.2))
        if point.trace:
            canvas.circle(at, 6.5, stroke=Stroke(theme.HERO, 1.6))


def draw_masses(canvas: Canvas, camera: Camera, footprints: Footprints, settings: Settings) -> None:
    weights = footprints.resolved.machine.all(Weight)
    for weight in weights if len(weights) <= _MOST_LABELS else ():
        if footprint := footprints.of(weight.name):
            x, y = camera.to_screen(footprint.points[0])
            words = settings.text(weight.mass, "kg", 2)
            below = y + footprint.radius * camera.scale + 16
            canvas.text(words, (x, below + 1), _TAG.colored(theme.INK.faded(0.7)), "center")
            canvas.text(words, (x, below), _TAG, "center")


def draw_ring(canvas: Canvas, at: Point) -> None:
    canvas.circle(at, 16, theme.ERROR.faded(0.12), Stroke(theme.ERROR, 1.8, (4, 3.5)))


def draw_snap(canvas: Canvas, camera: Camera, snap: Snap, *, has_words: bool) -> None:
    x, y = at = camera.to_screen(snap.at)
    for guide in snap.guides:
        canvas.line(camera.to_screen(guide), at, Stroke(theme.VELOCITY.faded(0.7), 1, (3, 4)))
    if snap.kind == "free":
        annotations.dashes(
            canvas, [(x - 5, y), (x, y - 5)], [(x + 5, y), (x, y + 5)], Stroke(theme.TEXT, 1.2)
        )
        return
    canvas.circle(at, 11, theme.GOAL.faded(0.2), Stroke(theme.GOAL, 2))
    if has_words:
        draw_tag(canvas, (x, y - 28), _SNAP_WORDS[snap.kind], theme.GOAL)


def draw_handle(canvas: Canvas, camera: Camera, handle: Handle, is_lit: bool) -> None:
    at = camera.to_screen(handle.at)
    line = [camera.to_screen(each) for each in handle.line]
    color = theme.WHITE if is_lit else theme.VELOCITY if handle.look == "ghost" else theme.HERO
    if handle.look == "ghost":
        canvas.polyline(line, Stroke(theme.VELOCITY.faded(0.4), 7))
    elif handle.look == "arrow":
        canvas.polyline(line, Stroke(theme.INK.faded(0.5), 4.5))
        canvas.polyline(line, Stroke(color, 2.5))
    elif handle.look == "turn":
        canvas.polyline(line, Stroke(color, 1.2))
    canvas.circle(at, 5 if handle.look == "dot" else 8.5, color, Stroke(theme.INK, 1.5))
    if handle.look == "turn":
        draw_icon(canvas, "restart", at, theme.INK, 11)
    elif handle.look in ("arrow", "pull"):
        (x1, y1), (x2, y2) = line[-2:]
        with canvas.transform(at, math.atan2(y2 - y1, x2 - x1)):
            canvas.polyline([(-1.5, -3.5), (2.5, 0), (-1.5, 3.5)], Stroke(theme.INK, 2))


def draw_gesture(
    canvas: Canvas, camera: Camera, gesture: Gesture, pointer: Point, settings: Settings
) -> None:
    proposal = gesture.proposal
    if proposal.sketch:
        color = theme.MUTED if proposal.refusal else theme.TEXT
        canvas.polyline(camera.to_screen(np.array(proposal.sketch)), Stroke(color, 1.5, (5, 5)))
    for snap in proposal.snaps:
        draw_snap(canvas, camera, snap, has_words=snap is proposal.snaps[-1])
    if proposal.refusal and not any(gesture.texts):
        draw_tag(canvas, (pointer[0], pointer[1] + 34), proposal.refusal[:1].upper() + proposal.refusal[1:])
    elif gesture.dimensions:
        typed = gesture.texts
        words = [text or settings.text(*each) for text, each in zip(typed, gesture.dimensions, strict=False)]
        _draw_figures(
            canvas, camera.viewport, pointer, words, gesture.field if any(typed) or gesture.field else None
        )


def draw_tag(canvas: Canvas, middle: Point, words: str, color: Color = theme.TEXT) -> None:
    tag = _inside(Rect.around(middle, canvas.measure(words, _TAG) + 16, 22), canvas.bounds)
    canvas.rect(tag, theme.INK.faded(0.85), radius=11)
    label(canvas, words, tag, _TAG.colored(color), "center")


def _draw_figures(canvas: Canvas, view: Rect, pointer: Point, words: Sequence[str], lit: int | None) -> None:
    widths = [max(canvas.measure(each, theme.VALUE) + 18, 48) for each in words]
    x, y, *_ = _inside(Rect(pointer[0] + 18, pointer[1] + 16, sum(widths) + 4, 26), view)
    for index, (text, width) in enumerate(zip(words, widths, strict=True)):
        box = Rect(x, y, width, 26)
        canvas.rect(box, theme.INK.faded(0.9), Stroke(theme.HERO if index == lit else theme.LINE), 7)
        label(canvas, text, box, theme.VALUE, "center")
        x += width + 4


def _inside(rect: Rect, view: Rect) -> Rect:
    x = min(rect.x, view.right - rect.width - 4)
    y = min(rect.y, view.bottom - rect.height - 4)
    return rect._replace(x=max(x, view.x + 4), y=max(y, view.y + 4))
