"""Named access to a state, and to a run of states."""

from collections.abc import Mapping
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from sandbox.errors import find_name

Floats: TypeAlias = NDArray[np.float64]

# Everything about one instant: coordinates, parameters, controls, the ledger and what events remember.
State: TypeAlias = Floats


class Values:
    """The numbers of one instant, by name."""

    def __init__(self, rows: Mapping[str, int], array: Floats) -> None:
        self.rows = rows
        self.array = array

    def __getitem__(self, name: str) -> float:
        value: float = self.array.item(_row(self.rows, name))
        return value

    def __setitem__(self, name: str, value: float) -> None:
        self.array[_row(self.rows, name)] = value

    def point(self, name: str) -> tuple[float, float]:
        """Where a body or a named point is."""
        return self[f"{name}.x"], self[f"{name}.y"]


class Series:
    """The numbers of many instants or many designs, by name."""

    def __init__(self, rows: Mapping[str, int], array: Floats) -> None:
        self.rows = rows
        self.array = array

    def __len__(self) -> int:
        return int(self.array.shape[1])

    def __getitem__(self, name: str) -> Floats:
        row: Floats = self.array[_row(self.rows, name)]
        return row

    def points(self, name: str) -> Floats:
        """The path of a body or a named point, with a row for each instant."""
        return np.column_stack((self[f"{name}.x"], self[f"{name}.y"]))

    def at(self, column: int) -> Values:
        return Values(self.rows, self.array[:, column])


def _row(rows: Mapping[str, int], name: str) -> int:
    try:
        return rows[name]
    except KeyError:
        return rows[find_name("value", name, rows)]
