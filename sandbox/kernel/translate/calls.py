"""Calling functions, methods and constructors with arguments that are already translated."""

import ast
import enum
import inspect
import math
from collections.abc import Callable, Mapping, Sequence
from types import FunctionType
from typing import Any

from sandbox.kernel.layout import BOOL, FLOAT, INT, ArrayType, TupleType, Type
from sandbox.kernel.memory import type_of
from sandbox.kernel.scalar import Traced
from sandbox.kernel.translate.code import Code, Typed, UnsupportedError, tuple_of
from sandbox.kernel.translate.operators import (
    combine,
    compare,
    constant,
    convert,
    negate,
    select,
    truncate,
    truth,
)
from sandbox.kernel.translate.scope import Scope
from sandbox.kernel.translate.unit import traced_parameters


def call(scope: Scope, callee: Any, given: Sequence[Typed], named: Mapping[str, Typed]) -> Typed:
    code = scope.code
    if callee is abs and len(given) == 1 and has_method(given[0], "__abs__"):
        return call_method(scope, given[0], "__abs__")
    if isinstance(callee, FunctionType):
        return call_function(scope, callee, given, named)
    if isinstance(callee, Traced):
        symbol, count = scope.unit.trace(callee)
        arguments = _bind(code, inspect.signature(callee.function), traced_parameters(callee), given, named)
        return code.call(symbol, arguments, FLOAT if count == 1 else TupleType((FLOAT,) * count))
    if inspect.isclass(callee) and hasattr(callee, "_fields"):
        kind = type_of(callee)
        assert isinstance(kind, TupleType)
        fields = dict(zip(kind.names, kind.items, strict=True))
        return tuple_of(_bind(code, inspect.signature(callee), fields, given, named), callee)
    if inspect.isclass(callee) and issubclass(callee, enum.IntEnum) and len(given) == 1:
        return _member(code, callee, given[0])
    if callee in (min, max) and len(given) > 1 and not named:
        best, *others = given
        for other in others:
            best = extreme(code, callee, best, other)
        return best
    if callee in _BUILT_IN and not named and len(given) == _BUILT_IN[callee].__code__.co_argcount - 1:
        return _BUILT_IN[callee](code, *given)
    name = getattr(callee, "__name__", callee)
    hint = ": use sandbox.kernel.scalar" if getattr(callee, "__module__", "") == "math" else ""
    raise UnsupportedError(f"compiled code cannot call {name} in this way{hint}")


def call_function(
    scope: Scope,
    python: FunctionType,
    given: Sequence[Typed],
    named: Mapping[str, Typed],
    owner: Type | None = None,
) -> Typed:
    function = scope.unit.declare(python, owner)
    arguments = _bind(scope.code, function.signature, function.parameters, given, named)
    return scope.code.call(function.symbol, arguments, function.result)


def member_of(value: Typed, name: str) -> object:
    """What the class of a value defines under a name."""
    return inspect.getattr_static(getattr(value.type, "python", object), name, None)


def has_method(value: Typed, name: str) -> bool:
    return isinstance(member_of(value, name), FunctionType)


def call_method(scope: Scope, receiver: Typed, name: str, /, *given: Typed, **named: Typed) -> Typed:
    method = member_of(receiver, name)
    if name == "_replace" and isinstance(receiver.type, TupleType) and receiver.type.names and not given:
        fields = dict(zip(receiver.type.names, receiver.items(), strict=True))
        return call(scope, receiver.type.python, (), fields | named)
    if isinstance(method, staticmethod):
        return call(scope, method.__func__, given, named)
    if not isinstance(method, FunctionType):
        raise UnsupportedError(f"{receiver.type} has no method {name} that compiled code can call")
    return call_function(scope, method, (receiver, *given), named, receiver.type)


def extreme(code: Code, which: object, best: Typed, other: Typed) -> Typed:
    """One step of min or max. As in Python, the earlier value wins a tie, and against NaN."""
    return select(code, compare(code, ast.Lt if which is min else ast.Gt, other, best), other, best)


def _bind(
    code: Code,
    signature: inspect.Signature,
    parameters: Mapping[str, Type],
    given: Sequence[Typed],
    named: Mapping[str, Typed],
) -> list[Typed]:
    try:
        bound = signature.bind(*given, **named).arguments
    except TypeError as error:
        raise UnsupportedError(str(error)) from None
    return [
        convert(code, bound[name] if name in bound else constant(signature.parameters[name].default), kind)
        for name, kind in parameters.items()
    ]


def _member(code: Code, kind: type[enum.IntEnum], number: Typed) -> Typed:
    number = convert(code, number, INT)
    is_member = combine(code, "or", [compare(code, ast.Eq, number, constant(each)) for each in kind])
    code.check(is_member, ValueError, f"not a valid {kind.__name__}")
    return Typed(type_of(kind), number.leaves)


def _intrinsic(code: Code, name: str, *arguments: Typed) -> Typed:
    operands = ", ".join(f"double {convert(code, each, FLOAT).leaf}" for each in arguments)
    return Typed(FLOAT, (code.emit(f"call double @llvm.{name}.f64({operands})"),))


def _absolute(code: Code, x: Typed) -> Typed:
    return _intrinsic(code, "fabs", x) if x.type == FLOAT else extreme(code, max, negate(code, x), x)


def _length(code: Code, sequence: Typed) -> Typed:
    if isinstance(sequence.type, ArrayType):
        return Typed(INT, sequence.leaves[1:])
    return constant(len(sequence.items()))


def _is(code: Code, relation: type, a: Typed, b: Typed) -> Typed:
    return Typed(BOOL, (compare(code, relation, a, b),))


_BUILT_IN: dict[object, Callable[..., Typed]] = {
    abs: _absolute,
    len: _length,
    bool: lambda code, x: Typed(BOOL, (truth(code, x),)),
    float: lambda code, x: convert(code, x, FLOAT),
    int: lambda code, x: truncate(code, x.leaf) if x.type == FLOAT else convert(code, x, INT),
    math.copysign: lambda code, x, y: _intrinsic(code, "copysign", x, y),
    math.isfinite: lambda code, x: _is(code, ast.Lt, _intrinsic(code, "fabs", x), constant(math.inf)),
    math.isinf: lambda code, x: _is(code, ast.Eq, _intrinsic(code, "fabs", x), constant(math.inf)),
    math.isnan: lambda code, x: _is(code, ast.NotEq, x, x),
}
