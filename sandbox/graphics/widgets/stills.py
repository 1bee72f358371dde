"""Widgets for which a picture stands in, while nothing changes them.

A `version` is all that the widgets depend on, apart from input.
"""

from collections.abc import Callable, Hashable

from sandbox.graphics.canvas import Canvas, Rect
from sandbox.graphics.stamps import on_whole_pixels
from sandbox.graphics.widgets.ui import Ui

_NOWHERE = Rect(0, 0, 0, 0)


def still(ui: Ui, key: Hashable, version: Hashable, draw: Callable[[], Rect]) -> Rect:
    """Widgets on a background that does not move. `draw` returns the area that they cover, as this does.

    With a `version` of None, they are drawn every time.
    """
    kept = ui.stills.pop(key, None)
    if kept and kept.version == version and ui.would_repeat(kept):
        drawn: list[Rect] = []  # if the canvas no longer has the picture
        ui.canvas.held(key, kept, kept.area, lambda: drawn.append(draw()))
        if not drawn:
            ui.repeat(kept)
    else:
        had_keyboard = ui.wants_keyboard  # a field is still drawn in the frame that closes it
        kept = ui.recorded(version, draw)
        if version is None or had_keyboard or not ui.is_quiet(kept.area):
            return kept.area
        ui.canvas.held(key, kept, kept.area, lambda: None)  # it takes the pixels that are there
    ui.stills[key] = kept
    return kept.area


def floating(ui: Ui, key: Hashable, version: Hashable, area: Rect, draw: Callable[[], None]) -> None:
    """Widgets over a background that moves. They must stay within `area`, and draw on `ui.canvas`."""
    canvas, kept = ui.canvas, ui.stills.get(key)
    if ui.is_over(area) or not ui.is_quiet(area):
        draw()
        return

    def rehearse() -> Rect:
        with canvas.clip(_NOWHERE):
            draw()
        return area

    def paint(layer: Canvas) -> None:
        ui.canvas = layer
        try:
            with ui.inert():
                draw()
        finally:
            ui.canvas = canvas

    if kept and (kept.version, kept.area) == (version, area):
        ui.repeat(kept)
    else:
        ui.stills[key] = ui.recorded(version, rehearse)
    canvas.cached((key, version, area), on_whole_pixels(area, canvas.scale)[0], paint)
