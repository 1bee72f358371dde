"""Machines where scenes go: runs, settings, sweeps, the instruments and the command line."""

import json
import math
import re

import numpy as np
import pytest
from laboratory import ROOT, hold, let_go
from scipy.special import ellipk

import sandbox
from sandbox import InputError, Machine
from sandbox.app.screens.play import playback
from sandbox.cli import main
from sandbox.core.commands import Act, Control, Place, Tune
from sandbox.machines.reading import parse_machine
from sandbox.play.cloud import Cloud
from sandbox.play.scene_request import SceneRequest

MANUAL = (ROOT / "docs" / "machines.md").read_text(encoding="utf-8")
G = 9.81

PENDULUM = (
    Machine(title="Pendulum")
    .add("point", "pivot", at=(0, 0), ground=True)
    .add("point", "tip", at=(1, 0))
    .add("weight", "bob", at="tip", mass=2)
    .add("rod", "rod", anchor_a="pivot", anchor_b="tip")
    .add("result", "fastest", measure="top_speed", of="bob")
    .add("result", "worst", measure="peak_load", of="rod")
)
SHOT = (
    Machine(floor=0, duration=2.5)
    .add("parameter", "aim", value="30 deg")
    .add("weight", "ball", at=(0, 1.1), radius=0.1, velocity=("10 * cos(aim)", "10 * sin(aim)"))
    .add("result", "range", measure="range", of="ball")
    .add("result", "apex", measure="height", of="ball")
)


def session_of(machine, **options):
    return SceneRequest(machine, **options).session()


def after(session, seconds):
    for _ in range(round(240 * seconds)):
        session.step()
    return session.read()


def shot_range(aim):
    up = 10 * np.sin(aim)
    return 10 * np.cos(aim) * (up + np.sqrt(up**2 + 2 * G)) / G


def test_the_python_in_the_manual(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1], names)
    assert names["run"]["arm_angle"].min() == pytest.approx(-math.pi, abs=1e-3)
    assert names["run"]["hinge_load"].max() == pytest.approx(2.5 * 2 * G, rel=2e-3)
    assert Machine.load("bar.machine").named["arm"].mass == pytest.approx(9 * 0.45359237)


def test_the_crank_in_the_manual_turns_while_its_key_is_down():
    session = session_of(parse_machine(re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]))
    assert after(session, 0.2)["crank_angle"] == pytest.approx(0, abs=1e-9)
    session.apply(Control({"push_x": 1}))
    now = after(session, 1)
    assert now["crank_angle_dot"] == pytest.approx(-3)
    assert abs(now["drift"]) < 1e-4 * abs(now["work"])


def test_a_pendulum_has_its_period_its_speed_and_its_tension():
    run = sandbox.run(PENDULUM, until=2)
    quarter = np.interp(0, -run["bob_x"][:200], run["t"][:200])
    assert quarter == pytest.approx(ellipk(0.5) / math.sqrt(G), abs=1e-6)
    assert run.results == pytest.approx({"fastest": math.sqrt(2 * G), "worst": 6 * G}, rel=1e-4)
    assert run["rod_tension"] == pytest.approx(-6 * G * run["bob_y"], abs=1e-6)


def test_results_are_found_between_ticks():
    assert sandbox.run(SHOT).results == pytest.approx(
        {"range": shot_range(math.pi / 6), "apex": 1.1 + 25 / (2 * G)}, abs=1e-6
    )


def test_any_number_can_be_set():
    run = sandbox.run(
        PENDULUM, until=1.5, params={"tip.x": "200 cm", "bob.mass": 5, "gravity": 4}, start={"bob_y_dot": -1}
    )
    assert run.results["fastest"] == pytest.approx(math.sqrt(1 + 2 * 4 * 2), rel=1e-4)
    assert run.params == {"gravity": 4, "tip.x": 2, "bob.mass": 5}


def test_a_strength_that_is_set_breaks_at_its_load():
    run = sandbox.run(PENDULUM, until=1, params={"rod.strength": 3 * G})
    (event,) = run.events
    assert (event.kind, event.data["speed"]) == ("break", pytest.approx(math.sqrt(G), rel=1e-5))
    assert "broken" in run.warnings


@pytest.mark.parametrize(("mass", "is_followed"), [(1e4, True), (1e8, False)])
def test_elastic_blows_that_come_too_fast_to_follow_raise_a_warning(mass, is_followed):
    elastic = {"restitution": 1, "friction": 0}
    machine = (
        Machine(gravity=(0, 0))
        .add("block", "wall", at=(-1, 0), size=(2, 4), fixed=True, **elastic)
        .add("weight", "light", at=(0.3, 0), radius=0.1, mass=1, **elastic)
        .add("weight", "heavy", at=(0.7, 0), radius=0.1, mass=mass, velocity=(-1, 0), **elastic)
    )
    run = sandbox.run(machine, until=1)
    assert (run.state["heavy_x_dot"] == pytest.approx(1, abs=1e-4)) == is_followed
    assert ("drifting" in run.warnings) != is_followed


@pytest.mark.parametrize("saved", [1, 0.2])
def test_a_wheel_is_said_to_be_stuck_at_just_the_heights_that_put_it_in_the_wall(saved):
    machine = (
        Machine(duration=0.1)
        .add("parameter", "height", value=saved)
        .add("block", "wall", at=(0, -1), size=(4, 2), fixed=True)
        .add("point", "axle", at=(0, "height"), ground=True)
        .add("wheel", "disc", at="axle", radius=0.5)
    )
    heights = [0.2, 0.4, 0.6, 1]
    expected = [height < 0.5 for height in heights]
    assert ["stuck" in sandbox.run(machine, params={"height": each}).warnings for each in heights] == expected
    assert sandbox.run_batch(machine, {"height": heights}).warnings["stuck"].tolist() == expected


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.3 + 0.2", 0.5),
        ("1-1/4", 0.75),
        ("-2^2+5", 1),
        ("-(1 + 2)", -3),
        ("2 * pi * 3", 6 * math.pi),
        ("3*pi/4", 0.75 * math.pi),
        ("-2,5", -2.5),
        ("3-1/2 in", 0.0889),
    ],
)
def test_a_formula_needs_no_name_in_it(text, value):
    machine = Machine().add("weight", "ball", at=(text, 0))
    assert sandbox.run(machine, until=0.01)["ball_x"][0] == pytest.approx(value)


def test_a_formula_follows_the_strength_of_gravity():
    machine = Machine().add("weight", "ball", at=(0, 0), velocity=(0, "sqrt(2 * gravity)"))
    machine = machine.add("result", "apex", measure="height", of="ball")
    assert sandbox.run(machine, until=0.5).results["apex"] == pytest.approx(1)
    assert sandbox.run_batch(machine, {"gravity": [1.6, 25]}, until=1.2)["apex"] == pytest.approx([1, 1])


@pytest.mark.parametrize("order", [("sun", "planet"), ("planet", "sun")])
@pytest.mark.parametrize("sun_at", ["hub", (0, 0)])
@pytest.mark.parametrize("planet_at", ["end", (0.3, 0)])
def test_a_planet_gear_finds_its_carrier_however_the_axles_are_given(planet_at, sun_at, order):
    machine = (
        Machine(gravity=(0, 0))
        .add("point", "hub", at=(0, 0), ground=True)
        .add("point", "end", at=(0.3, 0))
        .add("bar", "arm", ends=("hub", "end"), collides="nothing")
        .add("wheel", "sun", at=sun_at, radius=0.2, fixed=True, collides="nothing")
        .add("wheel", "planet", at=planet_at, radius=0.1)
        .add("gear", "mesh", a=order[0], b=order[1])
        .add("motor", "drive", at="hub", a="ground", b="arm", speed=1)
    )
    if planet_at != "end":
        machine = machine.add("pin", "axle", a="arm", b="planet", anchor=planet_at)
    assert sandbox.run(machine, until=0.1).state["planet_angle_dot"] == pytest.approx(1 + 0.2 / 0.1)


def test_a_sweep_moves_a_joint_and_gives_what_single_runs_do():
    lengths = np.array([0.5, 1, 1.5])
    batch = sandbox.run_batch(PENDULUM, {"tip.x": lengths}, until=1)
    assert batch["fastest"] == pytest.approx(np.sqrt(2 * G * lengths), rel=1e-4)
    assert batch["final_bob_x"][2] == sandbox.run(PENDULUM, until=1, params={"tip.x": 1.5}).state["bob_x"]


def test_the_optimiser_finds_the_best_aim():
    best = sandbox.optimize(SHOT, {"aim": ("20 deg", "70 deg")}, maximize="range", generations=12)
    assert best.design["aim"] == pytest.approx(math.atan(10 / math.sqrt(100 + 2 * G)), abs=5e-3)


def test_a_slider_changes_a_force_at_once_and_a_shape_from_the_start():
    session = session_of(PENDULUM, params={"tip.x": 1})
    before = after(session, 0.3)
    session.apply(Tune({"gravity": 2}))
    assert session.read().point("bob") == pytest.approx(before.point("bob"))
    assert abs(after(session, 0.3)["drift"]) < 1e-7
    session.apply(Tune({"tip.x": 2}))
    assert (session.read().point("bob"), session.read().round) == ((2, 0), 2)


def test_space_lets_a_latch_go():
    session = session_of(PENDULUM.add("pin", "catch", a="ground", b="bob", anchor=(1, 0), release="enter"))
    assert after(session, 0.2)["bob_y"] == pytest.approx(0, abs=1e-10)
    session.apply(Act())
    assert after(session, 0.1)["bob_y"] == pytest.approx(-G * 0.1**2 / 2, rel=0.01)
    assert [event.kind for _, event in session.timeline.events.entries] == ["release"]


def test_the_hand_does_the_work_that_the_ledger_shows():
    session = session_of(PENDULUM)
    hold(session, "bob", (0.6, 0.8))
    now = after(session, 1.5)
    assert now.point("bob") == pytest.approx((0.6, 0.8), abs=0.1)
    assert now["work"] - now["dissipated"] == pytest.approx(2 * G * now["bob_y"] + now["kinetic"], abs=1e-5)
    let_go(session)
    assert after(session, 0.2)["hand.force.x"] == 0


def test_the_paused_hand_moves_a_part_as_far_as_its_joints_allow():
    session = session_of(PENDULUM)
    hold(session, "bob", (0.9, -1.2))
    session.apply(Place())
    assert session.read().point("bob") == pytest.approx((0.6, -0.8), abs=0.01)
    assert math.hypot(*session.read().point("bob")) == pytest.approx(1, abs=1e-10)


@pytest.mark.parametrize("name", ["block_and_tackle", "peaucellier", "dominoes"])
def test_the_arrows_on_each_body_add_up_to_its_mass_times_its_acceleration(name):
    session = session_of(name)
    before, now, later = after(session, 0.3), after(session, 1 / 240), after(session, 1 / 240)
    forces = session.engine.forces(now)
    for body in session.engine.schema.grips:
        change = np.subtract(later.point(f"{body}.velocity"), before.point(f"{body}.velocity"))
        total = np.sum([force.vector for force in forces if force.body == body], axis=0)
        assert total == pytest.approx(now[f"{body}.mass"] * change * 120, abs=0.01)


def test_the_members_of_the_cloud_keep_their_joints_closed():
    session = session_of(PENDULUM)
    cloud = Cloud(session.engine, session.state, 5)
    cloud.ensemble.tick()
    seen = cloud.snapshot()
    assert np.hypot(*seen.positions[0].T) == pytest.approx(1, abs=1e-10)
    assert 1e-3 < seen.spread < 1e-2


def test_a_heavy_machine_slows_down_and_says_so(monkeypatch):
    player = playback.Playback(session_of(PENDULUM), lambda *heard: None)
    monkeypatch.setattr(playback.time, "thread_time", lambda: 0.02 * player.session.tick)
    for _ in range(150):
        player.advance(1 / 30)
    assert player.session.tick == 300
    assert player.slowness == ["Too heavy for real time: it runs at 25% of the speed."]


def test_the_command_line_runs_a_file_and_opens_the_optimum_that_it_saves(tmp_path, capsys):
    SHOT.save(tmp_path / "shot.machine")
    search = ["optimize", str(tmp_path / "shot.machine"), "--vary", "ball.y=0.5:3", "--target", "range=11"]
    assert not main([*search, "--save", str(tmp_path / "best.toml")])
    capsys.readouterr()
    assert not main(["run", str(tmp_path / "best.toml"), "--json"])
    report = json.loads(capsys.readouterr().out)
    assert (report["t"], report["results"]["range"]) == (2.5, pytest.approx(11, abs=0.01))
    assert {"ball_x", "ball_angle_dot"} <= set(report["state"])


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"params": {"bob.mas": 1}}, "did you mean bob.mass"),
        ({"params": {"bob.mass": -1}}, "bob.mass must be from"),
        ({"params": {"bob_x_dot": 1}}, "after --start"),
        ({"solver": "rk4"}, "one solver"),
    ],
)
def test_a_setting_that_cannot_be_used_is_refused(options, complaint):
    with pytest.raises(InputError, match=complaint):
        sandbox.run(PENDULUM, **options)
