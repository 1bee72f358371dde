"""Branches and loops that work on plain floats, and on traced lanes that disagree.

They carry a tree: numbers and truths nested in lists, tuples, named tuples and dicts. A lane's result
never depends on its neighbours, because a lane that has no part in a body keeps what it had.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from sandbox.kernel.arithmetic import Mask, Truth, Value, negate, where
from sandbox.kernel.program import Node, Operand, Program, Role, Scope, needed_by

Tree = TypeVar("Tree")


def choose(condition: Truth, if_true: Tree, if_false: Tree) -> Tree:
    """`where`, for every leaf of two trees."""
    if not isinstance(condition, Mask):
        return if_true if condition else if_false

    def pick(a: Any, b: Any) -> Operand:
        if a is b:
            return a  # type: ignore[no-any-return]
        if isinstance(a, bool | Mask):
            either: Truth = (condition & a) | (negate(condition) & b)
            return either
        return where(condition, a, b)

    return _map(pick, if_true, if_false)


def only_if(condition: Truth, compute: Callable[[], Tree], otherwise: Tree) -> Tree:
    """Like `choose`, but the work is skipped when no lane needs it."""
    if not isinstance(condition, Mask):
        return compute() if condition else otherwise
    program = condition.scope.program
    needed = condition & program.scopes[-1].lanes_in_use  # type: ignore[operator]
    with program.nested(Role.BRANCH) as scope:
        scope.lanes_in_use = needed
        result = choose(needed, compute(), otherwise)

        def merge(before: Operand, after: Operand) -> Operand:
            if before == after:
                return before
            node = _new_merge(scope, before)
            node.operands = (before, after, needed)
            return node

        return _map(merge, otherwise, result)


def repeat(going: Callable[[Tree], Truth], body: Callable[[Tree], Tree], state: Tree) -> Tree:
    """Each lane runs `while going(state): state = body(state)`."""
    while not isinstance(condition := going(state), Mask):
        if not condition:
            return state
        state = body(state)
    program = condition.scope.program
    start = (condition & program.scopes[-1].lanes_in_use, state)  # type: ignore[operator]

    def advanced(after: Operand, before: Operand) -> Operand:
        # A branch or a loop within this one has already left the idle lanes as they were.
        if isinstance(after, Node) and not after.template and after.operands[:1] == (before,):
            return after
        return choose(running, after, before)

    with program.nested(Role.LOOP) as scope:
        running, carried = _map(lambda leaf: _new_merge(scope, leaf), start)
        scope.lanes_in_use = running
        following = _map(advanced, body(carried), carried)

        def close(merge: Node, before: Operand, after: Operand) -> Operand:
            merge.operands = (before, after, running)
            return before if after is merge else merge

        return _map(close, (running, carried), start, (running & going(following), following))[1]


def subroutine(function: Callable[..., Tree], *examples: object, beside: Truth) -> Callable[..., Tree]:
    """A function of trees shaped like `examples`, which is written once, however often it is called.

    That is quicker to compile, and keeps a loop small enough for the processor's cache of instructions.
    The program is the one that `beside` is traced in, if it is.
    """
    if not isinstance(beside, Mask):
        return function
    program = beside.scope.program
    with program.nested(Role.SUBROUTINE) as scope:
        formal = _map(lambda leaf: _blank(scope, leaf), examples)
        pattern, parameters = function(*formal), _leaves(formal)
        made = (leaf for leaf in _leaves(pattern) if isinstance(leaf, Node) and leaf.scope is scope)
        results = [leaf for leaf in dict.fromkeys(made) if leaf not in parameters]
        needed = needed_by(results)
        scope.parameters = [each for each in parameters if each in needed]
        handle = Node(scope, "", tuple(results))
        scope.merges.append(handle)

    def call(*arguments: object) -> Tree:
        given: dict[Operand, Operand] = {}
        _map(given.setdefault, formal, arguments)
        returned = _call(program, handle, {each: given[each] for each in scope.parameters}, results)
        given |= zip(results, returned, strict=True)
        return _map(lambda leaf: given.get(leaf, leaf), pattern)

    return call


def _call(
    program: Program, handle: Node, arguments: Mapping[Node, Operand], results: Sequence[Node]
) -> list[Node]:
    returned = "{{ " + ", ".join(f"{{{each.element}}}" for each in results) + " }}"
    passed = "".join(f", {{{each.element}}} {{{index}}}" for index, each in enumerate(arguments, 1))
    template = f"call fastcc {returned} @subroutine{handle.number}(ptr {{0}}{passed})"
    packed = program.add(Node, template, handle, *arguments.values())
    return [
        program.add(type(each), f"extractvalue {returned} {{0}}, {index}", packed)
        for index, each in enumerate(results)
    ]


def _blank(scope: Scope, like: Operand) -> Node:
    return (Mask if isinstance(like, bool | Mask) else Value)(scope, "", ())


def _new_merge(scope: Scope, like: Operand) -> Node:
    scope.merges.append(_blank(scope, like))
    return scope.merges[-1]


def _leaves(tree: object) -> list[Any]:
    leaves: list[Any] = []
    _map(leaves.append, tree)
    return leaves


def _map(function: Callable[..., object], first: Tree, *others: Tree) -> Tree:
    rest: Any = others
    mapped: Any
    if isinstance(first, dict):
        mapped = {key: _map(function, leaf, *(other[key] for other in rest)) for key, leaf in first.items()}
    elif isinstance(first, list | tuple):
        items = [_map(function, *leaves) for leaves in zip(first, *rest, strict=True)]
        mapped = getattr(first, "_make", type(first))(items)
    else:
        mapped = function(first, *rest)
    return mapped  # type: ignore[no-any-return]
