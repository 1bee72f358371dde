"""Formulas in a machine, such as `-arm_length * cos(30 * deg)`. They are arithmetic, and never code."""

import ast
import functools
import math
import operator
import re
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from sandbox.core.values import Floats
from sandbox.errors import InputError, find_name

MAX_LENGTH = 200  # characters, which also bounds the nesting

CONSTANTS = {"pi": math.pi, "deg": math.pi / 180}
_FUNCTIONS: dict[str, Callable[..., float]] = {
    "sin": math.sin, "cos": math.cos, "tan": math.tan, "asin": math.asin, "acos": math.acos,
    "atan": math.atan, "atan2": math.atan2, "sqrt": math.sqrt, "hypot": math.hypot, "exp": math.exp,
    "log": math.log, "abs": abs, "min": min, "max": max,
}  # fmt: skip
_NUMPY_NAMES = {
    "asin": "arcsin", "acos": "arccos", "atan": "arctan", "atan2": "arctan2", "min": "fmin", "max": "fmax",
}  # fmt: skip
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_NAME = re.compile(r"(?<![\w.])[^\W\d]\w*")
_ADDRESS = re.compile(rf"{_NAME.pattern}+(?:\s*\.\s*\w+)*+(?!\s*\()")  # a name that is not a function's
_NUMBER = r"[\d._]+(?:[eE][-+]?\d+)?"
_PLAIN_AMOUNT = re.compile(rf"[-+−]?(?:{_NUMBER}|(?:{_NUMBER}\*)?(?:pi|π))(?:/{_NUMBER})?")
_NUMBER_WITH_UNIT = re.compile(r"(?<![\w.])[\d.]++(?:[eE][-+]?\d+)?+\s*[^\W\d]")


def is_formula(text: str) -> bool:
    """Whether text is arithmetic, and not an amount such as `6 ft`, `2,5` or `3*pi/4`."""
    tree = _tree(text)
    if tree is None or _PLAIN_AMOUNT.fullmatch(text.replace(" ", "")):
        return False
    return has_names(text) or isinstance(tree, ast.BinOp | ast.UnaryOp)


def evaluate(text: str, value_of: Callable[[str], float]) -> float:
    """The value of a formula. `value_of` gives that of a name such as `length` or `tip.x`."""
    result: float = _evaluated(text, value_of, _FUNCTIONS, _OPERATORS)
    if not math.isfinite(result):
        raise InputError(f"{text!r} has no finite value")
    return result


def evaluate_along(text: str, value_of: Callable[[str], float | Floats]) -> Floats:
    """`evaluate`, where some names stand for arrays. It is not finite where the formula has no value."""
    functions = {name: functools.partial(_along, _NUMPY_NAMES.get(name, name)) for name in _FUNCTIONS}
    with np.errstate(all="ignore"):
        return np.asarray(_evaluated(text, value_of, functions, _OPERATORS | {ast.Pow: np.float_power}))


def _along(name: str, *arguments: float | Floats) -> Any:
    """A function of NumPy's, which would take an argument too many as the array to write into."""
    function = getattr(np, name)
    if len(arguments) != function.nin:
        raise TypeError(f"a function is given {len(arguments)} arguments, and takes {function.nin}")
    return function(*arguments)


def _evaluated(
    text: str,
    value_of: Callable[[str], Any],
    functions: Mapping[str, Callable[..., Any]],
    operators: Mapping[type, Callable[..., Any]],
) -> Any:
    def value(node: Any) -> Any:
        match node:
            case ast.Constant(int() | float() as number):
                return float(number)
            case ast.Name(name) if name in CONSTANTS:
                return CONSTANTS[name]
            case ast.Name() | ast.Attribute():
                return value_of(ast.unparse(node))
            case ast.UnaryOp(sign, operand) if type(sign) in operators:
                return operators[type(sign)](value(operand))
            case ast.BinOp(left, sign, right) if type(sign) in operators:
                return operators[type(sign)](value(left), value(right))
            case ast.Call(ast.Name(name), arguments, []):
                return functions[find_name("function", name, functions)](*map(value, arguments))
        raise InputError("a formula holds only numbers, names, + - * / ^ and functions such as sin")

    try:
        return value(_tree(text))
    except InputError:
        raise
    except (ArithmeticError, ValueError, TypeError) as error:
        raise InputError(f"{text!r} has no value: {error}") from None


def has_names(text: str) -> bool:
    """Whether a formula holds anything but numbers and signs."""
    return bool(_NAME.search(text))


def names_in(text: str) -> set[str]:
    """The numbers that a formula uses, as it spells them: `length` and `tip.x`, but not `pi` or `sin`."""
    return set(_ADDRESS.findall(text)) - CONSTANTS.keys()


def with_names(text: str, renamed: Mapping[str, str]) -> str:
    """A formula with others in the place of some of its `names_in`."""
    return _ADDRESS.sub(lambda name: renamed.get(name[0], name[0]), text)


@functools.lru_cache(maxsize=4096)
def _tree(text: str) -> ast.expr | None:
    if len(text) > MAX_LENGTH or _NUMBER_WITH_UNIT.search(text):
        return None
    try:
        return ast.parse(text.strip().replace("^", "**").replace("−", "-"), mode="eval").body
    except (SyntaxError, ValueError):
        return None
