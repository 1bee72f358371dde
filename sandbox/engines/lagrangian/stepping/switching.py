"""What happens at an event: it is remembered, the phase moves on, and the constraints are settled anew."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from sandbox.engines.lagrangian.declaration.parts import EventSpec
from sandbox.engines.lagrangian.motion.dynamics import ForwardDynamics, closed_flags
from sandbox.engines.lagrangian.motion.equations import Equations
from sandbox.engines.lagrangian.motion.linear import find_closed
from sandbox.engines.lagrangian.state_fields import latest_fields
from sandbox.kernel.arithmetic import Number, Truth, any_of, dot, flag, negate, total, where
from sandbox.kernel.control import choose, repeat
from sandbox.kernel.native import Record

_TOUCHING = 1e-11  # m: a gap this small is closed when constraints are settled
_NEARLY_CLOSED = 1e-8  # m: the Newton step from a gap this small closes it to the last digit

# A constraint that bears nothing must not be opened by rounding: the search for the closed ones would then go
# round in circles. The slightest pull is well under the offset of the guard on a constraint's force.
_ROUNDING = 1e-13
_SLIGHTEST_PULL = 1e-10  # m/s²
# Settling removes the constraints' drift, which can put a guard just back above zero, to fall through again.
_ECHO = 1e-7  # s: that takes the drift over the guard's rate, which is far less than this
_LEAST_JUMP = 1e-12  # of a guard, to each side of zero: less is the rounding of one that rests there


def switch(equations: Equations, record: Record, happening: Sequence[Truth]) -> Record:
    """The changes to a record in which these of the system's events are happening."""
    system = equations.system
    before = ForwardDynamics(equations, record)
    happens = {event.name: now for event, now in zip(system.events, happening, strict=True)}
    changes: Record = {"@unsettled": 0.0, "@switches": record["@switches"] + 1}
    for event in system.events:
        if latest := latest_fields(system).get(event.name):
            is_echo = (record[event.count.name] > 0) & (record["t"] - record[latest] < _ECHO)
            changes[latest] = where(happens[event.name], record["t"], record[latest])
            happens[event.name] = happens[event.name] & negate(is_echo)
    changes["@pressed"] = where(any_of(happening), 0.0, record["@pressed"])
    changes["@phase"] = record["@phase"]
    for event in system.events:
        # Counted before settling, as a lock or a constraint may be waiting for it.
        changes[event.count.name] = record[event.count.name] + flag(happens[event.name])
        if event.then is not None:
            changes["@phase"] = where(happens[event.name], float(event.then), changes["@phase"])

    settled, constraint_events = _settle(equations, record | changes)
    changes |= settled
    if system.constraints:
        struck = ForwardDynamics(equations, record | settled)
        changes["@unsettled"] = _carried_through(before, struck, ForwardDynamics(equations, record | changes))
    for event in system.events:
        changes |= _remember(event, constraint_events.get(event.name, happens[event.name]), before)
    return changes


def carried_events(equations: Equations, record: Record) -> list[Truth]:
    """For each of the system's events, whether the last switch carried its guard through zero."""
    rest, carried = record["@unsettled"], []
    for position in reversed(range(len(equations.system.events))):
        carried.append(rest >= _bit(position))
        rest = rest - flag(carried[-1]) * _bit(position)
    return carried[::-1]


def _carried_through(before: ForwardDynamics, struck: ForwardDynamics, after: ForwardDynamics) -> Number:
    """The events whose guards an impact takes through zero in one jump, with a bit for each.

    No step sees such a crossing. The bits go in "@unsettled", so a second switch follows at the same instant.
    `struck` has the impact alone, and `after` the new phase too.
    """
    bits = []
    for position, event in enumerate(before.system.events):
        if event.falls is not None:
            jumps = (before.evaluate(event.falls) > _LEAST_JUMP) & (
                struck.evaluate(event.falls) < -_LEAST_JUMP
            )
            bits.append(flag(jumps & after.evaluate.holds(event.when)) * _bit(position))
    return total(bits)


def _bit(position: int) -> float:
    return 2.0 ** (position + 1)  # 1 asks for a switch with no event


def _remember(event: EventSpec, happens: Truth, before: ForwardDynamics) -> Record:
    record, count = before.record, event.count.name
    first = {f"{event.name}.{name}": before.evaluate(value) for name, value in event.kept.items()}
    first[event.time.name] = record["t"]
    kept = choose(happens & (record[count] < 1), first, {name: record[name] for name in first})
    return kept | {count: record[count] + flag(happens)}


def _settle(equations: Equations, record: Record) -> tuple[Record, dict[str, Truth]]:
    """Project the positions, solve the inelastic impact, and find which constraints stay closed."""
    system, start = equations.system, ForwardDynamics(equations, record)
    touching = [
        was_closed | (enabled & ((start.evaluate(each.gap) <= _TOUCHING) | (not each.one_sided)))
        for each, enabled, was_closed in zip(system.constraints, start.enabled, start.closed, strict=True)
    ]
    changes = _project(equations, record, touching)
    placed = ForwardDynamics(equations, record | changes)
    zeros: list[Number] = [0.0] * len(touching)

    # A coordinate that has just been locked is stopped by an impulse, which the free ones feel too.
    stops = [where(locked, -rate, 0.0) for locked, rate in zip(placed.locked, placed.rates, strict=False)]
    jolt = placed.prescribe([*stops, 0.0], [0.0] * len(placed.rates))
    incoming = [rate + change for rate, change in zip(placed.rates, jolt, strict=True)]

    def wrong_in_impact(closed: list[Truth]) -> list[Truth]:
        slightest = _ROUNDING * total(map(abs, incoming))
        return _wrong(placed, closed, *placed.constrain(closed, incoming, zeros), zeros, slightest)

    struck = find_closed(touching, wrong_in_impact)
    rebound, _ = placed.constrain(struck, incoming, zeros)
    lingering = [
        touches & ((not each.one_sided) | (dot(gradient, rebound) < placed.evaluate(each.parting_speed)))
        for each, touches, gradient in zip(system.constraints, touching, placed.gradients, strict=True)
    ]
    moving = ForwardDynamics(equations, record | changes | _rates(placed, rebound))

    def wrong_in_force(closed: list[Truth]) -> list[Truth]:
        return _wrong(moving, closed, *moving.solve(closed)[:2], moving.biases, _SLIGHTEST_PULL)

    closed = find_closed(lingering, wrong_in_force)
    outgoing, _ = placed.constrain(closed, rebound, zeros)

    changes |= _rates(placed, outgoing) | closed_flags(placed, closed)
    changes |= _book(placed, [placed.rates, incoming, rebound, outgoing])
    events: dict[str, Truth] = {}
    for i, each in enumerate(system.constraints):
        closes = negate(start.closed[i]) & (
            closed[i] | (struck[i] & (dot(placed.gradients[i], incoming) < 0))
        )
        if each.closes:
            events[each.closes.name] = closes
        if each.opens:
            events[each.opens.name] = (start.closed[i] | closes) & negate(closed[i])
    return changes, events


def _wrong(
    dynamics: ForwardDynamics,
    closed: list[Truth],
    vector: list[Number],
    multipliers: list[Number],
    offsets: list[Number],
    slightest_pull: Number,
) -> list[Truth]:
    """A closed one-sided constraint may not pull, and an open one may not be closing."""
    wrong = []
    for i, (constraint, gradient) in enumerate(
        zip(dynamics.system.constraints, dynamics.gradients, strict=True)
    ):
        rounding = _ROUNDING * total(abs(entry * x) for entry, x in zip(gradient, vector, strict=True))
        closing = dot(gradient, vector) + offsets[i] < -rounding
        pulling = multipliers[i] * dynamics.delassus_diagonal[i] < -slightest_pull
        wrong.append(choose(closed[i], pulling & constraint.one_sided, closing))
    return wrong


class _Projection(NamedTuple):
    positions: Record
    unfinished: Truth
    passes: Number


def _project(equations: Equations, record: Record, touching: list[Truth]) -> Record:
    """Close the touching gaps exactly, by Newton's method, moving the least mass."""
    system = equations.system

    def improve(now: _Projection) -> _Projection:
        dynamics = ForwardDynamics(equations, record | now.positions)
        gaps = [
            where(touches, dynamics.evaluate(each.gap), 0.0)
            for each, touches in zip(system.constraints, touching, strict=True)
        ]
        shift, _ = dynamics.constrain(touching, [0.0] * len(dynamics.rates), gaps)
        positions = {
            name: value + move for (name, value), move in zip(now.positions.items(), shift, strict=False)
        }
        return _Projection(positions, any_of(abs(gap) > _NEARLY_CLOSED for gap in gaps), now.passes + 1)

    start = _Projection({each.name: record[each.name] for each in system.coordinates}, any_of(touching), 0.0)
    return repeat(lambda now: now.unfinished & (now.passes < 30), improve, start).positions


def _rates(dynamics: ForwardDynamics, rates: list[Number]) -> Record:
    return {each.rate.name: rate for each, rate in zip(dynamics.system.coordinates, rates, strict=False)}


def _book(dynamics: ForwardDynamics, stages: list[list[Number]]) -> Record:
    """Carnot's theorem: an inelastic impact turns the kinetic energy of the lost velocities into heat.

    Whatever momentum is handed on to the new velocities is the work of moving supports.
    """
    heat, work = dynamics.record["dissipated"], dynamics.record["work"]
    for before, after in itertools.pairwise(stages):
        jump = [b - a for a, b in zip(before, after, strict=True)]
        impulse = dynamics.times_mass(jump)
        heat = heat + 0.5 * dot(impulse, jump)
        if dynamics.system.drives or dynamics.equations.moves_with_time:
            work = work + dot(impulse, after)
    return {"dissipated": heat, "work": work}
