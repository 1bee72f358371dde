"""The fixed-tick accumulator: real time goes in, and a whole number of ticks comes out."""

from sandbox.core.parameters import TICKS_PER_SECOND

SPEEDS = (1 / 20, 1 / 10, 1 / 4, 1 / 2, 1.0, 2.0, 4.0)
# The picture trails the clock by a tick. With this fraction it shows the present tick, and moves on at once.
ALMOST_DUE = 1 - 1e-9


class Clock:
    """Speed changes how many ticks run, and never how long one is."""

    def __init__(self) -> None:
        self.speed = 1.0
        self.longest_frame = 0.1  # s: what a stall lasts beyond this is forgotten, and leaves no backlog
        self.fraction = ALMOST_DUE  # of the next tick, which real time has already covered

    def ticks_for(self, seconds: float, pace: float = 1) -> int:
        """How many ticks are due after so much real time. `pace` multiplies the speed for this once."""
        elapsed = min(seconds, self.longest_frame) * self.speed * pace
        ticks, self.fraction = divmod(self.fraction + elapsed * TICKS_PER_SECOND, 1)
        return int(ticks)

    def shift_speed(self, steps: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + steps, 0), len(SPEEDS) - 1)]
