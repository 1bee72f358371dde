import av
import numpy as np
import pytest
from filming import finish_files, write_drop

from sandbox.app.input import FrameInput
from sandbox.app.recording.export_spec import ExportSpec
from sandbox.app.recording.offline import OfflineRenderer
from sandbox.app.screens.layout import ScreenLayout
from sandbox.cli import main
from sandbox.core.commands import Tune
from sandbox.graphics.skia_library import RGB
from sandbox.play.scene_request import SceneRequest
from tools.driving import Game

SIZE = (640, 360)


def save(game, name=None, *, as_setup=False):
    game.press("ctrl+s")
    if as_setup:
        game.press("tab", "right")
    if name:
        game.click("name")
        game.frame(0, text=name)
    game.press("enter")
    finish_files(game)


def drop_on(game, path):
    game.frame(0, FrameInput(dropped=path))
    game.finish_loading()


def test_a_replay_has_the_frames_of_the_live_run(home, monkeypatch):
    """All but the transport bar, where a replay shows its future."""
    live = {}
    with Game("pendulum", SIZE) as game:
        *_, columns, rows = (int(side * game.canvas.scale) for side in ScreenLayout.of(game.canvas).stage)
        monkeypatch.setattr(game.screen, "draw_cues", lambda ui: None)
        game.play(0.3)

        def play(**input):
            game.frame(0.1, **input)
            live[game.session.tick] = game.canvas.pixels[:rows, :, RGB].copy()

        play()
        game.button_down(game.at("bob"))
        for point in ((300, 300), (250, 200), (420, 260)):
            game.pointer = point
            play()
            assert game.session.read()["@grip"]
        game.button_up()
        play(wheel=-2)
        play(inputs=FrameInput(pan=(40, 15)))
        game.session.apply(Tune({"length": 0.6}))
        play()
        play()
        save(game, "run")
    path = home / "saves" / "run.replay"
    session = SceneRequest(path).session()
    assert session.timeline.views.entries
    renderer = OfflineRenderer(session, ExportSpec(".mp4", SIZE))
    for tick, frame in live.items():
        assert np.array_equal(renderer.picture_at(tick).pixels[:rows, :, RGB], frame)
    assert main(["render", str(path), "-o", str(home / "end.png"), "--size", "640x360"]) == 0
    with av.open(str(home / "end.png")) as file:
        rendered = next(file.decode(video=0)).to_ndarray(format="rgb24")
    assert np.array_equal(rendered[:rows, :columns], live[max(live)][:, :columns])


def test_a_replay_is_opened_scrubbed_and_taken_over(home):
    with Game("pendulum", SIZE) as game:
        game.play(2)
        assert "take over" not in game.widgets
        save(game)
        [path] = (home / "saves").iterdir()
        assert path.match("pendulum-20*.replay")
        game.press("ctrl+o")
        game.click(path)
        game.finish_loading()
        assert (game.session.tick, game.session.timeline.last) == (0, 480)
        game.play(2.5)
        assert (game.session.tick, game.screen.playback.is_paused) == (480, True)
        game.click("watch again")
        game.play(0.5)
        assert game.session.tick == pytest.approx(120, abs=1)
        track = game.widgets["timeline"]
        game.button_down((track.x + 0.3 * track.width, track.center[1]))
        game.button_up()
        assert game.session.tick == pytest.approx(360, abs=15)
        game.click("take over")
        assert game.session.timeline.last == game.session.tick < 480
        game.play(1)
        assert game.session.tick > 480
        assert "take over" not in game.widgets


def test_saving_never_overwrites_and_says_why_it_cannot(home):
    with Game("pendulum", SIZE) as game:
        game.session.apply(Tune({"length": 0.6}))
        save(game, "v1.2.toml", as_setup=True)
        path = home / "saves" / "v1.2.toml"
        assert SceneRequest(path).session().read()["length"] == 0.6
        written = path.read_bytes()
        game.session.apply(Tune({"length": 0.7}))
        for name, reason in (("v1.2", "already exists"), ("no/such", "cannot write"), (" ", "needs a name")):
            save(game, name, as_setup=True)
            assert reason in game.app.context.dialog._refusal
            game.press("escape")
    assert list(path.parent.iterdir()) == [path]
    assert path.read_bytes() == written


@pytest.mark.parametrize("suffix", [".replay", ".toml"])
def test_a_file_of_the_users_scene_opens_only_while_that_scene_is_open(tmp_path, home, suffix):
    scene, path = write_drop(tmp_path), home / "saves" / f"mine{suffix}"
    (tmp_path / "other.toml").write_text('scene = "pendulum"')
    with Game(scene, SIZE) as game:
        game.session.apply(Tune({"drama": 0.5}))
        game.play(0.2)
        save(game, "mine", as_setup=suffix == ".toml")
        before = game.session
        drop_on(game, path)
        assert game.session is not before
        assert game.session.scene is before.scene
        game.play(0.1)
        assert game.session.read()["drama"] == 0.5
        drop_on(game, tmp_path / "other.toml")
        drop_on(game, path)
        assert game.session.scene.name == "pendulum"
        assert "files never run code" in game.notices
        drop_on(game, scene)
        assert game.session.scene.name == "drop"


@pytest.mark.parametrize(
    ("name", "reason"),
    [("a.replay", "replay"), ("a.jpg", "give a .machine, a set-up"), ("jack", "give a .machine, a set-up")],
)
def test_a_foreign_file_is_refused_and_play_goes_on(tmp_path, name, reason):
    (tmp_path / name).write_text("something else entirely")
    with Game("pendulum", SIZE) as game:
        before = game.session
        drop_on(game, tmp_path / name)
        assert game.session is before
        assert reason in game.notices.replace(name, "", 1)


def test_other_folders_are_reached_by_clicking_and_by_typing(tmp_path, home):
    folder = tmp_path / "far" / "away"
    folder.mkdir(parents=True)
    (folder / "short.toml").write_text('scene = "pendulum"\n[params]\nlength = 0.4')
    (folder / "notes.txt").touch()
    with Game("stick", SIZE) as game:

        def type_path(text):
            game.click("path")
            game.frame(0, text=text)
            game.press("enter")
            game.frame(0)

        game.press("ctrl+o")
        game.click("up")
        game.click("up")
        game.click(tmp_path / "far")
        type_path("missing.toml")
        assert "Cannot open" in game.notices
        type_path("away")
        assert folder / "short.toml" in game.widgets
        assert folder / "notes.txt" not in game.widgets
        type_path(f'"{folder / "short.toml"}"')
        game.finish_loading()
        assert game.session.read()["length"] == 0.4
