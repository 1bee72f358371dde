"""Lagrange's equations as SymPy objects, as a page to set in type, as plain text and as LaTeX."""

import unicodedata
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import sympy

from sandbox.core.analysis import EquationsOfMotion
from sandbox.core.formula import Letter, Line, Page, Relation
from sandbox.core.values import State
from sandbox.engines.lagrangian.analysis.conserved import conserved
from sandbox.engines.lagrangian.analysis.lagrange import MOST_TO_READ, TIME, Lagrange
from sandbox.engines.lagrangian.analysis.outlook import about_to_hold, spring_lengths
from sandbox.engines.lagrangian.declaration.symbols import Expr, symbol
from sandbox.engines.lagrangian.declaration.system import System
from sandbox.engines.lagrangian.model import Model
from sandbox.engines.lagrangian.motion.evaluate import names_in
from sandbox.engines.lagrangian.textbook.author import size_of
from sandbox.engines.lagrangian.textbook.notation import notation
from sandbox.engines.lagrangian.textbook.terms import letter, term

_LONGEST = 150  # operations in a formula that is still written in one piece
_CONSERVED = {
    "energy": ("E", "The energy, T + V"),
    "jacobi_integral": ("h", "Jacobi's integral: the energy in the moving frame"),
    "momentum_x": ("P_x", "The total momentum along x"),
    "momentum_y": ("P_y", "The total momentum along y"),
    "angular_momentum": ("J", "The angular momentum about the origin"),
}
_LATEX = {"ℓ": r"\ell ", "_": r"\_", " ": r"\ "} | {each: f"\\{each}" for each in "#$%&{}"}


class _Row(NamedTuple):
    left: Expr
    right: Expr
    words: str = ""


def equations_of_motion(model: Model, state: State) -> EquationsOfMotion:
    system, now = model.system, about_to_hold(model, state)
    lagrange = Lagrange(system, now, spring_lengths(model, now.array[: len(state)]))
    kept, moving, notes = conserved(lagrange), lagrange.moving, lagrange.notes()
    zero = sympy.S.Zero
    sections = {
        "Equations of motion": [_Row(*each.args) for each in lagrange.motion],
        "Constraints": [_Row(each, zero) for each in lagrange.constraints],
        "Constraints, differentiated": [
            _Row(*each.args)
            for each in lagrange.equations[len(moving) :]
            if each.lhs not in lagrange.constraints
        ],
        "Conserved": [
            _Row(symbol(name), each, _CONSERVED[name][1] if name in _CONSERVED else "A momentum")
            for name, each in kept.items()
        ],
        "Momenta": [_Row(symbol(f"p_{name}"), each) for name, each in lagrange.momenta.items()],
        "Lagrangian, L = T - V": [_Row(symbol("T"), lagrange.kinetic), _Row(symbol("V"), lagrange.potential)],
    }
    used = {name for rows in sections.values() for row in rows for side in row[:2] for name in names_in(side)}
    parameters = {symbol(name): now[name] for name in system.parameters if name in used}
    present = {TIME: now["t"]} | {part: now[part.name] for c in moving for part in (c.symbol, c.rate)}
    names = _names(system, lagrange)
    if not kept:
        notes.append("With these parameters, neither the energy nor a momentum is conserved.")
    brief = sections | {"Equations of motion": [_Row(*each.args) for each in lagrange.brief]}
    brief["Constraints, differentiated"] = []
    if size_of(kept.get("energy", zero)) > MOST_TO_READ:
        brief["Conserved"] = [_Row(symbol("energy"), symbol("T") + symbol("V")), *sections["Conserved"][1:]]
    sections, brief = _abbreviated(sections, used), _abbreviated(brief, used)
    values = {
        title: [_Row(name, value) for name, value in group.items()]
        for title, group in (("Parameters, in SI", parameters), ("State", present))
        if group
    }
    return EquationsOfMotion(
        time=TIME,
        coordinates=[each.symbol for each in moving],
        rates=[each.rate for each in moving],
        unknowns=lagrange.unknowns,
        equations=lagrange.equations,
        constraints=[sympy.Eq(each, 0, evaluate=False) for each in lagrange.constraints],
        kinetic=lagrange.kinetic,
        potential=lagrange.potential,
        lagrangian=lagrange.kinetic - lagrange.potential,
        momenta=lagrange.momenta,
        conserved=kept,
        parameters=parameters,
        state=present,
        notes=notes,
        page=_page(brief, names, [*(each.name for each in moving), *map(str, parameters)]),
        text="\n".join(_text(sections | values, notes, used)),
        latex="\n".join(_latex(sections, names, notes)),
    )


def _names(system: System, lagrange: Lagrange) -> dict[str, str]:
    names = notation(system)
    names |= {f"p_{name}": f"p_{names[name].replace('_', '')}" for name in lagrange.momenta}
    return {name: shown for name, (shown, _) in _CONSERVED.items()} | names


def _abbreviated(sections: dict[str, list[_Row]], used: set[str]) -> dict[str, list[_Row]]:
    """If any formula is long, the parts that recur are given names, and a section of their own."""
    sections = {title: rows for title, rows in sections.items() if rows}
    sides = [side for rows in sections.values() for row in rows for side in row[:2]]
    if max(map(size_of, sides)) <= _LONGEST:
        return sections
    free = (each for each in sympy.numbered_symbols("u", start=1, real=True) if each.name not in used)
    parts, shortened = sympy.cse(sides, free, order="none")
    pairs = zip(shortened[::2], shortened[1::2], strict=True)
    brief = {title: [_Row(*next(pairs), row.words) for row in rows] for title, rows in sections.items()}
    return brief | ({"Where": [_Row(*each) for each in parts]} if parts else {})


def _page(sections: Mapping[str, list[_Row]], names: Mapping[str, str], legend: list[str]) -> Page:
    lines = {
        title.replace("-", "−"): [
            Line(words, (Relation(term(left, names), "=", term(right, names)),))
            for left, right, words in rows
        ]
        for title, rows in sections.items()
    }
    return Page(lines, {name: letter(name, names) for name in legend})


def _text(sections: Mapping[str, list[_Row]], notes: list[str], used: set[str]) -> Iterator[str]:
    """Each equation is in SymPy's syntax, with the names that the scene declares."""
    yield from notes
    for title, rows in sections.items():
        yield f"\n{title}"
        for left, right, _ in rows:
            is_taken = title.startswith("Lagrangian") and left.name in used  # by a parameter called T or V
            shown = {"T": "kinetic", "V": "potential"}[left.name] if is_taken else left
            yield f"  {sympy.sstr(shown, full_prec=False)} = {sympy.sstr(right, full_prec=False)}"


def _latex(sections: Mapping[str, list[_Row]], names: Mapping[str, str], notes: list[str]) -> Iterator[str]:
    """One align* environment, which needs amsmath."""
    yield from (f"% {note}" for note in notes)
    lines = []
    for title, rows in sections.items():
        lines.append(rf"& \textbf{{{title}}}")
        for left, right, _ in rows:
            spelled = {
                each: _in_latex(letter(each.name, names)) for each in left.free_symbols | right.free_symbols
            }
            lines.append("& " + " = ".join(sympy.latex(side, symbol_names=spelled) for side in (left, right)))
    yield from (r"\begin{align*}", " \\\\\n".join(lines), r"\end{align*}")


def _in_latex(shown: Letter) -> str:
    stem, index = ("".join(map(_character, each)).strip() for each in (shown.stem, shown.index))
    stem = rf"\mathit{{{stem}}}" if len(shown.stem) > 1 else stem
    index = rf"\mathrm{{{index}}}" if len(shown.index) > 2 else index
    stem = rf"\{'d' * shown.dots}ot{{{stem}}}" if shown.dots else stem
    return f"{stem}_{{{index}}}" if index else stem


def _character(character: str) -> str:
    words = unicodedata.name(character, "").split()
    if words[:1] != ["GREEK"]:
        return _LATEX.get(character, character)
    name = words[-2 if words[-1] == "SYMBOL" else -1].lower().replace("lamda", "lambda")
    return f"\\{name.capitalize() if 'CAPITAL' in words else name} "
