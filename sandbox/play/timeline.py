"""The last ten minutes of a run: a state for each tick, and the events, commands and views between them."""

import bisect
import copy
import itertools
import operator
from collections.abc import Iterator
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from sandbox.core.commands import Command
from sandbox.core.events import Event
from sandbox.core.parameters import TICKS_PER_SECOND
from sandbox.core.values import Floats, State
from sandbox.play.readings import Readings

KEPT_SECONDS = 600
_BLOCK = TICKS_PER_SECOND
_MOST_ENTRIES = 50_000  # in a log

Entry = TypeVar("Entry")
_tick_of = operator.itemgetter(0)


class View(NamedTuple):
    """How the player has moved the camera from where the scene puts it."""

    pan_x: float = 0.0  # m
    pan_y: float = 0.0
    zoom: float = 1.0


class Log(Generic[Entry]):
    """Entries in the order of their ticks."""

    def __init__(self) -> None:
        self.entries: list[tuple[int, Entry]] = []

    def add(self, tick: int, entry: Entry) -> None:
        self.entries.append((tick, entry))

    def copy(self) -> "Log[Entry]":
        twin: Log[Entry] = Log()
        twin.entries = self.entries.copy()
        return twin

    def between(self, first: int, last: int) -> list[tuple[int, Entry]]:
        return self.entries[self._count_before(first) : self._count_before(last + 1)]

    def latest(self, tick: int) -> Entry | None:
        count = self._count_before(tick + 1)
        return self.entries[count - 1][1] if count else None

    def earliest(self, tick: int) -> tuple[int, Entry] | None:
        """The first entry from `tick` on."""
        count = self._count_before(tick)
        return self.entries[count] if count < len(self.entries) else None

    def drop_from(self, tick: int) -> None:
        del self.entries[self._count_before(tick) :]

    def forget_before(self, tick: int) -> None:
        """The last of the old entries is kept, as it may still be in force."""
        del self.entries[: max(self._count_before(tick) - 1, len(self.entries) - _MOST_ENTRIES, 0)]

    def _count_before(self, tick: int) -> int:
        return bisect.bisect_left(self.entries, tick, key=_tick_of)


class _Block(NamedTuple):
    """A second of states. Most of a state (parameters, settings) stands still, and is stored once."""

    first: State
    varying: NDArray[np.intp]
    table: Floats  # a row for each tick, a column for each varying slot

    @staticmethod
    def pack(states: Floats) -> "_Block":
        varying = np.flatnonzero((states != states[0]).any(axis=0))
        return _Block(states[0].copy(), varying, states[:, varying])

    def unpack(self, rows: NDArray[np.intp]) -> Floats:
        states = self.first[np.newaxis].repeat(len(rows), axis=0)
        states[:, self.varying] = self.table[rows]
        return states


class Timeline:
    """An event is logged at the tick that it led to, and a command at the tick that it was applied to."""

    def __init__(self, first_state: State, first_tick: int = 0) -> None:
        self.first = self.last = first_tick
        self.events: Log[Event] = Log()
        self.commands: Log[Command] = Log()
        self.views: Log[View] = Log()
        self.readings = Readings()
        self._blocks: list[_Block] = []
        self._open = np.tile(first_state, (_BLOCK, 1))

    def copy(self) -> "Timeline":
        """It is quick, as sealed blocks never change and so can be shared."""
        twin = copy.copy(self)
        twin.events, twin.commands, twin.views = self.events.copy(), self.commands.copy(), self.views.copy()
        twin._blocks, twin._open = self._blocks.copy(), self._open.copy()
        twin.readings = Readings()
        return twin

    def append(self, state: State) -> None:
        self.last += 1
        row = (self.last - self.first) % _BLOCK
        if row == 0:
            self._seal()
        self._open[row] = state

    def state(self, tick: int) -> State:
        block, row = divmod(tick - self.first, _BLOCK)
        state: State = self._rows(block, np.array([row]))[0]
        return state

    def states(self, ticks: NDArray[np.intp]) -> Floats:
        """An array with a column for each of some ticks, which are in order."""
        blocks, rows = np.divmod(ticks - self.first, _BLOCK)
        if blocks[0] == blocks[-1]:
            return self._rows(blocks.item(0), rows).T
        edges = [0, *(np.flatnonzero(blocks[1:] != blocks[:-1]) + 1).tolist(), len(ticks)]
        parts = [self._rows(blocks.item(start), rows[start:end]) for start, end in itertools.pairwise(edges)]
        return np.concatenate(parts).T

    def seconds(self) -> Iterator[Floats]:
        """Every state, a second at a time, with a column for each tick."""
        for start in range(self.first, self.last + 1, _BLOCK):
            yield self.states(np.arange(start, min(start + _BLOCK, self.last + 1)))

    def cut_after(self, tick: int) -> None:
        """Forget a future that will now not happen."""
        block = (tick - self.first) // _BLOCK
        if block < len(self._blocks):
            self._open = self._blocks[block].unpack(np.arange(_BLOCK))
            del self._blocks[block:]
        self.last = tick
        self.readings.cut_after(tick)
        self.events.drop_from(tick + 1)
        self.commands.drop_from(tick)
        self.views.drop_from(tick + 1)

    def _rows(self, block: int, rows: NDArray[np.intp]) -> Floats:
        return self._blocks[block].unpack(rows) if block < len(self._blocks) else self._open[rows]

    def _seal(self) -> None:
        self._blocks.append(_Block.pack(self._open))
        if len(self._blocks) > KEPT_SECONDS:
            del self._blocks[0]
            self.first += _BLOCK
        for log in (self.events, self.commands, self.views):
            log.forget_before(self.first)
