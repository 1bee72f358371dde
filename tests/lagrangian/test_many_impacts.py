"""Blows that travel through touching bodies, and ticks that are crowded with impacts."""

import pytest
from laboratory import ROOT, begin

from sandbox import SimulationError, load_scene
from sandbox.engines.lagrangian.contact import solver
from sandbox.kernel.native import Kernel


@pytest.fixture(scope="module")
def cradle():
    return load_scene(ROOT / "tests" / "cases" / "cradle.py")


@pytest.fixture(scope="module")
def blocks():
    return load_scene(ROOT / "tests" / "cases" / "collisions_of_pi.py")


def events_of(session, seconds):
    return [event for _ in range(round(240 * seconds)) for event in session.step()]


def rates_after(session, seconds):
    events_of(session, seconds)
    return [session.read()[f"x{i}_dot"] for i in range(5)]


@pytest.mark.parametrize(
    ("start", "rates"),
    [
        ({}, [0, 0, 0, 0, 1]),
        ({"x0": -0.4, "x1": -0.2, "x1_dot": 1}, [0, 0, 0, 1, 1]),
        ({"x0": -0.5, "x4": 1.3, "x4_dot": -1}, [-1, 0, 0, 0, 1]),
        ({"x0": -0.001, "x0_dot": 0.002}, [0, 0, 0, 0, 0.002]),
    ],
)
def test_touching_balls_pass_a_blow_on(cradle, start, rates):
    assert rates_after(begin(cradle, start=start), 1.2) == pytest.approx(rates, abs=1e-12)


def test_lossy_balls_that_touch_do_as_those_a_little_apart(cradle):
    touching, apart = (rates_after(begin(cradle, {"e": 0.9, "gap": gap}), 1.2) for gap in (0, 1e-7))
    assert touching[-1] == pytest.approx(0.95**4)
    assert touching == pytest.approx(apart, abs=0.005)


def test_balls_that_cannot_bounce_go_on_as_one(cradle):
    session = begin(cradle, {"e": 0})
    assert rates_after(session, 1.2) == pytest.approx([0.2] * 5, abs=1e-12)
    assert session.read()["dissipated"] == pytest.approx(0.4)


@pytest.mark.parametrize(("mass", "count"), [(1, 3), (100, 31), (1e4, 314), (1e6, 3141)])
def test_the_impacts_of_two_blocks_count_out_pi(blocks, mass, count):
    session = begin(blocks, {"M": mass})
    events = events_of(session, 15)
    assert len(events) == count
    assert all(event.data["located"] for event in events)
    assert session.read()["kinetic"] == pytest.approx(mass / 2, rel=1e-12)


def test_too_many_impacts_stop_the_run_with_their_cause(blocks, monkeypatch):
    monkeypatch.setattr(solver, "MOST_IMPACTS", 100)
    with pytest.raises(SimulationError, match="more than 100 impacts in one tick"):
        events_of(begin(blocks), 5)


def test_nothing_compiles_inside_a_tick(monkeypatch):
    cradle = load_scene(ROOT / "tests" / "cases" / "cradle.py")
    sessions = [begin(cradle, {"e": e}, {"x0": -0.01}) for e in (0, 1)]
    monkeypatch.setattr(Kernel, "__init__", lambda *_, **__: pytest.fail("a kernel was compiled"))
    assert {event.data["contacts"] for session in sessions for event in events_of(session, 0.1)} == {1, 4}
