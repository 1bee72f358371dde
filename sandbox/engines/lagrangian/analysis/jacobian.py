"""Formulas compiled together with their exact derivatives, by forward-mode automatic differentiation.

The chain rule is applied to numbers as the formulas are traced, so no derivative is ever written out.
"""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

import numpy as np

from sandbox.core.values import Floats
from sandbox.engines.lagrangian.declaration.symbols import Expr, partial_derivative
from sandbox.engines.lagrangian.motion.evaluate import Evaluator
from sandbox.kernel.arithmetic import Number, where
from sandbox.kernel.native import Kernel, Record

_Gradient: TypeAlias = dict[int, Number]  # by the variable's position; what is known to be 0 is left out


class CompiledFormulas:
    """Some formulas of all that a model observes, and their Jacobian by some of its symbols."""

    def __init__(self, rows: Mapping[str, int], formulas: Sequence[Expr], variables: Sequence[Expr] = ()):
        self._inputs, self._shape = len(rows), (len(formulas), len(variables))
        outputs = [f"@formula{number}" for number in range(len(formulas) * (1 + len(variables)))]

        def update(record: Record) -> Record:
            evaluate = Evaluator(record)
            gradient = _Gradients(evaluate, variables)
            slopes = (gradient(each).get(i, 0.0) for each in formulas for i in range(len(variables)))
            return dict(zip(outputs, [*map(evaluate, formulas), *slopes], strict=True))

        self._kernel = Kernel(update, [*rows, *outputs])

    def __call__(self, table: Floats) -> tuple[Floats, Floats]:
        """The values and the Jacobian, with a first axis for the columns of `table` if it has any."""
        count, variables = self._shape
        work = np.empty((self._inputs + count * (1 + variables), *table.shape[1:]))
        work[: self._inputs] = table
        self._kernel(work)
        values, slopes = np.split(work[self._inputs :].T, [count], axis=-1)
        return values, slopes.reshape(*table.shape[1:], count, variables)


class _Gradients:
    """The gradient of any expression. Each subexpression's is worked out once."""

    def __init__(self, evaluate: Evaluator, variables: Sequence[Expr]) -> None:
        self._evaluate = evaluate
        self._known: dict[Expr, _Gradient] = {each: {i: 1.0} for i, each in enumerate(variables)}

    def __call__(self, expression: Expr) -> _Gradient:
        if expression not in self._known:
            derive = self._of_cases if expression.is_Piecewise else self._by_chain_rule
            self._known[expression] = derive(expression)
        return self._known[expression]

    def _of_cases(self, expression: Expr) -> _Gradient:
        gradient: _Gradient = {}
        for value, condition in reversed(expression.args):
            holds, case = self._evaluate.holds(condition), self(value)
            gradient = {i: where(holds, case.get(i, 0.0), gradient.get(i, 0.0)) for i in case | gradient}
        return gradient

    def _by_chain_rule(self, expression: Expr) -> _Gradient:
        gradient: _Gradient = {}
        for index, part in enumerate(expression.args):
            if inner := self(part):
                outer = self._evaluate(partial_derivative(expression, index))
                for i, slope in inner.items():
                    gradient[i] = gradient.get(i, 0.0) + outer * slope
        return gradient
