"""Synthesise the voices and the ambiences into assets/loops. Run it from the root: python -m tools.make_loops

Everything here is periodic, so that a loop has no seam: noise is shaped in the spectrum, tones have a whole
number of cycles, and whatever rings past the end comes round to the start.
"""

from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
from scipy.signal import freqz

from sandbox.files import bundled
from sandbox.media.cues import SAMPLE_RATE
from sandbox.media.voices import LOOP_LOUDNESS
from tools.make_sounds import Mode, Signal, clock, decay, noise, ring, write_wave

STORED_RATE = 12_000  # Hz: nothing here reaches half of it
VOICE, AMBIENCE = clock(3), clock(12)

# The K-weighting of ITU-R BS.1770 at 48 kHz, as two biquads: a shelf for the head, and a high pass.
_K_WEIGHTING = (
    ((1.53512485958697, -2.69169618940638, 1.19839281085285), (1, -1.69065929318241, 0.73248077421585)),
    ((1, -2, 1), (1, -1.99004745483398, 0.99007225036621)),
)


def tone(time: Signal, frequency: float, phase: Signal | float = 0) -> Signal:
    """A sine, at the nearest frequency that fits the loop."""
    seconds = len(time) / SAMPLE_RATE
    return np.sin(2 * np.pi * round(frequency * seconds) / seconds * time + phase)


def swell(time: Signal, rate: float, depth: float, seed: int) -> Signal:
    """A gain that wanders about 1, some `rate` times a second."""
    return np.exp(depth * noise(time, rate, 1, seed))


def struck(time: Signal, rate: float, jitter: float, modes: Iterable[Mode], seed: int) -> Signal:
    """Something that rings, struck `rate` times a second. `jitter` is a share of the gap between blows."""
    random, count = np.random.default_rng(seed), round(rate * len(time) / SAMPLE_RATE)
    moments = (np.arange(count) + jitter * random.uniform(-1, 1, count)) / count % 1
    blows = np.bincount((moments * len(time)).astype(int), random.uniform(0.6, 1, count), len(time))
    signal = np.fft.irfft(np.fft.rfft(blows) * np.fft.rfft(ring(time, modes)), len(time))
    return signal / float(signal.std())


def air() -> Signal:
    """A soft rush, with the faint note of the eddies that a rod sheds."""
    return noise(VOICE, 380, 1.1, seed=20) + 0.35 * noise(VOICE, 520, 0.15, seed=21)


def creak() -> Signal:
    """Stick and slip: a run of small blows on a timber's modes."""
    modes = [(310, 1, 0.012), (540, 0.8, 0.009), (870, 0.5, 0.007), (1380, 0.2, 0.004)]
    return struck(VOICE, 58, 0.12, modes, seed=22) * swell(VOICE, 3, 0.3, seed=23)


def hum() -> Signal:
    """A taut wire on G3. Each harmonic is a close pair, which beats slowly."""
    harmonics = [(1, 1), (2, 0.5), (3, 0.25), (4, 0.1), (6, 0.04)]
    pairs = (level * (tone(VOICE, 196 * n) + 0.3 * tone(VOICE, 196.7 * n, n)) for n, level in harmonics)
    return sum(pairs, 0.08 * noise(VOICE, 600, 1, seed=24))


def rolling() -> Signal:
    """A rumble, with the bumps of the road."""
    bumps = struck(VOICE, 21, 0.5, [(170, 1, 0.02), (290, 0.7, 0.014), (470, 0.3, 0.01)], seed=25)
    return noise(VOICE, 230, 1, seed=26) * swell(VOICE, 9, 0.2, seed=27) + 0.45 * bumps


def scrape() -> Signal:
    grit = noise(VOICE, 1100, 0.9, seed=28) * swell(VOICE, 45, 0.35, seed=29)
    return grit + 0.7 * noise(VOICE, 330, 0.8, seed=30)


def gears() -> Signal:
    """Teeth that meet evenly, over a whirr."""
    teeth = struck(VOICE, 24, 0.02, [(720, 1, 0.009), (1260, 0.6, 0.006), (2050, 0.2, 0.004)], seed=31)
    return teeth + 0.5 * noise(VOICE, 420, 0.5, seed=32)


def motor() -> Signal:
    """The harmonics of a shaft, the whine of its poles, and its fan."""
    flutter = 0.25 * noise(VOICE, 5, 1, seed=33)
    harmonics = [(1, 0.8), (2, 1), (3, 0.55), (4, 0.4), (5, 0.2), (8, 0.14), (12, 0.05)]
    tones = (level * tone(VOICE, 110 * n, n * (n + flutter)) for n, level in harmonics)
    return sum(tones, 0.25 * noise(VOICE, 600, 1, seed=34))


def breeze(centre: float, seed: int) -> Signal:
    gusts = swell(AMBIENCE, 0.2, 0.25, seed)
    return gusts * noise(AMBIENCE, centre, 1.2, seed + 1) + 0.12 * gusts**2 * noise(
        AMBIENCE, 1500, 1, seed + 2
    )


def cricket(pitch: float, chirps: float, seed: int) -> Signal:
    """So many chirps a second, each of a few pulses."""
    pulses = np.maximum(tone(AMBIENCE, 31), 0) ** 2 * np.maximum(tone(AMBIENCE, chirps, seed) - 0.6, 0) / 0.4
    song: Signal = tone(AMBIENCE, pitch) * pulses * swell(AMBIENCE, 0.15, 0.4, seed)
    return song


def bird(at: float, pitch: float, notes: int) -> Signal:
    """A few falling whistles, `at` seconds into the loop."""
    time = clock(0.11)
    note = (
        np.sin(2 * np.pi * pitch * (time - 0.012 * decay(time, 0.04))) * np.sin(np.pi * time / time[-1]) ** 2
    )
    song = np.tile(np.pad(note, (0, len(note) // 2)), notes)
    return np.roll(np.pad(song, (0, len(AMBIENCE) - len(song))), round(at * SAMPLE_RATE))


def room() -> Signal:
    """The still air of a hall."""
    return noise(AMBIENCE, 160, 1.3, seed=40) * swell(AMBIENCE, 0.15, 0.08, seed=41)


def day() -> Signal:
    songs = (bird(*song) for song in ((1.2, 2600, 3), (4.9, 3100, 2), (8.3, 2300, 4)))
    return sum(songs, breeze(340, seed=42))


def dusk() -> Signal:
    return breeze(260, seed=45) + 0.4 * cricket(3700, 1.5, seed=48)


def night() -> Signal:
    return breeze(180, seed=49) + 0.5 * cricket(3500, 1.1, seed=52) + 0.3 * cricket(4100, 1.9, seed=53)


LOOPS: tuple[Callable[[], Signal], ...] = (
    air,
    creak,
    hum,
    rolling,
    scrape,
    gears,
    motor,
    room,
    day,
    dusk,
    night,
)


def master(signal: Signal) -> Signal:
    """At the stored rate, and at the loudness that all loops share."""
    length = len(signal) * STORED_RATE // SAMPLE_RATE
    spectrum = np.fft.rfft(signal)[: length // 2]
    spectrum[0] = 0
    weighted = spectrum
    for numerator, denominator in _K_WEIGHTING:
        weighted = weighted * freqz(numerator, denominator, len(signal) // 2)[1][: length // 2]
    loudness = -0.691 + 10 * np.log10(np.mean(np.fft.irfft(weighted, length) ** 2))
    mastered: Signal = np.fft.irfft(spectrum, length) * 10 ** ((LOOP_LOUDNESS - loudness) / 20)
    return mastered


def make_loops(folder: Path) -> None:
    for recipe in LOOPS:
        write_wave(folder / f"{recipe.__name__}.wav", master(recipe()), STORED_RATE)


if __name__ == "__main__":
    make_loops(bundled("assets") / "loops")
