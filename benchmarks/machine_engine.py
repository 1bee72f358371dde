"""The rigid engine by itself: what a tick costs, the worst of them, and how soon the engine is ready."""

import statistics
import time
from collections.abc import Iterator

import numpy as np

from benchmarks.figure import Figure
from benchmarks.launch import in_new_process
from sandbox.core.parameters import TICKS_PER_SECOND
from sandbox.core.values import Floats
from sandbox.engines.rigid.simulator import Simulator
from sandbox.machines.mechanism import Mechanism
from tools.contraptions import four_bar, pile, pyramid, strandbeest, together

REPEATS = 3  # a run has the same bits each time, so the least time of each tick is its own cost
TICKS_IN_A_FRAME = TICKS_PER_SECOND // 60
READY = """
import time
began = time.perf_counter()
from sandbox.engines.rigid.simulator import Simulator
from tools.contraptions import four_bar
simulator = Simulator(four_bar())
simulator.tick(simulator.start())
print([time.perf_counter() - began])
"""


def tick_times(mechanism: Mechanism, seconds: int) -> Floats:
    simulator, times = Simulator(mechanism), np.empty((REPEATS, seconds * TICKS_PER_SECOND))
    for repeat in times:
        state = simulator.start()
        for tick in range(len(repeat)):
            began = time.thread_time()
            state, _ = simulator.tick(state)
            repeat[tick] = time.thread_time() - began
    least: Floats = times.min(axis=0)
    return least


def four_bars(count: int) -> Mechanism:
    return together(*(four_bar(2 * number, str(number)) for number in range(count)))


def time_to_first_tick(mechanism: Mechanism) -> float:
    began = time.thread_time()
    simulator = Simulator(mechanism)
    simulator.tick(simulator.start())
    return time.thread_time() - began


def measure() -> Iterator[Figure]:
    first, *later = (in_new_process(READY)[0] for _ in range(1 + REPEATS))
    yield Figure(
        "ready, in a new process", f"{min(later):.2f} s", f"{first:.1f} s at first", "1 s", min(later) < 1
    )
    for name, mechanism in (("the walker", strandbeest(walks=True)), ("a pile of 60", pile())):
        share = tick_times(mechanism, 5).sum() / 5
        yield Figure(f"{name}, for 5 s", f"{share:.2f} of a core", "real time is 1", "1/3", share < 1 / 3)
        edit = statistics.median(time_to_first_tick(mechanism) for _ in range(21))
        yield Figure(
            f"{name}, from its data to its first tick", f"{1e3 * edit:.1f} ms", "", "10 ms", edit < 0.01
        )
    times = 1e3 * tick_times(pyramid(skin=0.002, shot_from=4), 3)
    frame = np.convolve(times, np.ones(TICKS_IN_A_FRAME)).max()
    measured = f"worst tick {times.max():.1f} ms, worst frame's ticks {frame:.0f} ms"
    yield Figure(
        "a pyramid of 55, smashed", measured, f"mean tick {times.mean():.2f} ms", "33 ms", frame < 33
    )
    for name, few, many in (
        ("160 four-bars, against 16", four_bars(16), four_bars(160)),
        ("10 piles of 48, against one", pile(48), pile(48, bins=10)),
    ):
        short, long = (tick_times(each, 2).sum() for each in (few, many))
        yield Figure(name, f"{long:.2f} s: {long / short:.1f}×", f"{short:.2f} s", "12×", long <= 12 * short)
