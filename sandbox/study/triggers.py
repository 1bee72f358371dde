"""What picks the instants at which runs are sampled: chosen times, a period, a crossing or an event."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sandbox.core.engine import Engine
from sandbox.core.parameters import TICK, TICKS_PER_SECOND
from sandbox.core.schema import Schema
from sandbox.core.values import Floats, Series
from sandbox.errors import InputError, find_name
from sandbox.units import is_bare, parse_value

DRIVE = "drive"
_ROUNDING = 1e-9  # of a tick: a time that is a whole number of ticks may be off by this much as a float
_REFINEMENTS = 6  # of a crossing. Within a tick a value is nearly straight, so each gains about two digits.


class Samples(NamedTuple):
    """The numbers of some members of an ensemble, at an instant each."""

    members: NDArray[np.intp]
    seen: Series


class Trigger(Protocol):
    def within(self, engine: Engine, before: Floats, after: Floats) -> Iterator[Samples]:
        """The samples of one tick, from the states at its ends, which have a column for each member."""


@dataclass(frozen=True)
class AtTimes:
    """At each of some chosen times."""

    times: Floats  # ascending

    def within(self, engine: Engine, before: Floats, after: Floats) -> Iterator[Samples]:
        tick, members = after[engine.schema.rows["@tick"]].max(), np.arange(after.shape[1])
        first, last = self.times.searchsorted((np.array((tick - 1, tick)) + _ROUNDING) * TICK, "right")
        for t in self.times[first:last].tolist():
            yield Samples(members, _observed(engine, before, after, np.full(len(members), t)))


@dataclass(frozen=True)
class Strobe:
    """Once in each period: a stroboscopic section. With no period, each member's is that of its drive."""

    period: float | None = None

    def for_members(self, engine: Engine, states: Floats) -> "_Strobes":
        periods = [self.period or engine.drive_period(engine.read(state)) for state in states.T]
        if None in periods:
            raise InputError("nothing drives it with a period: give a period, an event or a crossing")
        return _Strobes(np.array(periods))


@dataclass(frozen=True)
class _Strobes:
    periods: Floats

    def within(self, engine: Engine, before: Floats, after: Floats) -> Iterator[Samples]:
        tick = after[engine.schema.rows["@tick"]].max()
        count, last = ((each + _ROUNDING) * TICK // self.periods for each in (tick - 1, tick))
        while len(members := np.flatnonzero(count < last)):
            count[members] += 1
            times = count[members] * self.periods[members]
            yield Samples(members, _observed(engine, before[:, members], after[:, members], times))


@dataclass(frozen=True)
class Crossing:
    """Where a quantity rises through a level. An angle does so once in each turn."""

    name: str
    level: float = 0.0

    def within(self, engine: Engine, before: Floats, after: Floats) -> Iterator[Samples]:
        low, high = (self._values(engine, states) - self.level for states in (before, after))
        if engine.schema.quantities[self.name].unit == "rad":
            turns = math.tau * (high // math.tau)
            low, high = low - turns, high - turns
        if not len(members := np.flatnonzero((low < 0) & (high >= 0))):
            return
        before, after, low, high = before[:, members], after[:, members], low[members], high[members]
        level = self._values(engine, after) - high
        early, late = (states[engine.schema.rows["t"]] for states in (before, after))
        for _ in range(_REFINEMENTS):  # regula falsi
            times = early + (late - early) * low / (low - high)
            seen = engine.observe_between(before, after, times)
            is_early = (miss := seen[self.name] - level) < 0
            early, low = np.where(is_early, times, early), np.where(is_early, miss, low)
            late, high = np.where(is_early, late, times), np.where(is_early, high, miss)
        yield Samples(members, seen)

    def _values(self, engine: Engine, states: Floats) -> Floats:
        rows = engine.schema.rows
        return states[rows[self.name]] if self.name in rows else engine.observe(states)[self.name]


@dataclass(frozen=True)
class OnEvent:
    """Just after each event of a kind."""

    kind: str

    def within(self, engine: Engine, before: Floats, after: Floats) -> Iterator[Samples]:
        """An ensemble reports no events, so a member that may have had one takes its tick again."""
        rows, count = engine.schema.rows, f"{self.kind}.count"
        is_suspect = after[rows[count]] > before[rows[count]] if count in rows else np.ones(after.shape[1])
        for member in np.flatnonzero(is_suspect):
            state = before[:, member].copy()
            later, events = engine.tick(state)
            for t in sorted({event.t for event in events if event.kind == self.kind}):
                values = engine.just_after(state, later, t)
                yield Samples(np.array([member]), Series(values.rows, values.array[:, np.newaxis]))


Cut: TypeAlias = Strobe | Crossing | OnEvent  # what a Poincaré section is taken on


def read_trigger(engine: Engine, states: Floats, typed: float | str | None) -> Cut:
    """`drive`, a period, an event's name, or NAME=LEVEL. By default the drive, or else a coordinate's 0."""
    schema = engine.schema
    if typed is None:
        is_driven = all(engine.drive_period(engine.read(state)) for state in states.T)
        return Strobe() if is_driven else Crossing(next(iter(schema.quantities)))
    if isinstance(typed, str) and "=" in typed:
        name, _, level = typed.partition("=")
        each = schema.quantities[find_name("quantity", name.strip(), schema.quantities)]
        return Crossing(each.name, each.read(level))
    if isinstance(typed, str) and not is_bare(typed) and not typed.lstrip()[:1].isdigit():
        kind = find_name("event", typed, [DRIVE, *schema.events])
        return OnEvent(kind) if kind in schema.events else Strobe()
    if (period := parse_value(typed, "s")) < TICK:
        raise InputError(f"the period must be at least a tick, 1/{TICKS_PER_SECOND} s, and not {period:g} s")
    return Strobe(period)


def describe_cut(schema: Schema, cut: Cut) -> str:
    """When it fires."""
    match cut:
        case Strobe(period):
            return f"every {period:g} s" if period else "once in each period of the drive"
        case Crossing(name, level):
            each = schema.quantities[name]
            amount = f"{level:g} {each.unit}".strip() if level else "0"
            return f"as {each.name} rises through {amount}"
        case OnEvent(kind):
            return f"at each {kind.replace('_', ' ')}"


def read_times(given: ArrayLike, earliest: float, latest: float) -> Floats:
    """Times as a user gives them: numbers, or text with units, in rising order."""
    array = np.atleast_1d(given)
    if array.ndim != 1 or not array.size:
        raise InputError("times must be a list of at least one time")
    is_plain = array.dtype.kind in "iuf"
    times = array.astype(float) if is_plain else np.array([parse_value(each, "s") for each in array.tolist()])
    if not (np.diff(times) >= 0).all():
        raise InputError("times must be numbers, in rising order")
    if not earliest - _ROUNDING * TICK <= times[0] <= times[-1] <= latest + _ROUNDING * TICK:
        raise InputError(
            f"times must be from {earliest:g} to {latest:g} s, not {times[0]:g} to {times[-1]:g}"
        )
    return times


def count_at_start(times: Floats, tick: int) -> int:
    """How many of the times are that of the tick at which a run begins, and so in none of its ticks."""
    return int(times.searchsorted((tick + _ROUNDING) * TICK, "right"))


def _observed(engine: Engine, before: Floats, after: Floats, times: Floats) -> Series:
    if np.abs(times - after[engine.schema.rows["t"]]).max() <= _ROUNDING * TICK:
        return engine.observe(after)
    return engine.observe_between(before, after, times)
