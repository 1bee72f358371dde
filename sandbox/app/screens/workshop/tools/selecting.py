"""The tools that change what is there: selecting, moving and reshaping, posing and erasing."""

import math
from dataclasses import replace

from sandbox.app.screens.workshop.bench import Bench, Dimension, Drag, Pointer, Proposal
from sandbox.app.screens.workshop.footprints import Footprints
from sandbox.app.screens.workshop.snapping import Snap
from sandbox.app.screens.workshop.tools.parts import polar
from sandbox.errors import InputError
from sandbox.machines.arranging import Motion, arranged, reshaped, tidy
from sandbox.machines.edits import points_of, put
from sandbox.machines.fastening import attached, erased, merged, point_named
from sandbox.machines.geometry import to_local, to_world
from sandbox.machines.machine import Machine
from sandbox.machines.mechanism import GROUND, Point
from sandbox.machines.parts import Bar, NamedPoint, Part, Weight
from sandbox.machines.posing import Poser
from sandbox.machines.resolve import resolve

_PULL_OFF = 3  # reaches from a bar, beyond which a joint that slides along it comes off


def pick(bench: Bench, pointer: Pointer) -> Proposal:
    """A second click picks what lies beneath. With Shift, a click adds or removes."""
    under, selection = bench.under(pointer.at), bench.selection
    weights = [name for name in under if isinstance(bench.machine.named[name], Weight)]
    if under and isinstance(bench.machine.named[under[0]], NamedPoint):
        under = list(dict.fromkeys(weights + under))  # a small weight would be hidden by its own joint
    if pointer.shift or bench.is_choosing:
        toggled = [name for name in selection if name not in under[:1]]
        return Proposal(bench.machine, (*toggled, *(name for name in under[:1] if name not in selection)))
    is_again = len(selection) == 1 and selection[0] in under
    following = (under.index(selection[0]) + 1) % len(under) if is_again else 0
    return Proposal(bench.machine, tuple(under[following : following + 1]))


def move(bench: Bench, start: Point) -> Drag:
    """A joint reshapes, a part moves with the selection that it is in, and empty space starts a box."""
    under, selection = bench.under(start), bench.selection
    if (
        len(selection) > 1
        and not bench.is_choosing
        and set(under) & {*selection, *points_of(bench.machine, selection)}
    ):
        return shifting(bench, selection, start)
    snap = bench.snapper().snap(start)
    if snap.kind == "joint" or bench.top(start, NamedPoint):
        point = bench.top(start, NamedPoint) or point_named(bench.machine, snap.target)
        return moving_point(bench, point.name)
    if under:
        return shifting(bench, (next((name for name in under if name in selection), under[0]),), start)
    return _boxing(bench, start)


def shifting(bench: Bench, names: tuple[str, ...], start: Point) -> Drag:
    """By whole steps of the grid, so that what was on it stays on it. It comes to rest on the floor."""
    snapper, machine = bench.snapper(), bench.machine
    box = bench.footprints.box(name for name in names if isinstance(machine.named[name], Part))

    def drag(pointer: Pointer) -> Proposal:
        across, up = (snapper.rounded(now - then) for now, then in zip(pointer.at, start, strict=True))
        if pointer.shift:
            across, up = (across, 0) if abs(across) > abs(up) else (0, up)
        if box and machine.floor is not None and box[1] >= machine.floor - 1e-9:
            up = machine.floor - box[1] if box[1] + up < machine.floor + snapper.reach / 2 else up
        across, up = (
            drawn if typed is None else typed
            for drawn, typed in zip((across, up), pointer.typed, strict=True)
        )
        moved = arranged(machine, names, Motion(1, complex(across, up)))
        return Proposal(moved, names, dimensions=(Dimension(across, "m"), Dimension(up, "m")))

    return drag


def moving_point(bench: Bench, name: str) -> Drag:
    """Dropped on a joint, a part or the ground, a point fastens there. One in mid-bar slides along it."""
    machine, point = bench.machine, point_named(bench.machine, name)
    parts = [part for part in machine.all(Part) if name in part.held]
    bars = [part for part in parts if isinstance(part, Bar)]
    rail = next((bar for bar in bars if name in bar.holds and _is_on(bench, bar, point.at)), None)
    carried = [each for part in parts if name in part.placing for each in part.held]
    snapper = bench.snapper(name, *(part.name for part in parts), *carried)
    guide = bench.snapper(name)
    far = next(
        (machine.place(end) for bar in bars if name in bar.ends for end in bar.ends if end != name), None
    )

    def drag(pointer: Pointer) -> Proposal:
        base = machine
        snap = snapper.from_point(far, *pointer) if far else snapper.snap(pointer.at)
        if snap.kind == "free" and not pointer.shift and pointer.typed == (None, None):
            snap = guide.free(snap.at if machine.floor == snap.at[1] else pointer.at)
        if rail and (slid := _slid(bench, rail, pointer.at)):
            snap = Snap(slid)
        elif rail:
            base = put(machine, replace(rail, holds=tuple(each for each in rail.holds if each != name)))
        moved = reshaped(base, {name: snap.at})
        if snap.kind == "joint":
            moved = merged(moved, name, snap.target)
        elif snap.kind == "part":
            moved = attached(moved, name, snap.target)
        elif snap.kind == "ground" and not point.ground:
            moved = _grounded(bench, moved, name, snap, parts)
        return Proposal(moved, None, (snap,), polar(far, snap.at) if far else ())

    return drag


def pose(bench: Bench, start: Point) -> Drag:
    resolved, snap = bench.footprints.resolved, bench.snapper().snap(start)
    holders = resolved.holders[snap.target] if snap.kind == "joint" else [snap.target]
    part = next((name for name in holders if name and name != GROUND), None)
    if part is None:
        raise InputError("drag a part of the machine, to set how it starts")
    bodies = [solid.body for solid in resolved.solids if solid.part.name == part]
    poser = Poser(resolved, min(bodies, key=lambda body: math.dist(body.position, snap.at)).name, snap.at)
    offset = complex(*snap.at) - complex(*start)
    return lambda pointer: Proposal(poser.towards(tidy(complex(*pointer.at) + offset)), ())


def erase(bench: Bench, pointer: Pointer) -> Proposal:
    names = pick(replace(bench, selection=()), Pointer(pointer.at)).selection or ()
    return Proposal(erased(bench.machine, names), ())


def wipe(bench: Bench, start: Point) -> Drag:
    """Erase each part and link that the pointer crosses."""
    trail, gone = [start], set[str]()

    def drag(pointer: Pointer) -> Proposal:
        leg = complex(*pointer.at) - complex(*trail[-1])
        steps = min(math.ceil(2 * abs(leg) / bench.reach), 200)
        for step in range(steps + 1):
            under = bench.under(tidy(complex(*trail[-1]) + leg * step / max(steps, 1)))
            gone.update(name for name in under if not isinstance(bench.machine.named[name], NamedPoint))
        trail.append(pointer.at)
        return Proposal(erased(bench.machine, gone.difference(bench.rules.locked)), (), sketch=tuple(trail))

    return drag


def with_machine(bench: Bench, machine: Machine) -> Bench:
    return replace(bench, footprints=Footprints(resolve(machine)))


def _boxing(bench: Bench, start: Point) -> Drag:
    def drag(pointer: Pointer) -> Proposal:
        (left, right), (bottom, top) = (sorted(pair) for pair in zip(start, pointer.at, strict=True))
        inside = [
            name
            for name in bench.footprints.within((left, bottom, right, top))
            if name not in bench.rules.locked
        ]
        corners = ((left, bottom), (right, bottom), (right, top), (left, top), (left, bottom))
        return Proposal(bench.machine, (*(bench.selection if pointer.shift else ()), *inside), sketch=corners)

    return drag


def _grounded(bench: Bench, moved: Machine, name: str, snap: Snap, parts: list[Part]) -> Machine:
    """The end of a bar is anchored. A wheel or a weight is only stood on the floor."""
    rims = [
        found.radius for part in parts if (found := bench.footprints.of(part.name)) and len(found.points) == 1
    ]
    if rims:
        return reshaped(moved, {name: tidy(complex(*snap.at) + 1j * max(rims))})
    return put(moved, replace(point_named(moved, name), ground=True))


def _frame(bench: Bench, bar: Bar) -> tuple[Point, float, float]:
    """A bar's first end, its angle and its length."""
    start, end = map(bench.machine.place, bar.ends)
    length, angle = polar(start, end)
    return start, angle.value, length.value


def _is_on(bench: Bench, bar: Bar, at: Point) -> bool:
    return abs(to_local(at, *_frame(bench, bar)[:2])[1]) < bar.width / 2


def _slid(bench: Bench, bar: Bar, at: Point) -> Point | None:
    start, angle, length = _frame(bench, bar)
    along, aside = to_local(at, start, angle)
    if abs(aside) > _PULL_OFF * bench.reach:
        return None
    return tidy(complex(*to_world((min(max(bench.snapper().rounded(along), 0), length), 0), start, angle)))
