"""How a castle looks and sounds. Once the shot has passed to it, the scene's own is no longer shown."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from sandbox import Cue, Event, Figure, Frame, Stage, draw

from ..challenges.look import BlindLook, Column, WorldBox, rules_of
from ..look import TrebuchetLook, camera, field, motion
from ..look.projectiles import draw_kind, shot_radius
from ..look.shots import COCKED, JUST_AFTER, Throw
from .judge import Raze, Siege
from .masonry import draw_castle
from .site import SHOTS, Site, has_shot, latest_shot, site_in

Landmarks = list[tuple[float, str, draw.Color]]

_CLOSING, _OPENING = 0.55, 0.8  # s that the camera takes to go to the castle, and to come back
_SLOWEST, _SLOW_FOR = 0.3, 0.3  # the pace as the shot strikes, and the seconds to either side that are slowed
_BLOW = 0.45  # s from a shot's passing to the castle until it strikes, as a rule
_FURTHEST = 25  # m beyond the castle, to which the camera follows a shot that misses
_NEAREST = 11  # m to either side, to which it follows one that hits: the collapse is the thing to see
_REMEMBERED = 120  # s for which the path of an earlier shot is shown
_DUST = draw.Color.from_hex("E6CDBE")


class CastleLook(TrebuchetLook):
    """The trebuchet, and the castle before it if there is one."""

    def fallen_banners(self, frame: Frame, site: Site) -> set[int]:
        return set(site.fallen_banners(frame.now))

    def prediction(self, frame: Frame) -> Throw | None:
        return None if has_shot(frame.exact) else super().prediction(frame)

    def blocks_ahead(self, frame: Frame) -> Sequence[WorldBox]:
        """The castle as it was built."""
        site = site_in(frame.now)
        blocks = site.blocks if site else ()
        return [(x - wide / 2, y - high / 2, x + wide / 2, y + high / 2) for _, x, y, wide, high in blocks]

    def wide_view(self, frame: Frame, site: Site) -> WorldBox:
        """The view for aiming."""
        return super().view(frame)

    def view(self, frame: Frame) -> WorldBox:
        """It closes on the castle and the shot for the blow."""
        if not (site := site_in(now := frame.now)):
            return super().view(frame)
        wide, (left, right, top), size = self.wide_view(frame, site), site.extent, site.size
        if not now["obstacle.arrived"] or frame.t < now["obstacle.arrived_at"]:
            return wide
        close = camera.standing_on(site.ground, left - 6.5 * size, right + 8 * size, top + size)
        x, y = site.motions(now)[:2, len(site.pieces) + latest_shot(now)]
        beyond = _NEAREST if now["obstacle.hit_at"] > now["obstacle.arrived_at"] else _FURTHEST
        x = min(max(x, left - _NEAREST * size), right + beyond * size)
        close = camera.opened(close, site.ground, np.array([(x, y)]))
        since_left = 0 if has_shot(now) else frame.t - now["obstacle.left_at"]
        closing = camera.smooth((frame.t - since_left - now["obstacle.arrived_at"]) / _CLOSING)
        return camera.blend(wide, close, closing * (1 - camera.smooth(since_left / _OPENING)))

    def backdrop(self, stage: Stage) -> None:
        if not (site := site_in(stage.now)) or not _shows_shot(stage.frame):
            super().backdrop(stage)
            return
        draw.landscape(stage.canvas, stage.camera, site.ground)
        field.draw_earthworks(stage, has_crater=False)

    def trails(self, stage: Stage) -> None:
        """Each path ends where its shot first struck."""
        frame, flights, released = stage.frame, [], None
        if not frame.now["castle"]:
            super().trails(stage)
            return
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
        if not (has_shot(frame.now) and frame.now["obstacle.struck_at"] > frame.now["obstacle.arrived_at"]):
            motion.draw_trail(stage)

    def draw(self, stage: Stage) -> None:
        if site := site_in(stage.now):
            draw_castle(stage, site, self.fallen_banners(stage.frame, site))
            _draw_shots(stage, site)
        super().draw(stage)

    def draw_aids(self, stage: Stage) -> None:
        if not has_shot(stage.now):
            super().draw_aids(stage)

    def draw_shot(self, stage: Stage) -> None:
        if not _shows_shot(stage.frame):
            super().draw_shot(stage)
        if stage.settings.reduced_motion or not (site := site_in(stage.now)):
            return
        for event in stage.frame.events(1.2):
            if event.kind in ("hit", "collapse", "landing", "break") and "speed" in event.data:
                at = stage.camera.to_screen((_number(event, "x"), _number(event, "y")))
                age, seed = stage.frame.t - event.t, round(1000 * event.t)
                radius = (1.4 + 1.4 * _violence(event)) * stage.camera.scale * site.size
                draw.puff(stage.canvas, at, age, seed, radius / (1 + (event.kind == "break")), _DUST)
                if event.kind == "hit":
                    draw.flash(stage.canvas, at, age, seed, 30)

    def landmarks(self, stage: Stage) -> Landmarks:
        return [] if stage.now["castle"] else super().landmarks(stage)

    def headline(self, stage: Stage) -> Sequence[Figure]:
        """A shot that has met the castle has no range."""
        if not (has_shot(stage.now) and (site := site_in(stage.now))):
            return super().headline(stage)
        drops = site.standing[1] - site.motions(stage.now)[1, : len(site.pieces)]
        felled = {site.pieces[number].row for number in np.flatnonzero(drops > 0.5 * site.size)}
        return [Figure("Blocks felled", f"{len(felled)} of {len(site.blocks)}")]

    def tune_panel(self, stage: Stage, column: Column) -> None:
        super().tune_panel(stage, column)
        now = stage.frame.exact
        if stage.frame.challenge or not now["castle"] or now.phase != COCKED:
            return
        throw = self.prediction(stage.frame)
        words = "Move the castle into range"
        if throw and throw.has_landed and draw.button(stage.ui, "move castle", column.row(30, 8), words):
            # Its middle goes where the shot has come down to half its height.
            site, (xs, ys) = site_in(now), throw.flight.T
            assert site
            above = xs[ys >= min((site.ground + site.extent[2]) / 2, ys.max())]
            stage.tune({"castle_distance": round(float(above[-1]), 1)})

    def sounds(self, frame: Frame, events: Sequence[Event]) -> Iterable[Cue]:
        yield from super().sounds(frame, events)
        for event in events:
            if event.kind == "hit":
                yield Cue("thud", 1, 0.7, 0.3)
                yield Cue("impact", 0.3 + 0.6 * _violence(event), 0.55, 0.3)
            elif event.kind == "collapse":
                yield Cue("rubble", 0.35 + 0.6 * _violence(event), 0.8 + 0.4 * (7 * event.t % 1), 0.3)
            elif event.kind == "break":
                yield Cue("crack", 0.7, 0.8 + 0.3 * (7 * event.t % 1), 0.3)

    def pace(self, frame: Frame) -> float:
        if not has_shot(frame.exact):
            return super().pace(frame)
        from_blow = (frame.t - frame.exact["obstacle.arrived_at"] - _BLOW) / _SLOW_FOR
        return 1 - (1 - _SLOWEST) * math.exp(-2 * from_blow**2)


class SiegeLook(CastleLook, BlindLook):
    foresight = 0.55

    def fallen_banners(self, frame: Frame, site: Site) -> set[int]:
        return rules_of(frame, Siege).fallen(frame.now, frame.notes)

    def calm_framing(self, frame: Frame) -> WorldBox:
        """The engine and the castle, whatever happens."""
        site = site_in(frame.now)
        assert site
        _, right, top = site.extent
        return camera.standing_on(site.ground, camera.close_view(frame.now)[0], right + 9, top + 1)

    def wide_view(self, frame: Frame, site: Site) -> WorldBox:
        _, right, top = site.extent
        return self.holding(frame, right + 5, top - site.ground)

    def has_come_to_rest(self, frame: Frame) -> bool:
        return super().has_come_to_rest(frame) and frame.t >= frame.exact["obstacle.moving_until"]

    def draw_goal(self, stage: Stage) -> None:
        if isinstance(rules := stage.frame.challenge, Raze) and (site := site_in(stage.now)):
            left, right, _ = site.extent
            start, end = (
                stage.camera.to_screen((x, site.ground + rules.line)) for x in (left - 4, right + 4)
            )
            stage.canvas.line(start, end, draw.Stroke(draw.theme.GOAL, 1.8, (7, 6)))
            style = draw.theme.VALUE.colored(draw.theme.GOAL)
            stage.canvas.text(stage.text(rules.line, "m", 2), (start[0], start[1] - 8), style)

    def headline(self, stage: Stage) -> Sequence[Figure]:
        frame, rules = stage.frame, rules_of(stage.frame, Siege)
        return [Figure(rules.remaining_label, str(rules.remaining(frame.exact, frame.notes)))]


def _shows_shot(frame: Frame) -> bool:
    """Whether the castle's shot is drawn, and not the scene's. They change places at a tick."""
    return has_shot(frame.now) and frame.t >= frame.now["obstacle.arrived_at"]


def _draw_shots(stage: Stage, site: Site) -> None:
    now, radius = stage.now, shot_radius(stage)
    for name, (x, y, angle) in zip(SHOTS, site.motions(now)[:3, len(site.pieces) :].T.tolist(), strict=False):
        at = stage.camera.to_screen((x, y))
        if has_shot(now) and name == SHOTS[latest_shot(now)]:
            if not _shows_shot(stage.frame):
                continue
            draw.glow(stage.canvas, at, min(radius, 30) * 2 + 16, strength=0.45)
        with stage.canvas.transform(at, -angle, radius / 10):
            draw_kind(stage)


def _number(event: Event, name: str) -> float:
    value = event.data.get(name)
    return value if isinstance(value, float) else 0.0


def _violence(event: Event) -> float:
    """From 0 to 1."""
    return min(max(_number(event, "speed") / 12, 0), 1)
