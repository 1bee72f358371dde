"""The symbol for time, which refuses SymPy's `diff`.

A coordinate is a plain symbol and not a function of time, so `theta.diff(scene.time)` would quietly be 0.
"""

import inspect

import sympy

from sandbox.errors import InputError


class Symbol(sympy.Symbol):  # type: ignore[misc]
    """It keeps its parent's name, by which SymPy orders the terms of a sum."""

    @property
    def _diff_wrt(self) -> bool:
        if _call_into_sympy() == "diff":  # `solve`, `integrate` and the like may still differentiate
            raise InputError("diff does not know that coordinates move: use scene.rate(expression)")
        return True


def _call_into_sympy() -> str:
    """The name of the function by which SymPy was entered."""
    name, frame = "", inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").startswith((__name__, "sympy.")):
        name, frame = frame.f_code.co_name, frame.f_back
    return name


TIME = Symbol("t", real=True)
