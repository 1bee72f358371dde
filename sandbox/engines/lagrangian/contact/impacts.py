"""The laws of impact: Newton's restitution and Coulomb's friction, in generalised coordinates.

An impact keeps the positions, and changes the momentum only along the gradients of the gaps (G) and of
the sliding (T):

    M (v⁺ - v⁻) = Gᵀ λ + Tᵀ τ,      G v⁺ >= -e G v⁻,      λ >= 0,      |τ| <= μ λ.

For one frictionless contact that gives λ = -(1 + e) G v⁻ / (G M⁻¹ Gᵀ), which at e = 1 is the one other
velocity of the same energy.
"""

import math
from typing import NamedTuple

import numpy as np

from sandbox.core.values import Floats
from sandbox.engines.lagrangian.contact.jacobians import ContactJacobians, Impulse, Indices
from sandbox.engines.lagrangian.contact.products import dot, dots
from sandbox.engines.lagrangian.motion.lasting_contact import STILL

# A ball bounces infinitely often before it rests. Slower than this (5 µm high, on Earth), it settles.
SLOW = 0.01  # m/s
_HALVINGS = 14  # find the restitution to 1 part in 16,000


def slowest_bounce(jacobians: ContactJacobians) -> Floats:
    """The speed of approach under which each contact settles. One that loses nothing hardly ever does."""
    is_lossless = (jacobians.restitution >= 1) & (jacobians.friction <= 0)
    return np.where(is_lossless, STILL, SLOW)


def bounce(jacobians: ContactJacobians, chosen: Indices) -> tuple[Floats, Impulse]:
    """The restitution used at each chosen contact, and the impulse of the impact.

    With friction, or with several contacts, Newton's rule can make energy. Then the restitution is lowered,
    by bisection, to the highest that does not. In a jam, where friction allows no rebound, it is 0.
    """
    directions = jacobians.directions(chosen)
    before = dots(directions, jacobians.rates)

    def attempt(share: float) -> Impulse:
        rebound = np.concatenate((1 + share * jacobians.restitution[chosen], np.ones(len(chosen))))
        return jacobians.impulse(chosen, before * rebound, jacobians.friction[chosen])

    def makes_energy(impulse: Impulse) -> bool:
        gain = dot(impulse.sizes, before + dots(directions, impulse.change) / 2)
        return gain > 1e-13 * math.fsum(np.abs(impulse.sizes * before))

    share, impulse = 1.0, attempt(1.0)
    if not impulse.is_solved:
        share, impulse = 0.0, attempt(0.0)
    elif makes_energy(impulse):
        share, impulse = 0.0, attempt(0.0)
        for halvings in range(1, _HALVINGS + 1):
            if (trial := attempt(share + 0.5**halvings)).is_solved and not makes_energy(trial):
                share, impulse = share + 0.5**halvings, trial
    return share * jacobians.restitution[chosen], impulse


class Hold(NamedTuple):
    """What some contacts do over a time step."""

    impulse: Impulse
    heat: float
    has_bounced: bool
    closed: Indices


def hold(
    jacobians: ContactJacobians, chosen: Indices, closed: Indices, free: Floats, time_left: float
) -> Hold:
    """Stop the chosen contacts at their walls within `time_left`, where the rates would otherwise be `free`.

    Those that approach fast bounce, unless they are `closed`: on a turning wall, a time step makes a closed
    contact seem to approach again.
    """
    count, directions = len(chosen), jacobians.directions(chosen)
    before, restitution = dots(directions, jacobians.rates), jacobians.restitution[chosen]
    bounces = before[:count] < -slowest_bounce(jacobians)[chosen]
    if bounces.any():
        bounces &= ~np.isin(chosen, closed)
    landing = -np.maximum(jacobians.gaps[chosen], 0) / time_left  # the speed that just closes the gap
    rebound = np.where(bounces, -restitution * before[:count], landing)
    for targets in (rebound, np.minimum(rebound, 0)):  # the second is for a jam
        residuals = dots(directions, free) - np.concatenate((targets, np.zeros(count)))
        impulse = jacobians.impulse(chosen, residuals, jacobians.friction[chosen])
        if impulse.is_solved or not bounces.any():
            break
    # Friction and the declared losses make heat. What else this costs or gains is left to show as drift.
    is_real = np.concatenate((bounces | (restitution <= 0), np.ones(count, dtype=bool)))
    heat = -dot(impulse.sizes * is_real, before + dots(directions, free + impulse.change)) / 2
    pressed = impulse.sizes[:count] > 0
    return Hold(impulse, max(heat, 0.0), bool((pressed & bounces).any()), chosen[pressed & (targets <= 0)])
