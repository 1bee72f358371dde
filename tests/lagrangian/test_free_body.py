"""The forces that are drawn as arrows, against free-body diagrams worked by hand."""

import math

import numpy as np
import pytest
from laboratory import ROOT, begin, hold, play
from sympy import Abs, cos, sin

from sandbox import Scene, Vector, load_scene
from sandbox.core.commands import Act

G = 9.8


def case(name):
    return load_scene(ROOT / "tests" / "cases" / f"{name}.py")


def diagram(scene, body, seconds=0, **start):
    """The label of each force on a body, its point and its vector, in the order of the labels and points."""
    now = play(begin(scene, start=start), seconds).at(-1)
    return sorted((f.label, *f.at, *f.vector) for f in scene.engine.forces(now) if f.body == body)


def about(*rows):
    return [(label, *(pytest.approx(each, abs=1e-7) for each in numbers)) for label, *numbers in rows]


def test_a_ladder_is_pushed_at_its_top_and_its_foot_until_it_leaves_the_wall():
    """By its energy, a'² = 3 g (sin a₀ − sin a) / L; the wall's push ends where sin a = ⅔ sin a₀."""
    scene = case("ladder")
    session = begin(scene)
    now = play(session, 0.46).at(-1)
    s, c, s0 = math.sin(now["a"]), math.cos(now["a"]), math.sin(1.3)
    wall, floor = 0.75 * G * c * (3 * s - 2 * s0), G * (1 + 9 * s * s - 6 * s * s0) / 4
    assert (wall, floor) == pytest.approx((2.484, 6.956), abs=5e-4)
    assert diagram(scene, "ladder", 0.46) == about(
        ("floor", 2 * c, 0, 0, floor), ("wall", 0, 2 * s, wall, 0), ("weight", c, s, 0, -G)
    )
    assert play(session, 0.3)["leaves.time"][-1] == pytest.approx(0.687125654775, abs=1e-9)
    assert [each.label for each in scene.engine.forces(session.read())] == ["weight", "floor"]


def test_the_axle_of_atwoods_machine_bears_both_tensions():
    scene, a = case("atwood"), 0.2 * G / 2.45
    left, right = 1.2 * (G - a), G + a
    assert diagram(scene, "pulley", 0.3) == about(
        ("axle", 0, 0, 0, 26.3),
        ("tension", -0.2, 0, 0, -left),
        ("tension", 0.2, 0, 0, -right),
        ("weight", 0, 0, 0, -4.9),
    )


def test_a_potential_pulls_under_its_own_name_on_a_scale_that_shows_it():
    scene = case("kepler")
    assert diagram(scene, "planet") == about(("potential force", 0.4, 0, -1 / 0.4**2, 0))
    assert scene.engine.typical_force(play(begin(scene), 1).at(-1)) == pytest.approx(0.5 / 0.4**2)


def test_a_potential_in_polar_coordinates_pulls_along_the_radius():
    scene = Scene("Polar")
    r, theta = scene.coordinate("r", "m", start=2), scene.coordinate("theta", "rad", start=0.5, rate=1)
    scene.body("planet", 1, (r * cos(theta), r * sin(theta)))
    scene.potential(-8 / r)
    c, s = math.cos(0.5), math.sin(0.5)
    assert diagram(scene, "planet") == about(("potential force", 2 * c, 2 * s, -2 * c, -2 * s))


def test_a_field_pulls_a_pendulum_sideways_and_not_along_its_swing():
    scene = Scene("Charged bob")
    bob = scene.body("bob", 1, Vector.hanging(scene.coordinate("theta", "rad", start=0.5)) * 2)
    scene.potential(-3 * bob.position.x)
    scene.rod((0, 0), bob)
    s, c = math.sin(0.5), math.cos(0.5)
    assert diagram(scene, "bob") == about(
        ("potential force", 2 * s, -2 * c, 3, 0), ("tension", 2 * s, -2 * c, -3 * s * s, 3 * s * c)
    )


def test_a_potential_of_the_distance_along_a_slope_pulls_along_it():
    scene = Scene("Slope")
    along = scene.coordinate("s", "m", start=1)
    scene.body("block", 1, (0.8 * along, 0.6 * along))
    scene.gravity(G)
    scene.potential(5 * along**2 / 2)
    scene.wire(lambda s: (0.8 * s, 0.6 * s), -2, 2)
    assert diagram(scene, "block") == about(
        ("potential force", 0.8, 0.6, -4, -3),
        ("reaction", 0.8, 0.6, -0.48 * G, 0.64 * G),
        ("weight", 0.8, 0.6, 0, -G),
    )


def pivoted_bar():
    """A uniform bar of 1 kg and 2 m, level, on a pivot at its left end."""
    scene = Scene("Bar")
    angle = scene.coordinate("angle", "rad")
    bar = scene.body("bar", 1, (cos(angle), sin(angle)), inertia=1 / 3, angle=angle, bounds=(-1, 0, 1, 0))
    scene.gravity(G)
    return scene, bar


def test_a_spring_pulls_at_its_end_and_the_pivot_bears_the_rest():
    scene, bar = pivoted_bar()
    scene.spring(bar.point((1, 0)), (2, 1), 2, 0)
    rise = (2 * 2 - G) / (4 / 3)
    assert diagram(scene, "bar") == about(
        ("pivot", 0, 0, 0, rise + G - 2), ("spring", 2, 0, 0, 2), ("weight", 1, 0, 0, -G)
    )


def test_a_prop_under_a_bar_shares_its_weight_with_the_pivot():
    scene, bar = pivoted_bar()
    scene.constraint("prop", bar.point((0.6, 0)).y, one_sided=True)
    assert diagram(scene, "bar") == about(
        ("pivot", 0, 0, 0, G - G / 1.6), ("prop", 1.6, 0, 0, G / 1.6), ("weight", 1, 0, 0, -G)
    )


def test_what_cannot_be_placed_is_called_a_net_force():
    """The formula fits a prop anywhere along the bar, so neither it nor the pivot's force is known."""
    scene, bar = pivoted_bar()
    scene.constraint("prop", 7 * sin(bar.angle), one_sided=True)
    assert diagram(scene, "bar") == about(("remaining net force", 1, 0, 0, G), ("weight", 1, 0, 0, -G))


def test_a_pulley_whose_strings_are_not_drawn_has_no_axle_load():
    scene = case("atwood")
    bare = Scene("Bare")
    x = bare.coordinate("x", "m")
    bare.body("pulley", 0.5, (0, 0), inertia=0.01, angle=x / 0.2, radius=0.2)
    bare.body("left", 1.2, (-0.2, -1 - x))
    bare.gravity(G)
    assert "axle" in {row[0] for row in diagram(scene, "pulley")}
    assert [row[0] for row in diagram(bare, "pulley")] == ["remaining net force", "weight"]


def test_a_yo_yo_hangs_by_its_string_and_a_wheel_rolls_by_friction():
    def disc(direction, *, string):
        scene = Scene("Disc")
        s = scene.coordinate("s", "m", start=1)
        body = scene.body("disc", 1, Vector(*direction) * s, inertia=0.125, angle=-s / 0.5, radius=0.5)
        scene.gravity(G)
        if string:
            scene.rod((-0.5, 0), body.position - (0.5, 0))
        return diagram(scene, "disc")

    assert disc((0, -1), string=True) == about(("tension", -0.5, -1, 0, G / 3), ("weight", 0, -1, 0, -G))
    assert disc((0.8, -0.6), string=False) == about(
        ("friction", 0.5, -1, -0.16 * G, 0.12 * G),
        ("normal", 0.5, -1, 0.48 * G, 0.64 * G),
        ("weight", 0.8, -0.6, 0, -G),
    )


@pytest.mark.parametrize(("friction", "share"), [(0.3, 0.3 * 0.8), (1, 0.6)], ids=["sliding", "stuck"])
def test_a_rough_slope_presses_and_rubs(friction, share):
    scene = Scene("Slope")
    block = scene.body("block", 1, (scene.coordinate("x", "m"), scene.coordinate("y", "m")))
    scene.gravity(G)
    scene.contact(block, wall=(0, 0), normal=(0.6, 0.8), friction=friction, restitution=0)
    slid = (0.6 - share) * G * 0.5**2 / 2
    at = (0.8 * slid, -0.6 * slid)
    assert diagram(scene, "block", 0.5) == about(
        ("friction", *at, -0.8 * share * G, 0.6 * share * G),
        ("normal", *at, 0.48 * G, 0.64 * G),
        ("weight", *at, 0, -G),
    )


def test_the_jack_at_rest_presses_on_its_box_as_the_box_does_on_it():
    session = begin("jack", {"restitution": 0})
    forces = session.scene.engine.forces(play(session, 4).at(-1))
    on_jack, on_box = (
        np.array([(*f.at, *f.vector) for f in forces if f.body == body and f.kind == "reaction"])
        for body in ("jack", "box")
    )
    assert on_box == pytest.approx(on_jack * (1, 1, -1, -1))
    assert on_jack[:, 3].sum() == pytest.approx(session.read()["jack.mass"] * 9.81, rel=0.01)
    assert "net" not in {each.kind for each in forces}


def test_the_trebuchets_frame_is_the_ground_until_it_has_wheels():
    for wheels, expected in ((False, {"pivot"}), (True, {"pin on arm", "pin on frame"})):
        session = begin("trebuchet", {"wheels": wheels})
        session.apply(Act())
        forces = session.scene.engine.forces(now := play(session, 0.4).at(-1))
        at_axle = [f for f in forces if f.kind == "reaction" and f.at == pytest.approx(now.point("frame"))]
        assert {each.label for each in at_axle} == expected
        assert math.hypot(*at_axle[0].vector) == pytest.approx(now["axle_load"], rel=1e-6)


def test_an_upright_pole_presses_on_its_cart():
    scene = load_scene(ROOT / "examples" / "cart_and_pole.py")
    assert diagram(scene, "cart", lean=0) == about(
        ("compression", 0, 0, 0, -0.2 * G), ("reaction", 0, 0, 0, 1.2 * G), ("weight", 0, 0, 0, -G)
    )


def test_a_scenes_own_arrow_names_a_force_and_does_not_double_it():
    scene = Scene("Hanging")
    y = scene.coordinate("y", "m", start=-1)
    ball = scene.body("ball", 1, (0, y))
    scene.gravity(G)
    rope = scene.constraint("limit", 1 - Abs(y), one_sided=True)
    scene.arrow("tension", "rope", ball, (0, rope.force))
    assert diagram(scene, "ball") == about(("rope", 0, -1, 0, G), ("weight", 0, -1, 0, -G))


@pytest.mark.parametrize("name", ["pendulum", "stick", "bead", "race", "trebuchet", "rough_four_bar"])
def test_the_forces_on_each_body_add_up_to_its_change_of_momentum(name):
    session = begin(case(name) if "_" in name else name)
    scene, schema = session.scene, session.scene.schema
    if schema.phases:
        session.apply(Act())
    else:
        hold(session, scene.bodies[0].name, (0.5, 0.2))
    for _ in range(4):
        now = play(session, 0.17).at(-1)
        forces, step = scene.engine.forces(now), 1e-6
        later = scene.engine.read(scene.engine.advance(session.state, now["t"] + step)[0])
        for body in (each.name for each in schema.shapes.bodies):
            change = np.subtract(later.point(f"{body}.velocity"), now.point(f"{body}.velocity")) / step
            total = np.sum([(0, 0), *(each.vector for each in forces if each.body == body)], axis=0)
            assert total == pytest.approx(now[f"{body}.mass"] * change, rel=1e-3, abs=1e-2)
