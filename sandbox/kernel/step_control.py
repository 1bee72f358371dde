"""Step-size control for an embedded Runge-Kutta pair of orders 5 and 4.

The two solutions share their slopes k, so their difference is h Σ e k, with the method's error weights e.
It estimates the local error of the fourth-order one, which is C h⁵ for some C that changes slowly along the
path. Let r be that estimate over the error that is allowed, in the worst component. A step is accepted if
r ≤ 1. Either way, the step that would have given r = 1 is h r^(-1/5), since r grows as h⁵. The next try is
0.9 of that, which aims at r = 0.59, so that a rising C seldom costs a rejection. The fifth-order solution is
the one that is kept, so the true error is well under the estimate.
"""

import functools
import math
from collections.abc import Collection

from sandbox.kernel.arithmetic import (
    Number,
    clamp,
    divide,
    dot,
    is_finite,
    maximum,
    minimum,
    multiply_add,
    split_binary,
    total,
    where,
)
from sandbox.kernel.steppers import Method, Numbers

HOPELESS = 1e9  # the error ratio of a step that ends on numbers that are of no use

# An oscillation is followed to 1e-10 in some 25 steps to the radian. So that many steps' worth of a
# component's slope is about its amplitude, even where the component itself is passing through zero.
_STEPS_PER_RADIAN = 25.0
# The least error that is asked of a coordinate: so much in m or rad, plus a share of its value that is its
# own rounding. To ask for less would be to chase the rounding in the forces, with ever shorter steps.
_FINEST, _FINEST_SHARE = 1e-21, 1e-16
_USUAL_TOLERANCE = 1e-10  # a looser one raises both in proportion


def allowed_errors(
    y: Numbers, slope: Numbers, tied: Collection[int], step: Number, tolerance: Number
) -> Numbers:
    """The error that a step may make in each of y, which is some coordinates and then their rates.

    It is tolerance * (|y| + size). The size is 1 for motion of a metre or more, and otherwise the component's
    own amplitude, so an oscillation of a picometre is followed nearly as exactly as one of a metre. An error
    in a rate is negligible if over this step it moves its coordinate by less than that can resolve.

    The coordinates that are `tied` by constraints, and their rates, all take the largest size among them. One
    that a constraint holds still has nothing in it but the rounding of the others, which a linkage magnifies.
    """
    count, span = (len(y) + 1) // 2, _STEPS_PER_RADIAN * step
    sizes = [multiply_add(span, abs(rate), abs(value)) for value, rate in zip(y, slope, strict=False)]
    group = [*tied, *(count + i for i in tied)]
    largest = functools.reduce(maximum, [0.0, *(sizes[i] for i in group)])
    sizes = [largest if i in group else size for i, size in enumerate(sizes)]
    looseness, pace = maximum(1.0, tolerance * (1 / _USUAL_TOLERANCE)), divide(1.0, step)
    finest = [multiply_add(abs(each), _FINEST_SHARE, _FINEST) * looseness for each in y[:count]]
    finest += [each * pace for each in finest]
    return [
        multiply_add(tolerance, abs(value), minimum(tolerance, multiply_add(tolerance, size, least)))
        for value, size, least in zip(y, sizes, finest, strict=False)
    ]


def error_ratio(method: Method, slopes: list[Numbers], step: Number, allowed: Numbers) -> Number:
    """The estimated error over the `allowed` one, in the worst of the leading components."""
    ratios = [
        divide(abs(dot(method.error_weights, rates)), most)
        for most, *rates in zip(allowed, *slopes, strict=False)
    ]
    worst: Number = 0.0
    for ratio in ratios:
        worst = maximum(worst, ratio)
    return where(is_finite(total(ratios)), worst * step, HOPELESS)


def next_step(step: Number, error: Number) -> Number:
    """0.9 step error^(-1/5), kept between about a fifth and five times the step.

    The power need only be rough. With error = m 2^e and 1 ≤ m < 2, log₂ error is e + m - 0.95 to within 0.05.
    Then error^(-1/10) = exp(x) is taken from three terms of its series, and squared.
    """
    mantissa, exponent = split_binary(clamp(error, 1e-4, 2e3))
    x = (exponent + mantissa - 0.95) * (-math.log(2) / 10)
    root = 1 + x + x * x * 0.5
    return 0.9 * step * (root * root)
