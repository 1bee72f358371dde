"""What the default drawing shows of a scene. Each part names values that the engine observes."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from sandbox.core.values import Floats, Values


class BodyShape(NamedTuple):
    """A grip that also has NAME.mass, and NAME.velocity.x and .y."""

    name: str
    is_round: bool = False  # it is a disc that fills its bounds
    turns: bool = False
    is_fixed: bool = False  # whether its centre stays where it is
    discs: tuple[str, ...] = ()  # the contacts that it is made of


class LinkShape(NamedTuple):
    """A rod, a spring or a rope, from the point NAME.start to the point NAME.end. A rope has NAME.length."""

    name: str
    kind: str
    ends: tuple[Literal["body", "joint", "pivot"], ...]  # a body's centre, a moving point or a fixed one


class Curve(Protocol):
    """A wire, a track or a rail."""

    is_ground: bool  # whether it is the face of something solid, on its right

    def outline(self, values: Values) -> Floats:
        """Points from one end to the other, a row each."""


@dataclass(frozen=True)
class Shapes:
    bodies: tuple[BodyShape, ...] = ()
    handles: tuple[str, ...] = ()  # the grips that are not bodies
    links: tuple[LinkShape, ...] = ()
    curves: tuple[Curve, ...] = ()
    contacts: tuple[str, ...] = ()  # each has the points NAME.centre, .wall and .normal, and NAME.radius

    @property
    def is_anchored(self) -> bool:
        """Whether it has a landmark, which a camera should keep in view."""
        has_pivot = any("pivot" in link.ends for link in self.links)
        return has_pivot or bool(self.curves) or any(body.is_fixed for body in self.bodies)
