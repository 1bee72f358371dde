import math

import numpy as np
import pytest

from sandbox.kernel.arithmetic import divide, flag
from sandbox.kernel.elementary import sine_and_cosine
from sandbox.kernel.equation import Equation, Sample
from sandbox.kernel.integrate import Position, advance
from sandbox.kernel.native import Kernel, interpret
from sandbox.kernel.steppers import METHODS, interpolate, take_step


def follow(
    slope, y, end, *, guards=lambda y: [], watched=lambda y: [], method="dopri5", step=0.01, tries=1e6
):
    def sample(t, y):
        return Sample(slope(t, y), guards(y), [True] * len(guards(y)), watched(y), True, True)

    start = Position(0.0, y, step, [0.0] * len(watched(y)), tries)
    return advance(Equation(slope, sample, len(y)), METHODS[method], start, end, 1e-10)


def spring(t, y):
    return [y[1], -y[0]]


@pytest.mark.parametrize(("method", "order", "count"), [("euler", 1, 200), ("rk4", 4, 40), ("dopri5", 5, 80)])
def test_order_of_convergence(method, order, count):
    def slope(t, y):
        return [y[0] * math.cos(t), y[0] * y[1] * math.cos(t)]

    def error(steps):
        y, step = [1.0, math.e], 1 / steps
        for i in range(steps):
            y, _ = take_step(METHODS[method], slope, i * step, y, slope(i * step, y), step)
        return math.dist(y, [math.exp(math.sin(1)), math.exp(math.exp(math.sin(1)))])

    assert math.log2(error(count // 2) / error(count)) == pytest.approx(order, abs=0.15)


@pytest.mark.parametrize(("method", "order"), [("rk4", 4), ("dopri5", 5)])
def test_order_of_the_error_within_one_step(method, order):
    def error(step):
        start = [math.sin(1), math.cos(1)]
        end, slopes = take_step(METHODS[method], spring, 0.0, start, spring(0.0, start), step)
        there = interpolate(METHODS[method], start, end, [*slopes, spring(step, end)], step, 0.3)
        return math.dist(there, [math.sin(1 + 0.3 * step), math.cos(1 + 0.3 * step)])

    assert math.log2(error(0.1) / error(0.05)) == pytest.approx(order, abs=0.15)


def test_the_step_adapts_to_keep_the_tolerance():
    position = follow(spring, [0.0, 1.0], 10.0, step=5.0).position
    assert position.t == 10
    assert position.y == pytest.approx([math.sin(10), math.cos(10)], abs=1e-9)
    assert 1e6 - position.budget < 300


@pytest.mark.parametrize("level", [0.999, 0.5, 0.0, -0.9])
def test_a_crossing_is_located_and_ends_just_past_it(level):
    outcome = follow(spring, [1.0, 0.0], 10.0, guards=lambda y: [y[0] - level])
    assert outcome.fired == [True]
    assert outcome.position.t == pytest.approx(math.acos(level), abs=1e-9)
    assert -1e-11 < outcome.position.y[0] - level < 0


def test_the_earlier_of_two_crossings_in_a_step_wins():
    outcome = follow(
        lambda t, y: [1.0], [0.0], 9.0, guards=lambda y: [1.000001 - y[0], 1 - y[0] ** 3], step=5.0
    )
    assert outcome.fired == [False, True]
    assert outcome.position.t == pytest.approx(1, abs=1e-11)


def test_a_rising_guard_does_not_fire():
    outcome = follow(spring, [-1.0, 0.0], 10.0, guards=lambda y: [y[0]])
    assert outcome.position.t == pytest.approx(1.5 * math.pi, abs=1e-9)


def test_a_guard_that_jumps_is_located_too():
    outcome = follow(lambda t, y: [1.0], [0.0], 9.0, guards=lambda y: [flag(y[0] < 0.7) - 0.01], tries=500)
    assert outcome.fired == [True]
    assert outcome.position.t == pytest.approx(0.7, abs=1e-9)


@pytest.mark.parametrize("method", ["euler", "rk4"])
def test_fixed_steps_locate_crossings(method):
    outcome = follow(lambda t, y: [-2.0], [1.0], 9.0, guards=lambda y: y, method=method, step=0.3)
    assert outcome.position.t == pytest.approx(0.5, abs=1e-11)


@pytest.mark.parametrize("phase", np.linspace(-1.5, 1.57, 24).tolist())
def test_a_peak_between_steps_is_found(phase):
    outcome = follow(spring, [math.sin(phase), math.cos(phase)], 3.5, watched=lambda y: y[:1])
    assert outcome.position.peaks == pytest.approx([1], abs=1e-9)


def test_a_singularity_stops_the_run_on_finite_numbers():
    outcome = follow(lambda t, y: [y[0] * y[0]], [1.0], 2.0)
    assert outcome.stuck
    assert outcome.position.t == pytest.approx(1, abs=1e-8)
    assert math.isfinite(outcome.position.y[0])


def test_a_slope_that_is_not_finite_stops_the_run_at_once():
    outcome = follow(lambda t, y: [divide(1.0, y[0])], [0.0], 2.0)
    assert outcome.stuck
    assert (outcome.position.t, outcome.position.y) == (0, [0])


@pytest.mark.parametrize("method", METHODS)
def test_chaos_gives_the_same_bits_in_python_in_one_lane_and_in_many(method):
    def driven_pendulum(t, y):
        return [y[1], 1.2 * sine_and_cosine(t * (2 / 3))[1] - sine_and_cosine(y[0])[0] - 0.5 * y[1]]

    def update(record):
        start = [record["angle"], record["rate"]]
        position = follow(driven_pendulum, start, record["end"], method=method, step=0.1).position
        return {"angle": position.y[0], "rate": position.y[1]}

    names = ["angle", "rate", "end"]
    many = np.array([0.2 + 1e-7 * np.arange(11), np.zeros(11), np.full(11, 150.0)])
    single, plain = many.copy(), many[:, 9].copy()
    Kernel(update, names, 8)(many)
    Kernel(update, names, 1)(single)
    interpret(update, names, plain)
    assert many.tobytes() == single.tobytes()
    assert many[:, 9].tobytes() == plain.tobytes()
    assert np.ptp(many[0]) > 1e-3, "the motion is not chaotic, and would hide a difference"
