"""What a scene's author may write, and what they are told when it is wrong."""

import gc
import sys
import weakref

import mpmath
import numpy as np
import pytest
import sympy
from laboratory import begin, play

from sandbox import Challenge, InputError, Scene, SimulationError, load_scene
from sandbox.core.parameters import Setup
from sandbox.play.catalogue import scene_names
from sandbox.play.setup_file import load_setup

SOUND = """import math, numpy, sympy
from sandbox import Challenge, Scene, Vector, when
scene = Scene("Mine")
k = scene.parameter("k", 2)
x = scene.coordinate("x", "m", start=1)
ball = scene.body("ball", 1, (x, 0))
"""
MISTAKES = {
    "scene.potential(sympy.Symbol('c') * x)": "the symbol c is not declared",
    "scene.potential(c * x)": "NameError: name 'c' is not defined",
    "scene.coordinate('y', 'm')": "the coordinate y moves no mass",
    "scene.potential(sympy.gamma(x))": "the function gamma is not supported",
    "1 / 0": "ZeroDivisionError",
    "raise SystemExit": "SystemExit",
    "scene.potential(math.sin(x))": "use SymPy's functions",
    "scene.potential(numpy.sin(x))": "use SymPy's functions",
    "scene.potential(x if x > 0 else 0)": "use when(condition, a, b)",
    "scene.potential(max(x, 0))": "SymPy's Min and Max",
    "scene.potential(x x)": "invalid syntax",
    "scene.potential('x**2')": "expected a number or a SymPy expression",
    "scene.potential(scene.rate(x) ** 2)": "coordinates, parameters and time, not on x_dot",
    "scene.body('other', 1, (scene.rate(x), 0))": "not on x_dot",
    "scene.body('other', 1 + x, (x, 0))": "can only depend on parameters, not on x",
    "scene.body('other', 1, x)": "expected a Vector or a pair",
    "scene.body('other', -k, (x, 0))": "cannot be negative",
    "scene.body('other', 1, (x, sympy.sqrt(-x)))": "not finite",
    "scene.drive(x, scene.rate(scene.rate(x)))": "not on x_ddot",
    "scene.drive(k, 1)": "unknown coordinate 'k'",
    "scene.parameter('Ball', 1)": "already in use",
    "scene.torque(x, -x.diff(scene.time))": "use scene.rate(expression)",
    "scene.readout('v', sympy.diff(x * scene.time, scene.time))": "use scene.rate(expression)",
    "scene.torque(x, -x_dot)": "scene.rate(x), not x_dot",
    "scene.potential(x^2)": "x**2",
    "scene.potential(when(x > 0 & x < 1, x))": "put brackets round each condition",
    "scene.potential(when(x == 0, x))": "write sympy.Eq(a, b)",
    "scene.gravity(9.8); scene.gravity(9.8, on=[ball])": "gravity is declared twice",
    "scene.potential(ball.y)": "use its .position",
    "scene.body('other', 1, ball + (1, 0))": "use its .position",
    "scene.torque(ball, 1)": "not the body ball",
    "scene.force('wind', 'ball', (1, 0))": "expected a body",
    "scene.gravity((0, -9.8))": "expected a number",
    "scene.constraint('floor', x > 0)": "not the condition x > 0",
    "scene.event('gone', falls=x < 0)": "not the condition x < 0",
    "scene.parameter('slope', 30, 'deg')": 'in SI, not in "deg"',
    "scene.parameter('density', 1, 'g/cm³')": "must be declared in SI",
    "scene.coordinate('y', 'cm')": 'in SI, not in "cm"',
    "scene.coordinate('y', 0.5)": "the unit of y must be text",
    "scene.contact(ball, wall=(0, 0), normal=(1, 1))": "normal must have length 1",
    "scene.contact(ball, wall=(0, 0), normal=(1, 0), restitution=80)": "restitution must be from 0 to 1",
    "scene.contact(ball, wall=(0, 0), normal=(1, 0), friction=-1)": "friction cannot be negative",
    "scene.parameter('c', x, slider=(0, 1))": "can only depend on other parameters",
    "scene.parameter('c', 5 * k, slider=(0, 1), valid=(0, 1))": "c must be from 0 to 1",
    "scene.potential(k / (x - 1))": "not finite",
    "scene.potential(sympy.sqrt(x - 1))": "not finite",
    "scene.force('odd', ball, (sympy.log(-x), 0))": "not finite",
    "scene.constraint('rod', x**2 + 2)": "the start breaks the constraint rod",
    "scene.contact(ball, wall=(2, 0), normal=(1, 0))": "the start is inside a wall",
    "scene.require('far', x > 2, 'x is only {x:g}')": "x is only 1",
    "scene.warn('far', x > 2, 'x is {ex}')": "unknown value 'ex'",
    "scene.event('far', at_once=x - 2)": "expected a condition",
    "scene.preset('stiff', 'Stiff', params={'kk': 3})": "did you mean k?",
    "scene.choice('count', [1, 2])": "must be a list of words",
    "scene.arrow('tensoin', 'rope', ball, (0, 1))": "did you mean tension",
    "scene.validate(lambda values: 1 / 0)": "ZeroDivisionError",
    "scene.held('ball')": "expected a body",
    "scene.only_follow(scene.phase('going'), [k])": "unknown coordinate 'k'",
    "scene.result('far', x); scene.result('far', k)": "already a result called far",
    "scene.warn('far', x > 2, ''); scene.warn('far', x < -2, '')": "already a warning called far",
    "scene.button('Go', {x: 1}); scene.button('Go', {x: 2})": "already a button called Go",
    "scene.preset('soft', 'Soft'); scene.preset('soft', 'Softer')": "already a preset called soft",
    "scene.keep(scene.event('stop', falls=x), 'time', x)": "already a value of stop called time",
    "scene.challenge(type('Far', (Challenge,), {'name': 'far'}))": "needs title, goal, lesson, stars, judge",
}
OF_ONE_ARGUMENT = """sin cos tan cot sec csc asin acos atan acot exp log sqrt cbrt
    sinh cosh tanh coth sech csch asinh atanh"""
FUNCTIONS = [
    *(f"{name}(x)" for name in OF_ONE_ARGUMENT.split()),
    *("acosh(1 + x)", "asinh(-x / 1e9) * 1e9", "atan2(x - 1/2, -x)", "log(x, 10)", "x**x", "2**x", "x**-1.7"),
    *("Abs(x - 1/2)", "Abs(log(2*x))", "Abs(sqrt(x) - 0.7)", "x * sign(x - 1/2)", "x * Heaviside(x - 1/2)"),
    *("Min(x, 1 - x, 0.3)", "Max(x**2, 0.2)", "x * floor(3*x)", "x * ceiling(3*x)", "Mod(x**2, 0.3)"),
    "Piecewise((x**2, x < 0.3), (sin(x), (x > 0.5) & (x < 0.7)), (-x, True))",
]


def written(folder, text, name="mine.py"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


@pytest.mark.parametrize("line", MISTAKES)
def test_a_mistake_names_its_file_line_and_cause(line, tmp_path):
    path = written(tmp_path, f"{SOUND}{line}\nscene.gravity(9.8)\n")
    with pytest.raises(InputError) as caught:
        load_scene(path)
    message = str(caught.value)
    assert message.startswith(f"{path}, line 7: ")
    assert MISTAKES[line] in message
    assert message.count(str(path)) == 1
    assert "\n" not in message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "declares no scene"),
        ("from sandbox import Scene\nscene = Scene('Empty')", "at least one coordinate and one body"),
        ("\0", "not a text file"),
        (f"{SOUND}scene.keep(scene.event('ball', falls=x), 'x', x)", "ball.x means two things"),
    ],
)
def test_a_mistake_that_has_no_one_line_names_its_file(text, cause, tmp_path):
    with pytest.raises(InputError, match=rf"mine\.py.*{cause}"):
        load_scene(written(tmp_path, text))


def test_what_is_declared_after_a_run_is_refused_and_not_ignored():
    scene = Scene("Late")
    y = scene.coordinate("y", "m", rate=2)
    ball = scene.body("ball", 1, (0, y))
    begin(scene)
    for declare in (
        lambda: scene.gravity(9.8),
        lambda: scene.force("wind", ball, (0, 1)),
        lambda: scene.switch("windy"),
        lambda: scene.phase("over"),
        lambda: scene.event("top", at_once=y > 1),
        lambda: scene.result("height", y),
    ):
        with pytest.raises(InputError, match="nothing can be added"):
            declare()
    assert scene.velocity(ball.position) == ball.velocity
    assert (play(begin(scene), 1)["y"][-1], scene.results) == (pytest.approx(2), {})


def test_a_challenge_is_refused_if_it_would_lock_what_it_means_to_allow():
    class Push(Challenge):
        name, title, goal, lesson, stars, keys = "push", "Push", "", "", (2, 1), ["Push X"]

        def judge(self, now, notes, events): ...

    with pytest.raises(InputError, match="as it is declared: 'push_x'"):
        Scene("Keys").challenge(Push)


def test_a_missing_file_and_an_unknown_scene(tmp_path):
    with pytest.raises(InputError, match=r"cannot read .*absent\.py"):
        load_scene(tmp_path / "absent.py")
    with pytest.raises(InputError, match="did you mean pendulum"):
        load_scene("pendulm")
    assert scene_names() == ["pendulum", "stick", "bead", "trebuchet", "jack", "race"]


def test_a_mistake_in_a_listener_stops_the_run_and_names_its_line(tmp_path):
    text = f"{SOUND}scene.event('bell', falls=0.1 - scene.time)\n"
    text += "scene.listen('bell', lambda event, values: 1 / 0)"
    with pytest.raises(SimulationError, match=r"mine\.py, line 8: ZeroDivisionError"):
        play(begin(written(tmp_path, text)), 1)


def test_reloading_sees_each_edit_and_keeps_no_old_version(tmp_path):
    first = weakref.ref(load_scene(written(tmp_path, SOUND, "MINE.PY")))
    modules = len(sys.modules)
    for number in range(5):
        with pytest.raises(InputError):
            load_scene(written(tmp_path, f"{SOUND}oops", "MINE.PY"))
        assert load_scene(written(tmp_path, SOUND.replace("Mine", str(number)), "MINE.PY")).title == str(
            number
        )
    gc.collect()
    assert len(sys.modules) == modules
    assert first() is None


@pytest.fixture(scope="module")
def tabulated():
    scene = Scene("Functions")
    x = scene.coordinate("x", "m", start=0.1, rate=1)
    scene.body("ball", 1, (x, 0))
    for number, text in enumerate(FUNCTIONS):
        value = scene.readout(f"f{number}", sympy.sympify(text, {"x": x}))
        scene.readout(f"slope{number}", scene.rate(value))
        scene.readout(f"bend{number}", scene.rate(scene.rate(value)))
    return play(begin(scene), 0.8)


@pytest.mark.parametrize("text", FUNCTIONS)
def test_the_usual_functions_and_their_derivatives_match_mpmath(text, tabulated):
    function, number = sympy.lambdify("x", sympy.sympify(text), "mpmath"), FUNCTIONS.index(text)
    for now in map(tabulated.at, (7, 77, 113, 187)):
        with mpmath.workdps(40):
            expected = [float(mpmath.diff(function, now["x"], order)) for order in range(3)]
        ours = [now[f"{kind}{number}"] for kind in ("f", "slope", "bend")]
        assert ours == pytest.approx(expected, rel=1e-11, abs=1e-13)


def test_arguments_of_max_that_tie_are_not_counted_twice():
    scene = Scene("Tie")
    x, y = (scene.coordinate(name, "m", rate=1) for name in "xy")
    scene.body("ball", 1, (x, y))
    scene.readout("lead", scene.rate(sympy.Max(x, y)))
    assert begin(scene).read()["lead"] == 1


def test_a_default_slider_keeps_within_the_valid_range():
    scene = Scene("Bounded")
    scene.parameter("share", 0.8, valid=(0, 1))
    assert scene.parameters["share"].slider == pytest.approx((0.16, 1))


def test_a_parameter_with_no_range_can_be_turned_off_and_a_far_start_can_be_moved():
    scene = Scene("Far")
    drag = scene.parameter("drag", 0.1, "kg/s")
    ball = scene.body("ball", 1, (scene.coordinate("x", "m", start=7e6, rate=3), 0))
    scene.force("drag", ball, -drag * ball.velocity)
    assert play(begin(scene, {"drag": 0}, {"x": 8e6}), 1)["x"][-1] == pytest.approx(8e6 + 3, abs=1e-5)


@pytest.mark.parametrize("unit", ["Pa", "Hz", "kg/s", "N/m³", "kg·m²/s", "C", "V", "marbles", ""])
def test_any_si_unit_or_plain_word_can_be_declared(unit):
    scene = Scene("Units")
    scene.parameter("amount", 2, unit)
    assert scene.parameters["amount"].read("3") == 3


def test_sympy_can_still_integrate_and_solve_in_time():
    t = Scene("Time").time
    assert sympy.integrate(t * sympy.exp(t**2), t) == sympy.exp(t**2) / 2
    assert sympy.solve(2 * t - 1, t) == [sympy.S.Half]


def test_a_block_on_a_wedge_is_declared_and_set_in_a_textbooks_letters(tmp_path):
    scene = Scene("Wedge")
    wedge_mass, block_mass = (scene.parameter(name, 1, "kg") for name in "Mm")
    wedge, block = (scene.coordinate(name, "m") for name in "Xx")
    scene.body("wedge", wedge_mass, (wedge, 0))
    scene.body("block", block_mass, (block, wedge - block))  # a slope of 45°
    scene.gravity(10)
    assert [each.label for each in scene.parameters.values()] == ["M", "m"]

    scene.path = tmp_path / "wedge.py"
    file = written(tmp_path, 'scene = "wedge.py"\n[params]\nM = 3\nm = 2\n[start]\nX Dot = 1', "heavy.toml")
    assert load_setup(file, scene)[1] == Setup({"M": 3, "m": 2}, {"X_dot": 1})
    end = play(begin(scene, {"M": 3, "m": 2}), 1).at(-1)
    assert end["X_dot"] == pytest.approx(-2 * 10 * 0.5 / (3 + 2 * 0.5))  # m g sin cos / (M + m sin²)


def test_dry_friction_by_sign_is_told_a_way_that_works():
    def slide(direction):
        scene = Scene("Rough")
        block = scene.body("block", 1, (scene.coordinate("x", "m", rate=2), 0))
        scene.force("friction", block, (-4 * direction(block.velocity.x), 0), dissipates=True)
        return play(begin(scene), 1)["x"][-1]

    with pytest.raises(SimulationError, match=r"write tanh\(v / 0.001\)"):
        slide(sympy.sign)
    assert slide(lambda v: sympy.tanh(v / 0.001)) == pytest.approx(2**2 / (2 * 4), rel=1e-6)


def test_a_wire_moves_with_the_system():
    scene = Scene("Rising")
    scene.body("ball", 1, (scene.coordinate("x", "m"), 0))
    wire = scene.wire(lambda s: (s, scene.time * s**2), -1, 3)
    now = play(begin(scene), 0.5).at(-1)
    assert wire.outline(now, 3) == pytest.approx(np.array([(-1, 0.5), (1, 0.5), (3, 4.5)]))
