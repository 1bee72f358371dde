import math

import pytest
from laboratory import begin_challenge

from sandbox import load_scene
from sandbox.core.commands import Control, Press
from sandbox.core.parameters import Setup
from sandbox.play.frame import Frame
from sandbox.play.session import Session
from tools.driving import Game

scene = load_scene("pendulum")
look = scene.look(scene)


def played(session, seconds):
    for _ in range(round(240 * seconds)):
        session.step()
    return Frame(session)


def heard(session, seconds):
    return [cue.sound for _ in range(240 * seconds) for cue in look.sounds(played(session, 1 / 240), [])]


def test_the_view_holds_still_under_the_hand_and_then_catches_up():
    session = Session(scene, Setup())
    before = look.framing(played(session, 1))
    session.apply(Control({"@grip": 1, "hand_x": 3, "hand_y": 2}))
    for seconds in (0.5, 5, 15):
        assert look.framing(played(session, seconds)) == pytest.approx(before, abs=1e-3)
    session.apply(Control({"@grip": 0}))
    left, bottom, right, top = look.framing(played(session, 1))
    assert left < 3 - 1 < 3 + 1 < right
    assert bottom < 2 - 1 < 2 + 1 < top


def test_the_view_follows_the_keys_without_shrinking_the_pendulum():
    session = Session(scene, Setup({"push": 100}))
    home = look.framing(Frame(session))
    session.apply(Control({"push_x": 1, "push_y": -1}))
    frame = played(session, 8)
    left, bottom, right, top = look.framing(frame)
    x, y = frame.exact.point("bob")
    assert left < x < right
    assert bottom < y < top
    assert right - left == pytest.approx(home[2] - home[0])


def test_the_view_does_not_shake_with_the_drive():
    session = Session(scene, Setup())
    session.apply(Press("Stand it up"))
    settled = look.framing(played(session, 2))
    for _ in range(10):
        assert look.framing(played(session, 0.03)) == pytest.approx(settled, abs=1e-6)


def test_on_its_rail_the_anchor_moves_only_sideways():
    session = Session(scene, Setup({"on_rail": 1}))
    session.apply(Control({"@grip": 1, "hand_x": 1, "hand_y": 1, "push_y": 1}))
    assert played(session, 3).exact.point("anchor") == pytest.approx((1, 0), abs=1e-6)


def test_a_gentle_swing_is_silent_and_a_whirl_whooshes_once_a_turn():
    assert heard(Session(scene, Setup()), 3) == []
    session = Session(scene, Setup({"gravity": 0, "damping": 0}, {"theta": 0, "theta_dot": 2 * math.tau}))
    assert heard(session, 2) == ["whoosh"] * 4


@pytest.mark.parametrize(("degrees", "outcome"), [(3, 1), (4.5, 0)])
def test_the_crane_must_leave_its_load_still(degrees, outcome):
    session = begin_challenge(scene, "crane", {"damping": 0}, anchor_x=1.5, theta=math.radians(degrees))
    assert played(session, 3).notes["outcome"] == outcome


def test_loops_are_counted_at_the_top():
    session = begin_challenge(scene, "loop", {"gravity": 0, "damping": 0}, theta=0, theta_dot=-math.tau)
    assert played(session, 2.45).notes["loops"] == 2
    notes = played(session, 0.1).notes
    assert (notes["outcome"], notes["score"]) == (1, 0)


def test_whirling_through_the_top_is_not_balancing():
    assert played(begin_challenge(scene, "balance", {"damping": 0}, theta_dot=2), 30).notes["outcome"] == 0


@pytest.mark.parametrize("challenge", [None, *scene.challenges])
def test_it_is_drawn_while_the_anchor_is_dragged(challenge):
    with Game("pendulum") as game:
        if challenge:
            game.app.context.open(lambda: begin_challenge(scene, challenge))
            game.finish_loading()
        start = game.session.read()["anchor_x"]
        x, y = game.at("anchor")
        game.button_down((x, y))
        game.pointer = (x + 100, y)
        game.play(0.8)
        assert game.session.challenge == challenge
        assert game.session.read()["anchor_x"] > start
        assert game.at("anchor") == pytest.approx(game.pointer, abs=2)
