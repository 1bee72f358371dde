"""One run of a scene. Live play, rewinding, replays and offline rendering all go through it."""

import copy

from sandbox.core.commands import Command, Control
from sandbox.core.events import Event
from sandbox.core.parameters import Setup
from sandbox.core.playable import Playable
from sandbox.core.values import State, Values
from sandbox.errors import find_name
from sandbox.play.catalogue import engine_for
from sandbox.play.referee import Referee
from sandbox.play.timeline import Timeline, View

_UNMOVED = View()


class Session:
    """It stands at one tick of its timeline. While there is a recorded future, stepping follows it."""

    def __init__(self, scene: Playable, setup: Setup, challenge: str | None = None) -> None:
        self.scene = scene
        self.setup = setup
        self.challenge = challenge and find_name("challenge", challenge, scene.challenges)
        engine, state = engine_for(scene, scene.engine.start(setup), scene.engine)
        self.referee = Referee(engine, scene.challenges[self.challenge]) if self.challenge else None
        self.engine = self.referee or engine
        self.state = self.referee.extended(state) if self.referee else state
        self.tick = 0
        self.timeline = Timeline(self.engine, self.state)
        self.view = _UNMOVED

    @property
    def is_live(self) -> bool:
        return self.tick == self.timeline.last

    def copy(self) -> "Session":
        """A snapshot, which another thread may save or draw while this session plays on."""
        twin = copy.copy(self)
        twin.state, twin.timeline = self.state.copy(), self.timeline.copy()
        return twin

    def begin_at(self, state: State) -> None:
        """Forget the timeline, and go on from a state of the same scene, with that state's clock."""
        self.state, self.tick = state, int(self.engine.fields(state)["@tick"])
        self.timeline = Timeline(self.engine, state, self.tick)

    def read(self) -> Values:
        return self.engine.read(self.state)

    def exact_state(self) -> State:
        """The state, without the rounding of a machine's past. It may take a second's simulation."""
        return self.state if self.is_live else self.timeline.exact_state(self.tick)

    def apply(self, command: Command) -> None:
        """Take over from here. A command that is refused (InputError) changes nothing.

        One that puts up another obstacle gives the state other fields, so the timeline begins again.
        """
        before = self.state if self.is_live else self.timeline.state_to_resume(self.tick)
        after = self.engine.apply(before, command)
        engine = self.engine
        if not (self.referee or isinstance(command, Control)):
            engine, after = engine_for(self.scene, after, engine)
        self.take_over()
        self.state = after
        if engine is self.engine:
            self.timeline.commands.add(self.tick, command)
        else:
            self.engine, self.setup = engine, self.scene.engine.setup_of(after)
            self.timeline = Timeline(engine, after, self.tick)

    def step(self) -> list[Event]:
        """Go one tick on. If the motion cannot be followed (SimulationError), the state stays as it is."""
        timeline = self.timeline
        if not self.is_live:
            self.seek(self.tick + 1)
            return [event for _, event in timeline.events.between(self.tick, self.tick)]
        self.state, events = self.engine.tick(self.state)
        self.tick += 1
        timeline.append(self.state)
        for event in events:
            timeline.events.add(self.tick, event)
        if self.view != (timeline.views.latest(self.tick) or _UNMOVED):
            timeline.views.add(self.tick, self.view)
        return events

    def seek(self, tick: int) -> None:
        """Stand at another tick, or as near as the timeline reaches."""
        timeline = self.timeline
        tick = min(max(tick, timeline.first), timeline.last)
        if tick == self.tick:
            return
        if self.is_live:
            timeline.commands.drop_from(self.tick)  # no state has been stepped from these yet
        # The recorded camera is followed where it moves, and left to the player where it does not.
        if (view := timeline.views.latest(tick)) != timeline.views.latest(self.tick):
            self.view = view or _UNMOVED
        self.tick, self.state = tick, timeline.state(tick)

    def take_over(self) -> None:
        """Drop the recorded future, so that the run goes on live."""
        if not self.is_live:
            self.timeline.cut_after(self.tick)
            self.state = self.timeline.state(self.tick)
