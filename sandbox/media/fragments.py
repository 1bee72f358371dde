"""Mending a fragmented MP4 whose writing was cut off."""

import struct
from pathlib import Path

_BOX_HEADER = struct.Struct(">I4s")  # a box's length in bytes, header included, and its kind


def keep_whole_fragments(path: Path) -> bool:
    """Cut off the torn end that would make a player stumble. Returns whether any video is left."""
    length = path.stat().st_size
    position = whole = 0
    fragmented = False
    with path.open("r+b") as file:
        while position + _BOX_HEADER.size <= length:
            file.seek(position)
            box_length, kind = _BOX_HEADER.unpack(file.read(_BOX_HEADER.size))
            fragmented |= kind == b"moof"
            if kind == b"mdat" and not fragmented:
                return True  # it was closed properly, and is an ordinary MP4 now
            if box_length < _BOX_HEADER.size or position + box_length > length:
                break
            position += box_length
            if kind == b"mdat":  # a fragment is an index (moof) followed by its data (mdat)
                whole = position
        file.truncate(whole)
    return whole > 0
