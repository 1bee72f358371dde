"""A whole LLVM module, from a function and all that it calls."""

from types import FunctionType
from typing import NamedTuple

from sandbox.kernel.layout import TupleType, is_value
from sandbox.kernel.translate.code import METADATA, Code, UnsupportedError, returned_type
from sandbox.kernel.translate.operators import constant
from sandbox.kernel.translate.scope import Scope
from sandbox.kernel.translate.statements import Statements
from sandbox.kernel.translate.unit import Failure, Function, Unit

_INTRINSICS = [
    "declare double @llvm.sqrt.f64(double)",
    "declare double @llvm.fabs.f64(double)",
    "declare double @llvm.copysign.f64(double, double)",
    "declare double @llvm.fma.f64(double, double, double)",
    "declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)",
]


class CompileError(Exception):
    """A function is outside the subset of Python that compiles. The message starts with the file and line."""


class Translation(NamedTuple):
    """Its function `entry` reads the arguments from one buffer, and writes the result to another.

    That returns 0, or else the number of the failure, counting from 1.
    """

    text: str
    function: Function
    failures: list[Failure]


def translate(python: FunctionType) -> Translation:
    unit = Unit()
    scope = None
    try:
        entry = unit.declare(python)
        if not is_value(entry.result):
            raise UnsupportedError("an array or a record cannot be returned to Python")
        while unit.pending:
            scope = Scope(unit, unit.pending.pop())
            unit.definitions.append(Statements(scope).function())
    except UnsupportedError as error:
        where = scope.where if scope else f"{python.__code__.co_filename}:{python.__code__.co_firstlineno}"
        raise CompileError(f"{where}: {error}") from None
    return Translation(
        "\n".join([*_INTRINSICS, *unit.definitions, *_entry(entry), *METADATA]), entry, unit.failures
    )


def _entry(function: Function) -> list[str]:
    nothing = constant(None)
    code = Code(nothing.type, failure=lambda error, message: 0)
    arguments = code.load(TupleType(tuple(function.parameters.values())), "%arguments")
    code.store(code.call(function.symbol, arguments.items(), function.result), "%result")
    code.give_back(nothing)
    status, buffers = returned_type(nothing.type), "ptr %arguments, ptr %result"
    return [
        code.text(f"define internal {status} @unpack({buffers})"),
        f"define i32 @entry({buffers}) nounwind {{",
        f"%packed = call {status} @unpack({buffers})",
        f"%status = extractvalue {status} %packed, 0",
        "ret i32 %status",
        "}",
    ]
