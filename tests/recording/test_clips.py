"""Keeping an attempt: what is cut, what a retry leaves, and what the export dialog remembers and shows."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from decoding import decode
from filming import IMPACT, write_drop

from sandbox.app.recording import export
from sandbox.app.recording.attempts import attempt_in
from sandbox.app.recording.export_spec import ExportSpec
from sandbox.app.recording.jobs import JobResult
from sandbox.app.recording.offline import OfflineRenderer
from sandbox.app.requests import Action
from sandbox.core.commands import Act, Tune
from sandbox.files import folders
from sandbox.play.demonstration import demonstrated
from sandbox.play.scene_request import SceneRequest
from sandbox.play.session import Session
from tools.driving import Game

UPRIGHT = ExportSpec(".mp4", (180, 320), is_clean=True)


@pytest.fixture
def orders(monkeypatch):
    """What would be exported, as the session, the spec and the ticks. Nothing is."""
    orders = []

    def note(self):
        orders.append((self._session, self._spec, (self._order.first, self._order.last)))
        return JobResult("Done", "good")

    monkeypatch.setattr(export.Export, "run", note)
    return orders


def test_a_clip_just_after_a_retry_is_of_the_try_before(orders):
    with Game("pendulum", (320, 180)) as game:
        for seconds in (1.5, 2, 2.5, 3, 0.2):
            game.play(seconds)
            game.press("r")
        game.press("shift+v", "x")
        runs = game.app.context.dialog._runs
        assert [run.tick / 240 for run in runs] == pytest.approx([0, 3, 2.5, 2], abs=0.01)
    [(_, spec, ticks)] = orders
    assert spec.is_paced
    assert ticks == pytest.approx((0, 720), abs=1)


def test_an_attempt_is_cut_from_just_before_the_shot_to_just_after_the_outcome():
    scene = SceneRequest("race").session().scene
    rules = next(iter(scene.challenges.values()))
    session = Session(scene, rules.setup(), rules.name)
    for _ in range(1000):
        session.step()
    assert attempt_in(session) is None
    session.apply(Act())
    events = [event for _ in range(2400) for event in session.step()]
    settled = next(event.t for event in events if event.kind in ("victory", "defeat"))
    assert attempt_in(session) == pytest.approx((1000 - 240, 240 * (settled + 3)), abs=1)


def test_the_result_card_saves_its_attempt_without_panels_and_with_slow_motion(orders):
    with Game("race") as game:
        scene = game.session.scene
        game.app.context.open(lambda: demonstrated(scene, next(iter(scene.challenges))))
        game.finish_loading()
        while "save clip" not in game.widgets:
            game.play(0.5)
            assert game.now < 30
        game.click("save clip")
        wanted = attempt_in(game.session)
    assert [(spec.is_clean, spec.is_paced, ticks) for _, spec, ticks in orders] == [(True, True, wanted)]


def test_slow_motion_stretches_the_picture_and_the_sound_alike(tmp_path):
    session = SceneRequest(write_drop(tmp_path)).session()
    session.apply(Tune({"drama": 1}))  # a quarter of the speed
    renderer = OfflineRenderer(session, ExportSpec(".mp4", (64, 36), 10, is_clean=True, is_paced=True))
    renderer.shoot(168, tmp_path / "slow.mp4", lambda *_: None)
    video = decode(tmp_path / "slow.mp4")
    assert video.length == pytest.approx(2.8, abs=0.11)
    assert renderer.estimated_length(0, 168) == pytest.approx(2.8, abs=4 / 240)  # the first tick is not slow
    assert video.onset() == pytest.approx(4 * IMPACT, abs=0.03)


def test_a_bare_picture_has_no_words(tmp_path):
    session = SceneRequest(write_drop(tmp_path)).session()
    titled, bare = (
        OfflineRenderer(session, ExportSpec(".png", (320, 180), is_clean=True, is_bare=is_bare)).picture_at(0)
        for is_bare in (False, True)
    )
    assert np.ptp(titled.pixels, axis=(0, 1)).max() > 100
    assert np.ptp(bare.pixels, axis=(0, 1)).max() == 0


def test_an_upright_picture_is_closer_and_has_its_ground_low():
    screen = (renderer := OfflineRenderer(SceneRequest("trebuchet").session(), UPRIGHT)).screen
    renderer.picture_at(0)
    left, _, right, _ = screen.look_host.ask(lambda look: look.framing(screen.playback.frame()))
    view, now = screen.camera.viewport, screen.session.read()
    assert screen.camera.scale > 1.2 * view.width / (right - left)
    assert 0.7 < screen.camera.to_screen(now.point("shot"))[1] / view.height < 0.9
    assert all(view.contains(screen.camera.to_screen(now.point(name))) for name in ("shot", "weight"))


def test_the_dialog_remembers_its_choices_across_a_restart(orders, home):
    with Game("pendulum") as game:
        game.play(0.3)
        game.press("x")
        game.click("title_and_counters")
        game.click("format")
        game.click("confirm")
    with Game("stick") as game:
        game.play(0.3)
        game.press("x", "enter")
    first, second = (spec for _, spec, _ in orders)
    assert first == second
    assert second.is_bare
    assert second.suffix != ".mp4"


@pytest.mark.parametrize("damage", [{}, {"size": "8K"}, {"size": []}, {"panels": 1}, {"suffix": ".exe"}])
def test_stored_choices_open_and_damaged_ones_are_left_alone(orders, home, damage):
    stored = home / "settings" / "export.json"
    stored.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(Path(__file__).parents[1] / "samples" / "export-v1.json", stored)
    stored.write_text(text := json.dumps(json.loads(stored.read_text()) | damage))
    with Game("pendulum", (320, 180)) as game:
        game.play(0.2)
        game.press("x", "enter")
        assert ("cannot be read" in game.notices) == bool(damage)
    sample = ExportSpec(".webm", (1080, 1920), is_clean=True, is_bare=True)
    assert orders[0][1] == (ExportSpec(".mp4", is_paced=True) if damage else sample)
    assert stored.read_text() == text


def test_the_preview_has_the_layout_of_the_video_and_plays_it(monkeypatch):
    with Game("pendulum") as game:
        game.play(1)
        monkeypatch.setattr("sandbox.app.dialogs.export_preview.time.monotonic", lambda: game.now)
        game.press("x")
        preview = game.app.context.dialog._preview
        assert preview.renderer.screen.camera.viewport[2:] == pytest.approx((1280 - 288, 720 - 64), abs=1)
        game.click("preview")
        game.ear.mixes.clear()
        game.play(0.5, rate=20)
        assert preview.moment == pytest.approx(120)
        assert game.ear.mixes
        game.play(0.6)
        assert preview.moment is None


def test_the_saved_notice_opens_its_folder(home, monkeypatch):
    opened = []
    monkeypatch.setattr("sandbox.app.recording.capture.show_folder", opened.append)
    with Game("pendulum") as game:
        game.app.context.notices.say("Saved it", "good", home / "videos" / "clip.mp4")
        game.frame(0)
        game.button_down(game.app.context.notices.shown[0].rect.center)
        assert opened == [home / "videos"]
        assert not game.session.read().held


def test_a_folder_that_cannot_be_shown_is_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(folders.sys, "platform", "linux")
    monkeypatch.setenv("PATH", str(tmp_path))
    for folder, reason in ((tmp_path, "no program to show"), (tmp_path / "gone", "no longer there")):
        with pytest.raises(folders.SandboxError, match=reason):
            folders.show_folder(folder)


def test_the_panel_can_be_hidden_and_the_stage_takes_its_room():
    with Game("pendulum", (1280, 720)) as game:
        game.press("f")
        assert game.screen.camera.viewport.width == 1280
        game.click(Action.PANEL)
        assert game.screen.camera.viewport.width == 1280 - 288
