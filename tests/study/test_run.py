import math

import numpy as np
import pytest
from laboratory import ROOT, reference_cases

import sandbox
from sandbox.play import timeline
from sandbox.play.replay_file import save_replay
from sandbox.play.scene_request import SceneRequest
from sandbox.study.playing import play_through, read_until
from sandbox.study.run_table import save_timeline_csv

REPLAY = ROOT / "tests" / "samples" / "pendulum-1.replay"


def test_the_arrays_follow_the_reference():
    case, *_ = reference_cases("pendulum").values()
    run = sandbox.run("pendulum", params=case["params"], start=case["start"])
    assert (run["t"] == np.arange(2401) / 240).all()
    for sample in case["samples"]:
        assert run["theta"][round(sample["t"] * 240)] == pytest.approx(sample["theta"], abs=1e-6)
    assert run.state["theta"] == run["theta"][-1]
    assert run.energy["drift"] == run["drift"][-1]


def test_a_scene_with_an_end_fires_at_once_and_stops_there():
    case, *_ = reference_cases("trebuchet").values()
    run = sandbox.run(sandbox.load_scene("trebuchet"), params=case["params"])
    expected = case["results"]
    assert run.results["range"] == pytest.approx(expected["range"], rel=1e-6)
    assert run.t == math.ceil(240 * (expected["release_time"] + expected["flight_time"])) / 240
    assert run.results["peak_sling_tension"] == pytest.approx(expected["peak_sling_tension"], rel=1e-6)
    is_held, tension = run["t"] < expected["release_time"], run["sling_tension"]
    assert 0 < tension[is_held][1:].min() < tension.max() <= expected["peak_sling_tension"]
    assert not tension[~is_held].any()
    assert (run.events[0].t, run.events[-1].kind) == (0, "landing")
    assert sandbox.run("trebuchet", until=1).results["range"] is None
    assert sandbox.run("trebuchet", until=9).t == 9


def test_until_rounds_up_to_a_tick():
    assert [read_until(each) for each in (1e-30, 0.101, "1 min", "500 ms")] == [1, 25, 14_400, 120]
    assert all(read_until(tick / 240) == tick for tick in range(1, 86_400 * 240, 9973))


def test_a_replay_runs_to_its_end_and_on_request_beyond():
    assert sandbox.run(REPLAY).t == 260 / 240
    assert sandbox.run(REPLAY, until=0.5).params["gravity"] == 9.8
    assert sandbox.run(REPLAY, until=2).params["gravity"] == 1.62


def test_a_replay_with_changes_lends_its_setup():
    run = sandbox.run(REPLAY, params={"mass": 2})
    assert (run.t, run.params["length"], run.params["mass"], run.params["gravity"]) == (10, 1.5, 2, 9.8)


def test_a_run_longer_than_the_timeline_keeps_every_row(tmp_path, monkeypatch):
    monkeypatch.setattr(timeline, "KEPT_SECONDS", 1)
    run = sandbox.run("pendulum", until=4)
    assert (run["t"] == np.arange(961) / 240).all()
    session = SceneRequest("pendulum").session()
    list(play_through(session, 960))
    save_timeline_csv(session.scene, session.timeline, tmp_path / "kept.csv")
    assert (
        np.genfromtxt(tmp_path / "kept.csv", delimiter=",", names=True)["theta"] == run["theta"][720:]
    ).all()
    save_replay(session, tmp_path / "late.replay")
    with pytest.raises(sandbox.InputError, match="begins at t = 3 s"):
        sandbox.run(tmp_path / "late.replay", until=2)


def test_the_solver_is_the_one_asked_for():
    options = {"start": {"theta": 1, "theta_dot": 0}, "params": {"length": 1, "gravity": 9.8}}
    run = sandbox.run("pendulum", until=0.05, solver="Euler", step="50 ms", **options)
    assert run.state["theta_dot"] == pytest.approx(-9.8 * math.sin(1) * 0.05, rel=1e-12)
