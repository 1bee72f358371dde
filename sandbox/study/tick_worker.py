"""A second process that ticks designs. Contacts and listeners run in Python, where threads take turns."""

import contextlib
import pickle
import sys
from dataclasses import replace

import numpy as np

from sandbox.core.parameters import TICKS_PER_SECOND
from sandbox.core.values import Floats
from sandbox.play.catalogue import load_scene
from sandbox.play.scene import Scene
from sandbox.study.child import pipe_to_parent, start_child
from sandbox.study.plan import Plan
from sandbox.study.ticking import tick_designs
from sandbox.study.worker_pool import Work


class TickWorker:
    """It loads the scene from its file for itself."""

    def __init__(self, scene: Scene, plan: Plan) -> None:
        self._scene, self._plan = scene, plan
        self._is_closed = False
        self._process = start_child(serve, scene)

    def prove(self, design: Floats) -> Work | None:
        """Its services, if it gives this process's bits: the file may have changed since it was loaded."""
        trial = replace(self._plan, until=min(self._plan.until or TICKS_PER_SECOND, TICKS_PER_SECOND))
        theirs = self._ask(trial, design)
        if theirs is None or not np.array_equal(theirs, tick_designs(self._scene, trial, design), True):
            return None
        return self._work

    def close(self) -> None:
        self._is_closed = True
        self._process.kill()
        self._process.wait()
        for pipe in filter(None, (self._process.stdin, self._process.stdout)):
            with contextlib.suppress(OSError):
                pipe.close()

    def _work(self, designs: Floats) -> Floats:
        table = self._ask(self._plan, designs)
        if table is None:  # running them here gives the outcome after all, or raises the scene's own error
            return tick_designs(self._scene, self._plan, designs, lambda: self._is_closed)
        return table

    def _ask(self, plan: Plan, designs: Floats) -> Floats | None:
        """None if the process has ended."""
        questions, answers = self._process.stdin, self._process.stdout
        assert questions and answers
        try:
            pickle.dump((plan, designs), questions)
            questions.flush()
            table: Floats = pickle.load(answers)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            return None
        return table


def serve(source: str) -> None:
    """Answer the parent until it closes the pipe."""
    answers = pipe_to_parent()
    scene = load_scene(source)
    with contextlib.suppress(EOFError):
        while True:
            pickle.dump(tick_designs(scene, *pickle.load(sys.stdin.buffer)), answers)
            answers.flush()
