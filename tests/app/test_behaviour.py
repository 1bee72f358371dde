"""What players of other sandboxes have missed."""

import math
import threading
import time

import numpy as np
import pytest

from sandbox import load_scene
from sandbox.app.input import FrameInput
from sandbox.app.screens.play.playback import Playback
from sandbox.core.commands import Control, Tune
from sandbox.core.parameters import Setup
from sandbox.play.clock import SPEEDS
from sandbox.play.session import Session
from tools.driving import Game

SCRIPT = {
    30: Control({"push_x": 1}),
    100: Control({"@grip": 2, "hand_x": 1.0, "hand_y": -1.0}),
    170: Tune({"gravity": 4}),
    260: Control({"@grip": 0, "push_x": 0}),
}
END = 480


def scripted(session, until):
    while session.tick < until:
        if session.tick in SCRIPT:
            session.apply(SCRIPT[session.tick])
        session.step()
    return session.state


@pytest.mark.parametrize(("speed", "rate"), [(SPEEDS[0], 30), (1, 144), (4, 23)])
def test_a_script_gives_the_same_bits_at_any_speed_and_frame_rate(speed, rate):
    def follow(frame, events, seconds_ago):
        if frame.session.tick in SCRIPT:
            frame.session.apply(SCRIPT[frame.session.tick])

    playback = Playback(Session(load_scene("stick"), Setup()), follow)
    playback.clock.speed = speed
    frames = 0
    while playback.session.tick < END:
        playback.advance(1 / rate)
        frames += 1
    assert frames == pytest.approx(END / 240 / speed * rate, abs=1 + rate / 240 / speed)
    expected = scripted(Session(load_scene("stick"), Setup()), END)
    assert np.array_equal(playback.session.timeline.state(END), expected)


@pytest.mark.parametrize("name", ["stick", "jack"])
@pytest.mark.parametrize("back_to", [0, 100, 239, 240, 300])
def test_rewinding_and_playing_on_gives_the_same_bits(name, back_to):
    session = Session(load_scene(name), Setup())
    expected, events = scripted(session, END).copy(), list(session.timeline.events.entries)
    session.seek(back_to)
    session.take_over()
    assert session.timeline.last == back_to
    assert np.array_equal(scripted(session, END), expected)
    assert [(tick, event.t) for tick, event in session.timeline.events.entries] == [
        (tick, event.t) for tick, event in events
    ]


def test_a_stall_runs_few_ticks_and_leaves_no_backlog():
    with Game("pendulum") as game:
        game.frame(5)
        after_stall = game.session.tick
        game.frame(1 / 60)
        assert 0 < after_stall <= 25
        assert game.session.tick - after_stall == 4


def test_slow_motion_moves_in_every_frame():
    with Game("pendulum") as game:
        game.play(0.3)
        game.press(*"[[[[[[")
        angles = []
        for _ in range(20):
            game.frame(1 / 60)
            angles.append(game.screen.playback.frame().now["theta"])
        steps = np.diff(angles)
        assert game.screen.playback.clock.speed == 1 / 20
        assert steps == pytest.approx(steps.mean(), rel=0.05)


def test_dragged_while_paused_a_body_follows_and_starts_from_rest():
    with Game("pendulum") as game:
        game.play(0.4)
        game.press("p")
        tick = game.session.tick
        game.button_down(game.at("bob"))
        game.pointer = game.screen.camera.to_screen((-0.6, -0.3))
        game.frame()
        game.button_up()
        now = game.session.read()
        assert game.session.tick == tick
        assert now["theta"] == pytest.approx(math.atan2(-0.6, 0.3), abs=1e-3)
        assert math.hypot(*now.point("bob")) == pytest.approx(1)
        assert now["kinetic"] == 0


def test_a_slider_moved_while_paused_shows_at_once():
    with Game("pendulum") as game:
        game.press("p")
        stage = np.s_[100:400, :600]
        before = game.canvas.pixels[stage].copy()
        game.type_into(("parameter", "length"), "2 ft")
        game.frame()
        assert math.hypot(*game.screen.playback.frame().now.point("bob")) == pytest.approx(0.6096)
        assert not np.array_equal(game.canvas.pixels[stage], before)


def test_a_bare_number_is_typed_in_the_unit_that_is_shown():
    with Game("pendulum") as game:
        game.app.context.settings.imperial = True
        game.type_into(("parameter", "length"), "6")
        assert game.session.read()["length"] == pytest.approx(1.8288)
        game.type_into(("parameter", "length"), "6 kg")
        assert game.session.read()["length"] == pytest.approx(1.8288)
        assert "length" in game.notices


def test_a_full_reset_equals_a_fresh_scene():
    with Game("stick") as fresh, Game("stick") as used:
        used.type_into(("parameter", "mass1"), "3")
        used.held = {"left"}
        used.pointer = (300, 300)
        used.frame(wheel=2)
        used.press("]", "space")
        used.play(1)
        used.pointer = None
        used.press("shift+r")
        for game in (fresh, used):
            game.app.context.progress.visited.append("stick")
            game.play(0.5)
        assert np.array_equal(used.session.state, fresh.session.state)
        assert np.array_equal(used.canvas.pixels, fresh.canvas.pixels)


def test_a_restart_keeps_the_parameters_and_lets_go():
    with Game("stick") as game:
        game.type_into(("parameter", "mass1"), "3")
        game.held = {"d"}
        game.button_down(game.at("lower"))
        game.frame()
        assert (game.session.read()["@grip"], game.session.read()["push_x"]) == (2, 1)
        game.press("r")
        game.frame()
        now = game.session.read()
        assert (now["@grip"], now["push_x"], now["mass1"]) == (0, 0, 3)
        assert now["t"] < 0.03


def test_losing_the_focus_lets_go():
    with Game("stick") as game:
        game.button_down(game.at("lower"))
        assert game.session.read()["@grip"]
        game.frame(inputs=FrameInput(lost_focus=True))
        game.frame()
        assert not game.session.read()["@grip"]


def test_backspace_rewinds_and_play_goes_on_from_there():
    with Game("pendulum") as game:
        game.play(2)
        game.held = {"backspace"}
        game.play(0.5)
        game.held = set()
        game.frame(0)
        assert game.session.tick == pytest.approx(240, abs=2)
        assert game.session.is_live


def test_a_scrubbed_run_follows_its_recording_until_a_key_is_pressed():
    with Game("bead") as game:
        game.play(5)
        last = game.session.tick
        game.click("timeline")
        assert game.session.tick == pytest.approx(last / 2, abs=5)
        game.press("p")
        game.play(0.2)
        assert game.session.timeline.last == last
        game.held = {"right"}
        game.frame()
        assert game.session.is_live
        assert game.session.timeline.last < last * 0.6


def test_the_wheel_zooms_about_the_pointer():
    with Game("pendulum") as game:
        game.press("p")
        game.pointer, before = (200, 180), game.screen.camera
        game.frame(wheel=3)
        assert game.screen.camera.scale > 1.4 * before.scale
        assert game.screen.camera.to_world(game.pointer) == pytest.approx(before.to_world(game.pointer))


def test_a_motion_that_cannot_be_followed_pauses_and_says_so():
    with Game("stick", solver="euler", step=1, params={"stiffness": 1e6}) as game:
        game.press("]", "]")
        while not game.screen.playback.is_paused and game.now < 200:
            game.frame(0.1)
        assert "t = " in game.notices
        assert np.isfinite(game.session.state).all()


def test_paused_and_untouched_it_asks_for_no_frames():
    with Game("pendulum") as game:
        assert game.app.is_moving
        game.press("p")
        game.play(1)
        assert not game.app.is_moving


def test_work_that_ends_between_two_frames_is_still_drawn():
    with Game("pendulum") as game:
        game.press("p")
        filling, may_end = game.screen.instruments.exponent.filling, threading.Event()
        filling.ask("slow", lambda stop: [may_end.wait(60)])
        game.play(1)
        may_end.set()
        while filling.is_busy:
            time.sleep(0.01)
        assert game.app.is_moving
        game.frame(0)
        assert not game.app.is_moving


def test_the_panel_works_from_the_keyboard():
    with Game("pendulum") as game:
        for _ in range(40):
            game.press("tab")
            if game.app.ui.focus == ("parameter", "length"):
                break
        game.held = {"right"}
        game.press("right")
        now = game.session.read()
        assert now["length"] > 1
        assert now["push_x"] == 0
        game.frame(0, FrameInput(presses=("2",)), text="2")  # a value, and not the second scene
        game.press("enter")
        game.finish_loading()
        assert game.session.read()["length"] == 2
        game.press("escape")
        assert game.screen


def test_the_gallery_opens_first_and_leads_to_a_scene_and_back():
    with Game() as game:
        assert game.app.navigator.playing is None
        game.click("bead")
        game.finish_loading()
        assert game.session.scene.name == "bead"
        game.press("1")
        game.finish_loading()
        assert game.session.scene.name == "pendulum"
        game.press("escape")
        assert "bead" in game.widgets
