"""A system's contacts at one instant, as NumPy arrays."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.core.values import Floats, State
from sandbox.engines.lagrangian.contact.impacts import solve_impulses
from sandbox.engines.lagrangian.motion.dynamics import ForwardDynamics
from sandbox.engines.lagrangian.motion.equations import Equations
from sandbox.kernel.arithmetic import Number, flag
from sandbox.kernel.native import Kernel, Record

Chosen = NDArray[np.intp]


class Push(NamedTuple):
    impulses: Floats  # normal, and then tangential
    change: Floats  # of the rates
    is_solved: bool


@dataclass(frozen=True)
class Survey:
    """Vectors over the coordinates have a last entry for time, whose rate is 1."""

    gaps: Floats
    restitution: Floats
    friction: Floats
    places: Floats  # a row for each contact: x, y, and the normal's x and y
    normals: Floats  # G
    tangents: Floats  # T
    mass: Floats
    inverse_mass: Floats
    rates: Floats
    accelerations: Floats  # with no contact
    working: Floats  # generalised forces that do work
    resisting: Floats  # generalised forces that make heat
    driven: Floats  # 1 for each coordinate that is not free

    def directions(self, chosen: Chosen) -> Floats:
        """The rows of G and then of T."""
        return np.concatenate((self.normals[chosen], self.tangents[chosen]))

    def push(self, chosen: Chosen, shortfall: Floats, friction: Floats) -> Push:
        """The impulses that make up a shortfall along `directions`."""
        directions = self.directions(chosen)
        responses = directions @ self.inverse_mass
        impulses, is_solved = solve_impulses(responses @ directions.T, shortfall, friction)
        return Push(impulses, impulses @ responses, is_solved)

    def support_work(self, chosen: Chosen, push: Push, rates: Floats) -> float:
        """The work of keeping the driven coordinates on course through these impulses."""
        return float(
            (self.mass @ push.change - push.impulses @ self.directions(chosen)) @ (self.driven * rates)
        )


class Surveyor:
    def __init__(self, equations: Equations, names: Sequence[str]) -> None:
        contacts, size = len(equations.system.contacts), len(equations.system.coordinates) + 1
        shapes = [
            *[(contacts,)] * 3,
            (contacts, 4),
            *[(contacts, size)] * 2,
            *[(size, size)] * 2,
            *[(size,)] * 5,
        ]
        ends = list(itertools.accumulate((int(np.prod(shape)) for shape in shapes), initial=len(names)))
        self._fields = [
            (slice(*span), shape) for span, shape in zip(itertools.pairwise(ends), shapes, strict=True)
        ]
        self._inputs, self._length = len(names), ends[-1]
        outputs = [f"@survey{row}" for row in range(len(names), self._length)]

        def update(record: Record) -> Record:
            return dict(zip(outputs, _numbers(ForwardDynamics(equations, record)), strict=True))

        self._kernel = Kernel(update, [*names, *outputs])

    def __call__(self, state: State) -> Survey:
        record = np.empty(self._length)
        record[: self._inputs] = state[: self._inputs]
        self._kernel(record)
        return Survey(*(record[span].reshape(shape) for span, shape in self._fields))


def _numbers(instant: ForwardDynamics) -> list[Number]:
    """The fields of a survey, end to end."""
    contacts, equations, size = instant.system.contacts, instant.equations, len(instant.rates)
    rows = [
        instant.vector([each.gap for each in contacts]),
        instant.vector([each.restitution for each in contacts]),
        instant.vector([each.friction for each in contacts]),
        *(instant.vector([*each.at, *each.normal]) for each in contacts),
        *map(instant.vector, equations.contact_normals),
        *map(instant.vector, equations.contact_tangents),
        *instant.mass,
        *(instant.inverse_mass.solve([float(i == j) for j in range(size)]) for i in range(size)),
        instant.rates,
        instant.motion.accelerations,
        instant.working_forces,
        instant.motion.resisting,
        [1 - flag(is_free) for is_free in instant.free],
    ]
    return [number for row in rows for number in row]
