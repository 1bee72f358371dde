"""Errors at the default solver settings, against the tests' reference solutions and a closed form."""

import json
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from scipy.special import ellipk

from benchmarks.figure import Figure
from sandbox import TICK, run

_REFERENCE = Path(__file__).parents[1] / "tests" / "reference"


def cases(scene: str) -> list[Any]:
    """Those that need no hand."""
    every = json.loads((_REFERENCE / f"{scene}.json").read_text(encoding="utf-8"))["cases"]
    return [case for case in every if "hand" not in case]


def path_errors(scene: str) -> Iterator[float]:
    for case in cases(scene):
        ours = run(scene, until=case["samples"][-1]["t"], params=case["params"], start=case["start"])
        for sample in case["samples"]:
            tick = round(sample["t"] / TICK)
            yield from (abs(math.remainder(ours[name][tick] - sample[name], math.tau)) for name in sample)


def throw_errors(*, of_peaks: bool) -> Iterator[float]:
    for case in cases("trebuchet"):
        results = run("trebuchet", params=case["params"]).results
        for name, expected in case["results"].items():
            if ("peak" in name) == of_peaks:
                yield abs((results[name] or math.inf) / expected - 1)


def period_error(amplitude: float) -> float:
    """Relative, over ten swings: how long before or after the exact time the bob is back at the bottom."""
    period = 4 * math.sqrt(1 / 9.8) * float(ellipk(math.sin(amplitude / 2) ** 2))
    gravity = 9.8 * (10.25 * period / 20) ** 2  # so that ten and a quarter swings end on a tick
    params = {"length": 1, "gravity": gravity, "damping": 0}
    end = run("pendulum", until=20, params=params, start={"theta": amplitude}).state
    return abs(end["theta"] / end["theta_dot"]) / 20


def figure(work: str, error: float, baseline: str, limit: float) -> Figure:
    return Figure(work, f"{error:.0e}", baseline, f"under {limit:g}", error < limit)


def measure() -> Iterator[Figure]:
    error = max(period_error(math.radians(degrees)) for degrees in (5, 45, 90, 135))
    yield figure("the pendulum's period, relative", error, "the elliptic integral", 1e-9)
    for scene in ("pendulum", "stick", "bead"):
        yield figure(f"the {scene}'s coordinates and rates", max(path_errors(scene)), "reference", 1e-6)
    yield figure("the trebuchet's results, relative", max(throw_errors(of_peaks=False)), "reference", 1e-6)
    yield figure("its peak loads, relative", max(throw_errors(of_peaks=True)), "reference", 1e-4)
