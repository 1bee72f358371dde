"""The action of a run, and of the paths beside it, against closed forms."""

import functools
import json
import math

import numpy as np
import pytest
from laboratory import ROOT
from scipy.integrate import quad

import sandbox
from sandbox import InputError, Scene, Vector
from sandbox.cli.dispatch import dispatch

MASS, OMEGA, X0, V0 = 2, 3, 0.4, -0.7


@functools.cache
def oscillator():
    scene = Scene("Oscillator")
    x = scene.coordinate("x", "m", start=X0, rate=V0)
    scene.body("block", MASS, (x, 0))
    scene.potential(MASS * OMEGA**2 * x**2 / 2 + scene.parameter("level", 0, "J"))
    return scene


def closed_form(duration):
    angle = OMEGA * duration
    end = X0 * math.cos(angle) + V0 / OMEGA * math.sin(angle)
    return MASS * OMEGA / (2 * math.sin(angle)) * ((X0**2 + end**2) * math.cos(angle) - 2 * X0 * end)


def arch(stretch, waves=1):
    return np.sin(waves * np.pi * (stretch.t - stretch.t[0]) / np.ptp(stretch.t))


@pytest.mark.parametrize("duration", [0.5, 2, 10])
def test_the_oscillators_action_is_its_closed_form(duration):
    assert sandbox.run(oscillator(), until=duration).action == pytest.approx(closed_form(duration), abs=1e-9)


def test_the_potential_counts_as_it_is_declared():
    raised = sandbox.run(oscillator(), until=2, params={"level": 5})
    assert raised.action == pytest.approx(closed_form(2) - 10, abs=1e-9)


@pytest.mark.parametrize(("size", "waves"), [(0.1, 1), (0.001, 1), (-0.01, 3)])
def test_a_variation_is_of_second_order_in_its_size(size, waves):
    stretch = sandbox.action(oscillator(), since=1, until=1.8)
    change = stretch.varied({"x": size * arch(stretch, waves)}).action - stretch.path.action
    assert change == pytest.approx(
        MASS * size**2 * 0.8 / 4 * ((waves * np.pi / 0.8) ** 2 - OMEGA**2), rel=1e-6
    )


@pytest.mark.parametrize(("duration", "ways_down"), [(1.0, 0), (1.1, 1), (2.2, 2), (30, 28)])
def test_each_half_period_adds_a_way_down(duration, ways_down):
    stretch = sandbox.action(oscillator(), until=duration)
    assert ways_down == math.floor(duration * OMEGA / math.pi)
    assert (stretch.verdict, stretch.ways_down) == ("saddle" if ways_down else "minimum", ways_down)
    assert (stretch.varied(stretch.softest).action < stretch.path.action) == bool(ways_down)


def test_a_constraint_gives_the_same_action_as_an_angle():
    by_angle, by_rod = Scene("Angle"), Scene("Rod")
    by_angle.body("bob", 1, Vector.hanging(by_angle.coordinate("theta", "rad", start=2.2)))
    bob = Vector(
        *(by_rod.coordinate(n, "m", start=s) for n, s in (("x", math.sin(2.2)), ("y", -math.cos(2.2))))
    )
    by_rod.body("bob", 1, bob)
    by_rod.constraint("rod", bob.length - 1)
    by_angle.gravity(9.8), by_rod.gravity(9.8)
    for until in (1.4, 1.6, 3.2):
        angle, rod = (sandbox.action(each, until=until) for each in (by_angle, by_rod))
        assert (rod.verdict, rod.ways_down) == (angle.verdict, angle.ways_down)
    assert rod.verdict == "saddle"
    bent = rod.varied({"x": 0.2 * arch(rod)})
    assert np.hypot(*bent.coordinates.values()) == pytest.approx(1, abs=1e-8)
    turned = np.arctan2(bent.coordinates["x"], -bent.coordinates["y"]) - angle.path.coordinates["theta"]
    turned[[0, -1]] = 0
    assert bent.action == pytest.approx(angle.varied({"theta": turned}).action, abs=1e-6)


def test_the_action_goes_on_through_impacts_and_chatter():
    scene = Scene("Ball")
    ball = scene.body("ball", 1, (0, scene.coordinate("y", "m", start=1)))
    scene.gravity(8)
    scene.contact(ball, wall=(0, 0), normal=(0, 1), restitution=0.5)
    scene.potential(1)
    fall = quad(lambda t: (8 * t) ** 2 / 2 - 8 * (1 - 4 * t**2), 0, 0.5)[0]
    bounces = (
        2 * fall * sum(0.5 ** (3 * n) for n in range(1, 30))
    )  # a flight's action goes as its speed cubed
    assert sandbox.run(scene, until=3).action == pytest.approx(fall + bounces - 3, abs=1e-7)
    assert sandbox.action(scene, until=0.4).verdict == "minimum"
    assert "an impact at t = 0.5 s" in sandbox.action(scene, until=0.8).explanation


@pytest.mark.parametrize(
    ("case", "cause"),
    [("incline", "friction"), ("crossed_fields", "does not come from V"), ("ladder", "lets go at t = 0.688")],
)
def test_what_is_outside_the_principle_is_named(case, cause):
    stretch = sandbox.action(ROOT / "tests" / "cases" / f"{case}.py", until=0.75)
    assert stretch.verdict == "outside"
    assert cause in stretch.explanation


@pytest.mark.parametrize(
    ("offsets", "cause"),
    [({"x": np.ones(121)}, "pinned"), ({"x": np.zeros(5)}, "121 ticks"), ({"y": np.zeros(121)}, "unknown")],
)
def test_a_path_that_makes_no_sense_is_refused(offsets, cause):
    with pytest.raises(InputError, match=cause):
        sandbox.action(oscillator(), until=0.5).varied(offsets)


def test_run_reports_the_action_unless_a_replay_never_kept_it(capsys):
    dispatch(["run", str(ROOT / "tests" / "cases" / "atwood.py"), "--until", "1", "--json"])
    fall, weight = 0.2 * 9.8 / 2.45, 0.2 * 9.8
    assert json.loads(capsys.readouterr().out)["action"] == pytest.approx(
        weight * fall / 3 + 3.2 * 9.8, abs=1e-9
    )
    assert sandbox.run(min((ROOT / "tests" / "samples").rglob("*1*.replay"))).action is None
