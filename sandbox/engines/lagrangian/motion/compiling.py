"""Compiling a function of a system's equations, or finding its machine code on disk."""

import dataclasses
import functools
import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import sympy

from sandbox.engines.lagrangian.declaration.system import System
from sandbox.engines.lagrangian.motion.equations import Equations
from sandbox.kernel.native import Kernel, Record
from sandbox.kernel.sources import fingerprint_of

_NEVER_COMPILED = ("places", "wires", "listeners", "validators")
_DECLARED = [name for name in vars(System()) if name not in _NEVER_COMPILED and not name.startswith("_")]


def kernel_of(
    function: Callable[..., Record],
    equations: Equations,
    *settings: object,
    names: Sequence[str],
    lanes: int = 1,
) -> Kernel:
    """The kernel of `function(equations, *settings, record)`.

    The function must be a module's own. Its code then depends only on the source, on what the system declares
    and on the settings, and a change to any of those gives another identity.
    """
    assert function.__qualname__ == function.__name__, (
        "a closure or a method has inputs that are not seen here"
    )
    declared = [getattr(equations.system, name) for name in _DECLARED]
    source = fingerprint_of(function.__module__, __name__)
    identity = _digest(
        [source, function.__module__, function.__name__, sympy.__version__, declared, settings]
    )
    return Kernel(functools.partial(function, equations, *settings), names, lanes, identity)


def _digest(tree: object) -> str:
    """A hash of nested data. A shared subexpression is hashed once, where `repr` spells out each use."""

    def of(part: Any) -> str:
        if isinstance(part, sympy.Basic):
            return of_expression(part)
        if dataclasses.is_dataclass(part):
            return of_node(
                part, (getattr(part, each.name) for each in dataclasses.fields(part) if each.compare)
            )
        if isinstance(part, Iterable) and not isinstance(part, str):
            return of_node(part, part.items() if isinstance(part, Mapping) else part)
        return repr(part)

    @functools.cache
    def of_expression(expression: sympy.Basic) -> str:
        return of_node(expression, expression.args) if expression.args else str(sympy.srepr(expression))

    def of_node(node: object, parts: Iterable[object]) -> str:
        return hashlib.sha256(repr((type(node).__name__, *map(of, parts))).encode()).hexdigest()

    return of(tree)
