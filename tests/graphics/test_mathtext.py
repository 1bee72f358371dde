import pytest
import sympy
from sympy.abc import a, b, x

from sandbox.engines.lagrangian.textbook.terms import term
from sandbox.graphics.mathtext import layout
from sandbox.graphics.skia_canvas import SkiaCanvas


def spelled(expression, names):
    glyphs = layout(SkiaCanvas(1, 1), term(expression, names), 1000).box.glyphs
    return "".join(glyph.text for glyph in glyphs).replace(" ", "")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("mass1*theta_dot**2/2", "½m1θ.2"),
        ("b - a", "b−a"),
        ("-x", "−x"),
        ("-1.0*x", "−x"),
        ("-3/7", "−37"),
        ("sin(Omega)**2", "sin2Ω"),
        ("2.5e-9*anchor_x", "2.5×10−9anchorx"),
        ("Piecewise((x, x >= 0), (0, True))", "xifx≥0;0otherwise"),
    ],
)
def test_spelling(source, expected):
    assert spelled(sympy.sympify(source), names={"mass1": "m₁"}) == expected


def test_a_fraction_is_stacked():
    above, below = layout(SkiaCanvas(1, 1), term(a / b, {}), 100).box.glyphs
    assert (above.text, below.text) == ("a", "b")
    assert below.at[1] - above.at[1] > above.size


@pytest.mark.parametrize("shape", [lambda s: s, lambda s: a * s**2, sympy.sqrt, lambda s: s / b, sympy.Abs])
def test_long_expressions_break_to_fit_without_shrinking(shape):
    canvas = SkiaCanvas(300, 400)
    formula = layout(canvas, term(shape(sum(sympy.cos(n * x) for n in range(2, 14))), {}), 200)
    formula.draw(canvas, (0, 0))
    assert formula.shrink == 1
    assert sum(glyph.text == "cos" for glyph in formula.box.glyphs) == 12
    assert canvas.pixels.any()
    assert not canvas.pixels[:, 202:].any()
    assert not canvas.pixels[round(formula.height) + 2 :].any()
