"""A second opinion on every located impact: pymunk finds the contact again, and solves it on its own."""

import math
import threading
from collections.abc import Sequence
from typing import cast

from sandbox import Event, Values

from .coulomb import is_lawful
from .twin import Build, Twin

AGREEMENT = 1e-6  # a larger error is a disagreement

_SKIN = 1e-9  # m: tips this near a wall strike it together
_INSTANT = 1e-15  # s: a step in which nothing moves
_FARTHEST = 1e5  # m: further from the origin, a position's rounding is no longer small beside the skin
_PASSES = (100, 5000)  # pymunk cannot stop when it has converged, so the long solve is kept for a doubt

_kept = threading.local()  # a pymunk space must not be shared between threads


def check_impact(event: Event, values: Values) -> None:
    """Add pymunk's velocities and the error to an impact, or None if it is not checked, and keep count."""
    data = event.data
    positions, before, after = (
        cast(list[float], data[key]) for key in ("coordinates", "velocities_before", "velocities_after")
    )
    values["impacts"] += 1
    data["number"] = round(values["impacts"])
    data["pymunk_velocities"] = data["crosscheck_error"] = None
    if not data["located"] or math.hypot(*positions[:2]) > _FARTHEST:
        return
    build, surface = Build.of(values), (cast(float, data["restitution"]), values["friction"])
    for passes in _PASSES:
        twin = _twin(build, is_reusable=data["contacts"] == 1)
        twin.coat(*surface)
        theirs = _solve(twin, positions, before, passes)
        error = _error(before, after, theirs)
        if error < AGREEMENT / 10:
            break
    data["pymunk_velocities"] = theirs
    if (
        error > AGREEMENT
        and len(touches := twin.touches()) > 1
        and is_lawful(build, touches, before, after, *surface)
    ):
        return  # the laws allow both answers, so the comparison proves nothing
    data["crosscheck_error"] = error
    values["impacts_checked"] += 1
    values["disagreements"] += error > AGREEMENT
    values["crosscheck_max_error"] = max(values["crosscheck_max_error"], error)


def _twin(build: Build, *, is_reusable: bool) -> Twin:
    """A used space orders several contacts by its history, which would change the last bits of a run."""
    if not is_reusable or not hasattr(_kept, "twin") or _kept.twin.build != build:
        _kept.twin = Twin(build, _SKIN)
        _kept.twin.space.collision_persistence = 1
    return cast(Twin, _kept.twin)


def _solve(twin: Twin, positions: Sequence[float], velocities: Sequence[float], passes: int) -> list[float]:
    box_x, box_y, box_angle, jack_x, jack_y, jack_angle = positions
    # A step with the jack taken out makes pymunk forget the last contact, which it would start from.
    twin.put([0, 0, 0, 10 * twin.build.box_side, 0, 0], velocities)
    twin.space.step(_INSTANT)
    twin.put([0, 0, box_angle, jack_x - box_x, jack_y - box_y, jack_angle], velocities)
    twin.space.iterations = passes
    twin.space.step(_INSTANT)
    return twin.velocities


def _error(before: Sequence[float], ours: Sequence[float], theirs: Sequence[float]) -> float:
    """The largest difference in a velocity; as a share of the largest jump, if that exceeds 1 (SI)."""
    jump = max(abs(new - old) for new, old in zip(ours, before, strict=True))
    return max(abs(one - other) for one, other in zip(ours, theirs, strict=True)) / max(jump, 1.0)
