"""What helps a builder to aim: the predicted arc, the release, earlier shots and an overview."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from sandbox import Stage, Values, draw

from .camera import smooth
from .machine import timber
from .projectiles import shot_radius
from .shots import Path, Throw, ground_of

ARROW_LENGTH = 84  # pixels
_WORDS = draw.TextStyle(12, "medium", draw.theme.TEXT.faded(0.85))
_DOT = draw.Color.from_hex("FFE2B0")
_MOST_GHOSTS, _MOST_WARNINGS = 5, 2


def draw_earlier(stage: Stage, throws: Mapping[int, Throw]) -> None:
    """Dashed arcs, fainter with age, each with a cross where it came down."""
    landed = [throw for throw in throws.values() if throw.has_landed][-_MOST_GHOSTS:]
    for age, throw in enumerate(reversed(landed)):
        path, color = stage.camera.to_screen(throw.flight_over(ground_of(stage.now))), draw.theme.TEXT
        pen = draw.Stroke(color.faded(0.36 * 0.78**age), 1.2, (4, 5), round_caps=False)
        stage.canvas.polyline(_near_view(stage, path), pen)
        x, y = path[-1].tolist()
        for side in (-4, 4):
            stage.canvas.line((x - 4, y - side), (x + 4, y + side), draw.Stroke(color.faded(0.6), 1.4))


def draw_swing(stage: Stage, throw: Throw) -> None:
    """The way that the shot will take to its release, and the arm and the sling as they will be then."""
    canvas, camera, run = stage.canvas, stage.camera, throw.run
    first = int(np.argmax(run["release.count"] > 0))
    path = camera.to_screen(run.points("shot")[: first + 1])
    canvas.polyline(_near_view(stage, path), draw.Stroke(_DOT.faded(0.4), 1.6, (0.1, 7)))
    axle, tip, shot = (camera.to_screen(run.at(first).point(name)) for name in ("frame", "tip", "shot"))
    canvas.line(axle, tip, draw.Stroke(_DOT.faded(0.11), timber(stage.now) * camera.scale))
    canvas.line(tip, shot, draw.Stroke(_DOT.faded(0.22)))


def draw_arc(stage: Stage, throw: Throw) -> None:
    """The part of the flight that is still to come, and a ring where it ends."""
    canvas, now = stage.canvas, stage.now
    ahead = throw.flight[1:][throw.run["t"][throw.run["release.count"] > 0] > now["t"]]
    path = np.vstack([now.point("shot"), ahead]) if now["release.count"] else throw.flight
    # The dots are counted from the far end, so that they stay in place as the shot overtakes them.
    dots = _dots(stage.camera.to_screen(path)[::-1], 9 if stage.is_miniature else 15)
    view = stage.camera.viewport
    if not stage.is_miniature:
        dots = dots[
            np.hypot(*(dots - stage.camera.to_screen(throw.end.point("release"))).T) > ARROW_LENGTH + 8
        ]
    for x, y in dots[np.isfinite(_near_view(stage, dots, 0)[:, 0])].tolist():
        under_heading = 1 if stage.is_miniature else smooth((y - view.y - 70) / 40)
        canvas.circle((x, y), 1.2 if stage.is_miniature else 2.2, _DOT.faded(0.15 + 0.85 * under_heading))
    if throw.has_landed:
        end = stage.camera.to_screen(throw.end.point("shot"))
        draw.glow(canvas, end, 26, strength=0.35)
        canvas.ellipse(draw.Rect.around(end, 22, 7), stroke=draw.Stroke(draw.theme.HERO, 1.8))


def _dots(path: Path, spacing: float) -> Path:
    travelled = np.cumsum(np.hypot(*np.diff(path, axis=0, prepend=path[:1]).T))
    marks = np.arange(0, travelled[-1], max(spacing, travelled[-1] / 20_000))
    return np.column_stack([np.interp(marks, travelled, axis) for axis in path.T])


def _near_view(stage: Stage, path: Path, margin: float = 600) -> Path:
    """The path with a gap wherever it is out of sight: dashes cost the same there."""
    view = stage.camera.viewport.inset(-margin - 3)
    is_near = (path >= (view.x, view.y)).all(axis=1) & (path <= (view.right, view.bottom)).all(axis=1)
    return np.where(np.reshape(is_near, (-1, 1)), path, np.nan)


def draw_apex(stage: Stage, throw: Throw) -> None:
    x, y = stage.camera.to_screen(throw.end.point("apex"))
    is_clear = math.dist((x, y), stage.camera.to_screen(throw.end.point("release"))) > 2 * ARROW_LENGTH
    if throw.end["apex.count"] and is_clear and stage.camera.viewport.inset(50, 112).contains((x, y)):
        stage.canvas.line((x, y - 9), (x, y - 15), draw.Stroke(_WORDS.color.faded(0.6)))
        stage.canvas.text(f"height {stage.text(throw.height, 'm')}", (x, y - 21), _WORDS, "center")


def arrow_head(stage: Stage, released: Values) -> draw.Point:
    (x, y), angle = stage.camera.to_screen(released.point("release")), released["result:launch_angle"]
    return x + ARROW_LENGTH * math.cos(angle), y - ARROW_LENGTH * math.sin(angle)


def draw_release(stage: Stage, released: Values) -> None:
    """The velocity with which the shot leaves the sling, or will."""
    canvas, color, angle = stage.canvas, draw.theme.VELOCITY, released["result:launch_angle"]
    (x, y), head = stage.camera.to_screen(released.point("release")), arrow_head(stage, released)
    radius, style = min(shot_radius(stage), 12), draw.TextStyle(13, "semibold", color)
    canvas.circle((x, y), radius, stroke=draw.Stroke(color.faded(0.8), 1.2))
    draw.arrow(canvas, (x + radius * math.cos(angle), y - radius * math.sin(angle)), head)
    canvas.line((x + radius + 3, y), (x + 58, y), draw.Stroke(color.faded(0.6), 1, (3, 3), round_caps=False))
    canvas.arc((x, y), 42, 0, -angle, draw.Stroke(color, 1.1))
    beside = (x + 50, y - 9) if angle > 0.55 else (x + 62, y + (16 if angle > -0.1 else -4))
    canvas.text(stage.text(angle, "rad", 2), beside, style.sized(12))
    speed = stage.text(released["release.speed"], "m/s")
    half = canvas.measure(speed, style) / 2
    left = max(min(x, head[0]) + 20 * (0 < angle < 1.1) - 14 - half, stage.camera.viewport.x + half + 8)
    canvas.text(speed, (left, y - 30), style, "center")


def _card(stage: Stage) -> draw.Rect:
    view = stage.camera.viewport
    return draw.Rect(view.right - 28 - 232, view.y + 114, 232, 124)


def draw_card(stage: Stage) -> draw.Rect:
    card = _card(stage)
    stage.canvas.rect(card, draw.theme.INK.faded(0.45), draw.Stroke(draw.theme.TEXT.faded(0.12)), radius=10)
    return card


def draw_warnings(stage: Stage, messages: Sequence[str], is_under_overview: bool) -> None:
    """At the right, where they hide nothing of the swing."""
    card = _card(stage)
    column = draw.Column(stage.ui, card.moved(0, card.height + 4 if is_under_overview else 0))
    for message in messages[:_MOST_WARNINGS]:
        draw.status_pill(column, "warning", message)


def draw_overview(
    stage: Stage, throw: Throw, earlier: Mapping[int, Throw], blocks: Sequence[draw.WorldBox]
) -> None:
    """The whole flight in small, for when it runs out of the view, and any `blocks` that it is aimed at."""
    canvas, ground = stage.canvas, ground_of(stage.now)
    card = draw_card(stage)
    ghosts = [each.flight_over(ground) for each in earlier.values() if each.has_landed][-_MOST_GHOSTS:]
    points = np.vstack([throw.flight, *ghosts, (0, ground), np.reshape(blocks, (-1, 2))])
    (left, _), (right, top) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
    room = draw.Rect(card.x + 18, card.y + 28, card.width - 36, card.height - 56)
    scale = draw.Camera.fit((left, ground, right, top), room).scale
    camera = draw.Camera(room, ((left + right) / 2, ground + room.height / 2 / scale), scale)
    canvas.line((card.x + 12, room.bottom), (card.right - 12, room.bottom), draw.Stroke(draw.theme.STEEL))
    for left, bottom, right, top in blocks:
        size = (max(scale * length, 1) for length in (right - left, top - bottom))
        canvas.rect(draw.Rect(*camera.to_screen((left, top)), *size), draw.theme.SUBTITLE.color)
    for ghost in ghosts:
        canvas.polyline(camera.to_screen(ghost), draw.Stroke(draw.theme.TEXT.faded(0.3), 1, (3, 3), False))
    x, y = camera.to_screen((0, ground))
    canvas.polygon([(x - 4, y), (x, y - 8), (x + 4, y)], draw.theme.TIMBER_LIGHT)
    path = camera.to_screen(throw.flight)
    canvas.polyline(path, draw.Stroke(draw.theme.HERO, 1.6))
    canvas.circle(tuple(path[-1].tolist()), 3, draw.theme.HERO)
    summit = path[path[:, 1].argmin()].tolist()
    for words, (x, y), color in (
        (f"height {stage.text(throw.height, 'm')}", (summit[0], card.y + 19), _WORDS.color),
        (stage.text(throw.end["landing.x"], "m"), (path[-1, 0], room.bottom + 18), draw.theme.HERO),
    ):
        half = canvas.measure(words, _WORDS) / 2 + 12
        canvas.text(
            words, (min(max(x, card.x + half), card.right - half), y), _WORDS.colored(color), "center"
        )
