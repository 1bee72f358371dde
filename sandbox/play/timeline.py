"""The last ten minutes of a run: a state for each tick, and the events, commands and views between them."""

import bisect
import contextlib
import copy
import itertools
import operator
from collections.abc import Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from sandbox.core.commands import Command
from sandbox.core.engine import Engine
from sandbox.core.events import Event
from sandbox.core.parameters import TICKS_PER_SECOND
from sandbox.core.values import Floats, State
from sandbox.errors import SandboxError
from sandbox.play.readings import Readings
from sandbox.play.stretch import Stretch

KEPT_SECONDS = 600
MOST_BYTES = 340_000_000  # of states: a machine of far more than 100 moving bodies keeps less time
_SECOND = TICKS_PER_SECOND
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


class Timeline:
    """An event is logged at the tick that it led to, and a command at the tick that it was applied to.

    Each whole second is sealed as a `Stretch`, which may be rounded. That is enough to draw and to plot. An
    exact state, to play on from or to export, is simulated again from the keyframe with the logged commands.
    """

    def __init__(self, engine: Engine, first_state: State, first_tick: int = 0) -> None:
        self.first = self.last = first_tick
        self.events: Log[Event] = Log()
        self.commands: Log[Command] = Log()
        self.views: Log[View] = Log()
        self.readings = Readings()
        self._engine = engine
        self._sealed: list[Stretch] = []
        self._open = np.empty((_SECOND, len(first_state)))  # the last second, which is always exact
        self._open[0] = first_state
        self._redone: tuple[Stretch, Floats, bool] | None = None  # the latest answer of `_redo`

    @staticmethod
    def of(engine: Engine, stretches: Sequence[Stretch], first_tick: int) -> "Timeline":
        """The timeline that has these `stretches`, and as yet nothing in its logs."""
        *sealed, last = stretches
        timeline = Timeline(engine, last.keyframe, first_tick)
        timeline._sealed = sealed
        timeline._open[: len(last.table)] = last.unpack()
        timeline.last += len(sealed) * _SECOND + len(last.table) - 1
        return timeline

    def copy(self) -> "Timeline":
        """It is quick, as sealed stretches never change and so can be shared."""
        twin = copy.copy(self)
        twin.events, twin.commands, twin.views = self.events.copy(), self.commands.copy(), self.views.copy()
        twin._sealed, twin._open = self._sealed.copy(), self._open.copy()
        twin.readings = Readings()
        return twin

    def append(self, state: State) -> None:
        self.last += 1
        row = (self.last - self.first) % _SECOND
        if row == 0:
            self._seal()
        self._open[row] = state

    def state(self, tick: int) -> State:
        """The state as it is stored."""
        second, row = divmod(tick - self.first, _SECOND)
        state: State = self._rows(second, np.array([row]))[0]
        return state

    def states(self, ticks: NDArray[np.intp]) -> Floats:
        """`state`, with a column for each of some ticks, which are in order."""
        seconds, rows = np.divmod(ticks - self.first, _SECOND)
        if seconds[0] == seconds[-1]:
            return self._rows(seconds.item(0), rows).T
        edges = [0, *(np.flatnonzero(seconds[1:] != seconds[:-1]) + 1).tolist(), len(ticks)]
        parts = [self._rows(seconds.item(start), rows[start:end]) for start, end in itertools.pairwise(edges)]
        return np.concatenate(parts).T

    def exact_state(self, tick: int) -> State:
        """The state as it was run. If today's solver goes another way than the record, it is as stored."""
        second, row = divmod(tick - self.first, _SECOND)
        state: State = self._exact(second)[row].copy()
        return state

    def state_to_resume(self, tick: int) -> State:
        """The state that today's solver reaches from the last keyframe, whether or not it is as recorded."""
        second, row = divmod(tick - self.first, _SECOND)
        state: State = self._redo(second)[0][row].copy()
        return state

    def seconds(self) -> Iterator[Floats]:
        """Every `exact_state`, a second at a time, with a column for each tick."""
        for second, start in enumerate(range(self.first, self.last + 1, _SECOND)):
            yield self._exact(second)[: self.last + 1 - start].copy().T

    def stretches(self) -> list[Stretch]:
        """Every state as it is stored. The last stretch is exact, and may be short."""
        return [*self._sealed, Stretch.pack(self._open[: (self.last - self.first) % _SECOND + 1])]

    def cut_after(self, tick: int) -> None:
        """Forget a future that will now not happen."""
        second = (tick - self.first) // _SECOND
        self._open = self._redo(second)[0].copy()
        del self._sealed[second:]
        self.last, self._redone = tick, None
        self.readings.cut_after(tick)
        self.events.drop_from(tick + 1)
        self.commands.drop_from(tick)
        self.views.drop_from(tick + 1)

    def shrink_to(self, most_bytes: float) -> None:
        """Forget the oldest seconds, until the rest are neither too many nor too large."""
        size = sum(stretch.size for stretch in self._sealed)
        while len(self._sealed) > KEPT_SECONDS or size > most_bytes:
            size -= self._sealed.pop(0).size
            self.first += _SECOND
        for log in (self.events, self.commands, self.views):
            log.forget_before(self.first)

    def _rows(self, second: int, rows: NDArray[np.intp]) -> Floats:
        return self._sealed[second].unpack(rows) if second < len(self._sealed) else self._open[rows]

    def _exact(self, second: int) -> Floats:
        states, is_as_recorded = self._redo(second)
        return states if is_as_recorded else self._sealed[second].unpack()

    def _redo(self, second: int) -> tuple[Floats, bool]:
        """The whole states of a second, a row each, and whether they agree with what is stored."""
        if second == len(self._sealed):
            return self._open, True
        stretch, schema = self._sealed[second], self._engine.schema
        if not self._redone or self._redone[0] is not stretch:
            states = stretch.unpack()
            if schema.rounded or schema.scratch:
                self._simulate(states, self.first + second * _SECOND)
            self._redone = stretch, states, stretch.agrees_with(states)
        return self._redone[1:]

    def _simulate(self, states: Floats, first: int) -> None:
        """Work out each row from the one before. From any that today's engine refuses, they are left."""
        with contextlib.suppress(SandboxError):
            for row in range(_SECOND - 1):
                state = states[row]
                for _, command in self.commands.between(first + row, first + row):
                    state = self._engine.apply(state, command)
                states[row + 1] = self._engine.tick(state)[0]

    def _seal(self) -> None:
        self._sealed.append(Stretch.pack(self._open, self._engine.schema))
        self.shrink_to(MOST_BYTES)
