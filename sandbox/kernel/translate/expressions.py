"""Translating expressions, and assignments to what they stand for."""

import ast
from types import FunctionType

from sandbox.kernel.layout import BOOL, INT, ArrayType, RecordType, ScalarType, TupleType
from sandbox.kernel.translate import access, calls, operators, sequences
from sandbox.kernel.translate.code import Typed, UnsupportedError, tuple_of
from sandbox.kernel.translate.operators import constant, convert
from sandbox.kernel.translate.reductions import REDUCTIONS, Reduction
from sandbox.kernel.translate.scope import NOT_STATIC, Scope

_METHODS: dict[type, str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.Div: "truediv",
    ast.MatMult: "matmul",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "xor",
}


class Expressions:
    """The expressions of one function. Their parts are worked out in Python's order, and as lazily."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.code = scope.code

    def value(self, node: ast.expr) -> Typed:
        code = self.code
        if (known := self.scope.static(node)) is not NOT_STATIC:
            return constant(known)
        match node:
            case ast.Constant(literal):
                return constant(literal)
            case ast.Name(name):
                return self.scope.get(name)
            case ast.Tuple(items):
                return tuple_of(self._values(items))
            case ast.Attribute(owner, name):
                return self._attribute(self.value(owner), name)
            case ast.Subscript(sequence, index):
                return self._subscript(self.value(sequence), index)
            case ast.BinOp(left, operator, right):
                return self.operate(operator, self.value(left), self.value(right))
            case ast.UnaryOp(ast.Not(), operand):
                return Typed(BOOL, (operators.invert(code, self.condition(operand)),))
            case ast.UnaryOp(ast.USub(), operand):
                x = self.value(operand)
                is_number = isinstance(x.type, ScalarType)
                return operators.negate(code, x) if is_number else calls.call_method(self.scope, x, "__neg__")
            case ast.BoolOp(operator, operands):
                return self._logic(isinstance(operator, ast.And), operands)
            case ast.Compare():
                return self._comparison(node)
            case ast.IfExp():
                return self._choice(node)
            case ast.Call():
                return self._call(node)
        raise UnsupportedError(f"`{ast.unparse(node):.60}` is outside the subset that compiles")

    def condition(self, node: ast.expr) -> str:
        return operators.truth(self.code, self.value(node))

    def operate(self, operator: ast.operator, a: Typed, b: Typed) -> Typed:
        if isinstance(a.type, ScalarType) and isinstance(b.type, ScalarType):
            return operators.arithmetic(self.code, type(operator), a, b)
        name = _METHODS.get(type(operator))
        for method, receiver, other in ((f"__{name}__", a, b), (f"__r{name}__", b, a)):
            if calls.has_method(receiver, method):
                return calls.call_method(self.scope, receiver, method, other)
        raise UnsupportedError(f"{a.type} and {b.type} do not define this operator")

    def place(self, node: ast.expr) -> access.Place:
        match node:
            case ast.Name(name):
                return access.Place(lambda: self.scope.get(name), lambda value: self.scope.set(name, value))
            case ast.Attribute(owner, name):
                return access.field(self.code, self.value(owner), name)
            case ast.Subscript(array, index):
                return self._within(self.value(array), index)
        raise UnsupportedError(f"cannot assign to `{ast.unparse(node)}`")

    def assign(self, target: ast.expr, value: Typed) -> None:
        if not isinstance(target, ast.Tuple):
            self.place(target).write(value)
            return
        items = value.items()
        if len(items) != len(target.elts):
            raise UnsupportedError(f"cannot unpack {value.type} into {len(target.elts)} names")
        for each, item in zip(target.elts, items, strict=True):
            self.assign(each, item)

    def items(self, node: ast.expr) -> sequences.Items:
        """What a `for` runs over."""
        code = self.code
        if isinstance(node, ast.Call):
            callee, given = self.scope.static(node.func), node.args
            named = {each.arg: each.value for each in node.keywords}
            if callee is range:
                return sequences.of_range(code, self._values(given))
            if callee is reversed and len(given) == 1:
                return sequences.backwards(code, self.items(given[0]))
            if callee is enumerate and given:
                start = given[1] if len(given) > 1 else named.get("start", ast.Constant(0))
                return sequences.enumerated(code, self.items(given[0]), self.value(start))
            if callee is zip and given:
                is_strict = ast.literal_eval(named.get("strict", "False"))
                return sequences.zipped(code, [self.items(each) for each in given], is_strict)
        return sequences.of_value(code, self._indexable(self.value(node)))

    def _values(self, nodes: list[ast.expr]) -> list[Typed]:
        values = []
        for node in nodes:
            values += self.value(node.value).items() if isinstance(node, ast.Starred) else [self.value(node)]
        return values

    def _index(self, node: ast.expr) -> str:
        if isinstance(node, ast.Tuple):
            raise UnsupportedError("write grid[i][j], and not grid[i, j]")
        return convert(self.code, self.value(node), INT).leaf

    def _indexable(self, value: Typed) -> Typed:
        return access.as_table(self.code, value, self.scope.unit.define_constant)

    def _within(self, array: Typed, index: ast.expr) -> access.Place:
        if not isinstance(index, ast.Slice):
            return access.item(self.code, array, self._index(index))
        if index.step:
            raise UnsupportedError("a slice cannot have a step")
        start, stop = (self._index(bound) if bound else None for bound in (index.lower, index.upper))
        return access.part(self.code, array, start, stop)

    def _subscript(self, sequence: Typed, index: ast.expr) -> Typed:
        if not isinstance(sequence.type, TupleType) or isinstance(index, ast.Slice):
            return self._within(sequence, index).read()
        position = self._index(index)
        if position.startswith("%") and (table := self._indexable(sequence)) is not sequence:
            return access.item(self.code, table, position).read()
        return access.tuple_item(self.code, sequence, position)

    def _attribute(self, owner: Typed, name: str) -> Typed:
        kind, member = owner.type, calls.member_of(owner, name)
        if isinstance(kind, TupleType) and name in kind.names:
            return owner.items()[kind.names.index(name)]
        if isinstance(kind, RecordType) and name in kind.fields:
            return access.field(self.code, owner, name).read()
        if isinstance(member, property) and isinstance(member.fget, FunctionType):
            return calls.call_function(self.scope, member.fget, [owner], {}, kind)
        raise UnsupportedError(f"{kind} has no field or property {name}")

    def _logic(self, is_and: bool, operands: list[ast.expr]) -> Typed:
        code = self.code
        result, end = code.variable(BOOL), code.label()
        for operand in operands:
            value = convert(code, self.value(operand), BOOL)
            code.set(result, value)
            code.leave_unless(value.leaf if is_and else operators.invert(code, value.leaf), end)
        code.enter(end)
        return code.get(result)

    def _comparison(self, node: ast.Compare) -> Typed:
        code, left = self.code, self.value(node.left)
        if len(node.ops) == 1:
            return self._relation(node.ops[0], left, self.value(node.comparators[0]))
        result, end = code.variable(BOOL), code.label()
        for relation, operand in zip(node.ops, node.comparators, strict=True):
            right = self.value(operand)
            holds = self._relation(relation, left, right)
            code.set(result, holds)
            code.leave_unless(holds.leaf, end)
            left = right
        code.enter(end)
        return code.get(result)

    def _relation(self, relation: ast.cmpop, a: Typed, b: Typed) -> Typed:
        code = self.code
        if not isinstance(relation, ast.In | ast.NotIn):
            return Typed(BOOL, (operators.compare(code, type(relation), a, b),))
        found = operators.combine(
            code, "or", [operators.compare(code, ast.Eq, a, each) for each in b.items()]
        )
        return Typed(BOOL, (found if isinstance(relation, ast.In) else operators.invert(code, found),))

    def _choice(self, node: ast.IfExp) -> Typed:
        """The first side is stored last, as its type is not settled until the other's is known."""
        code = self.code
        otherwise, store_first, end = code.label(), code.label(), code.label()
        code.leave_unless(self.condition(node.test), otherwise)
        first = self.value(node.body)
        code.jump(store_first, then=otherwise)
        second = self.value(node.orelse)
        result = code.variable(operators.common_type(first.type, second.type))
        code.set(result, convert(code, second, result.type))
        code.jump(end, then=store_first)
        code.set(result, convert(code, first, result.type))
        code.enter(end)
        return code.get(result)

    def _call(self, node: ast.Call) -> Typed:
        callee = self.scope.static(node.func)
        if callee is not NOT_STATIC:
            if callee in REDUCTIONS and len(node.args) == 1:
                return self._reduction(callee, node.args[0], self._keywords(node))
            return calls.call(self.scope, callee, self._values(node.args), self._keywords(node))
        if not isinstance(node.func, ast.Attribute):
            raise UnsupportedError(f"`{ast.unparse(node.func)}` is not a function of a module")
        receiver, given = self.value(node.func.value), self._values(node.args)
        if node.func.attr == "fill" and isinstance(receiver.type, ArrayType) and len(given) == 1:
            with sequences.looping(self.code, sequences.of_value(self.code, receiver)) as (index, _):
                access.unchecked_item(self.code, receiver, index.leaf).write(given[0])
            return constant(None)
        return calls.call_method(self.scope, receiver, node.func.attr, *given, **self._keywords(node))

    def _keywords(self, node: ast.Call) -> dict[str, Typed]:
        if any(each.arg is None for each in node.keywords):
            raise UnsupportedError("arguments cannot be passed with **")
        return {str(each.arg): self.value(each.value) for each in node.keywords}

    def _reduction(self, which: object, source: ast.expr, named: dict[str, Typed]) -> Typed:
        """any, all, sum, total, min or max, of a generator expression or of all the items of something."""
        code, scope = self.code, self.scope
        if set(named) - ({"default"} if which in (min, max) else set()):
            raise UnsupportedError("only min and max take a named argument, and that is `default`")
        if not isinstance(source, ast.GeneratorExp):
            each = ast.Name("<item>")
            source = ast.GeneratorExp(each, [ast.comprehension(each, source, [], 0)])
        reduction = Reduction(code, which, named.get("default"))
        outer = scope.variables, scope.assigned
        scope.variables = dict(scope.variables)
        self._generate(source.elt, source.generators, reduction)
        scope.variables, scope.assigned = outer
        return reduction.finish()

    def _generate(self, term: ast.expr, clauses: list[ast.comprehension], reduction: Reduction) -> None:
        if not clauses:
            reduction.add(self.value(term))
            return
        clause, items = clauses[0], self.items(clauses[0].iter)
        for name in ast.walk(clause.target):
            if isinstance(name, ast.Name):
                self.scope.variables.pop(name.id, None)
        with sequences.looping(self.code, items) as (index, again):
            self.assign(clause.target, items.at(index))
            for test in clause.ifs:
                self.code.leave_unless(self.condition(test), again)
            self._generate(term, clauses[1:], reduction)
