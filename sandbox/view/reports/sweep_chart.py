"""The picture of a sweep, for an exported file and for the window alike."""

import numpy as np
from numpy.typing import NDArray

from sandbox.core.parameters import Parameter
from sandbox.core.schema import Quantity
from sandbox.core.values import Floats
from sandbox.errors import in_words
from sandbox.graphics import theme
from sandbox.graphics.plots import Axis, HeatMap, LineChart, Series, Span
from sandbox.study.outcomes import Batch
from sandbox.study.sweep import Sweep
from sandbox.units import display_unit


def sweep_chart(sweep: Sweep, figure: Quantity, *, imperial: bool = False) -> HeatMap | LineChart:
    """A curve over one varied name, or a map over two, as far as the sweep has been filled in.

    The first name runs across, so a map's cell (row, column) is `sweep.setup_at(column, row)`. The `unsound`
    designs are shaded or hatched.
    """
    batch = sweep.batch()
    is_unsound = unsound(batch, figure)

    def shown(quantity: Parameter | Quantity, values: Floats) -> tuple[Axis, Floats]:
        unit = display_unit(quantity.unit, imperial)
        return Axis(quantity.label or in_words(quantity.name), unit.symbol), values / unit.factor

    value_axis, values = shown(figure, batch[figure.name])
    (x_axis, x), *others = (shown(setting, sweep.axes[setting.name]) for setting in sweep.varied_settings)
    if not others:
        curves = [Series(value_axis.name, x, values)]
        return LineChart(curves, x_axis, value_axis, spans=_stretches(x, is_unsound))
    [(y_axis, y)] = others
    return HeatMap(values.T, x, y, x_axis, y_axis, value_axis, is_unsound.T)


def unsound(batch: Batch, figure: Quantity) -> NDArray[np.bool_]:
    """The designs that have a warning, failed, or ran to their end without `figure`."""
    return batch.warned | batch.failed | (np.isnan(batch[figure.name]) & np.isfinite(batch.final["t"]))


def _stretches(x: Floats, is_marked: NDArray[np.bool_]) -> list[Span]:
    """Each run of marked designs, out to halfway to the unmarked ones beside it."""
    edges = np.concatenate([x[:1], (x[1:] + x[:-1]) / 2, x[-1:]])
    changes = np.flatnonzero(np.diff(is_marked, prepend=False, append=False))
    return [Span(start, end, color=theme.ERROR) for start, end in edges[changes].reshape(-1, 2).tolist()]
