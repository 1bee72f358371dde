"""The pieces that castles are built from, and ways to stack them. Lengths are metres."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

GROUND = -3.4  # the origin is the axle of the siege engine

Kind: TypeAlias = Literal["stone", "window", "timber", "roof", "banner"]

COURSE = 0.6  # the height of a row of stones
BEAM = 0.28  # the thickness of timber
FOOT, POLE = 0.3, 0.08  # the height of a banner's foot, and the thickness of its pole
_JOINT = 0.01  # left between neighbours in a row, so that they do not start jammed together


class Block(NamedTuple):
    """As it stands in the untouched castle. `x` and `y` are the middle of the box that holds it."""

    kind: Kind
    x: float
    y: float
    width: float
    height: float


class Pile:
    """Builds upward from the ground, about the line x = `middle`. Each method adds a layer."""

    def __init__(self, middle: float, floor: float = GROUND) -> None:
        self.middle, self.floor = middle, floor
        self.blocks: list[Block] = []

    def row(self, kind: Kind, offsets: Sequence[float], width: float, height: float) -> "Pile":
        for offset in offsets:
            self._place(kind, offset, width, height)
        self.floor += height
        return self

    def masonry(self, width: float, courses: int, across: int = 2, height: float = COURSE) -> "Pile":
        """Courses in running bond: every other one starts and ends with half a stone."""
        stone = width / across
        for course in range(courses):
            left = -width / 2
            for size in [stone / 2, *[stone] * (across - 1), stone / 2] if course % 2 else [stone] * across:
                self._place("stone", left + size / 2, size - _JOINT, height)
                left += size
            self.floor += height
        return self

    def storey(self, width: float, height: float, posts: int = 2, kind: Kind = "timber") -> "Pile":
        """Posts, and a timber floor across them."""
        thickness = BEAM if kind == "timber" else COURSE
        span = width - thickness - 0.3
        self.row(kind, [span * (post / (posts - 1) - 0.5) for post in range(posts)], thickness, height)
        return self.row("timber", [0], width, BEAM)

    def chamber(self, width: float = 1.2) -> "Pile":
        return self.row("window", [0], width, 2 * COURSE)

    def roof(self, width: float, height: float) -> "Pile":
        return self.row("roof", [0], width, height)

    def battlement(self, width: float) -> "Pile":
        """A slab with a merlon at each end. What is added next stands between them."""
        self.row("stone", [0], width, 0.35)
        for side in (-1, 1):
            self._place("stone", side * (width / 2 - 0.24), 0.48, 0.55)
        return self

    def banner(self) -> "Pile":
        return self.row("banner", [0], 0.5, 2)

    def _place(self, kind: Kind, offset: float, width: float, height: float) -> None:
        self.blocks.append(Block(kind, self.middle + offset, self.floor + height / 2, width, height))


def castle(*piles: Pile) -> tuple[Block, ...]:
    return tuple(block for pile in piles for block in pile.blocks)
