import math

import mpmath
import numpy as np
import pytest

from sandbox.kernel import elementary
from sandbox.kernel.native import Kernel

INF, NAN = math.inf, math.nan
ULP = 2.0**-52
random = np.random.default_rng(0)


def sin(x):
    return elementary.sine_and_cosine(x)[0]


def cos(x):
    return elementary.sine_and_cosine(x)[1]


def sizes(low, high):
    return (10 ** random.uniform(low, high, 400)).tolist()


def signed(values):
    return [*values, *(-each for each in values)]


ANGLES = signed([*sizes(-20, 1), *sizes(-1, 9), *(n * math.pi / 4 for n in range(1, 60))])
WITHIN_ONE = signed([*sizes(-20, 0), *sizes(-1, 0), *(1 - each for each in sizes(-15, -1))])
CASES = {
    "sin": (sin, ANGLES),
    "cos": (cos, ANGLES),
    "exp": (elementary.exp, [*signed(sizes(-20, 0) + sizes(0, 2.84)), 709.78]),
    "log": (
        elementary.log,
        [*sizes(-323, 308), *sizes(-1, 1), *(1 + each for each in signed(sizes(-15, -1)))],
    ),
    "asin": (elementary.asin, WITHIN_ONE),
    "acos": (elementary.acos, WITHIN_ONE),
    "sinh": (elementary.sinh, signed([*sizes(-20, 0), *sizes(-1, 2.84), 710.4])),
    "cosh": (elementary.cosh, signed([*sizes(-20, 0), *sizes(-1, 2.84), 710.4])),
    "tanh": (elementary.tanh, signed(sizes(-20, 0) + sizes(-1, 5))),
}
SPECIALS = [NAN, *signed([0.0, 5e-324, 1e-308, 0.5, 1.0, 2.0, 3.0, 746.0, 1e15, 1e17, 1e300, 1.7e308, INF])]


def ulps(value, exact):
    return float(abs(value / exact - 1)) / ULP


@pytest.fixture(autouse=True)
def many_digits():
    with mpmath.workdps(50):
        yield


@pytest.mark.parametrize("name", CASES)
def test_functions_are_right_to_the_last_digits(name):
    function, arguments = CASES[name]
    assert max(ulps(function(x), getattr(mpmath, name)(x)) for x in arguments) < 4


def test_huge_angles_keep_their_sine_and_cosine():
    for x in signed(sizes(9, 14)):
        assert abs(sin(x) - mpmath.sin(x)) < 1e-15
        assert abs(cos(x) - mpmath.cos(x)) < 1e-15


def test_an_angle_too_large_to_reduce_gives_no_wild_number():
    for x in signed(sizes(14, 20) + sizes(20, 308)):
        assert np.isnan(elementary.sine_and_cosine(x)).all()


def test_atan2_in_every_quadrant():
    xs, ys = (random.permutation(signed(sizes(-2, 2) + sizes(-100, 100))).tolist() for _ in range(2))
    assert max(ulps(elementary.atan2(y, x), mpmath.atan2(y, x)) for x, y in zip(xs, ys, strict=True)) < 4


def test_power_loses_no_more_than_its_logarithm_does():
    for base, exponent in zip(sizes(-8, 8), random.uniform(-20, 20, 400).tolist(), strict=True):
        allowed = 4 + 2 * abs(exponent * math.log(base))
        assert ulps(elementary.power(base, exponent), mpmath.power(base, exponent)) < allowed


def test_floor_is_exact():
    for x in signed([*sizes(-3, 18), 0.0, 0.5, 1.0, 2.5, 2.0**51 - 0.5, 2.0**51 + 0.5, 2.0**52 + 1]):
        assert elementary.floor(x) == math.floor(x)


@pytest.mark.parametrize("name", CASES)
def test_special_values_are_those_of_the_c_library(name):
    arguments = [x for x in SPECIALS if name not in ("sin", "cos") or not 1e14 < abs(x) < INF]
    with np.errstate(all="ignore"):
        expected = getattr(np, name)(arguments)
    np.testing.assert_allclose([CASES[name][0](x) for x in arguments], expected, rtol=4 * ULP)


@pytest.mark.parametrize("name", ["atan2", "power"])
def test_special_pairs_are_those_of_the_c_library(name):
    # The sign of zero is not kept, and nothing is promised of a negative base to an infinite power.
    values = [NAN, 0.0, *signed([0.5, 1.0, 2.0, 3.0, INF]), *([1.7e308] if name == "atan2" else [])]
    for a in values:
        for b in values:
            if name == "atan2" or not (a < 0 and math.inf in (abs(a), abs(b))):
                with np.errstate(all="ignore"):
                    expected = getattr(np, name)(a, b)
                ours = getattr(elementary, name)(a, b)
                assert ours == pytest.approx(expected, rel=8 * ULP, abs=0, nan_ok=True), (a, b)


@pytest.mark.parametrize("lanes", [1, 8])
def test_compiled_functions_give_the_bits_of_plain_python(lanes):
    functions = {name: function for name, (function, _) in CASES.items()} | {"floor": elementary.floor}

    def update(record):
        x, y = record["x"], record["y"]
        both = {"atan2": elementary.atan2(y, x), "power": elementary.power(x, y)}
        return {name: function(x) for name, function in functions.items()} | both

    pairs = [(x, y) for x in SPECIALS for y in SPECIALS[::3]]
    pairs += zip(signed(sizes(-3, 4))[::2], random.uniform(-9, 9, 400).tolist(), strict=True)
    outputs = [*functions, "atan2", "power"]
    table = np.zeros((2 + len(outputs), len(pairs)))
    table[:2] = np.transpose(pairs)
    Kernel(update, ["x", "y", *outputs], lanes)(table)
    np.testing.assert_array_equal(table[2:].T, [list(update({"x": x, "y": y}).values()) for x, y in pairs])
