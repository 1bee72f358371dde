"""A mechanism: the plain, resolved data that the rigid engine runs.

SI units, y up, angles anticlockwise. Anchors, centres and axes are in the world at t = 0, and each then moves
with its body. The angle of a joint is how far b has turned against a since t = 0, and its travel is how far
b's anchor has moved along the axis since then. Bodies go by name, and `GROUND` is the world.
"""

from dataclasses import dataclass
from math import inf

Point = tuple[float, float]

GROUND = "ground"
UNLIMITED = (-inf, inf)


@dataclass(frozen=True)
class Shape:
    """A convex core swollen by a radius: one point makes a disc, two a capsule, more a polygon.

    A pair's friction is the geometric mean of the two, and its restitution the lesser.
    """

    points: tuple[Point, ...]  # in the body's frame, or in the world for terrain; in either order
    radius: float = 0.0
    friction: float = 0.6
    restitution: float = 0.0
    groups: tuple[int, ...] = ()  # besides those of its body


@dataclass(frozen=True)
class Body:
    """A rigid body. Without shapes it collides with nothing."""

    name: str
    mass: float
    inertia: float  # about the centre of mass; above zero, like the mass
    position: Point  # of the centre of mass, which is the origin of the body's frame
    angle: float = 0.0
    velocity: Point = (0.0, 0.0)
    spin: float = 0.0
    shapes: tuple[Shape, ...] = ()
    groups: tuple[int, ...] = ()  # bodies that have a group in common pass through each other
    drag_area: Point = (0.0, 0.0)  # drag coefficient × area, for air along the body's own x and y


@dataclass(frozen=True)
class OnControl:
    """A trigger that fires when a control is not zero."""

    control: str


@dataclass(frozen=True)
class AtTime:
    """A trigger that fires at a time."""

    time: float


@dataclass(frozen=True)
class AtAngle:
    """A trigger that fires when a body has turned by a signed angle against another since t = 0."""

    body: str
    angle: float
    against: str = GROUND


@dataclass(frozen=True)
class AtHeading:
    """A trigger that fires when a body's direction of flight passes through an angle from +x."""

    body: str
    heading: float
    least_speed: float = 1.0  # slower than this, the direction means little and is ignored
    turning: int = 0  # -1 only while the direction turns clockwise, 1 only anticlockwise, 0 either way


@dataclass(frozen=True)
class AtLoad:
    """A trigger that fires when the joint's own force reaches a value."""

    force: float


Trigger = OnControl | AtTime | AtAngle | AtHeading | AtLoad


@dataclass(frozen=True, kw_only=True)
class Joint:
    """What every joint has. Any joint with a trigger is a latch, and any with a strength can break."""

    name: str
    a: str
    b: str
    strength: float = inf  # the force at which it breaks
    torque_strength: float = inf  # the torque at which it breaks
    release: tuple[Trigger, ...] = ()  # the first of these to fire lets it go for good


@dataclass(frozen=True, kw_only=True)
class Pin(Joint):
    """A hinge. Its bodies do not collide."""

    anchor: Point
    stops: tuple[float, float] = UNLIMITED  # the least and the greatest angle
    restitution: float = 0.0  # of the stops
    friction: float = 0.0  # a dry torque, whatever the load
    friction_radius: float = 0.0  # more dry torque for each newton of load: coefficient × the axle's radius


@dataclass(frozen=True, kw_only=True)
class Weld(Joint):
    """A rigid joint. Its bodies do not collide."""

    anchor: Point


@dataclass(frozen=True, kw_only=True)
class Slot(Joint):
    """b's anchor stays on a line that is fixed in a. Its bodies do not collide."""

    anchor: Point
    axis: Point
    stops: tuple[float, float] = UNLIMITED  # the least and the greatest travel
    restitution: float = 0.0  # of the stops
    friction: float = 0.0  # a dry force, whatever the load
    friction_coefficient: float = 0.0  # more dry force for each newton across the line


@dataclass(frozen=True, kw_only=True)
class Slider(Slot):
    """A slot in which b cannot turn either."""


@dataclass(frozen=True, kw_only=True)
class Link(Joint):
    """What the joints between a point of a and a point of b have."""

    anchor_a: Point
    anchor_b: Point
    length: float | None = None  # by default, as it lies at t = 0


@dataclass(frozen=True, kw_only=True)
class Rod(Link):
    """A massless link of fixed length."""


@dataclass(frozen=True, kw_only=True)
class Prop(Link):
    """A massless link that only pushes: its ends may part, but come no nearer than its length."""


@dataclass(frozen=True)
class Pulley:
    """A circle on a body, around which a rope runs. The rope stays threaded on it."""

    body: str
    centre: Point
    radius: float  # zero for an eye
    clockwise: bool = True  # the way the rope goes round, followed from a to b
    grips: bool = False  # whether the rope turns the body without slipping, or slides without friction


@dataclass(frozen=True, kw_only=True)
class Rope(Link):
    """A massless rope that goes slack and snaps taut. Its length is measured round its pulleys.

    An end with a drum is wound on it without limit, and that end's anchor is where it leaves the rim.
    """

    pulleys: tuple[Pulley, ...] = ()  # in order from a to b
    drum_a: Point | None = None  # the centre of a drum on a
    drum_b: Point | None = None
    restitution: float = 0.0  # when it snaps taut


@dataclass(frozen=True, kw_only=True)
class Spring(Link):
    """A linear spring and damper side by side. Its length is the one at rest."""

    stiffness: float = 0.0
    damping: float = 0.0
    pulls_only: bool = False  # an elastic cord


@dataclass(frozen=True, kw_only=True)
class Actuator(Link):
    """A ram that lengthens at a speed, with a limit on its force. With no speed it holds."""

    speed: float
    force: float = inf
    stops: tuple[float, float] = (0.0, inf)  # the least and the greatest length
    control: str | None = None  # multiplies the speed


@dataclass(frozen=True, kw_only=True)
class TorsionSpring(Joint):
    """A spring and damper on the angle."""

    stiffness: float = 0.0
    damping: float = 0.0
    rest_angle: float = 0.0


@dataclass(frozen=True, kw_only=True)
class Gear(Joint):
    """Gears or a belt: b's spin is `ratio` × a's, both measured against the body that carries their axles."""

    ratio: float
    carrier: str = GROUND


@dataclass(frozen=True, kw_only=True)
class Ratchet(Joint):
    """b turns freely against a one way, and not at all the other."""

    clockwise: bool = False  # the free way


@dataclass(frozen=True, kw_only=True)
class Motor(Joint):
    """Turns b against a at a speed, with a limit on its torque."""

    speed: float
    torque: float = inf
    control: str | None = None  # multiplies the speed
    coasts: bool = False  # with its control at zero it runs free, where otherwise it brakes


@dataclass(frozen=True, kw_only=True)
class Servo(Joint):
    """Turns b against a to `angle` + `swing` × its control, no faster than `speed`, and holds it there."""

    angle: float = 0.0
    swing: float = 0.0
    speed: float = 3.0
    torque: float = inf
    control: str | None = None


@dataclass(frozen=True)
class Quake:
    """Ground that shakes as a sine, swelling over its first cycle and dying away over its last.

    Poses, velocities and energies are all measured against the ground.
    """

    amplitude: Point
    frequency: float  # in Hz
    start: float = 0.0
    duration: float = inf


@dataclass(frozen=True)
class Mechanism:
    """Bodies, the joints between them, and the world they are in."""

    bodies: tuple[Body, ...] = ()
    joints: tuple[Joint, ...] = ()
    terrain: tuple[Shape, ...] = ()
    gravity: Point = (0.0, -9.81)
    wind: Point = (0.0, 0.0)
    air_density: float = 1.225  # acts only on bodies with a drag area
    quake: Quake | None = None

    @property
    def controls(self) -> tuple[str, ...]:
        """The names of the inputs that the joints listen to, in order of first mention. Each starts at 0."""
        names: list[str | None] = []
        for joint in self.joints:
            if isinstance(joint, Motor | Servo | Actuator):
                names.append(joint.control)
            names += [trigger.control for trigger in joint.release if isinstance(trigger, OnControl)]
        return tuple(name for name in dict.fromkeys(names) if name is not None)
