import numpy as np
import pytest

from sandbox import Scene, Vector
from sandbox.core.commands import Act, Control, Tune, UseSolver
from sandbox.core.parameters import Setup
from sandbox.errors import InputError
from sandbox.play.cloud import Cloud
from sandbox.play.scene_request import SceneRequest
from sandbox.play.session import Session

SCRIPT = {
    10: [Control({"@grip": 1, "hand_x": 0.7, "hand_y": 0.4})],
    30: [Control({"hand_x": -0.5}), Tune({"gravity": 4})],
    50: [Control({"@grip": 0, "push_x": 1})],
    60: [Act(), Tune({"damping": 0.3})],
    80: [Act()],
    100: [UseSolver("rk4", 0.003, None)],
}


def play(cloud, engine, script, ticks):
    """The end states of three members, each run alone, and their columns."""
    chosen = [0, 7, cloud.ensemble.members.shape[1] - 1]
    alone = [cloud.ensemble.members[:, member].copy() for member in chosen]
    for tick in range(ticks):
        for command in script.get(tick, ()):
            cloud.ensemble.apply(command)
            alone = [engine.apply(state, command) for state in alone]
        cloud.ensemble.tick()
        alone = [engine.tick(state)[0] for state in alone]
    rows = engine.schema.moving_rows
    return np.array(alone).T[rows], cloud.ensemble.members[rows][:, chosen]


@pytest.mark.parametrize("name", ["pendulum", "stick"])
def test_a_member_equals_the_same_start_run_alone(name):
    session = SceneRequest(name).session()
    engine = session.scene.engine
    alone, members = play(Cloud(engine, session.state, 21), engine, SCRIPT, 120)
    assert np.array_equal(alone, members)
    assert len(set(members[1])) == 3


def test_members_keep_their_constraints_through_a_slider_change():
    scene = Scene("Rope")
    length = scene.parameter("length", 1, "m")
    place = Vector(scene.coordinate("x", "m", start=0.6), scene.coordinate("y", "m", start=-0.8))
    scene.body("bob", 1, place)
    scene.gravity(9.8)
    scene.constraint("rod", length - place.length)
    cloud = Cloud(scene.engine, Session(scene, Setup()).state, 21)
    alone, members = play(cloud, scene.engine, {20: [Tune({"length": 1.2})]}, 60)
    assert members == pytest.approx(alone, abs=1e-9)
    assert np.hypot(*cloud.snapshot().positions[0].T) == pytest.approx(1.2, abs=1e-9)


def test_one_member_that_fails_does_not_stop_the_rest():
    session = SceneRequest("stick").session()
    engine = session.scene.engine
    cloud = Cloud(engine, session.state, 21)
    cloud.ensemble.members[engine.schema.rows["phi_dot"], 8] = 1e12
    alone, members = play(cloud, engine, {}, 30)
    assert np.array_equal(alone, members)
    snapshot = cloud.snapshot()
    assert snapshot.failed == 1
    assert np.flatnonzero(np.isnan(snapshot.positions).any(axis=(0, 2))).tolist() == [8]
    assert 0 < snapshot.spread < 0.1


def test_the_spread_starts_as_that_of_an_even_line():
    session = SceneRequest("pendulum", params={"length": 2}).session()
    snapshot = Cloud(session.scene.engine, session.state, 1000, perturbation=1e-4).snapshot()
    assert snapshot.spread == pytest.approx(2 * 1e-4 / 12**0.5, rel=1e-5)


@pytest.mark.parametrize(("name", "reason"), [("jack", "impacts"), ("race", "rounds")])
def test_a_scene_that_has_no_cloud_says_why(name, reason):
    session = SceneRequest(name).session()
    with pytest.raises(InputError, match=reason):
        Cloud(session.scene.engine, session.state)
