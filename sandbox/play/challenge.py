"""A challenge: a set-up, the rules that bind the player, and a referee who watches every tick."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from sandbox.mechanics.parameters import Given
from sandbox.mechanics.parts import Event
from sandbox.mechanics.values import Values


class Challenge:
    """Subclass it, and hand the class to `scene.challenge`."""

    name: ClassVar[str]
    title: ClassVar[str]
    goal: ClassVar[str]  # one line, shown throughout
    lesson: ClassVar[str]  # what is true about it, shown at the end
    params: ClassVar[Mapping[str, Given]] = {}
    start: ClassVar[Mapping[str, Given]] = {}

    def judge(self, now: Values, notes: Values, events: Sequence[Event]) -> None:
        raise NotImplementedError
