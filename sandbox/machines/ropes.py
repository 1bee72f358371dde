"""Where ropes and belts run: along tangents from one circle to the next, and round each.

A circle's radius has a sign, and is positive if the rope goes round it anticlockwise. A knot is a circle of
no radius. Points are complex numbers.
"""

import cmath
import math
from collections.abc import Sequence
from typing import NamedTuple

from sandbox.machines.mechanism import Point, Rope
from sandbox.machines.placement import Placement

_ARC_STEP = 0.2  # rad


class Circle(NamedTuple):
    centre: complex
    radius: float

    def touched(self, heading: float) -> complex:
        """Where a rope that goes round it has this heading."""
        return self.centre + cmath.rect(self.radius, heading - math.pi / 2)

    def arc(self, heading: float, turn: float) -> list[complex]:
        steps = math.ceil(abs(turn) / _ARC_STEP) if self.radius else 0
        return [self.touched(heading + turn * step / steps) for step in range(1, steps)]


class Span(NamedTuple):
    """A straight run, and the arc that leads on from it to the next."""

    start: complex
    end: complex
    arc: list[complex]


def heading_between(a: Circle, b: Circle) -> float:
    distance, direction = cmath.polar(b.centre - a.centre)
    sine = (a.radius - b.radius) / distance if distance else 0
    return direction + math.asin(min(max(sine, -1), 1))


def belt(a: Circle, b: Circle) -> list[complex]:
    """A closed loop. It is crossed if the radii differ in sign."""
    out, back = heading_between(a, b), heading_between(b, a)
    far, near = b.arc(out, _wrap(b, out, back)), a.arc(back, _wrap(a, back, out))
    return [a.touched(out), b.touched(out), *far, b.touched(back), a.touched(back), *near, a.touched(out)]


class Route:
    """One rope's way from a to b."""

    def __init__(self, rope: Rope, start: Placement) -> None:
        self._rope = rope
        self._stations: list[tuple[str, Point, float]] = [
            (rope.a, rope.anchor_a, 0),
            *(
                (each.body, each.centre, -each.radius if each.clockwise else each.radius)
                for each in rope.pulleys
            ),
            (rope.b, rope.anchor_b, 0),
        ]
        for end, inward, centre, sign in ((0, 1, rope.drum_a, 1), (-1, -2, rope.drum_b, -1)):
            if centre is not None:
                body, anchor, _ = self._stations[end]
                arm = complex(*anchor) - complex(*centre)
                onward = sign * (complex(*self._stations[inward][1]) - complex(*anchor))
                self._stations[end] = body, centre, math.copysign(abs(arm), (arm.conjugate() * onward).imag)
        circles, self._headings = self._laid(start)
        self._wraps = list(map(_wrap, circles[1:-1], self._headings, self._headings[1:]))
        lying = self.trace(start)[1]
        self.length = lying if rope.length is None else rope.length

    def spans(self, placement: Placement) -> tuple[list[Span], float]:
        """Its spans if it were taut, and the length that it has to spare."""
        spans, length = self.trace(placement)
        return spans, max(self.length - length, 0)

    def _laid(self, placement: Placement) -> tuple[list[Circle], list[float]]:
        circles = [Circle(placement.carried(body, centre), radius) for body, centre, radius in self._stations]
        return circles, list(map(heading_between, circles, circles[1:]))

    def trace(self, placement: Placement) -> tuple[list[Span], float]:
        """The length counts what has been wound on to its drums since the start."""
        circles, headings = self._laid(placement)
        swings = [
            math.remainder(now - first, math.tau) for now, first in zip(headings, self._headings, strict=True)
        ]
        turns = [
            wrap + after - before
            for wrap, before, after in zip(self._wraps, swings, swings[1:], strict=False)
        ]
        spans, length = [], 0.0
        for before, after, heading, turn in zip(circles, circles[1:], headings, [*turns, 0], strict=False):
            spans.append(Span(before.touched(heading), after.touched(heading), after.arc(heading, turn)))
            length += abs(spans[-1].end - spans[-1].start) + after.radius * turn
        length += circles[0].radius * (swings[0] - placement.turned(self._rope.a))
        length -= circles[-1].radius * (swings[-1] - placement.turned(self._rope.b))
        return spans, length

    @property
    def circles(self) -> Sequence[tuple[str, Point, float]]:
        """The body, the starting centre and the radius of each end and each pulley."""
        return self._stations


def _wrap(circle: Circle, heading_in: float, heading_out: float) -> float:
    """The angle that a rope turns through on a circle, which has the sign of its radius."""
    sign = math.copysign(1, circle.radius)
    return sign * ((sign * (heading_out - heading_in) + 1e-9) % math.tau - 1e-9)
