"""Output at chosen times, bodies' positions, events with their states, and going on with a run."""

import math
import pickle

import numpy as np
import pytest
from sympy import cos

import sandbox
from sandbox import InputError, Scene

TIMES = np.array([0, 0, 0.001, 0.002, 0.25, 1 / 3, 0.7777])


@pytest.fixture(scope="module")
def spring():
    scene = Scene("Spring")
    stiffness, push = (
        scene.parameter("stiffness", 4, "N/m"),
        scene.parameter("push_size", 0, "N", valid=(0, 9)),
    )
    x = scene.coordinate("x", "m", start=1)
    scene.body("block", 1, (x, 2))
    scene.potential(stiffness * x**2 / 2)
    scene.torque(x, push * cos(scene.time))
    scene.event("middle", falls=x)
    scene.require("soft", stiffness < 100, "too stiff")
    return scene


def test_chosen_times_are_exact_between_ticks(spring):
    run = sandbox.run(spring, times=TIMES)
    assert run["t"] == pytest.approx(TIMES, abs=1e-15)
    assert run.positions["block"] == pytest.approx(
        np.column_stack((np.cos(2 * TIMES), 2 + 0 * TIMES)), abs=1e-10
    )


def test_a_machine_is_interpolated_with_its_ledger_in_balance():
    ball = sandbox.Machine().add("weight", "ball", at=(0, 0), velocity=(1, 2))
    run = sandbox.run(ball, times=TIMES)
    assert run.positions["ball"][:, 1] == pytest.approx(2 * TIMES - 9.81 * TIMES**2 / 2, abs=1e-10)
    assert np.abs(run["drift"]).max() < 1e-9


def test_a_batch_gives_samples_and_none_for_a_design_that_fails(spring):
    stiffness = np.array([[1, 4, 9], [16, 25, 200]])
    samples = sandbox.run_batch(spring, {"stiffness": stiffness}, times=TIMES).samples
    expected = np.where(stiffness[..., None] < 100, np.cos(np.sqrt(stiffness)[..., None] * TIMES), np.nan)
    assert samples["x"] == pytest.approx(expected, abs=1e-9, nan_ok=True)


def test_an_event_can_carry_the_state(spring):
    (event,) = sandbox.run(spring, until=1, event_states=True).events
    assert event.data["state"] == pytest.approx({"t": math.pi / 4, "x": 0, "x_dot": -2}, abs=1e-8)
    assert sandbox.run(spring, until=1).events[0].data == {}


def test_a_resumed_run_is_the_unbroken_one_and_keeps_the_clock_of_its_drive(spring):
    first, whole = (sandbox.run(spring, until=end, params={"push_size": 3}) for end in (1, 2))
    for _ in range(2):
        assert first.resume(until=2)["x"].tolist() == whole["x"][240:].tolist()


def test_a_parameter_can_change_where_a_run_is_resumed(spring):
    later = sandbox.run(spring, until=1).resume(times=[1.5], params={"stiffness": 9})
    assert later["x"] == pytest.approx(math.cos(2) * math.cos(1.5) - 2 / 3 * math.sin(2) * math.sin(1.5))


def test_a_run_can_be_pickled(spring):
    run = pickle.loads(pickle.dumps(sandbox.run(spring, until=1)))
    assert run.state["x"] == pytest.approx(math.cos(2))
    with pytest.raises(InputError, match="cannot be resumed"):
        run.resume()


@pytest.mark.parametrize(
    ("times", "cause"),
    [([], "at least one"), ([2, 1], "rising"), ([-1, 1], "from 0"), ([math.nan], "from 0"), ([3], "to 2")],
)
def test_times_that_cannot_be_had_are_refused(spring, times, cause):
    with pytest.raises(InputError, match=cause):
        sandbox.run(spring, until=2, times=times)


def test_a_run_with_an_obstacle_can_be_resumed():
    castle = {"castle": "outposts"}
    later = sandbox.run("trebuchet", until=0.1, params=castle).resume(until=0.2)
    assert later.state == sandbox.run("trebuchet", until=0.2, params=castle).state
