"""A start that would give wrong numbers is refused by a run, and fails alone in a batch."""

import math

import pytest

from sandbox import InputError, Scene, run, run_batch


def in_water(start=1.0, rate=0.0):
    """1 kg on a spring of 1 N/m, with its added mass written as a force."""
    scene = Scene("In water")
    added = scene.parameter("added", 0.01, "kg", valid=(0, 10))
    x = scene.coordinate("x", "m", start=start, rate=rate)
    ball = scene.body("ball", 1, (x, 0))
    scene.potential(x**2 / 2)
    scene.force("water", ball, scene.velocity(ball.velocity) * -added)
    return scene


def test_a_weak_force_of_the_acceleration_is_solved_for():
    assert run(in_water(), until=1)["x"][-1] == pytest.approx(math.cos(1 / math.sqrt(1.01)), abs=1e-7)


@pytest.mark.parametrize("added", [0.5, 1, 2])
@pytest.mark.parametrize("start", [(1, 0), (0, 1)], ids=["pulled aside", "with no force yet"])
def test_a_strong_one_is_refused(added, start):
    with pytest.raises(InputError, match="depends too strongly on an acceleration"):
        run(in_water(*start), params={"added": added}, until=1)


def test_a_strong_one_fails_in_a_batch():
    batch = run_batch(in_water(), {"added": [0, 0.01, 1]}, until=1)
    assert batch.failures.tolist() == ["", "", "impossible_start"]
    assert batch["final_x"][:2] == pytest.approx([math.cos(1), math.cos(1 / math.sqrt(1.01))], abs=1e-7)


def test_a_negative_mass_fails_in_a_batch_as_in_a_run():
    scene = Scene("Hollowed")
    cut, x = scene.parameter("cut", 0.5, "kg"), scene.coordinate("x", "m")
    scene.force("push", scene.body("puck", 1 - cut, (x, 0)), (1, 0))
    with pytest.raises(InputError, match="cannot be negative"):
        run(scene, params={"cut": 2}, until=1)
    batch = run_batch(scene, {"cut": [0.5, 2]}, until=1)
    assert batch.failures.tolist() == ["", "impossible_start"]
    assert batch["final_x"][0] == pytest.approx(1)
