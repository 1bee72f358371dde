"""What the player may do in a workshop. Free building allows everything, and a puzzle narrows it."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from sandbox.errors import InputError, in_words
from sandbox.graphics.camera import WorldBox
from sandbox.machines.joints import JOINTS, Link
from sandbox.machines.machine import Machine, table_of
from sandbox.machines.mechanism import GROUND, Point
from sandbox.machines.parts import Bar, Item, NamedPoint, Part
from sandbox.machines.resolve import resolve
from sandbox.machines.solids import whole_solid

_EDGE = 1e-9  # m: a point on the edge of a region is in it


class Price(NamedTuple):
    each: float = 0.0
    per_metre: float = 0.0  # of a bar, or between the ends of a link
    per_kilogram: float = 0.0


@dataclass(frozen=True)
class Rules:
    """None stands for no limit. What is locked costs nothing, and is not counted."""

    tools: Collection[str] | None = None  # the names of those in the tray
    locked: Collection[str] = ()  # items that cannot change or go, though things can be fastened to them
    anchors: tuple[WorldBox, ...] | None = None  # where new things may be fastened to the ground
    fields: Collection[str] | None = None  # the properties that are shown, such as "mass" and "material"
    counts: Mapping[str, int] = field(default_factory=dict)  # the most of a kind, such as "bar" or "motor"
    prices: Mapping[str, Price] = field(default_factory=dict)  # by kind. Any other is free
    budget: float | None = None  # the most that a design may cost
    has_fixed_world: bool = False
    check: Callable[[Machine], None] = lambda machine: None  # raises InputError for a design that is barred

    def may_anchor(self, at: Point) -> bool:
        x, y = at
        return self.anchors is None or any(
            left - _EDGE <= x <= right + _EDGE and bottom - _EDGE <= y <= top + _EDGE
            for left, bottom, right, top in self.anchors
        )

    def cost(self, machine: Machine) -> float:
        total = 0.0
        for item in machine.items:
            if item.name not in self.locked and (price := self.prices.get(kind_of(item))):
                ends = (
                    item.ends
                    if isinstance(item, Bar)
                    else (item.anchor_a, item.anchor_b)
                    if isinstance(item, Link)
                    else None
                )
                total += price.each + (price.per_metre * math.dist(*map(machine.place, ends)) if ends else 0)
                total += (
                    price.per_kilogram * whole_solid(machine, item).body.mass if isinstance(item, Part) else 0
                )
        return total

    def enforce(self, before: Machine, after: Machine) -> None:
        """Raise InputError if an edit breaks a rule."""
        for name in self.locked:
            if name in before.named and not _is_kept(before.named[name], after.named.get(name)):
                raise InputError(f"{name} is part of the puzzle, and cannot be changed")
        if self.has_fixed_world and replace(after, items=(), formulas={}) != replace(
            before, items=(), formulas={}
        ):
            raise InputError("the world is part of the puzzle, and cannot be changed")
        if self.anchors is not None and not all(map(self.may_anchor, _grounded(after) - _grounded(before))):
            raise InputError("nothing can be fastened to the ground there: use a marked place")
        for kind, most in self.counts.items():
            if self._count(after, kind) > max(most, self._count(before, kind)):
                raise InputError(f"{in_words(kind)}: this puzzle allows at most {most}")
        if self.budget is not None and self.cost(after) > max(self.budget, self.cost(before)):
            raise InputError(f"that would cost {self.cost(after):,.4g}, and the budget is {self.budget:,.4g}")
        self.check(after)

    def _count(self, machine: Machine, kind: str) -> int:
        return sum(kind_of(item) == kind and item.name not in self.locked for item in machine.items)


def kind_of(item: Item) -> str:
    """Its table in a file, or its type if it is a joint."""
    return next((word for word, kind in JOINTS.items() if type(item) is kind), None) or table_of(item)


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
