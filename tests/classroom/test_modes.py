"""Normal modes and linearisations, against the textbook."""

import functools
import json
import math

import numpy as np
import pytest
from laboratory import ROOT
from sympy import Abs, cos, sign, sin, sqrt

import sandbox
from sandbox import InputError, Scene, Vector
from sandbox.cli.dispatch import dispatch

CASES = ROOT / "tests" / "cases"
CHAIN = [3.593668831, 8.322064041, 13.274971291]  # √(g / a × the zeros of Laguerre's L₅), a = 0.2 m


def test_the_command_gives_the_carts_frequencies(capsys):
    assert dispatch(["modes", str(CASES / "coupled_carts.py"), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert found["frequencies"] == pytest.approx([math.sqrt(10), math.sqrt(12)], rel=1e-13)
    assert [each["shape"] for each in found["modes"]] == [{"x1": 1, "x2": 1}, {"x1": 1, "x2": -1}]
    assert found["stability"] == "stable"


@functools.cache
def chain(by_constraints):
    scene, end = Scene("Chain"), Vector(0, 0)
    for link in range(5):
        top, turn = end, 0.5 - 0.2 * link
        if by_constraints:
            start = sum((Vector.hanging(0.5 - 0.2 * each) * 0.2 for each in range(link + 1)), Vector(0, 0))
            end = Vector(
                *(scene.coordinate(f"{n}{link}", "m", start=s) for n, s in zip("xy", start, strict=True))
            )
            scene.constraint(f"link{link}", 0.2 - (end - top).length, one_sided=link == 4)
        else:
            end = top + Vector.hanging(scene.coordinate(f"a{link}", "rad", start=turn)) * 0.2
        scene.body(f"mass{link}", 0.3, end)
    scene.gravity(9.8)
    return scene


@pytest.mark.parametrize("by_constraints", [False, True])
def test_the_hanging_chain(by_constraints):
    found = sandbox.modes(chain(by_constraints))
    assert len(found.frequencies) == 5
    assert found.frequencies[:3] == pytest.approx(CHAIN, abs=1e-9)
    run = sandbox.run(chain(by_constraints), start=found.start(1, 1e-5), until=1)
    name = max(found.modes[1].shape, key=lambda each: abs(found.modes[1].shape[each]))
    assert run[name] == pytest.approx(1e-5 * np.cos(CHAIN[1] * run["t"]), abs=1e-9)


@pytest.mark.parametrize(("angle", "rest"), [(1.5, 0), (1.65, math.pi), (-3, -math.pi), (6.9, math.tau)])
def test_the_nearest_equilibrium_is_taken(angle, rest):
    found = sandbox.modes("pendulum", start={"theta": angle})
    assert found.equilibrium["theta"] == pytest.approx(rest, abs=1e-12)
    assert found.stability == ("stable" if math.cos(rest) > 0 else "unstable")
    assert found.frequencies + found.growth_rates == pytest.approx([math.sqrt(9.8)])
    assert pytest.approx(np.array([[0, 1], [-9.8 * math.cos(rest), -0.05]])) == found.A
    assert math.cos(sandbox.modes("pendulum", start={"theta": rest}, stable=True).equilibrium["theta"]) == 1


def test_the_cart_and_pole_for_control():
    found = sandbox.modes(ROOT / "examples" / "cart_and_pole.py", inputs=["x", "push_x"])
    cart, bob, length, g = 1, 0.2, 1.5, 9.8
    assert found.states == ["x", "lean", "x_dot", "lean_dot"]
    assert found.A[2:, :2] == pytest.approx(
        np.array([[0, bob * g / cart], [0, (cart + bob) * g / cart / length]])
    )
    assert pytest.approx(np.outer([0, 0, 1 / cart, 1 / cart / length], [1, 6])) == found.B
    assert (found.stability, found.frequencies) == ("unstable", [0])


def test_a_driven_coordinate_is_an_input_and_can_spin_steadily():
    assert sandbox.modes("pendulum", inputs=["anchor_x"]).B.tolist() == [[0], [-1]]
    with pytest.raises(InputError, match="through the driven anchor_x"):
        sandbox.modes("pendulum", inputs=["push_x"])
    hoop = sandbox.modes(ROOT / "examples" / "spinning_hoop.py", start={"theta": 1, "turn_dot": 0})
    assert hoop.equilibrium["theta"] == pytest.approx(math.acos(9.8 / 16))
    assert hoop.frequencies == pytest.approx([math.sqrt(16 - (9.8 / 4) ** 2)])


def test_the_coriolis_force_steadies_lagranges_point():
    scene, share = Scene("Trojan"), 0.01
    place = Vector(scene.coordinate("x", "m", start=0.49), scene.coordinate("y", "m", start=0.87))
    scene.body("rock", 1, place.rotated(scene.time))
    sun, planet = Vector(-share, 0), Vector(1 - share, 0)
    scene.potential(-(1 - share) / (place - sun).length - share / (place - planet).length)
    found, root = sandbox.modes(scene), math.sqrt(1 - 27 * share * (1 - share))
    assert found.frequencies == pytest.approx([math.sqrt((1 - root) / 2), math.sqrt((1 + root) / 2)])
    assert found.stability == "stable"


@pytest.mark.parametrize(("friction", "inertia"), [(0, 1), (0.5, 1.5)])
def test_a_rough_contact_rolls(friction, inertia):
    scene = Scene("Disc on a spring")
    place = Vector(scene.coordinate("x", "m", start=0.1), scene.coordinate("y", "m", start=0.5))
    disc = scene.body("disc", 1, place, inertia=0.02, angle=scene.coordinate("turn", "rad"))
    scene.gravity(9.8)
    scene.potential(3 * place.x**2)
    scene.contact(disc, wall=(0, 0), normal=(0, 1), radius=0.2, friction=friction)
    assert sandbox.modes(scene).frequencies[-1] == pytest.approx(math.sqrt(6 / inertia))


def block(force, size=1):
    scene = Scene("Block")
    x = scene.coordinate("x", "m", start=0.3 * size)
    scene.force("force", scene.body("block", 1, (x, 0)), (force(x, scene.rate(x), scene.time), 0))
    return scene


@pytest.mark.parametrize(
    ("force", "size", "frequency"),
    [
        (lambda x, v, t: -4 * x - v * sqrt(v**2 + (2 * v) ** 2), 1, 2),
        (lambda x, v, t: -4 * x + cos(3 * t), 1, 2),
        (lambda x, v, t: -(x**3), 1, 0),
        (lambda x, v, t: -1e16 * sin(1e10 * x), 1e-10, 1e13),
    ],
)
def test_awkward_forces(force, size, frequency):
    assert sandbox.modes(block(force, size)).frequencies == pytest.approx([frequency])


@pytest.mark.parametrize(
    ("force", "cause"),
    [
        (lambda x, v, t: -x - 0.01 * sign(v), "a jump"),
        (lambda x, v, t: -2 * x - Abs(x), "a kink"),
        (lambda x, v, t: 1 + x**2, "no equilibrium"),
    ],
)
def test_what_has_no_modes_is_refused(force, cause):
    with pytest.raises(InputError, match=cause):
        sandbox.modes(block(force))


def test_a_moving_support_is_refused():
    scene = Scene("Shaken")
    support = Vector(0, 0.1 * cos(9 * scene.time))
    scene.body("bob", 1, support + Vector.hanging(scene.coordinate("theta", "rad")))
    scene.gravity(9.8)
    with pytest.raises(InputError, match="changes with time"):
        sandbox.modes(scene)


def test_a_flat_hilltop_is_not_called_neutral_without_a_caveat():
    scene = sandbox.Scene("Flat hilltop")
    x = scene.coordinate("x", "m")
    scene.body("block", 1, (x, 0))
    scene.potential(-(x**4))
    found = sandbox.modes(scene)
    assert found.stability == "neutral" and "beyond the linear" in found.notes[0]
