"""A formula set in type, and broken into lines that fit."""

from collections import OrderedDict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sandbox.core.formula import Call, Cases, Letter, Numeral, Power, Product, Relation, Sum, Term
from sandbox.graphics import mathboxes, theme
from sandbox.graphics.canvas import Canvas, Point, Rect
from sandbox.graphics.mathboxes import SCRIPT, Box, Glyphs, overlay, row, total_width
from sandbox.graphics.stamps import stamped
from sandbox.graphics.theme import Color, TextStyle, Weight

_TRIGONOMETRIC = ("sin", "cos", "tan")  # written with no brackets round a letter, and squared as sin²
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


def layout(canvas: Canvas, term: Term, width: float, *, size: float = 15) -> Formula:
    """Set a term in `width` pixels."""
    key = (term, width, size)
    if key not in _formulas:
        box = mathboxes.paragraph(_Setter(canvas, size, width - 2.2 * size).boxes(term), width, size)
        _formulas[key] = Formula(box, min(width / box.width, 1))
        if len(_formulas) > _KEPT_FORMULAS:
            _formulas.popitem(last=False)
    return _formulas[key]


@dataclass(frozen=True)
class _Setter:
    """Turns terms into runs of boxes. Whatever is wider than `room` is left in breakable pieces."""

    canvas: Canvas
    size: float
    room: float

    @property
    def script(self) -> "_Setter":
        return _Setter(self.canvas, max(self.size * SCRIPT, 8), self.room)

    def word(self, text: str, weight: Weight = "regular") -> Box:
        width = self.canvas.measure(text, TextStyle(self.size, weight))
        return Box(width, 0.8 * self.size, 0.2 * self.size, (Glyphs(text, (0, 0), self.size, weight),))

    def operator(self, text: str) -> Box:
        return self.word(f" {text} ")._replace(break_before="gladly")

    def boxes(self, term: Term) -> list[Box]:
        match term:
            case Letter():
                return [self._letter(term)]
            case Numeral(digits, exponent) if exponent:
                return [mathboxes.raised(self.word(f"{digits}×10"), self.script.word(exponent), self.size)]
            case Numeral(digits):
                return [self.word(digits)]
            case Product():
                return self._sum([term])
            case Sum(terms):
                return self._sum(terms)
            case Power(base, exponent):
                return self._power(base, exponent)
            case Call(name, arguments):
                return self._call(name, arguments)
            case Relation(left, sign, right):
                between = (
                    self.word(" = ") if sign == "=" and isinstance(left, Letter) else self.operator(sign)
                )
                return [*self.boxes(left), between, *self.boxes(right)]
            case Cases(cases):
                return self._bracketed(self._listed([self._case(*case) for case in cases], ";"))

    def _letter(self, letter: Letter) -> Box:
        box = self.word(letter.stem, "italic")
        if letter.dots:
            lift = 0.21 * self.size if any(c in _TALL or c.isupper() for c in letter.stem) else 0
            mark = self.word("." * letter.dots)._replace(ascent=0.15 * self.size)
            left = (box.width - mark.width) / 2 + 0.08 * self.size + 0.2 * lift
            box = overlay(box.width, (box, 0, 0), (mark, left, -0.66 * self.size - lift))
        if letter.index:
            below = self.script.word(letter.index)
            box = overlay(box.width + below.width, (box, 0, 0), (below, box.width, 0.2 * self.size))
        return box

    def _sum(self, terms: Sequence[Product]) -> list[Box]:
        boxes: list[Box] = []
        for term in terms:
            if boxes:
                boxes.append(self.operator("−" if term.is_negative else "+"))
            elif term.is_negative:
                boxes.append(self.word("−"))
            boxes += self._quotient(term.above, term.below)
        return boxes

    def _quotient(self, above: Sequence[Term], below: Sequence[Term]) -> list[Box]:
        if not below:
            return self._product(above)
        over, under = (
            self.boxes(part[0]) if len(part) == 1 else self._product(part) for part in (above, below)
        )
        if max(total_width(over), total_width(under)) <= self.room:
            return [mathboxes.fraction(row(over), row(under), self.size)]
        slash = self.word(" / ")._replace(break_before="if needed")
        return [*self._product(above), slash, *self._bracketed(under)]

    def _product(self, factors: Sequence[Term]) -> list[Box]:
        boxes: list[Box] = []
        for factor in factors:
            if boxes:
                is_digits = isinstance(factor, Numeral) and not factor.digits.isalpha()
                space = self.word("·") if is_digits else Box(0.2 * self.size)
                boxes.append(space._replace(break_before="if needed"))
            boxes += self._bracketed(self.boxes(factor)) if isinstance(factor, Sum) else self.boxes(factor)
        return boxes

    def _power(self, base: Term, exponent: Term) -> list[Box]:
        boxes, small = self.boxes(base), row(self.script.boxes(exponent))
        if isinstance(base, Call) and base.name in _TRIGONOMETRIC:
            return [mathboxes.raised(boxes[0], small, self.size), *boxes[1:]]
        is_bare = isinstance(base, Numeral) and base.digits.isalnum() and not base.exponent
        if not (is_bare or isinstance(base, Letter)):
            boxes = self._bracketed(boxes)
        return [*boxes[:-1], mathboxes.raised(boxes[-1], small, self.size)]

    def _call(self, name: str, arguments: Sequence[Term]) -> list[Box]:
        inside = self._listed([self.boxes(each) for each in arguments], ",")
        if name == "abs":
            return self._bracketed(inside, "|", "|")
        if name == "sqrt" and total_width(inside) <= self.room:
            return [mathboxes.root(row(inside), self.size)]
        if name == "sqrt":
            return self._power(arguments[0], Numeral("1/2"))
        if name in _TRIGONOMETRIC and isinstance(arguments[0], Letter):
            return [self.word(name), Box(0.17 * self.size), *inside]
        return [self.word(name), *self._bracketed(inside)]

    def _case(self, value: Term, condition: Term | None) -> list[Box]:
        if condition is None:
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
