"""Any number of a machine by its address, and the formulas that tie numbers together."""

import dataclasses
import math
from collections.abc import Mapping
from typing import Any

from sandbox.core.parameters import Given
from sandbox.errors import InputError, find_name
from sandbox.machines.checks import check_item
from sandbox.machines.fields import Reader
from sandbox.machines.forms import FieldError, Leaf, Number, Record, changed, check_number
from sandbox.machines.formulas import evaluate, names_in
from sandbox.machines.machine import Machine

_DEEPEST = 40  # formulas that wait on one another


def find_address(machine: Machine, typed: str) -> str:
    """The address that a user means. The error lists the near ones, and not the thousands of others."""
    if typed in machine.numbers:
        return typed
    try:
        return find_name("number", typed, machine.numbers)
    except InputError as error:
        if "did you mean" in str(error):
            raise
    own = [address for address, entry in machine.numbers.items() if entry.owner == typed.partition(".")[0]]
    hint = f"choose from {', '.join(own[:20])}" if own else "write a parameter, or ITEM.FIELD as in arm.mass"
    raise InputError(f"unknown number {typed[:80]!r}: {hint}")


def addresses_in(machine: Machine, formula: str) -> dict[str, str]:
    """The address of each number that one of a machine's formulas uses, by the formula's spelling of it."""
    return {typed: find_address(machine, "".join(typed.split())) for typed in names_in(formula) - {"gravity"}}


def with_typed_numbers(machine: Machine, given: Mapping[str, Given]) -> Machine:
    """`with_numbers`, for addresses and values as people type them. A value may be a formula."""
    reader, values = Reader(), {}
    for typed, value in given.items():
        address = find_address(machine, typed)
        values[address] = reader.read(machine.numbers[address].form, value, address)
    return with_numbers(machine, values, reader.formulas)


def with_numbers(
    machine: Machine, values: Mapping[str, float], formulas: Mapping[str, str] | None = None
) -> Machine:
    """With some numbers set, and all formulas worked out again. A number that is set drops its formula."""
    kept = {address: text for address, text in machine.formulas.items() if address not in values}
    formulas = {**kept, **(formulas or {})}
    if not values and not formulas:
        return machine
    news = _worked_out(
        machine, {key: value for key, value in values.items() if key not in formulas}, formulas
    )
    for address, value in news.items():
        check_number(address, machine.numbers[address].form, value)

    def change(address: str, form: Leaf, value: Any) -> Any:
        return news[address] if isinstance(form, Number) and address in news else value

    owners = {machine.numbers[address].owner for address in news}
    items = tuple(
        changed(Record(type(item)), item, item.name, change) if item.name in owners else item
        for item in machine.items
    )
    world = changed(Record(Machine), machine, "", change) if None in owners else machine
    result: Machine = dataclasses.replace(world, items=items, formulas=formulas)
    for item in items:
        if item.name in owners:
            check_item(result, item)
    return result


def _worked_out(machine: Machine, values: dict[str, float], formulas: Mapping[str, str]) -> dict[str, float]:
    """`values`, with that of each formula added."""
    waiting: list[str] = []

    def value_of(typed: str) -> float:
        if typed == "gravity":
            return math.hypot(value_of("gravity_x"), value_of("gravity_y"))
        address = find_address(machine, typed)
        if address in formulas and address not in values:
            if address in waiting:
                raise InputError(f"it depends on itself: {' → '.join([*waiting, address])}")
            if len(waiting) > _DEEPEST:
                raise InputError(f"more than {_DEEPEST} formulas wait on one another")
            waiting.append(address)
            try:
                values[address] = evaluate(formulas[address], value_of)
            except FieldError:
                raise
            except (InputError, RecursionError) as error:
                raise FieldError(address, f"{address}: {error}") from None
            waiting.pop()
        value = values.get(address, machine.numbers[address].value)
        if value is None:
            raise InputError(f"{address} is not given, so a formula cannot use it")
        return value

    for address in formulas:
        value_of(address)
    return values
