"""Closed-loop linkages in the rigid engine, in pymunk and in MuJoCo: the error and the cost of each."""

import time
from collections.abc import Iterator
from importlib.util import find_spec
from typing import NamedTuple, Protocol

import numpy as np

from benchmarks import pymunk_linkage
from benchmarks.figure import Figure
from sandbox.core.parameters import TICKS_PER_SECOND
from sandbox.core.values import Floats
from sandbox.engines.rigid.simulator import Simulator
from sandbox.machines.mechanism import Mechanism
from tools.auditing import energies, widest_opening
from tools.contraptions import from_reference, hung_leg, references, strandbeest

SECONDS, REPEATS = 10, 3
STRIDE = 24  # ticks between looks, so that the calls from Python cost little


class Score(NamedTuple):
    opening: float  # of the worst joint, in m
    drift: float  # over the peak kinetic energy
    cost: float  # of a tick, in s

    def __str__(self) -> str:
        return f"{self.opening:.0e} m, drift {self.drift:.0e}, {1e6 * self.cost:.0f} µs"


class Stepper(Protocol):
    """Any engine that is running a mechanism."""

    def advance(self, ticks: int) -> None: ...

    def motions(self) -> Floats:
        """Each body's pose and velocity, as a row."""


class Ours:
    def __init__(self, mechanism: Mechanism) -> None:
        self._simulator = Simulator(mechanism)
        self._state = self._simulator.start()

    def advance(self, ticks: int) -> None:
        self._state = self._simulator.run(self._state, ticks)[0][-1]

    def motions(self) -> Floats:
        return np.hstack((self._simulator.poses(self._state), self._simulator.velocities(self._state)))


def score(mechanism: Mechanism, engine: Stepper) -> Score:
    seen, cost = [engine.motions()], 0.0
    for _ in range(SECONDS * TICKS_PER_SECOND // STRIDE):
        began = time.thread_time()
        engine.advance(STRIDE)
        cost += time.thread_time() - began
        seen.append(engine.motions())
    poses, velocities = np.split(np.array(seen), 2, axis=2)
    kinetic, energy = energies(mechanism, poses, velocities)
    drift = abs(energy - energy[0]).max() / kinetic.max()
    return Score(widest_opening(mechanism, poses), drift, cost / (SECONDS * TICKS_PER_SECOND))


def linkages() -> Iterator[tuple[str, Mechanism]]:
    yield "four-bar", from_reference(references()["four_bar"])
    yield "double four-bar", from_reference(references()["double_four_bar"])
    yield "Jansen leg", hung_leg()
    yield "Strandbeest of 62, hung", strandbeest(walks=False)


def measure() -> Iterator[Figure]:
    for name, mechanism in linkages():
        turns = [
            (
                score(mechanism, Ours(mechanism)),
                score(mechanism, pymunk_linkage.Linkage(mechanism, substeps=32)),
            )
            for _ in range(REPEATS)
        ]
        ours, theirs = (min(scores, key=lambda each: each.cost) for scores in zip(*turns, strict=True))
        yield Figure(name, str(ours), f"pymunk ×32: {theirs}", "no slower", ours.cost <= theirs.cost)
        if find_spec("mujoco") is None:
            yield Figure(name, str(ours), "MuJoCo is not installed", "no slower", None)
        else:
            from benchmarks import mujoco_linkage

            theirs = score(mechanism, mujoco_linkage.Linkage(mechanism, substeps=8))
            yield Figure(name, str(ours), f"MuJoCo RK4 ×8: {theirs}", "no slower", ours.cost <= theirs.cost)
