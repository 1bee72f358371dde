"""The page of a system's equations, as plain data."""

from collections.abc import Mapping

from sandbox.core.formula import Line, Page, Relation
from sandbox.engines.lagrangian.declaration.symbols import Expr, symbol
from sandbox.engines.lagrangian.declaration.system import System
from sandbox.engines.lagrangian.textbook.author import write_draft
from sandbox.engines.lagrangian.textbook.terms import letter, term

_HOW_IT_MOVES = (
    "T and V are the sums of the terms below. Each coordinate q has a momentum p, which changes with the "
    "slope of L, and with Q: the other forces, and those of the constraints."
)


def write_page(system: System, parameters: Mapping[str, float]) -> Page:
    """Lagrange's equations, and then each of their terms, with these values of the parameters."""
    draft = write_draft(system, parameters)
    momentum = _equation("p", symbol("∂L") / (symbol("∂") * symbol("q_dot")), {})
    its_rate = _equation("p_dot", symbol("∂L") / symbol("∂q") + symbol("Q"), {})
    lagrangian = _equation("L", symbol("T") - symbol("V"), {})
    sections = {"Lagrangian": [Line("", (lagrangian,)), Line(_HOW_IT_MOVES, (momentum, its_rate))]}
    for title, statements in draft.sections.items():
        sections[title] = [
            Line(words, () if right is None else (_equation(left, right, draft.names),))
            for words, left, right in statements
        ]
    return Page(sections, {name: letter(name, draft.names) for name in draft.legend})


def _equation(left: str, right: Expr, names: Mapping[str, str]) -> Relation:
    return Relation(letter(left, names), "=", term(right, names))
