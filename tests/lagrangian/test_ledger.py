"""Work and heat are integrated from the forces, so that they balance is a test of all of them."""

import numpy as np
import pytest
from laboratory import begin, by_scipy, energy, hold, let_go, play
from sympy import sin

from sandbox import Scene, Vector, load_scene
from sandbox.core.commands import Act, Control, Tune, UseSolver
from sandbox.core.parameters import Solver

BUSY = [
    ("pendulum", {"damping": 0.4, "drive_amplitude": 60}),
    ("stick", {"damping": 0.4}),
    *(("bead", {"damping": 0.4, "force_x": 3, "wire": wire}) for wire in ("circle", "figure_eight", "drawn")),
]


@pytest.mark.parametrize(("name", "params"), BUSY)
def test_it_balances_with_hand_keys_drive_damping_and_sliders(name, params):
    session, random = begin(name, params), np.random.default_rng(1)
    sliders = [each for each in session.scene.parameters.values() if each.slider and not each.follows_formula]
    turned_over = 0
    for turn in range(30):
        hold(session, random.choice(session.scene.grips).name, random.uniform(-2, 2, 2).tolist())
        if turn % 3 == 2:
            let_go(session)
            session.apply(Act())
        slider = sliders[turn % len(sliders)]
        session.apply(Tune({slider.name: random.uniform(*slider.slider)}))
        session.apply(Control({"push_x": random.uniform(-1, 1), "push_y": random.uniform(-1, 1)}))
        run = play(session, 0.25)
        turned_over += np.abs(np.diff(run["work"])).sum() + np.ptp(run["dissipated"])
        assert np.abs(run["drift"]).max() < 1e-6 * turned_over
        assert np.diff(run["dissipated"]).min() > -1e-9


@pytest.mark.parametrize("name", ["pendulum", "stick", "bead", "race"])
def test_every_slider_at_either_end_moves_finitely_and_the_hand_still_pulls(name):
    scene = load_scene(name)
    ends = [{each.name: end} for each in scene.parameters.values() for end in each.slider or ()]
    assert {"gravity": 0} in ends
    body = scene.bodies[-1].name
    for params in ends:
        session, untouched = begin(scene, params), begin(scene, params)
        for each in (session, untouched):
            each.apply(Act())
        hold(session, body, (0.5, -3))
        pulled, free = play(session, 0.25), play(untouched, 0.25)
        assert np.abs(pulled.points(body) - free.points(body)).max() > 0.01, params
        let_go(session)
        run = play(session, 1)
        assert np.abs(run["drift"]).max() < 1e-6 * (run["kinetic"].max() + pulled["kinetic"].max()), params


def test_a_support_that_moves_with_time_does_work():
    scene = Scene("Shaken sideways")
    theta = scene.coordinate("theta", "rad", start=0.3)
    support = (0.2 * sin(3 * scene.time), 0)
    scene.body("bob", 2, support + Vector.hanging(theta))
    scene.gravity(9.8)

    def slope(t, state):
        return state[1], 1.8 * np.sin(3 * t) * np.cos(state[0]) - 9.8 * np.sin(state[0])

    run = play(begin(scene), 5)
    assert run["theta"] == pytest.approx(by_scipy(slope, [0.3, 0], run["t"])[0], abs=1e-7)
    assert np.ptp(run["work"]) > 1
    assert run["work"] == pytest.approx(energy(run) - energy(run)[0], abs=1e-7)


def test_a_rod_that_is_reeled_in_does_work_and_keeps_angular_momentum():
    scene = Scene("Reeled in")
    puck = scene.body(
        "puck", 1, (scene.coordinate("x", "m", start=2, rate=-0.5), scene.coordinate("y", "m", rate=1))
    )
    rod = scene.constraint("rod", 2 - scene.time / 2 - puck.position.length)
    scene.readout("tension", rod.force)
    end = play(begin(scene), 2).at(-1)
    assert np.hypot(*end.point("puck")) == pytest.approx(1, abs=1e-8)
    assert (end["work"], end["tension"], end["drift"]) == pytest.approx((1.5, 4, 0), abs=1e-7)


@pytest.mark.parametrize(("method", "order"), [("euler", 1), ("rk4", 4)])
def test_fixed_steps_converge_at_their_order(method, order):
    def slope(t, state):
        return state[1], -9.8 * np.sin(state[0]) - 0.05 * state[1]

    exact = by_scipy(slope, [1, 0], [0, 1])[0, -1]
    step = 0.002 if method == "euler" else 0.0125
    coarse, fine = (
        play(begin("pendulum", solver=Solver(method, h)), 1)["theta"][-1] - exact for h in (step, step / 2)
    )
    assert np.log2(coarse / fine) == pytest.approx(order, abs=0.2)


def test_changing_the_solver_in_mid_swing_changes_the_drift():
    session = begin("stick")
    session.apply(UseSolver("euler", 0.01, None))
    gained = play(session, 2)["drift"][-1]
    session.apply(UseSolver("dopri5", 0.01, None))
    assert gained > 0.1
    assert play(session, 2)["drift"] == pytest.approx(gained, abs=1e-7)


def test_a_rising_floor_does_work_on_what_it_strikes():
    """A ball falling at 3 m/s is caught by a floor rising at 2 m/s, whose impulse is 1.5 × 5 N s."""
    scene = Scene("Lift")
    y = scene.coordinate("y", "m", start=1, rate=-3)
    scene.body("ball", 1.5, (0, y))
    scene.constraint("floor", y - 2 * scene.time, one_sided=True)
    end = play(begin(scene), 0.5).at(-1)
    assert end["y_dot"] == pytest.approx(2, rel=1e-12)
    assert end["work"] == pytest.approx(1.5 * 5 * 2, rel=1e-12)
    assert end["dissipated"] == pytest.approx(1.5 * 5**2 / 2, rel=1e-12)
