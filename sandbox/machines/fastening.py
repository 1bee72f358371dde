"""Edits that fasten parts together at named points, and take them apart again."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any, TypeVar

from sandbox.machines.edits import extract, mentions, put, remove
from sandbox.machines.forms import Leaf, Record, Reference, changed
from sandbox.machines.joints import Anchored, Joint, Link, Turning
from sandbox.machines.machine import Machine
from sandbox.machines.mechanism import Point
from sandbox.machines.parts import Bar, Item, NamedPoint, Part

Mentioning = TypeVar("Mentioning", bound=Item)


def point_named(machine: Machine, name: str) -> NamedPoint:
    point = machine.named[name]
    assert isinstance(point, NamedPoint)
    return point


def with_point(machine: Machine, at: Point, *, ground: bool = False) -> tuple[Machine, str]:
    """With one more named point, and its name."""
    name = machine.fresh_name("p")
    return put(machine, NamedPoint(name, at, ground)), name


def attached(machine: Machine, point: str, *parts: str) -> Machine:
    """With some more parts holding a point."""
    holders = (machine.named[name] for name in parts)
    news = [
        replace(part, holds=(*part.holds, point))
        for part in holders
        if isinstance(part, Part) and point not in part.held
    ]
    return put(machine, *news)


def merged(machine: Machine, point: str, into: str) -> Machine:
    """With two points made one. A bar or a link that ran from the one to the other is gone."""
    both = {point, into}
    spans = [bar.name for bar in machine.all(Bar) if set(bar.ends) == both]
    spans += [link.name for link in machine.all(Link) if {link.anchor_a, link.anchor_b} == both]
    machine = remove(machine, *spans)
    lost, kept = point_named(machine, point), point_named(machine, into)
    flags: dict[str, Any] = {
        name: getattr(lost, name) or getattr(kept, name) for name in ("ground", "weld", "trace")
    }
    items = [_repointed(item, point, into) for item in machine.items if point in mentions(item)]
    machine = put(machine, replace(kept, **flags), *items)
    return remove(replace(machine, follow=into) if machine.follow == point else machine, point)


def pulled_out(machine: Machine, name: str, point: str) -> tuple[Machine, str]:
    """With a part or a link on a point of its own, at the same place, and the name of that point."""
    between = [
        joint.name
        for joint in machine.all(Joint)
        if isinstance(joint, Anchored | Turning) and {name, point} <= mentions(joint)
    ]
    machine, own = with_point(remove(machine, *between), machine.place(point))
    return put(machine, _repointed(machine.named[name], point, own)), own


def erased(machine: Machine, names: Collection[str]) -> Machine:
    """Without some items, or the points that only they had a use for."""
    rest = remove(machine, *names)
    return remove(rest, *((_used(machine) - _used(rest)) & rest.named.keys()))


def excerpt(machine: Machine, names: Collection[str]) -> Machine:
    """What Copy and Duplicate take: a selection, or with none the whole machine."""
    return extract(machine, names) if names else machine


def _used(machine: Machine) -> set[str]:
    """The points that a part holds or a link is tied to."""
    held = (part.held for part in machine.all(Part))
    return set().union(*held, *(mentions(link, "point") for link in machine.all(Link)))


def _repointed(item: Mentioning, old: str, new: str) -> Mentioning:
    def change(address: str, form: Leaf, value: Any) -> Any:
        return new if isinstance(form, Reference) and value == old else value

    result: Mentioning = changed(Record(type(item)), item, item.name, change)
    if isinstance(result, Part):
        carried = (name for name in dict.fromkeys(result.holds) if name not in result.placing)
        return replace(result, holds=tuple(carried))
    return result
