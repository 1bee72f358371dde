"""What is brief, thin or small is seen in full, by `run` and by batches alike."""

import functools
import math

import numpy as np
import pytest
from laboratory import ROOT, begin, play
from pytest import approx
from sympy import Abs, Heaviside, Max, Min, Mod, Piecewise, ceiling, cos, exp, floor, sign, sin, tanh

from sandbox import Scene, SimulationError, Vector, load_scene, run, run_batch, when
from sandbox.core.commands import NextRound

case = functools.cache(lambda name: load_scene(ROOT / "tests" / "cases" / f"{name}.py"))


def results(scene, name, values, result, **options):
    """A result for each value, once it is known that a batch gives the very same as `run`."""
    batch = run_batch(scene, {name: values}, **options)[result].tolist()
    params = options.pop("params", {})
    assert batch == [run(scene, params=params | {name: each}, **options).results[result] for each in values]
    return batch


def test_a_blow_acts_in_full_however_short():
    blow = case("blow")
    assert results(blow, "width", [0.1, 0.5], "speed") == approx([1, 1], abs=1e-12)
    widths = [1e-3, 1e-6]
    assert results(blow, "width", widths, "speed", params={"at": 3.002}, until=4) == approx([1, 1], abs=1e-8)


def test_a_puck_does_not_pass_through_a_disc():
    misses = [0, 0.1, 0.2, 0.3, 0.4, 0.4999999]
    assert results(case("disc"), "b", misses, "speed") == approx([2 * b for b in misses], abs=1e-9)


def test_a_ball_does_not_pass_through_a_hill():
    assert results(case("barrier"), "w", [0.2, 0.05], "v") == approx([-1, -1], abs=1e-8)


def test_a_ceiling_that_is_barely_reached_is_seen():
    speeds = np.array([9, math.sqrt(78.4) + 1e-8])
    times = (speeds - np.sqrt(speeds**2 - 78.4)) / 9.8
    assert times[0] == approx(0.75383, abs=1e-5)
    assert results(case("ceiling"), "v", speeds.tolist(), "when", until=2) == approx(times, abs=1e-8)
    assert run(case("ceiling"), params={"v": math.sqrt(78.4) - 1e-8}, until=2).results["when"] is None


def test_results_are_read_at_the_event_that_ends_the_round():
    wall = case("wall")
    assert results(wall, "angle", [0.25, 0.3, 0.35], "range") == approx([15] * 3, abs=1e-9)
    later = run(wall, params={"angle": 0.25}, until=3)
    assert later.results["range"] == approx(15, abs=1e-9)
    assert later.state["x"] == approx(60 * math.cos(0.25))


def test_the_next_round_has_results_of_its_own():
    session = begin(case("wall"))
    assert play(session, 1)["result:range"][-1] == approx(15)
    session.apply(NextRound())
    assert math.isnan(play(session, 0.1)["result:range"][-1])


def test_tallies_warnings_and_final_values_are_those_at_the_end_of_the_round():
    scene = Scene("Finish")
    speed = scene.parameter("speed", 1, "m/s")
    x = scene.coordinate("x", "m", rate=speed)
    scene.body("runner", 1, (x, 0))
    _, over = scene.phase("running"), scene.phase("over", ends_round=True)
    scene.event("finish", falls=1 - x, then=over)
    scene.event("beyond", falls=1.0001 - x)
    scene.result("heard", scene.tally("heard"))
    scene.warn("overran", x > 1.00005, "It ran on.")

    def hear(event, values):
        values["heard"] += 1

    for kind in ("finish", "beyond"):
        scene.listen(kind, hear)
    alone, batch = run(scene, params={"speed": 7}), run_batch(scene, {"speed": [7]})
    assert (alone.results, alone.warnings) == ({"heard": 1}, {})
    assert (batch.final["t"], batch.final["x"]) == (approx([1 / 7], abs=1e-11), approx([1], abs=1e-10))


def test_a_small_motion_is_as_exact_as_a_large_one():
    ratios = results(case("tiny"), "A", [1, 1e-3, 1e-9, 1e-12], "ratio", until=1)
    assert ratios == approx([math.cos(500)] * 4, abs=5e-7)


def test_a_small_motion_is_followed_beside_a_large_one_and_far_from_the_origin():
    scene = Scene("Three springs")
    centres, amplitudes = {"large": 0, "small": 0, "far": 1}, {"large": 1, "small": 1e-12, "far": 1e-8}
    for name, frequency in (("large", 3), ("small", 500), ("far", 300)):
        x = scene.coordinate(name, "m", start=centres[name] + amplitudes[name])
        scene.body(f"{name}_block", 1, (x, 0))
        scene.potential(frequency**2 * (x - centres[name]) ** 2 / 2)
    end = run(scene, until=1).state
    ratios = [(end[name] - centres[name]) / amplitudes[name] for name in centres]
    assert ratios == approx(np.cos([3, 500, 300]), abs=1e-5)


def test_an_event_in_a_small_motion_is_located_as_exactly():
    scene = Scene("Small crossing")
    x = scene.coordinate("x", "m", start=1e-12)
    scene.body("tip", 1, (x, 0))
    scene.potential(50**2 * x**2 / 2)
    scene.result("when", scene.event("half", falls=x - 5e-13).time, "s")
    assert run(scene, until=0.1).results["when"] == approx(math.pi / 3 / 50, abs=1e-9)


def test_a_spring_that_has_come_to_rest_takes_one_step_a_tick():
    scene = Scene("Hanging")
    y = scene.coordinate("y", "m", start=0.1)
    bob = scene.body("bob", 1, (0, y))
    scene.gravity(9.8)
    scene.potential(900 * (y - 9.8 / 900) ** 2 / 2)
    scene.force("drag", bob, bob.velocity * -40, dissipates=True)
    assert np.median(np.abs(play(begin(scene), 4)["@step"][-240:])) > 1 / 240


AT, WIDTH = 0.0213, 2e-5
# Each is a force that is off but for a moment, as a function of time, and its impulse in the first 0.05 s.
PULSES = {
    "Heaviside": (lambda t: Heaviside(t - AT) - Heaviside(t - AT - WIDTH), WIDTH),
    "sign": (lambda t: 1 - sign(Abs(t - AT) - WIDTH), 4 * WIDTH),
    "Max": (lambda t: Max(0, 1 - Abs(t - AT) / WIDTH), WIDTH),
    "Min": (lambda t: 1 - Min(1, ((t - AT) / WIDTH) ** 2), 4 * WIDTH / 3),
    "Piecewise": (lambda t: Piecewise((0, t < AT), (2, t <= AT + WIDTH), (0, True)), 2 * WIDTH),
    "at the end of a tick": (lambda t: when((t >= 0.025) & (t < 0.025 + WIDTH), 1), WIDTH),
    "at the start": (lambda t: when((t > 0) & (t < WIDTH), 1), WIDTH),
    "parabola": (lambda t: when((t - AT) ** 2 < WIDTH**2, 1), 2 * WIDTH),
    "floor": (lambda t: floor(1000 * t + 0.51) - floor(1000 * t + 0.5), 50e-5),
    "ceiling": (lambda t: ceiling(-1000 * t - 0.5) - ceiling(-1000 * t - 0.51), 50e-5),
    "Mod": (lambda t: when(Mod(t, 7e-4) < WIDTH, 1), 72 * WIDTH),
    "crests": (lambda t: when(sin(2000 * math.pi * t) > cos(0.01), 1), 50 * 0.02 / (2000 * math.pi)),
    "marked hill": (
        lambda t: when(Abs(t - AT) < 6 * WIDTH, exp(-(((t - AT) / WIDTH) ** 2))),
        WIDTH * math.pi**0.5,
    ),
}


@pytest.mark.parametrize("long_steps", [False, True])
def test_a_pulse_of_each_kind_acts_in_full(long_steps):
    scene = Scene("Pulses", long_steps=long_steps)
    x, kind = scene.coordinate("x", "m"), scene.parameter("kind", 0, valid=(0, 99))
    force = sum(when(Abs(kind - i) < 0.5, pulse(scene.time)) for i, (pulse, _) in enumerate(PULSES.values()))
    scene.force("pulse", scene.body("block", 1, (x, 0)), (force, 0))
    speeds = run_batch(scene, {"kind": np.arange(len(PULSES))}, until=0.05).final["x_dot"]
    expected = {name: impulse for name, (_, impulse) in PULSES.items()}
    assert dict(zip(PULSES, speeds, strict=True)) == approx(expected, rel=1e-6)


@pytest.mark.parametrize("power", [1, 1.5, 2.5])
def test_a_thin_hill_in_a_potential_turns_a_ball_back(power):
    scene = Scene("Thin hill")
    x = scene.coordinate("x", "m", start=-0.0313, rate=1)
    scene.body("ball", 1, (x, 0))
    scene.potential(10 * Max(0, 1 - Abs(x) / 1e-5) ** power)
    assert run(scene, until=0.1).state["x_dot"] == approx(-1, abs=1e-7)


@pytest.mark.parametrize("long_steps", [False, True])
def test_a_bullet_hits_a_wire(long_steps):
    scene = Scene("Wire", long_steps=long_steps)
    miss = scene.parameter("miss", 0, "m")
    p = Vector(scene.coordinate("x", "m", start=-7, rate=300), scene.coordinate("y", "m", start=miss))
    scene.force("rocket", scene.body("bullet", 1, p), (50, 0))
    scene.result("hits", scene.event("hit", falls=p.length - 1e-4).count)
    assert run_batch(scene, {"miss": [0, 5e-5, 0.99e-4, 1.01e-4]}, until=1)["hits"].tolist() == [1, 1, 1, 0]


def test_a_condition_that_holds_for_a_moment_is_seen():
    scene = Scene("Gate")
    x, y = scene.coordinate("x", "m", rate=10), scene.coordinate("y", "m", start=0.10135, rate=-1)
    scene.body("ball", 1, (x, y))
    inside = (x > 1.013) & (x < 1.014)
    scene.result("entered", scene.event("enter", at_once=inside).time, "s")
    scene.result("scored", scene.event("score", falls=y, when=inside).time, "s")
    scene.result("height", scene.peak(y, during=inside), "m")
    assert run(scene, until=0.2).results == approx({"entered": 0.1013, "scored": 0.10135, "height": 5e-5})


@functools.cache
def dry_friction():
    scene = Scene("Dry friction")
    x = scene.coordinate("x", "m", start=1)
    scene.potential(scene.parameter("k", 1, "N/m") * x**2 / 2)
    rounded = scene.switch("rounded")
    friction = when(rounded, tanh(scene.rate(x) / 0.001), sign(scene.rate(x)))
    scene.force("friction", scene.body("block", 1, (x, 0)), (-0.15 * friction, 0), dissipates=True)
    return scene


def test_dry_friction_takes_the_same_from_each_swing():
    """Each half period is a free swing about ±0.15."""
    assert run(dry_friction(), until=8).state["x"] == approx(0.15 + 0.25 * math.cos(8), abs=1e-9)


def test_dry_friction_at_rest_stops_with_advice_and_never_hangs():
    with pytest.raises(SimulationError, match=r"at t = 9\.42.*tanh"):
        run(dry_friction(), until=11)
    assert run_batch(dry_friction(), {"k": [1]}, until=11).failed.all()
    assert run(dry_friction(), until=11, tolerance=1e-5).state["x"] == approx(-0.1, abs=1e-3)
    assert run(dry_friction(), until=11, params={"rounded": True}).state["x"] == approx(-0.1, abs=2e-3)


def test_a_switch_that_is_crept_through_is_passed():
    scene = Scene("Creep")
    x = scene.coordinate("x", "m", start=1, rate=1e-6)
    scene.force("push", scene.body("block", 1, (x, 0)), (when(x - 1 > 1.01e-7, 1), 0))
    assert run(scene, until=0.2).state["x_dot"] == approx(0.099001, abs=1e-7)
