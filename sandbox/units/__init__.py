"""Values as people type and read them. Everywhere else a value is a float in SI, with angles in radians."""

from sandbox.units.conversion import is_scaled
from sandbox.units.display import DisplayUnit, display_unit, format_number, format_value
from sandbox.units.parsing import is_bare, parse_value

__all__ = [
    "DisplayUnit",
    "display_unit",
    "format_number",
    "format_value",
    "is_bare",
    "is_scaled",
    "parse_value",
]
