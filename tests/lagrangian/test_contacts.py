"""The contact solver in scenes that do not coast, as a user would write them."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import nnls
from sympy import cos, sin

from sandbox import Scene
from sandbox.core.commands import Act, Control
from sandbox.core.parameters import Setup
from sandbox.engines.lagrangian.contact.jacobians import ImpulseSolver
from sandbox.play.session import Session

G = 9.81


@pytest.fixture(scope="module")
def dumbbell():
    """Two discs of radius 0.1 m, a metre apart, over a floor that can be raised at a steady speed."""
    scene = Scene("Dumbbell")
    e, mu = scene.parameter("e", 0.5, slider=(0, 1)), scene.parameter("mu", 0.4, slider=(0, 1))
    lift = scene.parameter("lift", 0, "m/s")
    x, y, angle = (
        scene.coordinate("x", "m"),
        scene.coordinate("y", "m", start=1),
        scene.coordinate("a", "rad"),
    )
    bar = scene.body("bar", 2, (x, y), inertia=0.5, angle=angle)
    scene.gravity(G)
    floor = {"wall": (0, lift * scene.time), "normal": (0, 1), "restitution": e, "friction": mu}
    for end in (-0.5, 0.5):
        scene.contact(bar, at=(end, 0), radius=0.1, **floor)
    scene.event("called", at_once=scene.pressed)
    return scene


def play(session, seconds):
    events = [event for _ in range(round(240 * seconds)) for event in session.step()]
    return session.read(), events


def test_each_bounce_keeps_its_share_of_the_speed(dumbbell):
    end, events = play(Session(dumbbell, Setup()), 1.15)
    fall = math.sqrt(2 * 0.9 / G)
    assert [event.t for event in events] == pytest.approx([fall, 2 * fall, 2.5 * fall], abs=1e-9)
    assert end["dissipated"] == pytest.approx(2 * G * 0.9 * (1 - 0.5**6), rel=1e-9)


def test_elastic_tumbling_keeps_its_energy(dumbbell):
    end, events = play(Session(dumbbell, Setup({"e": 1, "mu": 0}, {"a": 0.4})), 8)
    assert len(events) > 10
    assert end["kinetic"] + end["potential"] == pytest.approx(2 * G, rel=1e-9)


def test_sliding_stops_where_coulomb_says(dumbbell):
    end, events = play(Session(dumbbell, Setup({}, {"y": 0.1, "x_dot": 3})), 1)
    assert not events
    assert end["x"] == pytest.approx(3**2 / (2 * 0.4 * G), rel=1e-5)
    assert (end["x_dot"], end["dissipated"]) == pytest.approx((0, 9), abs=1e-9)


def test_it_comes_to_rest_still_hears_events_and_can_be_picked_up(dumbbell):
    session = Session(dumbbell, Setup({}, {"a": 0.4}))
    end, _ = play(session, 2)
    assert [end[name] for name in ("y", "a", "x_dot", "y_dot", "a_dot")] == pytest.approx(
        [0.1, 0, 0, 0, 0], abs=1e-9
    )
    assert end["dissipated"] == pytest.approx(2 * G * 0.9, rel=1e-3)
    session.apply(Act())
    assert [event.kind for event in session.step()] == ["called"]
    session.apply(Control({"@grip": 1, "hand_x": 0, "hand_y": 2}))
    assert play(session, 1)[0]["y"] == pytest.approx(2, abs=0.05)


def test_a_moving_wall_does_work(dumbbell):
    end, [event] = play(Session(dumbbell, Setup({"e": 1, "mu": 0, "lift": 1})), 0.5)
    assert event.data["velocities_after"][1] == pytest.approx(G * event.t + 2)
    assert end["work"] == pytest.approx(event.data["impulse"])
    assert (end["drift"], end["dissipated"]) == pytest.approx((0, 0), abs=1e-9)


def test_a_pendulum_strikes_a_wall_through_its_own_coordinate():
    scene = Scene("Knocker")
    angle = scene.coordinate("angle", "rad", start=1)
    bob = scene.body("bob", 1, (sin(angle), -cos(angle)))
    scene.gravity(G)
    scene.contact(bob, wall=(0, 0), normal=(1, 0), restitution=0.8)
    _, [event] = play(Session(scene, Setup()), 0.7)
    assert event.data["velocities_after"] == pytest.approx([0.8 * math.sqrt(2 * G * (1 - math.cos(1)))])


@pytest.fixture(scope="module")
def impulse_solver():
    return ImpulseSolver(contacts=4, size=12)


@given(st.integers(1, 4), st.integers(0, 1000))
def test_smooth_impulses_are_the_nearest_allowed_velocity(impulse_solver, count, seed):
    random = np.random.default_rng(seed)
    directions, rates = random.normal(size=(2 * count, 12)), random.normal(size=12)
    impulses, _, is_solved = impulse_solver(directions, directions, directions @ rates, np.zeros(count))
    assert is_solved
    assert impulses == pytest.approx([*nnls(directions[:count].T, -rates)[0], *[0] * count], abs=1e-10)
