"""Linkages against solutions in minimal coordinates."""

from dataclasses import replace

import numpy as np
import pytest
from machinery import Trial

from sandbox.core.parameters import TICKS_PER_SECOND
from sandbox.machines.mechanism import GROUND, Motor
from tools.contraptions import from_reference, references, turning


@pytest.mark.parametrize("name", references())
def test_a_reference_machine(name):
    machine = references()[name]
    run = Trial(from_reference(machine)).wait(machine["times"][-1])
    ticks = np.rint(np.multiply(machine["times"], TICKS_PER_SECOND)).astype(int)
    assert abs(run.simulator.poses(run.states[ticks]) - machine["poses"]).max() < 1e-6
    assert run.drift < 1e-8
    assert run.audit.opening < 1e-11


@pytest.mark.parametrize("name", ["kite", "trammel", "redundant_parallelogram", "singular_slider_crank"])
def test_a_motor_drives_a_linkage_through_singular_poses_as_exactly(name):
    linkage = from_reference(references()[name])
    motor = turning(Motor, GROUND, linkage.bodies[0].name, speed=100, torque=0.01)
    run = Trial(replace(linkage, joints=(*linkage.joints, motor))).wait(5)
    angle = run.angle(motor.b)
    assert (
        abs(run.ledger.energy - run.ledger.initial - 0.01 * (angle - angle[0])).max()
        < 1e-8 * run.ledger.kinetic.max()
    )


@pytest.mark.parametrize("name", references())
def test_the_fallback_keeps_near_a_reference_machine(name):
    machine = references()[name]
    run = Trial(from_reference(machine)).fall_back().wait(1)
    assert abs(run.simulator.poses(run.states[::60]) - machine["poses"][:5]).max() < 1e-2
    assert run.drift < 1e-3
    assert run.audit.opening < 1e-11
