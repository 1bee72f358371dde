"""Reading and writing the items of arrays and tuples, and the fields of records."""

import functools
from collections.abc import Callable
from typing import NamedTuple

from sandbox.kernel.layout import ArrayType, RecordType, TupleType, Type, is_self_contained, is_value, stride
from sandbox.kernel.translate.code import Code, Typed, UnsupportedError
from sandbox.kernel.translate.operators import common_type, convert, select


class Place(NamedTuple):
    """What a target such as `a[i]` or `body.mass` stands for, once its parts are worked out."""

    read: Callable[[], Typed]
    write: Callable[[Typed], None]


def item_type(array: Typed) -> Type:
    if not isinstance(array.type, ArrayType):
        raise UnsupportedError(f"found {array.type} where an Array is needed")
    return array.type.item


def field(code: Code, record: Typed, name: str) -> Place:
    if not isinstance(record.type, RecordType) or name not in record.type.fields:
        raise UnsupportedError(f"{record.type} has no field {name} that can be changed")
    kind, offset, length = record.type.fields[name]
    address = code.offset(record.leaf, offset)

    def read() -> Typed:
        return code.load(kind, address) if length is None else Typed(kind, (address, str(length)))

    def write(value: Typed) -> None:
        if length is not None:
            copy(code, read(), value)
        elif is_value(kind):
            code.store(convert(code, value, kind), address)
        else:
            raise UnsupportedError(f"only Python can make {name} refer to something else: copy into it")

    return Place(read, write)


def item(code: Code, array: Typed, index: str) -> Place:
    item_type(array)
    _check_index(code, index, array.leaves[1])
    return unchecked_item(code, array, index)


def unchecked_item(code: Code, array: Typed, index: str) -> Place:
    kind, address = item_type(array), _address(code, array, index)

    def read() -> Typed:
        return Typed(kind, (address,)) if isinstance(kind, RecordType) else code.load(kind, address)

    def write(value: Typed) -> None:
        if isinstance(kind, RecordType) or not is_value(kind):
            _move(code, kind, address, convert(code, value, kind).leaves[0], "1")
        else:
            code.store(convert(code, value, kind), address)

    return Place(read, write)


def part(code: Code, array: Typed, start: str | None, stop: str | None) -> Place:
    """A slice."""
    item_type(array)
    length = array.leaves[1]
    start, stop = start or "0", stop or length
    # Compared without their signs, negative bounds are larger than any length.
    in_order = code.emit(f"icmp ule i64 {start}, {stop}"), code.emit(f"icmp ule i64 {stop}, {length}")
    code.check(code.emit("and i1 {}, {}".format(*in_order)), IndexError, "the slice is not within the array")
    view = Typed(array.type, (_address(code, array, start), code.emit(f"sub i64 {stop}, {start}")))
    return Place(lambda: view, functools.partial(copy, code, view))


def copy(code: Code, target: Typed, source: Typed) -> None:
    (to, length), (origin, other_length) = target.leaves, convert(code, source, target.type).leaves
    code.check(code.emit(f"icmp eq i64 {length}, {other_length}"), ValueError, "the arrays differ in length")
    _move(code, item_type(target), to, origin, length)


def tuple_item(code: Code, group: Typed, index: str) -> Typed:
    items = group.items()
    if not index.startswith("%"):
        if not -len(items) <= int(index) < len(items):
            raise UnsupportedError(f"{group.type} has no item {index}")
        return items[int(index)]
    if not items:
        raise UnsupportedError("the tuple is empty")
    _check_index(code, index, str(len(items)))
    found = items[0]
    for position, each in enumerate(items[1:], 1):
        found = select(code, code.emit(f"icmp eq i64 {index}, {position}"), each, found)
    return found


def as_table(code: Code, group: Typed, define: Callable[[list[str]], str]) -> Typed:
    """A constant tuple whose rows differ in length, such as a Butcher tableau, as an array of arrays.

    Anything else is left as it is. `define` makes a constant of some words, and returns its address.
    """
    if not (isinstance(group.type, TupleType) and group.is_constant):
        return group
    rows = [row.items() for row in group.items() if isinstance(row.type, TupleType)]
    if len(rows) < len(group.type.items) or len({len(row) for row in rows}) < 2:
        return group
    kind = functools.reduce(common_type, (cell.type for row in rows for cell in row))
    views = []
    for row in rows:
        address = define([word for cell in row for word in convert(code, cell, kind).operands()])
        views += [f"ptr {address}", f"i64 {len(row)}"]
    return Typed(ArrayType(ArrayType(kind)), (define(views), str(len(rows))))


def _check_index(code: Code, index: str, length: str) -> None:
    code.check(code.emit(f"icmp ult i64 {index}, {length}"), IndexError, "index out of range")


def _address(code: Code, array: Typed, index: str) -> str:
    size = stride(item_type(array))
    return code.emit(f"getelementptr inbounds [{size} x i8], ptr {array.leaves[0]}, i64 {index}")


def _move(code: Code, kind: Type, to: str, origin: str, count: str) -> None:
    if not is_self_contained(kind):
        raise UnsupportedError("a row cannot be replaced: copy into it, as in grid[i][:] = row")
    size = code.emit(f"mul i64 {count}, {stride(kind)}")
    code.do(
        f"call void @llvm.memmove.p0.p0.i64(ptr align 8 {to}, ptr align 8 {origin}, i64 {size}, i1 false)"
    )
