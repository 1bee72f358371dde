"""Fitting words and numbers into the room there is."""

import bisect

from sandbox.graphics.canvas import Align, Canvas, Rect
from sandbox.graphics.theme import TextStyle

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(_RAISED)


def ellipsize(canvas: Canvas, text: str, style: TextStyle, width: float) -> str:
    """`text`, or as much of it as fits in `width` with an ellipsis after it."""
    if canvas.measure(text, style) <= width + 1e-6:
        return text
    length = _fitting_length(canvas, text, style, width - canvas.measure("…", style))
    return text[:length].rstrip() + "…" if length else ""


def wrap(canvas: Canvas, text: str, style: TextStyle, width: float) -> list[str]:
    """The lines of `text`, broken at spaces, and inside any word that is wider than a line."""
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split(" "):
            longer = f"{line} {word}" if line else word
            if line and canvas.measure(longer, style) > width:
                lines.append(line)
                longer = word
            while len(longer) > 1 and canvas.measure(longer, style) > width:
                length = max(_fitting_length(canvas, longer, style, width), 1)
                lines.append(longer[:length])
                longer = longer[length:]
            line = longer
        lines.append(line)
    return lines


def label(canvas: Canvas, text: str, rect: Rect, style: TextStyle, align: Align = "left") -> float:
    """Draw one line halfway down `rect`, shortened if it is too wide, and return its width."""
    x, y = rect.center
    anchor = rect.x if align == "left" else rect.right if align == "right" else x
    return canvas.text(ellipsize(canvas, text, style, rect.width), (anchor, style.baseline(y)), style, align)


def _fitting_length(canvas: Canvas, text: str, style: TextStyle, width: float) -> int:
    lengths = range(1, len(text) + 1)
    return bisect.bisect_right(lengths, width, key=lambda length: canvas.measure(text[:length], style))
