"""Many trebuchets at once."""

import math

import numpy as np
import pytest
from laboratory import reference_cases
from pytest import approx
from throwing import shoot

import sandbox
from sandbox.core.parameters import Setup
from sandbox.core.state import Fault
from sandbox.engines.lagrangian.stepping.batch import Designs

SCENE = sandbox.load_scene("trebuchet")
CASES = reference_cases("trebuchet") | reference_cases("trebuchet_edges")
DEFAULT = CASES["virtualtrebuchet_default"]["params"]
OPTIONS = {"wheels": 0, "fixed_weight": 0, "axle_friction": 0, "release_mode": 0, "pin_angle": 1}
NUMBERS = {name: value for name, value in DEFAULT.items() if name != "drag_model"} | OPTIONS
RESULTS = list(shoot().results)  # those that wait for no switch


@pytest.fixture(scope="module")
def run():
    designs = Designs(SCENE.model, Setup(), tuple(NUMBERS))

    def run(varied):
        columns = np.broadcast_arrays(*(np.atleast_1d(varied.get(name, NUMBERS[name])) for name in NUMBERS))
        return designs.run(dict(zip(NUMBERS, columns, strict=True)), 400)

    return run


def random_designs(count):
    """From 30 cm to 12 m, in proportions that a builder might try, with every option."""
    random = np.random.default_rng(2024)

    def between(low, high):
        return np.exp(random.uniform(math.log(low), math.log(high), count))

    long_arm = between(0.3, 12)
    short_arm, arm_mass = long_arm / between(2.5, 7), long_arm**2.5 * between(0.2, 3)
    weight_mass = arm_mass * between(2, 50)
    shot_mass = weight_mass / between(10, 400)
    return {
        "long_arm_length": long_arm,
        "short_arm_length": short_arm,
        "sling_length": long_arm * between(0.4, 1.4),
        "weight_length": short_arm * between(0.2, 2),
        "pivot_height": long_arm * between(0.45, 1.3),
        "arm_mass": arm_mass,
        "arm_cg": (long_arm - short_arm) / 2,
        "arm_inertia": arm_mass * (long_arm + short_arm) ** 2 / 12,
        "weight_mass": weight_mass,
        "weight_inertia": weight_mass * (weight_mass / 2000) ** (2 / 3) / 6,
        "projectile_mass": shot_mass,
        "projectile_diameter": (shot_mass / 1000) ** (1 / 3),
        "release_angle": between(0.3, 1.2),
        "pin_angle": between(0.3, 1.5),
        "wind_speed": random.uniform(-10, 10, count),
        "axle_friction": between(0.02, 0.6) * (random.random(count) < 0.3),
        **{name: random.random(count) < 0.25 for name in ("wheels", "fixed_weight", "release_mode")},
    }


@pytest.mark.parametrize("name", CASES)
def test_a_batch_agrees_with_ticking(run, name):
    throw = shoot(CASES[name]["params"])
    end = run(CASES[name]["params"]).at(0)
    assert set(SCENE.schema.warnings_in(end)) == throw.warnings
    for result, expected in throw.results.items():
        found = end[f"result:{result}"]
        assert found == approx(math.nan if expected is None else expected, rel=1e-6, nan_ok=True), result


def test_a_batch_sees_a_sling_that_is_slack_for_less_than_a_step():
    """The tension of each dips below zero and is back within one of the steps that accuracy alone allows."""
    names = ("sling_length", "weight_length", "short_arm_length", "release_angle")
    designs = [
        (3.3006062700967442, 0.5099020874020105, 0.22952460881895034, 0.803139151401709),
        (0.5043837352913073, 0.22870845713850213, 0.8308539633196301, 0.8366983625325373),
        (1.4556960723042738, 0.2728125828576513, 0.7109729452890545, 0.8681860931238254),
        (0.5615989046933905, 0.25944982966507674, 0.4225688933916953, 0.44095699429481805),
    ]
    batch = sandbox.run_batch(SCENE, dict(zip(names, np.transpose(designs), strict=True)))
    assert batch.warnings["slack_sling"].all()
    for design in designs:
        assert "slack_sling" in sandbox.run(SCENE, params=dict(zip(names, design, strict=True))).warnings


def test_range_is_smooth_in_the_weights_mass(run):
    ranges = run({"weight_mass": np.linspace(40, 50, 401)})["result:range"]
    assert np.all(np.diff(ranges) > 0)
    # A release that was only found to the nearest step would leave jumps of centimetres.
    assert np.abs(np.diff(ranges, 3)).max() < 1e-5


def test_random_designs_end_with_results_or_a_named_failure(run):
    designs = random_designs(2000)
    ends = run(designs)
    # One of them has a hanger so long that the weight would start underground.
    assert [Fault(fault) for fault in ends["@fault"] if fault] == [Fault.IMPOSSIBLE_START]
    has_results = np.all([np.isfinite(ends[f"result:{name}"]) for name in RESULTS], axis=0)
    is_warned = np.any([ends[f"warning:{each.kind}"] > 0 for each in SCENE.warnings], axis=0)
    assert np.all(has_results | is_warned)
    assert 0.2 < is_warned.mean() < 0.8
    energy = 9.81 * designs["weight_mass"] * designs["short_arm_length"]
    assert np.all(np.abs(ends["drift"]) < 1e-6 * energy)
    assert np.all(ends["projectile_y"] + designs["pivot_height"] > -1e-7)


def test_whole_shots_over_the_valid_ranges_end_with_results_or_a_warning_or_a_named_failure(run):
    random, count = np.random.default_rng(9), 200
    designs = {}
    for name, usual in NUMBERS.items():
        if not (setting := SCENE.parameters[name]).is_discrete:
            low, high = setting.valid
            sizes = high * 10 ** random.uniform(-9, 1, count)
            anywhere = np.clip(sizes * random.choice([1, np.sign(low) or 1], count), low, high)
            designs[name] = np.where(random.random(count) < 0.3, anywhere, usual)
    ends = run(designs)
    has_failed = ends["@fault"] > 0
    has_results = np.all([np.isfinite(ends[f"result:{name}"]) for name in RESULTS], axis=0)
    is_warned = np.any([ends[f"warning:{each.kind}"] > 0 for each in SCENE.warnings], axis=0)
    assert np.all(has_failed | (np.isfinite(ends["drift"]) & (has_results | is_warned)))
    assert has_failed.mean() < 0.5


def test_a_design_with_no_warning_throws_the_same_by_its_own_pin_angle():
    def spread(low, high):
        return np.exp(random.uniform(np.log(low), np.log(high), 3000))

    random = np.random.default_rng(0)
    arm, mass = spread(0.1, 12), spread(0.001, 100)
    designs = {
        "long_arm_length": arm,
        "short_arm_length": arm * spread(0.08, 0.7),
        "sling_length": arm * spread(0.1, 2),
        "weight_length": arm * spread(0.02, 0.6),
        "pivot_height": arm * spread(0.4, 2.2),
        "projectile_mass": mass,
        "weight_mass": mass * spread(10, 3000),
        "arm_mass": mass * spread(0.3, 60),
    }
    aimed = sandbox.run_batch("trebuchet", designs | {"release_angle": spread(0.1, 1.5)})
    sound = ~aimed.warned & ~aimed.failed
    built = {
        name: each[sound] for name, each in (designs | {"pin_angle": aimed["release_pin_angle"]}).items()
    }
    by_pin = sandbox.run_batch("trebuchet", built, params={"release_mode": "pin"})
    assert sound.sum() > 500
    assert by_pin["range"] == approx(aimed["range"][sound], rel=1e-5)
