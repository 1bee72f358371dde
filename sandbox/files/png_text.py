"""Text that travels inside a PNG, as a tEXt chunk. Reading it never decodes the picture.

After its signature, a PNG is a row of chunks: a length, a type, the data, and a CRC of the type and the data.
"""

import os
import struct
import zlib
from pathlib import Path

from sandbox.errors import InputError
from sandbox.files.loading import reading

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_HEAD, _CRC = struct.Struct(">I4s"), struct.Struct(">I")
_AFTER_HEADER = len(_SIGNATURE) + _HEAD.size + 13 + _CRC.size  # the first chunk is always 13 bytes of IHDR
_MOST_CHUNKS = 100_000


def png_with_text(png: bytes, key: str, text: str) -> bytes:
    data = f"{key}\0{text}".encode("latin-1")
    chunk = _HEAD.pack(len(data), b"tEXt") + data + _CRC.pack(zlib.crc32(b"tEXt" + data))
    return png[:_AFTER_HEADER] + chunk + png[_AFTER_HEADER:]


def text_in_png(path: Path, key: str, longest: int) -> str | None:
    """The text under a key, if there is any. No more is read than shows that it is over `longest`."""
    prefix = f"{key}\0".encode("latin-1")
    try:
        with reading(path) as file:
            if file.read(len(_SIGNATURE)) != _SIGNATURE:
                raise InputError("this is not a PNG picture")
            for _ in range(_MOST_CHUNKS):
                if len(head := file.read(_HEAD.size)) < _HEAD.size:
                    break
                length, kind = _HEAD.unpack(head)
                data = file.read(min(length, len(prefix) + longest + 1)) if kind == b"tEXt" else b""
                if data.startswith(prefix):
                    return data.removeprefix(prefix).decode("latin-1")
                file.seek(length - len(data) + _CRC.size, os.SEEK_CUR)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return None
