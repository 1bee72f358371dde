"""The ways in which a chosen item can be varied in search of a better design, as a builder would vary it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from sandbox.errors import InputError
from sandbox.machines import joints
from sandbox.machines.arranging import reshaped, tidy
from sandbox.machines.derived import number_in
from sandbox.machines.geometry import distance_to_segment, to_world
from sandbox.machines.machine import Machine
from sandbox.machines.numbers import with_numbers
from sandbox.machines.parts import Bar, Item, NamedPoint, Part, Weight, Wheel
from sandbox.machines.resolve import Resolved
from sandbox.machines.settings import DesignVariable
from sandbox.machines.solids import whole_solid

_MOST_FACTOR = 16  # by which a figure may grow or shrink, at full freedom
_MOST_TURN = math.pi / 2
_TOUCHING = 1e-6  # m
_FIGURES: dict[type, tuple[str, ...]] = {
    joints.Spring: ("stiffness",),
    joints.Damper: ("damping",),
    joints.TorsionSpring: ("stiffness", "rest_angle"),
    joints.Motor: ("speed",),
    joints.Actuator: ("speed",),
}


class Knob(NamedTuple):
    """One thing to vary. A number from -1 to 1 turns it, or two for a place, and 0 changes nothing."""

    kind: Literal["place", "level", "slide", "factor", "turn", "range"]
    address: str  # of a number, or the name of a point
    value: float = 0.0  # of that number
    bar: str = ""  # that a point slides along

    @property
    def size(self) -> int:
        return 2 if self.kind == "place" else 1


def knobs_of(resolved: Resolved, names: Iterable[str]) -> list[Knob]:
    """A weight gives its mass and its place, and other parts their mass."""
    knobs = (knob for name in names for knob in _knobs(resolved, resolved.machine.named[name]))
    return list(dict.fromkeys(knobs))


def turned(machine: Machine, knobs: Sequence[Knob], turns: Sequence[float], freedom: float) -> Machine:
    """With each knob turned, to round figures. At a `freedom` of 1, a point may move half the machine's size.

    It raises InputError for a design that is impossible, such as one that has sunk into the floor.
    """
    places = [point.at for point in machine.all(NamedPoint)] or [(0.0, 0.0)]
    reach = max(max(max(axis) - min(axis) for axis in zip(*places, strict=True)), 0.1) / 2
    decimals = 3 - math.floor(math.log10(reach))
    shares = (freedom * turn for turn in turns)
    result = machine
    numbers = {}
    slides = []
    for knob in knobs:
        share = next(shares)
        if knob.kind in ("place", "level"):
            rise = next(shares) if knob.kind == "place" else 0
            step = complex(round(reach * share, decimals), round(reach * rise, decimals))
            result = reshaped(result, {knob.address: tidy(complex(*result.place(knob.address)) + step)})
        elif knob.kind == "slide":
            slides.append((knob, round(share / 2, 3)))
        elif share:
            numbers[knob.address] = _number(machine, knob, share)
    for knob, share in slides:  # once its bar has come to rest
        bar = result.named[knob.bar]
        assert isinstance(bar, Bar)
        start, end, at = (complex(*result.place(name)) for name in (*bar.ends, knob.address))
        along = min(max(((at - start) / (end - start)).real + share, 0.02), 0.98)
        result = reshaped(result, {knob.address: tidy(start + along * (end - start))} if share else {})
    return _above_the_floor(with_numbers(result, numbers), machine)


def _knobs(resolved: Resolved, item: Item) -> Iterator[Knob]:
    machine, fields = resolved.machine, _FIGURES.get(type(item), ())
    if isinstance(item, DesignVariable) and item.range:
        yield Knob("range", item.name, item.value)
    if isinstance(item, Part) and not item.fixed:
        fields = ("mass",)
    if isinstance(item, joints.Joint) and item.release:
        given = (
            way for way in ("heading", "angle", "time", "load") if getattr(item.release, way) is not None
        )
        fields += tuple(f"release.{way}" for way in given)
    for address in (f"{item.name}.{field}" for field in fields):
        value = number_in(resolved, address)
        is_angle = machine.numbers[address].form.unit == "rad"
        if math.isfinite(value) and (value or is_angle):
            yield Knob("turn" if is_angle else "factor", address, value)
    if isinstance(item, Weight | Wheel) and isinstance(item.at, str):
        yield from _knobs(resolved, machine.named[item.at])
    if isinstance(item, NamedPoint):
        rails = (bar for bar in machine.all(Bar) if item.name in bar.holds)
        on = (bar for bar in rails if distance_to_segment(item.at, *map(machine.place, bar.ends)) < bar.width)
        if rail := next(on, None):
            yield Knob("slide", item.name, bar=rail.name)
        else:
            yield Knob("level" if item.at[1] == machine.floor else "place", item.name)


def _number(machine: Machine, knob: Knob, share: float) -> float:
    if knob.kind == "turn":
        return math.radians(round(math.degrees(knob.value + share * _MOST_TURN), 1))
    if knob.kind == "factor":
        return float(f"{knob.value * _MOST_FACTOR**share:.3g}")
    variable = machine.named[knob.address]
    assert isinstance(variable, DesignVariable) and variable.range
    low, high = variable.range
    return min(max(float(f"{knob.value + share * (high - low):.4g}"), low), high)


def _above_the_floor(design: Machine, first: Machine) -> Machine:
    """A part that starts in the floor would be pushed out of it, which is work for nothing."""
    if design.floor is None:
        return design
    for part in design.all(Part):
        before = first.named[part.name]
        assert isinstance(before, Part)
        if _lowest(design, part) < min(design.floor, _lowest(first, before)) - _TOUCHING:
            raise InputError(f"{part.name} would start in the floor")
    return design


def _lowest(machine: Machine, part: Part) -> float:
    solid = whole_solid(machine, part)
    corners = (to_world(each, solid.body.position, solid.body.angle) for each in solid.outline)
    return min(y for _, y in corners) - solid.radius
