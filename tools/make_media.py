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
from sandbox.app.requests import Action, Solve
from sandbox.app.view_state import Tab, Topic
from sandbox.graphics.canvas import Point
from sandbox.machines.parts import Bar
from sandbox.media.still import write_png
from sandbox.media.video import write_video
from sandbox.play.catalogue import load_scene, scene_names
from sandbox.play.demonstration import demonstrated
from sandbox.play.scene_request import SceneRequest
from sandbox.play.session import Session
from tools.building import Maker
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
        while game.screen.instruments.is_busy or game.screen.is_unfinished:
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


def action(game: Game) -> Frames:
    enter(game, SceneRequest("pendulum", params={"damping": 0}).session)
    game.press("p")
    game.view(in_classroom=True, topic=Topic.ACTION)
    skip(passing(game, 0.2))
    yield from dragging(game, game.widgets["path"].center, 0.4, lambda t: (0, -150 * t))


def gallery(game: Game) -> Frames:
    game.button_up()
    game.pointer = None
    game.app.context.request(Action.GALLERY)
    for _ in range(8 * RATE):
        time.sleep(1 / RATE)  # its cards load meanwhile
        game.frame(1 / RATE)
        yield


def puzzle(game: Game) -> Frames:
    game.app.context.request(Solve("cow"))
    game.frame(0)
    game.finish_loading()
    for _ in range(RATE):
        time.sleep(1 / RATE)  # its forecast arrives meanwhile
        game.frame(1 / RATE)
        yield


def building(maker: Maker) -> Frames:
    """A catapult is drawn, tuned under its forecast, and run."""

    def waiting(seconds: float) -> Frames:
        for _ in range(round(seconds * RATE)):
            maker.settle()
            yield

    def moving(end: Point, seconds: float) -> Frames:
        (x, y), steps = maker.workshop.camera.to_world(maker.pointer or (0, 0)), round(seconds * RATE)
        for step in range(1, steps + 1):
            share = (1 - math.cos(math.pi * step / steps)) / 2
            maker.hover((x + share * (end[0] - x), y + share * (end[1] - y)))
            yield from waiting(1 / RATE)

    def drawing(start: Point, end: Point, seconds: float = 0.4) -> Frames:
        yield from moving(start, 0.2)
        maker.button_down(maker.workshop.camera.to_screen(start))
        yield from moving(end, seconds)
        maker.button_up()

    def clicking(tool: str, at: Point, notches: int = 0) -> Frames:
        maker.take(tool)
        yield from moving(at, 0.3)
        maker.tap(at)
        for _ in range(abs(notches)):
            maker.hover(at, wheel=math.copysign(1, notches))
            yield from waiting(1 / RATE)

    maker.press("-")
    maker.hover((-1, 0.6))
    yield from drawing((-1.7, 0), (-1.2, 1))
    yield from drawing((-0.7, 0), (-1.2, 1))
    yield from drawing((-2.5, 0.3), (-0.8, 1.22), 0.6)
    tip, butt = map(maker.machine.place, maker.machine.all(Bar)[-1].ends)
    yield from clicking("weight", tip, -7)
    yield from clicking("weight", butt, 6)
    yield from clicking("latch", tip)
    maker.take("select")
    yield from waiting(0.5)
    yield from drawing(butt, (-0.6, 1.35), 0.9)
    yield from waiting(0.5)
    maker.pointer = None
    maker.run()
    yield from passing(maker, 2.6)


def film(name: str, game: Game, frames: Frames) -> None:
    with write_video(FOLDER / name, GIF_SIZE, RATE) as video:
        for _ in frames:
            with pointer_shown(game.canvas, game.app.ui.input):
                video.add_frame(game.canvas.pixels)
    if (size := (FOLDER / name).stat().st_size) > GIF_LIMIT:
        raise SystemExit(f"{name} has {size:,} bytes, and should have under {GIF_LIMIT:,}")


def film_the_workshop() -> None:
    with Maker(size=GIF_SIZE) as maker:
        film("workshop.gif", maker, building(maker))


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with Game(size=STILL_SIZE) as game:
        for script in (pendulum, stick, cloud, bead, trebuchet, siege, jack, race, action, gallery, puzzle):
            skip(script(game))
            write_png(FOLDER / f"{script.__name__}.png", game.canvas.pixels)
    with Game(size=GIF_SIZE) as game:
        film("play.gif", game, (each for script in (pendulum, siege, cloud, jack) for each in script(game)))
    film_the_workshop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:  # so that the pictures show nobody's settings or stars
        os.environ["SANDBOX_HOME"] = home
        main()
