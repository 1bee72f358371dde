"""The examples, the scene that a new file starts from, and the code in the guide to writing one."""

import functools
import re

import numpy as np
import pytest
from laboratory import ROOT, begin, by_scipy, energy, play
from numpy import cos, sin

from sandbox import load_scene
from sandbox.core.commands import Act, Control

NEW_SCENE = ROOT / "assets" / "new_scene.py"
GUIDE = (ROOT / "docs" / "writing-a-scene.md").read_text(encoding="utf-8")
WHOLE_SCENES = [code for code in re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL) if "= Scene(" in code]


@functools.cache
def example(name):
    return load_scene(ROOT / "examples" / f"{name}.py")


def test_the_double_pendulum_is_short():
    lines = [line.strip() for line in NEW_SCENE.read_text(encoding="utf-8").splitlines()]
    assert sum(1 for line in lines if line and not line.startswith("#")) <= 25


def test_the_double_pendulum_matches_scipy():
    m1, m2, l1, l2, g = 1.3, 0.7, 0.9, 1.2, 9.8

    def slope(t, state):
        a, b, a_dot, b_dot = state
        inertia = [[(m1 + m2) * l1, m2 * l2 * cos(a - b)], [l1 * cos(a - b), l2]]
        forces = [
            -m2 * l2 * b_dot**2 * sin(a - b) - (m1 + m2) * g * sin(a),
            l1 * a_dot**2 * sin(a - b) - g * sin(b),
        ]
        return a_dot, b_dot, *np.linalg.solve(inertia, forces)

    run = play(begin(NEW_SCENE, {"mass1": m1, "mass2": m2, "length1": l1, "length2": l2}), 5)
    ours = np.array([run[name] for name in ("theta1", "theta2", "theta1_dot", "theta2_dot")])
    assert np.abs(ours - by_scipy(slope, [2, 2.5, 0, 0], run["t"])).max() < 1e-6


def test_the_cart_matches_scipy_with_a_key_held():
    def slope(t, state):
        _, lean, speed, rate = state
        push = (6 + 0.2 * sin(lean) * (9.8 * cos(lean) - 1.5 * rate**2)) / (1 + 0.2 * sin(lean) ** 2)
        return speed, rate, push, (push * cos(lean) + 9.8 * sin(lean)) / 1.5

    session = begin(example("cart_and_pole"))
    session.apply(Control({"push_x": 1}))
    run = play(session, 3)
    expected = by_scipy(slope, [0, 0.02, 0, 0], run["t"])[:2]
    assert np.abs([run["x"], run["lean"]] - expected).max() < 1e-6
    session.apply(Act())
    assert session.read()["lean"] == 0.02


def test_the_keys_can_keep_the_pole_up():
    session = begin(example("cart_and_pole"))
    for _ in range(100):
        now = session.read()
        assert abs(now["lean"]) < 0.2
        session.apply(Control({"push_x": -float(np.sign(now["lean"] + 0.3 * now["lean_dot"]))}))
        play(session, 0.05)


def test_the_atwood_machine_matches_scipy():
    def slope(t, state):
        r, theta, r_dot, rate = state
        return (
            r_dot,
            rate,
            (r * rate**2 + 9.8 * (cos(theta) - 4.5)) / 5.5,
            -(2 * r_dot * rate + 9.8 * sin(theta)) / r,
        )

    run = play(begin(example("swinging_atwood")), 3)
    expected = by_scipy(slope, [1, np.pi / 2, 0, 0], run["t"])[:2]
    assert np.abs([run["r"], run["theta"]] - expected).max() < 1e-6
    assert run["tension"][0] == pytest.approx(4.5 * 9.8 / 5.5)


@pytest.mark.parametrize(("spin", "height"), [(2, 0), (5, np.arccos(9.8 / 25))])
def test_the_bead_climbs_the_hoop_above_the_critical_spin(spin, height):
    end = play(begin(example("spinning_hoop"), {"spin": spin, "damping": 2}), 20).at(-1)
    assert abs(end["theta"]) == pytest.approx(height, abs=1e-6)
    assert abs(end["drift"]) < 1e-6 * end["dissipated"]


def test_the_elastic_dumbbell_strikes_on_time_and_keeps_its_energy():
    session = begin(example("bouncing_dumbbell"), {"restitution": 1, "friction": 0})
    run = play(session, 10)
    impacts = [event for _, event in session.timeline.events.between(0, session.tick)]
    assert len(impacts) > 8
    assert impacts[0].t == pytest.approx(np.sqrt(2 * (2 - 0.4 * sin(0.5) - 0.12) / 9.8), abs=1e-9)
    assert energy(run) == pytest.approx(0.5 + 2 * 9.8, rel=1e-8)
    assert (run["y"] - 0.4 * np.abs(sin(run["angle"]))).min() > 0.12 - 1e-9


def test_the_dumbbell_comes_to_rest_flat_on_the_floor():
    end = play(begin(example("bouncing_dumbbell"), {"restitution": 0.4}), 4).at(-1)
    assert (end["y"], sin(end["angle"]), end["kinetic"]) == pytest.approx((0.12, 0, 0), abs=1e-6)


def test_small_swings_of_the_rolling_pendulum_have_the_textbook_frequency():
    run = play(begin(example("rolling_pendulum"), {}, {"theta": 1e-4}), 3)
    frequency = np.sqrt(9.8 * (1 + 1 / (1.5 * 2)))  # g/l (1 + m / (3M/2))
    assert run["theta"] == pytest.approx(1e-4 * cos(frequency * run["t"]), abs=1e-9)


def test_the_engine_names_no_example():
    engine = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "sandbox").rglob("*.py")).lower()
    assert not re.search(r"atwood|dumbbell|\bhoop|cart.and.pole", engine)


@pytest.mark.parametrize("code", WHOLE_SCENES, ids=lambda code: re.search(r'Scene\("(.*?)"', code)[1])
def test_each_scene_in_the_guide_runs_and_balances(code, tmp_path):
    (tmp_path / "guide.py").write_text(code, encoding="utf-8")
    session = begin(tmp_path / "guide.py")
    session.apply(Act())
    run = play(session, 3)
    assert np.abs(run["drift"]).max() < 1e-6 * run["kinetic"].max()
    assert None not in session.scene.schema.results_in(run.at(-1)).values()
