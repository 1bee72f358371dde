"""A sweep as a picture that stands by itself."""

from sandbox.core.schema import Quantity
from sandbox.graphics import theme
from sandbox.graphics.canvas import Rect
from sandbox.graphics.skia_canvas import SkiaCanvas
from sandbox.graphics.text import label
from sandbox.study.sweep import Sweep
from sandbox.view.reports.sweep_chart import sweep_chart, unsound

_WIDTH, _HEIGHT, _MARGIN, _TOP = 1000, 680, 32, 92
_SCALE = 1.6


def draw_sweep_plot(sweep: Sweep, figure: Quantity, imperial: bool = False) -> SkiaCanvas:
    canvas = SkiaCanvas(round(_WIDTH * _SCALE), round(_HEIGHT * _SCALE), _SCALE)
    canvas.clear(theme.PANEL)
    heading = Rect(_MARGIN, 20, _WIDTH - 2 * _MARGIN, 32)
    label(canvas, f"{sweep.scene.title}: {figure.label}", heading, theme.TITLE)
    note = f"{sweep.size:,} designs."
    if marked := unsound(sweep.batch(), figure).sum():
        marking = "Shaded" if len(sweep.varied_settings) == 1 else "Hatched"
        note += f" {marking}: {marked:,} with a warning, a failure or no result."
    label(canvas, note, heading.moved(0, 28), theme.SUBTITLE)
    chart = sweep_chart(sweep, figure, imperial=imperial)
    chart.draw(canvas, Rect(_MARGIN, _TOP, heading.width, _HEIGHT - _TOP - 24))
    return canvas
