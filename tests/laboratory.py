"""Playing scenes as the window does, for the tests of their physics."""

import json
from pathlib import Path

import numpy as np
import pytest
from scipy.integrate import solve_ivp

from sandbox import Scene, load_scene
from sandbox.core.commands import Control
from sandbox.core.parameters import TICKS_PER_SECOND, Setup, Solver
from sandbox.play.session import Session

ROOT = Path(__file__).parent.parent


def begin(scene, params=None, start=None, solver=None):
    scene = scene if isinstance(scene, Scene) else load_scene(scene)
    return Session(scene, Setup(params or {}, start or {}, solver or Solver()))


def begin_preset(name, preset, params=None, start=None):
    setup = load_scene(name).preset_setup(preset)
    return begin(name, {**setup.params, **(params or {})}, {**setup.start, **(start or {})})


def begin_challenge(scene, name, params=None, **start):
    scene = scene if isinstance(scene, Scene) else load_scene(scene)
    rules = scene.challenges[name]
    return Session(scene, Setup({**rules.params, **(params or {})}, {**rules.start, **start}), name)


def play(session, seconds):
    """The numbers at every tick, from now to `seconds` later."""
    states = [session.state]
    for _ in range(round(seconds * TICKS_PER_SECOND)):
        session.step()
        states.append(session.state)
    return session.scene.model.read_many(np.column_stack(states))


def hold(session, grip, pointer, local=(0, 0)):
    number = 1 + session.scene.schema.grips.index(grip)
    held = {"@grip": number, "@grip_x": local[0], "@grip_y": local[1]}
    session.apply(Control(held | {"hand_x": pointer[0], "hand_y": pointer[1]}))


def let_go(session):
    session.apply(Control({"@grip": 0}))


def accelerations(session):
    return session.scene.model.dynamics_at(session.state).motion.accelerations[:-1]


def energy(values):
    return values["kinetic"] + values["potential"]


def reference_cases(name):
    """Each case of a reference file, by its name."""
    text = (ROOT / "tests" / "reference" / f"{name}.json").read_text(encoding="utf-8")
    return {case["name"]: case for case in json.loads(text)["cases"]}


def each_case(name):
    """Run a test once for each `case` of a reference file."""
    cases = reference_cases(name)
    return pytest.mark.parametrize("case", cases.values(), ids=list(cases))


def worst_miss(session, case, angles=()):
    """The largest difference from a reference case. The `angles` are compared modulo a turn."""
    run, misses = play(session, case["samples"][-1]["t"]), []
    for sample in case["samples"]:
        values = run.at(round(sample["t"] * TICKS_PER_SECOND))
        for name, expected in sample.items():
            miss = values[name] - expected
            misses.append((miss + np.pi) % (2 * np.pi) - np.pi if name in angles else miss)
    return np.abs(misses).max()


def by_scipy(slope, start, times):
    """An independent solution, with a row for each variable."""
    return solve_ivp(slope, (0, times[-1]), start, "DOP853", t_eval=times, rtol=1e-12, atol=1e-12).y
