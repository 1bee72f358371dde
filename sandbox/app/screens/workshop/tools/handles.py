"""The handles of a selection: for sizes, corners, turning, pulling out, arcs, rails and a latch's ghost."""

import cmath
import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple

from sandbox.app.screens.workshop.bench import Bench, Dimension, Drag, Pointer, Proposal
from sandbox.app.screens.workshop.footprints import rail_ends
from sandbox.app.screens.workshop.snapping import ANGLE_STEP
from sandbox.app.screens.workshop.tools.fittings import sweep_of, sweeping
from sandbox.app.screens.workshop.tools.latches import aiming, throw_of
from sandbox.app.screens.workshop.tools.parts import polar, wheel_radius
from sandbox.app.screens.workshop.tools.selecting import moving_point, with_machine
from sandbox.machines import joints, mechanism
from sandbox.machines.arranging import Motion, arranged, reshaped, tidy
from sandbox.machines.edits import mentions, put
from sandbox.machines.fastening import point_named, pulled_out
from sandbox.machines.geometry import to_local, to_world
from sandbox.machines.machine import Machine
from sandbox.machines.mechanism import Point
from sandbox.machines.parts import Block, Body, Item, Outline, Part, Terrain, Wheel

_INSET = 26  # pixels from a joint to the handle that pulls a part out of it
_STALK = 30  # pixels from a selection to the handle that turns it
_ARC, _ARC_GROWTH = 34, 1.1  # pixels: the radius of an arc, and how much it spirals out in a radian
_ARROW = 70  # pixels
_MOST_TURNS = 4  # of an arc that are drawn


class Handle(NamedTuple):
    """A mark beside the selection, and the drag that a press on it begins."""

    at: Point
    look: Literal["dot", "pull", "turn", "arrow", "ghost"]
    tip: str
    begin: Callable[[], Drag]
    line: tuple[Point, ...] = ()  # that leads to it


def handles(bench: Bench) -> list[Handle]:
    items = [bench.machine.named[name] for name in bench.selection]
    if bench.is_choosing or not items or any(item.name in bench.rules.locked for item in items):
        return []
    found = list(_own(bench, items[0])) if len(items) == 1 else []
    if len(items) > 1 or isinstance(items[0], Block | Outline | Body | Terrain):
        found += _turning(bench)
    return found


def _own(bench: Bench, item: Item) -> Iterator[Handle]:
    machine, footprint = bench.machine, bench.footprints.of(item.name)
    if footprint is None:
        return
    if isinstance(item, Part | joints.Link):
        yield from _pulls(bench, item, footprint.points)
    match item:
        case Wheel():
            rim = to_world((item.radius, 0), footprint.points[0], math.pi / 4)
            yield Handle(rim, "dot", "Radius", partial(_sizing_wheel, bench, item))
        case Block():
            for x, y in ((1, 1), (-1, 1), (-1, -1), (1, -1)):
                corner = to_world(
                    (x * item.size[0] / 2, y * item.size[1] / 2), machine.place(item.at), item.angle
                )
                yield Handle(corner, "dot", "Size", partial(_sizing_block, bench, item, corner))
        case Outline() | Terrain():
            for index, corner in enumerate(item.points):
                yield Handle(corner, "dot", "Corner", partial(_moving_corner, bench, item, index))
        case joints.Turning():
            centre, sweep = footprint.points[0], sweep_of(item)
            line = _arc(centre, sweep, bench.scale)
            yield Handle(
                line[-1], "arrow", "Drag round", partial(sweeping, machine, item, centre, sweep), line
            )
        case joints.Slot() if isinstance(rail := bench.footprints.joints.get(item.name), mechanism.Slot):
            for index, end in enumerate(rail_ends(rail)):
                yield Handle(end, "dot", "End of the rail", partial(_moving_stop, bench, item, index))
    if isinstance(item, joints.Joint) and item.release and (throw := throw_of(bench.footprints, item)):
        begin = partial(aiming, machine, item, throw)
        if throw.pivot and (ghost := throw.ghost(item.release)):
            yield Handle(ghost, "ghost", "Lets go here", begin, (throw.pivot, ghost))
        elif item.release.heading is not None:
            tip = to_world((_ARROW / bench.scale, 0), throw.grip, item.release.heading)
            yield Handle(tip, "arrow", "Lets go when it flies this way", begin, (throw.grip, tip))


def _pulls(bench: Bench, item: Item, course: tuple[Point, ...]) -> Iterator[Handle]:
    """One beside each joint that the item shares."""
    machine = bench.machine
    tied = [mentions(link, "point") for link in machine.all(joints.Link) if link is not item]
    for name in sorted(mentions(item, "point")):
        others = [each for each in bench.holders(name) if each != item.name]
        if not (others or point_named(machine, name).ground or any(name in each for each in tied)):
            continue
        at = complex(*machine.place(name))
        inward = complex(*max(course, key=lambda end: abs(complex(*end) - at))) - at or 1j
        place = at + cmath.rect(_INSET / bench.scale, cmath.phase(inward))
        begin = partial(_pulling, bench, item.name, name, at - place)
        yield Handle(tidy(place), "pull", "Pull it out of the joint", begin, (tidy(at), tidy(place)))


def _pulling(bench: Bench, name: str, point: str, offset: complex) -> Drag:
    machine, own = pulled_out(bench.machine, name, point)
    drag = moving_point(with_machine(bench, machine), own)
    return lambda pointer: drag(pointer._replace(at=tidy(complex(*pointer.at) + offset)))


def _turning(bench: Bench) -> Iterator[Handle]:
    if not (box := bench.footprints.box(bench.selection)):
        return
    x, y, top = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2, box[3]

    def drag(pointer: Pointer) -> Proposal:
        step, angle = 15 if pointer.shift else 1, pointer.typed[0]
        if angle is None:
            angle = math.radians(
                round(math.degrees(math.atan2(x - pointer.at[0], pointer.at[1] - y)) / step) * step
            )
        turned = arranged(bench.machine, bench.selection, Motion.about((x, y), angle))
        return Proposal(turned, dimensions=(Dimension(angle, "rad"),))

    at = (x, top + _STALK / bench.scale)
    yield Handle(at, "turn", "Turn", lambda: drag, ((x, top), at))


def resized(machine: Machine, wheel: Wheel, radius: float) -> Machine:
    """What is fastened to a wheel keeps its share of the radius."""
    motion = Motion.about(machine.place(wheel.at), 0, radius / wheel.radius)
    places = {name: motion.point(machine.place(name)) for name in wheel.holds}
    return reshaped(
        put(machine, replace(wheel, radius=radius, bore=wheel.bore * radius / wheel.radius)), places
    )


def _sizing_wheel(bench: Bench, wheel: Wheel) -> Drag:
    def drag(pointer: Pointer) -> Proposal:
        radius = wheel_radius(bench, bench.machine.place(wheel.at), pointer, wheel.name)
        return Proposal(resized(bench.machine, wheel, radius), dimensions=(Dimension(radius, "m"),))

    return drag


def _sizing_block(bench: Bench, block: Block, corner: Point) -> Drag:
    """The far corner stays put, unless the block hangs by its centre."""
    snapper, centre = bench.snapper(), bench.machine.place(block.at)
    is_hung = isinstance(block.at, str)
    fixed = centre if is_hung else (2 * centre[0] - corner[0], 2 * centre[1] - corner[1])

    def drag(pointer: Pointer) -> Proposal:
        drawn = to_local(pointer.at, fixed, block.angle)
        width, height = (
            max(snapper.rounded(abs(side) * (1 + is_hung)), snapper.step / 2) if typed is None else typed
            for side, typed in zip(drawn, pointer.typed, strict=True)
        )
        half = math.copysign(width / 2, drawn[0]), math.copysign(height / 2, drawn[1])
        at = block.at if is_hung else tidy(complex(*to_world(half, fixed, block.angle)))
        sized = put(bench.machine, replace(block, at=at, size=(width, height)))
        return Proposal(sized, dimensions=(Dimension(width, "m"), Dimension(height, "m")))

    return drag


def _moving_corner(bench: Bench, shape: Outline | Terrain, index: int) -> Drag:
    def drag(pointer: Pointer) -> Proposal:
        snap = bench.snapper().free(pointer.at)
        points = (*shape.points[:index], snap.at, *shape.points[index + 1 :])
        return Proposal(put(bench.machine, replace(shape, points=points)), snaps=(snap,))

    return drag


def _moving_stop(bench: Bench, rail: joints.Slot, index: int) -> Drag:
    """It sets the stop, and swings the rail in steps of 15°, or with Shift keeps its direction."""
    anchor, sign = bench.machine.place(rail.anchor), 1 if index else -1
    before = math.atan2(sign * rail.axis[1], sign * rail.axis[0])

    def drag(pointer: Pointer) -> Proposal:
        length, angle = (each.value for each in polar(anchor, pointer.at))
        is_kept = pointer.shift or abs(math.remainder(angle - before, math.tau)) < ANGLE_STEP / 2
        drawn = bench.snapper().rounded(length), before if is_kept else round(angle / ANGLE_STEP) * ANGLE_STEP
        length, angle = (
            own if typed is None else typed for own, typed in zip(drawn, pointer.typed, strict=True)
        )
        stops = (rail.stops[0], length) if index else (0.0 - length, rail.stops[1])
        moved = replace(rail, axis=tidy(cmath.rect(sign, angle)), stops=stops)
        return Proposal(
            put(bench.machine, moved), dimensions=(Dimension(length, "m"), Dimension(angle, "rad"))
        )

    return drag


def _arc(centre: Point, sweep: float, scale: float) -> tuple[Point, ...]:
    whole_turns = max(abs(sweep) // math.tau - _MOST_TURNS, 0)
    sweep -= math.copysign(whole_turns * math.tau, sweep)
    steps = math.ceil(abs(sweep) * 8) + 1
    angles = (sweep * step / steps for step in range(steps + 1))
    return tuple(to_world((0, (_ARC + _ARC_GROWTH * abs(angle)) / scale), centre, angle) for angle in angles)
