"""Events whose guards do not move smoothly, as a constraint closes."""

import math

from pytest import approx

import sandbox
from sandbox import Scene


def test_an_impact_that_carries_a_guard_through_zero_is_its_event():
    """A ceiling stops a rising ball dead, from 4 m/s."""
    scene = Scene("Ceiling")
    y = scene.coordinate("y", "m", rate=5)
    scene.body("ball", 1, (0, y))
    scene.gravity(10)
    scene.constraint("ceiling", 0.45 - y, one_sided=True, closes="strike")
    scene.event("slow", falls=scene.rate(y) - 1)
    scene.event("slower", falls=scene.rate(y) - 0.5)
    scene.event("unarmed", falls=scene.rate(y) - 1, when=y < 0)
    scene.event("rising", falls=1 - scene.rate(y))
    scene.event("falling", falls=scene.rate(y) + 1)
    events = [(event.kind, event.t) for event in sandbox.run(scene, until=0.25).events]
    strike = approx((5 - math.sqrt(5**2 - 2 * 10 * 0.45)) / 10)
    assert events == [("strike", strike), ("slow", strike), ("slower", strike), ("falling", approx(0.2))]
