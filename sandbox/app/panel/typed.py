"""Values as the player sets them in the window, by typing and by sliding."""

from sandbox.core.parameters import Parameter, Range
from sandbox.units import is_bare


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
