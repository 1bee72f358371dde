"""What makes a machine valid. One that is valid always runs, however floppy or redundant it is."""

import math
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from sandbox.core.state import CONTROLS, ENERGIES
from sandbox.errors import InputError, distinct_name, find_name, plain_name
from sandbox.machines import joints
from sandbox.machines.forms import FieldError, Leaf, Number, Record, Reference, changed, check_number, leaves
from sandbox.machines.formulas import CONSTANTS
from sandbox.machines.geometry import simple_polygon
from sandbox.machines.machine import Machine
from sandbox.machines.mechanism import GROUND
from sandbox.machines.parts import Bar, Item, NamedPoint, Outline, Part, Terrain, Wheel
from sandbox.machines.settings import DesignVariable, Result, World

MAX_NAME = 60  # characters
LIMITS: dict[type[Item], tuple[str, int]] = {
    Part: ("bodies", 1000),
    joints.Joint: ("joints", 3000),
    NamedPoint: ("points", 2000),
    Terrain: ("pieces of terrain", 500),
    DesignVariable: ("parameters", 200),
    Result: ("results", 50),
}

# A part's coordinates are NAME_x and so on, and the game has its own hand_x, push_x, grip.x and wind_x.
_TAKEN = {GROUND, "hand", "push", "grip", "wind", "gravity", "shaking"}
_TAKEN_BY_NUMBERS = {"t", *CONSTANTS, *CONTROLS, *ENERGIES, *(leaf[0] for leaf in leaves(World(), ""))}
_REFERRED: dict[str, tuple[str, tuple[type[Item], ...]]] = {
    "point": ("point", (NamedPoint,)),
    "part": ("part", (Part,)),
    "body": ("body", (Part,)),
    "marker": ("part or point", (Part, NamedPoint)),
    "item": ("part, point or joint", (Part, NamedPoint, joints.Joint)),
}

Checked = TypeVar("Checked", bound=Item | Machine)


def check_counts(kinds: Iterable[tuple[type[Item], int]]) -> None:
    """Refuse a machine that is past a limit, given how many items of each kind it has."""
    counts = list(kinds)
    for limited, (words, most) in LIMITS.items():
        if (count := sum(count for kind, count in counts if issubclass(kind, limited))) > most:
            raise InputError(f"the machine has {count} {words}: the limit is {most}")


def check_names(items: Iterable[Item]) -> None:
    """Names must differ as a file's keys must: by more than letter case, unless they are single letters."""
    seen = set()
    for item in items:
        name = item.name
        if not (name.isprintable() and name == name.strip() and 0 < len(name) <= MAX_NAME) or ":" in name:
            raise FieldError(
                name, f"{name[:80]!r} cannot be a name: use 1 to {MAX_NAME} letters, and no colon"
            )
        if plain_name(name) in _TAKEN or (isinstance(item, DesignVariable) and name in _TAKEN_BY_NUMBERS):
            raise FieldError(name, f"the name {name} has a meaning already: choose another")
        if distinct_name(name) in seen:
            raise FieldError(name, f"two items are called {name}: give each a name of its own")
        seen.add(distinct_name(name))


def linked(machine: Machine, record: Checked) -> Checked:
    """An item or the world, with its numbers in range and the names that it mentions spelt as declared."""

    def check(address: str, form: Leaf, value: Any) -> Any:
        if isinstance(form, Number) and value is not None:
            check_number(address, form, value)
        elif isinstance(form, Reference) and value is not None:
            return _declared(machine, form, value, address)
        return value

    result: Checked = changed(
        Record(type(record)), record, record.name if isinstance(record, Item) else "", check
    )
    return result


def check_item(machine: Machine, item: Item) -> None:
    """Refuse fields that are sound alone, but make no sense together."""
    for field, cause in _faults(machine, item):
        raise FieldError(f"{item.name}.{field}", f"{item.name}: {cause}")


def _declared(machine: Machine, form: Reference, name: str, address: str) -> str:
    words, kinds = _REFERRED[form.kind]
    if isinstance(machine.named.get(name), kinds):
        return name
    known = [item.name for item in machine.items if isinstance(item, kinds)]
    try:
        found = find_name(words, name, [GROUND, *known] if form.kind == "body" else known)
    except InputError as error:
        raise FieldError(address, f"{address}: {str(error)[:300]}") from None
    return name if found == name else found


def _faults(machine: Machine, item: Item) -> Iterator[tuple[str, str]]:
    match item:
        case Bar(ends=(first, second)) if first == second:
            yield "ends", "its ends must be two different points"
        case Wheel() if item.bore >= item.radius:
            yield "bore", "its bore must be less than its radius"
        case Outline() if simple_polygon(item.points) is None:
            yield "points", "its outline must enclose an area, and not cross itself"
        case DesignVariable() if not item.name.isidentifier():
            yield "name", "a parameter's name must suit a formula: use letters, digits and _"
        case DesignVariable(range=(low, high)) if low >= high:
            yield "range", "its range must go from low to high"
        case Result():
            yield from _result_faults(machine, item)
        case joints.Joint():
            yield from _joint_faults(machine, item)


def _result_faults(machine: Machine, result: Result) -> Iterator[tuple[str, str]]:
    subject = machine.named.get(result.of or "")
    if result.measure == "peak_load":
        if isinstance(subject, Part) and not isinstance(subject, Bar):
            yield "of", "a peak load is that of a joint, a point or a bar"
    elif result.measure in ("release_speed", "release_time"):
        if not (isinstance(subject, joints.Joint) and subject.release):
            yield "of", f'{result.measure} needs of = "NAME", the name of a joint that has a release'
    elif result.measure == "range" and not isinstance(subject, Part):
        yield "of", 'range needs of = "NAME", the name of the part that is thrown'
    elif not isinstance(subject, Part | NamedPoint):
        yield "of", f'{result.measure} needs of = "NAME", the name of a part or a point'


def _joint_faults(machine: Machine, joint: joints.Joint) -> Iterator[tuple[str, str]]:
    if joint.a is not None and joint.a == joint.b:
        yield "b", f"it joins {joint.a} to itself: a and b must differ"
    if joint.b is None and not any(
        isinstance(getattr(joint, field, None), str) for field in ("anchor", "anchor_a", "anchor_b", "at")
    ):
        yield "b", "it needs b, the body that it joins to a"
    if isinstance(joint, joints.Pin | joints.Slot) and not joint.stops[0] <= 0 <= joint.stops[1]:
        yield "stops", "its stops count from the start, so the first cannot be above 0, nor the second below"
    if isinstance(joint, joints.Actuator) and joint.stops[0] > joint.stops[1]:
        yield "stops", "its stops must go from low to high"
    if isinstance(joint, joints.Slot) and math.hypot(*joint.axis) < 1e-100:
        yield "axis", "its axis needs a direction, such as [1, 0]"
    if isinstance(joint, joints.Gear) and joint.ratio is None:
        ends = (machine.named.get(name or GROUND) for name in (joint.a, joint.b))
        if not all(isinstance(end, Wheel) for end in ends):
            yield "ratio", "it needs a ratio, unless a and b are both wheels"
    for pulley in joint.over if isinstance(joint, joints.Rope) else ():
        if pulley.centre is None and pulley.on is None:
            yield "over", "each pulley needs a wheel to be on, or a centre"
        if pulley.centre is None and pulley.on == GROUND:
            yield "over", "a pulley on the ground needs a centre"
    release = joint.release
    if release and {release.key, release.time, release.load, release.angle, release.heading} == {None}:
        yield "release", "its release needs a key, a time, a load, an angle or a heading"
