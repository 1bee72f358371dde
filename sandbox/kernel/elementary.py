"""Elementary functions from plain arithmetic.

The C library's own neither vectorise nor agree between machines. Each of these reduces its argument to a
short interval and sums a Taylor series there, to within a few units in the last place.
"""

import itertools
import math
from collections.abc import Sequence
from fractions import Fraction

from sandbox.kernel.arithmetic import (
    Number,
    clamp,
    divide,
    dot,
    equal,
    flag,
    maximum,
    minimum,
    multiply_add,
    power_of_two,
    split_binary,
    sqrt,
    where,
)


def _pieces(digits: str, count: int) -> list[float]:
    """A constant as a sum of ever smaller floats."""
    rest, pieces = Fraction(digits), []
    for _ in range(count):
        pieces.append(float(rest))
        rest -= Fraction(pieces[-1])
    return pieces


_QUARTER_TURN = _pieces("1.57079632679489661923132169163975144209858469968755", 3)
_LOG_TWO = _pieces("0.69314718055994530941723212145817656807550013436026", 2)

_SINE = [(-1) ** n / math.factorial(2 * n + 1) for n in range(1, 8)]
_COSINE = [(-1) ** n / math.factorial(2 * n) for n in range(1, 9)]
_EXPONENTIAL = [1 / math.factorial(n) for n in range(1, 14)]
_AREA_TANGENT = [1 / (2 * n + 1) for n in range(1, 11)]
_ARC_TANGENT = [(-1) ** n / (2 * n + 1) for n in range(1, 20)]

_ROUNDER = 1.5 * 2.0**52  # a sum of this size has no bits left for a fraction


def _nearest_whole(x: Number, factor: float = 1.0) -> Number:
    return multiply_add(x, factor, _ROUNDER) - _ROUNDER


def _polynomial(coefficients: Sequence[Number], x: Number) -> Number:
    """By Estrin's scheme, whose operations do not wait for each other as Horner's do."""
    if len(coefficients) == 1:
        return coefficients[0]
    pairs = itertools.zip_longest(coefficients[::2], coefficients[1::2])
    return _polynomial([low if high is None else multiply_add(high, x, low) for low, high in pairs], x * x)


def _remainder(x: Number, multiple: Number, pieces: Sequence[float]) -> Number:
    for piece in pieces:
        x = multiply_add(multiple, -piece, x)
    return x


def floor(x: Number) -> Number:
    shift = where(x < 0, -(2.0**52), 2.0**52)
    nearest = (x + shift) - shift
    return where(abs(x) < 2.0**52, nearest - flag(nearest > x), x)


def sine_and_cosine(x: Number) -> tuple[Number, Number]:
    """NaN past 1e14, where one float is already a degree from the next."""
    quarters = _nearest_whole(x, 2 / math.pi)
    angle = _remainder(x, quarters, _QUARTER_TURN)
    square = angle * angle
    sine = multiply_add(angle * square, _polynomial(_SINE, square), angle)
    cosine = multiply_add(square, _polynomial(_COSINE, square), 1.0)
    # With k quarter turns from -2 to 2: cos(k π/2) = 1 - |k|, and sin(k π/2) = k (2 - |k|).
    k = multiply_add(_nearest_whole(quarters, 0.25), -4.0, quarters)
    along = where(abs(x) < 1e14, 1 - abs(k), math.nan)  # so late, as the series need not wait for it
    across = multiply_add(k, along, k)
    return dot((sine, cosine), (along, across)), dot((cosine, -sine), (along, across))


def exp(x: Number) -> Number:
    x = clamp(x, -750.0, 710.0)
    doublings = _nearest_whole(x, 1 / math.log(2))
    rest = _remainder(x, doublings, _LOG_TWO)
    half = _nearest_whole(doublings, 0.5)  # in two factors, as the whole may overflow or underflow
    return (1 + rest * _polynomial(_EXPONENTIAL, rest)) * power_of_two(half) * power_of_two(doublings - half)


def log(x: Number) -> Number:
    subnormal = x < 2.0**-1000
    mantissa, exponent = split_binary(where(subnormal, x * 2.0**100, x))
    high = mantissa > math.sqrt(2)
    mantissa = where(high, mantissa * 0.5, mantissa)
    exponent = exponent + flag(high) - 100 * flag(subnormal)
    ratio = divide(mantissa - 1, mantissa + 1)  # log m = 2 artanh((m - 1) / (m + 1))
    square = ratio * ratio
    series = 2 * (ratio + ratio * square * _polynomial(_AREA_TANGENT, square))
    result = dot((exponent, exponent), _LOG_TWO[::-1], series)
    return where(x > 0, where(x < math.inf, result, x), where(equal(x, 0.0), -math.inf, math.nan))


def power(base: Number, exponent: Number) -> Number:
    """A negative base takes only whole exponents."""
    size = exp(exponent * log(abs(base)))
    odd = exponent - 2 * floor(exponent * 0.5)
    sign = where(equal(odd, 0.0), 1.0, where(equal(odd, 1.0), -1.0, math.nan))
    return where(equal(exponent, 0.0) | equal(base, 1.0), 1.0, where(base < 0, sign * size, size))


def atan2(y: Number, x: Number) -> Number:
    shorter, longer = minimum(abs(y), abs(x)), maximum(abs(x), abs(y))
    ratio = where(equal(shorter, longer), 1.0, divide(shorter, longer))
    diagonal = ratio > math.sqrt(2) - 1  # past π/8, measure from the diagonal instead
    tangent = where(diagonal, divide(ratio - 1, ratio + 1), ratio)
    square = tangent * tangent
    angle = tangent + tangent * square * _polynomial(_ARC_TANGENT, square) + where(diagonal, math.pi / 4, 0.0)
    angle = where(equal(abs(x) + abs(y), 0.0), 0.0, angle)
    angle = where(abs(y) > abs(x), math.pi / 2 - angle, angle)
    angle = where(x < 0, math.pi - angle, angle)
    return where(y < 0, -angle, angle)


def asin(x: Number) -> Number:
    return atan2(x, sqrt((1 - x) * (1 + x)))


def acos(x: Number) -> Number:
    return atan2(sqrt((1 - x) * (1 + x)), x)


def _half_exp(x: Number) -> Number:
    """exp(|x|) / 2, which is still finite a little after exp(|x|) has overflowed."""
    is_large = abs(x) > 700
    return exp(abs(x) - flag(is_large)) * where(is_large, math.e / 2, 0.5)


def sinh(x: Number) -> Number:
    size = _half_exp(x) - divide(0.25, _half_exp(x))
    # Near zero the two exponentials cancel; there, sinh x = -i sin(ix).
    return where(abs(x) < 0.75, x - x * x * x * _polynomial(_SINE, -x * x), where(x < 0, -size, size))


def cosh(x: Number) -> Number:
    return _half_exp(x) + divide(0.25, _half_exp(x))


def tanh(x: Number) -> Number:
    x = clamp(x, -20.0, 20.0)
    return sinh(x) / cosh(x)
