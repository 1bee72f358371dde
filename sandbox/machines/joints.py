"""The joints of a machine, as its file and its editor give them. `mechanism` says what each one does.

An anchor is a named point or plain coordinates. Where it is a named point, `a` and `b` may be left out,
and are then whatever holds that point.
"""

from dataclasses import dataclass
from math import inf
from typing import Annotated, ClassVar, Literal, TypeAlias

from sandbox.machines.forms import Many, Number, Record
from sandbox.machines.measures import (
    Angle,
    AngleLimits,
    BodyName,
    Coefficient,
    Damping,
    Direction,
    Force,
    Length,
    LengthLimits,
    PartName,
    Place,
    PointName,
    Restitution,
    Speed,
    Spin,
    Stiffness,
    Time,
    Torque,
)
from sandbox.machines.mechanism import UNLIMITED
from sandbox.machines.parts import Item

# A pair of arrows gives -1, 0 or 1, with right and up positive. A single key gives 0 or 1.
Key: TypeAlias = Literal["left_right", "up_down", "left", "right", "up", "down", "enter"]


@dataclass(frozen=True)
class Release:
    """What makes a joint a latch. It lets go at the first of the conditions that are given."""

    shorthand: ClassVar[str] = "key"

    key: Key | None = None
    time: Time | None = None
    load: Force | None = None
    angle: Angle | None = None  # that `part` has turned through, against `against`
    heading: Angle | None = None  # the direction in which `part` flies
    part: PartName | None = None  # by default, the joint's b
    against: BodyName | None = None  # by default, the ground
    turning: Literal["either", "clockwise", "anticlockwise"] = "either"  # as the heading passes
    least_speed: Speed = 1.0  # below it, the heading is ignored


@dataclass(frozen=True, kw_only=True)
class Joint(Item):
    """What every joint has."""

    a: BodyName | None = None
    b: BodyName | None = None
    strength: Force = inf
    torque_strength: Torque = inf
    release: Release | None = None


@dataclass(frozen=True, kw_only=True)
class Anchored(Joint):
    """A joint at one place. At a named point, it stands in for the pin that its two parts would have."""

    anchor: Place


@dataclass(frozen=True, kw_only=True)
class Pin(Anchored):
    """A hinge. Its stops are angles from the start."""

    stops: AngleLimits = UNLIMITED
    restitution: Restitution = 0.0
    friction: Torque = 0.0
    friction_radius: Length = 0.0


@dataclass(frozen=True, kw_only=True)
class Weld(Anchored):
    """A rigid joint."""


@dataclass(frozen=True, kw_only=True)
class Slot(Anchored):
    """A rail in a, by default the ground, on which b's anchor runs. Its stops are travel from the start."""

    axis: Direction
    stops: LengthLimits = UNLIMITED
    restitution: Restitution = 0.0
    friction: Force = 0.0
    friction_coefficient: Coefficient = 0.0


@dataclass(frozen=True, kw_only=True)
class Slider(Slot):
    """A slot in which b cannot turn."""


@dataclass(frozen=True, kw_only=True)
class Link(Joint):
    """A massless joint between two places."""

    anchor_a: Place
    anchor_b: Place
    length: Length | None = None  # by default, as it lies


@dataclass(frozen=True, kw_only=True)
class Rod(Link):
    """A link that keeps its length."""


@dataclass(frozen=True, kw_only=True)
class Prop(Link):
    """A link that only pushes."""


@dataclass(frozen=True)
class Pulley:
    """What a rope runs round: a wheel, or an eye at a place."""

    shorthand: ClassVar[str] = "on"

    on: BodyName | None = None  # by default, what holds the centre
    centre: Place | None = None  # by default, that of `on`
    radius: Length | None = None  # by default, that of a wheel, or else zero
    clockwise: bool = True  # as the rope goes from a to b
    grips: bool = True  # whether the rope turns a wheel, or slides over it


@dataclass(frozen=True, kw_only=True)
class Rope(Link):
    """A link that only pulls, and may run over pulleys."""

    over: Annotated[tuple[Pulley, ...], Many(Record(Pulley), most=16)] = ()
    restitution: Restitution = 0.0


@dataclass(frozen=True, kw_only=True)
class WoundRope(Rope):
    """A rope wound on a drum of a, which it leaves at `anchor_a`."""

    centre: Place
    centre_b: Place | None = None  # of a second drum, on b


@dataclass(frozen=True, kw_only=True)
class Spring(Link):
    """A spring, with a damper beside it."""

    stiffness: Stiffness
    damping: Damping = 0.0
    pulls_only: bool = False


@dataclass(frozen=True, kw_only=True)
class Damper(Link):
    """A dashpot."""

    damping: Damping


@dataclass(frozen=True, kw_only=True)
class Actuator(Link):
    """A ram. Its stops are its least and greatest length."""

    speed: Speed
    force: Force = inf
    stops: LengthLimits = (0.0, inf)
    key: Key | None = None


@dataclass(frozen=True, kw_only=True)
class Turning(Joint):
    """A joint that acts on the angle between two parts. It holds nothing together."""

    at: PointName | None = None  # the pin that it is mounted on, which can stand for a and b


@dataclass(frozen=True, kw_only=True)
class TorsionSpring(Turning):
    """A spring and a damper on the angle."""

    stiffness: Annotated[float, Number("N*m/rad", 0, 1e12)]
    damping: Annotated[float, Number("N*m*s/rad", 0, 1e12)] = 0.0
    rest_angle: Angle = 0.0


@dataclass(frozen=True, kw_only=True)
class Ratchet(Turning):
    """It lets b turn only one way."""

    clockwise: bool = False


@dataclass(frozen=True, kw_only=True)
class Motor(Turning):
    """It turns b at a speed: always, or while its key is down."""

    speed: Spin
    torque: Torque = inf
    key: Key | None = None
    coasts: bool = False  # with its key up it runs free, where otherwise it brakes


@dataclass(frozen=True, kw_only=True)
class Servo(Turning):
    """It turns b to an angle, and by `swing` more while its key is down."""

    angle: Angle = 0.0
    swing: Angle = 0.0
    speed: Annotated[float, Number("rad/s", 0, 1e5)] = 3.0
    torque: Torque = inf
    key: Key | None = None


@dataclass(frozen=True, kw_only=True)
class Gear(Joint):
    """b's spin is `ratio` times a's. Between two wheels, the ratio follows from their radii."""

    ratio: Annotated[float, Number("", -1e6, 1e6)] | None = None
    carrier: BodyName | None = None  # the spins count from it: by default, what holds both axles


@dataclass(frozen=True, kw_only=True)
class Belt(Gear):
    """A gear whose two wheels turn the same way."""


JOINTS: dict[str, type[Joint]] = {
    "pin": Pin,
    "weld": Weld,
    "slot": Slot,
    "slider": Slider,
    "rod": Rod,
    "prop": Prop,
    "rope": Rope,
    "wound_rope": WoundRope,
    "spring": Spring,
    "damper": Damper,
    "actuator": Actuator,
    "torsion_spring": TorsionSpring,
    "ratchet": Ratchet,
    "motor": Motor,
    "servo": Servo,
    "gear": Gear,
    "belt": Belt,
}
