import functools
import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from sympy import Abs

from sandbox import Scene, SimulationError, load_scene
from sandbox.core.parameters import TICKS_PER_SECOND, Setup, Solver
from sandbox.core.state import Fault
from sandbox.engines.lagrangian.model import Model
from sandbox.engines.lagrangian.stepping.batch import Designs, tick_together
from sandbox.engines.lagrangian.stepping.segment import integrate_to_event
from sandbox.kernel.native import interpret
from sandbox.kernel.steppers import METHODS


@functools.cache
def bundled(name):
    return Model(load_scene(name))


@pytest.fixture(scope="module")
def thrown():
    """A body of 1 kg, thrown up at 3 m/s from 10 m, with drag and perhaps a spring."""
    scene = Scene("Thrown", "Up and down")
    drag = scene.parameter("drag", 0.015, slider=(0, 1), valid=(0, 1))
    stiffness = scene.parameter("stiffness", 0, slider=(0, 1), valid=(0, 1e30))
    height = scene.coordinate("height", "m", start=10)
    speed = scene.rate(height)
    body = scene.body("body", 1, (0, height))
    scene.gravity(9.8)
    scene.potential(stiffness * height**2 / 2)
    scene.force("drag", body, (0, -drag * speed * Abs(speed)), dissipates=True)
    return Model(scene)


def throw(method="dopri5", step=0.1, **params):
    return Setup(params, {"height_dot": 3}, Solver(method, step))


def ticked(model, state, count):
    for _ in range(count):
        state, _ = model.tick(state)
    return state


def without_peaks(model, state):
    """Or the action: an ensemble keeps neither."""
    return np.delete(state, [model.rows[name] for name in (*model.system.peaks, "@action")]).tobytes()


@pytest.mark.parametrize(("steps", "height"), [(18, 0.79749), (19, -0.53771)])
def test_euler_keeps_a_step_that_is_longer_than_a_tick(thrown, steps, height):
    state = ticked(thrown, thrown.start(throw("euler")), steps * TICKS_PER_SECOND // 10)
    assert thrown.fields(state)["height"] == pytest.approx(height, abs=5e-6)
    assert Designs(thrown, throw("euler"), ()).run({}, steps / 10)["height"] == pytest.approx(
        height, abs=5e-6
    )


@pytest.mark.parametrize("step", [0.001, 0.003, 0.07])
@pytest.mark.parametrize(("method", "terms"), [("euler", 2), ("rk4", 5)])
def test_a_fixed_step_is_kept_across_ticks(thrown, method, terms, step):
    """On a spring, each step multiplies the complex amplitude by the first terms of exp(iωh)."""
    state = ticked(thrown, thrown.start(throw(method, step, drag=0, stiffness=100)), TICKS_PER_SECOND)
    factor = sum((10j * step) ** n / math.factorial(n) for n in range(terms))
    amplitude = (10.098 - 0.3j) * factor ** math.floor(1 / step + 1e-9)
    assert thrown.fields(state)["height"] == pytest.approx(amplitude.real - 0.098, rel=1e-9)


def test_designs_follow_the_closed_form(thrown):
    omega = np.linspace(1, 30, 21)
    ends = Designs(thrown, throw(drag=0), ("stiffness",)).run({"stiffness": omega**2}, 2.0)
    sag = 9.8 / omega**2
    assert ends["height"] == pytest.approx(
        (10 + sag) * np.cos(2 * omega) + 3 / omega * np.sin(2 * omega) - sag, abs=1e-6
    )


def test_a_stiff_system_says_so(thrown):
    with pytest.raises(SimulationError, match="too stiff"):
        thrown.tick(thrown.start(throw(drag=0, stiffness=1e14)))


def test_a_stiff_or_impossible_design_fails_early_and_alone(thrown):
    stiffness = np.array([1, 1e14, 1, -1, math.nan, 1e30, 1])
    ends = Designs(thrown, throw(drag=0), ("stiffness",)).run({"stiffness": stiffness}, 3600.0)
    stiff, impossible = Fault.TOO_STIFF, Fault.IMPOSSIBLE_START
    assert ends["@fault"].tolist() == [0, stiff, 0, impossible, impossible, Fault.NOT_FINITE, 0]
    assert ends["t"][[0, 2, 6]].tolist() == [3600] * 3
    assert ends["t"][1] < 1e-3


def test_a_short_fixed_step_is_not_taken_for_stiffness(thrown):
    ends = Designs(thrown, throw("euler", 1e-6), ()).run({}, 1.0)
    assert (ends["@fault"], ends["t"]) == (0, pytest.approx(1))


def test_a_zero_that_is_folded_away_changes_no_bit(thrown):
    folded = Designs(thrown, throw(), ()).run({}, 2.0)
    varied = Designs(thrown, throw(), ("stiffness",)).run({"stiffness": np.array([0.0, 5.0])}, 2.0)
    for name in ("height", "height_dot", "dissipated", "drift"):
        assert folded[name][0] == varied[name][0]


def test_a_design_gives_the_same_bits_alone_and_in_any_batch():
    random = np.random.default_rng(3)
    bounds = {"weight_mass": (3, 200), "sling_length": (0.5, 3.5), "weight_length": (0.1, 1.3)}
    varied = {name: random.uniform(*each, 61) for name, each in bounds.items()}
    designs = Designs(bundled("trebuchet"), Setup(), tuple(varied))
    whole = designs.run(varied, 60.0)
    for kind in ("slack_sling", "weight_hits_ground", "cannot_lift_arm"):
        assert 0 < whole[f"warning:{kind}"].sum() < len(whole), "the lanes should disagree"

    def agrees(chosen):
        part = designs.run({name: values[chosen] for name, values in varied.items()}, 60.0)
        return np.array_equal(part.array, whole.array[:, chosen], equal_nan=True)

    with ThreadPoolExecutor(2) as pool:
        assert all(
            pool.map(agrees, [*([i] for i in range(61)), *(random.permutation(61)[:n] for n in (0, 9, 61))])
        )


def test_a_shot_gives_the_same_bits_in_plain_python():
    model = bundled("trebuchet")
    state = model.start(Setup())
    model.fields(state)["@pressed"] = 1
    state = ticked(model, state, 72)  # to just before lift-off
    plain, values = model.fields(state.copy()), model.fields(state)
    assert "liftoff" in [event.kind for event in model.run_to(values, 0.33)]
    plain["@end"], plain["@tries"] = 0.33, 5000
    while plain["t"] < 0.33:
        interpret(
            functools.partial(integrate_to_event, model.equations, METHODS["dopri5"]),
            model.names,
            plain.array,
        )
    assert plain.array.tobytes() == values.array.tobytes()


@pytest.mark.parametrize("method", ["dopri5", "rk4"])
def test_a_member_of_a_cloud_equals_the_same_start_alone(method):
    model = bundled("stick")
    setups = [Setup({}, {"r": 2, "theta": 3.1, "phi": 1 + 0.01 * i}, Solver(method)) for i in range(11)]
    starts = [model.start(each) for each in setups]
    states = np.column_stack(starts)
    for _ in range(2400):
        tick_together(model, states, (("@grip", 0.0), ("damping", 0.0)))
    for member in (0, 10):
        alone = ticked(model, starts[member], 2400)
        assert without_peaks(model, states[:, member]) == without_peaks(model, alone)


def test_a_member_that_fails_does_not_stop_the_rest(thrown):
    start = thrown.start(throw(drag=0))
    states = np.column_stack([start] * 5)
    states[thrown.rows["stiffness"], 1], states[thrown.rows["height"], 3] = 1e14, math.nan
    for _ in range(20):
        tick_together(thrown, states, ())
    assert states[thrown.rows["@fault"]].tolist() == [0, Fault.TOO_STIFF, 0, Fault.NOT_FINITE, 0]
    assert {without_peaks(thrown, states[:, i]) for i in (0, 2, 4)} == {
        without_peaks(thrown, ticked(thrown, start, 20))
    }
