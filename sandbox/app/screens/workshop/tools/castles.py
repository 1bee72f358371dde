"""The tool that puts up a castle: one of those in scenes/castles, as ordinary parts."""

import functools

from sandbox.app.screens.workshop.bench import Bench, Drag, Pointer, Proposal
from sandbox.files import bundled
from sandbox.machines.arranging import Motion, arranged
from sandbox.machines.edits import insert
from sandbox.machines.machine import Machine
from sandbox.machines.mechanism import Point

_PIXELS_EACH = 36  # of a drag, from one castle to the next


@functools.cache
def _castles() -> list[Machine]:
    """From the smallest to the largest. Each stands on y = 0, about x = 0."""
    castles = map(Machine.load, sorted((bundled("scenes") / "castles").glob("*.machine")))
    return sorted(castles, key=lambda castle: len(castle.items))


def place_castle(bench: Bench, pointer: Pointer) -> Proposal:
    return draw_castle(bench, pointer.at)(pointer)


def draw_castle(bench: Bench, start: Point) -> Drag:
    """It stands on the floor, under the press. A longer drag chooses a larger one."""
    floor = bench.machine.floor
    foot = bench.snapper().rounded(start[0]), start[1] if floor is None else floor

    @functools.cache
    def with_castle(number: int) -> Proposal:
        castle = _castles()[number]
        machine, names = insert(bench.machine, arranged(castle, castle.named, Motion.between((0, 0), foot)))
        return Proposal(machine, tuple(names))

    def drag(pointer: Pointer) -> Proposal:
        pixels = abs(complex(*pointer.at) - complex(*start)) * bench.scale
        return with_castle(min(int(pixels / _PIXELS_EACH), len(_castles()) - 1))

    return drag
