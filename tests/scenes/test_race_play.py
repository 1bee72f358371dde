import pytest
from laboratory import begin_challenge

from sandbox import run
from sandbox.core.commands import Act, Tune
from sandbox.play.frame import Frame
from scenes.race.theory import theory_times
from tools.driving import Game


@pytest.fixture
def game():
    with Game("race") as game:
        yield game


@pytest.mark.parametrize(("width", "drop"), [(3, 1.5), (6, 0.2), (0.5, 3), (20, 0.1), (0.1, 8)])
def test_the_board_shows_a_theory_that_the_race_bears_out(width, drop):
    results = run("race", params={"width": width, "drop": drop, "gravity": 20}).results
    for name, time in theory_times(width, drop, 20).items():
        assert time == pytest.approx(results[f"{name}_time"], abs=1e-4)


def test_a_race_is_started_by_mouse_and_each_finish_rings_lower(game):
    game.click("start")
    game.play(2.5)
    assert [cue.sound for cue in game.ear.heard] == ["latch", "bell", "bell", "bell"]
    first, second, third = (cue.pitch for cue in game.ear.heard[1:])
    assert first > second > third


def test_the_flag_follows_the_pointer_and_the_camera_waits(game):
    camera = game.screen.camera
    game.button_down(camera.to_screen((3, -1.5)))
    game.pointer = camera.to_screen((2, -0.8))
    game.play(1)
    assert game.screen.camera == camera
    game.button_up()
    game.play(1)
    assert (game.session.read()["width"], game.session.read()["drop"]) == (2, 0.8)
    assert game.screen.camera.scale > camera.scale


@pytest.mark.parametrize(("width", "drop", "gravity"), [(20, 0.1, 0), (0.1, 8, 1000)])
def test_extreme_courses_stay_in_view(game, width, drop, gravity):
    game.session.apply(Tune({"width": width, "drop": drop, "gravity": gravity}))
    game.press("space")
    game.play(0.6)
    assert all(game.screen.camera.viewport.contains(game.at(name)) for name in ("line", "arc", "cycloid"))


def test_too_little_drag_loses_and_a_burst_of_it_is_scored():
    session = begin_challenge("race", "upset")
    for command, ticks in ((Tune({"damping": 3}), 1), (Act(), 10), (Tune({"damping": 1}), 480)):
        session.apply(command)
        for _ in range(ticks):
            session.step()
    assert (Frame(session).notes["outcome"], Frame(session).notes["score"]) == (-1, 3)


@pytest.mark.parametrize(("drop", "outcome"), [(0.4, -1), (1.5, 1), (2.3, 1), (3, -1)])
def test_the_crossing_is_scored_against_half_a_turn_of_the_wheel(drop, outcome):
    session = begin_challenge("race", "crossing")
    session.apply(Tune({"drop": drop}))
    session.apply(Act())
    for _ in range(480):
        session.step()
    best = min(theory_times(3, each / 100, 9.8)["cycloid"] for each in range(20, 300))
    assert Frame(session).notes["outcome"] == outcome
    assert Frame(session).notes["score"] == pytest.approx(
        theory_times(3, drop, 9.8)["cycloid"] - best, abs=1e-5
    )


def test_the_energy_bar_is_full_before_the_start(game):
    frame = game.screen.playback.frame()
    stored = frame.exact["potential"] - game.screen.look_host.ask(lambda look: look.least_potential(frame))
    assert stored == pytest.approx(3 * 1 * 9.8 * 1.5)


@pytest.mark.parametrize(("pick", "is_cheered"), [("cycloid", True), ("line", False)])
def test_a_winner_is_picked_before_the_race_and_a_right_pick_is_cheered(game, pick, is_cheered):
    game.click(("pick", "arc"))
    game.click(("pick", pick))
    game.press("space")
    game.play(3)
    assert ("pick", pick) not in game.widgets
    assert ("win" in [cue.sound for cue in game.ear.heard]) == is_cheered
