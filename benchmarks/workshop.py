"""The frames of the real loop while a joint of the 62-body walker is dragged, with its ghosts."""

import math
import time
from collections.abc import Iterator

import pygame

from benchmarks.figure import Figure
from benchmarks.frames import FULL, bare_frame, figure
from benchmarks.watching import WatchedWindow, watched
from sandbox.app.app import App
from sandbox.app.requests import Build
from sandbox.machines.machine import Machine
from sandbox.machines.parts import NamedPoint
from sandbox.play.catalogue import machine_path

SECONDS, RADIUS = 6, 45  # of the drag, and of its circle in pixels


def dragged(window: WatchedWindow) -> tuple[list[float], list[float], int]:
    """The frames by the clock and by the processor's time, and how many forecasts were shown.

    Snapping is off, so that each frame has a new design.
    """
    window.app.context.request(Build(Machine.load(machine_path("strandbeest"))))
    window.watch(0.5)
    window.tap("s")
    workshop, forecasts, show = window.app.navigator.building, set[object](), window.show
    assert workshop
    while workshop.is_busy:
        window.watch(0.5)
    foot = min(workshop.history.machine.all(NamedPoint), key=lambda point: point.at[::-1])
    x, y = (window.canvas.scale * each for each in workshop.camera.to_screen(foot.at))

    work: list[float] = []

    def show_and_move(app: App, now: float) -> None:
        before = time.thread_time()
        show(app, now)
        work.append(time.thread_time() - before)
        turn = 3 * (time.perf_counter() - started)
        window.point((x + RADIUS * math.sin(turn), y + RADIUS * (math.cos(turn) - 1)))
        if forecast := workshop.forecaster.latest:
            forecasts.add(forecast.machine.named[foot.name])

    pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=pygame.BUTTON_LEFT))
    window.show, started = show_and_move, time.perf_counter()  # type: ignore[method-assign]
    durations = window.watch(SECONDS)
    assert workshop.builder.shown != workshop.history.machine, "the drag did not take hold"
    return durations, work, len(forecasts) - 1


def measure() -> Iterator[Figure]:
    with watched(FULL) as window:
        bare = bare_frame(window)
        durations, work, forecasts = dragged(window)
    yield figure(
        f"dragging a walker's foot, 1080p, {forecasts / SECONDS:.1f} forecasts a second", durations, bare
    )
    yield figure("the same frames, in processor time on their own thread", work, bare)
