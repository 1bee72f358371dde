"""Typed Python, with loops and arrays, as machine code. docs/kernel.md describes the subset."""

import ctypes
import functools
import json
import pkgutil
import sys
import threading
from collections.abc import Callable
from types import FunctionType
from typing import Any, ParamSpec, TypeVar, cast

from sandbox.kernel import backend
from sandbox.kernel.cache import cached
from sandbox.kernel.layout import TupleType, packing, rebuild
from sandbox.kernel.memory import flatten
from sandbox.kernel.sources import fingerprint_of, is_ours
from sandbox.kernel.translate.module import translate
from sandbox.kernel.translate.unit import Unit

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

_Entry = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_char_p, ctypes.c_char_p)
_lock = threading.Lock()  # so that threads which want the same function compile it once


def compiled(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """`function` and all that it calls, as machine code that gives the same bits and releases the GIL.

    With SANDBOX_PLAIN_PYTHON set it is the function itself, for a debugger to step through.
    """
    if backend.is_switched_off():
        return function
    with _lock:
        return _compile_once(cast(FunctionType, function))


class _CompiledFunction:
    def __init__(self, python: FunctionType) -> None:
        code, self._failures = _machine_code(python)
        self._code, function = backend.LoadedCode(code), Unit().declare(python)
        self._entry = _Entry(self._code.address("entry"))
        self._signature, self._result = function.signature, function.result
        self._arguments = TupleType(tuple(function.parameters.values()))
        self._pack, self._returned = packing(self._arguments).pack, packing(function.result)
        self._result_buffer = ctypes.c_char * self._returned.size

    def __call__(self, *given: Any, **named: Any) -> Any:
        if named or len(given) != len(self._arguments.items):
            bound = self._signature.bind(*given, **named)
            bound.apply_defaults()
            given = tuple(bound.arguments.values())
        result = self._result_buffer()
        if failure := self._entry(self._pack(*flatten(self._arguments, given)), result):
            error, message = self._failures[failure - 1]
            raise pkgutil.resolve_name(error)(message)
        return rebuild(self._result, iter(self._returned.unpack(result)))


def _machine_code(python: FunctionType) -> tuple[bytes, list[list[str]]]:
    """Its object code, and the name of the error and the message for each check that can fail.

    A function of this package is looked up by its source, which saves translating it. Any other may depend on
    anything, so it is looked up by its translation.
    """
    translated = functools.cache(translate)

    def make() -> bytes:
        text, _, failures = translated(python)
        named = [(f"{error.__module__}:{error.__qualname__}", message) for error, message in failures]
        return json.dumps(named).encode() + b"\n" + backend.object_code(text, level=2, optimise=True)

    if is_ours(python.__module__):
        key = [python.__code__.co_filename, python.__qualname__, fingerprint_of(python.__module__, __name__)]
    else:
        key = [translated(python).text, repr(translated(python).failures), fingerprint_of(__name__)]
    failures, _, code = cached("\n".join([backend.fingerprint(), sys.version, *key]), make).partition(b"\n")
    return code, json.loads(failures)


_compile_once = functools.cache(_CompiledFunction)
