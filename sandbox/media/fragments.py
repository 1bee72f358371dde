"""How much of a fragmented MP4 plays, while it is being written or after that was cut off."""

import io
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

_BOX_HEADER = struct.Struct(">I4s")  # a box's length in bytes, header included, and its kind


class _Box(NamedTuple):
    kind: bytes
    start: int
    end: int


def playable_length(path: Path) -> int:
    """How many bytes hold whole video, before any torn end that would make a player stumble."""
    with path.open("rb") as file:
        boxes = list(_whole_boxes(file))
    # A fragment is an index (moof) followed by its data (mdat). A file that was closed properly is an
    # ordinary MP4, with all the data followed by one index (moov).
    last = b"mdat" if any(box.kind == b"moof" for box in boxes) else b"moov"
    has_data = any(box.kind == b"mdat" for box in boxes)
    return max((box.end for box in boxes if has_data and box.kind == last), default=0)


def restore_fragments(path: Path) -> None:
    """Undo a closing that was cut off.

    FFmpeg 7 hides the fragments, by renaming the first moov as one long mdat, before it writes the index
    that replaces them. If the disk fills between the two, nothing plays until that box has its name back.
    """
    with path.open("r+b") as file:
        boxes = {box.kind: box for box in _whole_boxes(file)}
        if b"mdat" in boxes and b"moov" not in boxes:
            start = boxes[b"mdat"].start
            inside = _whole_boxes(file, start + _BOX_HEADER.size)
            if first := next((box for box in inside if box.kind == b"moof"), None):
                file.seek(start)
                file.write(_BOX_HEADER.pack(first.start - start, b"moov"))


def _whole_boxes(file: BinaryIO, start: int = 0) -> Iterator[_Box]:
    size = file.seek(0, io.SEEK_END)
    while start + _BOX_HEADER.size <= size:
        file.seek(start)
        length, kind = _BOX_HEADER.unpack(file.read(_BOX_HEADER.size))
        if length == 1:  # a box of over 4 GB has its length after the header
            length = int.from_bytes(file.read(8))
        if length < _BOX_HEADER.size or start + length > size:
            return
        yield _Box(kind, start, start + length)
        start += length
