"""How many frames a second a scene is shown at, and with how many pixels, from what its frames cost."""

import statistics

FRAME = 1 / 60  # s, on an ordinary display
_DENSE = 2  # device pixels to a logical one, from which half as many still make a clear picture
_SAMPLE = 45  # frames, so that a scene's first paintings and the odd stall do not count
_TO_SPEED_UP, _TO_KEEP_UP = 0.7, 0.95  # of a period, that nine frames in ten must fit in


class Pacing:
    def __init__(self, refresh_rate: float) -> None:
        """The display's rate is in hertz, or 0 if it is not known."""
        self.period = FRAME
        # Once frames have been late it stays so for that scene at that size, or the picture would flicker.
        self.is_late = False
        # A whole number of the display's own frames, so that each picture is shown for as long as the last.
        self._periods = [count / refresh_rate for count in range(1, int(refresh_rate * FRAME + 0.01) + 1)]
        self._costs: list[float] = []
        self._case: tuple[str, float] | None = None

    def note(self, seconds: float, scene: str, scale: float) -> None:
        """What a frame of a moving scene took."""
        if (scene, scale) != self._case:
            self._case, self._costs, self.period, self.is_late = (scene, scale), [], FRAME, False
        self._costs.append(seconds)
        if len(self._costs) < _SAMPLE:
            return
        deciles, self._costs = statistics.quantiles(self._costs, n=10), []
        self.is_late |= scale >= _DENSE and deciles[4] > FRAME
        fitting = (each for each in self._periods if deciles[8] <= each * self._share_of(each))
        self.period = FRAME if self.is_late else next(fitting, FRAME)

    def _share_of(self, period: float) -> float:
        return _TO_SPEED_UP if period < self.period else _TO_KEEP_UP
