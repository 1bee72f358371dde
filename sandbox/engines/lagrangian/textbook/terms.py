"""A SymPy expression as the plain terms of a formula, in the order in which a physicist writes them."""

import re
import unicodedata
from collections.abc import Mapping

import sympy

from sandbox.core.formula import Call, Cases, Letter, Numeral, Power, Product, Relation, Sum, Term
from sandbox.engines.lagrangian.declaration.symbols import Expr

_CONSTANTS = {sympy.pi: "π", sympy.E: "e", sympy.oo: "∞", sympy.S.Half: "½", sympy.Rational(1, 4): "¼"}
_RELATIONS = {"==": "=", "!=": "≠", "<=": "≤", ">=": "≥", "<": "<", ">": ">"}


def letter(name: str, names: Mapping[str, str]) -> Letter:
    """The letter for a symbol. `names` maps symbols' names to what is shown, such as "theta_1"."""
    dots = 0
    while name not in names and (rate := re.fullmatch(r"(.+)_(d?)dot", name)):
        name, dots = rate[1], dots + 1 + len(rate[2])
    name = names.get(name, name)
    if not (parts := re.fullmatch(r"([^_0-9₀-₉]+)_?(.*)", name)):
        return Letter(name, "", dots)
    index = unicodedata.normalize("NFKC", parts[2])
    return Letter(_greek(parts[1]), ",".join(map(_greek, index.split("_"))), dots)


def term(expression: Expr, names: Mapping[str, str]) -> Term:
    """The symbols of a product come in the order of `names`."""
    if expression in _CONSTANTS:
        return Numeral(_CONSTANTS[expression])
    if expression.is_Symbol:
        return letter(expression.name, names)
    if expression.is_Add:
        terms = [_product(each, names) for each in expression.as_ordered_terms()]
        # A sum reads better when it opens with a positive term.
        terms.insert(0, terms.pop(next((i for i, each in enumerate(terms) if not each.is_negative), 0)))
        return Sum(tuple(terms))
    if expression.is_Relational:
        sign = _RELATIONS[expression.rel_op]
        return Relation(term(expression.lhs, names), sign, term(expression.rhs, names))
    if expression.is_Float or expression.is_Integer:
        return _numeral(expression)
    if expression.is_Mul or expression.is_Rational or _is_reciprocal(expression):
        return _product(expression, names)
    if expression.is_Pow or isinstance(expression, sympy.exp):
        base, exponent = expression.as_base_exp()
        return _power(base, exponent, names)
    if isinstance(expression, sympy.Piecewise):
        return Cases(
            tuple(
                (term(value, names), None if condition == sympy.true else term(condition, names))
                for value, condition in expression.args
            )
        )
    if not expression.args:
        return Numeral(str(expression))
    return Call(expression.func.__name__.lower(), tuple(term(each, names) for each in expression.args))


def _greek(name: str) -> str:
    """The Greek letter that `name` spells, or else `name`."""
    case = "CAPITAL" if name[:1].isupper() else "SMALL"
    try:
        return unicodedata.lookup(f"GREEK {case} LETTER {name.upper().replace('LAMBDA', 'LAMDA')}")
    except KeyError:
        return name


def _numeral(number: Expr) -> Numeral:
    digits, _, exponent = (str(number) if number.is_Integer else f"{float(number):.6g}").partition("e")
    return Numeral(digits.replace("-", "−"), exponent and str(int(exponent)).replace("-", "−"))


def _power(base: Expr, exponent: Expr, names: Mapping[str, str]) -> Term:
    if exponent == sympy.S.Half:
        return Call("sqrt", (term(base, names),))
    return Power(term(base, names), Numeral(str(exponent)) if exponent.is_Rational else term(exponent, names))


def _product(expression: Expr, names: Mapping[str, str]) -> Product:
    signed, rest = expression.as_coeff_Mul()
    coefficient = sympy.S.Half if abs(float(signed)) == 0.5 else abs(signed)
    factors = sorted([] if rest == 1 else rest.as_ordered_factors(), key=lambda each: _rank(each, names))
    above = [factor for factor in factors if not _is_reciprocal(factor)]
    below = [factor.base**-factor.exp for factor in factors if _is_reciprocal(factor)]
    stacked = coefficient.is_Rational and (below or coefficient not in _CONSTANTS)
    top, bottom = coefficient.as_numer_denom() if stacked else (coefficient, 1)
    above = [top, *above] if float(top) != 1 or not above else above
    below = [bottom, *below] if bottom != 1 else below
    over, under = (tuple(term(each, names) for each in part) for part in (above, below))
    return Product(over, under, bool(signed.is_negative))


def _rank(factor: Expr, names: Mapping[str, str]) -> tuple[bool, bool, bool, int]:
    """Numbers, symbols in the order of `names`, their rates, and then the rest."""
    base, order = factor.as_base_exp()[0], list(names)
    name = base.name if base.is_Symbol else ""
    place = order.index(name) if name in order else len(order)
    return not factor.is_number, not name, name.endswith("dot"), place


def _is_reciprocal(factor: Expr) -> bool:
    return bool(factor.is_Pow and factor.exp.is_Number and factor.exp < 0)
