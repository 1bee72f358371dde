"""Searching for a better version of a machine, by turning some of its knobs.

Each design is a whole new machine, and building one is Python's work. So designs are run in other processes,
where they take nothing from the window.
"""

import math
from collections.abc import Collection
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from sandbox.background.process import Channel, WorkerProcess
from sandbox.core.parameters import TICK, Setup
from sandbox.core.values import Floats
from sandbox.errors import SandboxError
from sandbox.machines.knobs import Knob, turned
from sandbox.machines.machine import Machine
from sandbox.machines.reading import parse_machine
from sandbox.machines.settings import Result
from sandbox.machines.writing import machine_text
from sandbox.play.catalogue import machine_scene
from sandbox.study.playing import ticks_in
from sandbox.study.search import search
from sandbox.study.worker_pool import WorkerPool, core_count

LONGEST = 20.0  # s for which a design is followed, if its duration is more
_STRIDE = 64  # ticks between looks at whether a result is final
FINAL = ("range", "release_speed", "release_time")  # measures that never change once they exist
_GENERATIONS = 60
_MEMBERS = 5  # of a generation, for each number: few, as the player is watching and each design is slow
_MOST_WORKERS = 8


@dataclass(frozen=True)
class Question:
    """What is to be improved, and by what means."""

    machine: Machine
    knobs: tuple[Knob, ...]
    freedom: float  # from 0 to 1
    result: str  # the name of one of the machine's
    sign: int  # 1 for the highest, and -1 for the lowest


class Design(NamedTuple):
    machine: Machine
    value: float


class _StoppedError(Exception):
    """It ends SciPy's search in the middle of a generation."""


class Improver:
    """A search. `run` works in any thread, and meanwhile any other may read its attributes or `stop` it."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.first: float | None = None  # the value of the machine as it was, if it has one
        self.best: Design | None = None  # None until one is better than that
        self.tried = 0
        self.share = 0.0  # of the search that is done
        self._is_stopped = False
        self._least_cost = math.inf

    def stop(self) -> None:
        self._is_stopped = True

    def run(self) -> None:
        pool, question = WorkerPool(), self.question
        size = sum(knob.size for knob in question.knobs)
        with ExitStack() as stack, suppress(_StoppedError):
            for _ in range(min(max(core_count() - 1, 1), _MOST_WORKERS)):  # one core is left to the window
                process = stack.enter_context(closing(WorkerProcess(serve)))
                pool.add_worker(partial(_briefed, process, question))
            stack.callback(pool.dismiss)
            cost, unchanged = partial(self._costs, pool), np.zeros((size, 1))
            cost(unchanged)
            search(
                cost,
                [(-1, 1)] * size,
                generations=_GENERATIONS,
                members=_MEMBERS,
                first=[0] * size,
                is_over=self._note,
            )

    def _note(self, share: float) -> bool:
        self.share = share
        return False

    def _costs(self, pool: WorkerPool, turns: Floats) -> Floats:
        question, costs = self.question, np.full(turns.shape[1], np.inf)
        for number, (value,) in pool.share(turns.T, lambda: self._is_stopped):
            if not math.isnan(value):
                costs[number] = -question.sign * value
                if not self.tried:
                    self.first = float(value)
                elif costs[number] < self._least_cost:
                    setting = turns[:, number].tolist()
                    machine = turned(question.machine, question.knobs, setting, question.freedom)
                    self.best = Design(machine, float(value))
                self._least_cost = min(self._least_cost, costs[number])
            self.tried += 1
        if self._is_stopped:
            raise _StoppedError
        return costs


def _briefed(process: WorkerProcess, question: Question) -> "partial[Floats]":
    process.send((machine_text(question.machine), question.knobs, question.freedom, question.result))
    return partial(_ask, process)


def _ask(process: WorkerProcess, turns: Floats) -> Floats:
    try:
        process.send(turns.tolist())
        return np.array([process.receive()])
    except EOFError:
        raise SandboxError("the search has stopped, as one of its processes ended") from None


def serve(parent: Channel) -> None:
    """What a worker process does."""
    text, knobs, freedom, result = parent.receive()
    machine = parse_machine(text)
    engine = machine_scene(machine).engine
    tolerated = engine.schema.warnings_in(engine.read(engine.start(Setup())))  # such as an idle joint
    with suppress(EOFError):
        while True:
            turns = parent.receive()
            try:
                parent.send(value_of(turned(machine, knobs, turns, freedom), result, tolerated))
            except SandboxError:
                parent.send(math.nan)


def value_of(machine: Machine, name: str, tolerated: Collection[str] = ()) -> float:
    """A result of a machine that is left to itself.

    It is NaN if there is none, or if a warning comes up whose kind is not `tolerated`.
    """
    engine, result = machine_scene(machine).engine, machine.named[name]
    assert isinstance(result, Result)
    state, value = engine.start(Setup()), None
    last = ticks_in(min(machine.duration, LONGEST))
    for tick in range(_STRIDE, last + _STRIDE, _STRIDE):
        state, _ = engine.advance(state, min(tick, last) * TICK)
        now = engine.read(state)
        if any(kind not in tolerated for kind in engine.schema.warnings_in(now)):
            return math.nan
        value = engine.schema.results_in(now)[name]
        if value is not None and result.measure in FINAL:
            break
    return math.nan if value is None else value
