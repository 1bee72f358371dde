"""Impacts as the look and the judges read them, and how they sound."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from sandbox import Cue, Event, Frame, Values

from .crosscheck import AGREEMENT

WALLS = ("top", "right", "bottom", "left")  # walls 1 to 4, as they stand while the box is level
FAINT = 0.03  # a weaker impact is chatter, which is not shown, heard or paused on

_BEAT = 1 / 12  # s: in each, a knock is heard only if it is far harder than those before it


class Impact(NamedTuple):
    t: float
    number: int
    wall: int
    prong: int
    impulse: float
    point: complex  # x + iy, in the world
    on_box: complex  # the same point in the box's own frame
    ours: Sequence[float]  # the six velocities after it
    theirs: Sequence[float]  # pymunk's, or none if it was not checked
    error: float

    @property
    def is_disputed(self) -> bool:
        return self.error > AGREEMENT

    def strength(self, values: Values) -> float:
        """From 0 to 1, whatever the toy's size. A jack dropped from the middle on Earth makes about 0.5."""
        mass = 1 / (1 / values["jack_mass"] + 1 / values["box_mass"])
        return math.tanh(self.impulse / (7 * mass * math.sqrt(values["box_side"])))


def outward(wall: int) -> complex:
    """The way out through a wall, in the box's frame."""
    return (1j, 1, -1j, -1)[wall - 1]


def turn(angle: float) -> complex:
    """Multiplying by it turns a point anticlockwise."""
    return complex(math.cos(angle), math.sin(angle))


def impacts_in(events: Iterable[Event]) -> Iterator[Impact]:
    """A replay's events may hold anything, so those that cannot be read are left out."""
    for event in events:
        if event.kind != "impact":
            continue
        data = event.data
        facts = _numbers([data.get("number", 0), data.get("wall"), data.get("prong"), data.get("impulse")], 4)
        point, pose = _numbers(data.get("point"), 2), _numbers(data.get("coordinates"), 6)
        if not (facts and point and pose and facts[1] in (1, 2, 3, 4) and facts[3] >= 0):
            continue
        number, wall, prong = map(int, facts[:3])
        on_box = (complex(*point) - complex(*pose[:2])) * turn(-pose[2])
        ours, error = _numbers(data.get("velocities_after"), 6), _numbers([data.get("crosscheck_error")], 1)
        theirs = ours and error and _numbers(data.get("pymunk_velocities"), 6)
        yield Impact(
            event.t, number, wall, prong, facts[3], complex(*point), on_box, ours, theirs, sum(error)
        )


def knocks(frame: Frame, events: Sequence[Event]) -> Iterator[Cue]:
    """Louder with the impulse, deeper for a larger box, and panned to where it struck."""
    now = frame.exact
    for impact in impacts_in(events):
        if (strength := impact.strength(now)) < FAINT:
            continue
        beat = impact.t // _BEAT
        earlier = (event for event in frame.events(_BEAT) if event.t < impact.t and event.t // _BEAT == beat)
        if any(other.strength(now) > max(strength / 2, FAINT) for other in impacts_in(earlier)):
            continue
        pitch = min(max((2 / now["box_side"]) ** 0.3, 0.5), 2) * (0.9 + 0.05 * impact.wall)
        pan = math.tanh((impact.point.real - now["box_x"]) / now["box_side"] * 1.6)
        yield Cue("impact", strength, pitch, pan)


def _numbers(value: object, count: int) -> list[float]:
    """So many numbers of a sane size, or none."""
    if isinstance(value, list) and len(value) == count:
        with suppress(TypeError, OverflowError):
            if math.hypot(*value) < 1e15:
                return value
    return []
