import math

import pytest
from laboratory import begin_challenge

from sandbox import InputError, load_scene
from sandbox.core.commands import Act, Tune
from sandbox.play.frame import Frame
from sandbox.play.session import Session
from tools.driving import Game

SCENE = load_scene("trebuchet")


def shoot(session, **sliders):
    """The notes once the shot has come down."""
    if session.read()["@phase"]:
        session.apply(Act())
    session.apply(Tune(sliders))
    session.apply(Act())
    while not session.read()["landing.count"]:
        session.step()
    return Frame(session).notes


def foreseen(name, **params):
    session = Session(SCENE, SCENE.challenges[name].setup())
    session.apply(Tune(params))
    run = Frame(session).forecast(session.read())
    return run.at(len(run) - 1)


@pytest.mark.parametrize("name", ["bullseye", "head_wind", "spare_the_axle"])
def test_the_machine_as_it_is_given_does_not_win(name):
    notes = shoot(begin_challenge(SCENE, name))
    assert notes["outcome"] == 0
    assert 0 < notes["progress"] < 1


def test_the_last_miss_loses():
    session = begin_challenge(SCENE, "bullseye")
    assert [shoot(session)["outcome"] for _ in range(5)] == [0, 0, 0, 0, -1]


def test_the_last_shot_can_win():
    session = begin_challenge(SCENE, "bullseye")
    masses = (150, 200, 160, 190, 175)
    assert [shoot(session, weight_mass=mass)["outcome"] for mass in masses] == [0, 0, 0, 0, 1]


def test_a_shot_that_is_called_back_is_spent():
    session = begin_challenge(SCENE, "bullseye")
    for _ in range(10):
        session.apply(Act())
        for _ in range(10):
            session.step()
    assert Frame(session).notes["outcome"] == -1


def test_the_wind_cannot_be_turned_off():
    with pytest.raises(InputError, match="does not allow"):
        begin_challenge(SCENE, "head_wind").apply(Tune({"wind_speed": 0}))


def test_near_the_best_angle_the_range_hardly_changes():
    low, best, high = (
        foreseen("bullseye", release_angle=f"{angle} deg")["result:range"] for angle in (33, 38, 43)
    )
    assert 0.98 * best < min(low, high) < max(low, high) < best


def test_into_the_wind_the_longest_throw_is_near_30_degrees():
    def reach(degrees):
        return foreseen("head_wind", sling_length=2, release_angle=math.radians(degrees))["result:range"]

    assert max(range(15, 55, 5), key=reach) == 30


def test_a_lighter_weight_close_to_a_longer_short_arm_spares_the_axle():
    given = foreseen("spare_the_axle")
    gentle = foreseen("spare_the_axle", weight_mass=120, short_arm_length=1, weight_length=0)
    assert given["result:peak_axle_load"] > 3 * 200 * 9.81
    assert gentle["trigger.stored_energy"] == pytest.approx(given["trigger.stored_energy"], rel=0.1)
    assert gentle["result:peak_axle_load"] < given["result:peak_axle_load"] / 2


def test_the_whole_menu_fits_the_smallest_window():
    with Game("trebuchet", (960, 540)) as game:
        game.press("l")
        game.frame()
        assert game.widgets["free play"].bottom < game.canvas.bounds.bottom - 16
        game.click(("play", "siege_citadel"))
        game.finish_loading()
        assert game.session.challenge == "siege_citadel"
