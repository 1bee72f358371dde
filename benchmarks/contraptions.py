"""A thousand unpowered contraptions, with masses far apart, redundant joints and overlapped starts."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from benchmarks.figure import Figure
from sandbox.core.parameters import TICKS_PER_SECOND
from sandbox.engines.rigid.simulator import Simulator
from sandbox.study.worker_pool import core_count
from tools.auditing import audit
from tools.contraptions import random_contraption

COUNT, SECONDS = 1000, 3


def outcome(seed: int) -> tuple[float, ...]:
    """Its audit, and its share of a core. One that blows up raises an error."""
    simulator = Simulator(random_contraption(seed))
    began = time.thread_time()
    states, _ = simulator.run(simulator.start(), SECONDS * TICKS_PER_SECOND)
    cost = (time.thread_time() - began) / SECONDS
    return *audit(simulator, np.vstack((simulator.start(), states))), cost


def measure() -> Iterator[Figure]:
    with ThreadPoolExecutor(core_count()) as pool:
        openings, depths, gains, costs = np.transpose(list(pool.map(outcome, range(COUNT))))
    for work, values, limit in (
        ("the widest joint, in m", openings, 1e-6),
        ("the deepest overlap, in m", depths, 1e-3),
        ("the gain in energy, over the peak kinetic", gains, 1e-3),
    ):
        measured = f"median {np.median(values):.0e}, worst {values.max():.0e} (seed {values.argmax()})"
        yield Figure(
            f"{COUNT:,} contraptions: {work}", measured, "", f"under {limit:g}", values.max() < limit
        )
    measured = f"median {np.median(costs):.2f}, worst {costs.max():.1f}; {(costs > 1).sum()} slow down"
    yield Figure(
        "their share of a core", measured, "real time is 1", "median 1/3", bool(np.median(costs) < 1 / 3)
    )
