"""Firing the trebuchet, for its tests."""

import numpy as np

import sandbox
from sandbox.core.commands import Act
from sandbox.core.parameters import TICKS_PER_SECOND, Setup
from sandbox.play.session import Session


class Throw:
    """A machine played tick by tick, as the window plays it."""

    def __init__(self, params=None):
        self.scene = sandbox.load_scene("trebuchet")
        self.session = Session(self.scene, Setup(params or {}))
        self.states, self.events = [self.session.state], []

    def apply(self, command):
        self.session.apply(command)
        return self

    def fire(self):
        return self.apply(Act())

    def wait(self, seconds):
        for _ in range(round(seconds * TICKS_PER_SECOND)):
            self._step()
        return self

    def finish(self, within=40):
        for _ in range(within * TICKS_PER_SECOND):
            self._step()
            if self.scene.engine.has_ended(self.session.state):
                return self
        raise AssertionError(f"the round went on for over {within} s")

    def time_of(self, kind):
        return next(event.t for event in self.events if event.kind == kind)

    @property
    def kinds(self):
        return [event.kind for event in self.events]

    @property
    def now(self):
        return self.session.read()

    @property
    def results(self):
        return self.scene.schema.results_in(self.now)

    @property
    def warnings(self):
        return set(self.scene.schema.warnings_in(self.now))

    @property
    def history(self):
        return self.scene.model.read_many(np.array(self.states).T)

    def assert_sound(self):
        """Nothing went below the ground, the sling never stretched or pushed, and the ledger balanced."""
        history = self.history
        rounding = 2e-9 * (history["long_arm_length"] + history["sling_length"])
        for part in ("tip", "hinge", "weight", "shot"):
            assert np.all(history[f"{part}.y"] + history["pivot_height"] >= -rounding), part
        span = np.linalg.norm(history.points("shot") - history.points("tip"), axis=1)
        assert np.all((span <= history["sling_length"] + 10 * rounding) | (history["release.count"] > 0))
        assert history["sling_tension"].min() >= -1e-6
        assert np.abs(history["drift"]).max() <= 1e-7 * max(history["kinetic"].max(), 1e-3)

    def _step(self):
        self.events += self.session.step()
        self.states.append(self.session.state)


def shoot(params=None):
    return Throw(params).fire().finish()
