"""Recording live play, where the game never waits for the encoder."""

import os
import queue
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import partial
from pathlib import Path

from sandbox.background.thread import in_background
from sandbox.errors import SandboxError
from sandbox.files import Draft, dated_file
from sandbox.media.encoder import LIVE_MP4, Encoder, encoding, open_container
from sandbox.media.fragments import playable_length, restore_fragments
from sandbox.media.limits import check_size
from sandbox.media.pictures import Pixels, backlog_limit, shrunk_to_fit, size_of
from sandbox.media.soundtrack import Sound

FRAME_RATE = 60  # frames a second
# One core encodes no more than this at that rate, and it is H.264's level 4.2, which every player takes.
_LARGEST = (1920, 1080)  # pixels

# A frame this close to the next place in the video takes it. Plain rounding would turn the jitter of
# a game that runs at about 60 fps into bursts of dropped and doubled frames.
_JITTER = 0.75  # frames
_SHORT_BACKLOG = 2  # frames that may wait while the encoder still counts as keeping up
_MAX_WAITING_CUES = 4096


class Recorder:
    """One recording, from its first frame until `stop`, into a dated MP4 in `folder`.

    Every `now` is in seconds on one steady clock of the caller's. Only `wait` blocks, and no failure
    to write is raised: the recording ends, `finished` turns true, and `problem` says why.
    """

    def __init__(self, folder: Path, stem: str, pixels: Pixels, now: float) -> None:
        self.path: Path | None = None  # set by the thread, and None if there is no file
        self.problem: str | None = None
        self.dropped_frames = 0  # for want of time to encode them
        self._start = now
        width, height = size_of(pixels)
        self._size = shrunk_to_fit((width, height), _LARGEST if width >= height else _LARGEST[::-1])
        self._last_number = 0
        self._stopped = self._has_tried_naming = False
        self._cues: deque[tuple[Sound, float]] = deque(maxlen=_MAX_WAITING_CUES)
        # Numbered frames, and then the number of the last frame with no pixels.
        self._backlog: queue.SimpleQueue[tuple[int, Pixels | None]] = queue.SimpleQueue()
        self._backlog.put((0, pixels.copy()))
        self._writing = in_background(self._run, folder, stem)

    @property
    def finished(self) -> bool:
        """Whether the file is closed, after `stop` or a problem."""
        return self._writing.done()

    def elapsed(self, now: float) -> float:
        """Seconds since the first frame."""
        return now - self._start

    def add_frame(self, pixels: Pixels, now: float) -> None:
        """Take a copy of what is on screen, unless it comes too soon or the encoder is behind."""
        position = self.elapsed(now) * FRAME_RATE
        following = self._last_number + 1
        if self._stopped or position < following - _JITTER or not pixels.size:
            return
        if self._backlog.qsize() >= backlog_limit(size_of(pixels)):
            self.dropped_frames += 1
            return
        self._last_number = following if position < following + _JITTER else round(position)
        self._backlog.put((self._last_number, pixels.copy()))

    def add_cue(self, cue: Sound, now: float) -> None:
        self._cues.append((cue, self.elapsed(now)))

    def stop(self, now: float) -> None:
        """End the video at `now`. The thread finishes the file."""
        if not self._stopped:
            self._stopped = True
            self._backlog.put((round(self.elapsed(now) * FRAME_RATE) - 1, None))

    def wait(self) -> None:
        """Block, after `stop`, until the file is finished. Call it before the program exits."""
        self._writing.result()

    def _run(self, folder: Path, stem: str) -> None:
        try:
            check_size(self._size)
            wanted = dated_file(folder, stem, ".mp4")
            with encoding(wanted), Draft(folder) as draft:
                try:
                    with open_container(draft.path, LIVE_MP4.container, LIVE_MP4.container_options) as file:
                        encoder = Encoder(file, LIVE_MP4, self._size, Fraction(FRAME_RATE))
                        self._encode(encoder, partial(self._publish_early, draft, wanted))
                finally:
                    restore_fragments(draft.path)
                    if length := playable_length(draft.path):
                        os.truncate(draft.path, length)
                        self.path = self.path or draft.publish_as_new(wanted)
        except Exception as error:  # whatever it is, the player must hear that nothing is being recorded
            self._stopped = True
            self.problem = str(error) if isinstance(error, SandboxError) else f"recording failed: {error!r}"

    def _publish_early(self, draft: Draft, wanted: Path) -> None:
        """The file gets its name as soon as some of it plays, so that it outlives a crash."""
        with suppress(OSError):  # a disk that cannot name an open file is slow to refuse, so ask it once
            if not self._has_tried_naming and playable_length(draft.path):
                self._has_tried_naming = True
                self.path = draft.publish_as_new(wanted)

    def _encode(self, encoder: Encoder, after_frame: Callable[[], None]) -> None:
        written = -1  # the number of the last frame in the file
        while True:
            number, pixels = self._backlog.get()
            if pixels is None:
                break
            self._pass_cues(encoder)
            self._hold_picture(encoder, written, until=number)
            encoder.add_frame(pixels, number)
            written = number
            after_frame()
        self._pass_cues(encoder)
        if number > written:
            self._hold_picture(encoder, written, until=number)
            encoder.repeat_frame(number)
        encoder.finish(max(number, written) + 1)

    def _pass_cues(self, encoder: Encoder) -> None:
        while self._cues:
            encoder.add_cue(*self._cues.popleft())

    def _hold_picture(self, encoder: Encoder, number: int, until: int) -> None:
        """Repeat frame `number` up to frame `until`.

        Editors prefer a steady frame rate, so every place is filled while there is time to spare.
        In a long stall, or when the encoder is behind, the picture is repeated only once a second.
        """
        while True:
            in_a_hurry = until - number > FRAME_RATE or self._backlog.qsize() > _SHORT_BACKLOG
            number += FRAME_RATE if in_a_hurry else 1
            if number >= until:
                return
            encoder.repeat_frame(number)
