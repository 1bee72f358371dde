"""The recent past of a run's quantities, kept up frame by frame so that little is read twice."""

import math

import numpy as np

from sandbox.mechanics.parameters import TICKS_PER_SECOND
from sandbox.mechanics.values import Series
from sandbox.play.frame import Frame
from sandbox.play.session import Session
from sandbox.study.run_table import column_names

_MOST_SAMPLES = 2400


class Trace:
    def __init__(self) -> None:
        self._ticks = np.empty(0, np.intp)
        self._table = np.empty((0, 0))
        self._stride = 0
        self._newest = np.empty(0)  # the whole state at the last of the ticks

    def read(self, frame: Frame, seconds: float) -> Series:
        """The exported columns and "@jumps", at even steps over the last while, and then as they are now."""
        session, model = frame.session, frame.scene.model
        names = [*column_names(frame.scene), "@jumps"]
        rows = [model.rows[name] for name in names]
        span = min(round(seconds * TICKS_PER_SECOND), session.tick - session.timeline.first)
        stride = 2 ** max(0, math.ceil(math.log2(max(span, 1) / _MOST_SAMPLES)))
        ticks = np.arange(math.ceil((session.tick - span) / stride) * stride, session.tick, stride)
        table, is_known = np.empty((len(names), len(ticks) + 1)), np.zeros(len(ticks), bool)
        if stride == self._stride and self._still_holds(session):
            is_known = (ticks >= self._ticks[0]) & (ticks <= self._ticks[-1])
            table[:, :-1][:, is_known] = self._table[:, (ticks[is_known] - self._ticks[0]) // stride]
        if not is_known.all():
            table[:, :-1][:, ~is_known] = model.read_many(session.timeline.states(ticks[~is_known])).array[
                rows
            ]
        table[:, -1] = frame.exact.array[rows]
        self._ticks, self._table, self._stride = ticks, table, stride
        if len(ticks):
            self._newest = session.timeline.state(ticks[-1])
        return Series({name: row for row, name in enumerate(names)}, table)

    def _still_holds(self, session: Session) -> bool:
        """False once the run has been restarted, or rewound and played on differently."""
        timeline = session.timeline
        if not (len(self._ticks) and timeline.first <= self._ticks[-1] <= timeline.last):
            return False
        return np.array_equal(timeline.state(self._ticks[-1]), self._newest)
