"""Islands are solved apart and sleep at rest, and a run depends on nothing but its state."""

import numpy as np
import pytest
from machinery import Trial, trial
from pytest import approx

from sandbox.engines.rigid.simulator import Simulator
from sandbox.machines.mechanism import GROUND, AtHeading, AtTime, Mechanism, OnControl, Rod, Rope, Weld
from tools.contraptions import (
    bar,
    block,
    disc,
    dominoes,
    floor,
    four_bar,
    link,
    particle,
    pile,
    pin,
    pyramid,
    random_contraption,
    together,
)


def test_a_four_bar_beside_falling_dominoes_moves_as_it_does_alone():
    alone, beside = Trial(four_bar(2j)).wait(4), Trial(together(four_bar(2j), dominoes(12))).wait(4)
    assert abs(beside.angle("domino11")[-1]) > 1.5
    assert (beside.angle("crank") == alone.angle("crank")).all()
    assert alone.drift < 1e-8


def test_a_heap_falls_asleep_and_then_does_not_change_by_a_bit():
    run = Trial(dominoes(8)).wait(5)
    assert (run.states[-240:, 1:] == run.states[-1, 1:]).all()
    assert run.ledger.kinetic[-1] == 0


def test_the_smallest_swing_does_not_fall_asleep():
    run = trial([particle("bob", 1e-8 - 1j)], [link(Rod, GROUND, "bob", 0, 1e-8 - 1j)]).wait(5)
    assert run.place("bob").real == approx(1e-8 * np.cos(np.sqrt(9.81) * run.t), abs=1e-12)


def test_what_rests_on_a_sleeper_falls_when_that_is_taken_away():
    bodies = [block("shelf", 2j, 2, 0.1), block("crate", 2.3j, 0.5, 0.5), disc("ball", 2.65j, 0.1)]
    run = trial(bodies, [pin(GROUND, "shelf", 2j, Weld, release=(AtTime(1),))], [floor()]).wait(3)
    assert run.place("ball")[-1] == approx(0.7j, abs=1e-5)


def siege(skin):
    """A trebuchet that is held by a latch on a key, and a castle of blocks."""
    tip, hinge, shot = -31.6 + 0.05j, -29.6 + 2.175j, -29.4 + 0.05j
    bodies = (bar("arm", tip, hinge, 6), particle("weight", hinge - 0.7j, 58), disc("shot", shot, 0.05, 2))
    joints = (
        pin(GROUND, "arm", -30 + 1.75j),
        link(Rod, "arm", "weight", hinge, hinge - 0.7j),
        link(Rope, "arm", "shot", tip, shot, release=(AtHeading("shot", 0.5, turning=-1),)),
        pin(GROUND, "arm", tip, name="trigger", release=(OnControl("fire"),)),
    )
    return together(Mechanism(bodies, joints), pyramid(5, skin))


@pytest.mark.parametrize("skin", [0, 0.002])
def test_the_same_shot_gives_the_same_collapse_whenever_it_is_fired(skin):
    runs = [Trial(siege(skin)).wait(wait).do("set_control", "fire", 1).wait(5) for wait in (0, 0.1, 7.3)]
    first, *others = (run.simulator.poses(run.states[-1]) for run in runs)
    assert abs(first - runs[0].simulator.poses(runs[0].states[0]))[3:].max() > 0.3
    assert all((other == first).all() for other in others)


@pytest.mark.parametrize("mechanism", [pile(18), random_contraption(6)])
def test_a_run_that_is_resumed_by_another_simulator_has_the_same_bits(mechanism):
    states = Trial(mechanism).wait(1.5).states
    for tick in (200, 77):
        assert (Simulator(mechanism).run(states[tick], 100)[0] == states[tick + 1 : tick + 101]).all()
