"""The race's one challenge."""

from typing import ClassVar

from sandbox import Challenge, Event, Values

from .look import RaceLook
from .results import finishers


class UpsetLook(RaceLook):
    hints = (("Space", "Start"),)


class Upset(Challenge):
    name, title = "upset", "Back the outsider"
    goal = "Add just enough damping for the line to win"
    lesson = (
        "A dive pays only while its speed is kept. Drag takes that away, and in thick enough syrup "
        "the shortest way is the quickest after all."
    )
    defeat = "The line did not win"
    tunable: ClassVar = ("damping",)
    keys, look = ("action",), UpsetLook
    score_label, score_unit, stars = "Damping", "1/s", (2, 1.72)

    def judge(self, now: Values, notes: Values, events: list[Event]) -> None:
        """The score is the most damping at any time in the race."""
        notes["score"] = max(now["damping"], notes["score"] if now["start.count"] else 0)
        if home := finishers(now):
            notes["progress"] = 1 if home[0].name == "line" else -1
        else:
            notes["progress"] = 0.99 * max(now["line.x"], 0) / now["width"]
