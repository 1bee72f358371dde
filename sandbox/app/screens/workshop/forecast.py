"""The exact future of a design: asked for while it is edited, and drawn as ghosts."""

import atexit
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import replace
from typing import NamedTuple

from sandbox.app.screens.workshop import foresight
from sandbox.app.screens.workshop.foresight import Outlook
from sandbox.background.process import WorkerProcess
from sandbox.background.thread import WorkerThread
from sandbox.graphics import annotations, theme
from sandbox.graphics.camera import Camera
from sandbox.graphics.canvas import Canvas, Stroke
from sandbox.machines.machine import Machine
from sandbox.machines.parts import Part
from sandbox.view.machine.drawing import MachineDrawing

_PATIENCE = 0.12  # s of real time that are spent on a design that has since changed, so that something shows
_GHOSTLY = theme.TEXT.mix(theme.VELOCITY, 0.5)
_ANY_MACHINE = Machine().add("weight", at=(0, 0))  # the first to be run has the engine compiled


class Forecast(NamedTuple):
    """An outlook, with the design that it is of."""

    machine: Machine
    outlook: Outlook
    drawing: MachineDrawing | None  # without one the ghosts are thin lines, which cost little

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        ghosts, wireframe, paths, breaks, *_ = self.outlook
        if self.drawing:
            for number, ghost in reversed(list(enumerate(ghosts))):
                color = _GHOSTLY.faded(0.26 - 0.17 * number / len(ghosts))
                self.drawing.draw_ghost(canvas, camera, ghost, color)
        else:
            canvas.polyline(camera.to_screen(wireframe), Stroke(_GHOSTLY.faded(0.5), 0, round_caps=False))
        for path in paths:
            canvas.polyline(camera.to_screen(path), Stroke(theme.HERO.faded(0.8), 1.6 if self.drawing else 0))
        for x, y in (camera.to_screen(place) for place in breaks):
            starts, ends = [(x - 5, y - 5), (x - 5, y + 5)], [(x + 5, y + 5), (x + 5, y - 5)]
            annotations.dashes(canvas, starts, ends, Stroke(theme.ERROR, 2.2))


class _Oracle:
    """The process that all workshops share, and the one thread that talks to it. It ends with the game."""

    def __init__(self) -> None:
        self.thread = WorkerThread("forecast")
        self._process: WorkerProcess | None = None
        atexit.register(self._end)

    def _end(self) -> None:
        if self._process:
            self._process.kill()

    def warm_up(self) -> None:
        if not self._process:
            for _ in self.outlooks(_ANY_MACHINE, lambda: False):
                pass

    def outlooks(self, machine: Machine, is_wanted: Callable[[], bool]) -> Iterator[Outlook]:
        process = self._process = self._process or WorkerProcess(foresight.serve)
        try:
            process.send(replace(machine))  # without the tables that it has cached
            while (outlook := process.receive()) is not None:
                yield outlook
                process.send(is_wanted())
        except EOFError:
            process.close()
            self._process = None
            yield Outlook(problem="The ghosts of this design could not be worked out")


_ORACLE = _Oracle()


class Forecaster:
    """The source of forecasts. It works on one design at a time, then the newest. No call waits for it."""

    def __init__(self) -> None:
        self.latest: Forecast | None = None
        self._wanted: Machine | None = None
        self._begun: Machine | None = None
        self._job: Future[None] | None = None

    @property
    def is_busy(self) -> bool:
        return self._job is not None or self._wanted is not self._begun

    def want(self, machine: Machine | None, drawing: MachineDrawing | None = None) -> None:
        """Call it in every frame. With None, it stops."""
        self._wanted = machine
        if self._job and self._job.done():
            job, self._job = self._job, None
            job.result()
        if not self._job and self._wanted is not self._begun:
            self._begun = machine
            self._job = _ORACLE.thread.submit(self._work, machine, drawing) if machine else None

    def _work(self, machine: Machine, drawing: MachineDrawing | None) -> None:
        due, outlook = time.monotonic() + _PATIENCE, Outlook()

        def is_wanted() -> bool:
            if time.monotonic() < due or self._wanted is machine:
                return True
            self._begun = None  # it is unfinished, should it be wanted again
            return False

        if not (drawing.resolved.solids if drawing else machine.all(Part)):
            self.latest = None
            _ORACLE.warm_up()
            return
        for outlook in _ORACLE.outlooks(machine, is_wanted):
            if time.monotonic() > due:
                self.latest = Forecast(machine, outlook, drawing)
        self.latest = Forecast(machine, outlook, drawing)
