"""How the player left each scene tuned, and the steps that led there."""

from dataclasses import dataclass, field
from typing import Any, TypeAlias

# A set-up's "params" and "start". The solver is left out: a coarse one is an experiment, and if it came back
# unasked it would give wrong numbers.
Tuning: TypeAlias = dict[str, dict[str, float | str | bool]]

MOST_STEPS = 20  # for each scene
_MOST_SCENES = 50  # those tuned last


@dataclass
class TuningHistory:
    steps: list[Tuning]
    at: int  # the present step: those after it have been undone

    @classmethod
    def parse(cls, data: object) -> "TuningHistory":
        match data:
            case {"steps": list(steps), "at": int(at)} if 0 <= at < len(steps) and all(
                map(_is_tuning, steps)
            ):
                return cls(steps, at)
        raise ValueError("each scene needs its steps, and the position of one of them")

    @property
    def present(self) -> Tuning:
        return self.steps[self.at]

    def changed(self, before: Tuning, after: Tuning) -> "TuningHistory":
        """With one more step. `before` is a step too if the scene was opened some other way, as by a file."""
        steps = [*self.steps[: self.at + 1], *([before] if before != self.present else []), after]
        return TuningHistory(steps[-MOST_STEPS:], min(len(steps), MOST_STEPS) - 1)


@dataclass
class Tunings:
    scenes: dict[str, TuningHistory] = field(default_factory=dict)  # the one tuned last comes last

    @classmethod
    def parse(cls, data: dict[str, Any]) -> "Tunings":
        if not isinstance(scenes := data.get("scenes", {}), dict):
            raise ValueError("scenes must hold a history for each name")
        return cls({name: TuningHistory.parse(each) for name, each in scenes.items()})

    def merged_into(self, stored: "Tunings", before: "Tunings") -> "Tunings":
        """`stored`, with the histories of the scenes that were tuned here."""
        merged = Tunings(dict(stored.scenes))
        for name, history in self.scenes.items():
            if history != before.scenes.get(name):
                merged.keep(name, history)
        return merged

    def keep(self, name: str, history: TuningHistory) -> None:
        others = [(other, each) for other, each in self.scenes.items() if other != name]
        self.scenes = dict([*others, (name, history)][-_MOST_SCENES:])


def _is_tuning(step: object) -> bool:
    match step:
        case {"params": dict(params), "start": dict(start)}:
            return all(isinstance(each, int | float | str) for each in (*params.values(), *start.values()))
    return False
