"""Read a typed value: split it into amounts and unit words, and add up the parts.

Nothing is evaluated. Amounts stay exact fractions until the end, so `6 ft 10 in` is the same float as 2.0828.
"""

import math
import numbers
import re
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from sandbox.errors import InputError
from sandbox.units.conversion import conversion_factor
from sandbox.units.spelling import plain_spelling

MAX_LENGTH = 100  # characters
MAX_EXPONENT = 400  # just past the range of a float

_DIGITS = r"(?:[0-9]{1,3}(?:\ [0-9]{3}(?![0-9/]))+|[0-9]+|(?=[.,][0-9]))(?:[.,_][0-9]+)*\.?"
_NUMBER = re.compile(rf"(?P<digits>{_DIGITS})(?:(?:[eE]|\ ?[*x]\ ?10\^)(?P<exponent>[-+]?[0-9]+))?")
_MIXED_FRACTION = re.compile(r"([0-9]+)[ -]([0-9]+)/([0-9]+)(?![0-9.,])")
_PI = re.compile(r" ?\*? ?(?:π|pi(?![a-z]))", re.IGNORECASE)
_DIVIDED_BY = re.compile(r" ?/ ?(?=[0-9.])")
# A digit belongs to the unit in `1/s`, `s^-1`, `s-1` and `m/s2`. Any other digit starts the next part.
_UNIT = re.compile(r"(?: ?1 ?/)?(?:\^ ?[-+]?[0-9]+|(?<=[a-zA-Z])-?[1-4](?=$|[/*)])|[^0-9^])*")

# Each way to write a number's digits, with its decimal mark. Any other mark only groups them.
_DIGIT_STYLES = (
    (re.compile(r"[0-9 _]*\.?[0-9_]*"), "."),
    (re.compile(r"[0-9 _]*,[0-9]+"), ","),
    (re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]*)?"), "."),
    (re.compile(r"[1-9][0-9]{0,2}(\.[0-9]{3})+(,[0-9]+)?"), ","),
)
_AMBIGUOUS_COMMA = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")
# What a mark, or no unit at all, means after a larger unit: 6'10 is in inches, and 45°30' in minutes of arc.
_ARC = {"'": "arcminute", '"': "arcsecond", "min": "arcminute", "sec": "arcsecond"}
_NEXT_UNITS = {
    **{foot: {"": "in"} for foot in ("'", "ft", "foot", "feet")},
    **dict.fromkeys(("°", "deg", "degree", "degrees", "arcminute"), _ARC),
}
# What may stand between two parts, as in a drawing's 6'-10". After a word and a space, a dash may be a minus.
_JOINT = re.compile(r"(?:(?<=['\"°]) ?- ?|(?<=[a-z.])-|,? and |, )$", re.IGNORECASE)


class _Part(NamedTuple):
    amount: Fraction
    unit: str


def parse_value(given: str | float, unit: str) -> float:
    """`given` as a finite number of the declared SI `unit`. A bare number is taken to be in that unit."""
    if isinstance(given, bool) or not isinstance(given, str | numbers.Real):
        shown = str(given).lower() if isinstance(given, bool) else f"a {type(given).__name__}"
        raise InputError(f"expected a number, not {shown}")
    try:
        value = float(_parse_text(given, unit) if isinstance(given, str) else given)
    except OverflowError:
        raise InputError("the number is too large: it must stay below 1e308") from None
    if not math.isfinite(value):
        raise InputError(f"expected a finite number, not {value}")
    return value


def is_bare(given: str | float) -> bool:
    """Whether `given` is a number without a unit."""
    if not isinstance(given, str):
        return isinstance(given, numbers.Real) and not isinstance(given, bool)
    try:
        _, parts = _split(given)
    except InputError:
        return False
    return not parts[0].unit


def _parse_text(given: str, unit: str) -> Fraction:
    sign, parts = _split(given)
    if not parts[0].unit:
        return sign * parts[0].amount
    try:
        factors = [conversion_factor(part.unit, unit) for part in parts]
    except InputError as error:
        raise InputError(f"cannot use {given!r}: {error}") from None
    if any(first <= second for first, second in pairwise(factors)):
        raise InputError(f"cannot read {given!r}: go from the largest unit to the smallest, as in 6 ft 10 in")
    return sign * sum((part.amount * factor for part, factor in zip(parts, factors, strict=True)), Fraction())


def _split(given: str) -> tuple[int, list[_Part]]:
    """The sign, which applies to the whole value, and the parts. Only a lone part can lack a unit."""
    if len(given) > MAX_LENGTH:
        raise InputError(f"the value is too long: keep it to {MAX_LENGTH} characters")
    text = plain_spelling(given)
    if not text:
        raise InputError("the value is empty: give a number")
    sign = -1 if text[0] == "-" else 1
    text = text[1:].lstrip() if text[0] in "+-" else text
    if text.lower() in ("nan", "inf", "infinity", "∞"):
        raise InputError(f"expected a finite number, not {given!r}")
    parts: list[_Part] = []
    try:
        while text or not parts:
            amount, text = _take_amount(text)
            unit, text = _take_unit(text)
            if parts:
                unit = _NEXT_UNITS.get(parts[-1].unit.lower().rstrip("."), {}).get(unit, unit)
            if not unit and (text or parts):
                raise InputError("expected one number, or a unit after each number")
            parts.append(_Part(amount, unit))
    except ZeroDivisionError:
        raise InputError(f"cannot read {given!r}: it divides by zero") from None
    except InputError as error:
        raise InputError(f"cannot read {given!r}: {error}") from None
    return sign, parts


def _take_amount(text: str) -> tuple[Fraction, str]:
    """The amount that `text` starts with (`2.5`, `6 1/2`, `1/240`, `3π/4`), and the rest."""
    if mixed := _MIXED_FRACTION.match(text):
        whole, numerator, denominator = map(int, mixed.groups())
        return whole + Fraction(numerator, denominator), text[mixed.end() :]
    amount, text = (Fraction(1), text) if _PI.match(text) else _take_number(text)
    if pi := _PI.match(text):
        amount, text = amount * Fraction(math.pi), text[pi.end() :]
    if slash := _DIVIDED_BY.match(text):
        divisor, text = _take_number(text[slash.end() :])
        amount /= divisor
    return amount, text


def _take_number(text: str) -> tuple[Fraction, str]:
    number = _NUMBER.match(text)
    if not number:
        raise InputError("expected a number with an optional unit, such as 2.5, 45 deg or 6 ft 10 in")
    exponent = int(number["exponent"] or 0)
    if abs(exponent) > MAX_EXPONENT:
        raise InputError(f"the exponent is too large: keep it within ±{MAX_EXPONENT}")
    return _read_digits(number["digits"]) * Fraction(10) ** exponent, text[number.end() :]


def _read_digits(digits: str) -> Fraction:
    if _AMBIGUOUS_COMMA.fullmatch(digits):
        raise InputError(
            f"the comma is ambiguous: write {digits.replace(',', '')} or {digits.replace(',', '.')}"
        )
    for style, decimal_mark in _DIGIT_STYLES:
        if style.fullmatch(digits):
            return Fraction(re.sub(f"[^0-9{decimal_mark}]", "", digits).replace(",", "."))
    raise InputError("its points and commas do not make a number: write it like 1234.5")


def _take_unit(text: str) -> tuple[str, str]:
    unit = _UNIT.match(text)
    assert unit, "the pattern matches the empty string"
    words, rest = unit[0], text[unit.end() :]
    if re.search(r"(?:^|[ '\"])[.,]$", words) and rest:  # the point of `6 ft .5 in` belongs to the number
        words, rest = words[:-1], words[-1] + rest
    return (_JOINT.sub("", words) if rest else words).strip(), rest
