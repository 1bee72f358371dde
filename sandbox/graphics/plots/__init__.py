"""Charts that suit both the side panel and a full exported picture."""

from sandbox.graphics.plots.axes import Axis
from sandbox.graphics.plots.heat_map import HeatMap
from sandbox.graphics.plots.line_chart import LineChart, Mark, Series, Span

__all__ = ["Axis", "HeatMap", "LineChart", "Mark", "Series", "Span"]
