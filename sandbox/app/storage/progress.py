"""What the player has seen and won."""

import math
from dataclasses import dataclass, field
from typing import Any


@dataclass
class PlayerProgress:
    visited: list[str] = field(default_factory=list)  # the scenes in which the player has done something
    best: dict[str, float] = field(default_factory=dict)  # the lowest winning score, by "scene/challenge"

    @classmethod
    def parse(cls, data: dict[str, Any]) -> "PlayerProgress":
        visited, best = data.get("visited", []), data.get("best", {})
        if not isinstance(visited, list) or not all(isinstance(name, str) for name in visited):
            raise ValueError("visited must be a list of names")
        if not isinstance(best, dict) or not all(map(math.isfinite, best.values())):
            raise ValueError("best must hold a finite score for each challenge")
        return cls(visited, best)

    def merged_into(self, stored: "PlayerProgress", before: "PlayerProgress") -> "PlayerProgress":
        """Every visit of both, and the better of each score."""
        better = {key: min(score, stored.best.get(key, score)) for key, score in self.best.items()}
        return PlayerProgress(list(dict.fromkeys(stored.visited + self.visited)), stored.best | better)

    def record_visit(self, scene: str) -> None:
        if scene not in self.visited:
            self.visited.append(scene)

    def best_score(self, scene: str, challenge: str) -> float | None:
        return self.best.get(f"{scene}/{challenge}")

    def record_win(self, scene: str, challenge: str, score: float) -> None:
        key = f"{scene}/{challenge}"
        self.best[key] = min(score, self.best.get(key, score))
