"""Reading a user's file, in whatever encoding an editor has saved it."""

import codecs
import locale
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from sandbox.errors import InputError
from sandbox.files.patience import patiently

_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b\x0e-\x1f\x7f]")


@contextmanager
def reading(path: Path) -> Iterator[BinaryIO]:
    """Open a user's file. An InputError gives the cause, and leaves it to the caller to name the file."""
    try:
        try:
            mode = path.stat().st_mode
        except ValueError:
            raise InputError("this is not a possible file name") from None
        if not stat.S_ISREG(mode):  # a pipe or a device could keep us waiting for ever
            kind = "a folder" if stat.S_ISDIR(mode) else "a pipe or a device"
            raise InputError(f"this is {kind}: give the path of a file")
        with patiently(lambda: path.open("rb")) as file:
            yield file
    except FileNotFoundError:
        raise InputError("no such file: check the name and the folder") from None
    except OSError as error:
        raise InputError(f"cannot read the file: {error.strerror}") from None


def decode_text(content: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows' "ANSI", with every line ending as a line feed."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif 0 in content:
        # In UTF-16 the high byte of every ASCII character is zero, and its side gives away the byte order.
        first, second = content[0::2].count(0), content[1::2].count(0)
        mostly_ascii = max(first, second) > len(content) / 8
        encodings = ["utf-16-be" if first > second else "utf-16-le"] if mostly_ascii else []
    else:
        content = content.removeprefix(codecs.BOM_UTF8)
        encodings = ["utf-8", locale.getencoding(), "cp1252"]  # "ANSI" is this computer's, or else Western
    for encoding in encodings:
        try:
            text = content.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
        except UnicodeDecodeError:
            continue
        if not _CONTROL_CHARACTER.search(text):
            return text
    raise InputError("this is not a text file: save it as plain text in UTF-8")
