"""Three things to do with a jack in a box."""

import math
from typing import ClassVar

from sandbox import TICK, Challenge, Event, Values

from .challenge_looks import BellsLook, CatchLook, FloatLook
from .physics import scene
from .rules import CALM, FLIGHT, PENALTY, RINGING, TUNE, clearance, is_grounded, liveliness

_LEVEL = {"box_inertia": 1e7}  # the box does not turn, wherever it is held


class _WithTheBox(Challenge):
    grips = ("box",)
    keys = ("push_x", "push_y")


@scene.challenge
class Bells(_WithTheBox):
    name = "bells"
    title = "Ring the walls"
    goal = "Ring the walls in order: 1 2 3 4, then back 3 2 1"
    lesson = (
        "Nothing steers the jack between impacts: it flies straight, at a steady speed. "
        "So do not send it to the wall. Bring the wall to it."
    )
    params: ClassVar = {
        "gravity": 0,
        "restitution": 0.25,
        "friction": 0.3,
        "box_mass": 80,
        "tether": 0.1,
        **_LEVEL,
    }
    stars = (13, 7)
    notes = ("rung", "wrong")
    look = BellsLook

    def judge(self, now: Values, notes: Values, events: list[Event]) -> None:
        for impact in [event for event in events if event.kind == "impact"]:
            rung, wall, speed = round(notes["rung"]), impact.data["wall"], impact.data["speed"]
            # A jack often lands on one tip and then another, so the wall that has just rung is let off.
            if notes["outcome"] or rung == len(TUNE) or (rung and wall == TUNE[rung - 1]):
                continue
            assert isinstance(speed, float)
            if wall == TUNE[rung] and speed >= RINGING:
                notes["rung"] += 1
                events.append(Event(impact.t, "bell", {"wall": wall}))
            elif speed >= 3 * RINGING:
                notes["wrong"] += 1
                events.append(Event(impact.t, "wrong_wall", {"wall": wall}))
        notes["score"] = now["t"] + PENALTY * notes["wrong"]
        notes["progress"] = notes["rung"] / len(TUNE)


@scene.challenge
class Catch(_WithTheBox):
    name = "catch"
    title = "Soft hands"
    goal = "Bring the jack to rest: lower the box as it lands"
    lesson = (
        "A bounce only reverses the speed relative to the wall. A floor that gives way at half the jack's "
        "speed stops it dead, however elastic it is, as a catcher's hands do."
    )
    params: ClassVar = {
        "gravity": 1.2,
        "restitution": 0.97,
        "friction": 0,
        "prong_length": 0.27,
        "tip_radius": 0.09,
        "box_mass": 1000,
        "tether": 0.03,
        **_LEVEL,
    }
    start: ClassVar = {"jack_y": 0.6, "jack_angle": math.pi / 4}
    time_limit = 40
    stars = (16, 7)
    notes = ("calm_for", "liveliness")
    look = CatchLook

    def judge(self, now: Values, notes: Values, events: list[Event]) -> None:
        notes["liveliness"] = share = liveliness(now)
        notes["calm_for"] = notes["calm_for"] + TICK if share < CALM else 0
        notes["score"] = now["t"]
        notes["progress"] = 0.8 * min(max((1 - share) / (1 - CALM), 0), 1) + 0.2 * notes["calm_for"]

    def prepare(self, now: Values, notes: Values) -> None:
        notes["liveliness"] = liveliness(now)


@scene.challenge
class Float(_WithTheBox):
    name = "float"
    title = "Zero g"
    goal = f"Toss the jack, and keep it off the walls for {FLIGHT:g} s"
    lesson = (
        "Gravity never stopped pulling. But in a box that flies the same parabola, the jack floats: "
        "that is how an aircraft makes astronauts weightless."
    )
    params: ClassVar = {
        "gravity": 1,
        "restitution": 0.2,
        "friction": 0.5,
        "box_mass": 1000,
        "tether": 0.004,
        **_LEVEL,
    }
    start: ClassVar = {"jack_y": -0.679, "jack_angle": math.pi / 4}
    time_limit = 30
    stars = (18, 7)
    notes = ("flown", "longest")
    look = FloatLook

    def judge(self, now: Values, notes: Values, events: list[Event]) -> None:
        has_touched = clearance(now) < 1e-3 or any(event.kind == "impact" for event in events)
        notes["flown"] = 0 if has_touched or is_grounded(now) else notes["flown"] + TICK
        notes["longest"] = max(notes["longest"], notes["flown"])
        notes["score"], notes["progress"] = now["t"], notes["flown"] / FLIGHT
