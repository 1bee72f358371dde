"""A traced program: nodes in nested scopes.

It is optimised here, so that LLVM only has to choose instructions. A repeated operation is shared, and each
is hoisted as far out as its operands allow. Then whatever no output needs is dropped, and whatever only one
branch needs sinks into that branch. None of this changes a value.
"""

from __future__ import annotations

import enum
import itertools
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeAlias, TypeVar


class Node:
    """One value in every lane. Its template is an LLVM instruction, with {0}, {1}... for the operands."""

    __slots__ = ("number", "operands", "scope", "template")
    element = "i64"

    def __init__(self, scope: Scope, template: str, operands: tuple[Operand, ...]) -> None:
        self.number = next(scope.program.numbers)
        self.scope = scope
        self.template = template
        self.operands = operands


Operand: TypeAlias = Node | float | bool
NodeType = TypeVar("NodeType", bound=Node)


class Role(enum.Enum):
    WHOLE = enum.auto()
    BRANCH = enum.auto()
    LOOP = enum.auto()
    SUBROUTINE = enum.auto()


@dataclass(eq=False)
class Scope:
    program: Program
    depth: int
    role: Role
    # The lanes that have a part in it. A branch runs if there are any, and a loop for as long as there are.
    lanes_in_use: Operand = True
    is_open: bool = True
    body: list[Node | Scope] = field(default_factory=list)
    # What comes out of a branch or a loop. Each has the operands (value before, value after, lanes in use).
    # A subroutine has only one, which stands for it in calls. Its operands are the results.
    merges: list[Node] = field(default_factory=list)
    parameters: list[Node] = field(default_factory=list)

    def operands(self) -> Iterator[Operand]:
        """All that is used in it, at any depth."""
        for item in (*self.body, *self.merges):
            yield from item.operands() if isinstance(item, Scope) else item.operands


class Program:
    """A function of the rows of an array."""

    def __init__(self) -> None:
        self.numbers = itertools.count()
        self.scopes = [Scope(self, 0, Role.WHOLE)]
        self._known: dict[tuple[object, ...], Node] = {}

    def add(self, kind: type[NodeType], template: str, *operands: Operand) -> NodeType:
        key = (template, *operands)
        known = self._known.get(key)
        if isinstance(known, kind) and known.scope.is_open:
            return known
        scope = self.scopes[0]
        for operand in operands:
            if isinstance(operand, Node) and operand.scope.depth > scope.depth:
                scope = operand.scope
        node = self._known[key] = kind(scope, template, operands)
        scope.body.append(node)
        return node

    @contextmanager
    def nested(self, role: Role) -> Iterator[Scope]:
        parent = self.scopes[-1]
        scope = Scope(self, parent.depth + 1, role, parent.lanes_in_use)
        self.scopes.append(scope)
        yield scope
        self.scopes.pop()
        scope.is_open = False
        parent.body.append(scope)
        for merge in scope.merges:
            merge.scope = parent

    def address(self, row: int) -> Node:
        offset = self.add(Node, f"mul i64 %stride, {row}")
        return self.add(Node, "getelementptr double, ptr %top, i64 {0}", offset)

    def load(self, kind: type[NodeType], row: int) -> NodeType:
        return self.add(kind, "load {double}, ptr {0}, align 8", self.address(row))

    def finish(self, outputs: list[Operand]) -> Scope:
        """The outermost scope, with only the work that the outputs need, each piece in its place."""
        _prune(self.scopes[0], needed_by(outputs))
        _sink(self.scopes[0], outputs)
        return self.scopes[0]

    def dismantle(self) -> None:
        """Break its cycles. Left to the garbage collector, it would stop every thread for several frames."""
        while self._known:
            _, node = self._known.popitem()
            node.operands, scope = (), node.scope
            scope.body, scope.merges, scope.parameters, scope.lanes_in_use = [], [], [], True
        self.scopes.clear()


def needed_by(outputs: Iterable[Operand]) -> set[Node]:
    needed: set[Node] = set()
    pending = list(outputs)
    while pending:
        node = pending.pop()
        if isinstance(node, Node) and node not in needed:
            needed.add(node)
            pending.extend(node.operands)
    return needed


def _prune(scope: Scope, needed: set[Node]) -> None:
    scope.merges = [merge for merge in scope.merges if merge in needed]
    for item in scope.body:
        if isinstance(item, Scope):
            _prune(item, needed)
    scope.body = [item for item in scope.body if (item.merges if isinstance(item, Scope) else item in needed)]


def _sink(scope: Scope, outputs: Iterable[Operand]) -> None:
    places: dict[Operand, Scope] = dict.fromkeys(outputs, scope)

    def use(operands: Iterable[Operand], place: Scope) -> None:
        for operand in operands:
            places[operand] = place if places.get(operand, place) is place else scope

    body, scope.body = scope.body, []
    for item in reversed(body):
        if isinstance(item, Scope):
            place = scope
            use(item.operands(), item if item.role is Role.BRANCH else scope)
            use([item.lanes_in_use, *(merge.operands[0] for merge in item.merges)], scope)
        else:
            place = places.get(item, scope)
            use(item.operands, place)
        place.body.insert(0, item)
    for item in scope.body:
        if isinstance(item, Scope):
            _sink(item, [operand for merge in item.merges for operand in merge.operands])
