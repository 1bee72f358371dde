"""The equations of motion at one instant, in numbers: accelerations, constraint forces and power."""

import itertools
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

from sandbox.engines.lagrangian.declaration.symbols import Expr
from sandbox.engines.lagrangian.motion.equations import Equations
from sandbox.engines.lagrangian.motion.evaluate import Evaluator
from sandbox.engines.lagrangian.motion.lasting_contact import ContactForces, contact_forces
from sandbox.engines.lagrangian.motion.linear import LDLT, Matrix, moved
from sandbox.engines.lagrangian.motion.projection import Linkage, Projector
from sandbox.kernel.arithmetic import Number, Truth, any_of, dot, equal, flag, maximum, negate, total, where
from sandbox.kernel.control import only_if
from sandbox.kernel.native import Record

# A force that depends on the motion is found by solving again with the last answer. In a bearing each pass
# gains the ratio of the arm to the friction circle: two digits or so. Once one changes no load, as with no
# friction, the rest are skipped.
_FEEDBACK_PASSES = 4
_MOST_FEEDBACK = 0.3  # the share of its error that a pass may keep: all of them then leave under 1%
_ROUNDING = 1e-9  # of the accelerations: two answers that are nearer than this agree
_TORN = 1e-5  # a gap, as a share of the terms that it is made of. A flat pose opens one by under 1e-7.


class Motion(NamedTuple):
    """The solution of the equations of motion."""

    accelerations: list[Number]
    multipliers: list[Number]
    applied: list[Number]  # generalised forces that do work
    resisting: list[Number]  # generalised forces that make heat
    delassus_diagonal: list[Number]  # of the closed constraints; an open one's is not worked out, and is 0


class _Loads(NamedTuple):
    applied: list[Number]
    resisting: list[Number]

    def differ_from(self, other: "_Loads") -> Truth:
        pairs = zip(itertools.chain(*self), itertools.chain(*other), strict=True)
        return any_of(negate(equal(old, new)) for old, new in pairs if old is not new)


class ForwardDynamics:
    """The equations of motion, evaluated and solved at one state. Nothing is computed twice.

    Vectors have an entry for each coordinate, and a last one for time. `frozen` ones are locked.
    """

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
        return self._rows([each.gradient for each in self.equations.constraints])

    def _rows(self, rows: Sequence[Sequence[Expr]]) -> Matrix:
        pairs = zip(rows, self.enabled, strict=True)
        return [[where(enabled, entry, 0.0) for entry in self.vector(row)] for row, enabled in pairs]

    def _where_enabled(self, expressions: Sequence[Expr]) -> list[Number]:
        return [entry for [entry] in self._rows([[each] for each in expressions])]

    @cached_property
    def _projector(self) -> Projector:
        constraints, linkage = self.system.constraints, None
        if self.equations.gradient_rates:
            linkage = Linkage(
                [not each.one_sided for each in constraints],
                self._where_enabled([each.gap for each in constraints]),
                [dot(gradient, self.rates) for gradient in self.gradients],
                self._rows(self.equations.gradient_rates),
                self._fixed_step,
            )
        return Projector(self.inverse_mass, self.gradients, linkage)

    @property
    def _fixed_step(self) -> Number:
        """0 for the first method, which is the adaptive one."""
        return where(self.record["@method"] > 0, self.record["@fixed_step"], 0.0)

    @property
    def is_torn(self) -> Truth:
        """Whether a two-sided constraint has come apart by far more than the solver's error."""
        limit = maximum(maximum(_TORN, 1e3 * self.record["@tolerance"]), 100 * self._fixed_step)
        sizes = [
            1.0 if self.system.starts[each.name].unit == "rad" else abs(self.record[each.name])
            for each in self.system.coordinates
        ]
        return any_of(
            closed & (abs(self.evaluate(each.gap)) > limit * dot(map(abs, row[:-1]), sizes, 1.0))
            for each, closed, row in zip(self.system.constraints, self.closed, self.gradients, strict=True)
            if not each.one_sided
        )

    @property
    def delassus_diagonal(self) -> list[Number]:
        """The diagonal of G M⁻¹ Gᵀ: how each gap responds to a unit force in its own constraint."""
        return self._projector.delassus_diagonal

    def constrain(
        self, closed: Sequence[Truth], vector: Sequence[Number], offsets: Sequence[Number]
    ) -> tuple[list[Number], list[Number]]:
        """The x nearest to `vector`, by mass, with G x + offsets = 0 where closed; and the multipliers."""
        return self._projector(closed, vector, offsets)[:2]

    def prescribe(self, given: Sequence[Number], forces: Sequence[Number]) -> list[Number]:
        """Solve M x = forces in the free rows, with x as `given` in the others."""
        rest = [force - taken for force, taken in zip(forces, self.times_mass(given), strict=True)]
        return [a + b for a, b in zip(given, self.inverse_mass.solve(rest), strict=True)]

    @cached_property
    def biases(self) -> list[Number]:
        """Ġ q': the second derivative of each gap, were there no acceleration."""
        return self._where_enabled([each.bias for each in self.equations.constraints])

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
        return self._motion_under(
            self._first_loads, closed, _FEEDBACK_PASSES if self.equations.has_feedback else 1
        )

    @property
    def feedback_is_too_strong(self) -> Truth:
        """Whether the passes fail to settle a force that depends on the motion.

        It starts them from a second guess, and sees how fast the two answers draw together. The error of one
        answer would not show that at an instant when the force happens to be zero.
        """
        if not self.equations.has_feedback:
            return False
        other_loads = self._loads_given([1 / (1 + i) for i in range(len(self.equations.solved))])

        def square(vector: list[Number]) -> Number:
            return dot(vector, self.times_mass(vector))

        def squared_gap(usual: Motion, passes: int) -> Number:
            other = self._motion_under(other_loads, self.closed, passes)
            return square(moved(usual.accelerations, other.accelerations, -1.0))

        def stay_apart() -> Truth:
            first, last = self._motion_under(self._first_loads, self.closed, 1), self._without_contacts
            allowed = squared_gap(first, 1) * _MOST_FEEDBACK ** (2 * (_FEEDBACK_PASSES - 1))
            return squared_gap(last, _FEEDBACK_PASSES) > allowed + square(last.accelerations) * _ROUNDING**2

        otherwise: Truth = False
        return only_if(self._first_loads.differ_from(other_loads), stay_apart, otherwise)

    def _motion_under(self, loads: _Loads, closed: Sequence[Truth], passes: int) -> Motion:
        drives = [
            where(locked, 0.0, self.evaluate(self.system.drives[each.name]))
            if each.name in self.system.drives
            else 0.0
            for each, locked in zip(self.system.coordinates, self.locked, strict=True)
        ]
        forces = [total(each) for each in zip(self._own_forces, *loads, strict=True)]
        accelerations, multipliers, delassus_diagonal = self._projector(
            closed, self.prescribe([*drives, 0.0], forces), self.biases, stabilised=True
        )
        motion = Motion(accelerations, multipliers, *loads, delassus_diagonal)
        if passes == 1:
            return motion
        better = self._loads_given([*accelerations[:-1], *multipliers])
        return only_if(
            loads.differ_from(better), lambda: self._motion_under(better, closed, passes - 1), motion
        )

    @cached_property
    def _first_loads(self) -> _Loads:
        return self._loads_given([0.0] * len(self.equations.solved))

    def _loads_given(self, solved: list[Number]) -> _Loads:
        names = [each.name for each in self.equations.solved]
        evaluate = self.evaluate.given(dict(zip(names, solved, strict=True)))
        return _Loads(self._loads(evaluate, dissipating=False), self._loads(evaluate, dissipating=True))

    def _loads(self, evaluate: Evaluator, *, dissipating: bool) -> list[Number]:
        loads = [(value, along) for heats, value, along in self.equations.loads if heats == dissipating]
        values = [evaluate(value) for value, _ in loads]
        return [dot(values, self.vector([along[i] for _, along in loads])) for i in range(len(self.rates))]

    @cached_property
    def _without_contacts(self) -> Motion:
        return self.solve(self.closed)

    @cached_property
    def contacts(self) -> ContactForces:
        return contact_forces(self, self._without_contacts.accelerations)

    @cached_property
    def motion(self) -> Motion:
        motion = self._without_contacts
        if not self.system.contacts:
            return motion
        return motion._replace(
            accelerations=moved(motion.accelerations, self.contacts.accelerations, 1.0),
            resisting=moved(motion.resisting, self.contacts.rubbing, 1.0),
        )

    @cached_property
    def working_forces(self) -> list[Number]:
        """The applied forces, and whatever it takes to keep the driven coordinates (and time) on course."""
        accelerations, multipliers, applied, resisting, _ = self.motion
        forces = list(applied)
        for i, name in enumerate([*(each.name for each in self.system.coordinates), "t"]):
            if name in self.system.drives or name == "t":
                held = dot(multipliers, (gradient[i] for gradient in self.gradients))
                if self.system.contacts:
                    held += self.contacts.pressing[i]
                forces[i] = dot(self.mass[i], accelerations) - self._own_forces[i] - resisting[i] - held
        return forces

    def _solved_value(self, name: str) -> Number:
        values = [*self.motion.accelerations[:-1], *self.motion.multipliers]
        names = [each.name for each in (*self.equations.solved, *self.equations.contact_forces)]
        if not self.system.contacts:
            return values[names.index(name)]
        values += [each for pair in self.contacts.multipliers for each in pair]
        return values[names.index(name)] + self.contacts.doubt


def observe(equations: Equations, record: Record) -> Record:
    """Every output of the system."""
    # The record has room for the outputs, and a constraint's force must not be read from there.
    dynamics = ForwardDynamics(
        equations, {name: record[name] for name in record if name not in equations.outputs}
    )
    return {name: dynamics.evaluate(expression) for name, expression in equations.outputs.items()}


def closed_flags(dynamics: ForwardDynamics, closed: Sequence[Truth]) -> Record:
    """The state fields that say which constraints are closed."""
    return {
        f"{each.name}.closed": flag(now)
        for each, now in zip(dynamics.system.constraints, closed, strict=True)
    }
