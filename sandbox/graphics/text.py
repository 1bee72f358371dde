"""Fitting words and numbers into the room there is."""

import bisect
import unicodedata
from collections.abc import Iterator

from sandbox.graphics.canvas import Align, Canvas, Rect
from sandbox.graphics.stamps import stamped
from sandbox.graphics.theme import TextStyle

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_KEPT_WRAPPINGS = 256
_wrappings: dict[tuple[str, TextStyle, float], tuple[str, ...]] = {}  # the same on every canvas


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(_RAISED)


def ellipsize(canvas: Canvas, text: str, style: TextStyle, width: float) -> str:
    """`text`, or as much of it as fits in `width` with an ellipsis after it."""
    if canvas.measure(text, style) <= width + 1e-6:
        return text
    length = _fitting_length(canvas, text, style, width - canvas.measure("…", style))
    return text[:length].rstrip() + "…" if length else ""


def wrap(canvas: Canvas, text: str, style: TextStyle, width: float) -> tuple[str, ...]:
    """The lines of `text`, broken at spaces, and inside any word that is wider than a line."""
    key = (text, style, width)
    if (lines := _wrappings.get(key)) is None:
        if len(_wrappings) >= _KEPT_WRAPPINGS:
            _wrappings.clear()
        lines = _wrappings[key] = tuple(_lines(canvas, *key))
    return lines


def _lines(canvas: Canvas, text: str, style: TextStyle, width: float) -> Iterator[str]:
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split(" "):
            longer = f"{line} {word}" if line else word
            if line and canvas.measure(longer, style) > width:
                yield line
                longer = word
            while len(longer) > 1 and canvas.measure(longer, style) > width:
                length = max(_fitting_length(canvas, longer, style, width), 1)
                yield longer[:length]
                longer = longer[length:]
            line = longer
        yield line


def label(canvas: Canvas, text: str, rect: Rect, style: TextStyle, align: Align = "left") -> float:
    """Draw one line halfway down `rect`, shortened if it is too wide, and return its width."""
    x, y = rect.center
    anchor = rect.x if align == "left" else rect.right if align == "right" else x
    return canvas.text(ellipsize(canvas, text, style, rect.width), (anchor, style.baseline(y)), style, align)


@stamped
def draw_lines(canvas: Canvas, rect: Rect, lines: tuple[str, ...], style: TextStyle) -> None:
    """Words that seldom change, in lines that share the height of `rect`."""
    height = rect.height / len(lines)
    for index, line in enumerate(lines):
        label(canvas, line, Rect(rect.x, rect.y + index * height, rect.width, height), style)


def _fitting_length(canvas: Canvas, text: str, style: TextStyle, width: float) -> int:
    """How many characters fit, without parting a letter from its accents or vowel signs."""
    lengths = range(1, len(text) + 1)
    length = bisect.bisect_right(lengths, width, key=lambda length: canvas.measure(text[:length], style))
    while 0 < length < len(text) and unicodedata.category(text[length]).startswith("M"):
        length -= 1
    return length
