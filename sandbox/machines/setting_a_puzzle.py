"""Making a puzzle out of a machine that works, by taking some of it away."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from math import inf
from string import digits
from typing import Any, Literal, NamedTuple, TypeAlias, cast, get_args

from sandbox.errors import InputError, in_words
from sandbox.machines.answers import cost_of, is_hardware, mass_of, unanswered
from sandbox.machines.checks import linked
from sandbox.machines.edits import with_world
from sandbox.machines.fastening import erased
from sandbox.machines.forms import defaults_of, forms_of
from sandbox.machines.joints import Joint, Pin, Weld
from sandbox.machines.machine import Machine, kind_of
from sandbox.machines.mechanism import Point
from sandbox.machines.parts import Item, NamedPoint, Part, Weight
from sandbox.machines.puzzle import ADJUSTABLE, Box, Condition, Puzzle, Stocked, Supply
from sandbox.machines.puzzle_checks import check_puzzle
from sandbox.machines.solids import whole_solid

Aim: TypeAlias = Literal["rise above", "fall below", "get right of", "get left of", "stay within"]

_PRICE = 10  # of each part
_SPARES = 2  # of each kind, beyond those of the answer
_LONGEST = 300  # s, well within what a timeline keeps


class Brief(NamedTuple):
    """What the setter of a puzzle decides."""

    subject: str
    aim: Aim
    metres: float
    seconds: float  # the time limit, or how long the subject has to stay
    special: float  # the seconds of a quick win, or the metres of a steady one
    hint: str = ""


def axis_of(aim: Aim) -> int:
    return int(aim in ("rise above", "fall below"))


def start_of(machine: Machine, part: str) -> Point:
    """Its centre of mass, which is what a goal watches."""
    return whole_solid(machine, cast(Part, machine.named[part])).body.position


def kept_without(machine: Machine, answer: Collection[str]) -> list[Item]:
    """What is given if some parts and joints are the answer. Anchors are, to show where to begin."""
    rest = erased(machine, [name for name in answer if isinstance(machine.named[name], Part | Joint)]).named
    return [
        each
        for each in machine.items
        if is_hardware(each) and (each.name in rest or getattr(each, "ground", False))
    ]


def puzzle_from(machine: Machine, answer: Collection[str], brief: Brief, room: Box) -> Machine:
    """With a puzzle whose supplies and budget are those that its answer needs."""
    given = tuple(each.name for each in kept_without(machine, answer))
    pieces = [each for each in machine.items if isinstance(each, Part | Joint) and each.name not in given]
    has_latches = any(isinstance(each, Joint) and each.release for each in pieces)
    kinds = dict.fromkeys(kind_of(each) for each in pieces if not isinstance(each, Pin | Weld))
    if not kinds or not set(kinds) <= set(get_args(Stocked)):
        raise InputError("select the parts that the player must build, such as bars, wheels and ropes")
    anchors = (
        each.at for each in machine.all(NamedPoint) if each.ground and each.name not in _held(machine, given)
    )
    puzzle = Puzzle(
        **_goals(brief, start_of(machine, brief.subject)),
        room=room,
        supplies=tuple(
            _supply(machine, [each for each in pieces if kind_of(each) == kind]) for kind in kinds
        ),
        budget=0,
        tools=("pin", "weld", *["latch"] * has_latches),
        anchors=tuple((at, at) for at in anchors)[:64],
        given=given,
        hint=brief.hint[:300],
    )
    duration = brief.seconds + (brief.aim == "stay within")
    machine = with_world(machine, puzzle=puzzle, duration=duration)
    machine = replace(machine, puzzle=replace(puzzle, budget=cost_of(machine)))
    check_puzzle(linked(machine, machine))
    unanswered(machine)  # it raises if the subject would go with the answer
    return machine


def _held(machine: Machine, given: Collection[str]) -> set[str]:
    return {name for part in machine.all(Part) if part.name in given for name in part.held}


def _goals(brief: Brief, start: Point) -> dict[str, Any]:
    subject, aim, metres, seconds, special, _ = brief
    if not (0 < seconds <= _LONGEST and 0 < special <= (metres if aim == "stay within" else seconds)):
        raise InputError(f"give a time of up to {_LONGEST} s, and a third star that is within the first")
    goal = f"Make the {in_words(subject.rstrip(digits) or subject).lower()[:30]} {aim} {metres:g} m"
    if aim == "stay within":
        return {
            "goal": f"{goal} of its start for {seconds:g} s",
            "needs": (Condition(subject, shift=(0, metres), always=True), Condition(time=(seconds, inf))),
            "special": f"Within {special:g} m",
            "special_needs": (Condition(subject, shift=(0, special), always=True),),
        }
    limits = (metres, inf) if aim in ("rise above", "get right of") else (-inf, metres)
    if limits[0] <= (place := start[axis_of(aim)]) <= limits[1]:
        raise InputError(f"it starts at {place:.3g} m, so that goal would be met at once")
    need = Condition(subject, y=limits) if axis_of(aim) else Condition(subject, x=limits)
    quick = Condition(time=(0, special))
    return {"goal": goal, "needs": (need,), "special": f"Within {special:g} s", "special_needs": (quick,)}


def _supply(machine: Machine, pieces: Sequence[Item]) -> Supply:
    """What all the pieces have in common is fixed. Whatever else the setter has changed, the player may."""
    first, kind = pieces[0], cast(type, type(pieces[0]))
    fixed: dict[str, Any] = {}
    adjust = []
    for name in forms_of(kind):
        values = {getattr(each, name) for each in pieces}
        is_mass = name == "mass" and isinstance(first, Weight)
        if values == {defaults_of(kind).get(name)} and not is_mass:
            continue
        if name in ADJUSTABLE and (is_mass or len(values) > 1 or name not in forms_of(Supply)):
            adjust.append(name)
        elif name in forms_of(Supply):
            fixed[name] = getattr(first, name)
    if isinstance(first, Weight):
        fixed |= {"heaviest": sum(mass_of(machine, each) for each in pieces), "mass": first.mass}
    part = cast(Stocked, kind_of(first))
    return Supply(part, len(pieces) + _SPARES, _PRICE, adjust=tuple(adjust), **fixed)
