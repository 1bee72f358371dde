"""Copying an island out of the state at the start of a tick, and back into the state at its end."""

from math import inf

from sandbox.core.parameters import TICK
from sandbox.engines.rigid.cholesky import begin_pattern, choose_order, couple
from sandbox.engines.rigid.controls import hand_form, steer
from sandbox.engines.rigid.forces import spring_energy
from sandbox.engines.rigid.island import Contact, Island, Row
from sandbox.engines.rigid.measures import measure_rows
from sandbox.engines.rigid.model import NONE, Law, Measure, RowForm, Span
from sandbox.engines.rigid.partition import root_of
from sandbox.engines.rigid.state import ContactMemory, StateView
from sandbox.engines.rigid.triggers import record_loads
from sandbox.engines.rigid.vectors import Triple, Vec
from sandbox.engines.rigid.world import World
from sandbox.kernel.memory import Array
from sandbox.kernel.scalar import clamp, sqrt

_LIGHTEST = 1e-6  # of the heaviest mass: the error of a lighter body counts as if it were this heavy


def load_island(world: World, root: int) -> None:
    """Anything that an earlier attempt at this tick has written of the island is undone."""
    island = world.island
    island.body_count, island.row_count, island.term_count = 1, 0, 0
    island.member_count, island.trigger_count, island.solves = 0, 0, 0
    island.left, island.work, island.heat, island.has_escaped = TICK, 0.0, 0.0, False
    _forget_events(world, root)
    _load_bodies(world, root)
    joint = world.sites[root].first_joint
    while joint != NONE:
        _load_joint(world, joint)
        joint = world.next_joints[joint]
    held = int(island.state.header.held)
    if held != 0 and root_of(world, held) == root:
        for direction in (Vec(1.0, 0.0), Vec(0.0, 1.0)):
            _add_row(island, hand_form(island, direction), NONE, 0.0)
    island.joint_row_count = island.row_count
    candidate = world.sites[root].first_contact
    while candidate != NONE:
        _load_contact(world, world.candidates[candidate].contact)
        candidate = world.candidates[candidate].next
    _arrange(island)
    measure_rows(island)
    for row in island.joint_rows:
        if row.law is Law.DRIVE:
            steer(island, row)


def store_island(island: Island) -> None:
    state = island.state
    record_loads(island)
    for body in island.bodies:
        state.motions[body.number].pose, state.motions[body.number].velocity = body.pose, body.velocity
        state.paces[body.number] = island.pace
        shapes = island.model.bodies[body.number].shapes
        for shape in range(shapes.start, shapes.stop):
            for memory in _memories(island, state, shape):
                memory.key, memory.normal, memory.tangent = 0.0, 0.0, 0.0
    for member in island.members:
        first, energy = island.model.joints[member.joint].rows.start, 0.0
        for number, row in enumerate(island.all_rows[member.rows.start : member.rows.stop]):
            state.row_forces[first + number] = row.force
            energy += spring_energy(row)
        state.joint_memories[member.joint].energy = energy
    if island.joint_row_count > 0 and island.all_rows[island.joint_row_count - 1].law is Law.HAND:
        rows = island.joint_rows[island.joint_row_count - 2 :]
        state.header.hand_force = Vec(rows[0].force, rows[1].force)
    for number in range(island.joint_row_count, island.row_count, 2):
        if island.all_rows[number].force > 0.0:
            _remember(island, island.all_rows[number], island.all_rows[number + 1])


def _forget_events(world: World, root: int) -> None:
    log, kept = world.island.log, world.first_entry
    for number in range(world.first_entry, log.count):
        if root_of(world, log.owners[number]) != root:
            log.entries[kept], log.owners[kept] = log.entries[number], log.owners[number]
            kept += 1
    log.count, log.owner = kept, root


def _load_bodies(world: World, root: int) -> None:
    island, pace, number, heaviest = world.island, world.island.pace, root, 0.0
    pace.step, pace.debt, pace.fallback_ticks, pace.substeps, pace.quiet_ticks = TICK, 0.0, 0.0, 1.0, inf
    while number != NONE:
        body, site, form = (
            island.all_bodies[island.body_count],
            world.sites[number],
            world.model.bodies[number],
        )
        motion, earlier = world.before.motions[number], world.before.paces[number]
        island.local[number], island.state.motions[number] = island.body_count, motion
        island.body_count += 1
        body.number, body.pose, body.velocity = number, motion.pose, motion.velocity
        body.mass, body.inverse_mass = (
            form.mass,
            Triple(1.0 / form.mass.x, 1.0 / form.mass.y, 1.0 / form.mass.angle),
        )
        body.reach = site.reach if form.shapes.stop > form.shapes.start else inf
        site.work, site.heat, heaviest = 0.0, 0.0, max(heaviest, form.mass.x)
        pace.step, pace.debt = (
            min(pace.step, earlier.step if earlier.step > 0.0 else TICK),
            max(pace.debt, earlier.debt),
        )
        pace.fallback_ticks = max(pace.fallback_ticks, earlier.fallback_ticks)
        pace.substeps = max(pace.substeps, earlier.substeps)
        pace.quiet_ticks = min(pace.quiet_ticks, earlier.quiet_ticks)
        number = site.next_body
    for body in island.bodies:
        linear = sqrt(max(body.mass.x / heaviest, _LIGHTEST))
        body.error_scale = Triple(linear, linear, sqrt(clamp(body.mass.angle / heaviest, _LIGHTEST, 1.0)))


def _load_joint(world: World, number: int) -> None:
    island, before, form = world.island, world.before, world.model.joints[number]
    island.state.joints[number] = before.joints[number]
    member, first = island.all_members[island.member_count], island.row_count
    for each in range(form.rows.start, form.rows.stop):
        row = _add_row(island, world.model.rows[each], island.member_count, before.row_forces[each])
        row.pressed_by = Span(first + row.form.pressed_by.start, first + row.form.pressed_by.stop)
        for sheave in range(row.form.sheaves.start, row.form.sheaves.stop):
            island.state.headings[sheave] = before.headings[sheave]
    member.joint, member.rows, member.is_intact = number, Span(first, island.row_count), True
    for trigger_form in world.model.triggers[form.triggers.start : form.triggers.stop]:
        trigger = island.all_triggers[island.trigger_count]
        trigger.form, trigger.member, trigger.side = trigger_form, island.member_count, 0.0
        island.trigger_count += 1
    island.member_count += 1


def _load_contact(world: World, contact: Contact) -> None:
    island = world.island
    a, b = world.model.shapes[contact.shape], world.model.shapes[contact.corner_shape]
    key, normal, tangent = _key(island, contact), 0.0, 0.0
    for shape in (contact.corner_shape, contact.shape):
        for memory in _memories(island, world.before, shape):
            if memory.key == key:
                normal, tangent = memory.normal, memory.tangent
    skins, restitution = a.radius + b.radius, min(a.restitution, b.restitution)
    pressing = RowForm(Measure.NORMAL, Law.UNILATERAL, a.body, b.body, rest=skins, restitution=restitution)
    _add_row(island, pressing, NONE, normal).contact = contact
    rubbing = RowForm(Measure.TANGENT, Law.FRICTION, a.body, b.body, friction=sqrt(a.friction * b.friction))
    row = _add_row(island, rubbing, NONE, tangent)
    row.pressed_by = Span(island.row_count - 2, island.row_count - 1)


def _add_row(island: Island, form: RowForm, member: int, force: float) -> Row:
    row, first = island.all_rows[island.row_count], island.term_count
    island.row_count += 1
    row.form = form._replace(a=island.local[form.a], b=island.local[form.b])
    row.law, row.member, row.lower, row.upper, row.speed = form.law, member, form.lower, form.upper, 0.0
    row.is_live, row.is_closed, row.is_held, row.is_on_corner = True, False, False, False
    row.force, row.load, row.given, row.sliding = force, force, 0.0, 0.0
    row.is_stiff, row.aim = False, 0.0
    if form.measure is Measure.ROPE:
        for sheave in island.model.sheaves[form.sheaves.start : form.sheaves.stop]:
            _add_term(island, sheave.body)
    else:
        _add_term(island, form.a)
        _add_term(island, form.b)
        if form.carrier != 0:
            _add_term(island, form.carrier)
    row.terms = Span(first, island.term_count)
    return row


def _add_term(island: Island, body: int) -> None:
    island.all_terms[island.term_count].body = island.local[body]
    island.term_count += 1


def _arrange(island: Island) -> None:
    begin_pattern(island.matrix, island.body_count)
    for row in island.rows:
        terms = island.terms(row.terms)
        for count, term in enumerate(terms):
            for other in terms[:count]:
                couple(island.matrix, term.body, other.body)
    choose_order(island.matrix)


def _key(island: Island, contact: Contact) -> float:
    return float(contact.shape * len(island.model.vertices) + contact.corner + 1)


def _memories(island: Island, state: StateView, shape: int) -> Array[ContactMemory]:
    span = island.model.shapes[shape].memories
    return state.contacts[span.start : span.stop]


def _remember(island: Island, normal: Row, tangent: Row) -> None:
    """With either of its shapes. If both are full, the next solve only starts from a worse guess."""
    for shape in (normal.contact.corner_shape, normal.contact.shape):
        for memory in _memories(island, island.state, shape):
            if memory.key == 0.0:
                memory.key, memory.normal, memory.tangent = (
                    _key(island, normal.contact),
                    normal.force,
                    tangent.force,
                )
                return
