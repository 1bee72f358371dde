"""The geometry of convex cores: the feature nearest to a corner, and the overlap of two shapes."""

from math import inf
from typing import NamedTuple

from sandbox.engines.rigid.model import Model, ShapeForm, Vertex
from sandbox.engines.rigid.vectors import Vec
from sandbox.kernel.memory import Array
from sandbox.kernel.scalar import clamp

AT_CORE = 1e-4  # m: nearer to a core than this, where a corner lies says too little of which face it is on
_TIE, _RUNNING = 2e-5, 0.01  # m, twice as deep as a resting corner may lie, and m/s


class Frame(NamedTuple):
    """Where one body is, as seen from another or from the world."""

    origin: Vec
    rotation: Vec

    def place_of(self, point: Vec) -> Vec:
        return self.origin + point.turned(self.rotation)


class Feature(NamedTuple):
    """A corner of a core, or the face that starts at it, and a point's distance from that."""

    vertex: int  # counted within its shape
    is_corner: bool
    distance: float  # negative inside the core


def seen_from(viewer: Frame, frame: Frame) -> Frame:
    offset = frame.origin - viewer.origin
    return Frame(offset.unturned(viewer.rotation), frame.rotation.unturned(viewer.rotation))


def core_of(model: Model, shape: ShapeForm) -> Array[Vertex]:
    return model.vertices[shape.vertices.start : shape.vertices.stop]


def nearest_feature(core: Array[Vertex], point: Vec) -> Feature:
    """The face that the point is farthest outside, or an end of it if the point lies beyond that end."""
    if len(core) == 1:
        return Feature(0, True, (point - core[0].point).length)
    best, height = 0, -inf
    for number, vertex in enumerate(core):
        out = vertex.normal.dot(point - vertex.point)
        if out > height:
            best, height = number, out
    if height >= 0.0:
        after = best + 1 if best + 1 < len(core) else 0
        if core[best].forward.dot(point - core[best].point) < 0.0:
            return Feature(best, True, (point - core[best].point).length)
        if core[best].forward.dot(point - core[after].point) > 0.0:
            return Feature(after, True, (point - core[after].point).length)
    return Feature(best, False, height)


def dip(corner: Vertex, normal: Vec) -> float:
    """The sine of the angle at which an edge from a corner dips under a plane through it, if either does."""
    return max(-normal.dot(corner.forward), -normal.dot(corner.backward), 0.0)


def facing_face(core: Array[Vertex], corner: Vertex, frame: Frame, velocity: Vec) -> Feature:
    """For a sharp corner that is on a core or in it, the face that the rest of its shape stays outside.

    Where two equal boxes are stacked, a corner of one is on both the top and the side of the other, and it
    stays nearer to the side however far it sinks. Where corner meets corner, as at a seam in the ground,
    either face would do, and the one is taken that it is not running into.
    """
    point, best, least = frame.place_of(corner.point), Feature(0, False, 0.0), inf
    for number, vertex in enumerate(core):
        out = vertex.normal.dot(point - vertex.point)
        badness = dip(corner, vertex.normal.unturned(frame.rotation)) - out
        badness += _TIE * clamp(-vertex.normal.dot(velocity) / _RUNNING, 0.0, 1.0)
        if badness < least:
            best, least = Feature(number, False, out), badness
    return best


def separating_face(core: Array[Vertex], other: Array[Vertex], frame: Frame) -> tuple[float, int, int]:
    """The face that the whole of another core is farthest outside: how far, which, and the lowest corner.

    By the separating axis theorem, two polygons overlap if this is negative both ways round.
    """
    best = (-inf, 0, 0)
    if len(core) > 1:
        for face, vertex in enumerate(core):
            lowest, corner = inf, 0
            for number, each in enumerate(other):
                out = vertex.normal.dot(frame.place_of(each.point) - vertex.point)
                if out < lowest:
                    lowest, corner = out, number
            if lowest > best[0]:
                best = (lowest, face, corner)
    return best


def separation(model: Model, a: ShapeForm, frame_a: Frame, b: ShapeForm, frame_b: Frame) -> float:
    """The distance between two shapes, or minus the depth of their overlap."""
    core_a, core_b = core_of(model, a), core_of(model, b)
    b_from_a, a_from_b = seen_from(frame_a, frame_b), seen_from(frame_b, frame_a)
    apart = max(separating_face(core_a, core_b, b_from_a)[0], separating_face(core_b, core_a, a_from_b)[0])
    if apart >= -AT_CORE or apart == -inf:
        apart = min(
            min(nearest_feature(core_a, b_from_a.place_of(each.point)).distance for each in core_b),
            min(nearest_feature(core_b, a_from_b.place_of(each.point)).distance for each in core_a),
        )
    return apart - a.radius - b.radius
