"""What has been read off a timeline, kept so that each frame reads only the ticks that are new to it."""

from collections.abc import Callable, Hashable, Sequence

import numpy as np

from sandbox.core.values import Floats

_KEPT_INSTANTS = 128


class Readings:
    def __init__(self) -> None:
        # By reader and step: the first tick, and the table from there.
        self._kept: dict[tuple[Hashable, int], tuple[int, Floats]] = {}
        self._instants: dict[int, Floats] = {}  # the least recently asked for comes first

    def instants(self, ticks: Sequence[int], observe: Callable[[list[int]], Floats]) -> list[Floats]:
        """The column that `observe` gives for each of a few ticks. All readers share them."""
        known = self._instants
        if missing := [tick for tick in ticks if tick not in known]:
            known.update(zip(missing, observe(missing).T, strict=True))
        for tick in ticks:
            known[tick] = known.pop(tick)
        while len(known) > _KEPT_INSTANTS:
            del known[next(iter(known))]
        return [known[tick] for tick in ticks]

    def at(self, ticks: range, key: Hashable, read: Callable[[range], Floats]) -> Floats:
        """What `read` gives: a column for each of some ticks, which are multiples of their step.

        `key` names the reader. The answer is kept, so it must not be changed.
        """
        first, table = self._kept.get((key, ticks.step), (0, np.empty((0, 0))))
        shift = (first - ticks.start) // ticks.step
        start, stop = max(shift, 0), min(shift + table.shape[1], len(ticks))  # the ticks that are known
        if start < stop:
            before = [read(ticks[:start])] if start else []
            after = [read(ticks[stop:])] if stop < len(ticks) else []
            known = table[:, start - shift : stop - shift]
            table = np.concatenate((*before, known, *after), axis=1) if before or after else known
        else:
            table = read(ticks)
        self._kept[key, ticks.step] = ticks.start, table
        return table

    def cut_after(self, tick: int) -> None:
        """Forget a future that will now not happen."""
        self._instants = {each: column for each, column in self._instants.items() if each < tick}
        for (key, step), (first, table) in self._kept.items():
            self._kept[key, step] = first, table[:, : max((tick - first) // step + 1, 0)]
