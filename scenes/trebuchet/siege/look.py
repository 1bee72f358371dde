"""How a siege looks and sounds. Once the shot has passed to pymunk, the model's own is no longer shown."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from sandbox import TICK, Cue, Event, Figure, Frame, Stage, draw

from ..challenges.look import BlindLook, rules_of
from ..look import camera, field, motion
from ..look.projectiles import draw_stone, shot_radius
from ..look.shots import JUST_AFTER, ground_of
from .blocks import GROUND
from .judge import Raze, Siege
from .masonry import draw_block
from .rubble import POSE, STEP, Table

_CLOSING, _OPENING = 0.55, 0.8  # s that the camera takes to go to the castle, and to come back
_SLOWEST, _SLOW_FOR = 0.3, 0.3  # the pace as the shot strikes, and the seconds to either side that are slowed
_BLOW = 0.45  # s from a shot's passing to pymunk until it strikes, as a rule
_FURTHEST = 25  # m beyond the castle, to which the camera follows a shot that misses
_REMEMBERED = 120  # s for which the path of an earlier shot is shown
_DUST = draw.Color.from_hex("E6CDBE")


def poses_in(frame: Frame) -> Table:
    """Of the blocks and the shots, between the two instants at which they were noted."""
    rules = rules_of(frame, Siege)
    start = (math.ceil(round(frame.exact["t"] / TICK) / rules.ticks_per_step) - 1) * STEP
    earlier, poses = frame.notes_at(start), rules.table(frame.notes)[:, POSE].copy()
    before = rules.table(earlier)[: len(poses), POSE].copy()
    if earlier["arrived"] != frame.notes["arrived"]:  # it has only just come, so it has no earlier pose
        latest = rules.latest_shot(frame.notes)
        before = np.vstack([before, poses[len(before) :]])
        before[latest] = (*frame.at(start).point("shot"), 0)
    return before + (poses - before) * (frame.t - start) / STEP


class SiegeLook(BlindLook):
    foresight = 0.55

    def calm_framing(self, frame: Frame) -> draw.WorldBox:
        """The engine and the castle, whatever happens."""
        _, right, top = _extent(frame)
        return camera.standing_on(GROUND, camera.close_view(frame.now)[0], right + 9, top + 1)

    def view(self, frame: Frame) -> draw.WorldBox:
        """The engine and the castle for aiming, and the castle and the shot for the blow."""
        rules, notes, (left, right, top) = rules_of(frame, Siege), frame.notes, _extent(frame)
        wide = self.holding(frame, right + 5, top - GROUND)
        if not notes["arrived"]:
            return wide
        close = camera.standing_on(GROUND, left - 6.5, right + 8, top + 1)
        x, y, _ = poses_in(frame)[rules.latest_shot(notes)]
        close = camera.opened(close, GROUND, np.array([(min(x, right + _FURTHEST), y)]))
        since_left = 0 if _has_shot(frame) else frame.t - notes["left_at"]
        closing = camera.smooth((frame.t - since_left - notes["arrived_at"]) / _CLOSING)
        return camera.blend(wide, close, closing * (1 - camera.smooth(since_left / _OPENING)))

    def has_come_to_rest(self, frame: Frame) -> bool:
        return super().has_come_to_rest(frame) and frame.t >= frame.notes["moving_until"]

    def backdrop(self, stage: Stage) -> None:
        draw.landscape(stage.canvas, stage.camera, ground_of(stage.now))
        field.draw_earthworks(stage, has_crater=not _has_shot(stage.frame))

    def trails(self, stage: Stage) -> None:
        """Each path ends where its shot first struck."""
        frame, flights, released = stage.frame, [], None
        for event in frame.events(_REMEMBERED):
            if event.kind == "release":
                released = event.t
            elif released and event.kind in ("hit", "landing"):
                flights.append((released + JUST_AFTER, event.t))
                released = None
        for age, flight in enumerate(reversed(flights[-2:])):
            path = stage.camera.to_screen(frame.between(*flight, 40).points("shot"))
            pen = draw.Stroke(draw.theme.TEXT.faded(0.36 / (1 + age)), 1.2, (4, 5), round_caps=False)
            stage.canvas.polyline(path, pen)
        motion.draw_ghosts(stage)
        if not (_has_shot(frame) and frame.notes["struck_at"] > frame.notes["arrived_at"]):
            motion.draw_trail(stage)

    def draw_goal(self, stage: Stage) -> None:
        canvas, rules, poses = stage.canvas, rules_of(stage.frame, Siege), poses_in(stage.frame)
        if isinstance(rules, Raze):
            _draw_line(stage, rules)
        for row, (block, pose) in enumerate(zip(rules.blocks, poses, strict=False)):
            draw_block(stage, block, tuple(pose.tolist()), rules.is_down(stage.frame.notes, row))
        for row, (x, y, angle) in enumerate(poses[len(rules.blocks) :].tolist(), len(rules.blocks)):
            at, radius = stage.camera.to_screen((x, y)), shot_radius(stage)
            if _has_shot(stage.frame) and row == rules.latest_shot(stage.frame.notes):
                draw.glow(canvas, at, min(radius, 30) * 2 + 16, strength=0.45)
            with canvas.transform(at, -angle, radius / 10):
                draw_stone(canvas)

    def draw_shot(self, stage: Stage) -> None:
        if not _has_shot(stage.frame):
            super().draw_shot(stage)
        if stage.settings.reduced_motion:
            return
        for event in stage.frame.events(1.2):
            if event.kind in ("hit", "collapse", "landing") and "speed" in event.data:
                at = stage.camera.to_screen((_number(event, "x"), _number(event, "y") - 0.3))
                age, seed, metre = stage.frame.t - event.t, round(1000 * event.t), stage.camera.scale
                draw.puff(stage.canvas, at, age, seed, (1.4 + 1.4 * _violence(event)) * metre, _DUST)
                if event.kind == "hit":
                    draw.flash(stage.canvas, (at[0], at[1] - 0.3 * metre), age, seed, 30)

    def landmarks(self, stage: Stage) -> list[tuple[float, str, draw.Color]]:
        return []

    def headline(self, stage: Stage) -> Sequence[Figure]:
        rules = rules_of(stage.frame, Siege)
        return [Figure(rules.remaining_label, str(rules.remaining(stage.frame.notes)))]

    def sounds(self, frame: Frame, events: Sequence[Event]) -> Iterable[Cue]:
        yield from super().sounds(frame, events)
        for event in events:
            if event.kind == "hit":
                yield Cue("thud", 1, 0.7, 0.3)
                yield Cue("impact", 0.3 + 0.6 * _violence(event), 0.55, 0.3)
            elif event.kind == "collapse":
                yield Cue("rubble", 0.35 + 0.6 * _violence(event), 0.8 + 0.4 * (7 * event.t % 1), 0.3)

    def pace(self, frame: Frame) -> float:
        if not _has_shot(frame):
            return super().pace(frame)
        from_blow = (frame.t - frame.notes["arrived_at"] - _BLOW) / _SLOW_FOR
        return 1 - (1 - _SLOWEST) * math.exp(-2 * from_blow**2)


def _extent(frame: Frame) -> tuple[float, float, float]:
    """The left, right and top of the untouched castle."""
    blocks = rules_of(frame, Siege).blocks
    places = [block.x for block in blocks]
    return min(places), max(places), max(block.y + block.height / 2 for block in blocks)


def _has_shot(frame: Frame) -> bool:
    return rules_of(frame, Siege).has_shot(frame.exact, frame.notes)


def _number(event: Event, name: str) -> float:
    value = event.data.get(name)
    return value if isinstance(value, float) else 0.0


def _violence(event: Event) -> float:
    """From 0 to 1."""
    return min(max(_number(event, "speed") / 12, 0), 1)


def _draw_line(stage: Stage, rules: Raze) -> None:
    left, right, _ = _extent(stage.frame)
    start, end = (stage.camera.to_screen((x, GROUND + rules.line)) for x in (left - 4, right + 4))
    stage.canvas.line(start, end, draw.Stroke(draw.theme.GOAL, 1.8, (7, 6)))
    style = draw.theme.VALUE.colored(draw.theme.GOAL)
    stage.canvas.text(stage.text(rules.line, "m", 2), (start[0], start[1] - 8), style)
