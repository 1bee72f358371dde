"""any, all, sum, total, min and max: one value from the terms of a loop."""

import ast

from sandbox.kernel import scalar
from sandbox.kernel.layout import BOOL, FLOAT, INT
from sandbox.kernel.translate.calls import extreme
from sandbox.kernel.translate.code import Code, Typed, UnsupportedError
from sandbox.kernel.translate.operators import arithmetic, constant, convert, invert, select, truth

_STARTS: dict[object, object] = {any: False, all: True, sum: 0, scalar.total: 0.0}
REDUCTIONS = (*_STARTS, min, max)


class Reduction:
    """It is made before the loop, given the term within it, and finished after it."""

    def __init__(self, code: Code, which: object, default: Typed | None) -> None:
        self._code, self._which, self._default = code, which, default
        self._end = code.label()
        self._has_terms = code.variable(BOOL)
        code.set(self._has_terms, constant(False))
        if which in _STARTS:
            self._result = code.variable(constant(_STARTS[which]).type)
            code.set(self._result, constant(_STARTS[which]))

    def add(self, term: Typed) -> None:
        code, which = self._code, self._which
        if which in (any, all):
            holds = truth(code, term)
            code.set(self._result, Typed(BOOL, (holds,)))
            code.leave_unless(holds if which is all else invert(code, holds), self._end)
        elif which in (min, max):
            self._result = code.variable(term.type)
            better = extreme(code, which, code.get(self._result), term)
            code.set(self._result, select(code, code.get(self._has_terms).leaf, better, term))
            code.set(self._has_terms, constant(True))
        elif which is sum and term.type == FLOAT:
            raise UnsupportedError("sum() rounds floats differently from one Python to the next: use total()")
        else:
            term = convert(code, term, INT if which is sum else FLOAT)
            code.set(self._result, arithmetic(code, ast.Add, code.get(self._result), term))

    def finish(self) -> Typed:
        code = self._code
        code.enter(self._end)
        result, has_terms = code.get(self._result), code.get(self._has_terms).leaf
        if self._default is not None:
            return select(code, has_terms, result, self._default)
        if self._which in (min, max):
            code.check(has_terms, ValueError, "min() or max() of nothing")
        return result
