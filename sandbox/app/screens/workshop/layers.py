"""Splitting a large machine, during a gesture, into the few items that change and the still rest.

Resolving and drawing the whole of it again would take longer than a frame.
"""

from dataclasses import replace

from sandbox.machines.edits import mentions, remove
from sandbox.machines.joints import Joint
from sandbox.machines.machine import Machine
from sandbox.machines.parts import Item, NamedPoint, Part, Terrain


def moving_in(design: Machine, proposed: Machine, moved: frozenset[str]) -> frozenset[str]:
    """What has `moved` or now looks different, and all that its joints cannot be drawn without."""
    old, new = design.named, proposed.named
    moving = {name for name in old.keys() | new.keys() if _differ(old.get(name), new.get(name))} | moved
    parts = proposed.all(Part)
    moving |= {part.name for part in parts if not moving.isdisjoint(part.placing)}
    waiting = {joint.name: mentions(joint) for joint in proposed.all(Joint)}
    while touched := [name for name, needs in waiting.items() if name in moving or needs & moving]:
        needed = set(touched).union(*map(waiting.pop, touched))
        moving |= needed | {part.name for part in parts if not needed.isdisjoint(part.held)}
    return frozenset(moving)


def still_part(design: Machine, moving: frozenset[str]) -> Machine:
    """It keeps all the points, as parts that stand still may hold them too."""
    gone = (it.name for it in design.items if it.name in moving and isinstance(it, Part | Joint | Terrain))
    return remove(design, *gone)


def moving_part(proposed: Machine, moving: frozenset[str]) -> Machine:
    held = {name for part in proposed.all(Part) if part.name in moving for name in part.held}
    items = tuple(
        item
        for item in proposed.items
        if isinstance(item, NamedPoint | Part | Joint | Terrain)
        and (item.name in moving or item.name in held)
    )
    return replace(proposed, items=items, formulas={}, follow=None)


def _differ(old: Item | None, new: Item | None) -> bool:
    """A part looks the same whatever it holds, so brushing past one does not set it moving."""
    if old is not new and isinstance(old, Part) and isinstance(new, Part):
        return replace(old, holds=()) != replace(new, holds=())
    return old is not new and old != new
