"""A traced program: nodes in nested scopes, and the LLVM text that they become.

Three optimisations happen here, so that LLVM only has to choose instructions. A repeated operation is
shared, an operation is hoisted out of every loop that does not change its operands, and whatever no
output needs is never written. None of them changes a value.
"""

from __future__ import annotations

import itertools
import struct
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeAlias, TypeVar


class Node:
    """One value in every lane. Its template is an LLVM instruction, with {0}, {1}... for the operands."""

    __slots__ = ("name", "operands", "scope", "template")
    element = "i64"

    def __init__(self, scope: Scope, template: str, operands: tuple[Operand, ...]) -> None:
        self.name = f"%v{next(scope.program.numbers)}"
        self.scope = scope
        self.template = template
        self.operands = operands


Operand: TypeAlias = Node | float | bool
NodeType = TypeVar("NodeType", bound=Node)


@dataclass(eq=False)
class Scope:
    """The whole program, a loop's body or a branch's body."""

    program: Program
    depth: int
    is_loop: bool = False
    is_open: bool = True
    lanes_in_use: Operand = True
    body: list[Node | Scope] = field(default_factory=list)
    # The body runs if, or for as long as, this holds in any lane.
    condition: Operand = True
    # What comes out. Each has the operands (value before the body, value after it, condition).
    merges: list[Node] = field(default_factory=list)


class Program:
    """A function of the rows of an array, which takes `lanes` columns at a time."""

    def __init__(self, lanes: int) -> None:
        self.lanes = lanes
        self.numbers = itertools.count()
        self.scopes = [Scope(self, depth=0)]
        self._known: dict[tuple[object, ...], Node] = {}
        self._innermost_branch = self.scopes[0]

    def add(self, kind: type[NodeType], template: str, *operands: Operand) -> NodeType:
        key = (template, *operands)
        known = self._known.get(key)
        if isinstance(known, kind) and known.scope.is_open:
            return known
        # Work is hoisted out of loops but not out of branches, which exist to skip it.
        scope = self._innermost_branch
        for operand in operands:
            if isinstance(operand, Node) and operand.scope.depth > scope.depth:
                scope = operand.scope
        node = self._known[key] = kind(scope, template, operands)
        scope.body.append(node)
        return node

    @contextmanager
    def nested(self, *, is_loop: bool) -> Iterator[Scope]:
        parent, outer_branch = self.scopes[-1], self._innermost_branch
        scope = Scope(self, parent.depth + 1, is_loop)
        self.scopes.append(scope)
        self._innermost_branch = outer_branch if is_loop else scope
        yield scope
        self.scopes.pop()
        self._innermost_branch = outer_branch
        scope.is_open = False
        parent.body.append(scope)
        for merge in scope.merges:
            merge.scope = parent

    def load(self, kind: type[NodeType], row: int) -> NodeType:
        return self.add(kind, "load {double}, ptr {0}, align 8", self._address(row))

    def text(self, outputs: Iterable[tuple[int, Operand]]) -> str:
        """The LLVM module, whose function `kernel` stores each output in its row."""
        stores = [(self._address(row), value) for row, value in outputs]
        writer = _Writer(self.lanes, _needed_by(itertools.chain.from_iterable(stores)))
        return writer.module(self.scopes[0], stores)

    def _address(self, row: int) -> Node:
        offset = self.add(Node, f"mul i64 %stride, {row}")
        return self.add(Node, "getelementptr double, ptr %top, i64 {0}", offset)


def _needed_by(outputs: Iterable[Operand]) -> set[Node]:
    needed: set[Node] = set()
    pending = list(outputs)
    while pending:
        node = pending.pop()
        if isinstance(node, Node) and node not in needed:
            needed.add(node)
            pending.extend(node.operands)
    return needed


class _Writer:
    def __init__(self, lanes: int, needed: set[Node]) -> None:
        self.lanes = lanes
        self.needed = needed
        self.lines: list[str] = []
        self.block = "columns"
        self.labels = itertools.count()
        self.types = {name: name if lanes == 1 else f"<{lanes} x {name}>" for name in ("double", "i1", "i64")}
        self.types["suffix"] = "f64" if lanes == 1 else f"v{lanes}f64"

    def module(self, scope: Scope, stores: Sequence[tuple[Node, Operand]]) -> str:
        double, suffix = self.types["double"], self.types["suffix"]
        self._body(scope)
        self.lines += [f"store {double} {self._spell(value)}, ptr {at.name}, align 8" for at, value in stores]
        return "\n".join(
            [
                f"declare {double} @llvm.sqrt.{suffix}({double})",
                f"declare {double} @llvm.fabs.{suffix}({double})",
                "define void @kernel(ptr noalias %array, i64 %stride, i64 %count) nounwind {",
                "entry: br label %columns",
                "columns: %column = phi i64 [0, %entry], [%next, %stored]",
                "%top = getelementptr double, ptr %array, i64 %column",
                *self.lines,
                "br label %stored",
                f"stored: %next = add i64 %column, {self.lanes}",
                "%more = icmp slt i64 %next, %count",
                "br i1 %more, label %columns, label %done",
                "done: ret void",
                "}",
            ]
        )

    def _body(self, scope: Scope) -> None:
        for item in scope.body:
            if isinstance(item, Scope):
                if merges := [merge for merge in item.merges if merge in self.needed]:
                    (self._loop if item.is_loop else self._branch)(item, merges)
            elif item in self.needed:
                operands = map(self._spell, item.operands)
                self.lines.append(f"{item.name} = {item.template.format(*operands, **self.types)}")

    def _loop(self, scope: Scope, merges: list[Node]) -> None:
        label, before = f"loop{next(self.labels)}", self.block
        self._enter(label)
        self._merge(merges, before, f"{label}.again")
        self._test(scope, label)
        self._body(scope)
        self._enter(f"{label}.again")
        self.lines += [f"br label %{label}", f"{label}.end:"]
        self.block = f"{label}.end"

    def _branch(self, scope: Scope, merges: list[Node]) -> None:
        label, before = f"branch{next(self.labels)}", self.block
        self._test(scope, label)
        self._body(scope)
        after = self.block
        self._enter(f"{label}.end")
        self._merge(merges, before, after)

    def _enter(self, block: str) -> None:
        self.lines += [f"br label %{block}", f"{block}:"]
        self.block = block

    def _test(self, scope: Scope, label: str) -> None:
        bits = f"i{self.lanes}"
        self.lines += [
            f"%{label}.bits = bitcast {self.types['i1']} {self._spell(scope.condition)} to {bits}",
            f"%{label}.any = icmp ne {bits} %{label}.bits, 0",
            f"br i1 %{label}.any, label %{label}.body, label %{label}.end",
            f"{label}.body:",
        ]
        self.block = f"{label}.body"

    def _merge(self, merges: list[Node], block_before: str, block_after: str) -> None:
        for merge in merges:
            before, after, _ = map(self._spell, merge.operands)
            sources = f"[{before}, %{block_before}], [{after}, %{block_after}]"
            self.lines.append(f"{merge.name} = phi {self.types[merge.element]} {sources}")

    def _spell(self, operand: Operand) -> str:
        if isinstance(operand, Node):
            return operand.name
        if isinstance(operand, bool):
            element, text = "i1", str(operand).lower()
        else:
            element, text = "double", "0x" + struct.pack(">d", operand).hex()
        return text if self.lanes == 1 else f"splat ({element} {text})"
