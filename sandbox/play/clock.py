"""The fixed-tick accumulator: real time goes in, and a whole number of ticks comes out."""

from sandbox.mechanics.parameters import TICKS_PER_SECOND

SPEEDS = (1 / 20, 1 / 10, 1 / 4, 1 / 2, 1.0, 2.0, 4.0)
_LONGEST_FRAME = 0.1  # s: what a stall lasts beyond this is forgotten, and leaves no backlog


class Clock:
    """Speed changes how many ticks run, and never how long one is."""

    def __init__(self) -> None:
        self.speed = 1.0
        self.fraction = 0.0  # of the next tick, which real time has already covered

    def ticks_for(self, seconds: float) -> int:
        ticks, self.fraction = divmod(
            self.fraction + min(seconds, _LONGEST_FRAME) * self.speed * TICKS_PER_SECOND, 1
        )
        return int(ticks)

    def shift_speed(self, steps: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + steps, 0), len(SPEEDS) - 1)]
