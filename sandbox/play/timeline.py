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


class _Rerun:
    """A sealed second, simulated again from its keyframe as far as it has been asked for."""

    def __init__(self, engine: Engine, stretch: Stretch, first_tick: int, commands: Log[Command]) -> None:
        self.stretch = stretch
        self.states = stretch.unpack()
        self._engine, self._first_tick, self._commands = engine, first_tick, commands
        self._reached = 0 if engine.schema.rounded or engine.schema.scratch else _SECOND

    def state(self, row: int) -> State:
        """A step that today's engine refuses is left as it was stored."""
        for before in range(self._reached, row):
            state, tick = self.states[before], self._first_tick + before
            with contextlib.suppress(SandboxError):
                for _, command in self._commands.between(tick, tick):
                    state = self._engine.apply(state, command)
                self.states[before + 1] = self._engine.tick(state)[0]
        self._reached = max(self._reached, row)
        reached: State = self.states[row].copy()
        return reached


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
        self._latest_rerun: _Rerun | None = None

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
        twin.readings, twin._latest_rerun = Readings(), None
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
        state = self.state_to_resume(tick)
        is_as_recorded = second == len(self._sealed) or self._sealed[second].agrees_with(row, state)
        return state if is_as_recorded else self.state(tick)

    def state_to_resume(self, tick: int) -> State:
        """The state that today's solver reaches from the last keyframe, whether or not it is as recorded."""
        second, row = divmod(tick - self.first, _SECOND)
        return self._rerun(second).state(row) if second < len(self._sealed) else self.state(tick)

    def seconds(self) -> Iterator[Floats]:
        """Every `exact_state`, a second at a time, with a column for each tick."""
        schema = self._engine.schema
        for start in range(self.first, self.last + 1, _SECOND):
            ticks = range(start, min(start + _SECOND, self.last + 1))
            if schema.rounded or schema.scratch:
                yield np.array([self.exact_state(tick) for tick in ticks]).T
            else:
                yield self.states(np.array(ticks))

    def stretches(self) -> list[Stretch]:
        """Every state as it is stored. The last stretch is exact, and may be short."""
        return [*self._sealed, Stretch.pack(self._open[: (self.last - self.first) % _SECOND + 1])]

    def cut_after(self, tick: int) -> None:
        """Forget a future that will now not happen."""
        second, row = divmod(tick - self.first, _SECOND)
        if second < len(self._sealed):
            rerun = self._rerun(second)
            rerun.state(row)
            self._open = rerun.states
            del self._sealed[second:]
        self.last, self._latest_rerun = tick, None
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

    def _rerun(self, second: int) -> _Rerun:
        stretch = self._sealed[second]
        if not self._latest_rerun or self._latest_rerun.stretch is not stretch:
            self._latest_rerun = _Rerun(self._engine, stretch, self.first + second * _SECOND, self.commands)
        return self._latest_rerun

    def _seal(self) -> None:
        self._sealed.append(Stretch.pack(self._open, self._engine.schema))
        self.shrink_to(MOST_BYTES)
