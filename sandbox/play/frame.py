"""One moment of a session, as a drawing sees it. It changes nothing, so any moment can be drawn again."""

import math
from collections.abc import Sequence
from functools import cached_property, partial

import numpy as np

from sandbox.core.challenge import Challenge
from sandbox.core.events import Event
from sandbox.core.parameters import METHOD, TICK, TICKS_PER_SECOND, Solver
from sandbox.core.values import Floats, Rows, Series, State, Values, row_of
from sandbox.play.forecast import forecast
from sandbox.play.session import Session

_MOST_AT_ONCE = 128  # states that are observed together: any more of a large machine's overflow the cache
_FEW = 16  # ticks, such as those that are new in a frame, which trails, plots and the camera all want


class Frame:
    def __init__(self, session: Session, lag: float = 0.0) -> None:
        """The moment `lag` ticks (from 0 to 1) before the one that the session stands at."""
        self.session = session
        self.scene = session.scene
        self._lag = lag if session.tick > session.timeline.first else 0.0
        self.t = (session.tick - self._lag) * TICK
        self._moment, self._tick_state = (session, session.timeline, session.tick, lag), session.state

    def shows(self, session: Session, lag: float) -> bool:
        """Whether it is as good as a new `Frame(session, lag)`."""
        is_same_moment = self._moment == (session, session.timeline, session.tick, lag)
        return is_same_moment and self._tick_state is session.state

    @cached_property
    def exact(self) -> Values:
        """The numbers at the session's tick: the ones to print."""
        return self.session.read()

    @cached_property
    def now(self) -> Values:
        """The numbers between two ticks: the ones to draw."""
        return self.session.engine.read(self._state) if self._lag else self.exact

    @cached_property
    def solved(self) -> Values:
        """`now`, with what only the solver keeps, such as contacts' forces. It is slower in the past."""
        session, scratch = self.session, list(self.scene.schema.scratch)
        if session.is_live or not scratch:
            return self.now
        state = self._state.copy()
        state[scratch] = session.exact_state()[scratch]
        return session.engine.read(state)

    @cached_property
    def previous(self) -> Values:
        """The numbers a tick before the exact ones: compare the two to hear a crossing."""
        return self.at((self.session.tick - 1) * TICK)

    @cached_property
    def notes(self) -> Values:
        """What the judge of a challenge has noted."""
        referee = self.session.referee
        return referee.notes(self.session.state) if referee else Values({}, self.session.state)

    @property
    def challenge(self) -> Challenge | None:
        """The challenge that is being played, or None in free play."""
        return self.session.referee.challenge if self.session.referee else None

    def at(self, t: float) -> Values:
        """The numbers at the first tick from `t` on, or as near to it as the timeline reaches."""
        session, tick = self.session, self._tick_from(t)
        if tick >= session.tick:
            return self.exact
        return Values(self.exact.rows, _instants(session, [tick])[0].copy())

    def notes_at(self, t: float) -> Values:
        """`notes`, at the tick that `at` would choose."""
        session, tick = self.session, self._tick_from(t)
        if tick >= session.tick or not session.referee:
            return self.notes
        return session.referee.notes(session.timeline.state(tick))

    def solver_at(self, t: float) -> Solver:
        """The solver's `method`, `step` and `tolerance`, at the tick that `at` would choose."""
        then = self.at(t)
        return Solver(METHOD.choices[int(then["@method"])], then["@fixed_step"], then["@tolerance"])

    def past(self, seconds: float, samples: int = 120, *, unbroken: bool = True) -> Series:
        """The numbers over the last while, ending now. If `unbroken`, only since the last jump."""
        past = Series(self.now.rows, self._sampled(None, seconds, samples, self.now))
        return since_last_jump(past) if unbroken else past

    def paths(self, points: Sequence[str], seconds: float) -> Series:
        """Where some bodies or named points were at every tick of the last while, since the last jump.

        It is for trails: the samples of `past` skip ticks, and so would cut across a fast or a long path.
        """
        names = ("t", "@jumps", *(f"{point}.{axis}" for point in points for axis in "xy"))
        return since_last_jump(Series(Rows(names), self._sampled(names, seconds, math.inf, self.now)))

    def past_of(self, names: tuple[str, ...], seconds: float, samples: float = math.inf) -> Series:
        """A few of the numbers over the last while, ending with the exact ones. By default, at every tick."""
        return Series(Rows(names), self._sampled(names, seconds, samples, self.exact))

    def between(self, start: float, end: float, samples: int = 120) -> Series:
        """The numbers at evenly spread ticks from `start` to `end`, as far as the timeline has come."""
        session = self.session
        ticks = np.ceil(np.linspace(start, end, samples) * TICKS_PER_SECOND - 1e-6).astype(np.intp)
        ticks = np.unique(np.clip(ticks, session.timeline.first, session.tick))
        return self.session.engine.observe(session.timeline.states(ticks))

    def forecast(self, start: Values, samples: int = 120) -> Series:
        """The rest of the round, had Space been pressed at `start`. It is slow: keep the answer."""
        engine = self.scene.engine
        return forecast(engine, start.array[: len(engine.schema.fields)], samples)

    def events(self, seconds: float, kind: str | None = None) -> list[Event]:
        """What has happened in the last while, oldest first."""
        tick = self.session.tick
        logged = self.session.timeline.events.between(tick - math.ceil(seconds * TICKS_PER_SECOND), tick)
        return [event for _, event in logged if event.t <= self.t + 1e-9 and kind in (None, event.kind)]

    def _sampled(self, names: tuple[str, ...] | None, seconds: float, samples: float, last: Values) -> Floats:
        """A row for each of `names`, or for every number, and a column for each sample and then `last`."""
        session, timeline = self.session, self.session.timeline
        rows = [row_of(last.rows, name) for name in names] if names else slice(None)
        span = min(seconds * TICKS_PER_SECOND, session.tick - timeline.first)
        # The samples keep to a fixed grid of ticks, so that a curve does not shimmer as it scrolls.
        stride = 2 ** math.ceil(math.log2(max(span / samples, 1)))
        ticks = range(math.ceil((session.tick - span) / stride) * stride, session.tick, stride)
        read = partial(read_rows, session, rows)
        earlier = [timeline.readings.at(ticks, (names, samples), read)] if ticks else []
        return np.concatenate((*earlier, last.array[rows, np.newaxis]), axis=1)

    def _tick_from(self, t: float) -> int:
        return max(math.ceil(t * TICKS_PER_SECOND - 1e-6), self.session.timeline.first)

    @cached_property
    def _state(self) -> State:
        session, schema = self.session, self.session.engine.schema
        if not self._lag:
            return session.state
        earlier, state = session.timeline.state(session.tick - 1), session.state.copy()
        if earlier[schema.rows["@jumps"]] == state[schema.rows["@jumps"]]:
            moving = schema.moving_rows
            state[moving] += self._lag * (earlier[moving] - state[moving])
        return state


def since_last_jump(past: Series) -> Series:
    jumps = past["@jumps"]
    return Series(past.rows, past.array[:, jumps.searchsorted(jumps[-1]) :])


def read_rows(session: Session, rows: list[int] | slice, ticks: range) -> Floats:
    """Some rows of what the engine observes, with a column for each of some ticks of the timeline."""
    if len(ticks) <= _FEW:
        return np.array([column[rows] for column in _instants(session, ticks)]).T
    batches = (ticks[first : first + _MOST_AT_ONCE] for first in range(0, len(ticks), _MOST_AT_ONCE))
    return np.concatenate([_observed(session, each)[rows] for each in batches], axis=1)


def _instants(session: Session, ticks: Sequence[int]) -> list[Floats]:
    return session.timeline.readings.instants(ticks, partial(_observed, session))


def _observed(session: Session, ticks: Sequence[int]) -> Floats:
    return session.engine.observe(session.timeline.states(np.array(ticks, np.intp))).array
