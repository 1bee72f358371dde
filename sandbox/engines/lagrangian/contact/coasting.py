"""Exact flight between impacts, for free bodies whose forces are held steady.

No gap can bend faster than the declared bound B, so none can close before the first root of
gap + gap' s - B s² / 2. Stepping to that root again and again closes in on a contact and never passes it.
"""

import math
from typing import NamedTuple

from sandbox.engines.lagrangian.motion.dynamics import ForwardDynamics
from sandbox.engines.lagrangian.motion.equations import Equations
from sandbox.kernel.arithmetic import (
    Number,
    Truth,
    any_of,
    divide,
    dot,
    maximum,
    minimum,
    negate,
    sqrt,
    where,
)
from sandbox.kernel.control import repeat
from sandbox.kernel.native import Record

TOUCHING = 1e-12  # m
PARTING = 1e-6  # m/s: a touching contact that opens faster than this is left behind


class _Flight(NamedTuple):
    elapsed: Number
    touched: Truth
    steps: Number


def coast(equations: Equations, record: Record) -> Record:
    """Fly until a contact closes, the end time comes, or the tick's tries are used up."""
    start = ForwardDynamics(equations, record)
    coordinates, accelerations = equations.system.coordinates, start.motion.accelerations
    steady = {each.acceleration.name: a for each, a in zip(coordinates, accelerations, strict=False)}
    duration = record["@end"] - record["t"]

    def moves(elapsed: Number) -> list[Number]:
        return [elapsed * (v + 0.5 * elapsed * a) for v, a in zip(start.rates, accelerations, strict=True)]

    def after(elapsed: Number) -> Record:
        changes: Record = {"t": where(elapsed < duration, record["t"] + elapsed, record["@end"])}
        for each, move, rate, acceleration in zip(
            coordinates, moves(elapsed), start.rates, accelerations, strict=False
        ):
            changes |= {each.name: record[each.name] + move, each.rate.name: rate + elapsed * acceleration}
        return changes

    def approach(now: _Flight) -> _Flight:
        safe, touched = _clearance(ForwardDynamics(equations, record | steady | after(now.elapsed)))
        return _Flight(
            where(touched, now.elapsed, minimum(duration, now.elapsed + safe)), touched, now.steps + 1
        )

    def going(now: _Flight) -> Truth:
        return (now.elapsed < duration) & negate(now.touched) & (now.steps < record["@tries"])

    elapsed, _, steps = repeat(going, approach, _Flight(0.0, False, 0.0))
    return after(elapsed) | {
        "@tries": record["@tries"] - steps,
        "work": record["work"] + dot(start.working_forces, moves(elapsed)),
        "dissipated": record["dissipated"] - dot(start.motion.resisting, moves(elapsed)),
    }


def _clearance(instant: ForwardDynamics) -> tuple[Number, Truth]:
    """For how long no gap can close, and whether one has."""
    bound = instant.evaluate(instant.system.gap_curvature)
    safe: Number = math.inf
    touches = []
    for contact, normal in zip(instant.system.contacts, instant.equations.contact_normals, strict=True):
        gap, speed = maximum(instant.evaluate(contact.gap), 0.0), dot(instant.vector(normal), instant.rates)
        touches.append((gap <= TOUCHING) & (speed < PARTING))
        spread = sqrt(speed * speed + 2 * bound * gap) + abs(speed)
        # Two forms of the same root: each is the one that does not cancel.
        safe = minimum(safe, where(speed < 0, divide(2 * gap, spread), divide(spread, bound)))
    return safe, any_of(touches)
