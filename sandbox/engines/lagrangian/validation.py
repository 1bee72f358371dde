"""Whether a system can go on from a state and, if it cannot, which declaration is to blame."""

import math
from collections.abc import Iterator

from sandbox.core.diagnostics import InvalidStateError
from sandbox.engines.lagrangian.declaration.parts import Body, Contact
from sandbox.engines.lagrangian.declaration.symbols import Derivative, Expr
from sandbox.engines.lagrangian.declaration.system import System
from sandbox.engines.lagrangian.motion.dynamics import ForwardDynamics
from sandbox.engines.lagrangian.motion.linear import LDLT
from sandbox.kernel.arithmetic import Number, Truth


def check_state(dynamics: ForwardDynamics) -> None:
    """Refuse impossible masses and walls, numbers that are not finite, and motion that cannot be solved."""
    system, equations = dynamics.system, dynamics.equations
    for body, found in negative_masses(dynamics):
        if found:
            message = f"the mass and the inertia of {body.name} cannot be negative"
            raise InvalidStateError(message, system.places[body.kinetic_energy])
    for contact in system.contacts:
        _check_contact(dynamics, contact)
    _check_finite(dynamics, dynamics.vector([equations.kinetic, equations.potential]))
    reciprocals = LDLT(dynamics.mass, dynamics.free, redundant=True).reciprocals
    for coordinate, is_free, reciprocal in zip(system.coordinates, dynamics.free, reciprocals, strict=False):
        if is_free and not reciprocal:
            raise InvalidStateError(
                f"the coordinate {coordinate.name} moves no mass of its own there: "
                "make a body's position or angle depend on it, or start elsewhere",
                coordinate.declared_at,
            )
    _check_finite(dynamics, dynamics.motion.accelerations)
    if dynamics.feedback_is_too_strong:
        forces = (value for load in system.loads for value in load.values if value.has(*equations.solved))
        raise InvalidStateError(
            "a force depends too strongly on an acceleration or a constraint's force to be solved for: "
            "declare added mass as part of a body, and strong friction as a contact",
            system.places.get(next(forces), ""),
        )


def negative_masses(dynamics: ForwardDynamics) -> Iterator[tuple[Body, Truth]]:
    """Each body, and whether its mass or its inertia is negative."""
    for body in dynamics.system.bodies:
        yield body, (dynamics.evaluate(body.mass) < 0) | (dynamics.evaluate(body.inertia) < 0)


def _check_contact(dynamics: ForwardDynamics, contact: Contact) -> None:
    x, y, restitution, friction = dynamics.vector([*contact.normal, contact.restitution, contact.friction])
    for is_broken, rule in (
        (abs(x * x + y * y - 1) > 1e-9, "a wall's normal must have length 1: divide it by its length"),
        (restitution < 0 or restitution > 1, "restitution must be from 0 to 1"),
        (friction < 0, "friction cannot be negative"),
    ):
        if is_broken:
            raise InvalidStateError(rule, contact.declared_at)


def _check_finite(dynamics: ForwardDynamics, numbers: list[Number]) -> None:
    if not _are_finite(numbers):
        suspects = (
            each for each, terms in _terms(dynamics.system) if not _are_finite(dynamics.vector(terms))
        )
        raise InvalidStateError(
            "the energy or a force is not finite there: change the parameters or the starting values",
            dynamics.system.places.get(next(suspects, None), ""),
        )


def _are_finite(numbers: list[Number]) -> bool:
    return all(isinstance(number, int | float) and math.isfinite(number) for number in numbers)


def _terms(system: System) -> Iterator[tuple[Expr, list[Expr]]]:
    """Each declared expression, with what the equations of motion take from it."""
    partials = [Derivative({each.symbol: 1}) for each in system.coordinates]
    for body in system.bodies:
        yield body.kinetic_energy, [*body.position, body.kinetic_energy]
    for shaping in (*system.potentials, *(each.gap for each in system.constraints)):
        yield shaping, [shaping, *(partial(shaping) for partial in partials)]
    forces = [value for load in system.loads for value in load.values]
    for force in (*(strength for strength, _ in system.weights), *system.drives.values(), *forces):
        yield force, [force]
