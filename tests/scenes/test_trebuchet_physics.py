"""The trebuchet's options against solutions found by other means, and against conservation laws."""

import math

import numpy as np
import pytest
from laboratory import reference_cases
from pytest import approx
from scipy.integrate import solve_ivp
from throwing import Throw, shoot

EDGES = reference_cases("trebuchet_edges")
HANGING = EDGES["projectile_hangs_clear"]["params"] | {"frame_mass": 60, "axle_radius": 0.03}
ACCURATE = {"method": "DOP853", "rtol": 1e-11, "atol": 1e-11}


def down(angle):
    return np.array([math.sin(angle), -math.cos(angle)])


def cross(a, b):
    return a[0] * b[1] - a[1] * b[0]


def swing(p):
    """Newton and Euler for each free body, from a hanging sling to release by the pin.

    The angles of the arm, the hanger and the sling are absolute. Returns the time, position and speed.
    """
    pace = math.sqrt(p["gravity"] / (p["long_arm_length"] + p["sling_length"]))
    friction_radius = p.get("axle_friction", 0) * p["axle_radius"]

    def imbalance(y, accelerations, friction):
        levers = [down(angle) for angle in y[1:4]]
        arm, hanger, sling = (
            down(angle + math.pi / 2) * spin_up - lever * spin**2
            for angle, lever, spin, spin_up in zip(y[1:4], levers, y[5:], accelerations[1:], strict=True)
        )
        axle = np.array([accelerations[0], p["gravity"]])
        on_arm = p["arm_mass"] * (axle - p["arm_cg"] * arm)
        on_weight = p["weight_mass"] * (axle + p["short_arm_length"] * arm + p["weight_length"] * hanger)
        on_shot = p["projectile_mass"] * (axle - p["long_arm_length"] * arm + p["sling_length"] * sling)
        load = on_arm + on_weight + on_shot
        moments = p["short_arm_length"] * on_weight - p["arm_cg"] * on_arm - p["long_arm_length"] * on_shot
        at_hinge = p["weight_inertia"] * accelerations[2] + p["weight_length"] * cross(levers[1], on_weight)
        rows = [
            p["frame_mass"] * accelerations[0] + load[0] if p.get("wheels") else accelerations[0],
            p["arm_inertia"] * accelerations[1] + cross(levers[0], moments) + at_hinge * is_fixed + friction,
            accelerations[2] - accelerations[1] if is_fixed else at_hinge,
            cross(levers[2], on_shot),
        ]
        return np.array(rows), math.hypot(*load)

    def slope(_, y):
        rest = imbalance(y, np.zeros(4), 0)[0]
        inverse = np.linalg.inv(np.column_stack([imbalance(y, unit, 0)[0] - rest for unit in np.eye(4)]))
        accelerations = -inverse @ rest
        for _ in range(8 if friction_radius else 0):
            friction = (
                friction_radius * imbalance(y, accelerations, 0)[1] * y[5] / math.hypot(y[5], pace / 100)
            )
            accelerations = -inverse @ (rest + np.array([0, friction, 0, 0]))
        return [*y[4:], *accelerations]

    def velocity(y):
        tip = -p["long_arm_length"] * y[5] * down(y[1] + math.pi / 2)
        return tip + p["sling_length"] * y[7] * down(y[3] + math.pi / 2) + (y[4], 0)

    def letting_go(_, y):
        return y[3] + math.pi - y[1] - p["pin_angle"]

    letting_go.terminal, letting_go.direction = True, -1
    is_fixed, cocked = p.get("fixed_weight", False), math.radians(168)
    start = [0, cocked, cocked * is_fixed, 0, 0, 0, 0, 0]
    solution = solve_ivp(slope, (0, 5), start, events=letting_go, **ACCURATE)
    y = solution.y_events[0][0]
    position = p["sling_length"] * down(y[3]) - p["long_arm_length"] * down(y[1]) + (y[0], 0)
    return solution.t[-1], *position, math.hypot(*velocity(y))


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"wheels": True},
        {"fixed_weight": True},
        {"fixed_weight": True, "weight_length": 0},
        {"axle_friction": 0.4},
        {"wheels": True, "fixed_weight": True, "axle_friction": 0.4},
    ],
    ids=str,
)
def test_wheels_fixed_weight_friction_and_pin_agree_with_free_body_equations(options):
    params = HANGING | {"release_mode": "pin", "pin_angle": 0.9} | options
    throw = shoot(params)
    found = [throw.results[f"release_{name}"] for name in ("time", "x", "y", "speed")]
    assert found == approx(swing(params), rel=1e-7)
    assert not throw.warnings


def test_a_hanger_of_no_length_is_a_fixed_weight():
    params = HANGING | {"weight_length": 0}
    assert shoot(params).results == approx(shoot(params | {"fixed_weight": True}).results, rel=1e-7)


def test_on_wheels_the_centre_of_mass_stays_put_through_slack_and_snap():
    throw = shoot(EDGES["slack_sling"]["params"] | {"wheels": True, "frame_mass": 2})
    history = throw.history
    assert throw.time_of("snap") < throw.time_of("release")
    moment = sum(
        history[f"{part}.mass"] * history[f"{part}.x"] for part in ("frame", "arm", "weight", "shot")
    )
    assert np.ptp(moment[history["release.count"] == 0]) < 1e-9
    assert np.ptp(history["frame_x"]) > 1e-3


def test_a_slack_shot_falls_freely_and_only_the_snap_makes_heat():
    history = shoot({"weight_mass": 250}).history
    slack = (history["slack.count"] == 1) & (history["snap.count"] == 0)
    assert slack.sum() >= 3
    assert np.ptp(history["projectile_x_dot"][slack]) < 1e-9
    assert np.ptp((history["projectile_y_dot"] + 9.81 * history["t"])[slack]) < 1e-9
    assert history["dissipated"][history["snap.count"] == 0].max() < 1e-9
    assert history["dissipated"][history["release.count"] == 0].max() > 1e-3


def morrison(reynolds):
    x = reynolds / 263_000
    laminar = 24 / reynolds + 2.6 * (reynolds / 5) / (1 + (reynolds / 5) ** 1.52)
    return laminar + 0.411 * x**-7.94 / (1 + x**-8) + 0.25 * (reynolds / 1e6) / (1 + reynolds / 1e6)


def tabulated(numbers, coefficients):
    return lambda reynolds: np.interp(math.log(reynolds), np.log(numbers), coefficients)


DRAG = {
    "none": lambda _: 0,
    "constant": lambda _: 0.47,
    "sphere": morrison,
    "baseball": tabulated(
        [1e4, 2.5e4, 1e5, 1.26e5, 1.59e5, 2e5, 2.5e5], [0.41, 0.48, 0.51, 0.52, 0.30, 0.385, 0.375]
    ),
    "golf": tabulated([1e4, 4e4, 5e4, 6.3e4, 1.6e5, 3e5, 1e6], [0.41, 0.48, 0.295, 0.24, 0.24, 0.26, 0.28]),
}


@pytest.mark.parametrize("model", DRAG)
@pytest.mark.parametrize(("diameter", "wind"), [(0.04, 6), (0.12, -8)])
def test_flight_agrees_with_scipy(model, diameter, wind):
    throw = shoot({"drag_model": model, "projectile_diameter": diameter, "wind_speed": wind})
    now = throw.now

    def slope(_, y):
        air = y[2:] - (wind, 0)
        speed = math.hypot(*air)
        force = 1.275 * DRAG[model](speed * diameter / 1.544e-5) * math.pi * diameter**2 / 8 * speed * air
        return [*y[2:], *(-force / now["projectile_mass"] - (0, 9.81))]

    def height(_, y):
        return y[1] + now["pivot_height"]

    height.terminal = True
    start = [now[f"release.{name}"] for name in ("x", "y", "x_dot", "y_dot")]
    flight = solve_ivp(slope, (0, 20), start, events=height, **ACCURATE)
    assert (throw.results["range"], throw.results["flight_time"]) == approx(
        (flight.y[0, -1], flight.t[-1]), rel=1e-6
    )


def test_the_tension_shown_is_what_accelerates_the_shot():
    history = shoot().history
    swinging = (history["liftoff.count"] > 0) & (history["release.count"] == 0)
    x, y = (np.gradient(history[f"projectile_{axis}_dot"], history["t"]) for axis in "xy")
    force = history["projectile_mass"] * np.hypot(x, y + 9.81)
    assert history["sling_tension"][swinging][1:-1] == approx(force[swinging][1:-1], rel=0.01)


def test_at_rest_the_axle_bears_the_arm_and_the_weight():
    throw = Throw({"wheels": True}).fire().wait(25)
    assert throw.now["axle_load"] == approx(9.81 * (throw.now["arm_mass"] + throw.now["weight_mass"]))
