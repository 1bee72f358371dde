"""Starting, changing scene and lying idle. Each is measured in a new process, where nothing is warm."""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figure import Figure
from benchmarks.watching import choose_drivers, watched
from sandbox.play.catalogue import scene_names

TRIES = 3
IDLE = 5  # s

_BARE = """
import os, time, pygame
pygame.display.init()
window = pygame.Window(size=(1280, 720))
window.get_surface().fill("black")
window.flip()
print([time.time()], flush=True)
os._exit(0)
"""

# The command itself. It notes when the title is up, when the app has drawn a frame, and then a scene.
_GAME = """
import os, sys, time
from sandbox.app.platform import display
from sandbox.cli import main
open_window, times = display.open_window, []
def opening():
    window = open_window()
    times.append(time.time())
    from sandbox.app.platform.window import Window
    show = Window.show
    def showing(window, app, now):
        is_playable = app.navigator.playing or app.navigator.building
        show(window, app, now)
        if len(times) == 1:
            times.append(time.time())
        if is_playable:
            print([*times, time.time()], flush=True)
            os._exit(0)
    Window.show = showing
    return window
display.open_window = opening
main(sys.argv[1:])
"""


def in_new_process(program: str, *arguments: str) -> list[float]:
    """The numbers that it prints."""
    command = [sys.executable, "-c", program, *arguments]
    printed = subprocess.check_output(command, cwd=Path(__file__).parents[1])
    numbers: list[float] = json.loads(printed.splitlines()[-1])
    return numbers


def launch(program: str, *arguments: str, tries: int = TRIES) -> list[float]:
    """Seconds from the launch to each moment that is printed, at the best of a few tries."""
    runs = []
    for _ in range(tries):
        started = time.time()
        runs.append([moment - started for moment in in_new_process(program, *arguments)])
    return [min(each) for each in zip(*runs, strict=True)]


def tour() -> None:
    """Print the longest frame on changing scene, and then the share of a core that a paused game uses."""
    with watched((1280, 720)) as window:
        window.watch(0.05)
        durations = []
        for number, _ in enumerate(scene_names(), 1):
            window.tap(str(number))
            durations += window.watch_loading()
        window.tap("p")
        window.watch(1)
        clock, processor = time.perf_counter(), time.process_time()
        window.watch(IDLE)
        print([max(durations), (time.process_time() - processor) / (time.perf_counter() - clock)])


def measure() -> Iterator[Figure]:
    choose_drivers()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program has its byte code
    (bare,) = launch(_BARE)
    limits = dict.fromkeys((*scene_names(), "strandbeest", "car"), 2) | {"workshop": 1}  # s
    first_times = {name: launch(_GAME, name, tries=1)[-1] for name in limits}  # they fill the kernels' cache
    baseline, launches = f"a bare window {bare:.2f} s", {name: launch(_GAME, name) for name in limits}
    first, drawn, _ = map(statistics.median, zip(*launches.values(), strict=True))
    measured = f"{first:.2f} s: {first / bare:.1f}× (the app's own at {drawn / bare:.1f}×)"
    yield Figure("the first frame, with the title", measured, baseline, "3×", first <= 3 * bare)
    for name, (*_, ready) in launches.items():
        measured = f"{ready:.2f} s: {ready / bare:.1f}× (the first time {first_times[name]:.2f} s)"
        yield Figure(f"{name} playable", measured, baseline, f"{limits[name]} s", ready <= limits[name])
    longest, share = in_new_process("from benchmarks.launch import tour; tour()")
    yield Figure("longest frame on changing scene", f"{1000 * longest:.0f} ms", "", "50 ms", longest <= 0.05)
    longest = max(in_new_process("from benchmarks.first_uses import trial; trial()"))
    yield Figure("longest frame on a first use", f"{1000 * longest:.0f} ms", "", "50 ms", longest <= 0.05)
    yield Figure("paused and untouched", f"{share:.1%} of a core", "", "5%", share < 0.05)
