"""Sections, bifurcation diagrams and Lyapunov exponents."""

import math
import time

import numpy as np
import pytest
from scipy.integrate import solve_ivp
from sympy import Abs, Mod, cos, floor, sin

import sandbox
from sandbox import InputError, Scene
from sandbox.app.instruments.exponent import Exponent
from sandbox.app.view_state import ChaosChoices, Topic
from sandbox.cli import main
from sandbox.core.commands import Tune, UseSolver
from sandbox.engines.lagrangian.drive_period import drive_period
from sandbox.play.frame import Frame
from sandbox.play.scene_request import SceneRequest
from tools.driving import Game

NATURAL = 3 * math.pi


def driven(t, state, gamma):
    phi, rate, *tangent = state
    pull = gamma * NATURAL**2 * math.cos(math.tau * t) - NATURAL / 2 * rate - NATURAL**2 * math.sin(phi)
    return [
        rate,
        pull,
        *tangent[1:],
        *(-(NATURAL**2) * math.cos(phi) * tangent[0] - NATURAL / 2 * each for each in tangent[1:]),
    ]


def oscillator(*frequencies, damping=0):
    scene = Scene("Oscillator")
    x = scene.coordinate("x", "m", start=1)
    scene.body("block", 1, (x, 0))
    scene.potential(2 * x**2)
    scene.torque(x, -damping * scene.rate(x), dissipates=True)
    for number, frequency in enumerate(frequencies):
        scene.torque(x, cos(scene.parameter(f"frequency{number}", frequency) * scene.time))
    scene.event("middle", falls=x)
    return scene


def test_the_driven_pendulum_doubles_its_period():
    gammas = [1.06, 1.078, 1.081, 1.0826]
    found = sandbox.section("driven_pendulum", {"gamma": gammas}, since=120, until=152)
    points = [np.sort(found["phi"][found["gamma"] == gamma]) for gamma in gammas]
    assert [1 + (np.diff(each) > 1e-4).sum() for each in points] == [1, 2, 4, 8]


def test_a_section_by_the_drive_is_where_scipy_has_it():
    found = sandbox.section("driven_pendulum", until=5, params={"gamma": 1.2})
    exact = solve_ivp(
        driven, (0, 5), [-math.pi / 2, 0], "DOP853", range(1, 6), args=(1.2,), rtol=1e-12, atol=1e-12
    )
    assert np.array([found["phi"], found["phi_dot"]]) == pytest.approx(exact.y, rel=1e-6)


def test_each_design_is_strobed_at_the_period_of_its_own_drive_which_need_not_fall_on_ticks():
    frequencies = np.array([1.0, 3.0, 5.0, 7.0])
    found = sandbox.section(oscillator(1), {"frequency0": frequencies}, until=13)
    t, frequency = found["t"], found["frequency0"]
    forced = 1 / (4 - frequency**2)
    assert np.cos(frequency * t) == pytest.approx(1) and len(t) == (13 * frequencies // math.tau).sum()
    assert found["x"] == pytest.approx(forced + (1 - forced) * np.cos(2 * t), abs=1e-8)


def test_two_drives_have_their_common_period_or_none():
    assert sandbox.section(oscillator(4, 6), until=4)["t"] == pytest.approx([math.pi])
    with pytest.raises(InputError, match="nothing drives it with a period"):
        sandbox.section(oscillator(1, math.sqrt(2)), on="drive")


@pytest.mark.parametrize(
    ("on", "phase"), [("middle", math.pi / 2), ("x=50 cm", 5 * math.pi / 3), (math.pi, math.tau)]
)
def test_events_crossings_and_periods_are_located(on, phase):
    found, times = sandbox.section(oscillator(), on=on, until=7), (phase + np.array([0, math.tau])) / 2
    assert found["t"] == pytest.approx(times, abs=1e-8)
    assert found["x_dot"] == pytest.approx(-2 * np.sin(2 * times), abs=1e-8)


def test_an_angle_crosses_once_in_each_turn_and_a_machine_has_sections_too():
    wheel = sandbox.Machine(gravity=(0, 0)).add("wheel", "wheel", at=(0, 0), radius=1, spin=5)
    found = sandbox.section(wheel, on="wheel_angle=1", until=3)
    assert found["t"] == pytest.approx((1 + math.tau * np.arange(3)) / 5)


def test_a_section_with_no_point_says_so():
    assert "There is no point" in sandbox.section(oscillator(), on="x=2", until=1).warnings[0]


def test_the_exponent_of_a_damped_oscillator_is_its_rate_of_decay_and_that_of_a_free_one_is_0():
    assert sandbox.lyapunov(oscillator(damping=0.4), until=40).exponent == pytest.approx(-0.2, abs=0.01)
    free = sandbox.lyapunov("kepler", until=40)
    assert abs(free.exponent) < 2 * free.error and not free.is_chaotic


def test_the_exponent_in_chaos_is_that_of_the_variational_equations():
    state, growth = [-math.pi / 2, 0, 1, 0], []
    for t in range(0, 150, 5):
        state = solve_ivp(driven, (t, t + 5), state, "DOP853", args=(1.2,), rtol=1e-7, atol=1e-9).y[:, -1]
        growth.append(math.log(size := math.hypot(*state[2:])) / 5)
        state[2:] /= size
    found = sandbox.lyapunov("driven_pendulum", params={"gamma": 1.2}, until=150)
    assert found.is_chaotic and found.error < 0.15 * found.exponent
    assert found.exponent == pytest.approx(np.mean(growth), abs=3 * math.sqrt(2) * found.error)


def test_the_command_writes_a_diagram(tmp_path):
    table, picture = tmp_path / "points.csv", tmp_path / "points.png"
    words = "section driven_pendulum --vary gamma=1.06:1.078:3 --since 40.5 --until 44"
    assert not main([*words.split(), "--csv", str(table), "--plot", str(picture)])
    rows = np.genfromtxt(table, delimiter=",", names=True)
    assert (
        rows["gamma"].tolist() == np.repeat(np.linspace(1.06, 1.078, 3), 4).tolist()
        and picture.stat().st_size
    )


def test_a_click_on_the_diagram_in_the_window_plays_that_value():
    with Game("driven_pendulum") as game:
        game.view(in_classroom=True, topic=Topic.CHAOS, chaos=ChaosChoices(is_diagram=True))
        game.frame(0)
        while game.screen.sheet.page(game.screen.view_state).is_moving:
            time.sleep(0.1)
        game.frame(0)
        area = game.widgets["bifurcations"]
        game.button_down((area.right - 1, area.center[1]))
        game.button_up()
        game.frame(0)
        assert game.session.read()["gamma"] == pytest.approx(1.087, abs=2e-4)


@pytest.mark.parametrize(
    ("drive", "period"),
    [
        (lambda t: sandbox.when(Mod(t, 1.5) < 0.1, 1, 0), 1.5),
        (lambda t: 2 * t - floor(2 * t), 0.5),
        (lambda t: sin(t) ** 2 + Abs(cos(3 * t)), math.pi),
        (lambda t: sin(t) ** 2 + sin(t), math.tau),
        (lambda t: sin(math.pi * t) + Mod(t, 3), 6),
        (lambda t: sin(t) + Mod(t, 1), None),
    ],
)
def test_the_period_of_a_drive_that_is_no_plain_sine(drive, period):
    scene = Scene("Driven")
    x = scene.coordinate("x", "m")
    scene.body("block", 1, (x, 0))
    scene.torque(x, drive(scene.time))
    assert drive_period(scene, float) == pytest.approx(period)


def test_the_exponent_of_a_motion_that_far_outgrows_its_start():
    scene = Scene("Far spring")
    x = scene.coordinate("x", "m", start=1e-9)
    scene.body("block", 1, (x, 0))
    scene.potential(5 * (x - 100) ** 2)
    scene.torque(x, -2 * scene.rate(x), dissipates=True)
    assert sandbox.lyapunov(scene, until=20).exponent == pytest.approx(-1, abs=0.02)


def test_the_sticks_first_section_is_not_flat():
    with Game("stick") as game:
        game.view(in_classroom=True, topic=Topic.CHAOS)
        game.frame(0)
        page = game.screen.sheet.page(game.screen.view_state)
        while page.is_moving and not page._table.size:
            time.sleep(0.05)
            game.frame(0)
        assert np.abs(page._table[1]).max() > 1e-3


def test_the_exponent_in_the_window_follows_changes_in_a_pause_and_a_rewind_past_them():
    session, exponent = SceneRequest("pendulum").session(), Exponent()

    def shown():
        exponent.in_words(Frame(session))
        while exponent.filling.is_busy:
            time.sleep(0.02)
        return float(exponent.in_words(Frame(session)).split()[0].replace("−", "-"))

    for _ in range(10):
        session.step()
    for damping in (0.2, 0.6):  # a swing of 1 kg on 1 m dies away at half that rate
        session.apply(Tune({"damping": damping}))
        assert shown() == pytest.approx(-damping / 2, abs=0.04)
    session.seek(5)
    assert shown() == pytest.approx(-session.read()["damping"] / 2, abs=0.04)


@pytest.mark.parametrize("is_diagram", [False, True])
def test_the_points_of_one_solver_are_dropped_for_another(is_diagram):
    with Game("driven_pendulum") as game:
        game.view(in_classroom=True, topic=Topic.CHAOS, chaos=ChaosChoices(is_diagram=is_diagram))
        game.frame(0)
        page = game.screen.sheet.page(game.screen.view_state)
        earlier = page._found
        game.session.apply(UseSolver("rk4", 1 / 240, None))
        game.frame(0)
        assert page._found is not earlier
