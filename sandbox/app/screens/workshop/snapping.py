"""Where a click is meant to be: on a joint, a part, the ground, a line with other joints, or the grid."""

import cmath
import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from sandbox.app.screens.workshop.footprints import Footprint, Footprints
from sandbox.app.screens.workshop.rules import Rules
from sandbox.graphics.ticks import nice_step
from sandbox.machines.arranging import tidy
from sandbox.machines.fastening import attached, with_point
from sandbox.machines.geometry import to_local
from sandbox.machines.machine import Machine
from sandbox.machines.mechanism import Point
from sandbox.machines.parts import NamedPoint, Part, Terrain, Weight
from sandbox.units import display_unit

REACH = 12  # pixels
ANGLE_STEP = math.radians(15)
_BARE_REACH = 4  # pixels: with snapping off, things must still be able to meet
_LEAST_GRID = 12  # pixels between its lines
_EXACT = 1e-9  # m
_INCHES = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 3, 6)


class Snap(NamedTuple):
    """A place, and what a new point there would be fastened to."""

    at: Point
    kind: Literal["joint", "part", "ground", "free"] = "free"
    target: str = ""  # the point or the part
    guides: tuple[Point, ...] = ()  # the joints that it is in line with


@dataclass(frozen=True)
class Snapper:
    """What finds snaps in one design, at one zoom. It passes over the `ignored` items."""

    footprints: Footprints
    rules: Rules
    scale: float
    is_on: bool
    imperial: bool
    ignored: frozenset[str]

    @property
    def reach(self) -> float:
        return (REACH if self.is_on else _BARE_REACH) / self.scale

    @cached_property
    def step(self) -> float:
        """That of the grid, in round metres or feet. With snapping off it is about a pixel."""
        return grid_step(self.scale * (1 if self.is_on else _LEAST_GRID), self.imperial)

    def rounded(self, length: float) -> float:
        return round(round(length / self.step) * self.step, 12)

    def snap(self, at: Point) -> Snap:
        return self._on_joint(at) or self._on_part(at) or self._on_ground(at) or self.free(at)

    def free(self, at: Point) -> Snap:
        """In line with joints, or else on the grid. It fastens to nothing."""
        place, guides = [self.rounded(at[0]), self.rounded(at[1])], []
        for axis in (0, 1) if self.is_on else ():
            near = [each.at for each in self._points if abs(each.at[axis] - at[axis]) < self.reach / 2]
            if near:
                guides.append(min(near, key=lambda other: math.dist(other, at)))
                place[axis] = guides[-1][axis]
        return Snap((place[0], place[1]), guides=tuple(guides))

    def from_point(
        self, start: Point, at: Point, shift: bool, typed: tuple[float | None, float | None]
    ) -> Snap:
        """The far end of a line. Shift rounds its angle, and a typed length or angle is kept exactly."""
        length, angle = typed
        if not shift and length is None and angle is None:
            return self.snap(at)
        drawn, direction = cmath.polar(complex(*(at if shift else self.snap(at).at)) - complex(*start))
        if angle is None:
            angle = round(direction / ANGLE_STEP) * ANGLE_STEP if shift else direction
        end = tidy(complex(*start) + cmath.rect(self.rounded(drawn) if length is None else length, angle))
        found = self.snap(end)
        is_exact = math.dist(found.at, end) < _EXACT
        return found if is_exact else Snap(end)

    def through(self, start: Point, end: Snap, *, may_turn: bool) -> tuple[Snap, list[Snap]]:
        """The far end of a bar, and the joints that it runs through. It may turn a little to meet one."""
        length, angle = cmath.polar(complex(*end.at) - complex(*start))
        offsets = [(to_local(point.at, start, angle), point) for point in self._points if self.is_on]
        passed = [
            (abs(aside), point)
            for (along, aside), point in offsets
            if self.reach < along < length - self.reach
        ]
        aside, nearest = min(passed, key=lambda each: each[0], default=(math.inf, None))
        if nearest and may_turn and _EXACT < aside < 0.7 * self.reach:
            angle = cmath.phase(complex(*nearest.at) - complex(*start))
            turned = Snap(tidy(complex(*start) + cmath.rect(self.rounded(length), angle)))
            return self.through(start, turned, may_turn=False)
        return end, [Snap(point.at, "joint", point.name) for aside, point in passed if aside <= _EXACT]

    @cached_property
    def _machine(self) -> Machine:
        return self.footprints.resolved.machine

    @cached_property
    def _points(self) -> list[NamedPoint]:
        return [point for point in self._machine.all(NamedPoint) if point.name not in self.ignored]

    def _on_joint(self, at: Point) -> Snap | None:
        """Anywhere on a weight counts as its centre."""
        nearest = min(self._points, key=lambda point: math.dist(point.at, at), default=None)
        if nearest and math.dist(nearest.at, at) <= self.reach:
            return Snap(nearest.at, "joint", nearest.name)
        for weight in self._machine.all(Weight):
            footprint = self.footprints.of(weight.name)
            if (
                footprint
                and self.ignored.isdisjoint((weight.name, *weight.held))
                and not footprint.distance(at)
            ):
                if isinstance(weight.at, str):
                    return Snap(footprint.points[0], "joint", weight.at)
                return Snap(weight.at, "part", weight.name)
        return None

    def _on_part(self, at: Point) -> Snap | None:
        for name in self.footprints.under(at, 1.5 * self.reach):
            footprint = self.footprints.of(name)
            if footprint and name not in self.ignored and isinstance(self._machine.named[name], Part):
                return Snap(self._place_on(footprint, at), "part", name)
        return None

    def _place_on(self, footprint: Footprint, at: Point) -> Point:
        """A bar's axis, a wheel's rim, a corner or an edge draws the pointer. Elsewhere the grid does."""
        points, radius = footprint.points, footprint.radius
        if len(points) == 2:
            return self._along(*points, at)
        if len(points) == 1:
            distance, angle = cmath.polar(complex(*at) - complex(*points[0]))
            if distance < self.reach:
                return points[0]
            distance = radius if distance > radius - self.reach / 2 else self.rounded(distance)
            angle = round(angle / ANGLE_STEP) * ANGLE_STEP if self.is_on else angle
            return tidy(complex(*points[0]) + cmath.rect(distance, angle))
        edge = min((self._along(*each, at) for each in footprint.edges), key=lambda on: math.dist(on, at))
        return edge if math.dist(edge, at) < self.reach / 2 or footprint.distance(at) else self.free(at).at

    def _along(self, start: Point, end: Point, at: Point) -> Point:
        """On a line: at its middle, or else a round distance from its start."""
        origin, (length, angle) = complex(*start), cmath.polar(complex(*end) - complex(*start))
        along = ((complex(*at) - origin) * cmath.rect(1, -angle)).real
        along = length / 2 if abs(along - length / 2) < self.reach / 2 else self.rounded(along)
        return tidy(origin + cmath.rect(min(max(along, 0), length), angle))

    def _on_ground(self, at: Point) -> Snap | None:
        """Where anchors are barred, the ground only stops the pointer."""
        found, floor = None, self._machine.floor
        if floor is not None and at[1] < floor + self.reach:
            found = self.free(at).at[0], floor
        for terrain in self._machine.all(Terrain):
            footprint = self.footprints.of(terrain.name)
            if footprint and terrain.name not in self.ignored and footprint.distance(at) <= self.reach:
                edge = min(
                    (self._along(*each, at) for each in footprint.edges), key=lambda on: math.dist(on, at)
                )
                found = edge if math.dist(edge, at) <= 1.5 * self.reach else self.free(at).at
        if found is None:
            return None
        return Snap(found, "ground" if self.rules.may_anchor(found) else "free")


def grid_step(scale: float, imperial: bool) -> float:
    """The finest round length that is easy to point at, at so many pixels to the metre."""
    unit = display_unit("m", imperial).factor
    least = _LEAST_GRID / scale / unit
    inches = [each / 12 for each in _INCHES if each / 12 >= least] if imperial else []
    return unit * (inches[0] if inches else nice_step(least))


def fastened(machine: Machine, snap: Snap) -> tuple[Machine, str]:
    """The point that a snap stands for, which is made if it is new."""
    if snap.kind == "joint":
        return machine, snap.target
    machine, name = with_point(machine, snap.at, ground=snap.kind == "ground")
    return (attached(machine, name, snap.target) if snap.kind == "part" else machine), name
