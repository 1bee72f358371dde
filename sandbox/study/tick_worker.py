"""A second process that ticks designs. Contacts and listeners run in Python, where threads take turns."""

import contextlib
from dataclasses import replace

import numpy as np

from sandbox.background.process import Channel, WorkerProcess
from sandbox.core.parameters import TICKS_PER_SECOND
from sandbox.core.playable import Playable
from sandbox.core.values import Floats
from sandbox.play.catalogue import load_scene
from sandbox.play.scene_request import target_of
from sandbox.study.plan import Plan
from sandbox.study.ticking import tick_designs
from sandbox.study.worker_pool import Work


class TickWorker:
    """A worker process for one plan. It loads the scene from its file for itself."""

    def __init__(self, scene: Playable, plan: Plan) -> None:
        self._scene, self._plan = scene, plan
        self._is_closed = False
        self._process = WorkerProcess(serve)
        with contextlib.suppress(EOFError):  # the first question finds out
            self._process.send(target_of(scene))

    def prove(self, design: Floats) -> Work | None:
        """Its services, if it gives this process's bits: the file may have changed since it was loaded."""
        trial = replace(self._plan, until=min(self._plan.until or TICKS_PER_SECOND, TICKS_PER_SECOND))
        theirs = self._ask(trial, design)
        if theirs is None or not np.array_equal(theirs, tick_designs(self._scene, trial, design), True):
            return None
        return self._work

    def close(self) -> None:
        self._is_closed = True
        self._process.close()

    def _work(self, designs: Floats) -> Floats:
        table = self._ask(self._plan, designs)
        if table is None:  # running them here gives the outcome after all, or raises the scene's own error
            return tick_designs(self._scene, self._plan, designs, lambda: self._is_closed)
        return table

    def _ask(self, plan: Plan, designs: Floats) -> Floats | None:
        """None if the process has ended."""
        try:
            self._process.send((plan, designs))
            table: Floats = self._process.receive()
        except EOFError:
            return None
        return table


def serve(parent: Channel) -> None:
    """The second process. It answers until the parent goes."""
    with contextlib.suppress(EOFError):
        scene = load_scene(parent.receive())
        while True:
            parent.send(tick_designs(scene, *parent.receive()))
