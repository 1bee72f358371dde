"""Assembling a linkage whose starting values only roughly keep its two-sided constraints.

Newton's method closes the gaps, each step being the one that moves the least mass, so the linkage ends near
its rough pose and on the same branch. It is written in the kernel's arithmetic, so batches assemble alike.
"""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from sandbox.core.state import is_set_field
from sandbox.engines.lagrangian.motion.dynamics import ForwardDynamics
from sandbox.engines.lagrangian.motion.equations import Equations
from sandbox.engines.lagrangian.motion.linear import LDLT, moved
from sandbox.engines.lagrangian.motion.projection import Projector
from sandbox.kernel.arithmetic import (
    Number,
    Truth,
    all_of,
    any_of,
    divide,
    dot,
    equal,
    maximum,
    negate,
    where,
)
from sandbox.kernel.control import choose, only_if, repeat
from sandbox.kernel.native import Record

ROUGH = 1e-6  # m: a smaller gap comes from rounding the typed numbers, and is closed without a word
_CLOSED = 1e-10  # m: one more step from here closes a gap to the last digit
_LONGEST_TURN = 0.5  # rad: in a longer step, an angle could jump to another branch
_STEPS = 40
_NUDGE = 0.1  # m or rad: off a pose with all links in line, where no step shortens the gap

# Each attempt may move more than the one before: first all but what the user set, then that too, then also
# what is locked. The last starts from a nudged pose.
_KEEPING_GIVEN, _KEEPING_LOCKED, _KEEPING_DRIVEN, _NUDGED = 0.0, 1.0, 2.0, 3.0


class _Search(NamedTuple):
    positions: list[Number]
    is_closed: Truth
    tries: Number


def assemble(equations: Equations, record: Record) -> Record:
    """The coordinates and rates of the assembled start. They stay as they are if it fits, or cannot fit."""
    system = equations.system
    if not equations.has_linkage:
        return {}
    names = [each.name for each in system.coordinates]
    rough = {name: record[name] for each in system.coordinates for name in (each.name, each.rate.name)}

    def assembled() -> Record:
        found = repeat(
            lambda now: negate(now.is_closed) & (now.tries <= _NUDGED),
            lambda now: _close_gaps(equations, record, now.tries)._replace(tries=now.tries + 1),
            _Search([record[name] for name in names], False, _KEEPING_GIVEN),
        )
        pose = dict(zip(names, found.positions, strict=True))
        return choose(
            found.is_closed, pose | _fitting_rates(ForwardDynamics(equations, record | pose)), rough
        )

    gaps = _gaps(ForwardDynamics(equations, record))
    return only_if(any_of(abs(gap) > ROUGH for gap in gaps), assembled, rough)


def _close_gaps(equations: Equations, record: Record, attempt: Number) -> _Search:
    system = equations.system
    names = [each.name for each in system.coordinates]
    movable = [
        (name not in system.drives)
        & (negate(locked) | (attempt >= _KEEPING_DRIVEN))
        & (equal(record[is_set_field(name)], 0.0) | (attempt >= _KEEPING_LOCKED))
        for name, locked in zip(names, ForwardDynamics(equations, record).locked, strict=True)
    ]

    def step(now: _Search) -> _Search:
        dynamics = ForwardDynamics(equations, record | dict(zip(names, now.positions, strict=True)))
        gaps = _gaps(dynamics)
        shift = _project(dynamics, movable, [0.0] * len(dynamics.rates), gaps)[:-1]
        turns = (
            abs(each) for name, each in zip(names, shift, strict=True) if system.starts[name].unit == "rad"
        )
        share = divide(_LONGEST_TURN, reduce(maximum, [_LONGEST_TURN, *turns]))
        is_closed = all_of(abs(gap) < _CLOSED for gap in gaps)
        return _Search(moved(now.positions, shift, share), is_closed, now.tries + 1)

    linked = {symbol.name for each in system.constraints for symbol in each.gap.free_symbols}
    start = [
        record[name] + where(can_move & (name in linked) & (attempt >= _NUDGED), _NUDGE * (1 + i % 3), 0.0)
        for i, (name, can_move) in enumerate(zip(names, movable, strict=True))
    ]
    return repeat(lambda now: negate(now.is_closed) & (now.tries < _STEPS), step, _Search(start, False, 0.0))


def _fitting_rates(dynamics: ForwardDynamics) -> Record:
    """The rates that were given are kept if the others can follow them, and otherwise all give way."""
    names = [each.rate.name for each in dynamics.system.coordinates]
    free, zeros = dynamics.free[:-1], [0.0] * len(dynamics.gradients)
    unasked = [
        is_free & equal(dynamics.record[name], 0.0) & equal(dynamics.record[is_set_field(name)], 0.0)
        for name, is_free in zip(names, free, strict=True)
    ]
    following = _project(dynamics, unasked, dynamics.rates, zeros)
    fits = all_of(
        negate(is_joint) | (abs(dot(gradient, following)) < ROUGH)
        for is_joint, gradient in zip(_joints(dynamics), dynamics.gradients, strict=True)
    )
    rates = choose(fits, following, _project(dynamics, free, dynamics.rates, zeros))
    return dict(zip(names, rates, strict=False))


def _project(
    dynamics: ForwardDynamics, movable: list[Truth], vector: Sequence[Number], offsets: Sequence[Number]
) -> list[Number]:
    projector = Projector(LDLT(dynamics.mass, [*movable, False]), dynamics.gradients, None)
    return projector(_joints(dynamics), vector, offsets).vector


def _joints(dynamics: ForwardDynamics) -> list[Truth]:
    """Which constraints are two-sided, and in force."""
    pairs = zip(dynamics.system.constraints, dynamics.enabled, strict=True)
    return [enabled & (not each.one_sided) for each, enabled in pairs]


def _gaps(dynamics: ForwardDynamics) -> list[Number]:
    pairs = zip(dynamics.system.constraints, _joints(dynamics), strict=True)
    return [where(is_joint, dynamics.evaluate(each.gap), 0.0) for each, is_joint in pairs]
