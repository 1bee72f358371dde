"""The largest Lyapunov exponent of the run that is being played, worked out ahead of it."""

import weakref
from collections.abc import Iterator

from sandbox.app.instruments.filling import Filling
from sandbox.background.spare_time import in_spare_time
from sandbox.core.engine import Engine
from sandbox.core.parameters import TICKS_PER_SECOND
from sandbox.core.values import State
from sandbox.play.frame import Frame
from sandbox.study.lyapunov import USUAL_SECONDS, Lyapunov, estimates
from sandbox.units.display import with_error


class Exponent:
    def __init__(self) -> None:
        self.filling: Filling[Lyapunov] = Filling()

    def in_words(self, frame: Frame) -> str:
        """It is begun again from the present state after each change of a parameter, and each touch."""
        engine, session = frame.scene.engine, frame.session
        state = session.state[: len(engine.schema.fields)]
        touch = session.timeline.commands.latest(session.tick)
        # One kick equals the next, so they are told apart by `id`, which is unique while `touch` is kept.
        question = (weakref.ref(session.timeline), frame.exact.round, id(touch), touch)
        found = self.filling.ask(question, lambda stop: _estimates(engine, state))
        if self.filling.refusal or not found:
            return "none" if self.filling.refusal else "…"
        latest = found[-1]
        return with_error(latest.exponent, latest.error, "/s") + ", chaos" * latest.is_chaotic


def _estimates(engine: Engine, state: State) -> Iterator[Lyapunov]:
    with in_spare_time():
        yield from estimates(engine, state, USUAL_SECONDS * TICKS_PER_SECOND)
