import numpy as np
import pytest
from laboratory import begin, begin_preset, hold, play
from scipy.integrate import quad
from scipy.optimize import brentq

from sandbox.core.commands import Act, Place, Tune
from scenes.race.physics import track_outlines


def race(session):
    session.apply(Act())
    while not session.scene.engine.has_ended(session.state):
        session.step()
    return session.scene.schema.results_in(session.read())


def theory(width, drop, g=9.8):
    turn = brentq(lambda a: (a - np.sin(a)) / (1 - np.cos(a)) - width / drop, 0.01, 6.28, xtol=1e-14)
    radius, sweep = (width**2 + drop**2) / (2 * width), 2 * np.arctan2(width, drop)
    arc, _ = quad(lambda u: 2 * u / np.sqrt(np.sin(u * u)), 0, np.sqrt(sweep), epsabs=1e-12, epsrel=1e-12)
    return {
        "line_time": np.hypot(width, drop) * np.sqrt(2 / (g * drop)),
        "arc_time": arc * np.sqrt(radius / (2 * g)),
        "cycloid_time": turn * np.sqrt(drop / (1 - np.cos(turn)) / g),
    }


@pytest.mark.parametrize(("width", "drop"), [(3, 1.5), (0.5, 3), (6, 0.2), (1, 1), (0.1, 8), (20, 0.1)])
def test_the_cycloid_wins_in_the_time_that_theory_gives(width, drop):
    session = begin("race", {"width": width, "drop": drop})
    play(session, 0.25)
    times = race(session)
    assert times == pytest.approx(theory(width, drop), rel=1e-7)
    assert min(times, key=times.get) == "cycloid_time"
    after = play(session, 0.5).at(-1)
    assert after["clock"] == pytest.approx(max(times.values()))
    assert after["dissipated"] == pytest.approx(3 * 9.8 * drop, rel=1e-6)
    for name, outline in track_outlines(after).items():
        assert after.point(name) == pytest.approx((width, -drop), abs=1e-8)
        assert outline[[0, -1]] == pytest.approx(np.array([(0, 0), (width, -drop)]), abs=1e-8)


def test_it_waits_for_space_and_space_sets_up_the_next_race():
    session = begin("race")
    assert not play(session, 1)["kinetic"].any()
    assert set(session.scene.schema.results_in(session.read()).values()) == {None}
    first = race(session)
    session.apply(Act())
    assert session.read()["line_distance"] == 0
    assert race(session) == pytest.approx(first, rel=1e-8)


def test_the_finish_moves_only_between_races():
    session = begin("race")
    session.apply(Act())
    play(session, 0.5)
    session.apply(Tune({"width": 5}))
    assert play(session, 1)["result:line_time"][-1] == pytest.approx(theory(3, 1.5)["line_time"])
    session.apply(Act())
    assert race(session) == pytest.approx(theory(5, 1.5))


def test_a_race_without_gravity_still_ends():
    session = begin("race", {"gravity": 0})
    assert set(race(session).values()) == {None}
    assert "stalled" in session.scene.schema.warnings_in(session.read())


@pytest.mark.parametrize("name", ["line", "arc", "cycloid"])
@pytest.mark.parametrize("paused", [False, True])
def test_the_hand_takes_no_bead_off_either_end(name, paused):
    for pointer, end in (((-1, 3), (0, 0)), ((4.5, -1.7), (3, -1.5))):
        session = begin("race")
        session.apply(Act())
        play(session, 0.2)
        hold(session, name, pointer)
        if paused:
            session.apply(Place())
        after = play(session, 2).at(-1)
        assert after.point(name) == pytest.approx(end, abs=2e-3)
        assert abs(after["drift"]) < 1e-6 * after["dissipated"]


def test_presets_do_as_their_notes_say():
    classic = race(begin_preset("race", "classic"))
    assert (
        classic["cycloid_time"] < classic["arc_time"] < 1.05 * classic["cycloid_time"] < classic["line_time"]
    )
    assert race(begin_preset("race", "half_turn"))["cycloid_time"] == pytest.approx(1.004, abs=5e-4)
    long_way = race(begin_preset("race", "long_way"))
    assert long_way["cycloid_time"] < long_way["line_time"] / 2
    syrup = race(begin_preset("race", "syrup"))
    assert [name for name, time in syrup.items() if time] == ["line_time"]
