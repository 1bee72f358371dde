"""Mixing cues into the sound of a video."""

import heapq
import itertools

import numpy as np

from sandbox.media.cues import SAMPLE_RATE, Cue, Samples, render_cue

_KNEE = 0.6  # quieter samples pass unchanged
_CEILING = 0.9  # under full scale, since lossy codecs overshoot


class Soundtrack:
    """Takes cues at times and hands out consecutive blocks. It holds only what has yet to be heard."""

    def __init__(self) -> None:
        self.position = 0  # samples handed out so far
        self._waiting: list[tuple[int, int, Cue]] = []  # a heap, by first sample and then by arrival
        self._arrivals = itertools.count()
        self._ringing: Samples = np.zeros((0, 2), np.float32)  # the mix from `position` on

    def add(self, cue: Cue, time: float) -> None:
        """Play `cue` at `time` seconds, or as soon as possible if that has been handed out already."""
        start = max(round(time * SAMPLE_RATE), self.position)
        heapq.heappush(self._waiting, (start, next(self._arrivals), cue))

    def take(self, count: int) -> Samples:
        """The next `count` stereo samples."""
        while self._waiting and self._waiting[0][0] < self.position + count:
            start, _, cue = heapq.heappop(self._waiting)
            samples, offset = render_cue(cue), start - self.position
            self._lengthen(offset + len(samples))
            self._ringing[offset : offset + len(samples)] += samples
        self._lengthen(count)
        block, self._ringing = self._ringing[:count], self._ringing[count:]
        self.position += count
        return _limit(block)

    def _lengthen(self, count: int) -> None:
        if count > len(self._ringing):
            silence = np.zeros((count - len(self._ringing), 2), np.float32)
            self._ringing = np.concatenate([self._ringing, silence])


def _limit(samples: Samples) -> Samples:
    """Bend whatever passes the knee towards the ceiling, with no corner that would crackle."""
    quiet = np.clip(samples, -_KNEE, _KNEE)
    room = _CEILING - _KNEE
    return np.asarray(quiet + room * np.tanh((samples - quiet) / room), np.float32)
