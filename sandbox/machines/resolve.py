"""Resolving a machine into the mechanism that the engine runs, with the way back from one to the other."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from sandbox.machines.bodywork import Bodywork, Mount
from sandbox.machines.collisions import grouped
from sandbox.machines.geometry import box, convex_pieces
from sandbox.machines.joinery import IdleJointError, implied_joints, resolved_joint
from sandbox.machines.joints import Joint
from sandbox.machines.machine import Machine
from sandbox.machines.mechanism import Mechanism, Quake, Shape
from sandbox.machines.parts import NamedPoint, Terrain
from sandbox.machines.solids import Solid

FLOOR_REACH = 1e5  # m each way: as far as a machine may be placed
_FLOOR_DEPTH = 1e3  # m


@dataclass(frozen=True)
class Resolved:
    """A machine and its mechanism."""

    machine: Machine
    mechanism: Mechanism
    solids: tuple[Solid, ...]  # one for each of the mechanism's bodies
    sources: tuple[str, ...]  # for each of the mechanism's joints, the name of the item that it comes from
    mounts: Mapping[str, Mount]  # where each named point is, and the centre of each part
    holders: Mapping[str, list[str]]  # what holds each named point: the ground first, and then parts
    idle: Mapping[str, str]  # the joints that are left out, each with the reason


def resolve(machine: Machine) -> Resolved:
    """Any valid machine resolves, and then runs."""
    bodywork = Bodywork(machine)
    joints, idle = list(implied_joints(bodywork)), {}
    for joint in machine.all(Joint):
        try:
            joints.append((joint.name, resolved_joint(bodywork, joint)))
        except IdleJointError as reason:
            idle[joint.name] = str(reason)
    sources = tuple(name for name, _ in joints)
    resolved = tuple(joint for _, joint in joints)
    bodies, terrain = grouped(bodywork, resolved, _terrain(machine))
    quake = Quake(**vars(machine.shaking)) if machine.shaking else None
    mechanism = Mechanism(tuple(bodies), resolved, terrain, machine.gravity, machine.wind, machine.air, quake)
    points = [point.name for point in machine.all(NamedPoint)]
    mounts = {name: bodywork.mount(name, whole.body.position) for name, whole in bodywork.wholes.items()}
    mounts |= {name: bodywork.mount(bodywork.holder(name), name) for name in points}
    solids = (replace(solid, body=body) for solid, body in zip(bodywork.solids.values(), bodies, strict=True))
    holders = {name: bodywork.holders[name] for name in points}
    return Resolved(machine, mechanism, tuple(solids), sources, mounts, holders, idle)


def _terrain(machine: Machine) -> list[Shape]:
    shapes = [
        Shape(core, each.radius, each.friction, each.restitution)
        for each in machine.all(Terrain)
        for core in convex_pieces(each.points)
    ]
    if machine.floor is not None:
        slab = box(-FLOOR_REACH, machine.floor - _FLOOR_DEPTH, FLOOR_REACH, machine.floor)
        shapes.append(Shape(slab, 0.0, machine.floor_friction, restitution=1.0))
    return shapes
