"""Play the real app to make the pictures of the README and the manual: `python -m tools.make_media`."""

import math
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TypeAlias

from sandbox.app.recording.overlay import pointer_shown
from sandbox.app.view_state import Tab
from sandbox.graphics.canvas import Point
from sandbox.media.still import write_png
from sandbox.media.video import write_video
from sandbox.play.catalogue import load_scene, scene_names
from sandbox.play.demonstration import demonstrated
from sandbox.play.scene_request import SceneRequest
from sandbox.play.session import Session
from tools.driving import Game

FOLDER = Path(__file__).parents[1] / "docs" / "media"
RATE = 20  # frames a second
GIF_SIZE, GIF_LIMIT = (720, 405), 3_000_000  # bytes
STILL_SIZE = (1280, 720)

Frames: TypeAlias = Iterator[None]  # it yields each time that the game has drawn a frame worth showing


def enter(game: Game, make_session: Callable[[], Session]) -> None:
    game.button_up()
    game.pointer, game.held = None, set()
    game.app.context.progress.visited = list(scene_names())
    game.app.context.open(make_session)
    game.finish_loading()


def passing(game: Game, seconds: float) -> Frames:
    for _ in range(round(seconds * RATE)):
        game.frame(1 / RATE)
        while game.screen.instruments.is_busy or game.screen.panel.is_busy:
            time.sleep(0.001)
            game.frame(0)
        yield


def skip(frames: Frames) -> None:
    for _ in frames:
        pass


def dragging(game: Game, grip: Point, seconds: float, path: Callable[[float], Point]) -> Frames:
    """`path` gives, for each time, how far the pointer is from where it took hold, in pixels."""
    game.button_down(grip)
    for number, _ in enumerate(passing(game, seconds), 1):
        yield
        across, down = path(number / RATE)
        game.pointer = grip[0] + across, grip[1] + down


def pendulum(game: Game) -> Frames:
    enter(game, SceneRequest("pendulum").session)
    grip = game.at("anchor")
    yield from dragging(game, grip, 2.3, lambda t: (-130 * math.sin(3.6 * t), 30 * math.sin(7.2 * t)))


def stick(game: Game) -> Frames:
    enter(game, SceneRequest("stick", preset="chaos").session)
    yield from passing(game, 5)


def cloud(game: Game) -> Frames:
    enter(game, SceneRequest("stick", preset="chaos").session)
    game.press("c")
    skip(passing(game, 3.6))
    yield from passing(game, 1.8)


def bead(game: Game) -> Frames:
    enter(game, SceneRequest("bead", preset="figure_eight").session)
    game.view(tab=Tab.EQUATIONS)
    yield from passing(game, 2.2)


def trebuchet(game: Game) -> Frames:
    enter(game, SceneRequest("trebuchet").session)
    game.press("space")
    yield from passing(game, 4.2)


def siege(game: Game) -> Frames:
    enter(game, partial(demonstrated, load_scene("trebuchet"), "siege_gatehouse"))
    playback = game.screen.playback
    hit = next(tick for tick, event in game.session.timeline.events.entries if event.kind == "hit")
    playback.seek(hit - 120)
    playback.is_watching = False
    yield from passing(game, 2.2)


def jack(game: Game) -> Frames:
    enter(game, SceneRequest("jack").session)
    game.view(tab=Tab.MEASURE)
    assert game.screen.camera
    lid = game.screen.camera.to_screen((0.2, 1))
    yield from dragging(game, lid, 2.0, lambda t: (70 * math.sin(8 * t), -24 * math.sin(13 * t)))


def race(game: Game) -> Frames:
    enter(game, SceneRequest("race").session)
    game.press("space")
    yield from passing(game, 1.6)


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with Game(size=STILL_SIZE) as game:
        for script in (pendulum, stick, cloud, bead, trebuchet, siege, jack, race):
            skip(script(game))
            write_png(FOLDER / f"{script.__name__}.png", game.canvas.pixels)
    with Game(size=GIF_SIZE) as game, write_video(FOLDER / "play.gif", GIF_SIZE, RATE) as video:
        for script in (pendulum, siege, cloud, jack):
            for _ in script(game):
                with pointer_shown(game.canvas, game.app.ui.input):
                    video.add_frame(game.canvas.pixels)
    if (size := (FOLDER / "play.gif").stat().st_size) > GIF_LIMIT:
        raise SystemExit(f"play.gif has {size:,} bytes, and should have under {GIF_LIMIT:,}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:  # so that the pictures show nobody's settings or stars
        os.environ["SANDBOX_HOME"] = home
        main()
