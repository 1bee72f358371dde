"""The LLVM text of one function, as it is being written."""

import itertools
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sandbox.kernel.layout import WORD, Leaf, TupleType, Type

# Type-based alias analysis: LLVM is told that a store of one kind of leaf never changes a leaf of another.
# The numbers are those of the metadata nodes. Compiled code never changes an address or a length at all.
_ALIASING = {
    Leaf.FLOAT: "!tbaa !1",
    Leaf.INT: "!tbaa !2",
    Leaf.BOOL: "!tbaa !3",
    Leaf.ADDRESS: "!invariant.load !{}",
    Leaf.LENGTH: "!invariant.load !{}",
}
METADATA = [
    '!0 = !{!"leaves"}',
    *(f'!{n + 3} = !{{!"leaf{n}", !0, i64 0}}\n!{n} = !{{!{n + 3}, !{n + 3}, i64 0}}' for n in (1, 2, 3)),
]


class UnsupportedError(Exception):
    """Something is outside the subset. The statement that holds it adds the file and the line."""


class Typed(NamedTuple):
    """A value: its type, and the register or the literal of each leaf."""

    type: Type
    leaves: tuple[str, ...]

    @property
    def leaf(self) -> str:
        (only,) = self.leaves
        return only

    @property
    def is_constant(self) -> bool:
        return not any(leaf.startswith("%") for leaf in self.leaves)

    def operands(self) -> list[str]:
        return [f"{kind.llvm} {leaf}" for kind, leaf in zip(self.type.leaves, self.leaves, strict=True)]

    def items(self) -> list["Typed"]:
        if not isinstance(self.type, TupleType):
            raise UnsupportedError(f"{self.type} is not a tuple")
        leaves = iter(self.leaves)
        return [Typed(item, tuple(next(leaves) for _ in item.leaves)) for item in self.type.items]


def tuple_of(items: Sequence[Typed], python: type = tuple) -> Typed:
    kind = TupleType(tuple(item.type for item in items), python)
    return Typed(kind, tuple(leaf for item in items for leaf in item.leaves))


def returned_type(kind: Type) -> str:
    """A function returns the number of the check that failed, or 0, and then the leaves of its result."""
    return "{" + ", ".join(["i32", *(leaf.llvm for leaf in kind.leaves)]) + "}"


class Code:
    """Instructions in basic blocks. `failure` gives the number by which an error is reported."""

    def __init__(self, result: Type, failure: Callable[[type[Exception], str], int]) -> None:
        self._result = returned_type(result)
        self._failure = failure
        self._numbers = itertools.count()
        self._slots: list[str] = []
        self._lines: list[str] = []
        self._exits: list[str] = []

    def text(self, heading: str) -> str:
        lines = [*self._slots, *self._lines, "unreachable", *self._exits]
        return "\n".join([f"{heading} nounwind {{", *lines, "}"])

    def emit(self, instruction: str) -> str:
        register = f"%t{next(self._numbers)}"
        self._lines.append(f"{register} = {instruction}")
        return register

    def do(self, instruction: str) -> None:
        self._lines.append(instruction)

    # Control flow. After a jump there is always a new block, which LLVM drops if nothing leads to it.

    def label(self) -> str:
        return f"b{next(self._numbers)}"

    def enter(self, label: str) -> None:
        """Run on into a block."""
        self._lines += [f"br label %{label}", f"{label}:"]

    def jump(self, target: str, then: str | None = None) -> None:
        self._lines += [f"br label %{target}", f"{then or self.label()}:"]

    def leave_unless(self, condition: str, target: str) -> None:
        onward = self.label()
        self._lines += [f"br i1 {condition}, label %{onward}, label %{target}", f"{onward}:"]

    def check(self, condition: str, error: type[Exception], message: str) -> None:
        self._exit_unless(condition, str(self._failure(error, message)))

    def give_back(self, value: Typed) -> None:
        packed = "zeroinitializer"
        for index, operand in enumerate(value.operands(), 1):
            packed = self.emit(f"insertvalue {self._result} {packed}, {operand}, {index}")
        self._lines += [f"ret {self._result} {packed}", f"{self.label()}:"]

    def call(self, symbol: str, arguments: Sequence[Typed], result: Type) -> Typed:
        """Call a translated function, and pass on its failure."""
        returned = returned_type(result)
        operands = ", ".join(operand for each in arguments for operand in each.operands())
        packed = self.emit(f"call {returned} {symbol}({operands})")
        status, *leaves = (
            self.emit(f"extractvalue {returned} {packed}, {index}") for index in range(len(result.leaves) + 1)
        )
        self._exit_unless(self.emit(f"icmp eq i32 {status}, 0"), status)
        return Typed(result, tuple(leaves))

    def _exit_unless(self, condition: str, status: str) -> None:
        label = self.label()
        self.leave_unless(condition, label)
        self._exits += [
            f"{label}: %{label}.status = insertvalue {self._result} poison, i32 {status}, 0",
            f"ret {self._result} %{label}.status",
        ]

    # Variables are slots on the stack, which LLVM turns into registers.

    def variable(self, kind: Type) -> Typed:
        slots = tuple(f"%v{next(self._numbers)}" for _ in kind.leaves)
        self._slots += [f"{slot} = alloca {leaf.llvm}" for slot, leaf in zip(slots, kind.leaves, strict=True)]
        return Typed(kind, slots)

    def get(self, variable: Typed) -> Typed:
        slots = zip(variable.type.leaves, variable.leaves, strict=True)
        return Typed(variable.type, tuple(self.emit(f"load {leaf.llvm}, ptr {slot}") for leaf, slot in slots))

    def set(self, variable: Typed, value: Typed) -> None:
        for operand, slot in zip(value.operands(), variable.leaves, strict=True):
            self.do(f"store {operand}, ptr {slot}")

    # Memory

    def offset(self, address: str, size: int) -> str:
        return self.emit(f"getelementptr inbounds i8, ptr {address}, i64 {size}") if size else address

    def load(self, kind: Type, address: str) -> Typed:
        leaves = []
        for index, leaf in enumerate(kind.leaves):
            stored = "i8" if leaf is Leaf.BOOL else leaf.llvm
            word = self.emit(f"load {stored}, ptr {self.offset(address, WORD * index)}, {_ALIASING[leaf]}")
            leaves.append(self.emit(f"icmp ne i8 {word}, 0") if leaf is Leaf.BOOL else word)
        return Typed(kind, tuple(leaves))

    def store(self, value: Typed, address: str) -> None:
        for index, (leaf, operand) in enumerate(zip(value.type.leaves, value.operands(), strict=True)):
            word = "i8 " + self.emit(f"zext {operand} to i8") if leaf is Leaf.BOOL else operand
            self.do(f"store {word}, ptr {self.offset(address, WORD * index)}, {_ALIASING[leaf]}")
