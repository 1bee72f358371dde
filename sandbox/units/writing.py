"""Write SI values in a builder's inches, pounds and degrees, as text that reads back."""

from sandbox.units.display import DisplayUnit, display_unit
from sandbox.units.parsing import parse_value
from sandbox.units.spelling import plain_spelling

USUAL_DIGITS, MOST_DIGITS = 6, 12
_ON_THE_TAPE = {"m": DisplayUnit("in", 0.0254), "rad": display_unit("rad")}


def workshop_unit(unit: str) -> DisplayUnit:
    """The imperial unit in which to write a value that is declared in `unit`."""
    return _ON_THE_TAPE.get(unit) or display_unit(unit, imperial=True)


def written(number: float, unit: str, digits: int) -> str:
    """A number that is in `workshop_unit(unit)` already, with that unit in ASCII."""
    symbol = "deg" if unit == "rad" else plain_spelling(workshop_unit(unit).symbol)
    return f"{float(f'{number:.{digits}g}'):.15g} {symbol}".rstrip()


def imperial_text(value: float, unit: str) -> str:
    """The shortest text that gives `value` exactly, if one is short, and otherwise six digits of it."""
    number = value / workshop_unit(unit).factor
    exact = written(number, unit, MOST_DIGITS)
    return exact if parse_value(exact, unit) == value else written(number, unit, USUAL_DIGITS)
