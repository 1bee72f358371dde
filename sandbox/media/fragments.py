"""How much of a fragmented MP4 plays, while it is being written or after that was cut off."""

import struct
from pathlib import Path

_BOX_HEADER = struct.Struct(">I4s")  # a box's length in bytes, header included, and its kind


def playable_length(path: Path) -> int:
    """How many bytes hold whole video, before any torn end that would make a player stumble."""
    length = path.stat().st_size
    position = whole = 0
    fragmented = False
    with path.open("rb") as file:
        while position + _BOX_HEADER.size <= length:
            file.seek(position)
            box_length, kind = _BOX_HEADER.unpack(file.read(_BOX_HEADER.size))
            fragmented |= kind == b"moof"
            if kind == b"mdat" and not fragmented:
                return length  # it was closed properly, and is an ordinary MP4 now
            if box_length < _BOX_HEADER.size or position + box_length > length:
                break
            position += box_length
            if kind == b"mdat":  # a fragment is an index (moof) followed by its data (mdat)
                whole = position
    return whole
