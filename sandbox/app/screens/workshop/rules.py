"""What the player may do in a workshop. Free building allows everything, and a puzzle narrows it."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace

from sandbox.errors import InputError
from sandbox.graphics.camera import WorldBox
from sandbox.machines.machine import Machine
from sandbox.machines.mechanism import GROUND, Point
from sandbox.machines.parts import Item, NamedPoint, Part
from sandbox.machines.resolve import resolve

_EDGE = 1e-9  # m: a point on the edge of a region is in it


@dataclass(frozen=True)
class Rules:
    """The limits of a workshop. None stands for no limit."""

    tools: Collection[str] | None = None  # the names of those in the tray
    locked: Collection[str] = ()  # items that cannot change or go, though things can be fastened to them
    anchors: tuple[WorldBox, ...] | None = None  # where new things may be fastened to the ground
    fields: Mapping[str, Collection[str]] | None = None  # by kind, the properties that are shown
    has_fixed_world: bool = False
    # From the design and an edit of it, to what is accepted in its place. It may raise InputError.
    amend: Callable[[Machine, Machine], Machine] = lambda before, after: after

    def may_anchor(self, at: Point) -> bool:
        x, y = at
        return self.anchors is None or any(
            left - _EDGE <= x <= right + _EDGE and bottom - _EDGE <= y <= top + _EDGE
            for left, bottom, right, top in self.anchors
        )

    def has_tool(self, name: str) -> bool:
        return self.tools is None or name in self.tools

    def may_adjust(self, kind: str, field: str) -> bool:
        """Whether the player may set a field of the items of a kind, such as a weight's mass."""
        return self.fields is None or field in self.fields.get(kind, ())

    def enforce(self, before: Machine, after: Machine) -> None:
        """Raise InputError if an edit breaks a rule."""
        for name in self.locked:
            if name in before.named and not _is_kept(before.named[name], after.named.get(name)):
                raise InputError(f"{name} is part of the puzzle, and cannot be changed")
        if self.has_fixed_world and _world_of(after) != _world_of(before):
            raise InputError("the world is part of the puzzle, and cannot be changed")
        if self.anchors is not None and not all(map(self.may_anchor, _grounded(after) - _grounded(before))):
            raise InputError("nothing can be fastened to the ground there: use a marked place")


def _world_of(machine: Machine) -> Machine:
    return replace(machine, items=(), formulas={})


def _is_kept(item: Item, now: Item | None) -> bool:
    if isinstance(item, Part) and isinstance(now, Part):
        return replace(item, holds=()) == replace(now, holds=())
    if isinstance(item, NamedPoint) and isinstance(now, NamedPoint):
        return item == replace(now, trace=item.trace)
    return item == now


def _grounded(machine: Machine) -> set[Point]:
    """Every place where the ground holds something, whether by a point, a rail or a fixed part."""
    places = {point.at for point in machine.all(NamedPoint) if point.ground}
    for joint in resolve(machine).mechanism.joints:
        for body, end in ((joint.a, "anchor_a"), (joint.b, "anchor_b")):
            if body == GROUND and (place := getattr(joint, end, getattr(joint, "anchor", None))):
                places.add(place)
    return places
