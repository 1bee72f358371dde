import math

import pytest
from laboratory import reference_cases

from benchmarks.scipy_trebuchet import shot_range
from sandbox import InputError, NoDesignError, Scene, load_scene, optimize
from sandbox.core.commands import Act
from sandbox.play.session import Session

REFERENCE = reference_cases("trebuchet")["virtualtrebuchet_default"]
UNIFORM_ARM = {
    name: value for name, value in REFERENCE["params"].items() if name not in ("arm_cg", "arm_inertia")
}
MACHINE = {
    "sling_length": (0.5, 3.5),
    "weight_length": (0.1, 1.3),
    "short_arm_length": (0.2, 1.0),
    "release_angle": ("20 deg", "60 deg"),
}
AIM = {"speed": (1, 20), "angle": ("5 deg", "85 deg")}


@pytest.fixture(scope="module")
def cannon():
    """With g = 10, range = v² sin 2a / 10 and height = v² sin² a / 20. It warns above 15 m/s."""
    from sympy import cos, sin

    scene = Scene("Cannon")
    speed, angle = scene.parameter("speed", 5, "m/s", valid=(0, 50)), scene.parameter("angle", 0.5, "rad")
    flying, landed = scene.phase("flying"), scene.phase("landed", ends_round=True)
    x = scene.coordinate("x", "m", rate=speed * cos(angle))
    y = scene.coordinate("y", "m", rate=speed * sin(angle))
    scene.body("ball", 1, (x, y))
    scene.gravity(10)
    scene.event("fire", at_once=scene.pressed)
    top = scene.event("top", falls=scene.rate(y))
    landing = scene.event("landing", falls=y + 1e-12, when=flying, then=landed)
    scene.result("range", scene.keep(landing, "x", x), "m", exists=landing.happened)
    scene.result("height", scene.keep(top, "y", y), "m", exists=top.happened)
    scene.warn("burst", speed > 15, "The barrel burst.")
    return scene


def played(setup):
    scene = load_scene("trebuchet")
    session = Session(scene, setup)
    session.apply(Act())
    while not scene.engine.has_ended(session.state):
        session.step()
    return scene.schema.results_in(session.read()), scene.schema.warnings_in(session.read())


def test_the_longest_throw_of_the_default_machine():
    best = optimize("trebuchet", MACHINE, maximize="range", params=UNIFORM_ARM)
    assert best.value >= 94.8
    assert best.value == pytest.approx(shot_range(UNIFORM_ARM | best.design, 1e-11), rel=1e-6)
    assert played(best.setup) == (best.results, {})


@pytest.mark.parametrize("tolerance", [None, 1e-4])
def test_a_limit_holds_in_the_window_too(tolerance):
    """At a coarse tolerance the batch's favourite is over the limit when it is run by ticks."""
    limits = {"peak_axle_load": "2 kN"}
    best = optimize(
        "trebuchet", MACHINE, maximize="range", limits=limits, params=UNIFORM_ARM, tolerance=tolerance
    )
    results, warnings = played(best.setup)
    assert results["peak_axle_load"] <= 2000
    if tolerance is None:  # the longest throw of all loads the axle far more, so the best one is at the limit
        assert results["peak_axle_load"] > 1990
    assert not warnings


def test_it_stops_short_of_a_warning(cannon):
    best = optimize(cannon, AIM, maximize="range")
    assert best.design["speed"] <= 15
    assert best.value == pytest.approx(22.5, rel=1e-5)
    assert best == optimize(cannon, AIM, maximize="range")


def test_a_limit(cannon):
    best = optimize(cannon, AIM, maximize="range", limits={"height": 15**2 / 4 / 20})
    assert best.design["angle"] == pytest.approx(math.radians(30), rel=1e-4)


def test_a_minimum(cannon):
    best = optimize(cannon, AIM, minimize="height")
    assert best.value == pytest.approx(math.sin(math.radians(5)) ** 2 / 20, rel=1e-4)


def test_a_target(cannon):
    best = optimize(cannon, AIM, target={"range": "50 ft"})
    speed, angle = best.design.values()
    assert speed**2 * math.sin(2 * angle) / 10 == pytest.approx(15.24, rel=1e-5)


@pytest.mark.parametrize(
    ("bounds", "goal", "cause"),
    [
        (AIM, {"target": {"range": 30}}, r"range = 30 m was not reached .* range = 22\.(5|499)"),
        (AIM, {"maximize": "range", "limits": {"height": 1e-5}}, r"within the limits .* height = 0\.0003798"),
        (AIM | {"speed": (16, 20)}, {"maximize": "range"}, r"has a warning or fails \(burst\)"),
        (AIM | {"speed": (9, 10)}, {"maximize": "range", "until": 0.1}, "has no range"),
        (AIM, {"maximize": "range", "cancelled": lambda: True}, "stopped"),
    ],
)
def test_it_says_why_there_is_no_design(cannon, bounds, goal, cause):
    with pytest.raises(NoDesignError, match=cause):
        optimize(cannon, bounds, **goal)


def test_cancelling_gives_the_best_so_far(cannon):
    reports = []
    best = optimize(
        cannon,
        AIM,
        maximize="range",
        progress=lambda *report: reports.append(report),
        cancelled=lambda: len(reports) >= 2,
    )
    assert len(reports) == 2
    assert 5**2 * math.sin(1) / 10 < best.value <= 22.5


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"maximize": "range", "minimize": "height"},
        {"target": {"range": 1, "height": 1}},
        {"target": {"range": "3 kg"}},
        {"maximize": "range", "limits": {"height": math.nan}},
        {"maximize": "range", "limits": {"height": 1, "Height": 2}},
        {"maximize": "range", "seed": -1},
        {"maximize": "range", "generations": 0},
    ],
)
def test_a_bad_goal_is_refused(cannon, options):
    with pytest.raises(InputError):
        optimize(cannon, AIM, **options)


def test_the_shortest_throw_without_a_warning_still_clears_the_machine():
    machine = {"long_arm_length": 2, "sling_length": 2}
    best = optimize("trebuchet", {"weight_mass": (6, 20)}, minimize="range", params=machine)
    assert 4 <= best.value < 4.1
