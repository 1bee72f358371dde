"""Batches against `run`, on generated scenes with walls, pulses and bumps."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import Abs, Heaviside, Max, Mod, cos, exp, sin

from sandbox import Scene, Vector, run, run_batch, when

UNTIL = 1.5
places, widths = st.floats(0.3, 3), st.floats(-5, -1).map(lambda power: 10**power)
KINDS = ("wall", "disc", "pulse", "pulses", "hill", "tent", "strip")
obstacles = st.lists(st.tuples(st.sampled_from(KINDS), places, widths), min_size=2, max_size=4)


def course(parts, *, long_steps=False):
    """A shot that is thrown along x, among obstacles, and the time and the place at which it stops."""
    scene = Scene("Course", long_steps=long_steps)
    angle, t = scene.parameter("angle", 0, "rad", valid=(-1, 1)), scene.time
    p = Vector(
        scene.coordinate("x", "m", rate=4 * cos(angle)), scene.coordinate("y", "m", rate=4 * sin(angle))
    )
    shot = scene.body("shot", 1, p)
    scene.gravity(0.3)
    _, over = scene.phase("flying"), scene.phase("over", ends_round=True)
    for number, (kind, place, width) in enumerate(parts):
        name, at = f"{kind}{number}", place + 0.0137 * number
        match kind:
            case "wall":
                scene.event(name, falls=Max(Abs(p.x - at - 2) - width, p.y - 0.2), then=over)
            case "disc":
                scene.constraint(name, (p - (at, -0.2)).length - 0.2, one_sided=True, closes=f"{name}_hit")
            case "pulse":
                scene.force(name, shot, (0, (Heaviside(t - at / 3) - Heaviside(t - at / 3 - width)) / width))
            case "pulses":
                scene.force(name, shot, (when(Mod(t, at / 3 + 0.1) < width, -0.1 / width), 0))
            case "hill":
                scene.potential(7 * exp(-(((p.x - at) / (0.01 + width)) ** 2)))
            case "tent":
                scene.potential(7 * Max(0, 1 - Abs(p.x - at) / width))
            case "strip":
                drag = when(Abs(p.x - at) < width, -0.2 / width)
                scene.force(name, shot, shot.velocity * drag, dissipates=True)
    for name, value in (
        ("time", t),
        ("across", p.x),
        ("up", p.y),
        ("fastest", scene.peak(shot.velocity.length)),
    ):
        scene.result(name, value)
    return scene


def by_run(scene, angle):
    return run(scene, params={"angle": angle}, until=UNTIL).results


@settings(max_examples=8)
@given(obstacles, st.lists(st.floats(-0.3, 0.3), min_size=4, max_size=4))
def test_a_batch_gives_the_bits_of_run(parts, angles):
    scene = course(parts)
    batch = run_batch(scene, {"angle": angles}, until=UNTIL)
    assert not batch.failed.any()
    for number, angle in enumerate(angles):
        assert {name: each[number] for name, each in batch.results.items()} == by_run(scene, angle)


@settings(max_examples=5)
@given(obstacles.map(lambda parts: [each for each in parts if each[0] != "hill"]))
def test_long_steps_see_all_but_a_smooth_hill(parts):
    scene, angles = course(parts, long_steps=True), np.linspace(-0.29, 0.31, 4)
    batch = run_batch(scene, {"angle": angles}, until=UNTIL)
    for number, angle in enumerate(angles):
        found = {name: each[number] for name, each in batch.results.items()}
        assert found == pytest.approx(by_run(scene, angle), abs=1e-6)
