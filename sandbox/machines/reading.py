"""Reading a .machine file. It is data: nothing in it is ever run as code."""

import contextlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from sandbox.errors import InputError, distinct_name, plain_name
from sandbox.machines.checks import check_counts, check_names, linked
from sandbox.machines.edits import put
from sandbox.machines.fields import Reader, Steps, find_word
from sandbox.machines.forms import FieldError, forms_of
from sandbox.machines.formulas import is_formula
from sandbox.machines.joints import JOINTS
from sandbox.machines.machine import TABLES, Machine
from sandbox.machines.parts import Item
from sandbox.machines.puzzle_checks import check_puzzle
from sandbox.machines.settings import DesignVariable, World
from sandbox.toml.document import Document, parse_document, read_document
from sandbox.toml.version import check_format
from sandbox.units import is_bare, is_scaled, parse_value

FORMAT = 1

_SINGULARS = {f"{table}s": table for table in TABLES} | {"bodies": "body", "params": "parameter"}
_USUAL_UNITS = ("", "rad", "m", "kg", "s", "m/s", "rad/s", "N", "N*m", "N/m", "m/s^2", "N*s/m", "kg*m^2")


class _Typed(NamedTuple):
    """An item as it stands in a file."""

    table: str
    name: object  # None if it was given none
    fields: Any
    steps: Steps


def read_machine(path: Path) -> Machine:
    """The machine in a file, or else an InputError that gives the file, the line and the cause."""
    return _machine_in(read_document(path))


def parse_machine(text: str, label: str = "the machine") -> Machine:
    """`read_machine` for text that came from no file, with the same limits. Errors call it `label`."""
    return _machine_in(parse_document(text, label))


def with_typed_item(machine: Machine, kind: str, name: str | None, fields: Mapping[str, Any]) -> Machine:
    """With one more item, given in the words of a file."""
    kind = find_word("kind of item", kind, [*TABLES, *JOINTS])
    table, fields = ("joint", {**fields, "type": kind}) if kind in JOINTS else (kind, fields)
    name, fields = _take(fields, "name", name)
    reader = Reader()
    item = _read_item(reader, _Typed(table, name or machine.fresh_name(kind), fields, ()), set())
    check_names([*machine.items, item])
    return put(machine, item, formulas=reader.formulas)


def _machine_in(document: Document) -> Machine:
    reader = Reader()
    try:
        world, typed = _sorted_out(document)
        with document.at():
            check_counts((TABLES[table], sum(each.table == table for each in typed)) for table in TABLES)
        machine = Machine(**reader.read_fields(World, world, "", ()))
        taken = {distinct_name(str(each.name)) for each in typed}
        items = [_read_item(reader, each, taken) for each in typed]
        check_names(items)
        machine = put(machine, *items, formulas=reader.formulas)
        machine = linked(machine, machine)
        check_puzzle(machine)
        return machine
    except FieldError as error:
        address = error.address
        while address and address not in reader.places:
            address = address.rpartition(".")[0]
        raise InputError(f"{document.near(*reader.places.get(address, ()))}: {error}") from None


def _sorted_out(document: Document) -> tuple[dict[str, Any], list[_Typed]]:
    """The world's lines, and the items. The format is checked first, as a newer one may have new keys."""
    version, data = _take(document.data, "format")
    with document.at("format"):
        if not document.data:
            raise InputError("the file is empty: a machine needs at least one [[body]] or [bars]")
        check_format(FORMAT if version is None else version, FORMAT)
    world: dict[str, Any] = {}
    typed: list[_Typed] = []
    for key, value in data.items():
        with document.at(key):
            word = find_word("key", _SINGULARS.get(plain_name(key), key), [*forms_of(World), *TABLES])
            if word in TABLES:
                typed += _entries(word, key, value)
            else:
                world[key] = value
    return world, typed


def _entries(table: str, key: str, value: Any) -> Iterator[_Typed]:
    """A table is either an array, [[body]], or has a line for each item under its name."""
    if isinstance(value, dict):
        kind: type = TABLES[table]
        fields = {*forms_of(kind), "name", "type"}
        if table in ("body", "joint", "terrain") and any(
            plain_name(name) in fields and not isinstance(each, dict) for name, each in value.items()
        ):
            raise InputError(f"write [[{table}]], with double brackets, above each {table}")
        return (_Typed(table, name, each, (key, name)) for name, each in value.items())
    if not isinstance(value, list) or not all(isinstance(each, dict) for each in value):
        raise InputError(f"write [[{table}]] above the lines of each {table}")
    return (_Typed(table, *_take(each, "name"), (key, index)) for index, each in enumerate(value))


def _read_item(reader: Reader, typed: _Typed, taken: set[str]) -> Item:
    """An item with no name gets one that is not `taken`, such as pin1."""
    kind, stem, fields, unit = TABLES[typed.table], typed.table, typed.fields, None
    name = str(typed.name).strip()
    try:
        if typed.table == "joint":
            word, fields = _take(fields if isinstance(fields, Mapping) else {}, "type")
            if word is None:
                raise InputError(f"a joint needs a type: choose from {', '.join(JOINTS)}")
            stem = find_word("type of joint", word, JOINTS)
            kind = JOINTS[stem]
        elif kind is DesignVariable:
            unit, fields = _unit_of(fields if isinstance(fields, Mapping) else {"value": fields})
    except InputError as error:
        reader.places[name] = (*typed.steps, "type" if typed.table == "joint" else "unit")
        raise FieldError(name, str(error)) from None
    if typed.name is None:
        name = next(f"{stem}{n}" for n in range(1, len(taken) + 2) if f"{stem}{n}" not in taken)
        taken.add(name)
    reader.places[name] = typed.steps
    return kind(name, **reader.read_fields(kind, fields, name, typed.steps, unit))


def _unit_of(fields: Mapping[str, Any]) -> tuple[str, Mapping[str, Any]]:
    """A design variable's SI unit, and its fields with that unit. Left out, it is that of the value."""
    (value, _), (given, rest) = _take(fields, "value"), _take(fields, "unit")
    unit = str(given or "")
    if is_scaled(unit):
        raise InputError(f'the unit must be SI, and {unit} is not: it can go in the value, as in "6 {unit}"')
    if given is None and isinstance(value, str) and not is_bare(value) and not is_formula(value):
        typed = value.partition(" ")[2].replace("deg", "rad")  # one that is usual as it is needs no Pint
        for usual in (typed,) if typed and typed in _USUAL_UNITS else _USUAL_UNITS:
            with contextlib.suppress(InputError):
                parse_value(value, usual)
                return usual, {**rest, "unit": usual}
    return unit, {**rest, "unit": unit}


def _take(table: Mapping[str, Any], key: str, default: Any = None) -> tuple[Any, dict[str, Any]]:
    """The value of a key in any spelling, and the rest of its table."""
    found = [value for typed, value in table.items() if plain_name(typed) == key]
    return found[0] if found else default, {k: v for k, v in table.items() if plain_name(k) != key}
