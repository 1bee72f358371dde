"""The player's hand: a spring and damper, scaled by mass and capped, on any point of any body.

The hand asks the held point for the acceleration a = ω² (pointer − point) − 2ζω velocity, and pulls with
a times the point's effective mass. A force F at right angles to a lever r from the centre gives the centre
F / m and the body F r / I of angular acceleration, so the point gets F / m + F r² / I. Its effective mass is

    m / (1 + m r² / I).

Along the lever it is m. Taking the lesser for all directions means that no direction responds faster than ω,
however far from its centre a body is held.
"""

from collections.abc import Sequence

import sympy

from sandbox.engines.lagrangian.declaration.parts import Arrow, Grip
from sandbox.engines.lagrangian.declaration.symbols import Expr, Vector, symbol, when
from sandbox.engines.lagrangian.declaration.system import System

_FREQUENCY = 18  # rad/s, ω: it catches up with the pointer in about a fifth of a second
_DAMPING_RATIO = 0.7  # ζ: it overshoots by 5%
_STRONGEST = 400  # m/s², approached smoothly: a pointer that jumps cannot tear a scene apart

_LOCAL = Vector(symbol("@grip_x"), symbol("@grip_y"))


def held_point(grips: Sequence[Grip]) -> Vector:
    """The point that is held, whichever grip it is on."""
    points = [_while_held(number, _point_of(grip)) for number, grip in enumerate(grips, 1)]
    return sum(points, Vector(sympy.S.Zero, sympy.S.Zero))


def hand_forces(system: System) -> list[Arrow]:
    """The pull on each body, which is zero unless that body is held."""
    pulls = []
    for number, grip in enumerate(system.grips, 1):
        if body := grip.body:
            point = _point_of(grip)
            velocity = body.velocity_at(point)
            wanted = (system.hand - point) * _FREQUENCY**2 - velocity * (2 * _DAMPING_RATIO * _FREQUENCY)
            # Held off centre, a body turns as well as moves, and so it feels lighter.
            spread = (
                when(body.inertia > 0, body.mass * _LOCAL.dot(_LOCAL) / body.inertia) if body.inertia else 0
            )
            mass = body.mass / (1 + spread)
            force = wanted * (mass / sympy.sqrt(1 + wanted.dot(wanted) / _STRONGEST**2))
            pulls.append(Arrow("applied", "hand", point, _while_held(number, force), body))
    return pulls


def _point_of(grip: Grip) -> Vector:
    return grip.position + _LOCAL.rotated(grip.angle) if any(grip.bounds) else grip.position


def _while_held(number: int, vector: Vector) -> Vector:
    held: Expr = sympy.Eq(symbol("@grip"), number)
    return Vector(when(held, vector.x), when(held, vector.y))
