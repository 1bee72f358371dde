"""Plane geometry for resolving a machine: frames, polygons' moments, and convex pieces."""

import functools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from sandbox.machines.mechanism import Point

Polygon: TypeAlias = tuple[Point, ...]


class Moments(NamedTuple):
    area: float
    centroid: Point
    gyration: float  # the polar moment about the centroid, over the area


def to_world(local: Point, origin: Point, angle: float) -> Point:
    cos, sin = math.cos(angle), math.sin(angle)
    return origin[0] + cos * local[0] - sin * local[1], origin[1] + sin * local[0] + cos * local[1]


def to_local(point: Point, origin: Point, angle: float) -> Point:
    return to_world((point[0] - origin[0], point[1] - origin[1]), (0.0, 0.0), -angle)


def box(left: float, bottom: float, right: float, top: float) -> Polygon:
    return (left, bottom), (right, bottom), (right, top), (left, top)


def moments(polygon: Polygon) -> Moments:
    """Summed over the triangles of each edge and the first corner. Clockwise, the area is negative."""
    ox, oy = polygon[0]
    area = sum_x = sum_y = polar = 0.0
    for (x1, y1), (x2, y2) in edges_of([(x - ox, y - oy) for x, y in polygon]):
        triangle = (x1 * y2 - x2 * y1) / 2
        area += triangle
        sum_x, sum_y = sum_x + triangle * (x1 + x2) / 3, sum_y + triangle * (y1 + y2) / 3
        polar += triangle * (x1 * x1 + x1 * x2 + x2 * x2 + y1 * y1 + y1 * y2 + y2 * y2) / 6
    if not area:
        return Moments(0.0, polygon[0], 0.0)
    x, y = sum_x / area, sum_y / area
    return Moments(area, (ox + x, oy + y), polar / area - x * x - y * y)


def convex_hull(points: Sequence[Point]) -> Polygon:
    """Andrew's monotone chain, anticlockwise. Points in a line give its two ends."""
    ordered = sorted(set(points))
    if len(ordered) < 3:
        return tuple(ordered)
    hull: list[Point] = []
    for side in (ordered, ordered[::-1]):
        chain: list[Point] = []
        for point in side:
            while len(chain) > 1 and _turn(chain[-2], chain[-1], point) <= 0:
                chain.pop()
            chain.append(point)
        hull += chain[:-1]
    return tuple(hull)


@functools.lru_cache(maxsize=1024)
def simple_polygon(points: Polygon) -> Polygon | None:
    """An outline anticlockwise, without idle corners. None if it meets itself or encloses nothing."""
    corners = [point for point, following in edges_of(points) if point != following]
    corners = [here for before, here, after in _corners(corners) if _turn(before, here, after)]
    edges = list(edges_of(corners))
    for index, edge in enumerate(edges):
        if any(_meet(*edge, *other) for other in edges[index + 2 : len(edges) - (index == 0)]):
            return None
    area = moments(tuple(corners)).area if len(corners) > 2 else 0
    return tuple(corners if area > 0 else corners[::-1]) if area else None


@functools.lru_cache(maxsize=1024)
def convex_pieces(points: Polygon) -> tuple[Polygon, ...]:
    """Convex polygons that cover an outline exactly. Points that make no outline give their hull.

    Hertel and Mehlhorn's method: triangulate, then drop each diagonal that leaves both its corners convex.
    """
    polygon = simple_polygon(points)
    if polygon is None or _is_convex(polygon):
        return (polygon or convex_hull(points),)
    owners = {edge: triangle for triangle in _triangles(polygon) for edge in edges_of(triangle)}
    for start, end in sorted(owners, key=lambda edge: -math.dist(*edge)):
        if (start, end) in owners and (end, start) in owners:
            merged = _starting_at(owners[start, end], end)[:-1] + _starting_at(owners[end, start], start)[:-1]
            if _is_convex(merged):
                del owners[start, end], owners[end, start]
                owners.update(dict.fromkeys(edges_of(merged), merged))
    return tuple(map(convex_hull, dict.fromkeys(owners.values())))


def separation(first: Polygon, second: Polygon) -> float:
    """The distance between two anticlockwise convex cores, or minus the least move that would part them."""
    gaps = [*_face_gaps(first, second), *_face_gaps(second, first)]
    if max(len(first), len(second)) > 2 and max(gaps) < 0:
        return max(gaps)
    if any(_meet(*edge, *other) for edge in edges_of(first) for other in edges_of(second)):
        return 0.0
    pairs = ((first, second), (second, first))
    return min(distance_to_segment(point, *edge) for a, b in pairs for point in a for edge in edges_of(b))


def distance_to_segment(point: Point, start: Point, end: Point) -> float:
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = (point[0] - start[0]) * dx + (point[1] - start[1]) * dy
    share = min(along / (dx * dx + dy * dy), 1.0) if along > 0 else 0.0
    return math.dist(point, (start[0] + share * dx, start[1] + share * dy))


def _face_gaps(polygon: Polygon, other: Polygon) -> Iterator[float]:
    for start, end in edges_of(polygon):
        if start != end:
            yield -max(_turn(start, end, point) for point in other) / math.dist(start, end)


def _triangles(polygon: Polygon) -> Iterator[Polygon]:
    """Ear clipping. Taking the ear with the shortest diagonal first avoids slivers."""
    corners = list(polygon)
    while len(corners) > 3:
        dents = [here for before, here, after in _corners(corners) if _turn(before, here, after) <= 0]
        convex = sorted(
            (corner for corner in _corners(corners) if _turn(*corner) > 0),
            key=lambda corner: math.dist(corner[0], corner[2]),
        )
        ear = next((each for each in convex if not any(_covers(each, dent) for dent in dents)), None)
        if ear is None:  # rounding has left only a sliver
            break
        yield ear
        corners.remove(ear[1])
    if moments(tuple(corners)).area > 0:
        yield tuple(corners)


def _covers(triangle: Polygon, point: Point) -> bool:
    return point not in triangle and all(_turn(*edge, point) >= 0 for edge in edges_of(triangle))


def _starting_at(polygon: Polygon, corner: Point) -> Polygon:
    index = polygon.index(corner)
    return polygon[index:] + polygon[:index]


def _is_convex(polygon: Polygon) -> bool:
    return all(_turn(*corner) >= 0 for corner in _corners(polygon))


def _meet(a: Point, b: Point, c: Point, d: Point) -> bool:
    """Whether the segments ab and cd cross or touch."""
    for axis in (0, 1):
        if max(a[axis], b[axis]) < min(c[axis], d[axis]) or max(c[axis], d[axis]) < min(a[axis], b[axis]):
            return False
    return _turn(a, b, c) * _turn(a, b, d) <= 0 and _turn(c, d, a) * _turn(c, d, b) <= 0


def _turn(a: Point, b: Point, c: Point) -> float:
    """Twice the area of the triangle abc: positive if it turns left."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def edges_of(polygon: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    return zip(polygon, [*polygon[1:], *polygon[:1]], strict=True)


def _corners(polygon: Sequence[Point]) -> Iterator[tuple[Point, Point, Point]]:
    return zip([*polygon[-1:], *polygon[:-1]], polygon, [*polygon[1:], *polygon[:1]], strict=True)
