"""Explicit Runge-Kutta methods: one step, and the dense output within it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from sandbox.kernel.arithmetic import Number, dot

Numbers: TypeAlias = list[Number]


@dataclass(frozen=True)
class Method:
    """A Butcher tableau. The first stage is left out: it is the slope at the start."""

    stages: tuple[tuple[float, tuple[float, ...]], ...]  # (fraction of the step, weights of earlier slopes)
    weights: tuple[float, ...]
    # Weights of the slopes, and then of the slope at the end, that estimate the error.
    error_weights: tuple[float, ...] = ()
    # Weights of the same slopes that give the quartic term of the dense output.
    dense_weights: tuple[float, ...] = ()

    @property
    def is_adaptive(self) -> bool:
        return bool(self.error_weights)


METHODS = {
    "dopri5": Method(
        stages=(
            (1 / 5, (1 / 5,)),
            (3 / 10, (3 / 40, 9 / 40)),
            (4 / 5, (44 / 45, -56 / 15, 32 / 9)),
            (8 / 9, (19372 / 6561, -25360 / 2187, 64448 / 6561, -212 / 729)),
            (1, (9017 / 3168, -355 / 33, 46732 / 5247, 49 / 176, -5103 / 18656)),
        ),
        weights=(35 / 384, 0, 500 / 1113, 125 / 192, -2187 / 6784, 11 / 84),
        error_weights=(71 / 57600, 0, -71 / 16695, 71 / 1920, -17253 / 339200, 22 / 525, -1 / 40),
        dense_weights=(
            *(-12715105075 / 11282082432, 0, 87487479700 / 32700410799, -10690763975 / 1880347072),
            *(701980252875 / 199316789632, -1453857185 / 822651844, 69997945 / 29380423),
        ),
    ),
    "rk4": Method(
        stages=((1 / 2, (1 / 2,)), (1 / 2, (0, 1 / 2)), (1, (0, 0, 1))),
        weights=(1 / 6, 1 / 3, 1 / 3, 1 / 6),
    ),
    "euler": Method(stages=(), weights=(1,)),
}


def take_step(
    method: Method,
    slope: Callable[[Number, Numbers], Numbers],
    t: Number,
    y: Numbers,
    first: Numbers,
    step: Number,
) -> tuple[Numbers, list[Numbers]]:
    """The state one step later, and the slopes that led to it. `first` is slope(t, y)."""
    slopes = [first]

    def moved(weights: Sequence[float]) -> Numbers:
        lengths = [step * weight for weight in weights]
        return [start + dot(lengths, rates) for start, *rates in zip(y, *slopes, strict=True)]

    for fraction, weights in method.stages:
        slopes.append(slope(t + fraction * step, moved(weights)))
    return moved(method.weights), slopes


def interpolate(
    method: Method, start: Numbers, end: Numbers, slopes: list[Numbers], step: Number, share: Number
) -> Numbers:
    """Dense output: the state a `share` of the way through a step.

    It is the Hermite cubic that has both ends' values and slopes, plus a quartic term if the method has
    weights for one. `slopes` are the stages', and then the one at the end.
    """
    rest = 1 - share
    arch = step * share * rest
    weights = (share * share * (3 - 2 * share), arch * rest, -arch * share, arch * share * rest)
    dense_weights = method.dense_weights or (0,) * len(slopes)
    return [
        dot(weights, (last - first, rates[0], rates[-1], dot(dense_weights, rates)), first)
        for first, last, *rates in zip(start, end, *slopes, strict=True)
    ]
