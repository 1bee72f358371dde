"""What the gallery and the campaign's map share: arrow keys over a grid of cards, and a tally of stars."""

from collections.abc import Hashable, Sequence

from sandbox.graphics import shapes, theme
from sandbox.graphics.canvas import Canvas, Point

ARROWS = ("left", "right", "up", "down")


def next_card(names: Sequence[str], columns: int, focus: Hashable, arrow: str, first: str) -> str | None:
    """The card that an arrow key leads to, or None past either end. If no card has the focus, `first`."""
    if focus not in names:
        return first
    number = names.index(focus) + {"left": -1, "right": 1, "up": -columns, "down": columns}[arrow]
    return names[number] if 0 <= number < len(names) else None


def draw_tally(
    canvas: Canvas, right: Point, earned: int, possible: int, size: float, *, is_brief: bool = False
) -> float:
    """A star and a count, ending at `right`. Returns their width."""
    if not possible:
        return 0
    style = theme.TextStyle(size, "semibold", theme.TEXT if earned else theme.MUTED)
    count = str(earned) if is_brief else f"{earned} of {possible}"
    width = canvas.text(count, (right[0], style.baseline(right[1])), style, "right")
    shapes.star(canvas, (right[0] - width - 0.95 * size, right[1]), 0.56 * size, earned > 0)
    return width + 2 * size
