"""The results of a machine, kept up to date as it runs. One that does not exist yet is NaN."""

import math
from collections.abc import Sequence

import numpy as np

from sandbox.core.parameters import TICK
from sandbox.core.values import Floats
from sandbox.engines.rigid.adapter.design import Design
from sandbox.engines.rigid.simulator import Event
from sandbox.machines.geometry import to_world
from sandbox.machines.mechanism import GROUND
from sandbox.machines.settings import Result


def updated(design: Design, result: Result, value: float, states: Floats, events: Sequence[Event]) -> float:
    """A result after a stretch of ticks: a row of `states` for each, from the one before, and its events."""
    subject = result.of or ""
    match result.measure:
        case "range":
            return _range(design, subject, states[-1], events) if math.isnan(value) else value
        case "release_speed" | "release_time":
            for event in events:
                if event.kind == "release" and event.joint == subject:
                    return event.time if result.measure == "release_time" else math.hypot(*event.velocity)
            return value
        case "peak_load":
            forces = design.simulator.peak_loads(states[-1])[design.joints_of(result.of), 0]
            return float(forces.max(initial=0.0))
        case "distance":
            return float(design.marker(subject, states[-1:])[0][0, 0]) - _first_x(design, subject)
        case "top_speed":
            return float(np.fmax(value, np.hypot(*design.marker(subject, states)[1].T).max()))
        case "height":
            positions, velocities = design.marker(subject, states)
            return float(np.fmax(value, _summit(positions[:, 1], velocities[:, 1])))


def _range(design: Design, part: str, state: Floats, events: Sequence[Event]) -> float:
    """The x at which a part first hits the ground, once every latch on it has let go."""
    bodies = (part, f"{part}:1", f"{part}:2")
    for event in events:
        hits = {event.a, event.b}
        if event.kind == "impact" and not event.joint and GROUND in hits and hits.intersection(bodies):
            times = zip(design.mechanism.joints, design.simulator.parted_at(state), strict=True)
            if all(
                time <= event.time
                for joint, time in times
                if joint.release and {joint.a, joint.b} & {*bodies}
            ):
                return event.point[0]
    return math.nan


def _first_x(design: Design, marker: str) -> float:
    name, local = design.resolved.mounts[marker]
    if name == GROUND:
        return local[0]
    body = design.mechanism.bodies[design.body_numbers[name]]
    return to_world(local, body.position, body.angle)[0]


def _summit(heights: Floats, rates: Floats) -> float:
    """The greatest height. Where the rate turns down within a tick, it is taken to do so evenly."""
    before, after = rates[:-1], rates[1:]
    turns = (before > 0) & (after < 0)
    rises = before[turns] ** 2 * TICK / (2 * (before[turns] - after[turns]))
    return float(max(heights.max(), (heights[:-1][turns] + rises).max(initial=-math.inf)))
