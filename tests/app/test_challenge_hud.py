"""The rules of challenges, tried on one that is made for the purpose."""

import pytest

from sandbox import InputError, load_scene
from sandbox.app.requests import Action
from sandbox.app.screens.play.result_card import next_star
from sandbox.core.commands import Control, Place, Tune
from tools.driving import Game

SOURCE = """
from sandbox import Challenge, Scene
scene = Scene("Cart")
x = scene.coordinate("x", "m")
mass, force = scene.parameter("mass", 1, "kg"), scene.parameter("force", 2, "N")
scene.force("push", scene.body("cart", mass, (x, 0)), scene.push * force)

@scene.challenge
class Dash(Challenge):
    name, title, goal, lesson = "dash", "Dash", "Go a metre", "x = a t² / 2"
    keys, tunable, time_limit, stars = ["push_x"], ["force"], 2, (1.1, 0.6)

    def judge(self, now, notes, events):
        notes["progress"], notes["score"] = max(now["x"], 0), now["t"]
"""


@pytest.fixture
def game(tmp_path):
    (tmp_path / "cart.py").write_text(SOURCE, encoding="utf-8")
    with Game(tmp_path / "cart.py") as game:
        game.press("l")
        game.click(("play", "dash"))
        game.finish_loading()
        yield game


def test_a_win_is_heard_and_the_best_score_is_kept(game):
    game.held = {"right"}
    game.play(1.8)
    assert game.app.context.progress.best_score("cart", "dash") == pytest.approx(1, abs=0.005)
    assert [cue.sound for cue in game.ear.heard] == ["win"]
    for force, best in ((8, 0.5), (3, 0.5)):
        game.held = set()
        game.press("r")
        game.session.apply(Tune({"force": force}))
        game.held = {"right"}
        game.play(1)
        assert game.app.context.progress.best_score("cart", "dash") == pytest.approx(best, abs=0.005)
    assert [game.session.referee.challenge.stars_for(score) for score in (1.5, 1, 0.5)] == [1, 2, 3]


@pytest.mark.parametrize("method", ["prepare", "judge"])
def test_a_mistake_in_a_challenge_is_named_and_leaves_the_window_open(tmp_path, method):
    (tmp_path / "cart.py").write_text(f"{SOURCE}    def {method}(self, *given): 1 / 0", encoding="utf-8")
    with Game(tmp_path / "cart.py") as game:
        game.press("l")
        game.click(("play", "dash"))
        game.finish_loading()
        game.press("p")
        game.play(0.1)
        assert f"cart.py, line {len(SOURCE.splitlines()) + 1}: ZeroDivisionError" in game.notices


def test_once_time_is_up_it_cannot_be_won(game):
    game.press("p")
    game.play(2.1)
    game.held = {"right"}
    game.play(1.5)
    assert game.screen.playback.frame().notes["outcome"] == -1
    assert game.app.context.progress.best == {}
    game.click("retry")
    assert game.screen.playback.frame().notes["outcome"] == 0


def test_enter_tries_again_after_a_loss_and_goes_on_after_a_win(game):
    game.press("p")
    game.play(3)
    game.press("enter")
    game.frame(0)
    assert game.session.tick == 0
    game.held = {"right"}
    game.play(2)
    game.press("enter")
    game.finish_loading()
    assert game.session.challenge is None


@pytest.mark.parametrize(
    ("keys", "chosen"),
    [((), "crossing"), (("tab",), "photo_finish"), (("down", "down"), "upset"), (("tab", "up"), "upset")],
)
def test_the_menu_starts_a_challenge_from_the_keyboard(keys, chosen):
    with Game("race") as game:
        game.app.context.progress.record_win("race", "photo_finish", 0.01)
        game.press("l", *keys, "enter")
        game.finish_loading()
        assert game.session.challenge == chosen


def test_a_focus_that_is_left_in_the_panel_is_not_taken_for_a_row_of_the_menu():
    with Game("pendulum") as game:
        game.app.ui.focus = ("parameter", "length")
        game.app.context.request(Action.CHALLENGES)
        game.press("down", "enter")  # the arrow comes in the frame that opens the menu
        game.finish_loading()
        assert game.session.challenge == "crane"


def test_one_escape_closes_a_dialog_that_has_the_focus(game):
    game.press("l", "tab", "escape")
    assert game.app.context.dialog is None
    assert game.session.challenge == "dash"


def test_a_shown_solution_earns_nothing_and_leaves_nothing_for_the_next_try():
    with Game("race") as game:
        game.press("l")
        game.click(("show", "crossing"))
        game.finish_loading()
        game.play(7)
        assert game.screen.playback.frame().notes["outcome"] == 1
        game.press("r", "space")
        game.play(3)
        assert game.screen.playback.frame().notes["outcome"] == -1
        assert game.app.context.progress.best == {}


def test_lining_up_again_after_a_loss_begins_an_attempt_that_counts():
    with Game("race") as game:
        game.press("l")
        game.click(("play", "crossing"))
        game.finish_loading()
        game.press("space")
        game.play(3.5)
        game.session.apply(Tune({"drop": 1.9}))
        game.press("space")
        game.frame(0)
        game.press("space")
        game.play(2.5)
        assert game.app.context.progress.best_score("race", "crossing") is not None


@pytest.mark.parametrize(
    "command", [Tune({"Mass": 0.1}), Control({"@grip": 1}), Control({"twist": 1}), Place()]
)
def test_what_would_make_it_trivial_is_refused(game, command):
    with pytest.raises(InputError, match="challenge"):
        game.session.apply(command)


def test_the_clock_waits_for_the_first_move_of_every_attempt(game):
    for _ in range(2):
        game.play(3)
        assert game.session.tick == 0
        game.held = {"right"}
        game.play(1.2)
        assert game.screen.playback.frame().notes["score"] == pytest.approx(1, abs=0.005)
        game.held = set()
        game.press("r")


def test_play_winds_down_after_the_outcome_and_a_retry_is_not_paused(game):
    game.held = {"right"}
    game.play(7)
    assert game.screen.playback.is_paused
    assert game.session.read()["t"] == pytest.approx(1 + 4, abs=0.01)
    game.held = set()
    game.press("r")
    game.held = {"right"}
    game.play(0.5)
    assert game.session.tick > 100


@pytest.mark.parametrize("size", [(960, 540), (1280, 720), (540, 960)])
def test_the_result_card_is_clear_of_the_action_and_of_notices(size):
    with Game("stick", size) as game:
        game.press("l")
        game.click(("show", "resonance"))
        game.finish_loading()
        game.screen.playback.seek(game.session.timeline.last)
        game.frame(0)
        top = game.widgets["retry"].y - (80 if size[0] < size[1] else 20)
        assert game.screen.camera.to_screen((0, -4))[1] < top  # the bell
        assert game.screen.words_end + 3 * 40 < top


@pytest.mark.parametrize(
    ("scene", "name", "score", "words"),
    [
        ("stick", "resonance", 12, "The next star is at 10.0 s"),
        ("stick", "resonance", 10.025, "0.0250 s off the next star"),
        ("stick", "resonance", 10, "All three stars"),
        ("race", "photo_finish", 0.0202, "0.20 ms off the next star"),
        ("race", "photo_finish", 0.005001, "A hair off the next star"),
    ],
)
def test_the_next_star_never_reads_as_the_score_itself(scene, name, score, words):
    assert next_star(load_scene(scene).challenges[name](), score, imperial=False) == words
