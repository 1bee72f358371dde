"""Playing cues aloud. This is the only part of the media layer that needs pygame."""

import numpy as np
import pygame

from sandbox.media.cues import SAMPLE_RATE, Cue, render_cue

VOICES = 16  # sounds heard at once
_BUFFER = 512  # samples: 11 ms of delay


class Speaker:
    """Owns pygame's mixer. With no audio device it takes every call and stays silent."""

    def __init__(self, volume: float = 1.0, muted: bool = False) -> None:
        self._gains = dict.fromkeys(_open_channels(), 0.0)  # of the last cue on each channel
        self.set_volume(volume, muted)

    @property
    def available(self) -> bool:
        """Whether there is a device to play on."""
        return bool(self._gains)

    def set_volume(self, volume: float, muted: bool = False) -> None:
        """Set the volume, from 0 to 1. Sounds that are ringing follow at once."""
        self._volume = 0.0 if muted else min(max(0.0, volume), 1.0)
        for channel in self._gains:
            if sound := channel.get_sound():
                sound.set_volume(self._volume)

    def play(self, cue: Cue) -> None:
        """Start `cue`. When every voice is busy it replaces the quietest, if it is louder."""
        if not self.available or not self._volume:
            return
        channel = min(self._gains, key=self._gain_now)
        if cue.gain > self._gain_now(channel):
            sound = pygame.mixer.Sound(buffer=(render_cue(cue) * (2**15 - 1)).astype(np.int16).tobytes())
            sound.set_volume(self._volume)
            channel.play(sound)
            self._gains[channel] = cue.gain

    def close(self) -> None:
        """Stop every sound and give the device back."""
        self._gains.clear()
        pygame.mixer.quit()

    def _gain_now(self, channel: pygame.mixer.Channel) -> float:
        return self._gains[channel] if channel.get_busy() else 0.0


def _open_channels() -> list[pygame.mixer.Channel]:
    pygame.mixer.quit()  # a mixer that is already running would keep its own sample rate
    try:
        # With no changes allowed, SDL converts to the device's format and our samples keep their pitch.
        pygame.mixer.init(SAMPLE_RATE, size=-16, channels=2, buffer=_BUFFER, allowedchanges=0)
    except pygame.error:
        return []
    pygame.mixer.set_num_channels(VOICES)
    return [pygame.mixer.Channel(number) for number in range(VOICES)]
