"""The forms that a machine's fields take. Each field is annotated with its form, and all else follows.

Reading, writing, checking, renaming and `--set` walk these forms, so a new field needs no other code.
Every value has an address: `arm.mass`, `tip.x`, `hinge.anchor_y`, `ball.shape.friction`, `hill.points_3_x`.
"""

import dataclasses
import functools
import inspect
import math
import types
import typing
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeAlias

from sandbox.core.parameters import Parameter
from sandbox.errors import InputError

_PLACINGS = ("at", "position")  # fields that go unnamed in an address: `tip.x`, and not `tip.at_x`


class FieldError(InputError):
    """A value that cannot be used. Its address lets a file's reader find the line."""

    def __init__(self, address: str, message: str) -> None:
        super().__init__(message)
        self.address = address


@dataclass(frozen=True)
class Number:
    """A float in SI. It may be infinite only where its range is."""

    unit: str = ""
    low: float = -1e9
    high: float = 1e9

    def parameter(self, address: str, value: float = 0.0) -> Parameter:
        return Parameter(address, value, self.unit, (self.low, self.high))


@dataclass(frozen=True)
class Whole:
    """A whole number, which labels something and measures nothing."""


@dataclass(frozen=True)
class Flag:
    """True or false."""


@dataclass(frozen=True)
class Text:
    """The user's own words."""

    longest: int = 200


@dataclass(frozen=True)
class Choice:
    """One of some words."""

    words: tuple[str, ...]


@dataclass(frozen=True)
class Reference:
    """The name of another item. A `body` is a part or the ground, and a `marker` a part or a point."""

    kind: Literal["point", "part", "body", "marker", "item"]


@dataclass(frozen=True)
class Pair:
    """Two values of one form, such as x and y."""

    each: "Form"
    labels: tuple[str, str] = ("x", "y")


@dataclass(frozen=True)
class Location:
    """A point's name, or else coordinates."""

    named: Reference
    coordinates: Pair


@dataclass(frozen=True)
class Many:
    """A list of values of one form."""

    each: "Form"
    fewest: int = 0
    most: int = 64


@dataclass(frozen=True)
class Record:
    """A frozen dataclass. One with a `shorthand` may be written as the value of that field alone."""

    kind: type

    @property
    def shorthand(self) -> str | None:
        return getattr(self.kind, "shorthand", None)


Leaf: TypeAlias = Number | Whole | Flag | Text | Choice | Reference
Form: TypeAlias = Leaf | Pair | Location | Many | Record
Change: TypeAlias = Callable[[str, Leaf, Any], Any]  # takes an address, a form and a value


@functools.cache
def forms_of(kind: type) -> Mapping[str, Form]:
    """The fields of a dataclass that have a form. What places it leads, and then a subclass's own."""
    hints = typing.get_type_hints(kind, include_extras=True)
    declared = {field.name for field in dataclasses.fields(kind)}
    names = [name for each in kind.__mro__ for name in inspect.get_annotations(each)]
    forms = {name: _form_of(hints[name]) for name in ("a", "b", "at", *names) if name in declared}
    return {name: form for name, form in forms.items() if form}


@functools.cache
def defaults_of(kind: type) -> Mapping[str, object]:
    """The fields that may be left out, with the value that each then has."""
    fields = dataclasses.fields(kind)
    return {field.name: field.default for field in fields if field.default is not dataclasses.MISSING}


def field_address(owner: str, field: str) -> str:
    """The address of a record's field. A design variable's value goes by the variable's bare name."""
    if field == "value":
        return owner
    return f"{owner}.{field}" if owner else field


def entry_address(address: str, label: str | int) -> str:
    """The address of one of a pair, or of an entry in a list, which counts from 1."""
    owner, _, field = address.rpartition(".")
    return f"{owner}.{label}" if field in _PLACINGS else f"{address}_{label}"


def labelled(form: Pair | Many, entries: Sequence[Any]) -> Iterable[tuple[str | int, Any]]:
    return zip(form.labels, entries, strict=True) if isinstance(form, Pair) else enumerate(entries, 1)


def changed(form: Form, value: Any, address: str, change: Change) -> Any:
    """`value`, with `change` applied to each leaf. What does not change stays the same object."""
    if isinstance(form, Leaf):
        return change(address, form, value)
    if value is None:
        return None
    if isinstance(form, Location):
        return changed(form.named if isinstance(value, str) else form.coordinates, value, address, change)
    if isinstance(form, Record):
        news = {}
        for name, each in forms_of(form.kind).items():
            old = getattr(value, name)
            if (new := changed(each, old, field_address(address, name), change)) is not old:
                news[name] = new
        return dataclasses.replace(value, **news) if news else value
    entries = tuple(
        changed(form.each, entry, entry_address(address, label), change)
        for label, entry in labelled(form, value)
    )
    return value if entries == value else entries


def leaves(record: object, address: str) -> list[tuple[str, Leaf, Any]]:
    """The address, form and value of each leaf of a record. One that is left to be derived is None."""
    found: list[tuple[str, Leaf, Any]] = []

    def note(address: str, form: Leaf, value: Any) -> Any:
        found.append((address, form, value))
        return value

    changed(Record(type(record)), record, address, note)
    return found


def check_number(address: str, form: Number, value: float) -> None:
    if math.isnan(value) or not form.low <= value <= form.high:
        try:
            form.parameter(address).check(value)
        except InputError as error:
            raise FieldError(address, str(error)) from None


def _form_of(hint: Any) -> Form | None:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is Annotated:
        form: Form = arguments[1]
        return form
    if origin in (typing.Union, types.UnionType):
        return _form_of(arguments[0]) if arguments[1:] == (types.NoneType,) else None
    if origin is Literal:
        return Choice(arguments)
    if isinstance(hint, type) and dataclasses.is_dataclass(hint):
        return Record(hint)
    return Flag() if hint is bool else None
