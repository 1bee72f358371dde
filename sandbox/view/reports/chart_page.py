"""A chart under a heading, as a picture that stands by itself."""

from sandbox.graphics import theme
from sandbox.graphics.canvas import Rect
from sandbox.graphics.plots import HeatMap, LineChart
from sandbox.graphics.skia_canvas import SkiaCanvas
from sandbox.graphics.text import label

_WIDTH, _HEIGHT, _MARGIN, _TOP = 1000, 680, 32, 92
_SCALE = 1.6


def draw_chart_page(title: str, note: str, chart: LineChart | HeatMap) -> SkiaCanvas:
    canvas = SkiaCanvas(round(_WIDTH * _SCALE), round(_HEIGHT * _SCALE), _SCALE)
    canvas.clear(theme.PANEL)
    heading = Rect(_MARGIN, 20, _WIDTH - 2 * _MARGIN, 32)
    label(canvas, title, heading, theme.TITLE)
    label(canvas, note, heading.moved(0, 28), theme.SUBTITLE)
    chart.draw(canvas, Rect(_MARGIN, _TOP, heading.width, _HEIGHT - _TOP - 24))
    return canvas
