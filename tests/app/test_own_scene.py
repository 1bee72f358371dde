"""A user's scene in the window: it draws itself, and saving it reloads it."""

import re

import numpy as np
import pytest
from laboratory import ROOT

from tools.driving import Game

SOURCE = (ROOT / "assets" / "new_scene.py").read_text(encoding="utf-8")
NEXT_LINE = SOURCE.count("\n") + 1


@pytest.fixture
def path(tmp_path):
    (tmp_path / "my.py").write_text(SOURCE, encoding="utf-8")
    return tmp_path / "my.py"


@pytest.mark.parametrize("example", sorted((ROOT / "examples").glob("*.py")), ids=lambda path: path.stem)
def test_every_body_of_an_example_is_in_view_and_drawn(example):
    with Game(example) as game:
        game.play(0.5)
        assert not game.screen.look_host.mistake
        for body in game.session.scene.bodies:
            x, y = np.multiply(game.at(body.name), game.canvas.scale).astype(int)
            assert game.screen.camera.viewport.contains(game.at(body.name))
            assert game.canvas.pixels[y - 2 : y + 3, x - 2 : x + 3, :3].max() > 120


def test_a_body_with_a_radius_is_drawn_to_scale_and_wholly_in_view(path):
    path.write_text(SOURCE + 'scene.body("moon", 1, (0, 9), radius=4)\n', encoding="utf-8")
    with Game(path) as game:
        game.play(0.1)
        top = game.screen.camera.to_screen((0, 13))
        assert game.screen.camera.viewport.contains(top)
        x, y = np.multiply(top, game.canvas.scale).astype(int)
        assert game.canvas.pixels[y : y + 3, x, :3].max() > 200


def test_what_falls_for_ever_does_not_shrink_the_start_to_a_speck(path):
    path.write_text(SOURCE + 'scene.body("stone", 1, (0, scene.coordinate("y", "m")))\n', encoding="utf-8")
    with Game(path) as game:
        game.play(0.1)
        assert game.screen.camera.scale > 40  # pixels a metre; its whole fall of 44 m would leave 10
        game.play(2)
        assert game.screen.camera.viewport.contains(game.at("stone"))


def test_saving_reloads_and_a_mistake_leaves_the_last_good_version_running(path):
    with Game(path) as game:
        path.write_text(SOURCE + "scene.gravity(oops)\n", encoding="utf-8")
        assert game.app.has_news()
        game.finish_loading()
        assert f"my.py, line {NEXT_LINE}" in game.screen.mistake
        assert "oops" in game.screen.mistake
        game.play(0.3)
        assert game.session.tick > 60

        path.write_text(SOURCE + 'scene.parameter("extra", 7)\n', encoding="utf-8")
        game.finish_loading()
        assert game.session.read()["extra"] == 7
        assert not game.screen.mistake


def test_a_drawing_that_fails_is_named_and_the_plain_one_takes_over(path):
    look = "from sandbox import Look\nclass Mine(Look):\n  def draw(self, stage): 1 / 0\nscene.look = Mine\n"
    path.write_text(SOURCE + look, encoding="utf-8")
    with Game(path) as game:
        game.play(0.2)
        assert f"line {NEXT_LINE + 2}: ZeroDivisionError" in game.screen.look_host.mistake


def test_a_validator_that_fails_is_named_and_the_change_is_refused(path):
    path.write_text(SOURCE + 'scene.validate(lambda values: 1 / (values["mass1"] - 3))\n', encoding="utf-8")
    with Game(path) as game:
        game.type_into(("parameter", "mass1"), "3")
        assert f"line {NEXT_LINE}: ZeroDivisionError" in game.notices
        assert game.session.read()["mass1"] != 3


def test_the_manuals_look_and_challenge_can_be_played(tmp_path):
    manual = (ROOT / "docs" / "looks-and-challenges.md").read_text(encoding="utf-8")
    examples = re.findall(r"```py(?:thon)?\n(.*?)```", manual, re.DOTALL)
    (tmp_path / "swing.py").write_text("\n".join([*examples, "SwingLook.trails = trails"]), encoding="utf-8")
    with Game(tmp_path / "swing.py") as game:
        game.press("l")
        game.click(("play", "higher"))
        game.finish_loading()
        for _ in range(60):
            game.held = {"right" if game.session.read()["angle_dot"] >= 0 else "left"}
            game.frame(0.1)
        assert not game.screen.look_host.mistake
        assert {"whoosh", "win"} <= {cue.sound for cue in game.ear.heard}
