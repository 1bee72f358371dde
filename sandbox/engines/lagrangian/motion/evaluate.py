"""Evaluating SymPy expressions with the kernel's arithmetic, on floats or on traced values."""

import functools
import math
import operator
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import sympy

from sandbox.engines.lagrangian.declaration.symbols import Condition, Expr
from sandbox.errors import InputError
from sandbox.kernel import elementary
from sandbox.kernel.arithmetic import (
    Number,
    Truth,
    all_of,
    any_of,
    divide,
    equal,
    flag,
    maximum,
    minimum,
    negate,
    sqrt,
    total,
    where,
)
from sandbox.kernel.control import choose


def _sign(x: Number) -> Number:
    return flag(x > 0) - flag(x < 0)


def _asinh(x: Number) -> Number:
    # Near zero the logarithm loses digits, which a Newton step brings back.
    rough = _sign(x) * elementary.log(abs(x) + sqrt(x * x + 1))
    return rough - divide(elementary.sinh(rough) - x, elementary.cosh(rough))


_OPERATIONS: dict[object, Callable[..., Number | Truth]] = {
    sympy.Add: lambda *terms: total(terms),
    sympy.Mul: lambda *factors: functools.reduce(operator.mul, factors),
    sympy.sin: lambda x: elementary.sine_and_cosine(x)[0],
    sympy.cos: lambda x: elementary.sine_and_cosine(x)[1],
    sympy.tan: lambda x: divide(*elementary.sine_and_cosine(x)),
    sympy.cot: lambda x: divide(*reversed(elementary.sine_and_cosine(x))),
    sympy.sec: lambda x: divide(1.0, elementary.sine_and_cosine(x)[1]),
    sympy.csc: lambda x: divide(1.0, elementary.sine_and_cosine(x)[0]),
    sympy.asin: elementary.asin,
    sympy.acos: elementary.acos,
    sympy.atan: lambda x: elementary.atan2(x, 1.0),
    sympy.acot: lambda x: elementary.atan2(divide(1.0, x), 1.0),
    sympy.atan2: elementary.atan2,
    sympy.sinh: elementary.sinh,
    sympy.cosh: elementary.cosh,
    sympy.tanh: elementary.tanh,
    sympy.coth: lambda x: divide(1.0, elementary.tanh(x)),
    sympy.sech: lambda x: divide(1.0, elementary.cosh(x)),
    sympy.csch: lambda x: divide(1.0, elementary.sinh(x)),
    sympy.asinh: _asinh,
    sympy.acosh: lambda x: where(x >= 1, _asinh(sqrt((x - 1) * (x + 1))), math.nan),
    sympy.atanh: lambda x: _asinh(divide(x, sqrt((1 - x) * (1 + x)))),
    sympy.exp: elementary.exp,
    sympy.log: elementary.log,
    sympy.Abs: abs,
    sympy.sign: _sign,
    sympy.Heaviside: lambda x, at_zero: where(equal(x, 0.0), at_zero, flag(x > 0)),
    sympy.floor: elementary.floor,
    sympy.ceiling: lambda x: -elementary.floor(-x),
    sympy.Mod: lambda x, period: x - period * elementary.floor(divide(x, period)),
    sympy.Max: lambda *values: functools.reduce(maximum, values),
    sympy.Min: lambda *values: functools.reduce(minimum, values),
    sympy.StrictLessThan: operator.lt,
    sympy.LessThan: operator.le,
    sympy.StrictGreaterThan: operator.gt,
    sympy.GreaterThan: operator.ge,
    sympy.Equality: equal,
    sympy.Unequality: lambda a, b: negate(equal(a, b)),
    sympy.And: lambda *conditions: all_of(conditions),
    sympy.Or: lambda *conditions: any_of(conditions),
    sympy.Not: negate,
    sympy.ITE: choose,
}
_STRUCTURES = (sympy.Pow, sympy.Piecewise, sympy.functions.elementary.piecewise.ExprCondPair)


def check_operation(expression: Expr) -> None:
    """Refuse an expression whose outermost operation the kernel cannot do."""
    if expression in (sympy.I, sympy.zoo, sympy.nan):
        raise InputError(f"this expression comes to {expression}, which is not a real number")
    if expression.args and expression.func not in _OPERATIONS and not isinstance(expression, _STRUCTURES):
        raise InputError(
            f"the function {expression.func.__name__} is not supported: use arithmetic, trigonometric and "
            "hyperbolic functions, exp, log, sqrt, Abs, sign, Min, Max, floor, Mod or Piecewise"
        )


class Evaluator:
    """A function from expressions to their values, which works out each subexpression once.

    A symbol that is not among `values` is asked of `missing`.
    """

    def __init__(self, values: Mapping[str, Number], missing: Callable[[str], Number] | None = None) -> None:
        self._values = values
        self._missing = missing or values.__getitem__
        self._known: dict[Expr, Any] = {}

    def __call__(self, expression: Expr) -> Number:
        result: Number = self._evaluate(expression)
        return result

    def floats(self, expressions: Iterable[Expr]) -> list[float]:
        """The values of some expressions, where nothing is traced."""
        return [float(self._evaluate(each)) for each in expressions]

    def holds(self, condition: Condition) -> Truth:
        result: Truth = self._evaluate(condition)
        return result

    def given(self, values: Mapping[str, Number]) -> "Evaluator":
        """An evaluator that knows some more symbols, and reuses all that does not depend on them."""
        return _Extension(self, values)

    def _evaluate(self, expression: Expr) -> Any:
        result = self._known.get(expression)
        if result is None:
            result = self._known[expression] = self._compute(expression)
        return result

    def _compute(self, expression: Expr) -> Number | Truth:
        if expression.is_Symbol:
            name = expression.name
            return self._values[name] if name in self._values else self._missing(name)
        if not expression.args:
            return bool(expression) if expression.is_Boolean else float(expression)
        if expression.is_Pow:
            return self._power(*expression.args)
        if expression.is_Piecewise:
            return self._pieces(*expression.args)
        return _OPERATIONS[expression.func](*map(self._evaluate, expression.args))

    def _pieces(self, *pieces: Expr) -> Number:
        if not pieces:
            return math.nan
        value, condition = pieces[0].args
        applies = self.holds(condition)
        if isinstance(applies, bool):
            return self(value) if applies else self._pieces(*pieces[1:])
        return where(applies, self(value), self._pieces(*pieces[1:]))

    def _power(self, base: Expr, exponent: Expr) -> Number:
        x = self(base)
        if not (exponent.is_Number and (2 * float(exponent)).is_integer() and abs(exponent) <= 32):
            return elementary.power(x, self(exponent))
        halves = int(2 * float(exponent))
        root, count = (sqrt(x), halves) if halves % 2 else (x, halves // 2)
        return _whole_power(divide(1.0, root), -count) if count < 0 else _whole_power(root, count)


class _Extension(Evaluator):
    def __init__(self, base: Evaluator, values: Mapping[str, Number]) -> None:
        super().__init__(values)
        self._base = base

    def _compute(self, expression: Expr) -> Number | Truth:
        if names_in(expression).isdisjoint(self._values):
            return self._base(expression)
        return super()._compute(expression)


@functools.lru_cache(maxsize=50_000)
def names_in(expression: Expr) -> frozenset[str]:
    return (
        frozenset([expression.name])
        if expression.is_Symbol
        else frozenset().union(*map(names_in, expression.args))
    )


def _whole_power(x: Number, count: int) -> Number:
    if count < 2:
        return x if count else 1.0
    half = _whole_power(x, count // 2)
    return half * half * x if count % 2 else half * half
