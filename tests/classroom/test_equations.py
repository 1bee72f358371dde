"""The equations that are printed, solved by SciPy, and what they are said to conserve."""

import re

import numpy as np
import pytest
import sympy
from laboratory import ROOT
from scipy.integrate import solve_ivp

import sandbox
from sandbox import Scene, when
from sandbox.cli.dispatch import dispatch

CASES, EXAMPLES = ROOT / "tests" / "cases", ROOT / "examples"


def sections_of(text):
    """Each section's equations, as pairs of sides. Any name that is not called is a plain symbol."""
    names = {
        name: sympy.Symbol(name) for name in set(re.findall(r"\b[A-Za-z]\w*\b(?!\()", text)) - {"pi", "True"}
    }
    blocks = (block.strip().split("\n") for block in text.split("\n\n")[1:])
    return {
        title: [[sympy.sympify(side, names) for side in line.split(" = ")] for line in lines]
        for title, *lines in blocks
    }


@pytest.mark.parametrize(
    ("scene", "options", "until"),
    [
        ("pendulum", {"preset": "chaos"}, 2),
        ("stick", {}, 2),
        (CASES / "coupled_carts.py", {}, 2),
        (CASES / "crossed_fields.py", {}, 2),
        (CASES / "ladder.py", {}, 0.6),
        (CASES / "incline.py", {}, 1),
        (CASES / "rough_four_bar.py", {}, 1),
        (EXAMPLES / "spinning_hoop.py", {}, 2),
    ],
)
def test_the_printed_equations_agree_with_the_run(scene, options, until, capsys):
    assert dispatch(["equations", str(scene), *(f"--{name}={value}" for name, value in options.items())]) == 0
    printed = sections_of(capsys.readouterr().out)
    (t, _), *state = printed["State"]
    sides = printed["Equations of motion"] + printed.get("Constraints, differentiated", [])
    sides += [each for each in printed.get("Constraints", []) if "N_" in str(each)]
    residuals = sympy.Matrix([left - right for left, right in sides])
    for name, value in [*reversed(printed.get("Where", [])), *printed.get("Parameters, in SI", [])]:
        residuals = residuals.xreplace({name: value})
    variables = [name for name, _ in state]
    unknowns = [sympy.Symbol(f"{each}_ddot") for each in variables[::2]]
    unknowns += sorted(residuals.free_symbols - {t, *variables, *unknowns}, key=str)
    terms = [residuals.jacobian(unknowns), -residuals.xreplace(dict.fromkeys(unknowns, 0))]
    evaluate = sympy.lambdify((t, variables), terms)

    def slope(time, y):
        return np.column_stack((y[1::2], np.linalg.solve(*evaluate(time, y))[: len(y) // 2, 0])).ravel()

    solved = solve_ivp(
        slope, (0, until), [float(value) for _, value in state], "DOP853", rtol=1e-11, atol=1e-11
    )
    run = sandbox.run(scene, until=until, **options)
    assert solved.y[:, -1] == pytest.approx([run[str(each)][-1] for each in variables], abs=1e-7)


@pytest.mark.parametrize(
    ("scene", "params", "names"),
    [
        (CASES / "kepler.py", {}, ["energy", "angular_momentum"]),
        (CASES / "crossed_fields.py", {}, ["energy"]),
        (EXAMPLES / "cart_and_pole.py", {}, ["energy", "p_x"]),
        (EXAMPLES / "spinning_hoop.py", {"damping": 0}, ["jacobi_integral"]),
        (CASES / "rough_four_bar.py", {}, ["energy"]),
        ("pendulum", {"damping": 1e-6}, []),
    ],
)
def test_what_is_said_to_be_conserved_is(scene, params, names):
    found, run = sandbox.equations(scene, params=params), sandbox.run(scene, params=params, until=2)
    assert list(found.conserved) == names
    symbols = [found.time, *found.coordinates, *found.rates]
    for formula in found.conserved.values():
        values = sympy.lambdify(symbols, formula.subs(found.parameters))(
            *(run[str(each)] for each in symbols)
        )
        assert np.ptp(values) < 1e-7


@pytest.mark.parametrize(
    "force",
    [
        lambda x, t: when((t > 300) & (t < 300.1), 1),
        lambda x, t: sympy.exp(-(((x - 500) / 0.01) ** 2)),
        lambda x, t: sympy.Max(x - 500, 0),
    ],
)
def test_a_force_that_is_brief_or_far_off_still_spoils_conservation(force):
    scene = Scene("Puck")
    x, y = scene.coordinate("x", "m", rate=1), scene.coordinate("y", "m")
    scene.force("blow", scene.body("puck", 1, (x, y)), (force(x, scene.time), 0))
    assert list(sandbox.equations(scene).conserved) == ["p_y"]


def test_a_spring_whose_ends_cross_keeps_its_full_formula():
    scene = Scene("Through the anchor")
    x = scene.coordinate("x", "m", start=3)
    scene.spring((0, 0), scene.body("block", 1, (x, 0)), 4, 1)
    assert sandbox.equations(scene).equations[0].rhs.subs(x, -2) == 4
    assert sympy.expand(sandbox.equations(scene, start={"x": 1.5}).equations[0].rhs) == 4 - 4 * x


def test_the_equations_are_those_of_the_time_asked_for():
    held, free = (sandbox.equations(CASES / "ladder.py", at=at) for at in (0.6, 0.75))
    assert (len(held.constraints), len(free.constraints)) == (2, 1)
    assert ("p_x" in held.conserved, "p_x" in free.conserved) == (False, True)


def test_latex_uses_the_scenes_letters(capsys):
    assert dispatch(["equations", "pendulum", "--latex"]) == 0
    printed = capsys.readouterr().out
    assert printed.isascii()
    assert r"\ddot{\theta} = " in printed
    assert r"\frac{g \sin{\left(\theta \right)}}{\ell}" in printed


def test_the_examples_in_the_manual_run():
    manual = (ROOT / "docs" / "classroom.md").read_text(encoding="utf-8")
    names = {}
    for example in re.findall(r"^```python\n(.*?)^```", manual, re.DOTALL | re.MULTILINE):
        exec(example, names)
    assert names["swing"].verdict == "minimum"


def test_a_spring_pendulum_in_polar_coordinates_has_the_textbooks_equation():
    scene = Scene("Spring pendulum")
    r, angle = scene.coordinate("r", "m", start=1.2), scene.coordinate("angle", "rad", start=0.6)
    scene.spring((0, 0), scene.body("bob", 1, sandbox.Vector.hanging(angle) * r), 40, rest_length=1)
    scene.gravity(10)
    found = sandbox.equations(scene)
    (r, angle), (_, turning) = found.coordinates, found.rates
    textbook = r * turning**2 + 10 * sympy.cos(angle) - 40 * (r - 1)
    assert sympy.expand(found.equations[0].rhs - textbook) == 0
