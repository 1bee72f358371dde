"""Finding where a system's formulas change: at `when`, Piecewise, Heaviside, sign, Abs, Min, Max, floor, Mod.

The integrator ends a step at each such breakpoint, so a force acts in full however briefly it is on.
"""

import enum
import itertools
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

import sympy

from sandbox.engines.lagrangian.declaration.symbols import Condition, Expr, symbol
from sandbox.engines.lagrangian.declaration.system import System
from sandbox.engines.lagrangian.motion.evaluate import Evaluator
from sandbox.kernel.arithmetic import Number, Truth, all_of, any_of, divide, negate, where
from sandbox.kernel.equation import Breakpoints

# The way to a branch of a formula: each condition that is met on it, and whether it must hold or fail.
Gate: TypeAlias = tuple[tuple[Condition, bool], ...]

_INEQUALITIES = (sympy.StrictLessThan, sympy.LessThan, sympy.StrictGreaterThan, sympy.GreaterThan)


class Kind(enum.Enum):
    """The three parts of `Breakpoints`, and how each is made of a left and a right side."""

    SIGN = enum.auto()  # left - right
    STAIR = enum.auto()  # left / right
    ANGLE = enum.auto()  # left


@dataclass(frozen=True)
class Breakpoint:
    """A place where a formula changes. Its sides are kept apart, so that they round as in the formula."""

    kind: Kind
    left: Expr
    right: Expr
    gates: tuple[Gate, ...]  # it counts only while one of these is open

    def value(self, evaluate: Evaluator) -> Number:
        left, right = evaluate(self.left), evaluate(self.right)
        value = divide(left, right) if self.kind is Kind.STAIR else left - right
        return where(any_of(_is_open(gate, evaluate) for gate in self.gates), value, math.nan)


class Formulas:
    """A system's formulas, sorted by whether they can change between one event and the next."""

    def __init__(self, system: System) -> None:
        moving = [each for c in system.coordinates for each in (c.symbol, c.rate, c.acceleration)]
        totals = map(symbol, ("work", "dissipated"))
        self._moving = {system.time, *moving, *(each.force for each in system.constraints), *totals}
        self._moves: dict[Expr, bool] = {}

        forces = [
            *(each for load in system.loads for each in (*load.values, *load.positions)),
            *(each for body in system.bodies for each in (*body.position, body.angle, body.depth)),
            *system.potentials,
            *system.drives.values(),
        ]
        guards = [
            *(event.falls for event in system.events if event.falls is not None),
            *(each.gap for each in system.constraints),
        ]
        others = [
            *(each for event in system.events for each in (event.when, event.at_once)),
            *(each.when for each in system.constraints),
            *(each.gap for each in system.contacts),
            *system.peaks.values(),
        ]
        gaps = [each.gap for each in system.constraints] + [each.gap for each in system.contacts]
        self.tied = sympy.Tuple(*gaps).free_symbols  # all that a constraint or a contact depends on
        self._in_forces = self._breakpoints(forces, [])
        self._everywhere = self._breakpoints([*forces, *others], guards)

    def may_hold(self, condition: Condition, start: Evaluator) -> bool:
        """Whether a condition can hold before the next event. In a kernel, what varies by lane always can."""
        parts = sympy.And.make_args(condition)
        return all_of(start.holds(part) for part in parts if not self.moves(part)) is not False

    def breakpoints(self, start: Evaluator, *, only_in_forces: bool) -> list[Breakpoint]:
        """Those that can count before the next event."""

        def may_open(gate: Gate) -> bool:
            return all(
                self.may_hold(condition, start)
                if must_hold
                else self.moves(condition) or start.holds(condition) is not True
                for condition, must_hold in gate
            )

        found = self._in_forces if only_in_forces else self._everywhere
        return [each for each in found if any(map(may_open, each.gates))]

    def moves(self, expression: Expr) -> bool:
        """Whether its value can change between events."""
        if expression not in self._moves:
            self._moves[expression] = expression in self._moving or any(map(self.moves, expression.args))
        return self._moves[expression]

    def _breakpoints(self, formulas: Iterable[Expr], guards: Iterable[Expr]) -> list[Breakpoint]:
        gates: dict[tuple[Kind, Expr, Expr], list[Gate]] = {}
        seen: set[tuple[Expr, Gate, bool]] = set()

        def visit(expression: Expr, gate: Gate, is_compared: bool) -> None:
            if not self.moves(expression) or (expression, gate, is_compared) in seen:
                return
            seen.add((expression, gate, is_compared))
            own = list(_own_breakpoints(expression, is_compared))
            for kind, left, right in own:
                key = (kind, right, left) if kind is Kind.SIGN and (kind, right, left) in gates else None
                if self.moves(left) or self.moves(right):
                    gates.setdefault(key or (kind, left, right), []).append(gate)
            for part, way in self._branches(expression):
                visit(part, gate + way, is_compared or bool(own))

        for is_compared, expressions in ((False, formulas), (True, guards)):
            for expression in expressions:
                visit(sympy.sympify(expression), (), is_compared)
        return [
            Breakpoint(*key, ((),) if () in ways else tuple(dict.fromkeys(ways)))
            for key, ways in gates.items()
        ]

    def _branches(self, expression: Expr) -> Iterator[tuple[Expr, Gate]]:
        """Each part of an expression, with what it takes for that part to matter."""
        if isinstance(expression, sympy.Piecewise):
            earlier: Gate = ()
            for value, condition in (piece.args for piece in expression.args):
                yield condition, earlier
                yield value, (*earlier, (condition, True))
                earlier += ((condition, False),)
            return
        parts = expression.args if isinstance(expression, sympy.And) else ()
        steady = tuple((part, True) for part in parts if not self.moves(part))
        yield from ((part, steady) for part in expression.args)


def sample_breakpoints(breakpoints: list[Breakpoint], evaluate: Evaluator) -> Breakpoints:
    return Breakpoints(
        *([each.value(evaluate) for each in breakpoints if each.kind is kind] for kind in Kind)
    )


def _own_breakpoints(expression: Expr, is_compared: bool) -> Iterator[tuple[Kind, Expr, Expr]]:
    """Those of its outermost operation. A wave matters only within something that is compared to a level."""
    parts, zero = expression.args, sympy.S.Zero
    if isinstance(expression, (*_INEQUALITIES, sympy.Max, sympy.Min)):
        yield from ((Kind.SIGN, *pair) for pair in itertools.combinations(parts, 2))
    elif isinstance(expression, sympy.Abs | sympy.sign | sympy.Heaviside):
        yield Kind.SIGN, parts[0], zero
    elif isinstance(expression, sympy.floor | sympy.ceiling):
        yield Kind.STAIR, parts[0], sympy.S.One
    elif isinstance(expression, sympy.Mod):
        yield Kind.STAIR, parts[0], parts[1]
    elif isinstance(expression, sympy.sin | sympy.cos) and is_compared:
        yield Kind.ANGLE, parts[0], zero


def _is_open(gate: Gate, evaluate: Evaluator) -> Truth:
    return all_of(
        evaluate.holds(condition) if must_hold else negate(evaluate.holds(condition))
        for condition, must_hold in gate
    )
