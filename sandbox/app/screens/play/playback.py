"""Time and the player's hold on a session: pausing, stepping, rewinding, restarting and commands."""

import math
import time
from collections.abc import Callable, Mapping
from typing import TypeAlias

from sandbox.core.commands import Control, NextRound, Place
from sandbox.core.events import Event
from sandbox.core.parameters import TICK, Setup
from sandbox.errors import SimulationError
from sandbox.play.clock import ALMOST_DUE, Clock
from sandbox.play.frame import Frame
from sandbox.play.session import Session

# Hears of each tick: its events, and how many seconds of real time ago it was due.
Follower: TypeAlias = Callable[[Frame, list[Event], float], None]

_REWIND_PACE = 2
_AFTERMATH, _WINDING_DOWN = 4, 1  # s that play goes on after a challenge's outcome, and of those, slowing
_FRAME_BUDGET = 0.025  # s of computing for a frame's ticks, which leaves time to draw 30 frames a second
_LAG_MEMORY = 1.0  # s over which the speed is averaged
_SLOW = 0.9  # of the speed that was asked for


class Playback:
    """A session and the clock that plays it."""

    def __init__(self, session: Session, follower: Follower) -> None:
        self.session = session
        self.clock = Clock()
        self.is_paused = False
        self.is_rewinding = False
        self.is_watching = not session.is_live  # a replay, which stops at its end
        self.is_own_run = session.is_live  # a replay never is, even once it is taken over
        self.is_waiting = bool(session.referee) and session.is_live  # for a challenge's first move
        self._follower = follower
        self._lag = 0.0
        self._frame = Frame(session)
        self._share = 1.0  # of the ticks that were due lately, those that there was time for

    @property
    def slowness(self) -> list[str]:
        """A warning, if the simulation cannot keep up."""
        if self._share > _SLOW or self.is_paused:
            return []
        return [f"Too heavy for real time: it runs at {max(round(20 * self._share) * 5, 1)}% of the speed."]

    @property
    def is_running(self) -> bool:
        """Whether time goes forwards."""
        return not (self.is_paused or self.is_waiting or self.is_rewinding)

    def frame(self) -> Frame:
        """The same one until the run changes, so that what it has worked out serves all who ask."""
        if not self._frame.shows(self.session, self._lag):
            self._frame = Frame(self.session, self._lag)
        return self._frame

    def advance(self, seconds: float, pace: float = 1) -> None:
        """Let so much real time go by. If the motion cannot be followed, it pauses and raises."""
        if self.is_rewinding:
            self.seek(self.session.tick - self.clock.ticks_for(seconds, _REWIND_PACE))
            return
        self.is_waiting &= not self.session.timeline.commands.latest(0)
        if self.is_paused or self.is_waiting:
            return
        if 0 < (left := self._aftermath_left()) < _WINDING_DOWN:
            pace *= max(left / _WINDING_DOWN, 0.2)
        due, done = self.clock.ticks_for(seconds, pace), 0
        deadline = time.thread_time() + _FRAME_BUDGET if self._may_lag else math.inf
        while done < due and time.thread_time() <= deadline:
            done += 1
            # The picture trails the clock by one tick, so that it always lies between two known states.
            self._step((due - done + self.clock.fraction - 1) * TICK / (self.clock.speed * pace))
            if self.is_paused:
                return
        self._lag = 1 - self.clock.fraction
        if due and self._may_lag:
            share = done / due * min(self.clock.longest_frame / (seconds or TICK), 1)
            self._share += (share - self._share) * min(seconds / _LAG_MEMORY, 0.25)

    def run_to(self, moment: float) -> None:
        """For filming: go on to a moment, in ticks, however far it is and whatever would pause live play."""
        while self.session.tick < moment - 1e-6:
            self._step((moment - self.session.tick - 1) * TICK / self.clock.speed)
        self.is_paused, self._lag = False, max(self.session.tick - moment, 0)

    def pause(self) -> None:
        self.is_paused, self._lag, self.clock.fraction = True, 0, ALMOST_DUE

    def toggle_pause(self) -> None:
        if self.is_paused or self.is_waiting:
            self.is_paused = self.is_waiting = False
        else:
            self.pause()

    def step(self) -> None:
        self.pause()
        self._step(0)

    def seek(self, tick: int) -> None:
        self.session.seek(tick)
        self._lag = 0

    def watch_again(self) -> None:
        self.seek(self.session.timeline.first)
        self.is_paused = False

    def take_over(self) -> None:
        """Leave a replay, and play on from here."""
        self.session.take_over()
        self.is_watching = self.is_paused = False

    def hold_rewind(self, is_held: bool) -> None:
        """When the key is let go, play goes on afresh from there, unless it is paused or a replay."""
        if self.is_rewinding and not is_held and not self.is_paused and not self.is_watching:
            self.session.take_over()
        self.is_rewinding = is_held

    def control(self, wanted: Mapping[str, float]) -> None:
        """Bring the controls to these values. A recorded future is kept until a key or the hand is used."""
        session = self.session
        if self.is_rewinding or not (session.is_live or any(wanted.values())):
            return
        present = session.engine.fields(session.state)
        if changes := {name: value for name, value in wanted.items() if present[name] != value}:
            self.is_watching = False
            session.apply(Control(changes))
            if self.is_paused and wanted.get("@grip") and not session.referee:
                session.apply(Place())

    def restart(self) -> None:
        """Back to the start, with the parameters as they are now, unless they are a shown solution's."""
        session, rules = self.session, self.session.referee and self.session.referee.challenge
        self.is_paused &= self.is_own_run and not rules  # a replay and a challenge pause at their ends
        if session.scene.schema.phases and not rules:
            session.apply(NextRound())
            return
        if rules and not (rules.keeps_tuning and self.is_own_run):
            self.start(rules.setup())
        else:
            self.start(session.engine.setup_of(session.state))
        self.session.view = session.view

    def start(self, setup: Setup) -> None:
        self.session = Session(self.session.scene, setup, self.session.challenge)
        self.is_watching = self.is_rewinding = False
        self.is_own_run, self.is_waiting, self._lag = True, bool(self.session.referee), 0

    def _aftermath_left(self) -> float:
        """The seconds until play pauses after a challenge's outcome. Without one, they are endless."""
        session = self.session
        if not (session.referee and (notes := session.referee.notes(session.state))["outcome"]):
            return math.inf
        return notes["settled_at"] + _AFTERMATH - session.tick * TICK

    @property
    def _may_lag(self) -> bool:
        return self.session.engine.schema.abilities.may_lag

    def _step(self, seconds_ago: float) -> None:
        session = self.session
        self.is_watching &= not session.is_live
        self.is_waiting, left = False, self._aftermath_left()
        try:
            events = session.step()
        except SimulationError:
            self.pause()
            raise
        if events:  # in slow motion a tick lasts long enough to hear where in it they fell
            seconds_ago += (session.tick * TICK - events[0].t) / self.clock.speed
        self._follower(Frame(session), events, seconds_ago)
        if (self.is_watching and session.is_live) or left > 0 >= self._aftermath_left():
            self.pause()
