"""Reading a finished video back, as a player would."""

from dataclasses import dataclass

import av
import numpy as np
from av.video.reformatter import Colorspace, Interpolation

from sandbox.graphics.skia_library import RGB

ACCURATE_RND, FULL_CHR_H_INT = 0x40000, 0x2000  # libswscale's flags, which PyAV 15 does not name
EXACT = Interpolation.BILINEAR | ACCURATE_RND | FULL_CHR_H_INT


@dataclass
class Video:
    frames: list  # av.VideoFrame, as stored
    length: float  # s, from the first frame's start to the last one's end
    stated_length: float  # s, as the container gives it
    codecs: list[str]
    colour_tags: tuple[int, ...]  # the matrix, primaries, curve and range
    sound: np.ndarray  # (samples, 2), empty if there is none
    sound_times: np.ndarray  # s after the first frame, for each sample

    @property
    def times(self):
        return np.array([frame.time - self.frames[0].time for frame in self.frames])

    @property
    def size(self):
        return self.frames[0].width, self.frames[0].height

    def rgb_at(self, time):
        """The picture on screen at `time`, converted as its tags say: (height, width, 3) integers."""
        frame = self.frames[np.searchsorted(self.times, time + 1e-6) - 1]
        # PyAV 15 heeds the frame's colour space only if it is asked for another.
        rgb = frame.reformat(format="rgb24", dst_colorspace=Colorspace.DEFAULT, interpolation=EXACT)
        return rgb.to_ndarray().astype(int)

    def onset(self, after=0.0, level=0.05):
        """When the sound first passes `level`, from `after` on."""
        loud = (np.abs(self.sound).max(axis=1) > level) & (self.sound_times >= after)
        return self.sound_times[loud][0]


def decode(path):
    """Decode all of a small video. A damaged packet raises."""
    with av.open(str(path)) as container:
        decoded = list(container.decode())
        codecs = [stream.codec_context.codec.canonical_name for stream in container.streams]
        codec = container.streams.video[0].codec_context
        colour_tags = codec.colorspace, codec.color_primaries, codec.color_trc, codec.color_range
        stated_length = container.duration / av.time_base
    frames = [frame for frame in decoded if isinstance(frame, av.VideoFrame)]
    blocks = [block for block in decoded if isinstance(block, av.AudioFrame)]
    start, last = frames[0].time, frames[-1]
    times = [block.time - start + np.arange(block.samples) / block.sample_rate for block in blocks]
    return Video(
        frames=frames,
        length=last.time + float(last.duration * last.time_base) - start,
        stated_length=stated_length,
        codecs=codecs,
        colour_tags=colour_tags,
        sound=np.concatenate([np.zeros((0, 2)), *(block.to_ndarray().T for block in blocks)]),
        sound_times=np.concatenate([np.zeros(0), *times]),
    )


def flat(rgb, size=(64, 48)):
    """A frame of one colour."""
    return np.full((size[1], size[0], 4), (*rgb[RGB], 255), np.uint8)
