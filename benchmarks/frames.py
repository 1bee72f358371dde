"""How long the frames of the real loop take, beside a bare blit and flip of the same window."""

import statistics
import time
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pygame

from benchmarks.figure import Figure
from benchmarks.watching import WatchedWindow, watched
from sandbox.app.platform.pacing import FRAME
from sandbox.app.requests import Action
from sandbox.app.view_state import Tab
from sandbox.machines.machine import Machine
from sandbox.play.catalogue import load_scene, scene_names
from sandbox.play.demonstration import demonstrated
from sandbox.play.scene_request import SceneRequest

FULL, RECORDED = (1920, 1080), (1280, 720)
MACHINES = ("car", "strandbeest")  # a usual one, and the largest
ROUND = 4  # s of play with each tab open


def bare_frame(window: WatchedWindow) -> float:
    surface = window.window.get_surface()
    picture, durations = surface.copy(), []
    for _ in range(60):
        started = time.perf_counter()
        pygame.event.pump()
        surface.blit(picture)
        window.window.flip()
        durations.append(time.perf_counter() - started)
    return statistics.median(durations)


def play(window: WatchedWindow, *, with_space: bool = True) -> list[float]:
    """With each tab in turn: Space fires, kicks or shakes, and then an arrow pushes."""
    durations = []
    for tab in Tab:
        window.screen.view_state = replace(window.screen.view_state, tab=tab)
        for key in ("space" if with_space else "left", "right"):
            window.key(key, is_down=True)
            durations += window.watch(ROUND / 2)
            window.key(key, is_down=False)
    return durations


def collapse(window: WatchedWindow) -> list[float]:
    """The largest castle, live from just before each hit."""
    session, durations = demonstrated(load_scene("trebuchet"), "siege_citadel"), []
    for tick, event in session.timeline.events.entries:
        if event.kind == "hit":
            window.enter(session.copy)
            window.screen.playback.seek(tick - 60)
            window.screen.session.take_over()
            durations += window.watch(ROUND)
    return durations


def pyramid(window: WatchedWindow) -> list[float]:
    """55 blocks of 1 kg, hit by 40 kg at 15 m/s."""
    machine = Machine(floor=0).add("weight", at=(-9, 2.5), radius=0.3, mass=40, velocity=(15, 0))
    for row in range(10):
        for number in range(10 - row):
            place = 0.41 * (number - (10 - row) / 2), 0.15 + 0.3 * row
            machine = machine.add("block", at=place, size=(0.4, 0.3), mass=1)
    window.enter(SceneRequest(machine).session)
    window.tap("r")
    return window.watch(ROUND)


def cloud(window: WatchedWindow) -> list[float]:
    window.enter(SceneRequest("stick", preset="chaos").session)
    window.tap("c")
    return play(window, with_space=False)


def range_map(window: WatchedWindow) -> list[float]:
    window.enter(SceneRequest("trebuchet").session)
    window.tap("b")
    durations = window.watch(1)
    while window.app.context.dialog and window.app.context.dialog.is_moving:
        durations += window.watch(0.5)
    return durations


def gallery(window: WatchedWindow) -> list[float]:
    """With the pointer on a card, once all have loaded."""
    window.tap("escape")
    window.watch(ROUND)
    window.point((300, 300))
    return window.watch(2 * ROUND)


def dialogs(window: WatchedWindow) -> list[float]:
    """Over the trebuchet, with a key going down often enough to keep the frames coming."""
    window.enter(SceneRequest("trebuchet").session)
    durations = []
    for action in (Action.HELP, Action.CHALLENGES, Action.EXPORT, Action.SAVE, Action.OPEN):
        window.app.context.request(action)
        for _ in range(20):
            window.tap("tab")
            durations += window.watch(0.1)
        window.app.context.dialog = None
    return durations


def runs(window: WatchedWindow) -> Iterator[tuple[str, list[float]]]:
    for name in (*scene_names(), *MACHINES):
        window.enter(SceneRequest(name).session)
        yield name, play(window)
    yield "the gallery", gallery(window)
    yield "the dialogs", dialogs(window)
    yield "the siege in mid-collapse", collapse(window)
    yield "a pyramid being smashed", pyramid(window)
    yield "the cloud", cloud(window)
    yield "the map filling in", range_map(window)


def figure(work: str, durations: list[float], bare: float) -> Figure:
    median, slow = np.percentile(durations, (50, 99))
    measured = f"median {1000 * median:.1f} ms, 99% {1000 * slow:.1f} ms: {slow / bare:.1f}×"
    return Figure(work, measured, f"blit and flip {1000 * bare:.2f} ms", "99% in 16.7 ms", slow <= FRAME)


def measure() -> Iterator[Figure]:
    for size, suffix in ((FULL, "1080p"), (RECORDED, "720p, recording")):
        with watched(size) as window:
            bare = bare_frame(window)
            if size == RECORDED:
                window.tap("v")
            for work, durations in runs(window):
                yield figure(f"{work}, {suffix}", durations, bare)
