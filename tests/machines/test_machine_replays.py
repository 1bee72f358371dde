"""A machine's past: exact keyframes, rounded poses between them, and replays that carry the machine."""

import math

import numpy as np
import pytest
from laboratory import ROOT, hold, let_go

import sandbox
from sandbox import InputError, Machine
from sandbox.core.commands import Control, Tune
from sandbox.engines.rigid.adapter.engine import RigidEngine
from sandbox.play import stretch, timeline
from sandbox.play.replay_file import load_replay, save_replay
from sandbox.play.scene_request import SceneRequest

SAMPLES = ROOT / "tests" / "samples"
TICKS = 800


@pytest.fixture(autouse=True)
def as_for_a_large_machine(monkeypatch):
    monkeypatch.setattr(stretch, "_MOST_FINE", 0)


def played():
    """A session with a hand and a slider in it, and every state that it went through."""
    session = SceneRequest(SAMPLES / "catapult-1.machine", params={"stone.mass": 0.4}).session()
    states = [session.state]
    while session.tick < TICKS:
        if session.tick == 240:
            hold(session, "crate", (9, 1))
        if session.tick == 300:
            session.apply(Tune({"gravity": 8}))
            let_go(session)
        session.step()
        states.append(session.state)
    return session, np.array(states)


def reopened(session, folder):
    save_replay(session, folder / "a.replay")
    return load_replay(folder / "a.replay")


def test_the_past_is_drawn_to_sixteen_bits_and_exported_exactly(tmp_path):
    live, states = played()
    for session in (live, reopened(live, tmp_path)):
        rows = list(session.engine.schema.rounded)
        errors = np.abs(session.timeline.states(np.arange(TICKS + 1))[rows].T - states[:, rows])
        assert errors.any() and (errors <= np.ptp(states[:, rows], axis=0) / 65535).all()
        assert np.array_equal(np.hstack(list(session.timeline.seconds())).T, states, equal_nan=True)


def test_a_replay_that_is_taken_over_between_keyframes_goes_on_exactly(tmp_path):
    live, states = played()
    replay = reopened(live, tmp_path)
    replay.seek(333)
    replay.apply(Control({"twist": 0}))
    while replay.tick < TICKS:
        replay.step()
    assert np.array_equal(replay.state, states[-1], equal_nan=True)


def test_a_replay_needs_no_file_of_its_machine(tmp_path):
    Machine.load(SAMPLES / "catapult-1.machine").save(tmp_path / "mine.machine")
    session = SceneRequest(tmp_path / "mine.machine").session()
    for _ in range(300):
        session.step()
    save_replay(session, tmp_path / "a.replay")
    direct = sandbox.run(tmp_path / "mine.machine", until=1.25)
    (tmp_path / "mine.machine").unlink()
    replayed = sandbox.run(tmp_path / "a.replay")
    assert (replayed.scene, replayed.events) == ("mine", direct.events)
    assert all(np.array_equal(replayed[name], direct[name]) for name in direct.arrays)
    with pytest.raises(InputError, match="for a machine"):
        SceneRequest("pendulum", open_file=tmp_path / "a.replay").session()


def test_a_replay_looks_the_same_after_the_solver_changes(tmp_path, monkeypatch):
    live, _ = played()
    replay, ticks, tick = reopened(live, tmp_path), np.arange(TICKS + 1), RigidEngine.tick
    monkeypatch.setattr(RigidEngine, "tick", lambda self, state: tick(self, tick(self, state)[0]))
    exported = np.hstack(list(replay.timeline.seconds()))
    assert np.array_equal(exported, live.timeline.states(ticks), equal_nan=True)


def test_a_large_machine_keeps_less_time(monkeypatch):
    session, _ = played()
    sizes = [each.size for each in session.timeline.stretches()]
    monkeypatch.setattr(timeline, "MOST_BYTES", sizes[1] + sizes[2])
    assert played()[0].timeline.first == 240


def test_the_second_format_still_opens():
    """A 1 m pendulum, let go from level."""
    session = load_replay(SAMPLES / "machine-2.replay")
    assert (session.scene.title, session.timeline.last) == ("Pendulum", 260)
    for tick in (100, 250):
        session.seek(tick)
        now = session.read()
        assert math.hypot(*now.point("bob.velocity")) ** 2 == pytest.approx(
            -2 * 9.81 * now["bob_y"], abs=1e-6
        )
    session.seek(100)
    session.take_over()
    session.step()
    assert abs(session.read()["drift"]) < 1e-7
