"""The chaos cloud in play: it follows the session on a thread of its own, a few ticks behind."""

from collections import deque
from concurrent.futures import Future
from dataclasses import dataclass, field

from sandbox.background.thread import WorkerThread
from sandbox.core.commands import Command, Control
from sandbox.core.engine import Engine
from sandbox.core.parameters import TICK
from sandbox.core.values import State
from sandbox.errors import InputError
from sandbox.play.cloud import Cloud, CloudSnapshot, check_has_cloud
from sandbox.play.session import Session

AFTERGLOW = 0.21  # s for which snapshots are kept
_EASY_BACKLOG, _FULL_BACKLOG = 4, 16  # ticks: between these, play slows to a stop for the cloud to keep up
_KEPT_EVERY, _SPREADS_KEPT = 0.03, 2400  # s, and samples


@dataclass
class _Flight:
    """One cloud, from its start until the run that it follows is broken."""

    cloud: Cloud
    session: Session
    tick: int
    jumps: float
    unsent: list[list[Command]] = field(default_factory=list)  # for each tick, the commands before it
    jobs: deque[tuple[int, Future[CloudSnapshot]]] = field(default_factory=deque)  # and their ticks


class LiveCloud:
    def __init__(self) -> None:
        self.since: int | None = None  # the tick at which the members were last gathered
        self.is_behind = False
        self.snapshot: CloudSnapshot | None = None
        self.earlier: deque[CloudSnapshot] = deque(maxlen=round(AFTERGLOW / _KEPT_EVERY) + 1)
        self.spreads: deque[tuple[float, float]] = deque(maxlen=_SPREADS_KEPT)  # against time
        self._worker = WorkerThread("cloud")
        self._compiled: Future[None] | None = None
        self._flight: _Flight | None = None

    @property
    def is_on(self) -> bool:
        return self._compiled is not None

    @property
    def is_busy(self) -> bool:
        return bool(self._compiled and not self._compiled.done()) or bool(self._flight and self._flight.jobs)

    def time_allowed(self, seconds: float, speed: float) -> float:
        """How much of a frame may be played. The cloud is seen a frame late, so a long one is cut short."""
        return min(seconds * self._pace, _FULL_BACKLOG * TICK / speed) if self._flight else seconds

    def toggle(self, session: Session) -> None:
        check_has_cloud(session.scene.schema)
        self.start_afresh()
        engine = session.scene.engine
        self._compiled = None if self.is_on else self._worker.submit(_compile, engine, session.state)

    def start_afresh(self) -> None:
        """Gather the members round the system again, at its next tick."""
        for _, job in self._flight.jobs if self._flight else ():
            job.cancel()
        self._flight = self.snapshot = self.since = None
        self.earlier.clear()
        self.spreads.clear()

    def follow(self, session: Session, width: float) -> None:
        """Call it after each tick. Members that have to be gathered start within `width` of each other."""
        if not (self._compiled and self._compiled.done()):
            return
        if self._flight and self._is_unbroken(session, session.tick - 1):
            commands = session.timeline.commands.between(session.tick - 1, session.tick - 1)
            self._flight.unsent.append([command for _, command in commands])
            self._flight.tick = session.tick
        else:
            self._compiled.result()
            self.start_afresh()
            cloud = Cloud(session.scene.engine, session.state, perturbation=width)
            self._flight = _Flight(cloud, session, session.tick, _jumps(session))
            self.since = session.tick

    def update(self, session: Session) -> None:
        """Call it once a frame, to hand out the new ticks and to take in what has been worked out."""
        self.is_behind = self._pace < 0.8
        if not (flight := self._flight):
            return
        # A replay that another solver recorded can hold a command that the cloud's own run refuses.
        is_refused = any(job.done() and isinstance(job.exception(), InputError) for _, job in flight.jobs)
        if is_refused or not self._is_unbroken(session, session.tick):
            self.start_afresh()
            return
        if ticks := flight.unsent:
            flight.jobs.append((len(ticks), self._worker.submit(_advance, flight.cloud, ticks)))
            flight.unsent = []
        while flight.jobs and flight.jobs[0][1].done():
            self.snapshot = seen = flight.jobs.popleft()[1].result()
            if not self.spreads or seen.t - self.spreads[-1][0] >= _KEPT_EVERY:
                self.earlier.append(seen)
                self.spreads.append((seen.t, seen.spread))

    def close(self) -> None:
        self._worker.cancel()

    @property
    def _pace(self) -> float:
        """The share of the usual speed that the cloud can keep up with."""
        return min(max((_FULL_BACKLOG - self._backlog) / (_FULL_BACKLOG - _EASY_BACKLOG), 0), 1)

    @property
    def _backlog(self) -> int:
        return sum(count for count, job in self._flight.jobs if not job.done()) if self._flight else 0

    def _is_unbroken(self, session: Session, tick: int) -> bool:
        flight = self._flight
        return bool(
            flight and (flight.session, flight.tick, flight.jumps) == (session, tick, _jumps(session))
        )


def _jumps(session: Session) -> float:
    return session.engine.fields(session.state)["@jumps"]


def _compile(engine: Engine, state: State) -> None:
    """A rehearsal with one member, held and free, so that play never waits for the compiler."""
    cloud = Cloud(engine, state, 1)
    for grip in (0, 1):
        cloud.ensemble.apply(Control({"@grip": grip}))
        cloud.ensemble.tick()
    cloud.snapshot()


def _advance(cloud: Cloud, ticks: list[list[Command]]) -> CloudSnapshot:
    for commands in ticks:
        for command in commands:
            cloud.ensemble.apply(command)
        cloud.ensemble.tick()
    return cloud.snapshot()
