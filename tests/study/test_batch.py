import math
import threading

import numpy as np
import pytest
from laboratory import reference_cases

import sandbox
from sandbox import InputError, Scene, run_batch
from sandbox.core.parameters import Setup
from sandbox.engines.lagrangian.stepping.batch import Designs, needs_ticks
from sandbox.study.outcomes import Layout
from sandbox.study.plan import Plan
from sandbox.study.sweep import Sweep
from sandbox.study.tick_worker import TickWorker
from sandbox.study.ticking import tick_designs
from sandbox.study.worker_pool import WorkerPool, never

REFERENCE = reference_cases("trebuchet")["virtualtrebuchet_default"]

BALL = """
from sandbox import Scene, Vector

scene = Scene("Ball")
bounce = scene.parameter("bounce", 0.5, slider=(0, 1), valid=(0, 1))
y = scene.coordinate("y", "m", start=1)
ball = scene.body("ball", 1, (0, y))
scene.gravity(10)
scene.contact(ball, at=Vector(0, 0), wall=Vector(0, 0), normal=Vector(0, 1), restitution=bounce)
scene.result("bounces", scene.tally("count"))

def count(event, values):
    print("a scene may talk")
    values["count"] += 1

scene.listen("impact", count)
"""


@pytest.fixture(scope="module")
def spring():
    """x = x0 cos(sqrt(k) t)."""
    scene = Scene("Spring")
    stiffness = scene.parameter("stiffness", 1, "N/m", valid=(0, 1e30))
    x = scene.coordinate("x", "m", start=1)
    scene.body("block", 1, (x, 0))
    scene.potential(stiffness * x**2 / 2)
    scene.require("too_far", x < 50, "too far")
    scene.warn("stiff", stiffness > 8, "It is stiff.")
    scene.result("stretch", x, "m", exists=stiffness > 1.5)
    return scene


@pytest.fixture(scope="module")
def ball(tmp_path_factory):
    path = tmp_path_factory.mktemp("scenes") / "ball.py"
    path.write_text(BALL)
    return sandbox.load_scene(path)


def test_parameters_and_starts_broadcast_together(spring):
    stiffness, x = np.array([[1], [4], [9]]), np.array([0.5, 2])
    batch = run_batch(spring, {"Stiffness": stiffness, "x": x}, until=2)
    assert batch.final["x"] == pytest.approx(x * np.cos(2 * np.sqrt(stiffness)), abs=1e-7)
    assert np.array_equal(batch["final_x"], batch.final["x"])
    assert np.isnan(batch["stretch"]).tolist() == [[True, True], [False, False], [False, False]]
    assert batch.warned[:, 0].tolist() == [False, False, True]


def test_a_failure_is_named_and_leaves_no_figures(spring):
    batch = run_batch(spring, {"stiffness": [4, 9, 1e12], "x": [1, 60, 1]}, until=1)
    assert batch.failures.tolist() == ["", "impossible_start", "too_stiff"]
    assert np.isnan(batch["stretch"]).tolist() == np.isnan(batch.final["t"]).tolist() == [False, True, True]
    assert batch.troubles() == {"too_stiff": 1, "impossible_start": 1}


def test_values_may_carry_units(spring):
    batch = run_batch(spring, {"stiffness": ["4 N/m"], "x": ["1 ft"]}, until="1000 ms")
    assert batch.final["x"] == pytest.approx([0.3048 * math.cos(2)], abs=1e-7)


@pytest.mark.parametrize(
    ("varied", "cause"),
    [
        ({}, "nothing is varied"),
        ({"stifness": [1]}, "did you mean stiffness"),
        ({"stiffness": [1], "STIFFNESS": [2]}, "twice"),
        ({"stiffness": [1, math.nan]}, "finite"),
        ({"stiffness": [1, math.inf]}, "finite"),
        ({"stiffness": [1, -1]}, "must be from 0"),
        ({"stiffness": [1, None]}, "expected a number"),
        ({"stiffness": [1, 2], "x": [1, 2, 3]}, "pair up"),
        ({"stiffness": np.ones((100_000, 1)), "x": np.ones(100_000)}, "1,000,000 designs"),
    ],
)
def test_bad_arrays_are_refused(spring, varied, cause):
    with pytest.raises(InputError, match=cause):
        run_batch(spring, varied)


def test_a_shot_matches_the_reference_and_ignores_its_company():
    params = REFERENCE["params"]
    masses = np.random.default_rng(0).uniform(5, 200, 300)
    masses[123] = params["weight_mass"]
    crowd = run_batch("trebuchet", {"weight_mass": masses}, params=params)
    alone = run_batch("trebuchet", {"weight_mass": params["weight_mass"]}, params=params)
    assert alone["range"] == pytest.approx([REFERENCE["results"]["range"]], rel=1e-6)
    assert {name: each[123] for name, each in crowd.results.items()} == alone.results
    assert "arm_angle" not in crowd.final  # batches stop following it at release


def test_a_ticked_design_that_fails_is_not_said_to_have_jammed(spring):
    plan = Plan(Setup(), ("stiffness",), until=10)
    table = tick_designs(spring, plan, np.array([[1e12]]))
    assert Layout(spring.schema, plan).batch({}, table).failures.tolist() == ["cannot_be_followed"]


def test_contacts_and_listeners_are_ticked(ball):
    batch = run_batch(ball, {"bounce": [1, 0.5, 0.5], "y": [0.2, 1.25, -1]}, until=1.1)
    # From 0.2 m it lands at 0.2, 0.6 and 1 s. From 1.25 m, at 0.5 and 1 s, and leaves at 1.25 m/s.
    assert batch["bounces"][:2].tolist() == [3, 2]
    assert batch.final["y"][1] == pytest.approx(1.25 * 0.1 - 5 * 0.1**2, abs=1e-8)
    assert batch.failures.tolist() == ["", "", "impossible_start"]


def test_a_validator_judges_each_design_that_it_can_tell_apart():
    scene = Scene("Drift")
    speed = scene.parameter("speed", 1, "m/s")
    scene.body("block", scene.parameter("mass", 1, "kg"), (scene.coordinate("x", "m", rate=speed), 0))

    def refuse_speeding(values):
        if values["speed"] > 2:
            raise InputError("too fast")

    scene.validate(refuse_speeding)
    assert run_batch(scene, {"speed": [1, 3]}, until=0.1).failed.tolist() == [False, True]
    assert run_batch(scene, {"mass": [1, 3]}, params={"speed": 3}, until=0.1).failed.all()
    assert not needs_ticks(scene.model, Setup(), ("mass",))
    for setup, varied in ((Setup(), "speed"), (Setup({"speed": 3}), "mass")):
        with pytest.raises(ValueError, match="tick by tick"):
            Designs(scene.model, setup, (varied,))


def test_a_deputy_gives_the_same_bits_and_is_covered_for_if_it_dies(ball):
    plan, designs = Plan(Setup(), ("bounce",), 300), np.array([[0.3, 0.9]])
    expected, deputy = tick_designs(ball, plan, designs), TickWorker(ball, plan)
    try:
        work = deputy.prove(designs[:, :1])
        assert np.array_equal(work(designs), expected)
        deputy._process.kill()
        assert np.array_equal(work(designs), expected)
    finally:
        deputy.close()


def test_a_deputy_is_not_used_if_the_file_has_changed(tmp_path):
    path = tmp_path / "ball.py"
    path.write_text(BALL)
    scene = sandbox.load_scene(path)
    path.write_text(BALL.replace("gravity(10)", "gravity(9)"))
    deputy = TickWorker(scene, Plan(Setup(), ("bounce",), 10))
    try:
        assert deputy.prove(np.array([[0.5]])) is None
    finally:
        deputy.close()


def test_a_crew_works_side_by_side_and_passes_errors_on():
    pool, meeting = WorkerPool(), threading.Barrier(2, timeout=20)
    for _ in range(2):
        pool.add_worker(lambda: lambda job: (meeting.wait(), 6 // job)[1])
    assert dict(pool.share([2, 3], never)) == {0: 3, 1: 2}
    with pytest.raises(ZeroDivisionError):
        list(pool.share([0, 1], never))
    pool.dismiss()


def test_a_sweep_shows_a_coarse_picture_early_and_resumes(spring):
    sweep = Sweep(spring, Setup(), {"stiffness": (2, 7, 150), "x": ("10 cm", 1, 130)}, until=1)
    stiffness, x = np.meshgrid(np.linspace(2, 7, 150), np.linspace(0.1, 1, 130), indexing="ij")
    exact = x * np.cos(np.sqrt(stiffness))
    assert np.isnan(sweep.batch()["stretch"]).all()

    sweep.fill(cancelled=lambda: np.isfinite(sweep.batch()["stretch"]).all())
    assert 0 < sweep.done < sweep.size
    assert sweep.batch()["stretch"] == pytest.approx(exact, abs=0.25)

    reports = []
    sweep.fill(lambda *report: reports.append(report))
    assert reports == sorted(reports) and reports[-1] == (19_500, 19_500)
    assert np.abs(sweep.batch()["stretch"] - exact).max() < 1e-7
    assert sweep.setup_at(149, 0) == Setup({"stiffness": 7}, {"x": 0.1})
