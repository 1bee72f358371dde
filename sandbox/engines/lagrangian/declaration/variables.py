"""Declaring a system's symbols: parameters, coordinates and the player's controls."""

import dataclasses
from collections.abc import Iterable, Sequence

import sympy

from sandbox.core.diagnostics import declaring_line
from sandbox.core.parameters import Parameter, Range
from sandbox.core.schema import Quantity
from sandbox.core.state import CONTROLS, ENERGIES
from sandbox.engines.lagrangian.declaration.parts import Body, Coordinate
from sandbox.engines.lagrangian.declaration.symbols import (
    Condition,
    Derivative,
    Expr,
    PointLike,
    Vector,
    symbol,
)
from sandbox.engines.lagrangian.motion.evaluate import check_operation
from sandbox.errors import InputError, distinct_name, find_name, in_words
from sandbox.units import is_scaled


class Variables:
    """The symbols of a system, and the checking of every expression that is written with them."""

    def __init__(self) -> None:
        self.parameters: dict[str, Parameter] = {}
        self.starts: dict[str, Parameter] = {}  # the starting values of coordinates, aliases and rates
        self.coordinates: list[Coordinate] = []
        self.quantities: dict[str, Quantity] = {}  # what can be plotted: coordinates, rates and readouts
        self.outputs: dict[str, Expr] = {}  # all that is worked out from a state, by name
        self.named_points: list[Vector] = []
        self.places: dict[Expr, str] = {}  # the file and line that first used each expression
        self._is_sealed = False  # it has been compiled, and a further declaration would have no effect
        self._group = ""
        self._next_round = False
        self._aliases: list[Expr] = []
        self._taken = {"t", "hand", "grip", *CONTROLS, *ENERGIES}
        initial, work, dissipated = ledger = [symbol(name) for name in ("initial", "work", "dissipated")]
        self._admitted = {*ledger, *map(symbol, ("t", "@pressed", "@phase", *CONTROLS))}

        self.time = symbol("t")
        self.push = Vector(symbol("push_x"), symbol("push_y"))  # the arrow keys, each from -1 to 1
        self.twist = symbol("twist")  # Q is 1, counter-clockwise, and E is -1
        self.action = symbol("action")  # 1 while Space is down
        self.pressed: Condition = symbol("@pressed") > 0  # Space has just gone down; an event uses it up
        self.hand = Vector(symbol("hand_x"), symbol("hand_y"))  # the pointer, while it holds something
        self.booked_energy = initial + work - dissipated  # what the energy would be with no drift

    def group(self, title: str, *, next_round: bool = False) -> None:
        """Start a section of the panel. With `next_round`, its parameters wait until a round starts."""
        self._group, self._next_round = title, next_round

    def parameter(
        self,
        name: str,
        default: Expr,
        unit: str = "",
        *,
        slider: Range | None = None,
        valid: Range | None = None,
        label: str = "",
        symbol: str = "",
        hidden: bool = False,
    ) -> Expr:
        """A number with a slider. A default that is a formula of other parameters is followed until set."""
        _check_unit(name, unit)
        default = self._checked(default)
        others = {each for each in default.free_symbols if each.name in self.parameters}
        self._only_of(default, others, f"the default of {name} can only depend on other parameters")
        if slider is None:
            if default.free_symbols:
                raise InputError(f"{name} follows a formula, so it needs slider=(low, high)")
            size = abs(float(default)) or 1.0
            slider = (size / 5, size * 5) if default > 0 else (-size * 5, size * 5)
            valid = valid or (min(slider[0] * 1000, 0), slider[1] * 1000)
            slider = (max(slider[0], valid[0]), min(slider[1], valid[1]))
        low, high = slider
        valid = valid or (low / 1000 if low > 0 else low * 1000, high * 1000 if high > 0 else high / 1000)
        if not valid[0] <= low < high <= valid[1]:
            raise InputError(f"the slider of {name} must run from low to high, within its valid range")
        parameter = Parameter(name, default, unit, valid, None if hidden else slider, label, symbol)
        if not parameter.follows_formula:
            parameter.check(float(default))
        return self._add_parameter(parameter)

    def choice(self, name: str, options: Sequence[str], *, label: str = "") -> dict[str, Condition]:
        """One of several words, at first the first. Returns the condition that each is the chosen one."""
        if isinstance(options, str) or not options or not all(isinstance(each, str) for each in options):
            raise InputError(f'the options of {name} must be a list of words, such as ["on", "off"]')
        chosen = self._add_parameter(Parameter(name, sympy.S.Zero, label=label, choices=tuple(options)))
        return {option: sympy.Eq(chosen, position) for position, option in enumerate(options)}

    def switch(self, name: str, *, label: str = "") -> Condition:
        """Something that is off until it is turned on."""
        return self._add_parameter(Parameter(name, sympy.S.Zero, label=label, is_switch=True)) > 0

    def coordinate(
        self,
        name: str,
        unit: str,
        *,
        start: Expr = 0,
        rate: Expr = 0,
        locked: Condition = False,
        label: str = "",
    ) -> Expr:
        """A degree of freedom. While it is `locked` (by a parameter or a phase) it stands still."""
        coordinate = Coordinate(name, self._condition(locked), declaring_line())
        self._add_start(name, unit, start, rate, label)
        self.coordinates.append(coordinate)
        self._admitted.update((coordinate.symbol, coordinate.rate, self._claim(f"{name}_ddot")))
        return coordinate.symbol

    def lock(self, coordinate: Expr, when: Condition) -> None:
        """Stop a coordinate dead, and hold it, while a condition on phases, events or parameters holds."""
        position = self._position_of(coordinate)
        old = self.coordinates[position]
        self.coordinates[position] = dataclasses.replace(old, locked=old.locked | self._condition(when))

    def alias(self, name: str, value: Expr, unit: str, *, start: Expr = 0, label: str = "") -> Expr:
        """A coordinate as users read and set it, where the motion is integrated in others.

        Returns its starting value, from which `start` should work out the real coordinates.
        """
        self.outputs[name] = self._checked(value)
        self.outputs[f"{name}_dot"] = self.rate(value)
        self._add_start(name, unit, start, 0, label)
        self._aliases.append(symbol(name))
        return symbol(name)

    def start(self, coordinate: Expr, formula: Expr) -> None:
        """Start a coordinate at a formula of parameters and of other starting values."""
        name = self.coordinates[self._position_of(coordinate)].name
        formula = self._checked(formula, also=self._aliases)
        self.starts[name] = dataclasses.replace(self.starts[name], default=formula)
        if formula.free_symbols & set(self._aliases):
            moving = [*self._aliases, *(each.symbol for each in self.coordinates)]
            rate = Derivative({each: symbol(f"{each}_dot") for each in moving})(formula)
            self.starts[f"{name}_dot"] = dataclasses.replace(self.starts[f"{name}_dot"], default=rate)

    def rate(self, expression: Expr) -> Expr:
        """The time derivative of an expression."""
        rates = {self.time: 1}
        for coordinate in self.coordinates:
            rates |= {coordinate.symbol: coordinate.rate, coordinate.rate: coordinate.acceleration}
        return Derivative(rates)(self._number(expression))

    def velocity(self, point: PointLike) -> Vector:
        """The time derivative of a vector."""
        return Vector(*map(self.rate, _pair(point)))

    def readout(self, name: str, value: Expr, unit: str = "", *, label: str = "") -> Expr:
        """A number to show and to plot. It may use accelerations and the forces of constraints."""
        self._claim(name)
        self.quantities[name] = Quantity(name, unit, label or in_words(name))
        self.outputs[name] = self._checked(value)
        return self.outputs[name]

    def point(self, name: str, position: PointLike) -> Vector:
        """Name a point, so that a drawing can ask where it is."""
        self._claim(name)
        self.named_points.append(self._output_point(name, position))
        return self.named_points[-1]

    def _checked(self, expression: Expr, also: Sequence[Expr] = ()) -> Expr:
        """A number that is part of a declaration."""
        self._refuse_if_sealed()
        return self._number(expression, also)

    def _number(self, expression: Expr, also: Sequence[Expr] = ()) -> Expr:
        """A number as SymPy's, once it is known to hold only declared symbols and known functions."""
        result = self._admit(expression, also)
        if not isinstance(result, sympy.Expr):
            raise InputError(f"expected a number, such as x - 1, not the condition {_in_brief(result)}")
        return result

    def _condition(self, condition: Condition) -> Condition:
        """`_checked`, for something that is true or false."""
        self._refuse_if_sealed()
        result = self._admit(condition)
        if isinstance(result, sympy.Expr):
            raise InputError(f"expected a condition, such as x > 0, not {_in_brief(result)}")
        return result

    def _admit(self, expression: Expr, also: Sequence[Expr] = ()) -> Expr:
        try:
            result = sympy.sympify(expression, strict=True)
        except sympy.SympifyError:
            result = None
        if not isinstance(result, sympy.Expr | sympy.logic.boolalg.Boolean):
            raise InputError(f"expected a number or a SymPy expression, not {_in_brief(expression)}")
        self._check_parts(result, also)
        self.places.setdefault(result, declaring_line())
        return result

    def _vector(self, point: PointLike, also: Sequence[Expr] = ()) -> Vector:
        return Vector(*(self._checked(each, also) for each in _pair(point)))

    def _refuse_if_sealed(self) -> None:
        if self._is_sealed:
            raise InputError("this scene is compiled, and nothing can be added to it: make a new Scene")

    def _position_of(self, coordinate: Expr) -> int:
        names = [each.name for each in self.coordinates]
        return names.index(find_name("coordinate", str(coordinate), names))

    def _only_of(self, expression: Expr, allowed: set[Expr], rule: str) -> None:
        if strays := expression.free_symbols - allowed:
            raise InputError(f"{rule}, not on {min(map(str, strays))}")

    def _free_of(self, expression: Expr, barred: Iterable[Expr], rule: str) -> None:
        self._only_of(expression, expression.free_symbols.difference(barred), rule)

    def _check_parts(self, expression: Expr, also: Sequence[Expr]) -> None:
        if expression in self._admitted or expression in also:
            return
        if expression.is_Symbol:
            raise InputError(
                f"the symbol {expression} is not declared in this scene: "
                "use what scene.parameter() or scene.coordinate() returns"
            )
        check_operation(expression)
        for part in expression.args:
            self._check_parts(part, also)
        if not also:
            self._admitted.add(expression)

    def _output_point(self, name: str, position: PointLike) -> Vector:
        vector = self._vector(position)
        self.outputs |= {f"{name}.x": vector.x, f"{name}.y": vector.y}
        return vector

    def _claim(self, name: str) -> Expr:
        """Users may type a name in any letter case, so only symbols such as M and m may differ by it."""
        self._refuse_if_sealed()
        if not (isinstance(name, str) and name.isidentifier()):
            raise InputError(f"{name!r} cannot be a name: use letters, digits and underscores")
        if distinct_name(name) in self._taken:
            raise InputError(f"the name {name} is already in use: choose another")
        self._taken.add(distinct_name(name))
        return symbol(name)

    def _add_parameter(self, parameter: Parameter) -> Expr:
        name, label = parameter.name, parameter.label or in_words(parameter.name)
        self._admitted.add(self._claim(name))
        self.parameters[name] = dataclasses.replace(
            parameter, label=label, group=self._group, next_round=self._next_round
        )
        return symbol(name)

    def _add_start(self, name: str, unit: str, start: Expr, rate: Expr, label: str) -> None:
        _check_unit(name, unit)
        label = label or in_words(name)
        for each, value in (
            (Quantity(name, unit, label), start),
            (Quantity(f"{name}_dot", f"{unit or 1}/s", f"{label} rate"), rate),
        ):
            self._claim(each.name)
            self.quantities[each.name] = each
            default = self._checked(value)
            limit = max(1e6, 1000 * abs(float(default)) if default.is_number else 0)
            self.starts[each.name] = Parameter(each.name, default, each.unit, (-limit, limit))


def _pair(point: PointLike) -> tuple[Expr, Expr]:
    try:
        x, y = point
    except (TypeError, ValueError):
        raise InputError(f"expected a Vector or a pair (x, y), not {_in_brief(point)}") from None
    return x, y


def _check_unit(name: str, unit: str) -> None:
    """A formula takes a number as it stands, so 30 in "deg" would act as 30 radians."""
    if not isinstance(unit, str):
        raise InputError(f'the unit of {name} must be text, such as "m", not {_in_brief(unit)}')
    if is_scaled(unit):
        raise InputError(
            f'{name} must be declared in SI, not in "{unit}": '
            'write 0.3 in "m" for 30 cm, or math.radians(30) in "rad" for 30 degrees'
        )


def _in_brief(given: object) -> str:
    if isinstance(given, Body):
        return f"the body {given.name}: use its .position, .velocity or .angle"
    return repr(given)[:80]
