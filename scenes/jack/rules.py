"""The numbers and measures that the judges of the challenges share with their looks."""

import math

from sandbox import Values

TUNE = (1, 2, 3, 4, 3, 2, 1)  # the walls to ring
RINGING = 0.15  # m/s: a gentler touch does not ring a wall
PENALTY = 2  # s for a hard knock on a wrong wall

CALM = 0.12  # the liveliness under which the jack is at rest
_DROP = 1.32  # m that the jack starts above where it would lie

FLIGHT = 4.5  # s
GROUND = -1.6  # m: a box that sinks below it is not flying


def liveliness(now: Values) -> float:
    """The jack's energy above lying still on the box's floor, as a share of what it started with."""
    lying = now["box_y"] - now["box_side"] / 2 + now["tip_radius"] + now["prong_length"] / math.sqrt(2)
    weight, speed = now["jack_mass"] * now["gravity"], math.hypot(*now.point("jack.velocity"))
    kinetic = (now["jack_mass"] * speed**2 + now["jack_inertia"] * now["jack_angle_dot"] ** 2) / 2
    return (kinetic / weight + now["jack_y"] - lying) / _DROP


def is_grounded(now: Values) -> bool:
    return now["box_y"] - now["box_side"] / 2 < GROUND


def clearance(now: Values) -> float:
    """The smallest gap between a tip and a wall of a level box."""
    reach = now["prong_length"] * max(abs(math.cos(now["jack_angle"])), abs(math.sin(now["jack_angle"])))
    offset = max(abs(now["jack_x"] - now["box_x"]), abs(now["jack_y"] - now["box_y"]))
    return now["box_side"] / 2 - offset - reach - now["tip_radius"]
