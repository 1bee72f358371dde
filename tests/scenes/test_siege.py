import inspect
import json
import math
import time
from pathlib import Path

import numpy as np
import pytest
from laboratory import begin_challenge

import sandbox
from sandbox import Machine, load_scene
from sandbox.core.commands import Act, Tune
from sandbox.core.parameters import Setup
from sandbox.machines import parts
from sandbox.machines.answers import mass_of
from sandbox.machines.joints import Weld
from sandbox.machines.resolve import resolve
from sandbox.play.catalogue import machine_scene
from sandbox.play.demonstration import demonstrated
from sandbox.play.frame import Frame
from sandbox.play.replay_file import load_replay, save_replay
from sandbox.play.session import Session
from scenes.trebuchet.siege.blocks import GROUND, Block
from scenes.trebuchet.siege.castles import CASTLES
from scenes.trebuchet.siege.parts import BENDING, with_castle
from tools.building import Maker
from tools.driving import Game
from tools.make_castles import FOLDER, castle_machine
from tools.scan_sieges import first_shot

SCENE = load_scene("trebuchet")
SAMPLES = Path(__file__).parents[1] / "samples"
site_in = inspect.getmodule(type(SCENE.obstacle)).site_in  # of the copy that was loaded


def fired(name, degrees, wait=0):
    session = begin_challenge(SCENE, name)
    session.apply(Tune({"release_angle": math.radians(degrees)}))
    for _ in range(wait):
        session.step()
    session.apply(Act())
    return session


def play(session, seconds, until=None):
    for _ in range(round(240 * seconds)):
        if until in [event.kind for event in session.step()]:
            return session
    assert not until
    return session


def motions(session):
    now = session.read()
    return site_in(now).motions(now).copy()


def kinds(session):
    return [event.kind for _, event in session.timeline.events.entries]


@pytest.fixture(scope="module")
def ruin():
    """The watchtower, won with one shot."""
    return play(fired("siege_watchtower", 14), 20, until="victory")


@pytest.mark.parametrize("name", CASTLES)
def test_the_workshop_has_each_castle_and_it_stands(name):
    machine = Machine.load(FOLDER / f"{name}.machine")
    assert machine == castle_machine(name), "run python -m tools.make_castles"
    session = Session(machine_scene(machine), Setup())
    before, rows = session.state, session.engine.schema.moving_rows[1:]
    after, events = session.engine.advance(before, 60)
    assert np.abs(after[rows] - before[rows]).max() < 1e-6
    assert not events
    assert not session.scene.warnings_in(session.engine.read(after))


def test_the_same_shot_gives_the_same_collapse_whenever_it_is_fired():
    first, *later = (motions(play(fired("siege_keep", 13, wait), 4.5)) for wait in (0, 1, 1783))
    assert np.abs(first[3:]).max() > 1
    assert all(each.tobytes() == first.tobytes() for each in later)


def test_the_shot_passes_with_its_place_and_velocity(ruin):
    session = ruin.copy()
    session.seek(round(240 * session.read()["obstacle.arrived_at"]))
    now = session.engine.read(session.exact_state())
    passed = [now[f"obstacle.shot1_{name}"] for name in ("x", "y", "x_dot", "y_dot")]
    assert passed == pytest.approx([*now.point("shot"), *now.point("shot.velocity")], abs=2**-13)


def test_the_ledger_covers_the_rubble(ruin):
    """The energies are summed here from the parts' own masses and motions."""
    session = ruin.copy()
    arrival = round(240 * session.read()["obstacle.arrived_at"])
    session.seek(arrival - 1)
    before = session.read()
    session.seek(arrival + 300)
    now = session.engine.read(session.exact_state())
    site = site_in(now)
    bodies = resolve(site.machine).mechanism.bodies
    moving = sum(
        body.mass * (now[f"obstacle.{body.name}_x_dot"] ** 2 + now[f"obstacle.{body.name}_y_dot"] ** 2) / 2
        + body.inertia * now[f"obstacle.{body.name}_angle_dot"] ** 2 / 2
        for body in bodies
    )
    assert moving > 1000
    assert now["kinetic"] == pytest.approx(now["machine_energy"] + moving)
    assert now["dissipated"] > before["dissipated"] + 10_000
    assert now["work"] == pytest.approx(before["work"], abs=1e-3)
    booked = now["initial"] + now["work"] - now["dissipated"]
    assert now["kinetic"] + now["potential"] - booked == pytest.approx(now["drift"], abs=1e-6)
    assert abs(now["drift"]) < 1e-3 * now["dissipated"]


def test_a_castle_is_still_until_it_is_hit_and_then_falls_and_breaks(ruin):
    session, standing = ruin.copy(), site_in(ruin.read()).standing
    heights = motions(session)[1, :-1]
    assert heights.min() > GROUND
    assert (heights < standing[1] - 1).sum() > 10
    assert "break" in kinds(session)
    session.seek(round(240 * session.read()["obstacle.struck_at"]) - 2)
    assert np.abs(motions(session)[:, :-1] - standing).max() < 1e-3


@pytest.mark.parametrize(("share", "breaks"), [(0.9, False), (1.1, True)])
def test_a_timber_breaks_at_the_load_that_beam_theory_gives(share, breaks):
    """On two knife edges, a load F at the middle bends it by F L / 4. Its section modulus is b h² / 6."""
    machine = with_castle(Machine(gravity=(0, 0)), (Block("timber", 0, 0, 4, 0.28),))
    load = share * 4 * BENDING * 0.1 * 0.28**2 / 6 / 4
    machine = (
        machine.add("pin", "left", a="ground", b="timber1a", anchor=(-2, 0))
        .add("slot", "right", a="ground", b="timber1b", anchor=(2, 0), axis=(1, 0))
        .add("spring", "load", a="ground", b="timber1a", anchor_a=(0, -2), anchor_b=(0, 0), length=1,
             stiffness=load)
    )  # fmt: skip
    assert any(event.kind == "break" for event in sandbox.run(machine, until=0.05).events) == breaks


def test_play_goes_on_from_a_rewind_and_from_a_replay_with_the_same_bits(ruin, tmp_path):
    save_replay(ruin, tmp_path / "siege.replay")
    for session in (ruin.copy(), load_replay(tmp_path / "siege.replay")):
        session.seek(ruin.tick - 300)
        session.take_over()
        assert play(session, 300 / 240).state.tobytes() == ruin.state.tobytes()


def test_a_replay_of_the_first_release_shows_what_happened_and_can_be_taken_over():
    """siege-1.json has each block's pose and then the shot's, as that release read them from this replay."""
    session = load_replay(SAMPLES / "siege-1.replay")
    for tick, poses in json.loads((SAMPLES / "siege-1.json").read_text()).items():
        session.seek(int(tick))
        now = session.read()
        site, poses = site_in(now), np.array(poses)
        assert pytest.approx(poses[[each.row for each in site.pieces]], abs=1e-6) == site.block_poses(now).T
        assert (
            pytest.approx(poses[len(site.blocks) :], abs=1e-6) == motions(session)[:3, len(site.pieces) :].T
        )
    frame = Frame(session)
    assert (frame.notes["outcome"], frame.challenge.remaining(frame.exact, frame.notes)) == (1, 0)
    session.seek(800)
    session.take_over()
    before = motions(session)
    assert 0.01 < np.abs(motions(play(session, 0.05)) - before)[:2].max() < 1.5


def test_the_cow_fells_a_castle_in_free_play():
    session = Session(SCENE, SCENE.preset_setup("cow"))
    play(session, 0.1)
    reach = sandbox.run(SCENE, preset="cow").results["range"]
    session.apply(Tune({"castle": "outposts", "castle_distance": reach - 11, "castle_size": 2}))
    session.apply(Act())
    play(play(session, 30, until="hit"), 1.5)
    now = session.read()
    assert site_in(now).fallen_banners(now)
    session.apply(Act())
    assert session.read()["obstacle.arrived"] == 1  # the rubble lies there for the next shot
    session.apply(Tune({"castle_size": 1}))
    assert session.read()["obstacle.arrived"] == 0
    session.apply(Tune({"castle": "none"}))
    assert session.engine is SCENE.engine


def test_a_run_in_which_the_castle_was_changed_is_saved_and_reopened(tmp_path):
    session = play(Session(SCENE, Setup()), 0.3)
    session.apply(Tune({"castle": "beacon"}))
    save_replay(play(session, 1.2), tmp_path / "a.replay")
    replay = load_replay(tmp_path / "a.replay")
    replay.seek(session.tick)
    assert replay.state.tobytes() == session.state.tobytes()


@pytest.mark.parametrize("name", [name for name in SCENE.challenges if name.startswith("siege")])
def test_the_engine_as_it_is_given_does_no_harm(name):
    assert first_shot(name, 45, 3) == 0


def test_the_keep_holds_more_energy_than_the_shot_brings():
    now = play(fired("siege_keep", 8), 10, until="release").read()
    brought = now["shot_energy"] + now["projectile_mass"] * 9.81 * (now["shot.y"] - GROUND)
    stones = [block for block in CASTLES["keep"] if block.kind in ("stone", "window")]
    assert sum(110 * each.width * each.height * 9.81 * (each.y - GROUND) for each in stones) > brought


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
        assert {"thud", "rubble", "crack", "win"} <= {cue.sound for cue in game.ear.heard}


def test_a_banner_that_tumbles_upright_again_stays_down(ruin):
    untouched = begin_challenge(SCENE, "siege_watchtower").read()
    assert ruin.referee.challenge.remaining(untouched, Frame(ruin).notes) == 0


@pytest.mark.parametrize(("degrees", "first"), [(14, "hit"), (4, "landing"), (28, "landing")])
def test_only_a_shot_that_meets_the_castle_is_a_hit(degrees, first):
    session = play(fired("siege_watchtower", degrees), 5)
    blows = [kind for kind in kinds(session) if kind in ("hit", "landing")]
    has_moved = np.abs(motions(session)[:, :-1] - site_in(session.read()).standing).max() > 0.1
    assert blows[0] == first
    assert ("hit" in blows) == has_moved


def test_the_workshop_puts_up_a_castle_that_is_in_sight_and_a_longer_drag_a_wider_one():
    with Maker(Machine(floor=0)) as maker:
        maker.take("castle")
        maker.tap((0, 1))
        model, full = maker.machine, castle_machine("watchtower")
        camera, blocks = maker.workshop.camera, model.all(parts.Block)
        assert len(model.items) == len(full.items)
        assert all(camera.viewport.contains(camera.to_screen(block.at)) for block in blocks)
        size = blocks[0].size[0] / full.all(parts.Block)[0].size[0]
        assert mass_of(model, blocks[0]) == pytest.approx(size**3 * mass_of(full, full.all(parts.Block)[0]))
        weld = model.all(Weld)[0]
        timber = model.named[weld.a]
        assert weld.torque_strength == pytest.approx(BENDING * timber.depth * min(timber.size) ** 2 / 6)
        maker.press("ctrl+z")
        maker.drag((-1, 1), (2, 1))
        assert len(maker.machine.items) == len(castle_machine("citadel").items)


def test_the_preset_with_a_castle_hits_it():
    session = Session(SCENE, SCENE.preset_setup("castle"))
    session.apply(Act())
    assert "landing" not in kinds(play(session, 12, until="hit"))


def test_a_miss_that_rolls_into_an_earlier_one_is_no_hit_and_no_collapse():
    session = play(fired("siege_watchtower", 45), 7)
    session.apply(Act())
    play(session, 1).apply(Tune({"release_angle": math.radians(24)}))
    play(session, 1).apply(Act())
    before = motions(session)[0, -1]
    assert motions(play(session, 7))[0, -2] > before + 1, "the first shot is knocked on"
    assert not {"hit", "collapse"} & set(kinds(session))
    frame = Frame(session)
    assert "no_pin_angle" in SCENE.warnings_in(frame.exact)
    assert not session.referee.challenge.look(SCENE).warnings(frame)


def test_the_gallery_has_a_card_that_leads_to_the_sieges():
    with Game() as game:
        game.click("siege")
        while not game.app.context.dialog:
            time.sleep(0.02)
            game.frame(0)
        game.frame(0)
        assert ("play", "bullseye") not in game.widgets
        game.click(("play", "siege_beacon"))
        game.finish_loading()
        assert game.session.challenge == "siege_beacon"
