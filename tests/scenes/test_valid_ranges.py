"""Every scene over the whole valid range of its parameters and starts, with a player meddling."""

import contextlib
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sandbox
from sandbox.core.commands import Act, Control, Place, Press, Tune
from sandbox.core.parameters import METHOD, STEP, TOLERANCE, Setup, Solver
from sandbox.errors import InputError, SimulationError
from sandbox.play.catalogue import scene_names
from sandbox.play.picking import find_grip
from sandbox.play.session import Session
from sandbox.study.playing import fire_at_once, outcome_of

TICKS = 6  # after each thing that the player does


def values(setting):
    """The ends of its range, and between them every magnitude alike."""
    if setting.is_discrete:
        return st.sampled_from(setting.choices or (False, True))
    low, high = setting.valid
    largest = math.log10(max(-low, high))
    smallest = math.log10(low) if low > 0 else largest - 12
    magnitudes = st.integers(0, 1000).map(lambda n: 10 ** (smallest + (largest - smallest) * n / 1000))
    signed = magnitudes | magnitudes.map(lambda size: -size) if low < 0 else magnitudes
    anywhere = signed | st.sampled_from(setting.valid) | st.floats(low, high)
    return anywhere.map(lambda value: setting.write(float(min(max(value, low), high))))


def changes(settings, most):
    pairs = st.one_of([st.tuples(st.just(name), values(setting)) for name, setting in settings.items()])
    return st.lists(pairs, max_size=most).map(dict)


def commands(scene):
    key, place = st.sampled_from([-1, 0, 1]), st.floats(-1000, 1000)
    keys = {"push_x": key, "push_y": key, "twist": key, "action": st.sampled_from([0, 1])}
    hand = {"@grip": st.integers(0, len(scene.grips)), "hand_x": place, "hand_y": place}
    return st.one_of(
        st.fixed_dictionaries(keys).map(Control),
        st.fixed_dictionaries(hand).map(Control),
        changes(scene.parameters, 2).map(Tune),
        st.sampled_from([Act(), Place(), *(Press(button.label) for button in scene.buttons)]),
    )


def plays(scene):
    solvers = st.just(Solver()) | st.builds(Solver, values(METHOD), values(STEP), values(TOLERANCE))
    starts = st.just({}) | changes(scene.starts, 3)
    # Many changes at once mostly clash and are refused, so half of the set-ups have few.
    params = changes(scene.parameters, 2) | changes(scene.parameters, 12)
    setups = st.builds(Setup, params, starts, solvers)
    return st.tuples(setups, st.lists(commands(scene), max_size=4))


def take_hold(session, controls):
    """As the window does it: at the point of the body that is nearest to the pointer."""
    number, pointer = controls["@grip"], (controls["hand_x"], controls["hand_y"])
    grip = find_grip(session.scene.schema.grips[number - 1 : number], session.read(), pointer, math.inf)
    return Control(grip | controls)


def assert_finite(session):
    outcome = outcome_of(session)
    has_castle = "castle" in session.setup.params  # whose joints part at a time that is infinite until then
    assert (np.isfinite(session.state) | (has_castle & np.isposinf(session.state))).all()
    assert np.isfinite([*outcome.state.values(), *outcome.energy.values()]).all(), outcome


def play(scene, setup, commands=(), ticks=TICKS):
    """How it ends: in words if it is refused or cannot be followed, and otherwise None."""
    try:
        session = Session(scene, setup)
        fire_at_once(session)
    except InputError as error:
        return str(error)
    for command in (Control({}), *commands):
        is_grab = isinstance(command, Control) and command.values.get("@grip")
        with contextlib.suppress(InputError):
            session.apply(take_hold(session, command.values) if is_grab else command)
        assert_finite(session)
        try:
            for _ in range(ticks):
                session.step()
        except SimulationError as error:
            return str(error)
        finally:
            assert_finite(session)
    return None


@pytest.mark.parametrize("name", scene_names())
def test_any_valid_setup_is_refused_or_stays_finite_or_names_its_fault(name):
    scene, endings = sandbox.load_scene(name), []

    @settings(max_examples=30)
    @given(plays(scene))
    def check(drawn):
        endings.append(play(scene, *drawn))

    check()
    assert endings.count(None) > len(endings) / 10, "too few set-ups ran to show anything"


@pytest.mark.parametrize(
    ("name", "setup", "cause"),
    [
        ("trebuchet", Setup({"sling_length": 0.1}, {"arm_angle": 3}), "the start breaks the constraint"),
        ("jack", Setup({"box_inertia": 1e-7, "box_torque": 1e5, "jack_inertia": 1e-5}), "extreme masses"),
    ],
)
def test_the_reason_given_is_the_real_one(name, setup, cause):
    assert cause in play(sandbox.load_scene(name), setup, ticks=120)
