"""Three things to do with the anchor alone: carry the bob, loop it, and balance it."""

import math
from collections.abc import Iterator, Sequence
from typing import ClassVar

from sandbox import TICK, Challenge, Cue, Event, Figure, Frame, Stage, Values, draw

from .look import PendulumLook, bob_radius
from .physics import scene

theme = draw.theme
_ON_THE_RAIL = (("Drag", "Move the anchor"), ("← →", "Push it"))

MARK, MARK_RADIUS = (1.5, -1.5), 0.12  # m: where the crane's load belongs
STILL, STAY = math.radians(4), 1  # the swing that counts as still, and for how many seconds
LOOPS = 3
UPRIGHT, STAND = math.radians(20), 5  # how far it may lean, and for how many seconds


def swing(now: Values) -> float:
    """The angle that the bob would swing out to if the anchor stopped dead."""
    height = 1 - math.cos(now["theta"]) + now["speed"] ** 2 / (2 * now["gravity"] * now["length"])
    return math.acos(max(1 - height, -1))


def lean(now: Values) -> float:
    """The angle from straight up."""
    return math.remainder(now["theta"] - math.pi, math.tau)


class CraneLook(PendulumLook):
    hints = _ON_THE_RAIL

    def framing(self, frame: Frame) -> draw.WorldBox:
        return self.widened((-2.8, -2.35, 2.8, 1.3), frame, ["anchor"])

    def draw(self, stage: Stage) -> None:
        canvas, camera, now = stage.canvas, stage.camera, stage.now
        (x, y), top = camera.to_screen(MARK), camera.to_screen((MARK[0], 0))[1]
        radius = bob_radius(stage) + MARK_RADIUS * camera.scale
        canvas.line((x, top), (x, y - radius), draw.Stroke(theme.GOAL.faded(0.3), 1.2, (2, 7)))
        canvas.polygon([(x, top + 2), (x - 7, top - 12), (x + 7, top - 12)], theme.GOAL)
        is_swinging = abs(now["anchor_x"] - MARK[0]) < 0.4 and swing(now) > STILL
        words = f"Calm it to under {math.degrees(STILL):.0f}°" if is_swinging else "Leave it here"
        draw.target(canvas, (x, y), radius, stage.frame.notes["kept"] / STAY, words)
        super().draw(stage)

    def headline(self, stage: Stage) -> Sequence[Figure]:
        return (Figure("Swing", f"{math.degrees(swing(stage.frame.exact)):.0f}°"),)


@scene.challenge
class Crane(Challenge):
    name = "crane"
    title = "Crane"
    goal = "Carry the bob to the mark, and leave it still"
    lesson = (
        "Starting sets off a swing, and so does stopping. Travel steadily for exactly one period, here "
        "2.5 s, and the two cancel: real cranes are driven so. To calm a swing, move toward the bob."
    )
    params: ClassVar = {"length": 1.5, "mass": 2, "damping": 0.8, "push": 19.5, "on_rail": 1}
    start: ClassVar = {"theta": 0, "anchor_x": -1.5}
    grips = ("anchor",)
    keys = ("push_x",)
    time_limit = 60
    stars = (10, 5.5)
    notes = ("kept",)
    look = CraneLook

    def judge(self, now: Values, notes: Values, events: list[Event]) -> None:
        distance = math.dist(now.point("bob"), MARK)
        notes["kept"] = notes["kept"] + TICK if distance < MARK_RADIUS and swing(now) < STILL else 0
        nearness = max(1 - max(distance - MARK_RADIUS, 0) / 2.9, 0)
        notes["score"], notes["progress"] = now["t"], 0.75 * nearness + 0.25 * notes["kept"] / STAY


class LoopLook(PendulumLook):
    hints = (("Drag", "Move the anchor"), ("Arrows", "Push it"))
    elbow_room = 0.6

    def draw(self, stage: Stage) -> None:
        now, radius = stage.now, bob_radius(stage) + 10
        top = stage.camera.to_screen((now["anchor_x"], now["anchor_y"] + now["length"]))
        draw.target(stage.canvas, top, radius, stage.frame.notes["loops"] / LOOPS)
        for event in stage.frame.events(1, "loop"):
            stage.flash(top, event.t, radius, theme.GOAL)
        super().draw(stage)

    def headline(self, stage: Stage) -> Sequence[Figure]:
        return (Figure("Loops", f"{min(stage.frame.notes['loops'], LOOPS):.0f}", f"of {LOOPS}"),)

    def sounds(self, frame: Frame, events: Sequence[Event]) -> Iterator[Cue]:
        yield from super().sounds(frame, events)
        if any(event.kind == "loop" for event in events):
            yield Cue("bell", 0.4, 1 + (frame.notes["loops"] - 1) / 4)


@scene.challenge
class Loop(Challenge):
    name = "loop"
    title = "Over the top"
    goal = "Loop it three times, moving the anchor as little as you can"
    lesson = (
        "The work you do is the rod's tension times how far you draw the anchor away from the bob. So lift "
        "as it rushes through the bottom, where the rod pulls hardest, and give way where it pulls least."
    )
    params: ClassVar = {"length": 1.2, "gravity": 5, "damping": 0.1, "push": 25}
    start: ClassVar = {"theta": 1}
    grips = ("anchor",)
    keys = ("push_x", "push_y")
    time_limit = 60
    score_label = "Travel"
    score_unit = "m"
    stars = (9, 4)
    notes = ("loops", "least", "most", "x", "y")
    look = LoopLook

    def judge(self, now: Values, notes: Values, events: list[Event]) -> None:
        notes["score"] += math.dist(now.point("anchor"), (notes["x"], notes["y"]))
        notes["x"], notes["y"] = now.point("anchor")
        # Only new ground counts, so rocking to and fro across the top is one loop and no more.
        lap = round(now["theta"] / math.tau)
        notes["least"], notes["most"] = min(notes["least"], lap), max(notes["most"], lap)
        if notes["loops"] < min(notes["most"] - notes["least"], LOOPS):
            notes["loops"] += 1
            events.append(Event(now["t"], "loop"))
        rise = 0.9 * (1 - abs(lean(now)) / math.pi)
        notes["progress"] = max(notes["progress"], min((notes["loops"] + rise) / LOOPS, 1))


class BalanceLook(PendulumLook):
    hints = _ON_THE_RAIL
    elbow_room = 0.4

    def draw(self, stage: Stage) -> None:
        canvas, (x, y) = stage.canvas, stage.at("anchor")
        radius = stage.now["length"] * stage.camera.scale
        for side in (-1, 1):
            edge = (x + side * radius * math.sin(UPRIGHT), y - radius * math.cos(UPRIGHT))
            canvas.line((x, y), edge, draw.Stroke(theme.GOAL.faded(0.55), 1.3, (4, 6)))
        start, share = -math.pi / 2 - UPRIGHT, min(stage.frame.notes["kept"] / STAND, 1)
        for opacity, sweep in ((0.2, 2 * UPRIGHT), (0.85, 2 * UPRIGHT * share)):
            canvas.arc((x, y), radius, start, sweep, draw.Stroke(theme.GOAL.faded(opacity), 9, None, False))
        super().draw(stage)

    def headline(self, stage: Stage) -> Sequence[Figure]:
        return (Figure("Upright", f"{min(stage.frame.notes['kept'], STAND):.1f}", f"of {STAND} s"),)


@scene.challenge
class Balance(Challenge):
    name = "balance"
    title = "Moon balance"
    goal = "Swing it up, and keep it upright for five seconds"
    lesson = (
        "Upright, a small lean nearly triples every 1.1 s for this rod on the Moon, but every tenth of a "
        "second for a pencil on Earth. To catch it, run the anchor under the bob and a little past it."
    )
    params: ClassVar = {"length": 2, "mass": 3, "gravity": 1.62, "damping": 1.5, "push": 30, "on_rail": 1}
    start: ClassVar = {"theta": 0.3}
    grips = ("anchor",)
    keys = ("push_x",)
    time_limit = 120
    stars = (35, 16)
    notes = ("kept",)
    look = BalanceLook

    def judge(self, now: Values, notes: Values, events: list[Event]) -> None:
        notes["kept"] = notes["kept"] + TICK if abs(lean(now)) < UPRIGHT else 0
        height = min((math.pi - abs(lean(now))) / (math.pi - UPRIGHT), 1)
        notes["score"], notes["progress"] = now["t"], 0.25 * height + 0.75 * notes["kept"] / STAND
