"""What the workshop's buttons, cards and keys ask of it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import Enum, auto

from sandbox.app.requests import Request
from sandbox.machines.machine import Machine
from sandbox.machines.mechanism import Point


class Order(Request, Enum):
    """A request that carries nothing with it."""

    RUN = auto()  # or go back to building
    ZOOM_IN = auto()
    ZOOM_OUT = auto()
    FIT = auto()
    # Only while building
    SNAPPING = auto()
    GHOSTS = auto()
    WORLD = auto()
    MORE = auto()
    SELECT_ALL = auto()
    DESELECT = auto()
    DELETE = auto()
    DUPLICATE = auto()
    MIRROR = auto()
    TURN = auto()
    # Only in free play
    LIBRARY = auto()
    NEW = auto()
    SHARE = auto()
    MAKE_PUZZLE = auto()
    IMPROVE = auto()
    SEARCH = auto()  # or stop the search


@dataclass(frozen=True)
class TakeTool(Request):
    name: str


@dataclass(frozen=True)
class Edit(Request):
    """Change the design. Edits with the same `run` are one undo step, until the next press."""

    change: Callable[[Machine], Machine]
    run: Hashable | None = None
    selection: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Insert(Request):
    """Add the items of another machine and select them: at a place, or else in the middle of the view."""

    machine: Machine
    at: Point | None = None
