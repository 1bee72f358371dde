"""The tools that draw solid things: bars, wheels, weights, blocks, freehand shapes and terrain."""

import math
from collections.abc import Sequence
from dataclasses import replace

from sandbox.app.screens.workshop.bench import Bench, Dimension, Drag, Pointer, Proposal
from sandbox.app.screens.workshop.snapping import Snap, fastened
from sandbox.errors import InputError
from sandbox.graphics.ticks import nice_step
from sandbox.machines.arranging import tidy
from sandbox.machines.edits import put
from sandbox.machines.geometry import convex_hull, distance_to_segment, simple_polygon
from sandbox.machines.machine import Machine
from sandbox.machines.materials import MATERIALS
from sandbox.machines.measures import MAX_CORNERS
from sandbox.machines.mechanism import Point
from sandbox.machines.parts import Bar, Block, Outline, Terrain, Weight, Wheel
from sandbox.machines.solids import whole_solid
from sandbox.units import display_unit

_BAR_WIDTH = 0.05  # m, for as long as it looks like a bar at the present zoom
_BAR_PIXELS = (2, 24)
_WHEEL_PIXELS, _WEIGHT_PIXELS, _BLOCK_PIXELS = 45, 10, 45  # the size of one that is placed with a click
_WOBBLE = 2.5  # pixels that a freehand line may be straightened by
_MASSES = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)  # round figures, about evenly spaced in ratio


def polar(start: Point, end: Point) -> tuple[Dimension, Dimension]:
    angle = math.atan2(end[1] - start[1], end[0] - start[0])
    return Dimension(math.dist(start, end), "m"), Dimension(angle, "rad")


def between(bench: Bench, first: Snap, last: Snap) -> tuple[Machine, str, str]:
    """With a point at each of two snaps, and their names."""
    if math.dist(first.at, last.at) < 1e-9:
        raise InputError("drag further, from one end to the other")
    machine, start = fastened(bench.machine, first)
    machine, end = fastened(machine, last)
    return machine, start, end


def draw_bar(bench: Bench, start: Point) -> Drag:
    snapper = bench.snapper()
    first = snapper.snap(start)
    is_usual = _BAR_PIXELS[0] < _BAR_WIDTH * bench.scale < _BAR_PIXELS[1]
    width = _BAR_WIDTH if is_usual else nice_step(6 / bench.scale)

    def drag(pointer: Pointer) -> Proposal:
        last = snapper.from_point(first.at, *pointer)
        is_free = last.kind == "free" and pointer == Pointer(pointer.at)
        last, crossed = snapper.through(first.at, last, may_turn=is_free)
        machine, *ends = between(bench, first, last)
        if any(set(bar.ends) == set(ends) for bar in machine.all(Bar)):
            raise InputError("there is a bar there already")
        holds = tuple(each.target for each in crossed)
        bar = Bar(machine.fresh_name("bar"), ends=(ends[0], ends[1]), holds=holds, width=width, depth=width)
        return Proposal(put(machine, bar), (), (first, *crossed, last), polar(first.at, last.at))

    return drag


def wheel_radius(bench: Bench, centre: Point, pointer: Pointer, *ignored: str) -> float:
    """It snaps to touch the floor or another wheel, or to match one."""
    snapper, machine, drawn = bench.snapper(), bench.machine, math.dist(centre, pointer.at)
    if pointer.typed[0] is not None:
        return pointer.typed[0]
    others = [wheel for wheel in machine.all(Wheel) if wheel.name not in ignored]
    apt = [] if machine.floor is None else [centre[1] - machine.floor]
    apt += [math.dist(centre, machine.place(wheel.at)) - wheel.radius for wheel in others]
    apt += [wheel.radius for wheel in others]
    near = (
        radius for radius in apt if radius > snapper.reach / 2 and abs(radius - drawn) < snapper.reach * 0.7
    )
    return round(next(near, max(snapper.rounded(drawn), snapper.step / 2)), 12)


def draw_wheel(bench: Bench, start: Point) -> Drag:
    centre = bench.snapper().snap(start)

    def drag(pointer: Pointer) -> Proposal:
        radius = wheel_radius(bench, centre.at, pointer)
        snap = _resting(bench, centre, radius)
        machine, axle = fastened(bench.machine, snap)
        wheel = Wheel(machine.fresh_name("wheel"), at=axle, radius=radius)
        return Proposal(put(machine, wheel), (), (snap,), (Dimension(radius, "m"),))

    return drag


def place_wheel(bench: Bench, pointer: Pointer) -> Proposal:
    """As large as the last, so that a car's wheels match."""
    wheels = bench.machine.all(Wheel)
    radius = wheels[-1].radius if wheels else bench.snapper().rounded(_WHEEL_PIXELS / bench.scale)
    return draw_wheel(bench, pointer.at)(pointer._replace(typed=(radius, None)))


def round_mass(mass: float, imperial: bool, steps: int = 0) -> float:
    """The nearest round mass in the player's units, or one that is some steps above or below that."""
    unit = display_unit("kg", imperial).factor
    decade, index = divmod(round(len(_MASSES) * math.log10(mass / unit)) + steps, len(_MASSES))
    return float(f"{_MASSES[index]}e{decade}") * unit


def draw_weight(bench: Bench, start: Point) -> Drag:
    centre = bench.snapper().snap(start)

    def drag(pointer: Pointer) -> Proposal:
        radius = max(math.dist(start, pointer.at), 3 / bench.scale)
        mass = pointer.typed[0]
        if mass is None:
            mass = round_mass(MATERIALS["steel"].density * 4 / 3 * math.pi * radius**3, bench.imperial)
        name = bench.machine.fresh_name("weight")
        loose = Weight(name, at=centre.at, mass=mass)
        snap = _resting(bench, centre, whole_solid(put(bench.machine, loose), loose).radius)
        machine, point = fastened(bench.machine, snap)
        return Proposal(put(machine, replace(loose, at=point)), (), (snap,), (Dimension(mass, "kg"),))

    return drag


def place_weight(bench: Bench, pointer: Pointer) -> Proposal:
    x, y = pointer.at
    return draw_weight(bench, pointer.at)(Pointer((x + _WEIGHT_PIXELS / bench.scale, y)))


def draw_block(bench: Bench, start: Point) -> Drag:
    first = _corner(bench, start)

    def drag(pointer: Pointer) -> Proposal:
        drawn = [far - near for near, far in zip(first, _corner(bench, pointer.at), strict=True)]
        if pointer.shift:
            drawn = [math.copysign(max(map(abs, drawn)), side) for side in drawn]
        least = bench.snapper().step / 2
        across, up = (
            math.copysign(max(abs(side), least) if typed is None else typed, side)
            for side, typed in zip(drawn, pointer.typed, strict=True)
        )
        centre = tidy(complex(*first) + complex(across, up) / 2)
        size = tidy(complex(abs(across), abs(up)))
        block = Block(bench.machine.fresh_name("block"), at=centre, size=size)
        return Proposal(put(bench.machine, block), (), (), (Dimension(size[0], "m"), Dimension(size[1], "m")))

    return drag


def place_block(bench: Bench, pointer: Pointer) -> Proposal:
    (x, y), side = pointer.at, bench.snapper().rounded(_BLOCK_PIXELS / bench.scale)
    return draw_block(bench, (x - side / 2, y - side / 2))(Pointer((x + side, y + side), typed=(side, side)))


def draw_outline(bench: Bench, start: Point) -> Drag:
    trail = [_above_the_floor(bench, start)]

    def drag(pointer: Pointer) -> Proposal:
        trail.append(_above_the_floor(bench, pointer.at))
        corners = _enclosed(_simplified(bench, trail))
        if not corners:
            return Proposal(bench.machine, sketch=tuple(trail), refusal="draw right round the shape")
        shape = Outline(bench.machine.fresh_name("shape"), points=corners)
        return Proposal(put(bench.machine, shape), (), sketch=tuple(trail))

    return drag


def draw_terrain(bench: Bench, start: Point) -> Drag:
    """A loop makes an island. An open line makes a hill down to the floor, or with no floor a ledge."""
    trail, floor = [_above_the_floor(bench, start)], bench.machine.floor

    def drag(pointer: Pointer) -> Proposal:
        trail.append(_above_the_floor(bench, pointer.at))
        line = _simplified(bench, [trail[0], trail[-1]] if pointer.shift else trail)
        extent = max(math.dist(trail[0], point) for point in trail)
        if math.dist(trail[0], trail[-1]) > extent / 3:
            base = round(min(y for _, y in line) - 2 * bench.reach, 3) if floor is None else floor
            line += [(line[-1][0], base), (line[0][0], base)]
        if not (corners := _enclosed(line)):
            return Proposal(bench.machine, sketch=tuple(trail), refusal="draw the line of a hill or a ramp")
        hill = Terrain(bench.machine.fresh_name("terrain"), points=corners)
        return Proposal(put(bench.machine, hill), (), sketch=() if pointer.shift else tuple(trail))

    return drag


def _resting(bench: Bench, centre: Snap, radius: float) -> Snap:
    """A loose round thing stands on the floor, and is not sunk into it or anchored there."""
    (x, y), floor = centre.at, bench.machine.floor
    if floor is None or centre.kind in ("joint", "part") or y >= floor + radius:
        return centre
    return Snap((x, round(floor + radius, 12)))


def _above_the_floor(bench: Bench, at: Point) -> Point:
    floor = bench.machine.floor
    return at if floor is None else (at[0], max(at[1], floor))


def _corner(bench: Bench, at: Point) -> Point:
    return _above_the_floor(bench, bench.snapper().free(at).at)


def _simplified(bench: Bench, trail: Sequence[Point]) -> list[Point]:
    """Douglas and Peucker's method: keep the point furthest from the chord, and do the same on each side."""
    tolerance, decimals = _WOBBLE / bench.scale, math.ceil(math.log10(bench.scale))
    while True:
        kept, spans = {0, len(trail) - 1}, [(0, len(trail) - 1)]
        while spans:
            first, last = spans.pop()
            gaps = (
                (distance_to_segment(trail[i], trail[first], trail[last]), i) for i in range(first + 1, last)
            )
            gap, furthest = max(gaps, default=(0, 0))
            if gap > tolerance:
                kept.add(furthest)
                spans += [(first, furthest), (furthest, last)]
        if len(kept) <= MAX_CORNERS // 4:  # more would be slow to check in every frame
            return [(round(trail[i][0], decimals), round(trail[i][1], decimals)) for i in sorted(kept)]
        tolerance *= 2


def _enclosed(line: list[Point]) -> tuple[Point, ...] | None:
    """A line as an outline. An end that overshoots the start is trimmed, and a scribble gives its hull."""
    for trimmed in range(min(4, len(line) - 2)):
        if corners := simple_polygon(tuple(line[: len(line) - trimmed])):
            return corners
    return simple_polygon(convex_hull(line))
