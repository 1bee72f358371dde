"""The jack in a box under abuse: violent shaking beside pymunk, and a long elastic run."""

import math
import random
import time
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from benchmarks.figure import Figure
from sandbox.core.commands import Control
from sandbox.core.parameters import TICKS_PER_SECOND, Setup
from sandbox.core.values import Floats, Series, Values
from scenes.jack import scene
from scenes.jack.ghost import Ghost

RUNS, SECONDS = 40, 10
SUBSTEPS = (1, 8)  # of pymunk in a tick: as few as ours, and as many as the ghost takes
G = 9.81  # m/s²


class Shaking(NamedTuple):
    penetration: float  # m, the deepest at the end of any tick
    peak: float  # the box's acceleration, in g
    pymunk_lost_it: list[bool]  # for each of SUBSTEPS
    tick_times: Floats  # s of processor time
    end: Values


def deepest_penetration(run: Series) -> float:
    """How far any tip is beyond a wall, by geometry that the scene has no part in."""
    box, jack = (run[f"{name}_x"] + 1j * run[f"{name}_y"] for name in ("box", "jack"))
    prongs = run["prong_length"] * np.exp(1j * run["jack_angle"]) * 1j ** np.arange(4)[:, np.newaxis]
    tips = (jack - box + prongs) * np.exp(-1j * run["box_angle"])
    farthest = np.maximum(np.abs(tips.real), np.abs(tips.imag))
    return float((farthest + run["tip_radius"] - run["box_side"] / 2).max())


def shake(seed: int, seconds: float, strength: float) -> Shaking:
    """The motor throws the box about at `strength` g, while the keys and the hand join in at random."""
    chance, model = random.Random(seed), scene.model
    frequency, pace = chance.uniform(10, 40), 25
    response = frequency**2 * pace**2 / abs(complex(pace**2 - frequency**2, 1.4 * pace * frequency))
    params = {
        "restitution": chance.choice([0, 1, chance.random(), chance.random()]),
        "friction": chance.choice([0, chance.random(), chance.random()]),
        "prong_length": chance.uniform(0.1, 0.85),
        "tether": (pace / 5) ** 2,
        "shake_frequency": frequency,
        "shake_amplitude": strength * G / response,
    }
    states, times = [model.start(Setup(params))], []
    ghosts = [Ghost(model.read(states[0]), substeps) for substeps in SUBSTEPS]
    for tick in range(round(seconds * TICKS_PER_SECOND)):
        state = states[-1] if tick % 100 else scene.engine.apply(states[-1], _fidget(chance))
        began = time.thread_time()
        states.append(model.tick(state)[0])
        times.append(time.thread_time() - began)
        for ghost in ghosts:
            if not ghost.escapes:
                ghost.step(model.read(states[-1]))
    run = model.read_many(np.column_stack(states))
    peak = np.hypot(run["box_x_ddot"], run["box_y_ddot"]).max() / G
    lost = [ghost.escapes > 0 for ghost in ghosts]
    return Shaking(deepest_penetration(run), peak, lost, np.array(times), model.read(states[-1]))


def rattle(impacts: int, friction: float) -> Values:
    """The end of a run of elastic impacts between two bodies that nothing else acts on."""
    params = {"restitution": 1, "friction": friction, "gravity": 0, "tether": 0, "prong_length": 0.7}
    start = {"jack_x_dot": 32, "jack_y_dot": 16, "jack_angle_dot": 20, "box_x_dot": -4, "box_y_dot": -2}
    if friction:  # it would soon stop, so the motor keeps it going
        params |= {"tether": 25, "shake_amplitude": 2, "shake_frequency": 25}
    model = scene.model
    state = model.start(Setup(params, start))
    while model.fields(state)["impacts"] < impacts:
        state, _ = model.tick(state)
    return model.read(state)


def _fidget(chance: random.Random) -> Control:
    keys = {name: chance.choice([-1, 0, 1]) for name in ("push_x", "push_y", "twist")}
    pointer = {name: chance.uniform(-10, 10) for name in ("hand_x", "hand_y")}
    grip = {name: chance.uniform(-0.1, 0.1) for name in ("@grip_x", "@grip_y")}
    return Control({**keys, **pointer, **grip, "@grip": chance.randrange(3), "action": chance.randrange(2)})


def _agreement(work: str, ends: list[Values], limit: float) -> Figure:
    impacts, checked = (sum(end[name] for end in ends) for name in ("impacts", "impacts_checked"))
    worst = max(end["crosscheck_max_error"] for end in ends)
    measured = f"{worst:.1e} over {checked:,.0f} of {impacts:,.0f} impacts"
    return Figure(f"{work}: worst error", measured, "pymunk", f"under {limit:g}", worst < limit)


def measure() -> Iterator[Figure]:
    smooth = rattle(10_000, friction=0)
    drift = abs(smooth["kinetic"] / smooth["initial"] - 1)
    yield Figure("10,000 elastic impacts: energy drift", f"{drift:.1e}", "", "under 1e-9", drift < 1e-9)
    yield _agreement("10,000 elastic impacts", [smooth], 1e-9)
    yield _agreement("10,000 impacts with friction", [rattle(10_000, friction=0.4)], 1e-6)

    work = f"{RUNS} runs of shaking for {SECONDS} s"
    runs = [shake(seed, SECONDS, strength) for seed, strength in enumerate(np.geomspace(2, 500, RUNS))]
    lost = np.sum([run.pymunk_lost_it for run in runs], axis=0)
    deepest = max(0.0, *(run.penetration for run in runs))
    yield Figure(
        f"{work}, up to {max(run.peak for run in runs):.0f} g",
        f"no stall; at most {deepest:.1e} m into a wall",
        f"pymunk loses the jack in {lost[0]} of them at one step a tick, and in {lost[1]} at {SUBSTEPS[1]}",
        "under 1e-6 m",
        deepest < 1e-6,
    )
    yield _agreement(work, [run.end for run in runs], 1e-6)
    times = np.concatenate([run.tick_times for run in runs]) * TICKS_PER_SECOND
    mean, slow = math.fsum(times) / len(times), float(np.quantile(times, 0.9999))
    measured = f"mean {mean:.2f}, 1 in 10,000 over {slow:.1f}, worst {times.max():.1f}"
    yield Figure(f"{work}: cost of a tick", measured, "real time is 1", "mean under 0.5", mean < 0.5)
