"""Memory in long play, and how the cloud's time grows with its size."""

import time
from collections.abc import Iterator

from benchmarks.figure import Figure, growth
from benchmarks.launch import in_new_process
from benchmarks.watching import resident_megabytes
from sandbox.core.parameters import TICKS_PER_SECOND
from sandbox.play.catalogue import scene_names
from sandbox.play.cloud import Cloud
from sandbox.play.scene_request import SceneRequest
from tools.driving import Game

MOST = 500  # MB
_STRIDE = 2  # s of play between frames


def play_long(name: str) -> None:
    """Print the megabytes in minutes 10 and 100 at 1080p, after a visit to every scene."""
    with Game(size=(1920, 1080)) as game:
        for each in (*scene_names(), name):
            game.app.context.open(SceneRequest(each).session)
            game.finish_loading()
        megabytes = []
        for stride in range(1, 100 * 60 // _STRIDE + 1):
            game.held = {"space", "left"} if stride % 8 < 2 else set()
            game.press(*(["space"] if stride % 8 == 0 else []))
            game.screen.playback.run_to(game.session.tick + TICKS_PER_SECOND * _STRIDE)
            game.frame(0)
            game.ear.heard.clear()
            if stride * _STRIDE in (10 * 60, 100 * 60):
                megabytes.append(resident_megabytes())
    print(megabytes)


def cloud_time(members: int) -> float:
    """Of the processor, for a second of the stick."""
    session = SceneRequest("stick", preset="chaos").session()
    cloud = Cloud(session.scene.engine, session.state, members)
    cloud.ensemble.tick()
    started = time.process_time()
    for _ in range(TICKS_PER_SECOND):
        cloud.ensemble.tick()
    return time.process_time() - started


def measure() -> Iterator[Figure]:
    for name in ("pendulum", "trebuchet", "jack"):
        early, late = in_new_process(f"from benchmarks.memory import play_long; play_long({name!r})")
        holds = late <= min(MOST, 1.05 * early)
        baseline, target = f"{early:.0f} MB in minute 10", f"{MOST} MB, and 5% more"
        yield Figure(f"{name}, minute 100", f"{late:.0f} MB", baseline, target, holds)
    yield growth("a cloud of 10,000, against 1,000", cloud_time(1_000), cloud_time(10_000))
