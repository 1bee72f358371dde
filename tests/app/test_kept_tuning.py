"""A scene stays as the player left it, and each change can be undone."""

import json
import shutil
from pathlib import Path

import pytest

from sandbox.app.dialogs.challenge_menu import open_challenge
from sandbox.app.storage.tunings import MOST_STEPS
from tools.driving import Game

RADIUS = ("parameter", "radius")
SAMPLE = Path(__file__).parents[1] / "samples" / "tunings-v1.json"


def radius(game):
    return game.session.read()["radius"]


def go(game, key):
    game.press(key)
    game.finish_loading()


def store(home, scenes):
    (home / "settings").mkdir(parents=True)
    (home / "settings" / "tunings.json").write_text(json.dumps({"format": 1, "scenes": scenes}))


def test_a_tuning_outlasts_leaving_and_quitting_and_so_do_its_steps():
    with Game("bead") as game:
        game.type_into(RADIUS, "1.5")
        game.type_into(RADIUS, "0.7")
        go(game, "1")
        go(game, "3")
        assert radius(game) == 0.7
        assert "As you left it" in game.notices
    with Game("bead") as game:
        seen = [radius(game)]
        for key in ("ctrl+z", "ctrl+z", "ctrl+z", "ctrl+y", "ctrl+shift+z"):
            game.press(key)
            seen.append(radius(game))
        assert seen == [0.7, 1.5, 1, 1, 1.5, 0.7]
        assert "no change to undo" in game.notices


def test_a_whole_drag_is_one_step_and_is_undone_in_mid_swing():
    with Game("bead") as game:
        track = game.widgets[RADIUS]
        game.button_down((track.right - 20, track.center[1]))
        for back in (30, 40, 50):
            game.pointer = (track.right - back, track.center[1])
            game.frame()
        game.button_up()
        tick = game.session.tick
        assert radius(game) > 1
        game.press("ctrl+z")
        assert (radius(game), game.session.tick) == (1, tick)


def test_restoring_the_defaults_can_be_undone():
    with Game("bead") as game:
        game.type_into(RADIUS, "1.5")
        game.press("shift+r")
        assert radius(game) == 1
        game.press("ctrl+z")
        assert radius(game) == 1.5


def test_a_set_up_that_is_asked_for_is_given_and_erases_nothing():
    with Game("bead") as game:
        game.type_into(RADIUS, "1.5")
    with Game("bead", params={"mass": 2}) as game:
        assert radius(game) == 1
    with Game("bead") as game:
        assert (radius(game), game.session.read()["mass"]) == (1.5, 1)


def test_two_open_copies_keep_each_others_scenes():
    with Game("bead") as one, Game("race") as other:
        one.type_into(RADIUS, "1.5")
        other.type_into(("parameter", "width"), "2")
    with Game("bead") as game:
        assert radius(game) == 1.5
        go(game, "6")
        assert game.session.read()["width"] == 2


def test_only_the_latest_steps_are_kept(home):
    with Game("bead") as game:
        game.app.ui.focus = RADIUS
        game.press(*["right"] * (MOST_STEPS + 5))
    history = json.loads((home / "settings" / "tunings.json").read_text())["scenes"]["bead"]
    assert (len(history["steps"]), history["at"]) == (MOST_STEPS, MOST_STEPS - 1)


@pytest.mark.parametrize("params", [{"radius": -1}, {"girth": 2}])
def test_a_tuning_that_the_scene_refuses_leaves_the_defaults(home, params):
    store(home, {"bead": {"steps": [{"params": params, "start": {}}], "at": 0}})
    with Game("bead") as game:
        assert radius(game) == 1
        assert "no longer fits" in game.notices


@pytest.mark.parametrize("history", [[], {"steps": [], "at": 0}, {"steps": [{"params": 1}], "at": 0}])
def test_a_damaged_file_is_left_alone(home, history):
    store(home, {"bead": history})
    with Game("bead") as game:
        assert "tunings-2.json takes its place" in game.notices


def test_the_sample_opens_with_a_tuning_for_the_scene_and_one_for_its_challenge(home):
    (home / "settings").mkdir(parents=True)
    shutil.copy(SAMPLE, home / "settings" / "tunings.json")
    with Game("race") as game:
        assert game.session.read()["width"] == 4
        open_challenge(game.session.scene, "crossing", game.app.context)
        game.finish_loading()
        assert [game.session.read()[name] for name in ("drop", "width")] == [1.2, 3]
        game.press("ctrl+z")
        assert game.session.read()["drop"] == 0.4


def test_a_challenge_takes_only_what_its_rules_leave_free(home):
    store(home, {"race/crossing": {"steps": [{"params": {"drop": 1.2, "width": 0.5}, "start": {}}], "at": 0}})
    with Game("race") as game:
        open_challenge(game.session.scene, "crossing", game.app.context)
        game.finish_loading()
        assert [game.session.read()[name] for name in ("drop", "width")] == [1.2, 3]
