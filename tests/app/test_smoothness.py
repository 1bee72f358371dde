"""What keeps frames short must not show in them."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from sandbox.app.screens.gallery.thumbnail import Thumbnail
from sandbox.app.screens.loading import rehearse
from sandbox.graphics.canvas import Rect
from sandbox.graphics.skia_canvas import SkiaCanvas
from sandbox.kernel.native import Kernel
from tools.driving import Game

FIRST_USES = """
import sys, threading
from tools.driving import Game
def note(event, arguments):
    if event == "import" and threading.current_thread() is threading.main_thread():
        print("imported", arguments[0])
with Game("jack") as game:
    from sandbox.app.view_state import Tab
    sys.addaudithook(note)
    for tab in (Tab.MEASURE, Tab.EQUATIONS):
        game.view(tab=tab)
        game.play(0.3)
    for key in ("g", "space", "h", "l", "x", "ctrl+s", "ctrl+o", "f12", "v"):
        game.press(key)
        game.play(0.2)
    print("leaving")
"""


def test_no_first_use_imports_anything_on_the_frames_thread():
    printed = subprocess.check_output([sys.executable, "-c", FIRST_USES], cwd=Path(__file__).parents[2])
    assert b"imported" not in printed[: printed.index(b"leaving")]


def test_what_is_behind_a_dialog_follows_a_setting_that_it_changes():
    with Game("stick") as game:
        game.press("h")
        game.play(0.5)
        metric = game.canvas.pixels[:, -90:].copy()  # the sliders' values, beside the sheet
        game.click("imperial")
        kept = game.canvas.pixels[:, -90:]
        game.canvas = game.canvas.blank()
        game.frame()
        assert not np.array_equal(kept, metric)
        assert np.array_equal(kept, game.canvas.pixels[:, -90:])


@pytest.mark.parametrize("name", ["stick", "jack"])
def test_the_rehearsal_leaves_the_first_picture_as_it_would_be(name):
    with Game(name) as game:
        rehearsed, game.canvas = game.canvas, game.canvas.blank()
        game.frame(0)
        assert np.array_equal(rehearsed.pixels, game.canvas.pixels)


def test_a_thumbnail_with_wires_compiles_nothing_as_it_is_drawn(monkeypatch):
    with Game("pendulum") as game:
        thumbnail = Thumbnail("rolling_cylinder", game.app.context)
    assert thumbnail.scene.schema.shapes.curves
    monkeypatch.setattr(Kernel, "__init__", lambda *_: pytest.fail("it compiled"))
    rehearse(lambda ui: thumbnail.draw(ui, Rect(0, 0, 200, 100)), SkiaCanvas(200, 100))
