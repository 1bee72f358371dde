"""The elementary functions, for compiled Python to call on floats.

They are those of the tracer, so both front ends and plain Python give the same bits. None raises: outside
its domain a function gives NaN.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias, cast

from sandbox.kernel import arithmetic, elementary
from sandbox.kernel.arithmetic import Number, tidy_zero


class Traced:
    """A function of floats whose machine code comes from tracing it, and not from its source."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function

    def __call__(self, *arguments: Number) -> Any:
        result = self.function(*arguments)
        return tuple(map(tidy_zero, result)) if isinstance(result, tuple) else tidy_zero(result)


_Unary: TypeAlias = Callable[[float], float]
_Binary: TypeAlias = Callable[[float, float], float]

sqrt: _Unary = Traced(arithmetic.sqrt)
floor: _Unary = Traced(elementary.floor)
exp: _Unary = Traced(elementary.exp)
log: _Unary = Traced(elementary.log)
asin: _Unary = Traced(elementary.asin)
acos: _Unary = Traced(elementary.acos)
atan2: _Binary = Traced(elementary.atan2)
power: _Binary = Traced(elementary.power)
divide: _Binary = Traced(arithmetic.divide)
sine_and_cosine: Callable[[float], tuple[float, float]] = Traced(elementary.sine_and_cosine)


def sin(angle: float) -> float:
    return sine_and_cosine(angle)[0]


def cos(angle: float) -> float:
    return sine_and_cosine(angle)[1]


def hypot(x: float, y: float) -> float:
    """The length of (x, y), with no care for overflow."""
    return sqrt(x * x + y * y)


def clamp(x: float, low: float, high: float) -> float:
    return min(max(x, low), high)


total = cast(Callable[[Iterable[float]], float], arithmetic.total)
