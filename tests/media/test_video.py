import math
import subprocess
import sys
import threading

import numpy as np
import pytest
from decoding import decode, flat

from sandbox.errors import InputError, SandboxError
from sandbox.graphics.skia_library import RGB
from sandbox.media.cues import Cue
from sandbox.media.encoder import Encoder
from sandbox.media.pictures import backlog_limit
from sandbox.media.video import VIDEO_SUFFIXES, write_video

SIZE = (64, 48)
COLOURS = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 180, 84), (12, 14, 22), (92, 200, 240), (255,) * 3]
GREY = flat((90, 90, 90))


def write(path, frames, frame_rate=30, cues=()):
    with write_video(path, frames[0].shape[1::-1], frame_rate) as video:
        for cue, time in cues:
            video.add_cue(cue, time)
        for frame in frames:
            video.add_frame(frame)
    return decode(path)


@pytest.mark.parametrize("suffix", VIDEO_SUFFIXES)
@pytest.mark.parametrize(("frame_rate", "count"), [(60, 100), (29.97, 47), (24, 1), (1, 3), (120, 131)])
def test_length_is_right_within_a_frame(tmp_path, suffix, frame_rate, count):
    video = write(tmp_path / f"a{suffix}", [flat((n, n, n)) for n in range(count)], frame_rate)
    assert video.length == pytest.approx(count / frame_rate, abs=0.005 if suffix == ".gif" else 0.002)
    assert video.stated_length == pytest.approx(count / frame_rate, abs=1 / frame_rate)
    if suffix != ".gif":
        assert len(video.frames) == count


@pytest.mark.parametrize("suffix", VIDEO_SUFFIXES)
def test_colours_are_true_though_the_caller_reuses_its_buffer(tmp_path, suffix):
    pixels = GREY.copy()
    with write_video(tmp_path / f"a{suffix}", SIZE, 10) as writer:
        for colour in COLOURS:
            pixels[:] = (*colour[RGB], 0)
            writer.add_frame(pixels)
    video = decode(tmp_path / f"a{suffix}")
    for number, colour in enumerate(COLOURS):
        assert np.abs(video.rgb_at(number / 10) - colour).max() <= 4


@pytest.mark.parametrize(("suffix", "codecs"), [(".MP4", ["h264", "aac"]), (".webm", ["vp9", "opus"])])
def test_pictures_are_converted_and_tagged_as_bt709_with_the_srgb_curve(tmp_path, suffix, codecs):
    video = write(tmp_path / f"a{suffix}", [flat(colour) for colour in COLOURS])
    assert (video.codecs, video.colour_tags) == (codecs, (1, 1, 13, 1))
    for frame, colour in zip(video.frames, COLOURS, strict=True):
        assert frame.format.name == "yuv420p"
        red, green, blue = np.array(colour) / 255
        luma = 0.2126 * red + 0.7152 * green + 0.0722 * blue
        expected = 16 + 219 * luma, 128 + 224 * (blue - luma) / 1.8556, 128 + 224 * (red - luma) / 1.5748
        assert [bytes(plane)[0] for plane in frame.planes] == pytest.approx(expected, abs=2)


@pytest.mark.parametrize("suffix", [".mp4", ".webm"])
def test_sound_starts_with_its_cue_and_on_its_side(tmp_path, suffix):
    cues = [(Cue("impact", pan=-1), 0.0), (Cue("impact", pan=-1), 1.2345)]
    video = write(tmp_path / f"a{suffix}", [GREY] * 45, cues=cues)
    assert video.onset() == pytest.approx(0, abs=0.005)
    assert video.onset(after=0.6) == pytest.approx(1.2345, abs=0.005)
    left, right = np.abs(video.sound).max(axis=0)
    assert right < 0.1 * left


@pytest.mark.parametrize(("suffix", "size"), [(".mp4", (32, 50)), (".webm", (32, 50)), (".gif", (33, 51))])
def test_an_odd_size_is_not_resampled(tmp_path, suffix, size):
    pixels = flat((0, 0, 0), (33, 51))
    pixels[:, 16:, :3] = 255
    video = write(tmp_path / f"a{suffix}", [pixels] * 3)
    assert video.size == size
    assert np.abs(video.rgb_at(0) - pixels[: size[1], : size[0], :3]).max() <= 4


def test_a_gif_loops_and_has_no_delay_that_browsers_would_stretch(tmp_path):
    video = write(tmp_path / "a.gif", [flat((n, n, n)) for n in range(62)], 60)
    assert b"NETSCAPE2.0\x03\x01\x00\x00" in (tmp_path / "a.gif").read_bytes()
    assert np.diff([*video.times, video.length]).min() > 0.0199
    assert [path.name for path in tmp_path.iterdir()] == ["a.gif"]


def test_a_mostly_still_gif_is_little_larger_than_one_picture(tmp_path):
    backdrop = np.random.default_rng(0).integers(0, 256, (120, 160, 4), np.uint8)
    frames = [backdrop.copy() for _ in range(40)]
    for number, frame in enumerate(frames):
        frame[50:56, number : number + 6] = 255
    write(tmp_path / "one.gif", frames[:1])
    write(tmp_path / "all.gif", frames)
    assert (tmp_path / "all.gif").stat().st_size < 1.5 * (tmp_path / "one.gif").stat().st_size


def test_the_caller_cannot_run_far_ahead_of_the_encoder(tmp_path, monkeypatch):
    encoded = []
    add_frame = Encoder.add_frame

    def slowly(self, pixels, number):
        threading.Event().wait(0.002)
        add_frame(self, pixels, number)
        encoded.append(threading.current_thread())

    monkeypatch.setattr(Encoder, "add_frame", slowly)
    with write_video(tmp_path / "a.mp4", SIZE, 30) as video:
        for _ in range(50):
            video.add_frame(GREY)
            assert video.frame_count - len(encoded) <= backlog_limit(SIZE)
    assert len(encoded) == 50
    assert threading.current_thread() not in encoded


@pytest.mark.parametrize("suffix", VIDEO_SUFFIXES)
def test_a_cancelled_or_empty_video_leaves_the_old_file(tmp_path, suffix):
    path = tmp_path / f"a{suffix}"
    path.write_text("precious")
    with pytest.raises(KeyboardInterrupt), write_video(path, SIZE, 30) as video:
        for _ in range(30):
            video.add_frame(GREY)
        raise KeyboardInterrupt
    with pytest.raises(InputError, match="at least one frame"), write_video(path, SIZE, 30):
        pass
    assert path.read_text() == "precious"
    assert list(tmp_path.iterdir()) == [path]


FULL_DISK = """
import pathlib, resource, sys
import numpy as np
from sandbox.errors import SandboxError
from sandbox.media.video import write_video

resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))
random = np.random.default_rng(0)
for path in sorted(pathlib.Path(sys.argv[1]).iterdir()):
    try:
        with write_video(path, (64, 48), 30) as video:
            for _ in range(90):
                video.add_frame(random.integers(0, 256, (48, 64, 4), np.uint8))
    except SandboxError as error:
        print(error)
assert "pygame" not in sys.modules
"""


def test_a_full_disk_is_reported_and_leaves_the_old_file(tmp_path, pytestconfig):
    pytest.importorskip("resource")
    paths = sorted(tmp_path / f"a{suffix}" for suffix in VIDEO_SUFFIXES)
    for path in paths:
        path.write_text("precious")
    command = [sys.executable, "-B", "-c", FULL_DISK, tmp_path]
    child = subprocess.run(command, capture_output=True, text=True, cwd=pytestconfig.rootpath)
    assert (child.returncode, child.stderr) == (0, "")
    assert child.stdout.splitlines() == [f"cannot write {path}: File too large" for path in paths]
    assert sorted(tmp_path.iterdir()) == paths
    assert {path.read_text() for path in paths} == {"precious"}


def test_a_missing_folder_is_reported(tmp_path):
    with pytest.raises(SandboxError, match="cannot write"):
        write(tmp_path / "missing" / "a.mp4", [GREY])


@pytest.mark.parametrize(
    ("name", "size", "frame_rate", "message"),
    [
        ("a.avi", SIZE, 30, ".mp4, .webm, .gif"),
        *(("a.mp4", size, 30, "16 to 8192") for size in [(0, 48), (64, -2), (8193, 48), (64, 10**9)]),
        *(("a.gif", SIZE, rate, "1 to 240") for rate in [0, -30, 241, math.nan, math.inf]),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(tmp_path, name, size, frame_rate, message):
    with pytest.raises(InputError, match=message), write_video(tmp_path / name, size, frame_rate):
        pass
    assert not list(tmp_path.iterdir())
