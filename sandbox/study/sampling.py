"""Following many designs tick by tick, and sampling them on the way."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from sandbox.background.thread import in_background
from sandbox.core.commands import Act
from sandbox.core.engine import Engine
from sandbox.core.playable import Playable
from sandbox.core.values import Floats, Series
from sandbox.errors import InputError
from sandbox.study.plan import Plan
from sandbox.study.playing import ticks_in
from sandbox.study.triggers import AtTimes, Samples, Strobe, Trigger, count_at_start
from sandbox.study.worker_pool import Cancelled, core_count, never

MOST_SAMPLES = 50_000_000  # numbers: 400 MB
_LARGEST_GROUP = 1024  # members of one ensemble, whose states stay in the processor's cache


def starting_states(scene: Playable, plan: Plan, designs: Floats) -> Floats:
    """A column for each design, set going as a run is. One that cannot start is NaN."""
    engine = scene.engine
    states = np.full((len(scene.schema.fields), designs.shape[1]), np.nan)
    for column, design in zip(states.T, designs.T.tolist(), strict=True):
        try:
            state = engine.start(plan.setup_for(scene.schema, design))
            column[:] = engine.apply(state, Act()) if scene.schema.phases else state
        except InputError:
            continue
    return states


class Sampler:
    """Runs that begin at some states, a column each. One that fails gives no more samples."""

    def __init__(self, engine: Engine, states: Floats) -> None:
        self._engine, self._states = engine, states
        self.failed = np.isnan(states[engine.schema.rows["t"]])

    def samples(
        self, trigger: Trigger | Strobe, last: int, cancelled: Cancelled = never
    ) -> Iterator[Samples]:
        """Up to the tick `last`."""
        engine, started = self._engine, np.flatnonzero(~self.failed)
        size = _LARGEST_GROUP if engine.schema.abilities.has_lanes else 1
        for group in (started[first : first + size] for first in range(0, len(started), size)):
            ensemble = engine.ensemble(self._states[:, group])
            own = trigger.for_members(engine, ensemble.members) if isinstance(trigger, Strobe) else trigger
            for _ in range(int(ensemble.row("@tick")[0]), last):
                before, after = ensemble.members.copy(), ensemble.members
                ensemble.tick()
                if (failed := ensemble.failed).any():
                    self.failed[group] = failed
                    stand_ins = np.where(failed, failed.argmin(), np.arange(len(group)))
                    before, after = before[:, stand_ins], after[:, stand_ins]
                if cancelled() or failed.all():
                    break
                for members, seen in own.within(engine, before, after):
                    is_going = ~failed[members]
                    yield Samples(group[members[is_going]], Series(seen.rows, seen.array[:, is_going]))


def sampled(engine: Engine, states: Floats, times: Floats, names: Sequence[str]) -> Floats:
    """Some values at some times, indexed by name, member and time. After a failure they are NaN."""
    if len(names) * states.shape[1] * len(times) > MOST_SAMPLES:
        raise InputError(f"that is more than {MOST_SAMPLES:,} numbers: take fewer designs or fewer times")
    table = np.full((len(names), states.shape[1], len(times)), np.nan)
    started = np.flatnonzero(~np.isnan(states[engine.schema.rows["t"]]))
    filled = np.full(states.shape[1], count_at_start(times, 0))
    if len(started) and filled[0]:
        start = engine.observe(states[:, started])
        table[:, started, : filled[0]] = np.array([start[name] for name in names])[..., np.newaxis]

    def fill(part: slice) -> None:
        for members, seen in Sampler(engine, states[:, part]).samples(AtTimes(times), ticks_in(times[-1])):
            members = members + part.start
            table[:, members, filled[members]] = [seen[name] for name in names]
            filled[members] += 1

    for job in [in_background(fill, part) for part in _shares(engine, states.shape[1])]:
        job.result()
    return table


def _shares(engine: Engine, count: int) -> list[slice]:
    """Members for each core. A few in lanes cost little beside Python's share, which cores cannot split."""
    cores = 1 if engine.schema.abilities.has_lanes and count < _LARGEST_GROUP else core_count()
    size = max(math.ceil(count / cores), 1)
    return [slice(first, first + size) for first in range(0, count, size)]
