"""Which of the moving cards are painted in a frame. All at once is more than most machines have time for."""

import time
from collections.abc import Callable, Collection

_ALLOWANCE = 0.004  # s of each frame
_LONGEST_WAIT = 3  # frames from one picture of a card to the next, however slow the machine


class Rota:
    def __init__(self) -> None:
        self.frame = 0  # how many have been begun
        self._due: dict[str, int] = {}  # the frame of each card's latest turn
        self._costs: dict[str, float] = {}  # s

    def begin_frame(self, moving: Collection[str], lit: Collection[str]) -> None:
        """A lit card has every turn. Of the others, those that have waited longest come first."""
        self.frame += 1
        waiting = sorted((name for name in moving if name not in lit), key=self.turn_of)
        fewest, spent = -(-len(waiting) // _LONGEST_WAIT), 0.0
        for number, name in enumerate((*lit, *waiting), -len(lit)):
            spent += self._costs.get(name, 0)
            if number >= fewest and spent > _ALLOWANCE:
                break
            self._due[name] = self.frame

    def turn_of(self, name: str) -> int:
        """It changes when the card is to be painted again."""
        return self._due.get(name, 0)

    def paint(self, name: str, paint: Callable[[], None]) -> None:
        started = time.perf_counter()
        paint()
        self._costs[name] = time.perf_counter() - started
