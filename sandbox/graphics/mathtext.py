"""A SymPy expression set as readable mathematics."""

import re
import unicodedata
from collections import OrderedDict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import sympy

from sandbox.graphics import mathboxes, theme
from sandbox.graphics.canvas import Canvas, Point, Rect
from sandbox.graphics.mathboxes import SCRIPT, Box, Glyphs, overlay, row, total_width
from sandbox.graphics.stamps import stamped
from sandbox.graphics.theme import Color, TextStyle, Weight

Expression = Any  # SymPy has no type annotations

_CONSTANTS = {sympy.pi: "π", sympy.E: "e", sympy.oo: "∞", sympy.S.Half: "½", sympy.Rational(1, 4): "¼"}
_RELATIONS = {"==": "=", "!=": "≠", "<=": "≤", ">=": "≥", "<": "<", ">": ">"}
_TALL = "bdfhijkltβδζθλξϕψ"  # small letters over which a dot must sit as high as over a capital
_KEPT_FORMULAS = 128


class Formula(NamedTuple):
    """An expression that has been laid out. It is shrunk only if some unbreakable part is too wide."""

    box: Box
    shrink: float

    @property
    def width(self) -> float:
        return self.box.width * self.shrink

    @property
    def height(self) -> float:
        return self.box.descent * self.shrink

    def draw(self, canvas: Canvas, top_left: Point, color: Color = theme.TEXT) -> None:
        _draw_formula(canvas, Rect(*top_left, self.width, self.height), self, color)


@stamped
def _draw_formula(canvas: Canvas, rect: Rect, formula: Formula, color: Color) -> None:
    with canvas.transform((rect.x, rect.y), scale=formula.shrink):
        formula.box.draw(canvas, color)


_formulas: OrderedDict[Hashable, Formula] = OrderedDict()


def layout(
    canvas: Canvas,
    expression: Expression,
    width: float,
    *,
    size: float = 15,
    names: Mapping[str, str] | None = None,
    left_side: str = "",
) -> Formula:
    """Set `left_side` = `expression` in `width` pixels. `names` maps symbols' names to what is shown."""
    names = names or {}
    key = (expression, width, size, frozenset(names.items()), left_side)
    if key not in _formulas:
        setter = _Setter(canvas, names, size, width - 2.2 * size)
        boxes = setter.boxes(sympy.sympify(expression, strict=True))
        if left_side:
            boxes = [setter.symbol(left_side), setter.word(" = "), *boxes]
        box = mathboxes.paragraph(boxes, width, size)
        _formulas[key] = Formula(box, min(width / box.width, 1))
        if len(_formulas) > _KEPT_FORMULAS:
            _formulas.popitem(last=False)
    return _formulas[key]


def _letter(name: str) -> str:
    """The Greek letter that `name` spells, or else `name`."""
    case = "CAPITAL" if name[:1].isupper() else "SMALL"
    try:
        return unicodedata.lookup(f"GREEK {case} LETTER {name.upper().replace('LAMBDA', 'LAMDA')}")
    except KeyError:
        return name


@dataclass(frozen=True)
class _Setter:
    """Turns expressions into runs of boxes. Whatever is wider than `room` is left in breakable pieces."""

    canvas: Canvas
    names: Mapping[str, str]
    size: float
    room: float

    @property
    def script(self) -> "_Setter":
        return _Setter(self.canvas, self.names, max(self.size * SCRIPT, 8), self.room)

    def word(self, text: str, weight: Weight = "regular") -> Box:
        width = self.canvas.measure(text, TextStyle(self.size, weight))
        return Box(width, 0.8 * self.size, 0.2 * self.size, (Glyphs(text, (0, 0), self.size, weight),))

    def operator(self, text: str) -> Box:
        return self.word(f" {text} ")._replace(break_before="gladly")

    def symbol(self, name: str) -> Box:
        dots = 0
        while name not in self.names and (rate := re.fullmatch(r"(.+)_(d?)dot", name)):
            name, dots = rate[1], dots + 1 + len(rate[2])
        name = self.names.get(name, name)
        parts = re.fullmatch(r"([^_0-9₀-₉]+)_?(.*)", name)
        stem, index = (_letter(parts[1]), unicodedata.normalize("NFKC", parts[2])) if parts else (name, "")
        box = self.word(stem, "italic")
        if dots:
            lift = 0.21 * self.size if any(c in _TALL or c.isupper() for c in stem) else 0
            mark = self.word("." * dots)._replace(ascent=0.15 * self.size)
            left = (box.width - mark.width) / 2 + 0.08 * self.size + 0.2 * lift
            box = overlay(box.width, (box, 0, 0), (mark, left, -0.66 * self.size - lift))
        if index:
            below = self.script.word(",".join(map(_letter, index.split("_"))))
            box = overlay(box.width + below.width, (box, 0, 0), (below, box.width, 0.2 * self.size))
        return box

    def boxes(self, expression: Expression) -> list[Box]:
        if expression in _CONSTANTS:
            return [self.word(_CONSTANTS[expression])]
        if expression.is_Symbol:
            return [self.symbol(expression.name)]
        if expression.is_Add:
            return self._sum(expression.as_ordered_terms())
        if expression.is_Relational:
            relation = self.operator(_RELATIONS[expression.rel_op])
            return [*self.boxes(expression.lhs), relation, *self.boxes(expression.rhs)]
        if expression.is_Float or expression.is_Integer:
            return self._number(expression)
        if expression.is_Mul or expression.is_Rational or _is_reciprocal(expression):
            return self._sum([expression])
        if expression.is_Pow or isinstance(expression, sympy.exp):
            return self._power(*expression.as_base_exp())
        if isinstance(expression, sympy.Abs):
            return self._bracketed(self.boxes(expression.args[0]), "|", "|")
        if isinstance(expression, sympy.Piecewise):
            return self._bracketed(self._listed([self._case(*case) for case in expression.args], ";"))
        return self._call(expression) if expression.args else [self.word(str(expression))]

    def _number(self, number: Expression) -> list[Box]:
        digits, _, exponent = (str(number) if number.is_Integer else f"{float(number):.6g}").partition("e")
        if not exponent:
            return [self.word(digits.replace("-", "−"))]
        tens = self.word(f"{digits}×10".replace("-", "−"))
        return [mathboxes.raised(tens, self.script.word(str(int(exponent)).replace("-", "−")), self.size)]

    def _sum(self, terms: Sequence[Expression]) -> list[Box]:
        signed = [(term.as_coeff_Mul()[0].is_negative, term) for term in terms]
        # A sum reads better when it opens with a positive term.
        signed.insert(0, signed.pop(next((i for i, (minus, _) in enumerate(signed) if not minus), 0)))
        boxes: list[Box] = []
        for minus, term in signed:
            if boxes:
                boxes.append(self.operator("−" if minus else "+"))
            elif minus:
                boxes.append(self.word("−"))
            boxes += self._quotient(term)
        return boxes

    def _quotient(self, term: Expression) -> list[Box]:
        """A term without its sign."""
        coefficient, rest = term.as_coeff_Mul()
        coefficient = sympy.S.Half if abs(float(coefficient)) == 0.5 else abs(coefficient)
        factors = [] if rest == 1 else rest.as_ordered_factors()
        factors.sort(key=self._rank)
        above = [factor for factor in factors if not _is_reciprocal(factor)]
        below = [factor.base**-factor.exp for factor in factors if _is_reciprocal(factor)]
        stacked = coefficient.is_Rational and (below or coefficient not in _CONSTANTS)
        top, bottom = coefficient.as_numer_denom() if stacked else (coefficient, 1)
        above = [top, *above] if float(top) != 1 or not above else above
        below = [bottom, *below] if bottom != 1 else below
        if not below:
            return self._product(above)
        over, under = (
            self.boxes(part[0]) if len(part) == 1 else self._product(part) for part in (above, below)
        )
        if max(total_width(over), total_width(under)) <= self.room:
            return [mathboxes.fraction(row(over), row(under), self.size)]
        slash = self.word(" / ")._replace(break_before="if needed")
        return [*self._product(above), slash, *self._bracketed(under)]

    def _rank(self, factor: Expression) -> tuple[bool, bool, bool, int]:
        """Numbers, symbols in the order of `names`, their rates, and then the rest."""
        base, order = factor.as_base_exp()[0], list(self.names)
        name = base.name if base.is_Symbol else ""
        place = order.index(name) if name in order else len(order)
        return not factor.is_number, not name, name.endswith("dot"), place

    def _product(self, factors: Sequence[Expression]) -> list[Box]:
        boxes: list[Box] = []
        for factor in factors:
            if boxes:
                space = self.word("·") if factor.is_Number else Box(0.2 * self.size)
                boxes.append(space._replace(break_before="if needed"))
            boxes += self._bracketed(self.boxes(factor)) if factor.is_Add else self.boxes(factor)
        return boxes

    def _power(self, base: Expression, exponent: Expression) -> list[Box]:
        boxes = self.boxes(base)
        if exponent == sympy.S.Half and total_width(boxes) <= self.room:
            return [mathboxes.root(row(boxes), self.size)]
        is_ratio = exponent.is_Rational and not exponent.is_Integer
        small = self.script.word(str(exponent)) if is_ratio else row(self.script.boxes(exponent))
        if isinstance(base, sympy.sin | sympy.cos | sympy.tan):
            return [mathboxes.raised(boxes[0], small, self.size), *boxes[1:]]
        if not (base.is_Symbol or base.is_NumberSymbol or (base.is_Integer and base > 0)):
            boxes = self._bracketed(boxes)
        return [*boxes[:-1], mathboxes.raised(boxes[-1], small, self.size)]

    def _call(self, call: Expression) -> list[Box]:
        name, arguments = self.word(call.func.__name__.lower()), [self.boxes(part) for part in call.args]
        if isinstance(call, sympy.sin | sympy.cos | sympy.tan) and call.args[0].is_Symbol:
            return [name, Box(0.17 * self.size), *arguments[0]]
        return [name, *self._bracketed(self._listed(arguments, ","))]

    def _case(self, value: Expression, condition: Expression) -> list[Box]:
        if condition == sympy.true:
            return [*self.boxes(value), self.word(" otherwise")._replace(break_before="if needed")]
        return [*self.boxes(value), self.operator("if"), *self.boxes(condition)]

    def _listed(self, items: Sequence[list[Box]], separator: str) -> list[Box]:
        boxes = list(items[0])
        for item in items[1:]:
            boxes += [self.word(separator), Box(0.3 * self.size, break_before="gladly"), *item]
        return boxes

    def _bracketed(
        self, inside: list[Box], opening: mathboxes.Bracket = "(", closing: mathboxes.Bracket = ")"
    ) -> list[Box]:
        left, right = (mathboxes.bracket(kind, inside, self.size) for kind in (opening, closing))
        boxes = [left, *inside, right]
        return [row(boxes)] if total_width(boxes) <= self.room else boxes


def _is_reciprocal(factor: Expression) -> bool:
    return bool(factor.is_Pow and factor.exp.is_Number and factor.exp < 0)
