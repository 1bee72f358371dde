"""A sweep as a picture that stands by itself."""

from sandbox.core.schema import Quantity
from sandbox.graphics.skia_canvas import SkiaCanvas
from sandbox.study.sweep import Sweep
from sandbox.view.reports.chart_page import draw_chart_page
from sandbox.view.reports.sweep_chart import sweep_chart, unsound


def draw_sweep_plot(sweep: Sweep, figure: Quantity, imperial: bool = False) -> SkiaCanvas:
    note = f"{sweep.size:,} designs."
    if marked := unsound(sweep.batch(), figure).sum():
        marking = "Shaded" if len(sweep.varied_settings) == 1 else "Hatched"
        note += f" {marking}: {marked:,} with a warning, a failure or no result."
    return draw_chart_page(
        f"{sweep.scene.title}: {figure.label}", note, sweep_chart(sweep, figure, imperial=imperial)
    )
