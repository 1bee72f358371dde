"""Cutting ICU's data down to what Skia asks of it, which is where text may break and which way it runs.

After its header, the file has a count, the offsets of each item's name and content, the names, and the
contents. Offsets are from the count, and the items are in the order of their names.
"""

import re
import struct
from itertools import accumulate, pairwise

# Sorting, the names and formats of each country, and old encodings.
_UNUSED = re.compile(
    rb"\w+/((coll|curr|lang|rbnf|region|translit|unit|zone)/.*|[a-z]{2,3}(_[A-Z0-9]\w*)?\.res|.*\.cnv)"
)
_COUNT, _ENTRY = struct.Struct("<I"), struct.Struct("<2I")
_ALIGNMENT = 16  # bytes


def for_layout_only(data: bytes) -> bytes:
    header_size = int.from_bytes(data[:2], "little")
    items = {name: item for name, item in _items(data[header_size:]).items() if not _UNUSED.fullmatch(name)}
    names = [name + b"\0" for name in items]
    name_offsets = list(accumulate(map(len, names), initial=_COUNT.size + _ENTRY.size * len(items)))
    padding = bytes(-name_offsets[-1] % _ALIGNMENT)
    item_offsets = accumulate(map(len, items.values()), initial=name_offsets[-1] + len(padding))
    entries = map(_ENTRY.pack, name_offsets[:-1], item_offsets)
    return b"".join([data[:header_size], _COUNT.pack(len(items)), *entries, *names, padding, *items.values()])


def _items(body: bytes) -> dict[bytes, bytes]:
    [count] = _COUNT.unpack_from(body)
    entries = [*_ENTRY.iter_unpack(body[_COUNT.size :][: count * _ENTRY.size]), (0, len(body))]
    return {
        body[name : body.index(0, name)]: body[start:end] for (name, start), (_, end) in pairwise(entries)
    }
