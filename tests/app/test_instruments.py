import csv
import math
import time
from pathlib import Path

import numpy as np
import pytest
import sympy

from sandbox import Scene
from sandbox.app.instruments.arrows import arrows_on
from sandbox.app.view_state import Chart, Tab, Topic
from sandbox.core.commands import Act, Control
from sandbox.engines.lagrangian.declaration.symbols import symbol
from sandbox.engines.lagrangian.textbook.author import write_draft
from sandbox.engines.lagrangian.textbook.notation import notation
from sandbox.play.catalogue import scene_names
from sandbox.play.frame import Frame
from sandbox.play.scene_request import SceneRequest
from sandbox.view.stage import Stage
from tools.driving import Game

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.py"))
TALL = (1280, 1270)


def run(session, seconds):
    for _ in range(round(240 * seconds)):
        session.step()


def wait(game):
    game.frame(0)
    while game.screen.instruments.is_busy or game.screen.panel.is_busy or game.app.capture.is_busy:
        time.sleep(0.01)
        game.frame(0)


def show(game, key):
    """Scroll the Measure tab to a widget."""
    game.view(tab=Tab.MEASURE)
    game.frame(0)
    game.app.ui.scroll[Tab.MEASURE] += game.widgets[key].y - 200
    game.frame(0)
    game.frame(0)


def stage_of(game):
    return Stage(
        game.app.ui, game.screen.camera, game.screen.playback.frame(), game.app.context.settings, None, None
    )


def test_a_trace_forgets_a_future_that_was_played_over():
    session = SceneRequest("pendulum").session()
    run(session, 2)
    Frame(session).past_of(("theta",), 10)
    session.seek(240)
    session.apply(Control({"push_x": 1}))
    for _ in range(2):
        run(session, 1.5)
        states = session.timeline.states(np.arange(session.tick + 1))
        assert np.array_equal(
            Frame(session).past_of(("theta",), 10)["theta"], states[session.engine.schema.rows["theta"]]
        )


def test_exports_go_to_dated_files(home):
    with Game("pendulum") as game:
        game.play(1)
        game.press("p")
        show(game, "export csv")
        for key in ("export csv", "export csv", "export plot", "export plots"):
            game.click(key)
        wait(game)
        assert "Saved" in game.notices
        tables = sorted(home.glob("saves/*.csv"))
        assert len(tables) == 2
        rows = list(csv.DictReader(tables[0].read_text().splitlines()))
        assert len(rows) == game.session.tick + 1
        assert float(rows[-1]["theta"]) == game.session.read()["theta"]
        assert [each.read_bytes()[:4] for each in home.glob("pictures/*")] == [b"\x89PNG"] * 2


def test_an_export_that_cannot_be_written_says_so(home):
    with Game("pendulum") as game:
        home.mkdir(exist_ok=True)
        (home / "saves").write_text("in the way")
        show(game, "export csv")
        game.click("export csv")
        wait(game)
        assert "Cannot write" in game.notices


def test_the_solver_switch_changes_the_drift():
    with Game("bead", preset="from_the_side") as game:
        run(game.session, 5)
        assert abs(game.session.read()["drift"]) < 1e-7
        show(game, "solver")
        game.app.ui.focus = "solver"
        game.press("down", "down")
        game.frame(0)
        assert game.session.scene.engine.setup_of(game.session.state).solver.method == "euler"
        drifts = []
        for step in ("1", "4 ms"):
            game.press("r")
            game.type_into(("solver", "step"), step)
            run(game.session, 1)
            drifts.append(game.session.read()["drift"])
        assert drifts[0] > 1e-3
        assert drifts[1] / drifts[0] == pytest.approx(4, rel=0.05)  # a method of the first order
        game.type_into(("solver", "step"), "0")
        assert "must be from" in game.notices


def test_the_live_cloud_follows_the_hand_and_starts_afresh_after_a_break():
    with Game("pendulum") as game:
        cloud = game.screen.instruments.cloud

        def play():
            for _ in range(3):
                game.frame()
                wait(game)

        game.press("c")
        wait(game)
        play()
        game.button_down(game.at("bob"))
        game.pointer = (200, 200)
        play()
        game.button_up()
        assert tuple(cloud.snapshot.positions[-1, 5000]) == game.session.read().point("bob")
        for interrupt in (lambda: game.screen.playback.seek(3), lambda: game.press("r")):
            interrupt()
            game.frame(0)
            assert cloud.snapshot is None
            play()
            assert tuple(cloud.snapshot.positions[-1, 5000]) == game.session.read().point("bob")
        game.press("c")
        assert not cloud.is_on


def test_in_fast_play_at_a_low_frame_rate_the_cloud_stays_with_its_system():
    with Game("pendulum") as game:
        game.press("c", "]", "]")
        wait(game)
        game.frame()
        wait(game)
        seen = game.screen.instruments.cloud.snapshot.t
        game.frame(0.1)
        assert 0 < game.session.read()["t"] - seen < 0.08


def test_the_forces_on_a_hanging_bob_cancel():
    with Game("pendulum", start={"theta": 0}, params={"mass": 2}) as game:
        game.app.context.settings.forces = True
        weight, tension = arrows_on(stage_of(game), lambda body: (0, 0))
        assert (weight.words, tension.words) == ("weight 19.6 N", "tension 19.6 N")
        assert (weight.angle, weight.length) == pytest.approx((-tension.angle, tension.length))


def test_arrows_start_on_beads_that_are_drawn_side_by_side():
    with Game("race") as game:
        game.app.context.settings.forces = True
        stage = stage_of(game)
        arrows = arrows_on(
            stage, lambda body: game.screen.look_host.ask(lambda look: look.offset(stage, body))
        )
        assert len({arrow.start for arrow in arrows if arrow.words.startswith("weight")}) == 3


def test_the_ruler_is_dragged_and_what_is_under_it_is_not():
    with Game("pendulum") as game:
        game.press("p")
        show(game, ("show", "ruler"))
        game.click(("show", "ruler"))
        for end, name in ((0, "anchor"), (1, "bob"), (1, "bob")):
            game.button_down(game.widgets["ruler", end].center)
            assert not game.session.read()["@grip"]
            game.pointer = game.at(name)
            game.frame(0)
            game.button_up()
        assert math.dist(*game.screen.view_state.ruler.ends) == pytest.approx(1)


@pytest.mark.parametrize("target", [*scene_names(), *EXAMPLES], ids=lambda each: Path(each).stem)
def test_every_tab_and_overlay_draws(target):
    with Game(target, TALL) as game:
        settings, instruments = game.app.context.settings, game.screen.instruments
        settings.forces = settings.velocities = settings.grid = settings.imperial = True
        show(game, Chart.CHOSEN)
        game.click(Chart.CHOSEN)
        assert "close classroom" in game.widgets
        game.session.apply(Act())
        run(game.session, 0.5)
        game.view(against=instruments.plotter.choices[1].name)
        for tab in (Tab.MEASURE, Tab.EQUATIONS):
            game.view(tab=tab)
            for offset in (0, 700, 1400):
                game.app.ui.scroll[tab] = offset
                wait(game)
        assert not game.screen.look_host.mistake


@pytest.mark.parametrize(
    ("target", "params"),
    [
        *((each, {}) for each in ("pendulum", "stick", "jack", "trebuchet", "race", *EXAMPLES)),
        *(("bead", {"wire": wire}) for wire in ("circle", "ellipse", "figure_eight", "drawn")),
        ("trebuchet", {"wheels": True, "fixed_weight": True}),
    ],
    ids=lambda each: Path(each).stem if isinstance(each, Path) else None,
)
def test_the_written_energies_are_those_of_the_motion(target, params):
    session = SceneRequest(target, params=params).session()
    scene, start = session.scene, session.read()
    page = write_draft(scene, {name: start[name] for name in scene.parameters})

    def written(title, now):
        total = sympy.Add(*(line.right for line in page.sections[title]))
        total = total.subs({symbol(line.left): line.right for line in page.sections.get("Where", ())})
        return float(total.xreplace({each: now[each.name] for each in total.free_symbols}))

    if scene.phases:
        session.apply(Act())
    session.apply(Control({"push_x": 1, "push_y": 1}))
    run(session, 0.3)
    now = session.read()
    assert written("Kinetic energy T", now) == pytest.approx(now["kinetic"], rel=1e-9)
    rise = written("Potential energy V", now) - written("Potential energy V", start)
    assert rise == pytest.approx(now["potential"] - start["potential"], rel=1e-9)
    assert len(set(page.names.values())) == len(page.names)


def forces_written(target, **params):
    session = SceneRequest(target, params=params).session()
    page = write_draft(session.scene, {name: session.read()[name] for name in session.scene.parameters})
    return page.sections["Other forces Q"]


def test_drag_is_written_as_one_vector_on_any_wire():
    assert forces_written("bead", wire="drawn")[-1].right == -symbol("mass") * symbol("damping") * symbol("v")


def test_only_a_force_that_needs_the_keys_is_put_down_to_them():
    remarks = [line.words for line in forces_written("jack")]
    assert {"Tether on box can do work.", "Push on box, by the keys, can do work."} <= set(remarks)


@pytest.mark.parametrize(
    ("target", "start", "stored"),
    [
        ("pendulum", {"theta": "90 deg"}, 9.8),
        ("bead", {"angle": "90 deg"}, 2 * 9.8),
        ("stick", {"r": 1.98 + 0.5, "theta": 0, "phi": 0}, 20 * 0.5**2 / 2),
    ],
)
def test_the_energy_bar_counts_from_the_place_of_rest_before_it_has_been_there(target, start, stored):
    with Game(target, start=start) as game:
        frame = game.screen.playback.frame()
        least = game.screen.look_host.ask(lambda look: look.least_potential(frame))
        assert frame.exact["potential"] - least == pytest.approx(stored, rel=1e-3)


def test_a_scene_that_gives_no_symbols_gets_the_usual_ones():
    scene = Scene("Plain")
    scene.coordinate("theta1", "rad")
    scene.coordinate("cart_x", "m")
    for name, unit in (("gravity", "m/s²"), ("mass2", "kg"), ("arm_length", "m")):
        scene.parameter(name, 1, unit)
    assert list(notation(scene).values()) == ["m_2", "g", "ℓ_arm", "theta_1", "x_cart"]


def test_a_first_visit_invites_no_drag_through_an_enlarged_chart():
    with Game("pendulum") as game:
        game.view(in_classroom=True, topic=Topic.PLOT)
        game.frame(0)
        first_visit = game.canvas.pixels.copy()
        game.app.context.progress.visited.append("pendulum")
        game.frame(0)
        assert np.array_equal(game.canvas.pixels, first_visit)
