"""The types of compiled Python, and how they lie in memory.

Every value is a flat run of leaves, such as the two floats of a vector. In machine code each leaf is a
register, and in memory it is a word of eight bytes, so there is never any padding to work out.
"""

from __future__ import annotations

import enum
import functools
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

import numpy as np

WORD = 8


class Leaf(enum.Enum):
    """A word, with its LLVM type and its `struct` format."""

    FLOAT = ("double", "d")
    INT = ("i64", "q")
    BOOL = ("i1", "?7x")
    ADDRESS = ("ptr", "Q")
    LENGTH = ("i64", "Q")

    def __init__(self, llvm: str, code: str) -> None:
        self.llvm = llvm
        self.code = code


@dataclass(frozen=True)
class ScalarType:
    """float, int, bool or an IntEnum."""

    python: type

    @functools.cached_property
    def leaves(self) -> tuple[Leaf, ...]:
        return (Leaf.FLOAT if self.python is float else Leaf.BOOL if self.python is bool else Leaf.INT,)

    def __str__(self) -> str:
        return self.python.__name__


@dataclass(frozen=True)
class TupleType:
    """A tuple or a NamedTuple, which is passed by value."""

    items: tuple[Type, ...]
    python: type = tuple

    @functools.cached_property
    def leaves(self) -> tuple[Leaf, ...]:
        return tuple(leaf for item in self.items for leaf in item.leaves)

    @property
    def names(self) -> tuple[str, ...]:
        return getattr(self.python, "_fields", ())

    def __str__(self) -> str:
        return self.python.__name__ if self.names else f"tuple[{', '.join(map(str, self.items))}]"


@dataclass(frozen=True)
class ArrayType:
    """A view of items that lie one after another."""

    item: Type
    leaves = (Leaf.ADDRESS, Leaf.LENGTH)

    def __str__(self) -> str:
        return f"Array[{self.item}]"


class Field(NamedTuple):
    """A field of a record. An array with a `length` lies within the record, and any other elsewhere."""

    type: Type
    offset: int
    length: int | None


@dataclass(frozen=True)
class RecordType:
    """A record, which is passed by reference."""

    python: type
    fields: dict[str, Field] = field(compare=False)
    size: int = field(compare=False)
    leaves = (Leaf.ADDRESS,)

    def __str__(self) -> str:
        return self.python.__name__


Type: TypeAlias = ScalarType | TupleType | ArrayType | RecordType

FLOAT, INT, BOOL = ScalarType(float), ScalarType(int), ScalarType(bool)
NOTHING = TupleType((), type(None))


def stride(item: Type) -> int:
    """The bytes from one item of an array to the next."""
    return item.size if isinstance(item, RecordType) else WORD * len(item.leaves)


def is_value(kind: Type) -> bool:
    """Whether it is numbers alone, and refers to no array or record."""
    return Leaf.ADDRESS not in kind.leaves


def is_self_contained(kind: Type) -> bool:
    """Whether a copy of its bytes is a whole copy of it."""
    if isinstance(kind, RecordType):
        return all(each.length is not None or is_value(each.type) for each in kind.fields.values())
    return is_value(kind)


@functools.cache
def packing(kind: Type) -> struct.Struct:
    return struct.Struct("=" + "".join(leaf.code for leaf in kind.leaves))


def rebuild(kind: Type, leaves: Iterator[Any]) -> Any:
    """The Python value that has these leaves."""
    if kind == NOTHING:
        return None
    if isinstance(kind, TupleType):
        items = [rebuild(item, leaves) for item in kind.items]
        return kind.python(*items) if kind.names else tuple(items)
    assert isinstance(kind, ScalarType)
    return kind.python(next(leaves))


@functools.cache
def numpy_type(kind: Type) -> np.dtype[Any]:
    """How NumPy sees an item of an array."""
    if isinstance(kind, ScalarType):
        return np.dtype({Leaf.FLOAT: np.float64, Leaf.INT: np.int64, Leaf.BOOL: np.bool_}[kind.leaves[0]])
    if isinstance(kind, RecordType):
        fields = kind.fields
    else:
        assert isinstance(kind, TupleType)
        names = kind.names or [f"f{index}" for index in range(len(kind.items))]
        offsets = np.cumsum([0, *map(stride, kind.items)]).tolist()
        fields = {
            name: Field(item, at, None) for name, item, at in zip(names, kind.items, offsets, strict=False)
        }
    formats = [
        (_word_type(each.type.item), (each.length,))
        if isinstance(each.type, ArrayType)
        else numpy_type(each.type)
        for each in fields.values()
    ]
    offsets = [each.offset for each in fields.values()]
    return np.dtype({"names": list(fields), "formats": formats, "offsets": offsets, "itemsize": stride(kind)})


def _word_type(kind: Type) -> np.dtype[Any]:
    """Within a record NumPy cannot skip the spare bytes of each bool, so it sees those as integers."""
    return numpy_type(INT if kind == BOOL else kind)
