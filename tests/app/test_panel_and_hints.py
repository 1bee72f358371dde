"""The panel's room and its sliders' ranges, the interface's size, and hints that are buttons."""

import pytest

from sandbox import load_scene
from sandbox.app.dialogs.challenge_menu import open_challenge
from sandbox.app.dialogs.export import ExportDialog
from sandbox.app.panel import energy
from sandbox.app.requests import Action
from sandbox.app.screens.gallery import screen as gallery
from sandbox.app.screens.layout import ScreenLayout, canvas_for
from sandbox.app.view_state import Tab
from sandbox.view.settings import Settings
from tools.driving import Game


def sliders_in_sight(game):
    foot = ScreenLayout.of(game.canvas).panel.bottom - energy.height(is_open=False)
    tracks = {key: rect for key, rect in game.widgets.items() if isinstance(key, tuple)}
    return [key[1] for key, rect in tracks.items() if key[0] == "parameter" and rect.center[1] < foot]


def test_the_scroll_stays_with_its_scene():
    with Game("stick") as game:
        game.pointer = game.widgets["parameter", "stiffness"].center
        game.frame(wheel=-3)
        game.frame()
        assert game.screen.view_state.scroll > 100
        game.press("1")
        game.finish_loading()
        assert game.screen.view_state.scroll == game.app.ui.scroll[Tab.TUNE] == 0


def test_sliders_get_the_room_and_the_energy_opens_on_demand():
    with Game("stick", (1280, 720)) as game:
        assert len(sliders_in_sight(game)) >= 6
        closed = game.widgets["energy"].y
        game.click("energy")
        assert game.widgets["energy"].y < closed - 100


def test_locked_sliders_are_folded_away():
    with Game("race") as game:
        open_challenge(game.session.scene, "upset", game.app.context)
        game.finish_loading()
        assert sliders_in_sight(game) == ["damping"]
        assert not game.screen.view_state.shows_locked
        game.click("locked")
        assert game.screen.view_state.shows_locked


def test_the_interfaces_size_is_kept_and_never_outgrows_the_window():
    with Game("bead") as game:
        game.press("h")
        box = game.widgets["interface size"]
        game.button_down((box.x + 10, box.center[1]))
        game.button_up()
    with Game("bead") as game:
        assert game.app.context.settings.interface_size == 0.7
    assert canvas_for(1920, 1080, 0.7).scale == pytest.approx(1.05)
    assert canvas_for(1920, 1080, 1.35).scale == pytest.approx(2.025)
    assert canvas_for(960, 540, 1.35).bounds.height == pytest.approx(520)
    with pytest.raises(ValueError, match="interface_size"):
        Settings.parse({"interface_size": 0})


@pytest.mark.parametrize("key", [("hint", "space"), "fire"])
def test_the_trebuchet_is_fired_by_mouse(key):
    with Game("trebuchet") as game:
        game.click(key)
        game.play(0.2)
        assert game.session.read()["trigger.count"] == 1


def test_a_hint_holds_its_key_for_as_long_as_it_is_held():
    with Game("bead") as game:
        game.button_down(game.widgets["hint", "left"].center)
        game.play(0.3)
        assert game.session.read()["push_x"] == -1
        game.button_up()
        game.play(0.2)
        assert game.session.read()["push_x"] == 0
        game.click(("hint", "n"))
        assert "sketch" in game.widgets
        game.click(("hint", "h"))
        assert game.app.context.dialog


def test_the_gallerys_hints_choose_and_open_a_scene():
    with Game() as game:
        for key in ("right", "right", "enter"):
            game.click(("hint", key))
        game.finish_loading()
        assert game.session.scene.name == "stick"


def test_a_digit_changes_the_scene_unless_it_begins_a_sliders_number():
    with Game("bead") as game:
        for focus, name in ((("parameter", "radius"), "bead"), ("draw", "pendulum")):
            game.app.ui.focus = focus
            game.frame(0)
            game.press("1")
            game.finish_loading()
            assert game.session.scene.name == name


def test_dragging_a_part_longer_never_moves_its_knob_left():
    with Game("trebuchet") as game:
        game.pointer = (200, 200)
        game.frame()
        x, y = game.widgets["handle", "long_arm_length"].center
        game.button_down((x, y))
        lengths, shares = [], []
        for step in range(1, 25):
            game.pointer = (x - 40 * step, y)
            game.frame()
            game.frame()
            low, high = game.screen.panel._tune._ranges["long_arm_length"]
            lengths.append(game.session.read()["long_arm_length"])
            shares.append((lengths[-1] - low) / (high - low))
        assert lengths[-1] > game.session.scene.parameters["long_arm_length"].slider[1]
        assert shares == sorted(shares)


def test_the_cloud_has_a_button_on_the_stage_and_is_wide_from_the_start():
    with Game("stick") as game:
        game.click(Action.CLOUD)
        cloud = game.screen.instruments.cloud
        while not cloud.snapshot:
            game.frame()
        assert cloud.snapshot.spread * game.screen.camera.scale > 20  # pixels


@pytest.mark.parametrize("name", ["stick", "race"])  # the longest tagline, and the longest title
@pytest.mark.parametrize("size", [(1280, 720), (960, 540)])
def test_the_gallery_cuts_no_caption_short(name, size, monkeypatch):
    scene, spare = load_scene(name), []
    with Game(size=size) as game:
        card = game.widgets[name]
        monkeypatch.setattr(
            gallery,
            "label",
            lambda canvas, text, rect, style: spare.append(rect.width - canvas.measure(text, style)),
        )
        gallery._draw_caption(game.canvas, card, "6", False, scene.title, scene.tagline, (0, 9))
    assert len(spare) == 2 and min(spare) >= 0


def test_the_export_dialog_opens_by_mouse():
    with Game("bead") as game:
        game.play(0.2)
        game.click(Action.EXPORT)
        assert isinstance(game.app.context.dialog, ExportDialog)
