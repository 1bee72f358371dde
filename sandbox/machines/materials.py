"""What parts are made of. The figures are typical ones, and any part can be given its own."""

from typing import Literal, NamedTuple, TypeAlias

MaterialName: TypeAlias = Literal["timber", "steel", "stone", "rubber", "ice"]


class Material(NamedTuple):
    density: float  # kg/m³
    friction: float  # against itself
    restitution: float


MATERIALS: dict[MaterialName, Material] = {
    "timber": Material(600, 0.5, 0.2),
    "steel": Material(7850, 0.4, 0.5),
    "stone": Material(2500, 0.7, 0.1),
    "rubber": Material(1100, 1.2, 0.8),
    "ice": Material(917, 0.02, 0.1),
}
