"""Reading a table of measurements, as Tracker, phyphox and spreadsheets save it."""

import csv
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sandbox.core.values import Floats
from sandbox.errors import InputError
from sandbox.files.loading import decode_text, reading

MOST_BYTES, MOST_ROWS, MOST_COLUMNS = 20_000_000, 200_000, 200
_TRIED_LINES = 200  # from the start, by which the separator is chosen
_SEPARATORS = ("\t", ";", ",", " ")  # of two that serve equally, the earlier is less likely to be by chance
_NUMBER = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?")
_WITH_UNIT = re.compile(rf"({_NUMBER.pattern})\s*([^\W\d]\S*|°)")
# A true minus, a hard space, and the wide forms that Chinese and Japanese keyboards type.
_TO_ASCII = {ord("−"): "-", 0xA0: " "} | {0xFEE0 + code: chr(code) for code in range(0x21, 0x7F)}
_MISSING = {"", "nan", "n/a", "#n/a", "na", "-", "–", "?"}
_UNIT = re.compile(
    r"(?P<name>.*?)\s*(?:\((?P<round>[^()]*)\)|\[(?P<square>[^\[\]]*)\]|(?:/| in )\s*(?P<bare>\S+))"
)


class DataColumn(NamedTuple):
    name: str
    unit: str  # as its heading gives it, if it does
    values: Floats  # NaN where a cell is empty


class _Row(NamedTuple):
    line: int
    cells: list[str]


def read_data(path: Path) -> list[DataColumn]:
    """The columns that hold numbers. A column with no heading is named by its place, from 1."""
    try:
        with reading(path) as file:
            content = file.read(MOST_BYTES + 1)
        if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise InputError("this is a workbook or an archive: save the sheet as CSV")
        if len(content) > MOST_BYTES:
            raise InputError(f"it is larger than {MOST_BYTES // 10**6} MB: keep only the stretch to be used")
        return parse_data(decode_text(content))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def parse_data(text: str) -> list[DataColumn]:
    lines = text.translate(_TO_ASCII).split("\n")
    if len(lines) > MOST_ROWS:
        raise InputError(f"it has more than {MOST_ROWS:,} rows: keep only the stretch to be used")
    filled = [line for line in lines if line.strip()][:_TRIED_LINES]
    separator = max(_SEPARATORS, key=lambda each: sum(_is_data(row.cells) for row in _rows(filled, each)))
    rows = [row for row in _rows(lines, separator) if any(row.cells)]
    first = next((number for number, row in enumerate(rows) if _is_data(row.cells)), None)
    if first is None:
        raise InputError("no row has two numbers: it needs a column of times, and one of measurements")
    data = [row for row in rows[first:] if not row.cells[0].startswith("#")]
    width = Counter(len(row.cells) for row in data).most_common(1)[0][0]
    if width > MOST_COLUMNS:
        raise InputError(f"it has more than {MOST_COLUMNS} columns: keep only those to be used")
    headings = _headings(rows[:first], data, width)
    _check_marks(data)
    for row in data:
        if any(row.cells[max(width, len(headings)) :]):
            raise InputError(f"line {row.line} has more cells than the others: is a comma doing two jobs?")
    columns = (_column(place, heading, data) for place, heading in enumerate(headings))
    return [column for column in columns if np.isfinite(column.values).any()]


def _rows(lines: list[str], separator: str) -> list[_Row]:
    if separator == " ":
        return [_Row(number, line.replace("# ", "#").split()) for number, line in enumerate(lines, 1)]
    try:
        split = (next(csv.reader([line], delimiter=separator), []) for line in lines)
        return [_Row(number, [cell.strip() for cell in cells]) for number, cells in enumerate(split, 1)]
    except csv.Error as error:
        raise InputError(f"this is not a table: {error}") from None


def _is_data(cells: list[str]) -> bool:
    """Two numbers at least, and more numbers than words."""
    numbers = sum(bool(_NUMBER.fullmatch(cell)) for cell in cells)
    return numbers >= 2 and 2 * numbers > sum(cell.lower() not in _MISSING for cell in cells)


def _headings(above: list[_Row], data: list[_Row], width: int) -> list[tuple[str, str]]:
    """Each column's name and unit: from the last row of words, or the last two if units have a row."""
    used = max(
        max((place for place, cell in enumerate(row.cells, 1) if cell), default=0) for row in data[:50]
    )
    worded = [row.cells for row in above if sum(map(bool, row.cells)) >= 2]
    if not worded:
        return [(str(place), "") for place in range(1, width + 1)]
    names, units = worded[-1], []
    if len(worded) > 1 and len(worded[-2]) == len(names) and _is_time_unit(names):
        names, units = worded[-2], [cell.strip("()[] ") for cell in names]
    if len(names) < used:
        raise InputError(
            f"the heading names {len(names)} columns, and the rows have {used}. "
            "With decimal commas, separate the columns by semicolons or tabs"
        )
    headings = [_name_and_unit(name.lstrip("# ") or str(place)) for place, name in enumerate(names, 1)]
    below = ["" if unit in _MISSING else unit for unit in units or [""] * len(names)]
    return [(name, lower or unit) for (name, unit), lower in zip(headings, below, strict=True)]


def _is_time_unit(cells: list[str]) -> bool:
    return next(filter(None, cells)).strip("()[] ").lower() in ("s", "sec", "ms", "min")


def _name_and_unit(heading: str) -> tuple[str, str]:
    found = _UNIT.fullmatch(heading)
    if not found or not found["name"]:
        return heading, ""
    return found["name"], (found["round"] or found["square"] or found["bare"] or "").strip()


def _check_marks(data: list[_Row]) -> None:
    """With both marks in one file, 1,234 could be either of two numbers."""
    lines = {
        mark: next(
            (row.line for row in data for cell in row.cells if mark in cell and _NUMBER.fullmatch(cell)), 0
        )
        for mark in ".,"
    }
    if all(lines.values()):
        raise InputError(
            f"line {lines['.']} has a point in a number and line {lines[',']} a comma: "
            "use one decimal mark, and no mark between thousands"
        )


def _column(place: int, heading: tuple[str, str], data: list[_Row]) -> DataColumn:
    """One that holds only words is left empty. A word among numbers is a mistake."""
    cells = [row.cells[place] if place < len(row.cells) else "" for row in data]
    marked = [found for found in map(_WITH_UNIT.fullmatch, cells) if found]
    if (
        len(marked) == len(cells)
        and len({found[2] for found in marked}) == 1
        and not _NUMBER.fullmatch(cells[0])
    ):
        heading, cells = (heading[0], marked[0][2]), [found[1] for found in marked]
    values = np.array(
        [float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else np.nan for cell in cells]
    )
    for row, cell, value in zip(data, cells, values, strict=True) if np.isfinite(values).any() else ():
        if not np.isfinite(value) and cell.lower() not in _MISSING:
            raise InputError(f"line {row.line}: {cell[:40]!r}, under {heading[0][:40]}, is not a number")
    return DataColumn(*heading, values)
