"""The campaign in the window: winning, what opens, what is kept, and the rules."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from puzzling import Player, verdict

from sandbox import Machine
from sandbox.app.requests import Action, Solve
from sandbox.app.screens.campaign.bench import rules_of
from sandbox.app.screens.campaign.orders import PuzzleOrder
from sandbox.app.screens.campaign.standing import tally, waiting
from sandbox.app.screens.workshop.rules import Rules
from sandbox.app.screens.workshop.tools.catalogue import TOOLS
from sandbox.app.screens.workshop.tools.tray import Tray
from sandbox.core.commands import Tune
from sandbox.core.parameters import Setup
from sandbox.errors import SandboxError
from sandbox.files import bundled
from sandbox.machines.answers import cost_of, pieces_in
from sandbox.play.catalogue import machine_scene
from sandbox.play.frame import Frame
from sandbox.play.session import Session
from sandbox.view.machine.look import MachineLook

SAMPLES = Path(__file__).parents[1] / "samples"
HINT, MY_BEST = (PuzzleOrder.HINT, "info"), (PuzzleOrder.BEST, "restart")
FAR_END = (3.6, 3.2)  # of the cow's beam


def test_a_win_opens_more_and_its_design_outlives_a_worse_one_and_a_restart():
    with Player("cow") as player:
        player.go(Action.GALLERY)
        player.click("campaign")
        player.finish_loading()
        player.click("sign")
        assert "Solve any of the open puzzles" in player.notices
        assert waiting(player.app.context.progress) == ["cow", "gate"]
        player.click("cow")
        player.finish_loading()
        player.build([("weight", FAR_END)])
        player.run()
        player.finish()
        assert tally(player.app.context.progress) == (2, 54), "all 25 kg is over the budget"
        assert waiting(player.app.context.progress) == ["gate", "sign", "milk"]
        player.click("build")
        player.press("ctrl+z")
        player.build([("weight", (0.9, 2.3))])
        worse = pieces_in(player.machine)
    with Player("cow") as player:
        assert pieces_in(player.machine) == worse
        player.click(MY_BEST)
        assert verdict(player.machine) == 2
        player.run()
        player.finish()
        player.click("next")
        assert player.workshop.name == "gate"


def test_show_me_comes_after_the_hint_and_earns_and_changes_nothing():
    with Player("gate") as player:
        player.build([("bar", (1.2, 0.4), (1.2, 1.4))])
        design = player.machine
        assert PuzzleOrder.SHOW_ME not in player.widgets
        player.click(HINT)
        player.click(PuzzleOrder.SHOW_ME)
        player.settle()
        player.finish()
        assert player.workshop.trial.notes["outcome"] > 0
        player.click("your turn")
        assert player.machine is design
        assert tally(player.app.context.progress)[0] == player.app.context.designs.of("gate").stars == 0


def test_the_portcullis_can_be_geared_with_the_pointer_in_a_small_window():
    with Player("portcullis") as player:
        wheel, belt = ("wheel", (0.1, 3.2), (0.9, 3.2)), ("belt", (-2.2, 3.2), (-0.5, 3.2))
        player.build([wheel, ("pin", (0.1, 3.46)), belt])
        assert verdict(player.machine) == 3


def test_the_cow_cannot_be_lifted_by_hand_or_by_tuning():
    with Player("cow") as player:
        player.run()
        player.button_down(player.at("cow"))
        player.pointer = (player.pointer[0], 60)
        with pytest.raises(SandboxError):
            player.session.apply(Tune({"gravity": 0}))
        player.play(1)
        assert player.session.read()["cow.y"] == pytest.approx(0.45, abs=1e-3)


@pytest.mark.parametrize(
    ("name", "strokes", "refusal"),
    [
        ("sign", [("rope", (0, 3), (2, 2.4)), ("select", (0, 3), (1, 3))], "use a marked place"),
        ("gate", [("bar", (2.4, 0), (2.4, 0.4))], "outside the dotted frame"),
        ("mill", [("wheel", (0.4, 2.5), (0.6, 2.5))], "outside the dotted frame"),
        ("gate", [("select", (2.4, 0.4), (2.2, 0.7))], "part of the puzzle"),
        ("gate", [("erase", (1, 0.4))], "part of the puzzle"),
        ("cow", [("weight", FAR_END), ("weight", (2.1, 2.7))], "only 25 kg"),
        ("cow", [("weight", (4.6, 1))], "outside the dotted frame"),
        ("cheese", [("weight", (-2.6, 1.9))], "nothing can be fastened to the cheese"),
        ("bridge", [("bar", (-2.4, 0), (0.8, -1))], "at most 2.2 m"),
        ("bell", [("weight", (1, 1)), ("weight", (1, 2))], "no more weights"),
    ],
)
def test_an_edit_that_breaks_a_rule_is_refused(name, strokes, refusal):
    with Player(name) as player:
        player.build(strokes[:-1])
        design, (tool, *path) = player.machine, strokes[-1]
        player.take(tool)
        player.drag(*path)
        assert refusal.lower() in player.notices.lower()
        assert player.machine is design


def test_stored_designs_open_beside_progress_from_before_the_campaign(home):
    (home / "settings").mkdir(parents=True)
    for name in ("designs", "progress"):
        shutil.copy(SAMPLES / f"{name}-v1.json", home / "settings" / f"{name}.json")
    with Player("cow") as player:
        assert not player.notices
        assert cost_of(player.machine) == 25
        assert verdict(player.machine) == 0
        player.click(MY_BEST)
        player.run()
        player.finish()
        player.go(Solve("gate"))
    stored = json.loads((home / "settings" / "progress.json").read_text())
    assert stored["best"] == {"pendulum/crane": 7.25, "cow/puzzle": 1}


@pytest.mark.parametrize(
    ("name", "tool", "words"),
    [
        ("gate", "bar", "anchor"),
        ("egg", "spring", "Pose"),
        ("milk", "motor", "speed"),
        ("sign", "rope", "pulley"),
    ],
)
def test_a_tip_leaves_out_what_the_puzzle_lacks(name, tool, words):
    machine = Machine.load(bundled("scenes") / "campaign" / f"{name}.machine")
    narrow, free = Tray(rules_of(machine.puzzle)), Tray(Rules())
    narrow.tool = free.tool = TOOLS[tool]
    assert words in free.tip(machine)
    assert words not in narrow.tip(machine)


def test_a_puzzle_leaves_a_break_to_its_judge_but_still_warns_of_motion_that_cannot_be_trusted():
    elastic = {"restitution": 1, "friction": 0}
    machine = (
        Machine(gravity=(0, 0))
        .add("block", "wall", at=(-1, 0), size=(2, 4), fixed=True, **elastic)
        .add("weight", "light", at=(0.3, 0), radius=0.1, mass=1, **elastic)
        .add("weight", "heavy", at=(0.7, 0), radius=0.1, mass=1e8, velocity=(-1, 0), **elastic)
        .add("weight", "bell", at=(2, 2), radius=0.1, mass=1, velocity=(0, 1))
        .add("rope", "thread", a="ground", b="bell", anchor_a=(2, 1.5), anchor_b=(2, 2), strength=1)
    )
    puzzle = replace(Machine.load(bundled("scenes") / "campaign" / "bell.machine").puzzle, given=None)
    for challenge, expected in ((None, ["Something", "The energy"]), ("puzzle", ["The energy"])):
        session = Session(machine_scene(replace(machine, puzzle=puzzle)), Setup(), challenge)
        while session.tick < 240:
            session.step()
        warnings = MachineLook(session.scene).warnings(Frame(session))
        assert [each.split(" has")[0].split(" is")[0] for each in warnings] == expected
