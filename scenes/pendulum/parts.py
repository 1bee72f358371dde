"""The pendulum as a machine, for the workshop."""

import math
from typing import Any

from sandbox import Machine, Values

LIGHT = 1e-6  # of the bob's mass: the rod's, as a part must have some


def as_machine(now: Values) -> Machine:
    length, theta, spin = now["length"], now["theta"], now["theta_dot"]
    bob = length * math.sin(theta), -length * math.cos(theta)
    velocity = -spin * bob[1], spin * bob[0]
    machine = (
        Machine(title="Pendulum", gravity=(0, -now["gravity"]), **_drive(now))
        .add("point", "anchor", at=(0, 0), ground=True)
        .add("point", "end", at=bob)
        .add(
            "bar",
            "rod",
            ends=("anchor", "end"),
            width=length / 25,
            material="steel",
            mass=LIGHT * now["mass"],
            velocity=(velocity[0] / 2, velocity[1] / 2),
            spin=spin,
        )
        .add("weight", "bob", at="end", mass=now["mass"], radius=length / 12, velocity=velocity, trace=True)
    )
    if now["damping"]:
        return machine.add("torsion_spring", "damping", at="anchor", stiffness=0, damping=now["damping"])
    return machine


def _drive(now: Values) -> dict[str, Any]:
    """The ground shakes as the anchor does once it has settled: y'' + c y' = A sin ωt."""
    rate = now["drive_frequency"]
    if not (now["drive_amplitude"] and rate):
        return {}
    amplitude = now["drive_amplitude"] / (rate * math.hypot(rate, now["anchor_damping"]))
    return {
        "shaking": {"amplitude": (0, amplitude), "frequency": rate / math.tau},
        "about": "Here the drive is a steady shaking of the ground, which World can change.",
    }
