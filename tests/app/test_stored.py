import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from sandbox.app.storage.progress import PlayerProgress
from sandbox.app.storage.stored import StoredFile
from tools.driving import Game

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def folder(home):
    (home / "settings").mkdir(parents=True)
    return home / "settings"


def test_settings_and_visits_are_kept():
    with Game("bead") as game:
        game.press("m")
        game.held = {"left"}
        game.frame()
    with Game("bead") as game:
        assert game.ear.volume == 0
        assert game.app.context.progress.visited == ["bead"]


def test_the_samples_of_format_1_open_whole(folder):
    for name in ("settings", "progress"):
        shutil.copy(SAMPLES / f"{name}-v1.json", folder / f"{name}.json")
    with Game("bead") as game:
        context = game.app.context
        for name, opened in (("settings", context.settings), ("progress", context.progress)):
            written = json.loads((SAMPLES / f"{name}-v1.json").read_text())
            assert written.pop("format") == 1
            assert {key: getattr(opened, key) for key in written} == written
        assert context.progress.best_score("pendulum", "crane") == 7.25
        assert not game.notices


DAMAGED = [
    b"",
    b"\xff\x00\x01",
    b'{"format": 1, "volume": ',
    b"[1]",
    b"[" * 100_000,
    b'{"format": 2}',
    b'{"format": 1, "volume": NaN, "best": {"a/b": NaN}}',
    b'{"format": 1, "volume": "loud", "best": {"a/b": "x"}}',
    b'{"format": 1, "muted": 3, "visited": 3}',
]


@pytest.mark.parametrize("content", DAMAGED, ids=range(len(DAMAGED)))
def test_a_damaged_file_is_left_alone_and_changes_are_still_kept(folder, content):
    paths = [folder / "settings.json", folder / "progress.json"]
    for path in paths:
        path.write_bytes(content)
    with Game("bead") as game:
        assert "settings.json" in game.notices
        assert "progress.json" in game.notices
        game.press("m")
        game.app.context.progress.record_win("bead", "loop", 3)
    assert [path.read_bytes() for path in paths] == [content, content]
    with Game("bead") as game:
        assert game.app.context.settings.muted
        assert game.app.context.progress.best_score("bead", "loop") == 3


def test_a_read_only_file_is_used_and_not_replaced(folder):
    path = folder / "settings.json"
    path.write_text('{"format": 1, "volume": 0.25}')
    path.chmod(0o444)
    with Game("bead") as game:
        assert game.ear.volume == 0.25
        game.press("m")
        assert "read-only" in game.notices
    assert json.loads(path.read_text()) == {"format": 1, "volume": 0.25}


def test_a_file_in_place_of_the_folder_does_not_stop_the_game(home):
    home.write_text("mine")
    with Game("bead") as game:
        game.press("m")
        assert "cannot write" in game.notices.lower()
    assert home.read_text() == "mine"


def test_entries_of_a_later_release_survive(folder):
    (folder / "settings.json").write_text('{"format": 1, "theme": "light"}')
    with Game("bead") as game:
        game.press("m")
    assert json.loads((folder / "settings.json").read_text())["theme"] == "light"


def test_two_open_copies_keep_each_others_wins_and_settings():
    with Game("bead") as first, Game("bead") as second:
        first.app.context.progress.record_win("bead", "loop", 3)
        first.app.context.progress.record_win("bead", "stop", 9)
        first.press("m")
        second.app.context.progress.record_win("bead", "loop", 5)
        second.app.context.progress.record_win("race", "dash", 7)
        second.app.context.settings.imperial = True
    with Game("bead") as game:
        assert game.app.context.progress.best == {"bead/loop": 3, "bead/stop": 9, "race/dash": 7}
        assert game.app.context.settings.muted
        assert game.app.context.settings.imperial


def test_copies_that_save_at_the_same_moment_lose_nothing():
    def win_often(scene):
        file = StoredFile("progress", PlayerProgress.parse, pytest.fail)
        for number in range(25):
            file.content.record_win(scene, str(number), 1)
            file.save_changes()

    with ThreadPoolExecutor() as threads:
        list(threads.map(win_often, "abc"))
    assert len(StoredFile("progress", PlayerProgress.parse, pytest.fail).content.best) == 75


def test_a_file_that_a_newer_release_writes_meanwhile_is_left_alone(folder):
    with Game("bead") as game:
        (folder / "settings.json").write_text('{"format": 2}')
        game.press("m")
    assert (folder / "settings.json").read_text() == '{"format": 2}'
    assert json.loads((folder / "settings-2.json").read_text())["muted"]
