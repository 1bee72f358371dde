"""A machine as one line of text, for the clipboard and for pictures. It is data, with a file's limits.

The line is a word that says what it holds, a colon, and the machine's file: deflated, and in Base64.
"""

import base64
import re
import zlib
from pathlib import Path
from typing import NamedTuple

from sandbox.core.keyboard import CTRL
from sandbox.errors import InputError
from sandbox.files.png_text import png_with_text, text_in_png
from sandbox.machines.machine import Machine
from sandbox.machines.reading import parse_machine, read_machine
from sandbox.machines.writing import machine_text
from sandbox.toml.document import MAX_BYTES

_PICTURE_KEY = "machine"  # of the text chunk that holds the line
_FORMAT = 1
_LONGEST_TEXT = 2 * MAX_BYTES
_LINE = re.compile(r"\b(machine|parts)(\d{1,4}):([A-Za-z0-9+/\s>]*)")  # mail wraps a line, and quotes it
# Deflate's preset dictionary, which nearly halves a small machine's line. Lines that are out in the world
# need it exactly as it is: to change it, raise the format and keep this one.
_USUAL_WORDS = (
    b'tagline = "about = "gravity = [0, -9.81]\nduration = follow = "setting = "[parameters]\n{ value = '
    b'range = [label = "[[terrain]]\nname = "points = [[[outlines]\nshape1 = [blocks]\nblock1 = size = ['
    b'material = "steel"stone"rubber"collides = "nothing"strength = friction = inertia = velocity = ['
    b'{ type = "spring", stiffness = damping = { type = "slot", axis = [stops = [key = "left_right"'
    b'[results]\nrange = { measure = "range", of = "weight2" }\n'
    b'latch1 = { type = "pin", a = "bar3", b = "weight2", release = { heading = "45 deg", turning = '
    b'"clockwise" }, anchor = "p1" }\nrope1 = { type = "rope", anchor_a = "p1", anchor_b = "p2", over = ['
    b'[joints]\nmotor1 = { type = "motor", at = "p1", speed = torque = '
    b'[wheels]\nwheel1 = { at = "p1", radius = 0.[weights]\nweight1 = { at = "p2", mass = , trace = true }\n'
    b'[bars]\nbar1 = ["p1", "p2"]\nbar2 = ["p2", "p3"]\nbar3 = { ends = ["p4", "p5"], holds = ["'
    b'format = 1\ntitle = "floor = 0\n\n[points]\np1 = { at = [0, 0], ground = true }\np2 = [0.'
)


class Shared(NamedTuple):
    machine: Machine
    is_whole: bool = True  # or else it is some parts, to be added to another


def shared_line(machine: Machine, *, is_whole: bool = True) -> str:
    packer = zlib.compressobj(9, zdict=_USUAL_WORDS)
    packed = packer.compress(machine_text(machine).encode(errors="replace")) + packer.flush()
    word = "machine" if is_whole else "parts"
    return f"{word}{_FORMAT}:{base64.b64encode(packed).decode().rstrip('=')}"


def parse_shared(text: str, label: str) -> Shared:
    """The machine in a text: a shared line among any other words, or a whole file. Errors call it `label`."""
    if len(text) > _LONGEST_TEXT:
        raise InputError(f"{label} is too long to be a machine")
    if re.search(r"^\s*(format\s*=|\[+(points?|bars?|body|weights?)\])", text, re.MULTILINE | re.IGNORECASE):
        return Shared(parse_machine(text.removeprefix("\ufeff"), label))
    if not (found := _LINE.search(text)):
        raise InputError(f"{label} holds no machine: {CTRL}+C on one gives a line that begins with machine1:")
    word, version, letters = found.groups()
    if int(version) != _FORMAT:
        raise InputError(f"{label} is from a newer version of Least Action: update it to open this machine")
    return Shared(parse_machine(_unpacked(letters, label), label), word == "machine")


def picture_carrying(png: bytes, machine: Machine) -> bytes:
    return png_with_text(png, _PICTURE_KEY, shared_line(machine))


def open_machine(path: Path) -> Machine:
    """The machine in a .machine file, or in a picture that was saved with one."""
    if path.suffix.lower() != ".png":
        return read_machine(path)
    if (line := text_in_png(path, _PICTURE_KEY, _LONGEST_TEXT)) is None:
        raise InputError(
            f"{path} carries no machine. Chat programs and editors strip it: ask for the picture as a file"
        )
    return parse_shared(line, str(path)).machine


def _unpacked(letters: str, label: str) -> str:
    """The stream knows its own end and has a checksum, so words that follow it do no harm."""
    letters = re.sub(r"[\s>]", "", letters)
    unpacker = zlib.decompressobj(zdict=_USUAL_WORDS)
    try:
        content = unpacker.decompress(base64.b64decode(letters + "A" * (-len(letters) % 4)), MAX_BYTES + 1)
    except zlib.error:
        content = b""
    if len(content) > MAX_BYTES:
        raise InputError(f"{label} holds a machine of more than {MAX_BYTES:,} bytes, which is the limit")
    if not unpacker.eof:
        raise InputError(f"{label} holds a machine that is damaged or cut short: copy the whole line again")
    return content.decode(errors="replace")
