"""A builder's figures against an independent solution: limits, loads, margins, the finger and the losses."""

import json
import math
import statistics

import numpy as np
import pytest
from laboratory import ROOT
from pytest import approx
from throwing import shoot
from trebuchet_by_hand import ByHand

import sandbox

TEN_FOOT = ROOT / "tests" / "cases" / "ten_foot_trebuchet.toml"
INCH, FOOT, POUND_FORCE = 0.0254, 0.3048, 4.4482216152605


def ten_foot(**params):
    return sandbox.run(TEN_FOOT, params=params)


def sizes(loads):
    """The highest force on the axle and on the hinge, and the highest moment."""
    return np.hypot(*loads[:, :2].T).max(), np.hypot(*loads[:, 2:4].T).max(), abs(loads[:, 4]).max()


def loads_in(run, when):
    return [run.results[f"{when}_{name}"] for name in ("axle_load", "hinge_load", "arm_moment")]


def test_the_loads_of_a_shot_and_of_a_dry_fire():
    shot, dry = ten_foot(check_strength=True), ten_foot(check_strength=True, dry_fire=True)
    assert loads_in(shot, "peak") == approx(sizes(ByHand(shot.params).throw().loads), rel=2e-3)
    by_hand = ByHand(dry.params | {"projectile_mass": 1e-3}).throw()
    assert loads_in(dry, "peak") == approx(sizes(by_hand.loads), rel=2e-3)
    in_pounds = np.array([POUND_FORCE, POUND_FORCE, FOOT * POUND_FORCE])
    assert loads_in(shot, "peak") / in_pounds == approx([2262, 2331, 645], abs=0.5)
    assert (loads_in(dry, "peak") / in_pounds)[::2] == approx([4565, 854], abs=0.5)


def test_the_margins_cover_the_swing_after_the_release():
    built = {"arm_depth": "5.5 in", "arm_width": "1.5 in", "axle_span": "10 in", "base_length": "8 ft"}
    run = ten_foot(check_strength=True, sling_length="40 in", release_angle="75 deg", **built)
    p, results = run.params, run.results
    by_hand = ByHand(p).throw(results["flight_time"])
    loads = np.vstack([by_hand.loads, by_hand.later])
    axle, _, moment = worst = sizes(loads)
    assert loads_in(run, "worst") == approx(worst, rel=2e-3)
    assert results["worst_axle_load"] > 1.05 * results["peak_axle_load"]

    assert results["axle_stress"] == approx(axle * 10 * INCH / 4 / (math.pi * INCH**3 / 32), rel=2e-3)
    assert results["axle_margin"] == approx(250e6 / results["axle_stress"])
    bending = moment * 2.75 * INCH / (1.5 * (5.5**3 - 1) * INCH**4 / 12)
    assert bending < results["arm_stress"] < 1.002 * (bending + worst[1] / (1.5 * 4.5 * INCH**2))
    # The least weight of frame that keeps the moment about either foot from changing sign.
    needed = (abs(loads[:, 0]) * 58.5 / 48 - loads[:, 1]).max()
    assert results["hold_down_force"] == approx(needed, rel=5e-3)
    held = sandbox.run("trebuchet", params=p | {"frame_mass": results["hold_down_force"] / p["gravity"]})
    assert held.results["tipping_margin"] == approx(1, rel=1e-4)


def test_a_batch_gives_the_same_margins_and_strength_changes_no_throw():
    plain, checked = ten_foot(), ten_foot(check_strength=True)
    assert "axle_margin" not in plain.results and not plain.warnings
    assert set(checked.warnings) == {"axle_overloaded", "frame_tips"}
    assert checked.results["range"] == approx(plain.results["range"], rel=1e-9)
    batch = sandbox.run_batch(TEN_FOOT, {"sling_length": [68 * INCH]}, params={"check_strength": True})
    for name in ("arm_margin", "axle_margin", "hinge_margin", "tipping_margin"):
        assert batch[name][0] == approx(checked.results[name], rel=1e-3)


@pytest.fixture(scope="module")
def lossless():
    return ten_foot(axle_friction=0).results["range"]


@pytest.mark.parametrize(
    ("loss", "error"),  # of the range that is lost
    [
        ({"axle_friction": 0.2}, 1e-4),
        ({"hinge_friction": 0.2}, 1e-4),
        ({"pouch_mass": 0.05}, 1e-4),
        ({"swing_drag": True, "wind_speed": 0}, 2e-3),  # two strips against twelve
        ({"cord_mass": 0.04}, 1e-4),
        ({"typical_losses": True, "axle_friction": 0.2}, 1e-3),
    ],
)
def test_each_loss(lossless, loss, error):
    run = ten_foot(**{"axle_friction": 0} | loss)
    expected = ByHand(
        run.params | {"swing_drag": run.params["swing_drag"] or "typical_losses" in loss}
    ).throw()
    assert expected.range < 0.997 * lossless
    assert lossless - run.results["range"] == approx(lossless - expected.range, rel=error)
    assert abs(run["drift"]).max() < 1e-7 * run["kinetic"].max()


def test_the_finger_is_not_bent_to_the_pin_angle():
    results = ten_foot().results
    pin = results["release_pin_angle"]
    # On the point of sliding, the pull along the finger is the friction of the pull across it.
    between = pin + results["finger_angle"]
    assert math.cos(between) == approx(0.15 * math.sin(between))
    wrong = ten_foot(release_mode="pin", pin_angle=math.pi / 2 - pin, finger_friction=0).results
    assert wrong["finger_angle"] == approx(pin)
    assert [results["range"] / FOOT, wrong["range"] / FOOT] == approx([428, 228], rel=0.01)


def test_a_builders_sizes():
    run = ten_foot(weight_size="12 in", arm_from_timber=True, arm_depth="3.5 in", arm_width="1.5 in")
    assert run.results["overall_height"] == approx(10 * FOOT)
    assert run.results["weight_clearance"] == approx(4 * INCH)
    assert run.results["timber_mass"] == approx(540 * 80 * 3.5 * 1.5 * INCH**3)
    assert run.results["range"] == approx(ten_foot(arm_mass=run.results["timber_mass"]).results["range"])
    assert "weight_scrapes_ground" in ten_foot(weight_size="21 in").warnings


def test_a_propped_weight_starts_out_and_higher():
    throw = shoot({"prop_angle": "60 deg", "cocking_angle": "30 deg"})
    start = throw.history.at(0)
    (x, y), (hinge_x, hinge_y) = start.point("weight"), start.point("hinge")
    assert math.atan2(x - hinge_x, hinge_y - y) == approx(math.radians(60))
    assert math.atan2(hinge_y, hinge_x) == approx(math.radians(30))
    assert "prop_drops" in throw.kinds
    throw.assert_sound()


def test_the_figures_of_real_throws_are_as_the_manual_gives_them():
    machines = json.loads((ROOT / "tests" / "reference" / "real_throws.json").read_text())["machines"]
    page, ratios = (ROOT / "docs" / "figures.md").read_text(encoding="utf-8"), []
    for machine in machines:
        params, real = machine["params"] | {"drag_model": "constant"}, machine["real_range"]
        ratios.append(real / shoot(params).results["range"])
        assert f"| {real:.3g} | {ratios[-1]:.2f} |" in page
    page = " ".join(page.split())
    assert f"from {min(ratios):.2f} to {max(ratios):.2f}" in page
    assert f"median of {statistics.median(ratios):.2f}" in page
    assert sum(ratio > 1.05 for ratio in ratios) == 4
