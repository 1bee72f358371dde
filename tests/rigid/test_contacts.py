"""Contact, friction and restitution, against closed forms."""

import cmath
import math
from dataclasses import replace

import numpy as np
import pytest
from machinery import G, Trial, trial
from pytest import approx

from sandbox.machines.mechanism import GROUND, Rod, Shape
from tools.contraptions import bar, block, disc, floor, link, moving, pile, pyramid, slab


def test_a_disc_skids_until_it_rolls_at_two_thirds_of_its_speed():
    run = trial([moving(disc("disc", 0.3j, 0.3, friction=0.2), 6)], terrain=[floor(0.2)]).wait(2)
    assert run.velocity("disc") == approx(np.maximum(6 - 0.2 * G * run.t, 4), abs=1e-7)
    assert run.ledger.heat[-1] == approx(6)


@pytest.mark.parametrize("skin", [0, 0.002])
@pytest.mark.parametrize("beyond", [-0.2, -1e-4, 1e-4, 0.2])
def test_a_block_slides_only_beyond_the_friction_angle(beyond, skin):
    angle = math.atan(0.5) + beyond
    up = 1j * cmath.exp(1j * angle)
    crate = replace(block("crate", 0.1 * up, 1, 0.2, skin=skin, friction=0.5), angle=angle)
    run = trial([crate], terrain=[slab(-up, 40, 2, angle, 0.5)]).wait(2)
    slide = max(math.sin(angle) - 0.5 * math.cos(angle), 0) * G * run.t**2 / 2
    assert abs(run.place("crate") - 0.1 * up) == approx(slide, abs=1e-8)


def test_a_ball_bounces_in_a_geometric_series_and_comes_to_rest():
    run = trial([disc("ball", 1.1j, 0.1, restitution=0.7)], terrain=[floor()]).wait(4)
    times = math.sqrt(2 / G) * (2 * np.cumsum(0.7 ** np.arange(10)) - 1)
    assert [event.time for event in run.events[:10]] == approx(times)
    assert run.place("ball")[-1] == approx(0.1j)
    assert run.ledger.heat[-1] == approx(G)


@pytest.mark.parametrize("lifted", [1, 2, 3])
def test_newtons_cradle_sends_out_as_many_balls_as_came_in(lifted):
    swung = [-1j * cmath.exp(-0.5j * (n < lifted)) for n in range(5)]
    balls = [disc(f"ball{n}", 0.2 * n + swung[n], 0.1, friction=0, restitution=1) for n in range(5)]
    rods = [link(Rod, GROUND, f"ball{n}", 0.2 * n, 0.2 * n + swung[n]) for n in range(5)]
    run = trial(balls, rods).wait(1.4)
    swings = [(run.place(f"ball{n}").real - 0.2 * n).max() for n in range(5)]
    assert swings == approx([math.sin(0.5) * (n >= 5 - lifted) for n in range(5)], abs=1e-4)
    assert run.drift < 1e-7


@pytest.mark.parametrize("restitution", [0.8, 1])
@pytest.mark.parametrize("speed", [0.001, 0.04])
def test_pucks_bounce_however_slowly_they_meet(speed, restitution):
    pucks = [
        moving(disc("light", 0.1j, 0.1, 1, friction=0, restitution=restitution), speed),
        disc("heavy", 0.2 + 0.3 * speed + 0.1j, 0.1, 3, friction=0, restitution=restitution),
    ]
    run = trial(pucks, terrain=[floor()]).wait(0.6)
    assert run.velocity("light")[-1] == approx(speed * (1 - 3 * restitution) / 4)
    assert run.velocity("heavy")[-1] == approx(speed * (1 + restitution) / 4)


def test_a_cradle_passes_on_the_gentlest_swing():
    swung = [-1j * cmath.exp(-0.005j * (n == 0)) for n in range(3)]
    balls = [disc(f"ball{n}", 0.2 * n + swung[n], 0.1, friction=0, restitution=1) for n in range(3)]
    rods = [link(Rod, GROUND, f"ball{n}", 0.2 * n, 0.2 * n + swung[n]) for n in range(3)]
    run = trial(balls, rods).wait(1.4)
    swings = [(run.place(f"ball{n}").real - 0.2 * n).max() for n in range(3)]
    assert swings == approx([0, 0, math.sin(0.005)], abs=1e-6)


@pytest.mark.parametrize(("ratio", "blows"), [(1e2, 31), (1e4, 314)])
def test_galperins_elastic_blows_count_the_digits_of_pi(ratio, blows):
    balls = [
        disc("light", 0.3, 0.1, 1, friction=0, restitution=1),
        moving(disc("heavy", 0.7, 0.1, ratio, friction=0, restitution=1), -1),
    ]
    run = trial(balls, terrain=[slab(-1, 2, 4)], gravity=(0, 0)).wait(2)
    turned = (blows + 1) // 2 * 2 * math.atan(ratio**-0.5)
    assert run.velocity("heavy")[-1] == approx(-math.cos(turned), abs=1e-9)
    assert abs(run.velocity("light")[-1]) == approx(math.sqrt(ratio) * abs(math.sin(turned)), abs=1e-6)


def test_a_ladder_leaves_a_smooth_wall_at_two_thirds_of_its_height():
    top, foot = 0.01 + 0.01j + 2j * math.sin(1.2), 0.01 + 0.01j + 2 * math.cos(1.2)
    run = trial([bar("ladder", top, foot, 1, 0.01, friction=0)], terrain=[floor(), slab(-1 + 2j, 2, 4)])
    assert run.wait(1).velocity("ladder").real.max() == approx(math.sqrt(2 * G * math.sin(1.2) ** 3) / 3)


def test_a_ball_rolls_off_a_dome_and_keeps_its_energy_while_it_grips():
    start = 1.1j * cmath.exp(-0.05j)
    run = trial([disc("ball", start, 0.1, friction=1)], terrain=[Shape(((0, 0),), 1, 1)]).wait(1)
    fall = start.imag - run.place("ball").imag
    assert abs(run.place("ball")) == approx(1.1, abs=1e-9)
    assert abs(run.velocity("ball")) ** 2 == approx(4 / 3 * G * fall, abs=1e-8)


@pytest.mark.parametrize("falls_back", [False, True])
@pytest.mark.parametrize(
    "body",
    [
        moving(disc("body", 0.2j, 0.2), 3, -15),
        moving(block("body", 0.1j, 0.4, 0.2, friction=0), 3),
        moving(block("body", 0.1j, 0.4, 0.2, skin=0.002, friction=0), 3),
        moving(block("body", 0.003 + 0.1j, 0.4, 0.2, friction=0), 3),
        moving(bar("body", 0.05j, 0.5 + 0.05j, 1, 0.05, friction=0), 3),
    ],
)
def test_nothing_trips_on_the_seams_of_level_ground(body, falls_back):
    run = trial([body], terrain=[slab(number - 0.5j, 1, 1) for number in range(-1, 8)])
    assert (run.fall_back() if falls_back else run).wait(2).velocity("body") == approx(3, abs=1e-3)


def test_contacts_are_listed_with_their_forces():
    run = trial([block("crate", 0.5j, 2, 1, 4), disc("ball", 0.5 + 1.2j, 0.2, 2)], terrain=[floor()]).wait(1)
    found = {round(each.point[0], 6): abs(each.force[1]) for each in run.simulator.contacts(run.states[-1])}
    assert found == approx({-1: 2.5 * G, 0.5: 2 * G, 1: 3.5 * G})


@pytest.mark.parametrize("skin", [0, 0.002])
@pytest.mark.parametrize("top_mass", [1, 1e4])
def test_a_stack_of_ten_does_not_creep(top_mass, skin):
    crates = [
        block(f"crate{n}", 0.3j * n + 0.15j, 0.4, 0.3, top_mass if n == 9 else 1, skin) for n in range(10)
    ]
    run = trial(crates, terrain=[floor()]).wait(10)
    assert np.ptp(run.simulator.poses(run.states), axis=0).max() < 1e-9


@pytest.mark.parametrize("falls_back", [False, True])
@pytest.mark.parametrize("is_free", [False, True])
@pytest.mark.parametrize("heading", [0, 0.6])
@pytest.mark.parametrize(
    "shot",
    [disc("shot", -5, 0.004, 0.01), block("shot", -5, 0.02, 0.008, 0.01), bar("shot", -5, -4.9, 0.01, 0.002)],
)
def test_a_shot_at_700_metres_a_second_does_not_pass_a_wall_of_4_millimetres(
    shot, heading, is_free, falls_back
):
    shot = moving(shot, cmath.rect(700, heading), 50)
    walls = ([block("wall", 0, 0.004, 400, 1e3)], []) if is_free else ([], [slab(0, 0.004, 400)])
    run = trial([shot, *walls[0]], terrain=walls[1], gravity=(0, 0))
    (run.fall_back() if falls_back else run).wait(0.1)
    assert run.place("shot").real.max() < 0
    assert run.audit.gain < 1e-6


def test_bodies_that_start_overlapped_are_eased_apart_with_no_speed():
    run = trial([block(f"crate{n}", 0.1 * n + 0.05j * n, 1, 1) for n in range(4)], terrain=[floor()])
    assert run.audit.depth < 1e-6
    assert (run.ledger.kinetic[0], run.simulator.inseparable) == (0, ())


@pytest.mark.parametrize("mechanism", [pile(24), pyramid(5, 0, 3), pyramid(5, 0.002, 3)])
def test_a_heap_neither_sinks_nor_gains_energy(mechanism):
    run = Trial(mechanism).wait(2)
    assert run.audit.depth < 1e-4
    assert run.audit.gain < 1e-3
    assert run.drift < 5e-3
