"""Writing to a console, whatever its encoding, and to a pipe that may close."""

import codecs
import errno
import io
import json
import math
import os
import sys
import unicodedata
from collections.abc import Sequence
from contextlib import AbstractContextManager, redirect_stdout, suppress
from typing import TextIO

from sandbox.units import display_unit
from sandbox.units.spelling import plain_spelling

_SPELL_OUT = "sandbox.spell_out"


def prepare_streams() -> None:
    codecs.register_error(_SPELL_OUT, _spell_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_SPELL_OUT)


def standard_output_for_data() -> TextIO:
    """Standard output, set to give the same bytes as a file would hold, whatever the console's encoding."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    return sys.stdout


def complain(message: str) -> None:
    """One line on stderr. Control characters in a user's text are shown, and never reach the terminal."""
    line = "".join(each if each.isprintable() else repr(each)[1:-1] for each in " ".join(message.split()))
    with suppress(OSError):
        print(f"sandbox: {line}", file=sys.stderr)


def is_closed_pipe(error: OSError) -> bool:
    """Whether the reader has gone, as `head` does. Windows reports that as an invalid argument."""
    is_invalid = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and is_invalid)


def discard_output() -> None:
    """Python flushes stdout as it exits, and would report a second time that it cannot."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def printing_aside() -> AbstractContextManager[object]:
    """Within the block, what a user's scene prints goes to stderr, where it cannot spoil the JSON."""
    return redirect_stdout(sys.stderr)


def print_json(value: object) -> None:
    """Strict JSON, in ASCII."""
    print(json.dumps(value, allow_nan=False))


def print_table(title: str, rows: Sequence[Sequence[str]]) -> None:
    """A titled section with its columns aligned. With no rows it is left out."""
    if not rows:
        return
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    print(f"\n{title}")
    for row in rows:
        print("  " + "  ".join(map(str.ljust, row, widths)).rstrip())


def in_unit(value: float | None, unit: str, imperial: bool = False, digits: int = 7) -> str:
    """An SI value in a form that can be typed back. An angle is given in degrees too."""
    if value is None:
        return "none"
    if imperial and unit != "rad":
        customary = display_unit(unit, imperial)
        value, unit = value / customary.factor, customary.symbol
    shown = f"{value + 0.0:.{digits}g} {unit}".rstrip()
    return f"{shown} ({math.degrees(value):.4g}°)" if unit == "rad" and value else shown


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    """What the console lacks, in ASCII: m/s^2, 45 deg, theta."""
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(_in_ascii, error.object[error.start : error.end])), error.end


def _in_ascii(character: str) -> str:
    if character == "°":
        return " deg"
    name = unicodedata.name(character, "")
    plain = name.split()[-1].lower() if name.startswith("GREEK") else plain_spelling(character)
    return plain.encode("ascii", "backslashreplace").decode()
