"""Sounds that go on: the voices of things in motion, over the ambience of a setting.

Each is a stored loop, played at a speed and a gain that glide after what the scene last asked for.
"""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cache

import numpy as np

from sandbox.errors import InputError, find_name
from sandbox.media.cues import SAMPLE_RATE, Samples, check_ranges, read_wave, stereo_gains

# For each voice, the octaves by which it rises from rest to its utmost effort.
VOICES = {"air": 1.5, "creak": 1.2, "hum": 0.15, "rolling": 1.1, "scrape": 0.7, "gears": 2.2, "motor": 1.8}
AMBIENCES = {"room": -38, "day": -33, "dusk": -33, "night": -34}  # each with its loudness, in LUFS
LOOP_LOUDNESS = -23  # LUFS, of every loop as it is stored

BLOCK = 480  # samples: the 10 ms for which gains and speeds run straight
_BLOCK_SECONDS = BLOCK / SAMPLE_RATE
_RAMP = np.arange(1, BLOCK + 1) / BLOCK
_MOST_VOICES = 12
_HOLD = 0.3  # s after the last word from the scene, at which it counts as paused
_GLIDE, _AMBIENCE_GLIDE = 0.035, 0.25  # s, to close on a new level by a factor of e
_SILENT = 1e-4  # of a loop's own amplitude

# A compressor keeps a watch and a siege engine alike within -24 to -14 LUFS. It follows the peaks of the
# voices' total effort, so that each swing still swells and fades, and lets the faintest motion die away.
_PEAK_LOUDNESS = -17  # LUFS, at an effort of 1
_RATIO = 12  # decibels of effort for each one of loudness
_THRESHOLD = 0.008  # the effort below which there is no compression
_RELEASE = 2.5  # s, for the remembered peak to fall by a factor of e


@dataclass(frozen=True)
class Voice:
    """One of VOICES, as it sounds at present. It grows louder and higher with its effort."""

    sound: str
    effort: float  # 0 at rest, and about 1 in brisk motion; its sign is ignored
    pitch: float = 1.0  # 2 is an octave up
    pan: float = 0.0  # from -1 (left) to 1 (right)

    def __post_init__(self) -> None:
        object.__setattr__(self, "sound", find_name("voice", self.sound, VOICES))
        check_ranges("voice", pitch=self.pitch, pan=self.pan)
        if math.isnan(self.effort):
            raise InputError("a voice's effort must be a number, not nan")


@dataclass(frozen=True)
class Mix:
    """All that is sounding, until the next mix. If none follows, it fades."""

    voices: tuple[Voice, ...] = ()
    ambience: str | None = None
    speed: float = 1.0  # of play: slow motion sounds deeper

    def __post_init__(self) -> None:
        if self.ambience is not None:
            object.__setattr__(self, "ambience", find_name("ambience", self.ambience, AMBIENCES))


class VoiceBank:
    """The synthesiser of mixes. The speaker has one, and so has the sound of each video."""

    def __init__(self) -> None:
        self._mix, self._age = Mix(), math.inf
        self._loops: dict[tuple[str, int], _Loop] = {}  # by sound, and by its place among those of that sound
        self._peak = 0.0
        self._spare: Samples = np.zeros((0, 2), np.float32)  # what is left of the last block

    @property
    def is_silent(self) -> bool:
        return self._age > _HOLD and not self._loops

    def set(self, mix: Mix) -> None:
        self._mix, self._age = mix, 0.0

    def take(self, count: int) -> Samples:
        """The next `count` stereo samples. They are the same however they are asked for."""
        blocks = [self._block() for _ in range(math.ceil((count - len(self._spare)) / BLOCK))]
        samples = np.concatenate([self._spare, *blocks])
        self._spare = samples[count:]
        return samples[:count]

    def _block(self) -> Samples:
        mix = self._mix if self._age <= _HOLD else Mix()
        self._age += _BLOCK_SECONDS
        targets, block = self._targets(mix), np.zeros((BLOCK, 2), np.float32)
        for key, (_, speed) in targets.items():
            if key not in self._loops:
                self._loops[key] = _Loop(*key, speed)
        for key, loop in list(self._loops.items()):
            block += loop.play(*targets.get(key, (0j, loop.speed)))
            if key not in targets and abs(loop.gains) < _SILENT:
                del self._loops[key]
        return block

    def _targets(self, mix: Mix) -> dict[tuple[str, int], tuple[complex, float]]:
        """For each loop, its left and right gains as one complex number, and its speed."""
        voices = mix.voices[:_MOST_VOICES]
        efforts = [2 * math.tanh(abs(voice.effort) / 2) for voice in voices]
        self._peak = max(math.hypot(*efforts), self._peak * math.exp(-_BLOCK_SECONDS / _RELEASE))
        makeup = _amplitude(_PEAK_LOUDNESS) * max(self._peak, _THRESHOLD) ** (1 / _RATIO - 1)
        depth = min(max(mix.speed, 0.05), 4) ** 0.2
        targets, places = {}, Counter[str]()
        for voice, effort in zip(voices, efforts, strict=True):
            places[voice.sound] += 1
            if makeup * effort > _SILENT:
                rise = 2 ** (VOICES[voice.sound] * (math.sqrt(effort / 2) - 0.5))
                gains = _panned(makeup * effort, voice.pan)
                targets[voice.sound, places[voice.sound]] = gains, depth * rise * voice.pitch
        if mix.ambience:  # from two places in the loop, which makes it wide
            gain = _amplitude(AMBIENCES[mix.ambience]) / math.sqrt(2)
            for place, pan in enumerate((-0.8, 0.8)):
                targets[mix.ambience, place] = _panned(gain, pan), 1
        return targets


class _Loop:
    """One stored loop, playing."""

    def __init__(self, sound: str, place: int, speed: float) -> None:
        self._samples = _load(sound)
        self._position = 0.382 * place % 1 * (len(self._samples) - 1)  # the golden section keeps places apart
        self._share = 1 - math.exp(-_BLOCK_SECONDS / (_AMBIENCE_GLIDE if sound in AMBIENCES else _GLIDE))
        self.gains, self.speed = 0j, speed

    def play(self, gains: complex, speed: float) -> Samples:
        """One block, on the way to these gains and this speed."""
        ramp = _RAMP * self._share
        levels, speeds = self.gains + ramp * (gains - self.gains), self.speed + ramp * (speed - self.speed)
        positions = (self._position + np.cumsum(speeds)) % (len(self._samples) - 1)
        self.gains, self.speed, self._position = complex(levels[-1]), float(speeds[-1]), float(positions[-1])
        whole = positions.astype(np.intp)
        before, after = self._samples[whole], self._samples[whole + 1]
        stereo = levels * (before + (positions - whole) * (after - before))
        return np.asarray(stereo.view(np.float64).reshape(-1, 2), np.float32)


def _amplitude(loudness: float) -> float:
    return math.pow(10, (loudness - LOOP_LOUDNESS) / 20)


def _panned(gain: float, pan: float) -> complex:
    return gain * complex(*stereo_gains(pan))


@cache
def _load(sound: str) -> Samples:
    """A loop, with its first sample again at its end. It is stored at a low rate, to keep the file small.

    It is periodic, so padding its spectrum with zeros resamples it exactly.
    """
    stored, rate = read_wave("loops", sound)
    growth = SAMPLE_RATE // rate
    samples = growth * np.fft.irfft(np.fft.rfft(stored), growth * len(stored))
    return np.append(samples, samples[0]).astype(np.float32)
