import numpy as np
import pytest
from laboratory import accelerations, begin, begin_preset, by_scipy, each_case, energy, play, worst_miss
from scipy.spatial import KDTree

from sandbox import InputError, load_scene
from sandbox.core.commands import Control, Tune
from sandbox.core.parameters import Solver
from scenes.bead.drawn_wire import wire_from_stroke
from scenes.bead.physics import wire_outline

TURN = np.linspace(0, 2 * np.pi, 150)
HEART = (16 * np.sin(TURN) ** 3, sum(c * np.cos(k * TURN) for k, c in enumerate((0, 13, -5, -2, -1))))
STROKES = {
    "oval off centre": np.column_stack((0.5 + 1.4 * np.cos(TURN), 0.7 * np.sin(TURN) - 0.3)),
    "square": np.array([(-1, -1), (1, -1), (1, 1), (1, 1), (-1, 1)]),
    "heart with two cusps": np.column_stack(HEART) / 14,
    "astroid with four": np.column_stack((np.cos(TURN) ** 3, np.sin(TURN) ** 3)) * 1.5,
    "open and clockwise": np.column_stack((np.sin(TURN), np.cos(TURN)))[:110],
    "eight": np.column_stack((np.cos(TURN), np.sin(2 * TURN) / 2)),
}


@each_case("bead")
def test_reference(case):
    assert worst_miss(begin("bead", case["params"], case["start"]), case) < 1e-6


@pytest.mark.parametrize("seed", range(10))
def test_acceleration_matches_the_closed_form(seed):
    random = np.random.default_rng(seed)
    names = ["radius", "mass", "gravity", "damping", "force_x", "force_y", "push"]
    radius, mass, g, damping, fx, fy, push = given = random.uniform(0.3, 5, 7).tolist()
    angle, rate = random.uniform(-6, 6, 2).tolist()
    session = begin("bead", dict(zip(names, given, strict=True)), {"angle": angle, "angle_dot": rate})
    session.apply(Control({"push_x": -1}))
    along = -(fx - push) * np.sin(angle) + (fy - mass * g) * np.cos(angle)
    assert accelerations(session) == pytest.approx([along / (mass * radius) - damping * rate], rel=1e-11)


def test_euler_gains_energy_and_rk4_does_not():
    euler, rk4 = (begin("bead", start={"angle": 0}, solver=Solver(name, 1e-3)) for name in ("euler", "rk4"))
    assert play(euler, 60)["drift"][-1] / 9.8 == pytest.approx(0.41, abs=0.005)
    assert abs(play(rk4, 60)["drift"][-1]) < 1e-9


@pytest.mark.parametrize(("wire", "order"), [("ellipse", 1), ("figure_eight", 2)])
def test_other_wires_match_scipy(wire, order):
    def slope(t, state):
        angle, rate = state
        tangent = 1.5 * np.array([-np.sin(angle), 0.4 * order * np.cos(order * angle)])
        bend = -1.5 * np.array([np.cos(angle), 0.4 * order**2 * np.sin(order * angle)])
        return rate, (-9.8 * tangent[1] - tangent @ bend * rate**2) / (tangent @ tangent)

    session = begin("bead", {"wire": wire, "radius": 1.5, "aspect": 0.4}, {"angle": 1, "angle_dot": 1})
    run = play(session, 5)
    assert run["angle"] == pytest.approx(by_scipy(slope, [1, 1], run["t"])[0], abs=1e-6)
    turn = np.linspace(0, 2 * np.pi, 241)
    expected = 1.5 * np.column_stack((np.cos(turn), 0.4 * np.sin(order * turn)))
    assert wire_outline(session.read()) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("name", STROKES)
def test_a_drawn_wire_follows_the_stroke_and_carries_the_bead(name):
    session, stroke = begin("bead", {"radius": 1.7}), STROKES[name]
    before = play(session, 1).at(-1)
    session.apply(Tune(wire_from_stroke(stroke, before)))
    after = session.read()
    assert after["angle"] == before["angle"]
    assert after["work"] == pytest.approx(energy(after) - energy(before), abs=1e-12)
    outline = KDTree(wire_outline(after))
    assert outline.query(stroke)[0].max() < 0.1 * np.ptp(stroke)
    run = play(session, 5)
    assert outline.query(run.points("bead"))[0].max() < 0.03
    assert np.abs(run["drift"]).max() < 1e-6 * run["kinetic"].max()


@pytest.mark.parametrize(
    ("stroke", "reason"),
    [
        ([], "three points"),
        ([(0, 0), (1, 1), (np.nan, 0)], "three points"),
        ([(1, 1)] * 9, "too small"),
        (STROKES["square"] / 100, "too small"),
        (STROKES["square"] * 1e5, "too far"),
        ([(0, 0), (1, 1), (2, 2)], "cusp"),
    ],
)
def test_a_stroke_that_is_no_loop_is_refused(stroke, reason):
    with pytest.raises(InputError, match=reason):
        wire_from_stroke(stroke, begin("bead").read())


def test_set_ups_with_a_cusp_or_no_wire_are_refused():
    cardioid = {"wire_x_cos1": 1, "wire_y_sin1": 1, "wire_x_cos2": 0.5, "wire_y_sin2": 0.5, "wire_y_cos2": 0}
    with pytest.raises(InputError, match="cusp"):
        begin("bead", {"wire": "drawn", **cardioid})
    with pytest.raises(InputError, match="too small"):
        begin("bead").apply(Tune({"wire": "drawn", **dict.fromkeys(cardioid, 0)}))


def test_presets_do_as_their_notes_say():
    top = play(begin_preset("bead", "from_the_top"), 6)["bead.y"]
    assert top[480:].max() == pytest.approx(top[0], abs=1e-6)
    ellipse = play(begin_preset("bead", "ellipse"), 5)
    assert ellipse["speed"] ** 2 == pytest.approx(
        2 * 9.8 * (ellipse["bead.y"][0] - ellipse["bead.y"]), abs=1e-6
    )
    forces = (load_scene("bead").engine.forces(ellipse.at(tick)) for tick in range(0, len(ellipse), 10))
    reactions = [force for each in forces for force in each if force.label == "reaction"]
    assert abs(max(reactions, key=lambda each: np.hypot(*each.vector)).at[0]) > 1.4
    assert play(begin_preset("bead", "figure_eight"), 10)["angle"][-1] > 4 * np.pi
    ends = [play(begin_preset("bead", "two_valleys", {"damping": each}), 30) for each in (0.25, 0.5, 1, 2)]
    assert {np.sign(run["bead.x"][-1]) for run in ends} == {-1, 1}
