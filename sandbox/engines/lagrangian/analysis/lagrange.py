"""Lagrange's equations of a system as it stands, written out for people and for SymPy.

With time as one more coordinate, whose rate u is 1, the kinetic energy is T = ½ Σ M_ab u_a u_b. Each M_ab is
tidied once, and the equation of coordinate i follows with Christoffel's symbols of the first kind:

    Σ M_ij q_j'' + Σ Γ_iab u_a u_b + ∂V/∂q_i = Q_i + Σ λ ∂f/∂q_i
    Γ_iab = ½ (∂_a M_ib + ∂_b M_ia - ∂_i M_ab)
"""

import functools
import itertools
from collections.abc import Iterator, Mapping

import sympy

from sandbox.core.values import Values
from sandbox.engines.lagrangian.analysis.supports import supports_of
from sandbox.engines.lagrangian.declaration.parts import Coordinate
from sandbox.engines.lagrangian.declaration.symbols import Derivative, Expr, symbol
from sandbox.engines.lagrangian.declaration.system import System
from sandbox.engines.lagrangian.motion.evaluate import Evaluator, names_in
from sandbox.engines.lagrangian.textbook.author import exact_number, shortest, size_of
from sandbox.errors import InputError

TIME = sympy.Symbol("t", real=True)  # the scene's own refuses `diff`, which the user may well want here
MOST_TO_READ = 48  # operations in a term that can be taken in from the back of a room
_MOST_TO_TIDY = 120  # operations: multiplying out a larger formula can take minutes
_SOME_TIMES = (0, 0.137, 1.61, 7.3)  # s from now


class Lagrange:
    """Choices, switches, hidden parameters, the phase and the closed supports are taken as they are `now`."""

    def __init__(self, system: System, now: Values, lengths: Mapping[Expr, Expr]) -> None:
        """`lengths` gives plainer formulas for the lengths of some springs."""
        self.system, self.now, self._lengths = system, now, lengths
        self._present = Evaluator(dict(zip(now.rows, now.array.tolist(), strict=True)))
        self._resting = [each for each in system.coordinates if self._is_at_rest(each)]
        self.moving = [each for each in system.coordinates if each not in self._resting]
        self.free = [each for each in self.moving if each.name not in system.drives]
        if not self.moving:
            raise InputError("nothing is free to move at this moment, so there are no equations of motion")
        self._closed = [
            each for each in supports_of(system) if now[f"{each.name}.closed"] and self._present(each.enabled)
        ]
        self._symbols = self._kept_symbols()
        self._varying = {each.name for each in self._symbols} - set(system.parameters)
        self._settled: dict[Expr, Expr] = {}
        self._slopes = [Derivative({each: 1}) for each in (*(c.symbol for c in self.moving), TIME)]
        self._speeds = [*(each.rate for each in self.moving), sympy.S.One]
        rates = {c.symbol: c.rate for c in self.moving} | {c.rate: c.acceleration for c in self.moving}
        self.rate = Derivative(rates | {TIME: 1})

        self.multipliers: list[Expr] = []
        self.constraints: list[Expr] = []  # each is 0
        self._reactions: list[tuple[Expr, list[Expr]]] = []  # each force, and its direction
        self._conditions: list[Expr] = []  # one for each multiplier
        self._add_supports()
        self._mass = self._mass_matrix()
        pairs = itertools.combinations_with_replacement(range(len(self._speeds)), 2)
        self.kinetic = sympy.Add(*(self._mass[a][b] * self._product(a, b) for a, b in pairs))
        weights = (body.mass * g * body.position.y for g, bodies in system.weights for body in bodies)
        self.potential = _gathered(self.settle(sympy.Add(*weights)), self._varying)
        self.potential += self.settle(sympy.Add(*system.potentials))
        self.momenta = {
            each.name: sympy.Add(*(mass * speed for mass, speed in zip(row, self._speeds, strict=True)))
            for each, row in zip(self.moving, self._mass, strict=False)
            if each in self.free
        }
        self.unknowns = [*(each.acceleration for each in self.moving), *self.multipliers]
        self.motion = [self._equation(i) for i in range(len(self.moving))]
        self.brief = [self._equation(i, is_brief=True) for i in range(len(self.moving))]
        self.equations = self.motion + [sympy.Eq(each, 0, evaluate=False) for each in self._conditions]

    def _is_at_rest(self, coordinate: Coordinate) -> bool:
        """Whether it is locked, or is still and has a drive that will leave it so."""
        name, drive = coordinate.name, self.system.drives.get(coordinate.name)
        if self.now[f"{name}.locked"]:
            return True
        if drive is None or self.now[coordinate.rate.name]:
            return False
        others = {each.name for each in self.system.coordinates} - set(self.system.drives)
        if any(each.removesuffix("_dot") in others for each in names_in(drive)):
            return False
        return not any(self._present.given({"t": self.now["t"] + wait})(drive) for wait in _SOME_TIMES)

    def _kept_symbols(self) -> dict[Expr, Expr]:
        """What each symbol that stays a symbol is written as. Any other becomes its present value."""
        system = self.system
        kept = [symbol(name) for name, each in system.parameters.items() if each.slider]
        kept += [part for each in self.moving for part in (each.symbol, each.rate, each.acceleration)]
        forces = {each.force: symbol(f"lambda_{each.name}") for each in self._closed}
        for number, each in enumerate(system.contacts, 1):
            if each.normal_force in forces:
                forces |= {
                    each.normal_force: symbol(f"N_{number}"),
                    each.friction_force: symbol(f"F_{number}"),
                }
        for force, name in forces.items():
            forces[force] = symbol(f"{name}_force") if name in kept else name
        return {each: each for each in kept} | forces | {system.time: TIME}

    def settle(self, formula: Expr) -> Expr:
        """With the cases taken that the motion cannot change, and numbers for the symbols not kept."""
        if formula not in self._settled:
            self._settled[formula] = self._settle(self._lengths.get(formula, formula))
        return self._settled[formula]

    def _settle(self, formula: Expr) -> Expr:
        if formula.is_Symbol:
            if formula.name in ("work", "dissipated") or formula.name.startswith("@peak"):
                raise InputError("a force depends on the motion so far, so it has no equation to write")
            is_still = any(formula in (each.rate, each.acceleration) for each in self._resting)
            return self._symbols.get(formula, exact_number(0.0 if is_still else self.now[formula.name]))
        if not formula.args:
            return exact_number(float(formula)) if formula.is_Float else formula
        if not isinstance(formula, sympy.Expr) and names_in(formula).isdisjoint(self._varying):
            return sympy.true if self._present.holds(formula) else sympy.false
        if not formula.is_Piecewise:
            return formula.func(*map(self.settle, formula.args))
        cases = []
        for value, condition in formula.args:
            if (condition := self.settle(condition)) != sympy.false:
                cases.append((self.settle(value), condition))
            if condition == sympy.true:
                break
        return cases[0][0] if cases[0][1] == sympy.true else sympy.Piecewise(*cases, evaluate=False)

    def _add_supports(self) -> None:
        for support in self._closed:
            gap, force = self.settle(support.gap), self._symbols[support.force]
            self._add(force, [slope(gap) for slope in self._slopes], self.rate(self.rate(gap)), gap)
        for each in self.system.contacts:
            if each.friction_force in self._symbols and self._present(each.friction):
                slip, force = self.settle(each.slip), self._symbols[each.friction_force]
                along = [Derivative({c.rate: 1})(slip) for c in self.moving]
                if sliding := int(self.now[each.sliding.name]):
                    law = force + sliding * self.settle(each.friction * each.normal_force)
                    self._add(force, along, law, law)
                else:
                    self._add(force, along, self.rate(slip), slip)

    def _add(self, force: Expr, direction: list[Expr], condition: Expr, constraint: Expr) -> None:
        self.multipliers.append(force)
        self._reactions.append((force, direction))
        self._conditions.append(condition)
        self.constraints.append(tidied(constraint))

    def _mass_matrix(self) -> list[list[Expr]]:
        carried = [
            (self.settle(inertia), [slope(self.settle(position)) for slope in self._slopes])
            for body in self.system.bodies
            for inertia, position in (
                *((body.mass, each) for each in (*body.position, body.depth)),
                (body.inertia, body.angle),
            )
        ]
        sizes = range(len(self._slopes))
        return [
            [tidied(sympy.Add(*(m * (row[a] * row[b]) for m, row in carried))) for b in sizes] for a in sizes
        ]

    def _product(self, a: int, b: int) -> Expr:
        """u_a u_b, as it counts in half a sum over both orders."""
        return self._speeds[a] * self._speeds[b] / (2 if a == b else 1)

    def _equation(self, i: int, *, is_brief: bool = False) -> Expr:
        """If `is_brief`, a long slope of V is left as ∂V/∂q, which is only for reading."""
        own, mass, slopes = self.moving[i], self._mass, self._slopes
        if own not in self.free:
            return sympy.Eq(own.acceleration, self.settle(self.system.drives[own.name]), evaluate=False)
        left = [mass[i][j] * each.acceleration for j, each in enumerate(self.moving)]
        for a, b in itertools.combinations_with_replacement(range(len(slopes)), 2):
            twice = slopes[a](mass[i][b]) + slopes[b](mass[i][a]) - slopes[i](mass[a][b])
            left.append(tidied(twice) * self._product(a, b))
        right = [tidied(-slopes[i](each)) for each in sympy.Add.make_args(self.potential)]
        if is_named := is_brief and size_of(sympy.Add(*right)) > MOST_TO_READ:
            right = [-symbol("∂V") / (symbol("∂") * own.symbol)]
        right += self._forces(slopes[i])
        right += [force * tidied(direction[i]) for force, direction in self._reactions]
        is_coupled = any(each != 0 for j, each in enumerate(mass[i][:-1]) if j != i)
        if is_named or is_coupled or size_of(mass[i][i]) > MOST_TO_READ / 4:
            return sympy.Eq(sympy.Add(*left), sympy.Add(*right), evaluate=False)
        terms = [*right, *(-each for j, each in enumerate(left) if j != i)]
        return sympy.Eq(own.acceleration, sympy.Add(*(each / mass[i][i] for each in terms)), evaluate=False)

    def _forces(self, slope: Derivative) -> Iterator[Expr]:
        for load in self.system.loads:
            pairs = zip(map(self.settle, load.positions), map(self.settle, load.values), strict=True)
            yield tidied(sympy.Add(*(value * slope(position) for position, value in pairs)))

    def notes(self) -> list[str]:
        system, notes = self.system, []
        if system.phases:
            notes.append(f"These hold in the phase {self.now.phase}.")
        if choices := [each for each in system.parameters.values() if each.is_discrete]:
            taken = ", ".join(f"{c.name} = {str(c.write(self.now[c.name])).lower()}" for c in choices)
            notes.append(f"They are for {taken}.")
        if self._resting:
            notes.append(f"At rest, and left out: {', '.join(each.name for each in self._resting)}.")
        if self._lengths:
            notes.append("They hold while the ends of no spring pass each other.")
        if system.contacts:
            notes.append("They hold until the next impact, or until a contact parts, sticks or slips.")
        elif any(each.one_sided for each in system.constraints):
            notes.append("They hold until a one-sided constraint opens or closes.")
        return notes


@functools.lru_cache(maxsize=1024)
def tidied(formula: Expr) -> Expr:
    """The shortest of a few forms, if it is small enough to try them."""
    is_plain = (
        not formula.has(sympy.Piecewise, sympy.Max, sympy.Min) if size_of(formula) <= _MOST_TO_TIDY else False
    )
    if not is_plain or not formula.args:
        return formula
    # Multiplying out would scatter a root or a denominator, so each stands aside as a symbol.
    roots = {
        each: sympy.Dummy() for each in formula.atoms(sympy.Pow) if not (each.exp.is_Integer and each.exp > 0)
    }
    short = shortest(formula.xreplace(roots)).xreplace({dummy: each for each, dummy in roots.items()})
    short = short.xreplace({each: exact_number(float(each)) for each in short.atoms(sympy.Float)})
    return min(short, formula, key=size_of)


def _gathered(formula: Expr, varying: set[str]) -> Expr:
    """A small sum, with one term for each function of the coordinates."""
    if size_of(formula) > _MOST_TO_TIDY or formula.has(sympy.Piecewise):
        return formula
    moving = [each for each in formula.free_symbols if each.name in varying]
    groups: dict[Expr, Expr] = {}
    for term in sympy.Add.make_args(sympy.expand_mul(formula)):
        constant, rest = term.as_independent(*moving, as_Add=False)
        groups[rest] = groups.get(rest, 0) + constant
    return sympy.Add(*(sympy.factor_terms(constant) * rest for rest, constant in groups.items()))
