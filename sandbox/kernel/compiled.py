"""Typed Python, with loops and arrays, as machine code. docs/kernel.md describes the subset."""

import ctypes
import functools
import inspect
import threading
from collections.abc import Callable
from types import FunctionType
from typing import Any, ParamSpec, TypeVar, cast

from sandbox.kernel import backend
from sandbox.kernel.cache import cached
from sandbox.kernel.layout import TupleType, packing, rebuild
from sandbox.kernel.memory import flatten
from sandbox.kernel.translate.module import translate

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
        text, function, self._failures = translate(python)
        key = "\n".join([backend.fingerprint(), inspect.getsource(backend), text])
        self._code = backend.LoadedCode(
            cached(key, lambda: backend.object_code(text, level=2, optimise=True))
        )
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
            raise error(message)
        return rebuild(self._result, iter(self._returned.unpack(result)))


_compile_once = functools.cache(_CompiledFunction)
