"""Which fittings stand for a machine's joints, and where they go."""

import functools
import math
from collections.abc import Iterator
from typing import NamedTuple

from sandbox.graphics import shapes
from sandbox.graphics.canvas import Point
from sandbox.machines.geometry import convex_hull, separation, to_local
from sandbox.machines.mechanism import (
    GROUND,
    Joint,
    Link,
    Motor,
    Pin,
    Ratchet,
    Rope,
    Servo,
    Slider,
    Slot,
    TorsionSpring,
    Weld,
)
from sandbox.machines.resolve import Resolved
from sandbox.view.machine import fittings
from sandbox.view.machine.finishes import STEEL
from sandbox.view.machine.fittings import Fitting
from sandbox.view.machine.snapshot import Sheet
from sandbox.view.machine.stress import anchors_of

_LEAST_SEEN = 1.6  # pixels of gauge, below which pins would only blot the machine out
_RAIL_SPARE = 5  # gauges that a rail with no stop runs on past its rider


class Mounted(NamedTuple):
    """A fitting on a body."""

    fitting: Fitting
    body: str
    place: Point  # at the start
    size: float = 1  # in gauges


@functools.lru_cache(4096)  # a drag in the workshop makes a new drawing in every frame
def _distance(outline: tuple[Point, ...], point: Point) -> float:
    return separation(convex_hull(outline), (point,))


class Hardware:
    """The fittings of one machine. `reach` is how far its rails run each way, if they have no stops."""

    def __init__(self, resolved: Resolved, reach: float) -> None:
        self._joints, self._reach = resolved.mechanism.joints, reach
        self._solids = {solid.body.name: solid for solid in resolved.solids}
        self._whole = [self._for_intact(joint) for joint in self._joints]
        self._outriggers = [*dict.fromkeys(self._anchors_off_their_bodies())]

    def ground_anchors(self) -> dict[Point, list[Joint]]:
        """The places where something is fastened to the ground."""
        anchors: dict[Point, list[Joint]] = {}
        for joint in self._joints:
            ends = zip((joint.a, joint.b), anchors_of(joint) or (), strict=False)
            places = [place for body, place in ends if body == GROUND]
            if isinstance(joint, Rope):
                places += [pulley.centre for pulley in joint.pulleys if pulley.body == GROUND]
            is_fixed_part = joint.b in self._solids and self._solids[joint.b].part.fixed
            if not isinstance(joint, Slot) and not (is_fixed_part and isinstance(joint, Weld)):
                for place in places:
                    anchors.setdefault(place, []).append(joint)
        return anchors

    def rail_ends(self, slot: Slot, least: float = 0, most: float = 0) -> tuple[Point, Point]:
        """Where a rail's ends start. One with no stop reaches at least to the travels `least` and `most`."""
        (x, y), (across, up), (low, high) = slot.anchor, slot.axis, slot.stops
        length = math.hypot(across, up)
        start, end = (
            (x + travel * across / length, y + travel * up / length)
            for travel in (
                low if math.isfinite(low) else min(-self._reach, least),
                high if math.isfinite(high) else max(self._reach, most),
            )
        )
        return start, end

    def draw_rail(self, sheet: Sheet, slot: Slot) -> None:
        carried, (x, y) = sheet.placement.carried, slot.anchor
        origin = carried(slot.a, slot.anchor)
        axis = carried(slot.a, (x + slot.axis[0], y + slot.axis[1])) - origin
        travel = ((carried(slot.b, slot.anchor) - origin) / axis).real * abs(axis)
        spare = _RAIL_SPARE * sheet.gauge / sheet.camera.scale
        start, end = (
            sheet.at(slot.a, place) for place in self.rail_ends(slot, travel - spare, travel + spare)
        )
        fittings.rail(
            sheet.canvas, start, end, sheet.gauge, (slot.stops[0] > -math.inf, slot.stops[1] < math.inf)
        )

    def draw_outriggers(self, sheet: Sheet) -> None:
        """A strap from a body to each of its joints that lies outside it, as a weight's hinge does."""
        for body, place in self._outriggers:
            centre = sheet.at(body, self._solids[body].body.position)
            shapes.rod(sheet.canvas, centre, sheet.at(body, place), 1.4 * sheet.gauge, STEEL.base)

    def draw(self, sheet: Sheet, intact: list[bool]) -> None:
        """All that lies on top of the bodies. Joints at one place share a pin."""
        canvas, size = sheet.canvas, sheet.gauge
        if size < _LEAST_SEEN:
            return
        lower: list[Mounted] = []
        upper: dict[object, Mounted] = {}
        for joint, is_intact, whole in zip(self._joints, intact, self._whole, strict=True):
            for each in whole if is_intact else self._for_parted(joint):
                if is_intact and each.fitting in (fittings.pin, fittings.weld):
                    upper[each.place, each.fitting] = each
                else:
                    lower.append(each)
            if is_intact and isinstance(joint, TorsionSpring):
                at = sheet.at(joint.b, self._axle(joint))
                fittings.spiral(canvas, at, sheet.angle(joint.a), sheet.angle(joint.b), size)
            if is_intact and isinstance(joint, Slider):
                along = sheet.angle(joint.a) - math.atan2(joint.axis[1], joint.axis[0])
                fittings.carriage(canvas, sheet.at(joint.b, joint.anchor), along, size)
        room = sheet.camera.viewport.inset(-4 * size)
        for fitting, body, place, share in (*lower, *upper.values()):
            if room.contains(at := sheet.at(body, place)):
                fitting(canvas, at, 0 if fitting is fittings.pin else sheet.angle(body), share * size)
        for joint, is_intact in zip(self._joints, intact, strict=True):
            if joint.release:
                body, place = joint.a, (anchors_of(joint) or [self._axle(joint)])[0]
                fittings.latch(canvas, sheet.at(body, place), sheet.angle(body), size, is_intact)

    def _anchors_off_their_bodies(self) -> Iterator[tuple[str, Point]]:
        for joint in self._joints:
            for name, place in zip((joint.a, joint.b), anchors_of(joint) or (), strict=False):
                solid, is_rail = self._solids.get(name), isinstance(joint, Slot) and name == joint.a
                if solid and not is_rail:
                    local = to_local(place, solid.body.position, solid.body.angle)
                    if _distance(solid.outline, local) > 1.01 * solid.radius + 1e-6:
                        yield name, place

    def _for_intact(self, joint: Joint) -> list[Mounted]:
        match joint:
            case Pin() | Slot() if not isinstance(joint, Slider):
                return [Mounted(fittings.pin, joint.b, joint.anchor, self._pin_size(joint))]
            case Weld() if not self._is_within_a_part(joint):
                return [Mounted(fittings.weld, joint.b, joint.anchor)]
            case Rope():
                eyes = [(each.body, each.centre) for each in joint.pulleys if not each.radius]
                eyes += [(joint.a, joint.anchor_a)] * (joint.drum_a is None)
                eyes += [(joint.b, joint.anchor_b)] * (joint.drum_b is None)
                return [Mounted(fittings.eye, *each) for each in eyes if not self._is_balls_centre(*each)]
            case Link():
                ends = ((joint.a, joint.anchor_a), (joint.b, joint.anchor_b))
                return [Mounted(fittings.pin, *each, 0.8) for each in ends]
            case Motor() | Servo():
                axle = self._axle(joint)
                return [Mounted(fittings.motor, joint.a, axle), Mounted(fittings.rotor, joint.b, axle)]
            case Ratchet():
                return [Mounted(fittings.ratchet, joint.b, self._axle(joint))]
        return []

    def _for_parted(self, joint: Joint) -> Iterator[Mounted]:
        if joint.release or not isinstance(joint, Pin | Weld | Slot):
            return
        if not self._is_within_a_part(joint):
            yield Mounted(fittings.hole, joint.b, joint.anchor)
            return
        for name, facing in ((joint.a, 0), (joint.b, math.pi)):
            half = self._solids[name]
            yield Mounted(_turned(fittings.splinters, facing - half.body.angle), name, joint.anchor, 1.2)

    def _pin_size(self, joint: Pin | Slot) -> float:
        return 1.25 if GROUND in (joint.a, joint.b) else 1

    def _is_within_a_part(self, joint: Joint) -> bool:
        """Whether it only fixes a part in place, or holds together the halves of a bar that can break."""
        a, b = self._solids.get(joint.a), self._solids.get(joint.b)
        return b is not None and (a.part is b.part if a else b.part.fixed)

    def _is_balls_centre(self, body: str, place: Point) -> bool:
        solid = self._solids.get(body)
        return solid is not None and len(solid.outline) == 1 and place == solid.body.position

    def _axle(self, joint: Joint) -> Point:
        """Where a joint that acts on an angle is mounted: at a pin between its bodies, or one of b's."""
        pins = [each for each in self._joints if isinstance(each, Pin) and joint.b in (each.a, each.b)]
        between = [each for each in pins if joint.a in (each.a, each.b)]
        if pins:
            return (between or pins)[0].anchor
        return self._solids[joint.a if joint.b == GROUND else joint.b].body.position


def _turned(fitting: Fitting, by: float) -> Fitting:
    return lambda canvas, at, angle, size: fitting(canvas, at, angle + by, size)
