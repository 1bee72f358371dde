"""Writing a video offline, where every frame is kept however long it takes to encode."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path

from sandbox.background.thread import WorkerThread
from sandbox.errors import InputError
from sandbox.files import destination, replacing
from sandbox.media.encoder import MP4, WEBM, Encoder, encoding, open_container
from sandbox.media.gif import GifEncoder, open_gif
from sandbox.media.limits import Size, check_frame_rate, check_size
from sandbox.media.pictures import Pixels, backlog_limit, size_of
from sandbox.media.soundtrack import Sound

_FORMATS = {".mp4": MP4, ".webm": WEBM}
VIDEO_SUFFIXES = (*_FORMATS, ".gif")


class VideoWriter:
    """Takes frames and cues in order, and encodes them in a thread while the caller draws."""

    def __init__(self, encoder: Encoder | GifEncoder, thread: WorkerThread, size: Size) -> None:
        self.frame_count = 0
        self._encoder, self._thread, self._size = encoder, thread, size
        self._backlog: deque[Future[None]] = deque()
        self._cues: list[tuple[Sound, float]] = []

    def add_cue(self, cue: Sound, time: float) -> None:
        """Play `cue` at `time` seconds into the video. Give it before the frames that follow it."""
        self._cues.append((cue, time))

    def add_frame(self, pixels: Pixels) -> None:
        """Append a copy of `pixels`, waiting if the encoder is several frames behind."""
        if size_of(pixels) != self._size:
            raise ValueError(f"a frame of {size_of(pixels)} does not fit a video of {self._size}")
        if len(self._backlog) >= backlog_limit(self._size):
            self._backlog.popleft().result()
        cues, self._cues = self._cues, []
        self._backlog.append(self._thread.submit(self._encode, pixels.copy(), self.frame_count, cues))
        self.frame_count += 1

    def _encode(self, pixels: Pixels, number: int, cues: list[tuple[Sound, float]]) -> None:
        for cue, time in cues:
            self._encoder.add_cue(cue, time)
        self._encoder.add_frame(pixels, number)

    def _finish(self) -> None:
        if not self.frame_count:
            raise InputError("a video needs at least one frame: make it longer")
        for job in self._backlog:
            job.result()
        for cue, time in self._cues:
            self._encoder.add_cue(cue, time)
        self._encoder.finish(self.frame_count)


@contextmanager
def write_video(path: Path, size: Size, frame_rate: float) -> Iterator[VideoWriter]:
    """Write an MP4, a WebM or a GIF, by the suffix of `path`.

    The file appears only when the block succeeds, so to cancel, leave it by an exception.
    MP4 and WebM leave out an odd last row or column.
    """
    named = destination(path)
    if named.suffix.lower() not in VIDEO_SUFFIXES:
        raise InputError(f"cannot write {named} as a video: end its name with {', '.join(VIDEO_SUFFIXES)}")
    check_size(size)
    check_frame_rate(frame_rate)
    rate = Fraction(frame_rate).limit_denominator(1001)  # enough for television's 30000/1001
    with replacing(path) as draft, encoding(path), _open_encoder(draft, named, size, rate) as encoder:
        thread = WorkerThread("video encoder")
        try:
            writer = VideoWriter(encoder, thread, size)
            yield writer
            writer._finish()
        finally:
            thread.cancel(wait=True)


@contextmanager
def _open_encoder(path: Path, named: Path, size: Size, rate: Fraction) -> Iterator[Encoder | GifEncoder]:
    if format := _FORMATS.get(named.suffix.lower()):
        with open_container(path, format.container, format.container_options) as container:
            yield Encoder(container, format, size, rate)
    else:
        with open_gif(path, size, rate, named.parent) as encoder:
            yield encoder
