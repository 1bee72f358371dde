"""Latches that let go, and joints that break."""

import math

import pytest
from machinery import G, trial
from pytest import approx

from sandbox.machines.mechanism import (
    GROUND,
    AtAngle,
    AtHeading,
    AtLoad,
    AtTime,
    OnControl,
    Rod,
    Rope,
    Spring,
    Weld,
)
from tools.contraptions import bar, block, disc, floor, link, moving, particle, pin


def swing(kind=Rod, **latch):
    """A bob of 2 kg, let go level with its pivot. At θ below that, its tension is 3 m g sin θ."""
    return trial([particle("bob", -1, 2)], [link(kind, GROUND, "bob", 0, -1, **latch)]).wait(1)


def test_a_latch_lets_go_on_time_though_it_was_asleep():
    run = trial([particle("mass", 0)], [pin(GROUND, "mass", 0, release=(AtTime(1.2345),))]).wait(2)
    assert [event.time for event in run.all("release")] == approx([1.2345], abs=1e-9)
    assert run.velocity("mass")[-1] == approx(-1j * G * (2 - 1.2345))
    assert run.force("ground-mass")[-1] == 0


def test_a_latch_lets_go_on_a_key_for_good():
    run = trial([particle("mass", 0)], [pin(GROUND, "mass", 0, release=(OnControl("fire"),))]).wait(1)
    run.do("set_control", "fire", 1).wait(0.25).do("set_control", "fire", 0).wait(0.25)
    assert [event.time for event in run.all("release")] == approx([1])
    assert run.velocity("mass")[-1] == approx(-0.5j * G)


def test_a_latch_lets_go_at_an_angle():
    latch = pin("arm", "shot", 1, release=(AtAngle("arm", -1),))
    run = trial([bar("arm", 0, 1, 3), particle("shot", 1)], [pin(GROUND, "arm", 0), latch]).wait(1)
    (release,) = run.all("release")
    assert release.point == approx((math.cos(1), -math.sin(1)))
    assert release.speed == approx(math.sqrt(2.5 * G * math.sin(1)))


@pytest.mark.parametrize("kind", [Rod, Rope])
def test_a_latch_lets_go_at_a_direction_of_flight(kind):
    (release,) = swing(kind, release=(AtHeading("bob", 0.5),)).all("release")
    speed = math.sqrt(2 * G * math.cos(0.5))
    assert release.velocity == approx((speed * math.cos(0.5), speed * math.sin(0.5)))


@pytest.mark.parametrize("kind", [Rod, Rope])
@pytest.mark.parametrize(
    ("latch", "event"), [({"strength": 40}, "break"), ({"release": (AtLoad(40),)}, "release")]
)
def test_a_link_parts_at_its_load(kind, latch, event):
    run = swing(kind, **latch)
    assert [each.kind for each in run.events] == [event]
    assert run.events[0].point[1] == approx(-40 / (6 * G))
    assert run.drift < 1e-8


@pytest.mark.parametrize(("share", "breaks"), [(0.999, 1), (1.001, 0)])
def test_a_breaking_load_is_sharp(share, breaks):
    assert len(swing(strength=share * 6 * G).all("break")) == breaks
    weld = pin(GROUND, "beam", 0, Weld, torque_strength=share * 3 * G)
    assert len(trial([bar("beam", 0, 2, 3)], [weld]).wait(0.1).all("break")) == breaks


def test_the_weakest_link_breaks_and_spares_the_rest():
    bodies = [particle(f"mass{n}", -1j * n) for n in (1, 2, 3)]
    holders, strengths = (GROUND, "mass1", "mass2"), (2.5 * G, 1.2 * G, 0.9 * G)
    rods = [
        link(Rod, holders[n], f"mass{n + 1}", -1j * n, -1j * (n + 1), strength=strengths[n]) for n in range(3)
    ]
    assert [event.joint for event in trial(bodies, rods).wait(0.5).events] == ["mass1-mass2"]


def test_a_spring_that_breaks_leaves_its_energy_as_heat():
    spring = link(Spring, GROUND, "mass", 0, 1, stiffness=100, strength=20)
    run = trial([moving(particle("mass", 1), 3)], [spring], gravity=(0, 0)).wait(1)
    assert run.velocity("mass")[-1] == approx(math.sqrt(9 - 4))
    assert run.ledger.heat[-1] == approx(2)


@pytest.mark.parametrize(("strength", "breaks"), [(1e3, 1), (1e5, 0)])
def test_a_blow_breaks_a_weak_post_and_the_shot_goes_on(strength, breaks):
    bodies = [bar("post", 0, 2j, 1, 0.05), moving(disc("shot", -1 + 1j, 0.1, 9), 20)]
    run = trial(bodies, [pin(GROUND, "post", 0, Weld, strength=strength)], gravity=(0, 0)).wait(0.1)
    assert len(run.all("break")) == breaks
    assert run.velocity("shot")[-1] == approx(18 * breaks, abs=0.5)
    assert run.drift < 1e-6


def test_bodies_whose_joint_has_parted_collide_again():
    bodies = [block("lower", 0.5j, 1, 1), block("upper", 2j, 1, 1)]
    run = trial(bodies, [pin("lower", "upper", 1j, Weld, release=(AtTime(0.1),))], [floor()]).wait(1)
    assert run.place("upper")[-1] == approx(1.5j)


def test_the_halves_of_a_broken_bar_do_not_fly_apart():
    halves = [bar("left", -1 + 1j, 1j, 5, 0.05), bar("right", 1j, 1 + 1j, 5, 0.05)]
    joints = [pin(GROUND, "left", -1 + 1j), pin("left", "right", 1j, Weld, torque_strength=10)]
    run = trial(halves, [*joints, link(Rope, GROUND, "right", 1 + 2j, 1 + 1j)], [floor()]).wait(3)
    assert len(run.all("break")) == 1
    assert run.audit.gain < 1e-3
