"""The tool that puts up a castle: one of those in scenes/castles, as ordinary parts."""

import functools
from dataclasses import replace

from sandbox.app.screens.workshop.bench import Bench, Drag, Pointer, Proposal
from sandbox.files import bundled
from sandbox.machines.arranging import Motion, arranged, tidy
from sandbox.machines.edits import insert, put
from sandbox.machines.joints import Weld
from sandbox.machines.machine import Machine
from sandbox.machines.mechanism import Point
from sandbox.machines.parts import Block, Outline

_PIXELS_EACH = 36  # of a drag, from one castle to the next
_SIZES = (0.05, 0.1, 0.2, 0.25, 0.5, 1.0)  # against those of the siege
_MOST_PIXELS = 45  # to the metre of a siege's castle: the tallest, of 10 m, then just fits the stage


@functools.cache
def _castles() -> list[Machine]:
    """From the narrowest to the widest. Each stands on y = 0, about x = 0."""
    castles = map(Machine.load, sorted((bundled("scenes") / "castles").glob("*.machine")))
    return sorted(castles, key=_width)


def _width(castle: Machine) -> float:
    places = [castle.place(block.at)[0] for block in castle.all(Block)]
    return max(places) - min(places)


def _scaled(castle: Machine, size: float) -> Machine:
    """With every length times `size`. Its timber breaks at the same stress."""
    blocks = [
        replace(each, size=tidy(size * complex(*each.size)), depth=size * each.depth)
        for each in castle.all(Block)
    ]
    outlines = [replace(each, depth=size * each.depth) for each in castle.all(Outline)]
    welds = [
        replace(each, strength=size**2 * each.strength, torque_strength=size**3 * each.torque_strength)
        for each in castle.all(Weld)
    ]
    return arranged(put(castle, *blocks, *outlines, *welds), castle.named, Motion(size))


def place_castle(bench: Bench, pointer: Pointer) -> Proposal:
    return draw_castle(bench, pointer.at)(pointer)


def draw_castle(bench: Bench, start: Point) -> Drag:
    """It stands on the floor, under the press, at a size to suit the view. A longer drag picks a wider."""
    floor = bench.machine.floor
    foot = bench.snapper().rounded(start[0]), start[1] if floor is None else floor
    size = max((each for each in _SIZES if each * bench.scale <= _MOST_PIXELS), default=_SIZES[0])

    @functools.cache
    def with_castle(number: int) -> Proposal:
        castle = _scaled(_castles()[number], size)
        machine, names = insert(bench.machine, arranged(castle, castle.named, Motion.between((0, 0), foot)))
        return Proposal(machine, tuple(names))

    def drag(pointer: Pointer) -> Proposal:
        pixels = abs(complex(*pointer.at) - complex(*start)) * bench.scale
        return with_castle(min(int(pixels / _PIXELS_EACH), len(_castles()) - 1))

    return drag
