"""The scratch memory of a whole mechanism: where its shapes are, what may touch, and its islands."""

import numpy as np

from sandbox.engines.rigid.cholesky import empty_matrix
from sandbox.engines.rigid.island import (
    Body,
    Contact,
    Entry,
    Equation,
    Guard,
    Island,
    Log,
    Member,
    Row,
    Slopes,
    Term,
    Trigger,
)
from sandbox.engines.rigid.model import Model
from sandbox.engines.rigid.shapes import Frame
from sandbox.engines.rigid.state import Layout, Pace, StateView
from sandbox.engines.rigid.vectors import Vec
from sandbox.kernel.memory import Array, Record


class Site(Record):
    """A body in the present tick. An island is known by its root, and its lists start there."""

    frame: Frame
    reach: float
    is_asleep: bool
    is_finished: bool
    parent: int  # on the way to the root
    next_body: int
    first_joint: int
    first_contact: int
    work: float  # of its island in this tick, if it is the root
    heat: float


class Box(Record):
    """Bounds that a shape keeps within for the present tick."""

    low: Vec
    high: Vec


class Candidate(Record):
    contact: Contact
    next: int


class World(Record):
    model: Model
    before: StateView  # the state at the start of the tick. The island's is the one at its end.
    island: Island
    sites: Array[Site]
    boxes: Array[Box]
    from_left: Array[int]  # the shapes, by the left sides of their boxes
    next_joints: Array[int]
    candidates: Array[Candidate]
    candidate_count: int
    first_entry: int  # of this tick, in the log


def make_world(model: Model, layout: Layout, room: int) -> World:
    """`room` multiplies the size of the tables whose need cannot be foreseen. No result depends on it."""
    bodies, triggers = len(model.bodies), len(model.triggers)
    contacts = room * (4 * len(model.vertices) + 16)
    rows = len(model.rows) + 2 * contacts + 2  # the hand has two
    entries = room * (2 * len(model.joints) + 4 * bodies + 64)
    island = Island(
        model=model,
        state=layout.view(np.zeros(layout.size)),
        log=Log(entries=Array.zeros(Entry, entries), owners=Array.zeros(int, entries)),
        matrix=empty_matrix(bodies, room * 16 * bodies),
        pace=Pace(),
        local=Array.zeros(int, bodies),
        all_bodies=Array.zeros(Body, bodies),
        slopes=Array.zeros(Slopes, bodies),
        all_rows=Array.zeros(Row, rows),
        all_terms=Array.zeros(Term, 3 * rows + 2 * len(model.sheaves)),
        all_equations=Array.zeros(Equation, rows),
        crossing=Array.zeros(int, rows),
        all_members=Array.zeros(Member, len(model.joints)),
        all_triggers=Array.zeros(Trigger, triggers),
        all_guards=Array.zeros(Guard, rows + triggers),
    )
    island.all_bodies[0].rotation = Vec(1.0, 0.0)
    return World(
        model=model,
        before=layout.view(np.zeros(layout.size)),
        island=island,
        sites=Array.zeros(Site, bodies),
        boxes=Array.zeros(Box, len(model.shapes)),
        from_left=Array.holding(int, range(len(model.shapes))),
        next_joints=Array.zeros(int, len(model.joints)),
        candidates=Array.zeros(Candidate, contacts),
    )
