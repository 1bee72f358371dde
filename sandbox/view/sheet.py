"""A printable page about one design, which its scene draws."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from sandbox.core.parameters import Setup
from sandbox.core.playable import Playable
from sandbox.errors import InputError
from sandbox.graphics.canvas import Canvas
from sandbox.graphics.text import wrap
from sandbox.graphics.theme import TextStyle
from sandbox.view.settings import Settings

Tables = Mapping[str, Sequence[Sequence[str]]]  # rows of words, by title


@dataclass(frozen=True)
class Sheet:
    """What `scene.sheet` is handed to draw with. Lengths on its canvas are points: 72 make an inch."""

    canvas: Canvas
    setup: Setup  # the design
    name: str  # what the user calls it
    imperial: bool

    def text(self, value: float, unit: str, digits: int = 3) -> str:
        """An SI value in the reader's units."""
        return Settings(imperial=self.imperial).text(value, unit, digits)

    def wrap(self, text: str, style: TextStyle, width: float) -> Sequence[str]:
        """The lines into which a paragraph breaks."""
        return wrap(self.canvas, text, style, width)


def write_sheet(scene: Playable, setup: Setup, path: Path, name: str, imperial: bool) -> Tables:
    """Write the PDF, on Letter paper if `imperial` or else on A4. Returns the tables to show with it."""
    from sandbox.graphics.pdf import A4, LETTER, pdf_page

    if scene.sheet is None:
        raise InputError(f"the scene {scene.name} has no build sheet")
    with pdf_page(path, LETTER if imperial else A4, f"{scene.title}: {name}") as canvas:
        return cast(Callable[[Sheet], Tables | None], scene.sheet)(Sheet(canvas, setup, name, imperial)) or {}
