"""The constant tables of a mechanism, as compiled code reads them. Body 0 is the ground."""

from enum import IntEnum
from typing import NamedTuple

from sandbox.engines.rigid.vectors import ORIGIN, Triple, Vec
from sandbox.kernel.memory import Array, Record

NONE = -1  # in place of an index


class Span(NamedTuple):
    """A run of items in a table."""

    start: int
    stop: int


class Measure(IntEnum):
    """What a row measures between its bodies a and b."""

    OFFSET = 0  # from anchor to anchor, along a direction that is fixed in the world
    TRAVEL = 1  # the same, along a direction that is fixed in a
    DISTANCE = 2
    ANGLE = 3  # b's less `ratio` × a's, both against a carrier
    ROPE = 4  # the length of a path round sheaves
    NORMAL = 5  # the gap of a contact
    TANGENT = 6  # the sliding of the contact in the row before


class Law(IntEnum):
    """How a row's force depends on its gap."""

    EQUALITY = 0  # the gap is zero, whatever force that takes
    UNILATERAL = 1  # the gap and the force are not negative, and one of them is zero
    FRICTION = 2  # the rate is zero, unless that takes a force beyond the bounds
    DRIVE = 3  # the same, with a rate to keep up, and its energy is work and not heat
    SPRING = 4
    HAND = 5  # a spring whose energy is all work


class Steering(IntEnum):
    """How a drive's speed is chosen at the start of each tick."""

    FIXED = 0
    COASTING = 1  # it has no force while its control is zero
    SERVO = 2  # towards the gap `swing` × the control
    RAM = 3  # it stops at the ends of its `stroke`


class RowForm(NamedTuple):
    """What is constant in a row. Its gap is `sign` × (its measure − `rest`)."""

    measure: Measure
    law: Law
    a: int
    b: int
    anchor_a: Vec = ORIGIN
    anchor_b: Vec = ORIGIN
    direction: Vec = ORIGIN
    sign: float = 1.0
    rest: float = 0.0
    ratio: float = 1.0
    carrier: int = 0
    sheaves: Span = Span(0, 0)
    is_reported: bool = True  # whether its force is part of the joint's force on b
    lower: float = 0.0  # the bounds on the force of friction, a drive or a spring
    upper: float = 0.0
    friction: float = 0.0  # the bounds widen by this × the load on some earlier rows:
    pressed_by: Span = Span(0, 0)  # those, counted from the joint's first
    restitution: float = 0.0
    stiffness: float = 0.0
    damping: float = 0.0
    speed: float = 0.0
    control: int = NONE
    steering: Steering = Steering.FIXED
    is_unlimited: bool = False  # a drive that takes up its speed at a blow
    swing: float = 0.0
    stroke: tuple[float, float] = (0.0, 0.0)


class Sheave(NamedTuple):
    """A circle on a rope's path: an end, a drum or a pulley."""

    body: int
    centre: Vec
    radius: float  # positive if the rope goes round anticlockwise
    grips: bool


class Condition(IntEnum):
    CONTROL = 0
    TIME = 1
    ANGLE = 2
    HEADING = 3
    FORCE = 4
    TORQUE = 5


class TriggerForm(NamedTuple):
    """A condition on which a joint parts."""

    condition: Condition
    value: float = 0.0
    body: int = 0
    against: int = 0
    sign: float = 0.0  # the way in which an angle or a heading must be turning, or 0 for either
    least_speed: float = 0.0
    control: int = NONE
    is_break: bool = False


class JointForm(NamedTuple):
    a: int
    b: int
    anchor_b: Vec  # where its events are shown
    rows: Span
    triggers: Span
    bodies: Span  # in `Model.indices`: all that its rows and its triggers look at, but the ground
    stops_collisions: bool
    closes_loop: bool  # of rigid joints, so that it may be redundant


class Vertex(NamedTuple):
    """A corner of a shape's core, which goes round anticlockwise. A disc's directions are zero."""

    point: Vec
    forward: Vec  # the direction of the next corner
    backward: Vec

    @property
    def normal(self) -> Vec:
        """Out of the face from here to the next corner."""
        return -self.forward.left


class ShapeForm(NamedTuple):
    body: int
    vertices: Span
    radius: float
    friction: float
    restitution: float
    groups: Span  # in `Model.indices`
    memories: Span  # its places in the state for the forces of contacts


class BodyForm(NamedTuple):
    mass: Triple
    drag: Vec  # ½ × the air's density × the drag areas
    shapes: Span
    joints: Span  # in `Model.indices`: those that stop it colliding with their other body
    arm: float  # to the farthest corner of its cores
    size: float  # to the farthest point that matters


class Shaking(NamedTuple):
    amplitude: Vec
    frequency: float
    start: float
    stop: float


class Model(Record):
    bodies: Array[BodyForm]
    joints: Array[JointForm]
    rows: Array[RowForm]
    sheaves: Array[Sheave]
    triggers: Array[TriggerForm]
    shapes: Array[ShapeForm]
    vertices: Array[Vertex]
    indices: Array[int]
    inseparable: Array[tuple[int, int]]  # shapes that start overlapped and cannot be eased apart
    gravity: Vec
    wind: Vec
    shaking: Shaking
