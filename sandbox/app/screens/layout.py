"""How large things are drawn, and where the stage, the panel and the transport bar go."""

from typing import NamedTuple

from sandbox.graphics.canvas import Canvas, Rect
from sandbox.graphics.skia_canvas import SkiaCanvas

PANEL_WIDTH = 288
BAR_HEIGHT = 64
_SMALLEST_SCALE = 0.85  # for as long as there is room, text gets no smaller than this


def canvas_for(width: int, height: int, interface_size: float = 1) -> SkiaCanvas:
    """A canvas of so many pixels. The interface is designed at 1280×720, and grows with the window.

    The player's `interface_size` scales it, but never beyond what the window has room for.
    """
    if height > width:
        return SkiaCanvas(width, height, min(width / 720, height / 1000) * min(interface_size, 1))
    scale = max(min(width / 1280, height / 720), _SMALLEST_SCALE) * interface_size
    return SkiaCanvas(width, height, min(scale, width / 900, height / 520))


def record_rect(bar: Rect) -> Rect:
    return Rect(bar.right - 24 - 108, bar.y + 16, 108, 32)


def snapped(length: float, canvas: Canvas) -> float:
    """To whole device pixels. Where an edge fell inside one, the last frame would show through."""
    return round(length * canvas.scale) / canvas.scale


class ScreenLayout(NamedTuple):
    stage: Rect
    panel: Rect
    bar: Rect

    @classmethod
    def of(cls, canvas: Canvas, has_panel: bool = True) -> "ScreenLayout":
        """In an upright picture, the panel goes below the stage."""
        bounds = canvas.bounds
        width, height = bounds.width, snapped(bounds.height - BAR_HEIGHT, canvas)
        bar = Rect(0, height, width, bounds.height - height)
        if not has_panel:
            return cls(Rect(0, 0, width, height), Rect(width, 0, 0, height), bar)
        if bounds.height > width:
            top = snapped(0.6 * height, canvas)
            return cls(Rect(0, 0, width, top), Rect(0, top, width, height - top), bar)
        left = snapped(width - PANEL_WIDTH, canvas)
        return cls(Rect(0, 0, left, height), Rect(left, 0, width - left, height), bar)
