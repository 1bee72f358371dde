"""What the machine sounds like. A larger one speaks lower."""

import math
from collections.abc import Iterator, Sequence

from sandbox import Cue, Event, Values

from .shots import THROWING, ground_of

# For each kind of event: its sound, gain and pan.
_SOUNDS = {
    "trigger": ("latch", 0.8, -0.3),
    "release": ("snap", 0.7, -0.3),
    "snap": ("snap", 0.4, -0.3),
    "touchdown": ("thud", 0.35, -0.3),
    "weight_strike": ("thud", 0.9, -0.3),
    "tip_strike": ("impact", 0.5, -0.3),
    "landing": ("thud", 0.9, 0.5),
}
_GARDEN_ARM = 2.0  # m: this machine is heard at the sounds' own pitch


def pitch_of(now: Values) -> float:
    return min(max(math.pow(_GARDEN_ARM / now["long_arm_length"], 0.3), 0.5), 2)


def cues(now: Values, events: Sequence[Event]) -> Iterator[Cue]:
    pitch = pitch_of(now)
    kinds = dict.fromkeys(event.kind for event in events)
    for kind in kinds:
        if kind in _SOUNDS:
            sound, gain, pan = _SOUNDS[kind]
            yield Cue(sound, gain, pitch, pan)
    starts_aloft = "trigger" in kinds and now["trigger.projectile_y"] > ground_of(now) + 1e-6
    if now.phase == THROWING and (starts_aloft or ("liftoff" in kinds and now["liftoff.count"] == 1)):
        yield Cue("whoosh", 0.8, pitch, -0.3)
