"""All that a player can do to a run. A command is stamped with a tick, and takes effect before the next."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias, get_args

from sandbox.core.parameters import Given
from sandbox.core.state import KEYS


@dataclass(frozen=True)
class Control:
    """Move the hand, or press or let go of keys. The controls stay as they are until the next one."""

    values: Mapping[str, float]


@dataclass(frozen=True)
class Tune:
    """Set parameters. None returns one to its default."""

    changes: Mapping[str, Given | None]


@dataclass(frozen=True)
class Press:
    """Press one of the scene's buttons."""

    label: str


@dataclass(frozen=True)
class Act:
    """Space has gone down."""


@dataclass(frozen=True)
class NextRound:
    """Go back to the start of a scene that is played in rounds. The earlier rounds stay on the timeline."""


@dataclass(frozen=True)
class Place:
    """With time stopped, move what the hand holds."""


@dataclass(frozen=True)
class UseSolver:
    """Go on with another solver."""

    method: str
    step: float
    tolerance: float | None


HANDS_OFF = Control(dict.fromkeys(("@grip", *KEYS), 0))  # let go of the mouse and of every key

Command: TypeAlias = Control | Tune | Press | Act | NextRound | Place | UseSolver
COMMANDS = {kind.__name__: kind for kind in get_args(Command)}  # by the names that files use
