"""Synthesise the game's sounds into assets/sounds. Run it from the root: python -m tools.make_sounds

A struck thing is a sum of decaying sines, one for each mode of vibration, with a puff of noise for the
contact. The noise is seeded, so every run makes the same sounds.
"""

import wave
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sandbox.files import bundled
from sandbox.media.cues import SAMPLE_RATE

Signal = NDArray[np.float64]
Mode = tuple[float, float, float]  # frequency in Hz, amplitude, and seconds to decay by a factor of e


def clock(duration: float) -> Signal:
    return np.arange(round(duration * SAMPLE_RATE), dtype=np.float64) / SAMPLE_RATE


def decay(time: Signal, lifetime: float) -> Signal:
    return np.exp(-time / lifetime)


def ring(time: Signal, modes: Iterable[Mode]) -> Signal:
    tones = (level * np.sin(2 * np.pi * pitch * time) * decay(time, life) for pitch, level, life in modes)
    return sum(tones, np.zeros_like(time))


def glide(frequency: Signal) -> Signal:
    """A sine whose frequency changes from sample to sample."""
    return np.sin(2 * np.pi * np.cumsum(frequency) / SAMPLE_RATE)


def noise(time: Signal, centre: float, octaves: float, seed: int) -> Signal:
    """Noise of unit power, in a band `octaves` wide on either side of `centre` Hz."""
    spectrum = np.fft.rfft(np.random.default_rng(seed).uniform(-1, 1, len(time)))
    frequency = np.maximum(np.fft.rfftfreq(len(time), 1 / SAMPLE_RATE), 1)
    band = np.fft.irfft(spectrum * np.exp(-((np.log2(frequency / centre) / octaves) ** 2)), len(time))
    return band / float(band.std())


def delayed(signal: Signal, delay: float) -> Signal:
    return np.pad(signal, (round(delay * SAMPLE_RATE), 0))[: len(signal)]


def chime(time: Signal, pitch: float, lifetime: float) -> Signal:
    """A soft mallet on a tuned bar."""
    modes = [(pitch, 1, lifetime), (2 * pitch, 0.25, lifetime / 2), (4 * pitch, 0.08, lifetime / 5)]
    return ring(time, modes) * (1 - decay(time, 0.002))


def impact() -> Signal:
    """Metal on a box: a free bar's modes (1 : 2.76 : 5.40) over the box's short, hollow knock."""
    time = clock(0.35)
    bar = ring(time, [(620, 0.5, 0.07), (620 * 2.76, 0.28, 0.04), (620 * 5.40, 0.1, 0.018)])
    box = ring(time, [(165, 0.8, 0.04), (262, 0.5, 0.03), (410, 0.3, 0.02)])
    return bar + box + 0.2 * noise(time, 1800, 1, seed=1) * decay(time, 0.004)


def thud() -> Signal:
    """Stone on earth: a falling boom, with enough grit to be heard on a laptop."""
    time = clock(0.4)
    boom = glide(58 + 95 * decay(time, 0.03)) * decay(time, 0.08)
    earth = noise(time, 240, 1, seed=2) * decay(time, 0.04)
    grit = noise(time, 1100, 1, seed=3) * decay(time, 0.06)
    return 0.6 * boom + 0.45 * earth + 0.12 * grit


def knock() -> Signal:
    """Timber on timber: a few modes that die at once."""
    time = clock(0.16)
    modes = [(390, 1, 0.02), (720, 0.7, 0.013), (1180, 0.4, 0.008), (1850, 0.15, 0.005)]
    return ring(time, modes) + 0.25 * noise(time, 1300, 1, seed=10) * decay(time, 0.003)


def clink() -> Signal:
    """Steel on steel: a hard tick, and a little ringing."""
    time = clock(0.18)
    modes = [(1650, 1, 0.012), (2480, 0.6, 0.028), (3350, 0.3, 0.015), (820, 0.4, 0.006)]
    return ring(time, modes) + 0.25 * noise(time, 2200, 0.6, seed=11) * decay(time, 0.002)


def crack() -> Signal:
    """A timber that gives way: one report, and the fibres that follow it."""
    time = clock(0.45)
    report = ring(time, [(130, 0.9, 0.06), (270, 0.6, 0.04)])
    for seed, (delay, level) in enumerate([(0, 1), (0.018, 0.6), (0.05, 0.5), (0.11, 0.3), (0.16, 0.2)], 12):
        report += delayed(level * 0.6 * noise(time, 1200, 1, seed) * decay(time, 0.014), delay)
    return report


def whoosh() -> Signal:
    """An arm through the air: a swell that is brightest where it is fastest."""
    time = clock(0.55)
    swell: Signal = np.sin(np.pi * (time / time[-1]) ** 0.8) ** 2
    return swell * noise(time, 320, 0.9, seed=4) + 0.8 * swell**4 * noise(time, 950, 0.8, seed=5)


def spring() -> Signal:
    """A coil's twang: a rising tone whose wobble dies away."""
    time = clock(0.5)
    pitch = (230 - 70 * decay(time, 0.08)) * (1 + 0.14 * np.sin(2 * np.pi * 19 * time) * decay(time, 0.2))
    return (glide(pitch) + 0.35 * glide(2.02 * pitch) + 0.12 * glide(3.1 * pitch)) * decay(time, 0.11)


def rubble() -> Signal:
    """Tumbling blocks: knocks that thin out, over a rumble."""
    time = clock(0.8)
    random = np.random.default_rng(6)
    mix = 0.2 * noise(time, 130, 1, seed=7) * decay(time, 0.22)
    for seed, delay in enumerate(0.62 * np.linspace(0, 1, 18) ** 1.7 * random.uniform(0.85, 1.1, 18)):
        pitch = random.uniform(190, 760)
        knock = ring(time, [(pitch, 0.6, 0.012), (1.7 * pitch, 0.3, 0.008)])
        knock += 0.35 * noise(time, 1.5 * pitch, 1, seed) * decay(time, 0.012)
        mix += delayed(knock, delay) * random.uniform(0.5, 1) * np.exp(-delay / 0.35)
    return mix


def snap() -> Signal:
    """A rope pulled taut: a crack and a short, low pluck."""
    time = clock(0.2)
    crack = noise(time, 1700, 0.9, seed=8) * decay(time, 0.009)
    return 0.5 * crack + ring(time, [(145, 0.6, 0.04), (290, 0.4, 0.028), (435, 0.25, 0.018)])


def latch() -> Signal:
    """A trigger: the pin's tick, then the catch falling clear."""
    time = clock(0.2)
    contact = 0.2 * noise(time, 2000, 0.8, seed=9) * decay(time, 0.003)
    pin = ring(time, [(1350, 0.6, 0.008), (2250, 0.25, 0.005)])
    catch = ring(time, [(310, 0.8, 0.022), (780, 0.5, 0.014), (1500, 0.2, 0.008)])
    return pin + contact + delayed(catch + contact, 0.05)


def click() -> Signal:
    return ring(clock(0.05), [(880, 1, 0.007), (1760, 0.25, 0.004)])


def bell() -> Signal:
    """A small bell on C5. Two modes a few hertz apart give it a slow shimmer."""
    partials = [(1, 1, 0.3), (1.005, 0.4, 0.3), (2, 0.45, 0.2), (3.01, 0.2, 0.12), (4.2, 0.12, 0.06)]
    return ring(clock(1.1), [(523.25 * ratio, level, life) for ratio, level, life in partials])


def win() -> Signal:
    """C, E, G and C, rising."""
    time = clock(1.2)
    notes = [(0, 523.25, 0.14), (0.09, 659.26, 0.14), (0.18, 783.99, 0.18), (0.29, 1046.5, 0.24)]
    return sum((delayed(chime(time, pitch, life), at) for at, pitch, life in notes), np.zeros_like(time))


def lose() -> Signal:
    """G, E flat and C, falling gently."""
    time = clock(1.0)
    notes = [(0, 392.0, 0.11), (0.16, 311.13, 0.11), (0.32, 261.63, 0.18)]
    return sum((delayed(chime(time, pitch, life), at) for at, pitch, life in notes), np.zeros_like(time))


# Each sound's peak, as a share of full scale. The interface is quieter than the world.
PEAKS: dict[Callable[[], Signal], float] = {
    impact: 0.7,
    thud: 0.85,
    knock: 0.7,
    clink: 0.55,
    crack: 0.8,
    whoosh: 0.5,
    spring: 0.4,
    rubble: 0.7,
    snap: 0.6,
    latch: 0.5,
    click: 0.25,
    bell: 0.5,
    win: 0.5,
    lose: 0.4,
}


def master(signal: Signal, peak: float) -> Signal:
    """Fade both ends, so that neither clicks, and scale to a peak."""
    time = clock(len(signal) / SAMPLE_RATE)
    faded = signal * np.minimum(time / 0.0007, 1) * np.minimum(time[::-1] / (0.25 * time[-1]), 1)
    scaled: Signal = faded * peak / np.abs(faded).max()
    return scaled


def write_wave(path: Path, signal: Signal, rate: int) -> None:
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(rate)
        file.writeframes(np.rint(signal * (2**15 - 1)).astype(np.int16).tobytes())


def make_sounds(folder: Path) -> None:
    for recipe, peak in PEAKS.items():
        write_wave(folder / f"{recipe.__name__}.wav", master(recipe(), peak), SAMPLE_RATE)


if __name__ == "__main__":
    make_sounds(bundled("assets") / "sounds")
