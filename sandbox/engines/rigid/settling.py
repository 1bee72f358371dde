"""Making a state sound, with time stopped: closing its joints, and easing overlaps apart."""

from math import inf

from sandbox.engines.rigid.island import Island
from sandbox.engines.rigid.measures import count_windings, measure_rows
from sandbox.engines.rigid.model import NONE, Law
from sandbox.engines.rigid.partition import find_islands
from sandbox.engines.rigid.projection import project_poses, project_velocities
from sandbox.engines.rigid.sleep import sleep_if_balanced
from sandbox.engines.rigid.smooth import find_loads
from sandbox.engines.rigid.tick import add_up_energy, locate_bodies
from sandbox.engines.rigid.transfer import load_island, store_island
from sandbox.engines.rigid.world import World

_ROUNDS = 100  # of finding contacts and projecting. Each can move a body by a few decimetres.
_SETTLED = 1e-9  # m or rad: a round that moves nothing farther is the last
_SLOP = 1e-10  # m
_OPEN = 1e-7  # m or rad: a joint that is left wider cannot be closed


def settle(world: World) -> int:
    """Settle the island's state, as if it were new. Give a joint that cannot be closed, or NONE."""
    island, state = world.island, world.island.state
    island.log.count = 0
    for pace in state.paces:
        pace.quiet_ticks = 0.0
    for _ in range(_ROUNDS):
        if _ease(world) < _SETTLED:
            break
    locate_bodies(world)
    find_islands(world)
    unclosed = NONE
    for root in range(1, len(world.sites)):
        if world.sites[root].parent == root:
            load_island(world, root)
            project_poses(island, inf)
            count_windings(island)
            unclosed = max(unclosed, _open_joint(island))
            project_velocities(island)
            measure_rows(island)
            if find_loads(island):
                sleep_if_balanced(island)
            store_island(island)
    add_up_energy(world.model, state)
    return unclosed


def _ease(world: World) -> float:
    """Project each island once, and give the farthest that anything has moved."""
    island, moved = world.island, 0.0
    locate_bodies(world)
    find_islands(world, is_easing=True)
    for root in range(1, len(world.sites)):
        if world.sites[root].parent == root:
            load_island(world, root)
            project_poses(island, _SLOP)
            count_windings(island)
            for body in island.bodies:
                motion = island.state.motions[body.number]
                moved, motion.pose = max(moved, (body.pose - motion.pose).largest), body.pose
    return moved


def _open_joint(island: Island) -> int:
    joint, widest = NONE, _OPEN
    for row in island.joint_rows:
        opening = abs(row.gap) if row.law is Law.EQUALITY else -row.gap if row.law is Law.UNILATERAL else 0.0
        if not opening <= widest:
            joint, widest = island.all_members[row.member].joint, opening
    return joint
