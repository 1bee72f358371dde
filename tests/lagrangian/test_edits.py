"""The player reaching in: sliders, buttons, and dragging with time running or stopped."""

import functools

import numpy as np
import pytest
from laboratory import begin, energy, hold, let_go, play

from sandbox import InputError, Scene, Vector
from sandbox.core.commands import Act, Place, Tune
from sandbox.engines.lagrangian.state_fields import motion_fields
from sandbox.play.picking import find_grip


@functools.cache
def tethered(*, one_sided):
    """Two masses in x and y, on two rods or two ropes."""
    scene = Scene("Tethered")
    length, above = scene.parameter("length", 1, "m"), Vector(0, 0)
    for n in (1, 2):
        position = Vector(scene.coordinate(f"x{n}", "m"), scene.coordinate(f"y{n}", "m", start=-n * length))
        scene.body(f"bob{n}", n, position)
        scene.constraint(f"link{n}", length - (position - above).length, one_sided=one_sided)
        above = position
    scene.gravity(10)
    return scene


@functools.cache
def plank():
    scene = Scene("Plank")
    position, angle = (
        (scene.coordinate("x", "m"), scene.coordinate("y", "m")),
        scene.coordinate("angle", "rad"),
    )
    scene.body("plank", 3, position, inertia=1, angle=angle, bounds=(-1, -0.1, 1, 0.1))
    scene.torque(angle, -3 * scene.rate(angle), dissipates=True)
    return scene


def motion(session):
    now = session.read()
    return [now[name] for name in motion_fields(session.scene)]


@pytest.mark.parametrize(
    ("name", "changes"),
    [("pendulum", {"length": 2, "mass": 3}), ("stick", {"stiffness": 90}), ("bead", {"wire": "ellipse"})],
)
def test_a_change_in_mid_swing_makes_no_jump_and_is_booked_as_work(name, changes):
    session = begin(name)
    before = play(session, 1.3).at(-1)
    was = motion(session)
    session.apply(Tune(changes))
    after = session.read()
    assert motion(session) == was
    assert abs(energy(after) - energy(before)) > 0.1
    assert after["work"] - before["work"] == pytest.approx(energy(after) - energy(before), abs=1e-12)
    assert after["dissipated"] == before["dissipated"]


def test_a_formula_is_followed_until_set_and_again_once_cleared():
    session = begin("stick")
    for changes, solid in (
        ({"rest_length": 2}, 0.2),
        ({"Solid length": "5 cm"}, 0.05),
        ({"rest_length": 1.5}, 0.05),
        ({"solid_length": None}, 0.15),
    ):
        session.apply(Tune(changes))
        assert session.read()["solid_length"] == pytest.approx(solid)


def test_a_refused_change_changes_nothing():
    session = begin("stick")
    state = session.state.copy()
    for changes in ({"gravity": 1, "mass1": -1}, {"gravty": 1}, {"rest_length": 30}):
        with pytest.raises(InputError):
            session.apply(Tune(changes))
    assert np.array_equal(session.state, state)


def test_a_kick_is_work_and_breaks_no_trail():
    session = begin("bead")
    jumps = session.read()["@jumps"]
    session.apply(Act())
    assert (session.read()["work"], session.read()["@jumps"]) == pytest.approx((2, jumps))


@pytest.mark.parametrize(
    ("name", "grip", "pointer", "expected"),
    [
        ("pendulum", "bob", (-3, 4), (-0.6, 0.8)),
        ("pendulum", "bob", (0.03, -0.04), (0.6, -0.8)),
        ("pendulum", "anchor", (7, -2), (7, -2)),
        ("stick", "upper", (-1, 0.5), (-1, 0.5)),
        ("stick", "lower", (2, 1), (2, 1)),
        ("bead", "bead", (-30, -40), (-0.6, -0.8)),
    ],
)
def test_dragged_while_paused_a_body_follows_the_pointer_and_starts_from_rest(name, grip, pointer, expected):
    session = begin(name)
    before = play(session, 1).at(-1)
    hold(session, grip, pointer)
    session.apply(Place())
    after = session.read()
    assert after.point(grip) == pytest.approx(expected, abs=1e-4)
    assert (after["t"], after["kinetic"]) == (before["t"], 0)
    assert after["work"] - before["work"] == pytest.approx(energy(after) - energy(before), abs=1e-9)


def test_nothing_is_placed_where_it_cannot_be():
    session = begin("stick")
    hold(session, "upper", (0, -0.01))
    session.apply(Place())
    assert session.read()["r"] > 0.1


@pytest.mark.parametrize(("pointer", "expected"), [((1, -0.5), (1, -0.5)), ((4, -3), (1.6, -1.2))])
def test_placing_keeps_two_sided_constraints(pointer, expected):
    session = begin(tethered(one_sided=False))
    hold(session, "bob2", pointer)
    session.apply(Place())
    assert session.read().point("bob2") == pytest.approx(expected, abs=1e-3)
    let_go(session)
    run = play(session, 2)
    for link in (run.points("bob1"), run.points("bob2") - run.points("bob1")):
        assert np.linalg.norm(link, axis=1) == pytest.approx(1, abs=1e-7)
    assert np.abs(run["drift"]).max() < 1e-6


def test_a_taut_rope_goes_slack_when_lifted_or_lengthened():
    session = begin(tethered(one_sided=True))
    assert play(session, 0.1)["link1.force"][-1] == pytest.approx(30)
    hold(session, "bob2", (0.3, -1.5))
    session.apply(Place())
    assert session.read().point("bob2") == pytest.approx((0.3, -1.5))
    session.apply(Tune({"length": 1.5}))
    assert session.read().point("bob1") == pytest.approx((0, -1))


def test_the_hand_brings_the_held_point_to_the_pointer_with_a_capped_force():
    session = begin(plank())
    assert find_grip(plank().schema.grips, session.read(), (0.8, 0.5), 0.1) is None
    grip = find_grip(plank().schema.grips, session.read(), (0.8, 0.15), 0.1)
    assert grip == {"@grip": 1, "@grip_x": 0.8, "@grip_y": 0.1}
    hold(session, "plank", (50, 20), local=(0.8, 0.1))
    run = play(session, 1)
    assert np.linalg.norm(run.points("hand.force"), axis=1).max() < 3 * 400
    assert np.abs(run["drift"]).max() < 1e-6 * run["work"].max()

    session = begin(plank())
    hold(session, "plank", (1, 0.5), local=(0.8, 0.1))
    assert play(session, 8).at(-1).point("grip") == pytest.approx((1, 0.5), abs=1e-3)


@pytest.mark.parametrize("lever", [0, 0.3, 1])
def test_the_hand_gives_a_point_the_same_acceleration_wherever_it_holds(lever):
    """Pulled 1 mm across its lever, the held point starts at (18 rad/s)² × 1 mm."""
    scene = Scene("Free bar")
    y, angle = scene.coordinate("y", "m"), scene.coordinate("angle", "rad")
    bar = scene.body("bar", 2, (0, y), inertia=0.1, angle=angle, bounds=(-1, 0, 1, 0))
    scene.readout("held", scene.rate(scene.rate(bar.point((lever, 0)).y)))
    session = begin(scene)
    hold(session, "bar", (lever, 0.001), (lever, 0))
    assert session.read()["held"] == pytest.approx(18**2 * 0.001, rel=1e-6)
