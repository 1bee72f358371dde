"""What the buttons of a puzzle ask of its workshop."""

from enum import Enum, auto

from sandbox.app.requests import Request


class PuzzleOrder(Request, Enum):
    HINT = auto()
    SHOW_ME = auto()
    BEST = auto()  # put the best design back on the bench
    NEXT = auto()
    EDIT = auto()  # the puzzle itself, in the free workshop
