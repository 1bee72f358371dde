"""Running many designs of any scene, on all cores."""

import functools
import math
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from sandbox.core.engine import DesignRunner
from sandbox.core.parameters import TICK, Given, Parameter
from sandbox.core.playable import Playable
from sandbox.core.schema import Schema
from sandbox.core.settings import read_requests
from sandbox.core.values import Floats
from sandbox.errors import InputError
from sandbox.play.scene_request import SceneRequest, Target
from sandbox.study.outcomes import Batch, Layout
from sandbox.study.plan import Plan, find_varied
from sandbox.study.playing import MAX_SECONDS, ticks_in
from sandbox.study.run_table import column_names
from sandbox.study.sampling import sampled, starting_states
from sandbox.study.tick_worker import TickWorker
from sandbox.study.ticking import tick_designs
from sandbox.study.triggers import read_times
from sandbox.study.worker_pool import Cancelled, Work, WorkerPool, core_count, never

Progress: TypeAlias = Callable[[float, float], None]  # how much is done, and of how much

MOST_DESIGNS = 1_000_000
# A large job fills its lanes best, and shares the wait for its slowest design among the most others.
_LARGEST_JOB = 4096  # designs: more gain nothing, as their table outgrows the processor's cache
_JOB_SECONDS = 0.25  # a longer one would be slow to show, and to cancel
_FIRST_PACE = 256.0  # designs a second, until it has been measured


def run_batch(
    scene: Target,
    varied: Mapping[str, ArrayLike],
    *,
    preset: str | None = None,
    params: Mapping[str, Given] | None = None,
    start: Mapping[str, Given] | None = None,
    solver: str | None = None,
    step: float | str | None = None,
    tolerance: float | str | None = None,
    until: float | str | None = None,
    progress: Progress | None = None,
    times: ArrayLike | None = None,
) -> Batch:
    """Run a design for each entry of the `varied` arrays, which are broadcast together."""
    scene, setup = SceneRequest(scene, preset, params or {}, start or {}, solver, step, tolerance).load(
        varied
    )
    settings, designs = read_designs(scene.schema, varied)
    shape, designs = designs.shape[1:], designs.reshape(len(settings), -1)
    plan, samples = Plan.of(setup, settings, until), {}
    if times is not None:
        chosen = read_times(times, 0, plan.until * TICK if plan.until else MAX_SECONDS)
        if until is None and not scene.schema.has_end:
            plan = replace(plan, until=ticks_in(chosen[-1]))
        names = column_names(scene)
        found = sampled(scene.engine, starting_states(scene, plan, designs), chosen, names)
        samples = dict(zip(names, found.reshape(len(names), *shape, len(chosen)), strict=True))
    layout = Layout(scene.schema, plan)
    table, done = layout.blank(designs.shape[1]), 0
    with Runner(scene, plan) as runner:
        for where, outcomes in runner.stream(designs):
            table[:, where] = outcomes
            done += outcomes.shape[1]
            if progress:
                progress(done, designs.shape[1])
    values = {name: row.reshape(shape) for name, row in zip(plan.names, designs, strict=True)}
    return replace(layout.batch(values, table.reshape(len(table), *shape)), samples=samples)


def read_designs(schema: Schema, varied: Mapping[str, ArrayLike]) -> tuple[list[Parameter], Floats]:
    """The settings that are varied, and an array of the designs' shape for each."""
    settings, arrays = find_varied(schema, varied), _broadcast(varied)
    rows = [_read_array(setting, array.ravel()) for setting, array in zip(settings, arrays, strict=True)]
    return settings, np.reshape(rows, (len(rows), *arrays[0].shape))


class Runner(ExitStack):
    """Runs the designs of one plan, within a `with` block. A design's outcome never depends on the others."""

    def __init__(self, scene: Playable, plan: Plan, spare_cores: int = 0) -> None:
        super().__init__()
        self._cores = max(core_count() - spare_cores, 1)
        self._scene, self._plan, self._layout = scene, plan, Layout(scene.schema, plan)
        # What is wrong with every design is bad input, and not a failure of each.
        read_requests(scene.schema, plan.setup)
        self._fast = scene.engine.design_runner(plan.setup, plan.names)
        self._pool, self._pace = WorkerPool(), _FIRST_PACE
        self._lacks_workers = not self._fast and scene.path.is_file()

    def __enter__(self) -> Self:
        scene, plan = self._scene, self._plan
        if not self._fast:
            self._pool.add_worker(
                lambda: functools.partial(tick_designs, scene, plan, cancelled=self._pool.dismissed.is_set)
            )
        else:
            work = self._in_lanes(self._fast)
            for _ in range(self._cores):
                self._pool.add_worker(lambda: work)
        self.callback(self._pool.dismiss)
        return self

    def stream(self, designs: Floats, cancelled: Cancelled = never) -> Iterator[tuple[slice, Floats]]:
        """Outcomes as they come: for which columns of `designs`, and their table. Cancelling is final."""
        count = designs.shape[1]
        if self._lacks_workers and count > 1:
            self._add_tick_workers(designs[:, :1], min(self._cores, count) - 1)
        parts: list[slice] = []

        def jobs() -> Iterator[Floats]:
            for part in self._parts(count):
                parts.append(part)
                yield designs[:, part]

        for number, outcomes in self._pool.share(jobs(), cancelled):
            yield parts[number], outcomes

    def _parts(self, count: int) -> Iterator[slice]:
        """Equal jobs for the cores, round after round, each as large as the latest pace allows."""
        first = 0
        while first < count:
            size = 1
            if self._fast:
                most = min(_JOB_SECONDS * self._pace, _LARGEST_JOB, (count - first) / self._cores)
                size = self._fast.lanes * math.ceil(most / self._fast.lanes)
            for start in range(first, count, size)[: self._cores]:
                first = start + size
                yield slice(start, first)

    def _add_tick_workers(self, trial: Floats, count: int) -> None:
        self._lacks_workers = False
        for _ in range(count):
            worker = TickWorker(self._scene, self._plan)
            self.callback(worker.close)
            self._pool.add_worker(functools.partial(worker.prove, trial))

    def _in_lanes(self, runner: DesignRunner) -> Work:
        def work(designs: Floats) -> Floats:
            varied, began = dict(zip(self._plan.names, designs, strict=True)), time.perf_counter()
            ends = runner.run(varied, self._plan.seconds(self._scene.schema))
            self._pace = designs.shape[1] / (time.perf_counter() - began)
            return self._layout.tidy(np.array([ends[name] for name in self._layout.rows]))

        return work


def check_size(count: int) -> None:
    if count > MOST_DESIGNS:
        raise InputError(f"that is more than {MOST_DESIGNS:,} designs: take fewer, or take them in parts")


def _broadcast(varied: Mapping[str, ArrayLike]) -> Sequence[Floats]:
    try:
        arrays = np.broadcast_arrays(*map(np.atleast_1d, varied.values()))
    except ValueError:
        raise InputError(
            f"the values of {', '.join(varied)} do not pair up: give arrays of one shape, or that broadcast"
        ) from None
    check_size(arrays[0].size)
    return arrays


def _read_array(setting: Parameter, given: Floats) -> Floats:
    if setting.is_discrete or given.dtype.kind not in "iuf":
        return np.array([setting.read(each) for each in given.tolist()], float)
    for extreme in (given.min(), given.max()) if given.size else ():  # a NaN is both
        setting.read(extreme.item())
    return given.astype(float)
