"""Floating-arm and whipper trebuchets, against SymPy Lagrangians under DOP853."""

import cmath
import json
import math
from dataclasses import replace

import pytest
from laboratory import ROOT
from machinery import trial
from pytest import approx

from sandbox.machines.mechanism import GROUND, AtHeading, Body, Prop, Rod, Rope, Slider, Slot
from tools.contraptions import bar, disc, link, particle, pin, slab, xy

TEXT = (ROOT / "tests" / "reference" / "trebuchet_types.json").read_text(encoding="utf-8")
TYPES = {machine["name"]: machine for machine in json.loads(TEXT)["machines"]}
RELEASE = (AtHeading("shot", math.pi / 4, least_speed=20, turning=-1),)


def assert_throws_as(run, expected, within=1e-7):
    (release,) = run.wait(expected["release_time"] + 0.05).all("release")
    assert (release.time, release.speed) == approx(
        (expected["release_time"], expected["release_speed"]), rel=within
    )


def on_the_ground(place, mass):
    """A shot, and the smooth ground under it."""
    return disc("shot", place, 0.01, mass, friction=0), [slab(1j * (place.imag - 1.01), 40, 2)]


@pytest.mark.parametrize("sling", [Rod, Rope])
def test_the_floating_arm(sling):
    along = cmath.exp(1j * (math.pi + math.asin(1.5 / 1.8)))
    tip, butt = 2.4 * along - 0.6j * along.imag, -0.6j * along.imag
    axle = butt + 0.6 * along
    shot, ground = on_the_ground(tip + 1.7, 0.45)
    bodies = [bar("arm", butt, tip, 4), particle("weight", butt, 68), particle("wheels", axle, 1), shot]
    joints = [
        pin(GROUND, "weight", butt, Slider, axis=(0, 1)),
        pin(GROUND, "wheels", axle, Slider, axis=(1, 0)),
        pin("arm", "weight", butt),
        pin("arm", "wheels", axle),
        link(sling, "arm", "shot", tip, tip + 1.7, release=RELEASE),
    ]
    run, expected = trial(bodies, joints, ground), TYPES["floating_arm"]["independent"]
    assert_throws_as(run, expected)
    peak = run.simulator.peak_loads(run.states[-1])[-1, 0]
    assert peak == approx(expected["peak_sling_tension"], rel=1e-3)


@pytest.mark.parametrize("sling", [Rod, Rope])
def test_the_whipper(sling):
    along, lie = cmath.exp(1j * math.pi / 3), math.asin(0.1 / 4.1)
    tip, hinge = 4 * along, -2 * along
    weight, shot = hinge + cmath.rect(4, math.radians(70)), tip - 4 * along * cmath.exp(-1j * lie)
    arm = replace(bar("arm", hinge, tip, 10, 0.05, friction=0), inertia=30)
    bodies = [arm, particle("weight", weight, 100), disc("shot", shot, 4 * math.sin(lie) - 0.05, 3)]
    joints = [
        pin(GROUND, "arm", 0),
        link(Rod, "arm", "weight", hinge, weight),
        link(Prop, "arm", "weight", 2 * along, weight, name="prop"),
        link(sling, "arm", "shot", tip, shot, release=RELEASE),
    ]
    if sling is Rod:
        assert_throws_as(trial(bodies, joints), TYPES["whipper"]["sling_as_rod"]["independent"])
    else:  # whose reference has stiff springs for the rope and the rests, and six figures
        expected = TYPES["whipper"]["sling_as_rope"]["independent_stiff_springs"]
        assert_throws_as(trial(bodies, joints), expected, within=1e-5)


def points_of(name):
    points = TYPES[name]["points"]
    return {name: complex(each["x"], each["y"]) for name, each in points.items()}, {
        name: each["mass"] for name, each in points.items()
    }


def triangle(at, mass, corners):
    total = sum(mass[name] for name in corners)
    centre = sum(mass[name] * at[name] for name in corners) / total
    return Body("arm", total, sum(mass[name] * abs(at[name] - centre) ** 2 for name in corners), xy(centre))


def test_jstrebs_floating_arm():
    at, mass = points_of("jstreb_floating_arm")
    shot, ground = on_the_ground(at["shot"], mass["shot"])
    joints = [
        pin(GROUND, "arm", at["axle"], Slot, axis=(1, 0)),
        pin(GROUND, "arm", at["weight"], Slot, axis=(0, 1), name="guide"),
        link(Rod, "arm", "shot", at["tip"], at["shot"], release=RELEASE),
    ]
    run = trial([triangle(at, mass, ("axle", "tip", "weight")), shot], joints, ground)
    assert_throws_as(run, TYPES["jstreb_floating_arm"]["independent"])


def test_jstrebs_whipper():
    at, mass = points_of("jstreb_whipper")
    bodies = [particle(name, at[name], mass[name]) for name in ("shot", "weight")]
    joints = [
        pin(GROUND, "arm", 0),
        link(Rod, "arm", "shot", at["tip"], at["shot"], release=RELEASE),
        link(Rod, "arm", "weight", at["hinge"], at["weight"]),
        *(link(Prop, GROUND, name, 0, at[name]) for name in ("shot", "weight")),
    ]
    run = trial([triangle(at, mass, ("axle", "tip", "hinge")), *bodies], joints)
    assert_throws_as(run, TYPES["jstreb_whipper"]["independent"])
