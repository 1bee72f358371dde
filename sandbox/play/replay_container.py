"""The bytes of a replay: a signature, the format's number, and sections that each state their sizes.

The first section is the description, in JSON. Each of the others holds a stretch of states.
"""

import struct
import zlib
from collections.abc import Iterable, Iterator
from typing import BinaryIO

import numpy as np

from sandbox.core.values import Floats
from sandbox.errors import InputError
from sandbox.toml.version import check_format

FORMAT = 1
MAX_BYTES = 400_000_000  # of all sections together, packed or unpacked
MAX_SECTION_BYTES = 100_000_000
MAX_SECTIONS = 1000

_SIGNATURE = b"Least Action replay\n"
_START = struct.Struct("<II")  # the format, and the number of sections
_SIZES = struct.Struct("<II")  # of a section: packed, and unpacked


def damaged(cause: str) -> InputError:
    return InputError(f"the replay is damaged ({cause}): get another copy of it")


def write_sections(file: BinaryIO, count: int, sections: Iterable[bytes]) -> None:
    file.write(_SIGNATURE + _START.pack(FORMAT, count))
    total = 0
    for section in sections:
        packed = zlib.compress(section, 3)
        total = _within_limits(total, len(packed), len(section))
        file.write(_SIZES.pack(len(packed), len(section)) + packed)


def read_sections(file: BinaryIO) -> Iterator[bytes]:
    """Every size in the file is checked before the first section is unpacked."""
    for position, packed, unpacked in _survey(file):
        file.seek(position)
        unpacker = zlib.decompressobj()
        try:
            section = unpacker.decompress(file.read(packed), unpacked + 1)
        except zlib.error:
            raise damaged("its checksum is wrong") from None
        if len(section) != unpacked or not unpacker.eof:
            raise damaged("a part is not the size that it states")
        yield section


def pack_states(states: Floats) -> bytes:
    """The first state, a byte for each slot that says whether it varies, and the changes of those that do.

    A change is the difference of two floats' bits. Their bytes are sorted by rank, as high ones are alike.
    """
    bits = np.ascontiguousarray(states, "<f8").view("<i8")
    changes = np.diff(bits).astype("<i8")
    varies = changes.any(axis=1)
    by_rank = np.frombuffer(changes[varies].tobytes(), np.uint8).reshape(-1, 8).T
    return b"".join(part.tobytes() for part in (bits[:, 0], varies, by_rank))


def unpack_states(section: bytes, slots: int, ticks: int) -> Floats:
    """An array with a row for each slot and a column for each tick."""
    varies = np.frombuffer(section[8 * slots : 9 * slots], np.uint8) > 0
    shape = (int(varies.sum()), ticks - 1)
    if len(section) != 9 * slots + 8 * shape[0] * shape[1]:
        raise damaged("its states do not match its description")
    by_rank = np.frombuffer(section[9 * slots :], np.uint8).reshape(8, -1)
    bits = np.zeros((slots, ticks), np.int64)
    bits[:, 0] = np.frombuffer(section, "<i8", slots)
    bits[varies, 1:] = np.frombuffer(by_rank.T.tobytes(), "<i8").reshape(shape)
    return bits.cumsum(axis=1).view(np.float64)


def _survey(file: BinaryIO) -> list[tuple[int, int, int]]:
    """Where each section is, and its sizes."""
    signature = file.read(len(_SIGNATURE))
    if not signature:
        raise InputError("the file is empty: save the replay again")
    if not _SIGNATURE.startswith(signature):
        raise InputError("this is not a Least Action replay: those are saved with Ctrl+S in the window")
    number, count = _START.unpack(_take(file, _START.size))
    check_format(number, FORMAT)
    if not 2 <= count <= MAX_SECTIONS:
        raise damaged(f"it claims {count} parts")
    sections, total = [], 0
    for _ in range(count):
        packed, unpacked = _SIZES.unpack(_take(file, _SIZES.size))
        total = _within_limits(total, packed, unpacked)
        sections.append((file.tell(), packed, unpacked))
        file.seek(file.tell() + packed - 1)
        _take(file, 1)
    if file.read(1):
        raise damaged("something follows its end")
    return sections


def _take(file: BinaryIO, count: int) -> bytes:
    content = file.read(count)
    if len(content) < count:
        raise InputError("the replay is truncated: copy or download it again")
    return content


def _within_limits(total: int, *sizes: int) -> int:
    """The total size, with one more section."""
    if max(sizes) > MAX_SECTION_BYTES or total + max(sizes) > MAX_BYTES:
        raise InputError(
            f"the replay is too large: unpacked, the limit is {MAX_BYTES // 10**6} MB, "
            f"and {MAX_SECTION_BYTES // 10**6} MB for any one part"
        )
    return total + max(sizes)
