"""Writing a PNG. Skia's encoder holds the GIL for as long as it works, which would freeze the game."""

from pathlib import Path

import av

from sandbox.files import replacing
from sandbox.machines.machine import Machine
from sandbox.machines.sharing import picture_carrying
from sandbox.media.encoder import encoding
from sandbox.media.pictures import Pixels, as_frame, size_of


def write_png(path: Path, pixels: Pixels, machine: Machine | None = None) -> None:
    """A picture of a machine carries that machine."""
    with replacing(path) as draft, encoding(path):
        codec = av.CodecContext.create("png", "w")
        codec.width, codec.height = size_of(pixels)
        codec.pix_fmt = "rgb24"
        packets = [*codec.encode(as_frame(pixels)), *codec.encode(None)]
        png = b"".join(map(bytes, packets))
        draft.write_bytes(picture_carrying(png, machine) if machine else png)
