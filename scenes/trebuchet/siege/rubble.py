"""The castle as the trebuchet's obstacle: when a shot passes to it, and what is told of its collapse."""

import numpy as np

from sandbox import Event, Machine, Obstacle, Series, Values

from .parts import moved
from .site import MOTION, SHOTS, has_shot, latest_shot, site_in

_NEAR = 10  # m from the middle of a block, at full size: here the shot passes to the machine
_STIR = 0.05  # m/s or rad/s: what moves more slowly is as good as at rest
_CALM = 0.6  # s with no stir, after which the rubble is at rest
_JOLT = 2.5  # m/s: an impact that can be heard
_BETWEEN_CRASHES = 0.4  # s


class Rubble(Obstacle):
    body = "shot"
    notes = (
        "left_at",  # when the round of the last arrival gave way to the next
        "moving_until",
        "struck_at",  # when a shot last made its first blow
        "hit_at",  # when one last met the castle for the first time
        "crashed_at",
    )

    def machine(self, now: Values) -> Machine | None:
        site = site_in(now)
        return site.machine if site else None

    def receiver(self, now: Values) -> str | None:
        if now.phase != "flying" or now["dry_fire"] or not (site := site_in(now)):
            return None
        (x, y), (xs, ys) = now.point("shot"), site.motions(now)[:2, : len(site.pieces)]
        is_near = np.hypot(xs - x, ys - y).min() <= _NEAR * site.size + 2 * site.radius
        return SHOTS[int(now["obstacle.arrived"]) % len(SHOTS)] if is_near else None

    def report(self, now: Values, notes: Values, events: list[Event], inner: list[Event]) -> None:
        """A shot lands if it meets the ground first, and hits when it meets the castle.

        Timber that breaks is always told of, and other knocks now and then.
        """
        site, t = site_in(now), now["t"]
        assert site
        if has_shot(now):
            notes["left_at"] = t
            events[:] = [event for event in events if event.kind not in ("apex", "landing")]
        if np.abs(site.motions(now)[3:]).max() > _STIR:
            notes["moving_until"] = t + _CALM
        for event in inner:
            pair, speed, point = {event.data["a"], event.data["b"]}, event.data["speed"], event.data["point"]
            assert isinstance(speed, float)
            assert isinstance(point, list)
            is_shot = SHOTS[latest_shot(now)] in pair
            is_first = is_shot and notes["struck_at"] <= notes["arrived_at"]
            is_on_castle = not pair <= {"ground", *SHOTS}  # a shot that misses may roll into an earlier one
            if event.kind == "break":
                kind = "break"
            elif is_shot and is_on_castle and notes["hit_at"] <= notes["arrived_at"]:
                kind, notes["hit_at"] = "hit", t
            elif is_first:
                kind = "landing"
            elif is_on_castle and speed > _JOLT and t > notes["crashed_at"] + _BETWEEN_CRASHES:
                kind = "collapse"
            else:
                continue
            notes["crashed_at"] = t
            if is_first:
                notes["struck_at"] = t
            events.append(Event(t, kind, {"x": point[0], "y": point[1], "speed": speed}))

    def upgrade(self, recorded: Series, states: Series) -> None:
        """Version 0.1.0 kept the motion of each block, and then of each shot, in the judge's notes."""
        site = site_in(states.at(0))
        if not site or "note:0.x" not in recorded.rows:
            return
        for name in ("arrived", "arrived_at", "arrived_round", *self.notes):
            then = "struck_at" if name == "hit_at" else name
            states[f"obstacle.{name}"][:] = recorded[f"note:{then}"]
        shots = [(name, row, 0j) for row, name in enumerate(SHOTS, len(site.blocks))]
        for number, (name, row, offset) in enumerate([*(piece[:3] for piece in site.pieces), *shots]):
            if f"note:{row}.x" in recorded.rows:
                is_there = recorded["note:arrived"] > max(number - len(site.pieces), 0)
                motion = moved(np.array([recorded[f"note:{row}.{axis}"] for axis in MOTION]), offset)
                for axis, values in zip(MOTION, motion, strict=True):
                    states[f"obstacle.{name}_{axis}"][is_there] = values[is_there]
