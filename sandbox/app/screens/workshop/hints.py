"""The one line that says what to do next. Each hint goes for good once it has been followed."""

from collections.abc import Callable
from typing import NamedTuple

from sandbox.app.storage.progress import PlayerProgress
from sandbox.machines.joints import Joint, Motor
from sandbox.machines.machine import Machine
from sandbox.machines.parts import Bar, NamedPoint, Part, Weight, Wheel
from sandbox.machines.settings import Result

FIRST = "Drag to draw a bar"
_THROWING_RATIO = 15  # of counterweight to shot, from which a plain lever throws
_STANDING = 1.25  # radii: a wheel whose centre is lower than this is on the floor, or all but


class Hint(NamedTuple):
    name: str
    words: str
    is_due: Callable[[Machine], bool]
    is_followed: Callable[[Machine], bool] = lambda machine: False  # or else `follow` is told


def _has_chain(machine: Machine) -> bool:
    held = [name for part in machine.all(Part) for name in part.held]
    return len(set(held)) < len(held)


def _is_anchored(machine: Machine) -> bool:
    return any(point.ground for point in machine.all(NamedPoint))


def _has_anchored_drive(machine: Machine) -> bool:
    """A motor on a lone wheel anchors it. If that wheel stands on the floor, it was meant for a car."""
    anchors = {point.name for point in machine.all(NamedPoint) if point.ground}
    driven, floor = anchors & {motor.at for motor in machine.all(Motor)}, machine.floor
    return floor is not None and any(
        wheel.at in driven and machine.place(wheel.at)[1] - floor < _STANDING * wheel.radius
        for wheel in machine.all(Wheel)
    )


def _has_latch(machine: Machine) -> bool:
    return any(joint.release for joint in machine.all(Joint))


def _has_lever(machine: Machine) -> bool:
    """A bar on a pivot, and weights enough for a counterweight and a shot."""
    return len(machine.all(Weight)) > 1 and any(bar.holds for bar in machine.all(Bar))


def _legs(machine: Machine) -> set[int]:
    """For each pivot in mid-bar, how many bars stand on pins in the ground to hold it up."""
    bars, points = machine.all(Bar), machine.all(NamedPoint)
    feet = {point.name for point in points if point.ground and not point.weld}
    pivots = {name for bar in bars for name in bar.holds} - {point.name for point in points if point.ground}
    return {sum(pivot in bar.ends and not feet.isdisjoint(bar.ends) for bar in bars) for pivot in pivots}


def _is_lopsided(machine: Machine) -> bool:
    masses = [weight.mass for weight in machine.all(Weight)]
    return bool(masses) and max(masses) >= _THROWING_RATIO * min(masses)


_HINTS = (
    Hint(
        "unanchor",
        "That wheel is anchored. For a car, join the wheels with the Bar (2), then click its hub",
        _has_anchored_drive,
    ),
    Hint("chain", "Drag another bar from its end", lambda machine: bool(machine.all(Bar)), _has_chain),
    Hint(
        "chassis",
        "To make a car, take the Bar (2) and drag from one wheel's centre to the other's",
        lambda machine: len(machine.all(Wheel)) > 1 and not _is_anchored(machine),
        lambda machine: bool(machine.all(Wheel)) and _has_chain(machine),
    ),
    Hint(
        "motor",
        "Take the Motor (7), and click a wheel to drive it",
        lambda machine: len(machine.all(Wheel)) > 1,
        lambda machine: bool(machine.all(Motor)),
    ),
    Hint(
        "anchor",
        "Click an end to anchor it there, so that the machine can hang",
        lambda machine: bool(machine.all(Bar)) and not machine.all(Wheel),
        _is_anchored,
    ),
    Hint(
        "brace",
        "One post will topple: drag another from the floor to its top",
        lambda machine: 1 in _legs(machine) and not machine.all(Motor),
        lambda machine: 2 in _legs(machine),
    ),
    Hint("latch", "To throw a weight, take the Latch (9) and click it", _has_lever, _has_latch),
    Hint(
        "heavier",
        "To throw further, scroll on the weights: make one heavy, and the shot light",
        lambda machine: _has_lever(machine) and _has_latch(machine),
        _is_lopsided,
    ),
    Hint("run", "Press Space to run it", lambda machine: True),
    Hint(
        "reshape", "Take Select (1) and drag a joint: the ghosts show what will happen", lambda machine: True
    ),
    Hint(
        "weight",
        "Take the Weight (4) and click a joint. Scroll on it to make it heavier",
        lambda machine: True,
        lambda machine: bool(machine.all(Weight)),
    ),
    Hint("pose", "Take Pose (0), and drag the machine to a new start", _is_anchored),
    Hint("improve", "Press Improve, and watch it get better", lambda machine: bool(machine.all(Result))),
)


class Coach:
    """What chooses the hint to show, and remembers which have been followed."""

    def __init__(self, progress: PlayerProgress) -> None:
        self._progress = progress

    def follow(self, name: str) -> None:
        self._progress.record_visit(f"workshop/{name}")

    def hear(self, machine: Machine) -> None:
        for hint in _HINTS:
            if hint.is_followed(machine):
                self.follow(hint.name)

    def line(self, machine: Machine) -> str:
        if not machine.all(Part):
            return FIRST
        waiting = (hint for hint in _HINTS if f"workshop/{hint.name}" not in self._progress.visited)
        return next(
            (hint.words for hint in waiting if hint.is_due(machine) and not hint.is_followed(machine)), ""
        )
