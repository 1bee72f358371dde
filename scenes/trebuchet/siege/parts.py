"""A castle as the parts of a machine, and the way between its blocks' poses and those parts'."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sandbox import Machine

from .blocks import FOOT, POLE, Block

Table: TypeAlias = NDArray[np.float64]

# m, out of the plane, at full size. The castles are very thin, so that one shot can fell a tower.
DEPTH = {"stone": 0.044, "window": 0.044, "timber": 0.1, "roof": 0.042, "banner": 0.1}
FRICTION, GROUND_FRICTION = 0.49, 1.0  # between two blocks; with the ground their geometric mean is 0.7
# Pa. Old, knotty softwood breaks at about a quarter of the stress that a clear sample does.
BENDING, SHEAR = 10e6, 2e6


class Piece(NamedTuple):
    """One rigid part. A timber is two, welded end to end, and any other block is one."""

    name: str
    row: int  # of its block
    offset: complex  # of its centre of mass, from the middle of the block
    width: float
    height: float


def pieces_of(blocks: tuple[Block, ...], size: float = 1) -> list[Piece]:
    pieces = []
    for row, block in enumerate(blocks):
        name, width, height = f"{block.kind}{row + 1}", block.width, block.height
        if block.kind == "timber":
            along = width / 4 if width > height else 1j * height / 4
            half = (width / 2, height) if width > height else (width, height / 2)
            pieces += [Piece(f"{name}a", row, -along, *half), Piece(f"{name}b", row, along, *half)]
        else:
            pieces.append(Piece(name, row, 1j * _centroid(block, size), width, height))
    return pieces


def with_castle(machine: Machine, blocks: tuple[Block, ...], size: float = 1) -> Machine:
    """A machine with the parts of a castle, whose blocks are `size` times as large as they were drawn."""
    for name, row, offset, width, height in pieces_of(blocks, size):
        block = blocks[row]
        material = "stone" if block.kind in ("stone", "window") else "timber"
        made = {"material": material, "depth": DEPTH[block.kind] * size}
        made |= {"friction": FRICTION, "restitution": 0, "collides": "all"}
        if block.kind in ("roof", "banner"):
            corners = [_tidy(block.x + x, block.y + y) for x, y in outline_of(block, size)]
            machine = machine.add("outline", name, points=corners, **made)
            continue
        at = _tidy(block.x + offset.real, block.y + offset.imag)
        machine = machine.add("block", name, at=at, size=_tidy(width, height), **made)
        if block.kind == "timber" and name.endswith("b"):
            timber, thickness = name[:-1], min(block.width, block.height)
            section = thickness * DEPTH["timber"] * size
            strengths = {
                "strength": round(SHEAR * section, 6),
                "torque_strength": round(BENDING * section * thickness / 6, 6),
            }
            ends = {"a": f"{timber}a", "b": name, "anchor": _tidy(block.x, block.y)}
            machine = machine.add("weld", timber, **ends, **strengths)
    return machine


def outline_of(block: Block, size: float = 1) -> list[tuple[float, float]]:
    """Its corners, anticlockwise about its middle."""
    right, top = block.width / 2, block.height / 2
    if block.kind == "roof":
        return [(-right, -top), (right, -top), (0, top)]
    side = [(right, -top), (right, top)]
    if block.kind == "banner":
        foot, pole = FOOT * size - top, POLE * size / 2
        side = [(right, -top), (right, foot), (pole, foot), (pole, top)]
    return [*side, *((-x, y) for x, y in reversed(side))]


def moved(motions: Table, offset: complex | NDArray[np.complex128]) -> Table:
    """The motion of a point at an offset in a body's frame. Rows are x, y, the angle and then their rates."""
    arm = offset * np.exp(1j * motions[2])
    shifted = motions.copy()
    shifted[:2] += arm.real, arm.imag
    shifted[3:5] += -arm.imag * motions[5], arm.real * motions[5]
    return shifted


def _tidy(x: float, y: float) -> tuple[float, float]:
    """Without the noise of rounding, which a saved machine would show."""
    return round(x, 10) + 0.0, round(y, 10) + 0.0


def _centroid(block: Block, size: float) -> float:
    """Its height above the middle of the block, by the shoelace formula."""
    x, y = np.array(outline_of(block, size)).T
    cross = x * np.roll(y, -1) - np.roll(x, -1) * y
    return float(((y + np.roll(y, -1)) * cross).sum() / (3 * cross.sum()))
