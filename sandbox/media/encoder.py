"""Encoding pictures and sound into MP4 or WebM, for both offline videos and live recordings."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Literal

import av
import numpy as np
from av.container import OutputContainer
from av.video.frame import PictureType
from av.video.reformatter import ColorRange

from sandbox.errors import SandboxError
from sandbox.files import destination, writing
from sandbox.media.cues import SAMPLE_RATE
from sandbox.media.limits import Size
from sandbox.media.pictures import Converter, Pixels, even
from sandbox.media.soundtrack import Sound, Soundtrack

# The numbers of ITU-T H.273, which PyAV 15 does not name. The pixels are sRGB: that has BT.709's primaries
# but a curve of its own, and QuickTime shows them washed out if they are tagged with the other.
_BT709_MATRIX, _BT709_PRIMARIES, _SRGB_CURVE = 1, 1, 13
_SOUND_BIT_RATE = 128_000  # bit/s


@dataclass(frozen=True)
class Format:
    """A container, its codecs and their settings."""

    container: str
    container_options: dict[str, str]
    video_codec: Literal["libx264", "libvpx-vp9"]
    video_options: dict[str, str]
    audio_codec: Literal["aac", "libopus"]
    audio_options: dict[str, str]
    keyframe_interval: int = 4  # s
    skipped_samples: int = 0  # left out at the start of the sound


MP4 = Format(
    container="mp4",
    container_options={"movflags": "faststart"},
    video_codec="libx264",
    # The fast preset keeps up with drawing, and a short look ahead halves its file at almost no cost.
    video_options={"preset": "superfast", "crf": "18", "x264-params": "mbtree=1:rc-lookahead=10"},
    audio_codec="aac",
    audio_options={"aac_coder": "fast"},
)
WEBM = Format(
    container="webm",
    container_options={},
    video_codec="libvpx-vp9",
    video_options={"deadline": "realtime", "cpu-used": "8", "row-mt": "1", "crf": "20", "b": "0"},
    audio_codec="libopus",
    audio_options={},
)
# Each keyframe sends a fragment to the disk, so a file that is cut off still plays. Closing the file
# turns it into an ordinary MP4, which more editors accept.
LIVE_MP4 = Format(
    container="mp4",
    container_options={
        "movflags": "hybrid_fragmented+frag_keyframe+empty_moov+default_base_moof",
        "flush_packets": "1",
    },
    video_codec="libx264",
    video_options={"preset": "ultrafast", "tune": "zerolatency", "crf": "18", "threads": "1"},
    audio_codec="aac",
    audio_options={"aac_coder": "fast"},
    keyframe_interval=1,
    # AAC leads in with 1024 samples, and a header that is written first has no edit list to hide them.
    # They take the place of the first 21 ms, or all that follows would be heard that late.
    skipped_samples=1024,
)


@contextmanager
def encoding(path: Path) -> Iterator[None]:
    """Report a refusal by FFmpeg or the operating system as a failure to write `path`."""
    try:
        with writing(path):
            yield
    except av.FFmpegError as error:
        raise SandboxError(f"cannot write {destination(path)}: {error.strerror}") from error


@contextmanager
def open_container(path: Path, name: str, options: dict[str, str]) -> Iterator[OutputContainer]:
    """An output file that is always closed, without a second failure hiding the first."""
    # FFmpeg would read a relative path with a colon in it as a URL.
    container = av.open(str(path.absolute()), "w", format=name, container_options=dict(options))
    try:
        yield container
    except BaseException:
        with suppress(av.FFmpegError):
            container.close()
        raise
    container.close()


class Encoder:
    """Takes numbered frames in rising order, and keeps the sound in step with them."""

    def __init__(self, container: OutputContainer, format: Format, size: Size, rate: Fraction) -> None:
        self._container, self._format, self._rate = container, format, rate
        self._converter = Converter(even(size))
        self._next_keyframe = 0
        self._soundtrack = Soundtrack()
        self._soundtrack.take(format.skipped_samples)

        self._video = container.add_stream(format.video_codec, rate, dict(format.video_options))
        assert isinstance(self._video, av.VideoStream)
        codec = self._video.codec_context
        codec.width, codec.height = even(size)
        codec.pix_fmt = "yuv420p"
        codec.colorspace, codec.color_range = _BT709_MATRIX, ColorRange.MPEG
        codec.color_primaries, codec.color_trc = _BT709_PRIMARIES, _SRGB_CURVE
        codec.thread_type = "AUTO"

        self._audio = container.add_stream(
            format.audio_codec, SAMPLE_RATE, dict(format.audio_options), layout="stereo"
        )
        self._audio.codec_context.bit_rate = _SOUND_BIT_RATE

    def add_cue(self, cue: Sound, time: float) -> None:
        self._soundtrack.add(cue, time)

    def add_frame(self, pixels: Pixels, number: int) -> None:
        """Show `pixels` from frame `number` until the next frame that is given."""
        self._picture = self._converter.convert(pixels)
        self.repeat_frame(number)

    def repeat_frame(self, number: int) -> None:
        """Show the last picture again, as frame `number`."""
        # The sound stays a frame behind, so that a cue may arrive just after the frame that shows it.
        self._write_sound(until=number - 1)
        # Keyframes go by time. The codec would count frames, and some may have been left out.
        is_keyframe = number >= self._next_keyframe
        if is_keyframe:
            self._next_keyframe = number + round(self._format.keyframe_interval * self._rate)
        self._picture.pict_type = PictureType.I if is_keyframe else PictureType.NONE
        self._picture.pts, self._picture.time_base = number, 1 / self._rate
        self._write_picture(self._picture)

    def finish(self, frame_count: int) -> None:
        """End the sound with the last frame, and write what the codecs still hold."""
        self._write_sound(until=frame_count)
        self._write_picture(None)
        self._container.mux(self._audio.encode(None))

    def _write_picture(self, picture: av.VideoFrame | None) -> None:
        for packet in self._video.encode(picture):
            packet.duration = 1  # or the last frame would not count towards the length
            self._container.mux(packet)

    def _write_sound(self, until: int) -> None:
        """Write the sound up to the start of frame `until`, a second at most at a time."""
        while (missing := round(until / self._rate * SAMPLE_RATE) - self._soundtrack.position) > 0:
            start = self._soundtrack.position
            planes = np.ascontiguousarray(self._soundtrack.take(min(missing, SAMPLE_RATE)).T)
            block = av.AudioFrame.from_ndarray(planes, format="fltp", layout="stereo")
            block.sample_rate, block.pts, block.time_base = SAMPLE_RATE, start, Fraction(1, SAMPLE_RATE)
            self._container.mux(self._audio.encode(block))
