"""The box and the jack as pymunk bodies. Nothing here comes from the scene's gaps or its impact map."""

import weakref
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from sandbox import Values

if TYPE_CHECKING:
    import pymunk

COORDINATES = ("box_x", "box_y", "box_angle", "jack_x", "jack_y", "jack_angle")
RATES = tuple(f"{name}_dot" for name in COORDINATES)

_WALL = 1 / 20  # half a wall's thickness, as a share of the box's side
_WAYS = ((0, 1), (1, 0), (0, -1), (-1, 0))


class Build(NamedTuple):
    """The shapes and the masses."""

    box_side: float
    box_mass: float
    box_inertia: float
    prong_length: float
    tip_radius: float
    jack_mass: float
    jack_inertia: float

    @classmethod
    def of(cls, values: Values) -> "Build":
        return cls(*(values[name] for name in cls._fields))


class Touch(NamedTuple):
    """What each of the six velocities adds to a contact's speed of parting, and to its speed of sliding."""

    normal: list[float]
    tangent: list[float]


class Twin:
    """Positions, velocities and accelerations are six numbers each, in the order of COORDINATES."""

    def __init__(self, build: Build, skin: float = 0.0) -> None:
        """pymunk sees only overlaps, so the walls can be made thicker by `skin`."""
        import pymunk  # slow to load, and a run may never need it

        self.build = build
        self.space = pymunk.Space()
        self.box = pymunk.Body(build.box_mass, build.box_inertia)
        self.jack = pymunk.Body(build.jack_mass, build.jack_inertia)
        radius = _WALL * build.box_side
        middle = build.box_side / 2 + radius
        corners = [(middle * (x - y), middle * (x + y)) for x, y in _WAYS]
        walls = [pymunk.Segment(self.box, corners[i - 1], corners[i], radius + skin) for i in range(4)]
        for wall in walls:
            wall.elasticity = wall.friction = 1  # pymunk multiplies them by the tip's
        self._tips = [
            pymunk.Circle(self.jack, build.tip_radius, (x * build.prong_length, y * build.prong_length))
            for x, y in _WAYS
        ]
        self.space.add(self.box, self.jack, *walls, *self._tips)
        # Let go as Python exits: a space that outlives pymunk's modules prints a traceback when it is freed.
        weakref.finalize(self, vars(self).clear)

    @property
    def positions(self) -> list[float]:
        return [*self.box.position, self.box.angle, *self.jack.position, self.jack.angle]

    @property
    def velocities(self) -> list[float]:
        box, jack = self.box, self.jack
        return [*box.velocity, box.angular_velocity, *jack.velocity, jack.angular_velocity]

    def touches(self) -> list[Touch]:
        """The contacts that pymunk found in the last step."""
        found: list[Touch] = []

        def add(arbiter: "pymunk.Arbiter") -> None:
            contact = arbiter.contact_point_set
            [point], ways = contact.points, (contact.normal, contact.normal.perpendicular())
            on_box, on_jack = point.point_a - self.box.position, point.point_b - self.jack.position
            found.append(Touch(*([*-way, -on_box.cross(way), *way, on_jack.cross(way)] for way in ways)))

        self.box.each_arbiter(add)
        return found

    def put(self, positions: Sequence[float], velocities: Sequence[float]) -> None:
        for body, i in ((self.box, 0), (self.jack, 3)):
            body.position, body.angle = (positions[i], positions[i + 1]), positions[i + 2]
            body.velocity, body.angular_velocity = (velocities[i], velocities[i + 1]), velocities[i + 2]

    def coat(self, restitution: float, friction: float) -> None:
        for tip in self._tips:
            tip.elasticity, tip.friction = restitution, friction

    def step(self, duration: float, accelerations: Sequence[float]) -> None:
        for body, i in ((self.box, 0), (self.jack, 3)):
            body.force = (body.mass * accelerations[i], body.mass * accelerations[i + 1])
            body.torque = body.moment * accelerations[i + 2]
        self.space.step(duration)
