import random
import time

import av
import numpy as np
import pytest
from decoding import decode
from filming import IMPACT, finish_files, impact_seen, shown_time, stage_color, write_drop

from sandbox.app.input import FrameInput
from sandbox.app.screens.layout import ScreenLayout, canvas_for, record_rect
from sandbox.graphics.skia_library import RGB
from sandbox.media import recorder
from sandbox.play.scene_request import SceneRequest
from tools.driving import Game

FRAME = 1 / 60


@pytest.fixture(autouse=True)
def no_dropped_frames(monkeypatch):
    """The made-up clock runs faster than the encoder."""
    monkeypatch.setattr(recorder, "backlog_limit", lambda size: 1000)


@pytest.fixture
def drop(tmp_path):
    return write_drop(tmp_path)


def hold_still(game):
    """Paused, past the fade, and with no invitation to drag."""
    game.app.context.progress.visited.append("drop")
    game.press("p")
    game.play(0.4)


def only_video(home):
    [path] = (home / "videos").iterdir()
    return decode(path)


def test_picture_and_sound_keep_time_at_an_uneven_rate_an_odd_size_and_through_a_resize(drop, home):
    dice = random.Random(1)
    with Game(drop, (321, 181)) as game:
        game.press("v")
        while game.now < 1.5:
            if game.now > 1 and game.canvas.pixels.shape[0] == 181:
                game.canvas = canvas_for(481, 271)
            game.frame(dice.uniform(0.004, 0.07))
        game.frame(FRAME, FrameInput(presses=("v",)))
        finish_files(game)
        assert f"Saved {home / 'videos' / 'drop-20'}" in game.notices
    video = only_video(home)
    assert video.size == (320, 180)
    assert video.length == pytest.approx(game.now, abs=FRAME)
    assert video.onset() == pytest.approx(IMPACT, abs=0.005)
    for at in (0.3, 0.8, 1.4):
        assert -0.1 < shown_time(video, at) - at < 0.04


@pytest.mark.parametrize(("keys", "speed"), [("", 1), ("[[", 0.25)])
def test_the_impact_is_heard_when_it_is_seen(drop, home, keys, speed):
    with Game(drop, (160, 90)) as game:
        game.press(*keys, "v")
        game.play(0.6 / speed, 60)
    video = only_video(home)
    assert video.onset() == pytest.approx(impact_seen(video), abs=0.02)
    assert video.onset() == pytest.approx(IMPACT / speed, abs=0.005)
    assert stage_color(video, 0.2 / speed) == pytest.approx([20, 40, 120], abs=4)


def test_the_video_has_the_pointer_and_the_player_has_the_light_and_the_notices(drop, home):
    with Game(drop, (1280, 720)) as game:
        hold_still(game)
        plain = game.canvas.pixels[..., RGB].astype(int)
        game.pointer = (100, 400)
        game.app.context.notices.say("Not for the video")
        game.press("v")
        game.play(0.2)
        seen = game.canvas.pixels[..., RGB].astype(int)
        light = record_rect(ScreenLayout.of(game.canvas).bar)
        game.click("stop recording")
        assert not game.app.capture.video.is_on
    filmed = only_video(home).rgb_at(0.1)

    def differs(picture, x, y, width, height):
        return np.abs(picture - plain)[int(y) : int(y + height), int(x) : int(x + width)].mean() > 8

    places = {"pointer": (100, 400, 10, 16), "light": light, "notice": (450, 104, 90, 24)}
    assert [name for name, place in places.items() if differs(filmed, *place)] == ["pointer"]
    assert [name for name, place in places.items() if differs(seen, *place)] == ["light", "notice"]
    assert np.array_equal(seen[370:430, 70:130], plain[370:430, 70:130])


def test_a_pointer_at_the_edge_leaves_no_trace(drop):
    with Game(drop, (320, 180)) as game:
        hold_still(game)
        game.press("v")
        before = game.canvas.pixels.copy()
        for pointer in ((0, 0), (-500, 20), (899, 505), (5000, 5000)):
            game.pointer = pointer
            game.frame()
            assert np.array_equal(game.canvas.pixels, before)


@pytest.mark.parametrize("ending", ["close", "interrupt", "crash"])
def test_however_the_game_ends_the_video_is_finished_and_named(drop, home, capsys, ending):
    error = {"interrupt": KeyboardInterrupt(), "crash": ZeroDivisionError()}.get(ending)
    try:
        with Game(drop, (160, 90)) as game:
            game.press("v")
            game.play(1)
            game.frame(0, FrameInput(closed=True))
            if error:
                raise error
    except (KeyboardInterrupt, ZeroDivisionError) as caught:
        assert caught is error
    else:
        assert not error
    assert only_video(home).length == pytest.approx(1, abs=FRAME)
    named = [line.removeprefix("Saved ") for line in capsys.readouterr().out.splitlines()[1:]]
    assert named == [str(path) for path in (*home.glob("videos/*"), *home.glob("saves/*"))]
    assert len(named) == 1 + (ending == "crash")
    if ending == "crash":
        assert SceneRequest(drop, open_file=home / named[1]).session().timeline.last == game.session.tick


@pytest.mark.parametrize(("key", "folder"), [("v", "videos"), ("shift+v", "videos"), ("f12", "pictures")])
def test_an_unwritable_folder_gives_a_notice_and_play_goes_on(home, key, folder):
    home.mkdir()
    (home / folder).write_text("in the way")
    with Game("pendulum", (160, 90)) as game:
        game.play(0.2)
        game.press(key)
        finish_files(game)
        assert f"cannot write {home / folder}".lower() in game.notices.lower()
        game.play(0.3)
        assert game.session.tick == pytest.approx(120, abs=1)
        assert not game.app.capture.video.is_on


def test_screenshots_are_exact_leave_out_notices_and_have_names_of_their_own(drop, home):
    with Game(drop, (321, 181)) as game:
        hold_still(game)
        plain = game.canvas.pixels[..., RGB].copy()
        game.app.context.notices.say("Not for the picture")
        game.press("f12", "f12")
    paths = list(home.glob("pictures/*"))
    assert len(paths) == 2
    for path in paths:
        assert path.name.startswith(f"drop-{time.localtime().tm_year}")
        with av.open(str(path)) as file:
            assert np.array_equal(next(file.decode(video=0)).to_ndarray(format="rgb24"), plain)
