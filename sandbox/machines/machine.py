"""A machine as a document: named items in a world. It never changes, so an edit makes a new one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from sandbox.core.parameters import Given
from sandbox.errors import InputError, plain_name
from sandbox.files import replacing
from sandbox.machines.fields import Reader
from sandbox.machines.forms import Number, defaults_of, forms_of, leaves
from sandbox.machines.joints import JOINTS, Joint
from sandbox.machines.mechanism import GROUND, Point
from sandbox.machines.parts import Bar, Block, Body, Item, NamedPoint, Outline, Terrain, Weight, Wheel
from sandbox.machines.settings import DesignVariable, Result, World

# The tables of a file, in the order in which a machine keeps its items.
TABLES: dict[str, type[Item]] = {
    "parameter": DesignVariable,
    "point": NamedPoint,
    "bar": Bar,
    "wheel": Wheel,
    "block": Block,
    "weight": Weight,
    "outline": Outline,
    "body": Body,
    "joint": Joint,
    "terrain": Terrain,
    "result": Result,
}

Kind = TypeVar("Kind", bound=Item)


class Entry(NamedTuple):
    """One number of a machine."""

    owner: str | None  # the name of its item, or None for the world's
    form: Number
    value: float | None  # None where it is derived, or not used


@dataclass(frozen=True)
class Machine(World):
    """A contraption of parts and joints, which `sandbox.run` runs. See docs/machines.md.

    Its methods return a new machine, and leave this one as it was.
    """

    items: tuple[Item, ...] = field(default=(), repr=False)
    # By address, the numbers that follow a formula. The items always hold their present values.
    formulas: Mapping[str, str] = field(default_factory=dict, repr=False, hash=False)

    def __post_init__(self) -> None:
        reader = Reader()
        given = {name: getattr(self, name) for name in forms_of(World)}
        defaults = defaults_of(World)
        given = {name: value for name, value in given.items() if value is not defaults[name]}
        for name, value in reader.read_fields(World, given, "", ()).items():
            object.__setattr__(self, name, value)
        if reader.formulas:
            raise InputError(f"{min(reader.formulas)} takes a number here: give a formula with set()")

    @staticmethod
    def load(path: str | Path) -> "Machine":
        """Read a .machine file."""
        from sandbox.machines.reading import read_machine

        return read_machine(Path(path))

    def save(self, path: str | Path) -> None:
        """Write a .machine file that will open. If that fails, a file that was there stays as it was."""
        from sandbox.machines.reading import parse_machine
        from sandbox.machines.writing import machine_text

        parse_machine(text := machine_text(self), f"{path} would not open")
        with replacing(Path(path)) as draft:
            draft.write_bytes(text.encode(errors="replace"))

    def add(self, kind: str, name: str | None = None, /, **fields: Any) -> "Machine":
        """With one more item. `kind` is a table of the file or a type of joint, with the file's fields."""
        from sandbox.machines.reading import with_typed_item

        return with_typed_item(self, kind, name, fields)

    def set(self, values: Mapping[str, Given]) -> "Machine":
        """With some numbers changed, by address, as in {"arm.mass": "9 lb", "tip.x": "2 * reach"}."""
        from sandbox.machines.numbers import with_typed_numbers

        return with_typed_numbers(self, values)

    @cached_property
    def named(self) -> Mapping[str, Item]:
        return {item.name: item for item in self.items}

    @cached_property
    def numbers(self) -> Mapping[str, Entry]:
        """Every number, by its address."""
        found = _numbers_in(self, None)
        for item in self.items:
            found |= _numbers_of(item)
        return found

    def all(self, kind: type[Kind]) -> list[Kind]:
        """The items of a kind, such as `Part` or `Rope`."""
        if kind not in self._kinds:
            self._kinds[kind] = [item for item in self.items if isinstance(item, kind)]
        return self._kinds[kind].copy()

    @cached_property
    def _kinds(self) -> dict[type, list[Any]]:
        return {}

    def place(self, place: str | Point) -> Point:
        """Where a named point starts. Coordinates stand for themselves."""
        if not isinstance(place, str):
            return place
        point = self.named[place]
        assert isinstance(point, NamedPoint)
        return point.at

    def fresh_name(self, stem: str) -> str:
        """The first of stem1, stem2 and so on that no item has."""
        taken = {plain_name(name) for name in (GROUND, *self.named)}
        names = (f"{stem}{number}" for number in range(1, len(taken) + 2))
        return next(name for name in names if plain_name(name) not in taken)


def _numbers_in(record: Machine | Item, owner: str | None) -> dict[str, Entry]:
    found = {}
    for address, form, value in leaves(record, owner or ""):
        if isinstance(form, Number):
            if isinstance(record, DesignVariable):
                form = Number(record.unit, form.low, form.high)
            found[address] = Entry(owner, form, value)
    return found


@lru_cache(4096)  # an edit leaves most items as they were, and a drag makes one in every frame
def _numbers_of(item: Item) -> Mapping[str, Entry]:
    return _numbers_in(item, item.name)


def table_of(item: Item) -> str:
    return next(table for table, kind in TABLES.items() if isinstance(item, kind))


def kind_of(item: Item) -> str:
    """Its table in a file, or its type if it is a joint."""
    return next((word for word, kind in JOINTS.items() if type(item) is kind), None) or table_of(item)


def in_order(items: list[Item]) -> tuple[Item, ...]:
    """Items table by table, as a file lists them, so that saving and opening changes nothing."""
    ranks = {table: rank for rank, table in enumerate(TABLES)}
    by_kind = {type(item): item for item in items}
    rank_of = {kind: ranks[table_of(item)] for kind, item in by_kind.items()}
    return tuple(sorted(items, key=lambda item: rank_of[type(item)]))
