import av
import numpy as np
import pytest
from decoding import decode
from filming import IMPACT, finish_files, shown_time, wait_for, write_drop

from sandbox.app.instruments.rulers import Ruler
from sandbox.app.recording import export
from sandbox.app.view_state import Tab, Topic
from sandbox.graphics.skia_library import RGB
from tools.driving import Game


@pytest.fixture
def game(tmp_path):
    with Game(write_drop(tmp_path), (640, 360)) as game:
        game.play(2)
        yield game


def type_into(game, key, text):
    game.click(key)
    game.frame(0, text=text)
    game.press("enter")


def choose(game, key, share):
    """Click so far along a widget."""
    rect = game.widgets[key]
    game.button_down((rect.x + share * rect.width, rect.center[1]))
    game.button_up()


def test_a_clip_is_the_last_while_and_quitting_waits_for_it(tmp_path, home, monkeypatch, capsys):
    assert export.CLIP_TICKS == 30 * 240
    monkeypatch.setattr(export, "CLIP_TICKS", 60)
    with Game(write_drop(tmp_path), (321, 321)) as game:
        game.play(0.7)
        game.press("shift+v")
        game.play(0.5)
        assert game.session.tick == pytest.approx(1.2 * 240, abs=1)
    [path] = (home / "videos").iterdir()
    assert f"Finishing the export. Press Ctrl+C to give it up.\nSaved {path}" in capsys.readouterr().out
    video = decode(path)
    assert (video.size, video.length) == ((720, 720), pytest.approx(0.25))
    assert shown_time(video, 0) == pytest.approx(0.45, abs=0.04)
    assert video.onset() == pytest.approx(IMPACT - 0.45, abs=0.01)


def test_the_dialog_exports_the_stretch_that_was_chosen(game, home):
    game.press("x")
    type_into(game, "to", "1500 ms")
    choose(game, "stretch", 0.2)  # of a track that is 5 s long: nearer to the end than to the start
    type_into(game, "from", "-3")
    type_into(game, "from", "0.2")
    type_into(game, "to", "nonsense")
    type_into(game, "to", "0.8")
    choose(game, "format", 0.4)
    choose(game, "size", 0.1)
    choose(game, "speed", 0.8)
    game.click("panels")
    game.press("r", "enter")  # the dialog keeps the run that it was opened on
    [running] = game.app.capture.exports
    finish_files(game)
    [path] = (home / "videos").iterdir()
    assert (running.share, path.suffix) == (1, ".webm")
    assert f"Saved {path}" in game.notices
    video = decode(path)
    assert (video.size, len(video.frames)) == ((640, 360), 18)
    assert shown_time(video, 0.2) == pytest.approx(0.6, abs=0.04)
    assert video.rgb_at(0)[-2, -2].tolist() == pytest.approx([20, 40, 120], abs=4)
    assert video.onset() == pytest.approx((IMPACT - 0.2) / 2, abs=0.02)


def test_cancelling_leaves_nothing_behind(game, home):
    game.press(*"[[[[", "x", "enter", "shift+v")
    running, waiting = game.app.capture.exports
    wait_for(game, lambda: running.share > 0)
    game.click(("cancel", waiting))
    game.click(("cancel", running))
    finish_files(game)
    assert (running.share < 1, waiting.share) == (True, 0)
    assert "cancelled" in game.notices
    assert not list((home / "videos").iterdir())


def test_ctrl_c_gives_up_the_export_that_quitting_waits_for(tmp_path, home, monkeypatch, capsys):
    def interrupted(text):
        print(text)
        if text.startswith("Finishing"):
            raise KeyboardInterrupt

    monkeypatch.setattr("sandbox.app.recording.capture._tell", interrupted)
    with pytest.raises(KeyboardInterrupt), Game("pendulum", (160, 90)) as game:
        game.play(1)
        game.press("shift+v")
    assert "The export was cancelled" in capsys.readouterr().out
    assert not list((home / "videos").iterdir())


def test_an_export_that_fails_says_why(game, tmp_path, home):
    (tmp_path / "drop.py").unlink()
    game.press("shift+v")
    finish_files(game)
    assert f"The export failed: cannot read {tmp_path / 'drop.py'}" in game.notices
    assert not list((home / "videos").iterdir())


def test_with_nothing_to_film_it_says_so():
    with Game("pendulum", (160, 90)) as game:
        game.press("shift+v")
        assert "let the scene play first" in game.notices
        game.press("escape", "x")
        assert "open a scene first" in game.notices
        assert not game.app.capture.exports


def test_an_export_shows_the_cloud_the_settings_and_the_tab_that_the_player_sees(home):
    with Game("stick", (1280, 720)) as game:
        game.app.context.progress.visited.append("stick")
        game.app.context.settings.grid = True
        game.view(tab=Tab.EQUATIONS, cloud_width=0.1)
        cloud = game.screen.instruments.cloud
        game.play(0.2)
        game.press("c")
        for _ in range(16):
            wait_for(game, lambda: not (cloud.is_busy or game.screen.panel.is_busy))
            game.frame(1 / 60)
        wait_for(game, lambda: not cloud.is_busy)
        seen = game.canvas.pixels[..., RGB].astype(int)
        game.press("x")
        choose(game, "format", 0.9)
        game.click("confirm")
        game.press("c")
        cloudless = game.canvas.pixels[..., RGB].astype(int)
    [path] = (home / "pictures").iterdir()
    with av.open(str(path)) as file:
        exported = next(file.decode(video=0)).to_ndarray(format="rgb24")
    stage, panel = np.s_[:500, :990], np.s_[:650, 995:]
    assert np.array_equal(exported[panel], seen[panel])
    # The afterglow depends on how the ticks fell into frames.
    assert np.abs(exported - seen)[stage].sum() < 0.5 * np.abs(cloudless - seen)[stage].sum()


@pytest.mark.parametrize("tab", [Tab.MEASURE, Tab.EQUATIONS])
def test_an_export_keeps_the_plot_the_ruler_and_the_place_in_the_panel(home, tab):
    with Game("pendulum", (1280, 720)) as game:
        game.app.context.progress.visited.append("pendulum")
        game.view(tab=tab, plotted="theta_dot", against="theta", span=3, ruler=Ruler(((0, 0), (1, -1))))
        game.view(in_classroom=tab is Tab.MEASURE, topic=Topic.PLOT)
        game.play(0.5)
        wait_for(game, lambda: not game.screen.panel.is_busy)
        game.app.ui.scroll[tab] = 60
        game.frame(0)
        seen = game.canvas.pixels[..., RGB].copy()
        game.press("x")
        choose(game, "format", 0.9)
        game.click("confirm")
    [path] = (home / "pictures").iterdir()
    with av.open(str(path)) as file:
        exported = next(file.decode(video=0)).to_ndarray(format="rgb24")
    assert np.abs(exported.astype(int) - seen)[100:600].max() < 8
