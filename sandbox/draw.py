"""What a scene draws with: `from sandbox import draw`. Lengths are pixels, with y down.

Nothing here loads Skia or pygame, so a scene that draws itself still runs without them.
"""

from sandbox.graphics import theme
from sandbox.graphics.annotations import arrow, caption, dashes, dotted_path, target
from sandbox.graphics.backdrop import backdrop, vignette
from sandbox.graphics.camera import Camera, WorldBox
from sandbox.graphics.canvas import Canvas, LinearGradient, Point, RadialGradient, Rect, Stroke
from sandbox.graphics.effects import flash, glow, puff, trail
from sandbox.graphics.landscape import landscape
from sandbox.graphics.plots import Axis, LineChart, Mark, Series, Span
from sandbox.graphics.shapes import along, ball, beam, pivot, rod, rope, spring, steel_block
from sandbox.graphics.theme import Color, TextStyle
from sandbox.graphics.ticks import nice_step
from sandbox.graphics.widgets import (
    Column,
    button,
    divider,
    heading,
    key_value,
    paragraph,
    segmented,
    status_pill,
    table,
    text_field,
    toggle,
)
from sandbox.units import display_unit

__all__ = [
    "Axis", "Camera", "Canvas", "Color", "Column", "LineChart", "LinearGradient", "Mark", "Point",
    "RadialGradient", "Rect", "Series", "Span", "Stroke", "TextStyle", "WorldBox", "along", "arrow",
    "backdrop", "ball", "beam", "button", "caption", "dashes", "display_unit", "divider", "dotted_path",
    "flash", "glow", "heading", "key_value", "landscape", "nice_step", "paragraph", "pivot", "puff", "rod",
    "rope", "segmented", "spring", "status_pill", "steel_block", "table", "target", "text_field", "theme",
    "toggle", "trail", "vignette",
]  # fmt: skip
