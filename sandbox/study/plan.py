"""What a batch takes in: the names that are varied, and all that its designs have in common."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from sandbox.core.parameters import TICKS_PER_SECOND, Given, Parameter, Range, Setup
from sandbox.core.playable import Playable
from sandbox.core.schema import Schema
from sandbox.core.settings import read_requests
from sandbox.errors import InputError, find_name
from sandbox.study.playing import LONGEST_ROUND, read_until, ticks_in


@dataclass(frozen=True)
class Plan:
    """A design is a value for each of `names`."""

    setup: Setup
    names: tuple[str, ...]
    until: int | None  # a tick, or None for as long as a run would last

    @classmethod
    def of(cls, setup: Setup, settings: Sequence[Parameter], until: float | str | None) -> "Plan":
        return cls(setup, tuple(setting.name for setting in settings), read_until(until))

    def seconds(self, schema: Schema) -> float:
        """At most: a round may end sooner."""
        if self.until:
            return self.until / TICKS_PER_SECOND
        return LONGEST_ROUND if schema.has_end else ticks_in(schema.duration) / TICKS_PER_SECOND

    def results(self, schema: Schema) -> list[str]:
        """All but those that wait for a switch or a choice, which none of the designs has."""
        if any(schema.settings[name].is_discrete for name in self.names):
            return list(schema.results)
        unasked = schema.unasked_in(read_requests(schema, self.setup))
        return [name for name in schema.results if name not in unasked]

    def setup_for(self, schema: Schema, design: Sequence[float]) -> Setup:
        params, start = dict(self.setup.params), dict(self.setup.start)
        for setting, value in zip((schema.settings[name] for name in self.names), design, strict=True):
            (params if setting.name in schema.parameters else start)[setting.name] = setting.write(value)
        return replace(self.setup, params=params, start=start)


def find_varied(schema: Schema, typed: Iterable[str]) -> list[Parameter]:
    """The parameters and starting values that are to be varied."""
    known = schema.settings
    names = [find_name("parameter or starting value", each, known) for each in typed]
    if not names:
        raise InputError("nothing is varied: name at least one parameter or starting value")
    for name in names:
        if names.count(name) > 1:
            raise InputError(f"{name} is varied twice: give it once")
    return [known[name] for name in names]


def refuse_idle(scene: Playable, setup: Setup, settings: Sequence[Parameter]) -> None:
    """Varying what has no effect would give a flat map, or a best value that means nothing."""
    idle = scene.schema.idle_in(read_requests(scene.schema, setup))
    for setting in settings:
        if setting.name in idle:
            raise InputError(f"{idle[setting.name]}: set that, or vary something else")


def refuse_unasked(scene: Playable, setup: Setup, results: Iterable[str]) -> None:
    """A result that waits for a switch would be missing from every design."""
    unasked = scene.schema.unasked_in(read_requests(scene.schema, setup))
    for name in results:
        if name in unasked:
            raise InputError(f"{unasked[name]}: set that, or choose another result")


def read_bounds(setting: Parameter, low: Given, high: Given) -> Range:
    if setting.is_discrete:
        raise InputError(
            f"{setting.name} is a choice, which has no range: set it to each of its values in turn"
        )
    first, last = setting.read(low), setting.read(high)
    if not first < last:
        given = f"from {first:g} to {last:g} {setting.unit}".rstrip()
        raise InputError(f"the range of {setting.name} must go from low to high, not {given}")
    return first, last
