"""An island: bodies that are joined or may touch within a tick, copied out to be solved together.

Its bodies are numbered afresh, with the ground as 0. Every joint and contact is a few rows, and a row is a
gap g(q) with a force λ. Its terms are its Jacobian J, so that g′ = J v, g″ = J a + bias, and Jᵀλ acts on the
bodies.
"""

from enum import IntEnum
from typing import Annotated, NamedTuple

from sandbox.core.parameters import TICK
from sandbox.engines.rigid.cholesky import Matrix
from sandbox.engines.rigid.model import Law, Model, RowForm, Span, TriggerForm
from sandbox.engines.rigid.state import Pace, StateView
from sandbox.engines.rigid.vectors import Triple, Vec
from sandbox.kernel.memory import Array, Record

TOUCHING = 1e-9  # m: a gap below this is closed. It is a few times the integrator's tolerance.
STILL = 1e-7  # m/s: a rate below this is none, as it takes over two ticks to cross TOUCHING
SLOW = 0.05  # m/s: a slower impact does not bounce, which ends an infinite run of bounces 0.1 mm high
STAGES = 7


class Body(Record):
    number: int  # in the model
    mass: Triple
    inverse_mass: Triple
    pose: Triple
    rotation: Vec
    velocity: Triple
    start_pose: Triple  # of the step
    start_velocity: Triple
    free: Triple  # given to the solver: an acceleration, a velocity or a shift, as it would be with no rows
    solution: Triple
    kept: Triple  # the solution after the solver's last finished pass
    lively: Triple  # the velocity after an impact, before it is tamed
    error_scale: Triple
    reach: float  # how far any of its points may move in this tick before it could meet something unforeseen
    pull: float  # the sum of force × arm over its joints

    def place_of(self, point: Vec) -> Vec:
        return self.pose.linear + point.turned(self.rotation)


class Slopes(Record):
    """A body's rates of change at each stage of a Runge-Kutta step."""

    velocities: Annotated[Array[Triple], STAGES]
    accelerations: Annotated[Array[Triple], STAGES]


class Term(Record):
    body: int
    jacobian: Triple


class Contact(NamedTuple):
    """A corner of one shape, against the whole of another."""

    shape: int
    corner_shape: int
    corner: int  # among the model's vertices
    face: int  # only for cores that overlap: the one to leave by. Otherwise the nearest feature is found.


class Row(Record):
    law: Law
    terms: Span
    is_live: bool  # not if its joint has parted, or if its corner is shielded by the rest of its shape
    is_closed: bool  # whether it takes part in the present step or impact
    is_held: bool  # whether projection is to keep it closed
    is_stiff: bool  # a spring that rings too fast for a time step to follow
    gap: float
    rate: float
    bias: float
    speed: float  # that a drive keeps up
    lower: float
    upper: float
    pressed_by: Span  # among the island's rows
    sliding: float  # the sign of the slip, where that fixes the force through a step, or else 0
    equation: int
    multiplier: float  # from the last solve: a force, an impulse or neither
    force: float  # at the end of the last step
    load: float  # the same, with any recent blow spread over a tick
    given: float  # the impulse so far in this step
    lively: float
    approach: float  # the slip before an impact
    least_blow: float  # the speed of approach under which it does not bounce
    start_gap: float
    aim: float  # the gap that projection is to give it: zero, but for a stiff spring
    start_load: float
    reaction: Triple  # what a unit force does to b, at its anchor
    point: Vec  # of a contact
    is_on_corner: bool
    is_ahead: bool  # whether it is measured at the end of the time step, having cleared a seam
    member: int  # its joint among the island's, or NONE
    contact: Contact
    form: RowForm  # with the island's own numbers for a, b and the carrier

    @property
    def slip(self) -> float:
        return self.rate - self.speed

    @property
    def is_spring(self) -> bool:
        return self.law is Law.SPRING or self.law is Law.HAND

    @property
    def is_frictional(self) -> bool:
        """Whether it holds a rate with a bounded force, and cares nothing for its gap."""
        return self.law is Law.FRICTION or self.law is Law.DRIVE


class Equation(Record):
    """What one solve asks of a row. solver.py explains the fields."""

    terms: Span
    penalty: float
    residual: float
    change: float
    estimate: float
    trial: float
    force: float
    kept: float
    lower: float
    upper: float
    side: int
    is_joint: bool
    is_elastic: bool
    row: int
    bounds: tuple[float, float]  # before friction widens them
    friction: float
    sliding: float


class Member(Record):
    """A joint of the island."""

    joint: int
    rows: Span
    is_intact: bool


class Trigger(Record):
    form: TriggerForm
    member: int
    side: float  # from which a heading is being approached, or 0 if it cannot fire in this step
    start: float  # its margin at the start of the step


class Watched(IntEnum):
    GAP = 0
    SLIP = 1
    TRIGGER = 2


class Guard(NamedTuple):
    """A quantity that must not pass through zero within a step."""

    watched: Watched
    number: int  # of the row or the trigger
    start: float


class Happening(IntEnum):
    IMPACT = 0
    RELEASE = 1
    BREAK = 2


class Entry(NamedTuple):
    """An event, with the model's numbers for its bodies and its joint."""

    time: float
    kind: Happening
    a: int
    b: int
    joint: int
    point: Vec
    strength: float
    speed: float
    velocity: Vec


class Log(Record):
    entries: Array[Entry]
    owners: Array[int]  # a body of the island that made each entry, in case its tick is done again
    owner: int
    count: int

    def add(self, entry: Entry) -> None:
        if self.count == len(self.entries):
            raise MemoryError("no room for another event")
        self.entries[self.count], self.owners[self.count] = entry, self.owner
        self.count += 1


class Island(Record):
    """Room for the largest island, and the counts of the present one."""

    model: Model
    state: StateView  # in the making: an island writes its joints straight into it
    log: Log
    matrix: Matrix
    pace: Pace
    local: Array[int]  # the island's number for each of the model's bodies
    all_bodies: Array[Body]
    slopes: Array[Slopes]
    all_rows: Array[Row]
    all_terms: Array[Term]
    all_equations: Array[Equation]
    crossing: Array[int]  # some of those, for the line search
    all_members: Array[Member]
    all_triggers: Array[Trigger]
    all_guards: Array[Guard]
    body_count: int
    row_count: int
    joint_row_count: int  # the rows of contacts come after these
    term_count: int
    equation_count: int
    member_count: int
    trigger_count: int
    guard_count: int
    left: float  # of the tick
    work: float
    heat: float
    powers: Annotated[Array[tuple[float, float]], STAGES]  # the rates of work and heat at each stage
    solves: int  # the measure of effort: a clock would not give the same run twice
    has_conflict: bool  # whether a solve has left some joints at odds
    may_escape: bool  # whether to give up when a body outruns its reach
    has_escaped: bool

    @property
    def bodies(self) -> Array[Body]:
        """Those that move."""
        return self.all_bodies[1 : self.body_count]

    @property
    def rows(self) -> Array[Row]:
        return self.all_rows[: self.row_count]

    @property
    def joint_rows(self) -> Array[Row]:
        return self.all_rows[: self.joint_row_count]

    @property
    def equations(self) -> Array[Equation]:
        return self.all_equations[: self.equation_count]

    @property
    def members(self) -> Array[Member]:
        return self.all_members[: self.member_count]

    @property
    def triggers(self) -> Array[Trigger]:
        return self.all_triggers[: self.trigger_count]

    @property
    def time(self) -> float:
        return (self.state.header.ticks + 1.0) * TICK - self.left

    @property
    def has_contacts(self) -> bool:
        return self.row_count > self.joint_row_count

    def terms(self, span: Span) -> Array[Term]:
        return self.all_terms[span.start : span.stop]

    def mobility(self, row: Row) -> float:
        """J M⁻¹ Jᵀ: the acceleration that a unit force would give a row, were there no other."""
        total = 0.0
        for term in self.terms(row.terms):
            total += term.jacobian.dot(term.jacobian.times(self.all_bodies[term.body].inverse_mass))
        return total

    def body(self, number: int) -> Body:
        """The body that has a number in the model."""
        return self.all_bodies[self.local[number]]
