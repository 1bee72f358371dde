"""Mechanisms for the tests and the benchmarks of the rigid engine. A point is a complex number."""

import cmath
import functools
import json
import math
import random
from dataclasses import replace
from pathlib import Path
from typing import Any

from sandbox.machines.mechanism import (
    GROUND,
    Actuator,
    Body,
    Gear,
    Joint,
    Mechanism,
    Motor,
    Pin,
    Point,
    Quake,
    Ratchet,
    Rod,
    Rope,
    Servo,
    Shape,
    Slider,
    Slot,
    Spring,
    TorsionSpring,
    Weld,
)


def xy(point: complex) -> Point:
    return point.real, point.imag


def outline(width: float, height: float, skin: float = 0.0) -> tuple[Point, ...]:
    x, y = width / 2 - skin, height / 2 - skin
    return (-x, -y), (x, -y), (x, y), (-x, y)


def bar(
    name: str, start: complex, end: complex, mass: float = 1.0, radius: float = 0.0, **surface: Any
) -> Body:
    """With no radius it collides with nothing."""
    length = abs(end - start)
    shapes = (Shape(((-length / 2, 0), (length / 2, 0)), radius, **surface),) if radius else ()
    return Body(
        name, mass, mass * length**2 / 12, xy((start + end) / 2), cmath.phase(end - start), shapes=shapes
    )


def disc(name: str, centre: complex, radius: float, mass: float = 1.0, **surface: Any) -> Body:
    return Body(name, mass, mass * radius**2 / 2, xy(centre), shapes=(Shape(((0, 0),), radius, **surface),))


def block(
    name: str,
    centre: complex,
    width: float,
    height: float,
    mass: float = 1.0,
    skin: float = 0.0,
    **surface: Any,
) -> Body:
    shape = Shape(outline(width, height, skin), skin, **surface)
    return Body(name, mass, mass * (width**2 + height**2) / 12, xy(centre), shapes=(shape,))


def particle(name: str, place: complex, mass: float = 1.0) -> Body:
    return Body(name, mass, mass * 1e-3, xy(place))


def moving(body: Body, velocity: complex, spin: float = 0.0) -> Body:
    return replace(body, velocity=xy(velocity), spin=spin)


def slab(centre: complex, width: float, height: float, angle: float = 0.0, friction: float = 0.6) -> Shape:
    corners = (centre + complex(*corner) * cmath.exp(1j * angle) for corner in outline(width, height))
    return Shape(tuple(map(xy, corners)), 0.0, friction, restitution=1.0)


def floor(friction: float = 0.6) -> Shape:
    return slab(-1j, 400, 2, friction=friction)


def pin(a: str, b: str, anchor: complex, kind: type[Pin | Weld | Slot] = Pin, **more: Any) -> Joint:
    return kind(a=a, b=b, anchor=xy(anchor), **{"name": f"{a}-{b}", **more})


def link(kind: Any, a: str, b: str, on_a: complex, on_b: complex, **more: Any) -> Joint:
    joint: Joint = kind(a=a, b=b, anchor_a=xy(on_a), anchor_b=xy(on_b), **{"name": f"{a}-{b}", **more})
    return joint


def turning(kind: type[Joint], a: str, b: str, **more: Any) -> Joint:
    """A joint that acts on the angle alone."""
    return kind(name=f"{a}~{b}", a=a, b=b, **more)


@functools.cache
def references() -> dict[str, dict[str, Any]]:
    """The machines of tests/reference/machines.json, which have the fields of a machine file."""
    text = (Path(__file__).parents[1] / "tests" / "reference" / "machines.json").read_text(encoding="utf-8")
    return {machine["name"]: machine for machine in json.loads(text)["machines"]}


def from_reference(machine: dict[str, Any]) -> Mechanism:
    kinds = {
        "pin": Pin,
        "weld": Weld,
        "slot": Slot,
        "slider": Slider,
        "rod": Rod,
        "spring": Spring,
        "gear": Gear,
    }
    kinds |= {"rope": Rope, "wound_rope": Rope}
    bodies = [
        Body(
            **{
                name: each[name]
                for name in ("name", "mass", "inertia", "position", "angle", "velocity", "spin")
            },
            shapes=(Shape(**each["shape"]),) if "shape" in each else (),
        )
        for each in machine["bodies"]
    ]
    joints = []
    for number, each in enumerate(machine["joints"]):
        fields = {"drum_a" if name == "centre" else name: value for name, value in each.items()}
        joints.append(kinds[fields.pop("type")](name=f"joint{number}", **fields))
    terrain = tuple(Shape(**each) for each in machine["terrain"])
    return Mechanism(tuple(bodies), tuple(joints), terrain, machine["gravity"])


def meeting(first: complex, reach: float, second: complex, other_reach: float, side: int) -> complex:
    """Where two circles cross, to the left (1) or the right (−1) of the way from the first to the second."""
    apart = abs(second - first)
    along = (reach**2 - other_reach**2 + apart**2) / (2 * apart)
    return first + (second - first) / apart * complex(along, side * math.sqrt(reach**2 - along**2))


def jansen_leg(
    tag: str, frame: str, crank_pin: complex, side: int, foot: float = 0.0
) -> tuple[list[Body], list[Joint]]:
    """Ten bars, in Theo Jansen's proportions, driven by a body called crank whose axle is at the origin."""
    at = {"C": crank_pin, "P": complex(-0.38 * side, -0.078)}
    for name, first, reach, second, other_reach, way in (
        ("U", "P", 0.415, "C", 0.5, 1),
        ("D", "P", 0.393, "C", 0.619, -1),
        ("W", "P", 0.401, "U", 0.558, 1),
        ("K", "W", 0.394, "D", 0.367, -1),
        ("F", "K", 0.657, "D", 0.49, -1),
    ):
        at[name] = meeting(at[first], reach, at[second], other_reach, way * side)
    holders, bodies, joints = {"P": frame, "C": "crank"}, [], []
    for ends in ("CU", "CD", "PU", "PD", "PW", "UW", "WK", "DK", "KF", "DF"):
        start, end = at[ends[0]], at[ends[1]]
        body = bar(tag + ends, start, end, abs(end - start), foot if ends == "DF" else 0.0)
        bodies.append(replace(body, groups=(1,)))
        joints += [pin(holders[point], body.name, at[point]) for point in ends if point in holders]
        holders = dict.fromkeys(ends, body.name) | holders
    return bodies, joints


def hung_leg() -> Mechanism:
    bodies, joints = jansen_leg("", GROUND, cmath.rect(0.15, 1), 1)
    return Mechanism((bar("crank", 0, cmath.rect(0.15, 1), 0.5), *bodies), (pin(GROUND, "crank", 0), *joints))


def strandbeest(walks: bool) -> Mechanism:
    """62 bodies on six legs: walking under a motor, or else swinging from a pin."""
    bodies, joints = [Body("crank", 1, 0.02, (0, 0)), Body("frame", 4, 1, (0, 0))], [pin("frame", "crank", 0)]
    for number in range(6):
        crank_pin = cmath.rect(0.15, 1 + 2 * math.pi * (number // 2) / 3)
        leg = jansen_leg(f"leg{number}", "frame", crank_pin, (-1) ** number, 0.02 if walks else 0.0)
        bodies += leg[0]
        joints += leg[1]
    if not walks:
        return Mechanism(tuple(bodies), (*joints, pin(GROUND, "frame", 0.3 + 0.5j)))
    motor = turning(Motor, "frame", "crank", speed=3, torque=100)
    return Mechanism(tuple(bodies), (*joints, motor), (slab(-1.95j, 400, 2),))


def four_bar(origin: complex = 0, tag: str = "") -> Mechanism:
    """A crank and rocker, let go from rest."""
    a, b, d = origin, origin + cmath.rect(0.4, 1), origin + 1
    c = meeting(b, 1.2, d, 0.9, 1)
    crank, coupler, rocker = (name + tag for name in ("crank", "coupler", "rocker"))
    ends = ((GROUND, crank, a), (crank, coupler, b), (coupler, rocker, c), (GROUND, rocker, d))
    bars = (bar(crank, a, b), bar(coupler, b, c, 2), bar(rocker, d, c, 1.5))
    return Mechanism(bars, tuple(pin(*each) for each in ends))


def together(*parts: Mechanism) -> Mechanism:
    return Mechanism(
        tuple(body for part in parts for body in part.bodies),
        tuple(joint for part in parts for joint in part.joints),
        tuple(shape for part in parts for shape in part.terrain),
    )


def dominoes(count: int = 20) -> Mechanism:
    first, *rest = (
        block(f"domino{n}", complex(0.25 * n, 0.2), 0.06, 0.4, 0.5, friction=0.3) for n in range(count)
    )
    return Mechanism((moving(first, 0.6 + 0.09j, -3), *rest), terrain=(floor(1.0),))


def pyramid(rows: int = 10, skin: float = 0.0, shot_from: float | None = None) -> Mechanism:
    """55 blocks by default, and perhaps a 40 kg ball on its way from so far to the left."""
    bodies = [
        block(
            f"block{row}_{n}", complex((n - (rows - row) / 2) * 0.41, 0.15 + 0.3 * row), 0.4, 0.3, skin=skin
        )
        for row in range(rows)
        for n in range(rows - row)
    ]
    if shot_from is not None:
        bodies.append(moving(disc("ball", complex(-shot_from, 1.2), 0.3, 40), 15))
    return Mechanism(tuple(bodies), terrain=(floor(),))


def pile(count: int = 60, bins: int = 1) -> Mechanism:
    """Discs, blocks and bars that fall into a bin, or so many into each of a row of bins."""
    chance, bodies = random.Random(0), []
    for number in range(count * bins):
        row, column = divmod(number % count, 6)
        place = complex(
            4.6 * (number // count) + (column - 2.5) * 0.55 + chance.uniform(-0.02, 0.02), 0.4 + 0.55 * row
        )
        name, half = f"body{number}", cmath.rect(0.18, chance.uniform(0, 3))
        choices = (
            disc(name, place, chance.uniform(0.12, 0.24)),
            replace(block(name, place, 0.4, 0.25, skin=0.005), angle=cmath.phase(half)),
            bar(name, place - half, place + half, radius=0.06),
        )
        bodies.append(chance.choice(choices))
    walls = (slab(complex(4.6 * number - 2.3, 4), 1, 8) for number in range(bins + 1))
    return Mechanism(tuple(bodies), terrain=(floor(), *walls))


def random_contraption(seed: int, mass_ratio: float = 1e4) -> Mechanism:
    """Up to four unpowered assemblies, thrown at bumpy ground.

    Half are drawn on a grid, where much is parallel, in line and redundant. A third start overlapped.
    """
    chance = random.Random(seed)
    bodies: list[Body] = []
    joints: list[Joint] = []
    spacing, lowest = (0.9, 0.0) if seed % 3 == 0 else (2.3, 0.6)
    for group in range(chance.randint(1, 4)):
        origin = complex(chance.uniform(-0.3, 0.3), lowest + spacing * group)
        assembly = _random_assembly(chance, group, origin, mass_ratio)
        bodies += assembly[0]
        joints += assembly[1]
    bump = slab(chance.uniform(-1, 1) - 0.1j, 1.5, 0.3, chance.uniform(-0.2, 0.2))
    return Mechanism(tuple(bodies), tuple(joints), (floor(), bump))


def powered_contraption(seed: int) -> Mechanism:
    """A random contraption with every other kind of joint added, and strengths, wind and a quake."""
    chance, plain = random.Random(seed), random_contraption(seed, mass_ratio=100)
    joints: list[Joint] = []
    for joint in plain.joints:
        if isinstance(joint, Pin):
            a, b, anchor, effort = joint.a, joint.b, complex(*joint.anchor), 10 ** chance.uniform(0, 3)
            axis, speed = xy(cmath.rect(1, chance.uniform(0, 3))), chance.uniform(-6, 6)
            ends = (a, b, anchor + 0.2, anchor - 0.2j)
            choices = (
                [pin(a, b, anchor, stops=(-0.5, 0.3), friction_radius=0.01, restitution=0.5)],
                [pin(a, b, anchor, Slider, axis=axis, stops=(-0.3, 0.3), friction_coefficient=0.2)],
                [joint, turning(Motor, a, b, speed=speed, torque=effort)],
                [joint, turning(Servo, a, b, angle=1, torque=effort)],
                [joint, turning(TorsionSpring, a, b, stiffness=effort, damping=effort / 100)],
                [joint, turning(Ratchet, a, b)],
                [joint, link(Actuator, *ends, speed=speed / 20, force=10 * effort, stops=(0.1, 0.35))],
                [link(Spring, *ends, stiffness=100 * effort, damping=1)],
                [replace(joint, strength=10 * effort)],
            )
            joints += chance.choice((*choices, *[[joint]] * 6))
        else:
            joints.append(joint)
    return replace(
        plain,
        bodies=tuple(replace(body, drag_area=(0.02, 0.1)) for body in plain.bodies),
        joints=tuple(replace(joint, name=f"joint{number}") for number, joint in enumerate(joints)),
        wind=(chance.uniform(-10, 10), 0),
        quake=Quake((0.05, 0.01), 3, start=1) if seed % 4 == 0 else None,
    )


def _random_assembly(
    chance: random.Random, group: int, origin: complex, mass_ratio: float
) -> tuple[list[Body], list[Joint]]:
    grid = [complex(x, y) / 2 for x in range(-2, 3) for y in range(4)]
    scattered = [complex(chance.uniform(-1, 1), chance.uniform(0, 1.5)) for _ in grid]
    points = [origin + each for each in chance.sample(chance.choice((grid, scattered)), chance.randint(3, 7))]
    holders = {chance.choice(points): GROUND} if chance.random() < 0.25 else {}
    velocity = 0 if holders else complex(chance.uniform(-2, 2), chance.uniform(-2, 0))
    bodies, joints = [], []
    for number in range(chance.randint(2, 12)):
        (start, end), kind = chance.sample(points, 2), chance.random()
        name, mass = f"part{group}_{number}", 0.1 * mass_ratio ** chance.random()
        surface: dict[str, Any] = {
            "friction": chance.choice((0, 0.3, 0.6, 1)),
            "restitution": chance.choice((0, 0, 0.3, 0.8)),
        }
        ends = [start]
        if kind < 0.65 and abs(end - start) > 0.15:
            body, ends = bar(name, start, end, mass, 0.04, **surface), [start, end]
        elif kind < 0.8:
            body = disc(name, start, chance.uniform(0.1, 0.3), mass, **surface)
        elif kind < 0.88 or start not in holders or holders.get(end, holders[start]) == holders[start]:
            body = block(name, start + 0.05, 0.4, 0.25, mass, chance.choice((0, 0.005)), **surface)
            body = replace(body, angle=chance.uniform(0, 3))
        else:
            joints.append(link(chance.choice((Rope, Rod)), holders[start], holders[end], start, end))
            continue
        bodies.append(replace(moving(body, velocity), groups=(group,)))
        for point in ends:
            if holders.setdefault(point, name) != name:
                joints.append(pin(holders[point], name, point, Weld if chance.random() < 0.1 else Pin))
    return bodies, joints
