"""A list to choose from, with a word in front of it."""

from collections.abc import Mapping

from sandbox.graphics import theme
from sandbox.graphics.canvas import Rect
from sandbox.graphics.text import label
from sandbox.graphics.widgets import Ui, dropdown

_WORD = 58  # pixels


def choose(ui: Ui, key: str, row: Rect, word: str, labels: Mapping[str, str], present: str) -> str | None:
    """The name that was chosen in this frame, if any."""
    label(ui.canvas, word, row, theme.LABEL)
    names, box = list(labels), row._replace(x=row.x + _WORD, width=row.width - _WORD) if word else row
    chosen = dropdown(ui, key, box, list(labels.values()), names.index(present) if present in labels else 0)
    return None if chosen is None else names[chosen]
