"""Whole trebuchet shots against SciPy and heyoka at equal error, and the cloud against its frame.

The engine runs at its default tolerance for batches, with switches, peaks and the ledger. The rivals compute
only the range, and know nothing of slack slings or of the ground, so they are met on the designs that have no
warning. Each is timed at several tolerances, and its cost is interpolated at the engine's error: the root
mean square of the relative error in range, against SciPy at 1e-13.
"""

import importlib.util
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from benchmarks.figure import Figure
from benchmarks.optimiser import BOUNDS
from benchmarks.scipy_trebuchet import DEFAULT_DESIGN, shot_range
from sandbox import Scene, load_scene
from sandbox.core.parameters import TICKS_PER_SECOND, Range, Setup
from sandbox.core.values import Floats
from sandbox.engines.lagrangian.model import Model
from sandbox.engines.lagrangian.stepping.batch import Designs, tick_together
from sandbox.kernel.native import has_wide_registers

NARROW = {name: (0.95 * DEFAULT_DESIGN[name], 1.05 * DEFAULT_DESIGN[name]) for name in BOUNDS}
BATCH, COMPARED, CLOUD = 4096, 64, 10_000
TOLERANCES = (1e-11, 1e-10, 1e-9, 1e-8, 1e-7, 1e-6)  # of the rivals
ROUNDS = 3  # in each, all that is compared takes a turn, so that a busy spell of the machine spoils none
UNTIL = 60.0  # s
FRAME = 1 / 60  # s

# At a tolerance, the ranges of the compared designs and the least seconds that they took.
Rival = Callable[[Sequence[Mapping[str, float]], float], tuple[Floats, float]]


def measure() -> Iterator[Figure]:
    model = _model_of("trebuchet")
    designs = Designs(model, Setup(), tuple(BOUNDS))
    yield from _against_rivals(designs, "the optimiser's ranges", _sound(designs, BOUNDS))
    yield _mixed_against_sorted(designs)
    yield from _against_rivals(designs, "within 5% of the default", _sound(designs, NARROW))
    yield _on_two_cores(designs)
    yield _one_shot(model)
    for name in ("stick", "pendulum"):
        yield _cloud(name)


def _model_of(name: str) -> Model:
    scene = load_scene(name)
    assert isinstance(scene, Scene)
    return scene.engine.model


def _drawn(bounds: Mapping[str, Range], count: int) -> dict[str, Floats]:
    random = np.random.default_rng(1)
    return {name: random.uniform(low, high, count) for name, (low, high) in bounds.items()}


def _sound(designs: Designs, bounds: Mapping[str, Range]) -> dict[str, Floats]:
    """A batch of designs that have no warning."""
    varied = _drawn(bounds, 4 * BATCH)
    ends = designs.run(varied, UNTIL)
    troubles = sum(ends[name] for name in ends.rows if name.startswith(("warning:", "@fault")))
    return {name: values[troubles == 0][:BATCH] for name, values in varied.items()}


def _against_rivals(designs: Designs, where: str, varied: Mapping[str, Floats]) -> Iterator[Figure]:
    compared = [{name: float(values[i]) for name, values in varied.items()} for i in range(COMPARED)]
    exact = np.array([shot_range(design, 1e-13) for design in compared])

    def error(ranges: Floats) -> float:
        return float(np.sqrt(np.mean((ranges[:COMPARED] / exact - 1) ** 2)))

    ranges = designs.run(varied, UNTIL)["result:range"]
    our_error = error(ranges)
    work = f"a shot, {where}, error {our_error:.0e}"

    def against(name: str, rival: Rival, target: float) -> Figure:
        ours, rounds = np.inf, []
        for _ in range(ROUNDS):
            ours = min(ours, _seconds(partial(designs.run, varied, UNTIL)) / len(ranges))
            rounds.append([rival(compared, tolerance) for tolerance in TOLERANCES])
        best = (min(runs, key=lambda run: run[1]) for runs in zip(*rounds, strict=True))
        trials = [(error(found), seconds / COMPARED) for found, seconds in best]
        errors, costs = np.log(sorted(trials)).T
        if not errors[0] <= np.log(our_error) <= errors[-1]:
            raise ArithmeticError(f"no tolerance matches the engine's error of {our_error:.0e}: {trials}")
        return _speed(work, ours, name, float(np.exp(np.interp(np.log(our_error), errors, costs))), target)

    yield against("SciPy", _with_scipy, 500 if has_wide_registers() else 250)
    if importlib.util.find_spec("heyoka"):
        yield against("heyoka", _with_heyoka, 1.5)
    else:
        yield Figure(work, "", "heyoka is not installed: pip install --group bench", "1.5×", None)


def _mixed_against_sorted(designs: Designs) -> Figure:
    """Warnings and all. In the sorted batch every laneful is one design, so that no lane ever waits."""
    mixed = _drawn(BOUNDS, BATCH)
    alike = {name: np.repeat(values, designs.lanes) for name, values in mixed.items()}
    parts = [
        {name: values[i : i + BATCH] for name, values in alike.items()}
        for i in range(0, BATCH * designs.lanes, BATCH)
    ]
    together = np.hstack([designs.run(part, UNTIL).array for part in parts])[:, :: designs.lanes]
    has_same_bits = together.tobytes() == designs.run(mixed, UNTIL).array.tobytes()
    rounds = [
        [_seconds(partial(designs.run, each, UNTIL), repeats=1) / BATCH for each in (mixed, part)]
        for _ in range(ROUNDS)
        for part in parts
    ]
    cost, baseline = np.reshape(rounds, (ROUNDS, len(parts), 2)).min(axis=0).mean(axis=0)
    return Figure(
        "a shot among all designs of the optimiser's ranges",
        f"{cost * 1e6:.1f} µs, {cost / baseline:.2f}×, {'the same' if has_same_bits else 'other'} bits",
        f"sorted {baseline * 1e6:.1f} µs",
        "at most 1.3×",
        has_same_bits and bool(cost <= 1.3 * baseline),
    )


def _on_two_cores(designs: Designs) -> Figure:
    """Long enough for the operating system to move one of the threads to the other core."""
    varied, jobs = _drawn(BOUNDS, BATCH), 8

    def on(cores: int) -> float:
        with ThreadPoolExecutor(cores) as pool:
            began = time.perf_counter()
            list(pool.map(designs.run, [varied] * jobs, [UNTIL] * jobs))
            return (time.perf_counter() - began) / (jobs * BATCH)

    one, two = np.min([[on(1), on(2)] for _ in range(ROUNDS)], axis=0)
    return _speed("a shot on two cores", two, "one core", one, 1.7)


def _one_shot(model: Model) -> Figure:
    """SciPy needs a tolerance of about 1e-8 to be as exact."""
    alone = _seconds(lambda: Designs(model, Setup(), ()).run({}, UNTIL), repeats=50)
    return _speed(
        "one shot, from its set-up", alone, "SciPy", _seconds(partial(shot_range, {}, 1e-8), 50), 20
    )


def _with_scipy(designs: Sequence[Mapping[str, float]], tolerance: float) -> tuple[Floats, float]:
    began = time.thread_time()
    ranges = np.array([shot_range(design, tolerance) for design in designs])
    return ranges, time.thread_time() - began


def _with_heyoka(designs: Sequence[Mapping[str, float]], tolerance: float) -> tuple[Floats, float]:
    from benchmarks.heyoka_trebuchet import Trebuchet

    trebuchet = Trebuchet(tolerance)
    return min((trebuchet.ranges(designs) for _ in range(20)), key=lambda run: run[1])


def _cloud(name: str) -> Figure:
    """Members that are far apart, as is worst for the lanes."""
    model = _model_of(name)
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


def _seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The least processor time that it takes."""
    best = np.inf
    for _ in range(repeats):
        began = time.thread_time()
        work()
        best = min(best, time.thread_time() - began)
    return best


def _speed(work: str, seconds: float, rival: str, baseline: float, target: float) -> Figure:
    ratio = baseline / seconds
    measured = f"{seconds * 1e6:,.1f} µs, {ratio:.3g}×"
    return Figure(work, measured, f"{rival} {baseline * 1e6:,.1f} µs", f"{target:g}×", bool(ratio >= target))
