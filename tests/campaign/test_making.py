"""Puzzles of one's own: made in the workshop, or written in a file."""

import re
from pathlib import Path

import pytest
from puzzling import verdict

from sandbox import Machine
from sandbox.app.requests import Action
from sandbox.app.screens.workshop.requests import Order
from sandbox.errors import InputError
from sandbox.machines.answers import pieces_in, unanswered
from sandbox.machines.setting_a_puzzle import Brief, puzzle_from
from tools.building import Maker
from tools.driving import Game

MANUAL = (Path(__file__).parents[2] / "docs" / "machines.md").read_text("utf-8")
SEESAW = re.search(r"### A puzzle.*?```toml\n(.*?)```", MANUAL, re.S)[1]


def loaded(folder, text=SEESAW):
    (folder / "my.machine").write_text(text, encoding="utf-8")
    return Machine.load(folder / "my.machine")


def test_a_puzzle_is_made_with_the_pointer_and_a_friend_solves_it():
    with Maker() as maker:
        maker.press("g")
        maker.drag((-1, 0), (0, 1.4))
        maker.drag((1, 0), (0, 1.4))
        maker.take("select")
        maker.tap((0.5, 0.7))
        maker.click((Order.MAKE_PUZZLE, "flag"))
        maker.click("aim")
        maker.press(*["down"] * 4, "enter")
        maker.click("metres")
        maker.frame(0, text="5 cm")
        maker.click("seconds")
        maker.frame(0, text="1")
        maker.click(Action.CONFIRM)
        maker.settle()
        assert maker.workshop.heading()[1] == "Make the bar stay within 0.05 m of its start for 1 s"
        maker.press("ctrl+c")
        line = maker.app.context.clipboard.get()
    with Maker() as friend:
        friend.app.context.clipboard.put(line)
        friend.press("ctrl+v")
        friend.finish_loading()
        assert not pieces_in(friend.machine)
        assert verdict(friend.machine) == 0
        friend.drag((1, 0), (0, 1.4))
        assert verdict(friend.machine) == 3


def test_the_manuals_puzzle_opens_without_its_answer_which_earns_three_stars(tmp_path):
    solved = loaded(tmp_path)
    assert (verdict(solved), verdict(unanswered(solved))) == (3, 0)
    solved.save(tmp_path / "again.machine")
    assert Machine.load(tmp_path / "again.machine") == solved
    with Game(str(tmp_path / "my.machine")) as game:
        assert "stone" not in game.app.navigator.building.history.machine.named


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('of = "crate"', 'of = "crat"', "crat"),
        ("y = [1, inf]", "y = [2, 1]", "low"),
        ("y = [1, inf]", "y = [1, inf], always = true", "when it is won"),
        ("room = [[-2, 0], [2, 2]]", "room = [[-2, 0], [2, 0]]", "opposite corners"),
        ("budget = 30", "budget = 30\nview = [[0, 0], [0, 0]]", "opposite corners"),
        ('part = "weight"', 'part = "cannon"', "cannon"),
        ("budget = 30", "", "budget"),
    ],
)
def test_a_mistake_in_a_puzzle_gets_one_line(tmp_path, old, new, cause):
    with pytest.raises(InputError, match=cause) as caught:
        loaded(tmp_path, SEESAW.replace(old, new))
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize(
    ("brief", "cause"),
    [
        (Brief("crate", "rise above", 0.1, 5, 2), "starts at 0.3 m"),
        (Brief("crate", "get left of", 0, 5, 2), "starts at -1 m"),
        (Brief("crate", "rise above", 1, 0, 0), "give a time"),
        (Brief("crate", "stay within", -1, 5, 2), "third star"),
    ],
)
def test_a_goal_that_makes_no_puzzle_is_refused(tmp_path, brief, cause):
    with pytest.raises(InputError, match=cause):
        puzzle_from(loaded(tmp_path), ["stone"], brief, ((-2, 0), (2, 2)))
