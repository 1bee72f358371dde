"""A puzzle as data: the `[puzzle]` table of a machine's file.

The file holds a machine that works. What `given` does not name is its answer, which the player has to supply.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from typing import Annotated, ClassVar, Literal, TypeAlias

from sandbox.machines.forms import Choice, Many, Number, Pair, Record, Reference, Text, Whole, forms_of
from sandbox.machines.materials import MaterialName
from sandbox.machines.measures import Force, Mass, Size, Spin, Time, Torque, Words
from sandbox.machines.mechanism import Point
from sandbox.machines.parts import Collides

Box: TypeAlias = tuple[Point, Point]  # two opposite corners
Limits: TypeAlias = tuple[float, float]
Money: TypeAlias = Annotated[float, Number("", 0, 1e9)]
Stocked: TypeAlias = Literal[
    "bar", "wheel", "weight", "block", "outline", "rod", "prop", "rope", "wound_rope", "spring", "damper",
    "torsion_spring", "motor", "servo", "actuator", "ratchet", "gear", "belt", "slot", "slider",
]  # fmt: skip

ADJUSTABLE = (
    "mass", "material", "bore", "length", "stiffness", "damping", "rest_angle", "speed", "torque", "force",
    "swing", "clockwise", "key",
)  # fmt: skip
_BOX = Pair(Pair(Number("m", -1e5, 1e5)), ("1", "2"))
_MOST_CONDITIONS, _MOST_GIVEN = 12, 6000


def _limits(unit: str) -> Pair:
    return Pair(Number(unit, -inf, inf), ("low", "high"))


@dataclass(frozen=True)
class Condition:
    """Limits on some measures, of a part, a point or the whole design."""

    of: Annotated[str, Reference("marker")] | None = None
    x: Annotated[Limits, _limits("m")] | None = None
    y: Annotated[Limits, _limits("m")] | None = None
    shift: Annotated[Limits, _limits("m")] | None = None  # from where it started
    turn: Annotated[Limits, _limits("rad")] | None = None  # since the start, either way
    speed: Annotated[Limits, _limits("m/s")] | None = None
    spin: Annotated[Limits, _limits("rad/s")] | None = None  # either way
    acceleration: Annotated[Limits, _limits("m/s^2")] | None = None  # the mean over a tick
    period: Annotated[Limits, _limits("s")] | None = None  # of its last whole swing from side to side
    broken: Annotated[Limits, _limits("")] | None = None  # how many of its joints are, or with no `of` of all
    load: Annotated[Limits, _limits("N")] | None = None  # the greatest in any joint of the answer
    time: Annotated[Limits, _limits("s")] | None = None
    parts: Annotated[Limits, _limits("")] | None = None  # how many the answer has, links and all
    mass: Annotated[Limits, _limits("kg")] | None = None  # of the answer
    always: bool = False  # it must hold throughout, and not only at the end
    after: Time = 0.0  # from when "always" counts
    label: Annotated[str, Text(30)] = ""  # with one, its first measure is shown during a run
    failure: Annotated[str, Text(60)] = ""  # what to say if it is the reason for a defeat

    def limits(self) -> Iterator[tuple[str, str, Limits]]:
        """Each measure that is given, with its unit."""
        for name, form in forms_of(Condition).items():
            if isinstance(form, Pair) and isinstance(form.each, Number) and getattr(self, name):
                yield name, form.each.unit, getattr(self, name)


@dataclass(frozen=True)
class Supply:
    """A kind of part that the player may use: how many, at what price, and what it is like."""

    shorthand: ClassVar[str] = "part"

    part: Stocked
    most: Annotated[int, Whole()] = 20
    each: Money = 0.0
    per_metre: Money = 0.0  # between its ends
    per_kilogram: Money = 0.0
    longest: Annotated[float, Number("m", 0, inf)] = inf  # between its ends, or across it
    heaviest: Annotated[float, Number("kg", 0, inf)] = inf  # all of them together
    adjust: Annotated[tuple[str, ...], Many(Choice(ADJUSTABLE))] = ()  # the fields that the player may change
    # These are the fields of every such part, or of a new one where they can be adjusted.
    material: MaterialName | None = None
    width: Size | None = None
    depth: Size | None = None
    mass: Mass | None = None
    strength: Force | None = None
    torque: Torque | None = None
    speed: Spin | None = None
    collides: Collides | None = None


@dataclass(frozen=True)
class Puzzle:
    """The goal, the stars and the rules. The machine's `duration` is the time limit."""

    goal: Annotated[str, Text(100)]
    needs: Annotated[tuple[Condition, ...], Many(Record(Condition), 1, _MOST_CONDITIONS)]
    room: Annotated[Box, _BOX]  # where the player may build
    supplies: Annotated[tuple[Supply, ...], Many(Record(Supply), 1, 20)]
    budget: Money  # for the second star
    special: Annotated[str, Text(50)]  # the third
    special_needs: Annotated[tuple[Condition, ...], Many(Record(Condition), 1, _MOST_CONDITIONS)]
    view: Annotated[Box, _BOX] | None = None  # what is shown at first, if not the room
    hold: Time = 0.0  # for how long the needs must be met together
    tools: Annotated[tuple[str, ...], Many(Choice(("anchor", "pin", "weld", "latch", "trace", "pose")))] = ()
    anchors: Annotated[tuple[Box, ...], Many(_BOX)] = ()  # where the ground will hold something new
    given: Annotated[tuple[str, ...], Many(Reference("item"), 0, _MOST_GIVEN)] | None = None  # by default all
    # Parts that nothing can be fastened to.
    sealed: Annotated[tuple[str, ...], Many(Reference("part"), 0, _MOST_GIVEN)] = ()
    advice: Words = ""  # how to begin, shown until it is solved
    hint: Annotated[str, Text(300)] = ""
    lesson: Annotated[str, Text(400)] = ""  # shown at the end of a run

    @property
    def subjects(self) -> set[str]:
        """The items that its conditions watch."""
        return {each.of for each in (*self.needs, *self.special_needs) if each.of}

    @property
    def framing(self) -> tuple[float, float, float, float]:
        return edges(self.view or self.room)

    def supply_of(self, kind: str) -> Supply | None:
        return next((each for each in self.supplies if each.part == kind), None)


def edges(box: Box) -> tuple[float, float, float, float]:
    """Left, bottom, right and top."""
    (left, right), (bottom, top) = (sorted(axis) for axis in zip(*box, strict=True))
    return left, bottom, right, top
