"""Measured data as values of a scene: which column is which, and in what unit."""

import math
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from sandbox.core.schema import Quantity, Schema
from sandbox.core.values import Floats
from sandbox.errors import InputError, find_name
from sandbox.study.data_file import DataColumn
from sandbox.units import parse_value

TIME = Quantity("t", "s", "Time")
_COUNTERS = ("frame", "frames", "step", "index", "sample", "row", "n", "#")
_TIME_WORDS = ("t", "time", "zeit", "temps", "tiempo", "tempo", "tijd")


@dataclass(frozen=True, eq=False)
class Measured:
    """Measurements in SI, in order of time. A value that is missing is NaN."""

    t: Floats
    values: dict[str, Floats]  # by the scene's names
    notes: list[str]  # what has been assumed


def measurable(schema: Schema) -> dict[str, Quantity]:
    """The quantities, and the place of each body."""
    places = (
        Quantity(f"{body.name}.{axis}", "m", f"{body.name} {axis}")
        for body in schema.shapes.bodies
        for axis in "xy"
    )
    own = dict(schema.quantities)
    return own | {each.name: each for each in places if each.name.replace(".", "_") not in own}


def matched(schema: Schema, columns: Sequence[DataColumn], match: Mapping[str, str]) -> Measured:
    """`match` gives COLUMN or COLUMN:UNIT for some of the scene's names, and for t. Headings do the rest."""
    known, notes = {TIME.name: TIME} | measurable(schema), list[str]()
    chosen = {find_name("quantity", name, known): _named(columns, typed) for name, typed in match.items()}
    time = chosen.pop(TIME.name, None) or time_column(columns)
    if not time.unit and time.name.casefold() in _COUNTERS:
        raise InputError(f"the column {time.name} counts rows, and is no time: add a column t, in seconds")
    if not chosen:
        chosen = by_headings(schema, [each for each in columns if each.name != time.name])
        notes += [
            f"The column {each.name} is taken as {name}."
            for name, each in chosen.items()
            if each.name != name
        ]
    if not chosen:
        names, first = ", ".join(each.name for each in columns), next(iter(measurable(schema)))
        raise InputError(
            f"no column of {names} names a value of the scene: match one, as {first}={columns[-1].name}"
        )
    t = _in_si(time, TIME)
    values = {name: _in_si(each, known[name]) for name, each in chosen.items()}
    for name, each in chosen.items():
        if not each.unit and known[name].unit:
            notes.append(f"The column {each.name} has no unit, and is taken to be in {known[name].unit}.")
    is_kept = np.isfinite(t) & np.isfinite(list(values.values())).any(axis=0)
    if not is_kept.any():
        raise InputError(f"no row has both a time and a value of {', '.join(chosen)}")
    if len(back := np.flatnonzero(np.diff(t[is_kept]) < 0)):
        raise InputError(
            f"the times in {time.name} go back after {t[is_kept][back[0]]:g} s: keep one run to a file"
        )
    return Measured(t[is_kept], {name: each[is_kept] for name, each in values.items()}, notes)


def time_column(columns: Sequence[DataColumn]) -> DataColumn:
    """The one that is called the time, or else the first."""
    return next((each for each in columns if _plain(each.name) in _TIME_WORDS), columns[0])


def by_headings(schema: Schema, columns: Sequence[DataColumn]) -> dict[str, DataColumn]:
    """The columns that have a quantity's name or label. Failing those, x and y are the last body's place.

    What is worked out from a measurement is no second measurement, so rates count only if nothing else does.
    """
    known = measurable(schema)
    words = {_plain(word): name for name, each in reversed(known.items()) for word in (each.label, name)}
    found = {words[_plain(each.name)]: each for each in reversed(columns) if _plain(each.name) in words}
    if places := {name: each for name, each in found.items() if known[name].unit in ("m", "rad")}:
        return dict(reversed(places.items()))
    body = [each.name for each in schema.shapes.bodies][-1:]
    spellings = {f"{name}{mark}{axis}": axis for name in body for mark in "._" for axis in "xy"}
    axes = {axis: name for name, axis in spellings.items() if name in known}
    found = found or {axes[_plain(each.name)]: each for each in columns if _plain(each.name) in axes}
    return found or ({next(iter(known)): columns[0]} if len(columns) == 1 and known else {})


def _named(columns: Sequence[DataColumn], typed: str) -> DataColumn:
    known = {each.name: each for each in reversed(columns)}
    name, _, unit = (typed, "", "") if typed in known or ":" not in typed else typed.rpartition(":")
    column = known[find_name("column", name.strip(), known)]
    if sum(each.name == column.name for each in columns) > 1:
        raise InputError(f"two columns are called {column.name}: give one of them another name")
    return column._replace(unit=unit.strip() or column.unit)


def _in_si(column: DataColumn, quantity: Quantity) -> Floats:
    if not column.unit:
        if quantity.unit == "rad" and (most := np.nanmax(np.abs(column.values))) > math.pi:
            raise InputError(
                f"the column {column.name} has no unit and reaches {most:.3g}, so it may be in degrees: "
                f"head it {column.name} (deg) or (rad), or match {quantity.name}={column.name}:deg"
            )
        return column.values
    try:
        return column.values * parse_value(f"1 {column.unit}", quantity.unit)
    except InputError as error:
        raise InputError(f"the column {column.name}, as {quantity.name}: {error}") from None


def _plain(word: str) -> str:
    """In lower case, with Greek letters spelt out, and without Tracker's subscripts: θ_{r} is theta."""
    word = re.sub(r"_\{r\}$", "", word.strip())
    names = ((each, unicodedata.name(each, "")) for each in word)
    return "".join(name.split()[-1] if name.startswith("GREEK") else each for each, name in names).lower()
