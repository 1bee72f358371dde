"""The jack as it is played: the hand, the camera, the panel, the sounds and the challenges' rules."""

import itertools
import math

import numpy as np
import pytest
from laboratory import begin_challenge

from sandbox import Event, Frame, draw
from sandbox.app.view_state import Tab
from sandbox.core.commands import Control, Tune
from sandbox.core.parameters import Setup
from sandbox.graphics import theme
from sandbox.play.session import Session
from scenes.jack import scene
from scenes.jack.framing import view_of
from scenes.jack.ghost_view import GhostView
from scenes.jack.impacts import impacts_in, knocks, outward
from scenes.jack.strikes import featured
from scenes.jack.verdict import last_checked
from tools.driving import Game


def begin(params=None, **start):
    return Session(scene, Setup(params or {}, start))


def play(session, seconds):
    return [event for _ in range(round(240 * seconds)) for event in session.step()]


def hold(session, x, y):
    session.apply(Control({"@grip": 1, "hand_x": x, "hand_y": y}))


def words_of(game, monkeypatch):
    """What one frame writes, each with its colour."""
    written, text = {}, type(game.canvas).text

    def noting(canvas, words, at, style=theme.BODY, align="left"):
        written[words] = style.color[:3]
        return text(canvas, words, at, style, align)

    with monkeypatch.context() as patch:
        patch.setattr(type(game.canvas), "text", noting)
        game.canvas = game.canvas.blank()  # which has kept no words from earlier frames
        game.frame(0)
    return written


@pytest.fixture
def game():
    with Game("jack", (1280, 720)) as game:
        game.view(tab=Tab.MEASURE)
        game.frame(0)
        yield game


def test_a_held_box_reaches_the_pointer_and_the_camera_holds_still():
    session = begin({"gravity": 0, "jack_mass": 0.001})  # too light to knock the box about
    home = view_of(Frame(session))
    hold(session, 0, 0)
    play(session, 0.6)
    hold(session, 2, 1)
    play(session, 3)
    assert session.read().point("box") == pytest.approx((2, 1), abs=1e-3)
    assert view_of(Frame(session)) == pytest.approx(home)


@pytest.mark.parametrize(
    ("params", "keys"),
    [({"tether": 0, "friction": 0, "restitution": 1}, {}), ({"tether": 0.03}, {"push_y": -1})],
)
def test_the_camera_keeps_a_sinking_box_in_view(params, keys):
    session = begin(params)
    session.apply(Control(keys))
    for _ in range(24):
        play(session, 0.25)
        (left, bottom, right, top), (x, y) = view_of(Frame(session)), session.read().point("box")
        assert left < x - 1 < x + 1 < right
        assert bottom < y - 1 < y + 1 < top
    assert y < -4


def test_an_impact_is_placed_on_its_wall_however_the_box_has_turned():
    session = Session(scene, scene.preset_setup("rattle"))
    impacts = list(impacts_in(play(session, 4)))
    assert [impact.number for impact in impacts] == list(range(1, len(impacts) + 1))
    assert session.read()["box_angle"] > math.pi / 2
    assert [(each.on_box / outward(each.wall)).real for each in impacts] == pytest.approx(
        [1] * len(impacts), abs=0.01
    )


def test_thick_impacts_are_neither_a_machine_gun_nor_a_flickering_caption():
    elastic = {"prong_length": 0.75, "restitution": 1, "friction": 0, "gravity": 0, "tether": 0}
    session, cues, captions = begin(elastic, jack_x_dot=24, jack_y_dot=15), [], []
    for tick in range(4 * 240):
        events = session.step()
        cues += knocks(Frame(session), events)
        if tick % 4 == 0 and (recent := list(impacts_in(Frame(session).events(1.8)))):
            captions.append(featured(recent).number)
    assert session.read()["impacts"] > 160
    assert 20 < len(cues) < 80
    assert len(list(itertools.groupby(captions))) < 24


def test_the_caption_keeps_off_the_box_and_the_hand(game, monkeypatch):
    plates, caption = [], draw.caption

    def noting(canvas, at, *words, **style):
        plates.append(draw.Rect(*at, 130, 56))
        return caption(canvas, at, *words, **style)

    monkeypatch.setattr(draw, "caption", noting)
    game.session.apply(Tune({"restitution": 1}))
    game.screen.look_host.ask(lambda look: setattr(look, "pauses_on_impact", True))
    game.button_down(game.at("corner"))
    for pointer in ((800, 230), (180, 230), (800, 440)):
        game.pointer = pointer
        for _ in range(3):
            game.screen.playback.is_paused = False
            while not game.screen.playback.is_paused:
                game.frame(0.1)
            assert not plates[-1].overlaps(draw.Rect.around(pointer, 190, 38))
            assert not plates[-1].contains(game.at("corner"))


def test_a_knock_is_louder_with_its_impulse_and_comes_from_its_side():
    def heard(speed):
        session = begin({"gravity": 0}, jack_x_dot=speed)
        while not (events := session.step()):
            pass
        return next(knocks(Frame(session), events))

    soft, hard = heard(-1), heard(5)
    assert hard.gain > 3 * soft.gain
    assert soft.pan < -0.5 < 0.5 < hard.pan


def test_it_pauses_on_an_impact_and_shows_both_answers(game, monkeypatch):
    game.click("pause on impact")
    game.play(1)
    [impact] = Frame(game.session).events(1)
    assert game.screen.playback.is_paused
    assert 0 <= game.session.read()["t"] - impact.t < 1 / 240
    words = words_of(game, monkeypatch)
    assert {"IMPACT 1", "tip 3 on the bottom wall", "pymunk agrees every time"} <= set(words)
    assert f"{impact.data['pymunk_velocities'][1]:.4f}".replace("-", "−") in words


def test_a_disagreement_is_in_red_and_in_words(game, monkeypatch):
    from pymunk import Body

    monkeypatch.setattr("pymunk.Body", lambda mass, inertia: Body(mass, 1.01 * inertia))
    game.screen.playback.start(Setup({"jack_mass": 1.234}))  # a build for which no twin has been kept
    game.play(0.6)
    words = words_of(game, monkeypatch)
    assert words["PYMUNK DISAGREES"] == words["pymunk disagrees on 1 of 1"] == theme.ERROR[:3]
    assert "DISPUTED" in words


def test_the_last_checked_impact_is_found_long_after_the_jack_has_settled():
    session = begin()
    checked = [event for event in play(session, 6) if event.data["crosscheck_error"] is not None]
    assert last_checked(Frame(session)).t == checked[-1].t < 4


def test_odd_events_from_a_replay_are_drawn_and_heard_without_a_crash(game):
    game.play(0.5)
    [good] = Frame(game.session).events(1)
    odd = [None, "x", -1, 1e300, 10**400, math.nan, [], [None] * 2, [1.0] * 6, {}, True]
    for value in odd:
        events = [Event(good.t, "impact", good.data | {key: value}) for key in good.data]
        for event in [*events, Event(good.t, "impact")]:
            game.session.timeline.events.entries[:] = [(game.session.tick, event)]
            list(knocks(Frame(game.session), [event]))
            if list(impacts_in([event])) not in ([], list(impacts_in([good]))):
                game.frame(0)
        game.frame(0)


def test_g_calls_the_ghost_and_the_button_and_a_rewind_bring_it_back(game, monkeypatch):
    assert "pymunk ghost" not in words_of(game, monkeypatch)
    game.press("g")
    game.held = {"space"}
    game.play(2, rate=10)
    assert "pymunk ghost" in words_of(game, monkeypatch)
    ghost_view = game.screen.look_host.ask(lambda look: look.ghost_view(Frame(game.session)))
    assert ghost_view.ghost.parted > 0.01
    game.app.ui.scroll[Tab.MEASURE] = 300
    game.frame(0)
    game.click("synchronise")
    assert ghost_view.ghost.parted == 0
    game.play(0.5)
    game.held = {"backspace"}
    game.play(0.2)
    assert (ghost_view.ghost.synchronised_at, len(ghost_view.partings)) == (game.session.read()["t"], 0)


def test_the_ghost_moves_between_ticks():
    session = begin({"gravity": 0}, jack_x_dot=1)
    ghost_view = GhostView(Frame(session))
    for _ in range(10):
        session.step()
        ghost_view.follow(Frame(session))
    lags = np.array([0, 0.25, 0.9])
    assert [ghost_view.pose(Frame(session, lag))["jack_x"] for lag in lags] == pytest.approx(
        (10 - lags) / 240
    )


@pytest.mark.parametrize(("place", "rung", "penalty"), [((0, -0.9), 1, 0), ((0.9, 0), 0, 2)])
def test_only_the_next_wall_rings_and_a_wrong_one_costs_time(place, rung, penalty):
    session = begin_challenge(scene, "bells")
    hold(session, *place)
    play(session, 0.2)
    notes = Frame(session).notes
    assert (notes["rung"], notes["score"]) == pytest.approx((rung, 0.2 + penalty))


def test_a_jack_in_flight_keeps_all_its_liveliness():
    session = begin_challenge(scene, "catch")
    play(session, 1)
    assert Frame(session).notes["liveliness"] == pytest.approx(1, abs=0.002)


def test_falling_for_ever_is_no_flight():
    session = begin_challenge(scene, "float")
    hold(session, 0, -0.5)
    for _ in range(5 * 60):
        hold(session, 0, session.read()["jack_y"] + 0.08 * session.read()["jack_y_dot"])
        events = play(session, 1 / 60)
        assert not events
    assert Frame(session).notes["longest"] < 1


def test_the_stage_is_a_toy_until_impacts_are_labelled(game, monkeypatch):
    game.play(0.6)
    assert not {"IMPACT 1", "CHECKED", "n"} & set(words_of(game, monkeypatch))
    game.click("label impacts")
    assert "IMPACT 1" in words_of(game, monkeypatch)
