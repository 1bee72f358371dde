import subprocess
import sys
import threading
import time

import av
import numpy as np
import pytest
from decoding import decode, flat

from sandbox.files import Draft
from sandbox.media.cues import Cue
from sandbox.media.encoder import Encoder
from sandbox.media.pictures import backlog_limit
from sandbox.media.recorder import Recorder

START = 5000.0  # the caller's clock need not start at zero
FRAME = 1 / 60
AMBER, BLUE = (255, 180, 84), (92, 200, 240)


def show(recorder, pixels, seconds):
    """Give a frame as a game that is slower than the encoder would."""
    while not recorder._backlog.empty() and not recorder.finished:
        time.sleep(0.0002)
    recorder.add_frame(pixels, START + seconds)


def finish(recorder, seconds):
    recorder.stop(START + seconds)
    recorder.wait()
    assert recorder.finished
    assert recorder.problem is None
    video = decode(recorder.path)
    assert video.length == pytest.approx(seconds, abs=FRAME)
    assert video.stated_length == pytest.approx(seconds, abs=FRAME)
    return video


@pytest.mark.parametrize("frame_rate", [7, 30, 62.5, 144])
def test_picture_and_sound_keep_time_at_any_uneven_rate(tmp_path, frame_rate):
    times = np.cumsum(np.random.default_rng(0).uniform(0.3, 1.7, round(2.5 * frame_rate)) / frame_rate)
    hit = times[times > 1.3][0]
    recorder = Recorder(tmp_path, "play", flat(AMBER), START)
    for now in times:
        show(recorder, flat(AMBER if now < hit else BLUE), now)
        if now == hit:
            recorder.add_cue(Cue("impact"), START + now)
    video = finish(recorder, times[-1] + 0.1)
    assert np.diff(video.times) == pytest.approx(FRAME)
    assert video.onset() == pytest.approx(hit, abs=0.005)
    assert np.abs(video.rgb_at(hit - FRAME) - AMBER).max() <= 4
    assert np.abs(video.rgb_at(hit + 2 * FRAME) - BLUE).max() <= 4
    frame = video.frames[0]
    assert (video.codecs, frame.format.name) == (["h264", "aac"], "yuv420p")
    assert video.colour_tags == (1, 1, 13, 1)


def test_jitter_at_60_fps_drops_no_frame(tmp_path):
    recorder = Recorder(tmp_path, "play", flat((0, 0, 0)), START)
    for number in range(1, 20):
        show(recorder, flat((12 * number,) * 3), (number + 0.4 + 0.2 * (number % 2)) * FRAME)
    video = finish(recorder, 20 * FRAME)
    greys = [video.rgb_at(number * FRAME).mean() for number in range(20)]
    assert greys == pytest.approx(range(0, 240, 12), abs=4)


def test_a_stall_holds_the_picture(tmp_path):
    recorder = Recorder(tmp_path, "play", flat(AMBER), START)
    recorder.add_cue(Cue("thud"), START + 5.3)
    show(recorder, flat(BLUE), 5.3)
    video = finish(recorder, 8.0)
    assert np.abs(video.rgb_at(5.25) - AMBER).max() <= 4
    assert np.abs(video.rgb_at(5.3) - BLUE).max() <= 4
    assert video.onset() == pytest.approx(5.3, abs=0.005)


def test_a_recording_stopped_at_once_has_one_frame_and_its_own_name(tmp_path):
    recorders = [Recorder(tmp_path, "play", flat(AMBER), START) for _ in range(2)]
    assert [len(finish(recorder, 0.001).frames) for recorder in recorders] == [1, 1]
    assert recorders[0].path != recorders[1].path


def test_a_resized_window_is_letterboxed_into_the_first_size(tmp_path):
    recorder = Recorder(tmp_path, "play", flat(AMBER, (129, 65)), START)
    for seconds, size in [(0.2, (201, 201)), (0.4, (64, 16)), (0.6, (1, 1)), (0.7, (0, 0))]:
        show(recorder, flat(BLUE, size), seconds)
    video = finish(recorder, 0.8)
    assert video.size == (128, 64)
    square, wide = video.rgb_at(0.3), video.rgb_at(0.5)
    assert np.abs(video.rgb_at(0.1) - AMBER).max() <= 4
    assert np.abs(square[:, 36:92] - BLUE).max() <= 4
    assert np.abs(wide[20:44] - BLUE).max() <= 4
    assert max(square[:, :28].max(), square[:, 100:].max(), wide[:12].max(), wide[52:].max()) <= 4


def test_a_stuck_encoder_costs_frames_but_not_time_or_sound(tmp_path, monkeypatch):
    released = threading.Event()
    add_frame = Encoder.add_frame
    monkeypatch.setattr(Encoder, "add_frame", lambda *given: released.wait(30) and add_frame(*given))
    recorder = Recorder(tmp_path, "play", flat(AMBER), START)
    for number in range(1, 240):
        recorder.add_frame(flat(BLUE), START + number * FRAME)
    recorder.add_cue(Cue("impact"), START + 3.0)
    recorder.stop(START + 4.0)
    assert not recorder.finished
    assert recorder.dropped_frames >= 239 - backlog_limit((64, 48))
    released.set()
    assert finish(recorder, 4.0).onset() == pytest.approx(3.0, abs=0.005)


def test_an_unwritable_folder_becomes_a_message(tmp_path):
    (tmp_path / "file").touch()
    recorder = Recorder(tmp_path / "file" / "videos", "play", flat(AMBER), START)
    recorder.wait()
    recorder.add_frame(flat(AMBER), START + 1)
    recorder.stop(START + 2)
    assert recorder.problem.startswith(f"cannot write {tmp_path / 'file' / 'videos'}")
    assert recorder.path is None


def test_an_unexpected_failure_becomes_a_message_and_keeps_the_video(tmp_path, monkeypatch):
    monkeypatch.setattr(Encoder, "finish", lambda *_: 1 / 0)
    recorder = Recorder(tmp_path, "play", flat(AMBER), START)
    recorder.stop(START + 0.5)
    recorder.wait()
    assert "ZeroDivisionError" in recorder.problem
    assert decode(recorder.path).length == pytest.approx(0.5, abs=FRAME)


def test_a_disk_that_cannot_name_an_open_file_is_not_asked_in_every_frame(tmp_path, monkeypatch):
    publish, refusals = Draft.publish_as_new, []

    def publish_once_closed(draft, wanted):
        if not is_stopping:
            refusals.append(wanted)
            raise PermissionError
        return publish(draft, wanted)

    monkeypatch.setattr(Draft, "publish_as_new", publish_once_closed)
    recorder, is_stopping = Recorder(tmp_path, "play", flat(AMBER), START), False
    for number in range(1, 150):
        show(recorder, flat(AMBER), number * FRAME)
    is_stopping = True
    finish(recorder, 2.5)
    assert len(refusals) == 1


GAME = """
import pathlib, sys, time
import numpy as np
from sandbox.media.cues import Cue
from sandbox.media.recorder import Recorder

def play(name):
    random = np.random.default_rng(0)
    recorder = Recorder(pathlib.Path(sys.argv[1]), name, np.zeros((48, 64, 4), np.uint8), 0)
    recorder.add_cue(Cue("impact"), 0.5)
    for number in range(1, 234):
        recorder.add_frame(random.integers(0, 256, (48, 64, 4), np.uint8), number / 60)
        while not recorder._backlog.empty() and not recorder.finished:
            time.sleep(0.0002)
    return recorder
"""
KILLED = """
recorder = play("killed")
print("played 3.9 s", flush=True)
sys.stdin.read()
"""
FULL_DISK = """
import resource

def record(name):
    recorder = play(name)
    recorder.stop(3.9)
    recorder.wait()
    print(recorder.problem)
    return recorder.path

needed = record("whole").stat().st_size
for name, room in [("index", needed - 300), ("middle", needed * 2 // 3), ("nothing", 2000)]:
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    record(name)
"""


def test_after_a_kill_the_file_plays(tmp_path, pytestconfig):
    command = [sys.executable, "-c", GAME + KILLED, tmp_path]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, cwd=pytestconfig.rootpath, **pipes) as game:
        assert game.stdout.readline() == "played 3.9 s\n"
        game.kill()
    video = decode(next(tmp_path.glob("killed-*.mp4")))
    assert 3.9 - 2 <= video.length < 3.9
    assert video.onset() == pytest.approx(0.5, abs=0.005)


def test_a_full_disk_becomes_a_message_and_what_was_written_plays(tmp_path, pytestconfig):
    pytest.importorskip("resource")
    command = [sys.executable, "-B", "-c", GAME + FULL_DISK, tmp_path]
    game = subprocess.run(command, capture_output=True, text=True, cwd=pytestconfig.rootpath)
    assert (game.returncode, game.stderr) == (0, "")
    problems = game.stdout.splitlines()
    assert [problem.endswith("File too large") for problem in problems] == [False, True, True, True]
    assert decode(next(tmp_path.glob("index-*"))).length == pytest.approx(3.9, abs=FRAME)
    assert decode(next(tmp_path.glob("middle-*"))).length == pytest.approx(2.0, abs=FRAME)
    assert not list(tmp_path.glob("nothing-*"))


@pytest.mark.parametrize(
    ("window", "size"),
    [((3456, 2160), (1728, 1080)), ((3441, 1441), (1920, 804)), ((1440, 2560), (1080, 1920))],
)
def test_a_large_window_is_recorded_at_1080p_with_no_bars(tmp_path, window, size):
    recorder = Recorder(tmp_path, "large", flat((200, 120, 40), window), 0)
    recorder.stop(0.02)
    recorder.wait()
    video = decode(recorder.path)
    assert video.size == size
    assert np.abs(video.rgb_at(0).astype(int) - (200, 120, 40)).max() <= 4
    with av.open(str(recorder.path)) as file:
        assert file.streams.video[0].codec_context.extradata[3] <= 42  # the level, in the avcC record
