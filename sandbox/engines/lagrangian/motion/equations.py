"""Deriving the terms of the equations of motion from a declaration.

Each body has up to four positions x(q, t) that carry inertia. With J = ∂x/∂q, and x'' = J q'' + bias,
d'Alembert's principle gives

    M q'' = Q - ∂V/∂q - Σ m Jᵀ bias + Gᵀ λ,        M = Σ m JᵀJ,

where Q = Σ Jᵀ force, and G holds the gradients of the constraints. Time is treated as one more coordinate,
the last, which is driven at a rate of 1. The force that it takes is the power that moving supports put in.
"""

from dataclasses import dataclass

import sympy

from sandbox.engines.lagrangian.declaration.parts import Arrow, Load
from sandbox.engines.lagrangian.declaration.symbols import Derivative, Expr, Vector, symbol, when
from sandbox.engines.lagrangian.declaration.system import System
from sandbox.engines.lagrangian.motion.breakpoints import Formulas
from sandbox.engines.lagrangian.motion.hand import hand_forces, held_point
from sandbox.errors import InputError


@dataclass(frozen=True)
class Kinematics:
    """How a function of the coordinates moves: its second derivative is gradient · q'' + bias."""

    gradient: list[Expr]
    bias: Expr


class Equations:
    """The symbolic terms of a system. Nothing is simplified: the kernel shares what is repeated."""

    def __init__(self, system: System) -> None:
        if not system.coordinates or not system.bodies:
            raise InputError("a scene needs at least one coordinate and one body")
        self.system = system
        self.formulas = Formulas(system)
        coordinates = system.coordinates
        self._partials = [Derivative({each: 1}) for each in (*(c.symbol for c in coordinates), system.time)]
        self._coasting = Derivative({system.time: 1} | {c.symbol: c.rate for c in coordinates})

        self.inertias = [
            (inertia, self._kinematics(position))
            for body in system.bodies
            for inertia, position in (
                *((body.mass, each) for each in (*body.position, body.depth)),
                (body.inertia, body.angle),
            )
            if inertia != 0 and position.free_symbols
        ]
        weights = [(body, body.mass * strength) for strength, bodies in system.weights for body in bodies]
        self.kinetic = sympy.Add(*(body.kinetic_energy for body in system.bodies))
        self.potential = sympy.Add(
            *(weight * body.position.y for body, weight in weights), *system.potentials
        )
        self.lagrangian = self.kinetic - self.potential
        self.potential_gradient = self._gradient(self.potential)

        pulls = hand_forces(system)
        loads = [*system.loads, *(Load(tuple(pull.at), tuple(pull.force), False) for pull in pulls)]
        self.loads = [
            (load.dissipates, value, self._gradient(position))
            for load in loads
            for position, value in zip(load.positions, load.values, strict=True)
        ]
        self.constraints = [self._kinematics(constraint.gap) for constraint in system.constraints]
        self.has_linkage = not all(each.one_sided for each in system.constraints)
        # Ġ, which only a linkage needs: see `projection`.
        self.gradient_rates = [
            list(map(self._coasting, each.gradient)) for each in self.constraints if self.has_linkage
        ]
        self.moves_with_time = any(
            each.gradient[-1] != 0 for each in (*self.constraints, *(each for _, each in self.inertias))
        )
        self.contact_normals = [self._kinematics(contact.gap) for contact in system.contacts]
        self.contact_tangents = [
            Kinematics(self._by_rates(contact.slip), self._coasting(contact.slip))
            for contact in system.contacts
        ]
        self.contact_forces = [each for c in system.contacts for each in (c.normal_force, c.friction_force)]
        causes = [
            *system.drives.values(),
            *(value for load in system.loads for value in load.values),
            *(each for c in system.contacts for each in (c.restitution, c.friction)),
        ]
        if self.contact_forces and any(each.has(*self.contact_forces) for each in causes):
            raise InputError(
                "a contact's force can be read, but no force, drive or friction can depend on it"
            )

        # What is only known once the motion is solved. Friction in a loaded bearing depends on it.
        self.solved = [*(c.acceleration for c in coordinates), *(c.force for c in system.constraints)]
        self.has_feedback = any(value.has(*self.solved) for load in system.loads for value in load.values)

        self.outputs = system.outputs | self._derived_outputs(pulls)

    def _gradient(self, expression: Expr) -> list[Expr]:
        return [partial(expression) for partial in self._partials]

    def _kinematics(self, position: Expr) -> Kinematics:
        return Kinematics(self._gradient(position), self._coasting(self._coasting(position)))

    def _by_rates(self, speed: Expr) -> list[Expr]:
        """The coefficients of an expression that is linear in the rates; the last one is time's."""
        rates = [coordinate.rate for coordinate in self.system.coordinates]
        at_rest = speed.xreplace(dict.fromkeys(rates, sympy.S.Zero))
        return [*(Derivative({rate: 1})(speed) for rate in rates), at_rest]

    def _derived_outputs(self, pulls: list[Arrow]) -> dict[str, Expr]:
        work, dissipated, initial = map(symbol, ("work", "dissipated", "initial"))
        outputs = {
            "kinetic": self.kinetic,
            "potential": self.potential,
            "drift": self.kinetic + self.potential - initial - work + dissipated,
        }
        vectors = {
            "grip": held_point(self.system.grips),
            "hand.force": sum((pull.force for pull in pulls), Vector(sympy.S.Zero, sympy.S.Zero)),
        }
        for name, vector in vectors.items():
            outputs |= {f"{name}.x": vector.x, f"{name}.y": vector.y}
        for coordinate in self.system.coordinates:
            outputs[f"{coordinate.name}.locked"] = when(coordinate.locked, 1)
            outputs[coordinate.acceleration.name] = coordinate.acceleration
        return outputs
