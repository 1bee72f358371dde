"""Rows stacked from the top down, scrolling when there are too many."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from sandbox.graphics import theme
from sandbox.graphics.canvas import Canvas, LinearGradient, Rect
from sandbox.graphics.stamps import stamped
from sandbox.graphics.widgets.stills import still
from sandbox.graphics.widgets.ui import Ui

_NOTCH = 48  # pixels scrolled by one notch of the wheel
_FOCUS_MARGIN = 32
_HALO = 16  # pixels that a widget may reach beyond its row
_FADE = 28  # pixels


class Column:
    """Hands out rows as wide as `rect`, starting at its top. `y` is the top of the next one."""

    def __init__(self, ui: Ui, rect: Rect) -> None:
        self.ui = ui
        self.x, self.y, self.width = rect.x, rect.y, rect.width

    def row(self, height: float, gap: float = 0) -> Rect:
        """The next row, followed by an empty `gap`."""
        rect = Rect(self.x, self.y, self.width, height)
        self.y += height + gap
        return rect

    def space(self, height: float) -> None:
        self.y += height

    def skips(self, height: float) -> bool:
        """Pass over the next rows if they are out of sight, so that they need not be worked out."""
        is_hidden = not self.ui.is_visible(Rect(self.x, self.y, self.width, height))
        if is_hidden:
            self.space(height)
        return is_hidden

    def held(self, key: Hashable, version: Hashable, height: float, draw: Callable[["Column"], None]) -> None:
        """Rows on the plain panel that take no input. They are drawn when `version` or the place is new."""
        rect = self.row(height)
        if self.ui.is_visible(rect):
            self.ui.canvas.held(key, version, rect.inset(-4, 0), lambda: draw(Column(self.ui, rect)))

    def still(self, key: Hashable, version: Hashable, draw: Callable[["Column"], None]) -> None:
        """Widgets that change only with `version`, or under input. Until then, a picture stands in."""
        start = Rect(self.x, self.y, self.width, 0)

        def draw_rows() -> Rect:
            rows = Column(self.ui, start)
            draw(rows)
            return start._replace(height=rows.y - start.y).inset(-_HALO, 0)

        self.y += still(self.ui, key, None if version is None else (version, start), draw_rows).height


@contextmanager
def scrolling(ui: Ui, key: Hashable, rect: Rect, margin: float = 24, padding: float = 8) -> Iterator[Column]:
    """A column seen through `rect`, with a `margin` at each side and `padding` above and below."""
    offset = ui.scroll.get(key, 0.0)
    top = rect.y - round(offset)
    column = Column(ui, Rect(rect.x + margin, top + padding, rect.width - 2 * margin, 0))
    ui.claim(rect)
    focused_before = ui.newly_focused
    with ui.clipped(rect):
        yield column
    height = column.y + padding - top
    _fade(ui.canvas, rect, rect.y, min(offset, _FADE))
    _fade(ui.canvas, rect, rect.bottom, -min(max(height - offset - rect.height, 0), _FADE))
    if ui.is_over(rect):
        offset -= ui.input.wheel * _NOTCH
    if (focused := ui.newly_focused) and focused is not focused_before:
        offset += max(focused.bottom + _FOCUS_MARGIN - rect.bottom, 0)
        offset -= max(rect.y + _FOCUS_MARGIN - focused.y, 0)
    if height > rect.height > 0:
        offset = _scrollbar(ui, key, rect, height, offset)
    ui.scroll[key] = max(min(offset, height - rect.height), 0)


def _fade(canvas: Canvas, view: Rect, edge: float, depth: float) -> None:
    """Rows melt into the panel at an `edge` that has more beyond it. A negative `depth` reaches upward."""
    if abs(depth) >= 1:
        _draw_fade(canvas, Rect(view.x + 1, min(edge, edge + depth), view.width - 2, abs(depth)), depth > 0)


@stamped
def _draw_fade(canvas: Canvas, rect: Rect, is_downward: bool) -> None:
    edge, clear = (rect.y, rect.bottom) if is_downward else (rect.bottom, rect.y)
    canvas.rect(rect, LinearGradient((0, edge), (0, clear), (theme.PANEL, theme.PANEL.faded(0))))


def _scrollbar(ui: Ui, key: Hashable, view: Rect, height: float, offset: float) -> float:
    track = Rect(view.right - 14, view.y + 4, 14, view.height - 8)
    length = max(track.height * view.height / height, 24)
    hidden, travel = height - view.height, max(track.height - length, 1)
    top = track.y + travel * min(max(offset / hidden, 0), 1)
    response = ui.interact((key, "scrollbar"), track, "arrow", focusable=False)
    if response.pressed and (pointer := ui.input.pointer) and not top <= pointer[1] <= top + length:
        offset = (pointer[1] - length / 2 - track.y) / travel * hidden
    elif response.held and not response.pressed:
        offset += ui.drag[1] / travel * hidden
    color = theme.CONTROL if response.hovered or response.held else theme.STEEL_DARK
    ui.canvas.rect(Rect(track.x + 5, top, 4, length), color, radius=2)
    return offset
