"""Resting, sliding and rolling against the textbook: the motion, and the forces that can be read."""

import math

import numpy as np
import pytest
from laboratory import ROOT, begin, play
from sympy import cos, sin

from sandbox import InputError, Scene, load_scene
from sandbox.core.commands import Tune

G = 9.8
ALONG, ACROSS = G * math.sin(0.5), G * math.cos(0.5)  # a unit mass's weight, on the incline


@pytest.fixture(scope="module")
def incline():
    return load_scene(ROOT / "tests" / "cases" / "incline.py")


@pytest.mark.parametrize(("mu", "friction"), [(0, 0), (0.3, 0.3 * ACROSS), (0.9, ALONG)])
def test_readouts_include_the_contact_from_the_first_instant(incline, mu, friction):
    run = play(begin(incline, {"mu": mu}), 0.5)
    assert run["a"] == pytest.approx(ALONG - friction, abs=1e-9)
    assert run["N"] == pytest.approx(ACROSS, abs=1e-9)
    assert run["F"] == pytest.approx(friction, abs=1e-9)
    assert run["drift"] == pytest.approx(0, abs=1e-10)


def test_a_body_in_the_air_feels_no_contact(incline):
    now = begin(incline, start={"y": 0.5}).read()
    assert (now["a"], now["N"], now["F"]) == pytest.approx((ALONG, 0, 0))


def test_the_forces_follow_a_change_in_play_at_once(incline):
    session = begin(incline)
    session.apply(Tune({"mu": 0.1}))
    assert session.read()["a"] == pytest.approx(ALONG - 0.1 * ACROSS)


def test_events_and_peaks_are_located_while_it_slides_up_and_back(incline):
    end = play(begin(incline, start={"x_dot": -2 * math.cos(0.5), "y_dot": 2 * math.sin(0.5)}), 1.5).at(-1)
    up, down = ALONG + 0.3 * ACROSS, ALONG - 0.3 * ACROSS
    highest = 2**2 / (2 * up)
    expected = {"time": 2 / up + math.sqrt(2 * (1 + highest) / down), "highest": highest}
    assert incline.schema.results_in(end) == pytest.approx(expected, abs=1e-8)


def test_a_skidding_disc_rolls_on_at_two_thirds_of_its_speed():
    scene = Scene("Bowling")
    x, y = scene.coordinate("x", "m", rate=3), scene.coordinate("y", "m", start=0.1)
    disc = scene.body("disc", 2, (x, y), inertia=2 * 0.1**2 / 2, angle=scene.coordinate("angle", "rad"))
    scene.gravity(G)
    scene.contact(disc, wall=(0, 0), normal=(0, 1), radius=0.1, friction=0.2)
    end, skid = play(begin(scene), 1).at(-1), 1 / (0.2 * G)
    assert (end["x"], end["x_dot"], end["angle_dot"]) == pytest.approx((2 + skid / 2, 2, -20), abs=1e-9)
    assert (end["dissipated"], end["contact0.friction_force"]) == pytest.approx((3, 0), abs=1e-8)


def test_a_ladder_leaves_the_wall_at_two_thirds_of_its_height():
    scene = Scene("Ladder")
    x, y = scene.coordinate("x", "m", start=cos(1.3)), scene.coordinate("y", "m", start=sin(1.3))
    angle = scene.coordinate("angle", "rad", start=1.3)
    ladder = scene.body("ladder", 1, (x, y), inertia=1 / 3, angle=-angle)
    scene.gravity(G)
    wall = scene.contact(ladder, at=(-1, 0), wall=(0, 0), normal=(1, 0))
    scene.contact(ladder, at=(1, 0), wall=(0, 0), normal=(0, 1))
    leaves = scene.event("leaves", falls=wall.normal_force - 1e-9)
    scene.result("leaves_at", leaves.time, "s")
    run = play(begin(scene), 0.75)
    assert scene.schema.results_in(run.at(-1))["leaves_at"] == pytest.approx(0.687125654775, abs=1e-7)
    height = 2 / 3 * math.sin(1.3)
    assert run["x_dot"][-1] == pytest.approx(height * math.sqrt(1.5 * G * height / 2), abs=1e-8)


def test_a_belt_drags_a_block_until_its_spring_tears_it_loose():
    scene = Scene("Belt")
    x, y = scene.coordinate("x", "m", rate=0.5), scene.coordinate("y", "m")
    block = scene.body("block", 1, (x, y))
    scene.gravity(G)
    scene.potential(25 * x**2 / 2)
    scene.point("belt", scene.contact(block, wall=(0.5 * scene.time, 0), normal=(0, 1), friction=0.4).force)
    run, loose = play(begin(scene), 1), 0.4 * G / 25
    since = run["t"] - loose / 0.5
    assert run["x"] == pytest.approx(
        loose + np.where(since < 0, 0.5 * since, 0.1 * np.sin(5 * since)), abs=1e-8
    )
    assert run["belt.x"] == pytest.approx(np.minimum(12.5 * run["t"], 0.4 * G), abs=1e-6)
    assert run["belt.y"] == pytest.approx(G)
    assert run["drift"] == pytest.approx(0, abs=1e-8)


@pytest.fixture(scope="module")
def stack():
    scene = Scene("Stack")
    load = scene.parameter("load", 1, "kg", valid=(0.1, 1e9))
    lower = scene.body("lower", 1, (0, scene.coordinate("y1", "m")))
    upper = scene.body("upper", load, (0, scene.coordinate("y2", "m", start=1)))
    scene.gravity(G)
    scene.contact(lower, wall=(0, 0), normal=(0, 1), restitution=0)
    scene.contact(upper, wall=lower.position, normal=(0, 1), radius=1, carried_by=lower, restitution=0)
    return scene


@pytest.mark.parametrize("load", [1, 100, 1e4])
def test_the_floor_bears_a_whole_stack(stack, load):
    run = play(begin(stack, {"load": load}, {"y2": 1.01}), 0.1)
    end = run.at(-1)
    assert end["contact0.normal_force"] == pytest.approx((1 + load) * G, rel=1e-8)
    assert end["contact1.normal_force"] == pytest.approx(load * G, rel=1e-8)
    assert (end["y1"], end["y2"], end["y2_dot"]) == pytest.approx((0, 1, 0), abs=1e-9)


def test_painleves_rod_has_no_force_to_read_and_jumps_without_gaining_energy():
    scene = Scene("Chalk")
    x, y = scene.coordinate("x", "m", rate=-2), scene.coordinate("y", "m", start=sin(1.1))
    rod = scene.body("rod", 1, (x, y), inertia=1 / 3, angle=scene.coordinate("angle", "rad", start=1.1))
    scene.gravity(G)
    scene.contact(rod, at=(-1, 0), wall=(0, 0), normal=(0, 1), friction=2, restitution=0)
    run = play(begin(scene), 0.05)
    assert math.isnan(run["contact0.normal_force"][0])
    assert run["contact0.centre.y"].min() > -1e-9
    assert np.diff(run["kinetic"] + run["potential"]).max() < 1e-9


def test_a_force_cannot_depend_on_a_contacts_force():
    scene = Scene("Rolling resistance")
    y = scene.coordinate("y", "m")
    floor = scene.contact(scene.body("ball", 1, (0, y)), wall=(0, 0), normal=(0, 1))
    scene.torque(y, floor.normal_force)
    with pytest.raises(InputError, match="no force, drive or friction can depend on it"):
        begin(scene)
