"""The values that a user sets: parameters, starting values and the solver."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import SupportsFloat, TypeAlias

from sandbox.core.state import is_set_field, requested_field
from sandbox.core.values import Values
from sandbox.errors import InputError, find_name
from sandbox.units import is_bare, parse_value

TICKS_PER_SECOND = 240
TICK = 1 / TICKS_PER_SECOND

Given: TypeAlias = float | str | bool  # a value as it is typed, or as it stands in a file
Range: TypeAlias = tuple[float, float]

_SWITCH_WORDS = {"true": 1.0, "on": 1.0, "yes": 1.0, "1": 1.0, "false": 0.0, "off": 0.0, "no": 0.0, "0": 0.0}


@dataclass(frozen=True)
class Parameter:
    """A number, a choice (held as its position) or a switch (held as 0 or 1)."""

    name: str
    default: SupportsFloat  # a number, or an engine's formula that is followed until the value is set
    unit: str = ""
    valid: Range = (-1e9, 1e9)
    slider: Range | None = None  # a number without one stays out of the panel
    label: str = ""
    symbol: str = ""
    group: str = ""
    choices: tuple[str, ...] = ()
    is_switch: bool = False
    next_round: bool = False  # a change waits until the scene starts its next round
    observed_as: str = ""  # if its own name is taken, as a point's starting tip.x is by where it is now

    @property
    def follows_formula(self) -> bool:
        return bool(getattr(self.default, "free_symbols", False))

    @property
    def is_discrete(self) -> bool:
        return self.is_switch or bool(self.choices)

    def read(self, given: Given) -> float:
        """The value, in SI, of what a user typed."""
        if self.choices:
            return float(self.choices.index(find_name(self.name, str(given), self.choices)))
        if self.is_switch:
            word = str(given).strip().lower().removesuffix(".0")
            if word not in _SWITCH_WORDS:
                raise InputError(f"{self.name} is true or false, not {word[:80]!r}")
            return _SWITCH_WORDS[word]
        try:
            value = parse_value(given, self.unit)
        except InputError as error:
            raise InputError(f"{self.name}: {error}") from None
        is_doubtful = value.is_integer() or not self.allows(value)
        if self.unit == "rad" and abs(value) > 2 * math.pi and is_doubtful and is_bare(given):
            raise InputError(
                f"{self.name} = {value:g} would be {value:g} radians: did you mean degrees? "
                f'Write "{value:g} deg" or "{value:g} rad"'
            )
        self.check(value)
        return value

    def write(self, value: float) -> Given:
        """The value in a form that `read` takes back exactly."""
        if self.choices:
            return self.choices[int(value)]
        if self.is_switch:
            return bool(value)
        is_doubtful = self.unit == "rad" and abs(value) > 2 * math.pi and value.is_integer()
        return f"{value!r} rad" if is_doubtful else value

    def value_in(self, values: Values) -> float:
        """The value that is in force."""
        return values[self.observed_as or self.name]

    def asked_in(self, values: Values) -> float:
        """The value that the user asked for, which may be waiting for the next round."""
        return (
            values[requested_field(self.name)] if values[is_set_field(self.name)] else self.value_in(values)
        )

    def allows(self, value: float) -> bool:
        return self.valid[0] <= value <= self.valid[1]

    def check(self, value: float) -> None:
        if not self.allows(value):
            low, high = self.valid
            unit = f" {self.unit}".rstrip()
            raise InputError(f"{self.name} must be from {low:g} to {high:g}{unit}, not {value:g}")


METHOD = Parameter("solver", 0, choices=("dopri5", "rk4", "euler"), label="Method")
STEP = Parameter("step", 1e-3, "s", valid=(1e-6, 1), slider=(1e-4, 0.1), label="Step", symbol="h")
TOLERANCE = Parameter("tolerance", 1e-10, valid=(1e-14, 1e-2), slider=(1e-13, 1e-3), label="Tolerance")


@dataclass(frozen=True)
class Solver:
    """How the equations of motion are integrated."""

    method: str = "dopri5"
    step: float = float(STEP.default)  # of rk4 and euler
    tolerance: float | None = None  # of dopri5; unless it is given, 1e-10 in play and 1e-9 in batches

    @property
    def is_adaptive(self) -> bool:
        """Whether it keeps to a tolerance, and not to a step."""
        return self.method == "dopri5"


@dataclass(frozen=True)
class Setup:
    """What differs from a system's defaults."""

    params: Mapping[str, Given] = field(default_factory=dict)
    start: Mapping[str, Given] = field(default_factory=dict)
    solver: Solver = Solver()
