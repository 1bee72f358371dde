"""Constants, conversions and operators, with the meaning that Python gives them."""

import ast
import enum
import functools
from collections.abc import Iterable
from typing import Any

from sandbox.kernel.assembly import float_literal
from sandbox.kernel.layout import BOOL, FLOAT, INT, NOTHING, ArrayType, ScalarType, TupleType, Type
from sandbox.kernel.memory import type_of
from sandbox.kernel.translate.code import Code, Typed, UnsupportedError, tuple_of

_ARITHMETIC: dict[type, str] = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul"}
_BITWISE: dict[type, str] = {ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor"}
_SHIFTS: dict[type, str] = {ast.LShift: "shl", ast.RShift: "ashr"}
# For ints and for floats. NaN is unequal to everything, and in no other relation.
_RELATIONS: dict[type, tuple[str, str]] = {
    ast.Lt: ("slt", "olt"),
    ast.LtE: ("sle", "ole"),
    ast.Gt: ("sgt", "ogt"),
    ast.GtE: ("sge", "oge"),
    ast.Eq: ("eq", "oeq"),
    ast.NotEq: ("ne", "une"),
}
_INT_LIMIT = 2**63


def constant(value: Any) -> Typed:
    if value is None:
        return Typed(NOTHING, ())
    if isinstance(value, bool):
        return Typed(BOOL, (str(value).lower(),))
    if isinstance(value, int) and -_INT_LIMIT <= value < _INT_LIMIT:
        return Typed(type_of(type(value)) if isinstance(value, enum.Enum) else INT, (str(int(value)),))
    if isinstance(value, float):
        return Typed(FLOAT, (float_literal(value),))
    if type(value) is tuple:
        return tuple_of([constant(item) for item in value])
    if isinstance(value, tuple):
        kinds = type_of(type(value))
        assert isinstance(kinds, TupleType)
        pairs = zip(kinds.items, value, strict=True)
        return tuple_of([constant(float(x) if kind == FLOAT else x) for kind, x in pairs], kinds.python)
    raise UnsupportedError(f"{value!r:.60} is not a 64-bit number or a tuple of them")


def common_type(a: Type, b: Type) -> Type:
    """The narrowest type that holds both."""
    if a == b:
        return a
    if isinstance(a, ScalarType) and isinstance(b, ScalarType):
        return FLOAT if FLOAT in (a, b) else INT
    if isinstance(a, TupleType) and isinstance(b, TupleType) and len(a.items) == len(b.items):
        return TupleType(tuple(map(common_type, a.items, b.items)))
    raise UnsupportedError(f"{a} and {b} have no common type")


def convert(code: Code, value: Typed, kind: Type) -> Typed:
    """Widen a value: a bool or an enum to an int, an int to a float, and a tuple item by item."""
    if value.type == kind:
        return value
    if isinstance(value.type, ScalarType) and value.type != FLOAT and kind in (INT, FLOAT):
        whole = code.emit(f"zext i1 {value.leaf} to i64") if value.type == BOOL else value.leaf
        if kind == INT:
            return Typed(INT, (whole,))
        if not whole.startswith("%"):
            return constant(float(whole))
        return Typed(FLOAT, (code.emit(f"sitofp i64 {whole} to double"),))
    is_plain_tuple = isinstance(kind, TupleType) and kind.python is tuple
    if is_plain_tuple and isinstance(value.type, TupleType) and isinstance(kind, TupleType):
        items = value.items()
        if len(items) == len(kind.items):
            return tuple_of([convert(code, *pair) for pair in zip(items, kind.items, strict=True)])
    hint = ": if that is a variable, start it as 0.0 and not 0" if (value.type, kind) == (FLOAT, INT) else ""
    raise UnsupportedError(f"found {value.type} where {kind} is needed{hint}")


def truth(code: Code, value: Typed) -> str:
    if not isinstance(value.type, ScalarType):
        raise UnsupportedError(f"{value.type} cannot be a condition")
    return value.leaf if value.type == BOOL else compare(code, ast.NotEq, value, constant(0))


def select(code: Code, condition: str, if_true: Typed, if_false: Typed) -> Typed:
    kind = common_type(if_true.type, if_false.type)
    pairs = zip(*(convert(code, each, kind).operands() for each in (if_true, if_false)), strict=True)
    return Typed(kind, tuple(code.emit(f"select i1 {condition}, {a}, {b}") for a, b in pairs))


def combine(code: Code, instruction: str, conditions: Iterable[str]) -> str:
    """The `and` or the `or` of conditions that are already worked out."""
    neutral = "true" if instruction == "and" else "false"
    return functools.reduce(lambda a, b: code.emit(f"{instruction} i1 {a}, {b}"), conditions, neutral)


def invert(code: Code, condition: str) -> str:
    return code.emit(f"xor i1 {condition}, true")


def compare(code: Code, relation: type, a: Typed, b: Typed) -> str:
    kind = common_type(a.type, b.type)
    if relation in (ast.Is, ast.IsNot):
        if a.type != b.type or not isinstance(kind, ScalarType) or kind in (INT, FLOAT):
            raise UnsupportedError("`is` compares members of one enum: use == for anything else")
        relation = ast.Eq if relation is ast.Is else ast.NotEq
    if isinstance(kind, ScalarType):
        _, x, y = _numbers(code, a, b)
        for_ints, for_floats = _RELATIONS[relation]
        return code.emit(
            f"fcmp {for_floats} double {x}, {y}" if kind == FLOAT else f"icmp {for_ints} i64 {x}, {y}"
        )
    if relation is ast.NotEq:
        return invert(code, compare(code, ast.Eq, a, b))
    if relation is not ast.Eq or isinstance(kind, ArrayType):
        raise UnsupportedError(f"{kind} cannot be compared in this way")
    if isinstance(kind, TupleType):
        pairs = zip(a.items(), b.items(), strict=True)
        return combine(code, "and", [compare(code, ast.Eq, *pair) for pair in pairs])
    return code.emit(f"icmp eq ptr {a.leaf}, {b.leaf}")


def negate(code: Code, value: Typed) -> Typed:
    if value.type == FLOAT:
        return Typed(FLOAT, (code.emit(f"fneg double {value.leaf}"),))
    if value.type == INT and value.is_constant:
        return constant(-int(value.leaf))
    return arithmetic(code, ast.Sub, constant(0), value)


def arithmetic(code: Code, operator: type, a: Typed, b: Typed) -> Typed:
    if operator in _BITWISE and a.type == b.type == BOOL:
        return Typed(BOOL, (code.emit(f"{_BITWISE[operator]} i1 {a.leaf}, {b.leaf}"),))
    kind, x, y = _numbers(code, convert(code, a, FLOAT) if operator is ast.Div else a, b)
    if operator in (ast.Div, ast.FloorDiv, ast.Mod):
        code.check(truth(code, b), ZeroDivisionError, "division by zero")
    return Typed(kind, ((_of_floats if kind == FLOAT else _of_ints)(code, operator, x, y),))


def truncate(code: Code, x: str) -> Typed:
    code.check(code.emit(f"fcmp ord double {x}, {x}"), ValueError, "cannot convert NaN to an integer")
    size = code.emit(f"call double @llvm.fabs.f64(double {x})")
    fits = code.emit(f"fcmp olt double {size}, {float_literal(_INT_LIMIT)}")
    code.check(fits, OverflowError, "the float is too large for an integer")
    return Typed(INT, (code.emit(f"fptosi double {x} to i64"),))


def _numbers(code: Code, a: Typed, b: Typed) -> tuple[Type, str, str]:
    kind = FLOAT if FLOAT in (a.type, b.type) else INT
    return kind, convert(code, a, kind).leaf, convert(code, b, kind).leaf


def _of_floats(code: Code, operator: type, x: str, y: str) -> str:
    if operator in _ARITHMETIC or operator is ast.Div:
        return code.emit(f"f{_ARITHMETIC.get(operator, 'div')} double {x}, {y}")
    if operator is not ast.Mod:
        raise UnsupportedError("floats take + - * / and %: for the rest there are floor() and power()")
    # LLVM's remainder has the sign of x, and Python's has that of y.
    rest = code.emit(f"frem double {x}, {y}")
    signed = code.emit(f"call double @llvm.copysign.f64(double {rest}, double {y})")
    is_wrong = code.emit(f"fcmp one double {signed}, {rest}")
    return code.emit(f"select i1 {is_wrong}, double {code.emit(f'fadd double {rest}, {y}')}, double {signed}")


def _of_ints(code: Code, operator: type, x: str, y: str) -> str:
    if operator in _SHIFTS:
        code.check(code.emit(f"icmp ult i64 {y}, 64"), ValueError, "a shift must be from 0 to 63")
    if instruction := (_ARITHMETIC | _BITWISE | _SHIFTS).get(operator):
        return code.emit(f"{instruction} i64 {x}, {y}")
    if operator not in (ast.FloorDiv, ast.Mod):
        raise UnsupportedError("ints take neither ** nor @: write x * x")
    # The processor traps on the one quotient that does not fit, the least int over -1.
    fits = [code.emit(f"icmp ne i64 {x}, {-_INT_LIMIT}"), code.emit(f"icmp ne i64 {y}, -1")]
    code.check(combine(code, "or", fits), OverflowError, "the quotient is too large for an integer")
    # It also rounds towards zero, where Python rounds down.
    rest = code.emit(f"srem i64 {x}, {y}")
    signs_differ = code.emit(f"icmp slt i64 {code.emit(f'xor i64 {rest}, {y}')}, 0")
    rounded_up = combine(code, "and", [signs_differ, code.emit(f"icmp ne i64 {rest}, 0")])
    if operator is ast.Mod:
        return code.emit(f"add i64 {rest}, {code.emit(f'select i1 {rounded_up}, i64 {y}, i64 0')}")
    quotient = code.emit(f"sdiv i64 {x}, {y}")
    return code.emit(f"sub i64 {quotient}, {code.emit(f'zext i1 {rounded_up} to i64')}")
