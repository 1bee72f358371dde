"""An obstacle: a machine that stands in a scene, for one of the scene's bodies to strike."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from sandbox.core.events import Event
from sandbox.core.values import Series, Values
from sandbox.machines.machine import Machine

PREFIX = "obstacle."  # of each field that an obstacle adds to a state


class Obstacle(ABC):
    """A machine that stands in a scene, and when one of the scene's bodies passes to it.

    Subclass it, and set `scene.obstacle` to an instance. It keeps nothing itself, but in its notes.

    The machine stands still until the body first passes to it. Its parts' coordinates and rates are observed
    as obstacle.PART_x and so on. obstacle.arrived counts the arrivals, and obstacle.arrived_at and
    obstacle.arrived_round are the time and the round of the last.
    """

    body: ClassVar[str]  # the scene's body that passes to the machine, at most once in a round
    notes: ClassVar[Sequence[str]] = ()  # more numbers to keep, as obstacle.NAME; they start at 0

    @abstractmethod
    def machine(self, now: Values) -> Machine | None:
        """The machine that the parameters ask for, if any. It is asked at each tick, so keep the answer."""

    @abstractmethod
    def receiver(self, now: Values) -> str | None:
        """The part that is now to take the body's place and velocity, or None if it is not yet time."""

    def report(self, now: Values, notes: Values, events: list[Event], inner: list[Event]) -> None:
        """After each tick of the machine, add to the scene's `events` what is to be told of its own."""
        events += inner

    def upgrade(self, recorded: Series, states: Series) -> None:  # noqa: B027 (optional)
        """Fill in the obstacle's fields of `states`, from a replay that was recorded without them."""
