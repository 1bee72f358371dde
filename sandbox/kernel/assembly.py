"""Writing a traced program as LLVM text."""

import itertools
import struct
from collections.abc import Callable, Mapping
from typing import Any

from sandbox.kernel.arithmetic import Value
from sandbox.kernel.program import Node, Operand, Program, Role, Scope


def assemble(program: Program, outputs: Mapping[int, Operand], lanes: int) -> str:
    """A module whose function `kernel` takes `lanes` columns at a time, and stores each output in its row."""
    stores = {program.address(row): value for row, value in outputs.items()}
    return _Writer(lanes).module(program.finish([*stores, *stores.values()]), stores)


def assemble_function(symbol: str, function: Callable[..., Any], arity: int) -> tuple[str, int]:
    """A function of floats, for translated Python to call, and the number of floats that it returns."""
    program = Program()
    parameters = [Value(program.scopes[0], "", ()) for _ in range(arity)]
    returned = function(*parameters)
    results = list(returned) if isinstance(returned, tuple) else [returned]
    return _Writer(lanes=1).function(symbol, program.finish(results), parameters, results), len(results)


def float_literal(x: float) -> str:
    return "0x" + struct.pack(">d", x).hex()


class _Writer:
    def __init__(self, lanes: int) -> None:
        self.lanes = lanes
        self.lines: list[str] = []
        self.block = "columns"
        self.frames: list[str] = []
        self.subroutines: list[str] = []
        self.labels = itertools.count()
        self.types = {name: name if lanes == 1 else f"<{lanes} x {name}>" for name in ("double", "i1", "i64")}
        self.types["suffix"] = "f64" if lanes == 1 else f"v{lanes}f64"

    def module(self, scope: Scope, stores: Mapping[Node, Operand]) -> str:
        double, suffix = self.types["double"], self.types["suffix"]
        self._body(scope)
        for address, value in stores.items():
            self.lines.append(f"store {double} {self._spell(value)}, ptr {self._spell(address)}, align 8")
        return "\n".join(
            [
                f"declare {double} @llvm.sqrt.{suffix}({double})",
                f"declare {double} @llvm.fabs.{suffix}({double})",
                f"declare {double} @llvm.fma.{suffix}({double}, {double}, {double})",
                *self.subroutines,
                "define void @kernel(ptr noalias %array, i64 %stride, i64 %count) nounwind {",
                "entry:",
                *self.frames,
                "br label %columns",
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

    def function(self, symbol: str, scope: Scope, parameters: list[Value], results: list[Value]) -> str:
        """It returns what a translated function does: a status of 0, and then its results."""
        self._body(scope)
        returned, packed = "{i32" + ", double" * len(results) + "}", "zeroinitializer"
        for index, result in enumerate(results, 1):
            self.lines.append(
                f"%out{index} = insertvalue {returned} {packed}, {self._typed(result)}, {index}"
            )
            packed = f"%out{index}"
        heading = (
            f"define internal {returned} {symbol}({', '.join(map(self._typed, parameters))}) nounwind {{"
        )
        return "\n".join([heading, *self.lines, f"ret {returned} {packed}", "}"])

    def _body(self, scope: Scope) -> None:
        for item in scope.body:
            if isinstance(item, Node):
                instruction = item.template.format(*map(self._spell, item.operands), **self.types)
                self.lines.append(f"{self._spell(item)} = {instruction}")
            elif item.role is Role.LOOP:
                self._loop(item)
            elif item.role is Role.BRANCH:
                self._branch(item)
            else:
                self._subroutine(item)

    def _loop(self, scope: Scope) -> None:
        label, before = f"loop{next(self.labels)}", self.block
        self._enter(label)
        self._merge(scope, before, f"{label}.again")
        self._test(scope, label)
        self._body(scope)
        self._enter(f"{label}.again")
        self.lines += [f"br label %{label}", f"{label}.end:"]
        self.block = f"{label}.end"

    def _branch(self, scope: Scope) -> None:
        label, before = f"branch{next(self.labels)}", self.block
        self._test(scope, label)
        self._body(scope)
        after = self.block
        self._enter(f"{label}.end")
        self._merge(scope, before, after)

    def _subroutine(self, scope: Scope) -> None:
        """What it takes from outside is stored once, here, in a frame that each call points to."""
        (handle,) = scope.merges
        frame, size = self._spell(handle), 8 * self.lanes
        used = dict.fromkeys(operand for operand in scope.operands() if isinstance(operand, Node))
        loads: list[str] = []
        for node in used:
            if node.scope.depth < scope.depth:
                slot = f"{frame}.{node.number}"
                address = f"{slot} = getelementptr inbounds i8, ptr {frame}, i64 {size * len(loads)}"
                self.lines += [address, f"store {self._typed(node)}, ptr {slot}, align {size}"]
                # A load that is marked invariant is done again when needed, and so takes no register.
                load = f"load {self.types[node.element]}, ptr {slot}, align {size}, !invariant.load !{{}}"
                loads.append(f"{address}\n{self._spell(node)} = {load}")
        capacity = size * (len(loads) + 1)
        self.frames.append(f"{frame} = alloca i8, i64 {capacity}, align {size}")

        caller = self.lines, self.block
        self.lines, self.block = loads, "entry"
        self._body(scope)
        results = [each for each in handle.operands if isinstance(each, Node)]
        returned = "{" + ", ".join(self.types[each.element] for each in results) + "}"
        packed = "poison"
        for index, result in enumerate(results):
            self.lines.append(
                f"%out{index} = insertvalue {returned} {packed}, {self._typed(result)}, {index}"
            )
            packed = f"%out{index}"
        parameters = [
            f"ptr align {size} dereferenceable({capacity}) {frame}",
            *map(self._typed, scope.parameters),
        ]
        self.subroutines += [
            f"define internal fastcc {returned} @subroutine{handle.number}({', '.join(parameters)})",
            "nounwind {",
            "entry:",
            *self.lines,
            f"ret {returned} {packed}",
            "}",
        ]
        self.lines, self.block = caller

    def _enter(self, block: str) -> None:
        self.lines += [f"br label %{block}", f"{block}:"]
        self.block = block

    def _test(self, scope: Scope, label: str) -> None:
        bits = f"i{self.lanes}"
        self.lines += [
            f"%{label}.bits = bitcast {self.types['i1']} {self._spell(scope.lanes_in_use)} to {bits}",
            f"%{label}.any = icmp ne {bits} %{label}.bits, 0",
            f"br i1 %{label}.any, label %{label}.body, label %{label}.end",
            f"{label}.body:",
        ]
        self.block = f"{label}.body"

    def _merge(self, scope: Scope, block_before: str, block_after: str) -> None:
        for merge in scope.merges:
            before, after, _ = map(self._spell, merge.operands)
            sources = f"[{before}, %{block_before}], [{after}, %{block_after}]"
            self.lines.append(f"{self._spell(merge)} = phi {self.types[merge.element]} {sources}")

    def _typed(self, node: Node) -> str:
        return f"{self.types[node.element]} {self._spell(node)}"

    def _spell(self, operand: Operand) -> str:
        if isinstance(operand, Node):
            return f"%v{operand.number}"
        if isinstance(operand, bool):
            element, text = "i1", str(operand).lower()
        else:
            element, text = "double", float_literal(operand)
        return text if self.lanes == 1 else f"splat ({element} {text})"
