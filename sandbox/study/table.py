"""Writing tables as CSV: one header row of plain names, and numbers that read back to the same bits."""

import csv
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from sandbox.files import replacing

Columns: TypeAlias = Mapping[str, ArrayLike]

_ROWS_AT_ONCE = 4096
_FORMULA = re.compile(r"\s*[-=+@－＝＋＠]")  # East Asian spreadsheets take the full-width signs too


def save_csv(target: Path | TextIO, columns: Columns) -> None:
    with writing_csv(target, columns) as add_rows:
        add_rows(columns)


@contextmanager
def writing_csv(target: Path | TextIO, names: Iterable[str]) -> Iterator[Callable[[Columns], None]]:
    """Yield a function that adds rows to a stream, or to a file that appears only if the block succeeds."""
    header = list(names)
    with _opened(target) as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(map(_cell, header))

        def add_rows(columns: Columns) -> None:
            arrays = [np.asarray(columns[name]) for name in header]
            for first in range(0, len(arrays[0]), _ROWS_AT_ONCE):
                cells = (map(_cell, array[first : first + _ROWS_AT_ONCE].tolist()) for array in arrays)
                writer.writerows(zip(*cells, strict=True))

        yield add_rows


def side_by_side(**groups: Columns) -> dict[str, ArrayLike]:
    """The columns of several groups in one table.

    Of two with one name the later keeps it, and the earlier has its group's put in front: varied_speed.
    """
    last_user = {name: group for group, columns in groups.items() for name in columns}
    table: dict[str, ArrayLike] = {}
    for group, columns in groups.items():
        for name, values in columns.items():
            unique = name
            while last_user[name] != group and (unique in last_user or unique in table):
                unique = f"{group}_{unique}"
            table[unique] = values
    return table


@contextmanager
def _opened(target: Path | TextIO) -> Iterator[TextIO]:
    if isinstance(target, Path):
        with replacing(target) as draft, draft.open("w", encoding="utf-8", newline="") as file:
            yield file
    else:
        yield target


def _cell(value: object) -> object:
    """A number that does not exist is empty. Text that a spreadsheet would run gets a leading apostrophe."""
    if isinstance(value, float):
        return value if math.isfinite(value) else ""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value
