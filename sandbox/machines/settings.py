"""The items of a machine that are not hardware: what can be tuned, what is measured, and the world."""

from dataclasses import dataclass
from math import inf
from typing import Annotated, ClassVar, Literal, TypeAlias

from sandbox.machines.forms import Number, Pair, Reference, Text
from sandbox.machines.measures import Coefficient, Coordinate, Position, Time, Velocity, Words
from sandbox.machines.mechanism import Point
from sandbox.machines.parts import Item
from sandbox.machines.puzzle import Puzzle

Measure: TypeAlias = Literal[
    "range", "release_speed", "release_time", "peak_load", "height", "top_speed", "distance"
]
UNITS: dict[Measure, str] = {
    "range": "m",
    "release_speed": "m/s",
    "release_time": "s",
    "peak_load": "N",
    "height": "m",
    "top_speed": "m/s",
    "distance": "m",
}

_SEA_LEVEL_AIR = 1.225  # kg/m³


@dataclass(frozen=True)
class DesignVariable(Item):
    """A named number for formulas to use: one of a file's `[parameters]`. With a range, it has a slider."""

    shorthand: ClassVar[str] = "value"

    value: Annotated[float, Number("", -1e12, 1e12)]
    unit: Annotated[str, Text(20)] = ""
    range: Annotated[tuple[float, float], Pair(Number("", -1e12, 1e12), ("low", "high"))] | None = None
    label: Words = ""


@dataclass(frozen=True)
class Result(Item):
    """A figure that a run reports, and that sweeps and the optimiser can use."""

    shorthand: ClassVar[str] = "measure"

    measure: Measure
    of: Annotated[str, Reference("item")] | None = None
    label: Words = ""


@dataclass(frozen=True)
class Shaking:
    """Ground that shakes as a sine."""

    amplitude: Position
    frequency: Annotated[float, Number("Hz", 1e-3, 100)]
    start: Time = 0.0
    duration: Time = inf


@dataclass(frozen=True)
class World:
    """The lines at the top of a machine's file."""

    title: Words = ""
    tagline: Words = ""
    about: Annotated[str, Text(2000)] = ""
    gravity: Annotated[Point, Pair(Number("m/s^2", -1e6, 1e6))] = (0.0, -9.81)
    floor: Coordinate | None = None  # the height of level ground, if there is any
    floor_friction: Coefficient = 0.6
    wind: Velocity = (0.0, 0.0)
    air_density: Annotated[float, Number("kg/m^3", 0, 2e4)] | None = None  # see `air`
    shaking: Shaking | None = None
    duration: Annotated[float, Number("s", 1e-3, 3600)] = 10.0  # of a run that is given no end
    follow: Annotated[str, Reference("marker")] | None = None  # what the camera keeps in view
    setting: Literal["auto", "day", "dusk", "night", "workshop"] = "auto"  # the backdrop
    puzzle: Puzzle | None = None

    @property
    def air(self) -> float:
        """The density of the air. Unless it is given, there is none until a wind blows."""
        if self.air_density is None:
            return _SEA_LEVEL_AIR if any(self.wind) else 0.0
        return self.air_density
