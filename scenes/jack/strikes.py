"""Drawing impacts: the flash and the lit wall of each, and the normal and the caption of one."""

import math
from collections.abc import Sequence

from sandbox import Stage, Values, draw

from .impacts import FAINT, WALLS, Impact, impacts_in, outward, turn
from .toy import box_size, from_box, light_wall, on_screen

theme = draw.theme
_GLOW = 0.45  # s
_CAPTION = 1.8  # s
_MEMORY = 0.9  # s in which an impact's claim to the caption falls by a factor of e
_MOST_FLASHES = 2
_PLATE = (152, 76)
_HAND = (210, 44)  # the hand, with room for its label at either side
_YIELDING = 16  # pixels over which the caption fades, as the box or the hand comes near


def recent(stage: Stage) -> list[Impact]:
    impacts = impacts_in(stage.frame.events(_CAPTION, "impact"))
    return [each for each in impacts if each.is_disputed or each.strength(stage.now) >= FAINT]


def featured(impacts: Sequence[Impact]) -> Impact:
    """The one to caption. Claims all fade alike and go in steps, so it stays until a clearly better one."""

    def claim(impact: Impact) -> tuple[bool, int]:
        return impact.is_disputed, math.floor(2 * (math.log1p(1e9 * impact.impulse) + impact.t / _MEMORY))

    return max(impacts, key=claim)


def draw_flashes(stage: Stage, impacts: Sequence[Impact]) -> None:
    now, t = stage.now, stage.frame.t
    glowing = [(each.strength(now), max(t - each.t, 0), each) for each in impacts if t - each.t < _GLOW]
    brightest = sorted(glowing, key=lambda one: one[0] * (_GLOW - one[1]))[-_MOST_FLASHES:]
    for strength, age, impact in brightest:
        color, on_box = theme.ERROR if impact.is_disputed else theme.HERO, _on_box(stage, impact)
        light_wall(stage, impact.wall, color.faded(strength**0.35 * (1 - age / _GLOW)), on_box)
        size = min(now["box_side"] * stage.camera.scale, 600) * (0.025 + 0.11 * strength)
        stage.flash(on_screen(stage, from_box(now, on_box)), impact.t, size, color)


def draw_caption(stage: Stage, impact: Impact) -> None:
    """The normal rides on the wall. The words keep still, beside where the box was."""
    canvas, now, age = stage.canvas, stage.now, stage.frame.t - impact.t
    point, normal = from_box(now, _on_box(stage, impact)), outward(impact.wall) * turn(now["box_angle"])
    color, plate = theme.ERROR if impact.is_disputed else theme.HERO, _place(stage, impact)
    length = now["box_side"] * (0.13 + 0.13 * impact.strength(now))
    shown = min(max((_CAPTION - age) / 0.4, 0), 1)
    with canvas.opacity(shown):
        canvas.circle(on_screen(stage, point), 2.5, theme.TEXT)
        draw.arrow(
            canvas, on_screen(stage, point), on_screen(stage, point + length * normal), theme.TEXT, "n"
        )
    # With no room even at the impact, as when the view is zoomed in, the words go over the box.
    if _clearance(stage, plate, stage.frame.at(impact.t)) > _YIELDING:
        shown *= min(max(_clearance(stage, plate, now) / _YIELDING, 0), 1)
    with canvas.opacity(shown):
        canvas.rect(plate, theme.INK.faded(0.55), radius=10)
        draw.caption(
            canvas,
            (plate.x + 10, plate.y + 10),
            "pymunk disagrees" if impact.is_disputed else f"Impact {impact.number or ''}",
            *stage.parts(impact.impulse, "N·s"),
            f"tip {impact.prong} on the {_facing(stage, impact)} wall",
            title_color=color,
            value_color=color if impact.is_disputed else theme.TEXT,
        )


def _on_box(stage: Stage, impact: Impact) -> complex:
    """Where it struck, in the box's frame. It stays on its wall if the box has since been resized."""
    return impact.on_box * stage.now["box_side"] / stage.frame.at(impact.t)["box_side"]


def _facing(stage: Stage, impact: Impact) -> str:
    """What the wall was called by its place when it was struck, as the box may have rolled over."""
    quarter_turns = round(stage.frame.at(impact.t)["box_angle"] / (math.pi / 2))
    return WALLS[(impact.wall - 1 - quarter_turns) % 4]


def _place(stage: Stage, impact: Impact) -> draw.Rect:
    """The first of a few places that was clear at the impact, so that the eye need not hunt for it."""
    view, then = stage.camera.viewport, stage.frame.at(impact.t)
    side, (x, y) = stage.now["box_side"] * stage.camera.scale, view.center
    away = min(0.8 * side + _PLATE[0] / 2, view.width / 2 - _PLATE[0] / 2 - 12)
    ways = (-1, 1) if _facing(stage, impact) == "left" else (1, -1)
    levels = max(y - 0.3 * side, view.y + 150), min(y + 0.4 * side, view.bottom - 100)
    places = [draw.Rect.around((x + way * away, level), *_PLATE) for level in levels for way in ways]
    return max(places, key=lambda plate: min(_clearance(stage, plate, then), 2 * _YIELDING))


def _clearance(stage: Stage, plate: draw.Rect, values: Values) -> float:
    """Pixels from a plate to the upright rectangles round the box and the hand. Below 0, they overlap."""
    angle = values["box_angle"]
    across = 2 * sum(box_size(stage)) * (abs(math.cos(angle)) + abs(math.sin(angle)))
    others = [draw.Rect.around(stage.camera.to_screen(values.point("box")), across, across)]
    if values.held:
        others.append(draw.Rect.around(stage.camera.to_screen((values["hand_x"], values["hand_y"])), *_HAND))
    return min(
        max(other.x - plate.right, plate.x - other.right, other.y - plate.bottom, plate.y - other.bottom)
        for other in others
    )
