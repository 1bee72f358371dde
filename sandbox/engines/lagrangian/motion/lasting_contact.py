"""The forces of lasting contact: what holds a body that rests, slides or rolls on a wall.

A contact is open or closed, and a closed one sticks or slides. These modes are fields of the state. They stay
as they are through a segment, so that the motion is smooth, and a guard ends it where one stops being true.

    closed:   gap'' >= 0 and N >= 0, one of the two being 0
    sticks:   |F| <= μ N, and slip' = 0 unless |F| = μ N
    slides:   F = -μ N sign(slip)

A condition on accelerations lets the error in a gap grow. So gap'' stands here for gap'' + 2k gap' + k² gap,
and slip' for slip' + k slip, which makes such errors decay at the rate k (Baumgarte's stabilisation).
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from sandbox.engines.lagrangian.motion.gauss_seidel import ContactRows, Row, solve_contacts
from sandbox.engines.lagrangian.motion.linear import moved
from sandbox.kernel.arithmetic import Number, Truth, dot, equal, flag, negate, where
from sandbox.kernel.native import Record

if TYPE_CHECKING:
    from sandbox.engines.lagrangian.motion.dynamics import ForwardDynamics

TOUCHING = 1e-12  # m: a few thousand roundings of a position of 1 m
NEAR = 1e-9  # m: a contact this near takes part, so that rounding cannot split a flat landing
STILL = 1e-6  # m/s: slower than this, a gap counts as steady and a contact as stuck
_DECAY = 60  # 1/s: k. It is slow beside a tick, so it never shortens a step.
_DOUBTFUL = 1e-2  # redundant contacts disagree by far less, even between two ticks; a jam by far more


class ContactForces(NamedTuple):
    multipliers: list[tuple[Number, Number]]  # N and F of each contact
    accelerations: list[Number]  # that they add
    pressing: list[Number]  # the generalised forces of N, which do no work
    rubbing: list[Number]  # and those of F, which make heat
    doubt: Number  # 0, or NaN where no forces were found, as in Painlevé's paradox.


def contact_forces(dynamics: ForwardDynamics, free_accelerations: list[Number]) -> ContactForces:
    """The forces at the closed contacts, given the accelerations that there would be without them."""
    rows = list(_rows(dynamics, free_accelerations))
    solution = solve_contacts(rows, until_steady=True)

    def found(value: Number) -> Number:
        return where(solution.is_steady, value, 0.0)

    multipliers = [
        (found(normal), found(tangent + _drag(dynamics, i) * normal))
        for i, (normal, tangent) in enumerate(solution.multipliers)
    ]
    normals, frictions = zip(*multipliers, strict=True)
    columns = range(len(dynamics.rates))
    return ContactForces(
        multipliers,
        [found(each) for each in solution.change],
        [dot(normals, (each.normal.gradient[i] for each in rows)) for i in columns],
        [dot(frictions, (each.tangent.gradient[i] for each in rows)) for i in columns],
        where(solution.is_steady & (solution.error < _DOUBTFUL), 0.0, math.nan),
    )


def contact_modes(dynamics: ForwardDynamics) -> Record:
    """The mode of each contact, as the positions and the rates show it."""
    modes: Record = {}
    for i, contact in enumerate(dynamics.system.contacts):
        gap, speed, slip = _motion_at(dynamics, i)
        is_closed = (gap <= NEAR) & (abs(speed) <= STILL)
        modes[contact.closed.name] = flag(is_closed)
        modes[contact.sliding.name] = where(is_closed, flag(slip > STILL) - flag(slip < -STILL), 0.0)
    return modes


def contact_guards(dynamics: ForwardDynamics) -> Iterator[tuple[Number, Truth]]:
    """What falls through zero where a contact's mode ends, and whether that guard is armed.

    Each is offset, so that it starts above zero in the mode that `contact_modes` gives.
    """
    for i, contact in enumerate(dynamics.system.contacts):
        gap, speed, slip = _motion_at(dynamics, i)
        is_closed, sliding = dynamics.evaluate(contact.closed) > 0, dynamics.evaluate(contact.sliding)
        yield where(is_closed, 2 * STILL - abs(speed), gap + TOUCHING), True
        if contact.friction != 0:
            is_rough = dynamics.evaluate(contact.friction) > 0
            yield where(equal(sliding, 0.0), 2 * STILL - abs(slip), sliding * slip), is_closed & is_rough


def _motion_at(dynamics: ForwardDynamics, i: int) -> tuple[Number, Number, Number]:
    """A contact's gap, the gap's rate, and the slip."""
    equations = dynamics.equations
    speed, slip = (
        dot(dynamics.vector(each[i].gradient), dynamics.rates)
        for each in (equations.contact_normals, equations.contact_tangents)
    )
    return dynamics.evaluate(dynamics.system.contacts[i].gap), speed, slip


def _drag(dynamics: ForwardDynamics, i: int) -> Number:
    """F / N while a contact slides, and 0 while it sticks."""
    contact = dynamics.system.contacts[i]
    return -dynamics.evaluate(contact.sliding) * dynamics.evaluate(contact.friction)


def _rows(dynamics: ForwardDynamics, free_accelerations: list[Number]) -> Iterator[ContactRows]:
    """A sliding contact has one unknown: its friction is folded into the response to its normal force."""
    equations, evaluate = dynamics.equations, dynamics.evaluate
    for i, contact in enumerate(dynamics.system.contacts):
        gap, speed, slip = _motion_at(dynamics, i)
        across, along = equations.contact_normals[i], equations.contact_tangents[i]
        normal, tangent = dynamics.vector(across.gradient), dynamics.vector(along.gradient)
        rubbed = dynamics.inverse_mass.solve(tangent)
        pressed = moved(dynamics.inverse_mass.solve(normal), rubbed, _drag(dynamics, i))
        bending = dot(normal, free_accelerations, evaluate(across.bias))
        slipping = dot(tangent, free_accelerations, evaluate(along.bias))
        slides = negate(equal(evaluate(contact.sliding), 0.0))
        yield ContactRows(
            evaluate(contact.closed) > 0,
            Row(normal, pressed, bending + _DECAY * (2 * speed + _DECAY * gap)),
            Row(tangent, rubbed, slipping + _DECAY * slip),
            where(slides, 0.0, evaluate(contact.friction)),
        )
