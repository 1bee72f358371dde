"""Getting a time step over a seam.

A contact keeps its corner outside a plane, which is found where the step begins. A block that slides towards
the seam between two level slabs is nearest to the side of the next one, and would run into that plane. But
any plane that touches a convex shape will do. If the whole of the step's path is outside the one that is
found where the step would end, which is the top of the slab, then that is taken instead.
"""

from sandbox.engines.rigid.island import SLOW, Island
from sandbox.engines.rigid.measures import measure_rows
from sandbox.engines.rigid.model import Measure


def look_ahead(island: Island, step: float, slop: float) -> None:
    """Measure at the end of the step each contact that would close within `slop`, and need not."""
    for row in island.rows:
        closes = row.rate * step < min(slop - row.gap, -slop)
        row.is_ahead, row.is_closed = False, closes and row.is_live and row.form.measure is Measure.NORMAL
    if not any(row.is_closed for row in island.rows):
        return
    for body in island.bodies:
        body.pose += body.velocity * step
    measure_rows(island, only_closed=True)
    for row in island.rows:
        behind = row.gap - row.rate * step
        if row.is_closed and row.is_live and min(row.gap, behind) >= -slop:
            row.is_ahead, row.is_closed, row.start_gap = True, False, behind
    for body in island.bodies:
        body.pose = body.start_pose
    measure_rows(island, only_closed=True)


def release_passed(island: Island, slop: float) -> None:
    """Let go of each resting contact that has slid off an edge. Its impulse stays as it was given.

    It now points another way, so that to hold it closed or to take the impulse back would drag on the body.
    """
    for number in range(island.joint_row_count, island.row_count, 2):
        row = island.all_rows[number]
        if (row.gap > slop or row.rate > 2.0 * SLOW) and row.approach > -SLOW:
            row.given, island.all_rows[number + 1].given = 0.0, 0.0
