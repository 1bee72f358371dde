import os
import shlex
import subprocess
import sys

import av
import pytest
from decoding import decode
from filming import DROP, IMPACT, stage_color, write_drop

import sandbox
from sandbox.cli import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    write_drop(tmp_path)
    monkeypatch.chdir(tmp_path)


def render(line):
    return main(["render", *shlex.split(line)])


def picture(path):
    with av.open(path) as file:
        return next(file.decode(video=0)).to_ndarray(format="rgb24")


@pytest.mark.parametrize(
    ("suffix", "fps", "speed"), [("mp4", 60, 1), ("webm", 30, 2), ("mp4", 2, 1), ("mp4", 4, 0.1)]
)
def test_length_colour_and_sound_follow_the_clock_whatever_the_drama(suffix, fps, speed):
    options = f"--until 1 --size 160x90 --fps {fps} --speed {speed} --set drama=1"
    assert render(f"drop.py -o a.{suffix} {options}") == 0
    video = decode(f"a.{suffix}")
    assert len(video.frames) == fps / speed
    assert video.length == pytest.approx(1 / speed, abs=0.002)
    for at in video.times:
        expected = [100 * at * speed, 200 if at * speed >= IMPACT else 40, 120]
        assert stage_color(video, at) == pytest.approx(expected, abs=4)
    assert video.onset() == pytest.approx(IMPACT / speed, abs=0.005)


def test_a_gif_has_the_length_and_the_odd_upright_size():
    assert render("drop.py -o a.GIF --until 1 --size 91x161 --clean") == 0
    video = decode("a.GIF")
    assert (video.size, video.length) == ((91, 161), pytest.approx(1))
    assert stage_color(video, 0.8) == pytest.approx([80, 200, 120], abs=4)


@pytest.mark.parametrize("size", [(3840, 2160), (301, 533), (16, 16), (8192, 16)])
def test_a_png_is_the_last_moment_at_any_size(size):
    assert render("drop.py -o a.png --until 0.75 --clean --size {}x{}".format(*size)) == 0
    pixels = picture("a.png")
    assert pixels.shape[1::-1] == size
    assert pixels[-1, -1].tolist() == [75, 200, 120]


def test_the_panels_are_there_unless_it_is_clean():
    assert render("drop.py -o a.png --until 0.75") == 0
    assert picture("a.png")[-1, -1].tolist() == [0x0C, 0x0E, 0x16]


def test_the_trebuchet_fires_and_is_filmed_to_its_end():
    assert render("trebuchet -o a.mp4 --size 160x90 --fps 2") == 0
    assert decode("a.mp4").length == pytest.approx(sandbox.run("trebuchet").t, abs=0.25)


def test_it_needs_neither_pygame_nor_a_display(pytestconfig):
    program = "import sys; sys.modules['pygame'] = None; from sandbox.cli import main; sys.exit(main())"
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    words = "render pendulum -o a.mp4 --until 0.1 --size 160x90"
    environment["PYTHONPATH"] = str(pytestconfig.rootpath)
    subprocess.run([sys.executable, "-c", program, *words.split()], env=environment, check=True)
    assert len(decode("a.mp4").frames) == 6


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("-o a.avi", ".mp4, .webm, .gif, .png"),
        ("--size big", "1920x1080"),
        ("--size 0x0", "from 16 to 8192"),
        ("--size 99999x99999", "from 16 to 8192"),
        ("--fps 0", "from 1 to 240"),
        ("--fps nan", "from 1 to 240"),
        ("--fps 1/0", "a number or a fraction"),
        ("--speed=-1", "from 0.001 to 100"),
        ("--speed inf", "from 0.001 to 100"),
        ("--until 1e9", "at most 3600"),
        ("--until 3000 --speed 1/20", "would last 60000 s"),
    ],
)
def test_a_bad_request_is_refused_in_one_line(options, reason, capsys, tmp_path):
    assert render(f"pendulum -o a.mp4 {options}") == 2
    [line] = capsys.readouterr().err.splitlines()
    assert reason in line
    assert os.listdir(tmp_path) == ["drop.py"]  # noqa: PTH208


@pytest.mark.parametrize("name", ["old.mp4", "old.gif", "old.png"])
def test_a_failure_halfway_leaves_the_old_file(name, tmp_path, capsys):
    (tmp_path / "drop.py").write_text(DROP.replace("return bool(", "if events: raise KeyboardInterrupt  #"))
    (tmp_path / name).write_text("precious")
    assert render(f"drop.py -o {name} --size 64x36 --fps 5") == 1
    assert "interrupted" in capsys.readouterr().err
    assert (tmp_path / name).read_text() == "precious"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["drop.py", name]
