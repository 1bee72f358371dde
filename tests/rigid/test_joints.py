"""Stops, friction, springs, gears and the forces of the world, against closed forms."""

import math
from dataclasses import replace

import numpy as np
import pytest
from machinery import G, trial
from pytest import approx

from sandbox import InputError
from sandbox.machines.mechanism import (
    GROUND,
    Gear,
    Prop,
    Quake,
    Ratchet,
    Rod,
    Slider,
    Slot,
    Spring,
    TorsionSpring,
    Weld,
)
from tools.contraptions import bar, disc, link, moving, particle, pin, turning

WEIGHTLESS = (0, 0)


def test_a_weld_carries_the_weight_and_the_moment_of_a_cantilever():
    run = trial([bar("beam", 0, 2, mass=3)], [pin(GROUND, "beam", 0, Weld)]).wait(1)
    assert run.place("beam") == approx(1, abs=1e-12)
    assert run.force("ground-beam") == approx(3j * G)
    assert run.torque("ground-beam") == approx(3 * G)


def test_a_bar_let_go_from_level_loads_its_pin_by_a_quarter_of_its_weight_and_then_by_five_halves():
    run = trial([bar("bar", 0, 1, mass=2)], [pin(GROUND, "bar", 0)]).wait(1)
    assert run.force("ground-bar")[0] == approx(2j * G / 4)
    assert run.simulator.peak_loads(run.states[-1])[0, 0] == approx(2 * G * 5 / 2, rel=1e-4)


def test_the_rods_of_a_bracket_pull_and_push():
    rods = [link(Rod, GROUND, "sign", 1j, 1, name="tie"), link(Rod, GROUND, "sign", 0, 1, name="strut")]
    run = trial([particle("sign", 1, 5)], rods).wait(0.5)
    assert run.tension("tie") == approx(5 * G * math.sqrt(2))
    assert run.tension("strut") == approx(-5 * G)


@pytest.mark.parametrize("restitution", [0, 0.5, 1])
def test_a_pin_rebounds_from_its_stop(restitution):
    hinge = pin(GROUND, "wheel", 0, stops=(-9, 1), restitution=restitution)
    run = trial([moving(disc("wheel", 0, 1), 0, 3)], [hinge]).wait(1)
    assert run.angle("wheel")[-1] == approx(1 - 2 * restitution, abs=1e-8)
    assert [event.time for event in run.all("impact")] == approx([1 / 3])
    assert run.drift < 1e-9


def test_a_pin_does_not_rebound_against_a_ratchet():
    joints = [pin(GROUND, "wheel", 0, stops=(-9, 1), restitution=0.8), turning(Ratchet, GROUND, "wheel")]
    run = trial([moving(disc("wheel", 0, 1), 0, 3)], joints).wait(1)
    assert run.angle("wheel") == approx(np.minimum(3 * run.t, 1), abs=1e-8)
    assert run.drift < 1e-9


def test_a_slider_comes_to_rest_on_its_stop():
    rail = pin(GROUND, "bead", 0, Slider, axis=(3, -4), stops=(-1, 2))
    run = trial([particle("bead", 0)], [rail]).wait(2)
    assert run.all("impact")[0].time == approx(math.sqrt(2 * 2 / (0.8 * G)))
    assert run.place("bead")[-1] == approx(1.2 - 1.6j)
    assert run.force("ground-bead")[-1] == approx(1j * G)
    assert run.ledger.heat[-1] == approx(1.6 * G)


@pytest.mark.parametrize("friction", [{"friction": 0.1 * 2 * G}, {"friction_radius": 0.1}])
@pytest.mark.parametrize("falls_back", [False, True])
def test_dry_friction_stops_a_flywheel_dead(friction, falls_back):
    run = trial([moving(disc("wheel", 0, 1, 2), 0, 3)], [pin(GROUND, "wheel", 0, **friction)])
    (run.fall_back() if falls_back else run).wait(2)
    assert run.angle("wheel")[-1] == approx(3**2 / (2 * 0.2 * G), rel=1e-5 if falls_back else 1e-8)
    assert run.spin("wheel")[-1] == approx(0, abs=1e-12)
    assert run.drift < (1e-5 if falls_back else 1e-8)


@pytest.mark.parametrize("coefficient", [0.3, 0.74, 0.76])
@pytest.mark.parametrize("kind", [Slot, Slider])
def test_a_rail_holds_up_to_its_friction_angle(kind, coefficient):
    rail = pin(GROUND, "bead", 0, kind, axis=(4, -3), friction_coefficient=coefficient)
    run = trial([particle("bead", 0)], [rail]).wait(1)
    assert abs(run.place("bead")[-1]) == approx(max(0.6 - 0.8 * coefficient, 0) * G / 2, abs=1e-8)


def test_a_prop_pushes_and_never_pulls():
    bodies = [moving(particle("ball", 1j), 2j)]
    run = trial(bodies, [link(Prop, GROUND, "ball", 0, 1j)]).wait(0.6)
    assert run.place("ball").imag == approx(1 + np.maximum(2 * run.t - G * run.t**2 / 2, 0))
    assert run.tension("ground-ball")[-1] == approx(-G)


@pytest.mark.parametrize(("stiffness", "damping"), [(50, 0), (50, 2), (4e4, 10)])
def test_a_spring_and_damper_ring_down(stiffness, damping):
    spring = link(Spring, GROUND, "mass", 0, 1.1, length=1, stiffness=stiffness, damping=damping)
    run = trial([particle("mass", 1.1, 2)], [spring], gravity=WEIGHTLESS).wait(2)
    decay = damping / 4
    pace = math.sqrt(stiffness / 2 - decay**2)
    swing = np.exp(-decay * run.t) * (np.cos(pace * run.t) + decay / pace * np.sin(pace * run.t))
    assert run.place("mass") == approx(1 + 0.1 * swing, abs=1e-7)
    assert run.drift < 1e-6


@pytest.mark.parametrize(("stiffness", "damping"), [(1e9, 0), (1e12, 1e3), (1e3, 1e8)])
def test_a_spring_too_stiff_to_follow_acts_as_a_rod(stiffness, damping):
    ends = (GROUND, "bob", 0, 1)
    run = trial([particle("bob", 1)], [link(Spring, *ends, stiffness=stiffness, damping=damping)]).wait(1)
    rigid = trial([particle("bob", 1)], [link(Rod, *ends)]).wait(1)
    assert run.place("bob") == approx(rigid.place("bob"), abs=2e-3)
    assert run.tension("ground-bob").max() == approx(3 * G, rel=0.01)
    assert run.drift < 1e-3


def test_an_elastic_cord_stops_a_jumper_where_energy_says():
    cord = link(Spring, GROUND, "jumper", 0, -1j, length=3, stiffness=200, pulls_only=True)
    run = trial([particle("jumper", -1j, 10)], [cord]).wait(3)
    stretch = max(np.roots([200 / 2, -10 * G, -10 * G * 2]))
    assert run.place("jumper").imag.min() == approx(-3 - stretch, abs=1e-4)
    assert run.tension("ground-jumper").min() == 0
    assert run.drift < 1e-7


def test_a_torsion_spring_swings_about_its_rest_angle():
    spring = turning(TorsionSpring, GROUND, "wheel", stiffness=8, rest_angle=7)
    run = trial([disc("wheel", 0, 1, 4)], [pin(GROUND, "wheel", 0), spring]).wait(3)
    assert run.angle("wheel") == approx(7 * (1 - np.cos(2 * run.t)), abs=1e-8)
    assert run.drift < 1e-9


def test_a_planet_gear_rolls_round_a_fixed_sun():
    bodies = [bar("arm", 0, 0.3), disc("planet", 0.3, 0.1)]
    mesh = turning(Gear, GROUND, "planet", ratio=-2, carrier="arm")
    run = trial(bodies, [pin(GROUND, "arm", 0), pin("arm", "planet", 0.3), mesh]).wait(1)
    assert run.angle("planet") == approx(3 * run.angle("arm"), abs=1e-11)
    inertia = 0.3**2 / 3 + 0.3**2 + 9 * 0.1**2 / 2
    assert inertia * run.spin("arm") ** 2 / 2 == approx(-0.45 * G * np.sin(run.angle("arm")), abs=1e-7)


@pytest.mark.parametrize("clockwise", [False, True])
def test_a_ratchet_keeps_a_pendulum_at_the_top_of_its_swing(clockwise):
    way = -1 if clockwise else 1
    joints = [pin(GROUND, "bar", 0), turning(Ratchet, GROUND, "bar", clockwise=clockwise)]
    run = trial([bar("bar", 0, -way - 1j)], joints).wait(2)
    assert run.place("bar")[-1] == approx((way - 1j) / 2, abs=1e-7)
    assert run.torque("ground~bar")[-1] == approx(way * G / 2)


def test_a_body_falls_through_air_as_a_hyperbolic_tangent():
    run = trial([replace(particle("hail", 0, 2), drag_area=(0.5, 0.5))], air_density=1.2).wait(3)
    terminal = math.sqrt(2 * G / 0.3)
    assert run.velocity("hail") == approx(-1j * terminal * np.tanh(G * run.t / terminal), abs=1e-8)
    assert run.drift < 1e-9


def test_wind_carries_a_body_along():
    leaf = replace(particle("leaf", 0, 2), drag_area=(0.5, 0.5))
    run = trial([leaf], gravity=WEIGHTLESS, wind=(10, 0), air_density=1.2).wait(3)
    assert run.velocity("leaf") == approx(10 - 10 / (1 + 1.5 * run.t), abs=1e-8)
    assert run.drift < 1e-9


def test_a_free_body_stays_where_it_is_while_the_ground_shakes():
    quake = Quake((0.2, 0.1), frequency=2, start=0.5, duration=2)
    run = trial([particle("mass", 0)], gravity=WEIGHTLESS, quake=quake).wait(3)
    ground = np.array([complex(*run.simulator.ground_offset(t)) for t in run.t])
    steady = (run.t > 1) & (run.t < 2)
    assert ground[steady] == approx((0.2 + 0.1j) * np.sin(4 * np.pi * run.t[steady]))
    assert run.place("mass") + ground == approx(0, abs=1e-7)
    assert run.drift < 1e-7


def test_joints_that_cannot_be_closed_are_named():
    rods = [link(Rod, GROUND, "mass", end, 1j, length=0.5, name=f"rod{end}") for end in (-1, 1)]
    with pytest.raises(InputError, match=r"rod-?1 cannot be put together"):
        trial([particle("mass", 1j)], rods)
