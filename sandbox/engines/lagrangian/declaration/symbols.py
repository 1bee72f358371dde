"""SymPy as the declaration uses it: symbols, plane vectors and derivatives."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import sympy

from sandbox.engines.lagrangian.declaration.time_symbol import TIME
from sandbox.errors import InputError

Expr: TypeAlias = Any  # a SymPy expression, or a Python number
Condition: TypeAlias = Any  # a SymPy Boolean, or a Python bool


@functools.cache
def symbol(name: str) -> Expr:
    return TIME if name == TIME.name else sympy.Symbol(name, real=True)


def when(condition: Condition, value: Expr, otherwise: Expr = 0) -> Expr:
    """`value` while the condition holds, and `otherwise` when it does not."""
    if condition is False:
        raise InputError("this condition is never true: == compares formulas, so write sympy.Eq(a, b)")
    if condition is True or condition is sympy.true:
        return sympy.sympify(value, strict=True)
    return sympy.Piecewise((value, condition), (otherwise, True), evaluate=False)


@dataclass(frozen=True)
class Vector:
    """A point or a direction in the plane, with y up."""

    x: Expr
    y: Expr

    @staticmethod
    def hanging(angle: Expr) -> Vector:
        """The unit vector at `angle`, counter-clockwise from straight down."""
        return Vector(sympy.sin(angle), -sympy.cos(angle))

    def __iter__(self) -> Iterator[Expr]:
        return iter((self.x, self.y))

    def __add__(self, other: PointLike) -> Vector:
        x, y = other
        return Vector(self.x + x, self.y + y)

    def __sub__(self, other: PointLike) -> Vector:
        x, y = other
        return Vector(self.x - x, self.y - y)

    __radd__ = __add__

    def __rsub__(self, other: PointLike) -> Vector:
        return -self + other

    def __neg__(self) -> Vector:
        return Vector(-self.x, -self.y)

    def __mul__(self, factor: Expr) -> Vector:
        return Vector(self.x * factor, self.y * factor)

    __rmul__ = __mul__

    def __truediv__(self, divisor: Expr) -> Vector:
        return Vector(self.x / divisor, self.y / divisor)

    def dot(self, other: PointLike) -> Expr:
        x, y = other
        return self.x * x + self.y * y

    def cross(self, other: PointLike) -> Expr:
        x, y = other
        return self.x * y - self.y * x

    def rotated(self, angle: Expr) -> Vector:
        cosine, sine = sympy.cos(angle), sympy.sin(angle)
        return Vector(self.x * cosine - self.y * sine, self.x * sine + self.y * cosine)

    @property
    def length(self) -> Expr:
        return sympy.sqrt(self.dot(self))


PointLike: TypeAlias = Vector | tuple[Expr, Expr]


class Derivative:
    """The rate of change of any expression, given the rates of its symbols.

    SymPy's own `diff` takes Abs and Max through the complex plane, leaves steps unevaluated, and does a
    shared subexpression over again each time that it meets it. This applies the chain rule once to each.
    """

    def __init__(self, rates: Mapping[Expr, Expr]) -> None:
        self._known = {variable: sympy.sympify(rate) for variable, rate in rates.items()}

    def __call__(self, expression: Expr) -> Expr:
        expression = sympy.sympify(expression, strict=True)
        if expression not in self._known:
            self._known[expression] = self._derive(expression)
        return self._known[expression]

    def _derive(self, expression: Expr) -> Expr:
        parts = expression.args
        if isinstance(expression, sympy.Piecewise):
            pieces = [(self(value), condition) for value, condition in parts]
            if all(rate == 0 for rate, _ in pieces):
                return sympy.S.Zero
            return sympy.Piecewise(*pieces, evaluate=False)
        rates = [(index, self(part)) for index, part in enumerate(parts)]
        return sympy.Add(
            *(partial_derivative(expression, index) * rate for index, rate in rates if rate != 0)
        )


def partial_derivative(expression: Expr, index: int) -> Expr:
    """The derivative of an operation by one of its arguments."""
    parts = expression.args
    match expression:
        case sympy.Add():
            return sympy.S.One
        case sympy.Mul():
            return sympy.Mul(*parts[:index], *parts[index + 1 :])
        case sympy.Pow():
            base, exponent = parts
            return expression * sympy.log(base) if index else exponent * base ** (exponent - 1)
        case sympy.Max() | sympy.Min():
            # Where several arguments tie, only the first of them counts.
            *earlier, this = (sympy.Eq(part, expression, evaluate=False) for part in parts[: index + 1])
            return sympy.Piecewise(*((0, tie) for tie in earlier), (1, this), (0, True), evaluate=False)
        case sympy.Mod():
            return -sympy.floor(parts[0] / parts[1]) if index else sympy.S.One
        case sympy.sign() | sympy.floor() | sympy.ceiling() | sympy.Heaviside():
            return sympy.S.Zero
    return expression.fdiff(index + 1)
