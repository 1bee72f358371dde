"""The castle that the trebuchet's parameters ask for: where it stands, its machine, and how it lies now."""

import math
from functools import cached_property, lru_cache
from typing import ClassVar

import numpy as np

from sandbox import Machine, Values

from .blocks import GROUND, Block
from .castles import CASTLES, MIDDLE
from .parts import FRICTION, GROUND_FRICTION, Table, moved, outline_of, pieces_of, with_castle

MOTION = ("x", "y", "angle", "x_dot", "y_dot", "angle_dot")
SHOTS = tuple(f"shot{number}" for number in range(1, 6))  # a later shot takes the place of the first

_PARAMETERS = (
    *("castle", "castle_distance", "castle_size"),
    *("pivot_height", "gravity", "projectile_mass", "projectile_diameter"),
)
_FACETS = 8  # of a shot, which is roughly hewn: a perfect ball would roll for ever
_STORE = -4000  # m: here, out of sight, the shots lie until they are needed


class Site:
    """A castle on the ground, and the shots that can reach it. Its tables have a column for each piece."""

    names: ClassVar = tuple(CASTLES)

    def __init__(self, *parameters: float) -> None:
        number, distance, self.size, height, self._gravity, self._mass, diameter = parameters
        self.ground, self.radius, size = -height, diameter / 2, self.size
        self.plan = CASTLES[self.names[int(number) - 1]]  # the blocks as they were drawn
        self.blocks = tuple(
            Block(
                kind, distance + size * (x - MIDDLE), size * (y - GROUND) - height, size * wide, size * high
            )
            for kind, x, y, wide, high in self.plan
        )
        self.pieces = pieces_of(self.blocks, size)
        self.banners = [number for number, each in enumerate(self.pieces) if each.name.startswith("banner")]
        self._offsets = np.array([piece.offset for piece in self.pieces])
        self._rows: list[list[int]] = []

    @cached_property
    def machine(self) -> Machine:
        machine = Machine(floor=self.ground, floor_friction=GROUND_FRICTION, gravity=(0, -self._gravity))
        machine = with_castle(machine, self.blocks, self.size)
        turns = [math.tau * (corner + 0.5) / _FACETS for corner in range(_FACETS)]
        reach = self.radius / math.cos(math.pi / _FACETS)
        corners = [(reach * math.sin(turn), -reach * math.cos(turn)) for turn in turns]
        for number, name in enumerate(SHOTS):
            machine = machine.add(
                "body",
                name,
                mass=self._mass,
                inertia=0.4 * self._mass * self.radius**2,
                position=(_STORE - 10 * number, self.ground + self.radius),
                shape={"points": corners, "friction": FRICTION},
            )
        return machine

    @cached_property
    def extent(self) -> tuple[float, float, float]:
        """The left, right and top of the untouched castle."""
        places = [block.x for block in self.blocks]
        return min(places), max(places), max(block.y + block.height / 2 for block in self.blocks)

    @cached_property
    def standing(self) -> Table:
        """`motions`, before any shot has come."""
        blocks = (self.blocks[piece.row] for piece in self.pieces)
        return moved(np.array([(block.x, block.y, 0, 0, 0, 0) for block in blocks]).T, self._offsets)

    def motions(self, now: Values) -> Table:
        """A row for each of `MOTION`, and a column for each piece and then for each shot that has come."""
        if not (arrived := int(now["obstacle.arrived"])):
            return self.standing
        if not self._rows:
            names = [*(piece.name for piece in self.pieces), *SHOTS]
            self._rows = [[now.rows[f"obstacle.{name}_{axis}"] for name in names] for axis in MOTION]
        return now.array[self._rows][:, : len(self.pieces) + arrived]

    def block_poses(self, now: Values) -> Table:
        """For each piece, the x, y and angle of its whole block, were that in one piece."""
        return moved(self.motions(now)[:, : len(self.pieces)], -self._offsets)[:3]

    def fallen_banners(self, now: Values) -> list[int]:
        """The blocks that are banners, and lean by more than 60° or have dropped by their own height."""
        _, heights, angles = self.block_poses(now)
        banners = ((self.pieces[number].row, heights[number], angles[number]) for number in self.banners)
        return [
            row
            for row, y, angle in banners
            if math.cos(angle) < 0.5 or y < self.blocks[row].y - self.blocks[row].height
        ]

    def blocks_above(self, now: Values, line: float) -> int:
        """How many have a corner that is higher than this above the ground."""
        _, heights, angles = self.motions(now)[:3, : len(self.pieces)]
        tops = heights + (self._corners * np.exp(1j * angles)[:, np.newaxis]).imag.max(axis=1)
        return len({self.pieces[number].row for number in np.flatnonzero(tops > self.ground + line)})

    @cached_property
    def _corners(self) -> Table:
        """Of each piece about its centre of mass, as x + iy. Short rows repeat themselves."""
        rows = []
        for _, row, offset, width, height in self.pieces:
            block = self.blocks[row]._replace(width=width, height=height)
            corners = np.array([complex(*corner) for corner in outline_of(block, self.size)])
            rows.append(np.resize(corners if block.kind == "timber" else corners - offset, 8))
        return np.array(rows)


_site = lru_cache(maxsize=8)(Site)


def site_in(now: Values) -> Site | None:
    return _site(*(now[name] for name in _PARAMETERS)) if now["castle"] else None


def has_shot(now: Values) -> bool:
    """Whether this round's shot has passed to the castle's machine."""
    return bool(now["castle"]) and now["obstacle.arrived_round"] == now.round


def latest_shot(now: Values) -> int:
    """Its place in `SHOTS`."""
    return int(now["obstacle.arrived"] - 1) % len(SHOTS)
