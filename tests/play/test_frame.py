"""What a drawing is told of a moment, and of the past that led to it."""

import numpy as np
import pytest

from sandbox import TICK, InputError, Scene, Vector
from sandbox.core.commands import Press, UseSolver
from sandbox.core.parameters import Setup
from sandbox.play.frame import Frame
from sandbox.play.session import Session

RATE = 100  # rad/s: a turn in 15 ticks


@pytest.fixture(scope="module")
def rotor():
    scene = Scene("Rotor")
    angle = scene.coordinate("angle", "rad", rate=RATE)
    scene.body("tip", 1, Vector.hanging(angle))
    scene.button("Back", {angle: 0})
    return scene


def played(scene, ticks):
    session = Session(scene, Setup())
    for _ in range(ticks):
        session.step()
    return session


def test_a_frame_between_two_ticks_shows_the_motion_between_them(rotor):
    frame = Frame(played(rotor, 10), lag=0.25)
    assert frame.now["angle"] == pytest.approx(RATE * 9.75 * TICK)
    assert frame.exact["angle"] == pytest.approx(RATE * 10 * TICK)


def test_a_frame_never_shows_a_place_between_the_two_sides_of_a_jump(rotor):
    session = played(rotor, 10)
    session.apply(Press("Back"))
    session.step()
    assert Frame(session, lag=0.5).now["angle"] == pytest.approx(RATE * TICK)


def test_a_path_has_every_tick_however_long_it_is(rotor):
    path = Frame(played(rotor, 3000)).paths(["tip"], 600)
    angles = RATE * TICK * np.arange(3001)
    assert path.points("tip") == pytest.approx(np.column_stack((np.sin(angles), -np.cos(angles))), abs=1e-8)


def test_a_path_starts_at_the_last_jump_and_forgets_a_future_that_was_played_over(rotor):
    session = played(rotor, 50)
    assert len(Frame(session).paths(["tip"], 1)) == 51
    session.seek(20)
    session.apply(Press("Back"))
    for _ in range(40):
        session.step()
    path = Frame(session).paths(["tip"], 1)
    assert path["tip.x"] == pytest.approx(np.sin(RATE * TICK * np.arange(1, 41)))


def test_the_path_of_a_misspelt_body_names_the_mistake(rotor):
    with pytest.raises(InputError, match=r"tip\.x"):
        Frame(played(rotor, 1)).paths(["tipp"], 1)


def test_the_solver_is_that_of_the_time_that_is_asked_for(rotor):
    session = played(rotor, 5)
    session.apply(UseSolver("rk4", 0.001, 1e-10))
    session.step()
    frame = Frame(session)
    assert [frame.solver_at(t).method for t in (0, frame.t)] == ["dopri5", "rk4"]
