"""Taking a system with contacts through a tick, from one change of contact to the next.

    1. Solve the impacts of this instant, and let slow approaches settle.
    2. Mark the contacts that stay closed, and whether they stick or slide.
    3. Integrate until a gap closes or one of those modes ends, and go back to 1.

Where that stalls, as when a body chatters to rest, time steps finish the tick.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from sandbox.core.events import Event
from sandbox.core.values import Values
from sandbox.engines.lagrangian.contact.advancement import Advancement
from sandbox.engines.lagrangian.contact.bodies import Bodies, Report
from sandbox.engines.lagrangian.contact.impacts import SLOW, bounce, slowest_bounce
from sandbox.engines.lagrangian.contact.jacobians import ContactJacobians, Indices
from sandbox.engines.lagrangian.contact.products import dot, dots
from sandbox.engines.lagrangian.contact.time_stepping import step_to_end
from sandbox.engines.lagrangian.declaration.system import System
from sandbox.engines.lagrangian.motion.equations import Equations
from sandbox.engines.lagrangian.motion.lasting_contact import NEAR, STILL, TOUCHING
from sandbox.engines.lagrangian.state_fields import contact_fields
from sandbox.errors import SimulationError

# Integrates a state in place, to its end time or its next guard. Returns whether a guard stopped it.
Integrate: TypeAlias = Callable[[Values, Report], bool]

# In a tick. Each impact costs about 0.2 ms, so the first allows a pause of some seconds, but not a hang.
MOST_IMPACTS = 40_000
MOST_STALLS = 24  # segments in a row that end in no impact to speak of

_MOST_RETRIES = 8  # of one segment, each shorter than the last
_OVERSHOOT = 1e-10  # a segment ends past its guard by less than this share of the time, or of 1 s


class ContactSolver:
    """The event-driven solver for a system's contacts. All its kernels are compiled when it is made."""

    def __init__(self, equations: Equations, names: Sequence[str]) -> None:
        system = equations.system
        self._bodies = Bodies(equations, names)
        self._proof = None if system.gap_curvature is None else Advancement(equations, names)
        self._modes = [names.index(name) for name in contact_fields(system)]
        self._closed = [names.index(each.closed.name) for each in system.contacts]
        self._pairs = _pairs(system)

    def run(self, values: Values, integrate: Integrate, report: Report) -> None:
        """Go on to the end time, in place."""
        end, tries, impacts, stalls = values["@end"], values["@tries"], 0, 0
        jacobians = self._bodies.jacobians(values.array)
        while stalls < MOST_STALLS:
            if len(chosen := self._struck(jacobians)):
                if (impacts := impacts + 1) > MOST_IMPACTS:
                    raise SimulationError(
                        f"at t = {values['t']:.6g} s there are more than {MOST_IMPACTS:,} impacts in one "
                        "tick: a squeezed body rattles. Give it room, or make the masses less unequal"
                    )
                if jacobians.gap_rates[chosen].min() < -SLOW:
                    stalls, values["@tries"], values["@switches"] = 0, tries, 0
                if not self._strike(values, jacobians, chosen, report):
                    break
                jacobians = self._bodies.separate(values)
                continue
            if not self._close(values, jacobians):
                break
            began, stalls = values["t"], stalls + 1
            if not self._fly(values, integrate, report):
                break
            if values["t"] >= end:
                if jacobians.gaps.min() <= NEAR:  # a closed gap drifts a little
                    self.separate(values)
                return
            jacobians = self._back_to_wall(values, values["t"] - began)
            if (jacobians.gap_rates < -1.5 * STILL)[values.array[self._closed] > 0].any():
                break  # no forces were found that hold a closed contact
        if values["t"] < end:
            step_to_end(self._bodies, values, report)
        self.separate(values)
        integrate(values, report)  # no time is left, but an event that waits on a condition may be due
        if not np.isfinite(values.array).all():
            raise SimulationError(f"at t = {end:.6g} s the motion is no longer finite: try gentler values")

    def separate(self, values: Values) -> None:
        """Push everything out of the walls, and mark the contacts that are then closed."""
        values.array[self._modes] = self._bodies.separate(values).modes

    def _struck(self, jacobians: ContactJacobians) -> Indices:
        """The contacts that take part in the next impact of this instant, if there is one.

        A blow travels from one pair of bodies to the next, as it does through Newton's cradle. So a pair
        takes part, with all its contacts, only once it approaches; or at once, if it cannot bounce.
        """
        if jacobians.gaps.min() > TOUCHING:
            return np.empty(0, np.intp)
        speeds = jacobians.gap_rates
        strikes = (jacobians.gaps <= TOUCHING) & (speeds < -slowest_bounce(jacobians))
        takes_part = self._pairs[strikes].any(axis=0) | (strikes.any() & (jacobians.restitution <= 0))
        return np.flatnonzero(takes_part & (jacobians.gaps <= NEAR))

    def _strike(self, values: Values, jacobians: ContactJacobians, chosen: Indices, report: Report) -> bool:
        """Apply an impact, and report it. Returns whether the laws had a solution."""
        restitution, impulse = bounce(jacobians, chosen)
        values.array[self._bodies.rates] += impulse.change[:-1]
        mean_speeds = dots(jacobians.directions(chosen), jacobians.rates + impulse.change / 2)
        values["dissipated"] -= dot(impulse.sizes, mean_speeds)
        values["work"] += jacobians.support_work(chosen, impulse, jacobians.rates)
        is_solved = impulse.is_solved and bool(impulse.change.any())  # a driven body does not give way
        report(self._bodies.impact_event(values, jacobians, chosen, impulse, restitution, located=is_solved))
        return is_solved

    def _close(self, values: Values, jacobians: ContactJacobians) -> bool:
        """Let slow approaches settle, and set the modes. Returns whether that could be done."""
        if jacobians.gaps.min() <= TOUCHING:
            if ((jacobians.gaps <= TOUCHING) & (jacobians.gap_rates < -STILL)).any():
                if not self._bodies.settle(values, jacobians, np.flatnonzero(jacobians.gaps <= NEAR)):
                    return False
                jacobians = self._bodies.separate(values)
            elif jacobians.gaps.min() < -TOUCHING / 2:
                jacobians = self._bodies.separate(values)
        values.array[self._modes] = jacobians.modes
        return True

    def _fly(self, values: Values, integrate: Integrate, report: Report) -> bool:
        """Integrate one segment, as far as it is proved clear. On failure, the state is as it was."""
        start, end = values.array.copy(), values["@end"]
        for _ in range(_MOST_RETRIES):
            events: list[Event] = []
            try:
                integrate(values, events.append)
            except SimulationError:
                if not start[self._modes].any():
                    raise
                break
            clear = self._proof.clear_until(start, values.array) if self._proof else end
            if not clear < values["t"] - _OVERSHOOT * max(1.0, values["t"]):
                values["@end"] = end
                for event in events:
                    report(event)
                return True
            values.array[:] = start
            values["@end"] = clear
        values.array[:] = start
        return False

    def _back_to_wall(self, values: Values, flown: float) -> ContactJacobians:
        """Undo the little by which a segment has overshot an impact, by a step of Newton's method."""
        jacobians = self._bodies.jacobians(values.array)
        speeds = jacobians.gap_rates
        inside = (jacobians.gaps < 0) & (speeds < -SLOW)
        if not inside.any():
            return jacobians
        overshoot = float((jacobians.gaps[inside] / speeds[inside]).max())
        if overshoot > min(flown, _OVERSHOOT * max(1.0, values["t"])):
            return jacobians
        self._bodies.drift(values, -overshoot)
        rates = jacobians.rates - overshoot * jacobians.accelerations
        self._bodies.accelerate(values, jacobians, rates, -overshoot)
        return self._bodies.jacobians(values.array)


def _pairs(system: System) -> NDArray[np.bool_]:
    """For each two contacts, whether they are between the same two bodies. Fixed walls count as one body."""
    coordinates = {each.symbol for each in system.coordinates}
    keys = []
    for contact in system.contacts:
        body = contact.body
        own = set().union(*(each.free_symbols for each in (*body.position, body.angle)))
        other = (
            contact.carried_by.name
            if contact.carried_by
            else frozenset((contact.gap.free_symbols & coordinates) - own)
        )
        keys.append({body.name, other})
    return np.array([[one == other for other in keys] for one in keys])
