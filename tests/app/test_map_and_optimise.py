import pytest
from filming import wait_for

import sandbox
from sandbox.app.map_and_optimise import map_tab
from sandbox.core.commands import Tune
from tools.driving import Game


def finish_work(game):
    wait_for(game, lambda: not game.app.context.dialog.is_moving)
    game.frame(0)


def show_optimiser(game):
    game.app.ui.focus = "map or optimiser"
    game.press("right")


def enter(game, key, text):
    game.click(key)
    game.frame(0, text=text)
    game.press("enter")
    game.frame(0)


def shot_from(game):
    setup = game.session.scene.engine.setup_of(game.session.state)
    return sandbox.run("trebuchet", params=setup.params)


def test_a_click_on_the_map_loads_the_design_under_it(monkeypatch):
    monkeypatch.setattr(map_tab, "SIDE", 21)
    with Game("trebuchet") as game:
        game.press("b")
        enter(game, ("x", 0), "1.5")
        enter(game, ("x", 1), "2.5")
        finish_work(game)
        game.click("map")
        assert game.app.context.dialog is None
        now = game.session.read()
        assert now["sling_length"] == pytest.approx(2, abs=0.11)
        assert now["weight_length"] == pytest.approx(0.65, abs=0.14)
        assert now["set:sling_length"]


def test_the_optimiser_meets_a_target_within_a_limit():
    with Game("trebuchet") as game:
        game.press("b")
        show_optimiser(game)
        game.frame(0)
        aim = game.widgets["aim"]
        game.button_down((aim.right - 20, aim.center[1]))
        game.button_up()
        game.frame(0)
        game.click("search")
        assert "aim for" in game.notices
        enter(game, "target", "200 ft")
        game.click("add limit")
        enter(game, ("most", 0), "2 kN")
        game.click("search")
        finish_work(game)
        game.click("load")
        shot = shot_from(game)
        assert shot.results["range"] == pytest.approx(60.96, rel=1e-4)
        assert shot.results["peak_axle_load"] <= 2000
        assert not shot.warnings


def test_the_dialog_follows_a_change_of_machine_but_keeps_what_was_typed(monkeypatch):
    monkeypatch.setattr(map_tab, "SIDE", 21)
    with Game("trebuchet") as game:
        game.press("b")
        enter(game, ("y", 1), "1")
        game.press("b")
        game.screen.playback.start(game.session.scene.preset_setup("medieval"))
        game.press("b")
        finish_work(game)
        game.click("map")
        now = game.session.read()
        assert now["sling_length"] > 9 / 2
        assert now["weight_length"] < 1


def test_bare_numbers_are_feet_at_both_ends_of_a_range(monkeypatch):
    monkeypatch.setattr(map_tab, "SIDE", 21)
    with Game("trebuchet", preset="tabletop") as game:
        game.app.context.settings.imperial = True
        game.press("b")
        enter(game, ("x", 1), "2")
        enter(game, ("x", 0), "1")
        finish_work(game)
        game.click("map")
        assert game.session.read()["sling_length"] == pytest.approx(1.5 * 0.3048, abs=0.04)


def test_only_the_angle_that_rules_the_release_is_shown_and_optimised():
    with Game("trebuchet", size=(1280, 1100)) as game:
        assert ("parameter", "release_angle") in game.widgets
        assert ("parameter", "pin_angle") not in game.widgets
        game.press("b")
        show_optimiser(game)
        game.session.apply(Tune({"release_mode": "pin"}))
        game.frame(0)
        game.click("search")
        finish_work(game)
        game.click("load")
        now = game.session.read()
        assert now["set:pin_angle"]
        assert not now["set:release_angle"]
        assert ("parameter", "pin_angle") in game.widgets


def test_a_scene_with_contacts_says_why_it_has_none():
    with Game("jack") as game:
        game.press("b")
        assert game.app.context.dialog is None
        assert "sandbox sweep" in game.notices
