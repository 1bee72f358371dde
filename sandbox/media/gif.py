"""Encoding a looping GIF.

One palette for the whole film lets each frame store only what changed. That palette is known only at
the end, so the frames wait on disk, compressed without loss, and memory does not grow with the length.
"""

import itertools
import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from pathlib import Path

import av
from av.container import OutputContainer
from av.filter import Graph
from av.filter.context import FilterContext
from av.video.reformatter import VideoReformatter

from sandbox.files import Draft
from sandbox.media.encoder import open_container
from sandbox.media.limits import Size
from sandbox.media.pictures import ONE_THREAD, PIXEL_FORMAT, Pixels, as_frame
from sandbox.media.soundtrack import Sound

_CENTISECOND = Fraction(1, 100)  # the unit of time in a GIF
_SHORTEST_DELAY = 2  # cs; browsers stretch anything shorter to 10
# An ordered dither stays put from frame to frame, where error diffusion would make still parts flicker.
_DITHER = "dither=bayer:bayer_scale=5:diff_mode=rectangle"


@contextmanager
def open_gif(path: Path, size: Size, rate: Fraction, spool_folder: Path) -> Iterator["GifEncoder"]:
    with (
        Draft(spool_folder) as frames,
        open_container(frames.path, "nut", {}) as spool,
        open_container(path, "gif", {"loop": "0"}) as container,
    ):
        yield GifEncoder(container, spool, size, rate)


class GifEncoder:
    """Takes consecutive frames, and keeps 50 a second at most."""

    def __init__(self, container: OutputContainer, spool: OutputContainer, size: Size, rate: Fraction):
        self._container, self._spool, self._size, self._rate = container, spool, size, rate
        self._reformatter = VideoReformatter()
        self._last_start = -1  # cs
        self._spooled = self._add_stream(spool, "libx264rgb", "rgb24", {"preset": "ultrafast", "qp": "0"})
        self._census = Graph()
        self._census.link_nodes(
            self._add_source(self._census, size, "rgb24"),
            self._census.add("palettegen"),
            self._census.add("buffersink"),
        ).configure()

    def add_cue(self, cue: Sound, time: float) -> None:
        """A GIF has no sound."""

    def add_frame(self, pixels: Pixels, number: int) -> None:
        # Rounding each start, and not each delay, keeps the errors from adding up.
        start = self._centiseconds(number)
        if 1 / self._rate < _SHORTEST_DELAY * _CENTISECOND:
            start -= start % _SHORTEST_DELAY
        if start > self._last_start:
            self._last_start = start
            picture = self._reformatter.reformat(as_frame(pixels), format="rgb24", **ONE_THREAD)
            picture.pts, picture.time_base = start, _CENTISECOND
            self._census.vpush(picture)
            self._spool.mux(self._spooled.encode(picture))
            self._count_colours()

    def finish(self, frame_count: int) -> None:
        """Choose the palette, and write the waiting frames with it."""
        self._spool.mux(self._spooled.encode(None))
        self._spool.close()
        self._census.vpush(None)
        end = max(self._centiseconds(frame_count), _SHORTEST_DELAY)
        stream = self._add_stream(self._container, "gif", "pal8", {})
        for picture in itertools.chain(self._paletted(self._census.vpull(), end), [None]):
            for packet in stream.encode(picture):
                # Only the last frame's duration is used: the others last until the next one starts.
                packet.duration = end - (packet.pts or 0)
                self._container.mux(packet)

    def _count_colours(self) -> None:
        """Make the filter work through its input, which would otherwise pile up until the end."""
        with suppress(av.BlockingIOError):
            self._census.vpull()

    def _paletted(self, palette: av.VideoFrame, end: int) -> Iterator[av.VideoFrame]:
        graph = Graph()
        pictures = self._add_source(graph, self._size, PIXEL_FORMAT)
        palettes = self._add_source(graph, (palette.width, palette.height), palette.format.name)
        painter = graph.add("paletteuse", _DITHER)
        pictures.link_to(painter, 0, 0)
        palettes.link_to(painter, 0, 1)
        painter.link_to(graph.add("buffersink"))
        graph.configure()
        palette.pts = 0
        palettes.push(palette)
        palettes.push(None)
        with av.open(self._spool.name, format="nut") as spool:
            for frame in spool.decode(video=0):
                start = round(frame.time / _CENTISECOND)
                if start + _SHORTEST_DELAY <= end:
                    picture = self._reformatter.reformat(frame, format=PIXEL_FORMAT, **ONE_THREAD)
                    picture.pts, picture.time_base = start, _CENTISECOND
                    pictures.push(picture)
                    yield graph.vpull()

    def _centiseconds(self, number: int) -> int:
        return math.floor(number / self._rate / _CENTISECOND + Fraction(1, 2))

    def _add_stream(
        self, container: OutputContainer, codec: str, pixel_format: str, options: dict[str, str]
    ) -> av.VideoStream:
        stream = container.add_stream(codec, 1 / _CENTISECOND, options)
        assert isinstance(stream, av.VideoStream)
        stream.codec_context.width, stream.codec_context.height = self._size
        stream.codec_context.pix_fmt = pixel_format
        return stream

    @staticmethod
    def _add_source(graph: Graph, size: Size, pixel_format: str) -> FilterContext:
        layout = f"video_size={size[0]}x{size[1]}:pix_fmt={pixel_format}:time_base={_CENTISECOND}"
        return graph.add("buffer", layout)
