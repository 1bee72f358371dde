"""What the trebuchet's challenges share: a few shots, each spent as it is fired."""

from collections.abc import Sequence
from typing import ClassVar

from sandbox import Challenge, Event, Values

from ..design import scene

ALMOST = 0.97  # the most progress that is not yet a win


def has_happened(kind: str, events: Sequence[Event]) -> bool:
    return any(event.kind == kind for event in events)


class Volley(Challenge):
    shots: ClassVar[int]
    keys = ("action",)
    defeat = "Out of shots"
    notes: ClassVar[Sequence[str]] = ("fired",)

    def judge(self, now: Values, notes: Values, events: list[Event]) -> None:
        notes["fired"] += has_happened("trigger", events)

    def is_spent(self, now: Values, notes: Values) -> bool:
        """Whether the last shot is over. One that is called back in flight is spent too."""
        is_under_way = now.phase in ("throwing", "flying")
        return notes["fired"] - is_under_way >= self.shots


class TargetPractice(Volley):
    """Land a shot near a mark. The score is the nearest miss."""

    target: ClassVar[float]  # m from the axle
    tolerance: ClassVar[float]  # m to either side
    score_label, score_unit = "Miss", "m"

    @classmethod
    def score_parts(cls, score: float, imperial: bool) -> tuple[str, str]:
        """There is no miss to show until a shot has landed nearer than the machine stands."""
        return super().score_parts(score, imperial) if score < cls.target else ("–", "")

    def prepare(self, now: Values, notes: Values) -> None:
        notes["score"] = self.target

    def judge(self, now: Values, notes: Values, events: list[Event]) -> None:
        super().judge(now, notes, events)
        if has_happened("landing", events):
            miss = notes["score"] = min(notes["score"], abs(now["result:range"] - self.target))
            notes["progress"] = 1 if miss <= self.tolerance else ALMOST * (1 - miss / self.target)
        if notes["progress"] < 1 and self.is_spent(now, notes):
            notes["progress"] = -1


class DesignTrial(Volley):
    """Throw past a mark with a machine that draws no warning. The score is the load on its axle."""

    target: ClassVar[float]  # m from the axle
    limit: ClassVar[float]  # N: the most that the axle may bear
    score_label, score_unit = "Axle load", "N"

    def judge(self, now: Values, notes: Values, events: list[Event]) -> None:
        super().judge(now, notes, events)
        if now.phase != "cocked":
            notes["score"] = now["result:peak_axle_load"]
        if has_happened("landing", events):
            # The peak leaves out the shock of a snap or a strike, so a machine that has one cannot pass.
            share = min(now["result:range"] / self.target, self.limit / max(notes["score"], self.limit))
            is_passed = share >= 1 and not scene.warnings_in(now)
            notes["progress"] = 1 if is_passed else max(notes["progress"], ALMOST * share)
        if notes["progress"] < 1 and self.is_spent(now, notes):
            notes["progress"] = -1
