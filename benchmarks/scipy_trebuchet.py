"""The trebuchet as one would write it by hand for SciPy: slide, swing and flight, with constant drag.

It is the baseline of the benchmarks, and shares no code with the engine. It gives the range alone, and knows
nothing of slack ropes or of the ground under the weight. The machine's state is the angles of the arm, the
hanger and the sling, each from the vertical, and then their rates.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np
from scipy.integrate import solve_ivp

# VirtualTrebuchet's default machine, in SI units. Unless they are given, the arm is a uniform beam and the
# weight is a cube of lead.
DEFAULT_DESIGN = {
    "gravity": 9.81,
    "short_arm_length": 0.5334,
    "long_arm_length": 2.0702016,
    "sling_length": 2.0826984,
    "weight_length": 0.6096,
    "pivot_height": 1.524,
    "arm_mass": 4.83084,
    "weight_mass": 44.493624,
    "projectile_mass": 0.1487808,
    "projectile_diameter": 0.0758952,
    "release_angle": math.pi / 4,
    "wind_speed": 0.0,
    "air_density": 1.275,
    "drag_coefficient": 0.47,
}
LONGEST_STAGE = 60.0  # s


class Machine(NamedTuple):
    """What the equations need of a design. These may be numbers, arrays or another library's symbols."""

    arm_inertia: Any
    hanger_inertia: Any
    sling_inertia: Any
    hanger_coupling: Any
    sling_coupling: Any
    arm_torque: Any
    hanger_torque: Any
    sling_torque: Any
    arm: Any
    sling: Any
    height: Any
    aim_x: Any
    aim_y: Any
    gravity: Any
    wind: Any
    drag: Any  # 1/m


def build(parameters: Mapping[str, float]) -> Machine:
    design = DEFAULT_DESIGN | dict(parameters)
    short, arm, sling, hanger = (
        design[f"{part}_length"] for part in ("short_arm", "long_arm", "sling", "weight")
    )
    beam, weight, shot = (design[f"{part}_mass"] for part in ("arm", "weight", "projectile"))
    centre, gravity = design.get("arm_cg", (arm - short) / 2), design["gravity"]
    beam_inertia = design.get("arm_inertia", beam * (arm + short) ** 2 / 12)
    weight_inertia = design.get("weight_inertia", weight * (weight / 11_340) ** (2 / 3) / 6)
    area = math.pi * design["projectile_diameter"] ** 2 / 4
    return Machine(
        arm_inertia=beam_inertia + beam * centre**2 + weight * short**2 + shot * arm**2,
        hanger_inertia=weight_inertia + weight * hanger**2,
        sling_inertia=shot * sling**2,
        hanger_coupling=weight * short * hanger,
        sling_coupling=shot * arm * sling,
        arm_torque=gravity * (beam * centre + shot * arm - weight * short),
        hanger_torque=-gravity * weight * hanger,
        sling_torque=gravity * shot * sling,
        arm=arm,
        sling=sling,
        height=design["pivot_height"],
        aim_x=math.cos(design["release_angle"]),
        aim_y=math.sin(design["release_angle"]),
        gravity=gravity,
        wind=design["wind_speed"],
        drag=design["air_density"] * design["drag_coefficient"] * area / (2 * shot),
    )


def cocked(machine: Machine) -> list[float]:
    reaches = machine.height < machine.arm
    arm = math.acos(-machine.height / machine.arm) if reaches else math.radians(168)
    drop = (-machine.height - machine.arm * math.cos(arm)) / machine.sling
    return [arm, 0.0, 2 * math.pi - math.acos(max(drop, -1)), 0.0, 0.0, 0.0]


def throwing(
    machine: Machine, state: Sequence[Any], sliding: bool, maths: ModuleType = math
) -> tuple[list[Any], Any]:
    """The state's rate of change, and the force of the ground."""
    arm, hanger, sling, arm_rate, hanger_rate, sling_rate = state
    sin, cos = maths.sin, maths.cos
    with_hanger = machine.hanger_coupling * cos(arm - hanger)
    with_sling = machine.sling_coupling * cos(arm - sling)
    hanger_share, sling_share = with_hanger / machine.hanger_inertia, with_sling / machine.sling_inertia
    pivot = machine.arm_inertia - hanger_share * with_hanger - sling_share * with_sling

    def respond(on_arm: Any, on_hanger: Any, on_sling: Any) -> list[Any]:
        turn = (on_arm - hanger_share * on_hanger - sling_share * on_sling) / pivot
        return [
            turn,
            on_hanger / machine.hanger_inertia - hanger_share * turn,
            on_sling / machine.sling_inertia - sling_share * turn,
        ]

    hanger_whirl = machine.hanger_coupling * sin(arm - hanger)
    sling_whirl = machine.sling_coupling * sin(arm - sling)
    free = respond(
        machine.arm_torque * sin(arm) - hanger_whirl * hanger_rate**2 - sling_whirl * sling_rate**2,
        machine.hanger_torque * sin(hanger) + hanger_whirl * arm_rate**2,
        machine.sling_torque * sin(sling) + sling_whirl * arm_rate**2,
    )
    if not sliding:
        return [arm_rate, hanger_rate, sling_rate, *free], 0.0
    by_arm, by_sling = -machine.arm * sin(arm), -machine.sling * sin(sling)
    response = respond(by_arm, 0.0, by_sling)
    sinking = machine.arm * cos(arm) * arm_rate**2 + machine.sling * cos(sling) * sling_rate**2
    force = (sinking - by_arm * free[0] - by_sling * free[2]) / (
        by_arm * response[0] + by_sling * response[2]
    )
    return [
        arm_rate,
        hanger_rate,
        sling_rate,
        *(a + force * b for a, b in zip(free, response, strict=True)),
    ], force


def projectile(machine: Machine, state: Sequence[Any], maths: ModuleType = math) -> list[Any]:
    """Its x, y and their rates, while it is in the sling."""
    arm, _, sling, arm_rate, _, sling_rate = state
    tip_x, tip_y = -machine.arm * maths.sin(arm), machine.arm * maths.cos(arm)
    rope_x, rope_y = -machine.sling * maths.sin(sling), machine.sling * maths.cos(sling)
    velocity = [-tip_y * arm_rate - rope_y * sling_rate, tip_x * arm_rate + rope_x * sling_rate]
    return [tip_x + rope_x, tip_y + rope_y, *velocity]


def heading(machine: Machine, state: Sequence[Any], maths: ModuleType = math) -> tuple[Any, Any]:
    """The projectile's velocity along the release direction, and across it."""
    _, _, x_rate, y_rate = projectile(machine, state, maths)
    return x_rate * machine.aim_x + y_rate * machine.aim_y, y_rate * machine.aim_x - x_rate * machine.aim_y


def flying(machine: Machine, state: Sequence[Any], maths: ModuleType = math) -> list[Any]:
    _, _, x_rate, y_rate = state
    air = x_rate - machine.wind
    resistance = machine.drag * maths.sqrt(air**2 + y_rate**2)
    return [x_rate, y_rate, -resistance * air, -machine.gravity - resistance * y_rate]


def shot_range(parameters: Mapping[str, float], tolerance: float = 1e-8) -> float:
    """The range of a design, in m, or NaN if a stage never ends. What is not named is as in the default."""
    machine = build(parameters)

    def follow(
        slope: Callable[[list[float]], list[float]], guard: Callable[[list[float]], float], start: list[float]
    ) -> list[float]:
        def event(t: float, y: Any) -> float:
            return guard(y.tolist())

        vars(event).update(terminal=True, direction=-1)
        solution = solve_ivp(
            lambda t, y: slope(y.tolist()),
            (0, LONGEST_STAGE),
            np.array(start),
            method="DOP853",
            events=event,
            rtol=tolerance,
            atol=tolerance,
        )
        if solution.status != 1:
            raise ArithmeticError("the stage never ended")
        return [float(each) for each in solution.y[:, -1]]

    def release(state: list[float]) -> float:
        """It falls through zero at the release direction, but not at the opposite one."""
        along, across = heading(machine, state)
        return float(across if along > 0 else abs(across) + 1e-9)

    state = cocked(machine)
    try:
        if projectile(machine, state)[1] < 1e-9 - machine.height and throwing(machine, state, True)[1] > 0:
            state = follow(
                lambda y: throwing(machine, y, True)[0], lambda y: throwing(machine, y, True)[1], state
            )
        state = follow(lambda y: throwing(machine, y, False)[0], release, state)
        return follow(
            lambda y: flying(machine, y), lambda y: y[1] + machine.height, projectile(machine, state)
        )[0]
    except ArithmeticError:
        return math.nan
