"""The past of a run as curves to plot. They are thinned by what can be seen, and never by skipping time.

The last seconds are plotted tick by tick. What lies further back is too much to go through in each frame,
so a thread makes an outline of it once a second.
"""

from collections.abc import Sequence
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np

from sandbox.background.thread import WorkerThread
from sandbox.core.parameters import TICK, TICKS_PER_SECOND
from sandbox.core.values import Floats, Rows, Series, row_of
from sandbox.graphics.plots.decimation import extremes, visible
from sandbox.play.frame import Frame, read_rows
from sandbox.play.readings import Readings
from sandbox.play.session import Session

Pair: TypeAlias = tuple[str, str]  # the names of what runs across a chart, and of what runs up

_RECENT = 10  # s
_WIDTH, _HEIGHT = 900, 450  # pixels: a chart that is shown large


class _Question(NamedTuple):
    pairs: tuple[Pair, ...]
    seconds: float
    tick: int  # at which the outline ends
    state: bytes  # at that tick, which tells one run from another


class _Outline(NamedTuple):
    question: _Question
    curves: dict[Pair, Floats]  # each has rows for the time, for across and for up


class History:
    def __init__(self) -> None:
        self._thread = WorkerThread("history")
        self._job: Future[_Outline] | None = None
        self._outline: _Outline | None = None
        self._readings = Readings()  # the thread's own
        self._traced: tuple[Frame, object, Series] | None = None  # several charts of a frame share it

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def update(self) -> None:
        """Take in an outline that is finished."""
        if self._job and self._job.done():
            self._outline, self._job = self._job.result(), None

    def curve(self, frame: Frame, seconds: float, pair: Pair, pairs: Sequence[Pair]) -> Floats:
        """Rows for across and for up, in SI, with a gap at each jump. `pairs` are all that are plotted."""
        names = tuple(sorted({"t", "@jumps"}.union(pair, *pairs)))
        if not self._traced or self._traced[:2] != (frame, (names, seconds)):
            self._traced = frame, (names, seconds), frame.past_of(names, min(seconds, _RECENT))
        recent = _with_gaps(self._traced[2], pair)
        if seconds <= _RECENT or recent[0, 0] <= frame.session.timeline.first * TICK + TICK / 2:
            return recent[1:]
        outline = self._keep_up(frame.session, seconds, tuple(pairs))
        if not outline or pair not in outline.curves:
            return recent[1:]
        seam = min(outline.question.tick * TICK, recent[0, -1])
        earlier, later = outline.curves[pair], recent[:, recent[0].searchsorted(seam - TICK / 2) :]
        if recent[0, 0] > seam + TICK / 2:  # the outline is behind, after a leap along the timeline
            later[2, 0] = np.nan
        return np.concatenate((earlier[1:, : earlier[0].searchsorted(seam + TICK / 2)], later[1:]), axis=1)

    def _keep_up(self, session: Session, seconds: float, pairs: tuple[Pair, ...]) -> _Outline | None:
        """The latest outline, if it is of this run. A newer one is begun if it is due."""
        self.update()
        outline = self._outline if self._outline and _holds(session, self._outline.question) else None
        tick = session.tick // TICKS_PER_SECOND * TICKS_PER_SECOND
        question = _Question(pairs, seconds, tick, session.timeline.state(tick).tobytes())
        if not self._job and not (outline and outline.question == question):
            if not outline or outline.question.pairs != pairs:
                self._readings = Readings()
            self._job = self._thread.submit(_outlined, session.copy(), question, self._readings)
        return outline if outline and outline.question.seconds == seconds else None


def _holds(session: Session, question: _Question) -> bool:
    """Whether the timeline still passes through the state that an outline ends in."""
    timeline, tick = session.timeline, question.tick
    return timeline.first <= tick <= timeline.last and timeline.state(tick).tobytes() == question.state


def _outlined(session: Session, question: _Question, readings: Readings) -> _Outline:
    names = sorted({"t", "@jumps"}.union(*question.pairs))
    first = max(question.tick - round(question.seconds * TICKS_PER_SECOND), session.timeline.first)
    read = partial(read_rows, session, [row_of(session.read().rows, name) for name in names])
    past = Series(Rows(names), readings.at(range(first, question.tick + 1), "outline", read))
    return _Outline(question, {pair: _thinned(_with_gaps(past, pair), pair) for pair in question.pairs})


def _thinned(curve: Floats, pair: Pair) -> Floats:
    if pair[0] == "t":
        return curve[:, extremes(curve[2], _WIDTH)]
    picks = visible(curve[1:].T, _WIDTH, _HEIGHT)
    kept: Floats = curve[:, np.maximum.accumulate(picks)]
    kept[2, picks < 0] = np.nan
    return kept


def _with_gaps(past: Series, pair: Pair) -> Floats:
    """Rows for the time, for across and for up. The last sample before each jump is a gap."""
    curve = np.array([past[name] for name in ("t", *pair)])
    curve[2, np.flatnonzero(np.diff(past["@jumps"]))] = np.nan
    return curve
