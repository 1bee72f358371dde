"""The player's bend in a pinned path: made by dragging, and then relaxing away."""

import math
from collections.abc import Mapping

import numpy as np

from sandbox.core.analysis import Path, PinnedStretch
from sandbox.core.values import Floats
from sandbox.errors import InputError

_SINES = np.arange(1, 13)
_RELAXING = 0.45  # s in which a bend shrinks by the factor e
_GONE = 2e-3  # of its size
_SIZES = np.linspace(-1, 1, 5)  # at which the action is worked out, for the curve of it against the size


class Bend:
    """Offsets from the true path of a stretch, times a `size` that falls from 1 as it relaxes."""

    def __init__(self, stretch: PinnedStretch) -> None:
        self.stretch = stretch
        self.path = stretch.path
        self.size = 0.0
        self.curve: Floats | None = None  # the change in the action, as a polynomial in the size
        self._offsets: dict[str, Floats] = {}
        self._rests_for = 0.0  # s, before it relaxes
        # While it is held: the coordinate, the tick, and the offsets when it was grabbed.
        self._grip: tuple[str, int, dict[str, Floats]] | None = None

    def grab(self, name: str, t: float) -> None:
        times = self.stretch.t
        tick = int(np.clip(times.searchsorted(t), 0.06 * len(times), 0.94 * len(times)))
        self._grip = name, tick, {each: self.size * offset for each, offset in self._offsets.items()}

    def drag(self, value: float) -> None:
        """Bring the path to a value where it is held, as a thin beam would bend under a finger."""
        if not self._grip:
            return
        (name, tick, before), angles = self._grip, np.linspace(0, math.pi, len(self.stretch.t))
        beam = np.sin(np.outer(angles, _SINES)) @ (np.sin(_SINES * angles[tick]) / _SINES**4)
        earlier = before.get(name, np.zeros_like(beam))
        pull = value - self.stretch.path.coordinates[name][tick] - earlier[tick]
        self.set(before | {name: earlier + pull * beam / beam[tick]})

    def let_go(self) -> None:
        self._grip = None

    def set(self, offsets: Mapping[str, Floats], rests_for: float = 0) -> bool:
        """Returns whether the system can take that path. If it cannot, the bend stays as it was."""
        offsets = {name: np.concatenate(([0], offset[1:-1], [0])) for name, offset in offsets.items()}
        try:
            self.path = self.stretch.varied(offsets)
        except InputError:
            return False
        self._offsets, self.size, self._rests_for = offsets, 1.0, rests_for
        try:
            others = [self._scaled(size).action for size in _SIZES[:-1]]
            self.curve = np.polyfit(
                _SIZES, np.array([*others, self.path.action]) - self.stretch.path.action, 4
            )
        except InputError:
            self.curve = None
        return True

    def relax(self, seconds: float) -> None:
        self._rests_for -= seconds
        if self.size and not self._grip and self._rests_for <= 0:
            self.size *= math.exp(-seconds / _RELAXING) * (self.size > _GONE)
            try:
                self.path = self._scaled(self.size)
            except InputError:
                self.path, self.size = self.stretch.path, 0

    def _scaled(self, size: float) -> Path:
        if not size:
            return self.stretch.path
        return self.stretch.varied({name: size * offset for name, offset in self._offsets.items()})
