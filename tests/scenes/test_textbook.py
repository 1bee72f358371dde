"""Each problem of the textbook shelf gives its known answer, with values that are not its defaults."""

import math

import numpy as np
import pytest
from laboratory import ROOT
from scipy.integrate import solve_ivp

import sandbox
from sandbox.play.catalogue import textbook_names
from tools.driving import Game


def test_the_shelf_lists_every_file():
    assert sorted(textbook_names()) == sorted(path.stem for path in (ROOT / "scenes/textbook").glob("*.py"))


@pytest.mark.parametrize(
    ("name", "params", "answer"),
    [
        ("coupled_carts", {"mass": 2, "stiffness": 8, "coupling": 5}, math.pi),
        ("kepler", {"axis": 0.5, "pull": 2, "eccentricity": 0.9}, math.pi / 2),
        ("ladder", {"length": 2.7, "lean": 1.1}, 2 / 3),
        ("block_on_sphere", {"radius": 1.7, "first": "60 deg"}, math.acos(1 / 3)),
        ("atwood", {"left_mass": 1, "right_mass": 2, "pulley_mass": 2, "gravity": 10}, -2.5),
        ("rolling_cylinder", {"shape": 1, "slope": "30 deg", "gravity": 6}, 2),
        ("slack_string", {"speed": 7, "length": 1.25, "gravity": 10}, 0.8),
        ("crossed_fields", {"electric": 5, "magnetic": 2, "charge": 3}, 2.5),
    ],
)
def test_what_is_measured_and_what_is_shown_as_theory_are_the_known_answer(name, params, answer):
    assert sandbox.run(name, until=3.5, params=params).results == pytest.approx(
        {"measured": answer, "theory": answer}, rel=1e-7
    )


def test_the_double_pendulum_flips_when_scipy_says_and_never_from_too_low():
    def slope(t, state):
        (one, two), rates = state[:2], state[2:]
        sin, cos = math.sin(one - two), math.cos(one - two)
        forces = [-sin * rates[1] ** 2 - 2 * 9.8 * math.sin(one), sin * rates[0] ** 2 - 9.8 * math.sin(two)]
        return [*rates, *np.linalg.solve([[2, cos], [cos, 1]], forces)]

    flips = solve_ivp(
        slope, (0, 6), [2, 2, 0, 0], "DOP853", events=lambda t, y: math.pi - abs(y[1]), rtol=1e-12, atol=1e-12
    )
    assert sandbox.run("double_pendulum", until=6).results["first_flip"] == pytest.approx(
        flips.t_events[0][0]
    )
    low = sandbox.run_batch("double_pendulum", {"angle": np.radians(np.linspace(50, 70.5, 8))}, until=60)
    assert np.isnan(low["first_flip"]).all()


def test_the_figure_of_eight_comes_round_in_simos_period():
    run = sandbox.run("figure_eight", times=[0, 6.32591398 / 3, 6.4])
    assert run.results["period"] == pytest.approx(6.32591398, abs=1e-6)
    assert run.positions["a"][1] == pytest.approx(run.positions["c"][0], abs=1e-6)


def test_the_dart_misses_by_what_it_is_aimed_off_at_any_speed():
    aims = np.array([0, 0, 0.1])
    found = sandbox.run_batch("monkey_and_hunter", {"speed": [6, 14, 9], "aim_off": aims}, until=1.5)
    assert found["miss"] == pytest.approx(5 * np.tan(math.atan(3 / 5) + aims) - 3, abs=1e-9)


def test_a_slider_waits_for_the_restart_so_that_theory_and_measurement_go_together():
    with Game("rolling_cylinder") as game:
        game.play(0.5)
        game.type_into(("parameter", "shape"), "1")
        game.play(2)
        assert game.session.read()["result:measured"] == pytest.approx(math.sqrt(9 / (9.8 * math.sin(0.25))))
        game.press("r")
        game.play(2.5)
        assert game.session.read()["result:measured"] == pytest.approx(math.sqrt(12 / (9.8 * math.sin(0.25))))


def test_the_camera_keeps_up_with_what_drifts_away():
    with Game("crossed_fields", params={"electric": 8, "magnetic": 2}) as game:
        game.play(6, rate=5)
        scale = game.screen.camera.scale
        for _ in range(60):
            game.play(0.2, rate=5)
            assert game.screen.camera.viewport.contains(game.at("particle"))
        assert game.screen.camera.scale > scale / 1.5
