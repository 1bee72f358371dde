import functools
import math

import numpy as np
import pytest
from laboratory import ROOT, begin, by_scipy, play
from sympy import cos, sin

from sandbox import InputError, Scene, SimulationError, Vector, load_scene, run_batch
from sandbox.cli import main
from sandbox.core.commands import Tune
from sandbox.core.parameters import Setup, Solver
from tools.driving import Game

FOUR_BAR = ROOT / "tests" / "cases" / "rough_four_bar.py"
case = functools.cache(lambda name: load_scene(ROOT / "tests" / "cases" / f"{name}.py"))


def loop_gap(values):
    crank, coupler, rocker = (np.exp(1j * values[f"{name}_angle"]) for name in ("crank", "coupler", "rocker"))
    return np.abs(0.4 * crank + 1.2 * coupler - 1 - 0.8 * rocker).max()


@functools.cache
def cranks(*, driven):
    """Two cranks with unequal weights, closed by one constraint whose whole gradient vanishes when flat."""
    scene = Scene("Cranks")
    radius = scene.parameter("radius", 1, "m")
    a, b = (scene.coordinate(name, "rad", start=-0.9) for name in "ab")
    left = scene.body("left", 1, (radius * cos(a), radius * sin(a)))
    right = scene.body("right", 3, (2 + cos(b), sin(b)))
    scene.gravity(9.8)
    scene.constraint("coupler", (left.position - right.position).length - 2)
    scene.result("skew", a - b, "rad")
    if driven:
        scene.drive(a, 0)
    return scene


def test_a_rough_start_is_assembled_nearby_and_stays_closed():
    run = play(begin(case("rough_four_bar")), 2)
    assert loop_gap(run.at(0)) < 1e-14
    assert loop_gap(run) < 1e-9
    start = [run[f"{name}_angle"][0] for name in ("crank", "coupler", "rocker")]
    assert start == pytest.approx([1.0, 0.4, 1.2], abs=0.1)
    assert np.abs([run["drift"], run["dissipated"], run["work"]]).max() < 1e-8


def test_what_the_user_set_is_kept_and_the_rest_follows():
    run = play(begin(case("rough_four_bar"), start={"crank_angle": 2.5, "crank_angle_dot": 5}), 0.1)
    assert (run["crank_angle"][0], run["crank_angle_dot"][0]) == (2.5, 5)
    assert loop_gap(run) < 1e-9
    assert run["dissipated"][-1] < 1e-12


def test_links_that_start_in_line_are_assembled_too():
    start = dict.fromkeys(("crank_angle", "coupler_angle", "rocker_angle"), 0)
    assert loop_gap(begin(case("rough_four_bar"), start=start).read()) < 1e-14


def test_assembling_is_announced_on_the_command_line_and_in_the_window(capsys):
    main(["run", str(FOUR_BAR), "--until", "0.1", "--json"])
    assert "assembled: crank_angle from 1 to" in capsys.readouterr().err
    with Game(case("rough_four_bar")) as game:
        assert "assembled: crank_angle from 1 to" in game.notices
    assert not case("parallelogram").engine.start_notices(Setup())


def test_sizes_that_cannot_fit_are_refused():
    with pytest.raises(InputError, match="cannot be assembled"):
        begin(cranks(driven=False), {"radius": 9})
    with pytest.raises(InputError, match="jams"):
        begin(cranks(driven=False)).apply(Tune({"radius": 9}))


@pytest.mark.parametrize("speed", [*np.linspace(5, 10, 21), math.sqrt(2 * 9.8 * 0.8)])
def test_a_parallelogram_swings_through_its_flat_pose_as_a_pendulum_does(speed):
    """The last speed just brings it to rest there."""
    run = play(begin(case("parallelogram"), start={"x_dot": 0.8 * speed, "y_dot": 0.6 * speed}), 2)
    angle, _ = by_scipy(lambda t, y: (y[1], -9.8 * math.sin(y[0])), (math.asin(0.6), speed), run["t"])
    assert np.abs(run["a"]).max() < 1e-8
    assert np.abs([run["x"] - np.sin(angle), run["y"] + np.cos(angle)]).max() < 1e-7


@pytest.mark.parametrize("solver", [Solver(), Solver("rk4", 1e-3)], ids=lambda each: each.method)
def test_unequal_cranks_stay_parallel(solver):
    for rate in (5, 6, 8.3, 40):
        run = play(begin(cranks(driven=False), start={"a_dot": rate, "b_dot": rate}, solver=solver), 2)
        assert run["a"].max() > 0.1
        assert np.abs(run["a"] - run["b"]).max() < 1e-6


def test_a_batch_assembles_and_passes_the_flat_pose():
    rates = np.linspace(5, 10, 16)
    found = run_batch(cranks(driven=False), {"a_dot": rates}, start={"a": -0.7}, until=2)
    assert np.abs(found["skew"]).max() < 1e-7


def test_a_drive_cannot_force_a_linkage_past_a_dead_point():
    """The long crank is out of reach once it is 3 from the other pivot: 1.5² + 2² − 6 cos a = 3²."""
    session = begin(cranks(driven=True), {"radius": 1.5}, {"a": 1, "b": 1.5, "a_dot": 2})
    with pytest.raises(SimulationError, match="jams"):
        play(session, 2)
    assert session.read()["a"] == pytest.approx(math.acos(-2.75 / 6), abs=2 / 240)


def test_redundant_links_bear_no_stress_of_their_own():
    scene = Scene("Three links")
    place = Vector(scene.coordinate("x", "m", start=0.6), scene.coordinate("y", "m", start=-0.8))
    bar = scene.body("bar", 1, place, inertia=0.3, angle=scene.coordinate("a", "rad"))
    scene.gravity(9.8)
    for i in range(3):
        scene.constraint(f"link{i}", 1 - (bar.point((i - 1, 0)) - (i - 1, 0)).length)
    run = play(begin(scene), 2)
    tensions = np.array([run[f"link{i}.force"] for i in range(3)])
    assert tensions.sum(axis=0) == pytest.approx(9.8 * (-3 * run["y"] - 2 * 0.8), abs=1e-7)
    assert np.abs(tensions).max() < 15
