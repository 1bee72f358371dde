"""What can be looped over. Each has a length that is known before the loop, and an item for each index."""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from sandbox.kernel.layout import INT, ArrayType, TupleType
from sandbox.kernel.translate import access
from sandbox.kernel.translate.calls import extreme
from sandbox.kernel.translate.code import Code, Typed, UnsupportedError, tuple_of
from sandbox.kernel.translate.operators import arithmetic, compare, constant, convert, negate, truth

_ONE = constant(1)


class Items(NamedTuple):
    length: Typed
    at: Callable[[Typed], Typed]


@contextmanager
def looping(code: Code, items: Items) -> Iterator[tuple[Typed, str]]:
    """Write a loop around what the block writes, and give it the index and the label of the next round."""
    counter, again, end = code.variable(INT), code.label(), code.label()
    code.set(counter, constant(0))
    code.enter(again)
    index = code.get(counter)
    code.leave_unless(compare(code, ast.Lt, index, items.length), end)
    code.set(counter, arithmetic(code, ast.Add, index, _ONE))
    yield index, again
    code.jump(again, then=end)


def of_value(code: Code, value: Typed) -> Items:
    if isinstance(value.type, ArrayType):
        length = Typed(INT, value.leaves[1:])
        return Items(length, lambda index: access.unchecked_item(code, value, index.leaf).read())
    if isinstance(value.type, TupleType):
        return Items(
            constant(len(value.type.items)), lambda index: access.tuple_item(code, value, index.leaf)
        )
    raise UnsupportedError(f"cannot loop over {value.type}")


def of_range(code: Code, bounds: Sequence[Typed]) -> Items:
    if not 1 <= len(bounds) <= 3:
        raise UnsupportedError("range takes one to three numbers")
    bounds = [convert(code, each, INT) for each in bounds]
    start, stop = bounds[:2] if len(bounds) > 1 else (constant(0), bounds[0])
    if len(bounds) < 3:
        return Items(
            arithmetic(code, ast.Sub, stop, start), lambda index: arithmetic(code, ast.Add, start, index)
        )
    step = bounds[2]
    code.check(truth(code, step), ValueError, "the step of a range must not be zero")
    length = negate(code, arithmetic(code, ast.FloorDiv, arithmetic(code, ast.Sub, start, stop), step))
    return Items(
        length, lambda index: arithmetic(code, ast.Add, start, arithmetic(code, ast.Mult, index, step))
    )


def enumerated(code: Code, items: Items, start: Typed) -> Items:
    return Items(
        items.length, lambda index: tuple_of([arithmetic(code, ast.Add, start, index), items.at(index)])
    )


def backwards(code: Code, items: Items) -> Items:
    last = arithmetic(code, ast.Sub, items.length, _ONE)
    return Items(items.length, lambda index: items.at(arithmetic(code, ast.Sub, last, index)))


def zipped(code: Code, sequences: Sequence[Items], is_strict: bool) -> Items:
    # An empty range may have a negative length.
    length, *others = (extreme(code, max, each.length, constant(0)) for each in sequences)
    for other in others:
        if is_strict:
            code.check(compare(code, ast.Eq, length, other), ValueError, "zip() of different lengths")
        length = extreme(code, min, length, other)
    return Items(length, lambda index: tuple_of([each.at(index) for each in sequences]))
