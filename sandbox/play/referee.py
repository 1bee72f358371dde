"""The world of a challenge: the scene's own model, with the rules enforced and the judge's notes added."""

import numpy as np

from sandbox.core.parameters import Setup
from sandbox.core.values import State, Values
from sandbox.engines.lagrangian.declaration.diagnostics import call_scene
from sandbox.engines.lagrangian.declaration.parts import Event
from sandbox.engines.lagrangian.model import Model
from sandbox.errors import InputError, SimulationError, find_name
from sandbox.play.challenge import Challenge
from sandbox.play.commands import Act, Command, Control, Tune

KEYS = ("push_x", "push_y", "twist", "action")
# The outcome is 0 in play, 1 once won and -1 once lost. From then on, none of these changes.
_STANDING = ("progress", "score", "outcome", "settled_at")


class Referee:
    def __init__(self, model: Model, challenge: type[Challenge]) -> None:
        self.model = model
        self.challenge = challenge()
        notes = [*_STANDING, *challenge.notes]
        self.names = [*model.names, *(f"note:{name}" for name in notes)]
        self._note_rows = {name: row for row, name in enumerate(notes, len(model.names))}

    def notes(self, state: State) -> Values:
        return Values(self._note_rows, state)

    def start(self, setup: Setup) -> State:
        state = np.append(self.model.start(setup), np.zeros(len(self._note_rows)))
        call_scene(self.challenge.prepare, self.model.read(state), self.notes(state), failing_as=InputError)
        return state

    def tick(self, state: State) -> tuple[State, list[Event]]:
        before = self.notes(state)
        state, events = self.model.tick(state)
        now, notes = self.model.read(state), self.notes(state)
        call_scene(self.challenge.judge, now, notes, events, failing_as=SimulationError)
        if before["outcome"]:
            for name in _STANDING:
                notes[name] = before[name]
        elif notes["progress"] >= 1:
            notes["outcome"], notes["settled_at"] = 1, now["t"]
            events.append(Event(now["t"], "victory", {"score": notes["score"]}))
        elif notes["progress"] < 0 or now["t"] >= self.challenge.time_limit:
            notes["outcome"], notes["settled_at"] = -1, now["t"]
            events.append(Event(now["t"], "defeat"))
        return state, events

    def allows_grip(self, number: float) -> bool:
        return not number or self.model.system.grips[int(number) - 1].name in self.challenge.grips

    def check(self, command: Command) -> None:
        """Refuse a command that breaks the rules."""
        rules = self.challenge
        match command:
            case Tune(changes):
                names = (find_name("parameter", name, self.model.system.parameters) for name in changes)
                is_allowed = all(name in rules.tunable for name in names)
            case Control(values):
                pressed = (key for key in KEYS if values.get(key))
                is_allowed = self.allows_grip(values.get("@grip", 0)) and set(pressed) <= set(rules.keys)
            case Act():
                is_allowed = "action" in rules.keys
            case _:
                is_allowed = False
        if not is_allowed:
            raise InputError("this challenge does not allow that: choose free play to try it")
