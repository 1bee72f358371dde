"""Show SI values to people. This runs every frame, so it keeps its own few factors and never loads Pint."""

import functools
import math
from dataclasses import dataclass

from sandbox.units.spelling import plain_spelling

# Exact by definition.
_FOOT = 0.3048  # m
_POUND = 0.45359237  # kg
_POUND_FORCE = _POUND * 9.80665  # N


@dataclass(frozen=True)
class DisplayUnit:
    """A unit to show a value in: the number shown is the SI value divided by `factor`."""

    symbol: str
    factor: float


_DEGREE = DisplayUnit("°", math.pi / 180)

_IMPERIAL = {
    "m": DisplayUnit("ft", _FOOT),
    "m^2": DisplayUnit("ft²", _FOOT**2),
    "m/s": DisplayUnit("mph", 5280 * _FOOT / 3600),
    "m/s^2": DisplayUnit("ft/s²", _FOOT),
    "kg": DisplayUnit("lb", _POUND),
    "kg/m": DisplayUnit("lb/ft", _POUND / _FOOT),
    "kg/m^3": DisplayUnit("lb/ft³", _POUND / _FOOT**3),
    "kg*m^2": DisplayUnit("lb·ft²", _POUND * _FOOT**2),
    "N": DisplayUnit("lbf", _POUND_FORCE),
    "N/m": DisplayUnit("lbf/ft", _POUND_FORCE / _FOOT),
    "N*s": DisplayUnit("lbf·s", _POUND_FORCE),
    "N*s/m": DisplayUnit("lbf·s/ft", _POUND_FORCE / _FOOT),
    "N*m": DisplayUnit("ft·lbf", _FOOT * _POUND_FORCE),
    "N*m*s": DisplayUnit("ft·lbf·s", _FOOT * _POUND_FORCE),
    "Pa": DisplayUnit("psi", _POUND_FORCE / (_FOOT / 12) ** 2),
    "J": DisplayUnit("ft·lbf", _FOOT * _POUND_FORCE),
}

# For a unit's symbol: from, up to, and the multiple that reads better there. All three are in that unit.
_MULTIPLES = {
    "m": [(1e-5, 0.1, DisplayUnit("mm", 1e-3)), (1e4, 1e9, DisplayUnit("km", 1e3))],
    "ft": [(1e-3, 1.0, DisplayUnit("in", 1 / 12))],
    "kg": [(1e-5, 1.0, DisplayUnit("g", 1e-3))],
    "lb": [(1e-3, 1.0, DisplayUnit("oz", 1 / 16))],
    "s": [(1e-5, 0.01, DisplayUnit("ms", 1e-3))],
} | {
    symbol: [(1e3, 1e6, DisplayUnit(f"k{symbol}", 1e3)), (1e6, 1e12, DisplayUnit(f"M{symbol}", 1e6))]
    for symbol in ("J", "W", "N", "N·m", "N/m", "N·s", "Pa")
}


@functools.lru_cache(maxsize=256)
def display_unit(unit: str, imperial: bool = False) -> DisplayUnit:
    """The unit in which to show values that are declared in `unit`."""
    if unit == "rad":
        return _DEGREE
    unchanged = DisplayUnit(unit, 1.0)
    return _IMPERIAL.get(plain_spelling(unit), unchanged) if imperial else unchanged


def format_number(value: float, digits: int = 3) -> str:
    """`value` to `digits` significant digits. Trailing zeros stay, so that a readout holds its width."""
    if math.isnan(value):
        return "–"
    sign = "−" if value < 0 else ""
    if math.isinf(value):
        return f"{sign}∞"
    mantissa, _, power = f"{abs(value):.{digits - 1}e}".partition("e")
    exponent = int(power)
    if exponent >= -3 and round(abs(value)) < 1_000_000:
        return f"{sign}{abs(value):.{max(0, digits - 1 - exponent)}f}"
    return f"{sign}{mantissa}e{exponent}".replace("-", "−")


def format_value(value: float, unit: str, imperial: bool = False, digits: int = 3) -> tuple[str, str]:
    """The number and the unit to show for an SI `value`, in the multiple that reads best."""
    shown = value_unit(value, unit, imperial, digits)
    return format_number(value / shown.factor, digits), shown.symbol


def value_unit(value: float, unit: str, imperial: bool = False, digits: int = 3) -> DisplayUnit:
    """The multiple of the `display_unit` in which an SI `value` reads best."""
    shown = display_unit(unit, imperial)
    size = float(f"{abs(value / shown.factor):.{digits}g}")  # rounded first, so that 999.7 J shows as 1.00 kJ
    for low, high, multiple in _MULTIPLES.get(shown.symbol, ()):
        if low <= size < high:
            return DisplayUnit(multiple.symbol, shown.factor * multiple.factor)
    return shown


def with_error(value: float, error: float, unit: str) -> str:
    """A value and its error bar, both to the second digit of the error: 0.6131 ± 0.0021 m."""
    if not math.isfinite(error):
        return "not determined"
    decimals = min(1 - math.floor(math.log10(error or 1e-12)), 12)
    value, error = round(value, decimals), round(error, decimals)
    return f"{value:z.{max(decimals, 0)}f} ± {error:.{max(decimals, 0)}f} {unit}".rstrip()
