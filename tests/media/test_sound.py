import math
import subprocess
import sys
import tracemalloc

import numpy as np
import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox.errors import InputError
from sandbox.files import bundled
from sandbox.media.cues import SAMPLE_RATE, SOUNDS, Cue, render_cue
from sandbox.media.soundtrack import Soundtrack
from sandbox.media.speaker import CHANNELS, Speaker
from tools.make_sounds import make_sounds


def spectrum(cue):
    samples = render_cue(cue)[:, 0]
    return np.fft.rfftfreq(len(samples), 1 / SAMPLE_RATE), np.abs(np.fft.rfft(samples)) ** 2


def test_the_stored_sounds_are_what_the_script_makes(tmp_path):
    make_sounds(tmp_path)
    assert {path.stem for path in tmp_path.iterdir()} == set(SOUNDS)
    for path in tmp_path.iterdir():
        stored = np.fromfile(bundled("assets") / "sounds" / path.name, "<i2").astype(int)
        assert np.abs(np.fromfile(path, "<i2") - stored).max() <= 1  # libraries round sines differently


@pytest.mark.parametrize("sound", SOUNDS)
def test_a_sound_is_audible_and_neither_clips_nor_clicks_nor_hisses(sound):
    samples = render_cue(Cue(sound, pan=-1))[:, 0]
    assert 0.2 < np.abs(samples).max() < 0.9
    assert samples[0] == samples[-1] == 0
    frequency, power = spectrum(Cue(sound))
    assert power[frequency > 5000].sum() < 0.01 * power.sum()


@pytest.mark.parametrize("pitch", [0.5, 1, 1.5])
def test_pitch_scales_the_bell_from_c5(pitch):
    frequency, power = spectrum(Cue("bell", pitch=pitch))
    assert frequency[power.argmax()] == pytest.approx(440 * 2 ** (3 / 12) * pitch, rel=0.005)


@pytest.mark.parametrize("pan", [-1, -0.3, 1])
def test_power_follows_the_gain_and_not_the_pan(pan):
    power = np.sum(render_cue(Cue("thud", gain=0.5, pan=pan)) ** 2, axis=0)
    assert power.sum() == pytest.approx(np.sum(render_cue(Cue("thud")) ** 2) / 4, rel=1e-4)
    assert np.sign(power[1] - power[0]) == np.sign(pan)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"sound": "thudd"}, "did you mean thud"),
        ({"gain": math.nan}, "gain must be from 0 to 1"),
        ({"pitch": 0}, "pitch must be from 0.25 to 4"),
        ({"pan": 2}, "pan must be from -1 to 1"),
    ],
)
def test_a_bad_cue_is_refused(given, message):
    with pytest.raises(InputError, match=message):
        Cue(**{"sound": "thud"} | given)


@settings(max_examples=30)
@given(st.lists(st.integers(0, 9000), max_size=3), st.lists(st.integers(0, 4000), min_size=1, max_size=8))
def test_the_mix_is_the_sum_of_its_cues_however_it_is_cut(starts, counts):
    cue, soundtrack, expected = Cue("click"), Soundtrack(), np.zeros((40_000, 2))
    for start in starts:
        soundtrack.add(cue, start / SAMPLE_RATE)
        expected[start : start + len(render_cue(cue))] += render_cue(cue)
    mixed = np.concatenate([soundtrack.take(count) for count in counts])
    np.testing.assert_allclose(mixed, expected[: sum(counts)], atol=1e-6)


def test_a_late_cue_is_heard_whole():
    soundtrack, samples = Soundtrack(), render_cue(Cue("click"))
    soundtrack.take(SAMPLE_RATE)
    soundtrack.add(Cue("click"), 0.5)
    assert np.array_equal(soundtrack.take(len(samples)), samples)


def test_a_pile_of_cues_does_not_clip():
    soundtrack = Soundtrack()
    for _ in range(40):
        soundtrack.add(Cue("thud"), 0)
    assert 0.8 < np.abs(soundtrack.take(4800)).max() < 1


def test_a_soundtrack_forgets_what_it_has_handed_out():
    soundtrack = Soundtrack()
    tracemalloc.start()
    for second in range(60):
        soundtrack.add(Cue("click"), second + 0.99)
        soundtrack.take(SAMPLE_RATE)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 3 * SAMPLE_RATE * 8  # three seconds of stereo


@pytest.fixture
def speaker():
    speaker = Speaker()
    pygame.mixer.pause()
    yield speaker
    speaker.close()


def playing():
    channels = map(pygame.mixer.Channel, range(pygame.mixer.get_num_channels()))
    return [channel.get_sound() for channel in channels if channel.get_busy()]


LONG = Cue("bell", gain=0.5, pitch=0.25)


def test_the_speaker_plays_the_samples_of_the_cue_at_its_volume(speaker):
    speaker.set_volume(0.5)
    speaker.play(LONG)
    (sound,) = playing()
    assert np.abs(pygame.sndarray.array(sound) / 2**15 - render_cue(LONG)).max() < 1e-4
    assert sound.get_volume() == 0.5
    speaker.set_volume(0.5, muted=True)
    speaker.play(LONG)
    assert [sound.get_volume() for sound in playing()] == [0]


def test_with_every_channel_busy_only_a_louder_cue_gets_in(speaker):
    for _ in range(CHANNELS + 3):
        speaker.play(LONG)
    before = set(playing())
    speaker.play(Cue("win", gain=0.1, pitch=0.25))
    assert set(playing()) == before
    speaker.play(Cue("win", pitch=0.25))
    assert len(playing()) == CHANNELS
    assert len(set(playing()) - before) == 1


def test_with_no_audio_device_the_speaker_is_silent(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    speaker = Speaker()
    speaker.play(Cue("win"))
    speaker.set_volume(0.3)
    assert not speaker.available
    speaker.close()


def test_sound_alone_does_not_load_the_video_library(pytestconfig):
    script = "import sys, sandbox.media.speaker, sandbox.media.limits; sys.exit('av' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=pytestconfig.rootpath).returncode == 0
