"""What a machine sounds like, from the speed, the load and the material of its parts."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from sandbox.core.events import Event
from sandbox.core.forces import EARTH_GRAVITY
from sandbox.core.values import Floats
from sandbox.machines.materials import MaterialName
from sandbox.machines.mechanism import (
    GROUND,
    Actuator,
    Gear,
    Joint,
    Motor,
    Pin,
    Ratchet,
    Rope,
    Servo,
    Slot,
    Spring,
    TorsionSpring,
)
from sandbox.media.cues import Cue
from sandbox.media.voices import Voice
from sandbox.view.machine.bodies import material_of
from sandbox.view.machine.drawing import MachineDrawing
from sandbox.view.machine.snapshot import Snapshot
from sandbox.view.machine.stress import usual_load

# The sound and the pitch of a blow, from the softest material to the hardest. Of two, the softer is heard.
_BLOWS: dict[MaterialName, tuple[str, float]] = {
    "rubber": ("thud", 1.5),
    "timber": ("knock", 1),
    "stone": ("thud", 1.1),
    "ice": ("clink", 1.4),
    "steel": ("clink", 1),
}
_ROLLING_PITCHES: dict[MaterialName, float] = {
    "rubber": 0.7,
    "timber": 1,
    "stone": 0.8,
    "ice": 1.7,
    "steel": 1.4,
}
_OWN_PITCH_SIZE = 2.0  # m: a machine of this size is heard at the sounds' own pitch
_BRISK_SPIN = 6.0  # rad/s
_QUIETEST_BLOW = 0.03  # of full gain: less is the chatter of things settling
_MOST_BLOWS = 2  # in one tick
_TOUCHING = 2e-3  # m from the floor


class MachineSound:
    """The voices and the cues of one design."""

    def __init__(self, drawing: MachineDrawing) -> None:
        self._drawing, resolved = drawing, drawing.resolved
        self._joints, solids = resolved.mechanism.joints, resolved.solids
        self._materials = {solid.body.name: material_of(solid) for solid in solids}
        self._left, bottom, right, top = drawing.bounds(drawing.start.poses)
        self._width, size = right - self._left, max(right - self._left, top - bottom)
        self._brisk = math.sqrt(EARTH_GRAVITY * size)  # m/s: what a fall through half the machine gives
        self._pitch = min(max((_OWN_PITCH_SIZE / size) ** 0.2, 0.6), 1.6)
        self._load = usual_load(resolved)
        rows = {solid.body.name: row for row, solid in enumerate(solids)} | {GROUND: -1}
        self._ends = (
            np.array([(rows[each.a], rows[each.b]) for each in self._joints], np.intp).reshape(-1, 2).T
        )
        self._reaches = np.array(
            [max(math.hypot(*at) for at in each.outline) + each.radius for each in solids]
        )
        self._is_round = np.array([len(solid.outline) == 1 for solid in solids], bool)
        self._rolling_pitches = np.array([_ROLLING_PITCHES[material_of(solid)] for solid in solids])
        self._kinds = np.array([self._kind_of(joint) for joint in self._joints], str)

    def voices(self, snapshot: Snapshot, rates: Floats) -> Iterator[Voice]:
        """`rates` are the two velocities and the spin of each body."""
        if len(rates):
            yield from self._of_bodies(snapshot, rates)
            yield from self._of_joints(snapshot, rates)

    def cues(self, events: Sequence[Event]) -> Iterator[Cue]:
        kinds = {event.kind for event in events}
        if "break" in kinds:
            yield Cue("crack", 0.9, self._pitch)
        if "release" in kinds:
            yield Cue("latch", 0.7, self._pitch)
        impacts = [event for event in events if event.kind == "impact"]
        for event in sorted(impacts, key=lambda each: number_in(each, "speed"))[-_MOST_BLOWS:]:
            gain = 0.8 * math.tanh(1.5 * number_in(event, "speed") / self._brisk)
            if gain >= _QUIETEST_BLOW:
                sound, pitch = self._blow(event)
                detuning = 0.94 + 0.12 * (97 * event.t % 1)  # no two blows are alike
                yield Cue(sound, gain, pitch * detuning * self._pitch)

    def _blow(self, event: Event) -> tuple[str, float]:
        if name := event.data.get("joint"):
            is_rope = any(joint.name == name and isinstance(joint, Rope) for joint in self._joints)
            return ("snap", 1) if is_rope else ("impact", 1)
        materials = [self._materials.get(str(event.data.get(end)), "stone") for end in "ab"]
        return _BLOWS[min(materials, key=list(_BLOWS).index)]

    def _of_bodies(self, snapshot: Snapshot, rates: Floats) -> Iterator[Voice]:
        """Air, rolling and sliding. A wheel counts as rolling while its rim's speed matches its centre's."""
        speeds, rims = np.hypot(rates[:, 0], rates[:, 1]), np.abs(rates[:, 2]) * self._reaches
        through_air = (speeds + rims * np.where(self._is_round, 0.15, 0.7)) / self._brisk
        fastest = through_air.argmax()
        pan = 0.5 * math.tanh(2 * (snapshot.poses[fastest, 0] - self._left) / self._width - 1)
        is_travelling = abs(snapshot.poses[:, 0].mean() - self._left - self._width / 2) > self._width
        yield Voice("air", through_air[fastest], self._pitch, 0 if is_travelling else pan)
        rolled = self._is_round * np.maximum(speeds - 4 * np.abs(speeds - rims), 0) / self._brisk
        yield Voice("rolling", 2 * rolled.max(), self._pitch * self._rolling_pitches[rolled.argmax()])
        if (floor := self._drawing.resolved.machine.floor) is not None:
            is_down = self._drawing.extents(snapshot.poses)[0][:, 1] < floor + _TOUCHING
            slip = is_down * np.maximum(np.abs(rates[:, 0]) - rims, 0) / self._brisk
            yield Voice("scrape", 2 * slip.max(), self._pitch * self._rolling_pitches[slip.argmax()])

    def _of_joints(self, snapshot: Snapshot, rates: Floats) -> Iterator[Voice]:
        """A joint is heard as it moves, and a bearing or a rope the more as it is loaded."""
        a, b = np.vstack((rates, np.zeros(3)))[self._ends]
        turning = snapshot.intact * np.abs(b[:, 2] - a[:, 2]) / _BRISK_SPIN
        moving = snapshot.intact * np.hypot(*(b - a)[:, :2].T) / self._brisk
        borne = np.sqrt(np.hypot(*snapshot.forces.T) / self._load)
        pulled = np.sqrt(np.abs(snapshot.tensions) / self._load)

        def most(kind: str, efforts: NDArray[np.float64]) -> float:
            return float(efforts[self._kinds == kind].max(initial=0))

        yield Voice("creak", 0.8 * most("timber pin", turning * borne), self._pitch)
        yield Voice("creak", 0.7 * most("rope", moving * pulled), 1.5 * self._pitch)
        yield Voice("rolling", 0.25 * most("pin", turning * borne), 2 * self._pitch)
        yield Voice("scrape", 0.6 * most("slot", moving), 1.5 * self._pitch)
        sprung = most("spring", moving * pulled) + 0.5 * most("torsion spring", turning)
        yield Voice("hum", sprung, self._pitch * (0.7 + 0.5 * math.tanh(most("spring", pulled))))
        yield Voice("gears", 0.6 * most("gear", np.sqrt(turning)), self._pitch)
        yield Voice("motor", 0.6 * math.sqrt(most("motor", turning) + most("ram", moving)))

    def _kind_of(self, joint: Joint) -> str:
        if isinstance(joint, Pin):
            is_timber = "timber" in (self._materials.get(joint.a), self._materials.get(joint.b))
            return "timber pin" if is_timber else "pin"
        return next((kind for types, kind in _KINDS if isinstance(joint, types)), "")


_KINDS: tuple[tuple[tuple[type[Joint], ...], str], ...] = (
    ((Rope,), "rope"),
    ((Slot,), "slot"),
    ((Spring,), "spring"),
    ((TorsionSpring,), "torsion spring"),
    ((Gear, Ratchet), "gear"),
    ((Motor, Servo), "motor"),
    ((Actuator,), "ram"),
)


def number_in(event: Event, name: str) -> float:
    """One of an event's numbers, or 0. A replay's events are whatever its file says."""
    value = event.data.get(name)
    return abs(value) if isinstance(value, float | int) and math.isfinite(value) else 0.0
