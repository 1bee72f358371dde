"""A puzzle as a challenge. Its score is the number of stars that a win misses."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import ClassVar, NamedTuple

from sandbox.core.challenge import Challenge
from sandbox.core.events import Event
from sandbox.core.parameters import TICK
from sandbox.core.state import KEYS
from sandbox.core.values import Values
from sandbox.machines.answers import answer_in, cost_of, mass_of, pieces_in, puzzle_of
from sandbox.machines.machine import Machine
from sandbox.machines.puzzle import Condition, Puzzle
from sandbox.machines.resolve import Resolved, resolve

_MEMORY = ("first", "second", "value", "start")  # the notes of each gauge
_APPROACH = 0.9  # of the progress bar, that getting there takes. Holding on takes the rest
_STILL = 1e-6  # m/s: a slower swing is rounding


class Gauge(NamedTuple):
    """One measure of one condition."""

    number: int
    condition: Condition
    measure: str
    unit: str
    low: float
    high: float
    is_special: bool

    def note(self, name: str) -> str:
        return f"gauge{self.number}_{name}"

    def miss(self, value: float) -> float:
        """How far a value is outside the limits. One that does not exist yet is endlessly far."""
        return math.inf if math.isnan(value) else max(self.low - value, value - self.high, 0.0)


class PuzzleChallenge(Challenge):
    """A puzzle's judge. A win is all the needs met together for long enough, with none broken."""

    name = "puzzle"
    keys = KEYS
    score_label, score_unit, stars = "Cost", "", (1, 0)

    machine: ClassVar[Machine]
    puzzle: ClassVar[Puzzle]
    gauges: ClassVar[tuple[Gauge, ...]]
    cost: ClassVar[float]

    @classmethod
    def score_parts(cls, score: float, imperial: bool) -> tuple[str, str]:
        return f"{cls.cost:,.0f}", ""

    @classmethod
    def score_text(cls, score: float, imperial: bool) -> str:
        return f"Solved for {cls.cost:,.0f}"

    @property
    def shown(self) -> Gauge | None:
        """That whose value is kept in the note "reading": for one that must always hold, its worst."""
        return next((each for each in self.gauges if each.condition.label), None)

    def prepare(self, now: Values, notes: Values) -> None:
        notes["special"] = 1
        for gauge in self.gauges:
            first, second = self._remembered(gauge, now)
            notes[gauge.note("first")], notes[gauge.note("second")] = first, second
            value = self._measure(gauge, now, notes)
            notes[gauge.note("start")] = 0 if math.isnan(value) else gauge.miss(value)
            if gauge is self.shown and not math.isnan(value):
                notes["reading"] = value

    def judge(self, now: Values, notes: Values, events: list[Event]) -> None:
        if notes["outcome"]:
            return
        nearness, is_special_met, unmet, shown = 1.0, True, 0, self.shown
        for gauge in self.gauges:
            always = gauge.condition.always
            value = self._measure(gauge, now, notes)
            miss = gauge.miss(value)
            if always and (math.isnan(value) or now["t"] < gauge.condition.after):
                continue
            if gauge is shown and not math.isnan(value):
                notes["reading"] = _worse(gauge, notes["reading"], value) if always else value
            if not miss:
                continue
            if gauge.is_special:
                is_special_met = False
                notes["special"] *= not always
            elif always:
                notes["progress"], notes["unmet"] = -1, gauge.number
                return
            else:
                unmet = unmet or gauge.number
                start = notes[gauge.note("start")]
                nearness = min(nearness, 1 - miss / start if miss < start else 0)
        notes["unmet"], notes["held"] = unmet, 0 if unmet else notes["held"] + TICK
        held = notes["held"] / max(self.puzzle.hold, TICK)
        notes["progress"] = _APPROACH * nearness + (1 - _APPROACH) * min(held, 0.99)
        if held > 1 - 1e-9:
            notes["special"] *= is_special_met
            notes["progress"] = 1
            notes["score"] = (self.cost > self.puzzle.budget) + (not notes["special"])

    def remark(self, notes: Values) -> str:
        if notes["outcome"] < 0:
            unmet = (each for each in self.gauges if each.number == notes["unmet"])
            return next((each.condition.failure for each in unmet), "")
        missed = []
        if self.cost > self.puzzle.budget:
            missed.append(f"{self.cost - self.puzzle.budget:,.0f} over budget")
        if not notes["special"]:
            missed.append(f"Missed: {self.puzzle.special}")
        return ". ".join(missed) or "All three stars"

    def _remembered(self, gauge: Gauge, now: Values) -> tuple[float, float]:
        """What a measure needs to know of the start."""
        of = gauge.condition.of
        match gauge.measure:
            case "shift":
                return now[f"{of}.x"], now[f"{of}.y"]
            case "turn":
                return now[f"{of}.angle"], 0
            case "acceleration":
                return _velocity(now, of)
        return 0, 0

    def _measure(self, gauge: Gauge, now: Values, notes: Values) -> float:
        of, first, second = gauge.condition.of, gauge.note("first"), gauge.note("second")
        match gauge.measure:
            case "x" | "y":
                return now[f"{of}.{gauge.measure}"]
            case "shift":
                return math.hypot(now[f"{of}.x"] - notes[first], now[f"{of}.y"] - notes[second])
            case "turn":
                return abs(now[f"{of}.angle"] - notes[first])
            case "speed":
                return math.hypot(*_velocity(now, of))
            case "spin":
                return abs(now[f"{of}_angle_dot"])
            case "acceleration":
                before = (notes[first], notes[second])
                notes[first], notes[second] = _velocity(now, of)
                return math.dist(before, _velocity(now, of)) / TICK
            case "period":
                return _period(gauge, now, notes)
            case "broken":
                return sum(not now[f"{name}.intact"] for name in self._breakable[of])
            case "load":
                forces = ((now[f"{name}.force.x"], now[f"{name}.force.y"]) for name in self._own_joints)
                return max((math.hypot(*force) for force in forces), default=0.0)
            case "time":
                return now["t"]
        return self._sizes[gauge.measure]

    @cached_property
    def _resolved(self) -> Resolved:
        return resolve(self.machine)

    @cached_property
    def _sizes(self) -> dict[str, float]:
        pieces = pieces_in(self.machine)
        return {"parts": len(pieces), "mass": sum(mass_of(self.machine, each) for each in pieces)}

    @cached_property
    def _own_joints(self) -> list[str]:
        """Those that the answer has, or that hold one of its parts."""
        own, resolved = {each.name for each in answer_in(self.machine)}, self._resolved
        return [
            joint.name
            for source, joint in zip(resolved.sources, resolved.mechanism.joints, strict=True)
            if own & {source, joint.a.partition(":")[0], joint.b.partition(":")[0]}
        ]

    @cached_property
    def _breakable(self) -> dict[str | None, list[str]]:
        """By the item that they come from, and all of them under None. A latch does not break."""
        found: dict[str | None, list[str]] = {name: [] for name in (None, *self.machine.named)}
        for source, joint in zip(self._resolved.sources, self._resolved.mechanism.joints, strict=True):
            if min(joint.strength, joint.torque_strength) < math.inf and not joint.release:
                found[None].append(joint.name)
                found[source].append(joint.name)
        return found


def challenge_of(design: Machine) -> type[PuzzleChallenge]:
    class Attempt(PuzzleChallenge):
        machine, puzzle, cost = design, puzzle_of(design), cost_of(design)
        title = design.title or "A puzzle"
        goal = puzzle.goal
        lesson = puzzle.lesson
        time_limit = design.duration
        gauges = tuple(_gauges(puzzle))
        notes = (
            "held",
            "special",
            "unmet",
            "reading",
            *(each.note(name) for each in gauges for name in _MEMORY),
        )

    return Attempt


def _gauges(puzzle: Puzzle) -> Iterator[Gauge]:
    number = 0
    for is_special, conditions in ((False, puzzle.needs), (True, puzzle.special_needs)):
        for condition in conditions:
            for measure, unit, limits in condition.limits():
                yield Gauge(number := number + 1, condition, measure, unit, *limits, is_special)


def _velocity(now: Values, part: str | None) -> tuple[float, float]:
    return now[f"{part}.velocity.x"], now[f"{part}.velocity.y"]


def _worse(gauge: Gauge, one: float, other: float) -> float:
    return max(one, other) if gauge.high < math.inf else min(one, other)


def _period(gauge: Gauge, now: Values, notes: Values) -> float:
    """The time between the last two turns from right to left, each found by linear interpolation."""
    velocity = gauge.note("first")
    last_turn = gauge.note("second")
    period = gauge.note("value")
    before, after = notes[velocity], _velocity(now, gauge.condition.of)[0]
    if before > 0 >= after and before - after > _STILL:
        turn = now["t"] + TICK * after / (before - after)
        notes[period] = turn - notes[last_turn] if notes[last_turn] else 0
        notes[last_turn] = turn
    notes[velocity] = after
    return notes[period] or math.nan
