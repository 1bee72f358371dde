"""Numbers that are either plain floats or traced values, and what can be done with both.

Code written with these runs as ordinary Python on floats, and records a program when handed traced values.
Every operation is one that IEEE 754 rounds exactly, so both give the same bits. Constants are folded
where that keeps the value (x + 0, x * 1, x * 0), which is how unused options vanish from a kernel.
"""

from __future__ import annotations

import functools
import math
import operator
from collections.abc import Iterable
from typing import TypeAlias, cast

from sandbox.kernel.program import Node, NodeType, Operand


def _record(kind: type[NodeType], template: str, *operands: Operand) -> NodeType:
    for operand in operands:
        if isinstance(operand, Node):
            return operand.scope.program.add(kind, template, *operands)
    raise TypeError("nothing here is traced")


class Mask(Node):
    """A truth in each lane."""

    __slots__ = ()
    element = "i1"

    def __and__(self, other: Truth) -> Truth:
        if isinstance(other, Mask):
            return self if other is self else _record(Mask, "and {i1} {0}, {1}", self, other)
        return self if other else False

    def __or__(self, other: Truth) -> Truth:
        if isinstance(other, Mask):
            return self if other is self else _record(Mask, "or {i1} {0}, {1}", self, other)
        return True if other else self

    __rand__ = __and__
    __ror__ = __or__

    def __bool__(self) -> bool:
        raise TypeError("lanes may disagree: use where(), not if")


class Value(Node):
    """A float in each lane."""

    __slots__ = ()
    element = "double"

    # Signs are moved outward, where sums absorb them, so that a * b and -a * b are one operation.

    def __add__(self, other: Number) -> Number:
        if _is_negation(self) and not _is_negation(other):
            return other - -self
        if _is_negation(other):
            return self - -other
        return self if other == 0 else _commuting("fadd", self, other)

    def __sub__(self, other: Number) -> Number:
        if _is_negation(other):
            return self + -other
        return self if other == 0 else _record(Value, "fsub {double} {0}, {1}", self, other)

    def __rsub__(self, other: Number) -> Number:
        return -self if other == 0 else _record(Value, "fsub {double} {0}, {1}", other, self)

    def __mul__(self, other: Number) -> Number:
        if not isinstance(other, Value) and other in (0, 1, -1):
            return 0.0 if other == 0 else self if other == 1 else -self
        if _is_negation(self):
            return -(-self * other)
        return -(self * -other) if _is_negation(other) else _commuting("fmul", self, other)

    __radd__ = __add__
    __rmul__ = __mul__

    def __truediv__(self, other: Number) -> Number:
        return _record(Value, "fdiv {double} {0}, {1}", self, other)

    def __rtruediv__(self, other: Number) -> Number:
        return _record(Value, "fdiv {double} {0}, {1}", other, self)

    def __neg__(self) -> Value:
        if _is_negation(self) and isinstance(original := self.operands[0], Value):
            return original
        return _record(Value, _NEGATION, self)

    def __abs__(self) -> Number:  # with Value here, a type checker would take abs(Number) for an object
        return _record(Value, "call {double} @llvm.fabs.{suffix}({double} {0})", self)

    def __lt__(self, other: Number) -> Mask:
        return _record(Mask, "fcmp olt {double} {0}, {1}", self, other)

    def __le__(self, other: Number) -> Mask:
        return _record(Mask, "fcmp ole {double} {0}, {1}", self, other)

    def __gt__(self, other: Number) -> Mask:
        return _record(Mask, "fcmp ogt {double} {0}, {1}", self, other)

    def __ge__(self, other: Number) -> Mask:
        return _record(Mask, "fcmp oge {double} {0}, {1}", self, other)


Number: TypeAlias = float | Value
Truth: TypeAlias = bool | Mask

_NEGATION = "fneg {double} {0}"
_SELECTION = "select {i1} {0}, {double} {1}, {double} {2}"


def _is_negation(x: Number) -> bool:
    return isinstance(x, Value) and x.template == _NEGATION


def _commuting(instruction: str, a: Value, b: Number) -> Value:
    operands = (b, a) if isinstance(b, Value) and b.number < a.number else (a, b)
    return _record(Value, instruction + " {double} {0}, {1}", *operands)


def where(condition: Truth, if_true: Number, if_false: Number) -> Number:
    if not isinstance(condition, Mask):
        return if_true if condition else if_false
    if if_true == if_false:
        return if_true
    if isinstance(if_true, Value) and if_true.template == _SELECTION:
        inner, chosen, fallback = cast(tuple[Mask, Number, Number], if_true.operands)
        if fallback is if_false:
            return where(condition & inner, chosen, if_false)
    return _record(Value, _SELECTION, condition, if_true, if_false)


def negate(condition: Truth) -> Truth:
    return (
        _record(Mask, "xor {i1} {0}, {1}", condition, True) if isinstance(condition, Mask) else not condition
    )


def equal(a: Number, b: Number) -> Truth:
    if isinstance(a, Value) or isinstance(b, Value):
        return _record(Mask, "fcmp oeq {double} {0}, {1}", a, b)
    return a == b


def any_of(conditions: Iterable[Truth]) -> Truth:
    result: Truth = False
    for condition in conditions:
        result = result | condition
    return result


def all_of(conditions: Iterable[Truth]) -> Truth:
    result: Truth = True
    for condition in conditions:
        result = result & condition
    return result


def flag(condition: Truth) -> Number:
    """A truth as it is stored among numbers: 1 or 0."""
    return where(condition, 1.0, 0.0)


def is_finite(x: Number) -> Truth:
    return abs(x) < math.inf


def minimum(a: Number, b: Number) -> Number:
    """The smaller, or `a` if either is NaN."""
    return where(b < a, b, a)


def maximum(a: Number, b: Number) -> Number:
    """The larger, or `a` if either is NaN."""
    return where(b > a, b, a)


def clamp(x: Number, low: Number, high: Number) -> Number:
    return minimum(maximum(x, low), high)


def total(terms: Iterable[Number]) -> Number:
    """Add from left to right. The built-in sum compensates for rounding on floats, and so differs."""
    zero: Number = 0.0
    return functools.reduce(operator.add, terms, zero)


def multiply_add(a: Number, b: Number, c: Number) -> Number:
    """a * b + c, rounded once."""
    if not (isinstance(a, Value) or isinstance(b, Value) or isinstance(c, Value)):
        return _fused(float(a), float(b), float(c))
    if c == 0 or a in (0, 1, -1) or b in (0, 1, -1):
        return a * b + c
    return _record(
        Value, "call {double} @llvm.fma.{suffix}({double} {0}, {double} {1}, {double} {2})", a, b, c
    )


def _fused(a: float, b: float, c: float) -> float:
    """Python has `math.fma` only from 3.13. The quotient of two integers is rounded correctly."""
    if not (a and b and c and math.isfinite(a) and math.isfinite(b)):
        return a * b + c
    if not math.isfinite(c):
        return c
    a_top, a_bottom = a.as_integer_ratio()
    b_top, b_bottom = b.as_integer_ratio()
    c_top, c_bottom = c.as_integer_ratio()
    top = a_top * b_top * c_bottom + c_top * a_bottom * b_bottom
    try:
        return top / (a_bottom * b_bottom * c_bottom)
    except OverflowError:
        return math.inf if top > 0 else -math.inf


def dot(first: Iterable[Number], second: Iterable[Number], start: Number = 0.0) -> Number:
    """`start`, plus the products from left to right."""
    for a, b in zip(first, second, strict=True):
        start = multiply_add(a, b, start)
    return start


def divide(a: Number, b: Number) -> Number:
    """a / b, where b may be zero: Python would raise, and the processor gives infinity or NaN."""
    if isinstance(a, Value) or isinstance(b, Value) or b != 0:
        return a / b
    return a * math.copysign(math.inf, b)


def sqrt(x: Number) -> Number:
    if isinstance(x, Value):
        return _record(Value, "call {double} @llvm.sqrt.{suffix}({double} {0})", x)
    return math.sqrt(x) if x >= 0 else math.nan


def tidy_zero(x: Number) -> Number:
    """Turn -0 into 0: the sign of zero is the one thing that folding constants does not keep."""
    return _record(Value, "fadd {double} {0}, {1}", x, 0.0) if isinstance(x, Value) else x + 0.0


# A double is a sign bit, 11 bits of exponent (biased by 1023) and 52 of fraction. Adding 2**52 to a small
# whole number puts that number in the lowest bits.
_SHIFT = 2.0**52
_BIAS = 1023.0


def _bitwise(instruction: str, a: Number, b: Number) -> Value:
    """An integer instruction on the bits of two doubles."""
    anchor = a if isinstance(a, Value) else b
    assert isinstance(anchor, Value)
    program = anchor.scope.program
    bits = [program.add(Node, "bitcast {double} {0} to {i64}", x) for x in (a, b)]
    return _record(
        Value, "bitcast {i64} {0} to {double}", _record(Node, instruction + " {i64} {0}, {1}", *bits)
    )


def _with_bits(pattern: int) -> float:
    """The subnormal double whose bits are this integer."""
    return math.ldexp(pattern, -1074)


def power_of_two(exponent: Number) -> Number:
    """2**exponent, for a whole number from -1022 to 1023."""
    if isinstance(exponent, Value):
        return _bitwise("shl", exponent + (_SHIFT + _BIAS), _with_bits(52))
    return math.ldexp(1.0, int(exponent)) if math.isfinite(exponent) else math.nan


def split_binary(x: Number) -> tuple[Number, Number]:
    """(m, e) with x = m * 2**e and 1 <= m < 2, for a positive normal x."""
    if isinstance(x, Value):
        mantissa = _bitwise("or", _bitwise("and", x, _with_bits(2**52 - 1)), 1.0)
        return mantissa, _bitwise("or", _bitwise("lshr", x, _with_bits(52)), _SHIFT) - (_SHIFT + _BIAS)
    half, exponent = math.frexp(x)
    return 2 * half, exponent - 1.0
