"""Drawing a scene that brings no drawing of its own: its bodies, rods, ropes, springs, wires and walls."""

import itertools
import math

import numpy as np

from sandbox.core.shapes import BodyShape, Shapes
from sandbox.core.values import Floats
from sandbox.graphics import annotations, effects, shapes, theme
from sandbox.graphics.canvas import Point, Stroke
from sandbox.graphics.plots.decimation import thinned
from sandbox.view.stage import Stage

_TRAIL_SECONDS = 2.5
_ORBIT_SECONDS = 30
_USUAL_STAGE = 660  # pixels
_HATCH, _MOST_HATCHES = 11, 300  # pixels between the strokes of hatching, and how many a line may have
_COLORS = (theme.HERO, theme.VELOCITY, theme.POTENTIAL, theme.GOAL)


def draw_trails(stage: Stage) -> None:
    """With no links, bodies orbit or fly. Their whole paths stay faintly, so that a closed one closes."""
    parts = stage.frame.scene.schema.shapes
    colored = [(body.name, color) for body, color in _colored(parts)[::-1] if not body.is_fixed][
        : len(_COLORS)
    ]
    paths = stage.frame.paths(
        [name for name, _ in colored], _TRAIL_SECONDS if parts.links else _ORBIT_SECONDS
    )
    recent = paths["t"].searchsorted(stage.frame.t - _TRAIL_SECONDS)
    for name, color in colored:
        points = stage.camera.to_screen(paths.points(name))
        if not parts.links:
            stage.canvas.polyline(thinned(points), Stroke(color.faded(0.4), 0))
        effects.trail(stage.canvas, points[recent:], color)


def draw_system(stage: Stage) -> None:
    parts = stage.frame.scene.schema.shapes
    _draw_walls(stage)
    for wire in parts.curves:
        points = stage.camera.to_screen(wire.outline(stage.now))
        if wire.is_ground:
            _draw_ground(stage, points)
        else:
            stage.canvas.polyline(points, Stroke(theme.STEEL, 4 * _size(stage)))
    colored = _colored(parts)
    for body, color in colored:
        if body.is_round:  # behind whatever hangs from it
            _draw_disc(stage, body, color)
    _draw_links(stage)
    for body, color in colored:
        if body.is_round:
            shapes.pivot(stage.canvas, stage.at(body.name), 5 * _size(stage))
        else:
            _draw_body(stage, body, color)
    for handle in parts.handles:
        shapes.steel_block(stage.canvas, stage.at(handle), 24, 24)
    if not stage.settings.reduced_motion:
        for event in stage.frame.events(effects.FLASH_SECONDS, "impact")[-4:]:
            if isinstance(point := event.data.get("point"), list):
                at = stage.camera.to_screen((point[0], point[1]))
                effects.flash(stage.canvas, at, stage.frame.t - event.t, round(event.t * 1000), 24)


def draw_hand(stage: Stage) -> None:
    """The spring from the hand to what it holds. It comes from the state, so a replay shows it too."""
    now = stage.now
    if now.held:
        force = math.hypot(*now.point("hand.force"))
        hand = stage.camera.to_screen((now["hand_x"], now["hand_y"]))
        is_labelled = force > 1e-3 and not stage.frame.challenge  # it would cover a challenge's marks
        words = stage.text(force, "N", 2) if is_labelled else ""
        annotations.hand(stage.canvas, hand, stage.at("grip"), words, stage.camera.viewport)


def _colored(parts: Shapes) -> list[tuple[BodyShape, theme.Color]]:
    """The last body is the hero."""
    return [*zip(reversed(parts.bodies), itertools.cycle(_COLORS))][::-1]


def _size(stage: Stage) -> float:
    """The scale of what has no size of its own: 1 on a stage of the usual height."""
    return min(max(min(stage.camera.viewport[2:]) / _USUAL_STAGE, 0.4), 1.2)


def _draw_walls(stage: Stage) -> None:
    walls = {
        (stage.at(f"{contact}.wall"), stage.now.point(f"{contact}.normal"))
        for contact in stage.frame.scene.schema.shapes.contacts
    }
    middle, reach = stage.camera.viewport.center, math.hypot(*stage.camera.viewport[2:]) / 2
    for at, (across, up) in sorted(walls):
        along, spacing = np.array((up, across)), _HATCH * _size(stage)
        nearest = at + along * (np.subtract(middle, at) @ along // spacing * spacing)
        _draw_ground(stage, nearest + np.outer((-1, 1), along * (reach // spacing + 1) * spacing))


def _draw_ground(stage: Stage, points: Floats) -> None:
    """A line, with the draughtsman's hatching on its right."""
    places, size = points @ (1, 1j), _HATCH * _size(stage)
    lengths = np.concatenate(([0], np.abs(np.diff(places)).cumsum()))
    if not 0 < lengths[-1] < math.inf:
        return
    marks = np.arange(size / 2, lengths[-1], max(size, lengths[-1] / _MOST_HATCHES))
    roots, ahead = (np.interp(marks + step, lengths, places) for step in (0, 0.1))
    tips = roots + (ahead - roots) * 10 * size * (-0.7 + 0.9j)
    for root, tip in zip(roots.tolist(), tips.tolist(), strict=True):
        stage.canvas.line((root.real, root.imag), (tip.real, tip.imag), Stroke(theme.STEEL, 1.2))
    stage.canvas.polyline(thinned(points), Stroke(theme.STEEL_LIGHT, 2))


def _draw_links(stage: Stage) -> None:
    """An end that is on no body is a pivot if it is fixed, and a small joint if it moves."""
    links, canvas, size = stage.frame.scene.schema.shapes.links, stage.canvas, _size(stage)
    for link in links:
        start, end = stage.at(f"{link.name}.start"), stage.at(f"{link.name}.end")
        if link.kind == "spring":
            shapes.spring(canvas, start, end, 12, 10 * size, theme.STEEL_LIGHT, 2.2 * size)
        elif link.kind == "rope":
            length = stage.now[f"{link.name}.length"] * stage.camera.scale
            shapes.rope(canvas, start, end, length, theme.TEXT, 2 * size)
        else:
            shapes.rod(canvas, start, end, 6 * size, theme.STEEL_LIGHT)
    for link in links:
        for side, end_kind in zip(("start", "end"), link.ends, strict=True):
            at = stage.at(f"{link.name}.{side}")
            if end_kind == "joint":
                shapes.ball(canvas, at, 4 * size, theme.STEEL_LIGHT)
            elif end_kind == "pivot" and not _is_on_a_wheel(stage, at):
                shapes.pivot(canvas, at, 8 * size)


def _is_on_a_wheel(stage: Stage, at: Point) -> bool:
    """Whether it is where a rope leaves a pulley, which is no pivot."""
    wheels = (body.name for body in stage.frame.scene.schema.shapes.bodies if body.is_round)
    return any(
        abs(math.dist(at, stage.at(name)) - stage.now[f"{name}.right"] * stage.camera.scale) < 0.5
        for name in wheels
    )


def _draw_disc(stage: Stage, body: BodyShape, color: theme.Color) -> None:
    """A wheel, whose spokes show it turn."""
    canvas, radius = stage.canvas, max(stage.now[f"{body.name}.right"] * stage.camera.scale, 7)
    with canvas.transform(stage.at(body.name), -stage.now[f"{body.name}.angle"]):
        canvas.circle((0, 0), radius - 1.5, color.faded(0.2), Stroke(color, 3))
        for spoke in range(3):
            angle = spoke * math.tau / 3
            tip = ((radius - 3) * math.cos(angle), (radius - 3) * math.sin(angle))
            canvas.line((0, 0), tip, Stroke(color.faded(0.4 if spoke else 1), 2))


def _draw_body(stage: Stage, body: BodyShape, color: theme.Color) -> None:
    """A body with bounds is a block or a bar, one that has contacts is its discs, and any other is a ball."""
    bodies, name, discs = stage.frame.scene.schema.shapes.bodies, body.name, body.discs
    canvas, now, scale, centre = stage.canvas, stage.now, stage.camera.scale, stage.at(name)
    left, bottom, right, top = (now[f"{name}.{side}"] * scale for side in ("left", "bottom", "right", "top"))
    if discs:
        places = {(stage.at(f"{disc}.centre"), max(now[f"{disc}.radius"] * scale, 4)) for disc in discs}
        for at, _ in sorted(places):
            shapes.rod(canvas, centre, at, 7, theme.STEEL_LIGHT)
        for at, radius in sorted(places):
            shapes.ball(canvas, at, radius, color)
    elif right > left or top > bottom:
        with canvas.transform(centre, -now[f"{name}.angle"]):
            if right > left and top > bottom:
                shapes.steel_block(
                    canvas, ((left + right) / 2, -(bottom + top) / 2), right - left, top - bottom
                )
            else:
                shapes.rod(canvas, (left, -bottom), (right, -top), 10 * _size(stage), color)
    else:
        heaviest = max(now[f"{each.name}.mass"] for each in bodies) or 1.0
        radius = _size(stage) * max(20 * abs(now[f"{name}.mass"] / heaviest) ** (1 / 3), 9)
        shapes.ball(canvas, centre, radius, color)
        if body.turns:  # a spot, to show it turn
            with canvas.transform(centre, -now[f"{name}.angle"]):
                canvas.circle((0.6 * radius, 0), 0.16 * radius, theme.STEEL_DARK)
