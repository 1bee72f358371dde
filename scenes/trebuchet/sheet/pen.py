"""Black on white: the styles of the sheet, its tables, and lengths as a tape measure shows them."""

from collections.abc import Sequence
from fractions import Fraction

from sandbox import Sheet, draw

INK, GREY, PALE, RED = map(draw.Color.from_hex, ("111111", "666666", "E9E9E9", "B3261E"))
OUTLINE, THIN = draw.Stroke(INK, 0.9), draw.Stroke(GREY, 0.45)
DASHED = draw.Stroke(GREY, 0.7, (3, 2), round_caps=False)
TEXT, NOTE = draw.TextStyle(8, color=INK), draw.TextStyle(7, color=GREY)
STRONG, ALARM = draw.TextStyle(8, "semibold", INK), draw.TextStyle(8, "bold", RED)
HEADING = draw.TextStyle(9.5, "bold", INK)
ROW = 11  # points from one line to the next
INCH = 0.0254  # m
FAILS = " !"  # ends a cell that is printed as an alarm

Rows = Sequence[Sequence[str]]


def taped(sheet: Sheet, length: float) -> str:
    """In millimetres, or in inches to a sixteenth. Small parts are given more finely."""
    sign, length = "−" * (length < 0), abs(length)
    if not sheet.imperial:
        return f"{sign}{round(1000 * length, 1 if length < 0.1 else None):,g} mm"
    parts = 64 if length < INCH else 16
    whole, rest = divmod(Fraction(round(parts * length / INCH), parts), 1)
    return f"{sign}{' '.join(str(each) for each in (whole, rest) if each) or 0} in"


def heading(sheet: Sheet, box: draw.Rect, words: str) -> draw.Rect:
    """Returns the room that is left under it."""
    sheet.canvas.text(words, (box.x, box.y + 9), HEADING)
    sheet.canvas.line((box.x, box.y + 13), (box.right, box.y + 13), draw.Stroke(INK, 0.6))
    return draw.Rect(box.x, box.y + 15, box.width, box.height - 15)


def paragraph(sheet: Sheet, box: draw.Rect, words: str, style: draw.TextStyle = NOTE) -> float:
    """Returns where it ends."""
    y = box.y
    for line in sheet.wrap(words, style, box.width):
        y += 1.3 * style.size
        sheet.canvas.text(line, (box.x, y), style)
    return y


def table(sheet: Sheet, box: draw.Rect, rows: Rows, *, has_titles: bool = True) -> float:
    """The first column is set to the left, and the others to the right. Returns where it ends."""
    canvas = sheet.canvas
    widths = [max(canvas.measure(cell, ALARM) for cell in column) for column in zip(*rows, strict=True)]
    gap = (box.width - sum(widths)) / max(len(widths) - 1, 1)
    for number, row in enumerate(rows):
        y = box.y + ROW * (number + 1) - 2
        usual = TEXT.colored(GREY) if has_titles and not number else TEXT
        canvas.text(row[0], (box.x, y), usual)
        for column, cell in enumerate(row[1:], 1):
            right = box.x + sum(widths[: column + 1]) + gap * column
            canvas.text(cell, (right, y), ALARM if cell.endswith(FAILS) else usual, "right")
    return box.y + ROW * len(rows)
