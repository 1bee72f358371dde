"""Writing tables as CSV: one header row of plain names, and numbers that read back to the same bits."""

import csv
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from sandbox.files import replacing

Columns: TypeAlias = Mapping[str, ArrayLike]

_ROWS_AT_ONCE = 4096


def save_csv(path: Path, columns: Columns) -> None:
    with writing_csv(path, columns) as add_rows:
        add_rows(columns)


@contextmanager
def writing_csv(path: Path, names: Iterable[str]) -> Iterator[Callable[[Columns], None]]:
    """Yield a function that adds rows. The file takes its place only if the block succeeds."""
    header = list(names)
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(header)

        def add_rows(columns: Columns) -> None:
            arrays = [np.asarray(columns[name]) for name in header]
            for first in range(0, len(arrays[0]), _ROWS_AT_ONCE):
                cells = (_cells(array[first : first + _ROWS_AT_ONCE].tolist()) for array in arrays)
                writer.writerows(zip(*cells, strict=True))

        yield add_rows


def _cells(values: list[object]) -> list[object]:
    """A number that does not exist leaves its cell empty."""
    return ["" if isinstance(value, float) and not math.isfinite(value) else value for value in values]
