"""The forces that are known before a solve: gravity, the shaking of the ground, the air and springs."""

from math import pi

from sandbox.engines.rigid.island import Body, Island, Row
from sandbox.engines.rigid.model import Law, Shaking
from sandbox.engines.rigid.vectors import ORIGIN, Triple, Vec
from sandbox.kernel.scalar import clamp, sine_and_cosine


def ground_motion(shaking: Shaking, time: float) -> tuple[Vec, Vec]:
    """The ground's offset and its acceleration: a sine, times a ramp up and a ramp down."""
    if not shaking.start < time < shaking.stop:
        return ORIGIN, ORIGIN
    cycles = (time - shaking.start) * shaking.frequency
    up, up_slope, up_bend = _ramp(cycles)
    down, down_slope, down_bend = _ramp((shaking.stop - time) * shaking.frequency)
    size, slope = up * down, up_slope * down - up * down_slope
    bend = up_bend * down - 2.0 * up_slope * down_slope + up * down_bend
    sine, cosine = sine_and_cosine(2.0 * pi * cycles)
    second = (bend - 4.0 * pi * pi * size) * sine + 4.0 * pi * slope * cosine
    return shaking.amplitude * (size * sine), shaking.amplitude * (
        second * shaking.frequency * shaking.frequency
    )


def _ramp(x: float) -> tuple[float, float, float]:
    """The quintic from 0 to 1 with no slope or curvature at its ends, and its first two derivatives."""
    x = min(x, 1.0)
    rest = 1.0 - x
    return x * x * x * (10.0 + x * (6.0 * x - 15.0)), 30.0 * x * x * rest * rest, 60.0 * x * rest * (rest - x)


def drag_on(island: Island, body: Body, lag: float) -> Vec:
    """Quadratic drag. With a `lag`, it is what is left after slowing the body for so long: stable."""
    drag = island.model.bodies[body.number].drag
    if drag == ORIGIN:
        return ORIGIN
    flow = (island.model.wind - body.velocity.linear).unturned(body.rotation)
    damping, give = drag * flow.length, lag * body.inverse_mass.x
    force = Vec(flow.x * damping.x / (1.0 + give * damping.x), flow.y * damping.y / (1.0 + give * damping.y))
    return force.turned(body.rotation)


def accelerate_freely(island: Island, time: float, lag: float = 0.0) -> None:
    """Set each body's `free` acceleration, leaving out springs.

    The frame is the ground's, so its shaking is a force on every body.
    """
    field = island.model.gravity - ground_motion(island.model.shaking, time)[1]
    for body in island.bodies:
        acceleration = field + drag_on(island, body, lag) * body.inverse_mass.x
        body.free = Triple(acceleration.x, acceleration.y, 0.0)


def free_powers(island: Island, time: float, lag: float = 0.0) -> tuple[float, float]:
    """The rates of work and of heat of those forces. With a `lag`, the `solution` is a step's mean velocity.

    Drag makes heat at the speed of the air against the body, and the rest of its power is the wind's work.
    """
    model, work, heat = island.model, 0.0, 0.0
    shaking = ground_motion(model.shaking, time)[1]
    for body in island.bodies:
        drag, velocity = drag_on(island, body, lag), (body.solution if lag > 0.0 else body.velocity).linear
        work += drag.dot(model.wind) - body.mass.x * shaking.dot(velocity)
        heat += drag.dot(model.wind - velocity)
    return work, heat


def elastic_force(row: Row, gap: float) -> float:
    return clamp(-row.form.stiffness * gap, row.lower, row.upper)


def is_slack(row: Row) -> bool:
    """Whether it is an elastic cord that is shorter than its length."""
    return row.upper == 0.0 and row.gap < 0.0


def spring_force(row: Row) -> float:
    if is_slack(row):
        return 0.0
    return clamp(-row.form.stiffness * row.gap - row.form.damping * row.rate, row.lower, row.upper)


def spring_energy(row: Row) -> float:
    return -0.5 * elastic_force(row, row.gap) * row.gap if row.law is Law.SPRING and row.is_live else 0.0


def kinetic_energy(island: Island) -> float:
    twice = 0.0
    for body in island.bodies:
        twice += body.velocity.dot(body.velocity.times(body.mass))
    return 0.5 * twice


def potential_energy(island: Island) -> float:
    """That of the springs, and that of gravity as measured from the start of the step."""
    energy = 0.0
    for body in island.bodies:
        energy -= body.mass.x * island.model.gravity.dot((body.pose - body.start_pose).linear)
    for row in island.joint_rows:
        energy += spring_energy(row)
    return energy
