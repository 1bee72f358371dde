"""The bodies of a machine, and which of them holds what: the first step in resolving it."""

from collections import defaultdict
from typing import NamedTuple

from sandbox.machines.geometry import to_local
from sandbox.machines.joints import Link, Rope, Slot
from sandbox.machines.machine import Machine
from sandbox.machines.mechanism import GROUND, Point
from sandbox.machines.parts import Bar, NamedPoint, Part, Weight
from sandbox.machines.solids import Solid, halves, whole_solid

_KNOT_MASS, _KNOT_RADIUS = 0.1, 0.02  # kg and m, of the bead that a point gets if only links hold it


class Mount(NamedTuple):
    """A place on a body."""

    body: str  # or `GROUND`
    local: Point  # in the body's frame


class Bodywork:
    """A machine's solids, with the means to find the one that is at a place."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.holders: dict[str, list[str]] = defaultdict(list)  # of each point: the ground, and then parts
        for point in machine.all(NamedPoint):
            if point.ground:
                self.holders[point.name].append(GROUND)
        self.wholes: dict[str, Solid] = {}  # each part as one body
        self.solids: dict[str, Solid] = {}  # by the name of the body: a bar that can break is two
        for part in machine.all(Part):
            self._add(part)
        for name in self._loose_points():
            self._add(Weight(name, at=name, mass=_KNOT_MASS, radius=_KNOT_RADIUS))

    def holder(self, place: str | Point | None) -> str:
        """The first part that holds a place, or else the ground."""
        holders = self.holders[place] if isinstance(place, str) else ()
        return holders[0] if holders else GROUND

    def body_at(self, part: str, place: str | Point | None = None) -> str:
        """The body of a part that is at a place: of a bar that can break, the nearer half."""
        if part == GROUND or part in self.solids:
            return part
        whole = self.wholes[part].body
        along = 0 if place is None else to_local(self.machine.place(place), whole.position, whole.angle)[0]
        return f"{part}:2" if along > 0 else f"{part}:1"

    def mount(self, part: str, place: str | Point) -> Mount:
        name, position = self.body_at(part, place), self.machine.place(place)
        if name == GROUND:
            return Mount(GROUND, position)
        body = self.solids[name].body
        return Mount(name, to_local(position, body.position, body.angle))

    def _add(self, part: Part) -> None:
        whole = self.wholes[part.name] = whole_solid(self.machine, part)
        pieces = halves(whole) if isinstance(part, Bar) and part.can_break else (whole,)
        self.solids |= {piece.body.name: piece for piece in pieces}
        for point in dict.fromkeys(part.held):
            self.holders[point].append(part.name)

    def _loose_points(self) -> list[str]:
        """The points that links and rails are tied to, though no part holds them."""
        places: list[str | Point | None] = []
        for joint in self.machine.items:
            if isinstance(joint, Link):
                ends = ((joint.a, joint.anchor_a), (joint.b, joint.anchor_b))
                places += [anchor for body, anchor in ends if body is None]
            if isinstance(joint, Rope):
                places += [pulley.centre for pulley in joint.over if pulley.on is None]
            if isinstance(joint, Slot) and joint.b is None:
                places.append(joint.anchor)
        return [
            place for place in dict.fromkeys(places) if isinstance(place, str) and not self.holders[place]
        ]
