import pytest
from laboratory import begin_challenge

from sandbox import draw, load_scene
from sandbox.core.commands import Control
from sandbox.core.parameters import Setup
from sandbox.play.demonstration import demonstrated
from sandbox.play.frame import Frame
from sandbox.play.session import Session
from scenes.stick.night import gate
from tools.driving import Game

scene = load_scene("stick")
look = scene.look(scene)


def frames(session, seconds, ticks=24):
    for _ in range(round(240 * seconds / ticks)):
        for _ in range(ticks):
            session.step()
        yield Frame(session)


@pytest.mark.parametrize("preset", scene.presets)
def test_both_ends_stay_in_view(preset):
    for frame in frames(Session(scene, scene.preset_setup(preset)), 10):
        left, bottom, right, top = look.framing(frame)
        margin = 0.1 * (top - bottom)  # the stage reaches further than this, behind its words
        for x, y in map(frame.exact.point, ("upper", "lower")):
            assert left - margin < x < right + margin
            assert bottom - margin < y < top + margin


def test_the_spring_is_heard_only_when_it_hardens():
    def heard(r):
        session = Session(scene, Setup({}, {"r": r, "theta": 0, "phi": 0}))
        return [cue.sound for frame in frames(session, 1.5, 1) for cue in look.sounds(frame, [])]

    # It hangs at 1.98 m, and so it rises to 3.96 m less the length that it is let go at.
    assert heard(3.4) == []
    assert heard(3.7) == ["spring"]


def test_a_steady_push_gets_nowhere_near_the_bell():
    session = begin_challenge(scene, "resonance")
    session.apply(Control({"push_y": -1}))
    *_, last = frames(session, 10)
    assert last.notes["reach"] == pytest.approx(2 * 1.2 / 20, rel=0.03)


@pytest.mark.parametrize(
    ("start", "lit"), [((0.3, -2, 0.85), 1), ((1.05, -1.65, 0), 0), ((-0.3, -2, -0.85), 0)]
)
def test_a_lantern_lights_only_in_its_turn_and_from_the_ring(start, lit):
    session = begin_challenge(scene, "lanterns")
    values = scene.model.fields(session.state)
    values["x"], values["y"], values["phi"] = start
    assert next(frames(session, 0.1)).notes["lit"] == lit


def test_the_energy_to_be_calmed_is_counted_from_hanging_still():
    notes = Frame(begin_challenge(scene, "calm", r=2.5, theta=0, phi=0)).notes
    assert notes["energy"] == pytest.approx(5 * 0.5**2 / 2)


def test_leaning_on_one_key_does_not_calm_it():
    session = begin_challenge(scene, "calm")
    session.apply(Control({"push_y": 1}))
    assert not any(frame.notes["outcome"] for frame in frames(session, 30, 240))


@pytest.mark.parametrize(("name", "sound"), [("resonance", "bell"), ("lanterns", "bell"), ("calm", "win")])
def test_the_end_of_a_demonstration_is_drawn_and_heard(name, sound):
    with Game("stick") as game:
        game.app.context.open(lambda: demonstrated(scene, name))
        game.finish_loading()
        game.screen.playback.seek(game.session.timeline.last - 560)
        game.play(1.2)
        assert sound in [cue.sound for cue in game.ear.heard]


@pytest.mark.parametrize("half_span", [0.6, 2, 4])
def test_the_top_beam_of_the_gate_rests_on_its_posts(half_span):
    """Down the middle of a post, no sky shows between the beam and the water."""
    with Game("stick", (1280, 720)) as game:
        canvas, camera = game.canvas, game.screen.camera
        canvas.clear(draw.theme.WHITE)
        gate(canvas, camera, half_span, 1)
        x, y = map(round, camera.to_screen((half_span, 0)))
        is_sky = (canvas.pixels[:y, x, :3] > 200).all(axis=1)
        assert not is_sky.all()
        assert not is_sky[is_sky.argmin() :].any()
