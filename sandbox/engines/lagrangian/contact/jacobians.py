"""A system's contacts at one instant as NumPy arrays, and the impulses that act along them."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.core.values import Floats, State
from sandbox.engines.lagrangian.contact.products import combination, dot, dots
from sandbox.engines.lagrangian.motion.compiling import kernel_of
from sandbox.engines.lagrangian.motion.dynamics import ForwardDynamics
from sandbox.engines.lagrangian.motion.equations import Equations
from sandbox.engines.lagrangian.motion.gauss_seidel import ContactRows, Row, solve_contacts
from sandbox.engines.lagrangian.motion.lasting_contact import contact_modes
from sandbox.engines.lagrangian.state_fields import contact_fields
from sandbox.kernel.arithmetic import flag
from sandbox.kernel.native import Kernel, Record
from sandbox.kernel.sources import fingerprint_of

Indices = NDArray[np.intp]  # of some contacts


class Impulse(NamedTuple):
    """Impulses at some contacts, and what they do."""

    sizes: Floats  # normal, and then tangential
    change: Floats  # of the rates
    is_solved: bool


class ImpulseSolver:
    """Projected Gauss-Seidel, compiled once for any number of contacts up to `contacts`."""

    def __init__(self, contacts: int, size: int) -> None:
        # A line for each direction of each contact: gradient, response, residual, friction and the answer.
        self._shape = (2, contacts, 2 * size + 3)
        names = np.array([str(i) for i in range(math.prod(self._shape))]).reshape(self._shape).tolist()

        def update(record: Record) -> Record:
            def row(line: list[str]) -> Row:
                numbers = [record[name] for name in line]
                return Row(numbers[:size], numbers[size : 2 * size], numbers[-3])

            lines = list(zip(*names, strict=True))
            solution = solve_contacts(
                [
                    ContactRows(record["count"] > i, row(normal), row(tangent), record[normal[-2]])
                    for i, (normal, tangent) in enumerate(lines)
                ]
            )
            answers: Record = {"solved": flag(solution.is_solved)}
            for (normal, tangent), pair in zip(lines, solution.multipliers, strict=True):
                answers[normal[-1]], answers[tangent[-1]] = pair
            return answers

        identity = repr((fingerprint_of(__name__), type(self).__name__, self._shape))
        self._kernel = Kernel(update, ["count", "solved", *np.ravel(names).tolist()], identity=identity)

    def __call__(self, directions: Floats, responses: Floats, residuals: Floats, friction: Floats) -> Impulse:
        """The first three have rows for the normals, and then for the tangents."""
        count = len(friction)
        record = np.zeros(2 + math.prod(self._shape))
        record[0] = count
        lines = record[2:].reshape(self._shape)[:, :count]
        lines[..., :-2] = np.column_stack((directions, responses, residuals)).reshape(2, count, -1)
        lines[0, :, -2] = friction
        self._kernel(record)
        sizes = lines[..., -1].ravel()
        return Impulse(sizes, combination(sizes, responses), record.item(1) > 0)


@dataclass(frozen=True)
class ContactJacobians:
    """The gaps, their gradients, and the dynamics with no contact acting.

    Vectors over the coordinates have a last entry for time, whose rate is 1.
    """

    solver: ImpulseSolver
    gaps: Floats
    restitution: Floats
    friction: Floats
    modes: Floats  # the values of the state's contact fields that suit this instant
    places: Floats  # a row for each contact: x, y, and the normal's x and y
    normals: Floats  # G
    tangents: Floats  # T
    mass: Floats
    inverse_mass: Floats
    rates: Floats
    accelerations: Floats
    working: Floats  # generalised forces that do work
    resisting: Floats  # generalised forces that make heat
    driven: Floats  # 1 for each coordinate that is not free
    lagrangian: Floats  # one number

    @cached_property
    def gap_rates(self) -> Floats:
        """G v: how fast each gap opens."""
        return dots(self.normals, self.rates)

    def directions(self, chosen: Indices) -> Floats:
        """The rows of G and then of T."""
        return np.concatenate((self.normals[chosen], self.tangents[chosen]))

    def impulse(self, chosen: Indices, residuals: Floats, friction: Floats) -> Impulse:
        """The impulses that cancel the velocity residuals along `directions`, as far as contacts can."""
        directions = self.directions(chosen)
        return self.solver(directions, combination(directions, self.inverse_mass), residuals, friction)

    def support_work(self, chosen: Indices, impulse: Impulse, rates: Floats) -> float:
        """The work of keeping the driven coordinates on course through an impulse."""
        held = dots(self.mass, impulse.change) - combination(impulse.sizes, self.directions(chosen))
        return dot(held, self.driven * rates)


class JacobianKernel:
    """A compiled function from a state to its `ContactJacobians`."""

    def __init__(self, equations: Equations, names: Sequence[str]) -> None:
        contacts, size = len(equations.system.contacts), len(equations.system.coordinates) + 1
        shapes = [
            *[(contacts,)] * 3,
            (2 * contacts,),
            (contacts, 4),
            *[(contacts, size)] * 2,
            *[(size, size)] * 2,
            *[(size,)] * 5,
            (1,),
        ]
        ends = list(itertools.accumulate(map(math.prod, shapes), initial=len(names)))
        self._fields = [
            (slice(*span), shape) for span, shape in zip(itertools.pairwise(ends), shapes, strict=True)
        ]
        self._inputs, self._length = len(names), ends[-1]
        outputs = [f"@jacobians{row}" for row in range(len(names), self._length)]
        self._kernel = kernel_of(_fill_arrays, equations, outputs, names=[*names, *outputs])
        self._solver = ImpulseSolver(contacts, size)

    def __call__(self, state: State) -> ContactJacobians:
        record = np.empty(self._length)
        record[: self._inputs] = state[: self._inputs]
        self._kernel(record)
        return ContactJacobians(self._solver, *(record[span].reshape(shape) for span, shape in self._fields))


def _fill_arrays(equations: Equations, outputs: Sequence[str], record: Record) -> Record:
    """The arrays of `ContactJacobians`, end to end in the `outputs`."""
    dynamics = ForwardDynamics(equations, record | dict.fromkeys(contact_fields(equations.system), 0.0))
    contacts, size = equations.system.contacts, len(dynamics.rates)
    modes = contact_modes(dynamics)
    rows = [
        dynamics.vector([each.gap for each in contacts]),
        dynamics.vector([each.restitution for each in contacts]),
        dynamics.vector([each.friction for each in contacts]),
        [modes[name] for name in contact_fields(dynamics.system)],
        *(dynamics.vector([*each.at, *each.normal]) for each in contacts),
        *(
            dynamics.vector(each.gradient)
            for each in (*equations.contact_normals, *equations.contact_tangents)
        ),
        *dynamics.mass,
        *(dynamics.inverse_mass.solve([float(i == j) for j in range(size)]) for i in range(size)),
        dynamics.rates,
        dynamics.motion.accelerations,
        dynamics.working_forces,
        dynamics.motion.resisting,
        [1 - flag(is_free) for is_free in dynamics.free],
        [dynamics.evaluate(equations.lagrangian)],
    ]
    return dict(zip(outputs, itertools.chain(*rows), strict=True))
