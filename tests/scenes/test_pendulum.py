import numpy as np
import pytest
from laboratory import accelerations, begin, begin_preset, each_case, hold, play, worst_miss
from scipy.special import ellipk

from sandbox.core.commands import Act, Press


@each_case("pendulum")
def test_reference(case):
    session = begin("pendulum", case["params"], case["start"])
    if "hand" in case:
        hold(session, "anchor", (case["hand"]["x"], case["hand"]["y"]))
    assert worst_miss(session, case) < 1e-6


@pytest.mark.parametrize("seed", range(10))
def test_accelerations_match_the_closed_form(seed):
    random = np.random.default_rng(seed)
    names = "length mass gravity damping anchor_damping hand_stiffness drive_amplitude drive_frequency"
    length, mass, g, damping, drag, band, amplitude, frequency = given = random.uniform(0.3, 5, 8).tolist()
    session = begin(
        "pendulum", dict(zip(names.split(), given, strict=True)), {"theta": random.uniform(-3, 3)}
    )
    mouse = random.uniform(-2, 2, 2).tolist()
    hold(session, "anchor", mouse)
    now = play(session, 0.5).at(-1)
    ax = -drag * now["anchor_x_dot"] + band * (mouse[0] - now["anchor_x"])
    ay = -drag * now["anchor_y_dot"] + band * (mouse[1] - now["anchor_y"]) + amplitude * np.sin(frequency / 2)
    swing = -(ax * np.cos(now["theta"]) + (ay + g) * np.sin(now["theta"])) / length
    swing -= damping * now["theta_dot"] / (mass * length**2)
    assert accelerations(session) == pytest.approx([swing, ax, ay], rel=1e-11)


def test_tension_at_the_bottom_of_a_swing_from_the_side_is_three_weights():
    run = play(begin("pendulum", {"damping": 0, "mass": 2}, {"theta": np.pi / 2}), 2)
    assert run["result:peak_tension"][-1] == pytest.approx(3 * 2 * 9.8, rel=1e-6)


def test_kapitza_stands_only_while_it_is_shaken():
    assert np.abs(play(begin_preset("pendulum", "kapitza"), 30)["theta"] - np.pi).max() < np.pi / 6
    unshaken = begin_preset("pendulum", "kapitza", {"drive_amplitude": 0})
    assert play(unshaken, 5)["theta"].min() < 0


@pytest.mark.parametrize("wait", [0, 0.3, 1.05])
def test_the_button_stands_it_up_in_place_and_space_lets_it_fall(wait):
    session = begin("pendulum")
    play(session, wait)
    session.apply(Press("Stand it up"))
    run = play(session, 10)
    assert np.abs(run["theta"] - np.pi).max() < 0.6
    assert np.abs(run["anchor_y"]).max() < 0.4
    session.apply(Act())
    assert np.abs(play(session, 5)["theta"] - np.pi).max() > 2


def test_parametric_resonance_grows_only_at_twice_the_natural_frequency():
    assert np.abs(play(begin_preset("pendulum", "parametric"), 20)["theta"]).max() > 1
    detuned = begin_preset("pendulum", "parametric", {"drive_frequency": 9})
    assert np.abs(play(detuned, 20)["theta"]).max() < 0.05


def test_a_swing_from_near_the_top_takes_the_elliptic_integral():
    run = play(begin_preset("pendulum", "near_the_top"), 2)
    slower = ellipk(np.sin(np.radians(175 / 2)) ** 2) / (np.pi / 2)
    assert 2.8 < slower < 3
    quarter = np.interp(0, -run["theta"], run["t"])
    assert quarter == pytest.approx(slower * np.pi / 2 / np.sqrt(9.8), rel=1e-6)


def test_chaos_tumbles_both_ways_and_keeps_diverging():
    session = begin_preset("pendulum", "chaos")
    for _ in range(2):  # the second time shows that it is no passing phase
        twin = begin_preset("pendulum", "chaos")
        twin.state = session.state.copy()
        twin.scene.model.fields(twin.state)["theta"] += 1e-6
        theta = play(session, 40)["theta"]
        assert np.abs(theta - play(twin, 40)["theta"]).max() > 1
        assert (theta - np.minimum.accumulate(theta)).max() > 3 * np.pi
        assert (np.maximum.accumulate(theta) - theta).max() > 3 * np.pi
