"""Finding what may touch within a tick, by sweep and prune, and dividing the bodies into islands."""

from math import inf

from sandbox.engines.rigid.island import Contact
from sandbox.engines.rigid.model import NONE, ShapeForm
from sandbox.engines.rigid.shapes import AT_CORE, core_of, nearest_feature, seen_from, separating_face
from sandbox.engines.rigid.vectors import Vec
from sandbox.engines.rigid.world import Box, World


def find_islands(world: World, is_easing: bool = False) -> None:
    """Link bodies by their joints and their candidate contacts, and list each island from its root.

    Only while overlaps are being eased apart are the cores of two shapes expected to cross.
    """
    model, sites = world.model, world.sites
    for number, site in enumerate(sites):
        site.parent, site.next_body, site.first_joint, site.first_contact = number, NONE, NONE, NONE
    for joint, state in zip(model.joints, world.before.joints, strict=True):
        if state.parted_at == inf:
            for body in model.indices[joint.bodies.start : joint.bodies.stop]:
                _link(world, model.indices[joint.bodies.start], body)
    _find_candidates(world, is_easing)
    for number in range(len(sites) - 1, 0, -1):
        root = root_of(world, number)
        if root != number:
            sites[number].next_body, sites[root].next_body = sites[root].next_body, number
    for number in range(len(model.joints) - 1, -1, -1):
        bodies = model.joints[number].bodies
        if world.before.joints[number].parted_at == inf and bodies.stop > bodies.start:
            site = sites[root_of(world, model.indices[bodies.start])]
            world.next_joints[number], site.first_joint = site.first_joint, number
    for number, each in enumerate(world.candidates[: world.candidate_count]):
        body = max(model.shapes[each.contact.shape].body, model.shapes[each.contact.corner_shape].body)
        site = sites[root_of(world, body)]
        each.next, site.first_contact = site.first_contact, number


def root_of(world: World, body: int) -> int:
    """The first body of an island. Union-find, with path halving."""
    sites = world.sites
    while sites[body].parent != body:
        sites[body].parent = sites[sites[body].parent].parent
        body = sites[body].parent
    return body


def _link(world: World, a: int, b: int) -> None:
    if a != 0 and b != 0:
        a, b = root_of(world, a), root_of(world, b)
        world.sites[max(a, b)].parent = min(a, b)


def _find_candidates(world: World, is_easing: bool) -> None:
    world.candidate_count = 0
    for shape, box in zip(world.model.shapes, world.boxes, strict=True):
        _bound(world, shape, box)
    _sort(world)
    for place, first in enumerate(world.from_left):
        box = world.boxes[first]
        for second in world.from_left[place + 1 :]:
            other = world.boxes[second]
            if other.low.x > box.high.x:
                break
            if other.low.y <= box.high.y and box.low.y <= other.high.y and may_collide(world, first, second):
                _pair_up(world, min(first, second), max(first, second), is_easing)


def _bound(world: World, shape: ShapeForm, box: Box) -> None:
    site, low, high = world.sites[shape.body], Vec(inf, inf), Vec(-inf, -inf)
    for vertex in core_of(world.model, shape):
        x, y = site.frame.place_of(vertex.point)
        low, high = Vec(min(low.x, x), min(low.y, y)), Vec(max(high.x, x), max(high.y, y))
    margin = Vec(1.0, 1.0) * (shape.radius + site.reach)
    box.low, box.high = low - margin, high + margin


def _sort(world: World) -> None:
    """By insertion, as the order hardly changes. Ties go by number, so the last order leaves no trace."""
    order, boxes = world.from_left, world.boxes
    for count in range(1, len(order)):
        shape, place = order[count], count
        left = boxes[shape].low.x
        while place > 0:
            earlier = order[place - 1]
            if boxes[earlier].low.x < left or (boxes[earlier].low.x == left and earlier < shape):
                break
            order[place], place = earlier, place - 1
        order[place] = shape


def may_collide(world: World, first: int, second: int) -> bool:
    model = world.model
    a, b = model.shapes[first], model.shapes[second]
    if a.body == b.body:
        return False
    for group in model.indices[a.groups.start : a.groups.stop]:
        if any(group == other for other in model.indices[b.groups.start : b.groups.stop]):
            return False
    joints = model.bodies[a.body].joints
    for number in model.indices[joints.start : joints.stop]:
        joint = model.joints[number]
        if b.body in (joint.a, joint.b) and world.before.joint_memories[number].is_clear == 0.0:
            return False
    return not any(pair == (min(first, second), max(first, second)) for pair in model.inseparable)


def _pair_up(world: World, first: int, second: int, is_easing: bool) -> None:
    """Two sleepers are linked with no closer look: whatever wakes one must wake all that it may rest on."""
    a, b = world.model.shapes[first], world.model.shapes[second]
    if world.sites[a.body].is_asleep and world.sites[b.body].is_asleep:
        _link(world, a.body, b.body)
        return
    count = world.candidate_count
    if not (is_easing and _add_overlap(world, first, second)):
        a_is_disc, b_is_disc = (
            a.vertices.stop == a.vertices.start + 1,
            b.vertices.stop == b.vertices.start + 1,
        )
        if b_is_disc or not a_is_disc:
            _add_corners(world, first, second)
        if not b_is_disc:
            _add_corners(world, second, first)
    if world.candidate_count > count:
        _link(world, a.body, b.body)


def _add_corners(world: World, shape: int, corner_shape: int) -> None:
    model = world.model
    a, b = model.shapes[shape], model.shapes[corner_shape]
    site_a, site_b = world.sites[a.body], world.sites[b.body]
    frame, within = seen_from(site_a.frame, site_b.frame), a.radius + b.radius + site_a.reach + site_b.reach
    for corner in range(b.vertices.start, b.vertices.stop):
        if nearest_feature(core_of(model, a), frame.place_of(model.vertices[corner].point)).distance < within:
            _add(world, Contact(shape, corner_shape, corner, NONE))


def _add_overlap(world: World, first: int, second: int) -> bool:
    """If two cores cross, add the one contact that parts them by the shortest way."""
    model = world.model
    a, b = model.shapes[first], model.shapes[second]
    frame_a, frame_b = world.sites[a.body].frame, world.sites[b.body].frame
    out_of_a, face_a, corner_b = separating_face(
        core_of(model, a), core_of(model, b), seen_from(frame_a, frame_b)
    )
    out_of_b, face_b, corner_a = separating_face(
        core_of(model, b), core_of(model, a), seen_from(frame_b, frame_a)
    )
    if not -inf < max(out_of_a, out_of_b) < -AT_CORE:
        return False
    if out_of_a >= out_of_b:
        _add(world, Contact(first, second, b.vertices.start + corner_b, face_a))
    else:
        _add(world, Contact(second, first, a.vertices.start + corner_a, face_b))
    return True


def _add(world: World, contact: Contact) -> None:
    if world.candidate_count == len(world.candidates):
        raise MemoryError("no room for another contact")
    world.candidates[world.candidate_count].contact = contact
    world.candidate_count += 1
