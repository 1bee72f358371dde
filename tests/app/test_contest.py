"""The rules of challenges, tried on one that is made for the purpose."""

import pytest

from sandbox import InputError
from sandbox.play.commands import Control, Place, Tune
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
    assert game.app.desk.progress.best_score("cart", "dash") == pytest.approx(1, abs=0.005)
    assert [cue.sound for cue in game.ear.heard] == ["win"]
    for force, best in ((8, 0.5), (3, 0.5)):
        game.held = set()
        game.press("r")
        game.session.apply(Tune({"force": force}))
        game.held = {"right"}
        game.play(1)
        assert game.app.desk.progress.best_score("cart", "dash") == pytest.approx(best, abs=0.005)
    assert [game.session.referee.challenge.stars_for(score) for score in (1.5, 1, 0.5)] == [1, 2, 3]


def test_once_time_is_up_it_cannot_be_won(game):
    game.play(2.1)
    game.held = {"right"}
    game.play(1.5)
    assert game.screen.player.frame().notes["outcome"] == -1
    assert game.app.desk.progress.best == {}
    game.click("retry")
    assert game.screen.player.frame().notes["outcome"] == 0


@pytest.mark.parametrize(
    "command", [Tune({"Mass": 0.1}), Control({"@grip": 1}), Control({"twist": 1}), Place()]
)
def test_what_would_make_it_trivial_is_refused(game, command):
    with pytest.raises(InputError, match="challenge"):
        game.session.apply(command)
