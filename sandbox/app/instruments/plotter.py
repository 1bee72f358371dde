"""What the player has chosen to plot, and the charts that follow from it."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from sandbox.app.instruments.history import History
from sandbox.app.view_state import ViewState
from sandbox.core.parameters import TICK
from sandbox.core.playable import Playable
from sandbox.core.schema import Quantity
from sandbox.core.values import Floats
from sandbox.graphics import theme
from sandbox.graphics.plots import Axis, LineChart, Mark, Series
from sandbox.study.measured import TIME, measurable
from sandbox.units import display_unit
from sandbox.view.reports.run_plot import LEDGER
from sandbox.view.stage import Stage

DRIFT = Quantity("drift", "J", "Energy drift")
_ENERGY_PAIRS = (*(("t", each.name) for each, _ in LEDGER), ("t", DRIFT.name))
_MOST_MARKS = 40  # more would hide the curve


class Plotter:
    def __init__(self, scene: Playable) -> None:
        self.choices = [*measurable(scene.schema).values(), *(each for each, _ in LEDGER), DRIFT]
        self.history = History()
        self._named = {each.name: each for each in (TIME, *self.choices)}

    def axes(self, view: ViewState) -> tuple[Quantity, Quantity]:
        """What runs across, and what runs up. A name that the scene no longer has gives the default."""
        return self._named.get(view.against, TIME), self._named.get(view.plotted or "", self.choices[0])

    def chart(self, stage: Stage, view: ViewState) -> LineChart:
        """The chosen quantity against time, or against another."""
        x, y = self.axes(view)
        shown = zip(self._shown(view), theme.SERIES, strict=False)
        curves = [Series(each.label, *self._curve(stage, view, x, each), color) for each, color in shown]
        up = axis_for(stage, y if len(curves) == 1 else replace(y, label=""))
        if x != TIME:
            return LineChart(curves, axis_for(stage, x), up)
        return LineChart(curves, _time_axis(stage, view), up, self._marks(stage, view))

    def energy_chart(self, stage: Stage, view: ViewState) -> LineChart:
        """The potential energy is counted from the lowest that is shown."""
        curves = []
        for each, color in LEDGER:
            t, amounts = self._curve(stage, view, TIME, each)
            lowest = np.nanmin(amounts) if each.name == "potential" else 0
            curves.append(Series(each.label, t, amounts - lowest, color))
        return LineChart(curves, _time_axis(stage, view), Axis("", axis_for(stage, DRIFT).unit))

    def drift_chart(self, stage: Stage, view: ViewState) -> LineChart:
        t, drift = self._curve(stage, view, TIME, DRIFT)
        return LineChart(
            [Series("Drift", t, drift, theme.TEXT)], _time_axis(stage, view), axis_for(stage, DRIFT)
        )

    def _shown(self, view: ViewState) -> list[Quantity]:
        """The chosen quantity, and those that it is compared with, as far as they share its unit."""
        y, others = self.axes(view)[1], (self._named.get(name) for name in view.comparison.others)
        return [y, *(each for each in others if each and each != y and each.unit == y.unit)]

    def _curve(self, stage: Stage, view: ViewState, x: Quantity, y: Quantity) -> tuple[Floats, Floats]:
        """In the player's units."""
        pairs = (*((self.axes(view)[0].name, each.name) for each in self._shown(view)), *_ENERGY_PAIRS)
        across, up = self.history.curve(stage.frame, view.span, (x.name, y.name), pairs)
        x_unit, y_unit = (display_unit(each.unit, stage.settings.imperial) for each in (x, y))
        return across / x_unit.factor, up / y_unit.factor

    def _marks(self, stage: Stage, view: ViewState) -> list[Mark]:
        events = stage.frame.events(view.span)[-_MOST_MARKS:]
        newest = {event.kind: event for event in events}
        return [
            Mark(each.t, each.kind.replace("_", " ") if newest[each.kind] is each else "") for each in events
        ]


def spread_chart(stage: Stage, spreads: Iterable[tuple[float, float]]) -> LineChart:
    t, spread = np.reshape([*spreads], (-1, 2)).T
    curve = Series("Spread", t, spread / display_unit("m", stage.settings.imperial).factor)
    time = Axis("Time", "s", (t[0], max(t[-1], t[0] + 5)) if len(t) else None)
    return LineChart([curve], time, axis_for(stage, Quantity("spread", "m", "Spread")), log_y=True)


def axis_for(stage: Stage, quantity: Quantity) -> Axis:
    return Axis(quantity.label, display_unit(quantity.unit, stage.settings.imperial).symbol)


def _time_axis(stage: Stage, view: ViewState) -> Axis:
    """A short span keeps its width from the start. A long one grows to it."""
    session = stage.frame.session
    last = session.tick * TICK
    first = max(last - view.span, session.timeline.first * TICK)
    return Axis("Time", "s", (first, max(last, first + min(view.span, 10))))
