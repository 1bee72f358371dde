"""The design and all that it has been. This is the one place where it changes."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import NamedTuple

from sandbox.app.screens.workshop.rules import Rules
from sandbox.machines.machine import Machine


class _Step(NamedTuple):
    machine: Machine
    selection: tuple[str, ...]


class History:
    """A machine with its selection, and undo and redo without limit. Steps share the items that they keep."""

    def __init__(self, machine: Machine, rules: Rules) -> None:
        self.machine = machine
        self.rules = rules
        self.selection: tuple[str, ...] = ()
        self.listeners: list[Callable[[Machine], None]] = []  # each hears of every new design
        self._past: list[_Step] = []
        self._future: list[_Step] = []
        self._run: Hashable | None = None

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def commit(self, machine: Machine, run: Hashable | None = None) -> None:
        """Make a machine the design, or raise InputError if the rules bar it.

        Changes with the same `run`, such as those of one slider, are one step until `end_run`.
        """
        machine = self.rules.amend(self.machine, machine)
        if machine == self.machine:
            return
        self.rules.enforce(self.machine, machine)
        if run is None or run != self._run:
            self._past.append(self._step())
        self._future.clear()
        self._show(_Step(machine, self.selection))
        self._run = run

    def end_run(self) -> None:
        self._run = None

    def select(self, names: tuple[str, ...]) -> None:
        self.selection = tuple(name for name in dict.fromkeys(names) if name in self.machine.named)

    def undo(self) -> None:
        if self._past:
            self._future.append(self._step())
            self._show(self._past.pop())

    def redo(self) -> None:
        if self._future:
            self._past.append(self._step())
            self._show(self._future.pop())

    def _step(self) -> _Step:
        """With a bare copy of the machine, so that the tables which it has cached are not kept for ever."""
        return _Step(replace(self.machine), self.selection)

    def _show(self, step: _Step) -> None:
        self.machine, self._run = step.machine, None
        self.select(step.selection)
        for listener in self.listeners:
            listener(step.machine)
