"""What passes through what, as the groups of a mechanism's bodies and terrain."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from sandbox.machines import mechanism
from sandbox.machines.bodywork import Bodywork
from sandbox.machines.geometry import separation, to_world
from sandbox.machines.mechanism import GROUND, Shape
from sandbox.machines.partition import Partition
from sandbox.machines.parts import Bar, DrawnPart

_OVERLAP = 1e-6  # m: shapes that are deeper in each other than this do not merely touch


def assemblies(bodywork: Bodywork, joints: Sequence[mechanism.Joint]) -> dict[str, str]:
    """For each body, a body that stands for its assembly. A latch links nothing, as its parts will part."""
    linked = Partition()
    for joint in joints:
        if _holds_together(joint) and GROUND not in (joint.a, joint.b) and not joint.release:
            linked.merge(joint.a, joint.b)
    return {name: linked.root(name) for name in bodywork.solids}


def grouped(
    bodywork: Bodywork, joints: Sequence[mechanism.Joint], terrain: Sequence[Shape]
) -> tuple[list[mechanism.Body], tuple[Shape, ...]]:
    """The bodies and the terrain, in their groups. Each piece of terrain is a group: that of its position."""
    numbers: dict[object, int] = defaultdict(lambda: len(terrain) + len(numbers))
    assembly = assemblies(bodywork, joints)
    anchored = {
        joint.b if joint.a == GROUND else joint.a
        for joint in joints
        if _holds_together(joint) and GROUND in (joint.a, joint.b) and not joint.release
    }
    bodies = []
    for name, solid in bodywork.solids.items():
        part = solid.part
        keys: list[object] = [] if part.group is None else [part.group]
        if isinstance(part, DrawnPart) and part.collides == "others":
            keys.append(("assembly", assembly[name]))
        keys += [("point", point) for point in part.held if len(bodywork.holders[point]) > 1]
        body = replace(solid.body, groups=tuple(numbers[key] for key in keys))
        bodies.append(_set_into(terrain, body, isinstance(part, Bar)) if name in anchored else body)
    return bodies, tuple(replace(shape, groups=(number,)) for number, shape in enumerate(terrain))


def _set_into(terrain: Sequence[Shape], body: mechanism.Body, is_bar: bool) -> mechanism.Body:
    """A body that is anchored to the ground passes through the terrain that it starts in.

    Only the buried half of a bar does, so that a post which is hinged at the floor falls on it.
    """

    def buried(shape: Shape) -> Shape:
        core = tuple(to_world(point, body.position, body.angle) for point in shape.points)
        depths = (each.radius + shape.radius - separation(core, each.points) for each in terrain)
        return replace(shape, groups=tuple(index for index, depth in enumerate(depths) if depth > _OVERLAP))

    shapes = tuple(map(buried, body.shapes))
    if is_bar and shapes and shapes[0].groups and len(shapes[0].points) == 2:
        first, second = shapes[0].points
        middle = ((first[0] + second[0]) / 2, 0.0)
        parts = tuple(buried(replace(shapes[0], points=ends)) for ends in ((first, middle), (middle, second)))
        shapes = parts if parts[0].groups != parts[1].groups else shapes
    return replace(body, shapes=shapes)


def _holds_together(joint: mechanism.Joint) -> bool:
    return isinstance(joint, mechanism.Pin | mechanism.Weld | mechanism.Slot)
