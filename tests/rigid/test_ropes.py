"""Ropes that go slack, snap taut, wind on drums and run over pulleys."""

import math

import numpy as np
import pytest
from machinery import G, trial
from pytest import approx

from sandbox.machines.mechanism import GROUND, Motor, Pulley, Rope
from tools.contraptions import disc, link, moving, particle, pin, turning


@pytest.mark.parametrize("restitution", [0, 0.6])
def test_a_slack_rope_snaps_taut_and_keeps_the_speed_across_it(restitution):
    rope = link(Rope, GROUND, "bob", 0, 0.6, length=1, restitution=restitution)
    run = trial([particle("bob", 0.6, 2)], [rope]).wait(0.45)
    snap, speed = run.all("impact")[0], math.sqrt(2 * G * 0.8)
    assert (snap.time, snap.joint) == (approx(speed / G), "ground-bob")
    assert snap.strength == approx(2 * 0.8 * speed * (1 + restitution))
    assert run.ledger.heat[-1] == approx((0.8 * speed) ** 2 * (1 - restitution**2))
    assert run.drift < 1e-8


def test_a_bob_leaves_its_circle_where_the_rope_would_have_to_push():
    run = trial([moving(particle("bob", -1j), math.sqrt(3.5 * G))], [link(Rope, GROUND, "bob", 0, -1j)])
    # It leaves 30° above the pivot, and its parabola passes through the lowest point.
    assert run.wait(1.5).all("impact")[0].point == approx((0, -1), abs=1e-6)
    assert run.place("bob").imag.max() == approx(0.5 + 3 / 16, abs=1e-4)


@pytest.mark.parametrize("grips", [False, True])
def test_atwoods_machine_feels_its_pulley_only_if_the_rope_grips(grips):
    bodies = [disc("pulley", 0, 0.25, 3), particle("left", -0.25 - 4j, 2), particle("right", 0.25 - 4j, 1)]
    pulleys = (Pulley("pulley", (0, 0), 0.25, grips=grips),)
    rope = link(Rope, "left", "right", -0.25 - 4j, 0.25 - 4j, pulleys=pulleys)
    run = trial(bodies, [rope, pin(GROUND, "pulley", 0)]).wait(1)
    acceleration = G / (3 + 1.5 * grips)
    assert run.velocity("right") == approx(1j * acceleration * run.t)
    assert run.spin("pulley") == approx(grips * acceleration * run.t / 0.25)
    tensions = run.simulator.rope_tensions(run.states[-1], 0)
    assert tensions == approx([2 * (G - acceleration), G + acceleration])


@pytest.mark.parametrize("grips", [False, True])
def test_a_moving_pulley_halves_the_pull(grips):
    bodies = [disc("block", -5j, 0.2, 6), particle("weight", 0.6 - 2j, 4)]
    pulleys = (Pulley("block", (0, -5), 0.2, clockwise=False, grips=grips), Pulley(GROUND, (0.4, 0), 0.2))
    run = trial(bodies, [link(Rope, GROUND, "weight", -0.2, 0.6 - 2j, pulleys=pulleys)]).wait(1)
    rise = (2 * 4 - 6) * G / (4 * 4 + 6 + 3 * grips) * run.t**2 / 2
    assert run.place("block") == approx(-5j + 1j * rise, abs=1e-9)
    assert run.place("weight") == approx(0.6 - 2j - 2j * rise, abs=1e-9)


def test_a_swinging_tackle_keeps_its_energy():
    bodies = [moving(disc("block", -3j, 0.2, 6), 1), moving(particle("weight", 0.6 - 3j, 3), 0.5)]
    pulleys = (Pulley("block", (0, -3), 0.2, clockwise=False, grips=True), Pulley(GROUND, (0.4, 0), 0.2))
    run = trial(bodies, [link(Rope, GROUND, "weight", -0.2, 0.6 - 3j, pulleys=pulleys)]).wait(5)
    assert np.ptp(run.ledger.energy) < 1e-7


def test_a_weight_that_is_hauled_up_to_its_pulley_stops_there():
    bodies = [particle("heavy", -0.1 - 1j, 5), particle("light", 0.1 - 1j)]
    rope = link(Rope, "heavy", "light", -0.1 - 1j, 0.1 - 1j, pulleys=(Pulley(GROUND, (0, 0), 0.1),))
    run = trial(bodies, [rope]).wait(3)
    assert run.place("heavy").imag.min() > -2.4
    assert abs(run.place("light")).min() > 0.1
    assert run.audit.gain < 1e-3


def test_a_yo_yo_falls_at_two_thirds_of_g():
    rope = link(Rope, "yoyo", GROUND, -0.1 - 1j, -0.1, drum_a=(0, -1))
    run = trial([disc("yoyo", -1j, 0.1)], [rope]).wait(2)
    assert run.velocity("yoyo") == approx(-2j / 3 * G * run.t, abs=1e-8)
    assert run.tension("yoyo-ground") == approx(G / 3)


def test_a_winch_does_the_work_of_lifting():
    joints = [pin(GROUND, "drum", 0), turning(Motor, GROUND, "drum", speed=10, torque=30)]
    rope = link(Rope, "drum", "load", 0.1, 0.1 - 5j, drum_a=(0, 0))
    run = trial([disc("drum", 0, 0.1, 2), particle("load", 0.1 - 5j, 20)], [*joints, rope]).wait(3)
    rise = run.place("load")[-1].imag + 5
    assert rise == approx(0.1 * run.angle("drum")[-1])
    assert run.ledger.work[-1] == approx(20 * G * rise + 21 / 2)


def test_a_tetherball_winds_round_its_post_at_a_steady_speed():
    rope = link(Rope, GROUND, "ball", 0.05j, 2 + 0.05j, drum_a=(0, 0))
    run = trial([moving(particle("ball", 2 + 0.05j), -10j)], [rope], gravity=(0, 0)).wait(3)
    assert abs(run.velocity("ball")) == approx(10)
    assert abs(run.place("ball")) ** 2 == approx(4 + 0.05**2 - 2 * 0.05 * 10 * run.t)
