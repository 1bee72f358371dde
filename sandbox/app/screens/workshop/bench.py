"""What a tool works from, and what it gives back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from sandbox.app.screens.workshop.footprints import Footprints
from sandbox.app.screens.workshop.rules import Rules
from sandbox.app.screens.workshop.snapping import REACH, Snap, Snapper
from sandbox.machines.machine import Kind, Machine
from sandbox.machines.mechanism import GROUND, Point


@dataclass(frozen=True)
class Bench:
    """The design as it stood when the button went down, and how it is being looked at."""

    footprints: Footprints
    scale: float  # pixels to the metre
    selection: tuple[str, ...] = ()
    rules: Rules = field(default_factory=Rules)
    is_snapping: bool = True
    imperial: bool = False
    is_choosing: bool = False  # then a click adds to the selection, which has no handles

    @property
    def machine(self) -> Machine:
        return self.footprints.resolved.machine

    @property
    def reach(self) -> float:
        """How near the pointer must come to something, in metres."""
        return REACH / self.scale

    def snapper(self, *ignored: str) -> Snapper:
        return Snapper(
            self.footprints, self.rules, self.scale, self.is_snapping, self.imperial, frozenset(ignored)
        )

    def under(self, at: Point) -> list[str]:
        return self.footprints.under(at, self.reach)

    def top(self, at: Point, kind: type[Kind]) -> Kind | None:
        """The uppermost item of a kind at a place."""
        items = (self.machine.named[name] for name in self.under(at))
        return next((item for item in items if isinstance(item, kind)), None)

    def holders(self, point: str) -> list[str]:
        """The parts that hold a point."""
        return [name for name in self.footprints.resolved.holders[point] if name not in (GROUND, point)]


class Pointer(NamedTuple):
    """Where the pointer is in the world, and the figures that have been typed in place of its own."""

    at: Point
    shift: bool = False
    typed: tuple[float | None, float | None] = (None, None)


class Dimension(NamedTuple):
    """A figure that shows at the pointer, and can be typed."""

    value: float
    unit: str


@dataclass(frozen=True)
class Proposal:
    """What would come of letting go now."""

    machine: Machine
    selection: tuple[str, ...] | None = None  # None leaves it as it is
    snaps: tuple[Snap, ...] = ()
    dimensions: tuple[Dimension, ...] = ()
    sketch: tuple[Point, ...] = ()  # a line to draw meanwhile
    refusal: str = ""  # why nothing would


Drag: TypeAlias = Callable[[Pointer], Proposal]  # called for each move of the pointer, in order
