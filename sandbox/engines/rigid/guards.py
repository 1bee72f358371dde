"""Guards: what the accurate integrator watches, so that a step ends at an event and does not pass it.

An open gap closes, a slip comes to rest, or a trigger falls due. Each guard is positive until then.
"""

from math import inf

from sandbox.engines.rigid.island import STILL, TOUCHING, Guard, Island, Row, Watched
from sandbox.engines.rigid.model import NONE, Law
from sandbox.engines.rigid.solver import along_solution
from sandbox.engines.rigid.triggers import DUE, margin
from sandbox.kernel.scalar import sqrt


def set_guards(island: Island) -> None:
    island.guard_count = 0
    for number, row in enumerate(island.rows):
        if row.law is Law.UNILATERAL and not row.is_closed:
            _add(island, Guard(Watched.GAP, number, max(row.gap, 0.0)))
        elif row.sliding != 0.0:
            _add(island, Guard(Watched.SLIP, number, abs(row.slip)))
    for number, trigger in enumerate(island.triggers):
        _add(island, Guard(Watched.TRIGGER, number, trigger.start))


def guard_value(island: Island, guard: Guard, time: float) -> float:
    if guard.watched is Watched.TRIGGER:
        return margin(island, island.all_triggers[guard.number], time)
    row = island.all_rows[guard.number]
    if guard.watched is Watched.SLIP:
        return row.sliding * row.slip
    return row.gap - min(row.start_gap, 0.0) if row.is_live else inf


def tolerance_of(guard: Guard) -> float:
    """Half of what counts as zero, so that the projection after the step cannot undo the event."""
    return 0.5 * (
        TOUCHING if guard.watched is Watched.GAP else STILL if guard.watched is Watched.SLIP else DUE
    )


def first_crossed(island: Island, time: float) -> int:
    """The guard that seems to have been the first to pass zero in the step that ends now, or NONE."""
    first, earliest = NONE, inf
    for number, guard in enumerate(island.all_guards[: island.guard_count]):
        value = guard_value(island, guard, time)
        if value < -tolerance_of(guard):
            share = guard.start / (guard.start - value) if guard.start < inf else 1.0
            if share < earliest:
                first, earliest = number, share
    return first


def time_to_event(island: Island) -> float:
    """When a gap or a slip will first reach zero, on its parabola. No shot can then jump a thin wall."""
    soonest = inf
    for row in island.rows:
        if row.law is Law.UNILATERAL and row.is_live and not row.is_closed:
            soonest = min(soonest, _time_to_close(row, along_solution(island, row) + row.bias))
        elif row.sliding != 0.0:
            slowing = -row.sliding * (along_solution(island, row) + row.bias)
            if slowing > 0.0:
                soonest = min(soonest, abs(row.slip) / slowing)
    return soonest


def _time_to_close(row: Row, acceleration: float) -> float:
    gap, rate = max(row.gap, 0.0), row.rate
    if row.is_on_corner:
        # A path that clears this corner may hit the face behind it. The tangent plane covers both.
        acceleration = min(acceleration, 0.0)
    square = rate * rate - 2.0 * acceleration * gap
    if rate < 0.0 and square > 0.0:
        return 2.0 * gap / (sqrt(square) - rate)
    return (rate + sqrt(square)) / -acceleration if acceleration < 0.0 else inf


def _add(island: Island, guard: Guard) -> None:
    island.all_guards[island.guard_count] = guard
    island.guard_count += 1
