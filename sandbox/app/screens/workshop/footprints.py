"""The room that each item of a machine takes up, for pointing at it, boxing it and lighting it."""

import itertools
import math
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from sandbox.graphics.camera import WorldBox
from sandbox.machines import mechanism
from sandbox.machines.geometry import distance_to_segment, to_world
from sandbox.machines.joints import Joint, Turning
from sandbox.machines.mechanism import GROUND, Point
from sandbox.machines.parts import NamedPoint, Part, Terrain
from sandbox.machines.resolve import Resolved
from sandbox.machines.solids import whole_solid

ENDLESS_RAIL = 0.5  # m each way: how much of a rail with no stops can be pointed at


class Footprint(NamedTuple):
    """A point, a line or a polygon in the world, swollen by a radius."""

    points: tuple[Point, ...]
    radius: float = 0.0
    is_area: bool = False

    @property
    def edges(self) -> list[tuple[Point, Point]]:
        closing = self.points[:1] if self.is_area or len(self.points) == 1 else ()
        return list(itertools.pairwise((*self.points, *closing)))

    @property
    def box(self) -> WorldBox:
        xs, ys = zip(*self.points, strict=True)
        return min(xs) - self.radius, min(ys) - self.radius, max(xs) + self.radius, max(ys) + self.radius

    def distance(self, point: Point) -> float:
        """It is zero inside."""
        x, y = point
        crossings = sum(
            (y1 > y) != (y2 > y) and x < x1 + (y - y1) / (y2 - y1) * (x2 - x1)
            for (x1, y1), (x2, y2) in (self.edges if self.is_area else ())
        )
        if crossings % 2:
            return 0.0
        return max(min(distance_to_segment(point, *edge) for edge in self.edges) - self.radius, 0.0)


class Footprints:
    """The footprints of one machine's items, each worked out when it is first asked for."""

    def __init__(self, resolved: Resolved) -> None:
        self.resolved = resolved
        self._known: dict[str, Footprint | None] = {}

    @cached_property
    def joints(self) -> dict[str, mechanism.Joint]:
        """What each listed joint resolves to. An idle one is missing."""
        named = self.resolved.machine.named
        pairs = zip(self.resolved.sources, self.resolved.mechanism.joints, strict=True)
        return {source: joint for source, joint in pairs if isinstance(named[source], Joint)}

    def of(self, name: str) -> Footprint | None:
        """None for an item that is nowhere, such as a parameter."""
        if name not in self._known:
            self._known[name] = self._find(name)
        return self._known[name]

    def every(self) -> dict[str, Footprint]:
        return {name: found for name in self.resolved.machine.named if (found := self.of(name))}

    def box(self, names: Iterable[str]) -> WorldBox | None:
        boxes = [found.box for name in names if (found := self.of(name))]
        if not boxes:
            return None
        left, bottom, right, top = zip(*boxes, strict=True)
        return min(left), min(bottom), max(right), max(top)

    def centre(self, part: str) -> Point:
        body, local = self.resolved.mounts[part]
        solid = next((each.body for each in self.resolved.solids if each.body.name == body), None)
        return to_world(local, solid.position, solid.angle) if solid else local

    def under(self, point: Point, reach: float) -> list[str]:
        """What is at a place, top first: fittings, points, links, small parts, large ones, terrain."""
        named, found = self.resolved.machine.named, list[tuple[int, float, float, str]]()
        for name, footprint in self.every().items():
            item, (left, bottom, right, top) = named[name], footprint.box
            if not (left - reach <= point[0] <= right + reach and bottom - reach <= point[1] <= top + reach):
                continue
            is_dot = len(footprint.points) == 1 and not footprint.radius
            if (distance := footprint.distance(point)) <= (reach if is_dot else reach / 2):
                if is_dot:
                    found.append((0, distance, isinstance(item, NamedPoint), name))
                else:
                    layer = 1 if isinstance(item, Joint) else 2 if isinstance(item, Part) else 3
                    is_line = len(footprint.points) == 2
                    bulk = footprint.radius**2 if is_line else (right - left) * (top - bottom)
                    found.append((layer, distance, bulk, name))
        return [name for *_, name in sorted(found)]

    def within(self, box: WorldBox) -> tuple[str, ...]:
        left, bottom, right, top = box
        return tuple(
            name
            for name, footprint in self.every().items()
            if all(left <= x <= right and bottom <= y <= top for x, y in footprint.points)
        )

    def _find(self, name: str) -> Footprint | None:
        machine = self.resolved.machine
        match item := machine.named.get(name):
            case NamedPoint():
                return Footprint((item.at,))
            case Terrain():
                return Footprint(item.points, item.radius, len(item.points) > 2)
            case Part():
                solid = whole_solid(machine, item)
                corners = (to_world(each, solid.body.position, solid.body.angle) for each in solid.outline)
                return Footprint(tuple(corners), solid.radius, len(solid.outline) > 2)
            case Joint():
                places = self._course(item)
                return Footprint(places) if places else None
        return None

    def _course(self, item: Joint) -> tuple[Point, ...]:
        machine = self.resolved.machine
        match joint := self.joints.get(item.name):
            case mechanism.Slot():
                return rail_ends(joint)
            case mechanism.Rope():
                return joint.anchor_a, *(each.centre for each in joint.pulleys), joint.anchor_b
        given = (getattr(item, field, None) for field in ("anchor", "anchor_a", "anchor_b", "at"))
        if places := tuple(machine.place(place) for place in given if place is not None):
            return places
        parts = [name for name in (item.a, item.b) if name and name != GROUND]
        return tuple(map(self.centre, parts[-1:] if isinstance(item, Turning) else parts))


def rail_ends(slot: mechanism.Slot) -> tuple[Point, Point]:
    angle = math.atan2(slot.axis[1], slot.axis[0])
    low, high = (stop if math.isfinite(stop) else math.copysign(ENDLESS_RAIL, stop) for stop in slot.stops)
    return to_world((low, 0), slot.anchor, angle), to_world((high, 0), slot.anchor, angle)
