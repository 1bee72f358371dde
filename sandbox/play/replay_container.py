"""The bytes of a replay: a signature, the format's number, and sections that each state their sizes.

The first section is the description, in JSON. Each of the others holds a stretch of states.
"""

import struct
import zlib
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from sandbox.core.keyboard import CTRL
from sandbox.errors import InputError
from sandbox.play.stretch import Rounded, Stretch
from sandbox.toml.version import check_format

FORMAT = 2  # it added machines and rounded fields, so every file in format 1 is a valid one
MAX_BYTES = 400_000_000  # of all sections together, packed or unpacked
MAX_SECTION_BYTES = 100_000_000
MAX_SECTIONS = 1000

_SIGNATURE = b"Least Action replay\n"
_START = struct.Struct("<II")  # the format, and the number of sections
_SIZES = struct.Struct("<II")  # of a section: packed, and unpacked
_STILL, _EXACT, _ROUNDED = 0, 1, {2: "<u2", 4: "<u4"}  # how a field is stored: a rounded one, by its bytes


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


def pack_stretch(stretch: Stretch) -> bytes:
    """The keyframe, a byte for each field that says how it is stored, the exact fields, and the rounded ones.

    An exact field is the differences of its floats' bits from tick to tick. The rounded ones are their lows,
    their steps, and the second differences of their codes, which smooth motion makes small.
    """
    rounded, width = stretch.rounded, stretch.rounded.codes.itemsize
    kinds = np.full(len(stretch.keyframe), _STILL, np.uint8)
    kinds[stretch.varying], kinds[rounded.fields] = _EXACT, width
    exact_order, order = np.argsort(stretch.varying), np.argsort(rounded.fields)
    changes = np.diff(np.ascontiguousarray(stretch.table.T[exact_order], "<f8").view("<i8"))
    codes = rounded.codes.T[order]
    bends = np.diff(codes, 2, prepend=np.zeros((len(codes), 2), codes.dtype))
    floats = np.concatenate((rounded.low[order], rounded.step[order]))
    parts = (
        stretch.keyframe.astype("<f8"),
        kinds,
        _by_rank(changes.astype("<i8")),
        floats.astype("<f8"),
        _by_rank(bends.astype(_ROUNDED[width])),
    )
    return b"".join(part.tobytes() for part in parts)


def unpack_stretch(section: bytes, fields: int, ticks: int) -> Stretch:
    kinds = np.frombuffer(section[8 * fields : 9 * fields], np.uint8)
    exact, rounded = np.flatnonzero(kinds == _EXACT), np.flatnonzero(kinds > _EXACT)
    width = int(kinds.max(initial=min(_ROUNDED)))
    sizes = (
        8 * fields,
        fields,
        8 * len(exact) * (ticks - 1),
        16 * len(rounded),
        width * len(rounded) * ticks,
    )
    if len(section) != sum(sizes) or width not in _ROUNDED:
        raise damaged("its states do not match its description")
    keyframe, _, changes, floats, bends = np.split(np.frombuffer(section, np.uint8), np.cumsum(sizes[:-1]))
    first = keyframe.view("<i8").astype(np.int64)
    bits = np.column_stack((first[exact], _from_ranks(changes, "<i8").reshape(len(exact), ticks - 1)))
    low, step = floats.view("<f8").astype(float).reshape(2, -1)
    codes = _from_ranks(bends, _ROUNDED[width]).reshape(len(rounded), ticks)
    codes = codes.cumsum(axis=1, dtype=codes.dtype).cumsum(axis=1, dtype=codes.dtype)
    table = bits.cumsum(axis=1).view(float)
    return Stretch(first.view(float), exact, table.T.copy(), Rounded(rounded, low, step, codes.T.copy()))


def _by_rank(numbers: NDArray[Any]) -> NDArray[np.uint8]:
    """Their bytes, sorted by rank. The high ones are alike, and so compress well together."""
    return np.frombuffer(numbers.tobytes(), np.uint8).reshape(-1, numbers.itemsize).T


def _from_ranks(ranks: NDArray[np.uint8], kind: str) -> NDArray[Any]:
    return np.frombuffer(ranks.reshape(np.dtype(kind).itemsize, -1).T.tobytes(), kind)


def _survey(file: BinaryIO) -> list[tuple[int, int, int]]:
    """Where each section is, and its sizes."""
    signature = file.read(len(_SIGNATURE))
    if not signature:
        raise InputError("the file is empty: save the replay again")
    if not _SIGNATURE.startswith(signature):
        raise InputError(f"this is not a Least Action replay: those are saved with {CTRL}+S in the window")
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
