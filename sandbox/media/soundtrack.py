"""Mixing cues and voices into the sound of a video."""

import heapq
import itertools
from typing import TypeAlias

import numpy as np

from sandbox.media.cues import SAMPLE_RATE, Cue, Samples, render_cue
from sandbox.media.voices import Mix, VoiceBank

Sound: TypeAlias = Cue | Mix

_KNEE = 0.6  # quieter samples pass unchanged
_CEILING = 0.9  # under full scale, since lossy codecs overshoot


class Soundtrack:
    """Takes sounds at times and hands out consecutive blocks. It holds only what has yet to be heard."""

    def __init__(self) -> None:
        self.position = 0  # samples handed out so far
        self._waiting: list[tuple[int, int, Sound]] = []  # a heap, by first sample and then by arrival
        self._arrivals = itertools.count()
        self._voices = VoiceBank()
        self._ringing: Samples = np.zeros((0, 2), np.float32)  # the mix from `position` on

    def add(self, cue: Sound, time: float) -> None:
        """Play `cue` at `time` seconds, or as soon as possible if that has been handed out already."""
        start = max(round(time * SAMPLE_RATE), self.position)
        heapq.heappush(self._waiting, (start, next(self._arrivals), cue))

    def take(self, count: int) -> Samples:
        """The next `count` stereo samples."""
        voiced = 0  # how many of them have their voices
        while self._waiting and self._waiting[0][0] < self.position + count:
            start, _, cue = heapq.heappop(self._waiting)
            offset = start - self.position
            if isinstance(cue, Mix):
                self._lay(self._voices.take(offset - voiced), voiced)
                self._voices.set(cue)
                voiced = offset
            else:
                self._lay(render_cue(cue), offset)
        self._lay(self._voices.take(count - voiced), voiced)
        block, self._ringing = self._ringing[:count], self._ringing[count:]
        self.position += count
        return _limit(block)

    def _lay(self, samples: Samples, offset: int) -> None:
        if (missing := offset + len(samples) - len(self._ringing)) > 0:
            self._ringing = np.concatenate([self._ringing, np.zeros((missing, 2), np.float32)])
        self._ringing[offset : offset + len(samples)] += samples


def _limit(samples: Samples) -> Samples:
    """Bend whatever passes the knee towards the ceiling, with no corner that would crackle."""
    quiet = np.clip(samples, -_KNEE, _KNEE)
    room = _CEILING - _KNEE
    return np.asarray(quiet + room * np.tanh((samples - quiet) / room), np.float32)
