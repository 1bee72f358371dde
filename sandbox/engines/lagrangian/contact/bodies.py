"""What the contact solvers do to a state: move it, strike it, and push it out of the walls."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np

from sandbox.core.events import Event
from sandbox.core.values import Floats, Values
from sandbox.engines.lagrangian.contact.impacts import hold
from sandbox.engines.lagrangian.contact.jacobians import ContactJacobians, Impulse, Indices, JacobianKernel
from sandbox.engines.lagrangian.contact.products import dot
from sandbox.engines.lagrangian.motion.equations import Equations
from sandbox.engines.lagrangian.motion.lasting_contact import TOUCHING
from sandbox.errors import SimulationError

Report: TypeAlias = Callable[[Event], None]

_MOST_PUSHES = 50
_LARGEST_TURN = 0.3  # rad in one push, as the gaps are only nearly linear in the angles


class Bodies:
    """The bodies of a system with contacts. Each method changes the state that it is given, in place."""

    def __init__(self, equations: Equations, names: Sequence[str]) -> None:
        system = equations.system
        self.jacobians = JacobianKernel(equations, names)
        self._contacts = system.contacts
        first, count = names.index(system.coordinates[0].name), len(system.coordinates)
        self.positions, self.rates = slice(first, first + count), slice(first + count, first + 2 * count)
        self._is_angle = np.array([system.starts[each.name].unit == "rad" for each in system.coordinates])

    def drift(self, values: Values, duration: float) -> None:
        """Move on at the present rates."""
        values.array[self.positions] += duration * values.array[self.rates]
        values["t"] += duration

    def accelerate(self, values: Values, jacobians: ContactJacobians, rates: Floats, duration: float) -> None:
        """Take on new rates, and book the work and the action of the time in which they came about."""
        moved = duration * (jacobians.rates + rates) / 2
        values["work"] += dot(jacobians.working, moved)
        values["dissipated"] -= dot(jacobians.resisting, moved)
        values["@action"] += duration * jacobians.lagrangian.item()
        values.array[self.rates] = rates[:-1]

    def settle(self, values: Values, jacobians: ContactJacobians, chosen: Indices) -> bool:
        """Stop the chosen contacts' approach, with no bounce. Returns whether impulses were found that do."""
        held = hold(jacobians, chosen, chosen, jacobians.rates, np.inf)
        values.array[self.rates] += held.impulse.change[:-1]
        values["dissipated"] += held.heat
        values["work"] += jacobians.support_work(chosen, held.impulse, jacobians.rates)
        return held.impulse.is_solved

    def separate(self, values: Values) -> ContactJacobians:
        """Push everything out of the walls, moving the least mass. The rates stay as they are."""
        involved = np.zeros(len(self._contacts), dtype=bool)
        for _ in range(_MOST_PUSHES):
            jacobians = self.jacobians(values.array)
            rounding = TOUCHING * max(1.0, 0.01 * np.abs(values.array[self.positions]).max())
            if jacobians.gaps.min() > -rounding / 2:
                return jacobians
            involved |= jacobians.gaps < TOUCHING
            chosen = np.flatnonzero(involved)
            none = np.zeros(len(chosen))
            shift = jacobians.impulse(chosen, np.concatenate((jacobians.gaps[chosen], none)), none).change[
                :-1
            ]
            turn = np.abs(shift * self._is_angle).max()
            values.array[self.positions] += shift / max(1.0, turn / _LARGEST_TURN)
        raise SimulationError(
            f"at t = {values['t']:.6g} s the bodies cannot be kept out of the walls: "
            "give them more room, or try gentler speeds and less extreme masses"
        )

    def impact_event(
        self,
        values: Values,
        jacobians: ContactJacobians,
        chosen: Indices,
        impulse: Impulse,
        restitution: Floats,
        *,
        located: bool,
    ) -> Event:
        """The report of an impact, from the Jacobians before it and the state after it."""
        pushes = impulse.sizes[: len(chosen)]
        hardest = int(pushes.argmax())
        x, y, normal_x, normal_y = jacobians.places[chosen[hardest]].tolist()
        data: dict[str, object] = {
            **self._contacts[chosen[hardest]].labels,
            "impulse": float(pushes.sum()),
            "speed": -float(jacobians.gap_rates[chosen[hardest]]),
            "point": [x, y],
            "normal": [normal_x, normal_y],
            "contacts": len(chosen),
            "located": located,
            "restitution": float(restitution[hardest]),
            "coordinates": values.array[self.positions].tolist(),
            "velocities_before": jacobians.rates[:-1].tolist(),
            "velocities_after": values.array[self.rates].tolist(),
        }
        return Event(values["t"], "impact", data)
