"""Finding the points at which a potential or a constraint acts, from the way that its formula is written.

A function f(q) of the coordinates gives only a generalised force, which many sets of real forces would
match. But if f is written with the positions of some points, as f(P₁, P₂, ...), the force at each is along
∂f/∂P. SymPy has by then merged those positions into longer sums, so they are found again by treating each
sum as a linear form, and looking in it for a multiple of a known point's x or y.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import sympy

from sandbox.engines.lagrangian.declaration.parts import Body
from sandbox.engines.lagrangian.declaration.symbols import Derivative, Expr, Vector, symbol
from sandbox.engines.lagrangian.declaration.system import System

# The coefficient of each term that depends on the coordinates. The key 1 holds all that does not.
_LinearForm: TypeAlias = dict[Expr, Expr]


class Site(NamedTuple):
    """A point that the scene has a formula for, and the body that it is fixed in, if the scene says."""

    point: Vector
    body: Body | None


class _Component(NamedTuple):
    """The part of a site's x or y that moves, and the symbol that stands for it."""

    site: Site
    axis: int
    form: _LinearForm
    marker: Expr


class _AmbiguousError(Exception):
    """A formula could as well have been written with one point as with another."""


def sites_of(system: System) -> list[Site]:
    """Centres, then the points taken on bodies, the ends and corners of their bounds, and all others."""
    sites = [Site(body.position, body) for body in system.bodies]
    sites += [Site(point, body) for body in system.bodies for point in body.marked_points]
    for grip in system.grips:
        left, bottom, right, top = grip.bounds
        if grip.body and not grip.body.is_round and any(grip.bounds):
            sites += [
                Site(grip.position + Vector(x, y).rotated(grip.angle), grip.body)
                for y in ((bottom + top) * sympy.S.Half, bottom, top)
                for x in (left, right, (left + right) * sympy.S.Half)
            ]
    loose = [*system.named_points, *(end for link in system.links for end in (link.start, link.end))]
    loose.append(Vector(sympy.S.Zero, sympy.S.Zero))
    return list(dict.fromkeys([*sites, *(Site(point, None) for point in loose)]))


class Placer:
    """It writes formulas anew in terms of the sites of a system."""

    def __init__(self, system: System, sites: Sequence[Site]) -> None:
        self._coordinates = [each.symbol for each in system.coordinates]
        self._components: list[_Component] = []
        for site in sites:
            for axis, part in enumerate(site.point):
                form = {term: factor for term, factor in self._form(part).items() if term != 1}
                if form and not any(
                    each.axis == axis and _is_same(each.form, form) for each in self._components
                ):
                    marker = symbol(f"@site{len(self._components)}")
                    self._components.append(_Component(site, axis, form, marker))

    def slopes(self, formula: Expr) -> dict[Site, Vector] | None:
        """∂f/∂P at each point P that a formula is written with, or None if it is not written with points."""
        try:
            marked = self._marked(formula, {})
        except _AmbiguousError:
            return None
        if any(Derivative({each: 1})(marked) != 0 for each in self._coordinates):
            return None
        used = [each for each in self._components if marked.has(each.marker)]
        meanings = {each.marker: _total(each.form) for each in used}
        slopes: dict[Site, Vector] = {}
        for each in used:
            slope, zero = Derivative({each.marker: 1})(marked).xreplace(meanings), sympy.S.Zero
            along = Vector(zero, slope) if each.axis else Vector(slope, zero)
            slopes[each.site] = along + slopes.get(each.site, (0, 0))
        return slopes

    def _form(self, formula: Expr) -> _LinearForm:
        form: _LinearForm = {}
        for term in sympy.Add.make_args(formula):
            factor, rest = term.as_independent(*self._coordinates, as_Add=False)
            for inner, share in (self._form(rest) if rest.is_Add else {rest: 1}).items():
                form[inner] = form.get(inner, 0) + factor * share
        return {term: factor for term, factor in form.items() if factor != 0}

    def _marked(self, formula: Expr, known: dict[Expr, Expr]) -> Expr:
        """The formula with a marker in place of each site's x or y."""
        if formula not in known:
            form, found = self._form(formula), []
            while match := self._best_match(form):
                component, ratio = match
                found.append(ratio * component.marker)
                form = {term: factor for term, factor in form.items() if term not in component.form}
            rest = (factor * self._marked_within(term, known) for term, factor in form.items())
            known[formula] = sympy.Add(*found, *rest)
        return known[formula]

    def _marked_within(self, term: Expr, known: dict[Expr, Expr]) -> Expr:
        if isinstance(term, sympy.Piecewise):
            cases = ((self._marked(value, known), condition) for value, condition in term.args)
            return sympy.Piecewise(*cases, evaluate=False)
        return term.func(*(self._marked(each, known) for each in term.args)) if term.args else term

    def _best_match(self, form: _LinearForm) -> tuple[_Component, Expr] | None:
        """The longest component that the form holds a multiple of, and of those the plainest multiple."""
        ranked = []
        for component in self._components:
            if (ratio := _ratio(form, component.form)) is not None:
                is_unit = ratio.is_number and math.isclose(abs(ratio), 1)
                size = 0 if ratio.is_number else sympy.count_ops(ratio)
                ranked.append(((-len(component.form), not is_unit, size), component, ratio))
        if not ranked:
            return None
        (rank, component, ratio), *others = sorted(ranked, key=lambda each: each[0])
        rivals = [each for each in others if each[1].form.keys() == component.form.keys()]
        if rivals and (rivals[0][0] == rank or sympy.denom(ratio).free_symbols):
            raise _AmbiguousError
        return component, ratio


def _total(form: _LinearForm) -> Expr:
    return sympy.Add(*(factor * term for term, factor in form.items()))


def _ratio(whole: _LinearForm, part: _LinearForm) -> Expr | None:
    """The multiple of `part` that is in `whole`, if there is one."""
    if not part.keys() <= whole.keys():
        return None
    first, *others = (sympy.sympify(whole[term]) / factor for term, factor in part.items())
    return first if all(_is_one(each / first) for each in others) else None


def _is_same(one: _LinearForm, other: _LinearForm) -> bool:
    return one.keys() == other.keys() and _is_one(_ratio(one, other))


def _is_one(ratio: Expr | None) -> bool:
    """To rounding, as 0.1 + 0.2 is not 0.3."""
    return ratio is not None and bool(ratio.is_number) and math.isclose(ratio, 1)
