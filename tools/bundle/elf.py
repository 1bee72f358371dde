"""Cutting a Linux library down to what the loader reads.

That drops its symbols, and the megabytes of padding that patching for a wheel left between its segments.
`strip` keeps the padding, and breaks the patched libraries. Here no address changes: segments only move
within the file, by whole pages.
"""

import struct
from typing import NamedTuple

_PAGE = 2**16  # bytes: the largest that Linux uses
_MAGIC = b"\x7fELF\x02\x01"  # 64 bits, little-endian
_HEADER, _SEGMENT = struct.Struct("<24s3QI6H"), struct.Struct("<2I6Q")


class _Header(NamedTuple):
    identity: bytes
    entry: int
    segments_at: int
    sections_at: int
    flags: int
    size: int
    segment_size: int
    segment_count: int
    section_size: int
    section_count: int
    section_of_names: int


class _Segment(NamedTuple):
    kind: int
    flags: int
    offset: int
    address: int
    physical_address: int
    file_size: int
    memory_size: int
    alignment: int


def loaded_part(library: bytes) -> bytes:
    """Any other kind of file is returned whole."""
    if not library.startswith(_MAGIC):
        return library
    header = _Header(*_HEADER.unpack_from(library))
    table = library[header.segments_at :][: header.segment_count * _SEGMENT.size]
    segments = [_Segment(*fields) for fields in _SEGMENT.iter_unpack(table)]
    spans = [(0, _HEADER.size), (header.segments_at, header.segments_at + len(table))]
    spans += [(each.offset, each.offset + each.file_size) for each in segments]
    pages = sorted({page for start, end in spans for page in range(start // _PAGE, end // _PAGE + 1)})

    def moved(offset: int) -> int:
        return pages.index(offset // _PAGE) * _PAGE + offset % _PAGE

    kept = bytearray().join(library[page * _PAGE : (page + 1) * _PAGE] for page in pages)
    header = header._replace(
        segments_at=moved(header.segments_at), sections_at=0, section_count=0, section_of_names=0
    )
    _HEADER.pack_into(kept, 0, *header)
    for number, each in enumerate(segments):
        placed = each._replace(offset=moved(each.offset), alignment=min(each.alignment, _PAGE))
        _SEGMENT.pack_into(kept, header.segments_at + number * _SEGMENT.size, *placed)
    return bytes(kept[: max(moved(end) for _, end in spans)])
