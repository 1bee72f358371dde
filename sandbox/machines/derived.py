"""The values of the numbers that a machine leaves to be derived, such as the mass of a bar."""

import math

from sandbox.machines import mechanism
from sandbox.machines.materials import MATERIALS
from sandbox.machines.parts import DrawnPart
from sandbox.machines.resolve import Resolved
from sandbox.machines.solids import whole_solid


def number_in(resolved: Resolved, address: str) -> float:
    """The value that a number has, given or derived. It is NaN for one that is not in use."""
    machine = resolved.machine
    owner, _, value = machine.numbers[address]
    if value is not None:
        return value
    if address == "air_density":
        return machine.air
    item, derived = machine.named.get(owner or ""), {}
    if isinstance(item, DrawnPart):
        solid = whole_solid(machine, item)
        derived = MATERIALS[item.material]._asdict() | vars(solid.body) | {"radius": solid.radius}
    for joint in resolved.mechanism.joints:
        if joint.name == owner:
            derived |= vars(joint)
            if isinstance(joint, mechanism.Link) and not getattr(joint, "pulleys", ()):
                derived["length"] = math.dist(joint.anchor_a, joint.anchor_b)
    found = derived.get(address.removeprefix(f"{owner}."))
    return found if isinstance(found, float) else math.nan
