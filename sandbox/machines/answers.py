"""The answer to a puzzle: what it consists of, what it costs, and the supplies that it has to keep to."""

import math
from dataclasses import replace
from typing import Any

from sandbox.errors import InputError, in_words
from sandbox.machines.edits import mentions, put, remove
from sandbox.machines.forms import defaults_of, forms_of
from sandbox.machines.geometry import convex_hull, separation, to_local
from sandbox.machines.joints import Joint, Link, Pin, Weld
from sandbox.machines.machine import Machine, kind_of
from sandbox.machines.mechanism import Point
from sandbox.machines.parts import Bar, Block, Item, NamedPoint, Outline, Part, PlacedPart, Wheel
from sandbox.machines.puzzle import Puzzle, Supply, edges
from sandbox.machines.solids import whole_solid

# The fields that drawing a part decides. They are always the player's.
_DRAWN = frozenset((
    "a", "b", "at", "ends", "holds", "size", "angle", "points", "anchor", "anchor_a", "anchor_b", "over",
    "centre", "axis", "stops", "trace", "ground", "weld",
))  # fmt: skip
_SLACK = 1e-6  # in metres or kilograms, by which a limit may be passed in rounding
_GRIP = 0.02  # m by which a joint may lie outside the part that holds it


def puzzle_of(machine: Machine) -> Puzzle:
    assert machine.puzzle, "it is not a puzzle"
    return machine.puzzle


def answer_in(machine: Machine) -> list[Item]:
    """The points, parts and joints that are not given."""
    if (given := puzzle_of(machine).given) is None:
        return []
    names = set(given)
    return [each for each in machine.items if is_hardware(each) and each.name not in names]


def pieces_in(machine: Machine) -> list[Item]:
    """The answer without its points."""
    return [each for each in answer_in(machine) if not isinstance(each, NamedPoint)]


def unanswered(machine: Machine) -> Machine:
    """The puzzle as a player first meets it, with all that is in it named as given."""
    bare = remove(machine, *(each.name for each in answer_in(machine)))
    if not bare.puzzle:
        raise InputError("what the puzzle measures rests on its answer: add what holds it to the given")
    given = tuple(each.name for each in bare.items if is_hardware(each))
    return replace(bare, puzzle=replace(bare.puzzle, given=given))


def with_answer(start: Machine, design: Machine) -> Machine:
    """An unanswered puzzle with the answer of a design, which may be for an earlier version of it."""
    answer = answer_in(design)
    names, holders = {each.name for each in answer}, []
    for part in start.all(Part):
        if isinstance(old := design.named.get(part.name), Part):
            holders.append(replace(part, holds=(*part.holds, *(name for name in old.holds if name in names))))
    machine = put(start, *answer, *holders)
    return stocked(machine, machine)


def cost_of(machine: Machine) -> float:
    """In whole coins, so that what is shown is what is judged."""
    total = 0.0
    for item in pieces_in(machine):
        if supply := puzzle_of(machine).supply_of(kind_of(item)):
            total += supply.each + supply.per_metre * length_of(machine, item)
            total += supply.per_kilogram * mass_of(machine, item)
    return round(total)


def mass_of(machine: Machine, item: Item) -> float:
    return whole_solid(machine, item).body.mass if isinstance(item, Part) else 0.0


def length_of(machine: Machine, item: Item) -> float:
    """Between its ends, or across it."""
    match item:
        case Bar(ends=(first, second)) | Link(anchor_a=first, anchor_b=second):
            return math.dist(machine.place(first), machine.place(second))
        case Wheel():
            return 2 * item.radius
        case Block():
            return max(item.size)
        case Outline():
            return float(max(max(axis) - min(axis) for axis in zip(*item.points, strict=True)))
    return 0.0


def stocked(before: Machine, after: Machine) -> Machine:
    """An edit of a design, with each part as it is supplied. Raises InputError if it breaks a rule."""
    puzzle = puzzle_of(before)
    # Deleting a bar takes its bare ends with it, and one of those may be given.
    lost = [each for each in before.all(NamedPoint) if each.name not in after.named]
    after = replace(put(after, *(each for each in lost if each.name in (puzzle.given or ()))), puzzle=puzzle)
    if not after.named.keys() >= set(puzzle.given or ()):
        raise InputError("that is part of the puzzle, and cannot be taken away")
    if extra := [each for each in after.items if not is_hardware(each) and each.name not in before.named]:
        after = remove(after, *(each.name for each in extra))
    machine = put(
        after, *(_as_supplied(puzzle, each, each.name in before.named) for each in answer_in(after))
    )
    for supply in puzzle.supplies:
        _check_supply(machine, supply)
    _check_places(machine)
    return machine


def is_hardware(item: Item) -> bool:
    return isinstance(item, NamedPoint | Part | Joint)


def _as_supplied(puzzle: Puzzle, item: Item, is_old: bool) -> Item:
    """What the player does not choose is as the supply says, or else as usual."""
    has_latches, supply = "latch" in puzzle.tools, puzzle.supply_of(kind_of(item))
    if not (supply or isinstance(item, NamedPoint) or (has_latches and isinstance(item, Pin | Weld))):
        raise InputError(f"this puzzle has no {_plural(kind_of(item))}")
    kind: type = type(item)
    free = _DRAWN | {"release" if has_latches else "", "radius" if isinstance(item, Wheel) else ""}
    adjustable, fields = supply.adjust if supply else (), dict[str, Any]()
    for name in forms_of(kind).keys() - free:
        supplied = getattr(supply, name, None)
        if supplied is not None and not (is_old and name in adjustable):
            fields[name] = supplied
        elif name in defaults_of(kind) and name not in adjustable:
            fields[name] = defaults_of(kind)[name]
    return replace(item, **fields)


def _check_supply(machine: Machine, supply: Supply) -> None:
    items = [each for each in answer_in(machine) if kind_of(each) == supply.part]
    words = _plural(supply.part)
    if len(items) > supply.most:
        raise InputError(f"there are no more {words}: this puzzle has {supply.most}")
    if any(length_of(machine, each) > supply.longest + _SLACK for each in items):
        raise InputError(f"the {words} here are at most {supply.longest:g} m long")
    if sum(mass_of(machine, each) for each in items) > supply.heaviest + _SLACK:
        raise InputError(f"this puzzle has only {supply.heaviest:g} kg of {words}")


def _check_places(machine: Machine) -> None:
    puzzle, answer = puzzle_of(machine), answer_in(machine)
    left, bottom, right, top = edges(puzzle.room)
    for x, y in (place for item in answer for place in _places(machine, item)):
        if not (left - _SLACK <= x <= right + _SLACK and bottom - _SLACK <= y <= top + _SLACK):
            raise InputError("that is outside the dotted frame, where there is no room to build")
    own, touched = {each.name for each in answer}, set[str]().union(*map(mentions, answer))
    for part in machine.all(Part):
        if part.name in puzzle.sealed and not (own | touched).isdisjoint((part.name, *part.held)):
            raise InputError(f"nothing can be fastened to the {in_words(part.name).lower()}")
        for name in part.holds:
            if (name in own or part.name in own) and not _lies_on(machine, part, machine.place(name)):
                raise InputError("a joint has to stay on the part that holds it")


def _places(machine: Machine, item: Item) -> tuple[Point, ...]:
    match item:
        case Block(size=(width, height)):
            x, y = machine.place(item.at)
            cos, sin = abs(math.cos(item.angle)), abs(math.sin(item.angle))
            across, up = (cos * width + sin * height) / 2, (sin * width + cos * height) / 2
            return (x - across, y - up), (x + across, y + up)
        case NamedPoint() | PlacedPart():
            return (machine.place(item.at),)
        case Outline():
            return item.points
    return ()


def _lies_on(machine: Machine, part: Part, at: Point) -> bool:
    solid = whole_solid(machine, part)
    local = to_local(at, solid.body.position, solid.body.angle)
    return separation((local,), convex_hull(solid.outline)) <= solid.radius + _GRIP


def _plural(kind: str) -> str:
    return "winches" if kind == "wound_rope" else f"{in_words(kind).lower()}s"
