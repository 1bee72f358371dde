"""Drawing a scene that brings no drawing of its own: its bodies, rods, springs, wires and walls."""

import itertools
import math

from sandbox.core.shapes import BodyShape
from sandbox.graphics import annotations, effects, shapes, theme
from sandbox.graphics.canvas import Rect, Stroke
from sandbox.view.stage import Stage

_TRAIL_SECONDS = 2.5
_FAR = 4000  # pixels: a wall runs off the screen
_COLORS = (theme.HERO, theme.VELOCITY, theme.POTENTIAL, theme.GOAL)


def draw_trails(stage: Stage) -> None:
    names = [body.name for body in reversed(stage.frame.scene.schema.shapes.bodies[-len(_COLORS) :])]
    paths = stage.frame.paths(names, _TRAIL_SECONDS)
    for name, color in zip(names, _COLORS, strict=False):
        effects.trail(stage.canvas, stage.camera.to_screen(paths.points(name)), color)


def draw_system(stage: Stage) -> None:
    parts = stage.frame.scene.schema.shapes
    _draw_walls(stage)
    for wire in parts.curves:
        stage.canvas.polyline(stage.camera.to_screen(wire.outline(stage.now)), Stroke(theme.STEEL, 4))
    colored = [*zip(reversed(parts.bodies), itertools.cycle(_COLORS))][::-1]
    for body, color in colored:
        if body.is_round:  # behind whatever hangs from it
            _draw_disc(stage, body, color)
    _draw_links(stage)
    for body, color in colored:
        if body.is_round:
            shapes.pivot(stage.canvas, stage.at(body.name), 5)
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


def _draw_walls(stage: Stage) -> None:
    walls = {
        (stage.at(f"{contact}.wall"), stage.now.point(f"{contact}.normal"))
        for contact in stage.frame.scene.schema.shapes.contacts
    }
    for at, (across, up) in sorted(walls):
        with stage.canvas.transform(at, math.atan2(across, up)):
            stage.canvas.rect(Rect(-_FAR, 0, 2 * _FAR, 12), theme.STEEL_DARK.faded(0.55))
            stage.canvas.line((-_FAR, 0), (_FAR, 0), Stroke(theme.STEEL_LIGHT, 2))


def _draw_links(stage: Stage) -> None:
    """An end that is on no body is a pivot if it is fixed, and a small joint if it moves."""
    links, canvas = stage.frame.scene.schema.shapes.links, stage.canvas
    for link in links:
        start, end = stage.at(f"{link.name}.start"), stage.at(f"{link.name}.end")
        if link.kind == "spring":
            shapes.spring(canvas, start, end, 12, 10, theme.STEEL_LIGHT, 2.2)
        else:
            shapes.rod(canvas, start, end, 6, theme.STEEL_LIGHT)
    for link in links:
        for side, end_kind in zip(("start", "end"), link.ends, strict=True):
            if end_kind == "joint":
                shapes.ball(canvas, stage.at(f"{link.name}.{side}"), 4, theme.STEEL_LIGHT)
            elif end_kind == "pivot":
                shapes.pivot(canvas, stage.at(f"{link.name}.{side}"))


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
                shapes.rod(canvas, (left, -bottom), (right, -top), 10, color)
    else:
        heaviest = max(now[f"{each.name}.mass"] for each in bodies) or 1.0
        radius = max(20 * abs(now[f"{name}.mass"] / heaviest) ** (1 / 3), 7)
        shapes.ball(canvas, centre, radius, color)
        if body.turns:  # a spot, to show it turn
            with canvas.transform(centre, -now[f"{name}.angle"]):
                canvas.circle((0.6 * radius, 0), 0.16 * radius, theme.STEEL_DARK)
