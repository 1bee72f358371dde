"""Which numbers of a machine are the parameters and starting values of its scene.

A machine has thousands of numbers. Its scene has its design variables and its gravity, and any others only
once a set-up or a sweep has named them.
"""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sandbox.core.parameters import Parameter, Range
from sandbox.errors import InputError, find_name, in_words
from sandbox.machines.derived import number_in
from sandbox.machines.machine import Machine
from sandbox.machines.numbers import find_address, with_numbers
from sandbox.machines.parts import Part
from sandbox.machines.resolve import Resolved
from sandbox.machines.settings import DesignVariable
from sandbox.units.spelling import printed_spelling

GRAVITY = "gravity"  # its strength, in the machine's own direction
# The number of a part that each of its coordinates and rates starts from.
_STARTS = {
    "x": "x", "y": "y", "angle": "angle", "x_dot": "velocity_x", "y_dot": "velocity_y", "angle_dot": "spin",
}  # fmt: skip


class Settings(NamedTuple):
    parameters: dict[str, Parameter]
    starts: dict[str, Parameter]


def settings_of(resolved: Resolved, exposed: Iterable[str]) -> Settings:
    machine = resolved.machine
    parameters = {}
    for each in machine.all(DesignVariable):
        label = each.label or in_words(each.name)
        unit = printed_spelling(each.unit)
        parameters[each.name] = Parameter(each.name, each.value, unit, (-1e12, 1e12), each.range, label)
    strength = math.hypot(*machine.gravity)
    parameters[GRAVITY] = Parameter(GRAVITY, strength, "m/s²", (0, 1e6), (0, 25), "Gravity", "g", "World")
    starts = {}
    for name in exposed:
        address = address_of(machine, name)
        form, value = machine.numbers[address].form, number_in(resolved, address)
        unit, valid = printed_spelling(form.unit), (form.low, form.high)
        if address == name:
            slider = _slider(value, valid)
            parameters[name] = Parameter(
                name,
                value,
                unit,
                valid,
                slider,
                name,
                group="Other numbers",
                observed_as=f"design:{name}",
            )
        else:
            starts[name] = Parameter(name, value, unit, valid, label=in_words(name))
    return Settings(parameters, starts)


def find_setting_name(machine: Machine, typed: str) -> str:
    """What a user's name means: gravity, an address, or a part's coordinate or rate such as ball_x_dot."""
    if typed in machine.numbers:
        return typed
    try:
        return find_name("name", typed, [GRAVITY, *_start_addresses(machine)])
    except InputError:
        return find_address(machine, typed)


def address_of(machine: Machine, name: str) -> str:
    return name if name in machine.numbers else _start_addresses(machine)[name]


def with_settings(machine: Machine, values: Mapping[str, float]) -> Machine:
    """The machine that some settings ask for."""
    numbers = {address_of(machine, name): value for name, value in values.items() if name != GRAVITY}
    if GRAVITY in values:
        strength = math.hypot(*machine.gravity)
        x, y = (each / strength for each in machine.gravity) if strength else (0.0, -1.0)
        numbers = {"gravity_x": x * values[GRAVITY], "gravity_y": y * values[GRAVITY]} | numbers
    return with_numbers(machine, numbers) if numbers else machine


def _start_addresses(machine: Machine) -> dict[str, str]:
    pairs = (
        (f"{part.name}_{coordinate}", f"{part.name}.{number}")
        for part in machine.all(Part)
        for coordinate, number in _STARTS.items()
    )
    return {name: address for name, address in pairs if address in machine.numbers}


def _slider(value: float, valid: Range) -> Range | None:
    """Half as much again either way, or one unit if the value is small beside that."""
    if not math.isfinite(value):
        return None
    reach = abs(value) / 2 if valid[0] >= 0 and value else max(abs(value) / 2, 1.0)
    return max(value - reach, valid[0]), min(value + reach, valid[1])
