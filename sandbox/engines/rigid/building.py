"""From a mechanism to its tables."""

import functools
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import dist, hypot, inf, sqrt
from typing import TypeVar

from sandbox.engines.rigid.frames import Frames
from sandbox.engines.rigid.joint_rows import JointRows
from sandbox.engines.rigid.model import (
    BodyForm,
    JointForm,
    Law,
    Model,
    RowForm,
    Shaking,
    ShapeForm,
    Sheave,
    Span,
    TriggerForm,
    Vertex,
)
from sandbox.engines.rigid.shapes import AT_CORE
from sandbox.engines.rigid.vectors import ORIGIN, ZERO, Triple, Vec
from sandbox.kernel.memory import Array
from sandbox.machines.mechanism import Body, Joint, Link, Mechanism, Pin, Point, Quake, Shape, Slot, Weld
from sandbox.machines.partition import Partition

Item = TypeVar("Item")

_MEMORIES = 5  # contacts for each moving shape. A block in a wall has four under it, and shares two above.


class Tables:
    """A mechanism's model, and what else its first state needs."""

    def __init__(self, mechanism: Mechanism) -> None:
        self.frames = Frames(mechanism.bodies)
        self.contact_memories = 0
        self._maker = JointRows(mechanism, self.frames)
        self._rows: list[RowForm] = []
        self._triggers: list[TriggerForm] = []
        self._shapes: list[ShapeForm] = []
        self._vertices: list[Vertex] = []
        self._indices: list[int] = []
        self._linked = Partition()
        self.joints = [self._joint(joint) for joint in mechanism.joints]
        self._holding: list[list[int]] = [[] for _ in self.frames.names]
        for number, joint in enumerate(self.joints):
            for body in (joint.a, joint.b) if joint.stops_collisions else ():
                self._holding[body].append(number)
        terrain = _append(self._shapes, [self._shape(0, shape, ()) for shape in mechanism.terrain])
        bodies = [BodyForm(ZERO, ORIGIN, terrain, Span(0, 0), 0.0, 0.0)]
        bodies += [self._body(n, body, mechanism.air_density) for n, body in enumerate(mechanism.bodies, 1)]
        self.headings = self._maker.ropes.headings
        self.model = Model(
            bodies=Array.holding(BodyForm, bodies),
            joints=Array.holding(JointForm, self.joints),
            rows=Array.holding(RowForm, self._rows),
            sheaves=Array.holding(Sheave, self._maker.ropes.sheaves),
            triggers=Array.holding(TriggerForm, self._triggers),
            shapes=Array.holding(ShapeForm, self._shapes),
            vertices=Array.holding(Vertex, self._vertices),
            indices=Array.holding(int, self._indices),
            inseparable=Array.zeros(tuple[int, int], 0),
            gravity=Vec(*mechanism.gravity),
            wind=Vec(*mechanism.wind),
            shaking=_shaking(mechanism.quake),
        )

    def bodies_of(self, joint: JointForm) -> list[int]:
        return self._indices[joint.bodies.start : joint.bodies.stop]

    def listeners(self, control: int) -> list[int]:
        """The bodies of the joints that listen to a control."""
        return [
            body
            for joint in self.joints
            if any(row.control == control for row in self._rows[slice(*joint.rows)])
            or any(trigger.control == control for trigger in self._triggers[slice(*joint.triggers)])
            for body in self.bodies_of(joint)
        ]

    def _joint(self, joint: Joint) -> JointForm:
        rows, triggers = self._maker.rows(joint), list(self._maker.triggers(joint))
        a, b = self.frames.number(joint.a), self.frames.number(joint.b)
        bodies = {a, b, rows[0].carrier}
        for row in rows:
            bodies.update(sheave.body for sheave in self._maker.ropes.sheaves[slice(*row.sheaves)])
        bodies.update(body for trigger in triggers for body in (trigger.body, trigger.against))
        return JointForm(
            a,
            b,
            self.frames.point(joint.b, joint.anchor_b) if isinstance(joint, Link) else rows[0].anchor_b,
            _append(self._rows, rows),
            _append(self._triggers, triggers),
            _append(self._indices, sorted(bodies - {0})),
            stops_collisions=isinstance(joint, Pin | Weld | Slot) and 0 not in (a, b),
            closes_loop=rows[0].law is Law.EQUALITY and not self._linked.merge(joint.a, joint.b),
        )

    def _body(self, number: int, body: Body, air_density: float) -> BodyForm:
        arm = max((hypot(*point) for shape in body.shapes for point in shape.points), default=0.0)
        return BodyForm(
            Triple(body.mass, body.mass, body.inertia),
            Vec(*body.drag_area) * (air_density / 2),
            _append(self._shapes, [self._shape(number, shape, body.groups) for shape in body.shapes]),
            _append(self._indices, self._holding[number]),
            arm,
            size=max(arm, sqrt(body.inertia / body.mass)),
        )

    def _shape(self, body: int, shape: Shape, groups: Sequence[int]) -> ShapeForm:
        core, first = _core(tuple((x, y) for x, y in shape.points)), self.contact_memories
        self.contact_memories += _MEMORIES if body else 0
        return ShapeForm(
            body,
            _append(self._vertices, core),
            shape.radius if len(core) > 2 else max(shape.radius, AT_CORE),  # a line needs two sides
            shape.friction,
            shape.restitution,
            _append(self._indices, [*groups, *shape.groups]),
            Span(first, self.contact_memories),
        )


def _append(table: list[Item], items: Iterable[Item]) -> Span:
    start = len(table)
    table += items
    return Span(start, len(table))


@functools.lru_cache(maxsize=1024)  # an edit leaves most shapes as they were
def _core(points: tuple[Point, ...]) -> tuple[Vertex, ...]:
    """The corners, anticlockwise and each only once."""
    corners = [Vec(x + 0.0, y + 0.0) for x, y in dict.fromkeys(points)]  # the cache takes -0 for 0
    if len(corners) == 1:
        return (Vertex(corners[0], ORIGIN, ORIGIN),)
    area = sum((p - corners[0]).cross(q - corners[0]) for p, q in pairwise(corners))
    if area == 0:
        corners = [min(corners), max(corners)]
    elif area < 0:
        corners.reverse()
    edges = [(q - p) * (1 / dist(p, q)) for p, q in zip(corners, [*corners[1:], corners[0]], strict=True)]
    return tuple(Vertex(corner, edges[n], -edges[n - 1]) for n, corner in enumerate(corners))


def _shaking(quake: Quake | None) -> Shaking:
    if quake is None:
        return Shaking(ORIGIN, 0.0, inf, inf)
    return Shaking(Vec(*quake.amplitude), quake.frequency, quake.start, quake.start + quake.duration)
