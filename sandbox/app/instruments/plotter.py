"""What the player has chosen to plot, and the charts that follow from it."""

from collections.abc import Iterable

import numpy as np

from sandbox.app.view_state import ViewState
from sandbox.core import values
from sandbox.core.playable import Playable
from sandbox.core.schema import Quantity
from sandbox.core.values import Floats
from sandbox.graphics import theme
from sandbox.graphics.plots import Axis, LineChart, Mark, Series
from sandbox.play.frame import Frame
from sandbox.study.run_table import column_names
from sandbox.units import display_unit
from sandbox.view.reports.run_plot import LEDGER
from sandbox.view.stage import Stage

TIME = Quantity("t", "s", "Time")
DRIFT = Quantity("drift", "J", "Energy drift")
_MOST_SAMPLES = 2400
_MOST_MARKS = 40  # more would hide the curve


class Plotter:
    def __init__(self, scene: Playable) -> None:
        self.choices = [*scene.schema.quantities.values(), *(each for each, _ in LEDGER), DRIFT]
        self._named = {each.name: each for each in (TIME, *self.choices)}

    def axes(self, view: ViewState) -> tuple[Quantity, Quantity]:
        """What runs across, and what runs up. A name that the scene no longer has gives the default."""
        return self._named.get(view.against, TIME), self._named.get(view.plotted or "", self.choices[0])

    def chart(self, stage: Stage, view: ViewState) -> LineChart:
        """The chosen quantity against time, or against another."""
        past, (x, y) = trace(stage.frame, view.span), self.axes(view)
        curve = Series(y.label, _shown(stage, past, x), _shown(stage, past, y))
        if x != TIME:
            return LineChart([curve], axis_for(stage, x), axis_for(stage, y))
        return LineChart([curve], self._time_axis(past, view), axis_for(stage, y), self._marks(stage, view))

    def energy_chart(self, stage: Stage, view: ViewState) -> LineChart:
        """The potential energy is counted from the lowest that is shown."""
        past, curves = trace(stage.frame, view.span), []
        for each, color in LEDGER:
            amounts = _shown(stage, past, each)
            lowest = np.nanmin(amounts) if each.name == "potential" else 0
            curves.append(Series(each.label, past["t"], amounts - lowest, color))
        unit = axis_for(stage, DRIFT).unit
        return LineChart(curves, self._time_axis(past, view), Axis("", unit))

    def drift_chart(self, stage: Stage, view: ViewState) -> LineChart:
        past = trace(stage.frame, view.span)
        curve = Series("Drift", past["t"], _shown(stage, past, DRIFT), theme.TEXT)
        return LineChart([curve], self._time_axis(past, view), axis_for(stage, DRIFT))

    def _time_axis(self, past: values.Series, view: ViewState) -> Axis:
        """A short span keeps its width from the start. A long one grows to it."""
        first, last = past["t"][[0, -1]].tolist()
        return Axis("Time", "s", (first, max(last, first + min(view.span, 10))))

    def _marks(self, stage: Stage, view: ViewState) -> list[Mark]:
        events = stage.frame.events(view.span)[-_MOST_MARKS:]
        newest = {event.kind: event for event in events}
        return [
            Mark(each.t, each.kind.replace("_", " ") if newest[each.kind] is each else "") for each in events
        ]


def trace(frame: Frame, seconds: float) -> values.Series:
    """The exported columns and "@jumps", at even steps over the last while, and then as they are now."""
    return frame.past_of((*column_names(frame.scene), "@jumps"), seconds, _MOST_SAMPLES)


def spread_chart(stage: Stage, spreads: Iterable[tuple[float, float]]) -> LineChart:
    t, spread = np.reshape([*spreads], (-1, 2)).T
    curve = Series("Spread", t, spread / display_unit("m", stage.settings.imperial).factor)
    time = Axis("Time", "s", (t[0], max(t[-1], t[0] + 5)) if len(t) else None)
    return LineChart([curve], time, axis_for(stage, Quantity("spread", "m", "Spread")), log_y=True)


def axis_for(stage: Stage, quantity: Quantity) -> Axis:
    return Axis(quantity.label, display_unit(quantity.unit, stage.settings.imperial).symbol)


def _shown(stage: Stage, past: values.Series, quantity: Quantity) -> Floats:
    """In the player's units, with a gap at each jump."""
    numbers = past[quantity.name] / display_unit(quantity.unit, stage.settings.imperial).factor
    if quantity != TIME:
        numbers[np.flatnonzero(np.diff(past["@jumps"]))] = np.nan
    return numbers
