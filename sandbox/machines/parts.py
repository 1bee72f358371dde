"""The solid items of a machine: named points, the parts that hold them, and terrain.

Positions are in the world at t = 0. A field that is None is derived, from sizes and materials.
"""

from dataclasses import dataclass
from math import inf
from typing import Annotated, ClassVar, Literal, TypeAlias

from sandbox.machines.forms import Number, Pair, Reference
from sandbox.machines.materials import MaterialName
from sandbox.machines.measures import (
    Angle,
    Coefficient,
    Corners,
    Extent,
    Force,
    Group,
    Inertia,
    Length,
    Mass,
    Place,
    PointNames,
    Position,
    Restitution,
    Size,
    Spin,
    Torque,
    Velocity,
)
from sandbox.machines.mechanism import Point

Collides: TypeAlias = Literal["others", "all", "nothing"]
Costume: TypeAlias = Literal[
    "cow", "sign", "churn", "cheese", "bell", "piano", "egg", "clock", "bowl", "grille", "statue", "crown"
]  # fmt: skip


@dataclass(frozen=True)
class Item:
    """Anything in a machine that has a name. No two items share one."""

    name: str


@dataclass(frozen=True)
class NamedPoint(Item):
    """A place where parts meet. All the parts that hold it are pinned together there, or welded."""

    shorthand: ClassVar[str] = "at"

    at: Position
    ground: bool = False  # whether the ground holds it too
    weld: bool = False
    strength: Force = inf
    friction: Torque = 0.0  # in each of its pins
    trace: bool = False  # whether its path is drawn


@dataclass(frozen=True, kw_only=True)
class Part(Item):
    """What every rigid part has."""

    holds: PointNames = ()  # the points that it carries, beyond those that place it
    velocity: Velocity = (0.0, 0.0)
    spin: Spin = 0.0
    fixed: bool = False  # welded to the ground
    group: Group | None = None  # parts of one group pass through each other
    trace: bool = False

    @property
    def placing(self) -> tuple[str, ...]:
        """The named points that say where it is."""
        return ()

    @property
    def held(self) -> tuple[str, ...]:
        """The names of all the points that move with it."""
        return self.placing + self.holds


@dataclass(frozen=True, kw_only=True)
class DrawnPart(Part):
    """A part whose mass, inertia and surface follow from its size and material, unless they are given.

    Parts that pins, welds, slots or sliders link are an assembly. They pass through each other and hit
    the "others", unless one collides with "all" that it is not directly joined to, or with "nothing".
    """

    material: MaterialName = "timber"
    mass: Mass | None = None
    inertia: Inertia | None = None
    friction: Coefficient | None = None
    restitution: Restitution | None = None
    drag: Coefficient = 1.0  # the drag coefficient, if the machine has air
    collides: Collides = "others"
    costume: Costume | None = None  # a picture that is drawn in its place


@dataclass(frozen=True, kw_only=True)
class Bar(DrawnPart):
    """A straight beam between two points. With a strength, it breaks in the middle."""

    shorthand: ClassVar[str] = "ends"

    ends: Annotated[tuple[str, str], Pair(Reference("point"), ("1", "2"))]
    width: Size = 0.05
    depth: Size = 0.05  # out of the plane
    strength: Force = inf
    torque_strength: Torque | None = None  # by default, what stresses its surface as `strength` would

    @property
    def can_break(self) -> bool:
        return min(self.strength, inf if self.torque_strength is None else self.torque_strength) < inf

    @property
    def placing(self) -> tuple[str, ...]:
        return self.ends


@dataclass(frozen=True, kw_only=True)
class PlacedPart(DrawnPart):
    """A part whose centre is at a named point, which it then holds, or at plain coordinates."""

    at: Place

    @property
    def placing(self) -> tuple[str, ...]:
        return (self.at,) if isinstance(self.at, str) else ()


@dataclass(frozen=True, kw_only=True)
class Wheel(PlacedPart):
    """A disc, or with a bore a ring. It serves as a pulley, a drum and a gear too."""

    radius: Size
    bore: Length = 0.0  # the radius of its hole
    depth: Size = 0.05


@dataclass(frozen=True, kw_only=True)
class Block(PlacedPart):
    """A box."""

    size: Extent
    angle: Angle = 0.0
    depth: Size = 0.2


@dataclass(frozen=True, kw_only=True)
class Weight(PlacedPart):
    """A ball of a given mass. It turns freely on its pin, so it swings as a point mass does."""

    mass: Mass = 1.0
    radius: Size | None = None
    material: MaterialName = "steel"
    drag: Coefficient = 0.47


@dataclass(frozen=True, kw_only=True)
class Outline(DrawnPart):
    """A plate cut to any outline that does not cross itself."""

    points: Corners
    depth: Size = 0.05


@dataclass(frozen=True)
class Surface:
    """The shape of a `Body`: points in its frame, swollen by a radius."""

    points: Corners
    radius: Length = 0.0
    friction: Coefficient = 0.6
    restitution: Restitution = 0.0


@dataclass(frozen=True, kw_only=True)
class Body(Part):
    """A part given by its mass and inertia. It belongs to no assembly, and with no shape it hits nothing."""

    mass: Mass
    inertia: Inertia
    position: Position  # of the centre of mass
    angle: Angle = 0.0
    shape: Surface | None = None
    drag_area: Annotated[Point, Pair(Number("m^2", 0, 1e6))] = (0.0, 0.0)  # times its drag coefficient
    # These only say how to draw it.
    material: MaterialName | None = None
    length: Length | None = None
    radius: Length | None = None


@dataclass(frozen=True, kw_only=True)
class Terrain(Item):
    """A shape that is fixed in the world. It may be concave."""

    points: Corners
    radius: Length = 0.0
    friction: Coefficient = 0.6
    restitution: Restitution = 1.0  # so that the part which hits it decides
    material: MaterialName | None = None  # how to draw it, if not as earth
