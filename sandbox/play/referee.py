"""The referee of a challenge: it wraps any engine, enforces the rules, and adds the judge's notes."""

import dataclasses

import numpy as np

from sandbox.core.challenge import Challenge
from sandbox.core.commands import Act, Command, Control, Tune
from sandbox.core.diagnostics import call_scene
from sandbox.core.engine import Engine
from sandbox.core.events import Event
from sandbox.core.parameters import Setup
from sandbox.core.state import CONTROLS, KEYS
from sandbox.core.values import Floats, Series, State, Values
from sandbox.errors import InputError, SimulationError, find_name

# The outcome is 0 in play, 1 once won and -1 once lost. From then on, none of these changes.
_STANDING = ("progress", "score", "outcome", "settled_at")


class Referee(Engine):
    """An engine whose state is another engine's, followed by the notes."""

    def __init__(self, engine: Engine, challenge: type[Challenge]) -> None:
        self.challenge = challenge()
        self._engine, self._size = engine, len(engine.schema.fields)
        notes = [*_STANDING, *challenge.notes]
        self._note_rows = {name: row for row, name in enumerate(notes, self._size)}
        self.schema = dataclasses.replace(
            engine.schema,
            fields=(*engine.schema.fields, *(f"note:{name}" for name in notes)),
            whole_fields={**engine.schema.whole_fields, "note:outcome": (-1, 1)},
        )

    def notes(self, state: State) -> Values:
        return Values(self._note_rows, state)

    def start(self, setup: Setup) -> State:
        return self.extended(self._engine.start(setup))

    def extended(self, state: State) -> State:
        """A first state of the wrapped engine, with the notes that the challenge prepares for it."""
        state = np.append(state, np.zeros(len(self._note_rows)))
        call_scene(self.challenge.prepare, self.read(state), self.notes(state), failing_as=InputError)
        return state

    def apply(self, state: State, command: Command) -> State:
        if not self._allows(command):
            raise InputError("this challenge does not allow that: choose free play to try it")
        return np.append(self._engine.apply(state[: self._size], command), state[self._size :])

    def tick(self, state: State) -> tuple[State, list[Event]]:
        before = self.notes(state)
        moved, events = self._engine.tick(state[: self._size])
        state = np.concatenate((moved, state[self._size :]))
        now, notes = self.read(state), self.notes(state)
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

    def observe(self, states: Floats) -> Series:
        return self._engine.observe(states[: self._size])

    def allows_grip(self, number: float) -> bool:
        return not number or self.schema.grips[int(number) - 1] in self.challenge.grips

    def _allows(self, command: Command) -> bool:
        rules = self.challenge
        match command:
            case Tune(changes):
                return all(
                    find_name("parameter", name, self.schema.parameters) in rules.tunable for name in changes
                )
            case Control(values):
                controls = {find_name("control", name, CONTROLS): value for name, value in values.items()}
                pressed = {key for key in KEYS if controls.get(key)}
                return self.allows_grip(controls.get("@grip", 0)) and pressed <= set(rules.keys)
            case Act():
                return "action" in rules.keys
            case _:
                return False
