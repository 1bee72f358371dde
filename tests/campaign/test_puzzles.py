"""Each puzzle's stored answer earns three stars, and neither doing nothing nor an obvious cheat wins."""

import pytest
from puzzling import Player, verdict

from sandbox.machines.answers import pieces_in, unanswered, with_answer
from sandbox.play.campaign import chapters, load_puzzle, puzzle_names
from sandbox.play.catalogue import scene_names, shelf_names

# What a player might try first, without the puzzle's idea. Each is allowed, and has to lose by physics.
CHEATS = {
    "cow": [("weight", (0.9, 2.3))],  # all the weight, with too little leverage
    "gate": [("bar", (1.2, 0.4), (1.2, 1.4))],  # another upright
    "sign": [("bar", (0, 2.4), (2, 2.4))],  # a bracket with no stay
    "milk": [("wheel", (-3.6, 0.4)), ("motor", (-3.6, 0.4))],  # one wheel, and the nose dragged
    "cheese": [("weight", (-3.6, 2.3))],  # ballast on the rim
    "bridge": [("rope", (-2.4, 0), (2.4, 0))],  # a tie with no depth
    "bell": [("weight", (0.4, 2.6)), ("rope", (-0.4, 0.7), (0.4, 2.6))],  # it misses the pulley
    "piano": [("weight", (1, 2.8)), ("rope", (0, 1.5), (0.1, 3.9), (1.1, 3.95), (1, 2.8))],  # as for the bell
    "egg": [("damper", (0, 0), (0, 1.2))],  # nothing to hold it up
    "metronome": [("weight", (0.03, 0.17))],  # a heavier bob
    "mill": [("wheel", (-1.6, 1.4), (-1.3, 1.4)), ("belt", (-1.6, 1.4), (0.4, 2.2))],  # a token flywheel
    "nut": [("weight", (1, 0.9))],  # dropped on it
    "portcullis": [("belt", (-2.2, 3.2), (0, 3.1))],  # straight from the motor
    "tyrant": [("block", (-2.3, 0), (-2.1, 2.2))],  # the largest, at once
    "soup": [("bar", (0, 2.8), (0, 1.4))],  # hung from the rafter
    "stairs": [("bar", (-2.8, 0.6), (-2.8, 0.1))],  # a leg that only dangles
    "quake": [("weight", (0, 3))],  # dead weight
    "citadel": [("weight", (-1.8, 0.1)), ("latch", (-1.8, 0.1))],  # no sling
}


def test_there_are_three_chapters_each_with_its_own_setting():
    settings = [{load_puzzle(name).setting for name in chapter.puzzles} for chapter in chapters()]
    assert settings == [{"day"}, {"dusk"}, {"night"}]
    assert len({load_puzzle(name).tagline for name in puzzle_names()}) >= 18
    assert set(puzzle_names()).isdisjoint({*scene_names(), *shelf_names()}), "progress is kept by name"


@pytest.mark.parametrize("name", puzzle_names())
def test_the_stored_answer_keeps_the_rules_and_earns_three_stars(name):
    solved = load_puzzle(name)
    as_supplied = with_answer(unanswered(solved), solved)
    assert pieces_in(as_supplied) == pieces_in(solved)
    assert verdict(solved) == 3
    assert solved.puzzle.hint and solved.puzzle.lesson


@pytest.mark.parametrize("name", puzzle_names())
def test_doing_nothing_fails(name):
    assert verdict(unanswered(load_puzzle(name))) == 0


@pytest.mark.parametrize("name", puzzle_names())
def test_an_obvious_cheat_fails(name):
    with Player(name) as player:
        player.build(CHEATS[name])
        assert verdict(player.machine) == 0
