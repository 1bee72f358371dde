"""The tools that act at a joint: pins, welds, anchors, rails, motors and their like, and tracers."""

import cmath
import math
from dataclasses import replace
from typing import Any, Literal, TypeAlias

from sandbox.app.screens.workshop.bench import Bench, Dimension, Drag, Pointer, Proposal
from sandbox.app.screens.workshop.snapping import ANGLE_STEP, fastened
from sandbox.app.screens.workshop.tools.links import moving_mass, two_figures
from sandbox.app.screens.workshop.tools.parts import polar
from sandbox.errors import InputError
from sandbox.machines import joints
from sandbox.machines.arranging import tidy
from sandbox.machines.edits import put, remove
from sandbox.machines.fastening import attached, point_named
from sandbox.machines.machine import Machine
from sandbox.machines.mechanism import Point
from sandbox.machines.parts import NamedPoint, Part, Wheel

Fastening: TypeAlias = Literal["pin", "weld", "ground"]

SWEEP_TIME = 0.5  # s: a motor's arc is how far it turns in this time
_MOTOR_SPEED = -6.0  # rad/s: clockwise, so that a car drives to the right
_PULL = 0.3  # of the machine's weight: what a new motor gives at its wheel's rim, too little to spin it
_SPEED_STEP = 0.5  # rad/s


def fastening_of(point: NamedPoint) -> Fastening:
    return "ground" if point.ground else "weld" if point.weld else "pin"


def refastened(machine: Machine, point: NamedPoint, how: Fastening) -> Machine:
    return put(machine, replace(point, ground=how == "ground", weld=how == "weld"))


def cycle(bench: Bench, point: NamedPoint) -> Proposal:
    """Pin, weld, ground. A lone end has nothing to be welded to, and goes straight to the ground."""
    order: list[Fastening] = ["pin"]
    if len(bench.holders(point.name)) > 1:
        order.append("weld")
    if bench.rules.may_anchor(point.at):
        order.append("ground")
    present = fastening_of(point)
    following = order[(order.index(present) + 1) % len(order)] if present in order else order[-1]
    return Proposal(refastened(bench.machine, point, following), ())


def fasten(how: Fastening, bench: Bench, pointer: Pointer) -> Proposal:
    """Through every part at the pointer. A pin or a weld through only one fastens it to the ground."""
    snap = bench.snapper().snap(pointer.at)
    machine, name = fastened(bench.machine, snap)
    parts = [
        each
        for each in bench.footprints.under(snap.at, bench.reach / 4)
        if isinstance(machine.named[each], Part)
    ]
    if how != "ground" and not parts:
        raise InputError("click where two parts overlap, or on one to fasten it to the ground")
    point = point_named(machine, name)
    is_grounded = how == "ground" or len(parts) < 2
    changed = replace(point, ground=is_grounded, weld=how == "weld")
    if changed == point and snap.kind == "joint" and len(parts) <= len(bench.holders(name)):
        changed = replace(point, ground=False, weld=False)  # a second click takes it off
    return Proposal(attached(put(machine, changed), name, *parts), (), (snap,))


def draw_rail(word: str, bench: Bench, start: Point) -> Drag:
    """It reaches as far behind its joint as ahead. It is on the ground, unless it ends on another part."""
    snapper = bench.snapper()
    first = snapper.snap(start)
    if first.kind not in ("joint", "part"):
        raise InputError("start at a joint, and drag along the way that it should slide")
    holders = bench.holders(first.target) if first.kind == "joint" else [first.target]

    def drag(pointer: Pointer) -> Proposal:
        last = snapper.from_point(first.at, *pointer)
        length, angle = cmath.polar(complex(*last.at) - complex(*first.at))
        if length < 1e-9:
            raise InputError("drag along the way that it should slide")
        machine, name = fastened(bench.machine, first)
        machine = remove(machine, *(rail.name for rail in machine.all(joints.Slot) if rail.anchor == name))
        carrier = last.target if last.kind == "part" and holders != [last.target] else None
        stops = tidy(complex(-length, length))
        fields: dict[str, Any] = {
            "a": carrier,
            "anchor": name,
            "axis": tidy(cmath.rect(1, angle)),
            "stops": stops,
        }
        rail = joints.JOINTS[word](machine.fresh_name(word), **fields)
        free = replace(point_named(machine, name), ground=False)
        return Proposal(put(machine, free, rail), (), (first,), polar(first.at, last.at))

    return drag


def mount(word: str, bench: Bench, pointer: Pointer) -> Proposal:
    """Put a motor, servo, torsion spring or ratchet on a joint, or select the one that is there."""
    machine, point = _axle(bench, pointer.at)
    kind = joints.JOINTS[word]
    for there in machine.all(joints.Turning):
        if type(there) is kind and there.at == point.name:
            return Proposal(bench.machine, (there.name,))
    holders = bench.holders(point.name) if point.name in bench.machine.named else []
    if len(holders) < 2:  # it needs something to push against
        point = replace(point, ground=True)
    fields = {"at": point.name, **_to_suit(word, bench, holders)}
    fitting = kind(machine.fresh_name(word), **fields)
    return Proposal(put(machine, replace(point, weld=False), fitting), (fitting.name,))


def draw_arc(word: str, bench: Bench, start: Point) -> Drag:
    placed = mount(word, bench, Pointer(start))
    assert placed.selection
    fitting = placed.machine.named[placed.selection[0]]
    assert isinstance(fitting, joints.Turning) and fitting.at
    return sweeping(placed.machine, fitting, placed.machine.place(fitting.at), 0.0)


def sweep_of(fitting: joints.Turning) -> float:
    """The arc that stands for its main figure. It starts at the top."""
    match fitting:
        case joints.Motor():
            return fitting.speed * SWEEP_TIME
        case joints.Servo():
            return fitting.swing
        case joints.TorsionSpring():
            return fitting.rest_angle
    return -math.pi / 2 if getattr(fitting, "clockwise", False) else math.pi / 2


def sweeping(machine: Machine, fitting: joints.Turning, centre: Point, sweep: float) -> Drag:
    """A drag of the end of a fitting's arc, which may go round many times."""

    def drag(pointer: Pointer) -> Proposal:
        nonlocal sweep
        bearing = math.atan2(centre[0] - pointer.at[0], pointer.at[1] - centre[1])
        sweep += math.remainder(bearing - sweep, math.tau)
        typed, fields = pointer.typed[0], dict[str, Any]()
        if isinstance(fitting, joints.Ratchet):
            return Proposal(put(machine, replace(fitting, clockwise=sweep < 0)), (fitting.name,))
        if isinstance(fitting, joints.Motor):
            figure = Dimension(round(sweep / SWEEP_TIME / _SPEED_STEP) * _SPEED_STEP, "rad/s")
        else:
            step = ANGLE_STEP if pointer.shift else ANGLE_STEP / 3
            figure = Dimension(math.radians(round(math.degrees(round(sweep / step) * step))), "rad")
        figure = figure if typed is None else figure._replace(value=typed)
        name = {joints.Motor: "speed", joints.Servo: "swing"}.get(type(fitting), "rest_angle")
        fields[name] = figure.value + 0.0
        return Proposal(put(machine, replace(fitting, **fields)), (fitting.name,), dimensions=(figure,))

    return drag


def trace(bench: Bench, pointer: Pointer) -> Proposal:
    snap = bench.snapper().snap(pointer.at)
    if snap.kind not in ("joint", "part"):
        raise InputError("click a joint or a part, to draw its path")
    machine, name = fastened(bench.machine, snap)
    point = point_named(machine, name)
    return Proposal(put(machine, replace(point, trace=not point.trace)), (), (snap,))


def _axle(bench: Bench, at: Point) -> tuple[Machine, NamedPoint]:
    """The joint that is meant. Anywhere on a wheel means its centre."""
    wheel, snapper = bench.top(at, Wheel), bench.snapper()
    snap = snapper.snap(at)
    if wheel and snap.kind != "joint":
        snap = snapper.snap(bench.machine.place(wheel.at))
    if snap.kind != "part" and not (snap.kind == "joint" and bench.holders(snap.target)):
        raise InputError("click a wheel, or a joint that should turn")
    machine, name = fastened(bench.machine, snap)
    return machine, point_named(machine, name)


def _to_suit(word: str, bench: Bench, holders: list[str]) -> dict[str, Any]:
    """Figures that make a new fitting do something that can be seen."""
    resolved, weight = bench.footprints.resolved, 9.81 * moving_mass(bench)
    parts = (part.name for part in bench.machine.all(Part))
    left, bottom, right, top = bench.footprints.box(parts) or (0, 0, 1, 1)
    torque = weight * math.hypot(right - left, top - bottom)  # enough to lift the whole at arm's length
    wheels = [part for name in holders if isinstance(part := resolved.machine.named[name], Wheel)]
    match word:
        case "motor" if wheels and len(holders) > 1 and not wheels[-1].holds:
            return {"speed": _MOTOR_SPEED, "torque": two_figures(_PULL * weight * wheels[-1].radius)}
        case "motor":
            return {"speed": _MOTOR_SPEED / 2, "torque": two_figures(2 * torque)}
        case "servo":
            return {"swing": -math.pi / 4, "torque": two_figures(2 * torque), "key": "left_right"}
        case "torsion_spring":
            return {"stiffness": two_figures(torque)}
    return {"clockwise": True}
