import math

import numpy as np
import pytest
from laboratory import begin_challenge

from sandbox import InputError
from sandbox.core.commands import Control, Tune
from sandbox.play.frame import Frame
from scenes.bead.apparatus import Apparatus
from scenes.bead.challenges import START, Loop, Rings, course_from_stroke
from tools.driving import Game

TURN = np.linspace(0, math.tau, 241)
OVAL = np.column_stack((0.2 + 1.2 * np.cos(TURN), 0.7 * np.sin(TURN)))[:-8:8]


@pytest.fixture
def game():
    with Game("bead") as game:
        yield game


def settled(session):
    while not Frame(session).notes["outcome"] and session.tick < 20 * 240:
        session.step()
    return Frame(session).notes


def trace(game, stroke):
    """Press, and move along some points of the world."""
    pixels = [tuple(each) for each in game.screen.camera.to_screen(np.array(stroke, dtype=float)).tolist()]
    game.button_down(pixels[0])
    for game.pointer in pixels:
        game.frame(0)


def through(*corners):
    steps = np.linspace(0, len(corners) - 1, 10 * len(corners))
    return np.column_stack([np.interp(steps, range(len(corners)), axis) for axis in np.transpose(corners)])


def test_the_bead_runs_on_the_wire_that_was_drawn(game):
    game.click("draw")
    trace(game, OVAL)
    assert game.app.ui.cursor == "draw"
    game.button_up()
    for _ in range(6):
        game.play(0.2, 5)
        x, y = game.session.read().point("bead")
        assert math.hypot((x - 0.2) / 1.2, y / 0.7) == pytest.approx(1, abs=0.03)
    assert "sketch" not in game.widgets


def test_a_refused_stroke_gives_its_reason_and_another_try(game):
    game.press("n")
    trace(game, [(0, 0)])
    game.button_up()
    assert "draw a loop" in game.notices
    assert game.session.read()["wire"] == 0
    assert "sketch" in game.widgets


@pytest.mark.parametrize("key", ["escape", "n"])
def test_drawing_can_be_cancelled_in_mid_stroke(game, key):
    game.press("n")
    trace(game, OVAL)
    game.press(key)
    game.button_up()
    game.finish_loading()
    assert game.session.read()["wire"] == 0
    assert "sketch" not in game.widgets


def test_crossings_are_found_and_take_turns():
    assert Apparatus(np.column_stack((np.cos(TURN), np.sin(TURN)))).crossings == []
    (eight,) = Apparatus(np.column_stack((np.cos(TURN), np.sin(2 * TURN)))).crossings
    assert sorted(eight) == pytest.approx([math.pi / 2, 3 * math.pi / 2])
    trefoil = np.column_stack((np.sin(TURN) + 2 * np.sin(2 * TURN), np.cos(TURN) - 2 * np.cos(2 * TURN)))
    passes = sorted((angle, side) for pair in Apparatus(trefoil).crossings for side, angle in enumerate(pair))
    assert [side for _, side in passes] == [0, 1] * 3


@pytest.mark.parametrize("wire", ["circle", "ellipse", "figure_eight", "drawn"])
@pytest.mark.parametrize(("radius", "aspect"), [(0.01, 0.05), (2, 1.5), (100, 20)])
def test_the_camera_shows_the_whole_wire(game, wire, radius, aspect):
    game.session.apply(Tune({"wire": wire, "radius": radius, "aspect": aspect, "gravity": 0}))
    game.frame()
    camera, outline = game.screen.camera, game.session.scene.wires[0].outline(game.session.read())
    assert all(map(camera.viewport.inset(32, 52).contains, camera.to_screen(outline)))


def test_leaning_on_one_key_burns_all_the_fuel():
    session = begin_challenge("bead", "loop")
    session.apply(Control({"push_x": 1}))
    notes = settled(session)
    assert (notes["outcome"], notes["settled_at"]) == (-1, pytest.approx(Loop.FUEL, abs=0.005))


def test_a_dive_beats_straight_lines_between_the_rings():
    session = begin_challenge("bead", "rings")
    session.apply(Tune(course_from_stroke(through(START, *Rings.RINGS), session.read())))
    notes = settled(session)
    assert (notes["outcome"], Rings.stars_for(notes["score"])) == (1, 1)


def test_a_wire_that_skips_a_ring_loses():
    session = begin_challenge("bead", "rings")
    session.apply(Tune(course_from_stroke(through(START, (-1, -0.6), *Rings.RINGS[1:]), session.read())))
    notes = settled(session)
    assert (notes["outcome"], notes["rings"]) == (-1, 0)


def test_a_course_cannot_begin_uphill():
    with pytest.raises(InputError, match="downhill"):
        course_from_stroke(through(START, (-1.5, 1.4), *Rings.RINGS), begin_challenge("bead", "rings").read())


def test_the_rings_are_won_by_mouse_and_a_retry_starts_blank(game):
    game.app.context.open(lambda: begin_challenge("bead", "rings"))
    game.finish_loading()
    trace(game, through(START, *Rings.RINGS))
    game.button_up()
    game.play(2)
    assert game.app.context.progress.best_score("bead", "rings") < 2
    assert [cue.sound for cue in game.ear.heard] == ["bell", "bell", "bell", "win"]
    game.press("r")
    game.play(0.5)
    assert game.session.read().point("bead") == pytest.approx(START)


@pytest.mark.parametrize("key", ["1", "escape"])
def test_the_keys_work_after_a_refused_stroke(game, key):
    game.app.context.open(lambda: begin_challenge("bead", "rings"))
    game.finish_loading()
    trace(game, through(START, (-1.5, 1.4)))
    game.button_up()
    assert "downhill" in game.notices
    before = game.screen
    game.press(key)
    game.finish_loading()
    assert game.app.navigator.screen is not before


@pytest.mark.parametrize(
    ("seconds", "stroke"), [(0, OVAL), (1.4, OVAL), (1.7, OVAL[::-1] * 0.6 - (0.3, 0.4))]
)
def test_the_bead_keeps_its_energy_on_a_new_wire_and_the_old_one_can_be_had_back(game, seconds, stroke):
    game.play(seconds)
    game.press("n")
    trace(game, stroke)
    game.button_up()
    now = game.session.read()
    assert now["wire"] == 3
    assert now["speed"] ** 2 / 2 + 9.8 * now["bead.y"] == pytest.approx(9.8 * math.cos(0.05), abs=1e-6)
    game.press("ctrl+z")
    assert game.session.read()["wire"] == 0


def test_a_wire_out_of_reach_gets_the_bead_at_its_lowest_point_and_is_kept():
    with Game("bead", start={"angle": -math.pi / 2}) as game:
        game.press("n")
        trace(game, OVAL)
        game.button_up()
        assert "lifted" in game.notices
    with Game("bead") as game:
        now = game.session.read()
        assert (now["bead.y"], now["speed"]) == pytest.approx((-0.7, 0), abs=0.02)
