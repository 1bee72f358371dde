"""The forces on a machine's bodies, to draw as arrows. Points and vectors are complex numbers here."""

from collections.abc import Iterator

from sandbox.core.forces import Force, ForceKind
from sandbox.core.values import State
from sandbox.engines.rigid.adapter.design import Design
from sandbox.machines import mechanism
from sandbox.machines.mechanism import GROUND
from sandbox.machines.placement import Placement


def forces_in(design: Design, inner: State) -> list[Force]:
    """Each weight, and what each joint and each contact does to each of its bodies."""
    simulator, machine = design.simulator, design.mechanism
    poses = simulator.poses(inner)
    placement, gravity = Placement(machine, poses), complex(*machine.gravity)
    forces = [
        _force("weight", "weight", body.name, complex(x, y), body.mass * gravity)
        for body, (x, y, _) in zip(machine.bodies, poses.tolist(), strict=True)
    ]
    loads = simulator.loads(inner).tolist()
    for number, (joint, source) in enumerate(zip(machine.joints, design.resolved.sources, strict=True)):
        x, y, *_ = loads[number]
        if isinstance(joint, mechanism.Rope):
            pulls = list(_rope_pulls(design, joint, placement, simulator.rope_tensions(inner, number)))
        else:
            pulls = _pulls(joint, placement, complex(x, y))
        forces += [_force(_kind_of(joint), source, *pull) for pull in pulls]
    for a, b, at, on_b in simulator.contacts(inner):
        sides = ((a, -complex(*on_b)), (b, complex(*on_b)))
        forces += [_force("reaction", "contact", body, complex(*at), force) for body, force in sides]
    return [force for force in forces if force.body != GROUND and any(force.vector)]


def _pulls(joint: mechanism.Joint, placement: Placement, on_b: complex) -> list[tuple[str, complex, complex]]:
    """The body, the place and the force at each side of a joint. One that only turns has none."""
    if isinstance(joint, mechanism.Link):
        at_a, at_b = placement.carried(joint.a, joint.anchor_a), placement.carried(joint.b, joint.anchor_b)
    elif isinstance(joint, mechanism.Pin | mechanism.Weld | mechanism.Slot):
        at_a = at_b = placement.carried(joint.b, joint.anchor)
    else:
        return []
    return [(joint.a, at_a, -on_b), (joint.b, at_b, on_b)]


def _rope_pulls(
    design: Design, rope: mechanism.Rope, placement: Placement, tensions: list[float]
) -> Iterator[tuple[str, complex, complex]]:
    """Each straight run pulls on what is at both its ends."""
    route = design.routes[rope.name]
    bodies = [body for body, *_ in route.circles]
    for span, tension, before, after in zip(
        route.spans(placement)[0], tensions, bodies, bodies[1:], strict=False
    ):
        if run := span.end - span.start:
            yield before, span.start, tension * run / abs(run)
            yield after, span.end, -tension * run / abs(run)


def _kind_of(joint: mechanism.Joint) -> ForceKind:
    if isinstance(joint, mechanism.Spring):
        return "spring"
    if isinstance(joint, mechanism.Actuator):
        return "applied"
    return "tension" if isinstance(joint, mechanism.Link) else "reaction"


def _force(kind: ForceKind, label: str, body: str, at: complex, vector: complex) -> Force:
    return Force(kind, label, body, (at.real, at.imag), (vector.real, vector.imag))
