"""The one way into the compiled engine. Its tasks share most of their code, so they are compiled together."""

from enum import IntEnum

from sandbox.engines.rigid.partition import find_islands, may_collide
from sandbox.engines.rigid.settling import settle
from sandbox.engines.rigid.shapes import separation
from sandbox.engines.rigid.tick import locate_bodies, run
from sandbox.engines.rigid.transfer import load_island
from sandbox.engines.rigid.world import World
from sandbox.kernel.memory import Array

_STUCK = 1e-4  # m: shapes that settling leaves deeper in each other cannot be parted


class Task(IntEnum):
    RUN = 0
    SETTLE = 1
    LIST_OVERLAPS = 2
    LIST_CONTACTS = 3


def perform(task: Task, world: World, table: Array[Array[float]]) -> int:
    """Do a task on the island's state. All but settling fill rows of the table, and say how many."""
    match task:
        case Task.RUN:
            return run(world, table)
        case Task.SETTLE:
            return settle(world)
        case Task.LIST_OVERLAPS:
            return _list_overlaps(world, table)
        case _:
            return _list_contacts(world, table)


def _list_overlaps(world: World, table: Array[Array[float]]) -> int:
    """The numbers of two shapes that collide and are deep in each other, just after settling."""
    model, count = world.model, 0
    for second, b in enumerate(model.shapes):
        for first, a in enumerate(model.shapes[:second]):
            box, other = world.boxes[first], world.boxes[second]
            if box.low.x > other.high.x or other.low.x > box.high.x or not may_collide(world, first, second):
                continue
            apart = separation(model, a, world.sites[a.body].frame, b, world.sites[b.body].frame)
            if apart < -_STUCK and count < len(table):
                table[count][0], table[count][1] = first, second
                count += 1
    return count


def _list_contacts(world: World, table: Array[Array[float]]) -> int:
    """The bodies a and b, the point and the force on b, of each contact whose force is remembered."""
    island, count = world.island, 0
    locate_bodies(world)
    for site in world.sites[1:]:
        site.is_asleep = False
    find_islands(world)
    for root in range(1, len(world.sites)):
        if world.sites[root].parent == root:
            load_island(world, root)
            for number in range(island.joint_row_count, island.row_count, 2):
                row, friction = island.all_rows[number], island.all_rows[number + 1]
                if row.force > 0.0:
                    a, b = island.all_bodies[row.form.a].number, island.all_bodies[row.form.b].number
                    force = row.reaction * row.force + friction.reaction * friction.force
                    for column, value in enumerate(
                        (float(a), float(b), row.point.x, row.point.y, force.x, force.y)
                    ):
                        table[count][column] = value
                    count += 1
    return count
