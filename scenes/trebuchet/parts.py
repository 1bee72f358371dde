"""The trebuchet as a machine, for the workshop. It is lifted so that the shot rests on a floor at zero."""

import math

from sandbox import Frame, Machine, Values

from .design import scene

ABOUT = """The same arm, weight and sling, as parts. Here the air slows only the shot, from the start and with
one coefficient, the cords have no mass, and nothing breaks, so the range can differ."""
PASSING = {"collides": "nothing", "drag": 0}  # only the shot meets the ground and the air
Point = tuple[float, float]


def as_machine(start: Frame) -> Machine:
    now = start.exact
    radius, arm = now["projectile_diameter"] / 2, now["long_arm_length"]
    lift = now["pivot_height"] + radius
    tip, hinge, weight, shot = ((x, y + lift) for x, y in map(now.point, ("tip", "hinge", "weight", "shot")))
    drag = 0 if _choice(now, "drag_model") == "none" else now["drag_coefficient"]
    slung = now["projectile_mass"] + now["pouch_mass"]  # its drag grows to match, so it flies as a bare shot
    is_rigid = bool(now["fixed_weight"] or not now["weight_length"])
    machine = (
        Machine(
            title="Trebuchet",
            about=" ".join(ABOUT.split()),
            gravity=(0, -now["gravity"]),
            floor=0,
            wind=(now["wind_speed"], 0),
            air_density=now["air_density"],
            duration=20,
            setting="dusk",
        )
        .add("point", "axle", at=(0, lift), ground=not now["wheels"])
        .add("point", "tip", at=tip)
        .add("point", "hinge", at=hinge, weld=is_rigid)
        .add("point", "pouch", at=shot)
    )
    if now["wheels"]:
        size = (arm / 6, arm / 12)
        machine = machine.add("block", "frame", at="axle", size=size, mass=now["frame_mass"], **PASSING)
        machine = machine.add("slider", "track", b="frame", anchor="axle", axis=(1, 0))
    machine = _with_arm(machine, now, hinge, tip)
    if now["axle_friction"]:
        machine = machine.add(
            "pin",
            "bearing",
            a="frame" if now["wheels"] else "ground",
            b="arm",
            anchor="axle",
            friction_radius=now["axle_friction"] * now["axle_radius"],
        )
    if now["weight_length"]:
        machine = machine.add("point", "hanger_end", at=weight)
    machine = (
        machine.add(
            "block",
            "weight",
            at="hanger_end" if now["weight_length"] else "hinge",
            holds=["hinge"] * bool(now["weight_length"]),
            size=(now["weight_size"], now["weight_size"]),
            material="stone",
            mass=now["weight_mass"],
            inertia=max(now["weight_inertia"], 1e-9 * now["weight_mass"]),
            **PASSING,
        )
        .add(
            "weight",
            "shot",
            at="pouch",
            mass=slung,
            radius=radius,
            material="stone",
            friction=0,
            drag=drag * slung / now["projectile_mass"],
            trace=True,
        )
        .add("rope", "sling", anchor_a="tip", anchor_b="pouch", release=_release(start))
        .add("result", "range", measure="range", of="shot")
    )
    if is_rigid or not (now["hinge_friction"] or now["prop_angle"]):
        return machine
    return machine.add(
        "pin",
        "hinge_pin",
        a="arm",
        b="weight",
        anchor="hinge",
        friction_radius=now["hinge_friction"] * now["hinge_radius"],
        stops=(0 if now["prop_angle"] else -math.inf, math.inf),
    )


def _with_arm(machine: Machine, now: Values, butt: Point, tip: Point) -> Machine:
    """A bar balances at its middle. An arm that does not has a share of its mass as ballast, further on.

    By the parallel axis theorem, the two masses then account for m d² (1 − share) / share of its inertia,
    where d is from the middle to the balance point. The share leaves at least half to the bar itself.
    """
    mass = scene.results_in(now).get("timber_mass") or now["arm_mass"]
    inertia, length = now["arm_inertia"], math.dist(butt, tip)
    offset, holds = now["short_arm_length"] + now["arm_cg"] - length / 2, ["axle"]
    if abs(offset) > 1e-9 * length:
        share = max(0.5, 2 * mass * offset**2 / (inertia + 2 * mass * offset**2))
        along = 0.5 + offset / share / length
        at = butt[0] + along * (tip[0] - butt[0]), butt[1] + along * (tip[1] - butt[1])
        machine = machine.add("point", "balance", at=at)
        machine = machine.add("weight", "ballast", at="balance", mass=share * mass, **PASSING)
        inertia -= mass * offset**2 * (1 - share) / share
        mass, holds = (1 - share) * mass, ["axle", "balance"]
    return machine.add(
        "bar",
        "arm",
        ends=("hinge", "tip"),
        holds=holds,
        width=length / 40,
        mass=mass,
        inertia=inertia,
        **PASSING,
    )


def _release(start: Frame) -> dict[str, object]:
    """A pin becomes a latch that lets go at the heading which that pin gives."""
    now, heading = start.exact, None
    if _choice(now, "release_mode") == "key":
        return {"key": "enter"}
    if _choice(now, "release_mode") == "pin":
        throw = start.forecast(now, 2)
        heading = scene.results_in(throw.at(len(throw["t"]) - 1))["launch_angle"]
    return {"heading": now["release_angle"] if heading is None else heading, "turning": "clockwise"}


def _choice(now: Values, name: str) -> str:
    return scene.parameters[name].choices[int(now[name])]
