"""A builder's job in the window: the pin, measured throws, and the sheet."""

from filming import wait_for
from laboratory import ROOT
from pytest import approx

from sandbox.app.requests import Action
from sandbox.app.view_state import Tab
from tools.driving import Game

TEN_FOOT = str(ROOT / "tests" / "cases" / "ten_foot_trebuchet.toml")


def enter(game, key, text):
    game.click(key)
    game.frame(0, text=text)
    game.press("enter")
    game.frame(0)


def test_switching_to_the_pin_keeps_the_throw():
    with Game(TEN_FOOT, (1280, 1000)) as game:
        game.click(("parameter", "release_mode"))
        game.press("down", "enter")
        game.frame(0)
        now = game.session.read()
        assert now["release_mode"] == 1
        assert now["pin_angle"] == approx(1.0513, abs=1e-4)


def test_a_typed_throw_calibrates_and_a_slip_is_refused():
    with Game(TEN_FOOT, (1280, 720)) as game:
        game.app.context.settings.imperial = True
        game.view(tab=Tab.MEASURE)
        game.frame(0)
        enter(game, "measured", "350")
        assert game.session.read()["calibration_factor"] == approx(350 / 428.42, rel=1e-4)
        enter(game, "measured", "350 m")
        assert "check its unit" in game.notices
        assert game.session.read()["calibration_throws"] == 1
        game.click("forget")
        assert game.session.read()["calibration_throws"] == 0


def test_the_button_saves_a_sheet(home):
    with Game(TEN_FOOT, (1280, 720)) as game:
        game.click(Action.SAVE_SHEET)
        wait_for(game, lambda: ".pdf" in game.notices)
        (sheet,) = home.rglob("*.pdf")
        assert sheet.read_bytes().startswith(b"%PDF")
