"""Values as the player sets them in the window, by typing and by sliding."""

import math
import re

from sandbox.core.parameters import Parameter, Range
from sandbox.units import is_bare

_USUAL_DIGITS = 3
_MOST_GUESSED = 6  # a number with more digits was worked out or converted, unless it was typed here
_MOST_DIGITS = 15  # that survive a change of unit
_NUMBER = re.compile(r"\s*[-+−]?(\d*\.?\d*)")


class TypedDigits:
    """How many digits to show of each value: all that were typed, in the window or anywhere else."""

    def __init__(self) -> None:
        self._typed: dict[str, str] = {}

    @property
    def typed(self) -> tuple[str, ...]:
        return tuple(self._typed.values())

    def note(self, name: str, text: str) -> None:
        match = _NUMBER.match(text)
        self._typed[name] = match[1].replace(".", "").lstrip("0") if match else ""

    def of(self, name: str, number: float) -> int:
        """For a number in the unit that it is shown in, or in a decimal multiple of that."""
        typed = self._typed.get(name, "")[:_MOST_DIGITS]
        if typed and f"{abs(number):.{len(typed) - 1}e}".replace(".", "").startswith(f"{typed}e"):
            least = len(typed)  # it still has that value, so its trailing zeros stay
        else:
            least = 0
        counts = range(max(least, _USUAL_DIGITS), max(least, _MOST_GUESSED) + 1)
        exact = (each for each in counts if math.isclose(float(f"{number:.{each}g}"), number, rel_tol=1e-14))
        return next(exact, _USUAL_DIGITS)


def as_given(typed: str, shown_unit: str, declared_unit: str) -> str:
    """A bare number is in the unit that is shown beside it."""
    return f"{typed} {shown_unit}" if shown_unit != declared_unit and is_bare(typed) else typed


def slider_range(parameter: Parameter, value: float) -> Range:
    """The declared range, or else one in proportion round a value that lies outside it."""
    assert parameter.slider
    low, high = parameter.slider
    if value > 0 and low >= 0 and not low <= value <= high:
        factor = value / ((low * high) ** 0.5 or high / 2)
        low, high = low * factor, high * factor
    return max(min(low, value), parameter.valid[0]), min(max(high, value), parameter.valid[1])


def followed_range(parameter: Parameter, value: float, shown: Range | None) -> Range:
    """The range to show next. It is kept while it holds the value, or it would shift under the pointer.

    A value that is dragged past an end takes that end along, so the knob never goes the other way. Only a
    leap, to over twice the end or under half of it, gets a new range.
    """
    if shown is None or value > 2 * shown[1] > 0 or value < shown[0] / 2 > 0:
        return slider_range(parameter, value)
    return min(shown[0], value), max(shown[1], value)
