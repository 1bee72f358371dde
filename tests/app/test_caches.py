"""What is kept from frame to frame only saves work: a frame is the same without it."""

import numpy as np
import pytest

from sandbox.app.requests import Action
from sandbox.app.view_state import Tab
from sandbox.core.commands import Control
from sandbox.play.frame import Frame
from sandbox.play.readings import Readings
from sandbox.play.scene_request import SceneRequest
from tools.driving import Game


def assert_fresh(game):
    """The canvas that has seen every frame so far shows what a new one does."""
    game.screen.playback.pause()
    game.frame(0)
    game.frame(0)
    used, game.canvas = game.canvas, game.canvas.blank()
    game.session.timeline.readings = Readings()
    game.frame(0)
    difference = np.abs(game.canvas.pixels.astype(np.int16) - used.pixels)
    assert difference.max() <= 1  # the landscape's layers round by where they were first painted
    assert not difference[:, round(game.screen.camera.viewport.right * used.scale) :].any()
    game.canvas = used
    game.screen.playback.toggle_pause()


def panel_of(game):
    """But for its edge, which can share a pixel with the stage."""
    stage, scale = game.screen.camera.viewport, game.canvas.scale
    return game.canvas.pixels[: int(stage.bottom * scale), int(stage.right * scale) + 1 :].copy()


@pytest.mark.parametrize("size", [(1280, 720), (1100, 620)])
def test_hovering_tuning_scrolling_and_new_units_leave_nothing_stale(size):
    with Game("trebuchet", size) as game:
        slider = next(key for key in game.widgets if (key, "value") in game.widgets)
        for key in (slider, "tab", "preset", Action.PAUSE, "challenges"):
            game.pointer = game.widgets[key].center
            assert_fresh(game)
        game.click(slider)
        assert_fresh(game)
        game.view(tab=Tab.MEASURE)
        game.pointer = (game.canvas.bounds.right - 120, 400)
        assert_fresh(game)
        game.press("space")
        for notches in (0, -3.3, -4, 0, -9):
            game.frame(0.1, wheel=notches)
            game.play(0.3)
            assert_fresh(game)
            game.app.context.settings.imperial ^= True
            assert_fresh(game)
            game.pointer = (game.pointer[0] - 15, 400)
            assert_fresh(game)


@pytest.mark.parametrize("scene", ["pendulum", "trebuchet", "jack"])
def test_a_picture_of_the_panel_stands_in_for_it_exactly_and_is_soon_renewed(scene):
    with Game(scene, (1100, 620)) as game:
        game.press("space")
        for tab, pointer in ((Tab.TUNE, None), (Tab.MEASURE, None), (Tab.MEASURE, (1150, 250))):
            game.view(tab=tab)
            game.pointer = pointer
            game.frame(0.1)
            drawn, widgets, cursor = panel_of(game), game.widgets, game.app.ui.cursor
            game.frame(0)
            assert (panel_of(game) == drawn).all()
            assert (game.widgets, game.app.ui.cursor) == (widgets, cursor)
            assert game.app.ui.wants_pointer((1150, 300))
            game.frame(0.05)
            renewed = panel_of(game)
            game.press("z")  # any key has it all drawn afresh
            assert (panel_of(game) == renewed).all()


def test_typing_that_is_given_up_leaves_no_picture_of_its_field():
    with Game("pendulum") as game:
        game.click((("parameter", "length"), "value"))
        game.frame(0, text="77")
        game.press("escape")
        assert game.session.read()["length"] == 1
        assert_fresh(game)


def test_a_screenshot_in_play_has_the_figures_of_its_own_tick():
    with Game("pendulum") as game:
        game.view(tab=Tab.MEASURE)
        game.frame(0.06)
        game.frame(0.01)
        lagging = panel_of(game)
        game.press("f12")
        shot = panel_of(game)
        game.app.ui.stills.clear()
        game.frame(0)
        assert (panel_of(game) == shot).all()
        assert (lagging != shot).any()


def test_the_past_is_that_of_the_timeline_through_play_rewinding_and_taking_over():
    session = SceneRequest("pendulum").session()
    for tick in (3, 100, 104, 700, 690, 300, 320, None, 330, 800):
        if tick is None:
            session.seek(250)
            session.apply(Control({"push_x": 1}))
            continue
        while session.timeline.last < tick:
            session.step()
        session.seek(tick)
        past = Frame(session).past(1, 60)
        ticks = np.round(past["t"] * 240).astype(int)
        assert ticks[0] == pytest.approx(max(tick - 240, 0), abs=3)
        assert ticks[-1] == tick
        assert len(set(np.diff(ticks[:-1]))) == 1
        assert list(past["theta"]) == [
            session.timeline.state(each)[session.engine.schema.rows["theta"]] for each in ticks
        ]
        assert [Frame(session).at(each / 240)["theta"] for each in ticks] == list(past["theta"])
