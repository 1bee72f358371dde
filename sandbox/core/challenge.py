"""A challenge: a set-up, the rules that bind the player, and a judge who watches every tick."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar

from sandbox.core.events import Event
from sandbox.core.parameters import Given, Setup
from sandbox.core.values import Values
from sandbox.errors import InputError
from sandbox.units import format_value


class Challenge(ABC):
    """A goal for the player of a scene, with its rules and its judge.

    Subclass it, and hand the class to `scene.challenge`. Each attempt has an instance of its own.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    goal: ClassVar[str]  # one line, shown throughout
    lesson: ClassVar[str]  # what is true about it, shown at the end
    defeat: ClassVar[str] = "Not this time"  # shown when the judge finds it lost

    params: ClassVar[Mapping[str, Given]] = {}
    start: ClassVar[Mapping[str, Given]] = {}
    tunable: ClassVar[Sequence[str]] = ()  # every other parameter is locked
    keeps_tuning: ClassVar[bool] = True  # whether a retry starts with the parameters as they were left
    grips: ClassVar[Sequence[str]] = ()  # the bodies and handles that the hand may hold
    keys: ClassVar[Sequence[str]] = ()  # of "push_x", "push_y", "twist" and "action"
    time_limit: ClassVar[float] = math.inf  # s

    score_label: ClassVar[str] = "Time"  # a lower score is a better one
    score_unit: ClassVar[str] = "s"  # a score without one is a count
    stars: ClassVar[tuple[float, float]]  # the scores that earn a second star, and a third

    notes: ClassVar[Sequence[str]] = ()  # more numbers for the judge to keep; they start at 0 and are rewound
    look: ClassVar[object] = None  # a subclass of Look, which replaces the scene's

    @abstractmethod
    def judge(self, now: Values, notes: Values, events: list[Event]) -> None:
        """After each tick, set notes["score"] and notes["progress"]: 1 wins, and below 0 loses.

        It may add events of its own. It is still called once the outcome is settled, which then stays.
        """

    def prepare(self, now: Values, notes: Values) -> None:  # noqa: B027 (optional)
        """Set any notes that do not start at 0."""

    def remark(self, notes: Values) -> str:
        """What the result card says of an outcome, if not `defeat` or the score of the next star."""
        return ""

    @classmethod
    def check_complete(cls) -> None:
        """Refuse it now, and not at the moment when somebody wins it."""
        missing = [name for name in ("name", "title", "goal", "lesson", "stars") if not hasattr(cls, name)]
        if missing := missing + sorted(cls.__abstractmethods__):
            raise InputError(f"the challenge {cls.__name__} needs {', '.join(missing)}")

    @classmethod
    def setup(cls) -> Setup:
        return Setup(cls.params, cls.start)

    @classmethod
    def stars_for(cls, score: float) -> int:
        """What a win with this score earns."""
        return 1 + sum(score <= needed for needed in cls.stars)

    @classmethod
    def score_parts(cls, score: float, imperial: bool) -> tuple[str, str]:
        """The number and the unit to show."""
        return format_value(score, cls.score_unit, imperial) if cls.score_unit else (f"{score:.0f}", "")

    @classmethod
    def score_text(cls, score: float, imperial: bool) -> str:
        number, unit = cls.score_parts(score, imperial)
        return f"{number} {unit or cls.score_label.lower()}"
