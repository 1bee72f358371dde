"""Playing cues and voices aloud. This is the only part of the media layer that needs pygame."""

import threading
import time

import numpy as np
import pygame

from sandbox.background.thread import in_background
from sandbox.media.cues import SAMPLE_RATE, Cue, Samples, render_cue
from sandbox.media.voices import BLOCK, Mix, VoiceBank

CHANNELS = 16  # cues heard at once
_BUFFER = 512  # samples: 11 ms of delay
_STRETCH = 3 * BLOCK  # samples of the voices that are made at a time: one stretch plays, and one waits
_POLL = 0.008  # s


class Speaker:
    """Owns pygame's mixer. With no audio device it takes every call and stays silent."""

    def __init__(self, volume: float = 1.0, muted: bool = False) -> None:
        channels = _open_channels()
        self._gains = dict.fromkeys(channels[:CHANNELS], 0.0)  # of the last cue on each channel
        self._stream = _Stream(channels[CHANNELS]) if channels else None
        self.set_volume(volume, muted)

    @property
    def available(self) -> bool:
        """Whether there is a device to play on."""
        return bool(self._gains)

    def set_volume(self, volume: float, muted: bool = False) -> None:
        """Set the volume, from 0 to 1. Sounds that are ringing follow at once."""
        self._volume = 0.0 if muted else min(max(0.0, volume), 1.0)
        if self._stream:
            self._stream.volume = self._volume
        for channel in self._gains:
            if sound := channel.get_sound():
                sound.set_volume(self._volume)

    def play(self, cue: Cue) -> None:
        """Start `cue`. When every channel is busy it replaces the quietest, if it is louder."""
        if not self.available or not self._volume:
            return
        channel = min(self._gains, key=self._gain_now)
        if cue.gain > self._gain_now(channel):
            sound = _playable(render_cue(cue))
            sound.set_volume(self._volume)
            channel.play(sound)
            self._gains[channel] = cue.gain

    def sustain(self, mix: Mix) -> None:
        """Sound some voices until the next call, or for a moment if none comes."""
        if self._stream and self._volume:
            self._stream.set(mix)

    def close(self) -> None:
        """Stop every sound and give the device back."""
        if self._stream:
            self._stream.close()
        self._stream = None
        self._gains.clear()
        pygame.mixer.quit()

    def _gain_now(self, channel: pygame.mixer.Channel) -> float:
        return self._gains[channel] if channel.get_busy() else 0.0


class _Stream:
    """A thread that keeps one channel fed with the voices, so that a slow frame leaves no gap in them."""

    def __init__(self, channel: pygame.mixer.Channel) -> None:
        self.volume = 0.0
        self._channel, self._bank = channel, VoiceBank()
        self._mix, self._is_closed = Mix(), False
        self._news = threading.Event()
        self._feeding = in_background(self._run)

    def set(self, mix: Mix) -> None:
        self._mix = mix
        self._news.set()

    def close(self) -> None:
        self._is_closed = True
        self._news.set()
        self._feeding.exception()  # wait for it

    def _run(self) -> None:
        while not self._is_closed:
            if self._news.wait(None if self._bank.is_silent else 0):
                self._news.clear()
                self._bank.set(self._mix)
            if self._channel.get_queue():
                time.sleep(_POLL)
            else:
                self._channel.queue(_playable(self.volume * self._bank.take(_STRETCH)))


def _playable(samples: Samples) -> pygame.mixer.Sound:
    return pygame.mixer.Sound(buffer=(np.clip(samples, -1, 1) * (2**15 - 1)).astype(np.int16).tobytes())


def _open_channels() -> list[pygame.mixer.Channel]:
    pygame.mixer.quit()  # a mixer that is already running would keep its own sample rate
    try:
        # With no changes allowed, SDL converts to the device's format and our samples keep their pitch.
        pygame.mixer.init(SAMPLE_RATE, size=-16, channels=2, buffer=_BUFFER, allowedchanges=0)
    except pygame.error:
        return []
    pygame.mixer.set_num_channels(CHANNELS + 1)  # the last is for the voices
    return [pygame.mixer.Channel(number) for number in range(CHANNELS + 1)]
