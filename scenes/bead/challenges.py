"""The rules of the bead's challenges."""

import math
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from sandbox import TICK, Challenge, Event, InputError, Values

from .drawn_wire import NAMES, wire_from_stroke

COEFFICIENTS = [name for pair in NAMES for name in pair]


class Loop(Challenge):
    name, title = "loop", "Loop the loop"
    goal = "Go over the top before the fuel runs out"
    lesson = (
        "Power is force times speed. The same second of push gives the most energy at the bottom, "
        "where the bead is fastest. Rockets burn low in their orbits for the same reason."
    )
    defeat = "Out of fuel"
    params: ClassVar = {"push": 3}
    start: ClassVar = {"angle": -math.pi / 2}
    keys, time_limit = ("push_x",), 90
    score_label, stars = "Fuel used", (4.2, 3.2)

    FUEL = 7  # s of push

    def judge(self, now: Values, notes: Values, events: list[Event]) -> None:
        notes["score"] += abs(now["push_x"]) * TICK
        climbed = abs(now["angle"] + math.pi / 2) / math.pi
        notes["progress"] = -1 if notes["score"] > self.FUEL else max(notes["progress"], climbed)


class Summit(Challenge):
    name, title = "summit", "Park on the summit"
    goal = "Stay in the bay on top for 4 seconds"
    lesson = (
        "A summit is a balance, but an unstable one: here any error doubles in about half a second. "
        "Arrive with almost no energy to spare, and correct early, while the slope is still gentle."
    )
    params: ClassVar = {"wire": "ellipse", "radius": 1.8, "aspect": 0.3, "push": 2, "damping": 0.15}
    start: ClassVar = {"angle": -math.pi / 2}
    keys, time_limit = ("push_x",), 90
    stars = (20, 13)
    notes = ("kept",)

    BAY = 0.5  # m, to each side of the summit
    STAY = 4  # s

    def judge(self, now: Values, notes: Values, events: list[Event]) -> None:
        notes["kept"] = notes["kept"] + TICK if now["bead.y"] >= 0 and abs(now["bead.x"]) <= self.BAY else 0
        notes["score"], notes["progress"] = now["t"], notes["kept"] / self.STAY


START = (-1.9, 0.9)
_HOOK = 0.16  # m: the radius of the small ring on which the bead waits
_WAITING = dict.fromkeys(COEFFICIENTS, 0.0) | {
    "wire_x_centre": START[0],
    "wire_y_centre": START[1] + _HOOK,
    "wire_x_sin1": _HOOK,
    "wire_y_cos1": -_HOOK,
}


class Rings(Challenge):
    name, title = "rings", "Draw the fastest wire"
    goal = "Draw from the bead through the rings, in order"
    lesson = (
        "The shortest wire is not the quickest. Speed depends only on depth, so dive at once, "
        "stay low, and climb as late and as steeply as you can."
    )
    defeat = "The bead missed a ring"
    params: ClassVar = {"wire": "drawn", **_WAITING}
    start: ClassVar = {"angle": 0}
    tunable, keeps_tuning = COEFFICIENTS, False
    stars = (1.39, 1.32)
    notes = ("left_at", "rings")

    RINGS = ((-0.7, 0.1), (0.6, -0.1), (1.9, 0.65))
    RING_RADIUS = 0.18  # m

    def judge(self, now: Values, notes: Values, events: list[Event]) -> None:
        if is_waiting(now):
            notes["left_at"] = now["t"]
            return
        passed = int(notes["rings"])
        if passed < len(self.RINGS) and math.dist(now.point("bead"), self.RINGS[passed]) < self.RING_RADIUS:
            notes["rings"] += 1
            events.append(Event(now["t"], "ring", {"number": passed + 1}))
        notes["score"] = now["t"] - notes["left_at"]
        has_turned_back = now["angle_dot"] * now["angle"] < 0 or abs(now["angle"]) > math.tau
        notes["progress"] = -1 if has_turned_back else notes["rings"] / len(self.RINGS)


def is_waiting(now: Values) -> bool:
    return now["wire_x_sin1"] == _HOOK and now["wire_x_cos1"] == 0


def course_from_stroke(stroke: ArrayLike, values: Values) -> dict[str, float]:
    """The changes that lay a wire from START along a stroke, and close it overhead, out of the bead's way."""
    points = np.reshape(stroke, (-1, 2))
    points = points[np.linalg.norm(points - START, axis=1) > _HOOK]
    if len(points) < 3:
        raise InputError("keep the button down, and draw from the bead through the rings")
    if points[0, 1] >= START[1]:
        raise InputError("the bead starts from rest, so the wire must set off downhill")
    # Straight leads at both ends keep the rounding of the corners away from what was drawn.
    lead_in = START + 0.35 * (START - points[0]) / math.dist(START, points[0])
    heading = points[-1] - points[max(len(points) - 8, 0)]
    lead_out = points[-1] + 0.35 * heading / max(math.hypot(*heading), 1e-9)
    overhead = [(x, START[1] + 0.5) for x in np.linspace(lead_out[0], lead_in[0], 9)[[1, -2]]]
    changes = wire_from_stroke(np.vstack((START, points, lead_out, overhead, lead_in)), values)
    course = {name: float(changes[name]) for name in COEFFICIENTS}
    # At angle 0, where the bead is, each cosine is 1 and each sine is 0.
    threaded = np.sum([[course[name] for name in pair] for pair in NAMES if "sin" not in pair[0]], axis=0)
    if math.dist(threaded, START) > _HOOK:
        raise InputError("that wire twists too much to begin at the bead: draw a simpler one")
    return course
