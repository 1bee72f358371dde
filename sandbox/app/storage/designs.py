"""What the player has built for each puzzle: the design as it was left, and the best that has won."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

SHARED = "shared-"  # begins the name of a puzzle that is not the campaign's
# With these two limits the file stays under the megabyte that a stored file may have.
LONGEST_LINE = 8000
_MOST_SHARED = 40  # those played last


@dataclass(frozen=True)
class Kept:
    """Each design is a shared line, or empty."""

    latest: str = ""
    best: str = ""
    stars: int = 0  # of the best
    cost: float = 0.0

    @classmethod
    def parse(cls, data: object) -> "Kept":
        match data:
            case {
                "latest": str(latest),
                "best": str(best),
                "stars": int(stars),
                "cost": int(cost) | float(cost),
            }:
                if 0 <= stars <= 3 and math.isfinite(cost):
                    return cls(latest, best, stars, cost)
        raise ValueError("each puzzle needs its latest and its best design, with stars and a cost")

    def with_best_of(self, other: "Kept") -> "Kept":
        """More stars are better, and then a lower cost."""
        is_beaten = (other.stars, -other.cost) > (self.stars, -self.cost)
        return replace(other, latest=self.latest) if is_beaten else self


@dataclass
class Designs:
    puzzles: dict[str, Kept] = field(default_factory=dict)  # the one played last comes last

    @classmethod
    def parse(cls, data: dict[str, Any]) -> "Designs":
        if not isinstance(puzzles := data.get("puzzles", {}), dict):
            raise ValueError("puzzles must hold the designs for each name")
        return cls({name: Kept.parse(each) for name, each in puzzles.items()})

    def merged_into(self, stored: "Designs", before: "Designs") -> "Designs":
        """`stored`, with the designs that were changed here, and the better of each best."""
        merged = Designs(dict(stored.puzzles))
        for name, kept in self.puzzles.items():
            if kept != before.puzzles.get(name):
                merged.keep(name, kept.with_best_of(stored.of(name)))
        return merged

    def of(self, name: str) -> Kept:
        return self.puzzles.get(name, Kept())

    def keep(self, name: str, kept: Kept) -> None:
        self.puzzles.pop(name, None)
        self.puzzles[name] = kept
        for old in [each for each in self.puzzles if each.startswith(SHARED)][:-_MOST_SHARED]:
            del self.puzzles[old]
