"""Three challenges: make a close race, find the quickest way to a wall, and let the line win."""

import math
from typing import ClassVar

from sandbox import Challenge, Event, Values

from .look import RaceLook
from .physics import scene
from .results import finishers


class FixedFlagLook(RaceLook):
    hints = (("Space", "Start"),)


def _share_run(now: Values, name: str) -> float:
    """Progress that is not yet a win."""
    return 0.99 * max(now[f"{name}.x"], 0) / now["width"]


class _CloseRace(Challenge):
    """Its score is a sliver of a second."""

    @classmethod
    def score_parts(cls, score: float, imperial: bool) -> tuple[str, str]:
        return f"{1000 * score:.{2 if score < 0.01 else 0}f}", "ms"


@scene.challenge
class PhotoFinish(_CloseRace):
    name, title = "photo_finish", "Photo finish"
    goal = "Move the flag, so that the line loses by under 50 ms"
    lesson = (
        "The cycloid wins by diving early. The steeper the course, the less there is to gain: "
        "straight down, all three tracks are the same."
    )
    defeat = "The line was too far behind"
    tunable: ClassVar = ("width", "drop")
    keys = ("action",)
    score_label, stars = "Gap", (0.02, 0.005)

    def judge(self, now: Values, notes: Values, events: list[Event]) -> None:
        notes["progress"] = _share_run(now, "line")
        if now["cycloid_finish.count"]:
            end = now["line_finish.time"] if now["line_finish.count"] else now["t"]
            notes["score"] = abs(end - now["cycloid_finish.time"])
            if now["line_finish.count"]:
                notes["progress"] = 1 if notes["score"] < 0.05 else -1


@scene.challenge
class QuickestCrossing(_CloseRace):
    name, title = "crossing", "Three metres in a second"
    goal = "Choose the drop that gets the cycloid across soonest"
    lesson = (
        "Too shallow a course is slow, and too deep a one is long. The quickest is half a turn of the "
        "wheel, which arrives level: its drop is 2/π of its width."
    )
    defeat = "That took more than a second"
    params: ClassVar = {"drop": 0.4}
    tunable: ClassVar = ("drop",)
    keys, look = ("action",), FixedFlagLook
    score_label, stars = "Over the best", (0.003, 0.0003)

    def judge(self, now: Values, notes: Values, events: list[Event]) -> None:
        notes["progress"] = _share_run(now, "cycloid")
        if now["cycloid_finish.count"]:
            time = now["cycloid_finish.time"] - now["start.time"]
            notes["score"] = max(time - math.sqrt(math.pi * now["width"] / now["gravity"]), 0)
            notes["progress"] = 1 if time < 1 else -1


@scene.challenge
class Upset(Challenge):
    name, title = "upset", "Back the outsider"
    goal = "Add just enough damping for the line to win"
    lesson = (
        "A dive pays only while its speed is kept. Drag takes that away, and in thick enough syrup "
        "the shortest way is the quickest after all."
    )
    defeat = "The line did not win"
    tunable: ClassVar = ("damping",)
    keys, look = ("action",), FixedFlagLook
    score_label, score_unit, stars = "Damping", "1/s", (2, 1.72)

    def judge(self, now: Values, notes: Values, events: list[Event]) -> None:
        """The score is the most damping at any time in the race."""
        notes["score"] = max(now["damping"], notes["score"] if now["start.count"] else 0)
        if home := finishers(now):
            notes["progress"] = 1 if home[0].name == "line" else -1
        else:
            notes["progress"] = _share_run(now, "line")
