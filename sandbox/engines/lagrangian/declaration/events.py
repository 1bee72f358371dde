"""Declaring what can happen in a run, and what is reported of it: phases, events, results and warnings."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

import sympy

from sandbox.core.events import Event
from sandbox.core.schema import Quantity
from sandbox.core.values import Values
from sandbox.engines.lagrangian.declaration.parts import Button, EventSpec, Notice, Phase
from sandbox.engines.lagrangian.declaration.symbols import Condition, Expr, symbol, when
from sandbox.engines.lagrangian.declaration.variables import Variables
from sandbox.errors import InputError, find_name, in_words, refuse_repeat

Listener: TypeAlias = Callable[[Event, Values], None]
Validator: TypeAlias = Callable[[Values], None]


class EventsAndPhases(Variables):
    """What can happen in a run, and what is reported of it. `System` adds the bodies and forces to it."""

    def __init__(self) -> None:
        super().__init__()
        self.long_steps = False  # in every phase
        self.phases: list[Phase] = []
        self.events: list[EventSpec] = []
        self.peaks: dict[str, Expr] = {}
        self.peak_conditions: dict[str, Condition] = {}  # when each is watched
        self.tallies: list[str] = []
        self.listeners: list[tuple[str, Listener]] = []
        self.results: dict[str, Quantity] = {}
        self.warnings: list[Notice] = []
        self.requirements: list[Notice] = []
        self.validators: list[Validator] = []
        self.buttons: list[Button] = []
        self.space_button: Button | None = None

    def phase(self, name: str, *, ends_round: bool = False, long_steps: bool = False) -> Condition:
        """The next stage of a round. Returns the condition that it is the present one.

        With `long_steps`, batches may take steps longer than a tick in it: see `Scene`.
        """
        self._refuse_if_sealed()
        now = sympy.Eq(symbol("@phase"), len(self.phases))
        self.phases.append(Phase(name, now, ends_round, long_steps, ()))
        return now

    def only_follow(
        self, phase: Condition, coordinates: Sequence[Expr], *, unless: Condition = False
    ) -> None:
        """Promise that from this phase on the results need no other coordinates. Batches skip the rest.

        They skip nothing where `unless`, a condition on switches and choices, holds or may hold.
        """
        position = self._phase_number(phase)
        follows = tuple(self.coordinates[self._position_of(each)].name for each in coordinates)
        self.phases[position] = dataclasses.replace(
            self.phases[position], follows=follows, follows_all=self._condition(unless)
        )

    def event(
        self,
        name: str,
        *,
        falls: Expr | None = None,
        when: Condition = True,
        at_once: Condition = False,
        then: Condition | None = None,
    ) -> EventSpec:
        """The located instant at which `falls` falls through zero, if `when` holds there.

        It also happens, once in a round, as soon as `at_once` holds. It starts the phase `then`.
        """
        event = EventSpec(
            name,
            None if falls is None else self._checked(falls),
            self._condition(when),
            self._condition(at_once),
            None if then is None else self._phase_number(then),
        )
        refuse_repeat("an event", name, [each.name for each in self.events])
        self._admitted.update((event.count, event.time))
        self.events.append(event)
        return event

    def keep(self, event: EventSpec, name: str, value: Expr) -> Expr:
        """What `value` was when an event first happened."""
        refuse_repeat(f"a value of {event.name}", name, ["count", "time", *event.kept])
        event.kept[name] = self._checked(value)
        return self._memory(f"{event.name}.{name}")

    def peak(self, value: Expr, *, during: Condition = True) -> Expr:
        """The highest that a positive quantity has been in this round, between steps too."""
        name = f"@peak{len(self.peaks)}"
        self.peaks[name] = self._checked(when(during, value))
        self.peak_conditions[name] = self._condition(during)
        return self._memory(name)

    def tally(self, name: str) -> Expr:
        """A number that listeners keep. It starts at 0, and it is rewound with everything else."""
        self._claim(name)
        self.tallies.append(name)
        return self._memory(name)

    def listen(self, kind: str, listener: Listener) -> None:
        """Hear of each event of a kind. The listener may add to its data, and change tallies."""
        self.listeners.append((kind, listener))

    def result(
        self, name: str, value: Expr, unit: str = "", *, exists: Condition = True, label: str = ""
    ) -> None:
        """A figure that `run` reports, and that can be swept and optimised."""
        refuse_repeat("a result", name, self.results)
        self.outputs[f"result:{name}"] = when(self._condition(exists), self._checked(value), sympy.nan)
        self.results[name] = Quantity(name, unit, label or in_words(name))

    def warn(self, kind: str, condition: Condition, message: str) -> None:
        """Tell the user something while a condition holds. The message may quote {any_value:.3g}."""
        refuse_repeat("a warning", kind, [each.kind for each in self.warnings])
        self.warnings.append(Notice(kind, self._condition(condition), message))
        self.outputs[f"warning:{kind}"] = self._checked(when(condition, 1))

    def require(self, kind: str, condition: Condition, message: str) -> None:
        """Refuse a set-up or a change that breaks the condition, and never end a step where it fails."""
        self.requirements.append(Notice(kind, self._condition(condition), message))

    def validate(self, validator: Validator) -> None:
        """Test each set-up and each change in plain Python. The validator refuses by raising InputError."""
        self.validators.append(validator)

    def button(self, label: str, changes: Mapping[Expr, Expr], *, on_space: bool = False) -> None:
        """A button that sets parameters, coordinates or rates. The change in energy is booked as work."""
        refuse_repeat("a button", label, [each.label for each in self.buttons])
        settable = [*self.parameters, *(str(each) for c in self.coordinates for each in (c.symbol, c.rate))]
        named = {
            find_name("value", str(key), settable): self._checked(value) for key, value in changes.items()
        }
        self.buttons.append(Button(label, named))
        if on_space:
            self.space_button = self.buttons[-1]

    def _memory(self, name: str) -> Expr:
        self._admitted.add(symbol(name))
        return symbol(name)

    def _phase_number(self, phase: Condition) -> int:
        for position, each in enumerate(self.phases):
            if each.now == phase:
                return position
        raise InputError("expected a phase, as scene.phase() returns it")
