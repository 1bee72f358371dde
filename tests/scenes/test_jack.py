"""The jack's motion: against the references, against closed forms, and under abuse."""

import math
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from laboratory import by_scipy, each_case

from benchmarks.jack import deepest_penetration, shake
from sandbox import InputError
from sandbox.core.commands import Control, Place, Tune
from sandbox.core.parameters import Setup, Solver
from sandbox.play.session import Session
from scenes.jack import scene
from scenes.jack.twin import COORDINATES, RATES

G = 9.81
LYING = 1 - 0.08 - 0.34 / math.sqrt(2)  # how far below the box's centre the jack is, on two tips
FIXED_BOX = {"tether": 0, "box_mass": 1e5, "box_inertia": 1e9, "jack_mass": 0.001}


def begin(params=None, **start):
    return Session(scene, Setup(params or {}, start))


def play(session, seconds):
    """The numbers at every tick, and the events."""
    states, events = [session.state], []
    for _ in range(round(240 * seconds)):
        events += session.step()
        states.append(session.state)
    return scene.model.read_many(np.column_stack(states)), events


def assert_same_impact(event, expected, tolerance):
    assert (event.data["wall"], event.data["prong"]) == (expected["wall"], expected["prong"])
    for key in ("impulse", "velocities_after"):
        assert event.data[key] == pytest.approx(expected[key], rel=tolerance, abs=tolerance)
    assert event.data["crosscheck_error"] < 1e-9


@each_case("jack_impacts")
def test_reference_impact(case):
    event = begin(case["params"], **case["start"]).step()[0]
    assert event.t < 1e-9
    assert_same_impact(event, case, 1e-9)


@each_case("jack_runs")
def test_reference_run(case):
    _, events = play(begin(case["params"], **case["start"]), case["impacts"][-1]["t"] + 0.01)
    for event, expected in zip(events, case["impacts"], strict=True):
        assert event.t == pytest.approx(expected["t"], abs=1e-6)
        assert_same_impact(event, expected, 1e-6)


@pytest.mark.parametrize(("overlap", "impacts"), [(1e-9, 1), (-1e-9, 0)])
def test_a_graze_of_a_nanometre_is_told_from_a_miss(overlap, impacts):
    params = {"gravity": 0, "tether": 0, "restitution": 1, "friction": 0}
    session = begin(params, jack_y=-(1 - 0.42 + overlap), jack_angle=-0.3, jack_angle_dot=7)
    assert len(play(session, 0.1)[1]) == impacts


def test_a_flat_landing_is_one_impact_on_two_tips():
    [event] = play(begin(FIXED_BOX, jack_angle=math.pi / 4), 0.5)[1]
    assert event.data["contacts"] == 2
    assert event.t == pytest.approx(math.sqrt(2 * LYING / G), abs=1e-9)
    assert event.data["velocities_after"][3:] == pytest.approx([0, 0.7 * G * event.t, 0], abs=1e-6)


@pytest.mark.parametrize("degrees", [21, 22.5])
def test_friction_holds_up_to_its_angle(degrees):
    slope = math.radians(degrees)
    start = {"jack_x": LYING * math.sin(slope), "jack_y": -LYING * math.cos(slope)}
    session = begin(FIXED_BOX | {"friction": 0.4}, box_angle=slope, jack_angle=slope + math.pi / 4, **start)
    run, _ = play(session, 1)
    slid = np.linalg.norm(run.points("jack")[-1] - run.points("jack")[0])
    assert slid == pytest.approx(max(0, G * (math.sin(slope) - 0.4 * math.cos(slope)) / 2), abs=1e-6)


def test_it_chatters_to_rest_lies_still_and_lifts_off_again():
    session = begin()
    play(session, 12)
    run, events = play(session, 1)
    assert not events
    assert max(np.ptp(run[name]) for name in COORDINATES) < 1e-9
    assert max(np.abs(run[name]).max() for name in RATES) < 1e-9
    session.apply(Control({"push_y": -1}))
    run, _ = play(session, 0.1)
    assert run["jack_y_dot"][-1] == pytest.approx(-G * 0.1, abs=1e-6)


def test_what_settling_loses_is_drift_and_not_heat():
    params = FIXED_BOX | {"gravity": 0, "friction": 0}
    run, events = play(begin(params, jack_y=-0.579, jack_angle=0, jack_y_dot=-0.008), 0.2)
    assert not events
    assert run["dissipated"][-1] == 0
    assert run["drift"][-1] == pytest.approx(-0.001 * 0.008**2 / 2, rel=1e-6)


@pytest.mark.parametrize("spin", [12, 30])
def test_riding_round_in_a_spinning_box_makes_no_impacts(spin):
    params = FIXED_BOX | {"gravity": 0, "friction": 1}
    start = {"box_angle_dot": spin, "jack_angle_dot": spin, "jack_x_dot": spin * LYING}
    run, events = play(begin(params, jack_y=-LYING, jack_angle=math.pi / 4, **start), 0.25)
    assert not events
    assert np.hypot(run["jack_x_dot"], run["jack_y_dot"]) == pytest.approx(spin * LYING, rel=1e-6)
    assert deepest_penetration(run) < 1e-9


@pytest.mark.parametrize(("seed", "strength"), [(1, 10), (3, 200), (4, 500), (5, 500)])
def test_violent_shaking_loses_nothing(seed, strength):
    shaken = shake(seed, 2, strength)
    assert shaken.peak > strength
    assert shaken.penetration < 1e-6
    assert shaken.end["impacts_checked"] > 10
    assert shaken.end["crosscheck_max_error"] < 1e-6


def test_every_impact_of_a_crowded_tick_is_located():
    params = FIXED_BOX | {"restitution": 1, "friction": 0, "gravity": 0}
    run, events = play(begin(params, jack_x_dot=2e4, jack_angle=0), 1 / 240)
    crossing = 2 * (1 - 0.42) / 2e4
    assert [event.t for event in events] == pytest.approx(
        np.arange(crossing / 2, 1 / 240, crossing), rel=1e-6
    )
    assert deepest_penetration(run) < 1e-9


def assert_follows(run, name, slope, start):
    """Within 1e-7 m of SciPy's solution of x'' = slope(t, x, x'), with the ledger balanced."""
    expected = by_scipy(lambda t, y: (y[1], slope(t, *y)), start, run["t"])[0]
    assert np.abs(run[name] - expected).max() < 1e-7
    assert np.abs(run["drift"]).max() < 1e-8 * run["kinetic"].max()


def test_the_tether_is_exact():
    run, _ = play(begin({"gravity": 0}, box_x=0.3), 2)
    assert_follows(run, "box_x", lambda t, x, v: -25 * x - 7 * v, (0.3, 0))


def test_the_motor_is_exact():
    run, events = play(begin({"gravity": 0, "shake_amplitude": 2, "shake_frequency": 40}), 1)
    assert not events
    assert_follows(run, "box_x", lambda t, x, v: 25 * (2 * math.sin(40 * t) - x) - 7 * v, (0, 0))


def test_the_hand_is_exact():
    def pull(t, x, v):
        wanted = 18**2 * (0.3 - x) - 2 * 0.7 * 18 * v
        return wanted / math.hypot(1, wanted / 400)

    session = begin({"gravity": 0, "tether": 0})
    hold(session, (1, 0, 0), 0.3, 0)
    assert_follows(play(session, 1)[0], "box_x", pull, (0, 0))


@pytest.mark.parametrize("friction", [0, 1])
def test_the_tether_is_exact_while_the_box_carries_the_jack(friction):
    run, events = play(
        begin({"friction": friction}, box_y=0.1, jack_y=0.1 - LYING, jack_angle=math.pi / 4), 1
    )
    assert not events
    assert_follows(run, "box_y", lambda t, y, v: (8 * (-25 * y - 7 * v) - G) / 9, (0.1, 0))
    floor = sum(run[f"contact{i}.normal_force"] for i in range(16))
    assert floor == pytest.approx(run["jack_y_ddot"] + G, abs=1e-9)


def test_the_ledger_shows_the_error_of_a_coarse_solver():
    def errors(tolerance):
        params = {"gravity": 0, "tether": 25, "shake_amplitude": 2, "shake_frequency": 200}
        run, _ = play(Session(scene, Setup(params, {}, Solver(tolerance=tolerance))), 0.1)
        return np.abs(run["drift"]).max() / run["kinetic"].max()

    assert errors(1e-2) > 1e-7
    assert errors(1e-12) < 1e-10


def test_a_graze_is_found_while_the_tether_pulls():
    """The box overshoots its home by a known amount, and its wall just reaches a tip, or just fails to."""
    pace = math.sqrt(25 - 3.5**2)
    overshoot = 0.3 * math.exp(-3.5 * math.pi / pace)
    for overlap, impacts in ((1e-8, 1), (-1e-8, 0)):
        params = {"gravity": 0, "restitution": 1, "friction": 0}
        session = begin(params, box_x=0.3, jack_x=1 - 0.42 - overshoot + overlap, jack_angle=0)
        assert len(play(session, 1)[1]) == impacts


@pytest.mark.parametrize("name", scene.presets)
def test_presets_rattle_and_stay_in_view(name):
    run, events = play(Session(scene, scene.preset_setup(name)), 4)
    assert len(events) > 4
    assert np.abs(run.points("box")).max() < run["box_side"][0] / 4


@pytest.mark.parametrize(
    ("keys", "name", "least"),
    [({"push_x": 1}, "box_x", 0.8), ({"push_y": 1}, "box_y", 0.8), ({"twist": 1}, "box_angle", 2)],
)
def test_keys_move_the_box_and_the_tether_brings_it_home_and_level(keys, name, least):
    session = begin({"gravity": 0})
    session.apply(Control(keys))
    assert play(session, 1)[0][name][-1] > least
    session.apply(Control(dict.fromkeys(keys, 0)))
    end = play(session, 3)[0].at(-1)
    assert [*end.point("box"), math.sin(2 * end["box_angle"])] == pytest.approx([0, 0, 0], abs=0.05)


def test_space_throws_the_jack_against_every_wall():
    session = begin()
    session.apply(Control({"action": 1}))
    assert {event.data["wall"] for event in play(session, 4)[1]} == {1, 2, 3, 4}


GRIPS = pytest.mark.parametrize("grip", [(1, 0, 0), (1, 1, 1), (2, 0, 0), (2, 0.3, 0.1)])


def hold(session, grip, x, y):
    session.apply(Control(dict(zip(("@grip", "@grip_x", "@grip_y"), grip, strict=True), hand_x=x, hand_y=y)))


@GRIPS
def test_the_hand_brings_what_it_holds(grip):
    session = begin()
    hold(session, grip, 0.3, 0.2)
    assert math.dist(play(session, 1.5)[0].points("grip")[-1], (0.3, 0.2)) < 0.2


@GRIPS
@pytest.mark.parametrize("is_paused", [False, True])
def test_a_pointer_that_jumps_drags_nothing_through_a_wall(grip, is_paused):
    session = begin()
    for x, y in ((6, 3), (-40, 25), (40, -25)):
        hold(session, grip, x, y)
        distance = math.dist(session.read().point("grip"), (x, y))
        if is_paused:
            session.apply(Place())
        run, _ = play(session, 0 if is_paused else 0.3)
        assert deepest_penetration(run) < 1e-6
        assert math.dist(run.points("grip")[-1], (x, y)) < distance


@pytest.mark.parametrize("change", [{"box_side": 1}, {"box_side": 0.841}, {"prong_length": 1.9}])
def test_less_room_pushes_the_jack_inside_and_does_not_trap_it(change):
    session = begin({"box_side": 4, "friction": 1}, jack_x=1.4, jack_y=-1.3, box_angle=0.1)
    session.apply(Tune(change))
    assert session.read()["drift"] == pytest.approx(0, abs=1e-9)
    session.apply(Control({"action": 1}))
    run, events = play(session, 0.7)
    assert deepest_penetration(run) < 1e-6
    assert len({event.data["wall"] for event in events}) > 2


def pinned(spin):
    """A jack that is flung into a corner of a spinning box."""
    riding = {"jack_x": 0.55, "jack_y": 0.55, "jack_x_dot": -spin * 0.55, "jack_y_dot": spin * 0.55}
    return begin({"tether": 0, "gravity": 0, "restitution": 0.2}, box_angle_dot=spin, **riding)


def test_a_jack_pinned_in_a_fast_spinning_box_keeps_its_energy():
    run, _ = play(pinned(80), 0.5)
    assert np.ptp(run["drift"][60:]) < 1e-7 * run["kinetic"][-1]
    assert not scene.schema.warnings_in(run.at(-1))


@pytest.mark.parametrize(
    ("spin", "lost", "is_warned"), [(80, 0.02, True), (80, 0.005, False), (3, 0.02, False)]
)
def test_energy_that_goes_missing_in_a_fast_spinning_box_is_warned_of(spin, lost, is_warned):
    start = pinned(spin).read()
    short = scene.what_if(start, {"work": lost * start["kinetic"]})
    assert ("spins_too_fast" in scene.schema.warnings_in(short)) == is_warned


def test_refusals_give_the_reason():
    with pytest.raises(InputError, match="too big"):
        begin({"prong_length": 0.95})
    with pytest.raises(InputError, match=r"inside a wall \(wall 2, prong 2\)"):
        begin(jack_x=0.65)
    session = begin()
    with pytest.raises(InputError, match="too big"):
        session.apply(Tune({"box_side": 0.8}))
    assert session.read()["box_side"] == 2


@pytest.mark.parametrize("end", [0, 1])
@pytest.mark.parametrize("name", scene.parameters)
def test_every_slider_at_either_end_gives_finite_motion(name, end):
    session = begin({name: scene.parameters[name].slider[end]})
    session.apply(Control({"action": 1, "twist": 1}))
    run, _ = play(session, 0.75)
    assert np.isfinite(run["drift"]).all()
    assert deepest_penetration(run) < 1e-6
    assert not scene.schema.warnings_in(run.at(-1))


def test_the_bits_do_not_depend_on_the_processors_blas():
    """OpenBLAS picks its kernels by the processor. The oldest have no fused multiply-add."""
    code = "from benchmarks.jack import shake; print(shake(1, 1, 10).end.array.tobytes().hex())"
    oldest = os.environ | {"OPENBLAS_CORETYPE": "Prescott"}
    theirs = subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[2], env=oldest)
    ours = shake(1, 1, 10).end
    assert ours["impacts"] > 5
    assert theirs.decode().strip() == ours.array.tobytes().hex()
