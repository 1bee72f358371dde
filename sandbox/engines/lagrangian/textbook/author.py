"""A system's energies, forces and constraints, tidied into the formulas that a textbook would give."""

import itertools
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import sympy
from sympy.simplify.fu import TR8

from sandbox.core.state import CONTROLS
from sandbox.engines.lagrangian.declaration.parts import Body, Load
from sandbox.engines.lagrangian.declaration.symbols import Derivative, Expr, symbol
from sandbox.engines.lagrangian.declaration.system import System
from sandbox.engines.lagrangian.textbook.notation import notation
from sandbox.engines.lagrangian.textbook.work import can_do_work
from sandbox.errors import in_words

# Sizes of formulas, in operations.
_MOST_TO_TIDY, _MOST_TO_SHOW, _MOST_IN_A_FORCE, _MOST_IN_A_CONSTANT = 30, 48, 20, 14
_HIGHEST_POWER = 8  # that is multiplied out
_TRIAL_DISTANCES = tuple(map(sympy.Float, (0.013, 0.057, 0.11)))  # m


class Statement(NamedTuple):
    """A remark, an equation, or a remark and then its equation."""

    words: str = ""
    left: str = ""
    right: Expr = None


class Draft(NamedTuple):
    """A page whose formulas are still SymPy's."""

    sections: dict[str, list[Statement]]
    names: dict[str, str]  # the symbol that is shown for each name
    legend: list[str]  # the coordinates and parameters that appear


def write_draft(system: System, parameters: Mapping[str, float]) -> Draft:
    """Choices, switches and hidden parameters are taken as they are now, and the player's hands are off."""
    author = _Author(system, parameters)
    forces = (line for load in system.loads for line in author.load(load))
    sections = {
        "Kinetic energy T": [line for body in system.bodies for line in author.kinetic(body)],
        "Potential energy V": list(author.potential()),
        "Constraints": list(author.constraints()),
        "Other forces Q": [line for line, _ in itertools.groupby(forces)],
    }
    sections["Where"] = list(author.definitions(_mentioned(sections)))
    names, mentioned = author.names, _mentioned(sections)
    legend = [name for name in (*system.starts, *system.parameters) if name in names and name in mentioned]
    return Draft({title: lines for title, lines in sections.items() if lines}, names, legend)


def _mentioned(sections: Mapping[str, list[Statement]]) -> set[str]:
    formulas = [line.right for lines in sections.values() for line in lines if line.right is not None]
    names = (each.name for formula in formulas for each in formula.free_symbols)
    return {name.removesuffix("_ddot").removesuffix("_dot") for name in names}


class _Author:
    """It writes the statements for each part of a system, and gives letters to long constants as it goes."""

    def __init__(self, system: System, parameters: Mapping[str, float]) -> None:
        self._system, self._parameters = system, parameters
        self.names = notation(system)
        self._given = {symbol(name): sympy.S.Zero for name in CONTROLS}
        self._values = {symbol(name): exact_number(value) for name, value in parameters.items()} | self._given
        for name, each in system.parameters.items():
            if not each.slider:
                self._given[symbol(name)] = exact_number(float(f"{parameters[name]:.3g}"))
        self._constants: dict[Expr, Expr] = {}
        self._aliases = {system.outputs[name]: symbol(name) for name in self.names if name in system.outputs}
        moving = [each for each in system.coordinates if each.locked.xreplace(self._values) != sympy.true]
        self._rates = [each.rate for each in moving]
        self._rate = Derivative({system.time: 1} | {each.symbol: each.rate for each in moving})

    def kinetic(self, body: Body) -> Iterator[Statement]:
        index = self._index(body)
        turning = self._plain(body.inertia * self._rate(self._plain(body.angle)) ** 2 / 2)
        if speed := self._speed_along_track(body):
            yield Statement("", f"T{index}", _half(self._plain(body.mass), speed**2) + turning)
            return
        places = dict(zip("xyz", map(self._plain, (*body.position, body.depth)), strict=True))
        places = {axis: place for axis, place in places.items() if self._rate(place) != 0}
        if all(
            size_of(place) <= _MOST_TO_TIDY and not place.has(sympy.Piecewise) for place in places.values()
        ):
            speed_squared = self._tidied(sympy.Add(*(self._rate(place) ** 2 for place in places.values())))
            if size_of(speed_squared) <= _MOST_TO_SHOW:
                if (energy := _half(self._plain(body.mass), speed_squared) + turning) != 0:
                    yield Statement("", f"T{index}", energy)
                return
        speed_squared = sympy.Add(*(symbol(f"{axis.upper()}{index}_dot") ** 2 for axis in places))
        yield Statement("", f"T{index}", _half(self._plain(body.mass), speed_squared) + turning)
        for axis, place in places.items():
            yield self._line("", f"{axis.upper()}{index}", place)

    def _speed_along_track(self, body: Body) -> Expr | None:
        """The rate of its one coordinate, if that is the distance along a track.

        SymPy cannot show this of a track such as the cycloid, so it is tried at a few places.
        """
        place = (*body.position, body.depth)
        used = [each for each in self._system.coordinates if any(part.has(each.symbol) for part in place)]
        if len(used) != 1 or self._system.starts[used[0].symbol.name].unit != "m":
            return None
        [along] = used
        speed_squared = sympy.Add(*(self._rate(self._evaluated(part)) ** 2 for part in place))
        trials = (speed_squared.xreplace({along.symbol: at, along.rate: 1}) for at in _TRIAL_DISTANCES)
        is_distance = all(each.is_number and abs(complex(each) - 1) < 1e-9 for each in trials)
        return along.rate if is_distance else None

    def potential(self) -> Iterator[Statement]:
        for strength, bodies in self._system.weights:
            for body in bodies:
                if (height := self._plain(body.position.y)).free_symbols - set(self._values):
                    energy = sympy.factor_terms(self._plain(body.mass * strength) * height)
                    yield self._line("", f"V{self._index(body)}", energy)
        for number, energy in enumerate(self._system.potentials, 1):
            yield self._line("", f"V_{number}", energy)

    def constraints(self) -> Iterator[Statement]:
        system = self._system
        for each in system.constraints:
            rule = "one-sided, f ≥ 0" if each.one_sided else "f = 0"
            yield self._line(f"{in_words(each.name)}: {rule}.", "f", each.gap)
        for name, acceleration in system.drives.items():
            words = f"{system.quantities[name].label} is driven:"
            yield self._line(words, f"{name}_ddot", acceleration)
        if system.contacts:
            words = f"{len(system.contacts)} gaps between discs and walls stay open or just closed."
            yield Statement(f"{words} An impact is an impulse along the gradient of its gap, with friction.")

    def load(self, load: Load) -> Iterator[Statement]:
        system = self._system
        if load.body:
            words = f"{in_words(load.label)} on {load.body.name.replace('_', ' ')}"
            sides = self._components(load.body, load)
        else:
            along = system.quantities.get(str(load.positions[0]))
            words = "Friction" if load.dissipates else "A push"
            words += f" along {along.label[:1].lower()}{along.label[1:]}" if along else " on a body's turning"
            sides = {"Q": load.values[0]}
        formulas = {side: sympy.factor_terms(self._plain(value)) for side, value in sides.items()}
        has_controls = any(value.has(*map(symbol, CONTROLS)) for value in load.values)
        is_played = has_controls and all(each == 0 for each in formulas.values())
        yield Statement(
            f"{words}{', by the keys,' if is_played else ''}{self._effect(load)}".rstrip(",") + "."
        )
        if all(_is_readable(each) and size_of(each) <= _MOST_IN_A_FORCE for each in formulas.values()):
            for side, formula in formulas.items():
                if formula != 0 and self.names.get(str(formula)) != side:
                    yield Statement("", side, formula)

    def _effect(self, load: Load) -> str:
        """What it does to the energy. Nothing is claimed where a linkage may keep it from doing any work."""
        works = can_do_work(load.values, list(map(self._rate, load.positions)), self._parameters)
        if works is False:
            return " does no work"
        if works is None or not all(each.one_sided for each in self._system.constraints):
            return ""
        return " makes heat" if load.dissipates else " can do work"

    def _components(self, body: Body, load: Load) -> dict[str, Expr]:
        """A force in proportion to the body's velocity v is written as one vector."""
        declared = list(zip(load.values, body.velocity, strict=True))
        factored = ([sympy.factor_terms(self._plain(each)) for each in pair] for pair in declared)
        for pairs in (declared, factored):  # SymPy multiplies a plain number into a sum
            ratios = {
                self._constant_ratio(value, speed) for value, speed in pairs if (value, speed) != (0, 0)
            }
            if len(ratios) == 1 and (ratio := ratios.pop()) is not None:
                return {"F": ratio * symbol(f"v{self._index(body)}")}
        return dict(zip(("F_x", "F_y"), load.values, strict=True))

    def _constant_ratio(self, one: Expr, other: Expr) -> Expr | None:
        varying = other.free_symbols - set(self._values)
        factor, rest = one.as_independent(*varying, as_Add=False)
        other_factor, other_rest = other.as_independent(*varying, as_Add=False)
        is_constant = varying and rest == other_rest and factor.free_symbols <= set(self._values)
        return factor / other_factor if is_constant else None

    def definitions(self, mentioned: set[str]) -> Iterator[Statement]:
        parameters = self._system.parameters.values()
        for formula, name in (self._aliases | self._constants).items():
            if name.name in mentioned and _is_readable(formula):
                yield Statement("", name.name, formula)
            elif name.name in mentioned and formula in self._constants:
                sources = (each.label for each in parameters if formula.has(symbol(each.name)))
                yield Statement(
                    f"A constant, in SI, set by {', '.join(sources)}:", name.name, self._evaluated(formula)
                )
            elif name.name in mentioned:
                yield Statement(f"{name.name} is too long to write out here.")

    def _evaluated(self, formula: Expr) -> Expr:
        """With the present parameters, and each constant part brought down to one decimal number."""
        if not formula.args:
            return self._values.get(formula, formula)
        rebuilt = formula.func(*map(self._evaluated, formula.args))
        return rebuilt.evalf() if getattr(rebuilt, "is_number", False) else rebuilt

    def _index(self, body: Body) -> str:
        return f"_{body.name.replace('_', ' ')}" if len(self._system.bodies) > 1 else ""

    def _line(self, words: str, left: str, formula: Expr) -> Statement:
        formula = self._plain(formula)
        if _is_readable(formula):
            return Statement(words, left, formula)
        return Statement(f"{words} {left.replace('_', ' of ')} is too long to write out here.".strip())

    def _plain(self, formula: Expr) -> Expr:
        """With the cases that the parameters settle taken, and a letter for each long constant."""
        if formula in self._aliases or formula in self._given:
            return (self._aliases | self._given)[formula]
        if not formula.args:
            return formula
        if isinstance(formula, sympy.Piecewise):
            cases = [
                (value, condition, condition.xreplace(self._values)) for value, condition in formula.args
            ]
            kept = [
                (value, sympy.true if now == sympy.true else condition)
                for value, condition, now in cases
                if now != sympy.false
            ]
            return sympy.Piecewise(*((self._plain(value), self._plain(when)) for value, when in kept))
        is_constant = isinstance(formula, sympy.Expr) and formula.free_symbols <= set(self._values)
        if (
            is_constant
            and not formula.has(sympy.Piecewise, *self._given)
            and size_of(formula) > _MOST_IN_A_CONSTANT
        ):
            return self._constants.setdefault(formula, symbol(f"C{len(self._constants) + 1}"))
        return formula.func(*map(self._plain, formula.args))

    def _tidied(self, speed_squared: Expr) -> Expr:
        """Gathered by products of rates, with each coefficient in the shortest of a few forms."""
        groups = sympy.collect(sympy.expand(speed_squared), self._products(), evaluate=False, exact=True)
        return sympy.Add(*(product * shortest(coefficient) for product, coefficient in groups.items()))

    def _products(self) -> list[Expr]:
        return [one * other for one, other in itertools.combinations_with_replacement(self._rates, 2)]


def shortest(coefficient: Expr) -> Expr:
    """The shortest of a few forms that the identities of sines and cosines give."""
    # To SymPy, exp(10000 x) is a power of exp(x), which it would take for ever to factor.
    steep = (
        each for each in coefficient.atoms(sympy.Pow) if each.exp.is_number and abs(each.exp) > _HIGHEST_POWER
    )
    aside = {each: sympy.Dummy() for each in (*coefficient.atoms(sympy.exp), *steep)}
    coefficient = coefficient.xreplace(aside)
    sines = {each**2: 1 - sympy.cos(each.args[0]) ** 2 for each in coefficient.atoms(sympy.sin)}
    cosines = {each**2: 1 - sympy.sin(each.args[0]) ** 2 for each in coefficient.atoms(sympy.cos)}
    forms = (coefficient, coefficient.xreplace(sines), coefficient.xreplace(cosines), TR8(coefficient))
    expanded = [sympy.expand(form) for form in forms]
    tidy = [*map(sympy.factor_terms, expanded)]
    if not coefficient.has(sympy.Float):
        tidy += map(sympy.factor, expanded)
    return min(tidy, key=size_of).xreplace({dummy: each for each, dummy in aside.items()})


def _half(mass: Expr, speed_squared: Expr) -> Expr:
    return sympy.Mul(sympy.S.Half, mass, speed_squared)


def exact_number(value: float) -> Expr:
    """A whole number is an integer, so that it cancels and prints as one."""
    return sympy.Integer(int(value)) if value.is_integer() else sympy.Float(value)


def size_of(formula: Expr) -> int:
    """Its operations, counted only as far as matters: written out in full, a formula can be vast."""
    return sum(
        len(each.args) - 1 or 1
        for each in itertools.islice(sympy.preorder_traversal(formula), 400)
        if each.args
    )


def _is_readable(formula: Expr) -> bool:
    """Short, and free of the engine's own symbols."""
    is_own = any(each.name.startswith("@") or "." in each.name for each in formula.free_symbols)
    most = _MOST_IN_A_CONSTANT if formula.has(sympy.Piecewise) else _MOST_TO_SHOW
    return size_of(formula) <= most and not is_own and not formula.has(sympy.And, sympy.Or)
