"""The bundled puzzles, in their chapters."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from sandbox.files import bundled

if TYPE_CHECKING:  # the first frame does not wait for it
    from sandbox.machines.machine import Machine

_FIRST_OPEN, _MOST_OPEN = 2, 3  # unsolved puzzles: at the very start, and from then on


class Chapter(NamedTuple):
    title: str
    puzzles: tuple[str, ...]


@functools.cache
def chapters() -> tuple[Chapter, ...]:
    lines = (bundled("scenes") / "campaign" / "order.txt").read_text(encoding="utf-8").splitlines()
    return tuple(Chapter(title, tuple(names.split())) for title, names in (each.split(":") for each in lines))


def puzzle_names() -> list[str]:
    return [name for chapter in chapters() for name in chapter.puzzles]


@functools.cache
def load_puzzle(name: str) -> "Machine":
    """With its answer."""
    from sandbox.machines.reading import read_machine

    return read_machine(bundled("scenes") / "campaign" / f"{name}.machine")


def open_puzzles(is_solved: Callable[[str], bool]) -> list[str]:
    """The unsolved ones that may be played, so that no single puzzle bars the way."""
    unsolved = [name for name in puzzle_names() if not is_solved(name)]
    return unsolved[: _FIRST_OPEN if len(unsolved) == len(puzzle_names()) else _MOST_OPEN]
