"""Named access to a state, and to a run of states."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from sandbox.errors import find_name

Floats: TypeAlias = NDArray[np.float64]

# Everything about one instant: coordinates, parameters, controls, the ledger and what events remember.
State: TypeAlias = Floats


class Rows(dict[str, int]):
    """Where each name is in an array, and the names of the phases and the grips that it holds by position."""

    def __init__(self, names: Iterable[str], phases: Sequence[str] = (), grips: Sequence[str] = ()) -> None:
        super().__init__(zip(names, itertools.count()))
        self.phases = phases
        self.grips = grips


class Values:
    """The numbers of one instant, by name."""

    def __init__(self, rows: Mapping[str, int], array: Floats) -> None:
        self.rows = rows
        self.array = array

    def __getitem__(self, name: str) -> float:
        try:  # not by way of `row_of`: a frame reads thousands, and that call would be a third of each
            value: float = self.array.item(self.rows[name])
        except KeyError:
            value = self.array.item(row_of(self.rows, name))
        return value

    def __setitem__(self, name: str, value: float) -> None:
        self.array[row_of(self.rows, name)] = value

    def point(self, name: str) -> tuple[float, float]:
        """Where a body or a named point is."""
        return self[f"{name}.x"], self[f"{name}.y"]

    @property
    def phase(self) -> str | None:
        """The name of the present phase, in a scene that has phases."""
        phases = self.rows.phases if isinstance(self.rows, Rows) else ()
        return phases[int(self["@phase"])] if phases else None

    @property
    def round(self) -> int:
        """A count from 1. It goes up with each new round, and when a button or a paused hand moves things."""
        return int(self["@jumps"])

    @property
    def held(self) -> str | None:
        """The name of the body or the handle that the hand holds, if any."""
        grips = self.rows.grips if isinstance(self.rows, Rows) else ()
        return grips[int(self["@grip"]) - 1] if grips and self["@grip"] else None


class Series:
    """The numbers of many instants or many designs, by name."""

    def __init__(self, rows: Mapping[str, int], array: Floats) -> None:
        self.rows = rows
        self.array = array

    def __len__(self) -> int:
        return int(self.array.shape[1])

    def __getitem__(self, name: str) -> Floats:
        row: Floats = self.array[row_of(self.rows, name)]
        return row

    def points(self, name: str) -> Floats:
        """The path of a body or a named point, with a row for each instant."""
        return np.column_stack((self[f"{name}.x"], self[f"{name}.y"]))

    @property
    def is_held(self) -> NDArray[np.bool_]:
        """Whether the hand holds anything, at each instant."""
        return self["@grip"] > 0

    def at(self, column: int) -> Values:
        return Values(self.rows, self.array[:, column])


def row_of(rows: Mapping[str, int], name: str) -> int:
    try:
        return rows[name]
    except KeyError:
        return rows[find_name("value", name, rows)]
