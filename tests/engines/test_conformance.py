"""What every engine must do. To add one, add a case."""

from typing import NamedTuple

import numpy as np
import pytest
from toy_engine import Puck

from sandbox import TICK, InputError, load_scene
from sandbox.core.commands import Act, Control, Press, Tune
from sandbox.core.parameters import Setup
from sandbox.core.state import ENERGIES, common_fields
from sandbox.play.replay_file import load_replay, save_replay
from sandbox.play.session import Session
from sandbox.play.timeline import Timeline

TICKS = 180
PULL = {
    10: Control({"@grip": 1, "hand_x": 0.7, "hand_y": 0.4}),
    40: Control({"hand_x": -0.5}),
    70: Control({"@grip": 0, "push_x": 1}),
}
AIM = Tune({"release_angle": "14 deg"})


class Case(NamedTuple):
    scene: object  # or its name
    script: dict  # commands, by their ticks
    challenge: str | None = None
    lead_in: tuple = (0, {})  # ticks to play first, and their script; the timeline then begins afresh


CASES = {
    "toy": Case(Puck("Puck"), PULL),
    "smooth": Case("stick", PULL | {90: Tune({"gravity": 4}), 120: Act()}),
    "rounds": Case("trebuchet", {5: Act()}),
    "contacts": Case("jack", PULL),
    "linkage": Case("peaucellier", PULL | {90: Tune({"gravity": 4}), 120: Act()}),
    "machine with contacts": Case("car", PULL | {90: Tune({"damping": 100})}),
    "referee": Case("pendulum", {10: Control({"push_x": 1})}, "crane"),
    "siege": Case("trebuchet", {}, "siege_watchtower", lead_in=(740, {0: AIM, 1: Act()})),
}


@pytest.fixture(params=CASES.values(), ids=list(CASES))
def case(request):
    return request.param


def begin(case, is_led_in=True):
    scene = load_scene(case.scene) if isinstance(case.scene, str) else case.scene
    session = Session(
        scene, scene.challenges[case.challenge].setup() if case.challenge else Setup(), case.challenge
    )
    if is_led_in:
        ticks, script = case.lead_in
        play(session, script, ticks)
        session.tick, session.timeline = 0, Timeline(session.engine, session.state)
    return session


def play(session, script, until=TICKS):
    while session.tick < until:
        if session.tick in script:
            session.apply(script[session.tick])
        session.take_over()
        session.step()
    return session


def everything(session):
    timeline = session.timeline
    return timeline.states(np.arange(timeline.last + 1)).tobytes(), timeline.events.entries


def test_it_has_what_its_schema_promises(case):
    session = play(begin(case), case.script, 20)
    schema, now = session.engine.schema, session.read()
    assert len(session.state) == len(set(schema.fields)) == len(schema.fields)
    assert set(common_fields(schema.settings)) <= set(schema.fields)
    parts = ("x", "y", "angle", "left", "bottom", "right", "top")
    promised = {*ENERGIES, *schema.parameters, *schema.quantities, "grip.x", "grip.y", "hand.force.x"}
    promised |= {f"{grip}.{part}" for grip in schema.grips for part in parts}
    promised |= {f"result:{name}" for name in schema.results} | {
        f"warning:{kind}" for kind in schema.warnings
    }
    assert promised <= set(now.rows)
    assert (now["t"], now.round) == (pytest.approx((case.lead_in[0] + 20) * TICK), begin(case).read().round)
    assert begin(case, is_led_in=False).read().round == 1
    assert now.phase in (schema.phases or [None])
    assert now.held == (schema.grips[0] if case.script.get(10) == PULL[10] else None)
    booked = now["initial"] + now["work"] - now["dissipated"]
    assert now["drift"] == pytest.approx(now["kinetic"] + now["potential"] - booked, abs=1e-9)


@pytest.mark.parametrize("tick", [0, 55, 130])
def test_a_resumed_run_equals_an_unbroken_one(case, tick):
    session = play(begin(case), case.script)
    unbroken = everything(session)
    session.seek(tick)
    session.take_over()
    assert everything(play(session, case.script)) == unbroken


def test_a_replay_goes_round_trip_and_plays_on_the_same(case, tmp_path):
    session = play(begin(case), case.script)
    save_replay(session, tmp_path / "a.replay")
    replay = load_replay(tmp_path / "a.replay", session.scene)
    assert replay.timeline.commands.entries == session.timeline.commands.entries
    replay.seek(TICKS)
    assert everything(play(replay, {}, TICKS + 20)) == everything(play(session, {}, TICKS + 20))


def test_a_member_of_an_ensemble_equals_the_same_start_alone(case):
    session = play(begin(case), case.script, 20)
    engine, rows = session.engine, session.engine.schema.moving_rows
    ensemble = engine.perturbed(session.state, np.array([-1e-4, 0, 1e-4]))
    alone = list(ensemble.members.T.copy())
    for tick in range(20, TICKS):
        if command := case.script.get(tick):
            ensemble.apply(command)
            alone = [engine.apply(state, command) for state in alone]
        ensemble.tick()
        alone = [engine.tick(state)[0] for state in alone]
    assert not ensemble.failed.any()
    assert np.array_equal(ensemble.members[rows], np.column_stack(alone)[rows])
    assert not np.array_equal(alone[0][rows], alone[2][rows])


@pytest.mark.parametrize(
    "command", [Tune({"gravity": 3, "no_such": 1}), Press("No such"), Control({"hand_x": 9, "no_such": 1})]
)
def test_a_refused_command_changes_nothing(case, command):
    session = play(begin(case), case.script, 60)
    session.seek(30)
    before = everything(session), session.state.tobytes(), list(session.timeline.commands.entries)
    with pytest.raises(InputError):
        session.apply(command)
    assert (everything(session), session.state.tobytes(), session.timeline.commands.entries) == before


def test_it_never_changes_a_state_that_it_is_given(case):
    session = begin(case)
    engine, state = session.engine, session.state
    for tick in range(TICKS):
        if tick in case.script:
            given, kept = state, state.tobytes()
            state = engine.apply(given, case.script[tick])
            assert given.tobytes() == kept
        given, kept = state, state.tobytes()
        engine.read(given)
        state = engine.tick(given)[0]
        assert given.tobytes() == kept


def test_a_state_gives_back_its_set_up(case):
    session = begin(case, is_led_in=False)
    assert np.array_equal(session.engine.start(session.engine.setup_of(session.state)), session.state, True)
