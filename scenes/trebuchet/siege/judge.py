"""The rules of a siege."""

from typing import ClassVar

from sandbox import TICK, Event, Values

from ..challenges.rules import ALMOST, Volley
from .castles import CASTLES
from .site import Site, has_shot, site_in

_PATIENCE = 12  # s that a verdict waits for the rubble to rest
_ADMIRING = 2.2  # s that a win waits, so that the collapse is seen


class Siege(Volley):
    """Topple every banner."""

    remaining_label: ClassVar[str] = "Banners"
    score_label, score_unit = "Shots", ""

    def __init_subclass__(cls) -> None:
        blocks = enumerate(CASTLES.get(str(cls.params.get("castle")), ()))
        fallen = (f"{row}.fallen" for row, block in blocks if block.kind == "banner")
        # How many things had to come down at first, and the seconds for which none has been left.
        cls.notes = (*Volley.notes, "at_first", "beaten_for", *fallen)

    @classmethod
    def score_text(cls, score: float, imperial: bool) -> str:
        return "1 shot" if score == 1 else super().score_text(score, imperial)

    def fallen(self, now: Values, notes: Values) -> set[int]:
        """The blocks that are banners and have fallen. One stays so, even if it tumbles upright again."""
        site = _site(now)
        banners = (site.pieces[number].row for number in site.banners)
        return {*site.fallen_banners(now), *(row for row in banners if notes[f"{row}.fallen"])}

    def remaining(self, now: Values, notes: Values) -> int:
        """How many things have still to come down."""
        return len(_site(now).banners) - len(self.fallen(now, notes))

    def prepare(self, now: Values, notes: Values) -> None:
        notes["at_first"] = self.remaining(now, notes)

    def judge(self, now: Values, notes: Values, events: list[Event]) -> None:
        super().judge(now, notes, events)
        if now["t"] < now["obstacle.moving_until"]:
            for row in self.fallen(now, notes):
                notes[f"{row}.fallen"] = 1
            remaining = self.remaining(now, notes)
            notes["beaten_for"] = 0 if remaining else notes["beaten_for"] + TICK
            notes["progress"] = ALMOST * max(1 - remaining / max(notes["at_first"], 1), 0)
        self._decide(now, notes)

    def _decide(self, now: Values, notes: Values) -> None:
        notes["score"] = min(notes["fired"], self.shots)
        is_over = now["t"] >= min(now["obstacle.moving_until"], now["obstacle.arrived_at"] + _PATIENCE)
        if notes["fired"] > self.shots and has_shot(now):  # one too many, which must not count
            notes["progress"] = 1 if notes["beaten_for"] else -1
        elif notes["beaten_for"] and (is_over or notes["beaten_for"] > _ADMIRING):
            notes["progress"] = 1
        elif is_over and self.is_spent(now, notes):
            notes["progress"] = -1


class Raze(Siege):
    """Leave nothing above a line."""

    line: ClassVar[float]  # m above the ground
    remaining_label = "Blocks above"

    def remaining(self, now: Values, notes: Values) -> int:
        return _site(now).blocks_above(now, self.line)


def _site(now: Values) -> Site:
    site = site_in(now)
    assert site, "a siege has a castle"
    return site
