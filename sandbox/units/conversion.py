"""Convert between units. Pint supplies the definitions, and is only ever asked about one word at a time."""

import functools
import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from sandbox.errors import InputError
from sandbox.units.spelling import plain_spelling

if TYPE_CHECKING:
    import pint

MAX_POWER = 9

# Presets give angles in degrees, and starting Pint for that alone would hold up the scene.
_DEGREE = Fraction("3.1415926535897932384626433832795028841971693993751") / 180  # rad, to Pint's digits

_Term = tuple[str, int]  # a unit word and its power

_TERM = re.compile(
    r"(?P<joint>[ *(),.-]*(?:/[ (]*)?)(?P<word>[^\W\d]+|[°%'\"])(?:(?:\^ ?)?(?P<power>[-+]?[0-9]+))?"
    r"(?:[ ),.]*$)?"
)
_SI_WORDS = {"m", "kg", "s", "rad", "N", "J", "W", "Pa"}  # known without starting Pint
_MARKS = {"°": "degree", "%": "percent", "'": "foot", '"': "inch"}

# Everyday spellings in lower case, which Pint lacks or gives to something else.
_EVERYDAY = {
    "n": "N", "kn": "kN", "j": "J", "kj": "kJ", "w": "W", "hz": "Hz", "nm": "N m", "ns": "N s",
    "kgs": "kg", "kilo": "kg", "kilos": "kg", "lbm": "lb", "st": "stone", "kmh": "kph",
    "nms": "N m s", "rev": "turn", "revs": "turn",
}  # fmt: skip

# What a word means when its usual meaning has the wrong dimension.
_SECOND_MEANINGS = {"pound": "force_pound", "ounce": "force_ounce", "gram": "standard_gravity"}

_KINDS = {
    "": "a pure number", "rad": "an angle", "m": "a length", "kg": "a mass", "s": "a time", "m/s": "a speed",
    "m/s^2": "an acceleration", "rad/s": "a rate of turn", "N": "a force",
    "Pa": "a stress", "N*m": "a torque or an energy",
}  # fmt: skip


class _Measure(NamedTuple):
    """A unit in terms of Pint's root units. The radian is counted apart, since Pint gives it no dimension."""

    size: Fraction
    dimension: dict[str, float]
    angle: float


@functools.lru_cache(maxsize=256)
def conversion_factor(typed: str, declared: str) -> Fraction:
    """How many of the `declared` unit make one of the `typed` unit."""
    if plain_spelling(typed) == plain_spelling(declared):
        return Fraction(1)
    if (typed, declared) == ("deg", "rad"):
        return _DEGREE
    wanted = _look_up(_terms(declared))
    readings = list(_readings(_terms(typed)))
    for reading in readings:
        given, target = _measure(reading), _measure(wanted)
        if given.angle != target.angle:
            given, target = _measure(_hertz_as_turns(reading)), _measure(_hertz_as_turns(wanted))
        if _fits(given, target):
            return given.size / target.size
    needed = _kind(wanted) or "a value"
    needed += f" ({declared})" if declared else ""
    found = _kind(readings[-1]) or _kind(readings[0])
    raise InputError(
        f"expected {needed}, but {typed} " + (f"is {found}" if found else "has another dimension")
    )


def is_scaled(unit: str) -> bool:
    """Whether `unit` is a multiple of an SI unit other than 1, as cm and deg are. An unknown one is not."""
    try:
        terms = _terms(unit)
        if _SI_WORDS.issuperset(word for word, _ in terms):
            return False
        measure = _measure(_look_up(terms))
    except InputError:
        return False
    return measure.size != Fraction(1000) ** measure.dimension.get("gram", 0)  # Pint counts in grams


def _fits(given: _Measure, target: _Measure) -> bool:
    if given.dimension != target.dimension:
        return False
    # Radians often go unwritten in a rate (1/s for rad/s) and in a torque per angle (N·m for N·m/rad).
    unwritten = given.angle == 0 or (target.angle == 0 and given.angle < 0)
    return given.angle == target.angle or (unwritten and "second" in target.dimension)


def _kind(terms: list[_Term]) -> str | None:
    measure = _measure(terms)
    for unit, kind in _KINDS.items():
        known = _measure(_look_up(_terms(unit)))
        if (known.dimension, known.angle) == (measure.dimension, measure.angle):
            return kind
    return None


def _terms(unit: str) -> list[_Term]:
    """The words of `unit` with their powers. A slash divides by the rest of its bracket, as in J/kg·K."""
    text = re.sub(r"(?i)\bper\b", "/", plain_spelling(unit))
    text = re.sub(r"^1 ?/", "/", text)
    terms, sign = [], 1
    brackets: list[int] = []  # the sign at which each open one began
    while text:
        term = _TERM.match(text)
        if not term:
            raise InputError(f"{unit!r} is not a unit: write one like kg, ft/s or lb ft^2")
        power = int(term["power"] or 1)
        if abs(power) > MAX_POWER:
            raise InputError(f"the power in {unit!r} is too large: keep it within ±{MAX_POWER}")
        for mark in term["joint"]:
            if mark == "(":
                brackets.append(sign)
            elif mark == ")" and brackets:
                sign = brackets.pop()
            elif mark == "/":
                sign = -brackets[-1] if brackets else -1
        terms.append((_MARKS.get(term["word"], term["word"]), sign * power))
        text = text[term.end() :]
    return terms


def _readings(terms: list[_Term]) -> Iterator[list[_Term]]:
    """What `terms` may mean, likeliest first. The dimension decides whether `M` is a molar or a metre."""
    if any(word.lower() in ("ton", "tons") for word, _ in terms):
        raise InputError("a ton is ambiguous: write tonne (1000 kg) or short_ton (2000 lb)")
    everyday = [
        (meant, power) for word, power in terms for meant in _EVERYDAY.get(word.lower(), word.lower()).split()
    ]
    spellings = [words for words in (terms, everyday) if all(_pint_name(word) for word, _ in words)]
    # With no known spelling, looking up the words raises the error that names the unknown one.
    usual = [_look_up(words) for words in spellings or [everyday]]
    yield usual[0]
    for reading in usual:
        yield [(_SECOND_MEANINGS.get(name, name), power) for name, power in reading]
    yield usual[-1]


def _hertz_as_turns(terms: list[_Term]) -> list[_Term]:
    """Beside an angle, a hertz is a whole turn each second. Pint would make it one radian each second."""
    return terms + [("turn", power) for name, power in terms if name.endswith("hertz")]


def _look_up(terms: list[_Term]) -> list[_Term]:
    for word, _ in terms:
        if not _pint_name(word):
            raise InputError(f"unknown unit {word!r}: write one like m, ft, kg, lb, s or deg")
    return [(_pint_name(word), power) for word, power in terms]


def _measure(terms: list[_Term]) -> _Measure:
    size = Fraction(1)
    powers: Counter[str] = Counter()
    for name, power in terms:
        one = _registry().Quantity(1, name).to_root_units()
        size *= Fraction(one.magnitude) ** power
        powers.update({base: exponent * power for base, exponent in one.unit_items()})
    angle = powers.pop("radian", 0)
    return _Measure(size, {base: exponent for base, exponent in powers.items() if exponent}, angle)


@functools.lru_cache(maxsize=256)
def _pint_name(word: str) -> str:
    """Pint's name for `word`. It is empty for an unknown word, and for a scale with an offset (°C, dB)."""
    import pint

    try:
        name = _registry().get_name(word)
        return name if _registry().Quantity(0, name).to_root_units().magnitude == 0 else ""
    except (pint.PintError, TypeError, ValueError):
        return ""


@functools.cache
def _registry() -> "pint.UnitRegistry[Any]":
    import pint

    return pint.UnitRegistry(non_int_type=Fraction)
