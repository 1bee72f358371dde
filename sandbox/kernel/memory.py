"""Arrays and records: memory that plain Python and machine code both read and write.

They are made in Python, and compiled code never allocates. Items come out as Python's own floats, ints and
bools, and an index is checked just as machine code checks it, so a function behaves alike either way.
"""

from __future__ import annotations

import enum
import functools
import typing
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, ClassVar, Generic, Self, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from sandbox.kernel.layout import (
    FLOAT,
    INT,
    NOTHING,
    WORD,
    ArrayType,
    Field,
    RecordType,
    ScalarType,
    TupleType,
    Type,
    is_self_contained,
    is_value,
    numpy_type,
    packing,
    rebuild,
    stride,
)

Item = TypeVar("Item")
Other = TypeVar("Other")

_SCALARS = {numpy_type(kind): kind for kind in (FLOAT, INT)}


class Array(Generic[Item]):
    """A fixed number of scalars, tuples, records or rows. A slice is a view, and no index is negative."""

    __slots__ = ("_address", "_bytes", "_item", "_length", "_stride")

    def __init__(self, item: Type, memory: memoryview, address: int, length: int) -> None:
        self._item, self._stride = item, stride(item)
        self._bytes, self._address, self._length = memory, address, length

    @staticmethod
    def zeros(item: type[Other], length: int) -> Array[Other]:
        kind = type_of(item)
        if not is_self_contained(kind):
            raise TypeError(f"{kind} refers to arrays or records, so it cannot be an item of an array")
        return Array(kind, *_allocate(stride(kind) * length), length)

    @staticmethod
    def grid(item: type[Other], rows: int, columns: int) -> Array[Array[Other]]:
        """A two-dimensional array of zeros."""
        return _Grid(Array.zeros(item, rows * columns), rows, columns)

    @staticmethod
    def of(numbers: NDArray[Any]) -> Array[Any]:
        """A view of a NumPy array of float64 or int64, in one or two dimensions."""
        if numbers.dtype not in _SCALARS or numbers.ndim not in (1, 2):
            raise TypeError(
                f"need float64 or int64 in one or two dimensions, not {numbers.dtype}{numbers.shape}"
            )
        if not numbers.flags.carray:
            raise ValueError("the array must be writable and in one piece: copy it first")
        memory = numbers.reshape(-1).view(np.uint8).data
        flat: Array[Any] = Array(_SCALARS[numbers.dtype], memory, numbers.ctypes.data, numbers.size)
        return flat if numbers.ndim == 1 else _Grid(flat, *numbers.shape)

    @staticmethod
    def holding(item: type[Other], values: Sequence[Other]) -> Array[Other]:
        """A new array of scalars or tuples."""
        array = Array.zeros(item, len(values))
        array.numpy[:] = list(values)
        return array

    @staticmethod
    def over(item: type[Other], numbers: NDArray[np.float64]) -> Array[Other]:
        """A view of a row of floats as tuples or records, which must be made of floats alone."""
        flat = Array.of(numbers)
        length, rest = divmod(len(flat), words_in(item))
        if rest or flat._item != FLOAT:
            raise ValueError(f"{numbers.dtype}{numbers.shape} is not a whole number of {type_of(item)}")
        return Array(type_of(item), flat._bytes, flat._address, length)

    @property
    def numpy(self) -> NDArray[Any]:
        """The same memory as NumPy sees it. Tuples and records have named fields."""
        return np.ndarray(self._length, numpy_type(self._item), self._bytes, strides=(self._stride,))

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Item]:
        return map(self._read, range(self._length))

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> Array[Item]: ...
    def __getitem__(self, index: int | slice) -> Item | Array[Item]:
        if not isinstance(index, slice):
            return self._read(self._checked(index))
        start, stop = index.start or 0, self._length if index.stop is None else index.stop
        if index.step is not None or not 0 <= start <= stop <= self._length:
            raise IndexError(f"{index} is not within an array of {self._length}")
        return self._part(start, stop)

    @overload
    def __setitem__(self, index: int, value: Item) -> None: ...
    @overload
    def __setitem__(self, index: slice, value: Array[Item]) -> None: ...
    def __setitem__(self, index: int | slice, value: Any) -> None:
        if not is_self_contained(self._item):
            raise TypeError("a row cannot be replaced: copy into it, as in grid[i][:] = row")
        if isinstance(index, slice):
            part = self[index]
            if len(value) != len(part):
                raise ValueError(f"cannot copy {len(value)} items over {len(part)}")
            part._bytes[:] = _expect(ArrayType(self._item), value)._bytes
            return
        start = self._checked(index) * self._stride
        if isinstance(self._item, RecordType):
            self._bytes[start : start + self._stride] = _expect(self._item, value)._bytes
        else:
            packing(self._item).pack_into(self._bytes, start, *flatten(self._item, value))

    def fill(self, value: Item) -> None:
        for index in range(self._length):
            self[index] = value

    def __repr__(self) -> str:
        return f"Array({list(self)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore_array, (self._item, bytes(self._bytes), self._length)

    def _checked(self, index: int) -> int:
        if not 0 <= index < self._length:
            raise IndexError(f"index {index} is not within an array of {self._length}")
        return index

    def _read(self, index: int) -> Item:
        start, item = index * self._stride, self._item
        found: Item
        if isinstance(item, RecordType):
            row: Any = object.__new__(item.python)
            row._bytes, row._address = self._bytes[start : start + self._stride], self._address + start
            found = row
        else:
            found = rebuild(item, iter(packing(item).unpack_from(self._bytes, start)))
        return found

    def _part(self, start: int, stop: int) -> Array[Item]:
        first, last = start * self._stride, stop * self._stride
        return Array(self._item, self._bytes[first:last], self._address + first, stop - start)


class _Grid(Array[Array[Item]]):
    """An array of rows. Its own memory holds the address and the length of each."""

    __slots__ = ("_cells", "_columns")

    def __init__(self, cells: Array[Item], rows: int, columns: int) -> None:
        row = ArrayType(cells._item)
        super().__init__(row, *_allocate(stride(row) * rows), rows)
        self._cells, self._columns = cells, columns
        table = np.frombuffer(self._bytes, np.int64).reshape(rows, 2)
        table[:, 0], table[:, 1] = cells._address + np.arange(rows) * columns * cells._stride, columns

    @property
    def numpy(self) -> NDArray[Any]:
        return self._cells.numpy.reshape(self._length, self._columns)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Grid, (self._cells, self._length, self._columns)

    def _read(self, index: int) -> Array[Item]:
        return self._cells._part(index * self._columns, (index + 1) * self._columns)

    def _part(self, start: int, stop: int) -> Array[Array[Item]]:
        return _Grid(
            self._cells._part(start * self._columns, stop * self._columns), stop - start, self._columns
        )


class Record:
    """A mutable structure, declared as a dataclass is. Scalars and tuples that are not given start as zero.

    `Annotated[Array[float], 6]` is an array that lies within the record. Any other array, or another record,
    is referred to: only Python can make the field refer to something else, and the record cannot be an item
    of an array.
    """

    _type: ClassVar[RecordType]
    _defaults: ClassVar[dict[str, object]] = {}

    def __init_subclass__(cls) -> None:
        fields, size = {}, 0
        for name, hint in typing.get_type_hints(cls, include_extras=True).items():
            if typing.get_origin(hint) is not ClassVar:
                kind = type_of(hint)
                length = hint.__metadata__[0] if typing.get_origin(hint) is Annotated else None
                fields[name] = Field(kind, size, length)
                size += _field_size(f"{cls.__name__}.{name}", fields[name])
        cls._type = RecordType(cls, fields, size)
        cls._defaults = cls._defaults | {name: vars(cls)[name] for name in fields if name in vars(cls)}
        for name, field in fields.items():
            setattr(cls, name, _accessor(name, field))

    def __init__(self, **values: object) -> None:
        self._bytes, self._address = _allocate(self._type.size)
        values = self._defaults | values
        for name, field in self._type.fields.items():
            if name in values:
                setattr(self, name, values.pop(name))
            elif field.length is None and not is_value(field.type):
                raise TypeError(f"{self._type} needs its {name}")
        if values:
            raise TypeError(f"{self._type} has no field {next(iter(values))}")

    def __eq__(self, other: object) -> bool:
        """Whether they are one record. Each look into a table makes a new object, so `is` cannot tell."""
        return isinstance(other, type(self)) and other._address == self._address

    def __hash__(self) -> int:
        return self._address

    def __repr__(self) -> str:
        return f"{self._type}({', '.join(f'{name}={value!r}' for name, value in self._values().items())})"

    def __reduce__(self) -> tuple[Any, ...]:
        return self._restore, (self._values(),)

    def _values(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in self._type.fields}

    @classmethod
    def _restore(cls, values: dict[str, object]) -> Self:
        record = object.__new__(cls)
        Record.__init__(record, **values)
        return record


def type_of(annotation: Any) -> Type:
    """The type that an annotation stands for."""
    return _type_of(annotation)


@functools.cache
def _type_of(annotation: Any) -> Type:
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if annotation is None or annotation is type(None):
        return NOTHING
    if origin is Annotated:
        return type_of(arguments[0])
    if origin is Array:
        return ArrayType(type_of(arguments[0]))
    if origin is tuple and ... not in arguments:
        return TupleType(tuple(map(type_of, arguments)))
    if isinstance(annotation, type):
        if annotation in (float, int, bool) or issubclass(annotation, enum.IntEnum):
            return ScalarType(annotation)
        if issubclass(annotation, Record):
            return annotation._type
        if issubclass(annotation, tuple) and hasattr(annotation, "_fields"):
            return TupleType(tuple(map(type_of, typing.get_type_hints(annotation).values())), annotation)
    raise TypeError(f"compiled code has no type {getattr(annotation, '__name__', annotation)}")


def words_in(item: type[Any]) -> int:
    """How many scalars an item of an array is made of."""
    return stride(type_of(item)) // WORD


def flatten(kind: Type, value: Any) -> tuple[Any, ...]:
    """The leaves of a Python value. They keep nothing alive that they point to."""
    if isinstance(kind, ScalarType):
        return (value,)
    if isinstance(kind, TupleType):
        return tuple(
            [leaf for item, each in zip(kind.items, value, strict=True) for leaf in flatten(item, each)]
        )
    _expect(kind, value)
    return (value._address, value._length) if isinstance(kind, ArrayType) else (value._address,)


def _expect(kind: Type, value: Any) -> Any:
    """Machine code trusts an address, so what it points to is checked on the way in."""
    if isinstance(value, Array):
        found: object = ArrayType(value._item)
    else:
        found = value._type if isinstance(value, Record) else type(value).__name__
    if found is not kind and found != kind:
        raise TypeError(f"expected {kind}, not {found}")
    return value


def _allocate(size: int) -> tuple[memoryview, int]:
    block = np.zeros(size, np.uint8)
    return block.data, block.ctypes.data


def _restore_array(item: Type, content: bytes, length: int) -> Array[Any]:
    array: Array[Any] = Array(item, *_allocate(len(content)), length)
    array._bytes[:] = content
    return array


def _field_size(name: str, field: Field) -> int:
    if field.length is not None:
        if not (isinstance(field.type, ArrayType) and is_self_contained(field.type.item)):
            raise TypeError(f"{name}: only an array whose items refer to nothing can be given a length")
        return stride(field.type.item) * field.length
    if isinstance(field.type, TupleType) and not is_value(field.type):
        raise TypeError(f"{name}: a tuple in a record cannot hold arrays or records")
    return packing(field.type).size


def _accessor(name: str, field: Field) -> property:
    kind, offset, length = field
    packed = packing(kind)

    def read(record: Record) -> Any:
        if length is not None and isinstance(kind, ArrayType):
            memory = record._bytes[offset : offset + stride(kind.item) * length]
            return Array(kind.item, memory, record._address + offset, length)
        if is_reference:
            return vars(record)[name]
        return rebuild(kind, iter(packed.unpack_from(record._bytes, offset)))

    def write(record: Record, value: Any) -> None:
        if length is not None:
            read(record)[:] = value
            return
        packed.pack_into(record._bytes, offset, *flatten(kind, value))
        if is_reference:
            vars(record)[name] = value

    is_reference = not is_value(kind)
    return property(read, write)
