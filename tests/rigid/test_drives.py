"""Motors, servos, rams and the hand, and the work that they do."""

import math

import numpy as np
import pytest
from machinery import G, Trial, trial
from pytest import approx

from sandbox.machines.mechanism import GROUND, Actuator, Motor, Servo, Slider
from tools.contraptions import bar, block, disc, floor, link, particle, pin, slab, strandbeest, turning


def flywheel(kind, **settings):
    """Its inertia is 2."""
    return trial(
        [disc("wheel", 0, 1, 4)], [pin(GROUND, "wheel", 0), turning(kind, GROUND, "wheel", **settings)]
    )


def test_a_motor_runs_up_at_its_torque_and_then_holds_its_speed():
    run = flywheel(Motor, speed=5, torque=7).wait(3)
    assert run.spin("wheel") == approx(np.minimum(3.5 * run.t, 5), abs=1e-7)
    assert run.ledger.work[-1] == approx(25)


def test_an_unlimited_motor_keeps_its_speed_and_gives_the_torque_that_takes():
    joints = [pin(GROUND, "arm", 0), turning(Motor, GROUND, "arm", speed=2)]
    run = trial([bar("arm", 0, 1, 3)], joints).wait(4)
    assert run.angle("arm") == approx(2 * run.t, abs=1e-8)
    assert run.torque("ground~arm")[2:] == approx(1.5 * G * np.cos(2 * run.t[2:]), abs=1e-6)
    assert run.drift < 1e-8


def test_a_weak_motor_is_turned_back_where_its_work_is_spent():
    joints = [pin(GROUND, "arm", 0), turning(Motor, GROUND, "arm", speed=100, torque=G / math.pi)]
    run = trial([bar("arm", 0, -1j)], joints).wait(3)
    assert run.angle("arm").max() == approx(0, abs=1e-4)
    assert run.drift < 1e-8


@pytest.mark.parametrize(("coasts", "spin"), [(False, 0), (True, -5)])
def test_a_motor_on_a_key_brakes_or_coasts(coasts, spin):
    run = flywheel(Motor, speed=5, torque=20, control="drive", coasts=coasts).wait(1)
    assert not run.spin("wheel").any()
    run.do("set_control", "drive", -1).wait(1).do("set_control", "drive", 0).wait(1)
    assert run.spin("wheel")[[480, -1]] == approx([-5, spin])
    assert run.drift < 1e-8


@pytest.mark.parametrize("torque", [60, math.inf])
def test_a_servo_goes_to_its_angle_no_faster_than_its_speed(torque):
    run = flywheel(Servo, angle=0.5, swing=1, speed=2, torque=torque, control="steer").wait(2)
    assert run.angle("wheel")[-1] == approx(0.5)
    run.do("set_control", "steer", -1).wait(2)
    assert run.angle("wheel")[-1] == approx(-0.5)
    assert abs(run.spin("wheel")).max() == approx(2)
    assert run.drift < 1e-7


def test_a_servo_that_is_weak_for_its_load_still_settles():
    run = flywheel(Servo, angle=1, speed=3, torque=2).wait(6)
    assert run.angle("wheel").max() < 1.05
    assert run.angle("wheel")[-1] == approx(1)


@pytest.mark.parametrize(("force", "height"), [(math.inf, 2), (30, 2), (15, 0.5)])
def test_a_ram_lifts_what_it_can_to_the_end_of_its_stroke(force, height):
    ram = link(Actuator, GROUND, "load", 0, 1j, speed=0.7, force=force, stops=(0.5, 2), name="ram")
    run = trial([particle("load", 1j, 2)], [pin(GROUND, "load", 1j, Slider, axis=(0, 1)), ram]).wait(3)
    assert run.place("load")[-1] == approx(height * 1j)
    assert run.tension("ram")[-1] == approx(-2 * G)
    assert run.drift < 1e-6


def test_a_car_accelerates_as_its_torque_and_its_wheels_allow():
    bodies = [bar("body", 0.3j, 2 + 0.3j, 20), disc("back", 0.3j, 0.3, 2), disc("front", 2 + 0.3j, 0.3, 2)]
    joints = [pin("body", "back", 0.3j), pin("body", "front", 2 + 0.3j)]
    run = trial(bodies, [*joints, turning(Motor, "body", "back", speed=-100, torque=9)], [floor()]).wait(2)
    assert run.velocity("body") == approx(9 / 0.3 / 26 * run.t, abs=1e-7)
    assert run.drift < 1e-8


@pytest.mark.parametrize("torque", [50, math.inf])
def test_a_motor_that_is_jammed_against_the_ground_stalls(torque):
    joints = [pin(GROUND, "arm", 0.5j), turning(Motor, GROUND, "arm", speed=-2, torque=torque)]
    run = trial([bar("arm", 0.5j, 1 + 0.5j, radius=0.05)], joints, [floor()]).wait(1)
    assert run.angle("arm")[-1] == approx(-math.asin(0.45), abs=1e-4)
    assert run.audit.opening < 1e-11


def test_the_strandbeest_walks():
    run = Trial(strandbeest(walks=True)).wait(2.5)
    assert abs(run.place("frame")[-1].real) > 1
    assert run.audit.opening < 1e-11
    assert run.audit.depth < 1e-4
    assert run.drift < 1e-3


def test_the_hand_lifts_a_sleeping_block_and_its_work_is_counted():
    run = trial([block("crate", 0.5j, 1, 1, 30)], terrain=[floor()]).wait(1)
    run.do("grab", "crate", (0, 0.9)).do("move_hand", (0, 3)).wait(3)
    hand = run.simulator.hand(run.states[-1])
    assert hand.point == approx((0, 3), abs=0.1)
    assert hand.force == approx((0, 30 * G), abs=1e-3)
    assert run.ledger.work[-1] == approx(30 * G * (run.place("crate")[-1].imag - 0.5))
    run.do("let_go").wait(2)
    assert run.simulator.hand(run.states[-1]) is None
    assert run.place("crate")[-1] == approx(0.5j, abs=1e-6)
    assert run.drift < 1e-7


def test_a_wild_hand_tears_no_joint_and_pushes_nothing_through_a_wall():
    chain = [bar(f"link{n}", n / 2 + 1j, (n + 1) / 2 + 1j, 10 ** (n - 2), 0.03) for n in range(4)]
    pins = [pin(f"link{n}", f"link{n + 1}", (n + 1) / 2 + 1j) for n in range(3)]
    run = trial(chain, pins, [floor(), slab(3 + 50j, 0.01, 100)]).do("grab", "link0", (0, 1))
    for pointer in np.random.default_rng(0).uniform(-30, 30, (12, 2)):
        run.do("move_hand", tuple(pointer)).wait(0.15)
    assert run.audit.opening < 1e-10
    assert run.audit.depth < 1e-3
    assert max(run.place(each.name).real.max() for each in chain) < 3
