"""The dangling stick as a machine, for the workshop."""

import math

from sandbox import Machine, Values


def as_machine(now: Values) -> Machine:
    length, spin, (x, y) = now["stick_length"], now["phi_dot"], now.point("upper")
    across, down = length * math.sin(now["phi"]), length * math.cos(now["phi"])
    upper = now["x_dot"], now["y_dot"]
    lower = upper[0] + spin * down, upper[1] + spin * across
    about = "Here the spring does not harden as its coils close up"
    about += ", and the masses have no damping." if now["damping"] else "."
    return (
        Machine(title="Dangling stick", about=about, gravity=(0, -now["gravity"]))
        .add("point", "hook", at=(0, 0), ground=True)
        .add("point", "top", at=(x, y))
        .add("point", "foot", at=(x + across, y - down))
        .add("weight", "upper", at="top", mass=now["mass1"], radius=length / 10, velocity=upper)
        .add("weight", "lower", at="foot", mass=now["mass2"], radius=length / 10, velocity=lower, trace=True)
        .add("rod", "stick", anchor_a="top", anchor_b="foot")
        .add(
            "spring",
            "spring",
            anchor_a="hook",
            anchor_b="top",
            stiffness=now["stiffness"],
            length=now["rest_length"],
        )
    )
