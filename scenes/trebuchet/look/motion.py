"""What shows the speed of things: the trail, the ghosts of the arm, and dust."""

import math

import numpy as np

from sandbox import Stage, draw

from .camera import smooth
from .machine import timber
from .projectiles import shot_radius
from .shots import ground_of

_GHOST = draw.Color.from_hex("FFC9B0")
_DUST_AT = {"landing": "shot", "touchdown": "shot", "weight_strike": "weight", "tip_strike": "tip"}


def _beat(stage: Stage) -> float:
    """The machine's own unit of time, in seconds. A swing takes about one."""
    now = stage.now
    return math.sqrt((now["long_arm_length"] + now["sling_length"]) / max(now["gravity"], 0.1))


def draw_trail(stage: Stage) -> None:
    """A ribbon behind the shot, and a fine line along all of its flight so far."""
    now, frame, canvas = stage.now, stage.frame, stage.canvas
    if not now["trigger.count"]:
        return
    if now["release.count"]:
        until = now["landing.time"] if now["landing.count"] else frame.t - 1 / 240
        flown = frame.between(now["release.time"], max(until, now["release.time"]), 70).points("shot")
        path = np.vstack([now.point("release"), flown, now.point("shot")])
        canvas.polyline(stage.camera.to_screen(path), draw.Stroke(draw.theme.HERO.faded(0.58), 1.3))
    aloft = frame.t - now["release.time"] if now["release.count"] else 0
    recent = stage.camera.to_screen(frame.past(0.3 * _beat(stage) + 0.12 * aloft, 48).points("shot"))
    steps = np.gradient(recent, axis=0) if len(recent) > 2 else np.zeros((1, 2))
    if (lengths := np.hypot(*steps.T)).sum() > 3:
        widths = np.linspace(0, min(0.75 * shot_radius(stage), 7), len(recent)) / np.maximum(lengths, 1e-9)
        across = steps[:, ::-1] * (1, -1) * widths[:, np.newaxis]
        tones = (draw.theme.HERO.faded(0.05), draw.theme.HERO.faded(0.8))
        fill = draw.LinearGradient(tuple(recent[0].tolist()), tuple(recent[-1].tolist()), tones)
        canvas.polygon(np.vstack([recent + across, (recent - across)[::-1]]), fill)


def draw_ghosts(stage: Stage) -> None:
    """The arm and the sling at even intervals of the swing, left behind as by a strobe."""
    now, frame, canvas = stage.now, stage.frame, stage.canvas
    if not now["trigger.count"] or stage.settings.reduced_motion:
        return
    beat, width = _beat(stage), timber(now) * stage.camera.scale
    interval = 0.09 * beat
    until = now["release.time"] if now["release.count"] else frame.t
    latest = math.floor((until - now["trigger.time"]) / interval)
    for number in range(max(latest - 4, 1), latest + 1):
        t = now["trigger.time"] + number * interval
        age = (frame.t - t) / interval
        if (strength := smooth(age) * (1 - age / 5)) <= 0:
            continue
        then = frame.at(t)
        axle, tip, shot = (stage.camera.to_screen(then.point(name)) for name in ("frame", "tip", "shot"))
        canvas.line(axle, tip, draw.Stroke(_GHOST.faded(0.2 * strength), 0.9 * width, round_caps=False))
        canvas.line(tip, shot, draw.Stroke(_GHOST.faded(0.35 * strength)))
        canvas.circle(shot, shot_radius(stage), _GHOST.faded(0.35 * strength))


def draw_dust(stage: Stage) -> None:
    frame, now = stage.frame, stage.now
    if stage.settings.reduced_motion or not now["trigger.count"]:
        return
    for event in frame.events(1.2)[-8:]:
        if event.kind not in _DUST_AT or event.t < now["trigger.time"]:
            continue
        then, body = frame.at(event.t), _DUST_AT[event.kind]
        if body == "tip" and then["hinge.y"] < then["tip.y"]:
            body = "hinge"
        at = stage.camera.to_screen((then[f"{body}.x"], ground_of(now)))
        age, seed = frame.t - event.t, round(1000 * event.t)
        size = (46 if event.kind == "landing" else 28) * (0.5 if stage.is_miniature else 1)
        draw.puff(stage.canvas, at, age, seed, size)
        if event.kind == "landing":
            draw.flash(stage.canvas, at, age, seed, 0.45 * size)
