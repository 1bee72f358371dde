"""A request for a sound, and the samples that it stands for."""

import math
import wave
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from sandbox.errors import InputError, find_name
from sandbox.files import bundled

SAMPLE_RATE = 48_000  # Hz
SOUNDS = (
    *("impact", "thud", "knock", "clink", "crack", "rubble"),
    *("whoosh", "spring", "snap", "latch", "click", "bell", "win", "lose"),
)

Samples = NDArray[np.float32]  # full scale is ±1; stereo has a row an instant, left then right

_RANGES = {"gain": (0, 1), "pitch": (0.25, 4), "pan": (-1, 1)}


@dataclass(frozen=True)
class Cue:
    """One of SOUNDS, to be played once."""

    sound: str
    gain: float = 1.0  # amplitude, from 0 to 1
    pitch: float = 1.0  # playback speed, from 0.25 to 4: 2 is an octave up and half as long
    pan: float = 0.0  # from -1 (left) to 1 (right)

    def __post_init__(self) -> None:
        object.__setattr__(self, "sound", find_name("sound", self.sound, SOUNDS))
        check_ranges("sound", gain=self.gain, pitch=self.pitch, pan=self.pan)


def check_ranges(kind: str, **values: float) -> None:
    for name, value in values.items():
        low, high = _RANGES[name]
        if not low <= value <= high:
            raise InputError(f"a {kind}'s {name} must be from {low} to {high}, not {value}")


def render_cue(cue: Cue) -> Samples:
    """The cue in stereo, the same for the speaker and for a video."""
    stored = _load(cue.sound)
    mono = np.interp(np.arange(0, len(stored), cue.pitch), np.arange(len(stored)), stored)
    return np.outer(cue.gain * mono, stereo_gains(cue.pan)).astype(np.float32)


def stereo_gains(pan: float) -> tuple[float, float]:
    """Left and right. cos² + sin² = 1, so a sound keeps its power wherever it is panned."""
    angle = (pan + 1) * math.pi / 4
    return math.cos(angle), math.sin(angle)


def read_wave(folder: str, sound: str) -> tuple[NDArray[np.float64], int]:
    """The samples of one of our mono assets, and how many make a second."""
    with wave.open(str(bundled("assets") / folder / f"{sound}.wav")) as file:
        return np.frombuffer(file.readframes(file.getnframes()), np.int16) / 2**15, file.getframerate()


@cache
def _load(sound: str) -> Samples:
    return read_wave("sounds", sound)[0].astype(np.float32)
