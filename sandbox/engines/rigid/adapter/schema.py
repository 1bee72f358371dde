"""Describing a machine in the plain data of a `Schema`."""

import functools
from collections import Counter
from collections.abc import Iterator

import numpy as np

from sandbox.core.schema import Abilities, Quantity, Schema
from sandbox.core.shapes import BodyShape, Shapes
from sandbox.core.state import common_fields
from sandbox.engines.rigid.adapter.design import Design
from sandbox.engines.rigid.adapter.settings import Settings
from sandbox.engines.rigid.readings import Readings
from sandbox.engines.rigid.state import SCRATCH_VERSION
from sandbox.errors import InputError, in_words
from sandbox.machines import mechanism
from sandbox.machines.parts import NamedPoint
from sandbox.machines.settings import UNITS, Result

# The coordinates and rates of a part, with their units and their words.
MOTION = {
    "x": ("m", "x"),
    "y": ("m", "y"),
    "angle": ("rad", "angle"),
    "x_dot": ("m/s", "velocity x"),
    "y_dot": ("m/s", "velocity y"),
    "angle_dot": ("rad/s", "spin"),
}
TURNING = (mechanism.Motor, mechanism.Servo, mechanism.TorsionSpring, mechanism.Gear, mechanism.Ratchet)

_MOST_SENTENCES = 3  # in a warning
_STUCK = "A part starts stuck in another, and passes through it."

# The cloud's members share a thread, and have about three quarters of each tick's 4.2 ms. These are what a
# member's tick costs in µs, as measured: Python's share, and that of each body.
_CLOUD_BUDGET, _MEMBER_COST, _BODY_COST = 3000, 20, 8


def schema_of(design: Design, settings: Settings) -> Schema:
    """A state holds the common fields, the adapter's own, and then the whole of the simulator's state."""
    machine, simulator, bodies = design.machine, design.simulator, list(design.body_numbers)
    results = machine.all(Result)
    motion = _motion(design)
    quantities = {each.name: each for each in (*_traces(design), *motion, *_loads(design))}
    _refuse_clashes([*settings.parameters, *quantities])
    own = (
        *common_fields([*settings.parameters, *settings.starts]),
        "@began",  # the time at which the simulator's clock last started
        "@pressed",  # whether Space has gone down since the last tick
        *(f"result:{each.name}" for each in results),
    )
    return Schema(
        fields=(*own, *simulator.slots, *scratch_names(simulator)),
        rounded=drawn_rows(simulator, len(own)),
        scratch=tuple(range(len(own) + simulator.visible_size, len(own) + simulator.size)),
        coordinates=tuple(f"{body}_{axis}" for body in bodies for axis in ("x", "y", "angle")),
        parameters=settings.parameters,
        starts=settings.starts,
        quantities=quantities,
        reported=tuple(each.name for each in motion),
        results={
            each.name: Quantity(each.name, UNITS[each.measure], each.label or in_words(each.name))
            for each in results
        },
        warnings=_warnings(design, settings),
        events=("impact", "release", "break"),
        keys=_keys(design.mechanism),
        grips=tuple(bodies),
        shapes=Shapes(
            tuple(BodyShape(each.body.name, len(each.outline) == 1, True) for each in design.resolved.solids)
        ),
        abilities=Abilities(
            no_cloud="" if bodies else "nothing in it moves",
            cloud_members=max(3, _CLOUD_BUDGET // (_MEMBER_COST + _BODY_COST * len(bodies))),
            may_lag=True,
            no_solver_choice="Machines have one solver, which chooses its own steps.",
        ),
        duration=machine.duration,
    )


def parts_of(design: Design) -> list[str]:
    """The names of the parts, with the one that the camera follows first."""
    names = dict.fromkeys(solid.part.name for solid in design.resolved.solids)
    return sorted(names, key=lambda name: name != design.machine.follow)


def traced_points(design: Design) -> list[str]:
    points = design.machine.all(NamedPoint)
    return [each.name for each in points if each.trace and each.name not in design.body_numbers]


def load_names(design: Design) -> dict[str, list[int]]:
    """For each item that carries a load, the name of that quantity and the joints whose greatest it is."""
    loads: dict[str, list[int]] = {}
    for number, (source, joint) in enumerate(
        zip(design.resolved.sources, design.mechanism.joints, strict=True)
    ):
        word = (
            "torque"
            if isinstance(joint, TURNING)
            else "tension"
            if isinstance(joint, mechanism.Link)
            else "load"
        )
        loads.setdefault(f"{source}_{word}", []).append(number)
    return loads


def drawn_rows(simulator: Readings, first: int) -> tuple[int, ...]:
    """The rows that are drawn and plotted, in a state that has the simulator's from `first` on."""
    # The simulator's readers, given its rows' numbers in place of a state, say which rows they read.
    rows = first + np.arange(simulator.size, dtype=float)
    drawn = (simulator.poses, simulator.velocities, simulator.loads, simulator.peak_loads)
    return tuple(np.concatenate([part(rows).ravel() for part in drawn]).astype(int).tolist())


def scratch_names(simulator: Readings) -> tuple[str, ...]:
    return _scratch_names(simulator.size - simulator.visible_size)


@functools.lru_cache(maxsize=4)
def _scratch_names(count: int) -> tuple[str, ...]:
    """A later solver whose memory differs has other names, and so ignores what an old replay has there."""
    return tuple(f"@solver{SCRATCH_VERSION}:{number}/{count}" for number in range(count))


def _motion(design: Design) -> list[Quantity]:
    return [
        Quantity(f"{part}_{name}", unit, f"{part} {words}")
        for part in parts_of(design)
        for name, (unit, words) in MOTION.items()
    ]


def _traces(design: Design) -> list[Quantity]:
    return [
        Quantity(f"{name}_{axis}", "m", f"{name} {axis}") for name in traced_points(design) for axis in "xy"
    ]


def _loads(design: Design) -> Iterator[Quantity]:
    for name in load_names(design):
        source, _, word = name.rpartition("_")
        yield Quantity(name, "N·m" if word == "torque" else "N", f"{source} {word}")


def _warnings(design: Design, settings: Settings) -> dict[str, str]:
    may_break = design.breakable or any(name.endswith("strength") for name in settings.parameters)
    warnings = {"broken": "Something has broken."} if may_break else {}
    warnings["drifting"] = "The energy is out by {drift:.3g} J, so do not trust this motion."
    idle = [f"{name} does nothing: {reason}." for name, reason in design.resolved.idle.items()]
    stuck = [f"{a} starts stuck in {b}, and passes through it." for a, b in design.simulator.inseparable]
    stuck = stuck or [_STUCK]  # other values of its settings may put one part in another
    for kind, sentences in (("idle", idle), ("stuck", stuck)):
        if sentences:
            warnings[kind] = " ".join(sentences[:_MOST_SENTENCES]).replace("{", "{{").replace("}", "}}")
    return warnings


def _keys(machine: mechanism.Mechanism) -> dict[str, str]:
    latched = {
        trigger.control
        for joint in machine.joints
        for trigger in joint.release
        if isinstance(trigger, mechanism.OnControl)
    }
    controls = sorted(machine.controls, key=lambda control: control in latched, reverse=True)
    return {
        "action" if each == "enter" else "push": "Release" if each in latched else "Drive"
        for each in controls
    }


def _refuse_clashes(names: list[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise InputError(f"{name} is a parameter, and also how a motion or a load is reported: rename it")
