import math
import subprocess
import sys
from pathlib import Path

import pint
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox.errors import InputError
from sandbox.units import display_unit, format_number, format_value, is_bare, parse_value
from sandbox.units.conversion import conversion_factor

DECLARED = ["", "m", "kg", "s", "rad", "rad/s", "m/s", "m/s²", "m/s^2", "N", "N·m", "N*m", "N/m", "N·s"]
DECLARED += ["N·s/m", "N·m·s", "kg·m²", "kg/m³", "kg/m", "m²", "J", "W", "1/s", "1/s²"]
POUND, POUND_FORCE, FOOT, INCH = 0.45359237, 4.4482216152605, 0.3048, 0.0254

SPELLINGS = [
    ("rad", math.pi / 4, ["45deg", "45°", "45 º", "45 Degrees", "pi/4", "π / 4", "0.125 turn", "pi/4 rad"]),
    ("rad", 0.95 * math.pi, ["0.95π", "0,95 pi", "0.95*pi", "19π/20"]),
    ("kg", 98 * POUND, ["98 lb", "98 lbs", "98 LBS", "98lbs.", "98\u00a0pounds", "7 st"]),
    ("kg", 5.25 * POUND, ["5 lb 4 oz", "5lb4oz", "5 lb, 4 oz", "5¼ lb"]),
    ("kg", 0.5, ["500 g", "500 G", "0.5 KG", "½ kg", ".5 kilos"]),
    ("m", 82 * INCH, ["6 ft 10 in", "6' 10\"", "6'10''", "6’ 10”", "6′10″", "6'10", "6 Feet 10 Inches"]),
    (
        "m",
        82 * INCH,
        ["6'-10\"", "6' - 10\"", "6’–10”", "6'-10", "6 ft-10 in", "6 ft. 10", "6 feet and 10 inches"],
    ),
    ("m", 74.5 * INCH, ["6'-2 1/2\"", "6'-2-1/2\"", "6′-2½″", "6ft-2.5in", "6', 2.5\""]),
    ("rad", math.radians(45.5), ["45°30'", "45° 30′", "45º30’", "45°-30'", "45 deg 30 min", "45°29'60\""]),
    ("rad", -math.radians(0.5 + 15 / 3600), ["-0°30'15\"", "−0° 30′ 15″", "-0°30'15''"]),
    ("m", -82 * INCH, ["-6 ft 10 in", "−6' 10\""]),
    ("m", 6.5 * INCH, ["6 1/2 in", '6-1/2"', "6½ in", "0 ft 6 1/2 in"]),
    ("m", 72.5 * INCH, ["6 ft .5 in", "6'.5\""]),
    ("m", 2.5, ["2,5 m", "2.5 M", "2500 MM", "250cm", "2 m 50 cm", "+2.5", " 2,5 ", 2.5]),
    ("s", 1 / 240, ["1/240", "1/240 s", "1 / 240"]),
    ("m/s", 4.4704, ["10 mph", "10 MPH", "10 miles per hour"]),
    ("m/s²", 9.80665, ["1 g", "9.80665 m/s2", "9.80665 m s⁻²", "9.80665 m/s/s", "980.665 cm/s**2"]),
    ("rad/s", math.pi, ["30 rpm", "30 RPM", "0.5 Hz", "0.5 hz", "180 °/s", "0.5 rev/s", "pi 1/s"]),
    ("Hz", 0.5, ["30 rpm", "0.5 1/s"]),
    ("1/s", 5, ["5 Hz", "5/s", "5 1/s", "5 s^-1", "300 / min"]),
    ("kg·m²", POUND * FOOT**2, ["1 lb ft^2", "1 lb·ft²", "1 lb-ft2"]),
    ("N·m", POUND_FORCE * FOOT, ["1 ft-lb", "1 ft·lbf", "1 LB FT", "12 in-lbs"]),
    ("N*m", 3, ["3 Nm", "3 N·m", "3 N.m", "3 N·m/rad", "3 J"]),
    ("N·s/m", 3, ["3 N/(m/s)", "3 N per (m/s)", "3 (N/m) s", "3 (N s)/m", "3 kg/s"]),
    ("N·m·s", 0.02, ["0.02 N·m/(rad/s)", "2 N cm / (rad / s)", "0.02 (N·m/rad)·s"]),
    ("N", POUND_FORCE, ["1 lb", "1 lbf", "16 oz"]),
    ("", 0.001, ["1e-3", "1E−3", "1×10⁻³", "0,001", "0.1%"]),
    ("", 0.125, ["0,125", ",125"]),
    ("", 1234.5, ["1,234.5", "1.234,5", "1 234,5", "1234,500", "1_234.5"]),
    ("", 1e6, ["1 000 000", "1\u202f000\u202f000", "1,000,000", "1.000.000", 10**6]),
    ("bricks", 3, ["3 bricks", "3"]),
]


@pytest.mark.parametrize(
    ("text", "unit", "expected"), [(text, unit, value) for unit, value, texts in SPELLINGS for text in texts]
)
def test_values_are_read_as_people_type_them(text, unit, expected):
    assert parse_value(text, unit) == pytest.approx(expected, rel=1e-15, abs=0)


def test_conversion_adds_no_rounding_noise():
    assert parse_value("6 ft 10 in", "m") == 2.0828


@pytest.mark.parametrize(
    ("text", "unit", "cause"),
    [
        ("1,234", "", "ambiguous: write 1234 or 1.234"),
        ("12,500 kg", "kg", "ambiguous"),
        ("2 tons", "kg", "ambiguous"),
        ("1,23,4", "", "points and commas"),
        ("3 kg", "m", r"expected a length \(m\), but kg is a mass"),
        ("45°", "", "is an angle"),
        ("1 rad", "m", "is an angle"),
        ("5%", "rad", "expected an angle"),
        ("30 rpm", "1/s", "is a rate of turn"),
        ("6 ft 2 kg", "m", "is a mass"),
        ("10 in 6 ft", "m", "largest unit"),
        ("6 ft - 10 in", "m", "not a unit"),
        ("30'", "rad", "is a length"),
        ("45°30'", "m", "is an angle"),
        ("2 m 50", "m", "a unit after each"),
        ("1 2", "", "one number"),
        ("3 wombats", "m", "unknown unit 'wombats'"),
        ("3 decibel", "", "unknown unit"),
        ("1/0", "", "divides by zero"),
        ("9**9**9", "", "cannot"),
        ("1 m^999999999", "m", "power"),
        ("1e999999999999", "", "too large"),
        ("1e309", "", "too large"),
        ("1e308 km", "m", "too large"),
        pytest.param(10**400, "", "too large", id="huge integer"),
        ("nan", "", "finite"),
        ("-inf", "", "finite"),
        (math.nan, "", "finite"),
        (math.inf, "", "finite"),
        (True, "", "not true"),
        ([1], "", "not a list"),
        (" ", "", "empty"),
        ("-", "", "expected a number"),
        ("1" * 101, "", "too long"),
    ],
)
def test_a_refusal_names_its_cause(text, unit, cause):
    with pytest.raises(InputError, match=cause):
        parse_value(text, unit)


def test_only_a_number_without_a_unit_is_bare():
    assert all(map(is_bare, [45, 4.5, "45", "−4,5", "1e3", "pi/4"]))
    assert not any(map(is_bare, ["45°", "45 rad", "6'10", "", "steep", True]))


def test_bare_numbers_degrees_and_display_leave_pint_unloaded():
    script = (
        "import sys; from sandbox.units import *; parse_value('2,5', 'm'); is_bare('2 ft');"
        "parse_value('41 deg', 'rad'); format_value(2.0, 'm', True); sys.exit('pint' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[1], check=True)


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_a_float_survives_being_written_out(value):
    assert parse_value(repr(value), "m") == value


PIECES = [
    *"0123456789.,/^*-+eπ°'\"%() _²½",
    "**",
    "ft",
    "in",
    "lb",
    "Hz",
    "m",
    "s",
    "g",
    "degC",
    "nan",
    "per",
]


@settings(max_examples=600)
@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join), st.sampled_from(DECLARED))
def test_any_text_gives_a_finite_value_or_one_line_of_error(text, unit):
    for typed in (text, f"2{text}"):
        try:
            assert math.isfinite(parse_value(typed, unit))
        except InputError as error:
            assert "\n" not in str(error)


@pytest.fixture(scope="module")
def registry():
    return pint.UnitRegistry()


def test_every_word_that_pint_knows_is_converted_or_refused(registry):
    converted = {}
    for word in registry:
        try:
            converted[word] = parse_value(f"1 {word}", "m")
        except InputError:
            assert word not in ("meter", "yard", "furlong")
    assert converted["yard"] == 0.9144


def test_a_degree_is_exactly_what_pint_makes_it():
    assert conversion_factor("deg", "rad") == conversion_factor("arcdegree", "rad")


@pytest.mark.parametrize("unit", DECLARED)
@pytest.mark.parametrize("imperial", [False, True])
def test_display_factors_agree_with_pint(registry, unit, imperial):
    shown = display_unit(unit, imperial)
    assert shown.factor == pytest.approx(registry.Quantity(1, shown.symbol).m_as(unit), rel=1e-14)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (2, "2.00"),
        (-0.0, "0.00"),
        (-1.5, "−1.50"),
        (9.996, "10.0"),
        (0.00123, "0.00123"),
        (123456.7, "123457"),
        (999999.4, "999999"),
        (999999.6, "1.00e6"),
        (-2.1e-12, "−2.10e−12"),
        (math.nan, "–"),
        (-math.inf, "−∞"),
    ],
)
def test_numbers_hold_their_digits(value, text):
    assert format_number(value) == text


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        ((999.7, "J"), ("1.00", "kJ")),
        ((-2.5e6, "N"), ("−2.50", "MN")),
        ((0.012, "m"), ("12.0", "mm")),
        ((0, "m"), ("0.00", "m")),
        ((0.149, "kg"), ("149", "g")),
        ((math.pi, "rad"), ("180", "°")),
        ((30.48, "m", True), ("100", "ft")),
        ((0.0254, "m", True), ("1.00", "in")),
        ((7, "bricks", True), ("7.00", "bricks")),
        ((math.nan, "J"), ("–", "J")),
    ],
)
def test_values_show_in_the_multiple_that_reads_best(arguments, shown):
    assert format_value(*arguments) == shown


@settings(max_examples=500)
@given(st.floats(-10, 10), st.integers(-14, 14), st.sampled_from(DECLARED), st.booleans(), st.integers(1, 9))
def test_what_is_shown_can_be_typed_back(mantissa, exponent, unit, imperial, digits):
    value = mantissa * 10.0**exponent
    typed = " ".join(format_value(value, unit, imperial, digits))
    assert parse_value(typed, unit) == pytest.approx(value, rel=0.501 * 10 ** (1 - digits), abs=1e-300)
