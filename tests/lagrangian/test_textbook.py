import pytest
from laboratory import ROOT
from sympy import Heaviside, Max

from sandbox import Scene, Vector, load_scene, when


def remarks(scene, **parameters):
    return [
        line.words for line in scene.engine.equations(parameters).sections["Other forces Q"] if line.words
    ]


def test_the_lorentz_force_does_no_work():
    scene = load_scene(ROOT / "tests" / "cases" / "crossed_fields.py")
    assert remarks(scene, q=1.0, B=2.0, E=1.0) == ["Lorentz on charge does no work."]


@pytest.mark.parametrize(
    ("force", "effect"),
    [
        (lambda x, v: Vector(v.y, -v.x) * when(x > 50, 3), " does no work"),
        (lambda x, v: Vector(-v.y, v.x) * Heaviside(x - 50) / v.length, " does no work"),
        (lambda x, v: Vector(-2 * x, 1), " does no work"),  # at right angles to the track
        (lambda x, v: Vector(v.y, -v.x) + Vector(when((x > 50) & (x < 50.001), 1), 0), " can do work"),
        (lambda x, v: Vector(1.000001 * v.y, -v.x), " can do work"),
        (lambda x, v: Vector(Max(x - 50, 0), 0), ""),
    ],
)
def test_work_is_claimed_only_of_a_force_that_can_do_it(force, effect):
    scene = Scene("Track")
    x = scene.coordinate("x", "m", rate=1)
    bead = scene.body("bead", 1, (x, x**2))
    scene.force("field", bead, force(x, bead.velocity))
    assert remarks(scene) == [f"Field on bead{effect}."]
