"""The optimiser against the same search over solve_ivp, and how a sweep's time grows with its size."""

import math
import time
from collections.abc import Callable, Iterator

import numpy as np

from benchmarks.figure import Figure
from benchmarks.scipy_trebuchet import DEFAULT_DESIGN, shot_range
from sandbox import load_scene, optimize
from sandbox.core.parameters import Setup
from sandbox.core.values import Floats
from sandbox.engines.lagrangian.stepping.batch import LONG_STEP_TOLERANCE
from sandbox.study.search import search
from sandbox.study.sweep import Sweep

MACHINE = DEFAULT_DESIGN | {"weight_inertia": 0.04214081894}  # as VirtualTrebuchet has it
BOUNDS = {
    "sling_length": (0.5, 3.5),
    "weight_length": (0.1, 1.3),
    "short_arm_length": (0.2, 1.0),
    "release_angle": (math.radians(20), math.radians(60)),
}


def measure() -> Iterator[Figure]:
    yield from _optimising()
    yield _growth()


def _optimising() -> Iterator[Figure]:
    throws: list[float] = []

    def ours() -> None:
        throws.append(optimize("trebuchet", BOUNDS, maximize="range", params=MACHINE).value)

    def cost(designs: Floats) -> Floats:
        ranges = [_scipy_range(dict(zip(BOUNDS, each, strict=True))) for each in designs.T.tolist()]
        return np.where(np.isnan(ranges), np.inf, np.negative(ranges))

    def theirs() -> None:
        best = search(cost, list(BOUNDS.values()), first=[MACHINE[name] for name in BOUNDS])
        throws.append(-cost(best[:, np.newaxis]).item())

    first, later, baseline = _seconds(ours), min(_seconds(ours) for _ in range(3)), _seconds(theirs)
    yield Figure(
        "longest throw found", f"{throws[0]:.2f} m", f"{throws[-1]:.2f} m", "94.8 m", throws[0] >= 94.8
    )
    yield Figure(
        "optimising four dimensions",
        f"{later:.2f} s, {baseline / later:.0f}× ({first:.1f} s the first time, which compiles)",
        f"{baseline:.1f} s over solve_ivp",
        "20×",
        baseline >= 20 * later,
    )


def _scipy_range(design: dict[str, float]) -> float:
    """The baseline knows no ground, so it is kept from the designs whose weight would hang below it."""
    if design["short_arm_length"] + design["weight_length"] > MACHINE["pivot_height"]:
        return math.nan
    return shot_range(MACHINE | design, LONG_STEP_TOLERANCE)


def _growth() -> Figure:
    def sweep(rows: int) -> None:
        ranges = {"sling_length": (1.5, 2.5, rows), "weight_mass": (30, 90, 200)}
        Sweep(load_scene("trebuchet"), Setup(), ranges).fill()

    small, large = np.min(
        [[_seconds(lambda: sweep(100)), _seconds(lambda: sweep(1000))] for _ in range(3)], 0
    )
    return Figure(
        "a sweep of 200,000 designs",
        f"{large:.2f} s, {large / small:.1f}×",
        f"{small:.2f} s for 20,000",
        "at most 11×",
        bool(large <= 11 * small),
    )


def _seconds(work: Callable[[], None]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start
