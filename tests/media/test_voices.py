"""The voices of motion. Loudness is read by FFmpeg's meter, which shares no code with the synthesiser."""

import math
import time

import av
import numpy as np
import pygame
import pytest

from sandbox import Look, Voice, load_scene
from sandbox.core.parameters import Setup
from sandbox.errors import InputError
from sandbox.files import bundled
from sandbox.media.cues import SAMPLE_RATE, Cue
from sandbox.media.soundtrack import Soundtrack
from sandbox.media.speaker import CHANNELS, Speaker
from sandbox.media.voices import AMBIENCES, VOICES, Mix
from sandbox.play.frame import Frame
from sandbox.play.session import Session
from sandbox.view.look_host import LookHost
from tools.driving import Game
from tools.loudness import level_of, level_of_run
from tools.make_loops import make_loops


def track(mix_at, seconds):
    soundtrack = Soundtrack()
    for frame in range(round(60 * seconds)):
        soundtrack.add(mix_at(frame / 60), frame / 60)
    return soundtrack


def steady(*voices, ambience=None, seconds=1):
    return track(lambda t: Mix(voices, ambience), seconds).take(seconds * SAMPLE_RATE)


def level(samples):
    frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(samples.T), format="fltp", layout="stereo")
    frame.sample_rate = SAMPLE_RATE
    return level_of([frame])


def test_the_meter_reads_the_standards_own_tone():
    """EBU Tech 3341's first case: 1 kHz at -23 dB in both channels reads -23 LUFS."""
    tone = 10 ** (-23 / 20) * np.sin(math.tau * 1000 * np.arange(2 * SAMPLE_RATE) / SAMPLE_RATE)
    assert level(np.column_stack((tone, tone)).astype(np.float32)) == pytest.approx((-23, -23), abs=0.1)


def test_the_stored_loops_are_what_the_script_makes(tmp_path):
    make_loops(tmp_path)
    assert {path.stem for path in tmp_path.iterdir()} == {*VOICES, *AMBIENCES}
    for path in tmp_path.iterdir():
        made, stored = (
            np.fromfile(each / path.name, "<i2")[22:] for each in (tmp_path, bundled("assets") / "loops")
        )
        assert np.abs(made.astype(int) - stored).max() <= 1
        steps = np.abs(np.diff(np.append(stored, stored[0]).astype(int)))
        assert steps[-1] <= steps[:-1].max() < 2**15  # no click where it repeats, and no overflow


@pytest.mark.parametrize("sound", VOICES)
@pytest.mark.parametrize("effort", [0.01, math.inf])
def test_any_voice_at_any_effort_is_within_the_range(sound, effort):
    loudness, peak = level(steady(Voice(sound, effort)))
    assert -24 < loudness < -14
    assert peak < -1


@pytest.mark.parametrize("ambience", AMBIENCES)
def test_an_ambience_is_quiet(ambience):
    assert level(steady(Voice("air", 0), ambience=ambience, seconds=4)).loudness == pytest.approx(
        AMBIENCES[ambience], abs=1.5
    )


def test_a_voice_swells_and_rises_with_its_effort_and_keeps_to_its_side():
    samples = track(lambda t: Mix((Voice("motor", 1 if t < 1 else 0.1, pan=-1),)), 2).take(2 * SAMPLE_RATE)
    assert np.abs(samples[:, 1]).max() < 1e-6
    hard, gentle = (samples[round(t * SAMPLE_RATE) :, 0][: SAMPLE_RATE // 2] for t in (0.4, 1.4))
    assert hard.std() > 5 * gentle.std()
    assert np.abs(np.fft.rfft(hard)).argmax() > 1.5 * np.abs(np.fft.rfft(gentle)).argmax()


def test_voices_fade_without_a_click_when_play_stops():
    samples = track(lambda t: Mix((Voice("hum", 1),), "room"), 1).take(4 * SAMPLE_RATE)
    steps = np.abs(np.diff(samples[:, 0]))
    assert steps[SAMPLE_RATE:].max() < 1.3 * steps[:SAMPLE_RATE].max()
    assert not samples[-1000:].any()


def test_the_sound_does_not_depend_on_how_it_is_cut_into_blocks():
    whole, pieces = (track(lambda t: Mix((Voice("air", t),), "day"), 1) for _ in range(2))
    for soundtrack in (whole, pieces):
        soundtrack.add(Cue("thud"), 0.3)
    cut = np.concatenate([pieces.take(count) for count in (1, 479, 0, 7777, 39743)])
    assert np.abs(whole.take(SAMPLE_RATE) - cut).max() < 1e-6


def test_the_speaker_streams_what_a_video_would_hold():
    speaker, mix = Speaker(0.5), Mix((Voice("creak", 0.7),), "dusk")
    pygame.mixer.pause()
    speaker.sustain(mix)
    channel, deadline = pygame.mixer.Channel(CHANNELS), time.monotonic() + 20
    while not (sound := channel.get_sound()) and time.monotonic() < deadline:
        time.sleep(0.001)
    heard = pygame.sndarray.array(sound) / 2**15
    speaker.close()
    stretches = 0.5 * track(lambda t: mix, 0.3).take(10 * len(heard)).reshape(10, -1, 2)
    assert heard.any()
    assert np.abs(stretches - heard).max(axis=(1, 2)).min() < 1e-4


@pytest.mark.parametrize("name", ["pendulum", "stick", "bead", "trebuchet", "jack", "race", "new_scene"])
def test_a_rendered_video_of_each_toy_is_within_the_range(name, tmp_path):
    scene = load_scene(bundled("assets") / "new_scene.py" if name == "new_scene" else name)
    loudness, peak = level_of_run(Session(scene, Setup()), tmp_path, ticks=480)
    assert -24 < loudness < -14
    assert peak < -0.5


def test_the_game_sounds_while_it_plays_and_not_while_it_is_paused():
    with Game("pendulum") as game:
        game.play(0.5)
        assert game.ear.mixes[-1].ambience == "room"
        assert game.ear.mixes[-1].voices[0].effort > 0.1
        game.press("p")
        game.ear.mixes.clear()
        game.play(0.3)
        assert not game.ear.mixes


@pytest.mark.parametrize(
    ("voices", "ambience", "message"),
    [
        (lambda: [Voice("creek", 1)], "room", "did you mean creak"),
        (lambda: [Voice("air", math.nan)], "room", "must be a number"),
        (lambda: [Voice("air", 1, pan=2)], "room", "pan must be from -1 to 1"),
        (lambda: [Cue("thud")], "room", "as a Voice, not as a Cue"),
        (list, "dust", "did you mean dusk"),
    ],
)
def test_a_mistake_in_a_users_voices_is_named_and_the_plain_sound_goes_on(voices, ambience, message):
    scene = load_scene(bundled("assets") / "new_scene.py")
    scene.look = type("Mine", (Look,), {"voices": lambda self, frame: voices(), "ambience": ambience})
    session = Session(scene, Setup())
    host = LookHost(session)
    assert host.mix(Frame(session), 1).voices
    assert message in host.mistake


def test_an_unknown_voice_is_refused():
    with pytest.raises(InputError, match="unknown voice"):
        Voice("trumpet", 1)
