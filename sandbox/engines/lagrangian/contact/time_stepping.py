"""Moreau-Jean time steps, which finish a tick whose changes of contact cannot be followed one by one.

A step drifts half way, takes all forces and impulses at once, and drifts on. It locates nothing and is of
first order, but its cost is fixed and it gets through chatter, jams and Painlevé's paradox.
"""

import numpy as np

from sandbox.core.values import Values
from sandbox.engines.lagrangian.contact.bodies import Bodies, Report
from sandbox.engines.lagrangian.contact.impacts import hold, slowest_bounce
from sandbox.engines.lagrangian.contact.jacobians import Indices
from sandbox.engines.lagrangian.contact.products import dots
from sandbox.engines.lagrangian.motion.lasting_contact import NEAR, TOUCHING

STEPS = 4  # for what is left of the tick


def step_to_end(bodies: Bodies, values: Values, report: Report) -> None:
    """Take a state to its end time, in place."""
    end, jacobians = values["@end"], bodies.jacobians(values.array)
    is_slow = np.abs(jacobians.gap_rates) < slowest_bounce(jacobians)
    closed = np.flatnonzero((jacobians.gaps <= NEAR) & is_slow)
    for left in range(STEPS, 0, -1):
        closed = _step(bodies, values, closed, (end - values["t"]) / left, report)
    values["t"] = end
    if len(closed):
        # The last half step leaves some approach, in which the next tick would see an impact.
        bodies.settle(values, bodies.jacobians(values.array), closed)


def _step(bodies: Bodies, values: Values, closed: Indices, step: float, report: Report) -> Indices:
    """One step. It is given the contacts that are `closed`, and returns those that it leaves closed."""
    bodies.drift(values, step / 2)
    jacobians = bodies.jacobians(values.array)
    rates = jacobians.rates + step * jacobians.accelerations
    chosen = np.flatnonzero(jacobians.gaps + step / 2 * dots(jacobians.normals, rates) <= TOUCHING)
    held = hold(jacobians, chosen, closed, rates, step / 2) if len(chosen) else None
    if held:
        rates = rates + held.impulse.change
        values["dissipated"] += held.heat
        values["work"] += jacobians.support_work(chosen, held.impulse, (jacobians.rates + rates) / 2)
    bodies.accelerate(values, jacobians, rates, step)
    if held and held.has_bounced:
        restitution = jacobians.restitution[chosen]
        report(bodies.impact_event(values, jacobians, chosen, held.impulse, restitution, located=False))
    bodies.drift(values, step / 2)
    bodies.separate(values)
    return held.closed if held else chosen
