"""A heading that opens and closes what lies under it."""

from collections.abc import Hashable

from sandbox.graphics import theme
from sandbox.graphics.icons import draw_icon
from sandbox.graphics.widgets import Column, heading


def disclosure(
    column: Column,
    key: Hashable,
    title: str,
    is_open: bool,
    note: str,
    color: theme.Color = theme.MUTED,
    reach: float = 0,
) -> bool:
    """Whether it was clicked, on its own row or within `reach` pixels below it."""
    ui, row = column.ui, column.row(26)
    response = ui.interact(key, row._replace(height=row.height + reach))
    heading(Column(ui, row._replace(width=row.width - 18)), title, note, theme.NOTE.colored(color))
    ink = theme.HERO if response.hovered else theme.MUTED
    draw_icon(ui.canvas, "down" if is_open else "right", (row.right - 5, row.center[1]), ink, 12)
    ui.focus_ring(response, row, 4)
    return response.clicked
