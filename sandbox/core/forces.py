"""The forces that an engine offers to be drawn as arrows."""

from typing import Literal, NamedTuple, TypeAlias

EARTH_GRAVITY = 9.8  # m/s²

# A "reaction" is the force of a joint, a contact or a constraint. "net" is all that could not be told apart.
ForceKind: TypeAlias = Literal["weight", "spring", "tension", "reaction", "applied", "net"]


class Force(NamedTuple):
    """One force on one body, in SI and in the world's axes."""

    kind: ForceKind
    label: str
    body: str  # its name
    at: tuple[float, float]
    vector: tuple[float, float]
