"""Writing a machine as text: a line for each item, with only what differs from its defaults."""

import itertools

from sandbox.machines.fields import as_key, inline, quoted, write_fields
from sandbox.machines.forms import Record
from sandbox.machines.joints import Joint
from sandbox.machines.machine import Machine, kind_of, table_of
from sandbox.machines.parts import Item
from sandbox.machines.reading import FORMAT
from sandbox.machines.settings import DesignVariable

_LONG_TABLES = ("body", "terrain")  # their items have too much to say for one line


def machine_text(machine: Machine) -> str:
    """The text of a .machine file, which `parse_machine` takes back exactly."""
    world = write_fields(machine, "", machine.formulas)
    blocks = [_lines({"format": str(FORMAT)} | {key: text for key, text in world.items() if key != "puzzle"})]
    if machine.puzzle:
        blocks.append("[puzzle]\n" + _lines(write_fields(machine.puzzle, "puzzle", machine.formulas)))
    for table, items in itertools.groupby(machine.items, table_of):
        if table in _LONG_TABLES:
            entries = ({"name": quoted(item.name)} | _fields(machine, item) for item in items)
            blocks += [f"[[{table}]]\n{_lines(entry)}" for entry in entries]
        else:
            lines = _lines({as_key(each.name): _line(machine, each) for each in items})
            blocks.append(f"[{table}s]\n{lines}")
    return "\n".join(blocks)


def _fields(machine: Machine, item: Item) -> dict[str, str]:
    unit = item.unit if isinstance(item, DesignVariable) else None
    kind = {"type": quoted(kind_of(item))} if isinstance(item, Joint) else {}
    return kind | write_fields(item, item.name, machine.formulas, unit)


def _line(machine: Machine, item: Item) -> str:
    return inline(_fields(machine, item), Record(type(item)).shorthand)


def _lines(fields: dict[str, str]) -> str:
    return "".join(f"{name} = {text}\n" for name, text in fields.items())
