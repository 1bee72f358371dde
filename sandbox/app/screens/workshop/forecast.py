"""The exact future of a design, worked out on another thread while it is edited, and drawn as ghosts."""

import math
import time
from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field, replace

import numpy as np

from sandbox.background.thread import WorkerThread
from sandbox.core.parameters import TICK, Setup
from sandbox.core.values import Floats, Series, Values
from sandbox.errors import SandboxError
from sandbox.graphics import annotations, theme
from sandbox.graphics.camera import Camera
from sandbox.graphics.canvas import Canvas, Point, Stroke
from sandbox.machines.machine import Machine
from sandbox.machines.parts import NamedPoint, Part
from sandbox.machines.settings import Result
from sandbox.play.catalogue import machine_scene
from sandbox.view.machine.drawing import MachineDrawing
from sandbox.view.machine.readout import Readout
from sandbox.view.machine.snapshot import Snapshot

_SAMPLE = 4 * TICK  # s between the points of a path
_BATCH = 16  # samples that are observed together
_HORIZON = 4.0  # s. For its results, a machine is followed for its whole duration,
_LONGEST = 20.0  # or this long if that is less
_PATIENCE = 0.12  # s of real time that are spent on a design that has since changed, so that something shows
_MOST_GHOSTS, _MOST_SILHOUETTES = 7, 130
_GHOST_GAP = 0.3  # of the machine's size: how far something moves from one ghost to the next
_GHOST_WAIT = 1.0  # s after which much less will do


@dataclass(frozen=True)
class Forecast:
    """What a machine will do if nothing is touched, as far as that has been worked out."""

    drawing: MachineDrawing
    ghosts: tuple[Snapshot, ...] = ()
    paths: dict[str, Floats] = field(default_factory=dict)  # of what is traced, by name
    breaks: tuple[Point, ...] = ()  # where things give way
    results: dict[str, tuple[str, float | None, str]] = field(default_factory=dict)  # label, value and unit
    problem: str = ""  # that ends it early

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        for number, ghost in reversed(list(enumerate(self.ghosts))):
            color = theme.TEXT.mix(theme.VELOCITY, 0.5).faded(0.26 - 0.17 * number / len(self.ghosts))
            self.drawing.draw_ghost(canvas, camera, ghost, color)
        for path in self.paths.values():
            canvas.polyline(camera.to_screen(path), Stroke(theme.HERO.faded(0.8), 1.6))
        for x, y in (camera.to_screen(place) for place in self.breaks):
            starts, ends = [(x - 5, y - 5), (x - 5, y + 5)], [(x + 5, y + 5), (x + 5, y - 5)]
            annotations.dashes(canvas, starts, ends, Stroke(theme.ERROR, 2.2))


class Forecaster:
    """It works on one design at a time, and then on the newest. No call waits for it."""

    def __init__(self) -> None:
        self.latest: Forecast | None = None
        self._worker = WorkerThread("forecast")
        self._wanted: Machine | None = None
        self._begun: Machine | None = None
        self._job: Future[None] | None = None

    @property
    def is_busy(self) -> bool:
        return self._job is not None or self._wanted is not self._begun

    def want(self, drawing: MachineDrawing | None) -> None:
        """Call it in every frame. With None, it stops."""
        self._wanted = drawing.resolved.machine if drawing else None
        if self._job and self._job.done():
            job, self._job = self._job, None
            job.result()
        if not self._job and self._wanted is not self._begun:
            self._begun = self._wanted
            self._job = self._worker.submit(self._work, drawing) if drawing else None

    def _work(self, drawing: MachineDrawing) -> None:
        due = time.monotonic() + _PATIENCE
        for forecast in forecasts(drawing):
            if time.monotonic() > due:
                self.latest = forecast
                if self._wanted is not drawing.resolved.machine:
                    self._begun = None  # it is unfinished, should it be wanted again
                    return
        self.latest = forecast


def traced(machine: Machine) -> list[str]:
    return [each.name for each in machine.items if isinstance(each, Part | NamedPoint) and each.trace]


def forecasts(drawing: MachineDrawing) -> Iterator[Forecast]:
    """Ever longer forecasts of one machine, by the engine that will run it."""
    machine, forecast = drawing.resolved.machine, Forecast(drawing)
    if not drawing.resolved.solids:
        yield forecast
        return
    try:
        engine = machine_scene(machine).engine
        state = engine.start(Setup())
        start, schema = engine.read(state), engine.schema
        strobe, paths = (
            _Strobe(drawing, start),
            {name: [np.array([start.point(name)])] for name in traced(machine)},
        )
        horizon = min(max(machine.duration, _HORIZON), _LONGEST) if schema.results else _HORIZON
        breaks: list[Point] = []
        for first in range(0, round(horizon / _SAMPLE), _BATCH):
            states = []
            for sample in range(first + 1, min(first + _BATCH, round(horizon / _SAMPLE)) + 1):
                state, events = engine.advance(state, sample * _SAMPLE)
                states.append(state)
                places = (event.data["point"] for event in events if event.kind == "break")
                breaks += [(place[0], place[1]) for place in places if isinstance(place, list)]
            seen = engine.observe(np.column_stack(states))
            strobe.see(seen)
            for name, path in paths.items():
                path.append(seen.points(name))
            found = schema.results_in(seen.at(len(states) - 1))
            results = {name: (each.label, found[name], each.unit) for name, each in schema.results.items()}
            whole = {name: np.concatenate(path) for name, path in paths.items()}
            yield (forecast := Forecast(drawing, tuple(strobe.ghosts), whole, tuple(breaks), results))
            if found and all(
                it.measure == "range" and found[it.name] is not None for it in machine.all(Result)
            ):
                return  # every shot has landed
    except SandboxError as error:
        yield replace(forecast, problem=str(error))


class _Strobe:
    """It keeps the moments that are far enough apart to be told from each other."""

    def __init__(self, drawing: MachineDrawing, start: Values) -> None:
        self.ghosts: list[Snapshot] = []
        self._readout = Readout(drawing.resolved.mechanism, start.rows)
        solids, (left, bottom, right, top) = drawing.resolved.solids, drawing.bounds(drawing.start.poses)
        self._gap = _GHOST_GAP * max(right - left, top - bottom)
        self._reaches = np.array([max(math.hypot(*corner) for corner in each.outline) for each in solids])
        self._most = min(max(_MOST_SILHOUETTES // len(solids), 1), _MOST_GHOSTS)
        self._poses, self._time = drawing.start.poses, 0.0

    def see(self, seen: Series) -> None:
        for index, t in enumerate(seen["t"].tolist()):
            if len(self.ghosts) == self._most or t > _HORIZON:
                return
            snapshot = self._readout.snapshot(seen.at(index))
            x, y, angle = (snapshot.poses - self._poses).T
            moved = (np.hypot(x, y) + abs(angle) * self._reaches).max()
            if moved > self._gap / (10 if t - self._time > _GHOST_WAIT else 1):
                self.ghosts.append(snapshot)
                self._poses, self._time = snapshot.poses, t
