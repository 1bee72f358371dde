"""Tracing a mistake in a scene back to the file and the line that made it."""

import inspect
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from sandbox.errors import InputError, SandboxError

Answer = TypeVar("Answer")

_NEEDS_SYMPY = "this needs a number, and was given a symbol: use SymPy's functions, not math's or NumPy's"
_NEEDS_WHEN = (
    "Python cannot decide on a symbol, whose value keeps changing: "
    "use when(condition, a, b) for `if`, & and | for `and` and `or`, and SymPy's Min and Max"
)
_NEEDS_BRACKETS = "put brackets round each condition that & or | joins, as in (x > 0) & (x < 1)"
_NEEDS_POSITION = "a body is not a point: use its .position, which has .x and .y"
# What Python, SymPy and NumPy say of the usual slips, and what the author needs to hear.
_PLAIN_CAUSES = {
    "cannot convert expression to float": _NEEDS_SYMPY,
    "loop of ufunc does not support": _NEEDS_SYMPY,
    "cannot determine truth value": _NEEDS_WHEN,
    "operand type(s) for ^": "a power is written x**2 in Python, not x^2",
    "operand type(s) for &": _NEEDS_BRACKETS,
    "operand type(s) for |": _NEEDS_BRACKETS,
    "'body' object has no attribute 'x'": _NEEDS_POSITION,
    "'body' object has no attribute 'y'": _NEEDS_POSITION,
    "'body' and '": _NEEDS_POSITION,
    "' and 'body'": _NEEDS_POSITION,
    "_dot' is not defined": "a coordinate's rate is written scene.rate(x), not x_dot",
}


class InvalidStateError(InputError):
    """A state that cannot be used. If the scene's own defaults give it, the fault was declared at `place`."""

    def __init__(self, message: str, place: str = "") -> None:
        super().__init__(message)
        self.place = place


def declaring_line() -> str:
    """The file and line, outside the engine, that is declaring something."""
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").startswith("sandbox."):
        frame = frame.f_back
    return f"{frame.f_code.co_filename}, line {frame.f_lineno}" if frame else ""


def describe_mistake(error: BaseException, path: Path) -> str:
    """An error that a scene's code caused, as the file, the line and the cause."""
    if isinstance(error, SyntaxError) and error.lineno:
        return f"{error.filename}, line {error.lineno}: {error.msg}"
    if isinstance(error, SandboxError) and str(error).startswith(f"{path}, line"):
        return str(error)
    place = error.place if isinstance(error, InvalidStateError) else ""
    for frame in traceback.extract_tb(error.__traceback__):
        file = Path(frame.filename)
        if file == path or (path.name == "__init__.py" and file.parent.resolve() == path.parent.resolve()):
            place = f"{file}, line {frame.lineno}"
    return f"{place or path}: {' '.join(_cause(error).split())}"


def call_scene(function: Callable[..., Answer], *arguments: object, failing_as: type[SandboxError]) -> Answer:
    """Call one of a scene's own functions. It may raise `failing_as` itself: any other error is a mistake."""
    try:
        return function(*arguments)
    except failing_as:
        raise
    except Exception as error:
        called = traceback.extract_tb(error.__traceback__)[:2][-1]
        raise failing_as(describe_mistake(error, Path(called.filename))) from error


def _cause(error: BaseException) -> str:
    if isinstance(error, SandboxError):
        return str(error)
    plain = (cause for words, cause in _PLAIN_CAUSES.items() if words in str(error).lower())
    return next(plain, f"{type(error).__name__}: {error}")
