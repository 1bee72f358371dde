"""The parts of a declared system. `System` makes these plain descriptions, and others derive from them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import sympy

from sandbox.core.forces import ForceKind
from sandbox.engines.lagrangian.declaration.symbols import Condition, Expr, PointLike, Vector, symbol
from sandbox.errors import InputError


@dataclass(frozen=True)
class Coordinate:
    """A generalised coordinate, with the symbols for it and for its two time derivatives."""

    name: str
    locked: Condition
    declared_at: str  # file and line, for errors that only show later

    @property
    def symbol(self) -> Expr:
        return symbol(self.name)

    @property
    def rate(self) -> Expr:
        return symbol(f"{self.name}_dot")

    @property
    def acceleration(self) -> Expr:
        return symbol(f"{self.name}_ddot")


@dataclass(frozen=True)
class Body:
    """A rigid body or, with no inertia, a point mass."""

    name: str
    mass: Expr
    inertia: Expr  # about its own centre
    position: Vector
    angle: Expr
    depth: Expr  # out of the plane: it counts in the kinetic energy, and is not drawn
    velocity: Vector
    spin: Expr
    kinetic_energy: Expr
    is_round: bool  # it is drawn as a disc that fills its bounds
    # What `point` has given out: the places where constraints and potentials are likely to act.
    marked_points: list[Vector] = field(default_factory=list, compare=False, repr=False)

    def point(self, local: PointLike) -> Vector:
        """Where a point that is fixed in the body is."""
        point = self.position + Vector(*local).rotated(self.angle)
        self.marked_points.append(point)
        return point

    def velocity_at(self, point: Vector) -> Vector:
        """The velocity of whichever of the body's points is at `point`."""
        lever = point - self.position
        return self.velocity + Vector(-lever.y * self.spin, lever.x * self.spin)


@dataclass(frozen=True)
class Grip:
    """Something that the hand can hold. Its bounds are (left, bottom, right, top) in its own frame."""

    name: str
    position: Vector
    angle: Expr
    bounds: tuple[Expr, Expr, Expr, Expr]
    body: Body | None  # without one, the scene says what holding it does


@dataclass(frozen=True)
class Load:
    """A force or a torque: `values` act along `positions`, which are lengths or angles."""

    positions: tuple[Expr, ...]
    values: tuple[Expr, ...]
    dissipates: bool  # its work is booked as heat, and not as work put in
    label: str = ""
    body: Body | None = None  # if it is a force, and `positions` is its point on this body


@dataclass(frozen=True)
class Arrow:
    """A force at a point, as formulas. With no body, it acts on whichever the point is fixed in."""

    kind: ForceKind
    label: str
    at: Vector
    force: Vector
    body: Body | None


@dataclass(frozen=True)
class Link:
    """A rod, a rope or a spring."""

    kind: str
    start: Vector
    end: Vector
    energy: Expr | None = None  # a spring's
    pull: Vector | None = None  # a spring's, on its start


@dataclass(frozen=True)
class Phase:
    """A stage of a round. Phases only ever move forward."""

    name: str
    now: Condition
    ends_round: bool
    long_steps: bool  # batches may step past the ends of ticks
    follows: tuple[str, ...]  # if any, the only coordinates that the results still depend on
    follows_all: Condition = sympy.false  # unless this holds


@dataclass(frozen=True)
class EventSpec:
    """A kind of event, as it is declared.

    Its time, and whatever it keeps, are those of its first occurrence in the round.
    """

    name: str
    falls: Expr | None  # it happens where this falls through zero
    when: Condition  # if this holds there
    at_once: Condition  # and, if it has not happened yet, as soon as this holds
    then: int | None  # the phase that it starts
    kept: dict[str, Expr] = field(default_factory=dict)

    @property
    def count(self) -> Expr:
        return symbol(f"{self.name}.count")

    @property
    def happened(self) -> Condition:
        return self.count > 0

    @property
    def time(self) -> Expr:
        return symbol(f"{self.name}.time")


@dataclass(frozen=True)
class Constraint:
    """gap = 0 or, if it is one-sided, gap >= 0. It closes inelastically and has no friction."""

    name: str
    gap: Expr
    one_sided: bool
    when: Condition
    parting_speed: Expr  # parting more slowly than this, it stays closed unless its force is negative
    opens: EventSpec | None
    closes: EventSpec | None

    @property
    def opening(self) -> EventSpec:
        """The event that `opens` names."""
        return _named(self.opens, "opens")

    @property
    def closing(self) -> EventSpec:
        """The event that `closes` names."""
        return _named(self.closes, "closes")

    @property
    def force(self) -> Expr:
        """The multiplier: for a gap in metres, the push of a floor or the tension of a rope."""
        return symbol(f"{self.name}.force")

    @property
    def is_closed(self) -> Condition:
        return symbol(f"{self.name}.closed") > 0


def _named(event: EventSpec | None, keyword: str) -> EventSpec:
    if not event:
        raise InputError(f"the constraint has no such event: give it a name with {keyword}=")
    return event


@dataclass(frozen=True)
class Contact:
    """A place where two things can strike, rub and rest."""

    name: str
    body: Body
    carried_by: Body | None  # the body that the wall is part of
    gap: Expr
    slip: Expr  # the speed of sliding, which is linear in the rates
    at: Vector
    normal: Vector  # out of the wall
    restitution: Expr
    friction: Expr
    labels: Mapping[str, int | str]  # what its impacts are reported with
    declared_at: str

    @property
    def normal_force(self) -> Expr:
        """How hard the wall pushes the body while they stay in touch. Impacts have no part in it."""
        return symbol(f"{self.name}.normal_force")

    @property
    def friction_force(self) -> Expr:
        """The wall's friction on the body, along the normal turned a quarter counter-clockwise."""
        return symbol(f"{self.name}.friction_force")

    @property
    def force(self) -> Vector:
        """The whole force of the wall on the body."""
        (x, y), pressing, rubbing = self.normal, self.normal_force, self.friction_force
        return Vector(x * pressing - y * rubbing, y * pressing + x * rubbing)

    @property
    def closed(self) -> Expr:
        """1 while the body stays on the wall, and otherwise 0."""
        return symbol(f"{self.name}.closed")

    @property
    def sliding(self) -> Expr:
        """The sign of the slip while the contact is closed, and otherwise 0."""
        return symbol(f"{self.name}.sliding")


@dataclass(frozen=True)
class Notice:
    """A condition and what to tell the user about it. The message may quote {any_value:.3g}."""

    kind: str
    condition: Condition
    message: str


@dataclass(frozen=True)
class Button:
    """A button of the panel."""

    label: str
    changes: Mapping[str, Expr]  # new values of parameters, coordinates and rates
