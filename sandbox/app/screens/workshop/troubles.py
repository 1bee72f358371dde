"""Finding the likely slips in a design, which are ringed while it is built."""

from collections.abc import Mapping

import numpy as np

from sandbox.app.screens.workshop.footprints import Footprints
from sandbox.machines.edits import mentions
from sandbox.machines.geometry import distance_to_segment
from sandbox.machines.joints import Joint
from sandbox.machines.mechanism import Point
from sandbox.machines.parts import Bar, NamedPoint

_NEAR_MISS = 11  # pixels
_MOST_RINGED = 400  # points, beyond which comparing each with each would be slow


def troubles(footprints: Footprints, scale: float) -> list[tuple[Point, str]]:
    """Ends that nearly meet something, and joints that do nothing, each with what to say of it."""
    resolved = footprints.resolved
    machine, holders, reach = resolved.machine, resolved.holders, _NEAR_MISS / scale
    found = [
        (footprint.points[0], f"{name} does nothing: {reason}")
        for name, reason in resolved.idle.items()
        if (footprint := footprints.of(name))
    ]
    points = machine.all(NamedPoint)
    if not 0 < len(points) <= _MOST_RINGED:
        return found
    tied = [mentions(joint, "point") for joint in machine.all(Joint)]
    places = np.array([complex(*point.at) for point in points])
    for index, point in enumerate(points):
        own = set(holders[point.name])
        if len(own) + sum(point.name in each for each in tied) != 1:
            continue  # only a loose end can have been meant to meet something
        near = [points[other] for other in np.flatnonzero(abs(places - places[index]) < reach)]
        misses_a_point = any(own.isdisjoint(holders[other.name]) for other in near if other is not point)
        strangers = (bar for bar in machine.all(Bar) if own.isdisjoint(_neighbours(bar, holders)))
        gaps = (distance_to_segment(point.at, *map(machine.place, bar.ends)) for bar in strangers)
        if misses_a_point or any(gap < reach / 2 for gap in gaps):
            found.append((point.at, "Not joined. With Select, drag this end to what it should meet"))
    return found


def _neighbours(bar: Bar, holders: Mapping[str, list[str]]) -> set[str]:
    """The bar itself, and all that shares a point with it."""
    return {name for point in bar.held for name in holders[point]}
