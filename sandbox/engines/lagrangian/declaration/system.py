"""Declaring a mechanical system: its bodies, and what pulls, holds and stops them."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from typing import get_args

import sympy

from sandbox.core.diagnostics import declaring_line
from sandbox.core.forces import ForceKind
from sandbox.engines.lagrangian.declaration.events import EventsAndPhases
from sandbox.engines.lagrangian.declaration.parts import Arrow, Body, Constraint, Contact, Grip, Link, Load
from sandbox.engines.lagrangian.declaration.symbols import (
    Condition,
    Derivative,
    Expr,
    PointLike,
    Vector,
    symbol,
)
from sandbox.engines.lagrangian.declaration.wire import ALONG, Wire
from sandbox.errors import InputError, find_name

_NO_SIZE = (0, 0, 0, 0)
_ARROW_KINDS: dict[str, ForceKind] = {kind: kind for kind in get_args(ForceKind) if kind != "net"}


class System(EventsAndPhases):
    """A mechanical system, as a scene declares it.

    Everything else is derived from this: the motion, the energy, the sliders and the pull of the hand.
    """

    def __init__(self) -> None:
        super().__init__()
        self.bodies: list[Body] = []
        self.grips: list[Grip] = []
        self.drives: dict[str, Expr] = {}
        self.weights: list[tuple[Expr, Sequence[Body]]] = []
        self.potentials: list[Expr] = []
        self.loads: list[Load] = []
        self.constraints: list[Constraint] = []
        self.contacts: list[Contact] = []
        self.gap_curvature: Expr | None = None
        self.arrows: list[Arrow] = []
        self.links: list[Link] = []
        self.wires: list[Wire] = []

    def body(
        self,
        name: str,
        mass: Expr,
        position: PointLike,
        *,
        inertia: Expr = 0,
        angle: Expr = 0,
        depth: Expr = 0,
        bounds: tuple[Expr, Expr, Expr, Expr] = _NO_SIZE,
        radius: Expr | None = None,
    ) -> Body:
        """A body whose centre and angle are expressions in the coordinates.

        The hand can take it anywhere within `bounds`: (left, bottom, right, top) in its own frame.
        A `radius` takes their place, and draws it as a disc. Neither gives it any inertia.
        `depth` is a third component of its position, for motion that leaves the plane.
        """
        mass, inertia, angle, depth = map(self._checked, (mass, inertia, angle, depth))
        centre = self.point(name, position)
        for each in (mass, inertia):
            moving = (self.time, *(c.symbol for c in self.coordinates), *self._motion())
            self._free_of(each, moving, "a mass or an inertia can only depend on parameters")
        for each in (*centre, angle, depth):
            self._geometric(each, "a position or an angle")
        velocity, spin = self.velocity(centre), self.rate(angle)
        speed_squared = velocity.dot(velocity) + self.rate(depth) ** 2
        kinetic = mass * speed_squared / 2 + inertia * spin**2 / 2
        body = Body(name, mass, inertia, centre, angle, depth, velocity, spin, kinetic, radius is not None)
        if radius is not None:
            bounds = (-radius, -radius, radius, radius)
        self._output_point(f"{name}.velocity", velocity)
        self.outputs[f"{name}.mass"] = mass
        self.bodies.append(body)
        self.places[kinetic] = declaring_line()
        self._add_grip(Grip(name, centre, angle, bounds, body))
        return body

    def handle(self, name: str, position: PointLike) -> Condition:
        """A point that the hand can hold but that it does not pull. Returns the condition that it is held."""
        self._add_grip(Grip(name, self.point(name, position), sympy.S.Zero, _NO_SIZE, None))
        return sympy.Eq(symbol("@grip"), len(self.grips))

    def held(self, body: Body) -> Condition:
        """The condition that the hand holds a body."""
        return sympy.Eq(symbol("@grip"), [grip.body for grip in self.grips].index(self._own(body)) + 1)

    def drive(self, coordinate: Expr, acceleration: Expr) -> None:
        """Move a coordinate with a given acceleration, whatever force that takes. Its work is booked."""
        acceleration = self._checked(acceleration)
        solved = (*(c.acceleration for c in self.coordinates), *(c.force for c in self.constraints))
        self._free_of(acceleration, solved, "a drive can depend on positions, rates and time")
        self.drives[self.coordinates[self._position_of(coordinate)].name] = acceleration

    def gravity(self, strength: Expr, *, on: Sequence[Body] | None = None) -> None:
        """Weight, for every body or only for some. A positive strength pulls down."""
        bodies = self.bodies if on is None else [*map(self._own, on)]
        if any(earlier is bodies or any(each in earlier for each in bodies) for _, earlier in self.weights):
            raise InputError("gravity is declared twice for one body: a single call serves them all")
        self.weights.append((self._checked(strength), bodies))

    def potential(self, energy: Expr) -> None:
        """Stored energy, as a formula of the coordinates. Its slope is a force."""
        self.potentials.append(self._geometric(energy, "a potential"))

    def spring(
        self,
        start: Body | PointLike,
        end: Body | PointLike,
        stiffness: Expr,
        rest_length: Expr,
        *,
        added_energy: Callable[[Expr], Expr] = lambda length: 0,
    ) -> None:
        """A massless spring. `added_energy`, a function of its length, makes it other than linear."""
        line = self._link("spring", start, end)
        length = symbol("@length")
        energy = stiffness * (length - rest_length) ** 2 / 2 + added_energy(length)
        self.potential(energy.xreplace({length: line.length}))
        pull = line * (Derivative({length: 1})(energy) / length).xreplace({length: line.length})
        self.links[-1] = dataclasses.replace(self.links[-1], energy=self.potentials[-1], pull=pull)

    def rod(self, start: Body | PointLike, end: Body | PointLike) -> None:
        """Draw a rod. It is the choice of coordinates that keeps its length."""
        self._link("rod", start, end)

    def rope(self, start: Body | PointLike, end: Body | PointLike, length: Expr = 0) -> None:
        """Draw a rope, which sags if its ends are nearer than `length`. Like a rod, it holds nothing."""
        self.outputs[f"link{len(self.links)}.length"] = self._checked(length)
        self._link("rope", start, end)

    def wire(
        self, shape: Callable[[Expr], PointLike], start: Expr, end: Expr, *, ground: bool = False
    ) -> Wire:
        """Draw the curve `shape(s)`, for s from `start` to `end`. It holds nothing: a position does that.

        With `ground` it is the face of something solid, which lies to its right as s goes on.
        """
        self.wires.append(Wire(self._vector(shape(start + (end - start) * ALONG), also=[ALONG]), ground))
        return self.wires[-1]

    def force(
        self, label: str, on: Body, force: PointLike, *, at: PointLike | None = None, dissipates: bool = False
    ) -> None:
        """A force on a body's centre, or on the point `at`. It is booked as work, or else as heat."""
        self._own(on)
        where = on.position if at is None else self._vector(at)
        vector = self._vector(force)
        self.loads.append(Load(tuple(where), tuple(vector), dissipates, label, on))

    def torque(self, angle: Expr, torque: Expr, *, dissipates: bool = False) -> None:
        """A torque that turns `angle`, or a force along any other coordinate."""
        self.loads.append(Load((self._checked(angle),), (self._checked(torque),), dissipates))

    def arrow(self, kind: str, label: str, on: Body, force: PointLike) -> None:
        """Show a force that is at work already, such as a tension, under a name of your own."""
        known = _ARROW_KINDS[find_name("kind of arrow", kind, _ARROW_KINDS)]
        self.arrows.append(Arrow(known, label, self._own(on).position, self._vector(force), on))

    def constraint(
        self,
        name: str,
        gap: Expr,
        *,
        one_sided: bool = False,
        when: Condition = True,
        parting_speed: Expr = 1e-3,
        opens: str = "",
        closes: str = "",
    ) -> Constraint:
        """Hold gap = 0, or only gap >= 0. `opens` and `closes` name the events of a one-sided one."""
        self._claim(name)
        opening, closing = (self.event(kind) if kind else None for kind in (opens, closes))
        gap, when = self._geometric(gap, "a constraint"), self._condition(when)
        constraint = Constraint(name, gap, one_sided, when, self._checked(parting_speed), opening, closing)
        self._memory(f"{name}.closed")
        self.outputs[f"{name}.force"] = self._memory(f"{name}.force")
        self.constraints.append(constraint)
        self._refuse_mixing()
        return constraint

    def contact(
        self,
        body: Body,
        *,
        wall: PointLike,
        normal: PointLike,
        at: PointLike = (0, 0),
        radius: Expr = 0,
        carried_by: Body | None = None,
        restitution: Expr = 1,
        friction: Expr = 0,
        labels: Mapping[str, int | str] | None = None,
    ) -> Contact:
        """Let a disc at the body's own point `at` strike a wall, and rub and rest on it.

        The wall is the half-plane behind the point `wall`; the unit vector `normal` points out of it.
        """
        outward, centre = self._vector(normal), self._own(body).point(at)
        gap = self._checked(outward.dot(centre - wall) - radius)
        touch = centre - outward * radius
        wall_velocity = self._own(carried_by).velocity_at(touch) if carried_by else self.velocity(wall)
        slip = outward.cross(body.velocity_at(touch) - wall_velocity)
        restitution, friction = self._checked(restitution), self._checked(friction)
        name, labels, line = f"contact{len(self.contacts)}", labels or {}, declaring_line()
        contact = Contact(
            name, body, carried_by, gap, slip, touch, outward, restitution, friction, labels, line
        )
        self.contacts.append(contact)
        for force in (contact.normal_force, contact.friction_force):
            self.outputs[force.name] = self._memory(force.name)
        self._output_point(f"{name}.wall", wall)
        self._output_point(f"{name}.normal", outward)
        self._output_point(f"{name}.centre", centre)
        self.outputs[f"{name}.radius"] = self._checked(radius)
        self._refuse_mixing()
        return contact

    def coast(self, gap_curvature: Expr) -> None:
        """Prove every flight clear of the walls, so that no contact can be missed, however slight.

        `gap_curvature` must bound the size of every gap's second derivative over the next tick, were the
        coordinates' accelerations to stay as they are.
        """
        self.gap_curvature = self._checked(gap_curvature)

    def _own(self, body: Body) -> Body:
        if body not in self.bodies:
            raise InputError(f"expected a body, as scene.body() returns it, not {repr(body)[:80]}")
        return body

    def _motion(self) -> list[Expr]:
        rates = [each for c in self.coordinates for each in (c.rate, c.acceleration)]
        forces = [each for c in self.contacts for each in (c.normal_force, c.friction_force)]
        return [*rates, *(constraint.force for constraint in self.constraints), *forces]

    def _geometric(self, expression: Expr, what: str) -> Expr:
        expression = self._checked(expression)
        self._free_of(expression, self._motion(), f"{what} can depend on coordinates, parameters and time")
        return expression

    def _add_grip(self, grip: Grip) -> None:
        self.grips.append(grip)
        self.outputs[f"{grip.name}.angle"] = grip.angle
        for side, bound in zip(("left", "bottom", "right", "top"), grip.bounds, strict=True):
            self.outputs[f"{grip.name}.{side}"] = self._checked(bound)

    def _link(self, kind: str, *ends: Body | PointLike) -> Vector:
        start, end = (
            self._output_point(
                f"link{len(self.links)}.{side}", each.position if isinstance(each, Body) else each
            )
            for side, each in zip(("start", "end"), ends, strict=True)
        )
        self.links.append(Link(kind, start, end))
        return end - start

    def _refuse_mixing(self) -> None:
        if self.contacts and self.constraints:
            raise InputError("a scene can have contacts or constraints, but not both")
