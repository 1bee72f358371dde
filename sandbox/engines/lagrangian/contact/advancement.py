"""Conservative advancement: a proof that a segment has passed through no wall, however briefly.

A segment of length h is retraced on two parabolas, which meet at h / 2 and have its positions and rates at
both ends. With accelerations a and b on them,

    Δv = (a + b) h / 2,        Δq - v h = (3a + b) h² / 8.

Under steady forces that is the motion itself. Otherwise it strays by at most jerk · h³ / 324, at h / 3.

On a parabola no gap can bend faster than the scene's declared bound B. So none can close before the first
root of gap + gap' s - B s² / 2. Stepping to that root again and again closes in on a wall, and never passes.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sandbox.core.values import State
from sandbox.engines.lagrangian.motion.compiling import kernel_of
from sandbox.engines.lagrangian.motion.dynamics import ForwardDynamics
from sandbox.engines.lagrangian.motion.equations import Equations
from sandbox.engines.lagrangian.motion.lasting_contact import TOUCHING
from sandbox.engines.lagrangian.state_fields import motion_fields
from sandbox.kernel.arithmetic import Number, Truth, divide, dot, maximum, minimum, negate, sqrt, total, where
from sandbox.kernel.control import repeat
from sandbox.kernel.native import Record

# The walls are set back by this much. A segment cut short there ends plainly inside one, and finds it.
_DEPTH = 10 * TOUCHING
_ROUNDING = 1e-15  # of a gap, as a share of the coordinates' size
_MOST_STEPS = 2000


class Advancement:
    """The compiled proof, for a system that declares a bound on its gaps' second derivatives."""

    def __init__(self, equations: Equations, names: Sequence[str]) -> None:
        moving = ["t", *motion_fields(equations.system)]
        self._rows, self._size = [names.index(name) for name in moving], len(names)
        ends = [f"end:{name}" for name in moving]
        self._kernel = kernel_of(_advance, equations, names=[*names, *ends, "clear"])

    def clear_until(self, start: State, end: State) -> float:
        """The time up to which the segment between two states is proved to stay out of the walls."""
        record = np.concatenate((start[: self._size], end[self._rows], (0.0,)))
        self._kernel(record)
        return float(record[-1])


class _Walk(NamedTuple):
    elapsed: Number
    is_inside: Truth
    steps: Number


def _advance(equations: Equations, record: Record) -> Record:
    system = equations.system
    duration = record["end:t"] - record["t"]
    half = duration / 2
    start = ForwardDynamics(equations, record)
    depth = _DEPTH + _ROUNDING * total(abs(record[each.name]) for each in system.coordinates)
    floors = [minimum(start.evaluate(each.gap), 0.0) - depth for each in system.contacts]

    def after(elapsed: Number) -> Record:
        early, late = minimum(elapsed, half), maximum(elapsed - half, 0.0)
        there = record | {"t": record["t"] + elapsed}
        for each in system.coordinates:
            q, v = record[each.name], record[each.rate.name]
            gained = divide(record[f"end:{each.rate.name}"] - v, duration)
            a = 4 * divide(record[f"end:{each.name}"] - q - v * duration, duration * duration) - gained
            b = 2 * gained - a
            there[each.name] = q + v * elapsed + a * early * (early / 2 + late) + b * late * late / 2
            there[each.rate.name] = v + a * early + b * late
            there[each.acceleration.name] = where(elapsed < half, a, b)
        return there

    def step(now: _Walk) -> _Walk:
        safe, least = _clearance(ForwardDynamics(equations, after(now.elapsed)), floors)
        reached = minimum(now.elapsed + safe, where(now.elapsed < half, half, duration))
        is_inside = least < depth / 2
        return _Walk(where(is_inside, now.elapsed, reached), is_inside, now.steps + 1)

    def going(now: _Walk) -> Truth:
        return (now.elapsed < duration) & negate(now.is_inside) & (now.steps < _MOST_STEPS)

    return {"clear": record["t"] + repeat(going, step, _Walk(0.0, False, 0.0)).elapsed}


def _clearance(dynamics: ForwardDynamics, floors: Sequence[Number]) -> tuple[Number, Number]:
    """For how long no open gap can fall to its floor, and the least height of one above it."""
    system, evaluate = dynamics.system, dynamics.evaluate
    bound = evaluate(system.gap_curvature)
    safe: Number = math.inf
    least: Number = math.inf
    for contact, normal, floor in zip(
        system.contacts, dynamics.equations.contact_normals, floors, strict=True
    ):
        height = maximum(evaluate(contact.gap) - floor, 0.0)
        speed = dot(dynamics.vector(normal.gradient), dynamics.rates)
        spread = sqrt(speed * speed + 2 * bound * height) + abs(speed)
        # Two forms of the same root: each is the one that does not cancel.
        root = where(speed < 0, divide(2 * height, spread), divide(spread, bound))
        is_closed = evaluate(contact.closed) > 0
        safe = where(is_closed, safe, minimum(safe, root))
        least = where(is_closed, least, minimum(least, height))
    return safe, least
