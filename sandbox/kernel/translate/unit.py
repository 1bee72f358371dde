"""What the functions of one LLVM module share: their symbols, constants and checks."""

import ast
import functools
import inspect
import linecache
import typing
from collections.abc import Iterator
from dataclasses import dataclass
from types import FunctionType
from typing import NamedTuple

from sandbox.kernel.assembly import assemble_function
from sandbox.kernel.layout import FLOAT, Type
from sandbox.kernel.memory import type_of
from sandbox.kernel.scalar import Traced
from sandbox.kernel.translate.code import UnsupportedError


class Failure(NamedTuple):
    """The error to raise when a check fails."""

    error: type[Exception]
    message: str


@dataclass(frozen=True)
class Function:
    """A Python function, as its callers see it."""

    python: FunctionType
    symbol: str
    signature: inspect.Signature
    parameters: dict[str, Type]
    result: Type


class Unit:
    """A module in the making. A function is declared when it is first called, and translated later."""

    def __init__(self) -> None:
        self.definitions: list[str] = []
        self.failures: list[Failure] = []
        self.pending: list[Function] = []
        self._functions: dict[tuple[FunctionType, Type | None], Function] = {}
        self._traced: dict[Traced, tuple[str, int]] = {}
        self._trees: dict[str, dict[int, ast.FunctionDef]] = {}

    def declare(self, python: FunctionType, owner: Type | None = None) -> Function:
        """`owner` is the type of `self`, for a method."""
        if (python, owner) not in self._functions:
            signature = inspect.signature(python)
            parameters, result = _annotated_types(python, signature, owner)
            symbol = f'@"{python.__name__}.{len(self._functions)}"'
            self._functions[python, owner] = Function(python, symbol, signature, parameters, result)
            self.pending.append(self._functions[python, owner])
        return self._functions[python, owner]

    def trace(self, function: Traced) -> tuple[str, int]:
        """Its symbol, and how many floats it returns."""
        if function not in self._traced:
            symbol = f"@traced.{function.function.__name__}"
            text, count = assemble_function(symbol, function, len(traced_parameters(function)))
            self.definitions.append(text)
            self._traced[function] = symbol, count
        return self._traced[function]

    def define_constant(self, operands: list[str]) -> str:
        symbol = f"@table.{len(self.definitions)}"
        words = [f"{word}, [7 x i8] zeroinitializer" if word.startswith("i1 ") else word for word in operands]
        kinds = ["i1, [7 x i8]" if word.startswith("i1 ") else word.split()[0] for word in operands]
        self.definitions.append(
            f"{symbol} = private constant {{{', '.join(kinds)}}} {{{', '.join(words)}}}, align 8"
        )
        return symbol

    def definition(self, python: FunctionType) -> ast.FunctionDef:
        file = python.__code__.co_filename
        if file not in self._trees:
            tree = ast.parse("".join(linecache.getlines(file, python.__globals__)))
            self._trees[file] = dict(_definitions(tree))
        found = self._trees[file].get(python.__code__.co_firstlineno)
        if found is None or found.name != python.__code__.co_name:
            raise UnsupportedError(f"cannot find the `def` of {python.__name__} in its source")
        return found


@functools.cache
def traced_parameters(function: Traced) -> dict[str, Type]:
    return dict.fromkeys(inspect.signature(function.function).parameters, FLOAT)


def _definitions(node: ast.AST) -> Iterator[tuple[int, ast.FunctionDef]]:
    """Each function by its first line, which is that of its first decorator if it has one."""
    for child in getattr(node, "body", ()):
        if isinstance(child, ast.FunctionDef):
            yield min([child.lineno, *(each.lineno for each in child.decorator_list)]), child
        yield from _definitions(child)


def _annotated_types(
    python: FunctionType, signature: inspect.Signature, owner: Type | None
) -> tuple[dict[str, Type], Type]:
    try:
        hints = typing.get_type_hints(python)
        kinds = {
            name: owner if hint is typing.Self and owner else type_of(hint) for name, hint in hints.items()
        }
    except (NameError, TypeError) as error:
        raise UnsupportedError(f"in the annotations of {python.__name__}: {error}") from None
    if owner is not None:
        kinds[next(iter(signature.parameters))] = owner
    for name, parameter in signature.parameters.items():
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            raise UnsupportedError(f"{python.__name__} takes any number of arguments")
        if name not in kinds:
            raise UnsupportedError(f"{python.__name__} needs an annotation for {name}")
    if "return" not in kinds:
        raise UnsupportedError(f"{python.__name__} needs an annotation for what it returns")
    return {name: kinds[name] for name in signature.parameters}, kinds["return"]
