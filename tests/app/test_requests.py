"""Data goes one way: drawing only queues requests, and each request is served or else refused aloud."""

from copy import deepcopy
from dataclasses import replace

import pytest

from sandbox.app.requests import Action, ChangeView, Request
from sandbox.app.view_state import Tab
from sandbox.play.catalogue import load_scene
from sandbox.play.demonstration import demonstrated
from tools.driving import Game

EAGER_LOOK = """
from sandbox import Look, Scene
scene = Scene("Eager")
mass = scene.parameter("mass", 1, "kg", slider=(1, 5))
scene.body("cart", mass, (scene.coordinate("x", "m"), 0))
class Eager(Look):
    def draw(self, stage):
        if stage.frame.exact["mass"] == 1:
            stage.tune({"mass": 3})
scene.look = Eager
"""


def all_that_can_change(game):
    app, screen = game.app, game.screen
    playback, session, context = screen.playback, screen.session, app.context
    return {
        "session": (session, session.tick, session.state.tobytes(), session.view),
        "timeline": (session.timeline.last, len(session.timeline.commands.entries)),
        "playback": (playback.is_paused, playback.is_watching, playback.clock.speed),
        "view": deepcopy(screen.view_state),
        "kept": deepcopy((context.settings, context.progress)),
        "notices": game.notices,
        "dialog": context.dialog,
        "work": (screen.instruments.cloud.is_on, app.capture.is_busy, app.navigator.is_loading),
    }


def watch_drawing(game):
    """From now on, a drawing that changes anything fails. Returns the kinds of request that are queued."""
    draw, asked = game.app._draw, set()

    def checked(*given):
        before = all_that_can_change(game)
        draw(*given)
        assert all_that_can_change(game) == before
        asked.update(getattr(each, "name", type(each).__name__) for each in game.app.context.requests)
        game.app.context.requests.clear()  # so that every widget is still there to be tried

    game.app._draw = checked
    return asked


def try_every_widget(game):
    game.frame(0)
    for key, rect in list(game.widgets.items()):
        if not game.canvas.bounds.contains(rect.center):
            continue
        game.button_down(rect.center)
        game.pointer = (rect.center[0] + 3, rect.center[1])
        game.button_up()
        if game.app.ui.popup == key:
            game.frame(0, keys=("down", "enter"))
        game.app.ui.let_go()


def test_whatever_is_clicked_the_drawing_itself_changes_nothing():
    with Game("trebuchet", (300, 1000)) as game:
        game.press("space")
        game.play(0.3)
        game.press("p", "r")
        asked = watch_drawing(game)
        for tab, scroll in ((Tab.TUNE, 0), (Tab.MEASURE, 0), (Tab.MEASURE, 900), (Tab.MEASURE, 1500)):
            game.view(tab=tab)
            game.app.ui.scroll[tab] = scroll
            try_every_widget(game)
        for key in ("h", "ctrl+s"):
            game.press(key)
            try_every_widget(game)
        assert asked >= {"Apply", "Start", "Seek", "ChangeView", "SaveChart", "SetVolume", "imperial", "grid"}
        assert asked >= {"PAUSE", "SAVE_TABLE", "CLOSE_DIALOG", "CONFIRM"}


def test_the_buttons_of_a_replay_only_ask():
    with Game("pendulum", (480, 270)) as game:
        scene = load_scene("pendulum")
        game.app.context.open(lambda: demonstrated(scene, next(iter(scene.challenges))))
        game.finish_loading()
        asked = watch_drawing(game)
        for key in ("watch again", "take over"):
            game.click(key)
        assert asked == {"WATCH_AGAIN", "TAKE_OVER"}


def test_what_a_look_asks_for_reaches_its_own_scene_and_no_other(tmp_path):
    (tmp_path / "eager.py").write_text(EAGER_LOOK)
    with Game("pendulum", (320, 180)) as game:
        pendulum = game.session
        game.app.capture.open_file(tmp_path / "eager.py")
        game.finish_loading()
        assert game.session.read()["mass"] == 3
        assert pendulum.read()["mass"] == 1


def test_every_action_has_a_part_that_serves_it():
    leaving = (Action.PASTE, Action.WORKSHOP, Action.CAMPAIGN)
    with Game("pendulum", (160, 90)) as game:
        for action in sorted(Action, key=lambda each: (each is Action.GALLERY, each in leaving)):
            game.app.context.dialog = None
            if action is Action.CONFIRM:
                game.press("ctrl+s")
            game.app.context.request(action)
            game.frame(0)
            assert "does nothing" not in game.notices, action


@pytest.mark.parametrize("asked", [Action.PAUSE, Request()])
def test_a_request_that_nothing_serves_is_refused_aloud(asked):
    with Game(size=(160, 90)) as game:
        game.app.context.request(asked)
        game.frame(0)
        assert "That does nothing here: open a scene first" in game.notices


def test_two_changes_of_the_view_in_one_frame_both_count():
    with Game("pendulum", (160, 90)) as game:
        game.app.context.request(ChangeView(lambda view: replace(view, span=3)))
        game.app.context.request(ChangeView(lambda view: replace(view, tab=Tab.MEASURE)))
        game.frame(0)
        assert (game.screen.view_state.span, game.screen.view_state.tab) == (3, Tab.MEASURE)
