import inspect
import math

import numpy as np
import pytest
from laboratory import begin_challenge

from sandbox import load_scene
from sandbox.core.commands import Act, Tune
from sandbox.play.demonstration import demonstrated
from sandbox.play.frame import Frame
from sandbox.play.replay_file import load_replay, save_replay
from scenes.trebuchet.siege.blocks import GROUND, Block
from scenes.trebuchet.siege.rubble import DENSITY, PLACE, POSE, STEP, VELOCITY, Rubble, Shot, standing
from tools.driving import Game

SCENE = load_scene("trebuchet")
SIEGES = [name for name in SCENE.challenges if name.startswith("siege")]
STONE = Shot(150, 0.25)
poses_in = inspect.getmodule(SCENE.challenges[SIEGES[0]].look).poses_in  # of the copy that was loaded


def fired(name, degrees):
    session = begin_challenge(SCENE, name)
    session.apply(Tune({"release_angle": math.radians(degrees)}))
    session.apply(Act())
    return session


def play(session, seconds, until=None):
    for _ in range(round(240 * seconds)):
        session.step()
        if until and Frame(session).notes[until]:
            return
    assert not until


def table_of(session):
    return session.referee.challenge.table(Frame(session).notes).copy()


@pytest.fixture(scope="module")
def ruin():
    """The gatehouse, won with one shot."""
    session = fired("siege_gatehouse", 14)
    play(session, 20, until="outcome")
    return session


@pytest.mark.parametrize("name", SIEGES)
def test_an_untouched_castle_stands_for_a_minute(name):
    blocks = SCENE.challenges[name].blocks
    rubble = Rubble(blocks, STONE, 9.81, standing(blocks))
    for _ in range(round(60 / STEP)):
        rubble.step()
    assert np.abs(rubble.table - standing(blocks))[:, POSE].max() < 0.03


def test_the_shot_passes_to_pymunk_with_its_place_velocity_and_mass():
    session = fired("siege_watchtower", 14)
    play(session, 10, until="arrived")
    now = session.read()
    session.step()
    body = session.referee.challenge._rubble.bodies[-1]
    across, up = now.point("shot.velocity")
    assert body.mass == now["projectile_mass"] == 150
    assert tuple(body.velocity) == pytest.approx((across, up - 9.81 * STEP))
    assert math.dist(body.position, np.add(now.point("shot"), (across * STEP, up * STEP))) < 9.81 * STEP**2


@pytest.mark.parametrize("speed", [25, 100, 900])
@pytest.mark.parametrize("start", [-2, -2.13, -2.29])
def test_the_fastest_shot_strikes_the_thinnest_post(speed, start):
    """Even a pebble. With no gravity, the pair keep their momentum."""
    post, pebble = Block("timber", 0, 10, 0.08, 2), Shot(2, 0.02)
    rubble = Rubble([post], pebble, 0, np.vstack([standing([post]), (start, 10, 0, speed, 0, 0)]))
    for _ in range(10):
        rubble.step()
    shared = pebble.mass * speed / (pebble.mass + DENSITY["timber"] * post.width * post.height)
    assert rubble.table[:, VELOCITY][:, 0] == pytest.approx(shared, rel=1e-3)
    assert rubble.table[1, 0] < rubble.table[0, 0]


def test_a_castle_is_still_until_it_is_hit_and_then_falls_to_the_ground(ruin):
    session, blocks = ruin.copy(), ruin.referee.challenge.blocks
    fallen = table_of(session)[: len(blocks)]
    assert Frame(session).notes["outcome"] == 1
    assert fallen[:, 1].min() > GROUND
    assert (fallen[:, 1] < standing(blocks)[:, 1] - 1).sum() > 10
    session.seek(round(240 * Frame(session).notes["struck_at"]) - 4)
    assert np.abs(table_of(session)[: len(blocks)] - standing(blocks))[:, POSE].max() < 0.02


def test_a_rewind_shows_the_earlier_poses_and_play_goes_on_from_them():
    session = fired("siege_gatehouse", 14)
    play(session, 10, until="struck_at")
    play(session, 0.5)
    tick, midway = session.tick, poses_in(Frame(session))
    play(session, 0.05)
    soon_after = poses_in(Frame(session))
    play(session, 2)
    assert np.abs(poses_in(Frame(session)) - midway).max() > 1
    session.seek(tick)
    assert np.array_equal(poses_in(Frame(session)), midway)
    session.take_over()
    play(session, 0.05)
    moved, error = (np.abs(soon_after - each)[:, PLACE].max() for each in (midway, poses_in(Frame(session))))
    assert error < moved / 10


def test_a_siege_is_saved_and_reopened(ruin, tmp_path):
    save_replay(ruin, tmp_path / "siege.replay")
    reopened, original = load_replay(tmp_path / "siege.replay"), ruin.copy()
    for tick in (ruin.tick, ruin.tick - 300, 10):
        reopened.seek(tick)
        original.seek(tick)
        assert np.array_equal(table_of(reopened), table_of(original))


def test_rubble_at_rest_takes_no_room_on_the_timeline(ruin):
    session = ruin.copy()
    play(session, 12)
    first_note = session.engine.schema.rows["note:0.x"]
    assert any(block.varying.max() >= first_note for block in session.timeline.stretches())
    assert session.timeline.stretches()[-2].varying.max() < first_note


@pytest.mark.parametrize("name", SIEGES)
def test_the_engine_as_it_is_given_does_no_harm(name):
    session = fired(name, 45)
    play(session, 7)
    assert session.read()["landing.count"]
    assert Frame(session).notes["progress"] == 0


def test_the_keep_holds_more_energy_than_the_shot_brings():
    session = fired("siege_keep", 8)
    play(session, 10, until="arrived")
    now, blocks = session.read(), session.referee.challenge.blocks
    brought = now["shot_energy"] + now["projectile_mass"] * 9.81 * (now["shot.y"] - GROUND)
    stones = [block for block in blocks if block.kind in ("stone", "window")]
    held = sum(DENSITY[each.kind] * each.width * each.height * 9.81 * (each.y - GROUND) for each in stones)
    assert held > brought


@pytest.mark.parametrize("is_calm", [False, True])
def test_the_camera_closes_on_the_castle_unless_motion_is_reduced(ruin, is_calm):
    with Game("trebuchet") as game:
        game.app.context.settings.reduced_motion = is_calm
        game.app.context.open(ruin.copy)
        game.finish_loading()
        left, _, right, _ = game.screen.camera.visible
        assert left < 40 < 50 < right
        assert (left < 0) == is_calm


def test_a_siege_is_drawn_and_heard_from_the_first_blow_to_the_win():
    with Game("trebuchet") as game:
        game.app.context.open(lambda: demonstrated(SCENE, "siege_watchtower"))
        game.finish_loading()
        game.play(14)
        assert "retry" in game.widgets
        assert not game.screen.look_host.mistake
        assert {"thud", "rubble", "win"} <= {cue.sound for cue in game.ear.heard}


def test_a_banner_that_tumbles_upright_again_stays_down(ruin):
    rules, notes = ruin.referee.challenge, ruin.referee.notes(ruin.state.copy())
    rules.table(notes)[: len(rules.blocks)] = standing(rules.blocks)
    assert rules.remaining(notes) == 0


@pytest.mark.parametrize(("degrees", "first"), [(14, "hit"), (4, "landing"), (28, "landing")])
def test_only_a_shot_that_meets_the_castle_is_a_hit(degrees, first):
    session = fired("siege_watchtower", degrees)
    play(session, 9)
    blows = [event.kind for event in Frame(session).events(9) if event.kind in ("hit", "landing")]
    has_moved = np.abs(table_of(session)[:-1] - standing(session.referee.challenge.blocks)).max() > 0.1
    assert Frame(session).notes["arrived"] == 1
    assert blows[0] == first
    assert ("hit" in blows) == has_moved
