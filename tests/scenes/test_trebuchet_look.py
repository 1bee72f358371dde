"""The trebuchet in the window: its prediction, camera, handles, logbook and sounds."""

import math

import numpy as np
import pytest

from sandbox import draw, load_scene, run
from sandbox.app.view_state import Tab
from sandbox.core.commands import Act, NextRound, Tune
from sandbox.core.parameters import Setup
from sandbox.play.frame import Frame
from sandbox.play.session import Session
from tools.driving import Game

scene = load_scene("trebuchet")


@pytest.fixture
def game():
    with Game("trebuchet") as game:
        yield game


def play_until(session, slot):
    while not session.state[session.engine.schema.rows[slot]]:
        session.step()


def throw(session):
    session.apply(Act())
    play_until(session, "landing.count")
    return session.read()["result:range"]


def drag(game, name, across, down):
    x, y = game.widgets["handle", name].center
    game.button_down((x, y))
    for share in (0.5, 1):
        game.pointer = (x + share * across, y + share * down)
        game.frame(0)
    game.frame(0)


@pytest.mark.parametrize("preset", ["virtualtrebuchet", "tabletop", "wheels", "cow"])
def test_the_prediction_is_the_shot_that_follows(preset):
    session = Session(scene, scene.preset_setup(preset))
    predicted = scene.look(scene).prediction(Frame(session))
    assert predicted.end["landing.x"] == pytest.approx(throw(session), rel=1e-6)
    assert predicted.flight[:, 1].max() == pytest.approx(session.read()["result:apex"], rel=1e-6)


def test_the_prediction_follows_a_slider_and_a_change_of_wind_in_flight():
    session, look = Session(scene, Setup()), scene.look(scene)
    look.prediction(Frame(session))
    session.apply(Tune({"sling_length": 1.6}))
    expected = run(scene, params={"sling_length": 1.6}).results["range"]
    assert look.prediction(Frame(session)).end["landing.x"] == pytest.approx(expected, rel=1e-6)
    session.apply(Act())
    play_until(session, "apex.count")
    session.apply(Tune({"wind_speed": -10}))
    blown = look.prediction(Frame(session)).end["landing.x"]
    play_until(session, "landing.count")
    assert blown == pytest.approx(session.read()["result:range"], rel=1e-6)
    assert blown < expected - 3


def test_a_fault_is_foreseen_before_firing():
    session = Session(scene, Setup({"weight_mass": 3}))
    assert not scene.schema.warnings_in(session.read())
    assert "cannot_lift_arm" in scene.schema.warnings_in(scene.look(scene).prediction(Frame(session)).end)


@pytest.mark.parametrize("preset", ["tabletop", "fixed_weight"])
def test_the_camera_keeps_the_shot_makes_no_jump_and_rewinds(preset):
    session, look, boxes = Session(scene, scene.preset_setup(preset)), scene.look(scene), {}

    def watch():
        session.step()
        boxes[session.tick] = left, bottom, right, top = look.framing(Frame(session))
        x, y = session.read().point("shot")
        assert left < min(x, 0) and max(x, 0) < right and bottom < y < top

    session.apply(Act())
    while not session.read()["landing.count"]:
        watch()
    assert boxes[session.tick][3] > session.read()["result:apex"]
    session.apply(NextRound())
    for _ in range(240):
        watch()
    widths = np.array([right - left for left, _, right, _ in boxes.values()])
    assert np.abs(np.diff(np.log(widths))).max() < 0.06
    assert widths[-1] == pytest.approx(widths[0])
    for tick in list(boxes)[::97]:
        session.seek(tick)
        assert scene.look(scene).framing(Frame(session)) == pytest.approx(boxes[tick])


def test_the_logbook_holds_finished_shots_and_forgets_them_on_rewind():
    session, logbook = Session(scene, scene.preset_setup("tabletop")), scene.look(scene).logbook
    first, landed_at = throw(session), session.tick
    session.apply(Tune({"weight_mass": 3}))
    session.apply(Act())
    play_until(session, "release.count")
    session.apply(NextRound())
    second = throw(session)
    made = logbook.made(Frame(session))
    assert {number: shot.end["result:range"] for number, shot in made.items()} == {1: first, 2: second}
    session.seek(landed_at + 1)
    assert list(logbook.made(Frame(session))) == [1]


@pytest.mark.parametrize(
    ("name", "across", "down"), [("sling_length", 30, 0), ("weight_length", 0, 30), ("pivot_height", 0, -30)]
)
def test_a_handle_follows_the_pointer_while_the_camera_holds_still(game, name, across, down):
    game.pointer = (5, 5)
    game.frame(0)
    before, scale = game.session.read(), game.screen.camera.scale
    horizon = game.screen.camera.to_screen((0, -before["pivot_height"]))
    drag(game, name, across, down)
    after = game.session.read()
    assert after[name] == pytest.approx(before[name] + 30 / scale)
    assert game.screen.camera.scale == pytest.approx(scale)
    assert game.screen.camera.to_screen((0, -after["pivot_height"])) == pytest.approx(horizon)


def test_the_arrow_turns_the_release(game):
    game.pointer = (5, 5)
    game.frame(0)
    drag(game, "release_angle", 0, 84 * math.sin(math.pi / 4) / 2)
    assert game.session.read()["release_angle"] == pytest.approx(math.atan(0.5), abs=1e-4)


def test_a_throw_is_heard_and_slows_at_the_release(game):
    game.press("space")
    paces = {}
    while not game.session.read()["landing.count"]:
        game.screen.advance(0.02)
        frame = game.screen.playback.frame()
        paces[frame.t] = game.screen.look_host.ask(lambda look: look.pace(frame))  # noqa: B023
    game.frame(0)
    assert [cue.sound for cue in game.ear.heard] == ["latch", "whoosh", "snap", "thud"]
    assert min(paces, key=paces.get) == pytest.approx(game.session.read()["release.time"], abs=0.01)
    assert min(paces.values()) < 0.5 and paces[max(paces)] == 1


@pytest.mark.parametrize(
    "params",
    [
        {"gravity": 0},
        {"weight_mass": 3, "projectile": "baseball"},
        {"weight_length": 0, "wheels": True, "projectile": "golf_ball", "wind_speed": -20},
        {"weight_length": 1.3, "projectile": "pumpkin"},
        {"release_mode": "key"},
        {"release_mode": "pin", "pin_angle": 2.8},
        {"pivot_height": 6},
        scene.presets["cow"].setup.params,
    ],
)
def test_odd_machines_are_drawn_from_trigger_to_next_round(game, params):
    game.screen.playback.start(Setup(params))
    game.pointer, game.app.context.settings.imperial = (5, 5), True
    game.view(tab=Tab.MEASURE)
    for key in ("space", "r"):
        game.press(key)
        for seconds in (0.004, 0.5, 1, 12) if key == "space" else (0.3,):
            game.screen.playback.run_to(game.session.tick + 240 * seconds)
            game.frame(0)
            assert 0 < game.screen.camera.scale < math.inf
    assert not game.notices


def test_measure_lists_the_results_of_the_design_on_the_sliders(game, monkeypatch):
    listed = {}
    monkeypatch.setattr(draw, "key_value", lambda column, name, value: listed.update({name: value}))
    throw(game.session)
    game.session.apply(NextRound())
    game.session.apply(Tune({"weight_mass": 80}))
    game.view(tab=Tab.MEASURE)
    game.frame(0)
    assert (
        len(listed) == len(scene.results) - 17
    )  # those of strength, calibration and timber are not asked for
    assert listed["Range"] == f"{run('trebuchet', params={'weight_mass': 80}).results['range']:.1f} m"


def test_the_predicted_loads_peak_as_the_shot_does_after_the_release(monkeypatch):
    charts, design = [], {"pivot_height": 2, "sling_length": 1.2}
    monkeypatch.setattr(draw.Column, "held", lambda column, key, version, height, paint: paint(column))
    monkeypatch.setattr(draw.LineChart, "draw", lambda chart, *place: charts.append(chart))
    with Game("trebuchet", params=design) as game:
        game.play(0.3)
        game.view(tab=Tab.MEASURE)
        game.frame(0)
    [load] = next(chart.series for chart in charts if chart.y_axis.name == "Axle load")
    shot = run("trebuchet", params=design, until=1.2)
    assert load.y.max() == pytest.approx(shot["axle_load"].max(), rel=0.03)
    assert load.x[load.y.argmax()] == pytest.approx(shot["t"][shot["axle_load"].argmax()], abs=0.01)


def test_a_weight_that_strikes_the_ground_is_named_before_the_slack_that_it_causes():
    warnings = list(run("trebuchet", preset="backyard", params={"weight_length": 1.4}).warnings)
    assert (warnings[0], warnings[-1]) == ("weight_hits_ground", "slack_sling")


@pytest.mark.parametrize("name", ["bullseye", "head_wind", "siege_keep"])
def test_a_challenge_of_aim_prints_no_prediction(game, name, monkeypatch):
    game.app.context.open(lambda: Session(scene, scene.challenges[name].setup(), name))
    game.finish_loading()
    game.view(tab=Tab.MEASURE)
    written, text = [], type(game.canvas).text
    monkeypatch.setattr(
        type(game.canvas), "text", lambda *given, **named: written.append(given[1]) or text(*given, **named)
    )
    game.canvas = game.canvas.blank()  # which has kept no words from earlier frames
    game.frame(0)
    assert "SHOTS" in written
    assert "predicted" not in " ".join(written).lower()
