"""pymunk's second opinion, that it can fail, and the ghost."""

import dataclasses
import functools
import json
import math
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from benchmarks.jack import rattle
from sandbox.core.commands import Control, Tune
from sandbox.core.parameters import Setup
from sandbox.engines.lagrangian.contact import solver
from sandbox.engines.lagrangian.contact.jacobians import JacobianKernel
from sandbox.play.session import Session
from scenes.jack import scene
from scenes.jack.ghost import Ghost
from scenes.jack.twin import COORDINATES


def begin(params=None, **start):
    return Session(scene, Setup(params or {}, start))


def events_of(session, ticks):
    return [event for _ in range(ticks) for event in session.step()]


@functools.cache
def adrift():
    return begin({"tether": 0, "gravity": 0}).state


def corner_landing(chance, friction):
    """The impact of a jack that meets the floor and a wall at once, on two tips or on four."""
    angle = chance.choice([math.pi / 4, chance.uniform(0, 0.7)])
    corner = 1 - 0.08 - 0.34 * math.cos(angle)
    values = scene.model.fields(adrift().copy())
    for name, value in {
        "friction": friction,
        "restitution": chance.random(),
        "jack_x": corner,
        "jack_y": -corner,
        "jack_angle": angle,
        "jack_x_dot": chance.uniform(1, 5),
        "jack_y_dot": -chance.uniform(1, 5),
        "jack_angle_dot": chance.uniform(-3, 3),
    }.items():
        values[name] = value
    return scene.model.tick(values.array)[1][0].data


def test_elastic_impacts_keep_the_energy_and_agree_with_pymunk():
    end = rattle(2000, friction=0)
    assert end["kinetic"] == pytest.approx(end["initial"], rel=1e-9)
    assert end["impacts_checked"] == end["impacts"]
    assert end["crosscheck_max_error"] < 1e-9


def test_impacts_with_friction_agree_with_pymunk():
    end = rattle(300, friction=0.4)
    assert end["impacts_checked"] == end["impacts"]
    assert end["crosscheck_max_error"] < 1e-6


@pytest.mark.parametrize(("friction", "tolerance"), [(0, 1e-9), (0.3, 1e-6)])
def test_simultaneous_contacts_agree_with_pymunk(friction, tolerance):
    chance = random.Random(1)
    impacts = [corner_landing(chance, friction) for _ in range(40)]
    assert {each["contacts"] for each in impacts} == {2, 4}
    assert max(each["crosscheck_error"] for each in impacts) < tolerance


def test_a_jam_makes_no_energy_and_no_false_alarm():
    chance, masses = random.Random(1), np.array([8, 8, 32 / 3, 1, 1, 0.34**2])
    impacts = [corner_landing(chance, friction=1.5) for _ in range(60)]
    assert any(each["restitution"] == 0 for each in impacts)
    for each in impacts:
        before, after = (masses @ np.square(each[f"velocities_{when}"]) for when in ("before", "after"))
        assert after <= before * (1 + 1e-12)
        assert (each["crosscheck_error"] or 0) < 1e-6


def wrong_inertia(jacobians):
    return dataclasses.replace(jacobians, inverse_mass=jacobians.inverse_mass / [1, 1, 1, 1, 1, 1.01, 1])


def flipped_lever(jacobians):
    return dataclasses.replace(jacobians, normals=jacobians.normals * [1, 1, -1, 1, 1, 1, 1])


@pytest.mark.parametrize("fault", [wrong_inertia, flipped_lever])
def test_a_planted_fault_is_caught(fault, monkeypatch):
    sound = JacobianKernel.__call__
    monkeypatch.setattr(JacobianKernel, "__call__", lambda self, state: fault(sound(self, state)))
    session = begin()
    assert events_of(session, 120)[0].data["crosscheck_error"] > 1e-4
    assert "pymunk disagrees" in scene.schema.warnings_in(session.read())["crosscheck_disagrees"]
    # Nor is it excused where several rough tips strike together.
    chance = random.Random(2)
    errors = [corner_landing(chance, friction=0.1)["crosscheck_error"] for _ in range(10)]
    assert None not in errors
    assert max(errors) > 1e-4


def test_events_and_results_tell_the_same_story(monkeypatch):
    session = begin()
    assert scene.schema.results_in(session.read())["crosscheck_max_error"] is None
    events = events_of(session, 240)
    monkeypatch.setattr(solver, "MOST_STALLS", 0)  # time steps take the rest, and locate nothing
    events += events_of(session, 480)
    impacts = [json.loads(json.dumps(event.data, allow_nan=False)) for event in events]
    errors = [each["crosscheck_error"] for each in impacts if each["located"]]
    assert 0 < len(errors) < len(impacts)
    assert scene.schema.results_in(session.read()) == {
        "impacts": len(impacts),
        "impacts_checked": len(errors),
        "impacts_not_checked": len(impacts) - len(errors),
        "crosscheck_max_error": max(errors),
    }
    assert impacts[0]["pymunk_velocities"] == pytest.approx(impacts[0]["velocities_after"], abs=1e-6)
    assert not scene.schema.warnings_in(session.read())


def test_the_check_gives_the_same_bits_in_any_thread_and_after_any_other_run():
    def run(mass):
        session = begin({"jack_mass": mass, "prong_length": 0.8}, jack_angle=math.pi / 4)
        events = events_of(session, 60)
        session.apply(Control({"action": 1}))
        return events + events_of(session, 240)

    masses = [1, 1, 2, 1]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(run, masses))
    assert together == [run(mass) for mass in masses]


def test_loading_the_scene_does_not_load_pymunk():
    code = "import sys, scenes.jack.ghost; sys.exit('pymunk' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[2], check=True)


def follow(session, ghost, ticks):
    for _ in range(ticks):
        session.step()
        ghost.step(session.read())


@pytest.mark.parametrize(
    "controls",
    [
        {"push_x": 1, "twist": 1},
        {"action": 1},
        {"@grip": 1, "@grip_x": 1, "@grip_y": 1, "hand_x": 2, "hand_y": 0},
        {"@grip": 2, "@grip_x": 0.3, "hand_x": 0.2, "hand_y": 0.4},
    ],
)
def test_the_ghost_obeys_the_same_inputs(controls):
    session = begin()
    session.apply(Control(controls))
    ghost = Ghost(session.read())
    follow(session, ghost, 36)
    assert ghost.pose == pytest.approx({name: session.read()[name] for name in COORDINATES}, abs=0.005)
    assert ghost.synchronised_at == 0


def test_the_ghost_keeps_up_through_a_bounce_then_parts_and_can_be_brought_back():
    session = Session(scene, scene.preset_setup("textbook"))
    ghost = Ghost(session.read())
    follow(session, ghost, 150)
    assert session.read()["impacts"] == 1
    assert 0 < ghost.parted < 0.02
    follow(session, ghost, 1800)
    assert ghost.parted > 0.2
    ghost.synchronise(session.read())
    follow(session, ghost, 1)
    assert ghost.parted < 1e-3


def test_the_ghost_starts_afresh_after_an_escape_or_a_rewind():
    session = begin({"restitution": 1, "friction": 0}, jack_x_dot=3000)
    ghost = Ghost(session.read())
    follow(session, ghost, 1)
    assert (ghost.escapes, ghost.parted, ghost.pose["jack_x"]) == (1, 0, session.read()["jack_x"])
    session.seek(0)
    ghost.step(session.read())
    assert (ghost.escapes, ghost.t, ghost.pose["jack_x"]) == (1, 0, 0)


def test_the_ghost_takes_on_a_new_size():
    session = begin()
    ghost = Ghost(session.read())
    session.apply(Tune({"box_side": 4}))
    follow(session, ghost, 120)
    assert ghost.pose["jack_y"] == pytest.approx(-9.81 * 0.5**2 / 2, abs=0.005)


def test_a_twin_that_is_alive_when_python_exits_goes_quietly():
    code = """if True:
        import os, sys, pymunk.space
        from scenes.jack.twin import Build, Twin
        # Modules that are still held are emptied last, the latest first: pymunk before the twin is freed.
        sys.kept, os.kept = (os, pymunk.space), Twin(Build(2, 8, 10, 0.3, 0.1, 1, 1))
    """
    done = subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[2], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


def test_the_ghost_is_driven_by_forces_that_leave_out_the_walls():
    session = begin({"tether": 0}, jack_y=-(1 - 0.42), jack_angle=0)
    resting = session.read()
    assert resting["jack_y_ddot"] == pytest.approx(-9.81 / 9)
    ghost = Ghost(resting)
    assert ghost._accelerations(resting) == pytest.approx([0, 0, 0, 0, -9.81, 0])
    assert session.read()["jack_y_ddot"] == resting["jack_y_ddot"]
