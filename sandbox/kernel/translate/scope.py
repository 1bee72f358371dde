"""The names of a function that is being translated."""

import ast
import builtins
import inspect
from collections import ChainMap
from types import ModuleType
from typing import Any

from sandbox.kernel.translate.code import Code, Typed, UnsupportedError
from sandbox.kernel.translate.operators import convert
from sandbox.kernel.translate.unit import Failure, Function, Unit

NOT_STATIC = object()


class Scope:
    """Its variables, each with the type of its first value, and whatever it can see outside itself."""

    def __init__(self, unit: Unit, function: Function) -> None:
        self.unit = unit
        self.function = function
        self.code = Code(function.result, self._failure)
        python = function.python
        self.line = python.__code__.co_firstlineno
        self.variables: dict[str, Typed] = {}
        # The variables that have a value on every path to here, or None where no path leads.
        self.assigned: frozenset[str] | None = frozenset()
        self._locals = {*python.__code__.co_varnames, *python.__code__.co_cellvars}
        cells = (cell.cell_contents for cell in python.__closure__ or ())
        enclosed = dict(zip(python.__code__.co_freevars, cells, strict=True))
        self.outside = ChainMap(enclosed, python.__globals__, vars(builtins))

    @property
    def where(self) -> str:
        python = self.function.python
        return f"{python.__code__.co_filename}:{self.line}, in {python.__name__}"

    def get(self, name: str) -> Typed:
        if name not in self.variables or (self.assigned is not None and name not in self.assigned):
            raise UnsupportedError(f"{name} may have no value here")
        return self.code.get(self.variables[name])

    def set(self, name: str, value: Typed) -> None:
        if name == "_":
            return
        if name not in self.variables:
            self.variables[name] = self.code.variable(value.type)
        variable = self.variables[name]
        self.code.set(variable, convert(self.code, value, variable.type))
        if self.assigned is not None:
            self.assigned |= {name}

    def join(self, *paths: frozenset[str] | None) -> None:
        """Go on from where these paths meet."""
        live = [path for path in paths if path is not None]
        self.assigned = frozenset.intersection(*live) if live else None

    def static(self, node: ast.expr) -> Any:
        """What a name such as `TICK`, `math.pi` or `Kind.PIN` means now, or NOT_STATIC for a variable."""
        if isinstance(node, ast.Name) and node.id not in self._locals and node.id not in self.variables:
            if node.id not in self.outside:
                raise UnsupportedError(f"{node.id} is not defined")
            return self.outside[node.id]
        if isinstance(node, ast.Attribute):
            owner = self.static(node.value)
            if isinstance(owner, ModuleType) or inspect.isclass(owner):
                if not hasattr(owner, node.attr):
                    raise UnsupportedError(f"{ast.unparse(node)} is not defined")
                return getattr(owner, node.attr)
        return NOT_STATIC

    def _failure(self, error: type[Exception], message: str) -> int:
        self.unit.failures.append(Failure(error, f"{message} ({self.where})"))
        return len(self.unit.failures)
