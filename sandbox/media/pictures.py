"""From the pixels that were drawn to the picture that an encoder takes."""

import numpy as np
from av import VideoFrame
from av.video.reformatter import ColorRange, Colorspace, Interpolation, VideoReformatter
from numpy.typing import NDArray

from sandbox.media.limits import Size

Pixels = NDArray[np.uint8]  # (height, width, 4): blue, green, red, and an alpha that is ignored

_BACKLOG_BYTES = 64 * 2**20


def size_of(pixels: Pixels) -> Size:
    return pixels.shape[1], pixels.shape[0]


def even(size: Size) -> Size:
    """The size without an odd last row or column: yuv420p keeps colour in blocks of two by two."""
    return size[0] // 2 * 2, size[1] // 2 * 2


def backlog_limit(size: Size) -> int:
    """How many frames may wait for an encoder: enough to ride out a keyframe, and fewer if they are large."""
    return min(max(2, _BACKLOG_BYTES // (4 * size[0] * size[1])), 12)


def as_frame(pixels: Pixels) -> VideoFrame:
    """The same memory, as PyAV sees it."""
    return VideoFrame.from_numpy_buffer(pixels, format="bgra")


class Converter:
    """Turns pixels of any size into BT.709 yuv420p pictures of one even size."""

    def __init__(self, size: Size) -> None:
        self._size = size
        self._scaler = VideoReformatter()
        self._colourer = VideoReformatter()

    def convert(self, pixels: Pixels) -> VideoFrame:
        width, height = self._size
        fitted = pixels[:height, :width] if even(size_of(pixels)) == self._size else self._letterbox(pixels)
        # Left to itself FFmpeg converts by BT.601, whatever the stream's tags say.
        return self._colourer.reformat(
            as_frame(fitted),
            format="yuv420p",
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
            threads=1,
        )

    def _letterbox(self, pixels: Pixels) -> Pixels:
        """As large as fits without changing shape, centred on black."""
        full_width, full_height = self._size
        scale = min(full_width / pixels.shape[1], full_height / pixels.shape[0])
        width, height = (max(1, round(side * scale)) for side in size_of(pixels))
        scaled = self._scaler.reformat(
            as_frame(pixels), width, height, interpolation=Interpolation.BILINEAR, threads=1
        )
        left, top = (full_width - width) // 2, (full_height - height) // 2
        boxed = np.zeros((full_height, full_width, 4), np.uint8)
        boxed[top : top + height, left : left + width] = scaled.to_ndarray()
        return boxed
