"""The real program in a real window, under Xvfb, driven by xdotool."""

import itertools
import json
import math
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from decoding import decode

from sandbox import Machine, load_scene
from sandbox.machines.joints import Motor
from sandbox.machines.parts import Bar
from sandbox.machines.sharing import open_machine
from sandbox.play.catalogue import scene_names
from sandbox.play.scene_request import SceneRequest
from tools.building import Maker
from tools.driving import Game

MAIN = [sys.executable, str(Path(__file__).parents[1] / "main.py")]
PATIENCE = 90  # s, for something that takes a second or two
SIZE = (960, 540)


def without(*names):
    return {name: value for name, value in os.environ.items() if name not in names}


def eventually(condition, meanwhile=lambda: None):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        meanwhile()
        time.sleep(0.1)
    return found


@pytest.fixture
def environment():
    missing = [program for program in ("Xvfb", "xdotool") if not shutil.which(program)]
    if missing and not os.environ.get("CI"):
        pytest.skip(f"{' and '.join(missing)} must be installed to drive a real window")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        display = f":{server.stdout.readline().strip()}"
        yield os.environ | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11"}
        server.terminate()


@pytest.fixture
def xdotool(environment):
    def xdotool(*words):
        done = subprocess.run(["xdotool", *map(str, words)], env=environment, capture_output=True, text=True)
        return done.stdout.strip()

    return xdotool


def test_every_scene_is_played_recorded_and_photographed(environment, xdotool, home):
    def visited():
        path = home / "settings" / "progress.json"
        return json.loads(path.read_text())["visited"] if path.exists() else []

    def drag(name, body):
        """From where the body starts. It only counts as a visit if the hand takes hold."""
        with Game(name, SIZE) as twin:
            x, y = np.multiply(twin.at(body), twin.canvas.scale).astype(int)
        moves = ("mousemove", x, y, "sleep", 0.1, "mousedown", 1, "sleep", 0.1, "mousemove", x + 40, y - 30)
        xdotool("key", "p", "r")
        eventually(lambda: name in visited(), lambda: xdotool(*moves, "sleep", 0.2, "mouseup", 1))
        xdotool("key", "p")

    game = subprocess.Popen(MAIN, env=environment, stderr=subprocess.PIPE, text=True)
    try:
        window = eventually(lambda: xdotool("search", "--onlyvisible", "--pid", game.pid)).split()[-1]
        xdotool("windowmove", window, 0, 0, "windowsize", "--sync", window, *SIZE, "windowfocus", window)
        for number, name in enumerate(scene_names(), 1):
            scene = load_scene(name)
            xdotool("key", number)
            eventually(lambda: xdotool("getwindowname", window).startswith(scene.title))  # noqa: B023
            if not scene.phases:
                drag(name, scene.bodies[-1].name)
            xdotool("keydown", "space", "keydown", "Right", "sleep", 0.3, "keyup", "space", "keyup", "Right")
            xdotool("key", "F12")
            eventually(lambda: any((home / "pictures").glob(f"{name}-*.png")))  # noqa: B023
        xdotool("key", "v")
        eventually(lambda: any((home / "videos").glob("*.mp4")))
        xdotool("key", "r", "space", "sleep", 2, "key", "ctrl+q")
        assert game.wait(PATIENCE) == 0, game.stderr.read()
    finally:
        game.kill()
        game.communicate()

    assert visited() == scene_names()
    [path] = (home / "videos").glob("*.mp4")
    video = decode(path)
    assert (video.codecs[0], video.size) == ("h264", SIZE)
    assert video.length > 1.5
    assert np.abs(video.rgb_at(0) - video.rgb_at(1.4)).max() > 100
    assert video.rgb_at(1)[-2, 2] == pytest.approx((0x0C, 0x0E, 0x16), abs=4)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_with_no_display_play_points_to_render():
    bare = without("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
    done = subprocess.run([*MAIN, "bead"], env=bare, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 1
    assert "no display" in done.stderr
    assert "sandbox render" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_four_bar_is_drawn_and_run_and_outlives_a_kill(environment, xdotool, home):
    def gesture(*path):
        pixels = (np.multiply(camera.to_screen(place), scale).round().astype(int) for place in path)
        first, *rest = (("mousemove", *pixel, "sleep", 0.1) for pixel in pixels)
        xdotool(*first, "mousedown", 1, "sleep", 0.1, *itertools.chain(*rest), "mouseup", 1)

    def saved(kind):
        paths = (home / "saves" / "My machines").glob("*.machine")
        return [item for path in paths for item in Machine.load(path).all(kind)]

    def pictures():
        return sorted((home / "pictures").glob("*.png"))

    with Maker(size=SIZE) as twin:
        camera, scale = twin.workshop.camera, twin.canvas.scale
    game = subprocess.Popen([*MAIN, "workshop"], env=environment, stderr=subprocess.PIPE, text=True)
    try:
        window = eventually(lambda: xdotool("search", "--onlyvisible", "--pid", game.pid)).split()[-1]
        xdotool("windowmove", window, 0, 0, "windowsize", "--sync", window, *SIZE, "windowfocus", window)
        eventually(lambda: xdotool("getwindowname", window).startswith("Workshop"))
        gesture((-1, 1.5), (-1, 1.9))
        gesture((-1, 1.9), (0.5, 2.5))
        gesture((0.5, 2.5), (0.6, 1.5))
        gesture((0.6, 1.5))
        xdotool("key", 7)
        gesture((-1, 1.5))
        eventually(lambda: saved(Motor))
        xdotool("key", "space")
        eventually(lambda: "workshop" in (home / "settings" / "progress.json").read_text().split('"'))
        xdotool("sleep", 1, "key", "ctrl+s", "sleep", 0.5, "key", "Return")
        [replay] = eventually(lambda: list((home / "saves").glob("*.replay")))
        xdotool("key", "ctrl+c", "ctrl+v", "sleep", 0.5, "key", "F12")  # by way of the desktop's clipboard
        eventually(pictures)
        xdotool("key", 2)
        gesture((-2, 0.6), (-3, 0.6))  # clear of the notices
        eventually(lambda: len(saved(Bar)) == 3 + 4)
    finally:
        game.kill()
        errors = game.communicate()[1]

    assert not errors
    assert open_machine(pictures()[0]).all(Motor) == saved(Motor)[:1]
    session = SceneRequest(replay).session()
    session.seek(session.timeline.last)
    seen, pivot = session.read(), 0.6 + 1.5j
    assert seen["t"] > 0.1
    assert seen["bar1.angle"] == pytest.approx(math.pi / 2 + saved(Motor)[0].speed * seen["t"], abs=0.02)
    tip = -1 + 1.5j + 0.4 * np.exp(1j * seen["bar1.angle"])
    knee = pivot - math.hypot(0.1, 1) * np.exp(1j * seen["bar3.angle"])
    assert abs(knee - tip) == pytest.approx(math.hypot(1.5, 0.6), abs=1e-6)
