"""From the pixels that were drawn to the picture that an encoder takes."""

from typing import Any

import av
import numpy as np
from av import VideoFrame
from av.video.reformatter import ColorRange, Colorspace, Interpolation, VideoReformatter
from numpy.typing import NDArray

from sandbox.graphics.skia_library import PIXEL_ORDER
from sandbox.media.limits import Size

Pixels = NDArray[np.uint8]  # (height, width, 4): as a canvas holds them, with an alpha that is ignored

PIXEL_FORMAT = PIXEL_ORDER.lower()  # FFmpeg's name for it

_BACKLOG_BYTES = 64 * 2**20
# From version 17 PyAV converts on every core unless told not to, and would take them from the game.
ONE_THREAD: dict[str, Any] = {"threads": 1} if int(av.__version__.partition(".")[0]) >= 17 else {}


def size_of(pixels: Pixels) -> Size:
    return pixels.shape[1], pixels.shape[0]


def even(size: Size) -> Size:
    """The size without an odd last row or column: yuv420p keeps colour in blocks of two by two."""
    return size[0] // 2 * 2, size[1] // 2 * 2


def shrunk_to_fit(size: Size, room: Size) -> Size:
    """The same shape, no larger than `room`."""
    scale = min(room[0] / size[0], room[1] / size[1], 1)
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def backlog_limit(size: Size) -> int:
    """How many frames may wait for an encoder: enough to ride out a keyframe, and fewer if they are large."""
    return min(max(2, _BACKLOG_BYTES // (4 * size[0] * size[1])), 12)


def as_frame(pixels: Pixels) -> VideoFrame:
    """The same memory, as PyAV sees it."""
    return VideoFrame.from_numpy_buffer(pixels, format=PIXEL_FORMAT)


class Converter:
    """Turns pixels of any size into BT.709 yuv420p pictures of one even size."""

    def __init__(self, size: Size) -> None:
        self._size = size
        self._scaler = VideoReformatter()
        self._colourer = VideoReformatter()

    def convert(self, pixels: Pixels) -> VideoFrame:
        width, height = self._size
        shrunk = shrunk_to_fit(size_of(pixels), (width + 1, height + 1))
        if self._size in (even(size_of(pixels)), even(shrunk)):
            columns, rows = even(size_of(pixels))
            pixels = pixels[:rows, :columns]
        else:
            pixels = self._letterbox(pixels)
        # Left to itself FFmpeg converts by BT.601, whatever the stream's tags say.
        return self._colourer.reformat(
            as_frame(pixels),
            width,
            height,
            format="yuv420p",
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
            **ONE_THREAD,
        )

    def _letterbox(self, pixels: Pixels) -> Pixels:
        """As large as fits without changing shape, centred on black."""
        full_width, full_height = self._size
        scale = min(full_width / pixels.shape[1], full_height / pixels.shape[0])
        width, height = (max(1, round(side * scale)) for side in size_of(pixels))
        scaled = self._scaler.reformat(
            as_frame(pixels), width, height, interpolation=Interpolation.BILINEAR, **ONE_THREAD
        )
        left, top = (full_width - width) // 2, (full_height - height) // 2
        boxed = np.zeros((full_height, full_width, 4), np.uint8)
        boxed[top : top + height, left : left + width] = scaled.to_ndarray()
        return boxed
