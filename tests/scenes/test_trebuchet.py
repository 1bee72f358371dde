"""The trebuchet against reference figures, and as a player uses it."""

import math

import numpy as np
import pytest
from laboratory import reference_cases
from pytest import approx
from throwing import Throw, shoot

import sandbox
from sandbox.core.commands import Control, Tune

CASES, EDGES = reference_cases("trebuchet"), reference_cases("trebuchet_edges")
DEFAULT = CASES["virtualtrebuchet_default"]
SCENE = sandbox.load_scene("trebuchet")

EDGE_WARNINGS = {
    "slack_sling": {"slack_sling"},
    "never_lifts_off": {"no_useful_launch", "slack_sling"},
    "arm_heavier_than_weight": {"cannot_lift_arm"},
    "rehits_ground": {"projectile_hits_ground", "slack_sling", "no_release"},
    "never_reaches_release_angle": {"no_release"},
    "throws_backward": {"backward_throw"},
    "lifted_at_t0": {"no_pin_angle"},
    "lands_behind_pivot": {"short_throw"},
    "weight_hits_ground": {"weight_hits_ground", "weight_below_ground", "slack_sling"},
}
# The rigid-rod model holds until the first of these.
BREAKDOWNS = {"t_slack": "slack", "t_weight_hits_ground": "weight_strike", "t_rehits_ground": "touchdown"}


@pytest.mark.parametrize("name", CASES)
def test_reference_throws(name):
    throw = shoot(CASES[name]["params"])
    results = throw.results
    for result, expected in CASES[name]["results"].items():
        assert results[result] == approx(expected, rel=1e-6), result
    assert results["launch_angle"] == approx(CASES[name]["params"]["release_angle"], abs=1e-9)
    assert throw.kinds == ["trigger", "liftoff", "release", "apex", "landing"]
    assert not throw.warnings
    throw.assert_sound()


@pytest.mark.parametrize("name", CASES | EDGES)
def test_cocked_pose_is_held_until_the_trigger(name):
    case = (CASES | EDGES)[name]
    throw = Throw(case["params"]).wait(0.05)
    assert {angle: throw.now[angle] for angle in case["cocked"]} == approx(case["cocked"], abs=1e-9)
    assert not throw.events


def test_efficiencies_and_virtualtrebuchets_own_figures():
    results = shoot(DEFAULT["params"]).results
    assert (results["energy_efficiency"], results["range_efficiency"]) == approx((0.3671, 0.1762), abs=5e-5)
    results = shoot(SCENE.preset_setup("virtualtrebuchet").params).results
    assert results["range"] == approx(86.24, rel=0.005)
    assert results["release_speed"] == approx(39.88, abs=0.005)
    assert results["energy_efficiency"] == approx(0.367, abs=5e-4)
    assert shoot().results["range"] == approx(DEFAULT["results"]["range"], rel=0.002)


@pytest.mark.parametrize("name", EDGES)
def test_edge_cases_end_with_the_right_warnings(name):
    throw = shoot(EDGES[name]["params"])
    assert throw.warnings == EDGE_WARNINGS.get(name, set())
    throw.assert_sound()
    rigid = EDGES[name]["rigid_rod_model"]
    breakdowns = BREAKDOWNS.keys() & rigid.keys()
    if name == "arm_heavier_than_weight":
        assert throw.wait(1).history["kinetic"].max() < 1e-20
    elif breakdowns:
        (first,) = breakdowns
        assert throw.time_of(BREAKDOWNS[first]) == approx(rigid[first], abs=1e-5)
    else:
        assert {result: throw.results[result] for result in rigid} == approx(rigid, abs=1e-5)
    assert (throw.results["range"] is None) == bool(throw.warnings & {"no_release", "cannot_lift_arm"})


def test_a_rope_that_snaps_taut_throws_the_reference_range():
    assert shoot(EDGES["slack_sling"]["params"]).results["range"] == approx(5.947, abs=5e-4)


@pytest.mark.parametrize("name", ["virtualtrebuchet_default", "lifted_at_t0", "singular_vertical_sling"])
def test_times_count_from_the_trigger(name):
    params = (CASES | EDGES)[name]["params"]
    late = Throw(params).wait(0.5).fire().finish()
    assert late.kinds[:2] == ["trigger", "liftoff"]
    assert late.results == approx(shoot(params).results, rel=1e-6, abs=1e-9)


@pytest.mark.parametrize("params", [{"fixed_weight": True}, {"projectile_mass": 4}])
def test_a_sling_that_bears_nothing_at_the_trigger_is_not_called_slack(params):
    assert "slack" not in shoot(params).kinds


@pytest.mark.parametrize(
    "params", [{"weight_mass": 8}, {"weight_mass": 9}, {"wind_speed": -20, "projectile_diameter": 0.3}]
)
def test_a_shot_that_falls_behind_or_within_reach_is_a_short_throw(params):
    throw = shoot(params)
    assert throw.results["range"] < throw.now["long_arm_length"] + throw.now["sling_length"]
    assert throw.warnings == {"short_throw"}


def test_a_shot_that_rises_by_a_hair_until_friction_takes_hold_has_not_hit_the_ground():
    arm = {"short_arm_length": 1.8, "long_arm_length": 11, "arm_mass": 150, "pivot_height": 13}
    weight = {"weight_length": 3.5, "weight_mass": 7200, "weight_inertia": 2800}
    throw = shoot(arm | weight | {"sling_length": 5.8, "projectile_mass": 40, "axle_friction": 0.23})
    history = throw.history
    assert history["projectile_y"][history["t"] <= throw.time_of("touchdown")].max() < -13 + 1e-4
    assert throw.warnings == {"no_pin_angle"}


@pytest.mark.parametrize("name", SCENE.presets)
def test_presets_throw_well(name):
    throw = Throw({**SCENE.preset_setup(name).params, "castle": "none"}).fire()
    if name == "by_hand":
        throw.wait(0.7).fire()
    assert throw.finish().results["range"] > 20 * throw.now["long_arm_length"]
    assert not throw.warnings
    assert SCENE.presets[name].note
    throw.assert_sound()


@pytest.mark.parametrize(
    ("kind", "mass", "diameter"),
    [("golf_ball", 0.04593, 0.04267), ("baseball", 0.149, 0.076), ("pumpkin", 4, 0.35), ("cow", 750, 2)],
)
def test_mass_and_size_follow_the_projectile_until_set(kind, mass, diameter):
    throw = Throw().apply(Tune({"projectile": kind}))
    assert (throw.now["projectile_mass"], throw.now["projectile_diameter"]) == (mass, diameter)
    throw.apply(Tune({"projectile_mass": 1})).apply(Tune({"projectile": kind}))
    assert (throw.now["projectile_mass"], throw.now["projectile_diameter"]) == (1, diameter)


def test_a_pin_at_the_reported_angle_repeats_the_throw():
    by_velocity = shoot().results
    by_pin = shoot({"release_mode": "pin", "pin_angle": by_velocity["release_pin_angle"], "release_angle": 0})
    assert by_pin.results == approx(by_velocity, rel=1e-7)


def test_a_throw_that_no_pin_gives_has_a_warning():
    design = {"pivot_height": 2, "sling_length": 1.2}
    throw = shoot(design)
    by_pin = shoot(design | {"release_mode": "pin", "pin_angle": throw.results["release_pin_angle"]})
    assert (throw.results["range"], by_pin.results["range"]) == approx((41.8, 12.3), abs=0.05)
    assert (throw.warnings, by_pin.warnings) == ({"no_pin_angle"}, set())
    assert throw.kinds.count("fold") == 1
    by_key = Throw(design | {"release_mode": "key"}).fire().wait(0.83).fire().finish()
    assert by_key.results["release_pin_angle"] is None


SNAPPING = {
    "short_arm_length": "2.5 ft", "long_arm_length": "4.8 ft", "sling_length": "5.2 ft",
    "weight_mass": "160 lb", "weight_inertia": 0.042,
    "projectile_mass": "4 lb", "projectile_diameter": "6 in",
}  # fmt: skip


@pytest.mark.parametrize(
    "release", [{}, {"release_angle": "64.2 deg"}, {"release_mode": "pin", "pin_angle": "70 deg"}], ids=str
)
def test_a_snap_that_passes_the_release_lets_go(release):
    """The snap turns the shot from 64° to below 45°. The other angles go by while the sling is slack."""
    throw = shoot(SNAPPING | release)
    assert throw.time_of("release") == throw.time_of("snap")
    assert throw.results["range"] == approx(59, abs=0.5)
    throw.assert_sound()


def test_the_machine_swings_freely_until_the_round_ends():
    throw = shoot()
    history = throw.history
    flying = (history["t"] > throw.time_of("release")) & (history["t"] < throw.time_of("landing"))
    shot_potential = 9.81 * history["projectile_mass"] * history["projectile_y"]
    machine = (history["machine_energy"] + history["potential"] - shot_potential)[flying]
    assert np.ptp(machine) < 1e-6
    assert history["axle_load"][flying].max() == approx(3368, rel=0.005)


def test_the_key_lets_go_at_once_and_only_the_key():
    throw = Throw({"release_mode": "key"}).fire().wait(0.75)
    before = throw.now
    results = throw.fire().finish().results
    assert (results["release_time"], results["release_speed"]) == approx((0.75, before["speed"]))
    assert shoot({"release_mode": "key"}).warnings == {"key_not_pressed"}


def test_letting_go_while_the_shot_slides_is_no_launch():
    throw = Throw({"release_mode": "key"}).fire().wait(0.1).fire().finish()
    assert "no_useful_launch" in throw.warnings
    throw.assert_sound()


@pytest.mark.parametrize(
    "params", [{}, {"weight_length": 0}, {"wheels": True}, {"axle_friction": 0.3}], ids=str
)
def test_the_machine_settles_upright(params):
    throw = shoot(params).wait(20)
    assert throw.now["kinetic"] < 1e-3 * throw.history["kinetic"].max()
    assert math.cos(throw.now["arm_angle"]) > 0.999
    throw.assert_sound()


@pytest.mark.parametrize("name", [name for name, each in SCENE.parameters.items() if each.slider])
def test_either_end_of_a_slider_gives_a_sound_round(name):
    needs = {
        "pin_angle": {"release_mode": "pin"},
        "frame_mass": {"wheels": True},
        "axle_radius": {"axle_friction": 0.6},
        "hinge_radius": {"hinge_friction": 0.6},
        "cocking_angle": {"pivot_height": 2.1},
    }
    for end in SCENE.parameters[name].slider:
        throw = shoot({name: end} | needs.get(name, {}))
        assert throw.results["range"] is not None or throw.warnings
        throw.assert_sound()


@pytest.mark.parametrize("hanger", [0, 0.05, 0.6])
def test_the_short_end_of_the_arm_stops_at_the_ground(hanger):
    throw = shoot({"short_arm_length": 1, "pivot_height": 0.9, "weight_length": hanger}).wait(2)
    assert {"weight_hits_ground", "weight_below_ground"} <= throw.warnings
    assert ("tip_hits_ground" in throw.warnings) == (hanger == 0.05)
    throw.assert_sound()


def test_a_shot_that_barely_lifts_and_creeps_back_to_the_ground_is_followed():
    lengths = {"short_arm_length": 1, "long_arm_length": 2.25, "sling_length": 2, "weight_length": 0.65}
    masses = {"arm_mass": 1, "weight_mass": 130, "projectile_mass": 2.01}
    balance = {"arm_inertia": 10.15, "arm_cg": 0.75, "weight_inertia": 0}
    shoot(lengths | masses | balance | {"pivot_height": 3, "axle_friction": 0.3}).assert_sound()


def test_a_machine_that_never_moves_has_no_peak_load():
    """Zero would be false, as the axle bears the weight all the same."""
    assert shoot({"weight_mass": 1}).results["peak_axle_load"] is None


def test_a_round_ends_without_gravity():
    assert Throw({"gravity": 0}).fire().finish(within=1).warnings == {"no_gravity"}
    adrift = Throw().fire().wait(1).apply(Tune({"gravity": 0})).finish(within=300)
    assert adrift.warnings == {"never_lands"}
    assert adrift.results["range"] is None


@pytest.mark.parametrize(
    ("params", "advice"),
    [
        ({"weight_length": 2}, "shorten weight_length"),
        ({"axle_friction": 1, "axle_radius": 1}, "axle_radius"),
    ],
)
def test_a_machine_that_cannot_be_built_is_refused(params, advice):
    with pytest.raises(sandbox.InputError, match=advice):
        Throw(params)


def test_dimensions_changed_in_mid_throw_apply_from_the_next_shot():
    changes = {"sling_length": 1.5, "weight_mass": 80, "wheels": True, "projectile": "golf_ball"}
    throw = Throw().fire().wait(0.4).apply(Tune(changes)).finish()
    assert throw.results == approx(shoot().results, rel=1e-9)
    assert throw.fire().fire().finish().results == approx(shoot(changes).results, rel=1e-6)


@pytest.mark.parametrize("part", ["frame", "arm", "weight", "shot"])
@pytest.mark.parametrize("params", [{"wheels": True, "axle_friction": 0.2}, {"weight_mass": 2}], ids=str)
def test_the_hand_can_haul_on_the_machine_after_the_throw(part, params):
    throw = shoot(params)
    results = throw.results
    grip = [each.name for each in SCENE.grips].index(part) + 1
    throw.apply(Control({"@grip": grip, "@grip_y": 1.2 if part == "arm" else 0}))
    for x, y in np.random.default_rng(3).uniform(-5, 5, (8, 2)):
        throw.apply(Control({"hand_x": x, "hand_y": y})).wait(0.3)
    throw.apply(Control({"@grip": 0})).wait(1).assert_sound()
    assert throw.results == results
