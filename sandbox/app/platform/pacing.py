"""Noticing that a dense screen has more pixels than can be drawn in time."""

import statistics
from collections import deque

_DENSE = 2  # device pixels to a logical one, from which half as many still make a clear picture
_SAMPLE = 45  # frames, so that a scene's first paintings and the odd stall do not count


class Pacing:
    """Once frames have been late it stays so for that scene at that size, or the picture would flicker."""

    def __init__(self, budget: float) -> None:
        self.is_late = False
        self._budget = budget
        self._costs: deque[float] = deque(maxlen=_SAMPLE)
        self._case: tuple[str, float] | None = None

    def note(self, seconds: float, scene: str, scale: float) -> None:
        """What a frame of a moving scene took."""
        if (scene, scale) != self._case:
            self._case, self.is_late = (scene, scale), False
            self._costs.clear()
        self._costs.append(seconds)
        if not self.is_late and scale >= _DENSE and len(self._costs) == _SAMPLE:
            self.is_late = statistics.median(self._costs) > self._budget
