"""Mathematics as boxes of glyphs and rules. Each box has its origin at the left end of its baseline."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from sandbox.graphics.canvas import Canvas, Point, Stroke
from sandbox.graphics.theme import Color, TextStyle, Weight

Bracket = Literal["(", ")", "|"]
SCRIPT = 0.72  # the size of a power or a subscript, as a share of its base's
_AXIS = 0.3  # the height of a minus sign, in em


class Glyphs(NamedTuple):
    text: str
    at: Point
    size: float
    weight: Weight


class Rule(NamedTuple):
    points: tuple[Point, ...]
    width: float


class Box(NamedTuple):
    width: float
    ascent: float = 0
    descent: float = 0
    glyphs: tuple[Glyphs, ...] = ()
    rules: tuple[Rule, ...] = ()
    break_before: Literal["never", "if needed", "gladly"] = "never"

    def draw(self, canvas: Canvas, color: Color) -> None:
        for text, at, size, weight in self.glyphs:
            canvas.text(text, at, TextStyle(size, weight, color))
        for points, width in self.rules:
            canvas.polyline(points, Stroke(color, width))


def overlay(width: float, *placed: tuple[Box, float, float]) -> Box:
    """One box out of several, each with its origin moved to an x and a y."""
    glyphs = [g._replace(at=(g.at[0] + x, g.at[1] + y)) for box, x, y in placed for g in box.glyphs]
    rules = [
        Rule(tuple((across + x, down + y) for across, down in rule.points), rule.width)
        for box, x, y in placed
        for rule in box.rules
    ]
    ascent = max((box.ascent - y for box, _, y in placed), default=0)
    descent = max((box.descent + y for box, _, y in placed), default=0)
    return Box(width, ascent, descent, tuple(glyphs), tuple(rules))


def total_width(boxes: Sequence[Box]) -> float:
    return sum(box.width for box in boxes)


def row(boxes: Sequence[Box]) -> Box:
    placed = ((box, total_width(boxes[:index]), 0) for index, box in enumerate(boxes))
    return overlay(total_width(boxes), *placed)


def _drawn(points: Sequence[Point], width: float, size: float) -> Box:
    heights = [y for _, y in points]
    return Box(width, -min(heights), max(heights), rules=(Rule(tuple(points), 0.07 * size),))


def fraction(numerator: Box, denominator: Box, size: float) -> Box:
    width, axis, gap = max(numerator.width, denominator.width) + 0.4 * size, -_AXIS * size, 0.16 * size
    return overlay(
        width,
        (numerator, (width - numerator.width) / 2, axis - gap - numerator.descent),
        (denominator, (width - denominator.width) / 2, axis + gap + denominator.ascent),
        (_drawn([(0.1 * size, axis), (width - 0.1 * size, axis)], width, size), 0, 0),
    )


def root(radicand: Box, size: float) -> Box:
    top, foot = -radicand.ascent - 0.14 * size, max(radicand.descent - 0.1 * size, 0)
    end = 0.75 * size + radicand.width
    tick = [(0.05 * size, foot - 0.38 * size), (0.17 * size, foot - 0.45 * size), (0.35 * size, foot)]
    sign = _drawn([*tick, (0.6 * size, top), (end, top)], end, size)
    return overlay(end + 0.1 * size, (sign, 0, 0), (radicand, 0.68 * size, 0))


def raised(base: Box, exponent: Box, size: float) -> Box:
    lift = max(min(base.ascent - 0.38 * size, base.ascent * 0.75), exponent.descent + 0.2 * size)
    left = base.width + 0.06 * size
    return overlay(left + exponent.width, (base, 0, 0), (exponent, left, -lift))


def bracket(kind: Bracket, inside: Sequence[Box], size: float) -> Box:
    """A bracket as tall as what it holds."""
    top, bottom = -max(box.ascent for box in inside), max(box.descent for box in inside)
    bulge = 0 if kind == "|" else min(0.17 * (bottom - top), 0.3 * size)
    margin, shares = 0.12 * size, [(1 - math.cos(math.pi * step / 12)) / 2 for step in range(13)]
    bows = [bulge * (4 * share * (1 - share)) ** 0.75 for share in shares]
    points = [
        (margin + (bow if kind == ")" else bulge - bow), top + share * (bottom - top))
        for bow, share in zip(bows, shares, strict=True)
    ]
    return _drawn(points, bulge + 2 * margin, size)


def paragraph(boxes: Sequence[Box], width: float, size: float) -> Box:
    """Boxes broken into lines, those after the first indented. Its origin is its top left corner."""
    indent = 0.8 * size
    lines: list[list[Box]] = [[]]
    for term in _split(boxes, ("gladly",)):
        parts = [term] if total_width(term) <= width - indent else _split(term, ("if needed",))
        for part in parts:
            # A term that must be broken starts a line, so that its first factors stay together.
            needed = total_width(term if part is parts[0] else part)
            if lines[-1] and total_width(lines[-1]) + needed > width:
                lines.append([Box(indent)])
            lines[-1].extend(part)
    placed, y = [], 0.0
    for line in map(row, lines):
        placed.append((line, 0.0, y + line.ascent))
        y += line.ascent + line.descent + 0.45 * size
    return overlay(max(map(total_width, lines)), *placed)


def _split(boxes: Sequence[Box], breaks: tuple[str, ...]) -> list[list[Box]]:
    parts: list[list[Box]] = []
    for box in boxes:
        if not parts or box.break_before in breaks:
            parts.append([])
        parts[-1].append(box)
    return parts
