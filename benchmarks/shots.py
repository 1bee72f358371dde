"""Whole trebuchet shots against SciPy and heyoka at equal error, and the cloud against its frame.

The engine runs at its default tolerance for batches, with switches, peaks and the ledger. The others compute
only the range. Each is timed at several tolerances, and its cost is interpolated at the engine's error: the
root mean square of the relative error in range, against SciPy at 1e-13.
"""

import importlib.util
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from benchmarks.figure import Figure
from benchmarks.scipy_trebuchet import DEFAULT_DESIGN, shot_range
from sandbox import load_scene
from sandbox.core.parameters import TICKS_PER_SECOND, Setup
from sandbox.core.values import Floats
from sandbox.engines.lagrangian.model import Model
from sandbox.engines.lagrangian.stepping.batch import Designs, tick_together
from sandbox.kernel.native import has_wide_registers

VARIED = ("weight_mass", "sling_length", "weight_length", "short_arm_length", "release_angle")
SPREAD = 0.05  # of each default
BATCH, COMPARED, CLOUD = 1024, 32, 10_000
UNTIL = 60.0  # s
FRAME = 1 / 60  # s

# At a tolerance, the ranges of the compared designs and the least seconds that they took.
Rival = Callable[[Sequence[Mapping[str, float]], float], tuple[Floats, float]]


def measure() -> Iterator[Figure]:
    yield from _shots()
    for name in ("stick", "pendulum"):
        yield _cloud(name)


def _shots() -> Iterator[Figure]:
    random = np.random.default_rng(1)
    varied = {name: DEFAULT_DESIGN[name] * random.uniform(1 - SPREAD, 1 + SPREAD, BATCH) for name in VARIED}
    compared = [{name: float(values[i]) for name, values in varied.items()} for i in range(COMPARED)]
    exact = np.array([shot_range(design, 1e-13) for design in compared])

    def error(ranges: Floats) -> float:
        return float(np.sqrt(np.mean((ranges[:COMPARED] / exact - 1) ** 2)))

    model = Model(load_scene("trebuchet"))
    designs = Designs(model, Setup(), VARIED)
    our_error = error(designs.run(varied, UNTIL)["result:range"])
    shot = _seconds(partial(designs.run, varied, UNTIL)) / BATCH

    def at_our_error(rival: Rival) -> float:
        """The tolerances take turns, so that a busy spell of the machine spoils none of them."""
        tolerances = (1e-10, 1e-9, 1e-8, 1e-7, 1e-6)
        rounds = [[rival(compared, tolerance) for tolerance in tolerances] for _ in range(4)]
        best = (min(runs, key=lambda run: run[1]) for runs in zip(*rounds, strict=True))
        trials = [(error(ranges), seconds / COMPARED) for ranges, seconds in best]
        errors, costs = np.log(sorted(trials)).T
        if not errors[0] <= np.log(our_error) <= errors[-1]:
            raise ArithmeticError(f"no tolerance matches the engine's error of {our_error:.0e}: {trials}")
        return float(np.exp(np.interp(np.log(our_error), errors, costs)))

    work, scipy = f"a shot in a batch, error {our_error:.0e}", at_our_error(_with_scipy)
    yield _speed(work, shot, "SciPy", scipy, 500 if has_wide_registers() else 250)
    if importlib.util.find_spec("heyoka"):
        yield _speed(work, shot, "heyoka", at_our_error(_with_heyoka), 1.5)
    else:
        yield Figure(work, "", "heyoka is not installed: pip install --group bench", "1.5×", None)

    # Long enough for the operating system to move one of the threads to the other core.
    with ThreadPoolExecutor(2) as pool:
        shared = _seconds(lambda: list(pool.map(designs.run, [varied] * 16, [UNTIL] * 16)), repeats=15)
    yield _speed("a shot on two cores", shared / (16 * BATCH), "one core", shot, 1.7)
    alone = _seconds(lambda: Designs(model, Setup(compared[0]), ()).run({}, UNTIL))
    yield _speed("one shot, from its set-up", alone, "SciPy", scipy, 20)


def _with_scipy(designs: Sequence[Mapping[str, float]], tolerance: float) -> tuple[Floats, float]:
    began = time.perf_counter()
    ranges = np.array([shot_range(design, tolerance) for design in designs])
    return ranges, time.perf_counter() - began


def _with_heyoka(designs: Sequence[Mapping[str, float]], tolerance: float) -> tuple[Floats, float]:
    from benchmarks.heyoka_trebuchet import Trebuchet

    trebuchet = Trebuchet(tolerance)
    return min((trebuchet.ranges(designs) for _ in range(20)), key=lambda run: run[1])


def _cloud(name: str) -> Figure:
    """Members that are far apart, as is worst for the lanes."""
    model = Model(load_scene(name))
    states = np.repeat(model.start(Setup())[:, np.newaxis], CLOUD, axis=1)
    angle = model.rows["phi" if name == "stick" else "theta"]
    states[angle] = np.random.default_rng(2).uniform(-3, 3, CLOUD)

    def frame() -> None:
        for _ in range(round(FRAME * TICKS_PER_SECOND)):
            tick_together(model, states, (("@grip", 0.0),))

    seconds = float(np.median([_seconds(frame, repeats=1) for _ in range(300)]))
    work = f"a frame of {CLOUD:,} members of the {name}"
    return Figure(
        work, f"{seconds * 1e3:.1f} ms", f"a frame {FRAME * 1e3:.1f} ms", "half", seconds < FRAME / 2
    )


def _seconds(work: Callable[[], object], repeats: int = 50) -> float:
    best = np.inf
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        best = min(best, time.perf_counter() - began)
    return best


def _speed(work: str, seconds: float, rival: str, baseline: float, target: float) -> Figure:
    ratio = baseline / seconds
    measured = f"{seconds * 1e6:,.1f} µs, {ratio:.3g}×"
    return Figure(work, measured, f"{rival} {baseline * 1e6:,.1f} µs", f"{target:g}×", ratio >= target)
