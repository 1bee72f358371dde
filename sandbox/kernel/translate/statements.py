"""Translating the statements of a function."""

import ast
from typing import NamedTuple

from sandbox.kernel.layout import NOTHING, Type
from sandbox.kernel.memory import type_of
from sandbox.kernel.translate.code import Typed, UnsupportedError, returned_type
from sandbox.kernel.translate.expressions import Expressions
from sandbox.kernel.translate.operators import combine, compare, constant, convert
from sandbox.kernel.translate.scope import Scope
from sandbox.kernel.translate.sequences import looping


class _OpenLoop(NamedTuple):
    again: str  # the labels that `continue` and `break` jump to
    end: str
    breaks: list[frozenset[str] | None]  # the variables that have a value at each `break`


class Statements:
    """The body of one function."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.code = scope.code
        self.expressions = Expressions(scope)
        self._loops: list[_OpenLoop] = []

    def function(self) -> str:
        """Its LLVM text."""
        scope, function = self.scope, self.scope.function
        operands = []
        for name, kind in function.parameters.items():
            value = Typed(kind, tuple(f'%"{name}.{index}"' for index in range(len(kind.leaves))))
            scope.set(name, value)
            operands += value.operands()
        self._block(scope.unit.definition(function.python).body)
        if function.result == NOTHING:
            self.code.give_back(constant(None))
        else:
            self.code.check("false", TypeError, "the function ended without a result")
        heading = f"define internal {returned_type(function.result)} {function.symbol}({', '.join(operands)})"
        return self.code.text(heading)

    def _block(self, body: list[ast.stmt]) -> None:
        for node in body:
            self.scope.line = node.lineno
            self._statement(node)

    def _statement(self, node: ast.stmt) -> None:
        code, scope, expressions = self.code, self.scope, self.expressions
        match node:
            case ast.Pass() | ast.Expr(ast.Constant()):
                pass
            case ast.Expr(expression):
                expressions.value(expression)
            case ast.Assign(targets, expression):
                value = expressions.value(expression)
                for target in targets:
                    expressions.assign(target, value)
            case ast.AnnAssign(ast.Name(name), annotation, initial):
                scope.variables.setdefault(name, code.variable(self._type(annotation)))
                if initial:
                    scope.set(name, expressions.value(initial))
            case ast.AugAssign(target, operator, expression):
                place = expressions.place(target)
                place.write(expressions.operate(operator, place.read(), expressions.value(expression)))
            case ast.If():
                self._if(node)
            case ast.Match():
                self._match(node)
            case ast.While():
                self._while(node)
            case ast.For():
                self._for(node)
            case ast.Break():
                self._loops[-1].breaks.append(scope.assigned)
                code.jump(self._loops[-1].end)
            case ast.Continue():
                code.jump(self._loops[-1].again)
            case ast.Return(result):
                value = expressions.value(result) if result else constant(None)
                code.give_back(convert(code, value, scope.function.result))
            case ast.Assert(test, message):
                code.check(expressions.condition(test), AssertionError, ast.unparse(message or test))
            case ast.Raise(ast.Call(error, [ast.Constant(str(text))], []), None):
                code.check("false", scope.static(error), text)
            case _:
                first_line = ast.unparse(node).partition("\n")[0]
                raise UnsupportedError(f"`{first_line:.60}` is outside the subset that compiles")
        if isinstance(node, ast.Break | ast.Continue | ast.Return | ast.Raise):
            scope.assigned = None

    def _type(self, annotation: ast.expr) -> Type:
        try:
            return type_of(eval(ast.unparse(annotation), dict(self.scope.outside)))
        except (NameError, TypeError) as error:
            raise UnsupportedError(str(error)) from None

    def _if(self, node: ast.If) -> None:
        code, scope = self.code, self.scope
        otherwise, end, before = code.label(), code.label(), scope.assigned
        code.leave_unless(self.expressions.condition(node.test), otherwise)
        self._block(node.body)
        code.jump(end, then=otherwise)
        first, scope.assigned = scope.assigned, before
        self._block(node.orelse)
        code.enter(end)
        scope.join(first, scope.assigned)

    def _match(self, node: ast.Match) -> None:
        code, scope = self.code, self.scope
        subject, end, before, ends = self.expressions.value(node.subject), code.label(), scope.assigned, []
        matched: set[str] = set()
        for case in node.cases:
            scope.line, scope.assigned, following = case.pattern.lineno, before, code.label()
            values = self._alternatives(case.pattern)
            if values is not None:
                tests = [compare(code, ast.Eq, subject, each) for each in values]
                code.leave_unless(combine(code, "or", tests), following)
            if case.guard:
                code.leave_unless(self.expressions.condition(case.guard), following)
            else:
                matched |= {"_"} if values is None else {each.leaves[0] for each in values}
            self._block(case.body)
            ends.append(scope.assigned)
            code.jump(end, then=following)
        members = getattr(getattr(subject.type, "python", None), "__members__", {}).values()
        if "_" in matched or (members and {constant(each).leaf for each in members} <= matched):
            code.check("false", ValueError, f"not a valid {subject.type}")
        else:
            ends.append(before)
        code.enter(end)
        scope.join(*ends)

    def _alternatives(self, pattern: ast.pattern) -> list[Typed] | None:
        """The values that a case matches, or None if it matches all."""
        match pattern:
            case ast.MatchAs(None, None):
                return None
            case ast.MatchValue(value):
                return [self.expressions.value(value)]
            case ast.MatchOr(patterns) if all(isinstance(each, ast.MatchValue) for each in patterns):
                return [value for each in patterns for value in self._alternatives(each) or ()]
        raise UnsupportedError("a case must be constants, joined by |, or else _")

    def _while(self, node: ast.While) -> None:
        code, before = self.code, self.scope.assigned
        loop = _OpenLoop(code.label(), code.label(), [])
        finished = code.label()
        code.enter(loop.again)
        condition = self.expressions.condition(node.test)
        code.leave_unless(condition, finished)
        self._loop_body(loop, node.body)
        code.jump(loop.again, then=finished)
        self._after_loop(loop, node.orelse, None if condition == "true" else before)

    def _for(self, node: ast.For) -> None:
        before, items = self.scope.assigned, self.expressions.items(node.iter)
        with looping(self.code, items) as (index, again):
            loop = _OpenLoop(again, self.code.label(), [])
            self.expressions.assign(node.target, items.at(index))
            self._loop_body(loop, node.body)
        self._after_loop(loop, node.orelse, before)

    def _loop_body(self, loop: _OpenLoop, body: list[ast.stmt]) -> None:
        self._loops.append(loop)
        self._block(body)
        self._loops.pop()

    def _after_loop(
        self, loop: _OpenLoop, otherwise: list[ast.stmt], assigned: frozenset[str] | None
    ) -> None:
        self.scope.assigned = assigned
        self._block(otherwise)
        self.code.enter(loop.end)
        self.scope.join(self.scope.assigned, *loop.breaks)
