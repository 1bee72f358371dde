"""The equations of motion at one instant, in numbers: accelerations, constraint forces and power."""

from collections.abc import Collection, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from sandbox.engines.lagrangian.declaration.symbols import Expr
from sandbox.engines.lagrangian.motion.equations import Equations
from sandbox.engines.lagrangian.motion.evaluate import Evaluator
from sandbox.engines.lagrangian.motion.linear import LDLT, REDUNDANT, Matrix, moved
from sandbox.kernel.arithmetic import Number, Truth, divide, dot, flag, negate, total, where
from sandbox.kernel.control import only_if
from sandbox.kernel.native import Record

# A force that depends on the motion is found by solving again with the last answer. In a bearing each pass
# gains the ratio of the arm to the friction circle: two digits or so.
_FEEDBACK_PASSES = 4


class Motion(NamedTuple):
    accelerations: list[Number]
    multipliers: list[Number]
    applied: list[Number]  # generalised forces that do work
    resisting: list[Number]  # generalised forces that make heat
    delassus_diagonal: list[Number]  # of the closed constraints; an open one's is not worked out, and is 0


class _Response(NamedTuple):
    """How a system gives way to a constraint's force, with the earlier constraints held."""

    direction: list[Number]  # the change of each coordinate, and then of each multiplier
    mass: Number  # what the constraint feels, or 0 if it adds nothing to the earlier ones
    diagonal: Number


class ForwardDynamics:
    """Vectors here have an entry for each coordinate, and a last one for time. Nothing is computed twice."""

    def __init__(self, equations: Equations, record: Record, frozen: Collection[str] = ()) -> None:
        self.equations = equations
        self.system = system = equations.system
        self.record = record
        self.evaluate = Evaluator(record, self._solved_value)
        self.locked = [
            (each.name in frozen) | self.evaluate.holds(each.locked) for each in system.coordinates
        ]
        self.free: list[Truth] = [
            negate(locked) & (each.name not in system.drives)
            for each, locked in zip(system.coordinates, self.locked, strict=True)
        ]
        self.free.append(False)
        self.rates = [*(record[each.rate.name] for each in system.coordinates), 1.0]
        self.enabled = [self.evaluate.holds(each.when) for each in system.constraints]
        self.closed = [
            enabled & (record[f"{each.name}.closed"] > 0)
            for each, enabled in zip(system.constraints, self.enabled, strict=True)
        ]

    def vector(self, expressions: Sequence[Expr]) -> list[Number]:
        return [self.evaluate(each) for each in expressions]

    @cached_property
    def mass(self) -> Matrix:
        jacobian = [self.vector(kinematics.gradient) for _, kinematics in self.equations.inertias]
        masses = self.vector([inertia for inertia, _ in self.equations.inertias])
        columns = list(zip(*jacobian, strict=True))
        weighted = [[mass * entry for mass, entry in zip(masses, column, strict=True)] for column in columns]
        lower = [[dot(row, column) for column in columns[: i + 1]] for i, row in enumerate(weighted)]
        return [[lower[max(i, j)][min(i, j)] for j in range(len(lower))] for i in range(len(lower))]

    @cached_property
    def inverse_mass(self) -> LDLT:
        return LDLT(self.mass, self.free)

    def times_mass(self, vector: Sequence[Number]) -> list[Number]:
        return [dot(row, vector) for row in self.mass]

    @cached_property
    def gradients(self) -> Matrix:
        """G. A constraint that is switched off has none."""
        return [
            [where(enabled, entry, 0.0) for entry in self.vector(kinematics.gradient)]
            for kinematics, enabled in zip(self.equations.constraints, self.enabled, strict=True)
        ]

    @cached_property
    def _responses(self) -> Matrix:
        return [self.inverse_mass.solve(gradient) for gradient in self.gradients]

    @cached_property
    def delassus_diagonal(self) -> list[Number]:
        """The diagonal of G M⁻¹ Gᵀ: how each gap responds to a unit force in its own constraint."""
        return [dot(row, response) for row, response in zip(self.gradients, self._responses, strict=True)]

    def constrain(
        self, closed: Sequence[Truth], vector: Sequence[Number], offsets: Sequence[Number]
    ) -> tuple[list[Number], list[Number]]:
        """The x nearest to `vector`, by mass, with G x + offsets = 0 where closed; and the multipliers."""
        return self._meet_in_turn(closed, vector, offsets)[:2]

    def _meet_in_turn(
        self, closed: Sequence[Truth], vector: Sequence[Number], offsets: Sequence[Number]
    ) -> tuple[list[Number], list[Number], list[Number]]:
        """Each constraint is met in a direction that leaves the earlier ones alone; open ones are skipped."""
        size, count = len(vector), len(closed)
        solution: list[Number] = [*vector, *[0.0] * count]
        earlier: list[_Response] = []

        def meet(i: int) -> tuple[list[Number], _Response]:
            gradient = self.gradients[i]
            direction = [*self._responses[i], *(float(j == i) for j in range(count))]
            for other in earlier:
                direction = moved(
                    direction, other.direction, -dot(gradient, other.direction[:size]) * other.mass
                )
            pivot = dot(gradient, direction[:size])
            mass = where(pivot > REDUNDANT * self.delassus_diagonal[i], divide(1.0, pivot), 0.0)
            error = dot(gradient, solution[:size], offsets[i])
            return moved(solution, direction, -error * mass), _Response(
                direction, mass, self.delassus_diagonal[i]
            )

        unused = _Response([0.0] * (size + count), 0.0, 0.0)
        for i, is_closed in enumerate(closed):
            solution, response = only_if(is_closed, partial(meet, i), (solution, unused))
            earlier.append(response)
        return solution[:size], solution[size:], [each.diagonal for each in earlier]

    def prescribe(self, given: Sequence[Number], forces: Sequence[Number]) -> list[Number]:
        """Solve M x = forces in the free rows, with x as `given` in the others."""
        rest = [force - taken for force, taken in zip(forces, self.times_mass(given), strict=True)]
        return [a + b for a, b in zip(given, self.inverse_mass.solve(rest), strict=True)]

    @cached_property
    def biases(self) -> list[Number]:
        pairs = zip(self.equations.constraints, self.enabled, strict=True)
        return [where(enabled, self.evaluate(kinematics.bias), 0.0) for kinematics, enabled in pairs]

    @cached_property
    def _own_forces(self) -> list[Number]:
        """The forces of the potential, and the centrifugal and Coriolis forces."""
        inertias = self.equations.inertias
        biases = [self.evaluate(inertia) * self.evaluate(kinematics.bias) for inertia, kinematics in inertias]
        return [
            -dot(biases, (self.evaluate(each.gradient[i]) for _, each in inertias), self.evaluate(slope))
            for i, slope in enumerate(self.equations.potential_gradient)
        ]

    def solve(self, closed: Sequence[Truth]) -> Motion:
        """The motion if just these constraints are closed."""
        drives = [
            where(locked, 0.0, self.evaluate(self.system.drives[each.name]))
            if each.name in self.system.drives
            else 0.0
            for each, locked in zip(self.system.coordinates, self.locked, strict=True)
        ]
        names = [each.name for each in self.equations.solved]
        guess: list[Number] = [0.0] * len(names)
        for _ in range(_FEEDBACK_PASSES if self.equations.has_feedback else 1):
            evaluate = self.evaluate.given(dict(zip(names, guess, strict=True)))
            applied, resisting = (
                self._loads(evaluate, dissipating=False),
                self._loads(evaluate, dissipating=True),
            )
            forces = [total(each) for each in zip(self._own_forces, applied, resisting, strict=True)]
            accelerations, multipliers, delassus_diagonal = self._meet_in_turn(
                closed, self.prescribe([*drives, 0.0], forces), self.biases
            )
            guess = [*accelerations[:-1], *multipliers]
        return Motion(accelerations, multipliers, applied, resisting, delassus_diagonal)

    def _loads(self, evaluate: Evaluator, *, dissipating: bool) -> list[Number]:
        loads = [(value, along) for heats, value, along in self.equations.loads if heats == dissipating]
        values = [evaluate(value) for value, _ in loads]
        return [dot(values, self.vector([along[i] for _, along in loads])) for i in range(len(self.rates))]

    @cached_property
    def motion(self) -> Motion:
        return self.solve(self.closed)

    @cached_property
    def working_forces(self) -> list[Number]:
        """The applied forces, and whatever it takes to keep the driven coordinates (and time) on course."""
        accelerations, multipliers, applied, resisting, _ = self.motion
        forces = list(applied)
        for i, name in enumerate([*(each.name for each in self.system.coordinates), "t"]):
            if name in self.system.drives or name == "t":
                held = dot(multipliers, (gradient[i] for gradient in self.gradients))
                forces[i] = dot(self.mass[i], accelerations) - self._own_forces[i] - resisting[i] - held
        return forces

    def _solved_value(self, name: str) -> Number:
        values = [*self.motion.accelerations[:-1], *self.motion.multipliers]
        return values[[each.name for each in self.equations.solved].index(name)]


def observe(equations: Equations, record: Record) -> Record:
    """Every output of the system."""
    # The record has room for the outputs, and a constraint's force must not be read from there.
    instant = ForwardDynamics(
        equations, {name: record[name] for name in record if name not in equations.outputs}
    )
    return {name: instant.evaluate(expression) for name, expression in equations.outputs.items()}


def closed_flags(instant: ForwardDynamics, closed: Sequence[Truth]) -> Record:
    return {
        f"{each.name}.closed": flag(now) for each, now in zip(instant.system.constraints, closed, strict=True)
    }
