"""The tools that are dragged from one thing to another: links, ropes, winches, gears and belts."""

import cmath
import math
from dataclasses import dataclass, replace
from typing import Any

from sandbox.app.screens.workshop.bench import Bench, Drag, Pointer, Proposal
from sandbox.app.screens.workshop.snapping import Snap, fastened
from sandbox.app.screens.workshop.tools.parts import between, polar
from sandbox.errors import InputError
from sandbox.machines import joints
from sandbox.machines.arranging import tidy
from sandbox.machines.edits import put, remove
from sandbox.machines.machine import Machine
from sandbox.machines.mechanism import Point
from sandbox.machines.parts import Wheel

_SAG = 0.2  # of its length: how far the machine's whole weight stretches a new spring
_RAM_TIME = 4  # s that a new ram takes to go its own length


def moving_mass(bench: Bench) -> float:
    """What new springs and motors are sized for, in kilograms."""
    return sum(solid.body.mass for solid in bench.footprints.resolved.solids if not solid.part.fixed) or 1.0


def two_figures(value: float) -> float:
    return float(f"{value:.2g}")


def draw_link(word: str, bench: Bench, start: Point) -> Drag:
    """`word` is a type of joint."""
    snapper, mass = bench.snapper(), moving_mass(bench)
    first = snapper.snap(start)

    def drag(pointer: Pointer) -> Proposal:
        last = snapper.from_point(first.at, *pointer)
        machine, a, b = between(bench, first, last)
        fields = {"anchor_a": a, "anchor_b": b, **_to_suit(word, mass, math.dist(first.at, last.at))}
        link = joints.JOINTS[word](machine.fresh_name(word), **fields)
        return Proposal(put(machine, link), (), (first, last), polar(first.at, last.at))

    return drag


def draw_rope(bench: Bench, start: Point) -> Drag:
    snapper = bench.snapper()
    first = snapper.snap(start)
    threading = _Threading(bench.machine, first.at)

    def drag(pointer: Pointer) -> Proposal:
        over = threading.follow(pointer.at)
        last = snapper.snap(pointer.at) if over else snapper.from_point(first.at, *pointer)
        machine, a, b = between(bench, first, last)
        rope = joints.Rope(machine.fresh_name("rope"), anchor_a=a, anchor_b=b, over=over)
        return Proposal(put(machine, rope), (), (first, last), () if over else polar(first.at, last.at))

    return drag


def draw_winch(bench: Bench, start: Point) -> Drag:
    """The rope leaves the drum on the side where the drag began."""
    drum = bench.top(start, Wheel)
    if drum is None:
        raise InputError("start at the side of a wheel, and drag to what it should wind in")
    centre = complex(*bench.machine.place(drum.at))
    snapper = bench.snapper(drum.name, *drum.held)
    threading = _Threading(bench.machine, start, drum.name)

    def drag(pointer: Pointer) -> Proposal:
        over, last = threading.follow(pointer.at), snapper.snap(pointer.at)
        heads_for = bench.footprints.centre(over[0].on or "") if over else last.at
        distance, direction = cmath.polar(complex(*heads_for) - centre)
        if distance <= drum.radius:
            raise InputError("drag away from the wheel, to what it should wind in")
        side = math.copysign(1, ((complex(*start) - centre) * cmath.rect(1, -direction)).imag)
        tangent = centre + cmath.rect(drum.radius, direction + side * math.acos(drum.radius / distance))
        machine, rim = fastened(bench.machine, Snap(tidy(tangent), "part", drum.name))
        machine, end = fastened(machine, last)
        name = machine.fresh_name("winch")
        rope = joints.WoundRope(name, a=drum.name, anchor_a=rim, anchor_b=end, centre=drum.at, over=over)
        return Proposal(put(machine, rope), (), (last,))

    return drag


def draw_gearing(word: str, bench: Bench, start: Point) -> Drag:
    """`word` is "gear" or "belt". It takes the place of any that the two wheels have."""
    advice = "drag from one wheel to another"
    first = bench.top(start, Wheel)
    if first is None:
        raise InputError(advice)

    def drag(pointer: Pointer) -> Proposal:
        second = bench.top(pointer.at, Wheel)
        if second is None or second is first:
            raise InputError(advice)
        pair = {first.name, second.name}
        machine = remove(
            bench.machine, *(it.name for it in bench.machine.all(joints.Gear) if {it.a, it.b} == pair)
        )
        gear = joints.JOINTS[word](machine.fresh_name(word), a=first.name, b=second.name)
        return Proposal(put(machine, gear), ())

    return drag


def _to_suit(word: str, mass: float, length: float) -> dict[str, Any]:
    """Figures that make a new link do something that can be seen."""
    stiffness = 9.81 * mass / (_SAG * length)
    critical = 2 * math.sqrt(stiffness * mass)
    match word:
        case "spring":
            return {"stiffness": two_figures(stiffness)}
        case "damper":
            return {"damping": two_figures(critical / 4)}
        case "actuator":
            stops = (round(0.6 * length, 6), round(1.7 * length, 6))
            return {"speed": two_figures(length / _RAM_TIME), "stops": stops, "key": "up_down"}
    return {}


@dataclass(frozen=True)
class _Wrap:
    wheel: str
    centre: complex
    bend: float  # the angle through which the rope turns there
    clockwise: bool


class _Threading:
    """A string drawn taut behind the pointer. It catches on each axle that it sweeps over, and can unwind."""

    def __init__(self, machine: Machine, start: Point, *ignored: str) -> None:
        self._start = self._last = complex(*start)
        axles = {wheel: complex(*machine.place(wheel.at)) for wheel in machine.all(Wheel)}
        self._axles = {
            wheel.name: axle
            for wheel, axle in sorted(axles.items(), key=lambda each: -each[0].radius)
            if wheel.name not in ignored and abs(axle - self._start) > 1e-9
        }
        self._wraps: list[_Wrap] = []

    def follow(self, at: Point) -> tuple[joints.Pulley, ...]:
        before, now = self._last, complex(*at)
        self._last = now
        if self._wraps and (wrap := self._wraps[-1]).centre not in (before, now):
            bend = wrap.bend + cmath.phase((now - wrap.centre) / (before - wrap.centre))
            self._wraps[-1:] = [replace(wrap, bend=bend)] if (bend < 0) == wrap.clockwise else []
            if not self._wraps or self._wraps[-1].wheel != wrap.wheel:
                return self._pulleys()
        origin = self._wraps[-1].centre if self._wraps else self._start
        for name, axle in self._axles.items():
            if axle != origin and len(self._wraps) < 16:
                was, is_now = ((end - origin) / (axle - origin) for end in (before, now))
                crosses = (was.imag > 0) != (is_now.imag > 0)
                # In these coordinates the axle is at 1. The string catches if the pointer passes beyond it.
                if crosses and was.real + (is_now - was).real * was.imag / (was - is_now).imag > 1:
                    self._wraps.append(_Wrap(name, axle, cmath.phase(is_now - 1), clockwise=was.imag > 0))
                    break
        return self._pulleys()

    def _pulleys(self) -> tuple[joints.Pulley, ...]:
        return tuple(joints.Pulley(wrap.wheel, clockwise=wrap.clockwise) for wrap in self._wraps)
