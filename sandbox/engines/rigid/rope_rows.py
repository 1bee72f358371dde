"""A rope as rows. A pulley that grips divides it into sections, each with a tension of its own."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import copysign, pi

from sandbox.engines.rigid.frames import Frames
from sandbox.engines.rigid.measures import tangent_between
from sandbox.engines.rigid.model import Law, Measure, RowForm, Sheave, Span
from sandbox.engines.rigid.vectors import Vec
from sandbox.errors import InputError
from sandbox.kernel.scalar import atan2
from sandbox.machines.mechanism import Point, Pulley, Rope

_CLEARANCE = 0.005  # m: an end that is hauled this near to a sheave stops there, like a hook at its block
_BARELY_WRAPPED = 1e-9  # rad: a rope that rounding bends the wrong way has not gone right round


class Ropes:
    """It gathers the sheaves of all the ropes, and the heading of the rope as it leaves each."""

    def __init__(self, frames: Frames) -> None:
        self._frames = frames
        self.sheaves: list[Sheave] = []
        self.headings: list[float] = []

    def rows(self, rope: Rope) -> list[RowForm]:
        frames, path = self._frames, _path(rope)
        stretches = [_stretch(rope, here, there) for here, there in pairwise(path)]
        lengths, headings = zip(*stretches, strict=True)
        first = len(self.sheaves)
        self.headings += [*headings, 0.0]
        self.sheaves += [
            Sheave(frames.number(each.body), frames.point(each.body, each.centre), _radius(each), each.grips)
            for each in path
        ]
        ends = [0, *(n for n, each in enumerate(path[1:-1], 1) if each.grips and each.radius), len(path) - 1]
        slack = 0.0 if rope.length is None else rope.length - sum(lengths) - _wrapped_length(path, headings)
        rows = []
        for start, stop in pairwise(ends):
            used = sum(
                lengths[n] - (_radius(path[n + 1]) - _radius(path[n])) * headings[n]
                for n in range(start, stop)
            )
            used += self._wound(path[stop]) - self._wound(path[start])
            a, b = self.sheaves[first + start], self.sheaves[first + stop]
            row = RowForm(Measure.ROPE, Law.UNILATERAL, a.body, b.body, a.centre, b.centre)
            rows.append(
                row._replace(
                    rest=used + slack / (len(ends) - 1),
                    sheaves=Span(first + start, first + stop + 1),
                    is_reported=stop == ends[-1],
                    restitution=rope.restitution,
                )
            )
        return [
            *rows,
            *(_blocks(path, self.sheaves[first:]) if rope.pulleys or rope.drum_a or rope.drum_b else ()),
        ]

    def _wound(self, sheave: Pulley) -> float:
        return _radius(sheave) * self._frames.angle(sheave.body)


def _radius(sheave: Pulley) -> float:
    return -sheave.radius if sheave.clockwise else sheave.radius


def _path(rope: Rope) -> list[Pulley]:
    """Its ends count as pulleys that grip: a drum, or a point."""
    after_a = rope.pulleys[0].centre if rope.pulleys else rope.anchor_b
    before_b = rope.pulleys[-1].centre if rope.pulleys else rope.anchor_a
    a = _end(rope.a, rope.anchor_a, rope.drum_a, Vec(*after_a) - Vec(*rope.anchor_a))
    return [a, *rope.pulleys, _end(rope.b, rope.anchor_b, rope.drum_b, Vec(*rope.anchor_b) - Vec(*before_b))]


def _end(body: str, anchor: Point, drum: Point | None, onward: Vec) -> Pulley:
    if drum is None:
        return Pulley(body, anchor, 0.0, grips=True)
    spoke = Vec(*anchor) - Vec(*drum)
    return Pulley(body, drum, spoke.length, clockwise=spoke.cross(onward) < 0, grips=True)


def _stretch(rope: Rope, here: Pulley, there: Pulley) -> tuple[float, float]:
    """The length and the heading of the rope between two sheaves."""
    offset, widening = Vec(*there.centre) - Vec(*here.centre), _radius(there) - _radius(here)
    if offset.length < abs(widening):
        raise InputError(f"the rope {rope.name} has no way from {here.body} to {there.body}: move them apart")
    direction, length = tangent_between(offset, widening)
    return length, atan2(direction.y, direction.x)


def _wrapped_length(path: Sequence[Pulley], headings: Sequence[float]) -> float:
    return sum(
        pulley.radius
        * (
            (copysign(1, _radius(pulley)) * (leaving - arriving) + _BARELY_WRAPPED) % (2 * pi)
            - _BARELY_WRAPPED
        )
        for pulley, (arriving, leaving) in zip(path[1:-1], pairwise(headings), strict=True)
    )


def _blocks(path: Sequence[Pulley], sheaves: Sequence[Sheave]) -> Iterator[RowForm]:
    """Rows that keep each stretch of rope from shrinking to nothing."""
    for (here, there), (a, b) in zip(pairwise(path), pairwise(sheaves), strict=True):
        nearest = abs(b.radius - a.radius) + _CLEARANCE
        if a.body != b.body and (Vec(*there.centre) - Vec(*here.centre)).length > nearest:
            row = RowForm(Measure.DISTANCE, Law.UNILATERAL, a.body, b.body, a.centre, b.centre)
            yield row._replace(rest=nearest, is_reported=False)
