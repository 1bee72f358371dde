"""Machines built with the pointer and the keys alone, run, and held against the textbook."""

import math

import numpy as np
import pytest
from scipy.integrate import solve_ivp

from sandbox.machines.joints import Motor, Rope
from sandbox.machines.parts import Bar, NamedPoint, Weight, Wheel
from tools.building import Maker

G = 9.81
BAR = 600 * 0.05 * 0.05  # kg in a metre of timber bar


@pytest.fixture
def maker():
    with Maker() as maker:
        maker.press("g")  # the ghosts have tests of their own
        yield maker


def point_at(maker, place):
    return next(each.name for each in maker.machine.all(NamedPoint) if math.dist(each.at, place) < 0.03)


def after(maker, seconds):
    """The run so many seconds in."""
    maker.screen.playback.run_to(seconds * 240)
    assert maker.session.read()["t"] == pytest.approx(seconds)
    return maker.session.read()


def test_a_double_pendulum_takes_two_drags_a_click_and_space(maker):
    maker.drag((0, 2.4), (1, 2.4))
    maker.drag((1.02, 2.43), (1.6, 2.4))
    maker.tap((0, 2.4))
    design = maker.machine
    maker.run()

    def rates(t, state):
        """Two uniform rods, with angles from the horizontal."""
        a, b, da, db = state
        m1, m2, l1, l2 = BAR, 0.6 * BAR, 1.0, 0.6
        own = [mass * (length**2 + 0.05**2) / 12 for mass, length in ((m1, l1), (m2, l2))]
        c = m2 * l1 * l2 / 2
        inertia = [
            [own[0] + m1 * l1**2 / 4 + m2 * l1**2, c * math.cos(a - b)],
            [c * math.cos(a - b), own[1] + m2 * l2**2 / 4],
        ]
        torques = [
            -c * math.sin(a - b) * db**2 - (m1 / 2 + m2) * G * l1 * math.cos(a),
            c * math.sin(a - b) * da**2 - m2 * G * l2 / 2 * math.cos(b),
        ]
        return [da, db, *np.linalg.solve(inertia, torques)]

    expected = solve_ivp(rates, (0, 1.5), [0] * 4, "DOP853", rtol=1e-12, atol=1e-12).y[:2, -1]
    seen = after(maker, 1.5)
    assert [seen["bar1.angle"], seen["bar2.angle"]] == pytest.approx(expected, abs=1e-6)
    maker.press("space")
    assert maker.workshop.trial is None
    assert maker.machine is design


def test_a_four_bar_follows_its_closure_equation(maker):
    maker.drag((-1, 1.5), (-1, 1.9))
    maker.drag((-1, 1.9), (0.5, 2.5))
    maker.drag((0.5, 2.5), (0.6, 1.5))
    maker.tap((0.6, 1.5))
    maker.take("motor")
    maker.tap((-1, 1.5))
    [motor], knee = maker.machine.all(Motor), point_at(maker, (0.5, 2.5))
    maker.run()
    coupler, rocker, pivot = math.hypot(1.5, 0.6), math.hypot(0.1, 1), 0.6 + 1.5j
    cranks = []
    for seconds in (0.5, 1, 1.5, 2):
        seen = after(maker, seconds)
        cranks.append(seen["bar1.angle"])
        tip = -1 + 1.5j + 0.4 * np.exp(1j * cranks[-1])
        gap = abs(pivot - tip)
        bend = math.acos((coupler**2 + gap**2 - rocker**2) / (2 * coupler * gap))
        expected = tip + (pivot - tip) / gap * coupler * np.exp(1j * bend)
        assert complex(*seen.point(knee)) == pytest.approx(expected, abs=1e-9)
    assert np.diff(cranks) == pytest.approx(0.5 * motor.speed, abs=1e-7)


def test_a_car_gathers_speed_by_its_torque_and_then_rolls_at_its_motors(maker):
    maker.drag((-2, 0.4), (-0.5, 0.4))
    maker.take("wheel")
    maker.drag((-2, 0.4), (-2, 0.03))
    maker.tap((-0.5, 0.4))
    maker.take("motor")
    maker.tap((-2.1, 0.6))
    [motor], radius = maker.machine.all(Motor), 0.4
    assert [wheel.radius for wheel in maker.machine.all(Wheel)] == [radius, radius]
    maker.run()
    wheel = 600 * math.pi * radius**2 * 0.05
    acceleration = motor.torque / radius / (1.5 * BAR + 2 * 1.5 * wheel)
    assert after(maker, 0.25)["bar1.velocity.x"] == pytest.approx(acceleration * 0.25, rel=1e-5)
    assert after(maker, 3)["bar1.velocity.x"] == pytest.approx(-motor.speed * radius, rel=1e-5)
    maker.play(1.5)
    assert maker.screen.camera.viewport.contains(maker.at("wheel2")), "the view keeps up"


def test_a_car_that_got_its_motor_before_its_chassis_is_freed_as_the_hint_says(maker):
    maker.take("wheel")
    maker.drag((-2, 0.4), (-2, 0.03))
    maker.tap((-0.5, 0.4))
    maker.take("motor")
    maker.tap((-2.1, 0.6))
    assert "wheel is anchored" in maker.workshop.coach.line(maker.machine)
    maker.take("bar")
    maker.drag((-0.5, 0.4), (-2, 0.4))
    maker.tap((-2, 0.4))
    assert "wheel is anchored" not in maker.workshop.coach.line(maker.machine)
    maker.run()
    assert after(maker, 0.5)["bar1.velocity.x"] > 0.1


def test_a_catapult_throws_as_far_as_its_energy_says(maker):
    maker.drag((-1.5, 0), (-1, 1.2))
    maker.drag((-0.5, 0), (-1, 1.2))
    maker.drag((-2.6, 0.4), (-0.6, 1.42))  # over the top of the frame
    arm = maker.machine.all(Bar)[-1]
    tip, butt = map(maker.machine.place, arm.ends)
    maker.take("weight")
    maker.tap(butt)
    maker.hover(butt, wheel=10)
    maker.hover(butt, wheel=3)
    maker.tap(tip)
    maker.hover(tip, wheel=-10)
    maker.take("latch")
    maker.tap(tip)
    heavy, shot = maker.machine.all(Weight)
    assert (heavy.mass, shot.mass) == (200, 1)
    maker.run()

    long, short = math.dist(tip, (-1, 1.2)), math.dist(butt, (-1, 1.2))
    beam, offset = BAR * (long + short), (long - short) / 2
    inertia = 200 * short**2 + long**2 + beam * (((long + short) ** 2 + 0.05**2) / 12 + offset**2)
    rise = math.sin(math.pi / 4) + (1.2 - tip[1]) / long  # of the long arm, for each metre of it
    speed = long * math.sqrt(2 * G * rise * (200 * short - long - beam * offset) / inertia)
    across, radius = speed / math.sqrt(2), (3 / (4 * math.pi * 7850)) ** (1 / 3)
    flight = (across + math.sqrt(across**2 + 2 * G * (1.2 + long / math.sqrt(2) - radius))) / G
    expected = -1 - long / math.sqrt(2) + across * flight
    assert expected > 8
    assert after(maker, 4)["result:range"] == pytest.approx(expected, rel=1e-6)

    maker.press("space", "g")
    maker.settle()
    assert maker.workshop.forecaster.latest.outlook.results[0][1] == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize("way", [1, -1])
def test_a_rope_dragged_round_a_wheel_makes_atwoods_machine(maker, way):
    maker.take("wheel")
    maker.drag((0, 2.3), (0.3, 2.3))
    maker.take("anchor")
    maker.tap((0, 2.3))
    maker.take("weight")
    maker.tap((-0.3, 1.2))
    maker.tap((0.3, 1.2))
    maker.hover((0.3, 1.2), wheel=3)
    maker.take("rope")
    maker.drag(*[(-0.3, 1.2), (-0.5, 2.7), (0.5, 2.7), (0.3, 1.2)][::way], steps=3)
    [rope] = maker.machine.all(Rope)
    assert [each.clockwise for each in rope.over] == [way > 0]
    maker.run()
    pulley = 600 * math.pi * 0.3**2 * 0.05
    assert after(maker, 0.5)["weight2.velocity.y"] == pytest.approx(
        -0.5 * G * 10 / (30 + pulley / 2), rel=1e-6
    )


def test_a_run_is_rewound_and_taken_over_and_its_keys_work_motors_and_latches(maker):
    maker.drag((0, 2), (1, 2))
    maker.take("servo")
    maker.tap((0, 2))
    maker.take("weight")
    maker.tap((-1, 2))
    maker.take("latch")
    maker.tap((-1, 2))
    maker.run()
    assert after(maker, 0.5)["weight1.y"] == pytest.approx(2)
    maker.held = {"right", "enter"}
    maker.press("enter")
    seen = after(maker, 1)
    assert math.degrees(seen["bar1.angle"]) == pytest.approx(-45, abs=0.01), (
        "a servo settles, and is not exact"
    )
    assert seen["weight1.y"] == pytest.approx(2 - G * 0.5**2 / 2, abs=1e-6)

    maker.held = {"backspace"}
    maker.play(0.4)
    maker.held = set()
    maker.frame(0)
    assert maker.session.is_live and maker.session.tick < 120
    assert after(maker, 1)["weight1.y"] == pytest.approx(2)
