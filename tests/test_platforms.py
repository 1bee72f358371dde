"""What differs on other systems, as far as it can be made to happen on this one."""

import errno
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import av
import pytest

from sandbox.cli import console
from tools.bundle import launcher
from tools.bundle.elf import loaded_part

IN_THE_OTHER_ORDER = """
import skia
Surface, orders = skia.Surface, {skia.kRGBA_8888_ColorType, skia.kBGRA_8888_ColorType}
[other] = orders - {Surface(1, 1).imageInfo().colorType()}
skia.Surface = lambda *size: Surface.MakeRaster(skia.ImageInfo.Make(*size, other, skia.kPremul_AlphaType))
from sandbox.graphics.skia_library import COLOR_TYPE
assert COLOR_TYPE == other
skia.Surface = Surface
"""
THREE_ORANGE_PATCHES = """
import sys, pathlib, numpy
from sandbox.graphics.canvas import Rect
from sandbox.graphics.skia_canvas import SkiaCanvas
from sandbox.graphics.theme import BLACK, Color
from sandbox.media.still import write_png
from sandbox.media.video import write_video
canvas, orange, folder = SkiaCanvas(96, 32), Color(240, 120, 20), pathlib.Path(sys.argv[1])
canvas.clear(BLACK)
canvas.cached("patch", Rect(0, 0, 32, 32), lambda layer: layer.clear(orange), opaque=True)
canvas.image(numpy.array([[[240, 120, 20, 255]]], numpy.uint8), Rect(32, 0, 32, 32))
canvas.dust(numpy.mgrid[66:94, 2:30].reshape(2, -1).T + 0.5, orange, 0.2)
write_png(folder / "a.png", canvas.pixels)
for name in ("a.mp4", "a.gif"):
    with write_video(folder / name, (96, 32), 10) as video:
        video.add_frame(canvas.pixels)
"""


@pytest.fixture
def python(pytestconfig):
    def python(program, *words):
        command = [sys.executable, "-c", program, *map(str, words)]
        return subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True, timeout=90)

    return python


def test_colours_survive_the_other_order_of_bytes(python, tmp_path):
    done = python(IN_THE_OTHER_ORDER + THREE_ORANGE_PATCHES, tmp_path)
    assert done.returncode == 0, done.stderr
    for name in ("a.png", "a.mp4", "a.gif"):
        with av.open(str(tmp_path / name)) as file:
            picture = next(file.decode(video=0)).to_ndarray(format="rgb24")
        for red, green, blue in picture[16, 16::32].astype(int):
            assert red > green + 40 > blue + 80


def test_a_windows_without_the_runtime_is_told_the_cure(python, tmp_path):
    (tmp_path / "skia.py").write_text("raise ImportError('DLL load failed while importing skia')")
    program = (
        "import sys; sys.path.insert(0, sys.argv.pop(1)); import sandbox.__main__ as m; sys.exit(m.main())"
    )
    done = python(program, tmp_path, "render", "pendulum", "-o", tmp_path / "a.png")
    assert done.returncode == 1
    assert "Visual C++ runtime: install it from" in done.stderr


def test_a_mac_is_shown_its_own_keys(python):
    program = """
import numpy, platformdirs, sys, sandbox.graphics.widgets
sys.platform = "darwin"
from sandbox.app.input import KEEPING_KEYS, OTHER_KEYS
print(*(binding.cap for binding in KEEPING_KEYS + OTHER_KEYS))
"""
    caps = python(program).stdout.split()
    assert {"Cmd+S", "Cmd+P", "Cmd+F", "Cmd+Q"} <= set(caps)
    assert not [cap for cap in caps if cap.startswith(("Ctrl", "F1"))]


@pytest.mark.parametrize(
    ("system", "file", "is_pipe"), [("win32", None, 1), ("win32", "a?", 0), ("linux", None, 0)]
)
def test_windows_calls_a_closed_pipe_an_invalid_argument(monkeypatch, system, file, is_pipe):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        assert console.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", file)) == is_pipe


def test_the_bundle_shows_an_error_in_a_dialog_unless_it_has_a_console(monkeypatch, capsys):
    shown = []
    monkeypatch.setattr(launcher, "_show_error", shown.append)
    assert launcher.launch("sandbox", ["no such scene"]) == 2
    assert launcher.launch("leastaction", ["--version"]) == 0
    assert not shown
    assert launcher.launch("leastaction", ["no such scene"]) == 2
    assert shown[0].startswith("Unknown command or scene 'no such scene'")
    assert capsys.readouterr().err.count("no such scene") == 2


def test_the_program_does_not_end_in_the_middle_of_compiling(python):
    program = """
import atexit, threading, time
atexit.register(lambda: print("ended"))
from sandbox.kernel import backend
begun, parse = threading.Event(), backend.llvm.parse_assembly
backend.llvm.parse_assembly = lambda text: (begun.set(), time.sleep(0.3), print("parsed"), parse(text))[-1]
threading.Thread(target=backend.object_code, args=("", 0), daemon=True).start()
begun.wait()
"""
    done = python(program)
    assert (done.returncode, done.stdout.split()) == (0, ["parsed", "ended"])


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux's libraries are cut down")
def test_a_library_that_is_cut_down_for_the_bundle_loses_its_padding_and_still_works(python, tmp_path):
    [whole] = (Path(find_spec("skia").origin).parent / "skia_python.libs").glob("libbz2-*")
    (tmp_path / "cut.so").write_bytes(loaded_part(whole.read_bytes()))
    assert (tmp_path / "cut.so").stat().st_size < 300_000, "it has 80 kB of code, and may be padded to 2 MB"
    program = """
import bz2, ctypes, sys
packed, text, length = bz2.compress(b"least action"), ctypes.create_string_buffer(99), ctypes.c_uint(99)
ctypes.CDLL(sys.argv[1]).BZ2_bzBuffToBuffDecompress(text, ctypes.byref(length), packed, len(packed), 0, 0)
print(text.value.decode())
"""
    assert python(program, tmp_path / "cut.so").stdout == "least action\n"
