"""Each bundled machine does what it says, and the two engines agree where both can run a system."""

import math

import numpy as np
import pytest
from laboratory import ROOT

import sandbox
from sandbox import Machine
from sandbox.core.commands import Control
from sandbox.play.catalogue import shelf_names
from sandbox.play.scene_request import SceneRequest
from tools.driving import Game

G = 9.81


def test_the_shelf_lists_every_file():
    assert sorted(shelf_names()) == sorted(path.stem for path in (ROOT / "scenes/machines").glob("*.machine"))


def test_the_strandbeest_walks_upright():
    run = sandbox.run("strandbeest", until=5.1)
    assert run.results["distance"] > 4
    assert np.abs(run["frame_angle"]).max() < 0.2


def test_the_cradle_sends_one_ball_out_as_high():
    run = sandbox.run("cradle", until=1)
    assert run["ball5_x"].max() - 0.2 == pytest.approx(0.5 * math.sin(math.radians(40)), abs=1e-5)
    assert max(np.ptp(run[f"ball{number}_x"]) for number in (2, 3, 4)) < 1e-6


def test_the_car_drives_over_the_bumps_and_stays_upright():
    session = SceneRequest("car").session()
    session.apply(Control({"push_x": 1}))
    now = session.engine.read(session.engine.advance(session.state, 10)[0])
    assert now["chassis_x"] > 50 and abs(now["chassis_angle"]) < 0.5


def test_the_dominoes_all_fall_unless_they_are_too_far_apart():
    last = sandbox.run_batch("dominoes", {"spacing": [0.22, 0.48]}, until=5)["final_d20_angle"]
    assert last == pytest.approx([-math.pi / 2, 0], abs=1e-3)


def test_the_clock_keeps_time_and_its_weight_keeps_it_going():
    run = sandbox.run("clock", until=10)
    assert run.state["seconds_angle"] - run["seconds_angle"][0] == pytest.approx(-math.tau / 6, abs=0.06)
    assert np.ptp(run["anchor_angle"][-500:]) > 0.95 * np.ptp(run["anchor_angle"][:500])


def test_the_tackle_lifts_at_the_acceleration_of_the_textbook():
    run = sandbox.run("block_and_tackle", until=1)
    lifted = 100 + 2 + 2 * 1
    spinning = 0.5 * (1 + 2**2 + 3**2 + 4**2)  # each pulley is a disc, and its rim is faster than the last's
    expected = G * (4 * 28 - lifted) / (16 * 28 + lifted + spinning)
    assert run.state["crate_y_dot"] == pytest.approx(expected, rel=0.01)


def test_peaucelliers_pen_draws_a_straight_line_only_if_the_pivot_is_right():
    run = sandbox.run("peaucellier", until=2)
    assert np.ptp(run["pen_x"]) > 2 and np.abs(run["pen_y"] + 1.5**2 - 0.7**2).max() < 1e-10
    assert np.ptp(sandbox.run("peaucellier", until=2, params={"offset": 0.02})["pen_y"]) > 1e-3


@pytest.mark.parametrize(
    ("name", "time", "speed"), [("floating_arm", 0.624532386, 42.5433386), ("whipper", 2.125883, 66.9413)]
)
def test_trebuchets_release_as_their_lagrangians_do_under_scipy(name, time, speed):
    results = sandbox.run(name, until=2.2).results
    assert (results["release_time"], results["release_speed"]) == pytest.approx((time, speed), rel=1e-4)


@pytest.mark.parametrize("sling", [2.2, 1.6])
def test_the_hinged_trebuchet_agrees_between_the_engines(sling):
    ours = sandbox.run("hinged_trebuchet", params={"sling_length": sling})
    lengths = {"long_arm_length": 2.4, "short_arm_length": 0.6, "weight_length": 0.7, "sling_length": sling}
    masses = {"weight_mass": 100, "weight_inertia": 100 * (0.45**2 + 0.4**2) / 12, "projectile_mass": 1}
    arm = {"arm_mass": 6, "arm_cg": 0.9, "arm_inertia": 4.5, "pivot_height": 1.7, "drag_model": "none"}
    theirs = sandbox.run("trebuchet", params=lengths | masses | arm)
    for name in ("release_time", "release_speed", "range"):
        assert ours.results[name] == pytest.approx(theirs.results[name], rel=1e-6)


def test_the_double_pendulum_agrees_between_the_engines():
    elbow = (math.sin(2), -math.cos(2))
    machine = (
        Machine(gravity=(0, -9.8))
        .add("point", "pivot", at=(0, 0), ground=True)
        .add("point", "elbow", at=elbow)
        .add("point", "tip", at=(elbow[0] + math.sin(2.5), elbow[1] - math.cos(2.5)))
        .add("weight", "upper", at="elbow")
        .add("weight", "lower", at="tip")
        .add("rod", anchor_a="pivot", anchor_b="elbow")
        .add("rod", anchor_a="elbow", anchor_b="tip")
    )
    ours, theirs = (sandbox.run(each, until=5) for each in (machine, ROOT / "assets" / "new_scene.py"))
    assert np.abs(ours["lower_x"] - np.sin(theirs["theta1"]) - np.sin(theirs["theta2"])).max() < 1e-6


def test_the_gallery_leads_to_a_machine_and_back_to_the_shelf():
    with Game() as game:
        tabs = game.widgets["gallery tabs"]
        game.button_down(tabs.center)
        game.button_up()
        game.click("cradle")
        game.finish_loading()
        game.play(0.5)
        assert game.session.scene.title == "Newton's cradle" and game.session.tick > 0
        game.press("escape")
        game.frame()
        assert set(shelf_names()) <= set(game.widgets)
