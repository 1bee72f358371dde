"""A machine as a scene."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from sandbox.core.parameters import Given, Setup
from sandbox.core.values import Values
from sandbox.engines.rigid.adapter.design import Design
from sandbox.engines.rigid.adapter.engine import RigidEngine
from sandbox.engines.rigid.adapter.settings import find_setting_name, settings_of, with_settings
from sandbox.errors import InputError
from sandbox.machines.machine import Machine
from sandbox.machines.playable import MachinePlayable
from sandbox.machines.resolve import Resolved


class MachineScene(MachinePlayable):
    """A machine with its engine. `exposed` are the numbers that are settings, besides its own parameters."""

    def __init__(
        self, machine: Machine, name: str = "machine", path: Path = Path(), exposed: tuple[str, ...] = ()
    ) -> None:
        super().__init__(machine)
        self.title = machine.title or name
        self.name, self.path, self._exposed = name, path, exposed

    @cached_property
    def engine(self) -> RigidEngine:
        try:
            return RigidEngine(self.machine, self._exposed)
        except InputError as error:
            raise InputError(f"{self.path}: {error}" if self.path.suffix else str(error)) from None

    def resolved_in(self, values: Values) -> Resolved:
        return self.engine.design_in(values.array).resolved

    def starting_values(self, setup: Setup) -> dict[str, float]:
        engine = self.engine
        state = engine.start(setup)
        start, asked = engine.read(state), engine.asked_in(state)
        return {name: each.value_in(start) for name, each in self.schema.settings.items()} | asked

    def exposing(self, given: Mapping[str, Given | None]) -> "MachineScene":
        """Values that change what the machine is made of, as a bar's first strength does, are built in."""
        if not given:
            return self
        named = {find_setting_name(self.machine, typed): value for typed, value in given.items()}
        exposed = (*self._exposed, *(name for name in named if name not in self.schema.settings))
        parameters, starts = settings_of(self.engine.base.resolved, exposed)
        settings = parameters | starts
        values = {name: settings[name].read(value) for name, value in named.items() if value is not None}
        machine = with_settings(self.machine, values)
        if Design(machine).layout == self.engine.base.layout:
            machine = self.machine
        if machine is self.machine and exposed == self._exposed:
            return self
        return MachineScene(machine, self.name, self.path, exposed)
